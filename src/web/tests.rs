use std::io::Cursor;

use serde_json::{Value, json};

use super::page::Page;
use super::reply;

fn call(call: Value) -> (Value, Vec<u8>) {
    let delivery = reply(call.to_string().as_bytes(), &Page::new(|_, _| (), None));
    (
        serde_json::from_str(&delivery.json).unwrap(),
        delivery.attachment,
    )
}

fn show(question: Value) -> Value {
    call(json!({"call": "show", "question": question})).0
}

#[test]
fn a_table_names_the_values_of_its_axes() {
    let shown = show(json!({
        "command": "table",
        "rules": ["d6"],
        "grid": {"level": "2,5", "hd": "1/2"},
    }));
    let axes = shown["Ok"]["reply"]["axes"].as_array().unwrap();
    assert!(axes.contains(&json!(["level", ["2", "5"]])), "{axes:?}");
}

#[test]
fn a_refusal_names_a_box_and_not_a_flag() {
    let shown = show(json!({
        "command": "table",
        "rules": ["d6"],
        "grid": {"level": "0"},
    }));
    let cause = shown["Err"]["cause"].as_str().unwrap();
    assert!(cause.starts_with("“Levels”"), "{cause}");
}

#[test]
fn a_grid_too_large_for_a_page_is_refused() {
    let shown = show(json!({
        "command": "table",
        "rules": ["d6"],
        "grid": {"level": "1..100", "hd": "1..101"},
    }));
    assert!(shown["Err"]["cause"].as_str().unwrap().contains("10,000"));
}

#[test]
fn a_search_gives_settings_that_the_form_can_apply() {
    let shown = show(json!({
        "command": "fit",
        "rule": "d6",
        "to": "d6:bonus=1",
        "vary": [["bonus", "0..2"]],
        "grid": {"level": "1", "hd": "1"},
    }));
    assert_eq!(shown["Ok"]["reply"]["best"][0], json!([["bonus", "1"]]));
}

#[test]
fn a_report_is_a_zip_of_its_folder() {
    let question = json!({
        "command": "report",
        "rules": ["bx"],
        "grid": {"level": "1", "hd": "1"},
        "engine": {"trials": 100},
    });
    let (_, bytes) =
        call(json!({"call": "write", "question": question, "format": "text", "setup": {}}));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    assert!(archive.by_name("index.html").unwrap().size() > 0);
}

#[test]
fn a_misspelt_field_is_refused_wherever_it_stands() {
    let misspelt = [
        json!({"command": "table", "rules": ["d6"], "shade": true}),
        json!({"command": "table", "rules": ["d6"], "grid": {"levels": "1"}}),
        json!({"command": "table", "rules": ["d6"], "grid": {"creatures": {"list": "classic"}}}),
        json!({"command": "table", "rules": ["d6"], "engine": {"trails": 1}}),
    ];
    for question in misspelt {
        let shown = show(question);
        let cause = shown["Err"]["cause"].as_str().unwrap();
        assert!(cause.starts_with("unknown field"), "{cause}");
    }
}

#[test]
fn a_copy_for_a_spreadsheet_says_what_its_figures_are() {
    let question = json!({
        "command": "table",
        "rules": ["d6"],
        "title": "=Mine",
        "metric": ["destroy"],
        "grid": {"level": "1,2", "hd": "1"},
    });
    let (copied, _) = call(json!({"call": "tabs", "question": question}));
    let lines: Vec<_> = copied["Ok"]["reply"].as_str().unwrap().lines().collect();
    assert_eq!(lines[0], "'=Mine");
    assert!(lines[1].ends_with("1\t2"), "{lines:?}");
    assert!(lines[3].contains("destroy"), "{lines:?}");
}

#[test]
fn a_call_that_is_not_one_is_refused() {
    let (reply, _) = call(json!({"call": "nothing"}));
    assert_eq!(reply["Err"]["kind"], "error");
}
