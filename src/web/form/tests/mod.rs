//! The form, used as the page uses it.

mod building;
mod faults;
mod house_rules;
mod order;
mod random_edits;
mod tables;

use serde_json::{Value, json};

use super::model::{FormBlank, FormLine, FormPiece};
use super::{Edit, ShownForm};
use crate::error::Result;
use crate::rule::file::MergedFile;
use crate::web::texts::Texts;
use crate::{Engine, Grid, Options, Rule, sweep};

const MINE: &str = "mine.toml";
const BLANK: &str = include_str!("../../../../workbench/starters/blank.toml");
const FIRST_RULE: &str = include_str!("../../../../workbench/starters/first-rule.toml");

/// A rule's text, which a designer changes in its form.
#[derive(Clone)]
struct TypedRule(String);

impl TypedRule {
    fn new(text: &str) -> Self {
        Self(text.into())
    }

    fn files(&self) -> Texts {
        Texts::from([(MINE.into(), self.0.clone())])
    }

    fn form(&self) -> ShownForm {
        ShownForm::of(&MergedFile::among(MINE, &self.files()).unwrap()).unwrap()
    }

    fn try_edit(&self, edit: Value, has_variants: bool) -> Result<Self> {
        let edit: Edit = serde_json::from_value(edit).unwrap();
        edit.apply(MINE, &self.files(), has_variants).map(Self)
    }

    #[track_caller]
    fn edit(&self, edit: Value) -> Self {
        match self.try_edit(edit, false) {
            Ok(edited) => edited,
            Err(error) => panic!("{error}\n{}", self.sentences().join("\n")),
        }
    }

    fn try_fill(&self, label: &str, text: &str) -> Result<Self> {
        self.try_edit(json!({"do": "fill", "label": label, "text": text}), false)
    }

    #[track_caller]
    fn fill(&self, label: &str, text: &str) -> Self {
        self.edit(json!({"do": "fill", "label": label, "text": text}))
    }

    /// Each line of `steps` is a control's label, `←`, and what is typed or picked there.
    #[track_caller]
    fn follow(&self, steps: &str) -> Self {
        let steps = steps.lines().filter_map(|step| step.split_once('←'));
        steps.fold(self.clone(), |rule, (label, text)| {
            rule.fill(label.trim(), text.trim())
        })
    }

    fn lines(&self) -> Vec<FormLine> {
        let cards = self.form().parts.into_iter().flat_map(|part| part.cards);
        cards.flat_map(|card| card.lines).collect()
    }

    fn pieces(&self) -> impl Iterator<Item = FormPiece> + use<> {
        self.lines().into_iter().flat_map(|line| line.pieces)
    }

    fn blanks(&self) -> impl Iterator<Item = FormBlank> + use<> {
        self.pieces().filter_map(|piece| match piece {
            FormPiece::Blank(blank) => Some(blank),
            _ => None,
        })
    }

    #[track_caller]
    fn blank(&self, label: &str) -> FormBlank {
        let blank = self.blanks().find(|blank| blank.label == label);
        blank.unwrap_or_else(|| panic!("no {label} in\n{}", self.sentences().join("\n")))
    }

    /// Each line as it reads, with brackets round what can be changed.
    fn sentences(&self) -> Vec<String> {
        let said = |piece: FormPiece| match piece {
            FormPiece::Words { text } | FormPiece::Name { text } => Some(text),
            FormPiece::Blank(FormBlank { text, .. }) | FormPiece::Menu { chosen: text, .. } => {
                Some(format!("[{text}]"))
            }
            FormPiece::Add { .. } | FormPiece::Remove { .. } => None,
        };
        let lines = self.lines().into_iter();
        let lines = lines.map(|line| Vec::from_iter(line.pieces.into_iter().filter_map(said)));
        let lines = lines.filter(|pieces| !pieces.is_empty());
        lines.map(|pieces| pieces.join(" ")).collect()
    }

    #[track_caller]
    fn rule(&self) -> Rule {
        Rule::parse(MINE, &self.0).unwrap_or_else(|error| panic!("{error}\n{}", self.0))
    }

    /// The exact figure at level 3 against ten creatures of 2 HD.
    #[track_caller]
    fn figure(&self, metric: &str) -> f64 {
        odds(&self.rule(), &[("level", "3"), ("hd", "2")], &[metric])[0]
    }
}

fn odds(rule: &Rule, axes: &[(&str, &str)], metrics: &[&str]) -> Vec<f64> {
    let with = |grid: Grid, (axis, values): &(&str, &str)| grid.with(axis, values).unwrap();
    let grid = axes.iter().fold(Grid::default(), with);
    let options = Options::default().engine(Engine::Exact).metrics(metrics);
    let table = sweep(std::slice::from_ref(rule), &grid, &options).unwrap();
    table.rows.iter().map(|row| row.exact.unwrap()).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-12,
        "{found} is not {expected}"
    );
}

/// Each rule that comes with the program or the page, by its path.
fn shipped_rules() -> Vec<(String, TypedRule)> {
    let folders = ["rules", "rules/examples", "workbench/starters"];
    let folders = folders.map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "toml"));
    paths.sort();
    let read = |path: &std::path::PathBuf| TypedRule(std::fs::read_to_string(path).unwrap());
    let rules = paths.iter();
    rules
        .map(|path| (path.display().to_string(), read(path)))
        .collect()
}
