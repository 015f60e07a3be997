#![no_main]

use std::sync::LazyLock;

use turnodds::{Grid, Options, Rule, sweep};
use turnodds_fuzz::accepted;

static RULE: LazyLock<Rule> = LazyLock::new(|| Rule::built_in("d6").unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let grid = Grid::default()
        .with("level", "3")
        .unwrap()
        .with("count", "1")
        .unwrap();
    // A range can hold two million cells, and the `values` target tries those.
    if let Some(grid) = accepted(grid.with("hd", text)).filter(|_| !text.contains("..")) {
        for row in accepted(sweep(
            std::slice::from_ref(&RULE),
            &grid,
            &Options::default(),
        ))
        .iter()
        .flat_map(|table| &table.rows)
        {
            assert!(
                (0.01..=1000.0).contains(&row.hd) && (0..=100).contains(&row.specials),
                "{row:?}"
            );
        }
    }
});
