//! What a sheet says, before it is text.

mod fold;
mod inline;
mod tidy;

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

pub use fold::FormulaFolder;
pub use tidy::addends;

use crate::dice::{Expr, Given, Reach};
use crate::rule::language::HIT_POINTS;
use crate::rule::mistakes::Premise;
use crate::rule::terms::{EndsOn, Terms};
use crate::rule::{Consequence, Outcome, Role, Rule, Setting};

/// How many earlier outcomes are tried, to see whether one always comes first.
const MOST_RIVALS: usize = 24;

/// A rule as it is played in some cells. It is a rule itself, so the engines can check it.
pub struct Procedure {
    /// Only what can happen there, with all that is the same in each cell worked out. Its
    /// definitions are the terms that it uses.
    pub rule: Rule,
    /// The inputs whose values have been worked into it.
    pub assumed: IndexMap<String, Setting>,
    /// Every name that bears on it, whether or not that is left in its formulas.
    pub read: HashSet<String>,
}

impl Procedure {
    /// A value that `has_words` of its own keeps its name.
    pub fn of(folder: &mut FormulaFolder, has_words: &dyn Fn(&str) -> bool) -> Self {
        let mut rule = outline(folder);
        // Counters are taken as constant until an outcome is seen to change them.
        while let Some(counter) = next_to_change(folder, &rule) {
            folder.let_change(&counter);
            rule = outline(folder);
        }
        define_terms(folder, &mut rule);
        let read: HashSet<String> = folder.take_read().map(String::from).collect();
        inline::short_values(&mut rule, has_words, folder.scope.may_be_mixed);
        let mut assumed = folder.assumed.clone();
        assumed.retain(|name, _| read.contains(name));
        assumed.sort_by_cached_key(|name, _| folder.rule.definitions.get_index_of(name));
        Self {
            rule,
            assumed,
            read,
        }
    }
}

/// Whether a second attempt can follow the first.
pub fn allows_retries(terms: &Terms) -> bool {
    let most = terms.attempts.as_ref().and_then(Expr::whole);
    most.is_none_or(|most| most > 1)
}

/// The outcomes and the terms of the encounter, with no definitions yet.
fn outline(folder: &mut FormulaFolder) -> Rule {
    let whole = folder.rule;
    folder.state.clear();
    folder.take_read();
    let mut terms = whole.encounter.clone();
    let is_mixed = folder.scope.may_be_mixed;
    terms.order.take_if(|_| !is_mixed);
    for formula in terms.formulas_mut() {
        *formula = folder.fold(formula);
    }
    terms.targets.take_if(|targets| targets.is_everyone());
    let mut each_outcomes = steps(folder, &whole.each_outcomes);
    let is_idle =
        |step: &Outcome| step.sets.is_empty() && step.damage.is_none() && step.effect.is_none();
    if !whole.outcomes.is_empty() && each_outcomes.iter().all(is_idle) {
        each_outcomes.clear();
    }
    // With one kind and one outcome, none has fallen before it.
    if each_outcomes.is_empty() && !folder.meets_several_kinds() {
        folder.state = vec![(Given::Fallen, 0.into()), (Given::Paid, 0.into())];
        folder.forget();
    }
    let mut rule = Rule {
        each_outcomes,
        outcomes: steps(folder, &whole.outcomes),
        marks: whole.marks.clone(),
        encounter: terms,
        ..Rule::default()
    };

    if !allows_retries(&rule.encounter) {
        drop_aftermath(&mut rule, is_mixed);
    }
    rule
}

/// The outcomes that can happen.
fn steps(folder: &mut FormulaFolder, outcomes: &[Outcome]) -> Vec<Outcome> {
    let mut steps = Vec::new();
    let mut rivals: Vec<Premise> = Vec::new();
    for outcome in outcomes {
        let when = outcome.when.as_ref().map(|when| folder.fold(when));
        let Some(when) = when.filter(|when| when.truth() != Some(true)) else {
            steps.push(step(folder, outcome, None));
            break;
        };
        let claim = Premise::of(folder.rule, &when, true);
        let mut earlier = rivals.iter().take(MOST_RIVALS);
        let is_beaten =
            !folder.rule.rolls(&when) && earlier.any(|rival| claim.implies(rival, &|_| None));
        if when.truth().is_none() && !is_beaten {
            rivals.push(claim);
            steps.push(step(folder, outcome, Some(when)));
        }
    }
    steps
}

/// What an outcome does, less all that comes to nothing.
fn step(folder: &mut FormulaFolder, outcome: &Outcome, when: Option<Expr>) -> Outcome {
    let rule = folder.rule;
    let mut step = outcome.clone();
    step.when = None;
    for formula in step.formulas_mut() {
        *formula = folder.fold(formula);
    }
    step.when = when;
    step.sets.retain(|key, (_, amount)| match key {
        Consequence::Counter(name) => !folder.leaves_as_it_is(name, amount),
        _ => !amount.is_nothing(),
    });
    step.ends.take_if(|ends| ends.is_nothing());
    step.until.take_if(|until| until.is_nothing());
    let mut damage = step.damage.iter().chain(&step.damaged);
    if damage.any(Expr::is_nothing) {
        (step.damage, step.damaged) = (None, None);
    }
    if !step.turns() && !rule.stops(&step) {
        (step.for_rounds, step.until) = (None, None);
    }
    step
}

/// Leaves out what only a later attempt would notice.
fn drop_aftermath(rule: &mut Rule, is_mixed: bool) {
    let ends_at_once = is_mixed && rule.encounter.ends_on == EndsOn::AnyKindAtOnce;
    let is_recalled = rule.all_outcomes().any(|step| step.until.is_some());
    let spares_the_spent = !rule.each_outcomes.is_empty() && !rule.outcomes.is_empty();
    for step in rule.outcomes.iter_mut().chain(&mut rule.each_outcomes) {
        step.ends.take_if(|_| !ends_at_once);
        step.sets.retain(|key, _| match key {
            Consequence::Spent => spares_the_spent || is_recalled,
            key => is_recalled || !key.is_counter(),
        });
    }
}

fn next_to_change(folder: &FormulaFolder, rule: &Rule) -> Option<String> {
    let mut keys = rule.all_outcomes().flat_map(|step| step.sets.keys());
    let counter = keys.find(|key| key.is_counter() && !folder.changes(key.name()));
    counter.map(|key| key.name().into())
}

/// Gives the rule a definition for each name that it reads, each before those that it reads in turn.
fn define_terms(folder: &mut FormulaFolder, rule: &mut Rule) {
    let whole = folder.rule;
    let mut terms = IndexSet::new();
    for step in rule.all_outcomes() {
        let mut plain = step.clone();
        plain.sets.retain(|key, _| !key.is_counter());
        for formula in plain.formulas() {
            gather(folder, rule, formula, &mut terms);
        }
    }
    for formula in rule.encounter.formulas() {
        gather(folder, rule, formula, &mut terms);
    }
    // A counter that nothing reads is not worth keeping count of.
    for step in rule.outcomes.iter_mut().chain(&mut rule.each_outcomes) {
        step.sets
            .retain(|key, _| !key.is_counter() || terms.contains(key.name()));
    }
    let results = whole.results().map(String::from);
    for name in results.chain(terms.into_iter().rev()) {
        let mut definition = whole.definitions[&name].clone();
        if let (Some(formula), Some(body)) = (definition.formula_mut(), folder.body(&name)) {
            *formula = body;
        }
        rule.definitions.insert(name, definition);
    }
    let givens = |rule: &Rule| Vec::from_iter(rule.formulas().flat_map(Expr::givens));
    let is_wounded = rule.all_outcomes().any(|step| step.damage.is_some())
        || givens(rule).iter().any(|it| it.reach() == Reach::HitPoints);
    if !is_wounded {
        rule.encounter.hit_points = None;
    } else if whole.reads_hit_points() {
        let points = whole.definitions[HIT_POINTS].clone();
        rule.definitions.insert(HIT_POINTS.into(), points);
    }
    if rule.encounter.budget.is_none() && !givens(rule).contains(&Given::Paid) {
        rule.encounter.cost = None;
    }
}

/// Adds the names that a formula reads, each after those that it reads in turn.
fn gather(folder: &mut FormulaFolder, rule: &Rule, formula: &Expr, terms: &mut IndexSet<String>) {
    for name in formula.names() {
        if terms.contains(name) {
            continue;
        }
        if let Some(body) = folder.body(name) {
            gather(folder, rule, &body, terms);
        }
        terms.insert(name.into());
        match &folder.rule.definitions[name].role {
            Role::Input(input) => terms.extend(input.row_of.iter().map(|(table, _)| table.clone())),
            Role::Counter { .. } | Role::OwnCounter { .. } => {
                for next in rule.all_outcomes().filter_map(|step| step.next_value(name)) {
                    gather(folder, rule, next, terms);
                }
            }
            _ => {}
        }
    }
}

impl Rule {
    pub(super) fn is_counter(&self, name: &str) -> bool {
        let role = self.definitions.get(name).map(|named| &named.role);
        matches!(role, Some(Role::Counter { .. } | Role::OwnCounter { .. }))
    }

    pub(super) fn is_own_counter(&self, name: &str) -> bool {
        let role = self.definitions.get(name).map(|named| &named.role);
        matches!(role, Some(Role::OwnCounter { .. }))
    }

    /// Those of its definitions, its outcomes and its encounter.
    pub(in crate::rule) fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let defined = self.definitions.values().filter_map(|it| it.formula());
        let outcomes = self.all_outcomes().flat_map(Outcome::formulas);
        defined.chain(outcomes).chain(self.encounter.formulas())
    }
}
