//! Hints about what changes no figure, and assumptions that are stated beside the figures.

use turnodds::{Grid, Options, Rule, sweep};

use crate::test_dir::{TestDir, close, files, in_project, number, says};

fn dir() -> TestDir {
    TestDir::with("tests/faults")
}

/// The first exact figure, and the warnings.
#[track_caller]
fn swept(dir: &TestDir, line: &str) -> (f64, String) {
    let run = dir.run(&format!("sweep {line} --engine exact --format csv"));
    assert_eq!(run.status, Some(0), "{line}\n{}", run.err);
    (
        number(&crate::test_dir::rows(&run.out)[0]["exact"]),
        run.err,
    )
}

/// What the library says of a rule.
#[track_caller]
fn notes(text: &str) -> String {
    let rule = Rule::parse("mine", text).unwrap_or_else(|error| panic!("{error}"));
    let grid = Grid::default()
        .with("level", "1")
        .unwrap()
        .with("hd", "1")
        .unwrap();
    let options = Options::default()
        .engine(turnodds::Engine::Exact)
        .metrics(["success"]);
    let table = sweep(&[rule], &grid, &options).unwrap_or_else(|error| panic!("{error}"));
    table.notes.join("\n")
}

#[test]
fn what_a_reader_could_take_otherwise_keeps_its_meaning_and_is_stated() {
    let dir = dir();
    dir.write(
        "one-save.toml",
        "values.save = '1d20'\nencounter.attempts = 1
        each.outcome = [{ name = 'flee', turned = true, when = 'save < 11' }, { name = 'stand' }]",
    );
    for (line, figure, statement) in [
        (
            "one-save.toml --level 1 --hd 1 --count 3 --metric cleared",
            0.5,
            "The save is rolled once for all the creatures",
        ),
        (
            "hurt.toml --level 1 --hd 1 --count 1 --metric hurt",
            0.0,
            "“Hurt” counts only the creatures that stay",
        ),
        (
            "one-target.toml --level 1 --against '3x1, 3x2, 3x3' --metric removed",
            3.0,
            "for each kind, not for the whole group",
        ),
        (
            "spent.toml --level 1 --hd 1 --count 3 --metric removed",
            0.0,
            "escapes the rest of that attempt",
        ),
        (
            "shared-dice.toml --level 1 --against '4x1, 4x1*' --metric cleared",
            0.25,
            "share one roll",
        ),
    ] {
        let (found, warnings) = swept(&dir, line);
        close(found, figure);
        assert!(!warnings.contains("warning:"), "{warnings}");
        for (command, file) in [("table", "sheet.md"), ("sweep", "data.csv")] {
            dir.ok(&format!("{command} {line} --engine exact --out {file}"));
            says(&dir.read(file), statement);
        }
    }
}

#[test]
fn a_hint_shows_once_in_every_command() {
    let dir = dir();
    dir.write("idle.toml", "extends = 'd6'\nvalues.zeal = 2");
    dir.write("heir.toml", "extends = 'idle.toml'");
    for command in [
        "table idle.toml --level 1..3 --hd 1",
        "table heir.toml --level 1..3 --hd 1",
        "odds idle.toml --level 1 --hd 1 --trials 100",
        "compare d6 idle.toml --level 1 --hd 1 --trials 100",
        "roll idle.toml --level 1 --hd 1",
        "rules show idle.toml",
        "rules check idle.toml --level 1 --hd 1",
    ] {
        let run = dir.run(command);
        let times = run.err.matches("warning: nothing uses `zeal`").count();
        assert_eq!(times, 1, "{command}\n{}", run.err);
    }
}

#[test]
fn what_changes_no_figure_is_pointed_out() {
    let with_table = |cells: &str, test: &str| {
        format!(
            "tables.t = '''\nhd 1 2\n1+ {cells}'''\nvalues.cell = 't(hd, level)'
            outcome = [{{ name = 'kill', when = \"{test}\", destroyed = 1 }},
                {{ name = 'turn', when = 'beats(2d6, cell)', turned = 1 }}, {{ name = 'fail', ends = true }}]"
        )
    };
    for (rule, phrase) in [
        (
            with_table("D 9*", "cell == 'D'"),
            "no formula reads the mark of `9*`",
        ),
        (
            with_table("7 T", "cell == 'D'"),
            "no cell of the table is `D`",
        ),
        (
            "extends = 'd6'\nencounter.cost = 'hd'".into(),
            "`paid`, which no formula reads",
        ),
        (
            "extends = 'd6'\ncounters.strain = 0\nvalues.roll = '1d6 - strain'".into(),
            "`strain` never changes",
        ),
    ] {
        says(&notes(&rule), phrase);
    }
    assert_eq!(notes(&with_table("7+ 9*", "mark(cell) == '*'")), "");
}

/// A built-in rule is copied, since only a designer's own files are warned about.
#[test]
fn no_rule_of_ours_warns() {
    let dir = TestDir::with("rules");
    let rules = files(&in_project("rules"));
    for name in rules.keys().filter(|name| name.ends_with(".toml")) {
        assert_eq!(dir.run(&format!("rules show {name}")).err, "", "{name}");
    }
}

#[test]
fn unseen_characters_change_nothing() {
    let dir = dir();
    let (destroys, warnings) = swept(&dir, "zero-width.toml --level 2 --hd 1 --metric destroy");
    assert_eq!((destroys, warnings.as_str()), (1.0, ""));

    let clean = dir.read("tabs.toml");
    let line = "sweep mine.toml --level 1..3 --hd 1 --engine exact --format csv";
    dir.write("mine.toml", &clean);
    let expected = dir.ok(line);
    for unseen in [
        '\u{200b}', '\u{200d}', '\u{200e}', '\u{ad}', '\u{2060}', '\u{feff}',
    ] {
        let riddled: String = clean.chars().flat_map(|seen| [seen, unseen]).collect();
        dir.write("mine.toml", riddled);
        assert_eq!(dir.ok(line), expected, "{unseen:?}");
    }
    says(&dir.ok("dice '1\u{200b}d\u{200e}6'"), "3.5");
}

#[test]
fn tabs_that_line_columns_up_are_one_separator() {
    let (success, _) = swept(&dir(), "tabs.toml --level 1 --hd 1 --metric success");
    close(success, 21.0 / 36.0);
}

#[test]
fn a_table_of_one_attempt_needs_no_limit() {
    says(&dir().ok("table retry.toml --level 1 --hd 1"), "7+");
}

#[test]
fn a_backslash_in_a_path_is_explained() {
    let dir = dir();
    dir.write("unknown.toml", r#"extends = "my\games\base.toml""#);
    dir.write("users.toml", r#"extends = "C:\Users\base.toml""#);
    dir.write("table.toml", r#"tables.t = { file = "book\turning.csv" }"#);
    for name in ["backslash", "unknown", "users", "table"] {
        let message = dir.refused(&format!("table {name}.toml"));
        says(&message, "a backslash changes the letter after it");
        says(&message, "forward slashes");
    }
}
