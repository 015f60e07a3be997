use crate::rule::{Rule, lead_into};

/// A rule that turns `amount` creatures `when` something holds, with these lines above.
fn rule(head: &str, when: &str, amount: &str) -> Rule {
    let text = format!(
        "{head}\n[[outcome]]\nname = 'turn'\nwhen = \"{when}\"\nturned = \"{amount}\"\n\
         [[outcome]]\nname = 'fail'\nends = true"
    );
    Rule::parse("mine", &text).unwrap()
}

/// Each outcome that can happen, and then each term.
fn lines(rule: &Rule) -> Vec<String> {
    let describer = rule.describe();
    let mut lines = Vec::new();
    for step in describer.steps() {
        let does = describer.does(&step).join(" ");
        lines.push(
            describer
                .when(&step)
                .map_or(does.clone(), |when| lead_into(&when, &does)),
        );
    }
    let terms = describer.glossary(|_| true).lines.into_iter();
    lines.extend(terms.map(|(term, meaning)| format!("{term}: {meaning}")));
    lines
}

fn own_text(rule: &Rule) -> Option<String> {
    rule.describe().own_text()
}

fn variant(parent: &str, changes: &str) -> Rule {
    Rule::parse("mine", &format!("extends = '{parent}'\n{changes}")).unwrap()
}

#[test]
fn numbers_are_said_in_english() {
    for (formula, english) in [
        ("min(floor(hd), 6)", "1 for each whole HD, up to 6"),
        ("floor(max(hd - 6, 0) / 2)", "1 for every 2 full HD above 6"),
        ("ceil(specials / 2)", "1 for every 2 asterisks, rounded up"),
        ("2d6 + -2", "2d6 − 2"),
        ("(level)d4 + level", "1d4 for each level, plus your level"),
        (
            "(max(1, floor(level / 2)))d10",
            "1d10 for every 2 full levels, at least 1d10",
        ),
        ("max(0, 2d6) * 1 + 0 * hd", "2d6"),
        ("1d6 - 1d6", "1d6 − 1d6"),
        (
            "10 + floor(level / 2)",
            "10 + half your level (rounded down)",
        ),
        ("2 * (1d6 + 1)", "2 × (1d6 + 1)"),
        ("9 - (hd - level)", "9 − HD + level"),
        ("1d20 - 2 - (hd + 2)", "1d20 − 4 − HD"),
        ("4d6kh3", "4d6, keeping the highest 3"),
        (
            "level + if(hd > 2, 3, 0)",
            "your level, plus 3 if the creature's HD is over 2",
        ),
        (
            "max(1, if(hd > 2, 1d4 - 2, 0))",
            "(1d4 − 2 if the creature's HD is over 2; otherwise 0), at least 1",
        ),
    ] {
        let rule = rule(&format!("values.x = '{formula}'"), "x > 3", "1");
        assert_eq!(rule.describe().formula(rule.value("x").unwrap()), english);
    }
}

#[test]
fn a_roll_that_is_used_twice_keeps_its_name() {
    let same = lines(&rule("values.roll = '2d6'", "roll >= 7", "roll - 6"));
    assert_eq!(same[0], "On 7 or more: the number turned is roll − 6.");
    let named = lines(&rule("values.zeal = '1d8'", "zeal >= 5", "zeal"));
    assert_eq!(
        named[0],
        "If the zeal is 5 or more: the number turned is the zeal."
    );
    assert_eq!(named[2], "Zeal: 1d8. Roll it once in each attempt.");
    let once = lines(&rule("values.zeal = '1d8'", "1d8 >= 5", "zeal"));
    assert_eq!(once[0], "If 1d8 is 5 or more: 1d8 creatures are turned.");
}

#[test]
fn a_number_from_a_table_is_a_number() {
    let head = "tables.tries = '''\nrank tries\n1 2\n'''\nencounter.attempts = 'tries(1)'";
    let rule = rule(head, "1d6 > 3", "tries(1)");
    assert!(lines(&rule)[0].ends_with("2 creatures are turned."));
    let attempts = rule.describe().attempts();
    assert_eq!(attempts, ["The priest has 2 attempts."]);
}

#[test]
fn what_is_constant_is_folded_and_what_is_impossible_is_left_out() {
    let choice = "inputs.spell = { default = 'repel', one_of = ['repel', 'destroy'] }";
    let repels = lines(&rule(choice, "spell == 'repel' and 1d20 < 12", "1"));
    assert_eq!(repels[0], "If 1d20 is under 12: one creature is turned.");
    for never in ["spell == 'destroy' and 1d20 < 12", "1d6 > 6", "level < 1"] {
        assert_eq!(
            lines(&rule(choice, never, "1")),
            ["The priest cannot try again."]
        );
    }
}

#[test]
fn a_check_is_explained_where_a_condition_speaks_of_it() {
    let lines = lines(&variant("d6", "values.margin = 'roll + level - hd - 5'"));
    assert!(
        lines[0].starts_with("On a success by 3 or more:"),
        "{lines:?}"
    );
    assert!(
        lines[1].starts_with("Otherwise, on a success:"),
        "{lines:?}"
    );
    assert_eq!(lines[3], "Success: If roll + level reaches HD + 5.");
}

#[test]
fn own_text_survives_only_the_changes_that_it_allows_for() {
    let d6 = Rule::built_in("d6").unwrap();
    let says = |rule: Rule, words: &str| {
        let text = own_text(&rule).unwrap();
        assert!(text.contains(words), "{text}");
    };
    says(d6.with("roll", "1d8").unwrap(), "roll 1d8 and");
    says(d6.with("destroy_margin", "5").unwrap(), "by 5 or more");
    says(d6.with("bonus", "2").unwrap(), "bonus of 2");
    says(variant("d6", "words.priest = 'cleric'"), "roll 1d6 and");
    assert_eq!(own_text(&d6.with("margin", "roll - turn").unwrap()), None);
    for change in [
        "values.reached = '1'",
        "encounter.attempts = 1",
        "words.turned = 'charmed'",
        "outcome = [{ name = 'fail', ends = false }]",
    ] {
        assert_eq!(own_text(&variant("d6", change)), None, "{change}");
    }
}

#[test]
fn words_about_a_value_go_when_something_beneath_it_changes() {
    let head = "inputs.dice = 2\n[values]\npool = '(dice)d6'\n\
                reached = { formula = 'pool', about = 'two dice of them' }";
    let rule = rule(head, "1d6 > 3", "reached");
    assert!(lines(&rule)[0].ends_with("two dice of them."));
    assert!(lines(&rule.with("dice", "2").unwrap())[0].ends_with("two dice of them."));
    assert!(lines(&rule.with("dice", "3").unwrap())[0].ends_with("3d6 creatures are turned."));
}

#[test]
fn one_attempt_says_nothing_of_trying_again() {
    let once = variant("bx", "encounter.attempts = 1");
    let readings = once.describe().readings(true, &[]);
    let said = [lines(&once), readings].concat().join(" ");
    assert!(!said.contains("try again"), "{said}");
}

#[test]
fn settings_are_put_into_words() {
    let d20 = Rule::built_in("d20").unwrap();
    let rule = d20.with("destroy_margin", "3").unwrap();
    assert_eq!(
        rule.full_title(),
        "Turning on a d20 with a destroy margin of 3"
    );
    let rule = d20
        .with("proficiency", "true")
        .unwrap()
        .with("roll", "2d10")
        .unwrap();
    assert_eq!(
        rule.called(),
        "the d20 with Righteous Turning and 2d10 as the roll"
    );
    assert_eq!(variant("d20", "").called(), "“Mine”");
}

#[test]
fn huge_numbers_do_not_overflow() {
    let huge = "999999999999999999";
    let when = format!("1d6 * {huge} * {huge} + {huge} * 9 + {huge} * 9 > level / {huge} / {huge}");
    assert!(!lines(&rule("", &when, "1")).is_empty());
}
