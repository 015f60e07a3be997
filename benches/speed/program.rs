//! Whole commands, as a user runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::measure::{amount, best, header, ratio, row, timed, usual_trials};

pub const OURS: &str = env!("CARGO_BIN_EXE_turnodds");

/// The seconds that a command takes from start to end, and what it prints.
pub fn on_one_thread(program: &str, command: &str) -> (f64, String) {
    let mut program = Command::new(program);
    program
        .args(shlex::split(command).unwrap())
        .args(["--threads", "1"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    let (seconds, run) = timed(|| program.output().unwrap());
    assert!(run.status.success(), "{command}");
    (seconds, String::from_utf8(run.stdout).unwrap())
}

/// The peak of memory in megabytes, where the system tells it.
fn run(folder: &Path, command: &str) -> Option<f64> {
    let mut program = Command::new(OURS);
    let mut child = program
        .args(command.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim()
                .strip_suffix(" kB")?
                .parse::<f64>()
                .ok()
        });
        peak = kilobytes.map(|kilobytes| kilobytes / 1000.0).or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    // `report` fails if its engines disagree.
    assert!(child.wait().unwrap().success(), "{command}");
    peak
}

pub fn whole_commands() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("small-die.toml"),
        include_str!("../../rules/examples/small-die.toml"),
    )
    .unwrap();
    header(["Command", "Time", "Memory"]);
    let trials = usual_trials();
    for command in [
        &format!("report --trials {trials}"),
        &format!("sweep d6 --trials {trials}"),
        &format!("sweep d6 --trials {}", 10 * trials),
        &format!("sweep d6 --set wis=0..9 --trials {trials}"),
        "sweep d6 --engine exact",
        "sweep percentile --engine exact",
        "table percentile --turn 3 --merge --count 1000",
        "odds srd5 --level 9 --against 30x1,20x2,10x4,5x6",
        "fit small-die.toml --to d20 --vary sides=4..12:2 --vary bonus=-4..4",
    ] {
        let (seconds, peak) = best(|| run(folder.path(), command));
        row([
            format!("`{command}`"),
            format!("{seconds:.3} s"),
            peak.map(|megabytes| format!("{megabytes:.0} MB"))
                .unwrap_or_default(),
        ]);
    }
}

pub fn long_bestiaries() {
    let lengths = [50_000, 5000].map(amount);
    let folder = tempfile::tempdir().unwrap();
    for rows in lengths {
        let creatures =
            String::from_iter((0..rows).map(|at| format!("Creature {at},{}*\n", at % 12 + 1)));
        fs::write(
            folder.path().join(format!("{rows}.csv")),
            format!("name,hd\n{creatures}"),
        )
        .unwrap();
    }
    header(["Command", "50,000 rows against 5,000", "Range"]);
    for command in ["table d6 --level 1..5", "sweep d6 --level 5 --trials 1000"] {
        let time = |at: usize| {
            timed(|| {
                run(
                    folder.path(),
                    &format!("{command} --bestiary {}.csv", lengths[at]),
                )
            })
            .0
        };
        row([format!("`{command}`")].into_iter().chain(ratio(time)));
    }
}
