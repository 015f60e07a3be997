//! Each file in `rules/examples`, against a value worked out by hand.

use turnodds::Rule;

use crate::support::{check, in_project};

fn example(name: &str) -> Rule {
    let path = in_project(&format!("rules/examples/{name}.toml"));
    Rule::load(path, |path| std::fs::read(path)).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn checks_of_every_shape() {
    check(
        &example("level-against-hd"),
        "level=4 hd=4",
        &[("success", 1.0 / 3.0)],
    );
    check(
        &example("no-check"),
        "level=1 hd=3",
        &[("success", 5.0 / 18.0), ("attempts", 1.0)],
    );
    check(
        &example("roll-high"),
        "level=1 hd=2",
        &[("success", 0.5), ("destroy", 0.25)],
    );
    check(
        &example("dice-pool"),
        "level=3 hd=1",
        &[("success", 19.0 / 27.0), ("affected", 1.0)],
    );
}

#[test]
fn attempts_that_are_limited_or_grow_harder() {
    check(
        &example("three-tries"),
        "level=1 hd=1 count=1",
        &[("cleared", 3635.0 / 5832.0)],
    );
    check(
        &example("tiring"),
        "level=3 hd=8 turn=6 count=2",
        &[("cleared", 1.0 / 3.0)],
    );
}

#[test]
fn an_outcome_for_each_creature() {
    let opposed = [
        ("affected", 19.0 / 20.0),
        ("cleared", 247.0 / 800.0),
        ("destroyed", 11.0 / 40.0),
    ];
    check(&example("opposed"), "level=1 hd=1 count=2", &opposed);
    check(
        &example("holy-damage"),
        "level=1 hd=1 count=2",
        &[("destroyed", 7.0 / 8.0), ("cleared", 91.0 / 384.0)],
    );
}

#[test]
fn a_named_result() {
    // Only a 2 misses by one, and 2d4 is 5 on average.
    check(
        &example("stun"),
        "level=3 hd=2* rounds=1",
        &[("stunned", 5.0 / 6.0), ("success", 4.0 / 6.0)],
    );
}

#[test]
fn the_percentile_orders() {
    check(
        &example("daystar"),
        "level=1 hd=2 count=35 tier=lesser",
        &[("success", 0.7), ("destroy", 0.19)],
    );
    let axes = "level=5 hd=9 count=1 tier=primary action_points=1";
    check(
        &example("silver-sword"),
        axes,
        &[("success", 0.335), ("destroy", 0.06)],
    );
}

#[test]
fn the_rules_for_fitting() {
    check(
        &example("small-die"),
        "level=3 hd=2* sides=8",
        &[("success", 6.0 / 8.0), ("destroy", 3.0 / 8.0)],
    );
    check(
        &example("formula"),
        "level=3 hd=2* base=1",
        &[("success", 21.0 / 36.0)],
    );
}
