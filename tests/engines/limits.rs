//! Small inputs that would cost a lot are refused by the name of a limit, or else handled.

use std::path::Path;

use turnodds::{Engine, Error, Options, Rule, sweep};

use crate::support::grid;

/// A rule that turns one creature if `x` is above 0.
fn rule(x: &str, more: &str) -> String {
    format!(
        "outcome = [{{ name = 'turn', turned = 'if(x > 0, 1, 0)', ends = true }}]\n[values]\nx = \"{x}\"\n{more}"
    )
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

/// The chance of success. Tests and rayon both run on threads with 2 MiB of stack.
fn success(text: &str, engine: Engine) -> Result<f64, Error> {
    let options = Options::default()
        .engine(engine)
        .trials(50)?
        .metrics(["success"]);
    let row = sweep(
        &[Rule::parse("mine", text)?],
        &grid("level=1 hd=1"),
        &options,
    )?
    .rows
    .remove(0);
    Ok(row.exact.or(row.estimate).unwrap())
}

#[track_caller]
fn always_succeeds(text: &str, engine: Engine) {
    assert_eq!(
        success(text, engine).unwrap_or_else(|error| panic!("{error}")),
        1.0
    );
}

#[track_caller]
fn refused<T>(result: Result<T, Error>, limit: &str) {
    let Err(error) = result else {
        panic!("the limit of {limit} was not enforced")
    };
    assert!(
        error.to_string().contains(&format!("limit of {limit}")),
        "{error}"
    );
}

#[test]
fn nesting() {
    let nested = |open: &str, close: &str, depth| {
        rule(
            &format!("{}1{}", open.repeat(depth), close.repeat(depth)),
            "",
        )
    };
    // The last has every operator that can stand between two brackets.
    let shapes = [
        ("(", ")"),
        ("--", ""),
        ("d(1 + 0 * ", ")"),
        ("if(level > 1 or level > 0 and 0 < 1 + 2 * ", ", 1, 2)d1"),
    ];
    for (open, close) in shapes {
        always_succeeds(
            &nested(open, close, if open == "--" { 120 } else { 250 }),
            Engine::Both,
        );
        refused(success(&nested(open, close, 257), Engine::Both), "256");
        refused(success(&nested(open, close, 20_000), Engine::Both), "256");
    }
}

#[test]
fn nesting_in_the_faces_of_dice() {
    for (open, close) in [("d{", "}"), ("d6ro(", ")"), ("d6!{", "}")] {
        let deep = format!("{}1{}", open.repeat(20_000), close.repeat(20_000));
        refused(success(&rule(&deep, ""), Engine::Both), "256");
    }
}

#[test]
fn pools() {
    always_succeeds(&rule("matches(100d6)", ""), Engine::Simulate);
    always_succeeds(
        &rule("1 + successes(a >= 5)", "a = '100d6!'"),
        Engine::Simulate,
    );
    let kept = format!("{}2d6{}", "keep_highest(".repeat(250), ", 2)".repeat(250));
    always_succeeds(&rule(&kept, ""), Engine::Both);
    // Each name doubles the pool.
    for (dice, limit) in [("1d6", "200 dice"), ("0d6", "200,000 steps")] {
        let doubling = lines(60, |at| format!("v{at} = 'v{0} + v{0}'", at + 1));
        let text = rule("highest(v0)", &format!("{doubling}v60 = '{dice}'"));
        refused(success(&text, Engine::Both), limit);
    }
}

#[test]
fn nesting_through_names() {
    let forwards = |depth| {
        rule(
            "v0",
            &(lines(depth, |at| format!("v{at} = '1 + 1 * v{}'", at + 1))
                + &format!("v{depth} = 'd6'")),
        )
    };
    always_succeeds(&forwards(250), Engine::Both);
    refused(success(&forwards(257), Engine::Both), "256");
    refused(success(&forwards(20_000), Engine::Both), "256");
    let backwards = lines(20_000, |at| format!("v{} = 'v{at}'", at + 1));
    refused(
        success(&rule("1", &format!("v0 = 'd6'\n{backwards}")), Engine::Both),
        "256",
    );
}

#[test]
fn a_chain_of_extends() {
    let read = |path: &Path| {
        let left: usize = path.file_stem().unwrap().to_str().unwrap().parse().unwrap();
        Ok(if left == 0 {
            rule("1", "")
        } else {
            format!("extends = '{}.toml'", left - 1)
        }
        .into_bytes())
    };
    assert_eq!(Rule::load("16.toml", read).unwrap().name(), "16");
    refused(Rule::load("17.toml", read), "16");
}

#[test]
fn the_size_of_files() {
    let padded = |bytes: usize| rule("1", &"#".repeat(bytes - rule("1", "").len()));
    always_succeeds(&padded(1 << 20), Engine::Exact);
    refused(success(&padded((1 << 20) + 1), Engine::Exact), "1 MiB");

    let tables = rule(
        "1",
        &format!(
            "[tables]\n{}",
            lines(10_000, |at| format!("t{at}.file = 't.csv'"))
        ),
    );
    let table = format!("a,b\n1,{}", "x".repeat(100_000));
    let read = |path: &Path| {
        Ok(if path.ends_with("t.csv") {
            &table
        } else {
            &tables
        }
        .clone()
        .into_bytes())
    };
    refused(Rule::load("mine.toml", read), "1 MiB");
}

#[test]
fn the_number_of_things_in_a_rule() {
    for (section, value, most, limit) in [
        ("inputs", "0", 1000, "1,000 inputs"),
        ("counters", "0", 100, "100 counters"),
        ("results", "''", 100, "100 results"),
    ] {
        let with = |count| {
            rule(
                "1",
                &format!(
                    "[{section}]\n{}",
                    lines(count, |at| format!("n{at} = {value}"))
                ),
            )
        };
        always_succeeds(&with(most), Engine::Both);
        refused(success(&with(most + 1), Engine::Both), limit);
    }
    let table = |rows, x: &str| {
        rule(
            x,
            &format!(
                "[tables]\nt = '''a b\n{}'''",
                lines(rows, |at| format!("{at} 1"))
            ),
        )
    };
    always_succeeds(&table(1000, "t(1d999)"), Engine::Both);
    refused(success(&table(1001, "1"), Engine::Both), "1,000 rows");
    refused(
        success(&table(1000, &["t(999)"; 10_000].join("+")), Engine::Both),
        "200,000 steps",
    );
    let outcomes = lines(1001, |at| format!("[[outcome]]\nname = '{at}'"));
    refused(success(&outcomes, Engine::Both), "1,000 outcomes");
}

#[test]
fn dice_too_large_to_solve_are_still_rolled() {
    for dice in [
        "10000d10000",
        "10000d2!",
        "100d10000!",
        "10000d10000kh5000",
        "1000d6kl500",
        "1d(1d10000)",
    ] {
        // It comes to 1, but only the dice can tell.
        let text = rule("2 * v - v - v + 1", &format!("v = '{dice}'"));
        let error = success(&text, Engine::Exact).unwrap_err();
        assert!(
            error.to_string().contains("the exact engine's limit of"),
            "{error}"
        );
        always_succeeds(&text, Engine::Both);
    }
}

#[test]
fn cases_too_wide_to_hold() {
    let names: Vec<_> = (0..5000).map(|at| format!("v{at}")).collect();
    let x = format!("{} + max({}) - 7500", names.join("+"), names.join(","));
    refused(
        success(
            &rule(&x, &lines(5000, |at| format!("v{at} = 'd2'"))),
            Engine::Exact,
        ),
        "1,000,000 states",
    );
}

#[test]
fn values_that_double_through_sixty_names() {
    let doubling = |formula: &str| {
        let values = lines(60, |at| {
            format!(
                "v{} = '{}'",
                at + 1,
                formula.replace('V', &format!("v{at}"))
            )
        });
        rule("v60", &format!("v0 = 'd4'\n{values}"))
    };
    always_succeeds(&doubling("max(V, V + 1)"), Engine::Both);
    refused(success(&doubling("V + V"), Engine::Both), "18 digits");
    refused(success(&doubling("V * V"), Engine::Both), "18 digits");
}

#[test]
fn numbers_never_wrap_around() {
    const LARGE: &str = "999999999999999999";
    for x in [
        "N + N",
        "-N - N",
        "N * 1d6",
        "1 / N / N",
        "1 / N + 1 / (N - 1)",
        "round(N / 2) * 1d3",
        "9223372036854775807",
    ] {
        for engine in [Engine::Exact, Engine::Simulate] {
            refused(
                success(&rule(&x.replace('N', LARGE), ""), engine),
                "18 digits",
            );
        }
    }
    // These pass through the ends of 16, 32 and 60 bits.
    for x in [
        "32766 + 1d2",
        "1d2 * 2147483647",
        "-(-32767 - 1d2)",
        "N - 1d6 - (N - 7)",
        "ceil(1d2 / N)",
    ] {
        for engine in [Engine::Exact, Engine::Simulate] {
            always_succeeds(&rule(&x.replace('N', LARGE), ""), engine);
        }
    }
}

#[test]
fn a_lookup_that_fails_either_way() {
    let text = rule(
        "t(if(1d2 == 1, 'bat', 'rat'))",
        "[tables]\nt = \"name cell\\ncat 1\"",
    );
    assert!(
        success(&text, Engine::Both)
            .unwrap_err()
            .to_string()
            .contains("has no row for")
    );
}
