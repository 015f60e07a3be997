//! What the fuzz targets share.

use turnodds::{Engine, Error, Grid, Options, Rule, sweep};

/// An error must be printable, and safe on a terminal.
pub fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    result
        .inspect_err(|error| {
            assert!(
                !error
                    .to_string()
                    .contains(|sign: char| sign.is_control() && sign != '\n')
            )
        })
        .ok()
}

/// Works one small cell out, and checks what must hold of any rule's answers.
pub fn try_out(rule: Rule, text: &str) {
    // Large dice cost the exact engine seconds, which would leave time for few inputs.
    let is_large = text
        .as_bytes()
        .windows(3)
        .any(|digits| digits.iter().all(u8::is_ascii_digit));
    let options = Options::default().engine(if is_large {
        Engine::Simulate
    } else {
        Engine::Both
    });
    let axes = [
        ("level", "3"),
        ("hd", "1.5"),
        ("count", "3"),
        // Inputs of odd length are played as fights.
        (["rounds", "fight"][text.len() % 2], "3"),
    ];
    let grid = axes.iter().fold(Grid::default(), |grid, (name, value)| {
        grid.with(name, value).unwrap()
    });
    let Some(table) = accepted(sweep(&[rule], &grid, &options.trials(40).unwrap())) else {
        return;
    };
    for row in table.rows {
        let most = if ["success", "destroy", "cleared"].contains(&&*row.metric) {
            1.0
        } else {
            3.0
        };
        let (estimate, (low, high)) = (row.estimate.unwrap(), row.interval.unwrap());
        assert!(
            0.0 <= low && low <= estimate && estimate <= high && high <= most,
            "{row:?}"
        );
        if let Some(exact) = row.exact {
            assert!((0.0..=most + 1e-9).contains(&exact), "{row:?}");
            // By Hoeffding's bound, 40 sound trials miss by more less than once in 10^12.
            assert!((estimate - exact).abs() <= 0.6 * most, "{row:?}");
            assert!(exact > 0.0 || estimate == 0.0, "{row:?}");
        }
    }
}
