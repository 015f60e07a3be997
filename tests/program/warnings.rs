//! What is read otherwise than it was probably meant keeps its meaning, and says so.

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
fn a_rule_keeps_its_meaning_and_warns() {
    let dir = dir();
    for (line, figure, place, reading, remedy) in [
        (
            "letter-o.toml --level 2 --hd 1 --metric success",
            1.0,
            "letter-o.toml:4:12",
            "`1O` is read as 1 with the mark `O`",
            "write `10`",
        ),
        (
            "capitals.toml --level 1 --hd 1 --count 20 --metric affected",
            10.5,
            "capitals.toml:4:8",
            "`d` and `D` are read as one mark",
            "match_capitals = true",
        ),
        (
            "d6:pool=2-12 --level 3 --hd 1 --metric affected",
            1.0,
            "the setting of pool:1:1",
            "2 minus 12, which is −10",
            "write `2d6`",
        ),
        (
            "hurt.toml --level 1 --hd 1 --count 1 --metric hurt",
            0.0,
            "hurt.toml:8:1",
            "`hurt` does not count the creatures that are turned",
            "help:",
        ),
        (
            "one-target.toml --level 1 --against '3x1, 3x2, 3x3' --metric removed",
            3.0,
            "one-target.toml:3:11",
            "1 of each kind",
            "whole group",
        ),
        (
            "spent.toml --level 1 --hd 1 --count 3 --metric removed",
            0.0,
            "spent.toml:3:1",
            "escape the outcome `blast`",
            "`spent = \"targets\"`",
        ),
        (
            "shared-dice.toml --level 1 --against '4x1, 4x1*' --metric cleared",
            0.25,
            "shared-dice.toml:2:6",
            "`(hd)d4` is one roll for kinds that roll the same dice",
            "each kind",
        ),
    ] {
        let (found, warnings) = swept(&dir, line);
        close(found, figure);
        assert_eq!(warnings.matches("warning:").count(), 1, "{warnings}");
        for phrase in [place, reading, remedy] {
            says(&warnings, phrase);
        }
    }
}

#[test]
fn a_warning_shows_once_in_every_command() {
    let dir = dir();
    dir.write("heir.toml", "extends = 'letter-o.toml'");
    for command in [
        "table letter-o.toml --level 1..3 --hd 1",
        "table heir.toml --level 1..3 --hd 1",
        "odds letter-o.toml --level 1 --hd 1 --trials 100",
        "compare d6 letter-o.toml --level 1 --hd 1 --trials 100",
        "roll letter-o.toml --level 1 --hd 1",
        "rules show letter-o.toml",
        "rules check letter-o.toml --level 1 --hd 1",
    ] {
        let run = dir.run(command);
        assert_eq!(
            run.err.matches("`1O` is read as").count(),
            1,
            "{command}\n{}",
            run.err
        );
    }
    says(&notes(&dir.read("letter-o.toml")), "`1O` is read as 1");
}

#[test]
fn a_formula_keeps_its_meaning_and_warns() {
    let dir = dir();
    for (formula, mean, reading, remedy) in [
        (
            "3d6!>4",
            212.0 / 216.0,
            "the total of 3d6! is over 4",
            "`3d6!{4..6}`",
        ),
        (
            "1d6!=6",
            5.0 / 6.0,
            "the total of 1d6 is anything but 6",
            "`1d6!{6}`",
        ),
        (
            "13d10>=5",
            1.0,
            "the total of 13d10 is 5 or more",
            "`successes(13d10 >= 5)`",
        ),
        (
            "4d6 >= 5",
            1295.0 / 1296.0,
            "the total of 4d6",
            "`(4d6) >= 5`",
        ),
        (
            "d66",
            33.5,
            "one die, numbered from 1 to 66",
            "`10 * 1d6 + 1d6`",
        ),
        (
            "clamp(5, 4, 1)",
            1.0,
            "this is always 1",
            "`clamp(5, 1, 4)`",
        ),
        (
            "clamp(1, 3, 1d6)",
            2.5,
            "keeps 1 between 3 and 1d6",
            "`clamp(1d6, 1, 3)`",
        ),
        ("3-12", -9.0, "3 minus 12", "`3d4`"),
        ("7-12", -5.0, "7 minus 12", "`1d6 + 6`"),
        ("min(1,000, 1d6)", 0.0, "between two numbers", "no comma"),
        ("1d20kh1", 10.5, "keeps every die", "`2d20kh1`"),
        ("1/2d2", 17.0 / 48.0, "1 divided by 2d2", "`ceil(1d2 / 2)`"),
    ] {
        let run = dir.run(&format!("dice '{formula}' --format csv"));
        let rows = crate::test_dir::rows(&run.out);
        let weighed = rows
            .iter()
            .map(|row| number(&row["value"]) * number(&row["probability"]));
        close(weighed.sum(), mean);
        says(&run.err, reading);
        says(&run.err, remedy);
    }
}

#[test]
fn ordinary_formulas_raise_nothing() {
    let dir = dir();
    for formula in [
        "2d6 >= 7",
        "2d6>=7",
        "2d6 >= 5",
        "3d6 <= 4",
        "1d20>=11",
        "(4d6) >= 5",
        "1d6 != 6",
        "1d6! >= 4",
        "2d20kh1>=11",
        "successes(13d10>=5)",
        "d(66)",
        "d100",
        "12-2",
        "2d6-7",
        "clamp(1d6, 2, 5)",
    ] {
        assert_eq!(dir.run(&format!("dice '{formula}'")).err, "", "{formula}");
    }
}

#[test]
fn slips_in_a_rule_are_pointed_out() {
    const FAIL: &str = "{ name = 'fail', ends = true }";
    let with_table = |cells: &str, test: &str| {
        format!(
            "tables.t = '''\nhd 1 2\n1+ {cells}'''\nvalues.cell = 't(hd, level)'
            outcome = [{{ name = 'kill', when = \"{test}\", destroyed = 1 }},
                {{ name = 'turn', when = 'beats(2d6, cell)', turned = 1 }}, {FAIL}]"
        )
    };
    for (rule, phrase) in [
        (with_table("D D+", "cell == 'D'"), "`D+` is read as a plain T"),
        (with_table("D 9*", "cell == 'D'"), "`9*` is read as 9 with the mark `*`"),
        (with_table("7 T", "cell == 'DD'"), "no cell of the table is `DD`"),
        (
            format!("values.roll = '2d6'\noutcome = [{{ name = 'turn', when = 'roll >= 7', turned = 1 }},
                {{ name = 'kill', when = 'roll >= 11', destroyed = 1 }}, {FAIL}]"),
            "put `kill` before `turn`",
        ),
        (
            format!("outcome = [{{ name = 'kill', when = '1d20 >= 18', destroyed = 1 }},
                {{ name = 'turn', when = '1d20 >= 12', turned = 1 }}, {FAIL}]"),
            "this `1d20` is a new roll",
        ),
        (
            "values.save = '1d20'\nencounter.attempts = 1
            each.outcome = [{ name = 'flee', turned = true, when = 'save < 12' }, { name = 'stand' }]".into(),
            "`save` is rolled once, for all",
        ),
        ("extends = 'd6'\nencounter.cost = 'hd'".into(), "`paid`, which no formula reads"),
        ("extends = 'd6'\ncounters.strain = 0\nvalues.roll = '1d6 - strain'".into(), "`strain` never changes"),
        (
            "results.hurt = 'Hurt'\noutcome = [{ name = 'rout', turned = 'targets', hurt = 'targets' }]".into(),
            "`hurt` does not count",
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
