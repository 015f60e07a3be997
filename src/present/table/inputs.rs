//! What a table has counted already, and what it takes for granted.

use super::statement::{is_among, own_changes};
use crate::number::Number;
use crate::rule::{Describer, Rule, Setting, heading};
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::table::Entries;
use crate::text::{either, listed};

/// What a table has counted already, so that none of it is added twice.
pub struct Included {
    pub modifiers: Vec<String>,
    /// The same after the level, if that bears on the table.
    pub all: Vec<String>,
}

impl Included {
    pub fn of(entries: &Entries, describer: &Describer) -> Self {
        let rule = entries.rule();
        let read = describer.read_by_the_check();
        let mut modifiers = Vec::new();
        for (name, input) in rule.inputs().filter(|(name, _)| read.contains(name)) {
            let noun = rule.noun(name);
            let is_switch = matches!(input.plain_default(), Some(Setting::Truth(_)));
            // "Add nothing" covers them all, so this names only those that a player would think to add.
            let is_modifier = input.creature
                || is_switch
                || rule.is_personal(name)
                || noun.ends_with("bonus")
                || noun.ends_with("modifier")
                || entries.cells.axis_called(name).is_some();
            let is_off = describer
                .assumed()
                .any(|(own, value)| own == name && is_off(value));
            if is_modifier && !is_off && rule.choices(input).is_empty() {
                modifiers.push(match (is_switch, input.creature) {
                    (true, _) => noun,
                    (_, true) => format!("the {}'s {noun}", rule.words.creature),
                    _ => rule.definite_noun(name),
                });
            }
        }
        let level = read.contains("level").then(|| rule.definite_noun("level"));
        Self {
            all: level.into_iter().chain(modifiers.clone()).collect(),
            modifiers,
        }
    }
}

/// The inputs that have one value throughout, where nothing else on the page gives it.
pub fn unsaid<'d>(
    rule: &Rule,
    cells: &Cells,
    describer: &'d Describer,
    has_own_text: bool,
) -> Vec<(&'d str, &'d Setting)> {
    let has_names =
        cells.axis(&AxisName::Creature).is_some() || cells.situation(0).0.foes[0].name.is_some();
    let changes = own_changes(rule);
    let is_unsaid = |&(name, _): &(&str, &Setting)| {
        let input = rule.input(name).expect("only inputs are assumed");
        let choices = rule.choices(input);
        let is_changed = is_among(&changes, name) && choices.is_empty();
        match input.creature {
            _ if input.fixed || is_changed || cells.axis_called(name).is_some() => false,
            // The small print has what was taken for a listed creature, and any guess.
            true => !has_names && input.note.is_none() && input.by_hit_dice.is_none(),
            false if rule.is_personal(name) || !choices.is_empty() => true,
            // An option of a built-in rule that nobody has touched is just that rule.
            false => {
                rule.is_by_designer(&input.default.span) && !(has_own_text && rule.text_gives(name))
            }
        }
    };
    describer.assumed().filter(is_unsaid).collect()
}

/// The sentence of a sheet that gives those.
pub fn assumed(entries: &Entries, describer: &Describer, has_own_text: bool) -> Option<String> {
    let rule = entries.rule();
    let mut said = Vec::new();
    let mut alternatives = String::new();
    for (name, value) in unsaid(rule, &entries.cells, describer, has_own_text) {
        said.push(rule.setting_in_words(name, value));
        let mut choices = rule.choices(rule.input(name).expect("only inputs are assumed"));
        choices.retain(|other| other != value);
        if !choices.is_empty() {
            let others = either(choices.iter().map(Setting::exactly));
            let noun = heading(&rule.definite_noun(name));
            alternatives += &format!(" {noun} can also be {others}.");
        }
    }
    (!said.is_empty()).then(|| format!("This sheet assumes {}.{alternatives}", listed(said)))
}

fn is_off(value: &Setting) -> bool {
    *value == Setting::Truth(false) || *value == Setting::Number(Number::ZERO)
}
