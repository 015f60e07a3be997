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
use crate::rule::Rule;
use crate::study::appearing::COUNT;
use crate::study::axis::creature_keys;
use crate::study::grid::Grid;
use crate::study::roster::RuleNeeds;

pub const FORMS: &[Form] = &[Form::Tree];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    pub about: Option<String>,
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
        let mut answer = SurveyAnswer {
            fields: names
                .iter()
                .map(|name| SurveyField::unread(name, &rules))
                .collect(),
            ..SurveyAnswer::default()
        };
        if let Some(owner) = &self.creatures.own_rows_of {
            let creatures = self
                .creatures
                .own_rows(owner, &rules, &Grid::default(), context)?;
            answer.list((1..).zip(creatures.read));
            return Ok(SurveyAnswer {
                usable: true,
                row_noun: "row",
                ..answer
            });
        }
        let refusal = match self.creatures.read(&roster, context) {
            Ok(bestiary) => {
                bestiary
                    .left_out
                    .iter()
                    .for_each(|why| context.note(why.clone()));
                let refusal = bestiary.require(self.creatures.strict).err();
                answer.fill(bestiary);
                refusal
            }
            Err(error) => {
                if let Some((name, bytes)) = self.creatures.file(context)? {
                    answer.headings = Bestiary::headings_of(&name, bytes)?;
                }
                Some(error)
            }
        };
        match refusal {
            Some(error) => context.shell.tell(error),
            None => answer.usable = true,
        }
        Ok(answer)
    }
}

impl SurveyField {
    fn unread(name: &str, rules: &[Rule]) -> Self {
        let about = |rule: &Rule| {
            rule.input(name)?;
            Some(rule.definitions[name].about.as_ref()?.text.clone())
        };
        Self {
            name: name.into(),
            about: rules.iter().find_map(about),
            heading: None,
        }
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

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use serde_json::{Value, json};

    use super::{Content, Form};
    use crate::api::{Question, Shell, Workload};
    use crate::error::Error;
    use crate::progress::Watcher;

    #[derive(Default)]
    struct Listener(Mutex<Vec<Error>>);

    impl Watcher for Listener {
        fn advance(&self, _: u64) {}

        fn is_stopped(&self) -> bool {
            false
        }
    }

    impl Shell for Listener {
        fn tell(&self, message: Error) {
            self.0.lock().unwrap().push(message);
        }

        fn expect(&self, _: Workload) {}
    }

    #[test]
    fn a_survey_says_what_was_read_even_of_a_list_that_is_refused() {
        let survey = |list: &str, column: Value| {
            let question = json!({
                "command": "survey",
                "rules": ["srd5"],
                "files": { "list.csv": list },
                "creatures": {"bestiary": "list.csv", "column": column},
            });
            let question: Question = serde_json::from_value(question).unwrap();
            let shell = Listener::default();
            let answer = question.ask(Form::Tree, &shell).unwrap();
            let Content::Tree(tree) = answer.reply().content(Form::Tree) else {
                panic!("a survey is a tree");
            };
            (tree, shell.0.into_inner().unwrap())
        };
        let list = "Foe;HD;Wisdom save\nVampire;7-8*;2\nBlob;Varies;";
        let (tree, told) = survey(list, json!([]));
        assert_eq!(tree["usable"], false);
        assert_eq!(tree["headings"], json!(["Foe", "HD", "Wisdom save"]));
        assert!(told[0].cause().contains("no column headed `name`"));

        let (tree, _) = survey(list, json!([["name", "Foe"]]));
        assert_eq!(tree["usable"], true);
        assert_eq!(tree["fields"][5]["name"], "save");
        assert_eq!(tree["fields"][5]["heading"], "Wisdom save");
        let second = json!({ "row": 2, "name": "Vampire", "label": "Vampire 8*", "hd": "8*", "values": { "save": "2" }, "assumed": [] });
        assert_eq!(tree["creatures"][1], second);
        assert_eq!(tree["skipped"][0]["row"], 3);
    }
}
