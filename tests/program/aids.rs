//! `fit`, `review`, `compare` and `spread` say only what is so.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::test_dir::{TestDir, close, number, says};

const VARY: &str = "--vary bonus=-2..2";
const FEW: &str = "--trials 2000";

fn dir() -> TestDir {
    TestDir::with("tests/aids")
}

fn best_bonus(dir: &TestDir, question: &str) -> String {
    dir.csv(&format!("fit d6 {VARY} {question}"))[0]["bonus"].clone()
}

fn findings(dir: &TestDir, question: &str, kind: &str) -> Vec<Value> {
    let review = dir.json(&format!("review {question}"));
    let mut findings = review["findings"].as_array().unwrap().clone();
    findings.retain(|finding| finding["kind"] == kind);
    findings
}

#[track_caller]
fn never_says(text: &str, phrase: &str) {
    let squeezed = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(!squeezed.contains(phrase), "`{phrase}` is in:\n{text}");
}

#[test]
fn the_saved_rule_is_the_one_that_was_measured() {
    let dir = dir();
    dir.ok(&format!(
        "fit d6 --to goal.csv --set proficiency=true {VARY} --write s.toml"
    ));
    let rows = dir.csv("sweep s.toml --level 1 --turn 5 --hd 1 --metric success --engine exact");
    close(number(&rows[0]["exact"]), 5.0 / 6.0);
}

#[test]
fn the_creatures_that_were_met_are_no_part_of_the_saved_rule() {
    let dir = dir();
    dir.ok(&format!(
        "fit percentile --aim 60 --level 3 --hd 1 --set tier=lesser {VARY} --write s.toml"
    ));
    let saved = dir.read("s.toml");
    never_says(&saved, "tier =");
    says(saved.lines().next().unwrap(), "lesser");
}

#[test]
fn a_cell_formatted_as_a_percentage_is_one() {
    let dir = dir();
    assert_eq!(best_bonus(&dir, "--hd 1 --to goal-percent.xlsx"), "1");

    let text = |text| {
        format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let share = r#"<table:table-cell table:number-columns-repeated="2" office:value-type="percentage" office:value="0.5"/>"#;
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="A &amp; B">
        <table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>
        <table:table-row>{}{}{}</table:table-row><table:table-row>{}{share}</table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"#,
        text("Turn"),
        text("1"),
        text("2"),
        text("7"),
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(part.as_bytes()).unwrap();
    }
    dir.write("goal.ods", zip.finish().unwrap().into_inner());
    let ranks = dir.csv("fit d6 --vary bonus=1 --hd 1 --to goal.ods");
    close(number(&ranks[0]["max_gap"]), 1.0 / 6.0);
}

#[test]
fn shares_of_one_are_refused() {
    let dir = dir();
    dir.write("sure.csv", "Turn,1,2,3\n5,0.65,0.85,100\n");
    for goal in [
        "--to goal-shares.csv",
        "--to sure.csv",
        "--aim 0.5",
        "--aim level/20",
        "--to d20 --aim +0.1",
    ] {
        let refusal = dir.refused(&format!("fit d6 {VARY} --hd 1 --turn 5 {goal}"));
        says(&refusal, "is in percent");
    }
    assert_eq!(
        best_bonus(&dir, "--level 1 --hd 1 --turn 6 --aim 0.5%"),
        "-2"
    );
}

#[test]
fn a_heading_may_say_what_it_is() {
    let dir = dir();
    for header in ["Level 1,2,3", "1st,2nd,3rd level", "L1,Lvl 2,Levels 3-3"] {
        dir.write(
            "goal.csv",
            format!("Turn number,{header}\nTurn 7,90,50,66.7\n"),
        );
        let ranks = dir.csv("fit d6 --vary bonus=1 --hd 1 --to goal.csv");
        close(number(&ranks[0]["max_gap"]), 0.9 - 1.0 / 3.0);
    }
    dir.write("goal.csv", "Turn number,Rank 1,2,3\n7,90,50,66.7\n");
    says(
        &dir.refused(&format!("fit d6 {VARY} --to goal.csv")),
        "row 1, column B",
    );
}

#[test]
fn how_a_goal_was_read_is_in_the_answer() {
    let dir = dir();
    dir.write("goal.csv", "Turn,Notes,1,2\n5,easy,50,67\n7,hard,17,33\n");
    let text = dir.ok(&format!(
        "fit d6 {VARY} --to goal.csv --turn 5 --hd 1,2 --metric cleared"
    ));
    says(&text, "what is under Notes is taken to describe the rows");
    says(&text, "the figures for 7 do not count");
    says(&text, "The same goal is asked of 1 and 2 HD");
    dir.write("goal.csv", "Creature,1,2\nSkeleton,50,67\nGhol,17,33\n");
    says(
        &dir.refused(&format!("fit d6 {VARY} --to goal.csv")),
        "no creature `Ghol`",
    );
}

#[test]
fn a_signed_aim_is_a_change_from_the_base() {
    let dir = dir();
    let grid = "--level 1..2 --turn 6 --hd 1";
    for (aim, bonus) in [
        ("+17", "1"),
        ("-17", "-1"),
        ("'+ 17%'", "1"),
        ("+100/3", "2"),
    ] {
        assert_eq!(
            best_bonus(&dir, &format!("{grid} --to d6 --aim {aim}")),
            bonus
        );
    }
    for (aim, spellings) in [
        ("--aim +10", ["--to d20", "write `10`"]),
        ("--aim -10", ["--to d20", "write `10`"]),
        ("--to d20 --aim 10", ["`base + 10`", "leave out --to"]),
    ] {
        let refusal = dir.refused(&format!("fit d6 {VARY} {grid} {aim}"));
        spellings
            .iter()
            .for_each(|spelling| says(&refusal, spelling));
    }
}

#[test]
fn of_variants_that_tie_the_least_change_wins() {
    let question = "fit d6 --to d6:bonus=1 --hd 1 --vary destroy_margin=0..5 --vary bonus=0..1";
    let best = &dir().csv(question)[0];
    assert_eq!([&best["destroy_margin"], &best["bonus"]], ["3", "1"]);
    assert_eq!(best["estimated"], "false");
    says(&dir().ok(question), "It ties with 5 other choices");
    let nearest = &dir().csv("fit d6 --to d6 --hd 1 --vary destroy_margin=0,9,4")[0];
    assert_eq!(nearest["destroy_margin"], "4");
}

#[test]
fn a_winner_does_not_change_with_the_seed() {
    let dir = dir();
    let question = format!(
        "fit channel.toml --aim 50 --metric cleared --vary cha=0..2 --hd 4 --level 5 {FEW}"
    );
    let winners = (1..=4).map(|seed| dir.csv(&format!("{question} --seed {seed}")).remove(0));
    let winners: Vec<_> = winners.collect();
    assert!(winners.iter().all(|best| best["cha"] == winners[0]["cha"]));
    assert_eq!(winners[0]["estimated"], "true");
    says(&dir.ok(&question), "The trials cannot tell it from");
}

#[test]
fn a_fight_is_judged_by_the_rounds_that_are_denied() {
    let dir = dir();
    assert!(findings(&dir, "longer.toml --fight 15 --hd 1", "dead").is_empty());
    let shorter = "shorter.toml --fight 12 --turn 5 --hd 1";
    let slips = findings(&dir, shorter, "reversal");
    says(slips[0]["text"].as_str().unwrap(), "share of rounds");
    assert_eq!(
        dir.run(&format!("review {shorter} --check")).status,
        Some(1)
    );
    dir.ok("review d6 --fight 13 --hd 5,6 --turn 7..9 --level 3..7 --check");
}

#[test]
fn dead_levels_are_found_among_simulated_figures() {
    let question = format!("channel.toml --hd 2..3 --level 1..8 --set save=30 {FEW}");
    let dead = findings(&dir(), &question, "dead");
    says(
        dead[0]["text"].as_str().unwrap(),
        "Levels 2, 4, 6 and 8 gain nothing",
    );
}

#[test]
fn luck_is_no_difference() {
    let dir = dir();
    let question = format!("compare channel.toml four-channels.toml --by level {FEW}");
    let grid = "--metric success,cleared --hd 4 --level 5..7";
    let text = dir.ok(&format!("{question} {grid}"));
    says(&text, "the chance to clear the group under");
    says(&text, "There is no change in the chance of success.");
    for row in dir.csv(&format!("{question} {grid}")) {
        assert_eq!(row["estimated"], "true");
        assert_eq!(row["most"] == "0", row["metric"] == "success");
    }
    let text = dir.ok(&format!("{question} --metric cleared --hd 8 --level 1..3"));
    says(&text, "The trials cannot tell");
}

#[test]
fn the_largest_difference_leads() {
    let question =
        "compare d6 d6:bonus=1,destroy_margin=1 --level 1..3 --hd 1 --metric success,destroy";
    for by in ["", "--by level"] {
        let text = dir().ok(&format!("{question} {by} --engine exact"));
        let lead = text.split("\n\n").nth(1).unwrap();
        says(lead.split(". ").next().unwrap(), "chance to destroy");
    }
}

#[test]
fn a_comparison_of_fights_has_the_rounds_that_are_denied() {
    let text = dir().ok("compare d6 shorter.toml --fight 5 --level 9 --hd 1 --engine exact");
    says(&text, "Share of rounds that the creatures lose");
}

#[test]
fn all_of_a_rolled_number_is_the_chance_to_clear() {
    let dir = dir();
    let grid = "--hd 2* --count 3d4 --engine exact";
    let cleared = &dir.csv(&format!("sweep d6 --level 3 {grid} --metric cleared"))[0];
    let cleared = (number(&cleared["exact"]) * 100.0).round();
    let text = dir.ok(&format!("spread d6 --level 1..8 {grid} --format markdown"));
    says(&text, &format!("| 3 | 33% | {cleared}% |"));
    let text = dir.ok(&format!("spread d6 --level 3 {grid}"));
    says(&text, &format!("all of them {cleared}% of the time"));
}

#[test]
fn no_asterisks_are_offered_for_a_row_that_the_book_lacks() {
    let dir = dir();
    dir.write("big.csv", "name,hd\nBone dragon,12\n");
    let text = dir.ok("compare bx d20 --bestiary big.csv --metric success --engine exact");
    never_says(&text, "sterisks");
}

#[test]
fn a_review_heeds_its_engine() {
    let question = format!("review d6 --level 1..3 --hd 1,2 {FEW}");
    for (engine, is_estimated) in [("exact", false), ("simulate", true)] {
        let review = dir().json(&format!("{question} --engine {engine}"));
        assert_eq!(review["estimated"], is_estimated);
    }
}

/// Only the work itself would meet the fault at level 2 against 5 HD.
#[test]
fn too_many_panels_are_refused_before_the_work() {
    let dir = dir();
    let roll = "1d6 + 0 * floor(1 / (abs(level - 2) + abs(hd - 5)))";
    dir.write(
        "trap.toml",
        format!("extends = 'd6'\nvalues.roll = '{roll}'"),
    );
    says(&dir.refused("spread trap.toml --hd 1..12"), "at level 2");
    let refusal = dir.refused("spread trap.toml --hd 1..12 --format svg");
    says(&refusal, "at most 24 encounters");
}

#[test]
fn no_chance_says_what_it_would_take() {
    let dir = dir();
    let text = dir.ok("odds percentile --level 3 --creature wight");
    says(
        &text,
        "tier is master, and it takes level 9 to have a chance",
    );
    let text = dir.ok("odds d6 --level 1 --turn 10");
    says(&text, "It takes level 4 to have a chance");
    never_says(&dir.ok("odds d6 --level 4 --turn 10"), "takes level");
}
