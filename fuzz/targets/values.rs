#![no_main]

use std::sync::LazyLock;

use turnodds::{Grid, Options, Rule, sweep};
use turnodds_fuzz::accepted;

const AXES: [&str; 10] = [
    "level",
    "turn",
    "hd",
    "specials",
    "count",
    "rounds",
    "fight",
    "bonus",
    "tier",
    "divine_power",
];

static RULE: LazyLock<Rule> = LazyLock::new(|| Rule::built_in("percentile").unwrap());

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (choice, text) = input;
    let axis = AXES[usize::from(choice) % AXES.len()];
    // The other axes leave room for few values, and the last is refused once those have been read.
    let grid = Grid::default()
        .with("level", "1..100")
        .and_then(|grid| grid.with("hd", "1")?.with("count", "1..100"));
    if let Some(grid) =
        accepted(grid.and_then(|grid| grid.with(axis, text)?.with("no_such_input", "1..10")))
    {
        assert!(
            accepted(sweep(
                std::slice::from_ref(&RULE),
                &grid,
                &Options::default()
            ))
            .is_none()
        );
    }
});
