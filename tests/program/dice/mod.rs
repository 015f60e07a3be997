//! `dice`, against `tests/expected/dice.csv`.

mod notation;
mod pools;

use crate::test_dir::{Row, TestDir, close, number, rows, says};

const TRIALS: f64 = 200_000.0;

fn chance(rows: &[Row], value: &str, column: &str) -> f64 {
    number(&rows.iter().find(|row| row["value"] == value).unwrap()[column])
}

#[test]
fn known_distributions_come_from_both_engines() {
    let dir = TestDir::new();
    for known in rows(include_str!("../../expected/dice.csv")) {
        let command = format!("dice '{}'", known["expression"]);
        if known["value"].is_empty() {
            dir.refused(&command);
            dir.refused(&format!("{command} --engine simulate"));
            continue;
        }
        let value = &known["value"];
        let truth = number(&known["probability"]);
        let exact = dir.csv(&format!("{command} --fractions"));
        close(chance(&exact, value, "probability"), truth);
        close(chance(&exact, value, "fraction"), truth);
        close(number(&exact[0]["at_least"]), 1.0);
        if !known["mean"].is_empty() {
            let mean = exact
                .iter()
                .map(|row| number(&row["value"]) * number(&row["probability"]))
                .sum();
            close(mean, number(&known["mean"]));
        }
        // Five standard errors: sound dice fail this about once in a million.
        let rolled = chance(
            &dir.csv(&format!("{command} --engine simulate --trials {TRIALS}")),
            value,
            "estimate",
        );
        assert!(
            (rolled - truth).abs() <= 5.0 * (truth * (1.0 - truth) / TRIALS).sqrt(),
            "{rolled}: {known:?}"
        );
    }
}

#[test]
fn half_a_die_suggests_rounding() {
    let message = TestDir::new().refused("dice (5/2)d20");
    says(&message, "floor");
    says(&message, "ceil");
}
