//! Every mend is made, and must give a rule with no slip that says what its label does.

use crate::error::{Error, Result};
use crate::rule::Rule;

/// The text after each of the error's mends.
fn mended(text: &str, error: &Error) -> Vec<String> {
    let apply = |mend: &crate::error::SourceMend| {
        let mut edits: Vec<_> = (mend.edits.iter())
            .map(|(span, new)| (span.typed_range(), new))
            .collect();
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = text.to_owned();
        for (range, new) in edits.into_iter().rev() {
            text.replace_range(range, new);
        }
        text
    };
    error.details().mends.iter().map(apply).collect()
}

#[track_caller]
fn mends(text: &str, read: impl Fn(&str) -> Result<Rule>) -> Vec<String> {
    let Err(error) = read(text) else {
        panic!("{text} is accepted")
    };
    let texts = mended(text, &error);
    assert!(!texts.is_empty(), "{error}");
    for text in &texts {
        read(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    }
    texts
}

#[test]
fn a_formula_is_mended_both_ways() {
    #[rustfmt::skip]
    let slips = [
        ("2-12", "2d6", "-10"),
        ("2 – 12", "2d6", "-10"),
        ("level - 7-12", "level - (1d6 + 6)", "level - 7 - 12"),
        ("level+1-4", "level+1d4", "level+1 - 4"),
        ("floor(2-12/hd)", "floor(2d6/hd)", "floor(2 - 12/hd)"),
        ("level == 7-9", "(level >= 7 and level <= 9)", "level == -2"),
        ("1/2d6", "ceil(1d6 / 2)", "1 / 2d6"),
        ("level/2d6", "(floor(level / 2))d6", "level / 2d6"),
        ("2d4/level", "(2 * level)d4", "2d4 / level"),
        ("50+5/level", "50+5 * level", "50+5 / level"),
        ("2d6X6", "2d6!", "2d6 * 6"),
        ("d66", "10 * 1d6 + 1d6", "d(66)"),
        ("2 * 1d666", "2 * (100 * 1d6 + 10 * 1d6 + 1d6)", "2 * 1d(666)"),
        ("2d44kh1", "2d{11..14, 21..24, 31..34, 41..44}kh1", "2d(44)kh1"),
        ("d20kh", "2d20kh1", "1d20"),
        ("3d6!kh4", "4d6!kh3", "3d6!"),
        ("min(1,000, 1d6)", "min(1000, 1d6)", "min(1, 0, 1d6)"),
        ("clamp(1,6,2d6)", "clamp(2d6, 1, 6)", "min(max(1, 6), 2d6)"),
        ("clamp(2d6,9,3)", "clamp(2d6, 3, 9)", "min(max(2d6, 9), 3)"),
        ("clamp(9,2d6,3)", "clamp(2d6, 3, 9)", "min(max(9, 2d6), 3)"),
        ("3d6!>4", "3d6!{4..6}", "(3d6!) > 4"),
        ("13d10>=5", "successes(13d10 >= 5)", "(13d10) >= 5"),
        ("if(3d6 >= 5, 1, 2)", "if(successes(3d6 >= 5) >= 1, 1, 2)", "if((3d6) >= 5, 1, 2)"),
        (
            "7 <= 2d6 and 2d6 <= 9",
            "check = 2d6; 7 <= check and check <= 9",
            "check = 2d6; roll_2 = 2d6; 7 <= check and roll_2 <= 9",
        ),
        ("1\u{200b} + 2-12", "1\u{200b} + 2d6", "1\u{200b} + 2 - 12"),
    ];
    for (slip, meant, kept) in slips {
        assert_eq!(mends(slip, Rule::of_formula), [meant, kept]);
    }
}

#[test]
fn a_letter_for_a_digit_is_mended_wherever_a_number_is_typed() {
    for (slip, meant) in [
        ("1O + 1d6", "10 + 1d6"),
        ("1d2O", "1d20"),
        ("2 * l0", "2 * 10"),
    ] {
        assert_eq!(mends(slip, Rule::of_formula), [meant]);
    }
    for line in [
        "inputs.bonus = '1O'",
        "inputs.bonus = 1O",
        "inputs.bonus.plus_against.ghoul = '1O'",
    ] {
        let text = format!("extends = 'd6'\n{line}");
        let mended = mends(&text, |text| Rule::parse("mine", text));
        assert!(mended[0].ends_with("= 10"), "{}", mended[0]);
    }
    let d6 = Rule::built_in("d6").unwrap();
    let refusal = d6.with("bonus", "-1O").unwrap_err().to_string();
    assert!(refusal.contains("did you mean `-10`?"), "{refusal}");
}

#[test]
fn formulas_are_compared_as_they_read_and_not_as_they_were_typed() {
    mends("4d6k3 >= 7 and 4d6kh3 <= 9", Rule::of_formula);
    let shadowed = "outcome = [{ name = 'turn', when = 'level >= 2 * hd', turned = 1 },
        { name = 'destroy', when = 'level >= 2 × (hd) + 1', destroyed = 1 }, { name = 'fail' }]";
    mends(shadowed, |text| Rule::parse("mine", text));
}

#[test]
fn a_setting_is_mended() {
    let d6 = Rule::built_in("d6").unwrap();
    let set = |pool: &str| d6.with("pool", pool);
    assert_eq!(mends("2-12", set), ["2d6", "-10"]);
    assert_eq!(
        mends("if(1d6 > 5, 3, if(1d6 > 3, 2, 1))", set),
        ["if(1d6 > 5, 3, if(1d(6) > 3, 2, 1))"]
    );
}

#[test]
fn a_file_is_mended_both_ways_however_it_is_laid_out() {
    macro_rules! file {
        ($name:literal) => {
            include_str!(concat!("../../../tests/slips/", $name, ".toml"))
        };
    }
    let table = |cells: &str, test: &str| {
        format!(
            "tables.t = \"hd 1 2\\n1+ {cells}\"\nvalues.cell = 't(hd, level)'
            outcome = [{{ name = 'kill', when = \"{test}\", destroyed = 1 }},
                {{ name = 'turn', when = 'beats(2d6, cell)', turned = 1 }}, {{ name = 'fail' }}]"
        )
    };
    #[rustfmt::skip]
    let slips = [
        (file!("letter-o"), "Skeleton 10 7", "Skeleton 1 7"),
        (file!("misspelt"), "destroy_margin=5", "[inputs]\n"),
        (file!("attempts"), "[encounter]\nattempts = 1", "[values]\n"),
        (file!("shadow"), "before = \"turn\"", "when=false"),
        (file!("two-rolls"), "\"roll>=12\"", "\"check>=12\""),
        (file!("capitals"), "match_capitals = true", "1+  d  d"),
        ("extends = 'd6'\ninputs = { atempts = 2 }", "attempts = \"atempts\"", "inputs = {"),
        ("extends = 'd6'\n[values.Pool]\nformula = 3", "[values.pool]", "extends"),
        ("extends = 'd6'\nvalues.pool = \"\"\"\\u0031 + \\\n  2-12\"\"\"", "  2d6\"", "  2 - 12\""),
        (
            "extends = 'd6'\noutcome = [{ name = 'rout', before = 'turn', when = 'margin > -2' }]",
            "after = \"turn\"",
            "when = false",
        ),
        (
            "each.outcome = [{ name = 'dust', when = 'd20 == 1', destroyed = true },
                { name = 'flee', when = '1d20 + hd < 12', turned = true }, { name = 'stand' }]",
            "'roll + hd < 12'",
            "[each.values]",
        ),
        (&table("D D+", "cell == 'D'"), "cell == 'D+'", "1+ D T"),
        (&table("7 D", "cell == 'DD'"), "cell == 'D'\"", "1+ 7 T"),
        (&table("7 9*", "mark(cell) == '**'"), "== '*'", "when = \"false\""),
    ];
    for (slip, meant, kept) in slips {
        let texts = mends(slip, |text| Rule::parse("mine", text));
        assert!(texts[0].contains(meant), "{}", texts[0]);
        assert!(texts[1].contains(kept), "{}", texts[1]);
    }
}

#[test]
fn a_creature_that_is_a_letter_from_a_listed_one_is_pointed_out() {
    let hints = |line: &str| {
        let rule = Rule::parse("mine", &format!("extends = 'd6'\n{line}")).unwrap();
        let hints = rule.misspelt_creatures(&["Ghouls", "Ghost", "Barrow wight", "Bat"]);
        String::from_iter(hints.iter().map(Error::to_string))
    };
    for (line, meant) in [
        ("values.pool = \"if(is('gohul'), 1, 2)\"", "`Ghouls`"),
        ("inputs.bonus.against.gost = 2", "`Ghost`"),
        (
            "inputs.bonus.plus_against.barrow_wight = 2",
            "`Barrow wight`",
        ),
    ] {
        assert!(hints(line).contains(meant), "{line}");
    }
    for name in ["ghoul", "ghast", "rat", "lich"] {
        assert_eq!(hints(&format!("inputs.bonus.against.{name} = 2")), "");
    }
}
