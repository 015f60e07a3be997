//! Turning tables in every shape that people keep them.

use crate::test_dir::{TestDir, close, number, says};

const SUCCESS: &str = "--count 1 --metric success";
/// Of 6, T, a dash and 10, on 2d6.
const HUSK: [f64; 2] = [26.0 / 36.0, 1.0];
const SHADE: [f64; 2] = [0.0, 6.0 / 36.0];

fn tables() -> TestDir {
    TestDir::with("tests/faults/tables")
}

fn exact(dir: &TestDir, arguments: &str) -> Vec<f64> {
    let rows = dir.csv(&format!("sweep {arguments} --engine exact"));
    rows.iter().map(|row| number(&row["exact"])).collect()
}

#[track_caller]
fn gives(dir: &TestDir, arguments: &str, expected: &[f64]) {
    let found = exact(dir, arguments);
    assert_eq!(found.len(), expected.len(), "{arguments}: {found:?}");
    for (&found, &expected) in found.iter().zip(expected) {
        close(found, expected);
    }
}

/// A rule that reads this table as `turning(turns_as, level)`.
fn with_table(text: &str, default: &str) -> TestDir {
    let dir = tables();
    let rule = dir.read("page.toml").replace("Husk", default);
    dir.write("page.toml", rule);
    dir.write("page.md", text);
    dir
}

#[test]
fn levels_may_run_down_and_text_may_stand_around() {
    let dir = tables();
    for rule in ["level-down", "page", "two-headers", "two-labels"] {
        let line = format!("{rule}.toml --level 1..2 {SUCCESS}");
        for (creature, chances) in [("husk", HUSK), ("shade", SHADE)] {
            let list = format!("--bestiary level-down.csv --creature {creature}");
            gives(&dir, &format!("{line} {list}"), &chances);
        }
        gives(&dir, &format!("{line} --own-rows"), &[HUSK, SHADE].concat());
        says(&dir.ok(&format!("table {rule}.toml --level 1..2")), "– 10+");
    }
}

#[test]
fn the_keys_may_come_in_either_order() {
    for table in [
        "Level,Husk,Shade\n1st,6,-\n2nd+,T,10",
        "Kind,1,2+\nHusk,6,T\nShade,-,10",
    ] {
        let dir = with_table(table, "Husk");
        let line = format!("page.toml --level 1..2 --own-rows {SUCCESS}");
        gives(&dir, &line, &[HUSK, SHADE].concat());
        let rule = dir.read("page.toml");
        dir.write(
            "page.toml",
            rule.replace("turns_as, level", "level, turns_as"),
        );
        gives(&dir, &line, &[HUSK, SHADE].concat());
    }
}

#[test]
fn each_size_reads_its_own_row() {
    for (table, default) in [
        (
            "Level,Husk (1 HD),Gaunt 2-4 Hit Dice,Shade or 5+ HD\n1,6,9,No\n2+,T,7,10",
            "Husk",
        ),
        (
            "Level,Husk,Gaunt,Shade\nSize,1 HD,3 HD,5+ HD\n1,6,9,-\n2+,T,7,10",
            "Husk",
        ),
        ("HD,1,2+\n1,6,T\n2-4,9,7\n5+,-,10", "1"),
        ("Undead,1,2+\n1 HD,6,T\n2-4 HD,9,7\n5+ HD,-,10", "1 HD"),
        (
            "Kind,HD,1,2+\nHusk,1,6,T\nGaunt,3+1,9,7\nShade,5+,-,10",
            "Husk",
        ),
        (
            "Level,Husk,Gaunt,Shade\nHD,1,3,5+\n1,6,9,-\n2+,T,7,10",
            "Husk",
        ),
        (",Monster Hit Dice\nLevel,1,2-4,5+\n1,6,9,-\n2+,T,7,10", "1"),
        ("HD,1,2+\nUnder 2,6,T\n2 to 4,9,7\nOver 4,-,10", "Under 2"),
    ] {
        let dir = with_table(table, default);
        let line = format!("page.toml --level 1..2 {SUCCESS} --hd");
        gives(&dir, &format!("{line} 1"), &HUSK);
        gives(&dir, &format!("{line} 3"), &[10.0 / 36.0, 21.0 / 36.0]);
        gives(&dir, &format!("{line} 9"), &SHADE);
        let classic = format!("page.toml --level 1..2 {SUCCESS} --creature mummy");
        gives(&dir, &classic, &SHADE);
    }
}

#[test]
fn a_creature_past_the_last_row_cannot_be_turned() {
    let dir = with_table("Kind,HD,1+\nHusk,1,6\nGaunt,2,9", "Husk");
    let line = format!("page.toml --level 1 --hd 2..3 {SUCCESS}");
    gives(&dir, &line, &[10.0 / 36.0, 0.0]);
}

#[test]
fn bands_may_be_in_words_and_a_single_row_may_lie_across() {
    let dir = tables();
    let line = format!("worded-bands.toml --level 2..3 --turn 5 --hd 1 {SUCCESS}");
    gives(&dir, &line, &[10.0 / 36.0, 26.0 / 36.0]);
    let down = "Level | Roll\n2 or lower | 9\n3 or higher | 6";
    let rule = dir.read("worded-bands.toml");
    assert!(rule.contains(down));
    dir.write(
        "worded-bands.toml",
        rule.replace(down, "Level 1-2 3+\nRoll 9 6"),
    );
    gives(&dir, &line, &[10.0 / 36.0, 26.0 / 36.0]);
}

#[test]
fn a_cell_may_be_dice() {
    let dir = tables();
    let line = "dice-cells.toml --level 1 --turn 5 --hd 1 --count 20 --rounds 1 --metric removed";
    // Six faces in twenty give 1d3, and five give 2d4.
    gives(&dir, line, &[(6.0 * 2.0 + 5.0 * 5.0) / 20.0]);
    let rule = dir
        .read("dice-cells.toml")
        .replace("\"1d20\"", "\"1d20\"\nn = \"amount(17)\"");
    for (turned, mean) in [("n - n", 0.0), ("abs(amount(11) - amount(11))", 8.0 / 9.0)] {
        dir.write(
            "dice-cells.toml",
            rule.replace("amount(roll + level)", turned),
        );
        gives(&dir, line, &[mean]);
    }
}

#[test]
fn one_roll_may_be_read_against_the_strongest_row_present() {
    let dir = tables();
    let line = "strongest-row.toml --level 1 --metric success --against";
    // A ghoul needs 16, and a skeleton 10.
    for group in ["'3 skeleton, 1 ghoul'", "'1 ghoul, 3 skeleton'"] {
        gives(&dir, &format!("{line} {group}"), &[0.25; 3]);
    }
    close(exact(&dir, &format!("{line} '3 skeleton'"))[0], 0.55);
    dir.ok("table strongest-row.toml --level 1..2 --with all");
    let rule = dir.read("strongest-row.toml");
    dir.write("highest.toml", rule.replace("strongest_row", "highest"));
    says(
        &dir.refused("table highest.toml"),
        "strongest_row(turns_as)",
    );
}

#[test]
fn a_new_row_is_a_new_tier() {
    let dir = TestDir::new();
    let tiers = "tier base minimum penalty\nfractional 80 0 0\nlesser 60 0 0\nghoul 50 0 0\n\
        wild 40 5 20\nmedian 35 5 20\nprimary 25 7 25\nmaster 10 9 0\nspecial 0 9 0\ndrowned 60 0 0";
    let rule = format!("extends = 'percentile'\ntables.tiers = '''{tiers}'''");
    dir.write("mine.toml", rule);
    let chances = exact(&dir, &format!("mine.toml --level 3 --own-rows {SUCCESS}"));
    assert_eq!((chances.len(), chances[8]), (9, chances[1]));
    dir.write("list.csv", "name,tier\nSailor,drowned");
    let line = format!("mine.toml --level 3 --bestiary list.csv {SUCCESS}");
    gives(&dir, &line, &[chances[1]]);
}
