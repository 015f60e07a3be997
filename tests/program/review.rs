//! `review`, on the built-in rules and on tables with one slip each.

use serde_json::Value;

use crate::test_dir::{TestDir, says};

/// A 2d6 rule with this table.
fn with_table(table: &str) -> TestDir {
    let first_row = table
        .lines()
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap();
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        format!(
            r#"
[creature]
turns_as = {{ default = "{first_row}", row_of = "turning" }}
[tables]
turning = """
{table}
"""
[values]
roll = "2d6"
cell = "turning(turns_as, level)"
[[outcome]]
name = "destroy"
when = "cell == 'D'"
destroyed = "2d6"
[[outcome]]
name = "turn"
when = "beats(roll, cell)"
turned = "2d6"
[[outcome]]
name = "fail"
ends = true
"#
        ),
    );
    dir
}

fn findings(dir: &TestDir, question: &str, kind: &str) -> Vec<Value> {
    let review = dir.json(&format!("review {question}"));
    let mut findings = review["findings"].as_array().unwrap().clone();
    findings.retain(|finding| finding["kind"] == kind);
    findings
}

fn text(finding: &Value) -> &str {
    finding["text"].as_str().unwrap()
}

#[test]
fn the_percentile_rule_has_a_cliff_twins_and_slivers() {
    let review = TestDir::new().json("review percentile");
    let found = review["findings"].as_array().unwrap();
    let of = |kind: &'static str| found.iter().filter(move |finding| finding["kind"] == kind);
    let cliff = of("cliff").next().unwrap();
    assert_eq!(
        (&cliff["level"], &cliff["tier"]),
        (&9.into(), &"master".into())
    );
    says(text(cliff), "jumps from 0 to 55%");
    assert!(of("twins").any(|twins| text(twins).starts_with("Wild and median")));
    assert!(
        of("sliver").any(|sliver| text(sliver).contains("“Normal” comes up only on a roll of 4"))
    );
    assert_eq!(of("reversal").count(), 0);
}

#[test]
fn sound_rules_have_no_reversal() {
    let dir = TestDir::new();
    for question in [
        "bx",
        "bx --bestiary classic",
        "d6 --hd 1..9 --specials 0..2 --level 1..9",
    ] {
        dir.ok(&format!("review {question} --check"));
    }
    let answer = dir.ok("review d6 --check");
    says(&answer, "Nothing looks odd.");
    assert!(answer.lines().count() < 10, "{answer}");
}

#[test]
fn a_level_that_does_worse_is_found_and_fails_the_check() {
    let dir = with_table("undead 1 2 3 4 5+\nSkeleton 7 5 9 T D\nWight - 11 9 9 7");
    let [slip] = &findings(&dir, "mine.toml", "reversal")[..] else {
        panic!("one slip is one finding");
    };
    assert_eq!(
        (&slip["level"], &slip["turns_as"]),
        (&3.into(), &"Skeleton".into())
    );
    says(
        text(slip),
        "Level 3 does worse than level 2 against Skeleton",
    );
    says(text(slip), "from 83% to 28%");
    assert_eq!(dir.run("review mine.toml --check").status, Some(1));
    dir.ok("review mine.toml");
    dir.ok("review mine.toml --check --level 3..14");
    assert_eq!(findings(&dir, "mine.toml --level 3,2", "reversal").len(), 1);
}

#[test]
fn a_slip_is_found_in_any_row_and_in_either_direction() {
    let dir = with_table("undead 1 2 3+\nSkeleton 7 5 3\nGhoul 9 7 5\nWight 11 5 5\nLich - 11 9");
    let [slip] = &findings(&dir, "mine.toml", "reversal")[..] else {
        panic!("one slip is one finding");
    };
    says(text(slip), "Wight is easier than Ghoul at level 2");
    let upside_down = with_table("undead 1 2 3+\nLich - 11 9\nGhoul 9 7 5\nSkeleton 7 5 3");
    upside_down.ok("review mine.toml --check");
}

#[test]
fn a_stronger_creature_that_is_easier_is_found() {
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        "extends = 'd6'\n[values]\nturn = '3 + hd - if(hd == 5, 3, 0)'\n",
    );
    let slips = findings(&dir, "mine.toml --hd 1..8 --level 1..6", "reversal");
    assert_eq!(slips[0]["hd"], 5);
    says(text(&slips[0]), "5 HD is easier than 4 HD");
    // Neither of these is the stronger.
    dir.ok(r#"review mine.toml --hd "4*,5" --check"#);
}

#[test]
fn levels_that_gain_nothing_are_one_finding() {
    let dir = with_table("undead 1 2 3 4 5+\nSkeleton 7 7 5 3 T\nWight 11 11 11 9 7");
    let [dead] = &findings(&dir, "mine.toml --level 1..9", "dead")[..] else {
        panic!("they are grouped");
    };
    says(text(dead), "Levels 2 and 6 to 9 gain nothing");
}

#[test]
fn attempts_are_ignored() {
    let dir = TestDir::new();
    dir.ok("review d6 --hd 1 --metric attempts,success --check");
    says(
        &dir.refused("review d6 --metric attempts"),
        "ignores attempts",
    );
}

#[test]
fn a_finding_has_hit_dice_only_if_it_goes_by_them() {
    let dir = TestDir::new();
    let cliff = &findings(&dir, "bx --level 1..6", "cliff")[0];
    assert_eq!(cliff["turns_as"], "Skeleton");
    for cell in cliff["cells"].as_array().unwrap().iter().chain([cliff]) {
        assert!(cell["hd"].is_null(), "{cell}");
    }
    let chosen = &findings(&dir, "bx --level 1..7 --hd 1,2", "cliff")[0];
    assert_eq!(chosen["hd"], 1);
}
