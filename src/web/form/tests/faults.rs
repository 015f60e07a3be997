//! An edit changes what its blank shows, and nothing else.

use serde_json::json;

use super::{BLANK, FIRST_RULE, TypedRule, assert_near, shipped_rules};
use crate::web::form::model::BlankKind;

const COMMENTED: &str = r#"# My rule.
title = "Mine" # for now

[values]
# The die.
roll = "1d6" # or a d8
margin = { formula = "roll + level - turn", about = "The margin" }

# A success.
[[outcome]]
name = "turn"
when = "margin >= 0"
turned = 2
# As in the book.
effect = "They flee."

[[outcome]]
name = "fail"
# One chance only.
ends = true
"#;

#[test]
fn an_edit_changes_one_value_and_nothing_else() {
    let rule = TypedRule::new(COMMENTED);
    assert_eq!(
        rule.fill("Dice rolled", "2d4").0,
        COMMENTED.replace("1d6", "2d4")
    );
    let harder = rule.fill("Number to reach", "hd + 7");
    assert_eq!(harder.0, COMMENTED.replace("- turn", "- (hd + 7)"));
}

#[test]
fn a_variant_gains_only_what_differs() {
    let variant = TypedRule::new("extends = \"d6\"\n").fill("Dice rolled", "1d8");
    assert_eq!(variant.0, "extends = \"d6\"\n\n[values]\nroll = \"1d8\"\n");
    assert_near(variant.figure("success"), 7.0 / 8.0);
}

#[test]
fn a_comment_stays_where_its_key_was() {
    let rule = TypedRule::new(COMMENTED);
    let again = rule.fill("After fail", "may try again");
    assert_eq!(again.0, COMMENTED.replace("ends = true\n", ""));
    let plain = rule.fill("Effect of turn", "");
    assert_eq!(plain.0, COMMENTED.replace("effect = \"They flee.\"\n", ""));
    let untitled = rule.fill("Title", "");
    assert_eq!(untitled.0, COMMENTED.replace("title = \"Mine\" ", ""));
}

#[test]
fn a_shared_pool_is_paid_for_in_hit_dice() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Amount destroyed on destroy ← 8
        Those destroyed on destroy ← Hit Dice in all (at least one creature)
        In a mixed group, an attempt faces ← every kind at once
        Most attempts ← 1",
    );
    assert!(rule.0.contains("cost = \"hd\""), "{}", rule.0);
    assert_near(rule.figure("removed"), 4.0 * 21.0 / 36.0);
    let unshared = rule.fill("Those destroyed on destroy", "creatures of each kind");
    assert!(!unshared.0.contains("cost"), "{}", unshared.0);
}

#[test]
fn an_amount_that_reads_the_margin_leaves_the_check_alone() {
    let rule = TypedRule::new(FIRST_RULE).fill("Amount destroyed on destroy", "margin");
    assert_eq!(rule.blank("Amount destroyed on destroy").text, "margin");
    let more = rule.fill("Amount destroyed on destroy", "margin + 3");
    assert_near(more.figure("success"), 21.0 / 36.0);
    assert!(more.0.contains("floor((margin + 3) / hd)"), "{}", more.0);
}

#[test]
fn a_new_outcome_takes_any_condition_and_a_removed_failure_is_rebuilt() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Add an outcome ← They are destroyed
        Condition for destroy 2 ← this holds:
        Condition for destroy 2: formula ← roll == 12",
    );
    assert!(
        rule.sentences()
            .contains(&"when [the roll itself is] [exactly] [12]".into())
    );
    assert_near(rule.figure("outcome:destroy 2"), 1.0 / 36.0);
    let remove = json!({"do": "remove_outcome", "section": "outcome", "name": "fail"});
    let rebuilt = TypedRule::new(FIRST_RULE).edit(remove).follow(
        "Add an outcome ← Nothing happens
        After fail ← cannot try again",
    );
    assert_eq!(rebuilt.0, FIRST_RULE);
}

#[test]
fn the_sentences_use_the_rules_own_words() {
    let rule = TypedRule::new(FIRST_RULE).fill("Word for priest", "cleric");
    assert_eq!(rule.rule().words.priest, "cleric");
    assert!(!rule.sentences()[..12].concat().contains("priest"));
    assert_eq!(
        rule.fill("Word for priest", "").rule().words.priest,
        "priest"
    );
}

#[test]
fn an_emptied_blank_does_not_bring_back_the_parents() {
    let limited = TypedRule::new("extends = 'srd35'\ninputs.cha = -2\n");
    let unlimited = limited.follow(
        "Most attempts ←
        After fail ← cannot try again",
    );
    assert_eq!(unlimited.blank("Most attempts").text, "");
    assert!(unlimited.figure("attempts") > limited.figure("attempts"));
    let d6 = TypedRule::new("extends = 'd6'\nencounter.attempts = 2\n");
    assert_near(d6.figure("attempts"), 1.0 + 5.0 / 6.0);
    assert_near(
        d6.fill("After fail", "may try again").figure("attempts"),
        2.0,
    );
}

#[test]
fn half_a_formula_is_refused_and_leaves_the_rule_whole() {
    let rule = TypedRule::new(FIRST_RULE);
    for typed in ["max(1, 2", "level) - (3", "2 +", "1, 2"] {
        assert!(
            rule.try_fill("Added to the roll", typed).is_err(),
            "{typed}"
        );
    }
    assert!(rule.try_fill("Dice rolled", " ").is_err());
}

#[test]
fn a_rule_with_a_mistake_opens_whole_with_the_mistake_in_a_blank() {
    let whole = TypedRule::new(FIRST_RULE);
    for (right, wrong) in [
        ("2d6\"", "2d6 + (\""),
        (">= 6", ">= (6"),
        ("level +", "levle +"),
    ] {
        let broken = TypedRule(FIRST_RULE.replacen(right, wrong, 1));
        let error = crate::Rule::parse(super::MINE, &broken.0).unwrap_err();
        let at = &error.details().span.as_ref().unwrap().range;
        assert!(broken.form().has_blank_at(at), "{wrong}");
        assert!(
            broken.sentences().len() + 1 >= whole.sentences().len(),
            "{wrong}"
        );
    }
}

#[test]
fn a_name_that_the_language_has_is_refused() {
    for name in ["level", "HD", "turn", "roll", "2d6", "bonus", " "] {
        let input =
            json!({"do": "add_input", "name": name, "is_creatures": false, "values": ["0"]});
        assert!(
            TypedRule::new(FIRST_RULE).try_edit(input, false).is_err(),
            "{name}"
        );
    }
}

#[test]
fn a_new_name_becomes_an_input_in_a_click() {
    let rule = TypedRule::new(FIRST_RULE).follow(
        "Added to the roll ← level + bonus + cha
        Say what cha is ← A number that can be set",
    );
    let rule = rule.edit(json!({"do": "set", "settings": [["cha", "0.5"], ["bonus", "0.5"]]}));
    assert_near(rule.figure("success"), 26.0 / 36.0);
}

#[test]
fn every_blank_of_every_shipped_rule_can_be_typed_in() {
    for (path, rule) in shipped_rules() {
        let small = [("level", "5"), ("hd", "2"), ("count", "2")];
        let removed = |rule: &TypedRule| super::odds(&rule.rule(), &small, &["removed"])[0];
        let mut retyped = rule.clone();
        for blank in rule.blanks() {
            // A variant that writes this formula means it to be used, in place of Hit Dice.
            let is_a_guess = blank.text.starts_with("row_for");
            if blank.holds == BlankKind::Formula && !blank.text.is_empty() && !is_a_guess {
                retyped = retyped.fill(&blank.label, &format!("({})", blank.text));
            }
        }
        assert!(
            (removed(&retyped) - removed(&rule)).abs() < 1e-12,
            "{path}\n{}",
            retyped.0
        );
    }
}

#[test]
fn a_pasted_table_replaces_the_old_one_and_its_default_row() {
    let text = "creature.row = { default = 'Ghoul', row_of = 'book' }\n\
        tables.book = 'undead 1+\\nGhoul 7'\n\
        outcome = [{ name = 'turn', when = 'beats(1d6, book(row, level))', turned = 1 },\
        { name = 'fail', ends = true }]\n";
    let rows = [["undead", "1-2", "3+"], ["Bone rat", "6", "4"]];
    let after = TypedRule::new(text).edit(json!({"do": "tabulate", "name": "book", "rows": rows}));
    assert_eq!(after.form().tables[0].rows, rows);
    assert_near(after.figure("success"), 0.5);
}

#[test]
fn an_input_tells_of_its_value_against_one_kind() {
    let variant = TypedRule::new("extends = 'd6'\ninputs.bonus.against.ghoul = 2\n");
    let about = variant.form().controls.remove(0).about;
    assert_eq!(about.unwrap(), "Added to the roll; 2 against ghoul");
}

#[test]
fn who_wins_a_tie_outlasts_the_outcome_that_said_so() {
    let rule = TypedRule::new(BLANK).follow(
        "Who rolls ← The priest
        Add an outcome ← They are destroyed
        Condition for destroy ← the roll itself is
        Condition for destroy: number ← 1
        Dice rolled ← 1d20
        Added to the roll ←
        The total must ← be under
        Number to reach ← 12 - hd",
    );
    let is_under = |rule: &TypedRule| rule.sentences().concat().contains("[be under]");
    let removed = rule.edit(json!({"do": "remove_outcome", "section": "outcome", "name": "turn"}));
    let changed = rule.fill("Condition for turn", "the level is");
    assert!(is_under(&removed) && is_under(&changed));
    let warnings = removed.rule().warnings();
    assert!(
        !warnings
            .iter()
            .any(|warning| warning.cause().contains("check_succeeds"))
    );
    assert!(!removed.sentences().concat().contains("check_succeeds"));

    let again = removed.fill("Add an outcome", "They are turned");
    assert_near(again.figure("success"), 9.0 / 20.0);
    assert_eq!(
        changed.fill("Condition for turn", "the check succeeds").0,
        rule.0
    );
    let at_most = removed.fill("The total must", "be at most");
    assert!(!is_under(&at_most) && !at_most.0.contains("check_succeeds"));
    assert!(is_under(&at_most.fill("The total must", "be under")));
    for who in ["The priest, opposed by each creature,", "No one"] {
        removed.fill("Who rolls", who).rule();
    }
}

#[test]
fn the_same_damage_rolled_once_for_all_is_one_roll() {
    let start = TypedRule::new(BLANK).follow(
        "Who rolls ← Each creature, as a save,
        Remove turned on turn ←
        Add to turn ← They take damage
        Damage on turn ← 3d6",
    );
    let one = start.follow(
        "Damage on turn: how much ← or half if it saves
        Condition for turn ← always",
    );
    let two = start.follow(
        "Add to fail ← They take damage
        Damage on fail ← 3d6
        Damage on fail: how much ← halved",
    );
    assert!(!two.0.contains("blast_2"), "{}", two.0);
    let axes = [("level", "3"), ("hd", "1"), ("count", "2"), ("hp", "6")];
    let cleared = |rule: &TypedRule| super::odds(&rule.rule(), &axes, &["cleared"])[0];
    assert_near(cleared(&two), cleared(&one));
    let parted = two.fill("Damage on turn", "4d6");
    assert_eq!(parted.blank("Damage on turn").text, "4d6");
    assert_eq!(parted.blank("Damage on fail").text, "3d6");
}

#[test]
fn a_known_name_may_be_typed_with_capitals() {
    let input =
        json!({"do": "add_input", "name": "Wisdom", "is_creatures": false, "values": ["9"]});
    let rule = TypedRule::new(FIRST_RULE).edit(input);
    let rule = rule.fill("Number to reach", "WISDOM + 2 * (HD) + Luck");
    assert_eq!(
        rule.blank("Number to reach").text,
        "wisdom + 2 * (hd) + Luck"
    );
}

#[test]
fn a_creatures_name_is_told_from_its_type() {
    let rule = TypedRule::new(FIRST_RULE).fill("Condition for destroy", "the creature is called");
    assert!(
        rule.sentences()
            .concat()
            .contains("[ghoul] (this goes by its name;")
    );
}

#[test]
fn a_mistake_in_a_blank_is_told_with_no_key_of_the_file() {
    for (label, typed, told) in [
        (
            "Added to the roll",
            "piety",
            "add it as an input or a formula",
        ),
        ("Added to the roll", "hp_left", "“Who rolls”"),
        (
            "Added to the roll",
            "if(2 < 1d6 < 5, 1, 0)",
            "“Add a formula”",
        ),
        (
            "Most attempts",
            "1d4",
            "the number of attempts must be known",
        ),
        ("Condition for destroy: number", "fallen", "“Add a formula”"),
        (
            "Condition for destroy: number",
            "-2",
            "move `turn` above `destroy`",
        ),
    ] {
        let edited = TypedRule::new(FIRST_RULE).try_fill(label, typed);
        let error = edited
            .and_then(|rule| crate::Rule::parse(super::MINE, &rule.0))
            .unwrap_err();
        let shown = crate::web::page::diagnostic(&error).in_form.expect(typed);
        let words = format!("{} {:?}", shown.cause, shown.help);
        assert!(words.contains(told) && !words.contains('['), "{words}");
    }
}
