use super::*;
use crate::render::colour::{BLACK, WHITE};
use crate::render::document::{Block, Sheet, Tabular, Tone, from_markdown};
use crate::render::picture::{Ink, Shape};

const PAPERS: [&str; 5] = ["a4", "letter", "a5", "half-letter", "6x9in"];

fn table(rows: usize, levels: usize, entry: &str) -> Tabular {
    let header: String = (1..=levels).map(|level| format!(";{level}")).collect();
    let row = |row| format!("Skeleton {row};4**{}", format!(";{entry}").repeat(levels));
    let mut lines = vec![format!("Undead;HD{header}")];
    lines.extend((0..rows).map(row));
    Tabular {
        spanner: "Level".into(),
        ..Tabular::sample(2, &lines)
    }
}

fn sheet(table: Tabular) -> Sheet {
    Sheet {
        title: "Turning on a d6".into(),
        subtitle: "The roll needed".into(),
        groups: vec![vec![table]],
        legend: vec![("T".into(), "The undead flee for ten rounds. ".repeat(2)); 5],
        footer: vec!["A house rule".into(); 2],
        ..Sheet::default()
    }
}

fn on(paper: &str) -> Setup {
    Setup {
        paper: paper.parse().unwrap(),
        ..Setup::default()
    }
}

fn pages(blocks: &[Block], setup: &Setup) -> Vec<Picture> {
    let shaper = Shaper::new(None).unwrap();
    let document = Document::sample(blocks.to_vec());
    pictures(&document, Medium::Pdf, setup, &shaper).unwrap()
}

/// The text of each page, once it is seen to be inside the margins with none overlapping.
fn read(blocks: &[Block], paper: &str) -> Vec<Vec<Ink>> {
    let setup = on(paper);
    let mut pages = pages(blocks, &setup);
    if pages.len() > 1 {
        // Its number is in the margin.
        pages.iter_mut().for_each(|page| drop(page.marks.pop()));
    }
    let margin = setup.paper.frame(None).margin - 0.1;
    pages.iter().map(|page| page.legible(margin)).collect()
}

fn all<'a>(page: &'a [Ink], wanted: &str) -> Vec<&'a Ink> {
    page.iter().filter(|ink| ink.text == wanted).collect()
}

fn count(pages: &[Vec<Ink>], wanted: &str) -> usize {
    pages.iter().map(|page| all(page, wanted).len()).sum()
}

#[test]
fn a_usual_sheet_fits_one_page_unsplit() {
    for paper in PAPERS {
        for (levels, entry) in [(14, "3+ (6+)"), (14, "≤70 (≤14)"), (18, ">99")] {
            let pages = read(&[Block::Sheet(sheet(table(14, levels, entry)))], paper);
            assert_eq!(pages.len(), 1, "{paper} {entry}");
            assert_eq!(count(&pages, "Undead"), 1, "{paper} {entry}");
        }
    }
}

#[test]
fn only_a_named_paper_turns_to_keep_a_table_whole() {
    let wide = [Block::Sheet(sheet(table(8, 24, "≤70 (≤14)")))];
    let is_turned = |paper| {
        let page = &pages(&wide, &on(paper))[0];
        page.width > page.height
    };
    assert!(is_turned("a5"));
    assert!(!is_turned("148x210mm"));
}

#[test]
fn type_grows_with_the_room_that_it_has() {
    let size = |rows, paper| {
        let pages = read(&[Block::Sheet(sheet(table(rows, 8, "4+")))], paper);
        all(&pages[0], "4+")[0].size
    };
    assert!(size(8, "a4") > size(8, "a5"));
    assert!(size(8, "a5") > size(30, "a5"));
    assert!(size(8, "a5") >= 12.0);
}

#[test]
fn columns_and_rows_are_even() {
    let mut table = table(5, 12, "T");
    table.rows[1][4] = "≤70 (≤14)".into();
    let pages = read(&[Block::Sheet(sheet(table))], "a5");
    let is_even = |places: Vec<f32>| {
        let mut threes = places.array_windows();
        places.len() > 2 && threes.all(|[one, two, three]| (one + three - 2.0 * two).abs() < 0.01)
    };
    let levels = (1..=12).map(|level| all(&pages[0], &level.to_string())[0]);
    assert!(is_even(levels.map(|ink| ink.left + ink.right).collect()));
    assert!(is_even(Vec::from_iter(
        all(&pages[0], "4**").iter().map(|ink| ink.top)
    )));
}

#[test]
fn t_and_d_are_set_off_and_one_colour_has_no_tint() {
    let colours = |tone, style| {
        let mut table = table(3, 3, "T");
        table.rows[1][3].tone = tone;
        let sheet = Sheet {
            example: from_markdown("An example"),
            ..sheet(table)
        };
        let setup = Setup { style, ..on("a5") };
        let marks = pages(&[Block::Sheet(sheet)], &setup).remove(0).marks;
        Vec::from_iter(marks.into_iter().map(|mark| match mark.shape {
            Shape::Text(text) => text.colour,
            Shape::Block { colour, .. } => colour,
            Shape::Stroke(_, pen) => pen.colour,
        }))
    };
    for style in [Palette::Colour, Palette::Grey] {
        let turns = colours(Tone::Turns, style);
        assert_ne!(turns, colours(Tone::Plain, style));
        assert_ne!(turns, colours(Tone::Destroys, style));
        assert!(turns.contains(&WHITE));
    }
    let ruled = colours(Tone::Destroys, Palette::OneColour);
    assert!(ruled.iter().all(|&colour| colour == BLACK));
    let rules_around = ruled.len() - colours(Tone::Plain, Palette::OneColour).len();
    assert_eq!(rules_around, 4);
}

#[test]
fn every_part_of_a_sheet_is_printed_on_any_paper() {
    let steps = "1. **Roll** the die, and add your level to it.\n   - Once\n".repeat(4);
    let sheet = Sheet {
        text: from_markdown(&format!("## Steps\n{steps}")),
        side_tables: vec![Tabular::sample(1, &["Tier;Base", "First;70"]); 2],
        example: from_markdown("*Mara* rolls."),
        ..sheet(table(14, 14, "4+"))
    };
    for paper in ["a3", "a4", "a5", "9x6in", "2.5x3.5in"] {
        let pages = read(&[Block::Sheet(sheet.clone())], paper);
        for (text, times) in [
            ("Roll", 4),
            ("Once", 4),
            ("First", 2),
            ("Mara", 1),
            ("4+", 196),
        ] {
            assert_eq!(count(&pages, text), times, "{text} on {paper}");
        }
    }
}

#[test]
fn a_narrow_side_table_stands_beside_the_legend() {
    let sheet = Sheet {
        side_tables: vec![Tabular::sample(1, &["Tier;Base", "First;70", "Second;60"])],
        legend: vec![("Key".into(), "Turned".into()); 4],
        ..sheet(table(3, 3, "4+"))
    };
    let pages = read(&[Block::Sheet(sheet)], "half-letter");
    let last = all(&pages[0], "Turned")[3];
    let heading = all(&pages[0], "Tier")[0];
    assert!(heading.left > last.right && heading.top < last.top);
}

#[test]
fn a_large_table_keeps_every_entry_under_a_header() {
    let pages = read(&[Block::Sheet(sheet(table(90, 70, "4-in-6")))], "a5");
    assert_eq!(count(&pages, "4-in-6"), 90 * 70);
    for page in &pages {
        assert!(all(page, "4-in-6").is_empty() || !all(page, "Undead").is_empty());
    }
}

#[test]
fn long_names_and_figures_wrap_and_lose_nothing() {
    let mut table = table(3, 5, &format!("{0}/{0}", "7".repeat(150)));
    table.rows[1][0] = "W".repeat(3000).into();
    for paper in ["a4", "half-letter"] {
        let pages = read(&[Block::Table(table.clone())], paper);
        let text: String = pages.iter().flatten().map(|ink| &*ink.text).collect();
        assert_eq!(text.matches('7').count(), 3 * 5 * 300);
        let names = text.matches('W').count();
        assert!(names > 0 && names.is_multiple_of(3000));
    }
}

#[test]
fn a_heading_stays_with_its_table() {
    let followers = [
        vec![Block::Table(table(40, 3, "T"))],
        vec![
            Block::Paragraph("Below".into()),
            Block::Table(table(9, 3, "T")),
        ],
        vec![Block::Sheet(sheet(table(3, 3, "T")))],
    ];
    for lines in 22..34 {
        for following in &followers {
            let mut blocks = vec![Block::Paragraph("Prose".into()); lines];
            blocks.push(Block::Heading("Heading".into()));
            blocks.extend(following.clone());
            let pages = read(&blocks, "a5");
            let page = pages.iter().find(|page| !all(page, "Heading").is_empty());
            assert_eq!(all(page.unwrap(), "Skeleton 1").len(), 1, "{lines}");
        }
    }
}

#[test]
fn an_svg_holds_its_letters_and_keeps_its_text() {
    let svg = |text: &str| {
        let document = Document::sample([Block::Paragraph(text.into())]);
        let printed = print(&document, Medium::Svg, &Setup::default()).unwrap();
        String::from_utf8(printed.bytes).unwrap()
    };
    let outlined = svg("<b>b");
    let (seen, unseen) = outlined.split_once("<g fill=\"none\">").unwrap();
    assert_eq!(seen.matches("<path").count(), 3);
    assert!(!seen.contains("<text"));
    assert!(unseen.contains(">&lt;b&gt;b</text>"));
    assert!(svg("骨").contains(">骨</text>\n<g fill=\"none\">"));
}

#[cfg(feature = "png")]
#[test]
fn a_png_records_its_resolution() {
    let setup = Setup {
        whole_page: true,
        ..on("2x3in")
    };
    let printed = print(&Document::titled("Bones"), Medium::Png, &setup).unwrap();
    let decoder = png::Decoder::new(std::io::Cursor::new(printed.bytes));
    let reader = decoder.read_info().unwrap();
    assert_eq!(reader.info().size(), (600, 900));
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 11_811);
}

#[cfg(feature = "png")]
#[test]
fn a_png_past_the_limit_is_refused() {
    let setup = Setup {
        whole_page: true,
        ..on("40x40in")
    };
    let error = print(&Document::default(), Medium::Png, &setup).unwrap_err();
    assert!(error.cause().contains("100 million pixels"));
}

#[test]
fn a_users_font_is_used_or_refused() {
    let document = Document::sample([Block::Paragraph("Ghoul".into())]);
    let with = |font: Option<&[u8]>| {
        let setup = Setup {
            font: font.map(Vec::from),
            ..Setup::default()
        };
        print(&document, Medium::Svg, &setup)
    };
    let bold = &include_bytes!("../../../fonts/AlegreyaSans-Bold.ttf")[..];
    assert_ne!(with(Some(bold)).unwrap().bytes, with(None).unwrap().bytes);
    for broken in [b"not a font", &bold[..bold.len() / 4]] {
        let error = with(Some(broken)).unwrap_err();
        assert_eq!(error.cause(), "cannot read the font");
    }
}

#[cfg(feature = "pdf")]
#[test]
fn the_same_document_gives_the_same_bytes() {
    let document = Document::sample([Block::Sheet(sheet(table(3, 3, "T")))]);
    let bytes = || print(&document, Medium::Pdf, &on("a4")).unwrap().bytes;
    assert!(bytes() == bytes());
}

#[test]
fn a_books_page_has_half_an_inch_clear_even_of_its_number() {
    let shaper = Shaper::new(None).unwrap();
    let document = Document::sample([Block::Sheet(sheet(table(120, 6, "4+")))]);
    for paper in ["5x8in", "half-letter", "a5", "6x9in", "a4"] {
        let pages = pictures(&document, Medium::Pdf, &on(paper), &shaper).unwrap();
        assert!(pages.len() > 1);
        for page in pages {
            assert!(!page.legible(35.9).is_empty());
        }
    }
}
