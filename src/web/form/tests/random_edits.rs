//! Random edits through the form's controls, on every rule that is shipped.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{MINE, TypedRule, shipped_rules};
use crate::rule::{BUILT_IN, Rule};
use crate::web::form::model::{BlankKind, FormPiece};

#[rustfmt::skip]
const FORMULAS: &[&str] = &[
    "3", "7", "level", "level - 1", "2 * hd", "1 + level", "(level + 2) * 2", "max(1, level - hd)",
    "2d4", "1d8 + 1", "", "max(1,", "level) + (1", "2 +", "levle", "level > 2",
];
const WORDS: &[&str] = &[
    "wight",
    "held fast",
    "will-o'-wisp",
    "7",
    "",
    "a \"b\"",
    "# no comment",
];

static STARTS: LazyLock<Vec<TypedRule>> = LazyLock::new(|| {
    let variants = BUILT_IN
        .iter()
        .map(|(name, _)| TypedRule(format!("extends = '{name}'\n")));
    let shipped = shipped_rules().into_iter().map(|(_, rule)| rule);
    shipped
        .chain(variants)
        .map(|rule| commented(&rule))
        .collect()
});

/// The rule with a numbered comment above each key and heading, and after each short line.
fn commented(rule: &TypedRule) -> TypedRule {
    let mut text = String::new();
    let mut is_in_text = false;
    for (number, line) in rule.0.lines().enumerate() {
        let quotes = line.matches("\"\"\"").count();
        let is_free = !is_in_text && quotes == 0 && !line.is_empty();
        text += &match is_free {
            true => format!("# above {number}.\n{line} # after {number}.\n"),
            false => format!("{line}\n"),
        };
        is_in_text ^= quotes % 2 == 1;
    }
    TypedRule(text)
}

fn comments(rule: &TypedRule) -> Vec<&str> {
    let comments = rule.0.split("# a").skip(1);
    let mut numbers: Vec<_> = comments.filter_map(|rest| rest.split('.').next()).collect();
    numbers.sort_unstable();
    numbers
}

/// What each blank and menu shows, by its label.
fn shown(rule: &TypedRule) -> BTreeMap<String, String> {
    let controls = rule.pieces().filter_map(|piece| match piece {
        FormPiece::Blank(blank) => Some((blank.label, blank.text)),
        FormPiece::Menu { label, chosen, .. } => Some((label, chosen)),
        _ => None,
    });
    controls.collect()
}

/// A control's label, something to put in it, and whether that is typed.
fn edit(rule: &TypedRule, control: &Index, choice: &Index) -> (String, String, bool) {
    let edits = rule.pieces().filter_map(|piece| match piece {
        FormPiece::Blank(blank) => {
            let texts = match blank.holds {
                BlankKind::Formula => FORMULAS,
                BlankKind::Word | BlankKind::Prose => WORDS,
            };
            Some((blank.label, choice.get(texts).to_string(), true))
        }
        FormPiece::Menu { label, options, .. } | FormPiece::Add { label, options, .. } => {
            Some((label, choice.get(&options).clone(), false))
        }
        FormPiece::Remove { label } => Some((label, String::new(), false)),
        FormPiece::Words { .. } | FormPiece::Name { .. } => None,
    });
    control.get(&edits.collect::<Vec<_>>()).clone()
}

/// The word of the rule's own that a label's blank gives, which then shows in other menus.
fn is_a_term(label: &str) -> bool {
    ["Word for", "Name of the effect", "Choices for"]
        .iter()
        .any(|start| label.starts_with(start))
}

fn check_typing(
    before: &TypedRule,
    after: &TypedRule,
    label: &str,
    typed: &str,
) -> Result<(), String> {
    let (old, new) = (shown(before), shown(after));
    let clause = |label: &str| label.split(':').next().unwrap_or_default().to_owned();
    // What is typed may make its clause another one: a level of `2 * hd` is twice the Hit Dice.
    let is_same_clause = old.get(&clause(label)) == new.get(&clause(label)) || !label.contains(':');
    if is_same_clause && !typed.is_empty() && new.get(label).is_some_and(|now| now != typed) {
        return Err(format!("it shows {}", new[label]));
    }
    for (other, text) in &old {
        let Some(now) = new.get(other).filter(|now| *now != text) else {
            continue;
        };
        // These say in other words what they said before.
        let is_spelled_out = old.get(&format!("Formula for {text}")) == Some(now);
        let is_no_longer_doubles = text == "the dice are doubles" && label == "Dice rolled";
        let is_a_new_save = other == "Who rolls" && ["2d4", "1d8 + 1"].contains(&typed);
        let is_reworded = is_spelled_out || is_no_longer_doubles || is_a_new_save;
        if clause(other) != clause(label) && !is_reworded {
            return Err(format!("{other} changed from {text} to {now}"));
        }
    }
    Ok(())
}

/// A mistake that an edit makes is in its blank, or comes with a mend.
fn check_mistake(after: &TypedRule, label: &str) -> Result<(), String> {
    let Err(error) = Rule::parse(MINE, &after.0) else {
        return Ok(());
    };
    let told = error.clone().for_form();
    let told = format!(
        "{} {:?} {:?}",
        told.cause(),
        told.details().notes,
        told.details().help
    );
    let keys = [
        "[values]",
        "[inputs]",
        "[encounter]",
        "[each.",
        "[[",
        "`when",
        "`faces",
        "`until",
        "`damage",
    ];
    if keys.iter().any(|key| told.contains(key)) {
        return Err(format!("after {label}, a key is named: {told}"));
    }
    let details = error.details();
    let span = details.span.as_ref();
    let is_marked = span.is_some_and(|span| after.form().has_blank_at(&span.range));
    match is_marked || !details.mends.is_empty() {
        true => Ok(()),
        false => Err(format!("after {label}, no blank shows\n{error}")),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_edit_changes_only_its_own_clause_and_keeps_every_comment(
        start: Index,
        steps in proptest::collection::vec(any::<(Index, Index)>(), 8),
    ) {
        let mut rule = start.get(&STARTS).clone();
        for (control, choice) in steps {
            let (label, text, is_typed) = edit(&rule, &control, &choice);
            let after = match rule.try_fill(&label, &text) {
                Ok(after) => after,
                Err(error) => {
                    let is_explained = is_typed || error.cause().contains("would break another part");
                    prop_assert!(is_explained, "{label} ← {text}: {error}");
                    continue;
                }
            };
            prop_assert_eq!(comments(&after), comments(&rule), "{} ← {}", label, text);
            let is_valid = Rule::parse(MINE, &after.0).is_ok();
            let verdict = match (is_valid, is_typed && !is_a_term(&label)) {
                (true, true) => check_typing(&rule, &after, &label, &text),
                (true, false) => Ok(()),
                (false, _) => check_mistake(&after, &label),
            };
            prop_assert_eq!(verdict, Ok(()), "{} ← {}\n{}", label, text, rule.0);
            if is_valid {
                rule = after;
            }
        }
    }
}
