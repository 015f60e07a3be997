use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use super::*;
use crate::error::{Error, Severity};
use crate::phrase::Control;
use crate::progress::Watcher;
use crate::render::format::Format;
use crate::render::printer::Printer;

#[derive(Default)]
struct TestShell {
    told: Mutex<Vec<Diagnostic>>,
    expected: AtomicU64,
    done: AtomicU64,
    stop_at: Option<u64>,
}

fn boxed(control: &Control) -> String {
    format!("the {} box", control.name)
}

impl Watcher for TestShell {
    fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    fn is_stopped(&self) -> bool {
        self.stop_at
            .is_some_and(|units| self.done.load(Relaxed) >= units)
    }
}

impl Shell for TestShell {
    fn tell(&self, message: Error) {
        self.told
            .lock()
            .unwrap()
            .push(Diagnostic::of(&message, boxed));
    }

    fn expect(&self, workload: Workload) {
        self.expected
            .store(workload.cells as u64 * workload.units_per_cell, Relaxed);
    }
}

impl TestShell {
    fn csv(&self, question: Value) -> Result<String, Box<Diagnostic>> {
        let question: Question = serde_json::from_value(question).unwrap();
        let form = Format::Csv.form_among(question.command.forms()).unwrap();
        let answer = question
            .ask(form, self)
            .map_err(|error| Box::new(Diagnostic::of(&error, boxed)))?;
        drop(question);
        let printer = Printer {
            format: Format::Csv,
            setup: Default::default(),
            width: 80,
            to_file: false,
        };
        let mut bytes = Vec::new();
        assert!(
            printer
                .print(answer.reply().content(form), &mut bytes)
                .is_ok()
        );
        Ok(String::from_utf8(bytes).unwrap())
    }
}

#[test]
fn a_comparison_is_told_in_one_line() {
    let mut files = Files::default();
    let stun = include_bytes!("../../tests/misleading/stun.toml");
    files.insert("stun.toml".as_ref(), stun.into());
    let headline = |base: &str, other: &str, level: &str| {
        let question = json!({
            "rules": [base, other],
            "metric": ["success", "destroy"],
            "worth": true,
            "grid": {"level": level, "turn": "5..10", "hd": "1"},
            "engine": {"engine": "exact"},
        });
        let question: compare::CompareQuestion = serde_json::from_value(question).unwrap();
        let context = Context {
            files: &files,
            shell: &TestShell::default(),
        };
        question.ask(Form::Prose, &context).unwrap().headline()
    };
    #[rustfmt::skip]
    let cases = [
        ("d6:bonus=-1", "1..6", "Harsher than the d6, by a level."),
        ("d6:bonus=-1", "1", "Harsher than the d6, by an average of 8 points."),
        ("d6:roll=1d10-1", "1..6", "Kinder than the d6 on the whole, by about 1½ levels in the chance to destroy."),
        ("d6:wis=2", "1..6", "The same chance of success and chance to destroy as the d6."),
        ("d6:bonus=1,destroy_margin=9", "1..6", "Beside the d6, the chance to destroy is lower on the whole, but the chance of success is higher."),
    ];
    for (other, level, line) in cases {
        assert_eq!(headline("d6", other, level), line);
    }
    assert_eq!(
        headline("stun.toml", "stun.toml:need=2", "1"),
        "The same chance that any are turned or destroyed and chance to destroy as “Stun”. \
         That leaves out those that are stunned."
    );
}

#[test]
fn a_question_brings_its_own_files() {
    let page = TestShell::default();
    let csv = page.csv(json!({
        "command": "sweep",
        "rules": ["mine/rule.toml:bonus=1"],
        "files": {
            "mine/rule.toml": "extends = 'base.toml'",
            "mine/base.toml": "extends = 'd6'\nvalues.roll = '1d8'",
            "crypt.csv": b"name,hd\nRat,2*\n",
        },
        "metric": ["success"],
        "grid": {"level": "1,2", "creatures": {"bestiary": "crypt.csv"}},
        "engine": {"engine": "exact"},
    }));
    // The rat's Turn number is 6, so level 1 needs 4 on the d8.
    assert!(
        csv.as_ref()
            .unwrap()
            .contains("Rat,1,6,2,1,10,success,0.625,"),
        "{csv:?}"
    );
    assert_eq!([page.expected.into_inner(), page.done.into_inner()], [2, 2]);
}

#[test]
fn a_diagnostic_has_a_kind_and_a_span() {
    let table = |text: &str| {
        json!({
            "command": "table",
            "rules": ["a.toml"],
            "files": { "a.toml": text },
            "grid": {"level": "1", "hd": "1"},
        })
    };
    let page = TestShell::default();
    let broken = "extends = 'd6'\nvalues.roll = '1d6 + levl'";
    let error = page.csv(table(broken)).unwrap_err();
    let span = error.span.unwrap();
    assert_eq!(
        (error.kind, &*span.source, &broken[span.bytes]),
        (Severity::Error, "a.toml", "levl")
    );

    page.csv(table("extends = 'd6'\nvalues.spare = '1d8'"))
        .unwrap();
    let told = page.told.into_inner().unwrap();
    assert_eq!(told[0].kind, Severity::Warning);
    assert_eq!(told[0].span.as_ref().unwrap().source, "a.toml");
}

#[test]
fn each_shell_spells_a_control() {
    let error = TestShell::default().csv(json!({
        "command": "sweep",
        "rules": ["d6"],
        "grid": {"level": "0"},
    }));
    assert!(error.unwrap_err().cause.starts_with("the level box: "));
}

#[test]
fn work_can_be_stopped() {
    let page = TestShell {
        stop_at: Some(10),
        ..TestShell::default()
    };
    let error = page.csv(json!({
        "command": "sweep",
        "rules": ["d6"],
        "engine": {"engine": "exact"},
    }));
    assert_eq!(error.unwrap_err().kind, Severity::Stopped);
    assert!(page.done.into_inner() < page.expected.into_inner() / 2);
}

#[test]
fn a_survey_says_what_was_read_even_of_a_list_that_is_refused() {
    let survey = |list: &str, column: Value| {
        let question = json!({
            "command": "survey",
            "rules": ["srd5"],
            "files": { "list.csv": list },
            "creatures": {"bestiary": "list.csv", "column": column},
        });
        let question: Question = serde_json::from_value(question).unwrap();
        let shell = TestShell::default();
        let answer = question.ask(Form::Tree, &shell).unwrap();
        let Content::Tree(tree) = answer.reply().content(Form::Tree) else {
            panic!("a survey is a tree");
        };
        (tree, shell.told.into_inner().unwrap())
    };
    let list = "Foe;HD;Wisdom save\nVampire;7-8*;2\nBlob;Varies;";
    let (tree, told) = survey(list, json!([]));
    assert_eq!(tree["usable"], false);
    assert_eq!(tree["headings"], json!(["Foe", "HD", "Wisdom save"]));
    assert!(told[0].cause.contains("no column headed `name`"));

    let (tree, _) = survey(list, json!([["name", "Foe"]]));
    assert_eq!(tree["usable"], true);
    assert_eq!(tree["fields"][5]["name"], "save");
    assert_eq!(tree["fields"][5]["heading"], "Wisdom save");
    let second = json!({ "row": 2, "name": "Vampire", "label": "Vampire 8*", "hd": "8*", "values": { "save": "2" }, "assumed": [] });
    assert_eq!(tree["creatures"][1], second);
    assert_eq!(tree["skipped"][0]["row"], 3);
}
