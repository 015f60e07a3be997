//! Holds the code to `docs/architecture.md`.

use crate::test_dir::{files, in_project};

const SHARED: [&str; 7] = [
    "encoding", "error", "metric", "number", "phrase", "progress", "text",
];

/// Each layer, and those that it may use.
const LAYERS: [(&str, &str); 14] = [
    ("dice", ""),
    ("spreadsheet", ""),
    ("creature", "spreadsheet"),
    ("encounter", "dice"),
    ("rule", "dice spreadsheet creature encounter"),
    ("exact", "dice encounter"),
    ("simulate", "dice encounter"),
    (
        "study",
        "dice spreadsheet creature encounter rule exact simulate",
    ),
    ("render", ""),
    ("present", "dice creature rule study notes render"),
    ("report", "creature rule study notes render present"),
    ("api", "creature rule study notes render present report"),
    ("cli", "render api"),
    ("web", "dice spreadsheet rule study render present api"),
];

/// A layer's files by name, without their comments and tests.
fn code_of(layer: &str) -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for (name, bytes) in files(&in_project(&format!("src/{layer}"))) {
        if !name.ends_with(".rs") || name.contains("tests") {
            continue;
        }
        let text = String::from_utf8(bytes).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines = code
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        sources.push((
            format!("{layer}/{name}"),
            lines.collect::<Vec<_>>().join("\n"),
        ));
    }
    assert!(!sources.is_empty(), "src/{layer} has no code");
    sources
}

#[track_caller]
fn never_has(layer: &str, forbidden: &[&str]) {
    let mut found = Vec::new();
    for (name, code) in code_of(layer) {
        let present = forbidden.iter().filter(|text| code.contains(**text));
        found.extend(present.map(|text| format!("{name} has {text}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_layer_reaches_past_its_own() {
    let mut trespasses = Vec::new();
    for (layer, allowed) in LAYERS {
        let may_use: Vec<&str> = allowed
            .split_whitespace()
            .chain(SHARED)
            .chain([layer])
            .collect();
        for (name, code) in code_of(layer) {
            for path in code.split("crate::").skip(1) {
                let used = path
                    .split(|letter: char| !letter.is_alphanumeric())
                    .next()
                    .unwrap();
                if !may_use.contains(&used) {
                    trespasses.push(format!("{name} uses `{used}`"));
                }
            }
        }
    }
    assert!(trespasses.is_empty(), "{trespasses:#?}");
}

#[test]
fn only_the_command_line_touches_files_or_the_terminal() {
    for (layer, _) in LAYERS.iter().filter(|(layer, _)| *layer != "cli") {
        never_has(layer, &["std::fs", "std::env", "println!", "stdout()"]);
    }
}

/// No engine runs without options and progress.
#[test]
fn presenting_runs_no_engine() {
    never_has("present", &["options::", "Progress", ".bind("]);
}

/// An error's cause has no full stop, and a sentence for the reader has one.
#[test]
fn a_study_writes_no_sentences() {
    for (name, code) in code_of("study") {
        let ends_sentence = |(at, _)| !code[..at].ends_with(['.', '"']);
        assert!(!code.match_indices(".\"").any(ends_sentence), "{name}");
    }
}
