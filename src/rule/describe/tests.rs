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
    rule.spell(&[], &[], |describer| {
        let mut lines = Vec::new();
        for told in describer.outcomes() {
            let when = describer.when(&told);
            let does = describer.does(&told);
            lines.push(when.map_or(does.clone(), |when| lead_into(&when, &does)));
        }
        let terms = describer.glossary().into_iter();
        lines.extend(terms.map(|(term, meaning)| format!("{term}: {meaning}")));
        lines
    })
}

fn own_text(rule: &Rule) -> Option<String> {
    rule.spell(&[], &[], |describer| describer.own_text())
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
        (
            "(level)d4 + (level)d12 + level",
            "1d4 + 1d12 + 1 for each level",
        ),
        ("max(0, 2d6) * 1 + 0 * hd", "2d6"),
        ("1d6 - 1d6", "1d6 − 1d6"),
        (
            "10 + floor(level / 2)",
            "10 + half the priest's level (rounded down)",
        ),
        ("2 * (1d6 + 1)", "1d6 × 2 + 2"),
        ("4d6kh3", "4d6, keeping the highest 3"),
    ] {
        let rule = rule(&format!("values.x = '{formula}'"), "x > 3", "1");
        assert_eq!(
            rule.spell(&[], &[], |describer| describer.about("x")),
            english
        );
    }
}

#[test]
fn a_roll_that_is_used_twice_keeps_its_name() {
    let same = lines(&rule("values.roll = '2d6'", "roll >= 7", "roll - 6"));
    let said = "On 7 or more: one creature is turned for each point that the same roll is over 6.";
    assert_eq!(same[0], said);
    let named = lines(&rule("values.zeal = '1d8'", "zeal >= 5", "zeal"));
    assert_eq!(
        named[0],
        "If the zeal is 5 or more: as many creatures are turned as the zeal."
    );
    assert_eq!(named[2], "Zeal: 1d8.");
    let once = lines(&rule("values.zeal = '1d8'", "1d8 >= 5", "zeal"));
    assert_eq!(once[0], "On 5 or more on 1d8: 1d8 creatures are turned.");
}

#[test]
fn a_margin_is_counted_in_points() {
    let head = "values = { roll = 'd%', chance = '10 * level' }";
    let lines = lines(&rule(
        head,
        "roll <= chance",
        "floor((chance - roll) / 10) + 1",
    ));
    let said = "for every 10 full points that the same roll is under the chance, and one more.";
    assert!(lines[0].ends_with(said), "{lines:?}");
}

#[test]
fn a_number_from_a_table_is_a_number() {
    let head = "tables.tries = '''\nrank tries\n1 2\n'''\nencounter.attempts = 'tries(1)'";
    let rule = rule(head, "1d6 > 3", "tries(1)");
    assert!(lines(&rule)[0].ends_with("2 creatures are turned."));
    let attempts = rule.spell(&[], &[], |describer| describer.attempts());
    assert_eq!(attempts.as_deref(), Some("The priest has 2 attempts."));
}

#[test]
fn what_is_constant_is_folded_and_what_is_impossible_is_left_out() {
    let choice = "inputs.spell = { default = 'repel', one_of = ['repel', 'destroy'] }";
    let repels = lines(&rule(choice, "spell == 'repel' and 1d20 < 12", "1"));
    assert_eq!(repels[0], "On 11 or less on 1d20: one creature is turned.");
    for never in ["spell == 'destroy' and 1d20 < 12", "1d6 > 6", "level < 1"] {
        assert_eq!(
            lines(&rule(choice, never, "1")),
            ["The priest cannot try again."]
        );
    }
}

#[test]
fn a_condition_leaves_out_what_earlier_outcomes_take() {
    let rule = variant("d6", "values.margin = 'roll - 2'");
    let lines = lines(&rule);
    assert!(lines[0].starts_with("On 5 or more:"), "{lines:?}");
    assert!(lines[1].starts_with("On 2 to 4:"), "{lines:?}");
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
    let readings = once.spell(&[], &[], |describer| describer.readings());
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
