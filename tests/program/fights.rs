//! Whole fights, against answers that were computed apart from turnodds.

use std::fs;

use crate::test_dir::{Row, TestDir, close, in_project, number, rows, says};

const METRICS: [&str; 8] = [
    "success",
    "destroy",
    "affected",
    "cleared",
    "removed",
    "destroyed",
    "attempts",
    "denied",
];

fn dir() -> TestDir {
    TestDir::with("rules/examples")
}

/// Holds both engines to some metrics of one encounter.
///
/// An estimate may miss by four times its 95% interval's reach. A sound one misses by more about
/// once in five million, when an event is too rare to be seen, and otherwise far less often.
#[track_caller]
fn check(dir: &TestDir, encounter: &str, expected: &[(&str, f64)]) {
    let metrics: Vec<&str> = expected.iter().map(|(metric, _)| *metric).collect();
    let metrics = metrics.join(",");
    let found = dir.csv(&format!(
        "sweep {encounter} --metric {metrics} --engine both --trials 20000"
    ));
    assert!(found.len() >= expected.len(), "{encounter}");
    // A mixed group as a whole comes before its kinds.
    for (row, &(metric, truth)) in found.iter().zip(expected) {
        let estimate = number(&row["estimate"]);
        let reach = (number(&row["high"]) - estimate).max(estimate - number(&row["low"]));
        let is_right = row["metric"] == metric
            && (number(&row["exact"]) - truth).abs() <= 1e-9
            && (estimate - truth).abs() <= 4.0 * reach + 1e-9;
        assert!(is_right, "{encounter}: {truth} is expected of {row:?}");
    }
}

fn column(rows: &[Row], name: &str) -> Vec<String> {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn both_engines_give_the_expected_figures() {
    let dir = dir();
    let expected = fs::read_to_string(in_project("tests/expected/fights.csv")).unwrap();
    let expected = rows(&expected);
    assert_eq!(expected.len(), 48);
    for row in expected {
        let rule = row["rule"].trim_start_matches("rules/examples/");
        let given = METRICS
            .into_iter()
            .filter(|&metric| !row[metric].is_empty());
        let figures: Vec<_> = given.map(|metric| (metric, number(&row[metric]))).collect();
        check(&dir, &format!("{rule} {}", row["options"]), &figures);
    }
}

#[test]
fn each_short_example_gives_its_fraction() {
    let dir = dir();
    for (encounter, metric, fraction) in [
        ("two-blasts.toml --hd 1 --count 1", "cleared", "29/36"),
        ("budget.toml --against '2x1, 2x2'", "success", "351/400"),
        ("budget.toml --against '2x2, 2x1'", "removed", "13/10"),
        ("random-target.toml --against '1x1, 1x4'", "success", "7/24"),
        ("until-it-works.toml --hd 1 --count 1", "attempts", "12/7"),
        ("until-it-works.toml --hd 1 --count 1", "cleared", "1"),
        ("hurt-as-it-flees.toml --hd 1 --count 3", "hurt", "1"),
        ("hurt-as-it-flees.toml --hd 1 --count 3", "removed", "1"),
        (
            "stun-for-a-time.toml --hd 1 --count 2 --fight 4",
            "denied",
            "1/4",
        ),
        (
            "stun-for-a-time.toml --hd 1 --count 2 --fight 4",
            "removed",
            "0",
        ),
    ] {
        let encounter = format!("{encounter} --level 1");
        check(&dir, &encounter, &[(metric, number(fraction))]);
        let found = dir.csv(&format!(
            "sweep {encounter} --metric {metric} --engine exact --fractions"
        ));
        assert_eq!(found[0]["fraction"], fraction, "{encounter}");
    }
}

/// Each of these turns its one creature in the first round, with no roll or a sure one.
#[test]
fn built_in_rules_state_their_durations() {
    let dir = dir();
    for (rule, rounds_lost) in [
        ("d6:destroy_margin=99 --level 9", 10.0),
        ("d20:destroy_margin=99 --level 9", 10.0),
        ("acks:turns_as=skeleton --level 4", 10.0),
        ("srd35:bonus=30 --level 1", 10.0),
        ("srd5:bonus=30 --level 2", 10.0),
        ("srd52:bonus=30 --level 2", 10.0),
        ("osric:turns_as=skeleton --level 4", 7.5),
        ("osric3:turns_as=skeleton --level 4", 7.5),
        ("d6-control:destroy_margin=99 --level 9", 20.0),
        ("d20-control:destroy_margin=99 --level 9", 20.0),
        ("bx --level 2", 20.0),
        ("bfrpg --level 8", 20.0),
        ("dark-dungeons --level 2", 20.0),
        ("percentile:bonus=200 --level 1", 20.0),
    ] {
        let line = format!(
            "sweep {rule} --hd 1 --count 1 --rounds 1 --fight 20 --metric denied --engine exact"
        );
        let denied = number(&dir.csv(&line)[0]["exact"]);
        assert!(
            (denied - rounds_lost / 20.0).abs() < 1e-9,
            "{rule}: {denied}"
        );
    }
}

#[test]
fn creatures_that_are_sure_to_fall_at_once_lose_every_round() {
    let line = "sweep d6 --level 14 --hd 1 --count 2 --fight 7 --metric denied --engine exact";
    assert_eq!(dir().csv(line)[0]["exact"], "1");
}

#[test]
fn odds_of_a_fight_tell_the_rounds_that_are_lost() {
    let told = dir().ok("odds stun-for-a-time.toml --level 1 --hd 1 --count 2 --fight 4");
    says(&told, "The creatures lose 25% of their rounds.");
}

#[test]
fn a_duration_is_checked_even_with_no_fight() {
    let dir = dir();
    let rule = "extends = 'd6'\noutcome = [{ name = 'turn', for_rounds = 'margin' }]";
    dir.write("brief.toml", rule);
    let checked = dir.run("rules check brief.toml --level 1 --hd 1");
    assert_ne!(checked.status, Some(0));
    says(&checked.err, "less than 1 round");
}

#[test]
fn denied_needs_a_fight() {
    let dir = dir();
    for command in ["sweep d6", "table d6", "compare d6 d20", "odds d6"] {
        let message = dir.refused(&format!("{command} --level 3 --hd 1 --metric denied"));
        says(&message, "--fight");
    }
}

#[test]
fn the_length_of_a_fight_is_an_axis() {
    let line =
        "sweep stun-for-a-time.toml --level 1 --hd 1 --fight 1,2,8 --metric denied --engine exact";
    let found = dir().csv(line);
    assert_eq!(column(&found, "fight"), ["1", "2", "8"]);
    assert_eq!(column(&found, "exact"), ["0.5", "0.5", "0.125"]);
}

#[test]
fn only_a_rule_with_hit_points_tells_their_spellings_apart() {
    let dir = dir();
    let grid = "--level 1 --hd 1,1+1,1d4 --count 1 --metric cleared --engine exact";
    let found = dir.csv(&format!("sweep two-blasts.toml {grid}"));
    assert_eq!(column(&found, "hp"), ["1d8", "1d8+1", "1d4"]);
    // 2d6 falls short of 3 to 9 hit points in 1, 3, 6, 10, 15, 21 and 26 ways of 36.
    let cleared = [1.0 - 56.0 / 288.0, 1.0 - 82.0 / 288.0, 1.0 - 4.0 / 144.0];
    for (row, cleared) in found.iter().zip(cleared) {
        close(number(&row["exact"]), cleared);
    }
    let found = dir.csv(&format!("sweep d6 {grid}"));
    assert!(
        found.len() == 1 && !found[0].contains_key("hp"),
        "{found:?}"
    );
}

#[test]
fn hit_points_come_from_a_setting_or_a_column() {
    let dir = dir();
    dir.write(
        "list.csv",
        "name,hd,hp\nOld,1,12\nRolled,1,1d2+10\nPlain,1,\n",
    );
    let grid = "--level 1 --count 1 --metric cleared --engine exact";
    let found = dir.csv(&format!("sweep two-blasts.toml --bestiary list.csv {grid}"));
    assert_eq!(column(&found, "hp"), ["12", "1d2+10", "1d8"]);
    close(number(&found[0]["exact"]), 1.0 / 36.0);
    close(number(&found[1]["exact"]), 2.0 / 36.0);
    let found = dir.csv(&format!(
        "sweep two-blasts.toml --hd 1 --set hp=12,1d2+10 {grid}"
    ));
    assert_eq!(column(&found, "hp"), ["12", "1d2+10"]);
    close(number(&found[1]["exact"]), 2.0 / 36.0);
    let found = dir.csv(&format!("sweep two-blasts.toml:hp=1d2+10 --hd 1 {grid}"));
    close(number(&found[0]["exact"]), 2.0 / 36.0);
}

#[test]
fn a_files_own_names_win() {
    let dir = dir();
    let rule = r#"
        inputs = { fight = 1, hp = 2 }
        values.wounds = "fight + hp"
        results = { damage = "", denied = "" }
        counters.until = 0
        encounter.attempts = 2
        [[outcome]]
        name = "all"
        damage = "wounds"
        denied = "until"
        until = 4
    "#;
    dir.write("own.toml", rule);
    let line =
        "sweep own.toml --level 1 --hd 1 --metric damage,denied --engine exact --set fight=1,2";
    let found = dir.csv(line);
    assert_eq!(column(&found, "exact"), ["6", "4", "8", "4"]);
    assert!(!found[0].contains_key("hp"));
    let found = dir.csv(&format!("{line} --fight 1,2"));
    assert_eq!(column(&found[..2], "fight"), ["1", "1"]);
    assert_eq!(column(&found[4..6], "fight_"), ["2", "2"]);
}

/// Each attempt works half the time, and then every second one only.
#[test]
fn retries_that_are_sure_to_end_are_solved_however_they_loop() {
    let dir = dir();
    let outcomes = r#"
        [[outcome]]
        name = "turn"
        when = "ready and 1d2 == 2"
        turned = 1
        [[outcome]]
        name = "fail"
    "#;
    let by_counter = format!("counters.ready = false\n{outcomes}ready = 'not ready'");
    let by_number = format!("values.ready = 'mod(attempt, 2) == 0'\n{outcomes}");
    for rule in [by_counter, by_number] {
        dir.write("loop.toml", rule);
        let expected = [("attempts", 4.0), ("cleared", 1.0)];
        check(&dir, "loop.toml --level 1 --hd 1 --count 1", &expected);
    }
    let never = "sweep until-it-works.toml:roll=1d6 --level 1 --hd 1";
    says(&dir.refused(never), "attempts could repeat for ever");
}

#[test]
fn the_exact_engine_gives_way_to_the_simulator() {
    let dir = dir();
    let cell = "channel.toml --level 5 --hd 4 --metric removed";
    let message = dir.refused(&format!("sweep {cell} --engine exact"));
    says(&message, "10,000 ways for the creatures to stand");
    // Creatures fall alike however many they are, so one gives the mean of ten thousand.
    let one = dir.csv(&format!("sweep {cell} --count 1 --engine exact"));
    let all = dir.csv(&format!(
        "sweep {cell} --count 10000 --engine simulate --trials 300"
    ));
    let estimate = number(&all[0]["estimate"]);
    let reach = number(&all[0]["high"]) - number(&all[0]["low"]);
    assert!((estimate - 10_000.0 * number(&one[0]["exact"])).abs() < 2.0 * reach);
}

#[test]
fn sizes_past_a_limit_are_refused() {
    let dir = dir();
    for (arguments, limit) in [
        ("d6 --fight 1001", "limit of 1 to 1,000"),
        ("d6 --fight 0", "limit of 1 to 1,000"),
        (
            "channel.toml --set hp=20000d6",
            "limit of 1,000,000 points, from up to 10,000 dice",
        ),
        (
            "channel.toml --set hp=10000d1000",
            "limit of 1,000,000 points",
        ),
    ] {
        says(
            &dir.refused(&format!("sweep {arguments} --level 1 --hd 1")),
            limit,
        );
    }
}

#[test]
fn roll_tells_a_fight_round_by_round() {
    let dir = dir();
    // Five of ten are turned, the next attempt fails, and the five come back after round 10.
    let line = "roll d6 --level 3 --hd 2* --fight 12 --dice 4,10,2";
    let story = dir.json(line);
    let rounds = story["rounds"].as_array().unwrap();
    let each = |key: &str| Vec::from_iter(rounds.iter().map(|round| round[key].as_i64().unwrap()));
    assert_eq!(each("lost"), [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 0, 0]);
    assert_eq!(each("back"), [0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0]);
    let told = dir.ok(line);
    for sentence in [
        "In a fight of 12 rounds, the creatures lose 50 of their 120 rounds.",
        "Rounds 3 to 9",
        "5 of the 10 lose these rounds: 5 turned.",
        "At the end of the round, 5 creatures come back.",
    ] {
        says(&told, sentence);
    }
}

#[test]
fn roll_tells_of_saves_and_wounds() {
    let dir = dir();
    // One creature fails, fails again as the round ends, and saves at the end of the next.
    let line = "roll save-each-round.toml --level 1 --hd 1 --count 1 --fight 3 --dice 2,3,20";
    let told = dir.ok(line);
    says(&told, "the creature loses 2 of them");
    says(&told, "To recover (1d20): 20");
    // The first blast takes 3 of 8 hit points, and the second 4 more.
    let told = dir.ok("roll two-blasts.toml --level 1 --hd 1 --count 1 --dice 3,8,4");
    for sentence in [
        "Hit points (1d8): 8",
        "Hit points left: 5.",
        "Hit points left: 1.",
    ] {
        says(&told, sentence);
    }
}

#[test]
fn the_rounds_lost_are_said_once() {
    let odds = TestDir::new().ok("odds d6 --level 3 --hd 2 --count 4 --fight 3");
    assert_eq!(odds.matches("of their rounds.").count(), 1, "{odds}");
}

#[test]
fn the_removed_of_a_fight_are_said_to_be_those_of_its_last_round() {
    const LAST: &str = "still away or destroyed in the last round";
    let dir = TestDir::new();
    for (question, phrase) in [
        ("odds osric", "In the last round, "),
        ("odds osric", &format!("Average number {LAST}")),
        ("odds osric", &format!("Chance that all are {LAST}")),
        ("odds osric", &format!("How many are {LAST}")),
        ("spread osric", &format!("none are {LAST}")),
        ("table osric --metric removed", LAST),
        ("compare osric d6", LAST),
        ("rank osric d6", "Gone in last round"),
    ] {
        let line = format!("{question} --level 3 --hd 2 --count 3");
        let told = dir.ok(&format!("{line} --fight 6"));
        says(&told, phrase);
        for stale in ["or destroyed in all", "Removed in all", "n the end"] {
            assert!(!told.contains(stale), "{told}");
        }
        assert!(!dir.ok(&line).contains("last round"), "{line}");
    }
}
