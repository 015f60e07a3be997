//! Some rules in print together.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::engine::EngineChoice;
use super::grid::GridChoice;
use super::spec::Spec;
use super::table::{Extra, PAGE, Shown, TableQuestion, Usual};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::present::booklet;
use crate::present::table::{SheetOptions, notes, states_notes};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::{BUILT_IN, Rule};
use crate::study::table::Tabulation;

pub const FORMS: &[Form] = &[Form::Sheet];

const MOST_RULES: usize = 100;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BookletQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    #[cfg_attr(feature = "cli", arg(value_name = "RULE", required = true))]
    pub rules: Vec<String>,
    /// What each cell shows [default: target]
    #[cfg_attr(feature = "cli", arg(long))]
    pub cells: Option<Shown>,
    /// Merge neighbouring columns that play the same, as in 5–7 and 11+. Rows always are
    #[cfg_attr(feature = "cli", arg(long))]
    pub merge: bool,
    /// Leave these parts off
    #[cfg_attr(feature = "cli", arg(long, value_name = "PARTS", value_delimiter = ',', help_heading = PAGE))]
    pub without: Vec<Usual>,
    /// Your own title for the screen
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = PAGE))]
    pub title: Option<String>,
    /// A line of your own for each footer
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = PAGE))]
    pub credit: Option<String>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub engine: EngineChoice,
}

pub struct BookletAnswer {
    shared: Option<Tabulation>,
    handouts: Vec<Tabulation>,
    sheet_options: SheetOptions,
}

impl BookletQuestion {
    pub fn ask(&self, context: &Context) -> Result<BookletAnswer> {
        if self.rules.len() > MOST_RULES {
            let cause = format!("a booklet has at most {MOST_RULES} rules");
            return Err(Error::new(cause));
        }
        if let Some(Shown::Difference) = self.cells {
            let difference = control("cells").set_to("difference");
            return Err(Error::new(phrase![difference, " is not for a booklet"])
                .help("a handout is of one rule, and a difference needs two"));
        }
        let rules = context.rules(&self.rules)?;
        let tabulate = |question: &TableQuestion, rule: &[Rule]| -> Result<Tabulation> {
            let mut tabulation = question.tabulate(rule, context)?;
            tabulation.request.merge_rows = true;
            Ok(tabulation)
        };
        let handout = self.table(vec![Extra::All]);
        let handouts = rules.chunks(1).map(|rule| tabulate(&handout, rule));
        let handouts = handouts.collect::<Result<_>>()?;
        let shared = shared_rule(&rules, context);
        let shared = shared.map(|rule| tabulate(&self.table(Vec::new()), &[rule]));
        Ok(BookletAnswer {
            shared: shared.transpose()?,
            handouts,
            sheet_options: handout.sheet_options()?,
        })
    }

    fn table(&self, with: Vec<Extra>) -> TableQuestion {
        TableQuestion {
            rules: self.rules.clone(),
            cells: self.cells,
            merge: self.merge,
            with,
            without: self.without.clone(),
            title: self.title.clone(),
            credit: self.credit.clone(),
            grid: self.grid.clone(),
            engine: self.engine.clone(),
            ..TableQuestion::default()
        }
    }
}

/// The nearest rule that all of the largest family come from. It need not be one of them.
fn shared_rule(rules: &[Rule], context: &Context) -> Option<Rule> {
    let in_common = |one: &Rule, other: &Rule| {
        let files = one.files.iter().zip(&other.files);
        files
            .take_while(|(one, other)| one.text() == other.text())
            .count()
    };
    let family = |rule| Vec::from_iter(rules.iter().filter(|other| in_common(rule, other) > 0));
    // Of those that tie, the first.
    let family = rules.iter().rev().map(family).max_by_key(Vec::len)?;
    let (first, others) = family.split_first()?;
    let depth = others.iter().map(|other| in_common(first, other)).min()?;
    let file = &first.files[depth - 1];
    let built_in = BUILT_IN.iter().find(|(_, text)| *text == file.text());
    let source = built_in.map_or(file.source.name.as_str(), |(name, _)| name);
    // A file that only holds what others have in common may be no rule by itself.
    context.load(&Spec::parse(source).ok()?).ok()
}

impl Reply for BookletAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        let shared = self.shared.as_ref();
        Content::Document(booklet::document(
            shared,
            &self.handouts,
            &self.sheet_options,
        ))
    }

    fn notes(&self) -> Vec<String> {
        let of_handout = |handout| notes(handout, self.sheet_options.parts);
        self.handouts.iter().flat_map(of_handout).collect()
    }

    fn states_notes(&self) -> bool {
        let of_handout = |handout| states_notes(handout, self.sheet_options.parts);
        self.handouts.iter().all(of_handout)
    }
}
