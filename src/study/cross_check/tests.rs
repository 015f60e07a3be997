use std::collections::BTreeSet;

use super::*;
use crate::progress::Progress;
use crate::simulate::chance;
use crate::study::cells::Cells;
use crate::{Engine, Grid, Options, Rule};

/// It holds foregone conclusions, even chances, and chances of clearing under one in a million.
fn cells(rule: &Rule) -> Cells {
    let grid = Grid::default()
        .with("level", "2")
        .and_then(|grid| grid.with("turn", "3..10")?.with("hd", "1,3,12"));
    grid.unwrap().cells([rule]).unwrap()
}

fn both(rule: &Rule, cells: &Cells, trials: u64, seed: u64) -> Sweep {
    let options = Options::default()
        .engine(Engine::Both)
        .seed(seed)
        .trials(trials)
        .unwrap();
    Sweep::run(rule, cells, &options, Progress::UNWATCHED).unwrap()
}

/// Sound engines fail this with a chance of at most 20 × `FALSE_ALARM`.
#[test]
fn twenty_seeds_raise_no_false_alarm() {
    let rules = ["d6", "d20", "percentile"].map(|name| Rule::built_in(name).unwrap());
    let cells = cells(&rules[0]);
    for seed in 1..=20 {
        let sweeps = rules
            .each_ref()
            .map(|rule| both(rule, &cells, 20_000, seed));
        let check = CrossCheck::of(&sweeps);
        assert_eq!(check.disagreements, [], "seed {seed}");
        assert_eq!(check.checked, 3 * 24 * 7);
        assert!(check.covered <= check.uncertain && check.uncertain < check.checked);
    }
}

#[test]
fn like_cells_can_be_checked_once_for_all() {
    let rule = Rule::built_in("percentile").unwrap();
    let options = Options::default().trials(1000).unwrap();
    let checked = |hd| {
        let grid = Grid::default().with("level", "2").unwrap();
        let grid = grid.with("turn", "5..7").unwrap().with("hd", hd).unwrap();
        let cells = grid.cells([&rule]).unwrap();
        let options = options.clone().checking_like_cells();
        let sweep = Sweep::run(&rule, &cells, &options, Progress::UNWATCHED).unwrap();
        assert_eq!(
            CrossCheck::of(std::slice::from_ref(&sweep)).disagreements,
            []
        );
        let estimate = |cell| sweep.figure(cell, &Metric::Removed).estimate.clone();
        let means = (0..cells.len()).filter_map(|cell| Some(estimate(cell)?.mean.to_bits()));
        BTreeSet::from_iter(means)
    };
    assert!(!checked("1").is_empty());
    assert_eq!(checked("2..6"), checked("1"));
}

/// The die shows 6 one time in 5.45. Where a 6 is needed that is 13 standard errors, and 6 raise the alarm.
#[test]
fn a_slightly_loaded_die_is_caught() {
    let fair = Rule::built_in("d6").unwrap();
    let loaded = fair.with("roll", "if(1d50 == 1, 6, 1d6)").unwrap();
    let cells = cells(&fair);
    let solved = both(&fair, &cells, 1, 1);
    let rolled = both(&loaded, &cells, 100_000, 1);
    let needs_six = (0..cells.len()).filter(|&cell| solved.at(cell).turn == Some(8.into()));
    let agrees = |cell| {
        let exact = solved
            .figure(cell, &Metric::Success)
            .exact
            .as_ref()
            .unwrap();
        let estimate = rolled
            .figure(cell, &Metric::Success)
            .estimate
            .as_ref()
            .unwrap();
        CrossCheck::default().agree(&Metric::Success, exact, estimate, 50_000)
    };
    assert_eq!(needs_six.map(agrees).collect::<Vec<_>>(), [false; 3]);
}

#[test]
fn a_rare_event_may_happen_but_an_impossible_one_may_not() {
    let agrees = |digits, certain, hits| {
        let exact = Exact::new(digits, certain);
        CrossCheck::default().agree(&Metric::Cleared, &exact, &chance(hits, 100_000), 50_000)
    };
    assert!(agrees(1e-8, false, 1) && !agrees(1e-8, false, 10));
    assert!(agrees(0.0, false, 0) && !agrees(0.0, false, 1));
    assert!(agrees(1.0, true, 100_000) && !agrees(1.0, true, 99_999));
}
