//! What was probably not meant, and would change a figure, is refused with both spellings.

use turnodds::Rule;

use crate::test_dir::{TestDir, close, number, says};

fn dir() -> TestDir {
    TestDir::with("tests/slips")
}

/// For one attempt at level 1.
#[track_caller]
fn figure(dir: &TestDir, rule: &str, metric: &str) -> f64 {
    let line = format!("sweep {rule} --level 1 --hd 1 --count 50 --rounds 1 --engine exact");
    number(&dir.csv(&format!("{line} --metric {metric}"))[0]["exact"])
}

#[test]
fn both_spellings_are_given_and_accepted() {
    let dir = dir();
    // On the d6, half of these attempts succeed.
    #[rustfmt::skip]
    let slips = [
        ("letter-o", "1O", "success", ("10", 0.55), ("1", 1.0)),
        ("range", "2-12", "affected", ("2d6", 3.5), ("-10", 0.5)),
        ("pool", "3d6>=5", "success", ("successes(3d6 >= 5) >= 1", 19.0 / 27.0), ("(3d6) >= 5", 53.0 / 54.0)),
        ("d66", "d66", "success", ("10 * 1d6 + 1d6", 1.0), ("d(66)", 63.0 / 66.0)),
        ("half", "1/2d6", "affected", ("ceil(1d6 / 2)", 1.0), ("1 / 2d6", 0.5)),
        ("per-level", "1d6/level", "affected", ("(level)d6", 1.75), ("1d6 / level", 1.75)),
        ("x6", "2d6x6", "success", ("2d6!", 0.5), ("2d6 * 6", 0.5)),
        ("clamp", "clamp(1,6,roll)", "success", ("clamp(roll, 1, 6)", 0.5), ("min(max(1, 6), roll)", 0.5)),
    ];
    for (name, slip, metric, meant, kept) in slips {
        let file = format!("{name}.toml");
        let message = dir.refused(&format!("table {file} --level 1..3 --hd 1 --out x.pdf"));
        assert!(!dir.path("x.pdf").exists());
        for (spelling, expected) in [meant, kept] {
            says(&message, &format!("`{spelling}`"));
            dir.write("mended.toml", dir.read(&file).replace(slip, spelling));
            close(figure(&dir, "mended.toml --turn 5", metric), expected);
        }
    }
}

#[test]
fn a_slip_in_the_layout_of_a_file_says_how_to_mean_either() {
    let dir = dir();
    #[rustfmt::skip]
    let slips = [
        ("misspelt", "did you mean `destroy_margin`?", "take `destroy_margn` out"),
        ("attempts", "`attempts = \"1\"` under [encounter]", "take `attempts` out"),
        ("shadow", "put `destroy` before `turn`", "`when = false`"),
        ("two-rolls", "`roll = \"1d20\"` under [values]", "give each a name of its own"),
        ("capitals", "match_capitals = true", "write `d` for both"),
    ];
    for (name, meant, kept) in slips {
        let message = dir.refused(&format!("table {name}.toml --level 1..2 --hd 1"));
        says(&message, meant);
        says(&message, kept);
    }
}

#[test]
fn a_slip_is_refused_wherever_it_is_typed() {
    let dir = dir();
    dir.write("heir.toml", "extends = 'd66.toml'");
    dir.write(
        "blast.toml",
        "outcome = [{ name = 'blast', damage = 9, ends = true }]",
    );
    for command in [
        "table heir.toml",
        "rules show d66.toml",
        "rules check d66.toml",
        "compare d6 d66.toml",
        "roll d66.toml --level 1 --hd 1",
        "sweep d6:roll=d66",
        "sweep d6 --count d66",
        "odds d6 --level 1 --against 'd66 skeleton'",
        "sweep blast.toml --set hp=d66",
        "sweep blast.toml:hp=d66",
        "fit d6 --to d20 --vary roll=d6,d66",
        "dice d66",
    ] {
        let message = dir.refused(command);
        says(&message, "10 * 1d6 + 1d6");
        says(&message, "`d(66)`");
    }
    for kept in ["--set 'hp=d(66)' --count 1", "--count 'd(66)' --set hp=9"] {
        dir.ok(&format!(
            "sweep blast.toml --level 1 --hd 1 --engine exact {kept}"
        ));
    }
    says(
        &dir.refused("fit d6 --aim 45-55 --vary bonus=0..1"),
        "one figure, such as 50",
    );
    let in_file = Rule::parse("mine", &dir.read("d66.toml"));
    let in_setting = Rule::built_in("d6").unwrap().with("roll", "d66");
    for refused in [in_file, in_setting] {
        says(&refused.unwrap_err().to_string(), "`d(66)`");
    }
}

#[test]
fn a_band_of_one_roll_is_never_written_as_two() {
    let dir = dir();
    says(
        &dir.refused("dice '7 <= 2d6 and 2d6 <= 9'"),
        "is a new roll",
    );
    let advice = dir.refused("dice '7 <= 2d6 <= 9'");
    says(&advice, "`roll = 2d6;`");
    says(&advice, "`7 <= roll and roll <= 9`");
    says(
        &dir.ok("dice 'roll = 2d6; 7 <= roll and roll <= 9'"),
        "41.67%",
    );
}

fn with_conditions(first: &str, later: &str) -> Result<Rule, turnodds::Error> {
    let text = format!(
        "inputs = {{ rout = 4, blessed = true }}
        values = {{ roll = '1d20', margin = 'roll + level - turn', off = false }}
        outcome = [{{ name = 'turn', when = '{first}', turned = 1 }},
            {{ name = 'destroy', when = '{later}', destroyed = 1 }}, {{ name = 'fail', ends = true }}]"
    );
    Rule::parse("mine", &text)
}

#[test]
fn conditions_are_compared_by_what_they_mean() {
    for (first, later, cause) in [
        ("roll >= 12", "roll == 20", "can never happen"),
        ("12 <= roll", "roll > 17 and level > hd", "can never happen"),
        (
            "margin >= 0",
            "roll + level >= turn + 5",
            "can never happen",
        ),
        ("margin >= 0", "margin >= rout", "can never happen"),
        ("roll < 9 or blessed", "roll <= 2", "can never happen"),
        ("margin >= 0", "margin>=0", "can never happen"),
        ("d20 == 20", "1D20 + level >= 12", "is a new roll"),
        ("2d6 > 2d6 + hd", "2d6 >= 2d6", "is a new roll"),
        ("d20 >= 12 and hd < 3", "d20 >= 12", "is a new roll"),
    ] {
        says(
            &with_conditions(first, later).unwrap_err().to_string(),
            cause,
        );
    }
    for (first, later) in [
        ("roll >= 18", "roll >= 12"),
        ("roll >= 12 and blessed", "roll >= 18"),
        ("margin >= rout", "margin >= 0"),
        ("margin > 0", "margin >= 0"),
        ("roll >= 12", "false"),
        ("roll >= 12", "off and level > 3"),
        ("not off", "roll >= 12"),
        ("2d6>=5", "1d6!=6"),
        ("1d20 + level >= 12", "1d20 + hd < 9"),
        ("level < 5 and 1d20 >= 12", "level >= 5 and 1d20 >= 8"),
    ] {
        with_conditions(first, later).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn a_variant_may_set_aside_what_its_parent_has() {
    let dir = dir();
    dir.write(
        "parent.toml",
        "extends = 'd6'\nvalues = { pool2 = '3d6', reached = 'pool + pool2' }",
    );
    for variant in [
        "values.reached = 'pool'",
        "values.target = 7",
        "inputs.destroy_margin = -1",
        "outcome = [{ name = 'destroy', when = 'margin >= 0' }]",
    ] {
        dir.write("heir.toml", format!("extends = 'parent.toml'\n{variant}"));
        dir.ok("rules show heir.toml");
    }
}

#[test]
fn ordinary_formulas_need_no_word() {
    let dir = dir();
    for formula in [
        "2d6>=5",
        "2d6 >= 7",
        "3d6<=4",
        "3d6>=11",
        "1d6!=6",
        "1d6!>=4",
        "2d20kh1>=11",
        "successes(13d10>=5)",
        "d100",
        "12-2",
        "2d6-7",
        "2d6+1-7",
        "level*2-8",
        "1d20-1-4",
        "1d10x10",
        "2d6x10",
        "floor(2d6/level)",
        "clamp(1d6, 2, 5)",
        "clamp(1, 1d6, 5)",
        "1d6 >= 4 and 1d6 >= 4",
        "1d20 + level > 1d20",
        "if(level > 3, 1d6 >= 3, 1d6 >= 5)",
    ] {
        let run = dir.run(&format!("dice '{formula}' --level 2"));
        assert_eq!((run.status, &*run.err), (Some(0), ""), "{formula}");
    }
}
