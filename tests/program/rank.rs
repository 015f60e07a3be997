//! `rank`: rules in order of strength, and their worth in levels.

use std::collections::HashMap;

use crate::test_dir::{Row, TestDir, close, in_project, number, rows, says};

const SMALL: &str = "--level 1..4 --turn 5..8 --hd 2";

fn column<'a>(rows: &'a [Row], heading: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[heading].as_str()).collect()
}

fn variant(dir: &TestDir, name: &str, body: &str) {
    let text = format!("extends = 'd6'\ntitle = '{name}'\n{body}\n");
    dir.write(&format!("{}.toml", name.to_lowercase()), text);
}

#[test]
fn the_known_rankings_are_met() {
    let dir = TestDir::new();
    let expected = std::fs::read_to_string(in_project("tests/expected/rank.csv")).unwrap();
    let expected = rows(&expected);
    assert_eq!(expected.len(), 29);
    for case in expected.chunk_by(|one, next| one["arguments"] == next["arguments"]) {
        let found = dir.csv(&format!("rank {}", case[0]["arguments"]));
        assert_eq!(column(&found, "rule"), column(case, "rule"));
        for (found, expected) in found.iter().zip(case) {
            for heading in ["mean", "difference", "least", "most", "levels", "rank"] {
                close(number(&found[heading]), number(&expected[heading]));
            }
            assert_eq!(found["estimated"], "false");
        }
    }
}

#[test]
fn values_are_tried_one_at_a_time() {
    let dir = TestDir::new();
    let question = "rank percentile --vary group=3,5,10 --level 1..3 --turn 5..6 --hd 1 --count 30";
    let text = dir.ok(question);
    says(&text, "A group size of 3 is the strongest");
    says(&text, "19.5 of 30 creatures are turned or destroyed");
    says(&text, "against 6.3 as the rule stands.");
    let tried = dir.csv(&format!(
        "rank d6:bonus=1 --vary bonus=2 --vary roll=1d8 --metric success {SMALL}"
    ));
    let names = ["d6:bonus=1", "d6:bonus=2", "d6:bonus=1,roll=1d8"];
    assert_eq!(column(&tried, "rule"), names);
    says(&dir.refused("rank d6 d20 --vary bonus=1"), "takes one rule");
}

#[test]
fn one_rule_is_set_against_a_step_of_each_input() {
    let dir = TestDir::new();
    let inputs = "[inputs]\nsymbol = { default = 'wood', one_of = ['wood', 'iron', 'silver'] }\n\
                  edge = { default = 2, max = 2 }\n\
                  [values]\nroll = \"1d6 + edge + if(symbol == 'silver', 1, 0)\"";
    variant(&dir, "Mine", inputs);
    let steps = dir.csv(&format!("rank mine.toml --metric success {SMALL}"));
    let names = "mine mine:bonus=1 mine:proficiency=true mine:wis=1 mine:destroy_margin=4 \
                 mine:symbol=iron mine:symbol=silver mine:edge=1";
    assert_eq!(column(&steps, "rule").join(" "), names);
    let flipped = dir.csv(&format!("rank d6 --set proficiency=true {SMALL}"));
    assert!(column(&flipped, "rule").contains(&"d6:proficiency=false"));
}

#[test]
fn an_input_that_needs_another_is_not_called_worthless() {
    let dir = TestDir::new();
    for tried in ["", "--vary wis=1..3"] {
        let text = dir.ok(&format!("rank d6 {tried} {SMALL} --format markdown"));
        says(&text, "Wisdom modifier acts only with Righteous Turning");
        says(&text, "| A Wisdom modifier of +1 | not alone |");
    }
}

#[test]
fn a_rule_with_a_mistake_says_so_and_the_rest_stand() {
    let dir = TestDir::new();
    variant(&dir, "Slip", "values.roll = '1d6 +'");
    let run = dir.run(&format!("rank d6 slip.toml d6:bonus=1 {SMALL}"));
    assert_eq!(run.status, Some(1));
    says(&run.out, "The d6 with a bonus of +1 is the strongest");
    says(&run.out, "Slip Not ranked:");
    says(&run.err, "slip.toml");

    let csv = |rules| {
        rows(
            &dir.run(&format!(
                "rank {rules} {SMALL} --metric success --format csv"
            ))
            .out,
        )
    };
    assert_eq!(
        column(&csv("d6 slip.toml d6:bonus=1"), "rank"),
        ["2", "", "1"]
    );
    let unbased = csv("slip.toml d6 d6:bonus=1");
    assert_eq!(column(&unbased, "rank"), ["", "2", "1"]);
    assert_eq!(column(&unbased, "levels"), ["", "", ""]);

    dir.refused("rank slip.toml");
    for mistyped in ["d7", "absent.toml", "d6:bonsu=1"] {
        dir.refused(&format!("rank d6 {mistyped}"));
    }
}

#[test]
fn a_rule_that_cannot_meet_the_creatures_says_so() {
    let dir = TestDir::new();
    let run = dir.run(&format!("rank d6 srd5 d20 {SMALL}"));
    assert_eq!(run.status, Some(1));
    says(&run.out, "Not ranked: srd5 reads no Turn number");
    says(&run.out, "The d20 is the strongest");
    says(
        &dir.refused(&format!("compare d6 srd5 {SMALL}")),
        "reads no Turn number",
    );

    variant(&dir, "Capped", "inputs.bonus = { max = 1 }");
    let run = dir.run(&format!("rank d6 capped.toml d20 --set bonus=2 {SMALL}"));
    says(&run.out, "Not ranked: `bonus` cannot be `2`");
}

#[test]
fn the_standings_say_what_the_means_hide() {
    let dir = TestDir::new();
    variant(
        &dir,
        "Early",
        "inputs.bonus = { formula = 'if(level <= 2, 3, 0)' }",
    );
    variant(
        &dir,
        "Late",
        "inputs.bonus = { formula = 'if(level <= 2, 0, 2)' }",
    );
    variant(&dir, "Twin", "values.roll = '7 - 1d6'");
    variant(&dir, "Weak", "inputs.bonus = -1");
    let text =
        dir.ok("rank d6 early.toml late.toml twin.toml weak.toml --level 1..4 --turn 7..12 --hd 2");
    says(
        &text,
        "“Early” is best to level 2; “Late” is best from level 3",
    );
    says(&text, "“Twin” has the same figures as the d6");
    says(&text, "“Weak” are never better than “Late”");
    says(&text, "Weak A bonus of −1");
}

#[test]
fn worth_is_left_empty_where_the_curve_cannot_tell() {
    let dir = TestDir::new();
    let grid = "--level 1..4 --turn 5..6 --hd 1 --metric success";
    assert_eq!(
        dir.csv(&format!("rank d6 d6:bonus=9 {grid}"))[1]["levels"],
        ""
    );
    // This baseline has no figure past level 5.
    let table = "tables.edge = \"level edge\\n1-5 0\"\nvalues.roll = '1d6 + edge(level)'";
    variant(&dir, "Short", table);
    let ranks =
        dir.csv("rank short.toml d6:bonus=1 --level 1..4 --turn 5..10 --hd 1 --metric success");
    assert_eq!(ranks[1]["levels"], "1");
}

#[test]
fn a_fight_goes_by_the_rounds_denied_and_a_mixed_group_as_a_whole() {
    let dir = TestDir::new();
    let text = dir.ok("rank d6 d6:bonus=1 --level 1..2 --hd 2 --count 3 --fight 4");
    says(
        &text,
        "the share of rounds that the creatures lose averages",
    );
    let group = "--level 3 --against '2 skeleton, 2 ghoul' --metric removed --engine exact";
    let whole = &dir.csv(&format!("sweep d6 {group}"))[0];
    assert_eq!(whole["creature"], "all");
    let ranked = &dir.csv(&format!("rank d6 d20 {group}"))[0];
    close(number(&ranked["mean"]), number(&whole["exact"]));
}

/// The copies have the same odds, but roll other dice. Luck parts any of them
/// less than once in 100 rankings, so three of these 20 would do so once in 1,000.
#[test]
fn simulated_copies_are_level() {
    let dir = TestDir::new();
    let rolls = [
        "1d6",
        "7 - 1d6",
        "ceil(1d12 / 2)",
        "ceil(1d18 / 3)",
        "1d3 + 3 * (1d2 - 1)",
    ];
    for (at, roll) in rolls.iter().enumerate() {
        variant(&dir, &format!("c{at}"), &format!("values.roll = '{roll}'"));
    }
    let rules = "c0.toml c1.toml c2.toml c3.toml c4.toml";
    let question = "--level 2 --turn 6,7 --hd 2 --engine simulate --trials 400";
    let mut parted = 0;
    for seed in 1..=20 {
        let ranks = dir.csv(&format!("rank {rules} {question} --seed {seed}"));
        assert!(ranks.iter().all(|row| row["estimated"] == "true"));
        assert!(ranks.iter().any(|row| row["difference"] != "0"));
        parted += usize::from(ranks.iter().any(|row| row["rank"] != "1"));
    }
    assert!(parted < 3, "{parted}");
    says(
        &dir.ok(&format!("rank {rules} {question}")),
        "The trials cannot tell",
    );
    let apart = dir.csv(&format!("rank d6 d6:bonus=1 {question} --metric success"));
    assert_eq!(column(&apart, "rank"), ["2", "1"]);
}

#[test]
fn many_rules_are_ranked_and_too_many_refused() {
    let dir = TestDir::new();
    let question = "rank percentile --level 1,2 --turn 5 --hd 1 --metric success";
    let ranks = dir.csv(&format!("{question} --vary bonus=-60..-1"));
    let ranks: HashMap<_, _> = ranks
        .iter()
        .map(|row| (&*row["rule"], &*row["rank"]))
        .collect();
    assert_eq!(
        [ranks["percentile"], ranks["percentile:bonus=-60"]],
        ["1", "61"]
    );
    dir.ok(&format!("{question} --vary bonus=-20..-1 --out many.svg"));
    says(&dir.read("many.svg"), "only 16 are drawn");
    says(
        &dir.refused(&format!("{question} --vary bonus=1..1000000")),
        "limit of 200",
    );
    says(
        &dir.refused(&format!("rank {}", "d6 ".repeat(201))),
        "limit of 200",
    );
    says(
        &dir.refused("rank d6 d20 --level 1..100 --hd 1..1000 --count 1..20"),
        "limit of 2,000,000",
    );
}

#[test]
fn three_rules_are_compared_by_their_standings() {
    let text = TestDir::new().ok(&format!("compare d6 d20 d6:bonus=1 {SMALL} --engine exact"));
    assert!(text.starts_with("Standings"), "{text}");
    says(&text, "bonus of +1 is the strongest, worth a level");
    says(&text, "Each against the d6");
}

#[test]
fn a_report_on_many_rules_opens_with_their_standings() {
    let dir = TestDir::new();
    let rules = "bx bx:bonus=1 bx:bonus=2 bx:bonus=-1 bx:bonus=-2";
    let grid = "--level 1,2 --hd 2 --engine exact";
    let summary = dir.ok(&format!("report {rules} {grid}"));
    says(&summary, "B/X with a bonus of +2 is the strongest");
    let findings = dir.read("reports/README.md");
    let (opening, rest) = findings.split_once("\n## ").unwrap();
    says(opening, "| 5 | Turning in B/X | A bonus of −2 |");
    assert!(!rest.contains("What changes from"));
}

#[test]
fn what_the_figures_assume_has_a_column_where_they_do() {
    let dir = TestDir::new();
    let grid = "--level 1 --hd 1 --metric success";
    for (rule, assumes) in [("percentile", true), ("d6", false)] {
        for question in [
            format!("rank {rule} --vary bonus=1"),
            format!("fit {rule} --aim 50 --vary bonus=1"),
            format!("compare {rule} d20 --by level"),
        ] {
            let row = &dir.csv(&format!("{question} {grid}"))[0];
            assert_eq!(row.contains_key("assumed"), assumes, "{question}");
        }
    }
}

#[test]
fn the_conclusion_claims_no_more_than_there_is() {
    let dir = TestDir::new();
    for (rules, conclusion) in [
        ("d6 --vary bonus=1", "A bonus of +1 is worth a level:"),
        ("d6 --vary bonus=-1", "A bonus of −1 costs a level:"),
        (
            "d6 d6:bonus=-1",
            "with a bonus of −1, which is worth a level less.",
        ),
        (
            "percentile percentile:critical_bonus=1",
            "but about level with the percentile rule",
        ),
    ] {
        says(&dir.ok(&format!("rank {rules} {SMALL}")), conclusion);
    }
    // It loses 2 levels where they count for little, and gains 1 where they count for much.
    variant(
        &dir,
        "Base",
        "values.roll = '1d100'\nvalues.turn = 101\nvalues.margin = 'roll + level * level - turn'",
    );
    dir.write(
        "steep.toml",
        "extends = 'base.toml'\ntitle = 'Steep'\n\
         values.margin = 'roll + if(level == 3, 1, 81) - turn'",
    );
    let text = dir.ok("rank base.toml steep.toml --level 3,8 --hd 1 --metric success");
    says(&text, "Steep Its own formula for the margin −0.5†");
    says(&text, "† marks a worth that goes against the rank");
    says(&text, "a small lead is worth many levels where");
}

#[test]
fn rules_are_an_axis_of_a_table() {
    let dir = TestDir::new();
    let table = |options: &str| {
        let text = dir.ok(&format!(
            "table d6 d6:bonus=1 --hd 1 --format csv {options}"
        ));
        Vec::from_iter(
            text.lines()
                .map(|line| line.trim_end_matches(',').to_string()),
        )
    };
    let down = table("--rows rule --level 1..3 --turn 7 --cells percent");
    assert_eq!(down[1..], ["d6,17,33,50", "d6 with a bonus of +1,33,50,67"]);
    let across = table("--columns rule --level 1 --turn 6,7 --cells percent");
    assert_eq!(
        across,
        ["Turn number,d6,d6 with a bonus of +1", "6,33,50", "7,17,33"]
    );
    // Levels are merged only where they play the same under every rule.
    let merged = table("--rows rule --level 4..9 --turn 7 --cells percent --merge");
    assert_eq!(merged[0], "Rule,4,5,6+");
    let gaps = table("--rows rule --level 1,6 --turn 7 --cells difference");
    assert_eq!(gaps.len(), 2);
    assert!(gaps[1].starts_with("d6 with a bonus of +1,") && gaps[1].ends_with("17,0"));
}

#[test]
fn each_row_says_what_its_rule_changes() {
    let dir = TestDir::new();
    let changes = [
        (
            "inputs.bonus = { against = { ghoul = 2 } }",
            "A bonus of +2 against ghoul",
        ),
        ("encounter.attempts = 2", "Number of attempts: 2"),
        (
            "outcome = [{ name = 'destroy', when = false }]",
            "No “Destroy” result",
        ),
        (
            "outcome = [{ name = 'turn', turned = '1d4' }]",
            "Number turned on “Turn”: 1d4",
        ),
    ];
    for (body, words) in changes {
        variant(&dir, "Mine", body);
        let text = dir.ok("rank d6 mine.toml --creature ghoul --level 1");
        says(&text, &format!("Mine {words}"));
    }
    variant(&dir, "Mine", "inputs.bonus = 1");
    let text = dir.ok("rank bx mine.toml --creature ghoul --level 1");
    says(&text, "“Turning on a d6”, with a bonus of +1");
    says(
        &dir.ok("rank d6 d20 --creature ghoul --level 1 --format markdown"),
        "A roll of 1d20; a destroy margin of 9; its own formulas for the margin and the pool",
    );
}

#[test]
fn an_order_with_one_foe_is_shown_for_what_it_is() {
    let dir = TestDir::new();
    let table = |ghoul| format!("tables.edge = \"turn edge\\n<=6 0\\n7 {ghoul}\\n8+ 0\"");
    let roll = "values.roll = '1d20 + edge(turn)'\nvalues.margin = 'roll + level - turn - 5'";
    variant(&dir, "Base", &format!("{}\n{roll}", table(0)));
    dir.write(
        "hunters.toml",
        format!("extends = 'base.toml'\n{}", table(2)),
    );
    dir.write(
        "sure.toml",
        "extends = 'base.toml'\nvalues.roll = '1d20 + 1'",
    );
    let question =
        "rank base.toml hunters.toml sure.toml --level 1..3 --turn 5..9 --hd 1 --metric success";
    let text = dir.ok(question);
    says(&text, "Edge table: 2 for 7 under edge");
    says(&text, "“Hunters” is best against Turn number 7.");
    says(
        &dir.ok(&format!("{question} --format svg")),
        "less that under",
    );
}
