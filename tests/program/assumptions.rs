//! What a figure rests on is stated beside it, in the file itself.

use crate::test_dir::{TestDir, says};

const LIST: &str = "name,hd,cr,save,wisdom\nGiven,2,1,3,\nScored,2,1,,14\nWight,3,,,\nThing,3,,,";

fn assumed(dir: &TestDir, line: &str) -> Vec<String> {
    let rows = dir.csv(&format!("{line} --metric success --engine exact"));
    rows.iter().map(|row| row["assumed"].clone()).collect()
}

#[test]
fn a_row_of_data_says_what_its_figure_rests_on() {
    let dir = TestDir::new();
    dir.write("list.csv", LIST);
    assert_eq!(
        assumed(&dir, "sweep srd5 --bestiary list.csv --level 5"),
        [
            "",
            "save 2 from wisdom",
            "cr 3 from the SRD 5.1; save 1 from the SRD 5.1",
            "cr 1.5 guessed from hd; save 0 by default",
        ]
    );
    for (line, words) in [
        ("d6 --hd 3", ""),
        ("acks --hd 3 --set turns_as=ghoul", ""),
        ("acks --hd 3", "row Wight by Hit Dice"),
        ("bx --hd 12", "no row by Hit Dice"),
        ("acks --turn 9", "row Wraith guessed from turn"),
        ("percentile --turn 8", "tier wild guessed from turn"),
    ] {
        let line = format!("odds {line} --level 5");
        assert_eq!(assumed(&dir, &line), [words], "{line}");
    }
    assert_eq!(
        assumed(&dir, "compare d6 acks --turn 9 --hd 1 --level 5"),
        ["acks: row Wraith guessed from turn"]
    );
}

#[test]
fn documents_and_charts_state_it_too() {
    let dir = TestDir::new();
    dir.write("list.csv", LIST);
    let grid = "--bestiary list.csv --level 5 --count 1";
    for command in [
        "table srd5 --format html",
        "odds srd5 --creature wight --format markdown",
        "table srd5 --format csv",
        "chart srd5 --format svg",
        "roll srd5 --creature wight --format markdown",
        "roll srd5 --creature wight --format json",
        "review srd5 --format markdown",
        "spread srd5 --format markdown",
        "sweep srd5 --engine exact --format json",
        "compare srd5 d6 --engine exact --format json",
        "compare srd5 d6 --engine exact --format markdown",
    ] {
        says(&dir.ok(&format!("{command} {grid}")), "from the SRD 5.1");
    }
}

#[test]
fn a_tables_csv_has_the_column_only_if_something_is_assumed() {
    let dir = TestDir::new();
    dir.write("list.csv", LIST);
    let table = |line: &str| dir.csv(&format!("table {line}"));
    assert!(!table("d6 --level 1..3")[0].contains_key("assumed"));
    let by_row = table("srd5 --bestiary list.csv --level 2..4");
    assert_eq!(by_row[0]["assumed"], "");
    assert_eq!(by_row[1]["assumed"], "save 2 from wisdom");
    let by_column = table("srd5 --bestiary list.csv --level 2..3 --rows level --columns creature");
    says(&by_column[0]["assumed"], "under Scored");
    let simulated = table("d6 --hd 1 --level 1 --metric removed --engine simulate --trials 100");
    assert_eq!(simulated[0]["assumed"], "simulated from 100 trials");
}

#[test]
fn a_sheet_says_why_a_creature_has_no_figures() {
    let dir = TestDir::new();
    dir.write("list.csv", "name,hd\nGhoul,2\nWight,many");
    let sheet = dir.ok("table d6 --bestiary list.csv --level 1 --format markdown");
    says(&sheet, "Wight has no figures: cannot read the HD");
}

#[test]
fn what_a_bare_sheet_leaves_off_is_told_on_standard_error() {
    let dir = TestDir::new();
    for command in [
        "table --bare",
        "table --without notes",
        "booklet --without notes",
    ] {
        let run = dir.run(&format!("{command} percentile --level 5 --turn 8"));
        for assumption in ["by our estimate", "The chance is not capped at 100"] {
            assert!(!run.out.contains(assumption), "{run:?}");
            says(&run.err, assumption);
        }
    }
}

#[test]
fn what_the_legend_assumes_is_told_on_standard_error_without_it() {
    const ASSUMED: &str = "This sheet assumes a Wisdom modifier of 0.";
    let dir = TestDir::new();
    let run = |command| dir.run(&format!("{command} acks:proficiency=true --level 5"));
    for command in ["table --without legend", "booklet --without legend"] {
        let run = run(command);
        assert!(!run.out.contains(ASSUMED), "{run:?}");
        says(&run.err, ASSUMED);
    }
    let whole = run("table");
    says(&whole.out, ASSUMED);
    assert!(!whole.err.contains(ASSUMED), "{whole:?}");
}

#[test]
fn rules_set_side_by_side_state_the_defaults_that_set_them_apart() {
    const ASSUMED: &str = "assume a Wisdom modifier of 0.";
    let dir = TestDir::new();
    dir.write("mine.toml", "extends = 'srd5'\ntitle = 'Mine'");
    let told = |question| dir.ok(&format!("{question} --level 3,4 --hd 2 --count 2"));
    for question in [
        "rank osric srd5",
        "compare osric srd5",
        "compare osric srd5 --by level",
        "compare osric srd5 d6",
        "rank srd5 acks:proficiency=true,wis=2",
    ] {
        says(&told(question), &format!("for the 5.1 SRD {ASSUMED}"));
    }
    let variants = told("rank osric srd5 mine.toml");
    assert_eq!(variants.matches(ASSUMED).count(), 1, "{variants}");
    for question in [
        "rank srd5 mine.toml",
        "rank srd5 --vary wis=1,2",
        "rank osric srd5 --set wis=0,1",
        "compare osric srd5 --format json",
    ] {
        assert!(!told(question).contains(ASSUMED), "{question}");
    }
}

#[test]
fn a_spread_says_whose_figures_are_estimated() {
    let dir = TestDir::with("workbench/starters");
    let grid = "--level 9 --hd 8 --count 30 --trials 100";
    says(
        &dir.ok(&format!("spread d6 holy-fire.toml {grid}")),
        "The figures for “Damage, save for half” are estimated from 100 trials, and the rest are exact.",
    );
    let all = dir.ok(&format!("spread d6 d20 {grid} --engine simulate"));
    says(&all, "Estimated from 100 trials.");
}
