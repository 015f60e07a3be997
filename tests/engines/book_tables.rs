//! Tables as books print them: their own words, their capitals, and names among their bands.

use turnodds::Rule;

use crate::support::{check, parsed};

const OUTCOMES: &str = r#"
encounter.attempts = 1
outcome = [
    { name = "destroy", when = "cell == 'D'", destroyed = 1 },
    { name = "turn", when = "beats(2d6, cell)", turned = 1 },
    { name = "fail" },
]"#;

fn rule(table: &str, rest: &str) -> Rule {
    parsed(&format!("tables.t = {table}\n{rest}\n{OUTCOMES}"))
}

#[test]
fn a_books_own_words_stand_for_the_usual_marks() {
    let table = r#"{ text = "hd 1 2 3 4\n1+ No 7 R X", marks = { no = "–", R = "T", X = "D" } }"#;
    let rule = rule(table, "values.cell = 't(hd, level)'");
    for (level, success, destroy) in [
        (1, 0.0, 0.0),
        (2, 21.0 / 36.0, 0.0),
        (3, 1.0, 0.0),
        (4, 1.0, 1.0),
    ] {
        let expected = [("success", success), ("destroy", destroy)];
        check(&rule, &format!("level={level} hd=1"), &expected);
    }
}

#[test]
fn capitals_matter_where_the_table_says_so() {
    for (matter, destroy) in [(true, 0.0), (false, 1.0)] {
        let table = format!(r#"{{ text = "hd 1 2\n1+ d D", match_capitals = {matter} }}"#);
        let rule = rule(&table, "values.cell = 't(hd, level)'");
        check(
            &rule,
            "level=1 hd=1",
            &[("success", 1.0), ("destroy", destroy)],
        );
        check(&rule, "level=2 hd=1", &[("destroy", 1.0)]);
    }
}

#[test]
fn named_rows_stand_among_bands() {
    let table = r#""hd 1+\n<=1 D\n2 7\n2* 9\n3-4 11\n5+ -\nSpecial 12""#;
    for choice in [
        r#"values.cell = "t(if(hd == 2 and specials > 0, '2*', hd), level)""#,
        r#"values.cell = "if(hd == 2 and specials > 0, t('2*', level), t(hd, level))""#,
        r#"values.cell = "t(turns_as, level)"
        creature.turns_as = { row_of = "t", formula = "if(hd == 2 and specials > 0, '2*', hd)" }"#,
    ] {
        let rule = rule(table, choice);
        for (hd, ways) in [
            ("1/2", 36.0),
            ("2", 21.0),
            ("2*", 10.0),
            ("4*", 3.0),
            ("9", 0.0),
        ] {
            check(
                &rule,
                &format!("level=1 hd={hd}"),
                &[("success", ways / 36.0)],
            );
        }
    }
    let by_hd = rule(
        table,
        "values.cell = 't(turns_as, level)'\ncreature.turns_as = { row_of = 't', formula = 'hd' }",
    );
    check(&by_hd, "level=1 hd=3", &[("success", 3.0 / 36.0)]);
    check(
        &by_hd,
        "level=1 hd=3 turns_as=special",
        &[("success", 1.0 / 36.0)],
    );
}

#[test]
fn dice_can_choose_between_a_band_and_a_name() {
    let rule = rule(
        r#""hd 1+\n1-2 D\nSpecial -""#,
        r#"values.cell = "t(if(1d4 == 1, 'Special', hd), level)""#,
    );
    check(&rule, "level=1 hd=2", &[("destroy", 0.75)]);
}
