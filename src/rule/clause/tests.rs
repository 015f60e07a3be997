//! What is found in known rules, and that random rules keep their odds when written back.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::dice::Comparator;
use crate::rule::Consequence;
use crate::{Engine, Grid, Options, sweep};

fn example(name: &str) -> Rule {
    let path = format!("{}/rules/examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    Rule::load(path, |path| std::fs::read(path)).unwrap()
}

fn conditions(rule: &Rule) -> Vec<Condition<String>> {
    let clauses = Clauses::of(rule);
    let outcomes = rule.all_outcomes();
    let conditions = outcomes.map(|outcome| clauses.condition(outcome.when.as_ref()));
    conditions.collect()
}

/// A check in a line, such as `1d6 | level | Over or equal | turn`.
fn line(check: Option<CheckClause<String>>) -> String {
    let Some(check) = check else {
        return "none".into();
    };
    let target = match check.target {
        CheckTarget::Number(number) => number,
        CheckTarget::Opposed { dice, .. } => format!("each {dice}"),
        CheckTarget::Cell(cell) => format!("table {cell}"),
    };
    let ties = if check.wins_ties { " or equal" } else { "" };
    let (dice, adds, aim) = (check.dice, check.adds, check.aim);
    format!("{dice} | {adds} | {aim:?}{ties} | {target}")
}

#[test]
fn a_check_is_found_however_it_is_spelled() {
    let built_in = |name| Rule::built_in(name).unwrap();
    for (rule, check, save) in [
        (
            example("level-against-hd"),
            "1d6 | level + bonus | Over or equal | hd + 5",
            "none",
        ),
        (
            built_in("percentile"),
            "d% | -if(uses_point, point, 0) | Under or equal | chance",
            "none",
        ),
        (
            built_in("bx"),
            "2d6 | bonus | Over or equal | table cell",
            "none",
        ),
        (example("roll-under"), "1d20 | hd | Under | wisdom", "none"),
        (example("opposed"), "1d20 |  | Over | each 1d20", "none"),
        (
            built_in("srd5"),
            "none",
            "1d20 + save |  | Over or equal | dc",
        ),
        (
            example("channel"),
            "none",
            "1d20 + save |  | Over or equal | dc",
        ),
        (
            example("save-each-round"),
            "none",
            "1d20 | save | Over or equal | dc",
        ),
        (
            example("budget"),
            "none",
            "1d20 |  | Over or equal | 15 - hd",
        ),
        (built_in("srd35"), "none", "none"),
        (example("no-check"), "none", "none"),
    ] {
        let clauses = Clauses::of(&rule);
        assert_eq!(line(clauses.check()), check, "{}", rule.name);
        assert_eq!(line(clauses.save()), save, "{}", rule.name);
    }
}

#[test]
fn conditions_are_found_in_terms_of_the_check() {
    use Condition::*;
    assert_eq!(
        conditions(&example("opposed")),
        [
            Check(Degree::Margin(Comparator::AtLeast, "10".into())),
            Check(Degree::Success),
            Always
        ]
    );
    assert_eq!(
        conditions(&example("stun"))[2],
        Check(Degree::Shortfall(Comparator::Equal, "1".into()))
    );
    assert_eq!(
        conditions(&Rule::built_in("srd5").unwrap())[0],
        All(vec![Formula("weak".into()), Save(Degree::Failure)])
    );
    let (cell, mark) = ("cell".into(), "D".into());
    assert_eq!(
        conditions(&Rule::built_in("bx").unwrap())[0],
        Mark { cell, mark }
    );
}

#[test]
fn a_clause_that_only_looks_known_is_any_formula() {
    let rule = Rule::parse(
        "near",
        r#"
        values = { roll = "3d6 + level", total = "roll + hd" }
        encounter = { attempts = 1, faces = "every kind" }
        outcome = [
            { name = "a", when = "roll >= 18", turned = "max(0, floor((9 - paid) / hd))" },
            { name = "b", when = "total >= 9", turned = "floor(1 + 2d6 / hd)" },
            { name = "c" },
        ]"#,
    )
    .unwrap();
    let clauses = Clauses::of(&rule);
    assert_eq!(line(clauses.check()), "none");
    assert!(matches!(conditions(&rule)[0], Condition::Compare(..)));
    for outcome in &rule.outcomes[..2] {
        let amount = clauses.amount::<String>(&outcome.sets[&Consequence::Turned].1);
        assert!(matches!(amount, AmountClause::Creatures(_)), "{amount:?}");
    }
}

/// The rule as a file, with each clause written from what was found.
fn written_back(rule: &Rule) -> String {
    let clauses = Clauses::of(rule);
    let checks = Checks {
        check: clauses.check(),
        save: clauses.save(),
    };
    let mut values = std::collections::BTreeMap::new();
    for (heading, found) in [
        ("values", &clauses.rule.values),
        ("each.values", &clauses.rule.each_values),
    ] {
        let found = found.iter();
        values.extend(found.map(|(name, value)| (*name, (heading, value.span.text().into()))));
    }
    for check in checks.check.iter().chain(&checks.save) {
        let heading = match check.roller {
            Roller::Priest => "values",
            Roller::Creature => "each.values",
        };
        values.insert(check.roll_name(), (heading, check.dice.clone()));
        if let Some(margin) = check.margin() {
            let is_own = margin.contains("defence");
            let heading = if is_own { "each.values" } else { heading };
            values.insert(check.margin_name(), (heading, margin));
        }
    }
    let mut text = String::from(PREAMBLE);
    for (name, (heading, formula)) in values {
        text += &format!("{heading}.{name} = {formula:?}\n");
    }
    let lists = [
        ("outcome", &rule.outcomes),
        ("each.outcome", &rule.each_outcomes),
    ];
    for (list, outcomes) in lists {
        for outcome in outcomes {
            text += &format!("[[{list}]]\nname = {:?}\n", outcome.name);
            for (key, formula) in keys(&clauses, &checks, outcome, list == "outcome") {
                text += &formula.map_or_else(String::new, |text| format!("{key} = {text:?}\n"));
            }
        }
    }
    text
}

fn keys<'r>(
    clauses: &Clauses<'r>,
    checks: &Checks,
    outcome: &'r Outcome,
    has_amounts: bool,
) -> Vec<(&'static str, Option<String>)> {
    let set = |key| outcome.amount(&key);
    let amount = |formula| match has_amounts {
        true => clauses.amount(formula).formula(),
        false => clauses.condition(Some(formula)).formula(checks),
    };
    let when = clauses.condition(outcome.when.as_ref());
    let damage = outcome.damage.as_ref().map(|damage| clauses.damage(damage));
    let rounds = outcome.for_rounds.as_ref();
    let until = outcome
        .until
        .as_ref()
        .map(|until| clauses.condition(Some(until)));
    let retry = clauses.retry(outcome.ends.as_ref(), set(Consequence::Spent));
    let spends = retry == Retry::OnOthers;
    vec![
        ("when", outcome.when.as_ref().map(|_| when.formula(checks))),
        ("turned", set(Consequence::Turned).map(amount)),
        ("destroyed", set(Consequence::Destroyed).map(amount)),
        ("damage", damage.map(|damage| damage.formula(checks))),
        ("for_rounds", rounds.map(|rounds| rounds.span.text().into())),
        ("until", until.map(|until| until.formula(checks))),
        ("ends", retry.ends(checks)),
        ("spent", spends.then(|| "targets".into())),
    ]
}

const PREAMBLE: &str = r#"
inputs.holy = true
inputs.symbol = { default = "wood", one_of = ["wood", "silver"] }
tables.turning = "hd 1 2+\n1 T D\n2+ 5 4"
encounter = { attempts = 2, faces = "every kind", cost = "hd", hit_points = 3 }
"#;

/// Fills each `_` of a pattern with one of the pieces.
fn filled(
    patterns: &'static [&'static str],
    piece: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    let pieces = proptest::collection::vec(piece, 3);
    (select(patterns), pieces).prop_map(|(pattern, pieces)| {
        let fill = |text: String, piece: &String| text.replacen('_', piece, 1);
        pieces.iter().fold(pattern.into(), fill)
    })
}

fn one_of(choices: &'static [&'static str]) -> impl Strategy<Value = String> {
    select(choices).prop_map(String::from)
}

fn number() -> impl Strategy<Value = String> {
    one_of(&["0", "1", "2", "4", "hd", "level", "(level - hd)", "hd / 2"])
}

/// `total` and `target` are the same in every condition of a rule, so that a check can be found.
#[rustfmt::skip]
const TESTS: &[&str] = &[
    "TOTAL ? TARGET", "TOTAL ? TARGET", "TARGET ? TOTAL", "TOTAL ? TARGET + _", "TOTAL - _ ? TARGET",
    "TARGET - _ ? TOTAL", "MARGIN ? 0", "MARGIN ? _", "-_ ? MARGIN", "roll ? _", "matches(roll) ? 2",
    "level ? _ * hd", "hd + _ ? level", "level - hd ? _", "holy", "symbol != 'silver'", "cell == 'D'",
    "beats(roll + _, cell)", "1d2 ? _",
];

fn condition() -> impl Strategy<Value = String> {
    let sign = one_of(&[">=", ">=", ">", "<=", "<", "==", "!="]);
    let test = (filled(TESTS, number()), sign).prop_map(|(test, sign)| test.replace('?', &sign));
    let joins = &[
        "_",
        "_",
        "_",
        "not _",
        "_ and _",
        "_ or _ and _",
        "not (_ or _)",
    ];
    filled(joins, test)
}

#[rustfmt::skip]
const SHARED_EFFECTS: &[&str] = &[
    "", "ends = true", "spent = 'targets'", "turned = 'targets'\nfor_rounds = 1", "damage = 'floor(1d4 / 2)'",
    "turned = 'max(1, floor((1d3 + _) / hd))'", "destroyed = 'max(floor((1d3 - _) / hd), 0)'\nends = 'fallen == 0'",
    "turned = 'max(if(fallen == 0, 1, 0), floor((1d3 + _ - paid) / hd))'\nends = 'level > _'", "turned = '1d2'",
];

#[rustfmt::skip]
const OWN_EFFECTS: &[&str] = &[
    "", "turned = true", "destroyed = 'level > _'", "turned = true\nuntil = 'defence > 2'", "damage = '1d3'",
    "damage = 'floor(1d4 / if(defence >= 3, 2, 1))'",
];

fn random_rule() -> impl Strategy<Value = String> {
    let outcomes =
        |effects| proptest::collection::vec((condition(), filled(effects, number())), 1..4);
    let shared = (
        Just("values"),
        Just("outcome"),
        outcomes(SHARED_EFFECTS),
        select(&["roll"]),
    );
    let rolls = select(&["roll", "defence", "defence", "1d4"]);
    let own = (
        Just("each.values"),
        Just("each.outcome"),
        outcomes(OWN_EFFECTS),
        rolls,
    );
    let lists = prop_oneof![shared, own];
    let adds = filled(&["", " + _", " - _", " - _ + _"], number());
    let target = filled(&["3", "_ + 2", "5 - _", "RIVAL"], number());
    let margin = select(&[
        "",
        "",
        "TOTAL - (TARGET)",
        "TARGET - (TOTAL)",
        "TARGET - ROLL + 1",
    ]);
    (lists, adds, target, margin).prop_map(
        |((values, list, outcomes, roll), adds, target, margin)| {
            let mut text = format!("{PREAMBLE}values.roll = '2d3'\neach.values.defence = '1d4'\n");
            text += "values.cell = 'turning(hd, level)'\n";
            if !margin.is_empty() {
                text += &format!("{values}.margin = '{margin}'\n");
            }
            for (at, (when, effect)) in outcomes.iter().enumerate() {
                text += &format!("[[{list}]]\nname = 'number {at}'\nwhen = {when:?}\n{effect}\n");
            }
            text += &format!("[[{list}]]\nname = 'last'\n");
            let margin = if margin.is_empty() { "TOTAL" } else { "margin" };
            text.replace("MARGIN", margin)
                .replace("TOTAL", &format!("ROLL{adds}"))
                .replace("TARGET", &target)
                .replace("ROLL", roll)
                .replace("RIVAL", if list == "outcome" { "4" } else { "defence" })
        },
    )
}

fn odds(rule: &Rule) -> Vec<f64> {
    let axes = [
        ("level", "1,4"),
        ("hd", "1,2"),
        ("count", "2"),
        ("fight", "2"),
    ];
    let grid = axes.iter().fold(Grid::default(), |grid, (axis, values)| {
        grid.with(axis, values).unwrap()
    });
    let metrics = ["removed", "destroyed", "attempts", "denied"];
    let options = Options::default().engine(Engine::Exact).metrics(metrics);
    let table = sweep(std::slice::from_ref(rule), &grid, &options).unwrap();
    table.rows.iter().map(|row| row.exact.unwrap()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        max_global_rejects: 400,
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_rule_written_back_from_its_clauses_has_the_same_odds(text in random_rule()) {
        let rule = Rule::parse("random", &text);
        // A random rule may have a slip, such as an outcome that can never happen.
        prop_assume!(rule.is_ok());
        let rule = rule.unwrap();
        let again = written_back(&rule);
        let rewritten = Rule::parse("again", &again).unwrap_or_else(|error| panic!("{error}\n{text}"));
        for (before, after) in std::iter::zip(odds(&rule), odds(&rewritten)) {
            prop_assert!((before - after).abs() < 1e-12, "{text}\nbecame\n{again}");
        }
    }
}
