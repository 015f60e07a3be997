//! A kill, a full disk or a closed pipe loses nothing.

#![cfg(unix)]

use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use crate::desk::{Desk, PROGRAM, Run, files, says};

/// The program catches no signal, so Ctrl-C ends it in the same way.
#[test]
fn a_run_that_is_killed_leaves_the_earlier_file() {
    let desk = Desk::new();
    desk.write("d6.csv", "earlier");
    let mut command = desk.command(
        PROGRAM,
        "sweep d6 --count 1..800 --engine exact --out d6.csv",
    );
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let sizes = || {
        std::fs::read_dir(desk.path(""))
            .unwrap()
            .flatten()
            .flat_map(|it| it.metadata())
            .map(|it| it.len())
    };
    while sizes().max() < Some(100) {
        assert!(
            child.try_wait().unwrap().is_none(),
            "it ended before it had written anything"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(desk.read("d6.csv"), "earlier");
    desk.ok("sweep d6 --level 1 --hd 1 --out d6.csv");
    assert!(desk.read("d6.csv").starts_with("rule,"));
}

#[test]
fn a_full_disk_leaves_the_earlier_report() {
    let (desk, report) = (Desk::new(), "report bx --level 1..3 --hd 1..2 --trials 500");
    desk.ok(report);
    let before = files(&desk.path("reports"));
    // A limit on the size of files makes writing fail part of the way, as a full disk does.
    let script =
        format!(r#"-c 'trap "" XFSZ; ulimit -f 40; exec "$0" {report} --seed 2' '{PROGRAM}'"#);
    let run = Run::of(&mut desk.command("sh", &script));
    assert_eq!(run.status, Some(2));
    says(&run.err, "cannot write");
    assert!(before == files(&desk.path("reports")));
    desk.ok(&format!("{report} --seed 2"));
    assert!(before != files(&desk.path("reports")));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new();
    let mut command = desk.command(PROGRAM, "sweep d6 --engine exact");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    let end = child.wait_with_output().unwrap();
    assert!(end.status.success() && end.stderr.is_empty(), "{end:?}");
}
