//! A referee's screen, and a handout for each rule.

use crate::test_dir::{Run, TestDir, says};

const ORDERS: &str = "percentile daystar.toml silver-sword.toml";

/// The text of each sheet.
fn sheets(dir: &TestDir, rules: &str) -> Vec<String> {
    let text = dir.ok(&format!("booklet {rules} --level 1..3 --format markdown"));
    let sheets = format!("\n{text}");
    sheets.split("\n## ").skip(1).map(String::from).collect()
}

#[test]
fn the_screen_has_the_shared_rule_once_and_then_what_each_changes() {
    let dir = TestDir::with("rules/examples");
    for (rules, handouts) in [(ORDERS, 3), ("daystar.toml silver-sword.toml", 2)] {
        let sheets = sheets(&dir, rules);
        assert_eq!(sheets.len(), 1 + handouts);
        let (shared, changes) = sheets[0].split_once("What each changes").unwrap();
        says(shared, "Percentile turning");
        assert_eq!(shared.matches("Columns: Level").count(), 1, "{shared}");
        assert!(!shared.contains("Daystar"), "{shared}");
        let (daystar, sword) = changes.split_once("Silver Sword").unwrap();
        says(daystar, "critical bonus of +5");
        says(sword, "Multiplies those turned");
        assert!(!sword.contains("critical bonus") && !changes.contains("| Percentile"));
    }
}

#[test]
fn a_handout_is_its_rules_own_whole_sheet() {
    let dir = TestDir::with("rules/examples");
    let handout = sheets(&dir, &format!("{ORDERS} --merge")).remove(2);
    let alone = "table daystar.toml --level 1..3 --merge --with all --without command";
    let alone = dir.ok(&format!("{alone} --format markdown"));
    assert_eq!(format!("## {handout}").trim(), alone.trim());
}

#[test]
fn any_rules_make_a_booklet() {
    let dir = TestDir::new();
    assert_eq!(sheets(&dir, "d6").len(), 1);
    let strangers = sheets(&dir, "bx acks");
    assert_eq!(strangers.len(), 3);
    assert_eq!(strangers[0].matches("| Skeleton ").count(), 2);
    let mixed = sheets(&dir, "bx d6:bonus=1 d6:bonus=2");
    says(&mixed[0], "The shared rule: Turning on a d6");
    says(&mixed[0], "A rule of its own");
    says(&mixed[0], "bonus of +2");
    says(
        &dir.refused("booklet d6 d20 --cells difference"),
        "one rule",
    );
}

#[test]
#[cfg(feature = "pdf")]
#[ignore = "needs pdftotext"]
fn each_has_one_page_and_a_bookmark() {
    let dir = TestDir::with("rules/examples");
    let titles = [
        "Referee’s screen",
        "Percentile turning",
        "Children of the Daystar",
        "Sisters of the Silver Sword",
    ];
    for paper in ["a4", "letter"] {
        dir.ok(&format!("booklet {ORDERS} --paper {paper} --out all.pdf"));
        assert_eq!(crate::pdf::read(&dir, "all.pdf").pages.len(), titles.len());
        let xml = Run::of(&mut dir.command("pdftohtml", "-xml -stdout -i all.pdf")).out;
        let (_, outline) = xml.split_once("<outline>").unwrap();
        for (title, page) in titles.iter().zip(1..) {
            says(outline, &format!("<item page=\"{page}\">{title}<"));
        }
    }
}

#[test]
fn equal_rows_are_merged_but_not_columns() {
    let text = TestDir::new().ok("booklet bx --bestiary classic");
    let rows = text.lines().filter(|line| line.starts_with("Vampire"));
    assert_eq!(rows.count(), 1, "{text}");
    says(&text, "11 12 13 14");
}
