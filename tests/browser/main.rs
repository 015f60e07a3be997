//! The report's web page, used as a reader would use it.

#![cfg(feature = "cli")]

mod chromium;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use chromium::Browser;
use serde_json::json;

type Row = HashMap<String, String>;

const REPORT: &str = "report --level 1..4 --hd 1..3 --turn 5..8 --trials 2000 --out";

#[test]
fn the_page_shows_the_figures_of_the_report() {
    let Some(program) = chromium::find() else {
        assert!(
            std::env::var_os("CI").is_none(),
            "CI needs Chromium on PATH"
        );
        // Unlike `eprintln!`, this is not captured.
        let skipped = "skipped the test of index.html: Chromium is not on PATH";
        return writeln!(std::io::stderr(), "{skipped}").unwrap();
    };
    // A confined Chromium cannot read the system's temporary folder.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let report = folder.path().join("report");
    let rows = write_report(&report);

    let browser = &mut Browser::start(&program, &folder.path().join("profile"));
    browser.resize(1280, 800);
    browser.open(&report.join("index.html"));
    pointing_reads_each_cell(browser, &rows);
    keys_move_between_cells(browser, &rows);
    rules_can_be_chosen_and_subtracted(browser);
    figures_claim_no_more_than_is_known(browser);
    a_phone_needs_no_sideways_scrolling(browser);
    assert!(browser.errors().is_empty(), "{:?}", browser.errors());
}

/// Returns the rows of `d6.csv`.
fn write_report(folder: &Path) -> Vec<Row> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_turnodds"));
    let run = command
        .args(REPORT.split(' '))
        .arg(folder)
        .output()
        .unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
    let mut csv = csv::Reader::from_path(folder.join("d6.csv")).unwrap();
    csv.deserialize().map(Result::unwrap).collect()
}

fn control(label: &str) -> String {
    format!(
        "[...document.querySelectorAll('#controls label')]
            .find(label => (label.querySelector('span') ?? label).textContent == '{label}').control"
    )
}

fn choose(browser: &mut Browser, label: &str, option: &str) {
    let menu = control(label);
    browser.run(&format!(
        "{menu}.value = '{option}'; {menu}.dispatchEvent(new Event('change', {{ bubbles: true }}))"
    ));
}

/// Finds a cell by its labels, as a reader does.
fn cell(table: &str, turn: &str, level: &str) -> String {
    format!(
        "(table => {{
            const column = [...table.tHead.rows[1].cells].findIndex(th => th.textContent == '{level}');
            const row = [...table.tBodies[0].rows].find(tr => parseInt(tr.cells[0].textContent) == {turn});
            return row.cells[column + 1];
        }})(document.querySelector('table[aria-label=\"{table}\"]'))"
    )
}

fn text(browser: &mut Browser, element: &str) -> String {
    let text = browser.run(&format!("{element}.textContent"));
    text.as_str().unwrap().into()
}

fn readout(browser: &mut Browser, part: &str) -> String {
    text(
        browser,
        &format!("document.querySelector('#readout #{part}')"),
    )
}

/// The least and greatest values for which some text is a fair rounding.
fn meaning(shown: &str) -> (f64, f64) {
    let shown = shown.trim_end_matches('%').replace('−', "-");
    let (digits, power) = shown.split_once(" × 10").unwrap_or((&shown, "0"));
    let scale = 10_f64.powi(power.parse().unwrap());
    let value = digits
        .trim_start_matches(['<', '>'])
        .parse::<f64>()
        .unwrap()
        * scale;
    let decimals = digits
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let half = 0.56 * scale / 10_f64.powi(decimals as i32);
    match digits.as_bytes() {
        [b'<', ..] => (0.0, value),
        [b'>', ..] => (value, 100.0),
        b"0" => (0.0, 0.0),
        _ => (value - half, value + half),
    }
}

fn check_readout(browser: &mut Browser, row: &Row) {
    let place = readout(browser, "place");
    for (title, column) in [("Turn number", "turn"), ("Level", "level"), ("HD", "hd")] {
        assert!(
            place.contains(&format!("{title} {}", row[column])),
            "{place}: {row:?}"
        );
    }
    let chance = ["success", "destroy", "cleared"].contains(&row["metric"].as_str());
    let truth =
        |column: &str| row[column].parse::<f64>().unwrap() * if chance { 100.0 } else { 1.0 };
    let in_table = text(browser, &cell("d6", &row["turn"], &row["level"]));
    let [exact, estimate, interval] =
        ["exact", "estimate", "interval"].map(|id| readout(browser, id));
    for (shown, column) in [
        (&in_table, "exact"),
        (&exact, "exact"),
        (&estimate, "estimate"),
    ] {
        let (least, most) = meaning(shown);
        assert!(
            (least..=most).contains(&truth(column)),
            "{shown} for {column}: {row:?}"
        );
    }
    if let Ok(exact) = exact.trim_end_matches('%').parse::<f64>() {
        assert!(
            (exact - truth("exact")).abs() <= exact * 1e-5,
            "{exact}: {row:?}"
        );
    }
    let (low, high) = interval.trim_end_matches('%').split_once(" to ").unwrap();
    let slack = -1e-5..=(truth("high") - truth("low")) / 2.0 + 1e-4;
    let widened = [
        truth("low") - low.parse::<f64>().unwrap(),
        high.parse::<f64>().unwrap() - truth("high"),
    ];
    assert!(
        widened.iter().all(|by| slack.contains(by)),
        "{interval}: {row:?}"
    );
}

fn slice<'a>(browser: &mut Browser, rows: &'a [Row], metric: &str, hd: &str) -> Vec<&'a Row> {
    choose(browser, "Metric", metric);
    choose(browser, "HD", hd);
    let rows = rows
        .iter()
        .filter(|row| row["metric"] == metric && row["hd"] == hd);
    let rows: Vec<_> = rows.collect();
    assert_eq!(rows.len(), 16);
    rows
}

fn pointing_reads_each_cell(browser: &mut Browser, rows: &[Row]) {
    for (metric, hd) in [("success", "1"), ("cleared", "3"), ("removed", "2")] {
        for row in slice(browser, rows, metric, hd) {
            browser.hover(&cell("d6", &row["turn"], &row["level"]));
            check_readout(browser, row);
        }
    }
}

fn keys_move_between_cells(browser: &mut Browser, rows: &[Row]) {
    let rows = slice(browser, rows, "affected", "2");
    browser.click(&cell("d6", "5", "1"));
    for (key, turn, level) in [
        ("ArrowLeft", "5", "1"),
        ("ArrowRight", "5", "2"),
        ("ArrowDown", "6", "2"),
        ("End", "6", "4"),
        ("ArrowUp", "5", "4"),
    ] {
        browser.press(key);
        let row = rows
            .iter()
            .find(|row| row["turn"] == turn && row["level"] == level);
        check_readout(browser, row.unwrap());
    }
    // A table is one stop for Tab.
    browser.press("Tab");
    assert!(readout(browser, "place").starts_with("d20"));
}

fn rules_can_be_chosen_and_subtracted(browser: &mut Browser) {
    let tables = "[...document.querySelectorAll('#tables table')].map(table => table.ariaLabel)";
    assert_eq!(browser.run(tables), json!(["d6", "d20", "percentile"]));
    choose(browser, "Metric", "success");
    browser.click(&control("percentile"));
    browser.click(&control("Show the difference"));
    assert_eq!(browser.run(tables), json!(["d6", "d20", "d20 − d6"]));

    // One chance in four, less one in six.
    let gap = cell("d20 − d6", "7", "1");
    browser.hover(&gap);
    assert_eq!(text(browser, &gap), "+8.3");
    assert_eq!(readout(browser, "exact"), "+8.3333 points");
}

/// A small report has no such extremes, so the page's wording is asked directly.
fn figures_claim_no_more_than_is_known(browser: &mut Browser) {
    browser.run(concat!(
        "window.wording = (() => {",
        include_str!("../../src/render/explorer/wording.js"),
        "
        return (exact, [estimate, low, high]) => {
            const figure = { exact, simulated: high === undefined ? null : { estimate, low, high } };
            const kind = { chance: true };
            const parts = [exactText, estimateText, intervalText].map(part => part(figure, kind));
            return [brief(figure, 0, kind), ...parts].join(' | ').replaceAll('not computed', '-');
        };
    })()"
    ));
    for (figure, expected) in [
        ("null, []", "n/c | - | - | -"),
        ("0, [0, 0, 0.19]", "0 | 0% | 0% | 0 to 0.19%"),
        (
            "1e-200, [0, 0, 0.19]",
            "<1 | 1.00 × 10^−200% | <0.19% | 0 to 0.19%",
        ),
        (
            "99.99999, [100, 99.81, 100]",
            ">99 | >99.9999% | >99.81% | 99.81 to 100.00%",
        ),
        (
            "12.5, [12.512, 12.307, 12.718]",
            "13 | 12.5% | 12.5% | 12.3 to 12.8%",
        ),
        ("null, [0, 0, 3.7]", "<4 | - | <4% | 0 to 4%"),
        ("null, [43, 21, 67]", "40 | - | 40% | 20 to 70%"),
    ] {
        assert_eq!(browser.run(&format!("wording({figure})")), expected);
    }
}

fn a_phone_needs_no_sideways_scrolling(browser: &mut Browser) {
    browser.resize(360, 640);
    browser.click(&cell("d6", "6", "4"));
    assert!(readout(browser, "place").contains("Level 4"));
    let overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth";
    assert_eq!(browser.run(overflow), 0);
    let in_view = "{ const box = document.getElementById('readout').getBoundingClientRect();
        box.top >= 0 && box.bottom <= innerHeight + 1 }";
    assert_eq!(browser.run(in_view), true);
}
