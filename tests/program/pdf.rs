//! PDFs, read back with Poppler's programs.

use std::io::Write;

use crate::desk::{Desk, Run, says};

pub struct Pdf {
    pub pages: Vec<String>,
    pub size: [f64; 2],
}

/// `None` where Poppler is missing.
pub fn read(desk: &Desk, file: &str) -> Option<Pdf> {
    if desk.command("pdftotext", "-v").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI needs Poppler on PATH");
        // Unlike `eprintln!`, this is not captured.
        _ = writeln!(
            std::io::stderr(),
            "skipped reading a PDF back: pdftotext is not on PATH"
        );
        return None;
    }
    let ask = |program, line: String| Run::of(&mut desk.command(program, &line)).out;
    let fonts = ask("pdffonts", file.into());
    assert!(
        fonts.lines().count() > 2
            && fonts
                .lines()
                .skip(2)
                .all(|font| font.contains("yes yes yes")),
        "{fonts}"
    );
    let pages = ask("pdftotext", format!("-raw {file} -"))
        .split_terminator('\x0c')
        .map(String::from)
        .collect();
    let info = ask("pdfinfo", file.into());
    let size: Vec<&str> = info
        .split_once("Page size:")
        .unwrap()
        .1
        .split_whitespace()
        .collect();
    Some(Pdf {
        pages,
        size: [size[0], size[2]].map(|it| it.parse::<f64>().unwrap().round()),
    })
}

fn print(desk: &Desk, arguments: &str) -> Option<Pdf> {
    desk.ok(&format!("table {arguments} --out sheet.pdf"));
    read(desk, "sheet.pdf")
}

#[test]
fn a_sheet_is_one_page_of_the_paper_asked_for() {
    let desk = Desk::new();
    for (paper, [short, long]) in [
        ("a4", [595.0, 842.0]),
        ("letter", [612.0, 792.0]),
        ("a5", [420.0, 595.0]),
        ("half-letter", [396.0, 612.0]),
    ] {
        for (way, size) in [("portrait", [short, long]), ("landscape", [long, short])] {
            let Some(pdf) = print(
                &desk,
                &format!("acks --bestiary classic --paper {paper} --{way}"),
            ) else {
                return;
            };
            assert_eq!((pdf.pages.len(), pdf.size), (1, size), "{paper} {way}");
            says(&pdf.pages[0], "Ghoul 2* 16+ 13+ 10+ 7+ 4+ T T D");
            says(&pdf.pages[0], "turnodds table acks");
        }
    }
}

#[test]
fn every_built_in_rule_fits_one_page() {
    let desk = Desk::new();
    for rule in [
        "d6",
        "d20",
        "d6-control",
        "d20-control",
        "percentile",
        "acks",
        "bx",
        "osric",
        "srd35",
        "srd5",
    ] {
        for paper in ["a4", "letter", "a5", "half-letter"] {
            let Some(pdf) = print(&desk, &format!("{rule} --paper {paper}")) else {
                return;
            };
            assert_eq!(pdf.pages.len(), 1, "{rule} on {paper}");
        }
    }
}

#[test]
fn the_page_can_be_the_designers_own() {
    let desk = Desk::new();
    let Some(own) = print(&desk, "d6 --title 'Épée & Crypt' --credit 'Crypt Press'") else {
        return;
    };
    assert!(own.pages[0].starts_with("Épée & Crypt"), "{}", own.pages[0]);
    says(&own.pages[0], "Crypt Press");
    let bare = print(&desk, "d6 --bare").unwrap().pages.remove(0);
    assert!(
        bare.contains("ten rounds") && !bare.contains("turnodds"),
        "{bare}"
    );
}

#[test]
fn a_long_bestiary_repeats_its_header_and_loses_no_row() {
    let desk = Desk::new();
    let names = (0..150).map(|at| format!("Thing{at}x"));
    desk.write(
        "many.csv",
        format!(
            "name,hd\n{}",
            String::from_iter(names.clone().map(|name| name + ",2\n"))
        ),
    );
    let Some(pdf) = print(&desk, "d6 --bestiary many.csv --paper a5") else {
        return;
    };
    assert!(pdf.pages.len() > 2);
    pdf.pages
        .iter()
        .filter(|page| page.contains("Thing"))
        .for_each(|page| says(page, "Creature"));
    names.for_each(|name| says(&pdf.pages.concat(), &name));
}

#[test]
fn a_character_that_the_font_lacks_gives_a_warning() {
    let run = Desk::new().run("table d6 --title 骸骨 --out sheet.pdf");
    assert_eq!(run.status, Some(0));
    says(&run.err, "U+9AB8");
    says(&run.err, "--font");
}
