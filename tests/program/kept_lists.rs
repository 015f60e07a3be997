//! Lists in every shape that people keep them, none of which may be misread in silence.

use crate::test_dir::{TestDir, close, in_project, number, rows, says};

fn lists() -> TestDir {
    TestDir::with("tests/faults/lists")
}

/// Each creature's chance to be turned.
#[track_caller]
fn succeeds(dir: &TestDir, arguments: &str, expected: &[f64]) {
    let line = format!("sweep {arguments} --count 1 --metric success --engine exact");
    let rows = dir.csv(&line);
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for (row, &expected) in rows.iter().zip(expected) {
        close(number(&row["exact"]), expected);
    }
}

/// The name and HD of each row of a sheet, and why it was not read.
#[track_caller]
fn listed(dir: &TestDir, file: &str) -> String {
    let rows = dir.csv(&format!("table d6 --level 1 --bestiary {file}"));
    let shown = rows.iter().map(|row| match row.get("Not read") {
        Some(cause) if !cause.is_empty() => format!("{} ({cause})", row["Creature"]),
        _ => format!("{} {}", row["Creature"], row["HD"]),
    });
    Vec::from_iter(shown).join("; ")
}

#[track_caller]
fn reads(file: &str, text: &str, expected: &str) {
    let dir = TestDir::new();
    dir.write(file, text);
    assert_eq!(listed(&dir, file), expected, "{text}");
}

#[track_caller]
fn refuses(rule: &str, file: &str, text: &str, cause: &str) {
    let dir = TestDir::new();
    dir.write(file, text);
    says(
        &dir.refused(&format!("table {rule} --bestiary {file}")),
        cause,
    );
}

#[test]
fn a_missing_save_comes_from_the_score() {
    let dir = lists();
    succeeds(
        &dir,
        "srd5 --level 2 --bestiary score-as-save.csv",
        &[0.5, 0.35],
    );
    succeeds(
        &dir,
        "srd5 --level 2 --bestiary score-no-save.json",
        &[0.55, 0.2],
    );
    dir.write("both.csv", "name,cr,WIS\nA,1,8 (-1)\nB,1,14 (+2)");
    succeeds(&dir, "srd5 --level 2 --bestiary both.csv", &[0.5, 0.35]);
}

#[test]
fn modifiers_are_not_taken_for_scores() {
    let dir = TestDir::new();
    for list in ["name,cr,wis\nA,1,2\nB,1,-1", "name,cr,Wis mod\nA,1,2"] {
        refuses("srd5", "list.csv", list, "holds modifiers");
        refuses(
            "srd5",
            "list.csv",
            list,
            "to take them for save, give --column",
        );
    }
    dir.write("list.csv", "name,cr,wis\nA,1,2\nB,1,-1");
    succeeds(
        &dir,
        "srd5 --level 2 --bestiary list.csv --column save=wis",
        &[0.35, 0.5],
    );
    // With a save, the score bears on nothing.
    dir.write("list.csv", "name,cr,wis,save_wis\nA,1,+2,+4");
    succeeds(&dir, "srd5 --level 2 --bestiary list.csv --strict", &[0.25]);
}

#[test]
fn a_heading_may_be_reworded() {
    let dir = lists();
    succeeds(&dir, "srd5 --level 5 --bestiary save-column.csv", &[0.05]);
    for heading in ["save_vs_wis", "wisSaveMod", "Saving throw (Wisdom)"] {
        dir.write("list.csv", format!("name,hd,str_save,{heading}\nA,18,1,9"));
        succeeds(&dir, "srd5 --level 5 --bestiary list.csv", &[0.05]);
    }
}

#[test]
fn a_column_that_may_hold_an_input_is_asked_about() {
    let list = "name,cr,Wis save in lair\nA,1,+9";
    refuses(
        "srd5",
        "list.csv",
        list,
        "`Wis save in lair`, which may or may not be `save`",
    );
    let dir = TestDir::new();
    dir.write("list.csv", list);
    let line = "srd5 --level 5 --bestiary list.csv --column";
    succeeds(&dir, &format!("{line} 'save=Wis save in lair'"), &[0.05]);
    succeeds(&dir, &format!("{line} save="), &[0.5]);
}

#[test]
fn no_column_is_offered_that_would_be_misread() {
    let dir = lists();
    dir.write(
        "others.csv",
        "name,cr,str_save,cha,wis save notes\nA,1,5,12,see text",
    );
    for list in ["hint-words.csv", "others.csv"] {
        let run = dir.run(&format!("table srd5 --level 2 --bestiary {list}"));
        assert!(
            run.status == Some(0) && !run.err.contains("--column"),
            "{run:?}"
        );
    }
}

#[test]
fn resistance_is_read_from_a_column_or_from_words() {
    let dir = lists();
    succeeds(&dir, "srd35 --level 3 --bestiary resistance.csv", &[0.4]);
    let line = "srd35 --level 3 --bestiary list.csv";
    for (heading, cell, chance) in [
        ("Turn Resistance", "+2", 0.4),
        ("SQ", "darkvision 60 ft., Turn resistance +2", 0.4),
        (
            "SQ",
            "Turn Resistance (Ex): It has +2 turn resistance.",
            0.4,
        ),
        ("SQ", "+2 spell resistance, resistance to cold 10", 0.7),
    ] {
        dir.write("list.csv", format!("name,hd,{heading}\nA,2,\"{cell}\""));
        succeeds(&dir, line, &[chance]);
    }
    refuses(
        "srd35",
        "list.csv",
        "name,hd,SQ\nA,2,+l turn resistance",
        "`+l`",
    );
    let both = "name,hd,SQ\nA,2,+2 turn resistance; +4 turn resistance";
    refuses("srd35", "list.csv", both, "it has both");
    // This is the save of its victim.
    dir.write(
        "list.csv",
        "name,cr,attack\nA,1,\"Wail, DC 13 Wisdom save\"",
    );
    succeeds(&dir, "srd5 --level 5 --bestiary list.csv", &[0.5]);
}

#[test]
fn nested_asterisks_count() {
    let line = "bx --level 2 --bestiary nested-stars.json --column hd=hit_dice.count";
    succeeds(&lists(), line, &[5.0 / 18.0]);
}

#[test]
fn a_range_of_hit_points_is_the_dice_that_old_books_mean() {
    let dir = lists();
    let rule = std::fs::read(in_project("tests/frozen/two-blasts.toml")).unwrap();
    dir.write("two-blasts.toml", rule);
    let line = "two-blasts.toml --level 3 --bestiary hp-range.csv";
    succeeds(&dir, line, &[35.0 / 384.0; 2]);
}

#[test]
fn a_penalty_is_no_range() {
    let dir = lists();
    succeeds(&dir, "srd5 --level 2 --bestiary spaced-range.csv", &[0.45]);
    assert_eq!(listed(&dir, "spaced-range.csv"), "Dust mote 1");
    reads("list.csv", "name,hd,hp\nA,1 - 2,1d8", "A 1; A 2");
}

#[test]
fn a_creature_that_cannot_be_read_keeps_its_row() {
    let dir = lists();
    let line = "table srd5 --level 5 --bestiary skipped.csv";
    let sheet = dir.csv(line);
    let column = |heading: &str| Vec::from_iter(sheet.iter().map(|row| &*row[heading])).join("|");
    assert_eq!(
        column("Creature"),
        "Skeleton|Wight|Lich|Shadow|Ghoul|Blob|Nameless"
    );
    assert_eq!(column("HD"), "1||18||2*|12+|");
    assert_eq!(column("Not read"), "|save +l||HD 2-Jan|||no HD is given");
    for row in &sheet {
        assert_eq!(row["5"] == "?", !row["Not read"].is_empty(), "{row:?}");
    }
    let across = dir.ok(&format!("{line} --columns creature --format csv"));
    says(&across, "Wight (not read)");
}

#[test]
fn keyed_json_packs_and_yaml_are_read() {
    let dir = lists();
    assert_eq!(listed(&dir, "keyed.json"), "Husk 1; Shade 5*");
    assert_eq!(listed(&dir, "keyed-nested.json"), "Husk 1; Shade 5*");
    assert_eq!(listed(&dir, "pack.db"), "Husk 1; Shade 5");
    assert_eq!(listed(&dir, "list.yaml"), "Husk 1");
}

#[test]
fn every_shape_of_list_gives_the_same_creatures() {
    let both = "Husk 1; Shade 5*";
    for json in [
        r#"{"version": 2, "meta": {"name": "Mine"}, "Husk": {"hd": 1}, "Shade": {"hd": "5*"}}"#,
        r#"{"name": "Mine", "Husk": {"hd": 1}, "Shade": {"hd": "5*"}}"#,
        r#"{"name": "Mine", "data": {"Husk": {"hd": 1}, "Shade": {"hd": "5*"}}}"#,
        r#"{"lesser": {"Husk": {"stats": {"hd": 1}}}, "greater": {"Shade": {"stats": {"hd": "5*"}}}}"#,
        r#"{"Husk": {"fight": {"hd": 1}}, "Shade": {"fight": {"hd": "5*"}}}"#,
        r#"{"m1": {"Monster": "Husk", "hd": 1}, "_2": {"Monster": "Shade", "hd": "5*"}}"#,
        r#"{"Husk": {"name": null, "hd": 1}, "x": {"name": "Shade", "hd": "5*"}}"#,
        r#"[{"Husk": {"hd": 1}}, {"Shade": {"hd": "5*"}}]"#,
        r#"[{"name": "Undead", "monsters": [{"name": "Husk", "hd": 1}, {"name": "Shade", "hd": "5*"}]}]"#,
        r#"{"hd": "d8", "monsters": [{"name": "Husk", "hd": 1}, {"name": "Shade", "hd": "5*"}]}"#,
    ] {
        reads("list.json", json, both);
        reads("list.yaml", json, both);
    }
    for yaml in [
        "\u{feff}# Mine\r\n- name: Husk # dry\r\n  hd: 1\r\n- name: 'Shade'\r\n  hd: 5*\r\n",
        "---\nname: Husk\nhd: 1\n---\nname: Shade\nhd: 5*\n---\n",
        "---\ntitle: Mine\n---\n- {name: Husk, hd: 1}\n- {name: Shade, hd: 5*}",
        "defaults: &d {hd: 1}\nHusk: *d\nShade:\n  <<: *d\n  hd: 5*",
        "Husk:\n  hd: !!str 1\n  attacks:\n    - name: Claw\n  text: |\n    hd: 9\nShade:\n  hd: >\n    5*",
    ] {
        reads("list.yml", yaml, both);
    }
    let log = r#"{"_id":"a","name":"Husk","hd":9}
        {"_id":"b","name":"Gone","hd":2}
        {"_id":"c","name":"Shade","hd":"5*"}

        {"_id":"a","name":"Husk","hd":1}
        {"$$deleted":true,"_id":"b"}"#;
    for file in ["pack.db", "pack.jsonl", "pack.ndjson", "pack.json"] {
        reads(file, log, both);
    }
}

#[test]
fn yaml_is_read_as_it_was_typed() {
    let list = "No: {hd: 1-1}\nOn: {hd: 1/2}\n1984: {hd: 010}\nx: {name: Yes, hd: 2*}";
    reads("list.yaml", list, "No 1−1; On 1⁄2; 1984 10; Yes 2*");
}

#[test]
fn nothing_in_a_keyed_list_is_lost_unsaid() {
    let list = "A: {hd: 1}\nA: {hd: 2}\nB: {hd: 1, hd: 2}\nC: {ac: 7}\nD:\nE: see A";
    let expected = "A 1; A 2; B (its hd); C (no HD is given); D (no HD is given); \
        E (it has no fields, such as name and hd)";
    reads("list.yaml", list, expected);
    refuses(
        "d6",
        "list.json",
        r#"[{"name": "A", "hd": 1, "hd": 2}]"#,
        "given twice",
    );
    refuses(
        "d6",
        "list.yaml",
        "name: A\nhd: 1\nname: B\nhd: 2",
        "given twice",
    );
    refuses(
        "d6",
        "list.yaml",
        "- {name: A, hd: 1,5}",
        "line 1: `5` stands alone",
    );
    refuses(
        "d6",
        "list.yaml",
        "- {name: Âme, giant, hd: 1}",
        "`giant` stands alone",
    );
    refuses(
        "d6",
        "list.yaml",
        "- name: A\n  hd: *2",
        "line 2: it is not valid YAML",
    );
    refuses(
        "d6",
        "pack.db",
        "{\"name\":\"A\",\"hd\":1}\n{\"name\":",
        "line 2",
    );
}

#[test]
fn yaml_cannot_fill_the_memory_or_the_stack() {
    let tenfold = |at: usize| format!("a{at}: &a{at} [{}]\n", format!("*a{},", at - 1).repeat(10));
    let bomb = format!("a0: &a0 x\n{}", String::from_iter((1..12).map(tenfold)));
    refuses("d6", "list.yaml", &bomb, "limit of 64 MiB");
    refuses("d6", "list.yaml", &"- ".repeat(200), "limit of 128 levels");
    refuses("d6", "list.yaml", "&a [*a]", "inside its own anchor");
}

#[test]
fn stat_blocks_are_refused_for_what_they_are() {
    let message = lists().refused("table bx --bestiary stat-blocks.md");
    says(&message, "a page of stat blocks cannot be read");
    refuses(
        "bx",
        "list.md",
        "# Husk\n\n**AC** 7, **HD** 1\n",
        "stat blocks",
    );
}

#[test]
fn more_spellings_of_hit_dice() {
    let expected = "Husk 1; Bone knight 4; Spell-thing 9; Hound 3; Hound 4; Hound 5; Mite 1⁄2";
    assert_eq!(listed(&lists(), "hd-spellings.csv"), expected);
    refuses(
        "d6",
        "list.csv",
        "name,hd\nA,1d8+1 per level",
        "`per` is not a number",
    );
    refuses(
        "d6",
        "list.csv",
        "name,hd\nA,4 HD; 6d8",
        "cannot read the HD",
    );
}

#[test]
fn a_tables_csv_is_the_table_on_show() {
    let dir = TestDir::new();
    for arguments in [
        "bx --level 1..12 --merge",
        "d6 --level 1..3",
        "percentile --level 1..2",
        "d6 d20 --level 1..3 --turn 7..8 --hd 1 --cells difference",
    ] {
        let command = format!("table {arguments} --bare --format");
        let page = dir.ok(&format!("{command} markdown"));
        let lines = page.lines().filter(|line| line.starts_with('|')).skip(2);
        let plain = |cell: &str| cell.trim().replace(['*', '\\'], "");
        let shown: Vec<Vec<String>> = lines
            .map(|line| line.trim_matches('|').split('|').map(plain).collect())
            .collect();
        let csv = dir.ok(&format!("{command} csv"));
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let saved = reader.records().map(Result::unwrap);
        let saved: Vec<Vec<String>> = saved.map(|row| row.iter().map(plain).collect()).collect();
        assert!(!rows(&csv).is_empty());
        assert_eq!(saved, shown, "{arguments}");
    }
}

/// It has a row that no book has, and no word of Hit Dice.
const OWN_ROWS: &str = r#"
[creature]
turns_as = { default = "Husk", row_of = "turning" }
[tables]
turning = """
kind   1   2+
Husk   6   T
Shade  -   10
Gaunt  12  11
"""
[values]
roll = "2d6"
[[outcome]]
name = "turn"
when = "beats(roll, turning(turns_as, level))"
turned = "2d6"
[[outcome]]
name = "fail"
ends = true
"#;

#[test]
fn a_rules_own_rows_are_the_creatures_of_every_command() {
    let dir = TestDir::new();
    dir.write("own.toml", OWN_ROWS);
    let chances = [1.0, 6.0 / 36.0, 3.0 / 36.0];
    succeeds(&dir, "own.toml --level 2 --own-rows", &chances);
    dir.write("other.toml", OWN_ROWS.replace("12  11", "12  9"));
    for command in [
        "table own.toml --level 1..2",
        "odds own.toml --level 2 --creature gaunt",
        "odds own.toml --level 2 --against '2 husk, 1 gaunt'",
        "roll own.toml --level 2 --creature gaunt --seed 1",
        "compare own.toml other.toml --level 1..2",
        "spread own.toml --level 1..2 --creature gaunt",
    ] {
        says(&dir.ok(&format!("{command} --own-rows")), "Gaunt");
    }
    let message = dir.refused("compare own.toml d6 --own-rows");
    says(&message, "gives it no Hit Dice to go by");
    says(&dir.refused("table d6 --own-rows"), "no rows or tiers");
}

#[test]
fn a_tier_is_a_creature() {
    let dir = TestDir::new();
    let line = "sweep percentile --level 9 --count 1 --metric success --engine exact";
    let tiers = dir.csv(&format!("{line} --own-rows"));
    assert!(tiers.len() > 3);
    for tier in tiers {
        let set = dir.csv(&format!(
            "{line} --hd 1 --turn 5 --set 'tier={}'",
            tier["creature"]
        ));
        assert_eq!(tier["exact"], set[0]["exact"]);
    }
}

#[test]
fn every_sheet_of_creatures_is_read() {
    let dir = lists();
    assert_eq!(
        listed(&dir, "two-sheets.xlsx"),
        "Husk 1; Shade 5*; Blob (HD Varies)"
    );
    assert_eq!(
        listed(&dir, "two-sheets.xlsx --where type=undead"),
        "Husk 1; Shade 5*"
    );
    assert_eq!(
        listed(&dir, "two-sheets.xlsx --where sheet=crypt"),
        "Husk 1"
    );
    let told = dir.run("table d6 --level 1 --bestiary two-sheets.xlsx").err;
    says(&told, "sheet Marsh, row 4 (Blob)");
    says(&told, "sheet Blank has a header but no creatures");
}

#[test]
fn one_of_two_equal_rows_can_be_chosen() {
    let dir = TestDir::new();
    dir.write("list.csv", "name,cr,save\nHusk,1,0\nShade,1,0\nHusk,1,4");
    let line = "srd5 --level 2 --bestiary list.csv --creature 'Husk (no. 2)'";
    succeeds(&dir, line, &[0.25]);
}

#[test]
fn the_rule_that_needs_more_of_a_list_is_named() {
    let dir = TestDir::new();
    dir.write("list.csv", "name,cr,save\nHusk,1,0");
    let message = dir.refused("compare bx srd5 --bestiary list.csv");
    says(&message, "B/X needs that, though the 5.1 SRD does not");
}
