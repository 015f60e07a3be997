//! The built-in rules against answers that were computed apart from turnodds, and against the books' tables.

use turnodds::{Engine, Options};

use crate::support::{built_in, check, in_project, rows};

fn read(file: &str) -> (Vec<String>, Vec<Vec<String>>) {
    let text = std::fs::read_to_string(in_project("tests/expected").join(file)).unwrap();
    let mut lines = text
        .lines()
        .map(|line| line.split(',').map(String::from).collect());
    (lines.next().unwrap(), lines.collect())
}

fn check_answers(file: &str, cells: usize) {
    let (header, lines) = read(file);
    assert_eq!(lines.len(), cells);
    for line in lines {
        let axes = line[1].replace("--set ", "");
        let axes: Vec<_> = axes
            .split("--")
            .map(|option| option.replacen(' ', "=", 1))
            .collect();
        let expected: Vec<_> = (2..header.len())
            .map(|at| (&*header[at], line[at].parse().unwrap()))
            .collect();
        check(&built_in(&line[0]), &axes.concat(), &expected);
    }
}

#[test]
fn house_systems() {
    check_answers("house-systems.csv", 63);
}

#[test]
fn published_systems() {
    check_answers("published-systems.csv", 51);
}

/// `totals` are the check's equally likely results.
fn check_table(name: &str, totals: &[i64]) {
    let (header, lines) = read(&format!("{name}-table.csv"));
    let options = Options::default()
        .engine(Engine::Exact)
        .metrics(["success", "destroy"]);
    let rule = built_in(name);
    for line in lines {
        for (levels, cell) in header.iter().zip(&line).skip(1) {
            // A bonus helps a roll, but never a dash.
            for bonus in [-3, 0, 30] {
                let axes = format!(
                    "level={} hd=1 turns_as={} bonus={bonus}",
                    levels.replace('+', "..30"),
                    line[0]
                );
                let reaching = |needed: i64| {
                    totals
                        .iter()
                        .filter(|&total| total + bonus >= needed)
                        .count()
                };
                let expected = match cell.as_str() {
                    "-" => [0.0, 0.0],
                    "T" => [1.0, 0.0],
                    "D" => [1.0, 1.0],
                    number => [
                        reaching(number.parse().unwrap()) as f64 / totals.len() as f64,
                        0.0,
                    ],
                };
                for (row, expected) in rows(&rule, &axes, &options)
                    .iter()
                    .zip(expected.iter().cycle())
                {
                    assert!(
                        (row.exact.unwrap() - expected).abs() < 1e-12,
                        "{axes}: `{cell}` gave {row:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_cell_of_the_published_tables() {
    let d20: Vec<i64> = (1..=20).collect();
    let two_d6: Vec<i64> = (1..=6)
        .flat_map(|first| (1..=6).map(move |second| first + second))
        .collect();
    check_table("acks", &d20);
    check_table("osric", &d20);
    check_table("bx", &two_d6);
}

#[test]
fn control_has_the_odds_of_turning() {
    for die in ["d6", "d20"] {
        let odds = |name: &str| -> Vec<_> {
            let axes = "level=1..8 hd=1/2,2*,7 proficiency=false,true wis=2";
            rows(&built_in(name), axes, &Options::default())
                .into_iter()
                .map(|row| row.exact.unwrap())
                .collect()
        };
        assert_eq!(odds(&format!("{die}-control")), odds(die));
    }
}
