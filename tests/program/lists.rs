//! Monster lists as people keep them.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::test_dir::{TestDir, close, in_project, number, rows, says};

fn faults() -> TestDir {
    TestDir::with("tests/faults")
}

/// The exact figure of each row.
fn exact(dir: &TestDir, arguments: &str) -> Vec<f64> {
    let rows = dir.csv(&format!("sweep {arguments} --engine exact"));
    rows.iter().map(|row| number(&row["exact"])).collect()
}

const FIFTH: &str = "srd5 --level 5 --count 1";

#[test]
fn a_rule_declares_its_columns_other_headings() {
    let dir = faults();
    let success = exact(
        &dir,
        &format!("{FIFTH} --metric success --bestiary saves.csv"),
    );
    assert_eq!(success, [0.05, 0.5]);
    let destroy = exact(
        &dir,
        &format!("{FIFTH} --metric destroy --bestiary challenge.csv"),
    );
    assert_eq!(destroy, [0.5]);
}

#[test]
fn two_thirds_of_a_hit_die_is_exact() {
    let dir = faults();
    dir.write("saved.csv", "name,hd\nImp,0.666666667");
    for list in ["two-thirds.xlsx", "saved.csv"] {
        let line = format!("d6 --level 5 --count 20 --metric affected --bestiary {list}");
        close(exact(&dir, &line)[0], 10.25);
    }
}

#[test]
fn hit_dice_are_needed_only_if_a_rule_reads_them() {
    let dir = faults();
    let line = format!("{FIFTH} --metric success --bestiary no-hd.csv");
    assert_eq!(exact(&dir, &line), [0.5]);
    assert_eq!(dir.csv(&format!("sweep {line}"))[0]["hd"], "");
    let sheet = dir.ok(&format!("table {FIFTH} --bestiary no-hd.csv"));
    assert!(
        sheet.contains("Shambler") && !sheet.contains("HD"),
        "{sheet}"
    );
    says(
        &dir.refused("sweep srd5 d6 --bestiary no-hd.csv"),
        "no column headed `hd`",
    );

    dir.write("tiers.csv", "name,tier\nHand,lesser");
    let line = "percentile --level 1 --bestiary tiers.csv";
    assert_eq!(exact(&dir, &format!("{line} --metric success")), [0.65]);
    for command in ["odds", "roll", "table"] {
        says(&dir.ok(&format!("{command} {line}")), "Hand");
    }
}

#[test]
fn a_dash_is_an_empty_cell() {
    let dir = faults();
    let line = format!("{FIFTH} --metric destroy --bestiary dash.csv --strict");
    assert_eq!(exact(&dir, &line), [0.5, 0.5]);
}

#[test]
fn json_and_markdown_are_read_with_no_warning() {
    let dir = faults();
    for (list, creatures) in [
        ("list.json", &["Shambler 2 0"][..]),
        ("table.md", &["Shambler 2 0", "Fog hound 4 2"]),
    ] {
        let run = dir.run(&format!(
            "sweep d6 --level 1 --metric success --bestiary {list}"
        ));
        let read = rows(&run.out).into_iter();
        let read = read.map(|row| format!("{} {} {}", row["creature"], row["hd"], row["specials"]));
        assert_eq!(Vec::from_iter(read), creatures);
        assert!(!run.err.contains("warning"), "{}", run.err);
    }
}

#[test]
fn every_known_spelling_of_hit_dice_is_read() {
    let dir = TestDir::new();
    let known = std::fs::read_to_string(in_project("tests/expected/hit-dice.csv")).unwrap();
    let known = rows(&known);
    let lines = known.iter().enumerate();
    let lines = lines.map(|(at, row)| format!("m{at}x,\"{}\"\n", row["spelling"]));
    dir.write("all.csv", format!("name,hd\n{}", String::from_iter(lines)));
    let run = dir.run("sweep d6 --level 1 --metric success --engine exact --bestiary all.csv");
    let read = rows(&run.out);
    for (at, expected) in known.iter().enumerate() {
        let name = format!("m{at}x");
        let own: Vec<_> = read.iter().filter(|row| row["creature"] == name).collect();
        let sizes: Vec<&str> = own.iter().map(|row| &*row["hd"]).collect();
        assert_eq!(sizes.join(" "), expected["hd"], "{expected:?}");
        assert!(
            own.iter()
                .all(|row| row["specials"] == expected["specials"])
        );
        let is_told = own.is_empty() || expected["note"] == "with a note";
        assert_eq!(
            run.err.contains(&name),
            is_told,
            "{expected:?}\n{}",
            run.err
        );
    }
}

#[test]
fn creatures_on_a_late_sheet_are_found() {
    const SHEETS: usize = 101;
    let table = |at| {
        let row = |cells: [&str; 2]| {
            let cells = cells.map(|text| {
                format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
            });
            format!("<table:table-row>{}</table:table-row>", cells.concat())
        };
        let rows = match at {
            SHEETS => row(["name", "hd"]) + &row(["Ghoul", "2"]),
            _ => String::new(),
        };
        format!("<table:table table:name='S{at}'>{rows}</table:table>")
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        (
            "mimetype",
            "application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        ("META-INF/manifest.xml", "<manifest/>".into()),
        ("content.xml", String::from_iter((1..=SHEETS).map(table))),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let dir = TestDir::new();
    dir.write("late.ods", zip.finish().unwrap().into_inner());
    says(&dir.ok("table d6 --level 1 --bestiary late.ods"), "Ghoul");
}

#[test]
fn a_name_in_a_group_may_begin_with_a_digit() {
    let dir = TestDir::new();
    dir.write(
        "list.csv",
        "name,hd\n1st-level wight,3\n3 eyes,1\nXorn,7\n\"Rat, giant\",1",
    );
    let group = "2 1st-level wight, 3 eyes, 4x 3 eyes, 2 xorns, 5 rat, giant, 6x2*";
    let line =
        format!("sweep d6 --level 1 --metric success --bestiary list.csv --against '{group}'");
    let read = dir.csv(&line).into_iter().skip(1);
    let read: Vec<_> = read
        .map(|row| format!("{}|{}", row["count"], row["creature"]))
        .collect();
    let expected = [
        "2|1st-level wight",
        "1|3 eyes",
        "4|3 eyes",
        "2|Xorn",
        "5|Rat, giant",
        "6|2* HD",
    ];
    assert_eq!(read, expected);
}

#[test]
fn specials_are_not_given_twice() {
    let dir = TestDir::new();
    let command = |hd| format!("table d6 --level 1 --hd {hd} --specials 3");
    says(
        &dir.refused(&command("1,2*")),
        "give --hd 2 with --specials, or --hd \"2*\" alone",
    );
    assert_eq!(dir.run(&command("1,2")).err, "");
}
