//! What every later version must still do. A result in `tests/frozen` changes only if it was wrong.
//!
//! Each release has a file of commands. A command follows a `$`, and then comes the CSV or JSON that
//! it gave. A later version may add columns and keys. Wording is left out, since it may change, and
//! so are estimates, since a seed binds one version only.

use serde_json::Value;

use crate::test_dir::{TestDir, rows};

#[test]
fn the_commands_of_1_0_0_give_their_released_results() {
    follow("commands.txt");
}

#[test]
fn the_commands_of_1_1_0_give_their_released_results() {
    follow("commands-1.1.0.txt");
}

fn follow(script: &str) {
    let dir = TestDir::with("tests/frozen");
    let script = dir.read(script);
    assert!(script.matches("\n$ turnodds ").count() > 20);
    for case in script.split("\n$ turnodds ").skip(1) {
        let (command, released) = case.split_once('\n').unwrap_or((case, ""));
        let now = dir.ok(command);
        let read = |text: &str| {
            serde_json::from_str(text).unwrap_or_else(|_| serde_json::to_value(rows(text)).unwrap())
        };
        assert!(
            released.trim().is_empty() || holds(&read(&now), &read(released)),
            "{command}\n{now}"
        );
    }
}

fn holds(now: &Value, released: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => released
            .iter()
            .all(|(key, value)| now.get(key).is_some_and(|now| holds(now, value))),
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len()
                && now
                    .iter()
                    .zip(released)
                    .all(|(now, released)| holds(now, released))
        }
        _ => {
            now == released
                || number(now)
                    .zip(number(released))
                    .is_some_and(|(a, b)| (a - b).abs() < 1e-9)
        }
    }
}
