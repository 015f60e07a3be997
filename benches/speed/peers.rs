//! NumPy and Icepool, where they are installed, each through a script of ours.

use std::process::Command;

use serde_json::Value;
use turnodds::{Engine, Grid, Options};

use crate::measure::{Job, best, grid, header, ratio, row, simulating, timed, usual_trials};

/// The script's seconds, and its figures for the default grid.
fn peer(script: &str, arguments: &[&str]) -> Option<(f64, Vec<f64>)> {
    let path = format!("{}/benches/speed/{script}", env!("CARGO_MANIFEST_DIR"));
    let Some(run) = Command::new("python3")
        .arg(path)
        .args(arguments)
        .output()
        .ok()
        .filter(|run| run.status.success())
    else {
        println!("Skipped {script}, which needs `pip install numpy icepool`.");
        return None;
    };
    let answer: Value = serde_json::from_slice(&run.stdout).unwrap();
    let figures = answer["figures"]
        .as_array()?
        .iter()
        .map(|figure| figure.as_f64().unwrap());
    Some((answer["seconds"].as_f64()?, figures.collect()))
}

pub fn numpy() {
    let trials = usual_trials();
    header(["Rule", "NumPy", "Simulator", "Gain"]);
    for name in ["d6", "d20", "percentile"] {
        let Some((theirs, estimates)) = peer("with_numpy.py", &[name, &trials.to_string()]) else {
            return;
        };
        let job = Job::built_in(name, Grid::default());
        job.check(estimates, trials);
        let [theirs, ours] = [theirs, job.simulate(1, &simulating(trials), trials)]
            .map(|seconds| job.nanoseconds_each(seconds, trials));
        row([
            name.into(),
            format!("{theirs:.1} ns"),
            format!("{ours:.2} ns"),
            format!("{:.0}×", theirs / ours),
        ]);
    }
}

pub fn icepool() {
    let exactly = Options::default().engine(Engine::Exact);
    let solve = |job: &Job| best(|| job.sweep(1, &exactly)).0;
    header(["Exact, one thread", "Time"]);
    for name in ["d6", "percentile"] {
        let job = Job::built_in(
            name,
            grid(&[
                ("level", "20"),
                ("turn", "16,22"),
                ("hd", "1"),
                ("count", "1000"),
            ]),
        );
        job.simulate(1, &simulating(1000), 1000);
        row([
            format!("{name}, level 20, 1,000 creatures, two cells"),
            format!("{:.1} ms", solve(&job) * 1e3),
        ]);
    }
    let job = Job::built_in("d6", Grid::default());
    row([
        "d6, the default grid".into(),
        format!("{:.1} ms", solve(&job) * 1e3),
    ]);
    let Some((_, figures)) = peer("with_icepool.py", &[]) else {
        return;
    };
    assert_eq!(figures.len(), job.exact.rows.len());
    let mut pairs = job.exact.rows.iter().zip(figures);
    assert!(pairs.all(|(row, theirs)| (row.exact.unwrap() - theirs).abs() < 1e-9));
    let [median, range] = ratio(|at| match at {
        0 => peer("with_icepool.py", &[]).unwrap().0,
        _ => timed(|| job.sweep(1, &exactly)).0,
    });
    row([
        "The same in Icepool".into(),
        format!("{median} as long ({range})"),
    ]);
}
