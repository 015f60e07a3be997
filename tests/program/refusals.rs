//! Bad input gets one message and exit status 2, before any long work.

use crate::test_dir::{TestDir, files, says};

#[test]
fn each_mistake_is_named() {
    let dir = TestDir::new();
    dir.write("taken", "a file, not a folder");
    // With so many trials, a refusal that came after the work would never come.
    for (line, phrase) in [
        ("sweep d66", "did you mean `d6`?"),
        ("sweep missing.toml", "cannot read missing.toml"),
        ("sweep d6 --set bonsu=1", "bonus"),
        ("sweep d6:destroy_margn=1", "destroy_margin"),
        ("sweep percentile --set tier=leser", "lesser"),
        ("sweep d6 --metric sucess", "success"),
        ("sweep d6 --level 9..3", "the range `9..3` is empty"),
        (
            "sweep d6 --level 101",
            "101 is outside the limit of 1 to 100",
        ),
        ("sweep d6 --hd 1001", "1,000"),
        ("sweep d6 --count 10001", "10,000"),
        ("sweep d6 --count 1..1000", "2,000,000"),
        (
            "sweep d6 --levels 3",
            "a similar argument exists: '--level'",
        ),
        (
            "sweep d6 --out nowhere/d6.csv",
            "cannot write nowhere/d6.csv",
        ),
        ("sweep d6 --out d6.pdf", "the formats here are csv"),
        ("sweep d6 --bestiary classic --creature ghool", "Ghoul"),
        (
            "compare d20 d6 --tolerance -1",
            "in percentage points, from 0 to 100",
        ),
        ("odds d6 --hd 2", "give one, as with --level"),
        (
            "report --out taken/report",
            "cannot write to the folder taken",
        ),
    ] {
        let message = dir.refused(&format!("{line} --trials 1e12"));
        says(&message, phrase);
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }
    assert_eq!(files(&dir.path("")).len(), 1);
}

#[test]
fn an_input_is_never_overwritten() {
    let dir = TestDir::new();
    dir.write("mine.csv", "name,hd\nRat,1\n");
    says(
        &dir.refused("sweep d6 --bestiary mine.csv --out mine.csv"),
        "inputs",
    );
    assert_eq!(dir.read("mine.csv"), "name,hd\nRat,1\n");
}
