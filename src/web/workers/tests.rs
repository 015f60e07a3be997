//! An answer is the same, byte for byte, however its cells are shared or remembered. This plays
//! the part of the page's `workers.ts`.

use std::cell::Cell;

use serde_json::{Value, json};

use super::{Cache, Workers};
use crate::web::page::Page;
use crate::web::{Delivery, reply};

const SIZE: usize = 3;

/// By this clock, every cell takes a tenth of a second.
fn slow_clock() -> f64 {
    thread_local! {
        static NOW: Cell<f64> = const { Cell::new(0.0) };
    }
    NOW.replace(NOW.get() + 100.0)
}

/// By this one, no sweep is worth sharing.
fn stopped_clock() -> f64 {
    0.0
}

fn page(helper: Option<usize>, found: &[u8], cache: &Cache, now: fn() -> f64) -> Page {
    let workers = Workers::new(SIZE, helper, found, cache.clone(), now);
    Page::new(|_, _| (), Some(workers))
}

/// A worker that remembers nothing.
fn new_worker(helper: Option<usize>, found: &[u8]) -> Page {
    page(helper, found, &Cache::default(), slow_clock)
}

fn written(question: Value, format: &str) -> String {
    json!({"call": "write", "question": question, "format": format, "setup": {}}).to_string()
}

fn is_unfinished(delivery: &Delivery) -> bool {
    delivery.json.starts_with(r#"{"Unfinished""#)
}

/// Checks the answer and the progress, and says how many sweeps were shared.
fn shared_sweeps(call: &str, helpers: &[usize]) -> usize {
    let page = Page::new(|_, _| (), None);
    let alone = reply(call.as_bytes(), &page);
    let mut found = Vec::new();
    for shared in 0.. {
        let leader = new_worker(None, &found);
        let delivery = reply(call.as_bytes(), &leader);
        if !is_unfinished(&delivery) {
            assert_eq!(delivery.json, alone.json);
            assert!(delivery.attachment == alone.attachment, "{call}");
            assert!(alone.json.starts_with(r#"{"Err""#) || leader.done() == page.done());
            return shared;
        }
        found.extend(delivery.attachment);
        let help = |&helper: &usize| {
            let share = reply(call.as_bytes(), &new_worker(Some(helper), &found));
            assert!(is_unfinished(&share));
            share.attachment
        };
        let shares: Vec<u8> = helpers.iter().flat_map(help).collect();
        found.extend(shares);
    }
    unreachable!()
}

fn sweep() -> String {
    let question = json!({
        "command": "sweep",
        "rules": ["d6", "bx"],
        "fractions": true,
        "grid": {"level": "1..6", "hd": "1/2,1,3", "count": "3"},
        "engine": {"trials": 50},
    });
    written(question, "csv")
}

#[test]
fn each_long_sweep_is_shared_once() {
    assert_eq!(shared_sweeps(&sweep(), &[0, 1, 2]), 2);
}

#[test]
fn the_leader_does_the_share_of_a_helper_that_is_lost() {
    assert_eq!(shared_sweeps(&sweep(), &[1]), 2);
}

#[test]
fn each_cell_is_worked_out_by_one_worker() {
    let question = json!({
        "command": "sweep",
        "rules": ["d6"],
        "grid": {"level": "1..20", "hd": "1"},
        "engine": {"trials": 7},
    });
    let call = written(question, "csv");
    let ask = |helper, found: &[u8]| {
        let page = new_worker(helper, found);
        (reply(call.as_bytes(), &page).attachment, page.done())
    };
    let (found, led) = ask(None, &[]);
    let helped = [0, 1, 2].map(|helper| ask(Some(helper), &found).1 - led);
    assert!(helped.iter().all(|&trials| trials > 0));
    assert_eq!(led + helped.iter().sum::<u64>(), 20 * 7);
}

#[test]
fn a_report_is_the_same() {
    let question = json!({
        "command": "report",
        "rules": ["bx"],
        "grid": {"level": "1..8", "hd": "1,2", "count": "2"},
        "engine": {"trials": 50},
    });
    assert!(shared_sweeps(&written(question, "text"), &[0, 1, 2]) > 0);
}

#[test]
fn cells_that_are_too_large_to_solve_are_still_noted() {
    let rule = "outcome = [{ name = 'turn', when = '100d10000 > 500000 + level', turned = 1, ends = true }, \
        { name = 'fail', ends = true }]";
    let question = json!({
        "command": "table",
        "rules": ["big.toml"],
        "files": {"big.toml": rule},
        "cells": "percent",
        "grid": {"level": "1..12", "hd": "1", "count": "1"},
        "engine": {"trials": 20},
    });
    let call = written(question, "text");
    let alone = reply(call.as_bytes(), &Page::new(|_, _| (), None));
    let said = alone.json + &String::from_utf8_lossy(&alone.attachment);
    assert!(said.contains("from 20 simulated trials"), "{said}");
    assert!(shared_sweeps(&call, &[0, 1, 2]) > 0);
}

#[test]
fn the_first_cell_that_fails_is_the_one_named() {
    let rule = "outcome = [{ name = 'turn', turned = '10 - level', ends = true }]";
    let question = json!({
        "command": "sweep",
        "rules": ["bad.toml"],
        "files": {"bad.toml": rule},
        "grid": {"level": "1..20", "hd": "1"},
        "engine": {"trials": 20},
    });
    assert_eq!(shared_sweeps(&written(question, "csv"), &[0, 1, 2]), 1);
}

#[test]
fn a_quick_question_is_not_shared() {
    let page = page(None, &[], &Cache::default(), stopped_clock);
    assert!(
        reply(sweep().as_bytes(), &page)
            .json
            .starts_with(r#"{"Ok""#)
    );
}

thread_local! {
    static READINGS: Cell<usize> = const { Cell::new(0) };
}

/// It stands still, and counts how often it is read.
fn counting_clock() -> f64 {
    READINGS.set(READINGS.get() + 1);
    0.0
}

/// Checks a leader's answer and progress against those of no executor, and says how many cells
/// it worked out. It reads the clock once for each sweep, and after each cell.
fn cells_worked(question: &Value, cache: &Cache) -> usize {
    let call = written(question.clone(), "csv");
    let plain = Page::new(|_, _| (), None);
    let wanted = reply(call.as_bytes(), &plain);
    assert!(wanted.json.starts_with(r#"{"Ok""#), "{}", wanted.json);
    let leader = page(None, &[], cache, counting_clock);
    READINGS.set(0);
    let got = reply(call.as_bytes(), &leader);
    assert_eq!(got.json, wanted.json);
    assert!(got.attachment == wanted.attachment, "{call}");
    assert_eq!(leader.done(), plain.done());
    READINGS.get() - question["rules"].as_array().unwrap().len()
}

#[test]
fn only_the_rule_that_changed_is_worked_out_again() {
    let cache = Cache::default();
    let question = |roll: &str| {
        json!({
            "command": "sweep",
            "rules": ["d6", "mine.toml", "d20"],
            "files": {"mine.toml": format!("extends = 'd6'\nvalues.roll = '{roll}'")},
            "grid": {"level": "1..4", "hd": "1"},
            "engine": {"trials": 20},
        })
    };
    assert_eq!(cells_worked(&question("1d8"), &cache), 12);
    assert_eq!(cells_worked(&question("1d8"), &cache), 0);
    assert_eq!(cells_worked(&question("1d4"), &cache), 4);
}

#[test]
fn whatever_can_change_a_figure_makes_another_sweep() {
    let rule = "extends = 'base.toml'\ntables.need.file = 'need.csv'\nvalues.roll = '1d6 + need(hd, level)'";
    let usual = json!({
        "command": "sweep",
        "rules": ["mine.toml"],
        "files": {
            "mine.toml": rule, "base.toml": "extends = 'd6'", "need.csv": "hd,1+\n1+,0",
            "list.csv": "name,hd\nGhoul,2",
        },
        "grid": {"level": "1", "count": "3", "creatures": {"bestiary": "list.csv"}},
        "engine": {"trials": 20},
    });
    let cache = Cache::default();
    assert_eq!(cells_worked(&usual, &cache), 1);
    for (key, value) in [
        ("rules", json!(["mine.toml:bonus=1"])),
        ("rules", json!(["mine.toml:bonus=2"])),
        ("level", json!("2")),
        ("count", json!("1d3")),
        ("trials", json!(21)),
        ("seed", json!(2)),
        ("engine", json!("exact")),
        ("fractions", json!(true)),
        ("metric", json!(["success"])),
        ("base.toml", json!("extends = 'd6'\ninputs.bonus = 1")),
        ("need.csv", json!("hd,1+\n1+,1")),
        ("list.csv", json!("name,hd\nGhoul,3")),
    ] {
        let mut question = usual.clone();
        match key {
            "level" | "count" => question["grid"][key] = value,
            "trials" | "seed" | "engine" => question["engine"][key] = value,
            _ if key.contains('.') => question["files"][key] = value,
            _ => question[key] = value,
        }
        assert_eq!(cells_worked(&question, &cache), 1, "{key}");
    }
    assert_eq!(cells_worked(&usual, &cache), 0);
}

#[test]
fn helpers_are_given_the_sweeps_that_the_leader_remembers() {
    let question = |rules: &[&str]| {
        let question = json!({
            "command": "sweep",
            "rules": rules,
            "grid": {"level": "1..20", "hd": "1"},
            "engine": {"trials": 7},
        });
        written(question, "csv")
    };
    let cache = Cache::default();
    let leader = |now| page(None, &[], &cache, now);
    reply(question(&["d6"]).as_bytes(), &leader(stopped_clock));
    let handed = reply(question(&["d6", "d20"]).as_bytes(), &leader(slow_clock));
    assert!(is_unfinished(&handed));
    let helper = Workers::new(SIZE, Some(0), &handed.attachment, cache, stopped_clock);
    let unshared = helper
        .found
        .iter()
        .filter(|(id, _)| Some(**id) != helper.shared);
    assert_eq!(Vec::from_iter(unshared.map(|(_, cells)| cells.len())), [20]);
}
