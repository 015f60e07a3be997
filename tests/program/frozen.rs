//! What every later version must still do. A result in `tests/frozen` changes only if it was wrong.
//!
//! Each release has a file of commands. A command follows a `$`, and then comes the CSV or JSON that
//! it gave. A later version may add columns and keys. Wording is left out, since it may change, and
//! so are estimates, since a seed binds one version only.
//!
//! What is written for people is checked in part: it must have each text that follows a `>`. If it
//! goes to a file, a `<` names that first.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use calamine::{Data, Reader, Xlsx, open_workbook};
use serde_json::Value;

use crate::pdf;
use crate::test_dir::{TestDir, number, rows, says};

#[test]
fn the_commands_of_1_0_0_give_their_released_results() {
    follow("commands.txt", |command| !is_pdf(command));
}

#[test]
fn the_commands_of_1_1_0_give_their_released_results() {
    follow("commands-1.1.0.txt", |command| !is_pdf(command));
}

#[test]
fn the_commands_of_2_0_0_give_their_released_results() {
    follow("commands-2.0.0.txt", |command| !is_pdf(command));
}

#[test]
#[ignore = "needs pdftotext"]
fn released_pdfs_have_their_figures() {
    follow("commands.txt", is_pdf);
    follow("commands-1.1.0.txt", is_pdf);
    follow("commands-2.0.0.txt", is_pdf);
}

fn is_pdf(command: &str) -> bool {
    command.ends_with(".pdf")
}

fn follow(script: &str, is_wanted: fn(&str) -> bool) {
    let dir = TestDir::with("tests/frozen");
    let script = dir.read(script);
    assert!(script.matches("\n$ turnodds ").count() > 20);
    for case in script.split("\n$ turnodds ").skip(1) {
        let (command, released) = case.split_once('\n').expect("every command has a result");
        if is_wanted(command) {
            check(&dir, command, released);
        }
    }
}

fn check(dir: &TestDir, command: &str, released: &str) {
    let mut now = dir.ok(command);
    if !released.starts_with(['<', '>']) {
        let read = |text: &str| {
            serde_json::from_str(text).unwrap_or_else(|_| serde_json::to_value(rows(text)).unwrap())
        };
        return assert!(holds(&read(&now), &read(released)), "{command}\n{now}");
    }
    if command.ends_with("html") {
        now = without_tags(&now);
    }
    for line in released.trim().lines() {
        match line.split_at(2) {
            ("< ", file) => now = text_in(dir, command, file),
            ("> ", text) => says(&now, text),
            _ => panic!("{line}"),
        }
    }
}

/// What a reader sees in a file that a command wrote.
fn text_in(dir: &TestDir, command: &str, file: &str) -> String {
    match file.rsplit_once('.').unwrap().1 {
        "svg" => without_tags(&dir.read(file)),
        "pdf" => pdf::read(dir, file).pages.concat(),
        "xlsx" => {
            let mut workbook: Xlsx<_> = open_workbook(dir.path(file)).unwrap();
            let worksheet = workbook.worksheet_range_at(0).unwrap().unwrap();
            Vec::from_iter(worksheet.rows().flatten().map(Data::to_string)).join(" ")
        }
        "png" => {
            dir.ok(&command.replace(file, "twin.svg"));
            let twin = dir.read("twin.svg");
            assert_is_drawn_like(&dir.path(file), &twin);
            without_tags(&twin)
        }
        _ => dir.read(file),
    }
}

/// A PNG has no text to read. It must have the shape of the same picture as SVG, and not be blank.
fn assert_is_drawn_like(path: &Path, svg: &str) {
    let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let colours: HashSet<_> = pixels.chunks(frame.color_type.samples()).collect();
    assert!(colours.len() > 20);

    let (_, view) = svg.split_once("viewBox=\"0 0 ").unwrap();
    let mut sides = view.split([' ', '"']).map(number);
    let shape = sides.next().unwrap() / sides.next().unwrap();
    assert!((f64::from(frame.width) / f64::from(frame.height) - shape).abs() < 0.01);
}

fn without_tags(markup: &str) -> String {
    let texts = markup.split('<').filter_map(|part| part.split_once('>'));
    Vec::from_iter(texts.map(|(_, text)| text)).join(" ")
}

fn holds(now: &Value, released: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released
            .iter()
            .all(|(key, value)| now.get(key).is_some_and(|now| holds(now, value))),
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len()
                && now
                    .iter()
                    .zip(released)
                    .all(|(now, released)| holds(now, released))
        }
        _ => {
            now == released
                || number(now)
                    .zip(number(released))
                    .is_some_and(|(a, b)| (a - b).abs() < 1e-9)
        }
    }
}
