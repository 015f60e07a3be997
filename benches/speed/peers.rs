//! NumPy and Icepool, where they are installed, each through a script of ours.

use std::process::Command;

use serde_json::Value;
use turnodds::{Engine, Grid, Options};

use crate::measure::{
    Job, best, best_of_each, grid, header, ratio, row, simulating, timed, usual_trials,
};
use crate::program::{OURS, on_one_thread};

/// The script's seconds, and its figures.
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
    let library = || timed(|| job.sweep(1, &exactly)).0;
    let command = || on_one_thread(OURS, "sweep d6 --engine exact").0;
    let rivals: [(&str, &dyn Fn() -> f64); 2] = [("library", &library), ("command", &command)];
    for (name, ours) in rivals {
        let [median, range] = ratio(|at| match at {
            0 => peer("with_icepool.py", &[]).unwrap().0,
            _ => ours(),
        });
        row([
            format!("Icepool, against the {name}"),
            format!("{median} as long ({range})"),
        ]);
    }
}

/// Our start-up is what it takes to roll a coin.
pub fn pools() {
    const SCRIPT: &str = "pools_with_icepool.py";
    let dice = |formula| {
        on_one_thread(
            OURS,
            &format!("dice '{formula}' --engine exact --format json"),
        )
    };
    header(["Pool", "Icepool", "The command", "Its start-up", "Gain"]);
    for pool in [
        "matches(30d10)",
        "middle(9d20)",
        "keep_highest(5d12+5d10+5d8+5d6,5)",
    ] {
        let Some((_, theirs)) = peer(SCRIPT, &[pool]) else {
            return;
        };
        let ours: Vec<Value> = serde_json::from_str(&dice(pool).1).unwrap();
        assert_eq!(ours.len(), theirs.len());
        for (ours, theirs) in ours.iter().zip(theirs) {
            assert!((ours["probability"].as_f64().unwrap() / theirs - 1.0).abs() < 1e-9);
        }
        let times = best_of_each(3, |at| match at {
            0 => peer(SCRIPT, &[pool]).unwrap().0,
            1 => dice(pool).0,
            _ => dice("1d2").0,
        });
        let mut cells = vec![format!("`{pool}`")];
        cells.extend(times.iter().map(|time| format!("{:.1} ms", time * 1e3)));
        cells.push(format!("{:.0}×", times[0] / (times[1] - times[2])));
        row(cells);
    }
}
