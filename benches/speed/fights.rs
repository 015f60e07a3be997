//! Wounds that last and creatures that come back, against the loops that a programmer would write.
//! The program is timed whole, since the library takes no rolled number appearing.

use std::hint::black_box;
use std::process::Command;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::by_hand::Dice;
use crate::measure::{amount, best_of_each, header, ratio, row, timed};

const METRICS: [&str; 8] = [
    "success",
    "destroy",
    "affected",
    "cleared",
    "removed",
    "destroyed",
    "attempts",
    "denied",
];
const ROUNDS: usize = 12;

/// What one encounter comes to, in the order of `METRICS`.
type Figures = [f64; 8];

/// A rule at some levels, against one group.
struct Contest {
    name: &'static str,
    /// The rule and its options, as typed in the project's folder.
    arguments: &'static str,
    top_level: i32,
    /// How many of `METRICS` it has.
    metrics: usize,
}

const CHANNEL: Contest = Contest {
    name: "channel, 4 HD",
    arguments: "rules/examples/channel.toml --hd 4",
    top_level: 14,
    metrics: 7,
};

const D6: Contest = Contest {
    name: "d6, 12 rounds, 2* HD",
    arguments: "d6 --hd 2* --fight 12",
    top_level: 8,
    metrics: 8,
};

fn trials() -> u64 {
    amount(1_000_000)
}

pub fn against_hand_written_loops() {
    header(["Fight", "By hand", "Simulator"]);
    CHANNEL.race("10", |level, dice| channel(level, 10, dice));
    D6.race("3d4", |level, dice| {
        let count = dice.sum(3, 4);
        d6(level, count, dice)
    });
}

pub fn scaling() {
    header(["Fight", "A hundred creatures, against ten", "Range"]);
    for contest in [CHANNEL, D6] {
        let times = ratio(|at| timed(|| contest.simulate(["100", "10"][at], trials() / 2)).0);
        row([contest.name.into()].into_iter().chain(times));
    }
}

impl Contest {
    /// The estimates, level by level.
    fn simulate(&self, count: &str, trials: u64) -> Vec<f64> {
        let command = format!(
            "sweep {} --level 1..{} --count {count} --metric {} --trials {trials} \
             --engine simulate --threads 1 --format json",
            self.arguments,
            self.top_level,
            METRICS[..self.metrics].join(",")
        );
        let run = Command::new(env!("CARGO_BIN_EXE_turnodds"))
            .args(command.split(' '))
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        let rows: Vec<Value> = serde_json::from_slice(&run.stdout).unwrap();
        rows.iter()
            .map(|row| row["estimate"].as_f64().unwrap())
            .collect()
    }

    fn race(&self, count: &str, play: impl Fn(i32, &mut Pcg64Mcg) -> Figures) {
        let by_hand = || {
            let mut dice = Pcg64Mcg::seed_from_u64(1);
            let levels = (1..=self.top_level).map(black_box);
            let means = levels.map(|level| average(|| play(level, &mut dice)));
            means.collect::<Vec<_>>()
        };
        let mut means = Vec::new();
        let mut estimates = Vec::new();
        let times = best_of_each(2, |at| match at {
            0 => timed(|| means = by_hand()).0,
            _ => timed(|| estimates = self.simulate(count, trials())).0,
        });
        self.check(&estimates, &means);
        let (by_hand, seconds) = (times[0], times[1]);
        let nanoseconds = |seconds: f64| seconds * 1e9 / (trials() as f64 * means.len() as f64);
        row([
            format!("{}, {count} creatures", self.name),
            format!("{:.1} ns", nanoseconds(by_hand)),
            format!("{:.1}× ({:.1} ns)", by_hand / seconds, nanoseconds(seconds)),
        ]);
    }

    /// Both are estimates. By Hoeffding's bound, each strays this far less than once in 10^12.
    fn check(&self, estimates: &[f64], means: &[Figures]) {
        let stray = (2e12_f64.ln() / (2.0 * trials() as f64)).sqrt();
        assert_eq!(estimates.len(), means.len() * self.metrics);
        let by_hand = means
            .iter()
            .flat_map(|means| METRICS[..self.metrics].iter().zip(means));
        for (estimate, (metric, by_hand)) in estimates.iter().zip(by_hand) {
            let is_share = ["success", "destroy", "cleared", "denied"].contains(metric);
            let most = if is_share { 1.0 } else { 12.0 };
            let gap = (estimate - by_hand).abs();
            assert!(
                gap <= 2.0 * stray * most,
                "{metric}: {estimate}, but {by_hand} by hand"
            );
        }
    }
}

/// With the sums of squares that an interval needs.
fn average(mut play: impl FnMut() -> Figures) -> Figures {
    let mut sums = Figures::default();
    let mut squares = Figures::default();
    for _ in 0..trials() {
        for (at, figure) in play().into_iter().enumerate() {
            sums[at] += figure;
            squares[at] += figure * figure;
        }
    }
    black_box(squares);
    sums.map(|sum| sum / trials() as f64)
}

fn channel(level: i32, count: usize, dice: &mut impl Dice) -> Figures {
    let mut hit_points = [0; 10];
    let hit_points = &mut hit_points[..black_box(count)];
    hit_points.fill_with(|| dice.sum(4, 8));
    let dc = 10 + level / 2;
    let mut destroyed = 0;
    let mut first = 0;
    let mut attempts = 0;
    while attempts < 3 && destroyed < count as i32 {
        attempts += 1;
        let blast = dice.sum((level + 1) / 2, 6);
        for left in hit_points.iter_mut().filter(|left| **left > 0) {
            *left -= if dice.roll(20) >= dc {
                blast / 2
            } else {
                blast
            };
            destroyed += i32::from(*left <= 0);
        }
        if attempts == 1 {
            first = destroyed;
        }
    }
    let any = first.min(1);
    let cleared = i32::from(destroyed == count as i32);
    [any, any, first, cleared, destroyed, destroyed, attempts, 0].map(f64::from)
}

/// Against creatures of 2* HD, whose Turn number is 6.
fn d6(level: i32, count: i32, dice: &mut impl Dice) -> Figures {
    const AWAY: usize = 10;
    let hd = black_box(2);
    let mut returning = [0; ROUNDS + AWAY];
    let mut fresh = count;
    let mut has_failed = false;
    let mut first = 0;
    let mut first_destroyed = 0;
    let mut destroyed = 0;
    let mut attempts = 0;
    let mut lost = 0;
    for round in 0..ROUNDS {
        fresh += returning[round];
        if fresh > 0 && !has_failed {
            attempts += 1;
            let margin = dice.roll(6) + level - 6;
            has_failed = margin < 0;
            if !has_failed {
                let reached = (dice.sum(2, 6) / hd).max(1).min(fresh);
                fresh -= reached;
                if margin >= 3 {
                    destroyed += reached;
                } else {
                    returning[round + AWAY] += reached;
                }
            }
        }
        if round == 0 {
            first = count - fresh;
            first_destroyed = destroyed;
        }
        lost += count - fresh;
    }
    let mut figures = [
        first.min(1),
        first_destroyed.min(1),
        first,
        i32::from(fresh == 0),
        count - fresh,
        destroyed,
        attempts,
        lost,
    ]
    .map(f64::from);
    figures[7] /= f64::from(count) * ROUNDS as f64;
    figures
}
