//! Each question's answer, in the parts that its view sets out.

use std::collections::HashSet;

use serde::Serialize;

use super::page::{Page, diagnostic};
use super::prose::{DrawnChart, ShownBlock, ShownProse};
use crate::api::{self, Answer, Diagnostic, Question, Reply};
use crate::error::{Error, Result, Severity};
use crate::present::rank::StandingsRow;
use crate::present::review;
use crate::render::document::{Block, Document, Rich, Sheet, Tabular};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::study::axis::{Axis, Points, creature_keys};
use crate::study::cells::Cells;
use crate::study::fit::{Candidate, Search};
use crate::study::review::{Oddity, Review};

/// How many of a search's results the page offers to apply.
const OFFERED: usize = 5;

/// Names, each with a value: a cell's place along each axis, or a variant's settings.
type Pairs = Vec<(String, String)>;

#[derive(Serialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ShownAnswer {
    Table {
        sheet: Sheet,
        /// Each axis of its grid with its values, so that a cell can be asked about.
        axes: Vec<(String, Vec<String>)>,
        messages: Vec<Diagnostic>,
    },
    Compare {
        /// The answer in one line.
        headline: String,
        /// The metric in which the rules differ most, if they differ.
        widest: Option<String>,
        #[serde(flatten)]
        prose: ShownProse,
    },
    Rank {
        conclusion: Rich,
        table: Tabular,
        /// One for each row of the table.
        rows: Vec<StandingsRow>,
        chart: Option<DrawnChart>,
        remarks: Vec<ShownBlock>,
        notes: Vec<String>,
        messages: Vec<Diagnostic>,
    },
    Review {
        conclusion: String,
        findings: Vec<ShownOddity>,
        notes: Vec<String>,
    },
    Fit {
        /// The settings that came closest, the best first.
        best: Vec<Pairs>,
        #[serde(flatten)]
        prose: ShownProse,
    },
    Survey {
        survey: api::survey::SurveyAnswer,
        messages: Vec<Diagnostic>,
    },
    Chart {
        chart: DrawnChart,
        messages: Vec<Diagnostic>,
    },
    Odds(ShownProse),
    Roll(ShownProse),
    Dice(ShownProse),
    Spread(ShownProse),
    /// A check of a rule, which has passed.
    Rules {
        messages: Vec<Diagnostic>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownOddity {
    kind: &'static str,
    text: String,
    /// The cells that it is about.
    places: Vec<Pairs>,
}

impl ShownAnswer {
    pub fn of(question: &Question, page: &Page) -> Result<Self> {
        let form = question.command.forms()[0];
        let answer = question.ask(form, page)?;
        let reply = answer.reply();
        let messages = messages(reply, page);
        let prose = || ShownProse::of(document(reply, form)?, messages.clone());
        Ok(match &answer {
            Answer::Table(table) => match document(reply, form)?.blocks.pop() {
                Some(Block::Sheet(sheet)) => Self::Table {
                    sheet,
                    axes: axes(&table.tabulation.layout.cells),
                    messages: unprinted(messages, &table.tabulation.layout.cells),
                },
                _ => return Err(only_saved()),
            },
            Answer::Compare(comparison) => Self::Compare {
                headline: comparison.headline(),
                widest: comparison.widest().map(|metric| metric.name().into()),
                prose: prose()?,
            },
            Answer::Rank(ranked) => {
                let standings = ranked.standings();
                Self::Rank {
                    conclusion: standings.conclusion,
                    table: standings.table,
                    rows: standings.rows,
                    chart: standings.chart.map(DrawnChart::of).transpose()?,
                    remarks: ShownBlock::all(standings.remarks)?,
                    notes: reply.notes(),
                    messages,
                }
            }
            Answer::Review(reviewed) => Self::Review {
                conclusion: review::verdict(&reviewed.review),
                findings: oddities(&reviewed.review),
                notes: reply.notes(),
            },
            Answer::Fit(fit) => Self::Fit {
                best: best(&fit.tuning.search, &fit.tuning.candidates),
                prose: prose()?,
            },
            Answer::Survey(survey) => Self::Survey {
                survey: survey.clone(),
                messages,
            },
            Answer::Chart(_) => match reply.content(form) {
                Content::Chart(chart) => Self::Chart {
                    chart: DrawnChart::of(chart)?,
                    messages,
                },
                _ => return Err(only_saved()),
            },
            Answer::Odds(_) => Self::Odds(prose()?),
            Answer::Roll(_) => Self::Roll(prose()?),
            Answer::Dice(_) => Self::Dice(prose()?),
            Answer::Spread(_) => Self::Spread(prose()?),
            Answer::Rules(_) => Self::Rules { messages },
            Answer::Report(_) | Answer::Booklet(_) | Answer::Sweep(_) | Answer::Licences(_) => {
                return Err(only_saved());
            }
        })
    }
}

fn only_saved() -> Error {
    Error::new("this answer can only be saved")
}

fn document(reply: &dyn Reply, form: Form) -> Result<Document> {
    match reply.content(form) {
        Content::Document(document) => Ok(document),
        _ => Err(only_saved()),
    }
}

/// The warnings, and any notes that the answer does not state itself.
fn messages(reply: &dyn Reply, page: &Page) -> Vec<Diagnostic> {
    let unstated = reply.notes().into_iter().filter(|_| !reply.states_notes());
    let notes = unstated.map(|note| diagnostic(&Error::new(note).with_severity(Severity::Note)));
    page.told().into_iter().chain(notes).collect()
}

/// A sheet's own small print says why a creature has no figures.
fn unprinted(mut messages: Vec<Diagnostic>, cells: &Cells) -> Vec<Diagnostic> {
    let causes: HashSet<&str> = cells.unread().iter().map(|unread| &*unread.cause).collect();
    let is_printed = |cause: &str| {
        let mut ends = cause.match_indices(": ").map(|(at, _)| &cause[at + 2..]);
        ends.any(|end| causes.contains(end))
    };
    messages.retain(|message| !is_printed(&message.cause));
    messages
}

fn axes(cells: &Cells) -> Vec<(String, Vec<String>)> {
    let values = |axis: &Axis| match &axis.points {
        Points::Creatures(creatures) => creature_keys(creatures),
        _ => (0..axis.len()).map(|at| typed(axis, at)).collect(),
    };
    let axes = cells.axes.iter();
    axes.map(|axis| (axis.name.to_string(), values(axis)))
        .collect()
}

/// A value as text that reads back the same, which a label's decimal may not.
fn typed(axis: &Axis, at: usize) -> String {
    match &axis.points {
        Points::Settings(settings) => settings[at].exactly(),
        _ => axis.label(at),
    }
}

fn oddities(review: &Review) -> Vec<ShownOddity> {
    let cells = &review.sweep.cells;
    let place = |cell| -> Pairs {
        let axes = cells.axes.iter().enumerate();
        axes.map(|(at, axis)| (axis.name.to_string(), typed(axis, cells.along(at, cell))))
            .collect()
    };
    let shown = |oddity: &Oddity| ShownOddity {
        kind: review::noun(oddity),
        text: review::sentence(review, oddity),
        places: oddity.cells().into_iter().map(place).collect(),
    };
    review.oddities.iter().map(shown).collect()
}

fn best(search: &Search, candidates: &[Candidate]) -> Vec<Pairs> {
    let variants = &search.variants;
    let settings = |candidate: &Candidate| {
        let axes = variants.axes.iter().enumerate();
        axes.map(|(at, axis)| {
            let value = typed(axis, variants.along(at, candidate.variant));
            (axis.name.to_string(), value)
        })
        .collect()
    };
    candidates.iter().take(OFFERED).map(settings).collect()
}
