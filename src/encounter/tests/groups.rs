//! The built-in rules against mixed groups, and answers as fractions.

use std::collections::HashMap;

use crate::metric::{Figure, Metric};
use crate::simulate::could_be;
use crate::study::grid::Foes;
use crate::study::group;
use crate::study::rule_needs::RuleNeeds;
use crate::study::sweep::Sweep;
use crate::{Engine, Grid, Options, Rule};

/// The metrics of the whole group, and then those of each kind of a mixed one.
fn figures(rule: &str, level: usize, against: &str) -> Vec<Vec<Figure>> {
    let bestiary = RuleNeeds::new(&[], &Grid::default()).classic().unwrap();
    let mut grid = Grid::default().with("level", &level.to_string()).unwrap();
    grid.foes = Foes::Group(group::parse(against, &bestiary).unwrap());
    let rule = Rule::built_in(rule).unwrap();
    let cells = grid.cells([&rule]).unwrap();
    let options = Options {
        fractions: true,
        ..Options::default().engine(Engine::Both)
    };
    let sweep = Sweep::run(
        &rule,
        &cells,
        &options,
        crate::progress::Progress::UNWATCHED,
    )
    .unwrap();
    (0..cells.len())
        .map(|cell| sweep.at(cell).figures.to_vec())
        .collect()
}

#[track_caller]
fn check(figures: &[Figure], metric: Metric, truth: f64) {
    let figure = &figures[Metric::STANDARD
        .iter()
        .position(|known| *known == metric)
        .unwrap()];
    assert!(
        (figure.exact.as_ref().unwrap().value() - truth).abs() < 1e-9,
        "{metric:?} is {truth}, not {figure:?}"
    );
    assert!(
        could_be(
            figure.estimate.as_ref().unwrap(),
            truth,
            metric.is_chance(),
            1e-9
        ),
        "{metric:?}: {figure:?}"
    );
}

#[test]
fn a_chance_as_a_fraction() {
    let cleared = figures("d6", 3, "10x2*")[0][3].exact.clone().unwrap();
    assert_eq!(
        cleared.fraction.unwrap().to_string(),
        "150013126301/595077871104"
    );
}

#[test]
fn the_d6_rule_faces_one_kind_after_another() {
    let all = &figures("d6", 3, "6x1*, 2x4**")[0];
    check(all, Metric::Cleared, 0.161803187);
    check(all, Metric::Removed, 5.348875709);
    check(all, Metric::Attempts, 2.182915718);
}

/// Skeletons, wights and wraiths: their Hit Dice, and by level the roll that they need.
/// 1 stands for T, 0 for D, and 13 for a dash.
const BX: [(i64, [i64; 6]); 3] = [
    (1, [7, 1, 1, 0, 0, 0]),
    (3, [13, 11, 9, 7, 1, 1]),
    (4, [13, 13, 11, 9, 7, 1]),
];

/// The chance of clearing them, the mean attempts, the mean destroyed, and the mean removed of each kind.
fn bx(level: usize, left: [i64; 3], known: &mut HashMap<[i64; 3], [f64; 6]>) -> [f64; 6] {
    if let Some(sums) = known.get(&left) {
        return *sums;
    }
    let mut sums = [0.0; 6];
    for (roll, rolled_pool) in (2..=12).flat_map(|roll| (2..=12).map(move |pool| (roll, pool))) {
        let mut pool = rolled_pool;
        let mut next = left;
        let mut now = [0.0, 1.0, 0.0, 0.0, 0.0, 0.0];
        for (kind, (hd, needs)) in BX
            .into_iter()
            .enumerate()
            .filter(|(_, (_, needs))| roll >= needs[level - 1])
        {
            let removed = (pool / hd).max(i64::from(next == left)).min(left[kind]);
            (pool, next[kind]) = (pool - removed * hd, left[kind] - removed);
            now[3 + kind] = removed as f64;
            now[2] += if needs[level - 1] == 0 {
                removed as f64
            } else {
                0.0
            };
        }
        let later = if next == left {
            [0.0; 6]
        } else {
            bx(level, next, known)
        };
        let chance = ((6 - i64::abs(roll - 7)) * (6 - i64::abs(rolled_pool - 7))) as f64 / 1296.0;
        (0..6).for_each(|at| sums[at] += chance * (now[at] + later[at]));
    }
    *known.entry(left).or_insert(sums)
}

#[test]
fn bx_spends_one_pool_from_the_weakest_up() {
    for level in 1..=6 {
        let figures = figures("bx", level, "1 wraith, 3 skeleton, 2 wight");
        let mut known = HashMap::from([([0; 3], [1.0, 0.0, 0.0, 0.0, 0.0, 0.0])]);
        let [cleared, attempts, destroyed, skeletons, wights, wraiths] =
            bx(level, [3, 2, 1], &mut known);
        check(&figures[0], Metric::Cleared, cleared);
        check(&figures[0], Metric::Attempts, attempts);
        check(&figures[0], Metric::Destroyed, destroyed);
        for (kind, removed) in figures[1..].iter().zip([wraiths, skeletons, wights]) {
            check(kind, Metric::Removed, removed);
        }
    }
}
