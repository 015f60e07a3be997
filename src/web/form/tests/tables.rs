//! A book's table, pasted over the starter's.

use super::*;
use crate::rule::PastedTable;

const STARTER: &str = include_str!("../../../../workbench/starters/book-table.toml");
const LEVELS_DOWN: &str = "Turning the Dead\nLevel\tHusk\tBog Zombie\n\
    1\t7\t10\n2\tT\t9\n3\tD\t7\n4+\tD\tT";

fn pasted(text: &str) -> TypedRule {
    let rows = PastedTable::read(text).rows;
    TypedRule::new(STARTER).edit(json!({"do": "tabulate", "name": "turning", "rows": rows}))
}

fn mistake(text: &str) -> String {
    let error = Rule::parse(MINE, &pasted(text).0).expect_err(text);
    error.cause().to_string()
}

#[test]
fn the_creatures_are_the_kinds_when_the_levels_run_down() {
    let rule = pasted(LEVELS_DOWN);
    assert!(rule.0.contains("default = \"Husk\""), "{}", rule.0);
    let controls = rule.form().controls;
    let turns_as = controls.iter().find(|control| control.name == "turns_as");
    let menu = json!(turns_as.unwrap().widget).to_string();
    assert!(menu.contains(r#"["Husk","Bog Zombie"]"#), "{menu}");
    let success = odds(&rule.rule(), &[("level", "1")], &["success"])[0];
    assert_near(success, 21.0 / 36.0);
}

#[test]
fn a_mistake_is_named_as_the_table_was_typed() {
    let slip = mistake(&LEVELS_DOWN.replace("10", "1O"));
    assert!(slip.contains("`1O`"), "{slip}");
    let gap = mistake(&LEVELS_DOWN.replace("Zombie", "Zombie\tLich King"));
    assert!(
        gap.ends_with("level `1` has nothing under `Lich King`"),
        "{gap}"
    );
}
