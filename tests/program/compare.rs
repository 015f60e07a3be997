//! The two claims, from `compare`.

use serde_json::Value;

use crate::test_dir::{TestDir, close, number, says};

fn comparison(arguments: &str) -> Value {
    TestDir::new().json(&format!("compare {arguments}"))["comparisons"][0].take()
}

fn figure(comparison: &Value, key: &str) -> f64 {
    comparison[key].as_f64().unwrap()
}

#[test]
fn the_d6_against_the_d20_in_success() {
    let found = comparison("d20 d6 --hd 1 --turn 3..16 --metric success --engine exact");
    assert_eq!(found["verdict"], "different");
    for (key, cells) in [
        ("cells", 196),
        ("cells_beyond", 30),
        ("cells_at_tolerance", 12),
        ("cells_impossible_in_other", 9),
        ("cells_contested", 69),
        ("cells_other_ahead", 0),
    ] {
        assert_eq!(found[key], cells, "{key}");
    }
    close(figure(&found, "max_gap"), 0.1);
    assert_eq!(
        ["mean_gap", "mean_gap_contested"].map(|key| (figure(&found, key) * 1000.0).round()),
        [19.0, 54.0]
    );
}

#[test]
fn the_answer_depends_on_the_question() {
    for (arguments, key, points, places) in [
        ("d20 d6 --metric destroy", "max_gap", 10.0, 6),
        (
            "d20:destroy_margin=3 d6 --metric destroy",
            "max_gap",
            40.0,
            6,
        ),
        ("d20 d6 --metric cleared", "max_gap", 5.098, 3),
        ("d20 d6 --metric cleared --count 1", "max_gap", 10.0, 6),
        (
            "d20 d6 --metric success --set proficiency=true",
            "other_lead",
            15.0,
            6,
        ),
        (
            "d20 d6 --metric cleared --set proficiency=true",
            "other_lead",
            80.3,
            1,
        ),
    ] {
        let found = figure(&comparison(&format!("{arguments} --engine exact")), key) * 100.0;
        assert!(
            (found - points).abs() <= 0.5 / 10_f64.powi(places),
            "{arguments}: {found}"
        );
    }
}

#[test]
fn a_gap_of_exactly_the_tolerance_is_within_it() {
    let status = |arguments| {
        TestDir::new()
            .run(&format!(
                "compare {arguments} --hd 1 --turn 3..16 --engine exact --check"
            ))
            .status
    };
    assert_eq!(status("d20 d6 --tolerance 10"), Some(0));
    assert_eq!(status("d20 d6 --tolerance 9.99"), Some(1));
    assert_eq!(status("d6 d6-control --tolerance 0"), Some(0));
    assert_eq!(
        comparison("d6 d6-control --engine exact")["verdict"],
        "identical"
    );
}

/// The widest gap is 10 points. Each verdict is wrong less than once in 20, and far less at these margins.
#[test]
fn trials_alone_claim_only_what_they_show() {
    let cells = "d20 d6 --level 3 --hd 1 --turn 3..12 --metric success --engine simulate";
    for (arguments, verdict) in [
        ("--tolerance 5", "different"),
        ("--tolerance 12", "equivalent"),
        ("--tolerance 10", "undecided"),
        ("--tolerance 12 --trials 30", "undecided"),
    ] {
        assert_eq!(
            comparison(&format!("{cells} {arguments}"))["verdict"],
            verdict,
            "{arguments}"
        );
    }
}

#[test]
fn the_book_is_one_step_harder_than_the_formula() {
    let dir = TestDir::new();
    let command = "compare acks d20 --bestiary classic --metric success --engine exact";
    let mut easier = dir.csv(command);
    easier.retain(|row| number(&row["difference"]) > 0.0 && row["level"] == "5");
    easier
        .iter()
        .for_each(|row| close(number(&row["difference"]), 0.15));
    let easier: Vec<_> = easier
        .iter()
        .map(|row| format!("{} {}", row["creature"], row["hd"]))
        .collect();
    assert_eq!(
        easier,
        [
            "Ghoul 2",
            "Wight 3",
            "Wraith 4",
            "Mummy 5",
            "Spectre 6",
            "Vampire 7"
        ]
    );
    says(
        &dir.ok(command),
        "Ghoul, Wight, Wraith, Mummy, Spectre and Vampire 7**** come out one step easier.",
    );
}

#[test]
fn it_is_noted_when_the_rules_allow_different_attempts() {
    says(
        &TestDir::new().ok("compare d6 srd35 --hd 1..3 --engine exact"),
        "allows up to 3 attempts, while the d6 allows attempts until one fails.",
    );
}

#[test]
fn an_axis_of_turn_numbers_hides_no_formula_unsaid() {
    let dir = TestDir::new();
    let compared = |grid| {
        dir.ok(&format!(
            "compare d6 d6:turn=hd+4 --metric success --engine exact {grid}"
        ))
    };
    says(
        &compared(""),
        "identical in the chance of success. But that is at equal Turn numbers",
    );
    let by_creature = compared("--hd 1..12");
    assert!(
        by_creature.contains("up to 67 points") && !by_creature.contains("equal Turn"),
        "{by_creature}"
    );
    says(
        &dir.run("sweep d6:turn=hd+4 --level 1 --engine exact").err,
        "Turn number is not used",
    );
    assert_eq!(dir.run("sweep d6 d20 --level 1 --engine exact").err, "");
}
