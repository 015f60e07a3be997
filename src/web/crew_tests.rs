//! A crew's answer is one worker's, byte for byte. This plays the part of the page's `crew.ts`.

use std::cell::Cell;

use serde_json::{Value, json};

use super::page::Page;
use super::{Delivery, reply};
use crate::progress::crew::Crew;

const SIZE: usize = 3;

/// By this clock, every cell takes a tenth of a second.
fn slow_clock() -> f64 {
    thread_local! {
        static NOW: Cell<f64> = const { Cell::new(0.0) };
    }
    NOW.replace(NOW.get() + 100.0)
}

fn written(question: Value, format: &str) -> String {
    json!({"call": "write", "question": question, "format": format}).to_string()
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
        let worker =
            |helper| Page::new(|_, _| (), Some(Crew::new(SIZE, helper, &found, slow_clock)));
        let leader = worker(None);
        let delivery = reply(call.as_bytes(), &leader);
        if !is_unfinished(&delivery) {
            assert_eq!(delivery.json, alone.json);
            assert!(delivery.attachment == alone.attachment, "{call}");
            assert!(alone.json.starts_with(r#"{"Err""#) || leader.done() == page.done());
            return shared;
        }
        found.extend(delivery.attachment);
        let help = |&helper: &usize| {
            let crew = Crew::new(SIZE, Some(helper), &found, slow_clock);
            let share = reply(call.as_bytes(), &Page::new(|_, _| (), Some(crew)));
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
        "command": "sweep", "rules": ["d6", "bx"], "level": "1..6", "hd": "1/2,1,3", "count": "3",
        "trials": 50, "fractions": true,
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
    let question =
        json!({"command": "sweep", "rules": ["d6"], "level": "1..20", "hd": "1", "trials": 7});
    let call = written(question, "csv");
    let ask = |helper, found: &[u8]| {
        let page = Page::new(|_, _| (), Some(Crew::new(SIZE, helper, found, slow_clock)));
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
        "command": "report", "rules": ["bx"], "level": "1..8", "hd": "1,2", "count": "2", "trials": 50,
    });
    assert!(shared_sweeps(&written(question, "text"), &[0, 1, 2]) > 0);
}

#[test]
fn cells_that_are_too_large_to_solve_are_still_noted() {
    let rule = "outcome = [{ name = 'turn', when = '100d10000 > 500000 + level', turned = 1, ends = true }, \
        { name = 'fail', ends = true }]";
    let question = json!({
        "command": "table", "rules": ["big.toml"], "files": {"big.toml": rule}, "cells": "percent",
        "level": "1..12", "hd": "1", "count": "1", "trials": 20,
    });
    let call = written(question, "text");
    let alone = reply(call.as_bytes(), &Page::new(|_, _| (), None));
    let said = alone.json + &String::from_utf8_lossy(&alone.attachment);
    assert!(said.contains("limit of"), "{said}");
    assert!(shared_sweeps(&call, &[0, 1, 2]) > 0);
}

#[test]
fn the_first_cell_that_fails_is_the_one_named() {
    let rule = "outcome = [{ name = 'turn', turned = '10 - level', ends = true }]";
    let question = json!({
        "command": "sweep", "rules": ["bad.toml"], "files": {"bad.toml": rule},
        "level": "1..20", "hd": "1", "trials": 20,
    });
    assert_eq!(shared_sweeps(&written(question, "csv"), &[0, 1, 2]), 1);
}

#[test]
fn a_quick_question_is_not_shared() {
    let page = Page::new(|_, _| (), Some(Crew::new(SIZE, None, &[], || 0.0)));
    assert!(
        reply(sweep().as_bytes(), &page)
            .json
            .starts_with(r#"{"Ok""#)
    );
}
