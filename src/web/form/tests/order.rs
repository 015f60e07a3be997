//! Renaming, moving and removing outcomes.

use serde_json::json;

use super::TypedRule;
use crate::Rule;
use crate::web::form::model::OutcomeHead;

fn renamed(text: &str, name: &str, to: &str, has_variants: bool) -> String {
    let edit = json!({"do": "rename_outcome", "section": "outcome", "name": name, "to": to});
    TypedRule::new(text).try_edit(edit, has_variants).unwrap().0
}

fn moved(text: &str, name: &str, by: isize) -> String {
    let edit = json!({"do": "move_outcome", "section": "outcome", "name": name, "by": by});
    TypedRule::new(text).edit(edit).0
}

fn heads(text: &str) -> Vec<OutcomeHead> {
    let parts = TypedRule::new(text).form().parts.into_iter();
    let cards = parts.flat_map(|part| part.cards);
    cards.filter_map(|card| card.outcome).collect()
}

/// As the rule reader has them, which the form must agree with.
fn order(text: &str) -> Vec<String> {
    let rule = Rule::literal("mine", text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let names: Vec<String> = rule
        .outcomes
        .into_iter()
        .map(|outcome| outcome.name)
        .collect();
    assert!(heads(text).iter().map(|outcome| &outcome.name).eq(&names));
    names
}

const WORDED: &str = r#"extends = "d6"

# How it reads.
[words.outcomes.smite]
when = "On a six"

# The best case.
[[outcome]]
name = "smite" # for now
before = "destroy"
when = "roll == 6"
destroyed = 1

[[outcome]]
name = "daze"
after = "smite"
when = "roll == 5"
ends = true

[readings]
sixes = { text = "A natural six.", of = "smite" }
"#;

#[test]
fn a_renamed_outcome_takes_along_all_that_names_it() {
    let after = renamed(WORDED, "smite", "blast", false);
    assert_eq!(after, WORDED.replace("smite", "blast"));
    let spaced = renamed(WORDED, "smite", " Holy \"fire\" ", false);
    assert_eq!(order(&spaced)[..2], ["Holy \"fire\"", "daze"]);
}

#[test]
fn an_outcome_that_other_files_know_gets_a_title_and_keeps_its_name() {
    let inline = "extends = 'd6'\nwords = { priest = 'cleric' }\n";
    for (text, name, has_variants) in [
        (WORDED, "turn", false),
        (WORDED, "smite", true),
        (inline, "turn", false),
    ] {
        let after = renamed(
            &renamed(text, name, "Cowed", has_variants),
            name,
            "Rout",
            false,
        );
        assert_eq!(order(&after), order(text));
        let outcomes = heads(&after);
        let outcome = outcomes.iter().find(|outcome| outcome.name == name);
        assert_eq!(outcome.unwrap().title, "Rout", "{after}");
    }
}

#[test]
fn a_name_that_is_empty_or_taken_is_refused() {
    for to in [" ", "Fail"] {
        let edit = json!({"do": "rename_outcome", "section": "outcome", "name": "turn", "to": to});
        assert!(
            TypedRule::new(WORDED).try_edit(edit, false).is_err(),
            "{to}"
        );
    }
}

#[test]
fn a_moved_outcome_takes_its_comment_along() {
    let text = "title = 'Mine'\n\n# A success.\n[[outcome]]\nname = \"turn\"\nwhen = 'level > 2'\n\n\
        [[outcome]]\nname = 'fail'\nwhen = 'level <= 2'\nends = true\n";
    let after = moved(text, "turn", 1);
    assert_eq!(order(&after), ["fail", "turn"]);
    assert!(after.contains("ends = true\n\n# A success.\n[[outcome]]\nname = \"turn\""));
    assert_eq!(moved(&after, "turn", -1), text);
}

#[test]
fn outcomes_of_a_variant_can_be_put_in_any_order() {
    let inline =
        "extends = 'd6'\noutcome = [{ name = 'daze', after = 'turn', when = 'roll == 1' }]";
    for start in [WORDED, inline] {
        let mut text = start.to_owned();
        let mut wanted = order(start);
        // The last outcome has no condition, and so stays last.
        let movable = wanted.len() - 1;
        for at in (0..movable - 1).cycle().take(movable * (movable - 1)) {
            text = moved(&text, &wanted[at], 1);
            wanted.swap(at, at + 1);
            assert_eq!(order(&text), wanted, "{text}");
        }
        assert_eq!(text.matches('#').count(), start.matches('#').count());
    }
}

#[test]
fn a_variant_whose_outcome_is_moved_back_says_nothing_of_it() {
    let variant = "extends = 'd6'\n";
    let after = moved(variant, "turn", -1);
    assert_eq!(order(&after), ["turn", "destroy", "fail"]);
    assert_eq!(moved(&after, "turn", 1), variant);
}

#[test]
fn a_removed_outcome_leaves_no_words_and_no_neighbour_adrift() {
    let text = format!("{WORDED}fives = {{ text = 'A natural five.', of = 'daze' }}\n");
    let remove = json!({"do": "remove_outcome", "section": "outcome", "name": "smite"});
    let after = TypedRule(text).edit(remove).0;
    assert_eq!(order(&after), ["daze", "destroy", "turn", "fail"]);
    assert!(!after.contains("smite"), "{after}");
    assert!(after.contains("A natural five."), "{after}");
}
