use super::*;
use crate::render::document::{Block, Sheet, Tabular};

fn table(rows: usize, levels: usize, cell: &str) -> Tabular {
    let header: String = (1..=levels).map(|level| format!(";{level}")).collect();
    let row = |row| format!("Skeleton {row};4**{}", format!(";{cell}").repeat(levels));
    let lines: Vec<_> = std::iter::once(format!("Undead;HD{header}"))
        .chain((0..rows).map(row))
        .collect();
    Tabular {
        spanner: "Level".into(),
        ..Tabular::sample(2, &lines)
    }
}

fn sheet(table: Tabular) -> Block {
    Block::Sheet(Sheet {
        title: "Turning on a d6".into(),
        subtitle: "The roll needed".into(),
        groups: vec![vec![table]],
        legend: vec![("T".into(), "The undead flee for ten rounds. ".repeat(2)); 5],
        footer: vec!["A house rule".into(); 2],
        ..Sheet::default()
    })
}

#[test]
fn a_users_font_is_used_or_refused() {
    let document = Document::sample([Block::Paragraph("Ghoul".into())]);
    let with = |font: Option<&[u8]>| {
        print(
            &document,
            Medium::Png,
            &Setup {
                font: font.map(Vec::from),
                ..Setup::default()
            },
        )
    };
    let bold = &include_bytes!("../../../fonts/AlegreyaSans-Bold.ttf")[..];
    assert_ne!(with(Some(bold)).unwrap().bytes, with(None).unwrap().bytes);
    for broken in [b"not a font", &bold[..bold.len() / 4]] {
        assert_eq!(
            with(Some(broken)).unwrap_err().cause(),
            "cannot read the font"
        );
    }
}

#[cfg(feature = "pdf")]
mod paged {
    use super::*;

    const PAPERS: [Paper; 4] = [Paper::A4, Paper::Letter, Paper::A5, Paper::HalfLetter];

    /// The text of each page, once it is seen to be inside the margins with none overlapping.
    fn check(blocks: &[Block], paper: Paper) -> Vec<Vec<String>> {
        const MARGIN: f32 = 27.9;
        let shaper = Shaper::new(None).unwrap();
        let setup = Setup {
            paper,
            ..Setup::default()
        };
        let sections = layout::sections(&Document::sample(blocks.to_vec()), &setup, &shaper);
        let pages = breaks::pages(sections.unwrap(), &shaper);
        let texts = |page: &Picture| {
            let mut body = page.clone();
            body.marks
                .truncate(page.marks.len() - usize::from(pages.len() > 1));
            body.legible(MARGIN)
                .into_iter()
                .map(|ink| ink.text)
                .collect()
        };
        pages.iter().map(texts).collect()
    }

    fn count(texts: &[String], wanted: &str) -> usize {
        texts.iter().filter(|text| *text == wanted).count()
    }

    #[test]
    fn a_usual_sheet_fits_one_page_unsplit() {
        for paper in PAPERS {
            for (levels, cell) in [
                (14, "3+ (6+)"),
                (20, "3+ (6+)"),
                (14, "≤70 (≤14)"),
                (20, "≤70 (≤14)"),
                (20, ">99"),
            ] {
                let pages = check(&[sheet(table(14, levels, cell))], paper);
                assert_eq!(
                    (pages.len(), count(&pages[0], "Undead")),
                    (1, 1),
                    "{paper:?} {cell}"
                );
            }
        }
    }

    #[test]
    fn a_large_table_keeps_every_cell_under_a_header() {
        for paper in PAPERS {
            let pages = check(&[sheet(table(90, 70, "4-in-6"))], paper);
            assert_eq!(count(&pages.concat(), "4-in-6"), 90 * 70);
            let headed =
                |page: &Vec<String>| count(page, "4-in-6") == 0 || count(page, "Undead") > 0;
            assert!(pages.iter().all(headed));
        }
    }

    #[test]
    fn long_names_and_figures_wrap_and_lose_nothing() {
        let mut table = table(3, 5, &format!("{0}/{0}", "7".repeat(150)));
        table.rows[1][0] = "W".repeat(3000).into();
        for paper in PAPERS {
            let text = check(&[Block::Table(table.clone())], paper)
                .concat()
                .concat();
            assert_eq!(text.matches('7').count(), 3 * 5 * 300);
            assert!(text.matches('W').count().is_multiple_of(3000));
        }
    }

    #[test]
    fn a_heading_stays_with_what_follows() {
        for (lines, next) in (25..35).flat_map(|n| {
            [
                (n, Block::Table(table(40, 3, "T"))),
                (n, sheet(table(3, 3, "T"))),
            ]
        }) {
            let mut blocks = vec![Block::Paragraph("Prose".into()); lines];
            blocks.extend([Block::Heading("Heading".into()), next]);
            let pages = check(&blocks, Paper::A5);
            assert!(
                pages
                    .iter()
                    .any(|page| count(page, "Heading") == 1 && count(page, "Skeleton 1") == 1)
            );
        }
    }

    #[test]
    fn the_same_document_gives_the_same_bytes() {
        let document = Document::sample([sheet(table(3, 3, "T"))]);
        let bytes = || {
            print(&document, Medium::Pdf, &Setup::default())
                .unwrap()
                .bytes
        };
        assert!(bytes() == bytes());
    }
}
