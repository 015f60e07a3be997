//! On random rules, brute force, the exact engine, the interpreter and the column program agree.
//!
//! `TURNODDS_RULES=100000 cargo test --release agreement` tries more of them.

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use super::model::{Cell, Model};
use super::{brute_force, generate};
use crate::creature::HitDice;
use crate::encounter::Encounter;
use crate::exact::{self, Budget, Unsolved};
use crate::metric::{Exact, Metric};
use crate::number::Number;
use crate::rule::{Foe, Rule, Situation, View};
use crate::simulate::{Simulation, Tally, Vectors, could_be, lane_bits};

const RULES: u64 = 400;
/// For each comparison. The default run makes fewer than 10^5, and so errs less than once in 10^6.
const RISK: f64 = 1e-11;

#[test]
fn every_way_of_working_a_rule_out_agrees() {
    let rules = std::env::var("TURNODDS_RULES").map_or(RULES, |rules| rules.parse().unwrap());
    let mut tried = BTreeMap::<String, u64>::new();
    for seed in 0..rules {
        let (model, cell) = generate::case(seed);
        let notes = catch_unwind(|| check(&model, &cell, seed));
        for note in notes.unwrap_or_else(|_| panic!("rule {seed}, in {cell:?}:\n{model}")) {
            *tried.entry(note).or_default() += 1;
        }
    }
    println!("{tried:?}");
    for (note, share) in [
        ("solved", 2),
        ("refused", 20),
        ("Some(16)", 5),
        ("Some(64)", 20),
        ("None", 50),
    ] {
        assert!(
            tried[note] > rules / share,
            "too few rules were `{note}`: {tried:?}"
        );
    }
}

/// Says what it was able to check.
fn check(model: &Model, cell: &Cell, seed: u64) -> Vec<String> {
    let rule = Rule::parse("random", &model.to_string()).unwrap_or_else(|error| panic!("{error}"));
    let foe = |&(halves, count)| {
        let hit_dice = HitDice {
            hd: Number::new(halves, 2),
            specials: 0,
        };
        Foe {
            name: None,
            hit_dice,
            turn: None,
            count,
            traits: &[],
        }
    };
    let foes = cell.foes.iter().map(foe).collect();
    let situation = Situation {
        level: cell.level,
        foes,
        rounds: cell.rounds,
        settings: Vec::new(),
    };
    let encounter = &rule
        .bind(
            &situation,
            View {
                only: cell.only,
                ..View::default()
            },
        )
        .unwrap()
        .encounter;
    let truth = brute_force::solve(model, cell);
    let tallies = simulate(encounter, seed);
    let note = match (exact::solve(encounter, false, Budget::GLANCE), truth) {
        // Overflow is refused if the ranges allow it, whether or not any dice reach it.
        (Err(Unsolved::Fault(error)), _) if error.cause().contains("18 digits") => {
            "too many digits"
        }
        (Err(Unsolved::Fault(error)), Some(truth)) => {
            assert!(truth.fault > 0.0 && encounter.may_fail(), "{error}");
            assert!(
                truth.fault < 0.02 || tallies.iter().all(Option::is_none),
                "trials missed {error}"
            );
            "refused"
        }
        // What another kind's results would meet has no bearing on this kind's.
        (Ok(_), Some(truth)) if truth.fault > 0.0 && cell.only.is_some() => {
            "refused for another kind"
        }
        (Ok(exact), truth) => {
            tallies
                .iter()
                .for_each(|tally| check_trials(tally.as_ref().expect("no fault"), &exact));
            truth.map_or("solved without brute force", |truth| {
                check_exact(encounter, &exact, &truth);
                tallies
                    .iter()
                    .flatten()
                    .for_each(|tally| check_histogram(tally, &truth));
                "solved"
            })
        }
        (Err(_), _) => "too large",
    };
    vec![note.into(), format!("{:?}", lane_bits(encounter))]
}

/// By the interpreter and by the column program, without and with a histogram.
fn simulate(encounter: &Encounter, seed: u64) -> [Option<Tally>; 3] {
    let scale = if encounter.count > 6 || lane_bits(encounter).is_none() {
        1
    } else {
        8
    };
    let run = |trials, vectors, histogram| {
        Simulation {
            trials,
            seed,
            vectors,
            histogram,
        }
        .run(encounter, &|_| ())
        .ok()
    };
    let columns = |vectors| {
        [
            run(2500 * scale + seed % 64, Some(vectors), false),
            run(2500, Some(vectors), true),
        ]
    };
    let portable = columns(Vectors::PORTABLE);
    for vectors in Vectors::available()
        .into_iter()
        .skip(1)
        .filter(|_| lane_bits(encounter).is_some())
    {
        assert_eq!(columns(vectors), portable, "{vectors:?}");
    }
    let [plain, with_histogram] = portable;
    [run(1500, None, true), plain, with_histogram]
}

fn check_exact(encounter: &Encounter, exact: &[Exact], truth: &brute_force::Answer) {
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
    let histogram = exact::histogram(encounter).unwrap();
    assert!(
        histogram.keys().eq(truth.histogram.keys()),
        "{histogram:?}\n{truth:?}"
    );
    assert!(
        histogram
            .iter()
            .all(|(removed, exact)| close(exact, truth.histogram[removed])),
        "{histogram:?}"
    );
}

fn check_trials(tally: &Tally, exact: &[Exact]) {
    for (at, (estimate, exact)) in tally.estimates().iter().zip(exact).enumerate() {
        let is_chance = Metric::STANDARD.get(at).is_some_and(Metric::is_chance);
        let is_impossible = !exact.possible() && estimate.mean > 0.0;
        assert!(
            !is_impossible && could_be(estimate, exact.value(), is_chance, RISK),
            "{at}: {estimate:?}, {exact:?}"
        );
    }
}

fn check_histogram(tally: &Tally, truth: &brute_force::Answer) {
    for (removed, estimate) in tally.histogram() {
        let chance = truth.histogram.get(&removed).copied().unwrap_or_default();
        assert!(
            could_be(&estimate, chance, true, RISK),
            "{removed} removed: {estimate:?}, {chance}"
        );
    }
}
