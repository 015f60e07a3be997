//! Output as it arrives in a spreadsheet, a forum or a layout program.

use std::fs;

use calamine::{Data, Reader, Xlsx, open_workbook};

use crate::test_dir::{TestDir, close, number, rows, says};

fn first_worksheet(dir: &TestDir, file: &str) -> Vec<Vec<Data>> {
    let mut workbook: Xlsx<_> = open_workbook(dir.path(file)).unwrap();
    let range = workbook.worksheet_range_at(0).unwrap().unwrap();
    range.rows().map(Vec::from).collect()
}

#[test]
fn only_a_tables_file_that_needs_a_byte_order_mark_has_one() {
    let dir = TestDir::new();
    dir.write("crypt.csv", "name,hd\nMomie dorée,5\n");
    let is_marked = |command: &str| {
        let printed = dir.ok(&format!("{command} --format csv"));
        assert!(!printed.starts_with('\u{feff}'));
        dir.ok(&format!("{command} --out out.csv"));
        let written = dir.read("out.csv");
        assert_eq!(written.trim_start_matches('\u{feff}'), printed);
        written != printed
    };
    assert!(is_marked("table d6 --bestiary crypt.csv --level 1..2"));
    assert!(!is_marked("table d6 --level 1..2 --turn 5 --cells percent"));
    assert!(!is_marked(
        "sweep d6 --bestiary crypt.csv --level 1 --engine exact"
    ));
}

#[test]
fn a_sweeps_workbook_has_the_csvs_figures_as_numbers() {
    let dir = TestDir::new();
    let sweep = "sweep d6 --level 1..3 --turn 7 --hd 2 --metric success --trials 100";
    dir.ok(&format!("{sweep} --out sweep.xlsx"));
    let expected = rows(&dir.ok(sweep));
    let worksheet = first_worksheet(&dir, "sweep.xlsx");
    assert_eq!((worksheet.len(), expected.len()), (4, 3));
    for (found, expected) in worksheet[1..].iter().zip(expected) {
        for name in ["level", "turn", "hd", "exact", "estimate"] {
            let column = worksheet[0].iter().position(|heading| heading == name);
            assert_eq!(found[column.unwrap()], number(&expected[name]), "{name}");
        }
    }
}

#[test]
fn a_tables_workbook_keeps_the_digits_that_the_page_rounds_away() {
    let dir = TestDir::new();
    dir.ok("table d6 --level 1..2 --turn 7..8 --hd 1 --cells percent --out table.xlsx");
    let worksheet = first_worksheet(&dir, "table.xlsx");
    assert_eq!(worksheet[0][1..], [1.0, 2.0]);
    let [Data::Float(7.0), Data::Float(chance), _] = worksheet[1][..] else {
        panic!("{worksheet:?}");
    };
    close(chance, 100.0 / 6.0);
}

#[test]
fn each_site_gets_what_works_there() {
    let dir = TestDir::new();
    let post = |site: &str| dir.ok(&format!("table acks --bestiary classic --format {site}"));
    let phpbb = post("phpBB");
    assert!(phpbb.contains("[code]") && !phpbb.contains("[table]"));
    says(&phpbb, "Ghoul 2* 16+ 13+");
    says(&post("discourse"), r"| Ghoul | 2\* | 16+ |");
    says(&post("xenforo"), "[td]Ghoul[/td]");

    let discord = dir.ok("table acks bx --bestiary classic --format discord");
    let lines: Vec<&str> = discord.lines().collect();
    let messages = Vec::from_iter(lines.split(|line| line.contains("cut here")));
    assert!(messages.len() > 1);
    for message in messages.iter().map(|lines| lines.join("\n")) {
        assert!(message.trim().chars().count() <= 2000);
        assert!(message.matches("```").count().is_multiple_of(2));
    }
}

#[test]
fn a_picture_can_be_a_whole_page_of_any_size() {
    let dir = TestDir::new();
    let svg = dir.ok("table d6 --paper 6x9in --whole-page --style one-colour --format svg");
    says(&svg, r#"width="432pt" height="648pt""#);
    // The paper's white is the only colour that is named.
    assert_eq!(svg.matches("fill=\"#").count(), 1);
    says(&dir.refused("table d6 --paper 6x9 --out no.svg"), "6x9in");
    assert!(!fs::exists(dir.path("no.svg")).unwrap());
}
