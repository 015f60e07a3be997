//! The tables to explore, their controls and their readout.

use serde_json::json;

use crate::reader::{Reader, Row, cell, control, table};

const TABLES: &str =
    "[...document.querySelectorAll('#tables table')].map(table => table.ariaLabel)";

/// The least and greatest values for which some text is a fair rounding.
fn meaning(shown: &str) -> (f64, f64) {
    let shown = shown.replace("under ", "<").replace("over ", ">");
    let shown = shown.trim_end_matches('%');
    let value: f64 = shown.trim_start_matches(['<', '>']).parse().unwrap();
    let decimals = shown
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let half = 0.500_001 / 10_f64.powi(decimals as i32);
    match shown.as_bytes() {
        [b'<', ..] => (0.0, value),
        [b'>', ..] => (value, 100.0),
        b"0" => (0.0, 0.0),
        _ => (value - half, value + half),
    }
}

fn check_readout(reader: &mut Reader, row: &Row) {
    let place = reader.readout("place");
    for (title, column) in [
        ("Turn number", "turn"),
        ("Level", "level"),
        ("Hit Dice", "hd"),
    ] {
        assert!(
            place.contains(&format!("{title}: {} ", row[column])),
            "{place}: {row:?}"
        );
    }
    let is_chance = ["success", "destroy", "cleared"].contains(&row["metric"].as_str());
    let scale = if is_chance { 100.0 } else { 1.0 };
    let truth = |column: &str| row[column].parse::<f64>().unwrap() * scale;
    let check = |shown: String, column| {
        let (least, most) = meaning(&shown);
        assert!(
            (least..=most).contains(&truth(column)),
            "{shown} for {column}: {row:?}"
        );
    };
    check(
        reader.text(&cell("d6", &row["turn"], &row["level"])),
        "exact",
    );
    check(reader.readout("exact"), "exact");
    if row["exact"] == "0" || (is_chance && row["exact"] == "1") {
        return assert_eq!(reader.readout("estimate"), "");
    }
    check(reader.readout("estimate"), "estimate");
    let interval = reader.readout("interval");
    let (low, high) = interval.trim_end_matches('%').split_once(" to ").unwrap();
    let widened = [
        truth("low") - low.parse::<f64>().unwrap(),
        high.parse::<f64>().unwrap() - truth("high"),
    ];
    let slack = -0.01..=truth("high") - truth("low");
    assert!(
        widened.iter().all(|by| slack.contains(by)),
        "{interval}: {row:?}"
    );
}

fn slice(reader: &mut Reader, metric: &str, hd: &str) -> Vec<Row> {
    reader.choose("Show", metric);
    reader.choose("Hit Dice", hd);
    let mut rows = reader.rows("d6.csv");
    rows.retain(|row| row["metric"] == metric && row["hd"] == hd);
    assert_eq!(rows.len(), 4 * 9);
    rows
}

#[test]
#[ignore = "needs Chromium"]
fn the_pointer_and_the_keys_read_the_figures_of_the_report() {
    let reader = &mut Reader::new(1280, 800);
    for (metric, hd) in [("success", "1"), ("cleared", "3"), ("removed", "2")] {
        for row in slice(reader, metric, hd).iter().step_by(3) {
            reader
                .browser
                .hover(&cell("d6", &row["turn"], &row["level"]));
            check_readout(reader, row);
        }
    }

    let rows = slice(reader, "affected", "2");
    reader.browser.click(&cell("d6", "5", "1"));
    for (key, turn, level) in [
        ("ArrowLeft", "5", "1"),
        ("ArrowRight", "5", "2"),
        ("ArrowDown", "6", "2"),
        ("End", "6", "4"),
        ("ArrowUp", "5", "4"),
    ] {
        reader.browser.press(key);
        let row = rows
            .iter()
            .find(|row| row["turn"] == turn && row["level"] == level);
        check_readout(reader, row.unwrap());
    }
    // A table is one stop for Tab.
    reader.browser.press("Tab");
    assert_eq!(reader.text("document.activeElement"), "Copy");
}

#[test]
#[ignore = "needs Chromium"]
fn a_clicked_figure_is_held_and_the_address_keeps_the_view() {
    let reader = &mut Reader::new(1280, 800);
    reader.choose("Show", "cleared");
    reader.choose("Hit Dice", "2");
    reader.browser.click(&control("d20"));
    reader.browser.click(&cell("d6", "6", "3"));
    reader.browser.hover(&cell("d6", "8", "3"));
    assert_eq!(reader.readout("exact"), "25.209%");

    let address = reader.run("location.href");
    reader.browser.go_to(address.as_str().unwrap());
    assert_eq!(reader.run(TABLES), json!(["d6", "Percentile rule"]));
    assert_eq!(reader.run(&format!("{}.value", control("Show"))), "cleared");
    assert_eq!(reader.readout("exact"), "25.209%");

    reader.browser.click(&cell("d6", "6", "3"));
    reader.browser.hover(&cell("d6", "10", "1"));
    assert_eq!(reader.readout("exact"), "0%");
}

#[test]
#[ignore = "needs Chromium"]
fn any_pair_can_be_subtracted_in_sight_and_with_its_assumptions() {
    let reader = &mut Reader::new(1280, 800);
    let pairs = format!(
        "[...{}.options].map(option => option.text)",
        control("Show the difference")
    );
    assert_eq!(
        reader.run(&pairs),
        json!([
            "No",
            "d6 to d20",
            "d6 to Percentile rule",
            "d20 to Percentile rule"
        ])
    );
    reader.run("document.getElementById('explore').scrollIntoView()");
    reader.choose("Show the difference", "d6~d20");
    let note = format!(
        "{}.closest('.heat').querySelector('.note')",
        table("d6 to d20")
    );
    assert!(reader.sees(&table("d6 to d20")) && reader.sees(&note));
    assert!(reader.text(&note).contains("by 9 or more destroys"));

    // One chance in four, less one in six.
    let gap = cell("d6 to d20", "7", "1");
    reader.browser.hover(&gap);
    assert_eq!(reader.text(&gap), "+8.3");
    assert_eq!(reader.readout("exact"), "+8.333 points");
    assert_eq!(reader.readout("under-1"), "25%");
}
