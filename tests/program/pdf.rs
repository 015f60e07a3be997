//! PDFs, read back with Poppler's programs.

use crate::test_dir::{Run, TestDir, says};

pub struct Pdf {
    pub pages: Vec<String>,
    pub size: [f64; 2],
}

/// Every font must be embedded.
pub fn read(dir: &TestDir, file: &str) -> Pdf {
    let ask = |program, line: &str| Run::of(&mut dir.command(program, line)).out;
    let fonts = ask("pdffonts", file);
    let fonts: Vec<&str> = fonts.lines().skip(2).collect();
    assert!(!fonts.is_empty());
    for font in fonts {
        says(font, "yes yes yes");
    }
    let text = ask("pdftotext", &format!("-raw {file} -"));
    let info = ask("pdfinfo", file);
    let (_, size) = info.split_once("Page size:").unwrap();
    let size: Vec<&str> = size.split_whitespace().collect();
    Pdf {
        pages: text.split_terminator('\x0c').map(String::from).collect(),
        size: [size[0], size[2]].map(|side| side.parse::<f64>().unwrap().round()),
    }
}

fn print(dir: &TestDir, arguments: &str) -> Pdf {
    dir.ok(&format!("table {arguments} --out sheet.pdf"));
    read(dir, "sheet.pdf")
}

#[test]
#[ignore = "needs pdftotext"]
fn a_sheet_is_one_page_of_the_paper_asked_for() {
    let dir = TestDir::new();
    for (paper, [short, long]) in [
        ("a4", [595.0, 842.0]),
        ("letter", [612.0, 792.0]),
        ("a5", [420.0, 595.0]),
        ("half-letter", [396.0, 612.0]),
        ("6x9in", [432.0, 648.0]),
        ("170x240mm", [482.0, 680.0]),
    ] {
        for (way, size) in [("portrait", [short, long]), ("landscape", [long, short])] {
            let pdf = print(
                &dir,
                &format!("acks --bestiary classic --paper {paper} --{way}"),
            );
            assert_eq!((pdf.pages.len(), pdf.size), (1, size), "{paper} {way}");
            says(&pdf.pages[0], "Ghoul 2* 16+ 13+ 10+ 7+ 4+ T T D");
        }
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn every_built_in_rule_fits_one_page() {
    let dir = TestDir::new();
    let rules = "d6 d20 d6-control d20-control percentile acks bx osric srd35 srd5";
    for rule in rules.split(' ') {
        for paper in ["a4", "letter", "a5", "half-letter"] {
            let pdf = print(&dir, &format!("{rule} --paper {paper}"));
            assert_eq!(pdf.pages.len(), 1, "{rule} on {paper}");
        }
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn the_page_can_be_the_designers_own() {
    let dir = TestDir::new();
    let own = print(&dir, "d6 --title 'Épée & Crypt' --credit 'Crypt Press'");
    assert!(own.pages[0].starts_with("Épée & Crypt"), "{}", own.pages[0]);
    says(&own.pages[0], "Crypt Press");
    let bare = print(&dir, "d6 --bare").pages.remove(0);
    says(&bare, "ten rounds");
    assert!(!bare.contains("turnodds"), "{bare}");
}

#[test]
#[ignore = "needs pdftotext"]
fn a_long_bestiary_repeats_its_header_and_loses_no_row() {
    let dir = TestDir::new();
    let names = (0..150).map(|number| format!("Thing{number}x"));
    let lines: String = names.clone().map(|name| name + ",2\n").collect();
    dir.write("many.csv", format!("name,hd\n{lines}"));
    let pdf = print(&dir, "d6 --bestiary many.csv --paper a5");
    let with_rows = pdf.pages.iter().filter(|page| page.contains("Thing"));
    assert!(with_rows.clone().count() > 2);
    with_rows.for_each(|page| says(page, "Creature"));
    names.for_each(|name| says(&pdf.pages.concat(), &name));
}

#[test]
#[ignore = "needs pdftotext"]
fn the_reports_pdf_has_all_the_findings_and_a_page_for_each_rule() {
    let dir = TestDir::new();
    dir.ok("report d6 d20 --level 1..3 --turn 5..8 --hd 1 --trials 200");
    let pages = read(&dir, "reports/odds.pdf").pages;
    says(&pages[0], "The d20 is a little kinder than the d6");
    let has_sheet = |roll| {
        pages[1..]
            .iter()
            .any(|page| page.contains(roll) && page.contains("Level"))
    };
    assert!(has_sheet("1d6") && has_sheet("1d20"), "{pages:#?}");
    for finding in [
        "Change (points)",
        "The asterisks that make the d20 match",
        "The closest is a d6 with no bonus",
        "The two engines agree",
    ] {
        says(&pages.concat(), finding);
    }
}

#[test]
fn a_character_that_the_font_lacks_is_never_printed_as_a_box() {
    let dir = TestDir::new();
    for file in ["sheet.pdf", "sheet.png"] {
        let refusal = dir.refused(&format!("table d6 --title 骸骨 --out {file}"));
        says(&refusal, "U+9AB8");
        says(&refusal, "--font");
        assert!(!dir.path(file).exists());
    }
    says(&dir.ok("table d6 --title 骸骨 --format svg"), ">骸骨<");
}
