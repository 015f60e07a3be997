//! What a table needs to know of a rule, to choose what it shows.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::procedure::allows_retries;
use super::{Describer, LiveOutcome};
use crate::dice::{Expr, Given, Known};
use crate::rule::clause::tree;
use crate::rule::{Consequence, Outcome, Rule, Setting};
use crate::text::either;

impl Describer<'_> {
    /// Whether a name bears on any outcome or limit. One in a branch that is not taken does not.
    pub fn reads(&self, name: &str) -> bool {
        self.procedure.read.contains(name)
    }

    /// The inputs whose values have been worked into all that it says.
    pub fn assumed(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let assumed = self.procedure.assumed.iter();
        assumed.map(|(name, value)| (name.as_str(), value))
    }

    /// All that can decide which outcome an attempt has, or whether that affects any creature.
    pub fn read_by_the_check(&self) -> HashSet<&str> {
        let terms = &self.rule.encounter;
        let steps = self.steps();
        let limits = [&terms.attempts, &terms.targets, &terms.total_targets];
        let mut formulas = Vec::from_iter(self.rule.all_outcomes().flat_map(|it| &it.when));
        formulas.extend(
            limits
                .into_iter()
                .flatten()
                .filter(|it| self.may_be_none(it)),
        );
        formulas.extend(steps.iter().flat_map(|step| self.doubtful_amounts(step)));
        formulas.extend(&terms.budget);
        formulas.extend(terms.cost.iter().filter(|_| terms.budget.is_some()));
        let read = formulas
            .into_iter()
            .flat_map(|formula| self.read_by(formula));
        read.filter(|name| self.reads(name)).collect()
    }

    /// Whether an outcome that is to affect some creatures can come to none.
    pub fn may_affect_none(&self, step: &LiveOutcome) -> bool {
        !self.doubtful_amounts(step).is_empty()
    }

    fn doubtful_amounts<'p>(&self, step: &LiveOutcome<'p>) -> Vec<&'p Expr> {
        let counted = self.counted(step).into_iter();
        let amounts = counted.map(|(key, _)| &step.outcome.sets[key].1);
        amounts.filter(|amount| self.may_be_none(amount)).collect()
    }

    fn may_be_none(&self, amount: &Expr) -> bool {
        self.fold(amount).truth() != Some(true) && !self.folder.borrow_mut().is_surely_some(amount)
    }

    /// Whether a later attempt may need another roll than the first does.
    pub fn conditions_drift(&self) -> bool {
        let drifts = |name: &str| match Given::named(name) {
            _ if self.rule.definitions.contains_key(name) => self.folder.borrow().changes(name),
            Some(Given::Fallen | Given::Paid | Given::Position | Given::MaxHp) | None => false,
            Some(given) => given.known() != Known::Beforehand,
        };
        let steps = self.procedure.rule.all_outcomes();
        self.allows_retries()
            && steps
                .flat_map(|step| self.read_by_condition(step))
                .any(drifts)
    }

    /// Whether it matters to a creature which others were tried before it.
    pub fn heeds_order(&self) -> bool {
        let is_running = |name| self.rule.given(name).map(Given::known) == Some(Known::Running);
        let own = self.procedure.rule.each_outcomes.iter();
        own.flat_map(|step| self.read_by_condition(step))
            .any(is_running)
    }

    fn read_by_condition(&self, step: &Outcome) -> Vec<&str> {
        step.when
            .as_ref()
            .map_or(Vec::new(), |when| self.read_by(when))
    }

    /// Whether the outcomes of each creature have dice written in them.
    pub fn rolls_for_each(&self) -> bool {
        let steps = self.procedure.rule.each_outcomes.iter();
        let mut formulas = steps.flat_map(Outcome::formulas);
        formulas.any(|formula| self.rule.rolls(formula))
    }

    /// Whether an outcome changes something that a creature remembers.
    pub fn leaves_a_mark(&self, step: &LiveOutcome) -> bool {
        step.played
            .sets
            .keys()
            .any(|key| self.rule.is_own_counter(key.name()))
    }

    /// Whether the roll is read against the rule's own table as it falls.
    pub fn adds_nothing(&self) -> bool {
        self.contest().is_none_or(|contest| contest.adds.is_empty())
    }

    /// Whether a creature that no row names takes this input from its Hit Dice.
    pub fn goes_by_size(&self, name: &str) -> bool {
        self.scope.goes_by_size(self.rule, name)
    }

    /// Whether another attempt can follow the first.
    pub fn allows_retries(&self) -> bool {
        allows_retries(&self.procedure.rule.encounter)
    }

    pub fn limits_attempts(&self) -> bool {
        self.procedure.rule.encounter.attempts.is_some()
    }

    /// The names that a formula reads, and those that they read in turn.
    pub(super) fn read_by(&self, formula: &Expr) -> Vec<&str> {
        let mut folder = self.folder.borrow_mut();
        folder.take_read();
        folder.fold(formula);
        folder.take_read().collect()
    }
}

impl Rule {
    /// Such as `stunned`, if it gives creatures a result of its own, and neither removes nor hurts any.
    pub(crate) fn only_effect(&self) -> Option<String> {
        self.results().next()?;
        let describer = self.describe();
        let steps = describer.steps();
        let states: IndexSet<_> = steps
            .iter()
            .flat_map(|step| describer.states(step))
            .collect();
        let removes = states.contains(&self.words.turned) || states.contains(&self.words.destroyed);
        let is_all = !states.is_empty() && !removes && !steps.iter().any(LiveOutcome::wounds);
        is_all.then(|| either(states))
    }
}

impl LiveOutcome<'_> {
    /// If not, damage alone can remove a creature by its hit points, which no one roll tells.
    pub fn wounds_only_the_turned(&self) -> bool {
        match (self.amount(&Consequence::Turned), &self.played.damaged) {
            _ if !self.wounds() => true,
            (Some(turned), Some(damaged)) => tree::same(turned, damaged),
            (Some(turned), None) => turned.truth().is_some() || turned.is_everyone(),
            (None, _) => false,
        }
    }
}
