//! On random rules, brute force, the exact engine, the interpreter and the column program agree.
//!
//! `TURNODDS_RULES=100000 cargo test --release agreement` tries more of them.

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use super::model::{Model, ModelCell};
use super::{brute_force, generate, generate_fights};
use crate::creature::HitDice;
use crate::encounter::{Encounter, Summary};
use crate::exact::{self, Budget, Unsolved};
use crate::metric::{Estimate, Exact, Metric};
use crate::number::Number;
use crate::progress::Progress;
use crate::rule::{Foe, Rule, Situation, View};
use crate::simulate::{Simulation, Vectors, chance, could_be, is_same_in_wider_lanes, lane_bits};

const RULES: u64 = 400;
/// For each comparison. The default run makes fewer than 10^5, and so errs less than once in 10^6.
const RISK: f64 = 1e-11;

#[test]
fn every_way_of_working_a_rule_out_agrees() {
    let rarest = [
        ("solved", 2),
        ("refused", 25),
        ("Some(8)", 5),
        ("Some(64)", 20),
        ("None", 100),
    ];
    try_rules(generate::case, &rarest);
}

#[test]
fn every_way_of_working_a_fight_out_agrees() {
    let rarest = [
        ("solved", 2),
        ("Some(8)", 5),
        ("Some(64)", 20),
        ("creatures one by one", 4),
        ("creatures in an order that matters", 10),
        ("a fight of counts alone", 20),
        ("no limit", 20),
        ("refused", 200),
    ];
    try_rules(generate_fights::case, &rarest);
}

#[test]
fn every_way_of_working_a_long_absence_out_agrees() {
    try_rules(
        generate_fights::long_absence,
        &[("solved", 2), ("quiet rounds", 5)],
    );
}

/// `rarest` are notes, each with how many rules there may be to one that gets it.
fn try_rules(case: fn(u64) -> (Model, ModelCell), rarest: &[(&str, u64)]) {
    let rules = std::env::var("TURNODDS_RULES").map_or(RULES, |rules| rules.parse().unwrap());
    let mut tried = BTreeMap::<String, u64>::new();
    for seed in 0..rules {
        let (model, cell) = case(seed);
        let notes = catch_unwind(|| check(&model, &cell, seed));
        for note in notes.unwrap_or_else(|_| panic!("rule {seed}, in {cell:?}:\n{model}")) {
            *tried.entry(note).or_default() += 1;
        }
    }
    println!("{tried:?}");
    for &(note, share) in rarest {
        assert!(
            tried[note] > rules / share,
            "too few rules were `{note}`: {tried:?}"
        );
    }
}

/// Says what it was able to check.
fn check(model: &Model, cell: &ModelCell, seed: u64) -> Vec<String> {
    let rule =
        Rule::literal("random", &model.to_string()).unwrap_or_else(|error| panic!("{error}"));
    let foe = |&(halves, count)| Foe::unnamed(HitDice::plain(Number::new(halves, 2)), count);
    let foes = cell.foes.iter().map(foe).collect();
    let situation = Situation {
        level: cell.level,
        foes,
        rounds: cell.rounds,
        fight: cell.fight,
        settings: Vec::new(),
    };
    let view = View {
        only: cell.only,
        ..View::default()
    };
    let encounter = rule.bind(&situation, view).unwrap().encounter;
    let measure = |metric: &Metric| rule.measure(metric, &encounter).unwrap();
    let mut metrics = rule.metrics();
    metrics.extend(cell.fight.map(|_| Metric::Denied));
    let measures = metrics.iter().map(measure).collect();
    let encounter = &encounter.measuring(measures);
    let truth = brute_force::solve(model, cell);
    let solved = exact::solve(encounter, false, Budget::GLANCE);
    // Trials that never end are only stopped by the limit on attempts.
    let may_not_end = model.retries && solved.is_err();
    let trials = match lane_bits(encounter) {
        _ if may_not_end => 30,
        Some(_) if encounter.count <= 6 && cell.fight.is_none() && !model.retries => 10_000,
        _ => 1500,
    };
    let runs = simulate(encounter, trials + seed % 64, seed);
    let note = match (solved, truth) {
        // Overflow is refused if the ranges allow it, whether or not any dice reach it.
        (Err(Unsolved::Fault(error)), _) if error.cause().contains("18 digits") => {
            "too many digits"
        }
        (Err(Unsolved::Fault(error)), Some(truth)) => {
            assert!(truth.fault > 0.0 && encounter.may_fail(), "{error}");
            assert!(
                truth.fault * (trials.min(1000) as f64) < 20.0 || runs.iter().all(Option::is_none),
                "trials missed {error}"
            );
            "refused"
        }
        // What another kind's results would meet has no bearing on this kind's.
        (Ok(_), Some(truth)) if truth.fault > 0.0 && cell.only.is_some() => {
            "refused for another kind"
        }
        (Ok(exact), truth) => {
            for run in &runs {
                check_trials(encounter, run.as_ref().expect("no fault"), &exact);
            }
            check_spreads(encounter, &exact);
            truth.map_or("solved without brute force", |truth| {
                check_exact(encounter, &exact, &truth);
                for run in runs.iter().flatten() {
                    check_removed(run, &truth);
                }
                "solved"
            })
        }
        (Err(_), _) => "too large",
    };
    let mut notes = vec![note.into(), format!("{:?}", lane_bits(encounter))];
    let features = [
        ("creatures one by one", encounter.has_rosters()),
        (
            "creatures in an order that matters",
            encounter.rosters.iter().any(|roster| roster.is_ordered),
        ),
        (
            "a fight of counts alone",
            cell.fight.is_some() && !encounter.has_rosters(),
        ),
        ("no limit", model.retries),
        (
            "quiet rounds",
            encounter
                .fight
                .is_some_and(|fight| (3..fight.rounds).contains(&fight.quiet_until)),
        ),
    ];
    for (feature, has_it) in features {
        notes.extend((has_it && note == "solved").then(|| feature.into()));
    }
    notes
}

/// The place of `removed` among the metrics.
const REMOVED: usize = 4;

#[derive(Debug, PartialEq)]
struct TrialRun {
    estimates: Vec<Estimate>,
    /// How many trials removed each number.
    removed: BTreeMap<i64, u64>,
}

/// By the interpreter and by the column program. `None` if a trial met a fault.
fn simulate(encounter: &Encounter, trials: u64, seed: u64) -> [Option<TrialRun>; 2] {
    let run = |trials, vectors| {
        let simulation = Simulation {
            trials,
            seed,
            vectors,
        };
        let estimates = simulation.run(encounter, Progress::UNWATCHED).ok()?;
        let removed = encounter.measures[REMOVED].quantity;
        let removed = simulation
            .spread(encounter, removed, Progress::UNWATCHED)
            .unwrap();
        // One measure alone comes out just as it does among the rest.
        let at = seed as usize % estimates.len();
        let alone = encounter.clone().measuring(vec![encounter.measures[at]]);
        assert_eq!(
            simulation.run(&alone, Progress::UNWATCHED).unwrap(),
            [estimates[at]]
        );
        let total: u64 = removed
            .iter()
            .map(|(&value, hits)| value as u64 * hits)
            .sum();
        assert_eq!(total as f64 / trials as f64, estimates[REMOVED].mean);
        Some(TrialRun { estimates, removed })
    };
    let portable = run(trials, Some(Vectors::PORTABLE));
    if lane_bits(encounter).is_some() {
        for (_, vectors) in Vectors::available().into_iter().skip(1) {
            assert_eq!(run(trials, Some(vectors)), portable, "{vectors:?}");
        }
    }
    assert!(encounter.limit == Some(0) || is_same_in_wider_lanes(encounter, trials));
    [run(trials.min(1000), None), portable]
}

/// Each quantity's distribution gives the figure that was found without it.
fn check_spreads(encounter: &Encounter, exact: &[Exact]) {
    for (measure, figure) in encounter.measures.iter().zip(exact) {
        let alone = encounter.clone().measuring(vec![*measure]);
        let alone = exact::solve(&alone, false, Budget::GLANCE).unwrap();
        // Alone, fewer cases are told apart, so the same chances are added in another order.
        let gap = (alone[0].value() - figure.value()).abs();
        assert!(gap <= 1e-13 * figure.value(), "{measure:?}: {alone:?}");
        assert_eq!(alone[0].certain, figure.certain, "{measure:?}");
        let Ok(cases) = exact::spread(encounter, measure.quantity, false, Budget::GLANCE) else {
            continue;
        };
        let worth = |value: i64| match measure.summary {
            Summary::Mean => value as f64,
            Summary::Share => value as f64 / measure.quantity.most as f64,
            Summary::Any => f64::from(value > 0),
            Summary::Nothing => f64::from(value == 0),
        };
        let parts = cases
            .iter()
            .map(|case| worth(case.value) * case.chance.value());
        let gap = (parts.sum::<f64>() - figure.value()).abs();
        assert!(gap <= 1e-11 * figure.value(), "{measure:?}: {figure:?}");
    }
}

fn check_exact(encounter: &Encounter, exact: &[Exact], truth: &brute_force::KnownOdds) {
    let close = |exact: &Exact, truth: f64| (exact.value() - truth).abs() <= 1e-11 * truth;
    assert_eq!(truth.fault, 0.0, "a fault was missed");
    assert!(
        exact
            .iter()
            .zip(truth.metrics)
            .all(|(exact, truth)| close(exact, truth)),
        "{exact:?}\n{truth:?}"
    );
    assert_eq!(
        exact[3].certain,
        truth.histogram.keys().eq([&encounter.count])
    );
    if let Ok(fractions) = exact::solve(encounter, true, Budget::GLANCE) {
        assert!(
            fractions
                .iter()
                .zip(truth.metrics)
                .all(|(exact, truth)| close(exact, truth)),
            "{fractions:?}"
        );
    }
    let removed = encounter.measures[REMOVED].quantity;
    let cases = exact::spread(encounter, removed, false, Budget::FULL).unwrap();
    assert_eq!(cases.len(), truth.histogram.len(), "{truth:?}");
    for case in cases {
        assert!(
            close(&case.chance, truth.histogram[&case.value]),
            "{truth:?}"
        );
    }
}

fn check_trials(encounter: &Encounter, run: &TrialRun, exact: &[Exact]) {
    for (at, measure) in encounter.measures.iter().enumerate() {
        let estimate = &run.estimates[at];
        let exact = &exact[at];
        let is_chance = matches!(measure.summary, Summary::Any | Summary::Nothing);
        let is_impossible = !exact.possible() && estimate.mean > 0.0;
        assert!(
            !is_impossible && could_be(estimate, exact.value(), is_chance, RISK),
            "{at}: {estimate:?}, {exact:?}"
        );
    }
}

fn check_removed(run: &TrialRun, truth: &brute_force::KnownOdds) {
    for (removed, &hits) in &run.removed {
        let estimate = chance(hits, run.removed.values().sum());
        let truth = truth.histogram.get(removed).copied().unwrap_or_default();
        assert!(
            could_be(&estimate, truth, true, RISK),
            "{removed} removed: {estimate:?}, {truth}"
        );
    }
}
