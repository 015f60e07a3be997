//! Large pools, which the exact engine draws in order.

use crate::test_dir::{Row, TestDir, close, number};

/// `N` is a number of dice. As `(1d1 * 4)` it seems to vary, and so the dice are rolled one by one.
fn both_ways(formula: &str, dice: u32) -> [String; 2] {
    [format!("({dice})"), format!("(1d1 * {dice})")].map(|count| formula.replace('N', &count))
}

fn fractions(rows: Vec<Row>) -> Vec<[Option<String>; 2]> {
    assert!(rows.len() > 1);
    let kept = |mut row: Row| [row.remove("value"), Some(row["fraction"].clone())];
    rows.into_iter().map(kept).collect()
}

#[test]
fn dice_drawn_in_order_give_the_fractions_of_dice_rolled_one_by_one() {
    let dir = TestDir::new();
    for (formula, dice) in [
        ("matches(Nd10)", 5),
        ("middle(Nd20)", 5),
        ("middle(Nd{-9..9, 9, 9})", 6),
        ("keep_lowest(Nd20ro1, 3)", 4),
        ("keep_highest(Nd20, 2 + 1d2) - 1d3", 4),
        ("keep_lowest(keep_highest(Nd20, 3), 2)", 4),
        ("highest(keep_lowest(Nd2!, 2)) + matches(Nd2!)", 3),
        ("keep_highest(Nd30 + 2d4 + 1d{2, 40}, 3)", 1),
        ("matches(Nd20 + 2d3)", 2),
        ("successes(keep_lowest(Nd20 + 2d6, 3) >= 4)", 2),
    ] {
        let solve = |formula| dir.csv(&format!("dice '{formula}' --engine exact --fractions"));
        let [in_order, one_by_one] = both_ways(formula, dice).map(solve).map(fractions);
        assert_eq!(in_order, one_by_one, "{formula}");
    }
}

#[test]
fn a_rule_may_read_such_a_pool_in_several_ways() {
    let dir = TestDir::new();
    let shared = "[[outcome]]\nname = 'turn'\nturned = 'matches(p)'\n\
        when = 'middle(p) + successes(p >= 9) + lowest(p) > 10 + hd'\n\
        [[outcome]]\nname = 'fail'\nends = true";
    let own = "[encounter]\nattempts = 2\n[each.values]\nq = 'Nd20'\n\
        [[each.outcome]]\nname = 'turn'\nwhen = 'middle(q) > 12'\nturned = true\n\
        [[each.outcome]]\nname = 'resist'";
    // The kinds share the first of these dice, so those cannot change places with the rest.
    let overlapping = "[values]\np = '(N + hd - 2)d20'\n[encounter]\nfaces = 'every kind'\nattempts = 1\n\
        [[outcome]]\nname = 'turn'\nwhen = 'keep_highest(p, 3) > 30'\nturned = 1\n\
        [[outcome]]\nname = 'fail'";
    for (rule, dice) in [
        (&*format!("[values]\np = 'Nd10'\n{shared}"), 5),
        (own, 5),
        (overlapping, 3),
    ] {
        let solve = |rule: String| {
            dir.write("pool.toml", rule);
            dir.csv("odds pool.toml --level 1 --against 1x1,1x2 --engine exact --fractions")
        };
        let [in_order, one_by_one] = both_ways(rule, dice).map(solve).map(fractions);
        assert_eq!(in_order, one_by_one, "{rule}");
    }
}

#[test]
fn a_pool_with_millions_of_sets_of_faces_is_solved() {
    let rows = TestDir::new().csv("dice 'matches(20d10)' --engine exact");
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    // Each face twice, in 20! / 2^10 ways; or all alike, in 10.
    assert_eq!([&first["value"], &last["value"]], ["2", "20"]);
    close(number(&first["probability"]) / 2.375_880_867_36e-5, 1.0);
    close(number(&last["probability"]) / 1e-19, 1.0);
}
