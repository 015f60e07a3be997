//! `fit`, on the example rules that are made for it.

use crate::test_dir::{TestDir, close, number, says};

#[test]
fn no_small_die_beats_the_d6() {
    let ranks = TestDir::with("rules/examples")
        .csv("fit small-die.toml --to d20 --vary sides=4..12:2 --vary bonus=-4..4");
    assert_eq!(ranks.len(), 45);
    for (row, (sides, bonus, gap)) in ranks.iter().zip([("6", "0", 0.1), ("8", "-1", 0.125)]) {
        assert_eq!((&*row["sides"], &*row["bonus"]), (sides, bonus));
        close(number(&row["max_gap"]), gap);
    }
}

#[test]
fn the_winner_is_saved_as_a_variant() {
    let dir = TestDir::with("rules/examples");
    let grid = "--level 1..11 --turn 5..12";
    dir.write("saved/note.txt", "");
    let search = format!(
        "fit formula.toml --to bx {grid} --vary step=1..4 --vary base=-12..12 --write saved/best.toml"
    );
    let best = &dir.csv(&search)[0];
    assert_eq!((&*best["step"], &*best["base"]), ("3", "-5"));
    close(number(&best["max_gap"]), 1.0 / 9.0);
    let again = dir.json(&format!(
        "compare bx saved/best.toml {grid} --metric success --engine exact"
    ));
    close(
        again["comparisons"][0]["max_gap"].as_f64().unwrap(),
        1.0 / 9.0,
    );
    says(&dir.refused(&search), "already exists");
}

#[test]
fn too_large_a_search_is_refused_with_its_size() {
    says(
        &TestDir::new().refused("fit d6 --to d20 --vary bonus=1..1000 --vary wis=1..1000"),
        "1,000,000",
    );
}

#[test]
fn ten_at_a_time_is_best_in_three_rounds() {
    let cell =
        "--level 5 --hd 1 --set tier=lesser --count 30 --rounds 3 --metric removed --engine exact";
    let rows = TestDir::new().csv(&format!("sweep percentile {cell} --set group=1..30"));
    let best = rows
        .iter()
        .max_by(|a, b| number(&a["exact"]).total_cmp(&number(&b["exact"])))
        .unwrap();
    assert_eq!(best["group"], "10");
    close(number(&best["exact"]), 22.978819444);
    close(number(&rows[29]["exact"]), 15.348120949);
}

#[test]
fn a_value_can_be_varied_too() {
    let dir = TestDir::new();
    let ranks =
        dir.csv("fit d6 --to d6:roll=2d4 --vary roll=1d6,1d8,2d4 --hd 1..9 --write best.toml");
    assert_eq!(
        Vec::from_iter(ranks.iter().map(|row| &*row["roll"])),
        ["2d4", "1d8", "1d6"]
    );
    says(&dir.read("best.toml"), r#"roll = "2d4""#);
}

#[test]
fn a_title_does_not_grow_with_each_fit() {
    let dir = TestDir::new();
    let search = "--to d20 --vary bonus=0,1 --level 1 --hd 1";
    dir.ok(&format!("fit d6 {search} --write first.toml"));
    dir.ok(&format!("fit first.toml {search} --write second.toml"));
    for file in ["first.toml", "second.toml"] {
        says(&dir.read(file), "title = \"Turning on a d6, tuned\"");
    }
}

#[test]
fn hit_points_that_were_set_or_varied_are_saved() {
    let dir = TestDir::new();
    dir.write(
        "tough.toml",
        "extends = 'srd52'\n[encounter]\nhit_points = '5d8'\n",
    );
    let grid = "--level 5 --hd 2 --count 1 --metric destroy";
    let chance = |rule: &str| {
        let rows = dir.csv(&format!("sweep {rule} {grid} --engine exact"));
        rows[0]["exact"].clone()
    };
    for (rule, points) in [
        ("srd52", "2d4+1"),
        ("tough.toml", "3"),
        ("tough.toml", "1d6"),
    ] {
        let goal = format!("{rule}:hp={points}");
        dir.ok(&format!(
            "fit {rule} --to {goal} {grid} --vary hp=30,{points} --write fitted.toml --force"
        ));
        assert_ne!(chance(rule), chance(&goal));
        assert_eq!(chance("fitted.toml"), chance(&goal));
    }
    dir.ok("rules new mine.toml --from srd52:hp=2d4+1");
    assert_eq!(chance("mine.toml"), chance("srd52:hp=2d4+1"));
}
