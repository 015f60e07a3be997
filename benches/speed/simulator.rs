//! The simulator against hand-written loops, its own interpreter, and itself.

use std::fs;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use turnodds::{Grid, Rule};

use crate::by_hand::{self, Counting};
use crate::measure::{
    Job, amount, best, best_of_each, grid, header, ratio, row, simulating, timed, usual_trials,
};

pub fn against_hand_written_loops() {
    against_loops(&Grid::default(), usual_trials());
}

/// The default grid has many cells in which the check cannot fail, or cannot succeed.
pub fn where_the_roll_matters() {
    against_loops(
        &grid(&[("level", "5"), ("turn", "7..9")]),
        10 * usual_trials(),
    );
}

fn against_loops(grid: &Grid, trials: u64) {
    let sample = amount(1000);
    let paths = simulating(trials).on_each_path().split_off(1);
    header(
        ["Rule", "By hand"]
            .into_iter()
            .chain(paths.iter().map(|(name, _)| *name))
            .chain(["Floor"]),
    );
    for name in ["d6", "d20", "percentile"] {
        let job = Job::built_in(name, grid.clone());
        let times = best_of_each(paths.len() + 1, |at| match paths.get(at) {
            Some((_, options)) => job.simulate_once(1, options, trials),
            None => time_by_hand(&job, name, trials),
        });
        let (&by_hand, times) = times.split_last().unwrap();
        let mut dice = Counting(Pcg64Mcg::seed_from_u64(1), 0.0);
        job.cells()
            .for_each(|cell| _ = by_hand::simulate(name, cell, sample, &mut dice));
        let (floor, _) =
            best(|| std::hint::black_box(by_hand::generate(dice.1 * (trials / sample) as f64)));
        let times = times.iter().chain([&floor]).map(|&seconds| {
            format!(
                "{:.1}× ({:.2} ns)",
                by_hand / seconds,
                job.nanoseconds_each(seconds, trials)
            )
        });
        row([
            name.into(),
            format!("{:.1} ns", job.nanoseconds_each(by_hand, trials)),
        ]
        .into_iter()
        .chain(times));
    }
}

fn time_by_hand(job: &Job, name: &str, trials: u64) -> f64 {
    let (seconds, estimates) = timed(|| {
        let mut dice = Pcg64Mcg::seed_from_u64(1);
        job.cells()
            .flat_map(|cell| by_hand::simulate(name, cell, trials, &mut dice))
            .collect::<Vec<_>>()
    });
    job.check(estimates, trials);
    seconds
}

pub fn two_threads() {
    header(["d6", "Gain from a second thread", "Range"]);
    let one_cell = grid(&[("level", "3"), ("hd", "2*")]);
    for (name, grid, trials) in [
        ("The default grid", Grid::default(), usual_trials()),
        ("One cell of 10^9 trials", one_cell, amount(1_000_000_000)),
    ] {
        let job = Job::built_in("d6", grid);
        row([name.into()].into_iter().chain(ratio(|at| {
            job.simulate_once(at + 1, &simulating(trials), trials)
        })));
    }
}

pub fn against_the_interpreter() {
    let few = amount(20_000);
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/examples")).unwrap();
    let mut examples: Vec<_> = examples.map(|entry| entry.unwrap().path()).collect();
    examples.sort();
    let built_in = [
        "d6",
        "d20",
        "percentile",
        "acks",
        "bfrpg",
        "bx",
        "dark-dungeons",
        "osric",
        "osric3",
        "srd35",
        "srd5",
        "srd52",
    ]
    .map(Rule::built_in);
    header(["Rule", "Interpreter", "Column program", "Gain"]);
    for rule in built_in.into_iter().chain(
        examples
            .iter()
            .map(|path| Rule::load(path, |path| fs::read(path))),
    ) {
        let rule = rule.unwrap();
        let name = rule.name().to_owned();
        let Ok(job) = Job::new(rule, grid(&[("level", "1..13:3"), ("hd", "1..7:2")])) else {
            row([&name, "No exact answer to check against", "", ""]);
            continue;
        };
        let each = |options, trials| job.nanoseconds_each(job.simulate(1, options, trials), trials);
        let interpreter = simulating(few).on_each_path().remove(0).1;
        let columns = simulating(usual_trials());
        let slow = each(&interpreter, few);
        let fast = each(&columns, usual_trials());
        row([
            name,
            format!("{slow:.0} ns"),
            format!("{fast:.1} ns"),
            format!("{:.0}×", slow / fast),
        ]);
    }
}

pub fn scaling() {
    header(["d6", "Time, against the default grid", "Range"]);
    let time = |axes, trials| {
        Job::built_in("d6", grid(axes)).simulate_once(1, &simulating(trials), trials)
    };
    // An input that changes nothing here makes ten copies of each cell, with their own dice.
    for (name, axes, trials) in [
        ("Ten times the trials", &[][..], 10 * usual_trials()),
        ("Ten times the cells", &[("wis", "0..9")], usual_trials()),
    ] {
        row([name.into()].into_iter().chain(ratio(|at| {
            if at == 0 {
                time(axes, trials)
            } else {
                time(&[], usual_trials())
            }
        })));
    }
}
