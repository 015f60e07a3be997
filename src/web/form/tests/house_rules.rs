//! Rules of the sorts that blogs and forums have, written in the form alone.

use super::{BLANK, FIRST_RULE, TypedRule, assert_near, odds};

#[track_caller]
fn assert_odds(rule: &TypedRule, axes: &[(&str, &str)], metric: &str, expected: &[f64]) {
    let found = odds(&rule.rule(), axes, &[metric]);
    assert_eq!(found.len(), expected.len());
    std::iter::zip(found, expected).for_each(|(found, expected)| assert_near(found, *expected));
}

#[test]
fn one_die_and_the_difference_where_a_sure_success_destroys() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Dice rolled ← 1d6
        Added to the roll ← level - hd
        Number to reach ← 5
        Condition for destroy ← the level is at least its HD plus",
    );
    let axes = [("level", "2,5,6"), ("hd", "2")];
    assert_odds(&rule, &axes, "success", &[2.0 / 6.0, 5.0 / 6.0, 1.0]);
    assert_odds(&rule, &axes, "destroy", &[0.0, 0.0, 1.0]);
}

#[test]
fn weaker_undead_are_turned_with_no_roll() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Added to the roll ← 2 * (level - hd)
        Number to reach ← 7
        Those destroyed on destroy ← creatures
        Condition for destroy ← the level is at least its HD plus
        Condition for destroy: number ← 3
        Add to turn ← Another condition, with “or”
        Condition for turn, part 2 ← the level is at least its HD plus
        Condition for turn, part 2: number ← 1",
    );
    let axes = [("level", "4"), ("hd", "3..7")];
    let expected = [36.0, 21.0, 10.0, 3.0, 0.0].map(|ways| ways / 36.0);
    assert_odds(&rule, &axes, "success", &expected);
}

#[test]
fn a_save_by_the_difference_is_made_again_each_round() {
    let rule = TypedRule::new(BLANK).follow(
        "Who rolls ← Each creature, as a save,
        Added to the save ← hd - level
        Number to save against ← 14
        Add to turn ← It lasts until a save",
    );
    let axes = [("level", "1"), ("hd", "4"), ("count", "1"), ("fight", "2")];
    assert_odds(&rule, &axes, "denied", &[(0.5 + 0.25) / 2.0]);
}

#[test]
fn a_failed_save_destroys_those_of_half_the_level() {
    let rule = TypedRule::new(BLANK).follow(
        "Who rolls ← Each creature, as a save,
        Number to save against ← 13
        Add to turn ← It lasts some rounds
        Add an outcome ← They are destroyed
        Condition for destroy ← its save fails
        Add to destroy ← Another condition, with “and”",
    );
    let axes = [("level", "5"), ("hd", "2,3"), ("count", "1")];
    assert_odds(&rule, &axes, "destroy", &[0.5, 0.0]);
    assert_odds(&rule, &axes, "success", &[0.5, 0.45]);
}

#[test]
fn damage_of_over_half_its_hit_points_destroys_on_a_failed_save() {
    let rule = TypedRule::new(BLANK).follow(
        "Add to fail ← They take damage
        Who rolls ← Each creature, as a save,
        Number to save against ← 12
        Damage on fail ← burst
        Say what burst is ← A formula or a roll
        Damage on fail ← (level)d6
        Damage on fail: how much ← or half if it saves
        Remove turned on turn ←
        Add to turn ← They are destroyed
        Add to turn ← Another condition, with “and”
        Condition for turn, part 2 ← this holds:
        Condition for turn, part 2: formula ← burst > max_hp / 2",
    );
    // Against 6 hit points, only 4 to 6 on the die and a failed save will do.
    let axes = [("level", "1"), ("hd", "1"), ("count", "1"), ("hp", "6")];
    assert_odds(&rule, &axes, "destroyed", &[0.25]);
}
