//! Dice as people type them, against `tests/expected/notation.csv`.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use turnodds::{Engine, Grid, Options, Rule, sweep};

use crate::test_dir::{PROGRAM, Row, Run, TestDir, close, number, rows, says};

fn notations() -> Vec<Row> {
    rows(include_str!("../../expected/notation.csv"))
}

fn dice(dir: &TestDir, formula: &str, options: &str) -> Run {
    Run::of(
        dir.command(PROGRAM, "dice")
            .arg(formula)
            .args(options.split_whitespace()),
    )
}

/// The mean of `value` to some power, weighed by a column.
fn moment(rows: &[Row], column: &str, power: i32) -> f64 {
    let weighed = |row: &Row| number(&row["value"]).powi(power) * number(&row[column]);
    rows.iter().map(weighed).sum()
}

/// The simulator may miss by six standard errors, as sound dice do less than once in 10,000 runs
/// of all of these. The exact means leave out the limit on explosions.
#[test]
fn each_notation_that_is_read_has_its_mean_in_both_engines() {
    const TRIALS: f64 = 2000.0;
    let dir = TestDir::new();
    let mut wrong = Vec::new();
    for known in notations().iter().filter(|known| !known["mean"].is_empty()) {
        let formula = &known["formula"];
        let run = dice(
            &dir,
            formula,
            &format!("--engine both --trials {TRIALS} --format csv"),
        );
        if run.status != Some(0) || !run.err.is_empty() {
            wrong.push(format!("{formula}: {}", run.err));
            continue;
        }
        let rows = rows(&run.out);
        let mean = moment(&rows, "probability", 1);
        let variance = (moment(&rows, "probability", 2) - mean * mean).max(0.0);
        let rolled = moment(&rows, "estimate", 1);
        let is_exact = (mean - number(&known["mean"])).abs() < 1e-7;
        if !is_exact || (rolled - mean).abs() > 6.0 * (variance / TRIALS).sqrt() + 1e-9 {
            wrong.push(format!("{formula}: {mean}, and {rolled} when rolled"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_other_notation_is_shown_our_spelling() {
    let dir = TestDir::new();
    let mut unhelpful = Vec::new();
    for known in notations().iter().filter(|known| known["mean"].is_empty()) {
        let run = dice(&dir, &known["formula"], "");
        // The quoted formula does not count.
        let mut said = run.err.lines().filter(|line| !line.contains(" | "));
        if run.status != Some(2) || !said.any(|line| line.contains(&known["advice"])) {
            unhelpful.push(format!("{} is not in:\n{}", known["advice"], run.err));
        }
    }
    assert!(unhelpful.is_empty(), "{}", unhelpful.join("\n"));
}

#[test]
fn a_files_own_names_win_over_new_notation() {
    let dir = TestDir::new();
    dir.write(
        "parent.toml",
        "outcome = [{ name = 'turn', turned = 'dF + d6k3 + x * x10 + highest(1)', ends = true }]",
    );
    dir.write(
        "mine.toml",
        "extends = 'parent.toml'\nvalues = { dF = 1, d6k3 = 2, x = 2, x10 = 'd4ro', d4ro = 4 }\ntables.highest = \"n a\\n1 16\"",
    );
    let turned = |rule: &str| {
        let line =
            format!("sweep {rule} --level 1 --hd 1 --count 50 --metric removed --engine exact");
        number(&dir.csv(&line)[0]["exact"])
    };
    close(turned("mine.toml"), 27.0);
    close(turned("mine.toml:x=dF"), 23.0);
}

#[test]
fn formulas_stand_side_by_side() {
    let dir = TestDir::new();
    let text = dir.ok("dice 1d4 'flat = 1d2 + 1'");
    says(&text, "1d4 averages 2.5 and flat averages 2.5.");
    says(
        &text,
        "1d4 is higher 37.5% of the time, flat is higher 37.5%, and they tie 25.0%",
    );
    says(&text, "4 25.00% 0%");
    says(&text, "1 100% 100%");
    let rows = dir.csv("dice 1d4 'flat = 1d2 + 1'");
    let formulas: Vec<&str> = rows.iter().map(|row| row["formula"].as_str()).collect();
    assert_eq!(formulas, ["1d4", "1d4", "1d4", "1d4", "flat", "flat"]);
    says(&dir.refused("dice 2d6 + 1"), "put double quotes round");
}

#[test]
fn a_simulated_chance_has_its_interval_and_a_sure_one_is_100() {
    let text = TestDir::new().ok("dice '1d100<=84' --engine simulate --trials 200");
    says(&text, "of the time (95% interval");
    let never = text
        .lines()
        .find(|line| line.trim_start().starts_with("0 "));
    assert!(never.unwrap().contains(" 100%"), "{text}");
}

#[test]
fn a_sheet_and_a_story_tell_of_the_new_dice() {
    let dir = TestDir::new();
    dir.write(
        "fate.toml",
        "values = { roll = '4dF', hand = '3d6ro1' }\nencounter.attempts = 1
        outcome = [{ name = 'turn', when = 'roll + level > 2', turned = 'highest(hand) + matches(hand)' }, { name = 'fail' }]",
    );
    let sheet = dir.ok("table fate.toml --level 1..2 --hd 1");
    for phrase in ["4 Fate dice", "the highest die of", "rerolling any 1 once"] {
        says(&sheet, phrase);
    }
    let story = dir
        .json("roll fate.toml --level 1 --hd 1 --count 9 --dice 2,5,3,5")
        .to_string();
    says(&story, "\"4dF\"");
    says(&story, "\"turned\":7");
}

/// Splices the notations together, and holds whatever is accepted to what is true of any rule.
#[test]
fn no_mangled_formula_panics() {
    let host = "values.x = 1\nencounter.attempts = 1\noutcome = [{ name = 'any', turned = 'mod(floor(x), 3)' }]";
    let host = Rule::parse("host", host).unwrap();
    let grid = Grid::default()
        .with("level", "2")
        .unwrap()
        .with("hd", "1")
        .unwrap();
    let options = Options::default()
        .engine(Engine::Simulate)
        .trials(20)
        .unwrap()
        .metrics(["removed"]);
    let formulas: Vec<Vec<char>> = notations()
        .iter()
        .map(|known| known["formula"].chars().collect())
        .collect();
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let mut text = formulas.choose(&mut random).unwrap().clone();
        let donor = formulas.choose(&mut random).unwrap();
        let from = random.random_range(0..donor.len());
        let piece = &donor[from..random.random_range(from..=donor.len())];
        let at = random.random_range(0..=text.len());
        let end = text.len().min(at + random.random_range(0..3));
        text.splice(at..end, piece.iter().copied());
        let text: String = text.into_iter().collect();
        match host
            .with("x", &text)
            .and_then(|rule| sweep(&[rule], &grid, &options))
        {
            Ok(table) => {
                accepted += 1;
                assert!(
                    (0.0..=2.0).contains(&table.rows[0].estimate.unwrap()),
                    "{text}"
                );
            }
            Err(error) => assert!(error.to_string().starts_with("error: "), "{text}"),
        }
    }
    assert!(accepted > 1000, "only {accepted} were accepted");
}
