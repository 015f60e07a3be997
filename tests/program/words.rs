//! What `compare`, `odds`, `roll` and `fit` say, as a designer reads it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::test_dir::{PROGRAM, TestDir, says};

fn dir() -> TestDir {
    TestDir::with("tests/misleading")
}

/// The first paragraph under the heading.
fn opening(dir: &TestDir, command: &str) -> String {
    let text = dir.ok(&format!("{command} --format markdown"));
    text.split("\n\n").nth(1).unwrap().into()
}

#[track_caller]
fn never_says(text: &str, phrase: &str) {
    assert!(!text.contains(phrase), "`{phrase}` is in:\n{text}");
}

#[test]
fn a_comparison_opens_with_its_direction_and_size() {
    let grid = "--hd 1..2 --turn 3..16 --engine exact";
    assert_eq!(
        opening(&dir(), &format!("compare d20 d6 {grid}")),
        "The d6 is a little harsher than the d20: the chance of success is 2 points lower on easy \
         rolls, and 10 lower on the hardest. The gap is widest when the Turn number is 7 above the \
         level: there, a 10% long shot under the d20 has no chance under the d6. The gap is over 5 \
         points in 30 of the 196 matchups of level and Turn number, and averages 1.9 points, or 5.4 \
         where the roll matters."
    );
    let reversed = opening(&dir(), &format!("compare d6 d20 {grid}"));
    assert!(
        reversed.starts_with("The d20 is a little kinder than the d6"),
        "{reversed}"
    );
}

#[test]
fn a_rule_is_called_by_its_title_and_its_settings_in_words() {
    let told = dir().ok("compare d6 d20:destroy_margin=3 --hd 1 --turn 3..16 --engine exact");
    says(
        &told,
        "The d20 with a destroy margin of 3 is much kinder than the d6: the chance to destroy is up to 40 points higher.",
    );
    never_says(&told, "destroy_margin");
}

#[test]
fn rules_that_cross_are_not_called_kinder_or_harsher() {
    let told = opening(
        &dir(),
        "compare d6 percentile --hd 1 --turn 3..16 --metric success --engine exact",
    );
    says(
        &told,
        "up to 50 points lower than under the d6, but up to 45 higher in other matchups",
    );
    never_says(&told, "kinder");
    never_says(&told, "harsher");
}

/// A bonus makes success likelier, and the wider margin makes destruction less so.
#[test]
fn a_rule_is_not_called_harsher_if_it_gains_in_another_way() {
    let told = opening(
        &dir(),
        "compare d6 d6:bonus=1,destroy_margin=7 --hd 1 --engine exact",
    );
    says(
        &told,
        "the chance to destroy is up to 50 points lower than under the d6.",
    );
    says(&told, "The chance of success is up to 17 points higher.");
    never_says(&told, "harsher");
}

#[test]
fn the_widest_difference_leads_in_whichever_metric_it_lies() {
    let told = opening(
        &dir(),
        "compare bx once.toml --bestiary classic --engine exact",
    );
    let headline = told.split(". ").next().unwrap();
    says(headline, "much harsher");
    says(
        headline,
        "the chance to clear the group is up to 100 points lower",
    );
    says(&told, "The chance of success is the same.");
}

#[test]
fn named_results_are_compared_too() {
    let dir = dir();
    let command = "compare stun.toml stun.toml:need=2 --hd 1 --level 1 --engine exact";
    let told = opening(&dir, command);
    says(&told, "4.5 more creatures are stunned");
    says(
        &told,
        "The number rises from 5 to 9.5. Nothing else changes.",
    );
    let last = dir.csv(command).pop().unwrap();
    assert_eq!([&last["metric"], &last["difference"]], ["stunned", "4.5"]);
}

#[test]
fn a_result_that_only_one_rule_has_is_told_but_is_not_in_the_data() {
    let dir = TestDir::with("rules/examples");
    let command = "compare d6 stun.toml --hd 1 --level 1 --engine exact";
    says(
        &opening(&dir, command),
        "unlike the d6, creatures can be stunned",
    );
    assert!(
        dir.csv(command)
            .iter()
            .all(|row| row["metric"] != "stunned")
    );
}

#[test]
fn rules_with_the_same_odds_are_called_identical() {
    let told = opening(&dir(), "compare d6 d6-control --hd 1..3 --engine exact");
    assert!(told.ends_with("are identical in all their odds."), "{told}");
}

/// The true gap is 1.7 points, which is well inside the luck of 200 trials.
#[test]
fn luck_is_not_called_a_difference() {
    let cell = "--level 3 --turn 5 --metric success --engine simulate --trials 200";
    let told = opening(&dir(), &format!("compare d20 d6 {cell}"));
    assert!(
        told.starts_with("The trials cannot tell the d6 and the d20 apart"),
        "{told}"
    );
}

#[test]
fn a_decimal_is_shown_where_it_changes_the_conclusion() {
    let told = opening(
        &dir(),
        "compare d20 d6 --hd 1 --turn 3..16 --metric cleared --engine exact",
    );
    says(&told, "up to 5.1 points lower");
}

#[test]
fn it_is_said_when_rules_face_a_mixed_group_differently() {
    for command in ["odds", "compare --engine exact"] {
        says(
            &dir().ok(&format!(
                "{command} bx d6 --level 3 --against '7 skeleton, 3 ghoul'"
            )),
            "one attempt faces every kind at once; under the d6, it faces one kind at a time.",
        );
    }
}

#[test]
fn odds_open_with_the_answer_and_show_no_formula() {
    let command = "odds d6 --level 3 --hd 2*";
    assert_eq!(
        opening(&dir(), command),
        "The first attempt succeeds 67% of the time. In the end, 4.5 of the 10 are turned or \
         destroyed on average, and all of them 25% of the time."
    );
    let told = dir().ok(command);
    says(
        &told,
        "The Turn number is 6: 3 to start, plus 2 (1 for each whole HD, up to 6)",
    );
    never_says(&told, "floor");
}

#[test]
fn a_roll_that_only_stuns_is_not_called_hopeless() {
    let told = dir().ok("odds stun.toml --level 1 --hd 1");
    says(
        &told,
        "On average, 5 are stunned. Nothing is turned or destroyed.",
    );
    says(&told, "On 11+, creatures are stunned.");
    never_says(&told, "No roll");
}

#[test]
fn figures_that_miss_a_stun_say_so() {
    let dir = dir();
    let cell = "--level 1 --hd 1 --engine exact";
    let left_out = "These figures leave out the creatures that are stunned.";
    for command in [
        "table stun.toml --cells percent",
        "compare stun.toml stun.toml:need=2 --metric success",
        "rank stun.toml stun.toml:need=2",
    ] {
        let told = dir.ok(&format!("{command} {cell}"));
        says(&told, left_out);
        never_says(&told.to_lowercase(), "success");
        never_says(&told, "Neither rule is ahead");
    }
    never_says(&dir.ok(&format!("compare d6 stun.toml {cell}")), "harsher");
    for command in ["table stun.toml", "compare stun.toml stun.toml:need=2"] {
        never_says(&dir.ok(&format!("{command} {cell}")), "leave out");
    }
}

#[test]
fn a_great_many_creatures_are_told_in_whole_numbers_with_commas() {
    let command = "odds srd5 --level 9 --hd 2 --count 4000 --engine simulate --trials 20";
    let told = dir().ok(command);
    says(&told, "against 4,000 creatures of 2 HD");
    let (mean, _) = told.split_once(" of the 4,000").unwrap();
    let mean = mean.rsplit(' ').next().unwrap();
    assert!(mean.contains(',') && !mean.contains('.'), "{told}");
}

#[test]
fn an_outcome_that_cannot_happen_is_left_out() {
    let odds = |tier| {
        dir().ok(&format!(
            "odds percentile --level 1 --hd 1 --set tier={tier}"
        ))
    };
    says(&odds("fractional"), "against fractional undead");
    never_says(&odds("lesser"), "fractional");
}

#[test]
fn a_near_miss_calls_for_an_action_point() {
    let cell = "percentile --level 6 --hd 1 --set tier=primary --set action_points=1 --count 1";
    let told = dir().ok(&format!("roll {cell} --dice 32,4,1"));
    says(&told, "marginal on 20 to 30; fail on 37+.");
    says(&told, "Turned (1d4): 1");
    for told in [told, dir().ok(&format!("odds {cell}"))] {
        says(&told, "31 to 36 calls for an action point");
    }
}

#[test]
fn a_fit_opens_with_the_best_settings_in_words() {
    let dir = TestDir::with("rules/examples");
    let search = "--vary sides=6,8 --vary bonus=-1..0 --hd 1 --turn 3..16";
    assert_eq!(
        opening(&dir, &format!("fit small-die.toml --to d20 {search}")),
        "“The d6 rule on any die” comes nearest with 6 sides and a bonus of 0: it misses by 1.9 \
         points on average, and at worst is 10 points lower than the d20 at level 1 against Turn \
         number 8. It is more than 5 points off in 30 of 196 matchups."
    );
    says(
        &dir.ok("fit d6 --to d6:bonus=1 --vary bonus=0..2 --hd 1"),
        "With a bonus of +1, the d6 matches the d6 with a bonus of +1, in the chance",
    );
}

#[test]
fn one_slow_encounter_warns_of_a_long_run() {
    let dir = dir();
    // Half an hour's work, so that a much faster machine still warns.
    let line = "odds slow.toml --level 2 --hd 4 --count 10000 --engine simulate \
                --trials 2000000 --threads 1";
    let mut command = dir.command(PROGRAM, line);
    let mut run = command.stderr(Stdio::piped()).spawn().unwrap();
    let messages = BufReader::new(run.stderr.take().unwrap());
    let (sender, first) = mpsc::channel();
    std::thread::spawn(move || sender.send(messages.lines().next()));
    let first = first.recv_timeout(Duration::from_secs(120));
    run.kill().unwrap();
    run.wait().unwrap();
    says(
        &first.unwrap().unwrap().unwrap(),
        "this run will take about",
    );
}

#[test]
fn a_mean_is_not_rounded_up_to_the_whole_group() {
    let dir = TestDir::with("workbench/starters");
    let told = |question| dir.ok(&format!("{question} --level 3 --hd 1/2 --count 10"));
    says(&told("odds holy-fire.toml"), "over 9.9 of the 10 are");
    says(&told("spread holy-fire.toml"), "The average is >9.9.");
    let ranked = told("rank holy-fire.toml d20:bonus=-9 --metric removed");
    says(&ranked, "over 9.9 of 10 creatures");
    let sure = dir.ok("rank d6 d6:bonus=1 --level 14 --hd 1 --count 2 --metric removed");
    says(&sure, "2 of 2 creatures");
}
