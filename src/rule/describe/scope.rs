//! The cells that are being spoken of.

use std::ops::RangeInclusive;

use crate::creature::HitDice;
use crate::dice::Expr;
use crate::dice::Given;
use crate::rule::{Foe, Rule, Setting, Situation};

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
    pub has_whole_hd: bool,
    /// A table and an entry of it, to speak only of the cells that show the like: `D+`, or `7*`
    /// for any number with that mark.
    pub entry: Option<(&'a str, &'a str)>,
}

impl<'a> Scope<'a> {
    /// Any level and any creature.
    pub fn anywhere(settings: &[(&'a str, &'a Setting)], varying: &[&'a str]) -> Self {
        let anyone = Foe::unnamed(HitDice::ONE, 1);
        Self {
            situation: Situation {
                foes: vec![anyone],
                settings: settings.into(),
                ..Default::default()
            },
            varying: [varying, &["level"]].concat(),
            creatures_vary: true,
            may_be_mixed: true,
            levels: 1..=i64::MAX,
            has_whole_hd: false,
            entry: None,
        }
    }

    pub(super) fn setting(&self, name: &str) -> Option<&'a Setting> {
        let mut settings = self.situation.settings.iter();
        let found = settings.find(|(set, _)| *set == name);
        found.map(|(_, setting)| *setting)
    }

    /// Whether the cells give an input or the Turn number, in place of the rule's own formula.
    pub(super) fn sets(&self, name: &str) -> bool {
        let has_turn = || !self.creatures_vary && self.situation.foes[0].turn.is_some();
        self.setting(name).is_some() || name == "turn" && has_turn()
    }

    /// The names that have no one value.
    pub(super) fn open<'n>(&'n self, rule: &'n Rule) -> Vec<&'n str> {
        let varies = |name: &str| self.varying.contains(&name);
        let creatures_vary = self.creatures_vary || self.situation.foes.len() > 1;
        let given = Given::ALL.iter().map(|given| given.name());
        let given = given.filter(|name| match *name {
            "level" => varies(name),
            "hd" | "specials" => creatures_vary || varies("hd") || varies(name),
            // With one kind and one outcome, none has fallen before it.
            "fallen" | "paid" if !self.may_be_mixed && rule.each_outcomes.is_empty() => false,
            _ => !rule.definitions.contains_key(*name),
        });
        let inputs = rule.inputs().filter(|(name, input)| {
            let is_creatures = input.creature && creatures_vary && self.setting(name).is_none();
            let follows = |from: &Expr| self.setting(name).is_none() && from.names().any(varies);
            let is_derived = rule.derivation(input).is_some_and(follows);
            let is_apart = creatures_vary && !input.against.is_empty();
            is_apart || !input.fixed && (varies(name) || is_creatures || is_derived)
        });
        let turn = (creatures_vary || varies("turn")).then_some("turn");
        given
            .chain(inputs.map(|(name, _)| name))
            .chain(turn)
            .chain(creatures_vary.then_some("is"))
            .collect()
    }
}
