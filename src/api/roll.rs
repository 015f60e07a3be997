//! One encounter, played round by round from a seed or from the user's own dice.

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::grid::GridChoice;
use crate::error::{Error, Result};
use crate::notes;
use crate::phrase::control;
use crate::present::{appeared, story};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::Rule;
use crate::study::appeared::Appeared;
use crate::study::cells::Cells;
use crate::study::notes::Notes;
use crate::study::options::Options;
use crate::study::story::Story;

pub const FORMS: &[Form] = &[Form::Prose, Form::Tree];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RollQuestion {
    /// A built-in name or a .toml file, with any settings of its own: d20:bonus=1
    pub rule: String,
    /// The total of each roll, with nothing added: in each round `roll` first, then what the result needs
    #[cfg_attr(feature = "cli", arg(long, value_name = "TOTALS"))]
    pub dice: Option<String>,
    /// Another seed gives other dice [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", conflicts_with = "dice"))]
    pub seed: Option<u64>,
    #[cfg_attr(feature = "cli", command(flatten))]
    pub grid: GridChoice,
}

pub struct RollAnswer {
    pub rule: Rule,
    pub cells: Cells,
    /// The numbers that were rolled before it began.
    pub appeared: Vec<Appeared>,
    pub story: Story,
    notes: Notes,
}

impl RollQuestion {
    pub fn ask(&self, context: &Context) -> Result<RollAnswer> {
        let mut rules = context.rules([&self.rule])?;
        let cells = self.grid.encounter(&rules, context)?;
        let rule = rules.remove(0);
        let mut supplied = self
            .dice
            .as_deref()
            .map(|dice| totals(dice, "dice"))
            .transpose()?;
        let seed = self.seed.unwrap_or(Options::default().simulation.seed);
        let (cells, appeared) = Appeared::roll(&rule, &cells, seed, supplied.as_mut())?;
        let (situation, _) = cells.situation(0);
        let story = Story::play(&rule, &situation, seed, supplied)?;
        context.warn_of_each(story.leftovers("encounter"));
        let notes = Notes::of_cell(&rule, &cells)?;
        Ok(RollAnswer {
            rule,
            cells,
            appeared,
            story,
            notes,
        })
    }
}

/// `subject` is the control that they were typed in.
pub(super) fn totals(text: &str, subject: &str) -> Result<Vec<i64>> {
    let parts = text.split([',', ';', ' ']).filter(|part| !part.is_empty());
    let total = |part: &str| {
        part.parse().map_err(|_| {
            Error::new(format!("`{part}` is not a total"))
                .about(control(subject))
                .help("write 4,10,6")
        })
    };
    parts.map(total).collect()
}

impl Reply for RollAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        match form {
            Form::Tree => {
                let mut tree = story::json(&self.rule, &self.cells, &self.story);
                appeared::add_to_json(&mut tree, &self.cells, &self.appeared);
                tree["notes"] = self.notes().into();
                Content::Tree(tree)
            }
            _ => {
                let mut document = story::document(&self.rule, &self.cells, &self.story);
                appeared::open(&mut document, &self.cells, &self.appeared);
                document.list(self.notes());
                Content::Document(document)
            }
        }
    }

    fn notes(&self) -> Vec<String> {
        notes::sentences(&self.rule, &self.notes)
    }

    fn states_notes(&self) -> bool {
        true
    }
}
