//! What the simulator promises of its seeds and its intervals.

use turnodds::{Engine, Options, Row, Rule};

use crate::support::{built_in, rows};

fn both(trials: u64) -> Options {
    Options::default()
        .engine(Engine::Both)
        .trials(trials)
        .unwrap()
}

#[test]
fn threads_make_no_difference() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        // Each cell is several tasks of trials, the last of them short.
        pool.install(|| {
            ["d6", "percentile", "srd5"]
                .map(|name| rows(&built_in(name), "level=3,6 hd=2*", &both(400_001)))
        })
    };
    let one = on(1);
    assert_eq!(one, on(2));
    assert_eq!(one, on(7));
}

/// A seed holds on every machine. If a change moves these, it needs a new version number.
#[test]
fn a_seed_gives_the_same_dice_everywhere() {
    let removed = |name| {
        rows(
            &built_in(name),
            "level=3 hd=2*",
            &both(1000).metrics(["removed"]),
        )[0]
        .estimate
    };
    assert_eq!(
        ["d6", "percentile"].map(removed),
        [Some(4.586), Some(6.294)]
    );
}

#[test]
fn a_cell_is_the_same_alone_as_in_a_grid() {
    let estimates = |rows: &[Row]| {
        rows.iter()
            .map(|row| (row.estimate, row.interval))
            .collect::<Vec<_>>()
    };
    let (d20, options) = (built_in("d20"), both(5000));
    let mut grid = rows(&d20, "level=1..4 hd=1..3 bonus=0..2", &options);
    grid.retain(|row| row.level == 3 && row.hd == 2.0 && row.axes[0].1 == "1");
    let alone = estimates(&rows(&d20, "level=3 hd=2 bonus=1", &options));
    assert_eq!(alone, estimates(&grid));
    assert_eq!(
        alone,
        estimates(&rows(
            &d20.with("bonus", "1").unwrap(),
            "level=3 hd=2",
            &options
        ))
    );
    assert_eq!(
        alone[3..4],
        estimates(&rows(
            &d20,
            "level=3 hd=2 bonus=1",
            &options.clone().metrics(["cleared"])
        ))
    );
    assert_ne!(
        alone,
        estimates(&rows(&d20, "level=3 hd=2 bonus=1", &options.seed(2)))
    );
}

#[test]
fn cells_with_the_same_odds_roll_their_own_dice() {
    let rows = rows(
        &built_in("percentile"),
        "level=3 hd=1,2 tier=wild",
        &both(50_000),
    );
    let (first, second) = rows.split_at(7);
    assert!(first.iter().zip(second).all(|(a, b)| a.exact == b.exact));
    assert!(
        first
            .iter()
            .zip(second)
            .any(|(a, b)| a.estimate != b.estimate)
    );
}

/// For each metric, the share of 4,000 independent intervals that hold the exact value.
///
/// Its standard error is 0.0035 or less, so it strays by 0.017 about once in a million.
fn coverage(axes: &str, trials: u64) -> Vec<f64> {
    const SEEDS: u64 = 4000;
    let (d6, mut covered) = (built_in("d6"), [0; 7]);
    for seed in 0..SEEDS {
        for (covered, row) in covered
            .iter_mut()
            .zip(rows(&d6, axes, &both(trials).seed(seed)))
        {
            let (low, high) = row.interval.unwrap();
            *covered += u64::from((low..=high).contains(&row.exact.unwrap()));
        }
    }
    covered.map(|covered| covered as f64 / SEEDS as f64).into()
}

#[test]
fn intervals_hold_the_truth_nineteen_times_in_twenty() {
    let coverage = coverage("level=3 hd=2*", 2000);
    let is_chance = [true, true, false, true, false, false, false];
    for (share, is_chance) in coverage.iter().zip(is_chance) {
        // A mean's interval allows for rare events that were not seen, so it may hold more often.
        let most = if is_chance { 0.967 } else { 0.985 };
        assert!((0.933..most).contains(share), "{coverage:?}");
    }
}

/// The first three cells expect about 0.06, 0.2 and 3.5 clearings. In the last, attempts hardly vary.
#[test]
fn intervals_are_not_too_bold_about_rare_events() {
    for axes in [
        "level=1 turn=7 hd=12 count=5",
        "level=1 turn=6 hd=12 count=7",
        "level=1 turn=5 hd=12 count=7",
    ] {
        let coverage = coverage(axes, 450);
        assert!(
            coverage.iter().all(|&share| share > 0.95 - 0.017),
            "{axes}: {coverage:?}"
        );
    }
    let coverage = coverage("level=9 turn=5 hd=1/2 count=23", 450);
    assert!(
        coverage.iter().all(|&share| share > 0.95 - 0.017),
        "{coverage:?}"
    );
}

/// The trials see 4 or 8 such events on average, where Student's interval alone holds less than
/// 91% of the time. True coverage is over 96%, and a share of 1,500 falls from there to 93% less
/// than once in a million.
#[test]
fn a_mean_of_rare_events_has_an_honest_interval() {
    const SEEDS: u64 = 1500;
    for faces in [2, 4] {
        let text = format!(
            "[encounter]\nattempts = 1\n[[outcome]]\nname = 'turn'\nwhen = '1d100 <= {faces}'\n\
             turned = 1\n[[outcome]]\nname = 'fail'\n"
        );
        let rule = Rule::parse("rare", &text).unwrap();
        let covers = |seed: &u64| {
            let options = both(200).engine(Engine::Simulate).seed(*seed);
            let rows = rows(&rule, "level=1 hd=1 count=1", &options.metrics(["removed"]));
            let (low, high) = rows[0].interval.unwrap();
            (low..=high).contains(&(f64::from(faces) / 100.0))
        };
        let share = (0..SEEDS).filter(covers).count() as f64 / SEEDS as f64;
        assert!(share >= 0.93, "{faces} faces: {share}");
    }
}

#[test]
fn an_estimate_is_the_same_whatever_else_is_asked_for() {
    let metrics = [
        "success",
        "affected",
        "outcome:fail",
        "cleared",
        "destroyed",
        "attempts",
    ];
    for name in ["d6", "percentile"] {
        for (path, options) in both(3000).on_each_path() {
            let estimates = |metrics: &[&str]| -> Vec<_> {
                let rows = rows(
                    &built_in(name),
                    "level=3 hd=2*",
                    &options.clone().metrics(metrics),
                );
                rows.iter()
                    .map(|row| (row.exact, row.estimate, row.interval))
                    .collect()
            };
            let alone: Vec<_> = metrics
                .iter()
                .flat_map(|metric| estimates(&[metric]))
                .collect();
            assert_eq!(alone, estimates(&metrics), "{name} by {path}");
        }
    }
}
