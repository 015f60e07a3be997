//! Rules that are built from a blank one, with menus and blanks alone.

use serde_json::json;

use super::{BLANK, FIRST_RULE, TypedRule, assert_near, odds};
use crate::Rule;

/// The page's tests take the same steps.
const RECIPES: &str = include_str!("../../../../workbench/tests/recipes.txt");

#[test]
fn the_first_rule_reads_as_sentences() {
    let expected = [
        "[My turning rule]",
        "[The priest] rolls [2d6] and adds [level + bonus]",
        "The total must [be at least] [8 + hd]",
        "when [the check succeeds by at least] [6]",
        "[2d6] [Hit Dice (at least one creature)] are destroyed",
        "when [the check succeeds]",
        "[As many as for Destroy] are turned",
        "[They flee.]",
        "[otherwise]",
        "The priest [cannot try again]",
    ];
    assert_eq!(
        TypedRule::new(FIRST_RULE).sentences()[..expected.len()],
        expected
    );
}

#[test]
fn each_recipe_has_the_odds_of_its_file() {
    let recipes: Vec<&str> = RECIPES.split("\n== ").skip(1).collect();
    assert_eq!(recipes.len(), 8);
    for recipe in recipes {
        let (heading, steps) = recipe.split_once('\n').unwrap();
        let (file, levels) = heading.split_once(" at ").unwrap();
        let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
        let original = Rule::load(path, |path| std::fs::read(path)).unwrap();
        let built = TypedRule::new(BLANK).follow(steps);
        let axes = [
            ("level", levels),
            ("hd", "1,2"),
            ("count", "2"),
            ("fight", "3"),
        ];
        let mut metrics = vec!["success", "destroy", "removed", "attempts", "denied"];
        metrics.extend(original.results());
        let expected = odds(&original, &axes, &metrics);
        for (found, expected) in std::iter::zip(odds(&built.rule(), &axes, &metrics), expected) {
            assert!((found - expected).abs() < 1e-12, "{file}\n{}", built.0);
        }
        let warnings = built.rule().warnings();
        assert!(warnings.is_empty(), "{}\n{}", warnings[0], built.0);
    }
}

#[test]
fn double_ones_always_fail() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Number to reach ← 0
        Add an outcome ← Nothing happens
        After no effect ← cannot try again",
    );
    assert_near(rule.figure("success"), 35.0 / 36.0);
    let rule = rule.fill("Condition for no effect", "the dice are doubles");
    assert_near(rule.figure("success"), 30.0 / 36.0);
}

#[test]
fn a_level_of_twice_the_hit_dice_destroys_on_a_success() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Condition for destroy ← the check succeeds
        Add to destroy ← Another condition, with “and”
        Condition for destroy, part 2 ← the level is at least its HD times",
    );
    let found = odds(&rule.rule(), &[("level", "3,4"), ("hd", "2")], &["destroy"]);
    assert_near(found[0], 0.0);
    assert_near(found[1], 26.0 / 36.0);
}

#[test]
fn a_column_becomes_an_input_and_gives_a_bonus() {
    let values = ["undead", "Undead", "demon"];
    let column = json!({"do": "add_input", "name": "Type", "is_creatures": true, "values": values});
    let rule = TypedRule::new(FIRST_RULE).edit(column);
    let rule = rule.fill("Add a modifier", "When Type is…");
    assert!(
        rule.sentences()
            .contains(&"Add [2] when [Type is] [demon]".into())
    );
    let axes = [("level", "3"), ("hd", "2"), ("type", "undead,demon")];
    let found = odds(&rule.rule(), &axes, &["success"]);
    assert_near(found[0], 21.0 / 36.0);
    assert_near(found[1], 30.0 / 36.0);
    assert_eq!(rule.blank("Added to the roll").text, "level + bonus");
}

#[test]
fn a_check_goes_to_a_table_and_back() {
    let on_table = TypedRule::new(FIRST_RULE).follow(
        "Added to the roll ←
        The total must ← reach the number in a table",
    );
    let axes = [("level", "1,4"), ("turns_as", "Skeleton")];
    let found = odds(
        &on_table.rule(),
        &[axes[0], axes[1], ("hd", "1")],
        &["success", "destroy"],
    );
    for (found, expected) in std::iter::zip(found, [21.0 / 36.0, 0.0, 1.0, 1.0]) {
        assert_near(found, expected);
    }
    let back = on_table.follow(
        "The total must ← be at least
        Condition for destroy ← never",
    );
    assert_near(back.figure("success"), 6.0 / 36.0);
}

#[test]
fn the_roll_is_handed_to_the_creatures_and_back() {
    let saves = TypedRule::new(FIRST_RULE).fill("Who rolls", "Each creature, as a save,");
    // 1d20 + 2 against 13 fails on 10 or less, and by 6 on 5 or less.
    assert_near(saves.figure("removed"), 5.0);
    assert_near(saves.figure("destroyed"), 2.5);
    let back = saves.fill("Who rolls", "The priest");
    assert_near(back.figure("success"), 21.0 / 36.0);
    let no_one = back.fill("Who rolls", "No one");
    assert_near(no_one.figure("success"), 1.0);
}

#[test]
fn a_failed_save_can_be_made_again_each_round() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Most attempts ← 1
        Number to reach ← 0
        Condition for destroy ← never
        Those turned on turn ← All that are targeted
        Add to turn ← It lasts until a save",
    );
    let axes = [("level", "3"), ("hd", "2"), ("count", "1"), ("fight", "2")];
    assert_near(odds(&rule.rule(), &axes, &["denied"])[0], 0.75);
}
