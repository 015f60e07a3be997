//! Random rules, played from their procedures alone, have the odds that the engines find.
//!
//! `TURNODDS_RULES=20000 cargo test --release describe::tests::played` tries more of them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::house_rules;
use crate::creature::HitDice;
use crate::dice::Expr;
use crate::encounter::tests::{generate, generate_fights, model};
use crate::error::Result;
use crate::exact::{self, Budget, Unsolved};
use crate::metric::Metric;
use crate::number::Number;
use crate::rule::{Describer, Foe, Role, Rule, Scope, Setting, Situation, View};

const RULES: u64 = 100;

#[test]
fn house_rules_play_as_their_sheets_say() {
    try_rules(house_rules::case);
}

#[test]
fn any_formulas_play_as_their_sheets_say() {
    try_rules(|seed| written(generate::case(seed)));
}

#[test]
fn fights_play_as_their_sheets_say() {
    try_rules(|seed| written(generate_fights::case(seed)));
}

fn written((model, cell): (model::Model, model::ModelCell)) -> (String, model::ModelCell) {
    (model.to_string(), cell)
}

fn try_rules(case: impl Fn(u64) -> (String, model::ModelCell)) {
    let rules = std::env::var("TURNODDS_RULES").map_or(RULES, |rules| rules.parse().unwrap());
    let mut compared = 0;
    for seed in 0..rules {
        let (text, cell) = case(seed);
        let rule = Rule::literal("random", &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let check = std::panic::AssertUnwindSafe(|| is_compared(&rule, &cell, seed));
        let checked = std::panic::catch_unwind(check);
        compared +=
            u64::from(checked.unwrap_or_else(|_| panic!("rule {seed}, in {cell:?}:\n{text}")));
    }
    assert!(
        2 * compared > rules,
        "only {compared} rules had odds to compare"
    );
}

/// False if the rule itself is refused in this cell, or is too large.
fn is_compared(rule: &Rule, cell: &model::ModelCell, seed: u64) -> bool {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let foe = |&(halves, count)| Foe::unnamed(HitDice::plain(Number::new(halves, 2)), count);
    let mut situation = Situation {
        level: cell.level,
        foes: cell.foes.iter().map(foe).collect(),
        rounds: cell.rounds,
        fight: cell.fight,
        settings: Vec::new(),
    };
    situation.foes[0].name = ["ghoul", "wight"].choose(random).copied();
    let [of_the_sheet, of_the_player] = [(); 2].map(|()| any_settings(rule, random));
    let set = of_the_sheet.iter().filter(|_| random.random_bool(0.5));
    let set: Vec<_> = set.map(|(name, value)| (*name, value)).collect();
    let varying = set
        .iter()
        .map(|(name, _)| *name)
        .filter(|_| random.random_bool(0.5));
    let varying: Vec<_> = varying.collect();
    let here = Scope::only(Situation {
        settings: set.clone(),
        ..situation.clone()
    });
    let scope = match seed % 3 {
        0 => here,
        1 => Scope {
            varying: [&varying[..], &["level", "hd"]].concat(),
            levels: 1..=3,
            ..here
        },
        _ => Scope::anywhere(&set, &varying),
    };
    let describer = rule.describe_within(scope.clone());
    defines_its_terms(&describer);

    // The player has values of their own for every input, but for those that the sheet states.
    let played = &describer.procedure.rule;
    for (name, own) in &of_the_player {
        let stated = describer.assumed().find(|(stated, _)| stated == name);
        let is_asked_for = played.definitions.contains_key(*name);
        match stated {
            Some((_, stated)) => situation.settings.push((name, stated)),
            None if is_asked_for && !scope.varying.contains(name) => {
                situation
                    .settings
                    .extend(set.iter().find(|(set, _)| set == name));
            }
            None => situation.settings.push((name, own)),
        }
    }
    let Ok(Some(truth)) = odds(rule, &situation) else {
        return false;
    };

    let Some(found) = odds(played, &situation).unwrap_or_else(|error| panic!("{error}")) else {
        return false;
    };
    let is_close = |(one, other): (&f64, &f64)| (one - other).abs() < 1e-9;
    assert!(
        truth.iter().zip(&found).all(is_close),
        "{truth:?} {found:?}"
    );
    true
}

fn any_settings<'r>(rule: &'r Rule, random: &mut Pcg64Mcg) -> Vec<(&'r str, Setting)> {
    let inputs = rule.inputs().filter(|(_, input)| !input.takes_dice);
    let settings = inputs.map(|(name, input)| {
        let choices = match input.plain_default() {
            Some(Setting::Word(_)) => rule.choices(input),
            Some(Setting::Truth(_)) => [true, false].map(Setting::Truth).into(),
            _ => [0, 1, 3]
                .map(|number| Setting::Number(number.into()))
                .into(),
        };
        (name, choices.choose(random).unwrap().clone())
    });
    settings.collect()
}

/// `None` if it is too large to solve.
fn odds(rule: &Rule, situation: &Situation) -> Result<Option<Vec<f64>>> {
    let encounter = rule.bind(situation, View::default())?.encounter;
    let mut metrics = rule.metrics();
    metrics.extend(situation.fight.map(|_| Metric::Denied));
    let measures = metrics
        .iter()
        .map(|metric| rule.measure(metric, &encounter).unwrap());
    let measures = measures.collect();
    let solved = exact::solve(&encounter.measuring(measures), false, Budget::GLANCE);
    match solved {
        Ok(figures) => Ok(Some(figures.iter().map(|figure| figure.value()).collect())),
        // Overflow is refused if the ranges allow it, and those depend on the order of a sum.
        Err(Unsolved::Fault(error)) if !error.cause().contains("18 digits") => Err(error),
        Err(_) => Ok(None),
    }
}

/// The procedure has a definition for each name that it reads, and its English gives that.
fn defines_its_terms(describer: &Describer) {
    let played = &describer.procedure.rule;
    for name in played.formulas().flat_map(Expr::names) {
        assert!(
            played.definitions.contains_key(name),
            "`{name}` is not defined"
        );
    }
    let mut said = Vec::new();
    for step in describer.steps() {
        said.extend(describer.when(&step));
        said.extend(describer.does(&step));
    }
    said.extend(describer.opening());
    said.extend(
        [
            describer.wounds(),
            describer.targets(),
            describer.mixed_groups(),
            describer.attempts(),
        ]
        .concat(),
    );
    let glossary = describer.glossary(|_| true);
    said.extend(glossary.lines.iter().map(|(_, meaning)| meaning.clone()));
    let said = said.join(" ");
    for (name, definition) in &played.definitions {
        let is_a_term = matches!(
            definition.role,
            Role::Value { .. } | Role::Counter { .. } | Role::OwnCounter { .. }
        );
        let noun = describer.rule.noun(name);
        let is_used = format!(" {said}")
            .split(|letter: char| !letter.is_alphanumeric())
            .any(|word| word == noun);
        // The opening has the roll, and the Turn number has steps of its own.
        if is_a_term && is_used && noun.len() > 1 && !["roll", "turn"].contains(&name.as_str()) {
            let mut terms = glossary.lines.iter().map(|(term, _)| term.to_lowercase());
            assert!(
                terms.any(|term| term == noun.to_lowercase()),
                "`{name}` is not explained: {said}"
            );
        }
    }
}
