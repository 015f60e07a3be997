use serde_json::{Value, json};

use super::piece::Unit;
use super::read::Blank;
use super::{Edit, Form};
use crate::metric::Metric;
use crate::rule::{BUILT_IN, Rule};
use crate::study::grid::Grid;
use crate::study::options::{Engine, Options};
use crate::web::texts::Texts;

const MINE: &str = "mine.toml";

const COMMENTED: &str = r#"# My rule.
title = "Mine"

[values]
# The die.
roll = "1d6" # for now
margin = { formula = "roll + level - turn", about = "The margin" }

# A success.
[[outcome]]
name = "turn"
when = "margin >= 0"
turned = 2

[[outcome]]
name = "fail"
ends = true

[readings]
ties = "A tie goes to the priest."
"#;

fn files(text: &str) -> Texts {
    Texts::from([(MINE.into(), text.into())])
}

fn form(text: &str) -> Form {
    Form::read(MINE, &files(text)).unwrap()
}

fn edited(text: &str, edit: Value) -> String {
    let edit: Edit = serde_json::from_value(edit).unwrap();
    edit.apply(MINE, &files(text)).unwrap()
}

fn typed(text: &str, blank: &Blank, typed: &str) -> String {
    let edit = json!({"do": "write", "slot": blank.slot, "piece": blank.piece, "text": typed});
    edited(text, edit)
}

/// The exact figure at level 3 against ten creatures of 2 HD.
fn figure(text: &str, metric: &str) -> f64 {
    let rule = Rule::literal("mine", text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let grid = Grid::default().with("level", "3").unwrap();
    let grid = grid.with("hd", "2").unwrap();
    let options = Options::default().engine(Engine::Exact).metrics([metric]);
    let table = crate::sweep(&[rule], &grid, &options).unwrap();
    table.rows[0].exact.unwrap()
}

#[test]
fn an_edit_changes_one_value_and_nothing_else() {
    let before = form(COMMENTED);
    let after = typed(COMMENTED, &before.roll.unwrap(), "2d4");
    assert_eq!(after, COMMENTED.replace("1d6", "2d4"));
    let after = typed(COMMENTED, &before.against.unwrap(), "hd + 7");
    assert_eq!(after, COMMENTED.replace("- turn", "- (hd + 7)"));
}

#[test]
fn a_variant_gains_only_what_differs() {
    let variant = "extends = \"d6\"\n";
    let after = typed(variant, &form(variant).roll.unwrap(), "1d8");
    assert_eq!(after, "extends = \"d6\"\n\n[values]\nroll = \"1d8\"\n");
    assert!((figure(&after, "success") - 7.0 / 8.0).abs() < 1e-12);
}

#[test]
fn a_half_typed_formula_still_has_a_form() {
    let broken = typed(COMMENTED, &form(COMMENTED).roll.unwrap(), "2d6 + (");
    assert!(Rule::literal("mine", &broken).is_err());
    let roll = form(&broken).roll.unwrap();
    assert_eq!(&broken[roll.span.unwrap()], "\"2d6 + (\"");
}

#[test]
fn every_blank_of_every_built_in_rule_can_be_typed_in() {
    for (name, whole) in BUILT_IN {
        for text in [format!("extends = '{name}'"), (*whole).to_owned()] {
            let expected = figure(&text, "removed");
            let form = form(&text);
            let conditions = form.outcomes.iter().map(|outcome| &outcome.when);
            let blanks = [&form.roll, &form.adds, &form.against, &form.turn]
                .into_iter()
                .flatten()
                .chain(form.amounts.iter().map(|amount| &amount.blank))
                .chain(&form.others)
                .chain(conditions.filter(|when| !when.text.is_empty()));
            let bracketed =
                |so_far: String, blank: &Blank| typed(&so_far, blank, &format!("({})", blank.text));
            // A variant that writes this formula means it to be used, in place of Hit Dice.
            let blanks = blanks.filter(|blank| blank.text != "row_for_turn(turn)");
            let retyped = blanks.fold(text.clone(), bracketed);
            assert_ne!(retyped, text);
            assert_eq!(figure(&retyped, "removed"), expected, "{retyped}");
        }
    }
}

#[test]
fn an_amount_changes_its_unit_and_keeps_its_number() {
    let text = COMMENTED.replace("turned = 2", "turned = \"4 + 2\"");
    let amount = &form(&text).amounts[0];
    let edit = json!({"do": "count", "slot": amount.unit_slot, "unit": "hit_dice"});
    let after = edited(&text, edit);
    assert_eq!(form(&after).amounts[0].unit, Unit::HitDice);
    assert!((figure(&after, "affected") - 3.0 * 5.0 / 6.0).abs() < 1e-12);
}

#[test]
fn a_new_outcome_is_tried_where_it_was_put() {
    let edit = json!({
        "do": "add_outcome", "section": "outcome", "name": "smite", "before": "turn",
        "keys": [["when", "roll == 3"], ["destroyed", "1"]],
    });
    let control = "extends = 'd6-control'\noutcome = [{ name = 'destroy', when = false }]";
    for text in [COMMENTED, control] {
        let after = edited(text, edit.clone());
        assert!(
            (figure(&after, "destroy") - 1.0 / 6.0).abs() < 1e-12,
            "{after}"
        );
        let remove = json!({"do": "remove", "section": "outcome", "name": "smite"});
        assert_eq!(figure(&edited(&after, remove), "destroy"), 0.0);
    }
}

#[test]
fn an_emptied_blank_does_not_bring_back_the_parents() {
    let variant = "extends = 'd6'\nencounter.attempts = 2\n";
    let fail = &form(variant).outcomes[2];
    assert_eq!(fail.ends.text, "true");
    assert_eq!(
        figure(&typed(variant, &fail.ends, ""), "attempts").round(),
        2.0
    );
    assert_eq!(
        form(&typed(variant, &fail.ends, "")).outcomes[2].ends.text,
        "false"
    );
}

#[test]
fn a_pasted_table_replaces_the_old_one_and_its_default_row() {
    let text = "creature.row = { default = 'Ghoul', row_of = 'book' }\n\
        tables.book = 'undead 1+\\nGhoul 7'\n\
        outcome = [{ name = 'turn', when = 'beats(1d6, book(row, level))', turned = 1 },\
        { name = 'fail', ends = true }]\n";
    let rows = [["undead", "1-2", "3+"], ["Bone rat", "6", "4"]];
    let after = edited(
        text,
        json!({"do": "tabulate", "name": "book", "rows": rows}),
    );
    assert_eq!(form(&after).tables[0].rows, rows);
    assert!((figure(&after, "success") - 0.5).abs() < 1e-12);
}

#[test]
fn a_decimal_input_keeps_its_value() {
    let variant = "extends = 'd6'\n";
    let after = edited(
        variant,
        json!({"do": "set", "settings": [["bonus", "-0.5"]]}),
    );
    assert!((figure(&after, "success") - 4.0 / 6.0).abs() < 1e-12);
}

fn renamed(text: &str, name: &str, to: &str, has_variants: bool) -> String {
    let edit = json!({
        "do": "rename_outcome", "section": "outcome", "name": name, "to": to,
        "has_variants": has_variants,
    });
    edited(text, edit)
}

fn moved(text: &str, name: &str, by: isize) -> String {
    let edit = json!({"do": "move_outcome", "section": "outcome", "name": name, "by": by});
    edited(text, edit)
}

/// As the rule reader has them, which the form must agree with.
fn order(text: &str) -> Vec<String> {
    let rule = Rule::literal("mine", text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let names = rule.outcome_metrics().filter_map(|metric| match metric {
        Metric::Outcome(name) => Some(name.outcome().to_owned()),
        _ => None,
    });
    let names: Vec<String> = names.collect();
    let shown = form(text).outcomes;
    assert!(shown.iter().map(|outcome| &outcome.name).eq(&names));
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
        let outcomes = form(&after).outcomes;
        let outcome = outcomes.iter().find(|outcome| outcome.name == name);
        assert_eq!(outcome.unwrap().title, "Rout", "{after}");
    }
}

#[test]
fn a_name_that_is_empty_or_taken_is_refused() {
    for to in [" ", "Fail"] {
        let edit = json!({
            "do": "rename_outcome", "section": "outcome", "name": "turn", "to": to,
            "has_variants": false,
        });
        let edit: Edit = serde_json::from_value(edit).unwrap();
        assert!(edit.apply(MINE, &files(COMMENTED)).is_err(), "{to}");
    }
}

#[test]
fn a_moved_outcome_takes_its_comment_along() {
    let text = COMMENTED.replace("name = \"fail\"", "name = \"fail\"\nwhen = \"margin < 0\"");
    let after = moved(&text, "turn", 1);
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
    let remove = json!({"do": "remove", "section": "outcome", "name": "smite"});
    let after = edited(&text, remove);
    assert_eq!(order(&after), ["daze", "destroy", "turn", "fail"]);
    assert!(!after.contains("smite"), "{after}");
    assert!(after.contains("A natural five."), "{after}");
}
