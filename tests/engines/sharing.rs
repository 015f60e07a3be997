//! Like cells share their exact figures, and no others do.

use turnodds::{Engine, Options, Rule};

use crate::support::{built_in, in_project, parsed, rows};

const HIT_DICE: [&str; 3] = ["1", "2", "4"];

#[track_caller]
fn check_alone_and_together(rule: &Rule, axes: &str) {
    let options = Options::default().engine(Engine::Exact);
    let mut alone = Vec::new();
    for level in 3..=5 {
        for hd in HIT_DICE {
            alone.extend(rows(
                rule,
                &format!("level={level} hd={hd} {axes}"),
                &options,
            ));
        }
    }
    let together = format!("level=3..5 hd={} {axes}", HIT_DICE.join(","));
    assert_eq!(rows(rule, &together, &options), alone, "{}", rule.name());
}

#[test]
fn a_cell_of_a_built_in_rule_is_the_same_alone() {
    for name in ["d6", "d20", "percentile", "bx", "osric", "srd35", "srd5"] {
        check_alone_and_together(&built_in(name), "count=3");
        check_alone_and_together(&built_in(name), "count=3 turn=6");
    }
}

#[test]
fn hit_dice_count_however_a_rule_comes_to_read_them() {
    for outcome in [
        "damage = '1d4 + level'",
        "turned = 'floor(1d6 / highest_hd)'",
        "turned = 'if(1d20 > total_hd, 1, 0)'",
        "turned = 'if(level == 4, floor(1d6 / hd), 1)'",
    ] {
        let rule = parsed(&format!(
            "[[outcome]]\nname = 'only'\nends = true\n{outcome}"
        ));
        check_alone_and_together(&rule, "count=2");
    }
}

#[test]
fn like_cells_still_roll_their_own_dice() {
    let options = Options::default().engine(Engine::Both).metrics(["removed"]);
    let rows = rows(&built_in("percentile"), "level=3 turn=8 hd=1,2", &options);
    assert_eq!(rows[0].exact, rows[1].exact);
    assert_ne!(rows[0].estimate, rows[1].estimate);
}

#[test]
fn a_costly_cell_is_solved_alone_or_on_request_but_holds_up_no_grid() {
    let path = in_project("rules/examples/channel.toml");
    let rule = Rule::load(path, |path| std::fs::read(path)).unwrap();
    let usual = Options::default().metrics(["cleared"]).trials(10).unwrap();
    let first = |axes, options: &Options| rows(&rule, axes, options)[0].exact;
    let alone = first("level=9 hd=1", &usual);
    assert!(alone.is_some());
    assert_eq!(first("level=9 hd=1..60", &usual), None);
    assert_eq!(
        first("level=9 hd=1..60", &usual.engine(Engine::Both)),
        alone
    );
}

/// A duration that is rolled, however surely, has each creature followed by itself.
#[test]
fn creatures_that_stay_away_equally_long_fare_the_same_when_only_counted() {
    let options = Options::default().engine(Engine::Exact);
    let options = options.metrics(["denied", "cleared", "removed", "destroyed", "attempts"]);
    for (rounds, encounter) in [(1, ""), (3, ""), (5, "attempts = 3"), (2, "targets = 2")] {
        let figures = |duration: String| {
            let rule = parsed(&format!(
                "[encounter]\n{encounter}\n[each.values]\nluck = '1d6'\n\
                 [[each.outcome]]\nname = 'burn'\nwhen = 'luck == 1'\ndestroyed = true\n\
                 [[each.outcome]]\nname = 'flee'\nwhen = 'luck <= 4'\nturned = true\n\
                 for_rounds = '{duration}'\n[[each.outcome]]\nname = 'stay'"
            ));
            rows(&rule, "level=1 hd=1 count=4 fight=7", &options)
        };
        let followed = figures(format!("min({rounds}, 1d2 + {rounds})"));
        for (counted, followed) in figures(rounds.to_string()).iter().zip(followed) {
            let gap = counted.exact.unwrap() - followed.exact.unwrap();
            assert!(gap.abs() < 1e-12, "{counted:?} against {followed:?}");
        }
    }
}
