//! The published systems, read against their books.

use crate::test_dir::{TestDir, close, in_project, number, rows};

fn exact(dir: &TestDir, arguments: &str) -> Vec<f64> {
    let figures = dir.csv(&format!("sweep {arguments} --engine exact"));
    figures.iter().map(|row| number(&row["exact"])).collect()
}

#[test]
fn both_engines_give_the_books_values() {
    const TRIALS: f64 = 4000.0;
    let dir = TestDir::new();
    let expected = std::fs::read_to_string(in_project("tests/expected/books.csv")).unwrap();
    let expected = rows(&expected);
    assert_eq!(expected.len(), 51);
    for case in expected {
        let line = format!(
            "odds {} {} --metric {} --engine both --trials {TRIALS} --seed 1",
            case["rule"],
            case["options"].replace('\'', "\""),
            case["metric"],
        );
        let found = &dir.csv(&line)[0];
        let value = number(&case["value"]);
        close(number(&found["exact"]), value);
        // By Hoeffding's bound, a right engine fails one of these in under one run in 10,000.
        let most = match case["metric"].as_str() {
            "success" | "cleared" => 1.0,
            _ => number(&found["count"]),
        };
        let bound = most * ((2.0 * 51.0 * 1e4_f64).ln() / (2.0 * TRIALS)).sqrt();
        assert!((number(&found["estimate"]) - value).abs() < bound, "{line}");
    }
}

#[test]
fn one_check_in_srd35_destroys_a_whole_mixed_group() {
    let group = "\"1 skeleton, 1 zombie, 1 ghoul, 1 wight\"";
    let line = format!("srd35 --level 20 --against {group} --rounds 1 --metric destroyed");
    close(exact(&TestDir::new(), &line)[0], 4.0);
}

#[test]
fn srd5_takes_a_save_from_the_list_then_the_score_then_the_document() {
    let dir = TestDir::new();
    let list =
        "name,hd,save,wisdom\nVampire,1,3,6\nWight,1,,7\nSpecters,1,,\nWraith,1,,\nThing,1,,";
    dir.write("list.csv", list);
    for rule in ["srd5", "srd52"] {
        let line = format!("{rule} --bestiary list.csv --level 2 --count 1 --metric success");
        // The DC is 10, so 9 faces fail, less the save.
        let found = exact(&dir, &line);
        assert_eq!(found.len(), 5);
        for (found, faces) in found.into_iter().zip([6.0, 11.0, 9.0, 7.0, 9.0]) {
            close(found, faces / 20.0);
        }
    }
    let zombie = "srd5 --bestiary classic --creature zombie --level 5 --count 1 --metric destroy";
    close(exact(&dir, zombie)[0], 0.5);
}

#[test]
fn a_variant_of_srd5_keeps_its_own_save_and_its_own_wisdom() {
    let dir = TestDir::new();
    dir.write("save.toml", "extends = 'srd5'\ncreature.save.default = 4");
    dir.write(
        "wisdom.toml",
        "extends = 'srd5'\n[values]\nwisdom = '2'\ndc = '10 + wisdom'",
    );
    let cell = "--level 2 --count 1 --metric success";
    let vampire = format!("save.toml --bestiary classic --creature vampire {cell}");
    close(exact(&dir, &vampire)[0], 5.0 / 20.0);
    close(
        exact(&dir, &format!("wisdom.toml --hd 1 {cell}"))[0],
        11.0 / 20.0,
    );
}

#[test]
fn a_creature_that_the_percentile_source_names_has_its_tier() {
    let dir = TestDir::new();
    dir.write(
        "list.csv",
        "name,hd,tier\nGhouls,2*,\nThing,2*,\nGhoul,2*,fractional",
    );
    let found = exact(
        &dir,
        "percentile --bestiary list.csv --level 1 --metric success",
    );
    assert_eq!(found, [0.55, 0.65, 0.85]);
}
