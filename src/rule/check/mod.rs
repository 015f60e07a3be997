//! What can be found wrong with a rule before it meets a cell.

mod formula;

use super::language::{AMOUNTS, Known, Type, USUAL_TURN, given};
use super::library::BUILT_IN_PREFIX;
use super::read::{ENCOUNTER_KEYS, OUTCOME_KEYS};
use super::{Definition, Input, Outcome, Prose, Role, Rule};
use crate::dice::{self, Expr, Shape};
use crate::error::{Error, Place, Result};
use crate::text::thousands;
use formula::{Checker, Traits};

const USUAL_TURN_NAME: &str = "the usual Turn number";

impl Rule {
    /// Checks names, types and circles, and notes each name's type and whether it is used.
    pub(super) fn check(&mut self) -> Result<()> {
        if !self.definitions.contains_key("turn") {
            let place = Place::whole(USUAL_TURN_NAME, USUAL_TURN);
            let role = Role::Value {
                formula: dice::parse(USUAL_TURN, &place)?,
                own: false,
            };
            self.definitions
                .insert("turn".into(), Definition::new(place, None, role));
        }
        self.at_most(1000, "inputs", |role| matches!(role, Role::Input(_)))?;
        self.at_most(100, "counters", |role| matches!(role, Role::Counter { .. }))?;
        self.at_most(100, "results", |role| matches!(role, Role::Result))?;
        let mut checker = Checker::new(self);
        checker.encounter()?;
        let used = checker.seen();
        let kinds = checker.definitions()?;
        checker.prose()?;
        for ((definition, used), kind) in self.definitions.values_mut().zip(used).zip(kinds) {
            (definition.used, definition.kind) = (used, kind);
        }
        self.inputs()
            .try_for_each(|(name, input)| self.check_input(name, input))
    }

    fn at_most(&self, most: usize, what: &str, counts: fn(&Role) -> bool) -> Result<()> {
        match self
            .definitions
            .values()
            .filter(|it| counts(&it.role))
            .nth(most)
        {
            Some(extra) => Err(extra.place.error(format!(
                "this passes the limit of {} {what}",
                thousands(most)
            ))),
            None => Ok(()),
        }
    }

    fn check_input(&self, name: &str, input: &Input) -> Result<()> {
        let place = &input.default.place;
        if let Some((table, place)) = &input.row_of
            && self.choices(input).is_empty()
        {
            return Err(place.error(format!("there is no table `{table}`")));
        }
        if let Some(default) = input.plain_default() {
            self.setting(name, &default.exactly())
                .map_err(|error| error.at(place))?;
        }
        Ok(())
    }

    /// A warning for each name in the user's files that has no bearing on the odds.
    /// In a variant this is most often a misspelling, which leaves the rule unchanged.
    pub(crate) fn unused(&self) -> Vec<Error> {
        const MOST_WARNINGS: usize = 20;
        let used = || {
            self.definitions
                .iter()
                .filter(|(_, it)| it.used)
                .map(|(name, _)| name)
        };
        let is_users = |place: &Place| {
            !place.source.name.starts_with(BUILT_IN_PREFIX) && place.source.name != USUAL_TURN_NAME
        };
        let is_shown = |name: &String| self.beside_turn.as_ref().is_some_and(|(it, _)| it == name);
        self.definitions
            .iter()
            .filter(|(name, it)| !it.used && is_users(&it.place) && !is_shown(name))
            .take(MOST_WARNINGS)
            .map(|(name, it)| {
                let warning = it
                    .place
                    .error(format!("nothing uses `{name}`"))
                    .suggest_nearest(name, used());
                if ENCOUNTER_KEYS.contains(&&**name) {
                    warning.help("it belongs under [encounter]")
                } else {
                    warning
                }
            })
            .collect()
    }
}

impl Checker<'_> {
    fn encounter(&mut self) -> Result<()> {
        let rule = self.rule;
        let terms = &rule.encounter;
        for (key, formula) in [
            ("attempts", &terms.attempts),
            ("order", &terms.order),
            ("cost", &terms.cost),
        ] {
            if let Some(formula) = formula {
                let traits = self.shared(formula, Type::Number)?;
                steady(key, traits, &formula.place)?;
            }
        }
        if let Some(targets) = &terms.targets
            && self.shared(targets, Type::Number)?.known >= Known::Targeted
        {
            return Err(targets
                .place
                .error("`targets` cannot depend on `targets`, `fallen` or `paid`"));
        }
        for outcome in &rule.each_outcomes {
            self.outcome(outcome, true)?;
        }
        rule.outcomes
            .iter()
            .try_for_each(|outcome| self.outcome(outcome, false))
    }

    fn outcome(&mut self, outcome: &Outcome, each: bool) -> Result<()> {
        let mut formulas: Vec<(&Expr, Option<Type>)> = Vec::new();
        formulas.extend(
            outcome
                .when
                .iter()
                .chain(&outcome.ends)
                .map(|it| (it, Some(Type::Truth))),
        );
        let for_attempt = |place: &Place, key: &str| {
            place
                .error(format!(
                    "`{key}` belongs to the attempt, not to each creature"
                ))
                .help("set it in an [[outcome]], where `fallen` is the number removed")
        };
        if let (true, Some(ends)) = (each, &outcome.ends) {
            return Err(for_attempt(&ends.place, "ends"));
        }
        for (key, (place, formula)) in &outcome.sets {
            let defined = self
                .rule
                .definitions
                .get_full(key)
                .map(|(at, _, it)| (at, &it.role));
            let wanted = match defined {
                _ if AMOUNTS.contains(&key.as_str()) => None,
                Some((at, Role::Result)) => self.definition(at, 0).map(|_| None)?,
                Some((_, Role::Counter { .. })) if each => return Err(for_attempt(place, key)),
                Some((at, Role::Counter { .. })) => Some(self.definition(at, 0)?.kind),
                _ => return Err(self.unknown_key(key, place)),
            };
            formulas.push((formula, wanted));
        }
        for (formula, wanted) in formulas {
            let traits = self.formula(formula, each)?;
            // For one creature, `turned = true` is the natural way to say 1.
            let amount = if each && traits.kind == Type::Truth {
                Type::Truth
            } else {
                Type::Number
            };
            self.expect(formula, traits, wanted.unwrap_or(amount))?;
            if self.rule.each_outcomes.is_empty() && !self.rule.encounter.all_kinds {
                self.reads_no_fallen(formula)?;
            }
        }
        Ok(())
    }

    /// Refuses `ends = "fallen == 0"` where none can fall before the outcome, so that it would always hold.
    fn reads_no_fallen(&self, formula: &Expr) -> Result<()> {
        match &formula.shape {
            Shape::Name(name)
                if ["fallen", "paid"].contains(&&**name)
                    && !self.rule.definitions.contains_key(name) =>
            {
                let cause = format!(
                    "`{name}` is always 0 here: it counts only creatures removed before this outcome"
                );
                Err(formula
                    .place
                    .error(cause)
                    .help("name the outcome's own amount under [values], and use that"))
            }
            _ => formula
                .parts()
                .into_iter()
                .try_for_each(|part| self.reads_no_fallen(part)),
        }
    }

    fn unknown_key(&self, key: &str, place: &Place) -> Error {
        let own = self.rule.definitions.iter();
        let own = own.filter(|(_, it)| matches!(it.role, Role::Result | Role::Counter { .. }));
        let keys = AMOUNTS
            .into_iter()
            .chain(OUTCOME_KEYS)
            .chain(own.map(|(name, _)| name.as_str()));
        place
            .error(format!("`{key}` is not a key of an outcome"))
            .note("a result or a counter of your own is first listed under [results] or [counters]")
            .suggest(key, keys)
    }

    fn definitions(&mut self) -> Result<Vec<Type>> {
        let mut kinds = Vec::new();
        for (at, (name, definition)) in self.rule.definitions.iter().enumerate() {
            let traits = self.definition(at, 0)?;
            match (name.as_str(), &definition.role) {
                ("turn", Role::Value { formula, .. }) => {
                    self.expect(formula, traits, Type::Number)?;
                    steady(name, traits, &formula.place)?;
                }
                ("roll", Role::Value { formula, .. }) if traits.kind == Type::Word => {
                    self.expect(formula, traits, Type::Number)?;
                }
                _ => {}
            }
            kinds.push(traits.kind);
        }
        Ok(kinds)
    }

    fn prose(&mut self) -> Result<()> {
        let rule = self.rule;
        let outcomes = || rule.outcomes.iter().chain(&rule.each_outcomes);
        for reading in rule.readings.values() {
            if let Some(when) = &reading.when {
                self.shared(when, Type::Truth)?;
            }
            if let Some((of, place)) = &reading.of
                && !rule.definitions.contains_key(of)
                && !outcomes().any(|outcome| outcome.name == *of)
                && !["attempts", "targets", "faces", "order", "cost"].contains(&of.as_str())
            {
                return Err(self.unknown_name(of, place));
            }
        }
        if let Some((name, place)) = &rule.beside_turn
            && rule.value(name).is_none()
        {
            return Err(place.error(format!("there is no value `{name}`")));
        }
        let abouts = rule.definitions.values().filter_map(|it| it.about.as_ref());
        let notes = rule.inputs().filter_map(|(_, input)| input.note.as_ref());
        let effects = outcomes().filter_map(|outcome| outcome.effect.as_ref());
        let readings = rule.readings.values().map(|reading| &reading.text);
        abouts
            .chain(notes)
            .chain(effects)
            .chain(readings)
            .try_for_each(|it| self.blanks(it))
    }

    fn blanks(&self, prose: &Prose) -> Result<()> {
        let known = |name: &&str| {
            let role = self.rule.definitions.get(*name).map(|it| &it.role);
            role.map_or(given(name).is_some(), |role| {
                !matches!(role, Role::Table(_) | Role::Result)
            })
        };
        match prose.blanks().find(|name| !known(name)) {
            Some(name) => Err(self.unknown_name(name, &prose.place)),
            None => Ok(()),
        }
    }
}

/// Refuses what must be known before the first attempt, but is not.
fn steady(name: &str, traits: Traits, place: &Place) -> Result<()> {
    if traits.known == Known::Beforehand {
        return Ok(());
    }
    Err(place
        .error(format!(
            "`{name}` must be known before the encounter starts"
        ))
        .help("it cannot use dice, counters, or what changes between attempts"))
}
