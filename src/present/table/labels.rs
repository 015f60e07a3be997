//! The labels of rows and columns, and the facts that a reader needs beside them.

use std::ops::Range;

use indexmap::IndexSet;

use super::rolls::run;
use crate::number::{self, Number, printed};
use crate::render::document::Entry;
use crate::rule::{Rule, Setting, heading};
use crate::study::axis::{Axis, AxisName, Points};
use crate::study::rule_needs::{reads_hit_dice, stat_trait};
use crate::study::table::Entries;
use crate::text::same_name;

/// What heads the value that a rule prints beside its Turn number.
pub fn title_beside_turn(rule: &Rule, name: &str) -> String {
    match &rule.definitions[name].about {
        Some(about) => rule.describe().prose(about),
        None => heading(&rule.noun(name)),
    }
}

/// A label for each value of an axis.
#[derive(PartialEq)]
pub struct Labels {
    pub title: String,
    values: Vec<Label>,
}

#[derive(Clone, PartialEq)]
struct Label {
    text: String,
    number: Option<Number>,
}

impl Label {
    fn text(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            number: None,
        }
    }

    fn number(number: Number) -> Self {
        Self {
            text: number::exactly(number),
            number: Some(number),
        }
    }
}

/// What a table's heading calls an axis.
pub fn axis_title(rule: &Rule, axis: &Axis) -> String {
    let is_row = |name| rule.input(name).is_some_and(|input| input.row_of.is_some());
    match &axis.name {
        AxisName::Creature => heading(&rule.words.creature),
        AxisName::Input(name) if is_row(name) && rule.noun(name) == "row" => {
            heading(&rule.words.creature)
        }
        AxisName::Level | AxisName::Turn | AxisName::Input(_) => {
            heading(&rule.noun(axis.name.as_str()))
        }
        _ => axis.title().into(),
    }
}

/// A column of the bestiary's own takes the place of ours.
pub fn has_hit_dice(stats: &[String]) -> bool {
    stats.iter().any(|stat| same_name(stat.trim(), "HD"))
}

impl Labels {
    /// The axis's own.
    pub fn of_axis(rule: &Rule, axis: &Axis, is_down: bool) -> Self {
        let label = |at| Label {
            number: axis.number(at),
            text: match &axis.points {
                // Their Hit Dice, in the next column, tell those of one name apart.
                Points::Creatures(creatures) if is_down => creatures[at].name.clone(),
                Points::Settings(settings) => match &settings[at] {
                    Setting::Truth(true) => "Yes".into(),
                    Setting::Truth(false) => "No".into(),
                    Setting::Word(word) => heading(word),
                    Setting::Number(number) => printed(*number),
                },
                _ => axis.label(at),
            },
        };
        Self {
            title: axis_title(rule, axis),
            values: (0..axis.len()).map(label).collect(),
        }
    }

    /// The label of some neighbours that are merged: `3–5`, or `11+` if it is `open`.
    pub fn entry(&self, merged: Range<usize>, is_open: bool) -> Entry {
        let values = &self.values[merged];
        let first = &values[0];
        let last = &values[values.len() - 1];
        let steps_by_one = values.windows(2).all(|pair| {
            let numbers = pair[0].number.zip(pair[1].number);
            numbers.is_some_and(|(one, next)| one.is_integer() && next - 1 == one)
        });
        let distinct: IndexSet<&str> = values.iter().map(|label| label.text.as_str()).collect();
        match first.number.zip(last.number) {
            Some(_) if steps_by_one && is_open => format!("{}+", first.text).into(),
            Some((only, _)) if distinct.len() == 1 => {
                Entry::figure(&first.text, number::to_f64(only))
            }
            Some((low, high)) if steps_by_one => run(low, high).into(),
            _ => Vec::from_iter(distinct).join(", ").into(),
        }
    }
}

/// What goes with each value of `axis` in a panel, whatever the value of `other`.
pub struct RowFacts<'a> {
    pub entries: &'a Entries,
    pub axis: usize,
    pub other: usize,
    pub panel: usize,
    /// Headings of the bestiary to print.
    pub stats: &'a [String],
}

impl RowFacts<'_> {
    pub fn all(&self) -> Vec<Labels> {
        let cells = &self.entries.cells;
        let axis = &cells.axes[self.axis];
        let mut facts = Vec::new();
        if let Points::Creatures(creatures) = &axis.points {
            let creature = |cell| &creatures[cells.along(self.axis, cell)];
            let is_chosen = has_hit_dice(self.stats);
            let has_namesakes = creatures.windows(2).any(|it| it[0].name == it[1].name);
            if !is_chosen && (has_namesakes || reads_hit_dice(self.entries.rule(), cells)) {
                facts.extend(self.steady("HD", |cell| {
                    let hit_dice = creature(cell).hit_dice.map(|size| size.stat_line());
                    Some(Label::text(hit_dice.unwrap_or_default()))
                }));
            }
            let is_listed = |axis: &Axis| matches!(axis.points, Points::Listed(_));
            if cells.axes.iter().any(is_listed) {
                facts.extend(self.steady("Appearing", |cell| {
                    Some(Label::text(cells.appearing(cell)[0].to_string()))
                }));
            }
            for (place, stat) in self.stats.iter().enumerate() {
                let name = stat_trait(place);
                facts.extend(self.steady(stat.trim(), |cell| {
                    let text = creature(cell).get(&name).unwrap_or_default();
                    let number = number::parse(text).filter(Number::is_integer);
                    Some(Label {
                        number,
                        ..Label::text(text)
                    })
                }));
            }
        }
        let turn = self.turn();
        // A creature may have by its name what others have by their Turn number.
        let is_wanted = turn.is_some() || matches!(axis.name, AxisName::Turn | AxisName::Creature);
        facts.extend(turn);
        let beside = is_wanted.then(|| self.beside_turn()).flatten();
        // Where the creatures are the rule's own tiers, their names have said it.
        let repeats = |(at, label): (usize, &Label)| same_name(&label.text, &axis.label(at));
        let is_named = axis.name == AxisName::Creature;
        facts.extend(beside.filter(|it| !(is_named && it.values.iter().enumerate().all(repeats))));
        facts
    }

    fn turn(&self) -> Option<Labels> {
        let entries = self.entries;
        let cells = &entries.cells;
        let name = &cells.axes[self.axis].name;
        let describes_creature =
            matches!(name, AxisName::Creature | AxisName::Hd | AxisName::Specials);
        (describes_creature && cells.axis(&AxisName::Turn).is_none()).then_some(())?;
        let own = heading(&entries.rule().words.turn);
        let title = own.trim_end_matches(" number");
        self.steady(title, |cell| {
            let result = entries.sweep.at(entries.worked(cell));
            result.turn.filter(|_| result.reads_turn).map(Label::number)
        })
    }

    fn beside_turn(&self) -> Option<Labels> {
        let rule = self.entries.rule();
        let (name, _) = rule.beside_turn.as_ref()?;
        self.steady(&title_beside_turn(rule, name), |cell| {
            let (situation, _) = self.entries.cells.situation(cell);
            Some(match rule.fixed_value(rule.value(name)?, &situation)? {
                Setting::Number(number) => Label::number(number),
                other => Label::text(other.exactly()),
            })
        })
    }

    fn steady(&self, title: &str, of: impl Fn(usize) -> Option<Label>) -> Option<Labels> {
        let cells = &self.entries.cells;
        let steady = |start| {
            let first = of(start)?;
            let mut line = cells.line(self.other, start);
            line.all(|cell| of(cell).as_ref() == Some(&first))
                .then_some(first)
        };
        let starts = cells.line(self.axis, self.panel);
        Some(Labels {
            title: title.into(),
            values: starts.map(steady).collect::<Option<_>>()?,
        })
    }
}
