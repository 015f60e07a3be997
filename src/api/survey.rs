//! Which columns and rows of a bestiary are read, so that a shell can show that and let the user
//! correct it.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::Reply;
use super::bestiary::BestiaryChoice;
use super::context::Context;
use crate::creature::{Bestiary, Creature};
use crate::error::Result;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::study::appearing::COUNT;
use crate::study::axis::creature_keys;
use crate::study::grid::Grid;
use crate::study::rule_needs::RuleNeeds;

pub const FORMS: &[Form] = &[Form::Tree];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SurveyQuestion {
    /// Those that are to read it.
    pub rules: Vec<String>,
    pub creatures: BestiaryChoice,
}

/// A bestiary that other questions would refuse is still surveyed as far as it can be, and the
/// refusal is told to the shell.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SurveyAnswer {
    pub usable: bool,
    /// All that the file has.
    pub headings: Vec<String>,
    /// Those that set nothing and have few different values, each with those values.
    pub spare: Vec<(String, Vec<String>)>,
    pub fields: Vec<SurveyField>,
    /// What a row's number counts: `row`, `line` or `item`.
    pub row_noun: &'static str,
    pub creatures: Vec<SurveyCreature>,
    pub skipped: Vec<SurveySkip>,
}

/// Something that a column can set. The question's `column` chooses another heading for it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SurveyField {
    pub name: String,
    /// The column that it is read from.
    pub heading: Option<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SurveyCreature {
    pub row: usize,
    pub name: String,
    /// A question's `creature` takes this to mean it alone.
    pub label: String,
    pub hd: Option<String>,
    /// By field, for the cells that are not empty.
    pub values: BTreeMap<String, String>,
    /// What the list left open, and how that was taken.
    pub assumed: Vec<String>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SurveySkip {
    pub row: usize,
    pub name: Option<String>,
    pub cause: String,
}

impl SurveyQuestion {
    pub fn ask(&self, context: &Context) -> Result<SurveyAnswer> {
        let rules = context.rules(&self.rules)?;
        let roster = RuleNeeds::new(&rules, &Grid::default());
        let wanted = roster.wanted(&self.creatures.column);
        let names = ["name", "hd", "specials"].into_iter();
        let names = names.chain(wanted.iter().map(|wanted| &*wanted.name));
        let names: IndexSet<&str> = names.chain([COUNT]).collect();
        let unread = |name: &str| SurveyField {
            name: name.into(),
            heading: None,
        };
        let mut answer = SurveyAnswer {
            usable: true,
            fields: names.into_iter().map(unread).collect(),
            ..SurveyAnswer::default()
        };
        if let Some(owner) = &self.creatures.own_rows_of {
            let rows = (self.creatures).own_rows(owner, &rules, &Grid::default(), context)?;
            answer.row_noun = "row";
            answer.list((1..).zip(rows.read));
            return Ok(answer);
        }
        let refusal = match self.creatures.read(&roster, context) {
            Ok(bestiary) => {
                context.note(&bestiary.left_out);
                let refusal = bestiary.require(self.creatures.strict).err();
                answer.fill(bestiary);
                refusal
            }
            Err(error) => {
                if let Some(path) = self.creatures.path() {
                    let (name, bytes) = context.file(path)?;
                    answer.headings = Bestiary::headings_of(&name, bytes)?;
                }
                Some(error)
            }
        };
        if let Some(error) = refusal {
            answer.usable = false;
            context.shell.tell(error);
        }
        Ok(answer)
    }
}

impl SurveyAnswer {
    fn list(&mut self, numbered: impl Iterator<Item = (usize, Creature)>) {
        let (rows, creatures): (Vec<usize>, Vec<Creature>) = numbered.unzip();
        let keys = creature_keys(&creatures);
        for ((row, creature), label) in rows.into_iter().zip(&creatures).zip(keys) {
            self.creatures.push(SurveyCreature {
                row,
                name: creature.name.clone(),
                label,
                hd: creature.hit_dice.map(|hit_dice| hit_dice.stat_line()),
                values: creature.traits.iter().cloned().collect(),
                assumed: creature.assumed.clone(),
            });
        }
    }

    fn fill(&mut self, bestiary: Bestiary) {
        for field in &mut self.fields {
            let mut columns = bestiary.columns.iter();
            let column = columns.find(|column| column.sets.name() == field.name);
            field.heading = column.map(|column| column.heading.clone());
        }
        self.headings = bestiary.headings;
        self.spare = bestiary.spare;
        self.row_noun = bestiary.row_noun;
        self.list(bestiary.creatures.into_iter());
        for skipped in bestiary.skipped {
            self.skipped.push(SurveySkip {
                row: skipped.number,
                name: skipped.name,
                cause: skipped.cause,
            });
        }
    }
}

impl Reply for SurveyAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        Content::Tree(serde_json::to_value(self).expect("it is plain data"))
    }
}
