use serde_json::{Value, json};

use super::{Family, VariantEdit};
use crate::web::texts::{Texts, load};

const ORDER: &str = r#"extends = "d6"
title = "Order"

[inputs]
# Their gift.
bonus = 1 # too much?

[[outcome]]
name = "fail"
ends = false
"#;

fn edited(text: &str, edit: Value) -> String {
    let edit: VariantEdit = serde_json::from_value(edit).unwrap();
    edit.apply(text).unwrap()
}

fn set(text: &str, name: &str, kind: Option<&str>, to: &str) -> String {
    let edit =
        json!({"do": "set_input", "name": name, "kind": kind, "text": to, "is_choice": false});
    edited(text, edit)
}

fn files(text: &str) -> Texts {
    Texts::from([("order.toml".into(), text.into())])
}

fn bonus_cell(text: &str) -> Value {
    let family = json!(Family::of("d6", &["order.toml".into()], &files(text)).unwrap());
    let mut columns = family["columns"].as_array().unwrap().iter();
    let at = columns.position(|column| column["name"] == "bonus");
    family["rows"][0]["cells"][at.unwrap()].clone()
}

#[test]
fn a_cell_changes_its_value_and_no_comment() {
    assert_eq!(
        set(ORDER, "bonus", None, "+2"),
        ORDER.replace("= 1 #", "= 2 #")
    );
}

#[test]
fn a_value_for_one_kind_comes_and_goes_without_a_trace() {
    let excepted = set(ORDER, "bonus", Some("barrow wight"), "3");
    assert_eq!(
        bonus_cell(&excepted),
        json!({"value": "1", "against": [["barrow wight", "+3"]]})
    );
    assert_eq!(set(&excepted, "bonus", Some("barrow wight"), ""), ORDER);
}

#[test]
fn a_cell_takes_a_formula() {
    let text = set("extends = 'd6'\n", "bonus", None, "floor(level / 2)");
    load("order.toml", &files(&text)).unwrap();
    assert_eq!(bonus_cell(&text)["value"], "floor(level / 2)");
    assert_eq!(
        set(&text, "bonus", None, "1"),
        "extends = 'd6'\n\n[inputs]\nbonus = 1\n"
    );
}

#[test]
fn an_emptied_cell_follows_the_parent() {
    assert!(!set(ORDER, "bonus", None, " ").contains("bonus"));
}

#[test]
fn a_key_that_goes_leaves_its_comments() {
    let put_back = json!({"do": "put_back", "path": ["inputs", "bonus"]});
    for text in [set(ORDER, "bonus", None, ""), edited(ORDER, put_back)] {
        assert!(
            text.contains("# Their gift.") && text.contains("# too much?"),
            "{text}"
        );
        load("order.toml", &files(&text)).unwrap();
    }
}

#[test]
fn a_variant_with_a_mistake_keeps_its_row() {
    let text = set(ORDER, "bonus", None, "2 +");
    assert!(load("order.toml", &files(&text)).is_err());
    assert_eq!(bonus_cell(&text)["value"], "2 +");
}

#[test]
fn putting_back_takes_out_that_change_alone() {
    let put_back = |path: &[&str]| edited(ORDER, json!({"do": "put_back", "path": path}));
    let without_outcome = ORDER.split("\n[[outcome]]").next().unwrap();
    assert_eq!(put_back(&["outcome", "fail", "ends"]), without_outcome);
    assert_eq!(put_back(&["outcome", "fail"]), without_outcome);
    for path in [&["inputs", "bonus"][..], &["inputs", "bonus", "default"]] {
        let text = put_back(path);
        assert!(
            !text.contains("[inputs]") && text.contains("ends = false"),
            "{text}"
        );
    }
    assert_eq!(put_back(&["values", "roll"]), ORDER);
}
