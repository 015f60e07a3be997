//! Output that a publisher goes on to edit: DOCX, and Markdown for The Homebrewery.

use std::fs::File;
use std::io::read_to_string;

use crate::test_dir::{Run, TestDir, says};

const AWKWARD: &str = "name,hd\n<w:cantSplit/> & Co,1\n\"{{wide}} \\page, \"\"Sr\"\"\",2\n\
                       a|b^2^ :: $[c],3**\nMomie dorée 骨,4\nbell\u{7},5";

type Grid = Vec<Vec<String>>;

fn part(dir: &TestDir, name: &str) -> String {
    let mut archive = zip::ZipArchive::new(File::open(dir.path("out.docx")).unwrap()).unwrap();
    read_to_string(archive.by_name(name).unwrap()).unwrap()
}

fn csv(dir: &TestDir, line: &str) -> Grid {
    let text = dir.ok(&format!("{line} --format csv"));
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).from_reader(text.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}

/// The entries of the first table in some XML or HTML, by the tags that end each part.
fn first_table(markup: &str, [table, row, cell]: [&str; 3]) -> Grid {
    let (_, rest) = markup.split_once(&format!("<{table}")).unwrap();
    let (body, _) = rest.split_once(&format!("</{table}>")).unwrap();
    let pieces = |text: &str, tag: &str| {
        let mut pieces = Vec::from_iter(text.split(&format!("</{tag}>")).map(String::from));
        pieces.pop();
        pieces
    };
    let entries = |line: &String| pieces(line, cell).iter().map(|one| words(one)).collect();
    pieces(&format!("<{body}"), row)
        .iter()
        .map(entries)
        .collect()
}

fn words(markup: &str) -> String {
    let after_tags = markup.split('<').filter_map(|tag| tag.split_once('>'));
    let text: String = after_tags.map(|(_, text)| text).collect();
    Vec::from_iter(text.split_whitespace())
        .join(" ")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&apos;", "'")
        .replace("&amp;", "&")
}

#[test]
fn a_docx_has_a_real_table_in_named_styles() {
    let dir = TestDir::new();
    dir.write("list.csv", AWKWARD);
    let line = "table d6 --bestiary list.csv --level 1..6 --with all --paper 6x9in";
    dir.ok(&format!("{line} --out out.docx"));
    let document = part(&dir, "word/document.xml");
    let table = first_table(&document, ["w:tbl", "w:tr", "w:tc"]);
    assert_eq!(table[0].last().unwrap(), "Level");
    assert_eq!(table[1..], csv(&dir, line));
    assert_eq!(document.matches("<w:tblHeader").count(), 2);
    says(&document, r#"w:w="8640" w:h="12960""#);

    let styles = part(&dir, "word/styles.xml");
    says(&document, "<w:p>");
    for paragraph in document.split("<w:p>").skip(1) {
        let (_, named) = paragraph.split_once("<w:pStyle w:val=").unwrap();
        let id = named.split('"').nth(1).unwrap();
        says(&styles, &format!("w:styleId=\"{id}\""));
    }
}

#[test]
fn whatever_writes_markdown_writes_these_too() {
    let dir = TestDir::new();
    for line in [
        "odds d6 --level 3 --hd 2",
        "compare d6 d20 --level 1 --turn 5 --hd 1 --engine exact",
        "dice 2d6",
        "roll d6 --level 3 --hd 2",
        "rules list",
    ] {
        let markdown = dir.ok(&format!("{line} --format markdown"));
        let tables = markdown.matches("|\n| --").count();
        dir.ok(&format!("{line} --out out.docx"));
        let document = part(&dir, "word/document.xml");
        assert_eq!(document.matches("<w:tbl>").count(), tables, "{line}");
        says(&document, "<w:t ");
        let brew = dir.ok(&format!("{line} --format homebrewery"));
        assert_eq!(brew.matches("|\n| --").count(), tables, "{line}");
    }
}

#[test]
fn a_name_is_never_homebrewerys_markup() {
    let dir = TestDir::new();
    dir.write("list.csv", AWKWARD);
    let brew = dir.ok("table d6 --bestiary list.csv --format homebrewery");
    assert_eq!(brew.matches("{{").count(), 1, "{brew}");
    says(&brew, "{{wide");
    says(&brew, r"| \<w&#58;cantSplit/> & Co");
    for mark in ["\\page", "::", "^", "$[", "a|b"] {
        assert!(!brew.contains(mark), "{mark} is in {brew}");
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_finds_the_csvs_table_in_a_docx() {
    let dir = TestDir::new();
    dir.write("list.csv", AWKWARD);
    let profile = dir.path("profile").display().to_string();
    for line in [
        "table d6 --bestiary list.csv --with all --paper 6x9in",
        "table acks --bestiary classic --style one-colour",
        "table d20 --turn 3..16 --cells percent",
    ] {
        dir.ok(&format!("{line} --out out.docx"));
        let convert =
            format!("-env:UserInstallation=file://{profile} --headless --convert-to fodt out.docx");
        let run = Run::of(&mut dir.command("soffice", &convert));
        assert_eq!(run.status, Some(0), "{run:?}");
        let opened = dir.read("out.fodt").replace("<table:table ", "<table ");
        let opened = opened.replace("</table:table>", "</table>");
        let table = first_table(&opened, ["table", "table:table-row", "table:table-cell"]);
        assert_eq!(table[1..], csv(&dir, line), "{line}");
        says(&opened, "<table:table-header-rows>");
        says(&opened, r#"style:display-name="Table Figure""#);
    }
}
