//! `spread`, and outcomes as metrics.

use std::collections::BTreeMap;

use crate::test_dir::{Row, TestDir, close, number, says};

const STUNS: &str = r#"
[results]
stunned = "Reels for a round"
[encounter]
attempts = 2
[[outcome]]
name = "stun"
when = "1d6 >= 5"
stunned = 2
[[outcome]]
name = "near miss"
"#;

#[test]
fn the_d6_removes_none_and_all_as_often_as_it_should() {
    let rows = TestDir::new().csv("spread d6 --level 3 --hd 2* --fractions");
    let fraction = |value: &str| {
        let row = rows.iter().find(|row| row["value"] == value).unwrap();
        row["fraction"].clone()
    };
    assert_eq!(fraction("0"), "1/3");
    assert_eq!(fraction("10"), "150013126301/595077871104");
    assert_eq!(rows[0]["at_least"], "1");
    close(number(&rows[1]["at_least"]), 2.0 / 3.0);
}

#[test]
fn the_columns_are_the_cells_and_then_those_of_dice() {
    let csv =
        TestDir::new().ok("spread d6 --level 3 --hd 2 --engine both --trials 100 --format csv");
    assert_eq!(
        csv.lines().next().unwrap(),
        "rule,level,turn,hd,specials,count,of,value,probability,at_least,estimate,low,high,trials"
    );
}

/// A disagreement between the engines would be a warning.
#[test]
fn every_spread_sums_to_one_and_has_its_metrics_mean() {
    let dir = TestDir::new();
    dir.write("stuns.toml", STUNS);
    let grids = [
        ("d6 percentile srd5", "--level 2,6 --hd 1,3 --count 6"),
        ("d6 srd5", r#"--level 6 --against "3x1, 2x3*""#),
    ];
    let asked = ["removed", "destroyed", "affected", "attempts"]
        .into_iter()
        .flat_map(|of| grids.map(|(rules, grid)| (of, rules, grid)))
        .chain([("stunned", "stuns.toml", "--level 1 --hd 1")]);
    for (of, rules, grid) in asked {
        let question = format!("{rules} {grid} --engine both --trials 2000 --format csv");
        let run = dir.run(&format!("spread {question} --of {of}"));
        assert!(!run.err.contains("disagree"), "{}", run.err);
        let cell = |row: &Row| ["rule", "creature", "level", "hd"].map(|key| row.get(key).cloned());
        let mut sums = BTreeMap::<_, [f64; 3]>::new();
        for row in crate::test_dir::rows(&run.out) {
            let [total, mean, estimate] = sums.entry(cell(&row)).or_default();
            *total += number(&row["probability"]);
            *mean += number(&row["probability"]) * number(&row["value"]);
            *estimate += number(&row["estimate"]) * number(&row["value"]);
        }
        let mut means = crate::test_dir::rows(&dir.ok(&format!("sweep {question} --metric {of}")));
        means.retain(|row| !row["exact"].is_empty());
        assert_eq!(sums.len(), means.len(), "{of}: {question}");
        for row in means {
            let [total, mean, estimate] = sums[&cell(&row)];
            close(total, 1.0);
            close(mean, number(&row["exact"]));
            close(estimate, number(&row["estimate"]));
        }
    }
}

#[test]
fn a_named_result_is_counted_over_all_attempts() {
    let dir = TestDir::new();
    dir.write("stuns.toml", STUNS);
    let rows = dir.csv("spread stuns.toml --of stunned --level 1 --hd 1 --fractions");
    let spread = rows.iter().map(|row| (&*row["value"], &*row["fraction"]));
    assert_eq!(
        Vec::from_iter(spread),
        [("0", "4/9"), ("2", "4/9"), ("4", "1/9")]
    );
}

#[test]
fn the_text_leads_with_none_and_all() {
    let dir = TestDir::new();
    let text = dir.ok("spread d6 d20 --level 3 --hd 2* --format markdown");
    says(
        &text,
        "none are turned or destroyed 33% of the time, and all of them 25% of the time",
    );
    says(&text, "| 10 | 25.2% | 25.2% |");
    says(
        &dir.ok("spread d6 --level 1..7 --hd 2"),
        "Here are 7 encounters in brief",
    );
}

#[test]
fn a_chart_has_a_panel_for_each_encounter_up_to_a_limit() {
    let dir = TestDir::new();
    let svg = dir.ok("spread d6 d20 --level 2,3 --hd 2 --format svg");
    for text in ["Level 2", "Level 3", "Chance (%)"] {
        says(&svg, text);
    }
    says(
        &dir.refused("spread d6 --hd 1..4 --format svg"),
        "at most 24 encounters",
    );
}

#[test]
fn only_a_count_has_a_spread() {
    let dir = TestDir::new();
    says(
        &dir.refused("spread d6 --of success"),
        "not a number of creatures or attempts",
    );
    says(
        &dir.refused("spread d6 --of remved"),
        "did you mean `removed`",
    );
}

#[test]
fn the_daystar_priests_outcomes_are_metrics() {
    let metrics = "outcome:critical,outcome:normal,outcome:marginal,outcome:fail";
    let rows = TestDir::with("rules/examples").csv(&format!(
        "sweep daystar.toml --level 1 --hd 1 --set tier=lesser --metric {metrics} --trials 200"
    ));
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &*row["exact"])),
        ["0.19", "0.4", "0.11", "0.3"]
    );
}

/// A d20 under 11 or 13 fails the save. With three creatures, any one failing would be likelier.
#[test]
fn an_outcome_of_each_creature_is_the_first_ones_for_each_kind() {
    let dir = TestDir::new();
    dir.write("list.csv", "name,hd,save\nrat,1,0\nlich,10,4\n");
    let rows = dir.csv(
        r#"sweep srd5 --level 5 --bestiary list.csv --against "3 rat, 3 lich" --metric outcome:destroy,outcome:turn --engine exact"#,
    );
    let chances = rows.iter().map(|row| (&*row["creature"], &*row["exact"]));
    assert_eq!(
        Vec::from_iter(chances),
        [
            ("all", ""),
            ("all", ""),
            ("rat", "0.5"),
            ("rat", "0"),
            ("lich", "0"),
            ("lich", "0.3")
        ]
    );
}

#[test]
fn an_outcome_is_a_metric_for_every_command() {
    let dir = TestDir::new();
    dir.write("stuns.toml", STUNS);
    let asked = "--level 1 --turn 6 --hd 1 --metric outcome:fail";
    says(&dir.ok(&format!("table d6 {asked} --format csv")), "67");
    says(&dir.ok(&format!("odds d6 {asked}")), "66.");
    says(&dir.ok(&format!("chart d6 {asked}")), "“Fail”");
    let compared = dir.json(&format!("compare d6 d20 {asked} --engine exact"));
    close(
        compared["comparisons"][0]["max_gap"].as_f64().unwrap(),
        2.0 / 3.0 - 0.6,
    );
    let best = dir.csv(&format!("fit d6 --to d6:bonus=1 --vary bonus=0..2 {asked}"));
    assert_eq!(best[0]["bonus"], "1");
    let spelled =
        dir.csv("sweep stuns.toml --level 1 --hd 1 --metric outcome:Near_Miss --engine exact");
    assert_eq!(spelled[0]["metric"], "outcome:near miss");
    says(&dir.refused("sweep d6 --metric fail"), "`outcome:fail`");
    says(
        &dir.refused("compare d6 stuns.toml --metric outcome:stun"),
        "no outcome `stun`",
    );
}
