//! `roll`, and the sources' five worked examples.

use crate::test_dir::{TestDir, says};

/// Each round's creatures turned, destroyed and left.
fn play(dir: &TestDir, command: &str) -> Vec<[i64; 3]> {
    let story = dir.json(&format!("roll {command}"));
    let finished = story["rounds"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|round| !round["left"].is_null());
    let rounds = finished.map(|round| {
        let sum = |key| {
            round["against"]
                .as_array()
                .unwrap()
                .iter()
                .map(|clash| clash[key].as_i64().unwrap())
                .sum()
        };
        [
            sum("turned"),
            sum("destroyed"),
            round["left"].as_i64().unwrap(),
        ]
    });
    rounds.collect()
}

#[test]
fn ten_zombies() {
    let dir = TestDir::new();
    let command = "d6 --level 3 --hd 2* --dice 4,10,6,8,2";
    assert_eq!(play(&dir, command), [[5, 0, 5], [0, 4, 1], [0, 0, 1]]);
    says(
        &dir.ok(&format!("roll {command}")),
        "After 3 rounds, 5 are turned and 4 destroyed; 1 is left. The priest cannot try again.",
    );
}

#[test]
fn two_great_undead_and_then_no_more_dice() {
    let dir = TestDir::new();
    let command = "d6 --level 10 --hd 8****** --count 2 --dice 3,5";
    assert_eq!(play(&dir, command), [[1, 0, 1]]);
    says(&dir.ok(&format!("roll {command}")), "The next roll is 1d6");
}

#[test]
fn a_daystar_critical() {
    let dir = TestDir::with("rules/examples");
    let command = "daystar.toml --level 1 --hd 1 --set tier=lesser --count 35 --dice 16,6,16";
    assert_eq!(play(&dir, command), [[18, 6, 11]]);
    let told = dir.ok(&format!("roll {command}"));
    says(&told, "Critical on 1 to 19");
    says(&told, "marginal on 60 to 70");
    says(
        &dir.ok(&format!("roll {command} --set spare_beyond_reach=true")),
        "11 creatures (3 can still be targeted)",
    );
}

#[test]
fn forty_wild_vampires() {
    let dir = TestDir::new();
    let command = "percentile --level 10 --hd 1 --set tier=wild --count 40 --dice 46,42";
    assert_eq!(play(&dir, command), [[40, 0, 0]]);
    says(&dir.ok(&format!("roll {command}")), "Critical on 1 to 18");
}

#[test]
fn a_silver_sword_spends_an_action_point() {
    let dir = TestDir::with("rules/examples");
    for d4 in 1..=4 {
        let command = format!(
            "silver-sword.toml:action_points=1,tier=primary --level 5 --hd 1 --count 1 --dice 32,4,{d4}"
        );
        assert_eq!(play(&dir, &command), [[1, 0, 0]]);
        let told = dir.ok(&format!("roll {command}"));
        says(&told, "Marginal. 1 is turned.");
        says(&told, "Critical on 1 to 6");
    }
}

#[test]
fn one_pool_goes_to_the_weakest_first() {
    // 11 beats the wights' 9, and the skeletons need no roll. Of 9 HD, six go to them and three to a wight.
    let rounds = play(
        &TestDir::new(),
        "bx --level 3 --against '2 wight, 6 skeleton' --dice 11,9",
    );
    assert_eq!(rounds, [[7, 0, 1]]);
}

#[test]
fn a_seed_repeats_a_story() {
    let dir = TestDir::new();
    let command = "roll d6 --level 8 --hd 4 --count 60 --seed";
    assert_eq!(
        dir.ok(&format!("{command} 7")),
        dir.ok(&format!("{command} 7"))
    );
    assert_ne!(
        dir.ok(&format!("{command} 7")),
        dir.ok(&format!("{command} 8"))
    );
}

#[test]
fn a_total_that_the_dice_cannot_show_is_refused() {
    says(
        &TestDir::new().refused("roll d6 --level 3 --hd 2* --dice 4,13"),
        "2d6",
    );
}

#[test]
fn where_no_attempt_is_allowed_no_roll_is_promised() {
    let odds = TestDir::new().ok("odds d6 --rounds 0 --level 3 --turn 4");
    assert!(
        odds.contains("No attempt is allowed") && !odds.contains("1d6"),
        "{odds}"
    );
}

#[test]
fn a_check_that_changes_is_told_again_while_wounds_last() {
    let dir = TestDir::new();
    let rule = |needed: &str| {
        let outcomes = format!(
            "[[outcome]]\nname = 'sear'\nwhen = 'roll >= {needed}'\nturned = 1\ndamage = 1\ndamaged = 2\n\
             [[outcome]]\nname = 'fail'\n"
        );
        format!("[encounter]\nattempts = 2\n[values]\nroll = '1d20'\n{outcomes}")
    };
    dir.write("tiring.toml", rule("10 + attempt"));
    dir.write("steady.toml", rule("11"));
    let second_round = |rule: &str| {
        let story = dir.ok(&format!(
            "roll {rule} --level 1 --hd 1 --count 3 --set hp=5 --dice 15,2"
        ));
        let (first, second) = story.split_once("Round 2").unwrap();
        says(first, "needs 11+ on 1d20");
        second.to_string()
    };
    says(&second_round("tiring.toml"), "Sear on 12+");
    assert!(!second_round("steady.toml").contains("11+"));
}

#[test]
fn what_only_some_who_fail_suffer_is_not_told_as_sure() {
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        "[encounter]\nattempts = 1\n[each.values]\nsave = '1d6'\n\
         [[each.outcome]]\nname = 'fail'\nwhen = 'save < 4'\nturned = true\ndestroyed = 'hp_left < 3'\n\
         [[each.outcome]]\nname = 'stand'\n",
    );
    let story = dir.ok("roll mine.toml --level 1 --hd 1 --count 1");
    says(&story, "are under 3. If it stays, it is turned.");
}

#[test]
fn a_kind_that_the_pool_cannot_reach_still_shows_its_check() {
    let command = "roll bfrpg --level 9 --against '2 wraith, 6 zombie' --dice 11,9";
    let story = TestDir::new().ok(command);
    says(&story, "No roll of 1d20 reaches any of them.");
    says(&story, "Turn on 13+");
}

#[test]
fn where_the_dice_run_out_those_left_are_still_faced() {
    let line = "roll srd35:bonus=1 --level 3 --bestiary classic --creature zombie --count 10";
    let story = TestDir::new().ok(&format!("{line} --dice 12,7"));
    says(&story, "Against 5 × Zombie.");
}

#[test]
fn dice_that_are_typed_singly_are_told_to_be_totals() {
    let dir = TestDir::new();
    for line in [
        "table bx --with example --example-dice '3 4 2 3'",
        "roll bx --level 1 --hd 1 --dice '3 4 2 3'",
        "roll bx --level 1 --hd 1 --dice '1 6'",
    ] {
        says(&dir.run(line).err, "a roll of 2d6 showing 3 and 4 is 7");
    }
}
