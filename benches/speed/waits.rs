//! Questions that have kept designers waiting. If `OLDER` names another build of the program, the
//! two take turns.

use std::env;

use crate::measure::{best_of_each, header, is_brief, ratio, row};
use crate::program::{OURS, on_one_thread};

const QUESTIONS: [&str; 7] = [
    "spread rules/examples/channel.toml",
    "review rules/examples/channel.toml",
    "spread osric --fight 10 --level 5",
    "compare bx osric --fight 10",
    "odds srd5 --level 9 --hd 2 --fight 20 --count 1000",
    "odds bfrpg --level 15 --against '2 wraith, 3 skeleton, 3 ghoul'",
    "sweep d6 --engine exact",
];

pub fn against_an_older_build() {
    let older = env::var("OLDER").ok();
    header(["Command, on one thread", "Time", "Gain", "Range"]);
    for question in QUESTIONS {
        let trials = if is_brief() { " --trials 100" } else { "" };
        let command = format!("{question}{trials}");
        let ours = || on_one_thread(OURS, &command).0;
        let mut cells = vec![
            format!("`{command}`"),
            format!("{:.3} s", best_of_each(1, |_| ours())[0]),
        ];
        if let Some(older) = &older {
            cells.extend(ratio(|at| match at {
                0 => on_one_thread(older, &command).0,
                _ => ours(),
            }));
        }
        row(cells);
    }
}
