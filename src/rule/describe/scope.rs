//! The cells that are being spoken of.

use std::ops::RangeInclusive;

use crate::creature::HitDice;
use crate::dice::{Expr, Function, Given};
use crate::rule::{Foe, Input, Rule, Setting, Situation};

#[derive(Clone)]
pub struct Scope<'a> {
    /// Any one of the cells.
    pub situation: Situation<'a>,
    /// What differs between them: `level`, `turn`, `hd`, `specials` or an input.
    pub varying: Vec<&'a str>,
    /// Whether they have different creatures, whose inputs may then differ too.
    pub creatures_vary: bool,
    /// Whether one attempt may meet several kinds.
    pub may_be_mixed: bool,
    pub levels: RangeInclusive<i64>,
    /// An entry of the rule's own turning table, to speak only of the cells that show the like:
    /// `D+`, or `7*` for any number with that mark.
    pub entry: Option<&'a str>,
}

impl<'a> Scope<'a> {
    /// Any level and any creature.
    pub fn anywhere(settings: &[(&'a str, &'a Setting)], varying: &[&'a str]) -> Self {
        Self {
            situation: Situation {
                foes: vec![Foe::unnamed(HitDice::ONE, 1)],
                settings: settings.into(),
                ..Default::default()
            },
            varying: [varying, &["level"]].concat(),
            creatures_vary: true,
            may_be_mixed: true,
            levels: 1..=100,
            entry: None,
        }
    }

    pub fn only(situation: Situation<'a>) -> Self {
        Self {
            varying: Vec::new(),
            creatures_vary: false,
            may_be_mixed: situation.foes.len() > 1,
            levels: situation.level..=situation.level,
            entry: None,
            situation,
        }
    }

    pub(super) fn setting(&self, name: &str) -> Option<&'a Setting> {
        let mut settings = self.situation.settings.iter();
        let found = settings.find(|(set, _)| *set == name);
        found.map(|(_, setting)| *setting)
    }

    /// Whether the cells give an input or the Turn number, in place of the rule's own formula.
    pub(super) fn sets(&self, name: &str) -> bool {
        let has_turn = || !self.has_kinds() && self.situation.foes[0].turn.is_some();
        self.setting(name).is_some() || name == "turn" && has_turn()
    }

    pub(super) fn goes_by_size(&self, rule: &Rule, name: &str) -> bool {
        let has_no_turn = self.situation.foes.iter().all(|foe| foe.turn.is_none());
        let input = rule
            .input(name)
            .filter(|input| !input.fixed && !self.sets(name));
        has_no_turn && input.is_some_and(|input| rule.goes_by_hit_dice(input))
    }

    fn has_kinds(&self) -> bool {
        self.creatures_vary || self.situation.foes.len() > 1
    }

    fn has_sizes(&self) -> bool {
        self.has_kinds()
            || self
                .varying
                .iter()
                .any(|name| ["hd", "specials"].contains(name))
    }

    /// An input's `from`, if the cells set all that it needs.
    pub(super) fn derivation<'r>(&self, rule: &'r Rule, name: &str) -> Option<&'r Expr> {
        let from = rule.derivation(rule.input(name)?)?;
        let mut needed = rule.creature_inputs_in(from);
        needed.all(|name| self.sets(name)).then_some(from)
    }

    /// The names that have no one value.
    pub(super) fn open(&self, rule: &'a Rule) -> Vec<&'a str> {
        let varies = |name: &str| self.varying.contains(&name);
        let given = Given::ALL.into_iter().filter(|given| match given {
            Given::Level => varies("level"),
            Given::Hd => self.has_sizes(),
            Given::Specials => self.has_kinds() || varies("specials"),
            _ => !rule.definitions.contains_key(given.name()),
        });
        let by_creature = |input: &Input| match input.by_hit_dice {
            Some(_) => self.has_sizes(),
            None => input.creature && self.has_kinds(),
        };
        let inputs = rule.inputs().filter(|(name, input)| {
            let differs = varies(name) || by_creature(input) && self.setting(name).is_none();
            !input.fixed && differs || input.singles_out() && self.has_kinds()
        });
        let turn = (self.has_kinds() || varies("turn")).then_some("turn");
        let names = given
            .map(|given| -> &'a str { given.name() })
            .chain(inputs.map(|(name, _)| name));
        let is = self.has_kinds().then_some(Function::Is.name());
        names.chain(turn).chain(is).collect()
    }
}
