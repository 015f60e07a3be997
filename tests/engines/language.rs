//! Corners of the language, each against a value worked out by hand.

use turnodds::{Engine, Options};

use crate::support::{built_in, check, parsed, rows};

#[test]
fn each_of_many_outcomes_rolls_only_its_own_dice() {
    let outcome = |face| {
        format!("[[outcome]]\nname = '{face}'\nwhen = 'roll == {face}'\nturned = '2d6 + {face}'\n")
    };
    let outcomes: String = (1..=100).map(outcome).collect();
    let rule = parsed(&format!(
        "values.roll = 'd%'\nencounter.attempts = 1\n{outcomes}"
    ));
    check(&rule, "level=1 hd=1 count=200", &[("removed", 7.0 + 50.5)]);
}

#[test]
fn a_counter_sees_those_that_fell_before_its_outcome() {
    // Each attempt, the creature's outcome turns one and the attempt's another. So `seen` grows by 1.
    let rule = parsed(
        "counters.seen = 0
        encounter.targets = 2
        each.outcome = [{ name = 'first', turned = 'position == 1' }]
        outcome = [{ name = 'second', turned = 1, seen = 'seen + fallen', ends = 'seen >= 2' }]",
    );
    check(
        &rule,
        "level=1 hd=1 count=20",
        &[("attempts", 3.0), ("removed", 6.0)],
    );
}

#[test]
fn rounding_never_carries_a_chance_past_one() {
    let options = Options::default()
        .engine(Engine::Exact)
        .metrics(["success", "destroy", "cleared"]);
    let rows = rows(
        &built_in("srd5"),
        "level=2..20 hd=1 count=30..40 wis=8",
        &options,
    );
    assert_eq!(
        rows.iter()
            .map(|row| row.exact.unwrap())
            .fold(0.0, f64::max),
        1.0
    );
}

#[test]
fn twelve_digits_hold_through_the_longest_encounter() {
    let options = Options::default()
        .engine(Engine::Exact)
        .metrics(["attempts"]);
    let attempts = rows(
        &built_in("percentile"),
        "level=1 hd=1 count=10000 group=1",
        &options,
    )[0]
    .exact
    .unwrap();
    assert!((attempts / 10_000.0 - 1.0).abs() < 1e-12, "{attempts}");
}
