use serde_json::{Value, json};

use super::piece::Unit;
use super::read::Blank;
use super::{Edit, Form, Texts};
use crate::rule::{BUILT_IN, Rule};
use crate::study::grid::Grid;
use crate::study::options::{Engine, Options};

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
    let rule = Rule::parse("mine", text).unwrap_or_else(|error| panic!("{error}\n{text}"));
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
    assert!(Rule::parse("mine", &broken).is_err());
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
