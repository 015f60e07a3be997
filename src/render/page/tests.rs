use super::fonts::Font;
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
fn right_to_left_words_are_reordered_and_their_numbers_are_not() {
    let line = Shaper::new(None).unwrap().line("אב 12 גד", Font::Serif);
    let seen: String = line
        .glyphs
        .iter()
        .map(|glyph| &line.text[glyph.source.clone()])
        .collect();
    assert_eq!(seen, "דג 12 בא");
}

#[test]
fn svg_keeps_text_as_text_and_reports_missing_characters() {
    let document = Document::sample([Block::Paragraph("<b> ≤ 骨\u{200d}".into())]);
    let printed = svg(&document, &Setup::default()).unwrap();
    assert_eq!(printed.missing, ['骨']);
    assert!(
        String::from_utf8(printed.bytes)
            .unwrap()
            .contains(">&lt;b&gt; ≤ 骨")
    );
}

#[test]
fn a_users_font_is_used_or_refused() {
    let document = Document::sample([Block::Paragraph("Ghoul".into())]);
    let with = |font: Option<&[u8]>| {
        png(
            &document,
            &Setup {
                font: font.map(Vec::from),
                ..Setup::default()
            },
        )
    };
    let bold = dejavu::sans::bold();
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
    use strip::Kind;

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
        let texts = |page: &Page| {
            let body = &page.marks[..page.marks.len() - usize::from(pages.len() > 1)];
            let (mut texts, mut boxes) = (Vec::new(), Vec::<[f32; 4]>::new());
            for mark in body {
                let Kind::Text { line, size, .. } = &mark.kind else {
                    continue;
                };
                let [left, top, right, bottom] = [
                    mark.x,
                    mark.y - 0.8 * size,
                    mark.x + mark.width,
                    mark.y + 0.2 * size,
                ];
                let inside = left
                    .min(top)
                    .min(page.size.0 - right)
                    .min(page.size.1 - bottom);
                assert!(inside >= MARGIN, "{} is in the margin", line.text);
                let clear =
                    |&[l, t, r, b]: &[f32; 4]| r <= left || right <= l || b <= top || bottom <= t;
                assert!(boxes.iter().all(clear), "{} overlaps", line.text);
                boxes.push([left, top, right, bottom]);
                texts.push(line.text.clone());
            }
            texts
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
        let bytes = || pdf(&document, &Setup::default()).unwrap().bytes;
        assert!(bytes() == bytes());
    }
}
