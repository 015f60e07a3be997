//! Rules that treat one kind of creature apart, by `against` or `is`.

use crate::test_dir::{TestDir, close, number, says};

/// A ghoul and a ghast are alike in all but their names. At level 1, the d6 needs a 5 for either.
fn dir() -> TestDir {
    let dir = TestDir::new();
    dir.write("twins.csv", "name,hd\nGhast,2\nGhouls,2\nZombie,2");
    dir.write(
        "order.toml",
        "extends = 'd6'\ninputs.bonus.against = { ghoul = 3 }",
    );
    dir.write(
        "named.toml",
        "extends = 'd6'\nvalues.margin = \"roll + level + if(is('GHOUL'), 3, 0) - turn\"",
    );
    dir
}

/// In sixths, for each creature.
#[track_caller]
fn successes(dir: &TestDir, rule: &str) -> Vec<f64> {
    let line = format!("sweep {rule} --level 1 --count 1 --metric success --engine exact");
    let rows = dir.csv(&line);
    let sixths = rows.iter().map(|row| (6.0 * number(&row["exact"])).round());
    sixths.collect()
}

#[test]
fn only_the_creature_that_is_named_differs() {
    let dir = dir();
    let plain = successes(&dir, "d6 --hd 2")[0];
    for rule in ["order.toml", "named.toml"] {
        let listed = format!("{rule} --bestiary twins.csv");
        assert_eq!(successes(&dir, &listed), [plain, plain + 3.0, plain]);
        assert_eq!(successes(&dir, &format!("{rule} --hd 2")), [plain]);
    }
}

#[test]
fn the_rest_follow_the_parent_and_any_setting() {
    let dir = dir();
    let plain = successes(&dir, "d6 --hd 2")[0];
    dir.write("parent.toml", "extends = 'd6'\ninputs.bonus = 1");
    dir.write(
        "heir.toml",
        dir.read("order.toml").replace("'d6'", "'parent.toml'"),
    );
    dir.write("last.toml", "extends = 'order.toml'\ninputs.bonus = 1");
    for rule in [
        "heir.toml",
        "last.toml",
        "order.toml:bonus=1",
        "order.toml --set bonus=1",
    ] {
        let found = successes(&dir, &format!("{rule} --bestiary twins.csv"));
        assert_eq!(found, [plain + 1.0, plain + 3.0, plain + 1.0], "{rule}");
    }
    let set = dir.csv("sweep order.toml --set bonus=1 --bestiary twins.csv --level 1 --metric success --engine exact");
    says(&set[1]["assumed"], "bonus 3");
}

#[test]
fn an_addition_goes_on_top_of_whatever_the_input_is() {
    let dir = dir();
    let plain = successes(&dir, "d6 --hd 2")[0];
    let heir = "extends = 'parent.toml'\ninputs.bonus.plus_against = { ghoul = 2 }";
    dir.write("heir.toml", heir);
    for (parent, setting) in [
        ("1", ""),
        ("{ formula = 'level' }", ""),
        ("0", "--set bonus=1"),
    ] {
        dir.write(
            "parent.toml",
            format!("extends = 'd6'\ninputs.bonus = {parent}"),
        );
        let found = successes(&dir, &format!("heir.toml {setting} --bestiary twins.csv"));
        assert_eq!(found, [plain + 1.0, plain + 3.0, plain + 1.0], "{parent}");
    }
    says(
        &dir.ok("table heir.toml --level 1 --hd 2 --with all --format md"),
        "2 more against a ghoul",
    );
    let standings = "rank parent.toml heir.toml --bestiary twins.csv --level 1 --format md";
    says(&dir.ok(standings), "+2 against ghoul");
}

#[test]
fn a_sheet_has_a_row_for_it() {
    let dir = dir();
    for rule in ["order.toml", "named.toml"] {
        let sheet = dir.ok(&format!(
            "table {rule} --bestiary twins.csv --level 1 --format md"
        ));
        let row = |name| {
            sheet
                .lines()
                .find(|line| line.starts_with('|') && line.contains(name))
        };
        says(row("Ghast").unwrap(), "4+");
        says(row("Ghouls").unwrap(), " T ");
    }
}

#[test]
fn each_kind_in_a_group_has_its_own_value() {
    let dir = dir();
    let rule = "inputs.need = { default = 6, against = { ghoul = 2 } }
        values.roll = '1d6'
        encounter = { faces = 'every kind', attempts = 1 }
        outcome = [{ name = 'turn', when = 'roll >= need', turned = 'targets' }, { name = 'fail' }]";
    dir.write("all.toml", rule);
    dir.write(
        "is.toml",
        rule.replace("'roll >= need'", "\"roll >= if(is('ghoul'), 2, 6)\""),
    );
    for rule in ["all.toml", "is.toml"] {
        let group = "--bestiary twins.csv --against '1 ghast, 10 ghouls' --level 1";
        let rows = dir.csv(&format!(
            "sweep {rule} {group} --metric removed --engine exact"
        ));
        close(number(&rows[0]["exact"]), 51.0 / 6.0);
        says(
            &dir.ok(&format!("odds {rule} {group} --engine exact")),
            "8.5",
        );
    }
}

#[test]
fn a_files_own_is_wins_and_bad_values_are_refused() {
    let dir = dir();
    dir.write(
        "own.toml",
        "extends = 'd6'\ntables.is = \"level add\\n1+ 1\"\nvalues.margin = 'roll + level + is(level) - turn'",
    );
    assert_eq!(
        successes(&dir, "own.toml --hd 2"),
        successes(&dir, "d6:bonus=1 --hd 2")
    );
    for (line, cause) in [
        (
            "inputs.bonus.against = { ghoul = 'lots' }",
            "it is a number",
        ),
        (
            "inputs.bonus.plus_against = { ghoul = true }",
            "should be a number",
        ),
        (
            "inputs.proficiency.plus_against = { ghoul = 1 }",
            "with `against`",
        ),
        ("inputs.bonus.against = 'ghoul'", "against = { ghoul = 2 }"),
        ("values.pool = 'if(is(hd), 1, 2)'", "is('ghoul')"),
    ] {
        dir.write("bad.toml", format!("extends = 'd6'\n{line}"));
        says(&dir.refused("rules show bad.toml"), cause);
    }
}

#[test]
fn a_misspelt_name_is_pointed_out_and_an_absent_one_is_not() {
    let dir = dir();
    dir.write(
        "slip.toml",
        dir.read("named.toml").replace("GHOUL", "gohul"),
    );
    for command in ["table", "rules check"] {
        let told = |rule| {
            dir.run(&format!("{command} {rule} --level 1 --bestiary twins.csv"))
                .err
        };
        says(&told("slip.toml"), "did you mean `Ghouls`?");
        assert!(!told("named.toml").contains("warning"));
    }
    let absent = dir.run("table named.toml --level 1 --creature zombie");
    assert!(!absent.err.contains("warning"), "{}", absent.err);
}
