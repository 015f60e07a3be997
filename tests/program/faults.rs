//! A kill, a full disk or a closed pipe loses nothing.

#![cfg(unix)]

use std::io::Read;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::test_dir::{PROGRAM, Run, TestDir, files, says};

/// A long sweep, once it has written part of its draft.
fn writing(dir: &TestDir) -> Child {
    let mut command = dir.command(
        PROGRAM,
        "sweep d6 --level 1 --turn 16 --count 1..10000 --set wis=1..10 --engine exact --out d6.csv",
    );
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let largest = || {
        let entries = std::fs::read_dir(dir.path("")).unwrap().flatten();
        entries
            .flat_map(|entry| entry.metadata())
            .map(|metadata| metadata.len())
            .max()
    };
    while largest() < Some(100) {
        assert!(
            child.try_wait().unwrap().is_none(),
            "it ended before it had written anything"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[test]
fn a_run_that_is_killed_leaves_the_earlier_file() {
    let dir = TestDir::new();
    dir.write("d6.csv", "earlier");
    let mut child = writing(&dir);
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(dir.read("d6.csv"), "earlier");
    dir.ok("sweep d6 --level 1 --hd 1 --out d6.csv");
    assert!(dir.read("d6.csv").starts_with("rule,"));
}

#[test]
fn ctrl_c_leaves_no_draft() {
    let dir = TestDir::new();
    let mut child = writing(&dir);
    Run::of(&mut dir.command("sh", &format!("-c 'kill -INT {}'", child.id())));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(files(&dir.path("")).is_empty());
}

#[test]
fn a_report_removes_the_drafts_of_one_that_was_killed() {
    let dir = TestDir::new();
    dir.write("reports/.turnodds-a1B2c3.tmp", "");
    dir.write("reports/charts/.turnodds-d4E5f6.tmp", "");
    dir.write("reports/mine.tmp", "");
    dir.ok("report bx --level 1 --hd 1 --engine exact");
    let mut left = files(&dir.path("reports"));
    left.retain(|name, _| name.ends_with(".tmp"));
    assert_eq!(Vec::from_iter(left.keys()), ["mine.tmp"]);
}

#[test]
fn a_report_that_fails_leaves_no_folder() {
    let dir = TestDir::new();
    dir.write(
        "zero.toml",
        "extends = 'd6'\nvalues.margin = 'roll / (level - 2)'",
    );
    says(
        &dir.refused("report zero.toml --hd 1 --out new/reports"),
        "level 2",
    );
    assert!(!dir.path("new").exists());
}

#[test]
fn a_link_to_a_file_that_does_not_exist_yet_stays_a_link() {
    let dir = TestDir::new();
    dir.write("book/notes.txt", "");
    std::os::unix::fs::symlink("book/odds.csv", dir.path("link.csv")).unwrap();
    dir.ok("sweep d6 --level 1 --hd 1 --engine exact -o link.csv");
    assert!(dir.path("link.csv").is_symlink());
    assert!(dir.read("book/odds.csv").starts_with("rule,"));
}

#[test]
fn a_full_disk_leaves_the_earlier_report() {
    let dir = TestDir::new();
    let report = "report bx --level 1..3 --hd 1..2 --trials 500";
    dir.ok(report);
    let before = files(&dir.path("reports"));
    // A limit on the size of files makes writing fail part of the way, as a full disk does.
    let script =
        format!(r#"-c 'trap "" XFSZ; ulimit -f 40; exec "$0" {report} --seed 2' '{PROGRAM}'"#);
    let run = Run::of(&mut dir.command("sh", &script));
    assert_eq!(run.status, Some(2));
    says(&run.err, "cannot write");
    assert!(before == files(&dir.path("reports")));
    dir.ok(&format!("{report} --seed 2"));
    assert!(before != files(&dir.path("reports")));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let dir = TestDir::new();
    let mut command = dir.command(PROGRAM, "sweep d6 --engine exact");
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
