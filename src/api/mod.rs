//! The one way into the core, for every shell.
//!
//! A shell gathers a [`Question`], which is plain data, and asks it. It is told of diagnostics and
//! of progress as they come, and may stop the work. The [`Answer`] owns its figures, and gives
//! content that a [`Printer`](crate::render::printer::Printer) writes in any suitable format.
//!
//! Each command has a file here, with its question and its answer. Every field of a question may be
//! left out. The command line takes each as an option, whose help is the field's comment.

mod bestiary;
pub mod booklet;
pub mod chart;
pub mod compare;
mod context;
mod diagnostic;
pub mod dice;
mod engine;
mod files;
pub mod fit;
mod grid;
pub mod licences;
pub mod odds;
pub mod rank;
pub mod report;
pub mod review;
pub mod roll;
pub mod rules;
mod spec;
pub mod spread;
pub mod survey;
pub mod sweep;
pub mod table;
#[cfg(test)]
mod tests;

use serde::Deserialize;

pub use bestiary::{CLASSIC, MOST_BESTIARY_BYTES};
pub use context::{Context, Shell, Workload};
pub use diagnostic::Diagnostic;
pub use files::Files;
pub use grid::GridChoice;
pub use spec::{Spec, is_rule_file};

pub use crate::rule::MOST_BYTES as MOST_RULE_BYTES;

use crate::error::Result;
use crate::render::format::Form;
use crate::render::printer::Content;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    /// Every file that the command names.
    #[serde(default)]
    pub files: Files,
    #[serde(flatten)]
    pub command: Command,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Command {
    Report(report::ReportQuestion),
    Odds(odds::OddsQuestion),
    Sweep(sweep::SweepQuestion),
    Compare(compare::CompareQuestion),
    Rank(rank::RankQuestion),
    Table(table::TableQuestion),
    Booklet(booklet::BookletQuestion),
    Chart(chart::ChartQuestion),
    Roll(roll::RollQuestion),
    Dice(dice::DiceQuestion),
    Spread(spread::SpreadQuestion),
    Review(review::ReviewQuestion),
    Fit(fit::FitQuestion),
    Rules(rules::RulesQuestion),
    Survey(survey::SurveyQuestion),
    Licences,
}

pub enum Answer {
    Report(report::ReportAnswer),
    Odds(odds::OddsAnswer),
    Sweep(sweep::SweepAnswer),
    Compare(compare::CompareAnswer),
    Rank(rank::RankAnswer),
    Table(table::TableAnswer),
    Booklet(booklet::BookletAnswer),
    Chart(chart::ChartAnswer),
    Roll(roll::RollAnswer),
    Dice(dice::DiceAnswer),
    Spread(spread::SpreadAnswer),
    Review(review::ReviewAnswer),
    Fit(fit::FitAnswer),
    Rules(rules::RulesAnswer),
    Survey(survey::SurveyAnswer),
    Licences(licences::LicencesAnswer),
}

/// What every answer can give. None of it runs an engine.
pub trait Reply {
    /// `form` is the one that was asked for.
    fn content(&self, form: Form) -> Content<'_>;

    /// What a reader of the figures must know.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether its document has those notes in it.
    fn states_notes(&self) -> bool {
        false
    }

    /// False if the user asked for a test, and it failed.
    fn passes(&self) -> bool {
        true
    }
}

impl Command {
    /// The forms that its answer can take.
    pub fn forms(&self) -> &'static [Form] {
        match self {
            Self::Report(_) => report::FORMS,
            Self::Odds(_) => odds::FORMS,
            Self::Sweep(_) => sweep::FORMS,
            Self::Compare(question) => question.forms(),
            Self::Rank(_) => rank::FORMS,
            Self::Table(_) => table::FORMS,
            Self::Booklet(_) => booklet::FORMS,
            Self::Chart(_) => chart::FORMS,
            Self::Roll(_) => roll::FORMS,
            Self::Dice(_) => dice::FORMS,
            Self::Spread(_) => spread::FORMS,
            Self::Review(_) => review::FORMS,
            Self::Fit(_) => fit::FORMS,
            Self::Rules(question) => question.forms(),
            Self::Survey(_) => survey::FORMS,
            Self::Licences => licences::FORMS,
        }
    }
}

impl Question {
    /// Works out what an answer in this form needs, and no more.
    pub fn ask(&self, form: Form, shell: &dyn Shell) -> Result<Answer> {
        let context = &Context {
            files: &self.files,
            shell,
        };
        Ok(match &self.command {
            Command::Report(question) => Answer::Report(question.ask(context)?),
            Command::Odds(question) if form == Form::Records => {
                Answer::Sweep(question.figures(context)?)
            }
            Command::Odds(question) => Answer::Odds(question.ask(context)?),
            Command::Sweep(question) => Answer::Sweep(question.ask(context)?),
            Command::Compare(question) => Answer::Compare(question.ask(form, context)?),
            Command::Rank(question) => Answer::Rank(question.ask(context)?),
            Command::Table(question) => Answer::Table(question.ask(context)?),
            Command::Booklet(question) => Answer::Booklet(question.ask(context)?),
            Command::Chart(question) => Answer::Chart(question.ask(context)?),
            Command::Roll(question) => Answer::Roll(question.ask(context)?),
            Command::Dice(question) => Answer::Dice(question.ask(context)?),
            Command::Spread(question) => Answer::Spread(question.ask(form, context)?),
            Command::Review(question) => Answer::Review(question.ask(context)?),
            Command::Fit(question) => Answer::Fit(question.ask(context)?),
            Command::Rules(question) => Answer::Rules(question.ask(context)?),
            Command::Survey(question) => Answer::Survey(question.ask(context)?),
            Command::Licences => Answer::Licences(licences::LicencesAnswer),
        })
    }
}

impl Answer {
    pub fn reply(&self) -> &dyn Reply {
        match self {
            Self::Report(answer) => answer,
            Self::Odds(answer) => answer,
            Self::Sweep(answer) => answer,
            Self::Compare(answer) => answer,
            Self::Rank(answer) => answer,
            Self::Table(answer) => answer,
            Self::Booklet(answer) => answer,
            Self::Chart(answer) => answer,
            Self::Roll(answer) => answer,
            Self::Dice(answer) => answer,
            Self::Spread(answer) => answer,
            Self::Review(answer) => answer,
            Self::Fit(answer) => answer,
            Self::Rules(answer) => answer,
            Self::Survey(answer) => answer,
            Self::Licences(answer) => answer,
        }
    }
}
