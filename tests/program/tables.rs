//! `table` and `chart`.

use crate::test_dir::{PROGRAM, Run, TestDir, close, number, says};

/// The cells of the first Markdown table, row by row, with its header.
fn matrix(dir: &TestDir, command: &str) -> Vec<Vec<String>> {
    let text = dir
        .ok(&format!("table {command} --format markdown"))
        .replace('\\', "");
    let lines = text
        .lines()
        .skip_while(|line| !line.starts_with('|'))
        .take_while(|line| line.starts_with('|'));
    let cells = |line: &str| {
        line.trim_matches('|')
            .split('|')
            .map(|cell| cell.trim().to_string())
            .collect()
    };
    lines
        .filter(|line| !line.contains("--"))
        .map(cells)
        .collect()
}

#[test]
fn acks_prints_the_books_cells() {
    let printed = matrix(&TestDir::new(), "acks --bestiary classic");
    let book = include_str!("../expected/acks-table.csv");
    assert_eq!(printed.len(), 1 + 10);
    assert_eq!(printed[6][..2], ["Mummy", "5+1*"]);
    for row in &printed[1..] {
        let line = book.lines().find(|line| line.starts_with(&row[0])).unwrap();
        let cells: Vec<_> = row[row.len() - 14..]
            .iter()
            .map(|entry| entry.replace('+', "").replace('–', "-"))
            .collect();
        assert_eq!(cells, Vec::from_iter(line.split(',').skip(1)), "{}", row[0]);
    }
}

/// The chance that a printed target gives, on one die.
fn chance(target: &str, sides: f64) -> f64 {
    match target {
        "T" | "D" => 1.0,
        "–" | "" => 0.0,
        _ => match target.strip_prefix('≤') {
            Some(most) => number(most) / sides,
            None => (sides + 1.0 - number(target.trim_end_matches('+'))) / sides,
        },
    }
}

#[test]
fn targets_agree_with_the_odds_in_every_cell() {
    let dir = TestDir::new();
    for (rule, sides) in [("d6", 6.0), ("d20", 20.0), ("percentile", 100.0)] {
        let printed = matrix(&dir, &format!("{rule} --turn 3..16"));
        for odds in dir.csv(&format!(
            "sweep {rule} --hd 1 --turn 3..16 --metric success,destroy --engine exact"
        )) {
            let row = printed.iter().find(|row| row[0] == odds["turn"]).unwrap();
            let cell = &row[row.len() - 15 + number(&odds["level"]) as usize];
            let (success, destroy) = cell
                .split_once(['\u{a0}', ' '])
                .unwrap_or((cell, if cell == "D" { "D" } else { "" }));
            let target = if odds["metric"] == "success" {
                success
            } else {
                destroy.trim_matches(['(', ')'])
            };
            close(chance(target, sides), number(&odds["exact"]));
        }
    }
}

#[test]
fn rounding_never_makes_the_possible_impossible_or_the_likely_certain() {
    let dir = TestDir::new();
    let row = |arguments| {
        matrix(&dir, &format!("{arguments} --cells percent"))
            .remove(1)
            .join(" ")
    };
    says(
        &row("d6 --level 1..2 --turn 8 --hd 12 --count 500 --metric cleared"),
        "0 <1",
    );
    says(&row("d6:roll=1d1000 --level 2..3 --turn 4"), ">99 100");
}

#[test]
fn one_die_gives_chances_in_its_own_terms() {
    says(
        &TestDir::new().ok("table d6 --cells fraction --level 3 --turn 6"),
        "4-in-6",
    );
}

#[test]
fn a_rule_with_no_single_check_says_so() {
    let run = TestDir::new().run("table d6:margin=1d6-1d6 --hd 1..2");
    says(&(run.out + &run.err), "percent");
}

#[test]
fn identical_columns_merge_only_if_they_stay_the_same() {
    let last = |arguments| matrix(&TestDir::new(), arguments)[0].pop().unwrap();
    assert_eq!(last("bx --bestiary classic --merge"), "11+");
    assert!(!last("d6 --turn 16 --level 1..6 --merge").contains('+'));
}

#[test]
fn a_narrow_terminal_gets_narrow_lines_and_no_colour() {
    let dir = TestDir::new();
    for line in [
        "table d6 d20",
        "compare d20 d6 --engine exact",
        "odds bx --level 3 --hd 4",
        "rules list",
        "dice 3d6",
    ] {
        let run = Run::of(
            dir.command(PROGRAM, line)
                .env("COLUMNS", "50")
                .env("NO_COLOR", "1"),
        );
        assert!(
            run.status == Some(0) && !run.out.contains('\x1b'),
            "{run:?}"
        );
        assert!(
            run.out.lines().all(|line| line.chars().count() <= 50),
            "{}",
            run.out
        );
    }
}

#[test]
fn a_charts_extension_gives_its_format() {
    let dir = TestDir::new();
    for kind in ["heat", "curves", "difference"] {
        dir.ok(&format!(
            "chart d6 d20 --kind {kind} --level 1..3 --turn 5..7 --out {kind}.svg"
        ));
        says(&dir.read(&format!("{kind}.svg")), "hance of success");
    }
    dir.ok("chart d6 --level 1..3 --turn 5..7 --out heat.png");
    assert!(
        std::fs::read(dir.path("heat.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_chart_leaves_out_a_turn_number_that_the_hit_dice_cannot_have() {
    let dir = TestDir::new();
    let chart = |turns: &str| {
        let axes = format!("--level 3 --turn {turns} --hd 1,2 --rows turn --columns hd");
        dir.ok(&format!("chart d6 --metric removed {axes}"))
    };
    // 2 HD make a Turn number of at least 5. At 4, all ten would be removed, whatever their size.
    let with_gap = chart("4,5");
    assert_eq!(with_gap.matches(">10.0<").count(), 1);
    says(&with_gap, ">7.9<");
    says(&with_gap, ">6.9<");
    says(&with_gap, "left out");
    assert!(!chart("5,6").contains("left out"));
}

#[test]
fn a_variant_drops_the_readings_that_it_may_have_overturned() {
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        "extends = 'd20'\n[[outcome]]\nname = 'fumble'\nbefore = 'destroy'\nwhen = 'roll == 1'\nends = true",
    );
    says(&dir.ok("table d20"), "natural 1");
    let sheet = dir.ok("table mine.toml --hd 7");
    assert!(
        !sheet.contains("natural 1") && sheet.contains("round down") && sheet.contains("Based on"),
        "{sheet}"
    );
}

#[test]
fn simulated_figures_say_so() {
    let dir = TestDir::new();
    let command = "table d6 --level 1..3 --turn 5 --hd 1 --cells percent --engine simulate";
    says(&dir.ok(&format!("{command} --trials 1000")), "within ±4");
    says(
        &dir.run(&format!("{command} --format csv")).err,
        "simulated",
    );
}

#[test]
fn curves_run_along_the_longest_axis() {
    let axes = "--set group=1..30 --rounds 1,3 --count 30 --level 5 --turn 5 --hd 1";
    says(
        &TestDir::new().ok(&format!(
            "chart percentile --kind curves --metric removed {axes}"
        )),
        "3 rounds",
    );
}
