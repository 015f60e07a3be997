//! `fit` to a formula or a matrix, and `compare --by` to see whether it got there.

use crate::test_dir::{TestDir, close, number, says};

const VARY: &str = "--vary bonus=-2..2";

fn best(dir: &TestDir, question: &str) -> (String, f64) {
    let ranks = dir.csv(&format!("fit d6 {VARY} {question}"));
    (ranks[0]["bonus"].clone(), number(&ranks[0]["max_gap"]))
}

#[test]
fn a_sixth_kinder_is_a_bonus_of_one_with_no_gap() {
    let dir = TestDir::new();
    let question = r#"--to d6 --level 1..3 --turn 5..6 --hd 1 --aim "base + 100/6""#;
    assert_eq!(best(&dir, question), ("1".into(), 0.0));
    let text = dir.ok(&format!("fit d6 {VARY} {question} --write best.toml"));
    says(&text, "meets the goal with a bonus of +1");
    says(&dir.read("best.toml"), "bonus = 1");
}

#[test]
fn an_aim_reads_the_cell_and_stays_within_0_and_100() {
    let dir = TestDir::new();
    let by_turn = r#"--hd 1..6 --aim "(level + 6 - turn) * 100/6""#;
    assert_eq!(best(&dir, by_turn), ("-1".into(), 0.0));
    let by_input = r#"--hd 1 --turn 5 --level 1 --set proficiency=false,true --aim "if(proficiency, 100, 500/6)""#;
    assert_eq!(best(&dir, by_input), ("2".into(), 0.0));
}

#[test]
fn the_answer_says_where_the_best_still_misses() {
    let text = TestDir::new().ok(&format!(
        r#"fit d6 {VARY} --to d6 --level 1..3 --turn 6 --hd 1 --aim "if(level <= 2, base + 100/6, base + 10)" --format markdown"#
    ));
    says(&text, "comes nearest with a bonus of +1");
    says(
        &text,
        "at worst is 6.7 points higher than the goal at level 3",
    );
    says(&text, "| 3 | 76.7% | 83.3% | +6.7 |");
}

#[test]
fn an_aim_that_cannot_be_read_is_refused_at_its_place() {
    let dir = TestDir::new();
    for (question, cause) in [
        (r#"--to d6 --aim "bse + 10""#, "did you mean `base`"),
        (r#"--aim "base + 10""#, "no rule for `base`"),
        (r#"--aim "50 + 1d6""#, "rolls no dice"),
        (r#"--aim "level > 3""#, "an aim is a number"),
        (r#"--hd 1 --aim "100 / (level - 2)""#, "level 2"),
    ] {
        let refusal = dir.refused(&format!("fit d6 {VARY} {question}"));
        says(&refusal, cause);
        says(&refusal, "^");
    }
    says(&dir.refused(&format!("fit d6 {VARY}")), "--aim");
}

#[test]
fn a_table_of_percentages_fits_its_own_rule() {
    let dir = TestDir::new();
    for (rule, grid, further) in [
        ("d6", "--level 1..9 --hd 1 --turn 3..12", ""),
        ("d6", "--hd 1/2,2*,4** --merge", ""),
        (
            "d6",
            "--level 1..3 --hd 1 --turn 4..8 --columns turn",
            "--columns turn",
        ),
        (
            "d6",
            "--level 1..4 --hd 2 --turn 4..8 --metric cleared",
            "--hd 2 --metric cleared",
        ),
        ("bx", "--level 1..5 --bestiary classic", ""),
        ("percentile", "--level 1..9 --hd 1 --turn 5..12", "--hd 1"),
    ] {
        dir.ok(&format!(
            "table {rule}:bonus=1 {grid} --cells percent --decimals 4 --out goal.csv"
        ));
        let ranks = dir.csv(&format!("fit {rule} {VARY} --to goal.csv {further}"));
        assert_eq!(ranks[0]["bonus"], "1", "{grid}");
        assert!(number(&ranks[0]["max_gap"]) < 1e-6, "{grid}");
        assert!(number(&ranks[1]["max_gap"]) > 0.009, "{grid}");
    }
}

/// LibreOffice made the workbook from `table d6:bonus=1 --cells percent --decimals 4 --format csv`.
#[test]
fn a_table_saved_again_by_libreoffice_fits_its_own_rule() {
    let (bonus, gap) = best(&TestDir::with("tests/goals"), "--hd 1 --to saved.xlsx");
    assert!(bonus == "1" && gap < 1e-6, "{bonus}, {gap}");
}

#[test]
fn our_own_workbook_is_one_matrix_for_all_its_notes() {
    let dir = TestDir::new();
    dir.ok("table d6:bonus=1 --level 1..4 --cells percent --out goal.xlsx");
    assert_eq!(best(&dir, "--hd 1 --to goal.xlsx").0, "1");
}

/// With a bonus of 1, Turn 5 is 2/3 and 5/6 at levels 1 and 2, and Turn 10 is 0 at both.
#[test]
fn a_matrix_is_read_as_people_type_it() {
    let dir = TestDir::new();
    for goal in [
        "Turn number,1,2\n5,66.67,83.33\n10,<1,\n",
        "\u{feff}My goal\r\n\r\nturn;1;2\r\n5;66,67 %;>83,33%\r\n10;<1;\r\n\r\nNot final\r\n",
        "Turn\tNotes\t1\t2\n5\tghouls\t66.67\t83.33\n10\t\t1\tn/a\n",
    ] {
        dir.write("goal.csv", goal);
        let (bonus, gap) = best(&dir, "--to goal.csv --hd 1");
        assert_eq!(bonus, "1", "{goal}");
        close(gap, 0.01);
    }
}

#[test]
fn a_matrix_that_cannot_be_read_is_refused_at_its_place() {
    let dir = TestDir::new();
    dir.ok("table d6 d20 --cells percent --level 1 --hd 1 --turn 5,6 --out goal.csv");
    says(
        &dir.refused(&format!("fit d6 {VARY} --to goal.csv")),
        "several matrices",
    );
    for (goal, further, cause) in [
        (
            "Turn,1,2\n5,50,6O\n",
            "",
            "Turn 5 at level 2 in goal.csv, row 2, column C: `6O` is not a percentage",
        ),
        (
            "Turn,1,2\n5,50,150\n",
            "",
            "row 2, column C: `150` is more than 100%",
        ),
        (
            "Turn,1,2\n5,50,66,7\n",
            "",
            "row 2, column D: `7` is under no heading",
        ),
        (
            "Turn,,2\n5,50,67\n",
            "",
            "row 2, column B: `50` is under no heading",
        ),
        ("Turn,1,two\n5,50,67\n", "", "row 1, column C"),
        ("Turn,1,2\nfive,50,67\n", "", "row 2, column A"),
        (
            "Turn,1,2\n5,50,67\n5,50,67\n",
            "",
            "row 2 and row 3 are both for Turn 5",
        ),
        (
            "Turn,1\n5,50\n\nTurn,1\n6,33\n",
            "",
            "row 4: there are several matrices",
        ),
        ("Turn,1,2\n5,0.5,0.67\n", "", "0.5 may be a share of 1"),
        ("Level,5,6\n1,50,33\n", "", "--columns turn"),
        ("Monsters,1,2\n5,50,67\n", "", "no row of headings"),
        ("Turn,1,2\n5,,\n", "", "covers no cell"),
        (
            "Turn,1,2\n5,50,67\n",
            "--level 9",
            "goal.csv covers no cell",
        ),
    ] {
        dir.write("goal.csv", goal);
        says(
            &dir.refused(&format!("fit d6 {VARY} --to goal.csv {further}")),
            cause,
        );
    }
}

/// A bonus of 1 adds a sixth, but nothing once the roll cannot fail: at level 3 against Turn 4.
#[test]
fn a_comparison_by_level_gives_signed_gaps() {
    let dir = TestDir::new();
    let grid = "--by level --level 2,3 --turn 4,6 --hd 1 --metric success";
    let csv = dir.ok(&format!("compare d6:bonus=1 d6 {grid} --format csv"));
    assert_eq!(
        Vec::from_iter(csv.lines()),
        [
            "base_rule,other_rule,level,metric,mean_difference,least,most,estimated",
            "d6:bonus=1,d6,2,success,-0.1666666666667,-0.1666666666667,-0.1666666666667,false",
            "d6:bonus=1,d6,3,success,-0.08333333333333,-0.1666666666667,0,false",
        ]
    );
    assert_eq!(
        dir.json(&format!("compare d6 d6:bonus=1 {grid}"))[1]["least"],
        0
    );
    says(
        &dir.ok(&format!("compare d6 d6:bonus=1 {grid} --format markdown")),
        "8 to 17 points higher at levels 2 and 3",
    );
    says(
        &dir.refused("compare d6 d20 --by levle"),
        "did you mean `level`",
    );
}

#[test]
fn a_rule_is_identical_to_itself_by_trials_alone() {
    let dir = TestDir::new();
    let verdict = |other: &str| {
        let question = format!("compare d6 {other} --engine simulate --trials 200 --hd 1,2");
        dir.json(&question)["comparisons"][0]["verdict"].clone()
    };
    assert_eq!(verdict("d6"), "identical");
    assert_ne!(verdict("d6:bonus=1"), "identical");
}
