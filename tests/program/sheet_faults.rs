//! Sheets that once said something false, or left out what a player needs.

use crate::sheets::rows;
use crate::test_dir::{TestDir, says};

fn dir() -> TestDir {
    TestDir::with("tests/sheets")
}

fn sheet(rule: &str) -> String {
    dir().ok(&format!(
        "table {rule} --hd 1..3 --level 1..3 --with all --without command"
    ))
}

#[track_caller]
fn never_says(text: &str, phrase: &str) {
    assert!(!text.contains(phrase), "`{phrase}` is in:\n{text}");
}

#[test]
fn the_ladder_of_hit_dice_is_the_one_that_is_used() {
    for rule in ["wrong-row-procedure.toml", "bx"] {
        let sheet = sheet(rule);
        says(&sheet, "2 Zombie 2* Ghoul 3 Wight");
        never_says(&sheet, "Turn number");
    }
}

#[test]
fn each_outcome_of_one_mark_has_its_rolls() {
    let said = "On 5 or more: 1d4 creatures are destroyed. On 4 or less: one creature is turned.";
    says(&sheet("two-outcomes-one-mark.toml"), said);
}

#[test]
fn the_legend_and_the_example_have_one_roller() {
    let sheet = sheet("who-rolls.toml");
    says(&sheet, "each creature rolls 1d12");
    says(&sheet, "The creature rolls");
    never_says(&sheet, "priest rolls");
}

#[test]
fn a_name_means_only_what_its_file_says() {
    never_says(&sheet("column-called-turn.toml"), "Turn number");
    never_says(&sheet("save-is-a-target.toml"), "bonus");
    says(&sheet("die-size.toml"), "roll a die with as many sides as");
}

#[test]
fn a_branch_that_is_switched_off_leaves_no_trace() {
    assert_eq!(
        rows(&dir(), "one-roll-does-decide.toml --hd 1 --level 1..3")[1],
        "1|7+|6+|5+"
    );
    never_says(&sheet("one-roll-does-decide.toml"), "destroyed");
    for dead in ["Smoulder", "light", "damage", "hit points"] {
        never_says(&sheet("dead-branch.toml"), dead);
    }
}

#[test]
fn a_flag_is_a_state_and_leaves_the_roll_to_decide() {
    says(&sheet("flag.toml"), "it becomes shaken");
    assert_eq!(rows(&dir(), "flag.toml --hd 1 --level 1")[1], "1|8/12");
}

#[test]
fn one_creature_with_two_fates_is_one_creature() {
    says(&sheet("one-counted-as-two.toml"), "it is turned and singed");
}

#[test]
fn wounds_that_add_up_are_shown_over_all_the_attempts() {
    let printed = rows(
        &dir(),
        "zero-for-a-rule-that-works.toml --hd 2..3 --level 3",
    );
    assert_eq!(printed[1..], ["2|94", "3|77"]);
}

#[test]
fn a_player_is_told_every_term_and_every_die() {
    says(
        &sheet("hidden-formula.toml"),
        "it is 3, plus 2 for every 3 full HD",
    );
    says(
        &sheet("die-never-named.toml"),
        "roll 1d12 for each creature",
    );
    let flare = sheet("example-without-dice.toml");
    says(
        &flare,
        "Glare. 1d10 for every 2 full levels, at least 1d10.",
    );
    says(&flare, "on 1d10 for the glare");
}

#[test]
fn assumed_inputs_and_choices_are_stated() {
    says(&sheet("unstated-modifier.toml"), "assumes a Wisdom of 0");
    says(
        &sheet("choice-vanishes.toml"),
        "shoo as the prayer. The prayer can also be smite.",
    );
}

#[test]
fn a_roll_that_always_destroys_has_one_mark() {
    assert_eq!(
        rows(&dir(), "same-roll.toml --hd 1 --level 3..5")[1],
        "1|6+|6+ D|5+ D"
    );
}

#[test]
fn a_variant_says_what_sets_it_apart() {
    for parts in ["", "--with all"] {
        let sheet = dir().ok(&format!(
            "table order.toml --cells bands --level 1..2 {parts}"
        ));
        says(&sheet, "plus 20 if the tier is ghoul");
        says(&sheet, "The rest is as in “Percentile turning”.");
    }
}

#[test]
fn the_table_has_the_number_to_roll() {
    let dir = dir();
    let points = "percentile:action_points=1 --level 1";
    assert_eq!(rows(&dir, points)[2], "Lesser|≤65 (≤13)");
    says(
        &dir.ok(&format!("table {points}")),
        "master (master vampires, wights)",
    );
    assert_eq!(rows(&dir, "srd35 --level 1 --hd 4")[1], "4|19+");
}

#[test]
fn no_modifier_can_be_counted_twice() {
    let sheet = dir().ok("table d6-control:proficiency=true --level 1..2 --turn 5 --with rule");
    says(
        &sheet,
        "roll 1d6 and add nothing: your level and Diabolical Control are already counted.",
    );
}

#[test]
fn a_reading_is_given_only_for_creatures_that_it_bears_on() {
    let sheet = |creatures: &str| dir().ok(&format!("table d6 --level 1 {creatures}"));
    let asterisks = "more than a book prints";
    says(&sheet("--bestiary classic"), "its mummy has three");
    for marked in ["--creature skeleton --creature wight", "--hd 2*,3*"] {
        says(&sheet(marked), asterisks);
        never_says(&sheet(marked), "mummy");
    }
    never_says(&sheet("--hd 1..2"), "asterisk");
}

#[test]
fn own_text_is_there_unasked_and_the_legend_does_not_repeat_it() {
    let sheet = |options: &str| dir().ok(&format!("table d6 --level 1 --turn 5 {options}"));
    says(&sheet(""), "you turn 2d6 Hit Dice");
    never_says(&sheet(""), "creatures are turned");
    says(&sheet(""), "They flee for ten rounds.");
    never_says(&sheet("--without rule"), "you turn");
    says(
        &sheet("--without rule"),
        "2d6 Hit Dice of creatures are turned",
    );
}

#[test]
fn the_designer_can_choose_the_example() {
    let dir = dir();
    let table = "table d6 --level 1..3 --hd 1..2 --example-level 2 --example-creature";
    let sheet = dir.ok(&format!("{table} 2 --example-dice 4,9"));
    says(
        &sheet,
        "A level 2 priest faces 10 creatures of 2 HD, with a Turn number of 5.",
    );
    says(
        &sheet,
        "rolls 4 on 1d6 and adds 2, for 6 against 5: a success.",
    );
    says(&sheet, "9 on 2d6 makes 9 Hit Dice, so 4 are turned.");
    says(
        &dir.ok(&format!("{table} 2 --example-dice 1")),
        "for 3 against 5: a failure.",
    );
    says(
        &dir.refused(&format!("{table} wight")),
        "no creature `wight`",
    );
    says(
        &dir.refused(&format!("{table} 2 --example-dice 7")),
        "cannot come to 7",
    );
    says(
        &dir.refused(&format!("{table} 2 --example-dice 1,5")),
        "unused: 5",
    );
}

#[test]
fn what_the_table_includes_is_said_once() {
    let included = "The table already includes your level and the bonus";
    for rule in ["bx:bonus=1", "srd35:bonus=1", "percentile:bonus=10"] {
        says(&sheet(rule), "your level and the bonus are already counted");
        never_says(&sheet(rule), "already includes");
        let sheet = sheet(&format!("{rule} --without legend"));
        says(&sheet, included);
        assert!(sheet.find("Add your bonus") < sheet.find(included));
        assert!(sheet.find(included) < sheet.find("Level"));
    }
    let modified = sheet("bx:bonus=1");
    says(&modified, "Turning, before the bonus");
    says(&modified, "in the “Turning” table");
    never_says(&sheet("bx --without legend"), "already includes");
}

#[test]
fn an_example_keeps_a_bonus_apart_from_an_entry() {
    let sheet = dir().ok("table percentile:bonus=10 --level 1..7 --with all");
    says(&sheet, "The chance is 50 + 5 × 3 + 10, or 75.");
}

#[test]
fn a_level_bonus_is_added_once_and_an_option_is_explained() {
    let sheet = sheet("percentile:level_bonus=2,divine_power=true");
    says(&sheet, "effective level, which is your level plus 2.");
    says(&sheet, "For each effective level, destroy 1d4 and");
    never_says(&sheet, "Level + 2");
    says(
        &sheet,
        "Divine power Master and special creatures can be destroyed.",
    );
}

#[test]
fn a_tier_that_goes_by_name_is_beside_its_creature() {
    let sheet = dir().ok("table percentile --bestiary classic --level 9");
    says(&sheet, "Wight 3** master");
}

#[test]
fn a_tier_is_not_named_twice_in_its_row() {
    let table = "percentile --own-rows --level 1";
    assert_eq!(rows(&dir(), table)[2], "Lesser|≤65 (≤13)");
    never_says(
        &dir().ok(&format!("table {table} --rows level")),
        "(lesser)",
    );
}

#[test]
fn an_example_leads_with_what_the_dice_gave() {
    let sheet = dir().ok("table srd35 --level 1..7 --with example");
    says(&sheet, ") against 2 (HD)");
}

#[test]
fn damage_that_a_save_halves_is_said_so() {
    let dir = TestDir::with("workbench/starters");
    let sheet = dir.ok("table holy-fire.toml --level 1..3 --hd 1..2 --with all");
    says(&sheet, "or half (rounded down) on a save. It saves if");
    says(&sheet, "as it fails its save");
}

#[test]
fn an_example_spells_hit_dice_as_the_table_does() {
    let sheet = dir().ok("table d6 --creature mummy --level 5 --with example");
    says(&sheet, "Mummy 5+1*");
    says(&sheet, "of 5+1* HD (Mummy)");
}
