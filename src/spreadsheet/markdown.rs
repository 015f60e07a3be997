//! The tables of a Markdown page, with each cell as its reader sees it.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::cell::Cell;
use super::listing::{HeadedRow, Listing};

type Located<'a> = (Event<'a>, Range<usize>);

pub fn listings(page: &str) -> Vec<Listing> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_OLD_FOOTNOTES
        | Options::ENABLE_WIKILINKS;
    let mut events = Parser::new_ext(page, options).into_offset_iter();
    let line_ends: Vec<usize> = page.match_indices('\n').map(|(at, _)| at).collect();
    let line = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
    let mut listings: Vec<Listing> = Vec::new();
    let mut headings = Vec::new();
    while let Some((event, span)) = events.next() {
        let number = line(span.start);
        match event {
            Event::Start(Tag::TableHead) => {
                (headings, _) = row(page, span, &mut events);
                let cells = headings.iter().map(|heading| (heading.clone(), None));
                listings.push(Listing {
                    place: format!("the table at line {number}"),
                    records: vec![HeadedRow {
                        cells: cells.collect(),
                        ..HeadedRow::default()
                    }],
                });
            }
            Event::Start(Tag::TableRow) => {
                let (texts, rest) = row(page, span, &mut events);
                let cells = texts.iter().map(|text| Cell::new(text));
                // Markdown drops the cells that the header has no room for.
                let has_more = !rest.trim_matches(['|', ' ', '\t', '\n']).is_empty();
                let record = HeadedRow {
                    number,
                    cells: headings.iter().cloned().zip(cells).collect(),
                    flaw: has_more
                        .then_some(r"it has more cells than the header; write `\|` within a cell"),
                };
                if let Some(listing) = listings.last_mut() {
                    listing.records.push(record);
                }
            }
            _ => {}
        }
    }
    listings
}

/// The texts of a row's cells, and what is written after the last.
fn row<'a>(
    page: &'a str,
    span: Range<usize>,
    events: &mut impl Iterator<Item = Located<'a>>,
) -> (Vec<String>, &'a str) {
    let mut texts = Vec::new();
    let mut end = span.start;
    while let Some((Event::Start(Tag::TableCell), cell)) = events.next() {
        texts.push(cell_text(page, events));
        end = cell.end;
    }
    (texts, page.get(end..span.end).unwrap_or_default())
}

/// Without bold, links, pictures, footnote marks, or what is struck out.
fn cell_text<'a>(page: &str, events: &mut impl Iterator<Item = Located<'a>>) -> String {
    let mut text = String::new();
    let mut hidden = 0_usize;
    for (event, span) in events {
        // In `7**to 9**` the asterisks are special abilities, though Markdown takes them for bold.
        let follows_digit = page[..span.start].ends_with(|c: char| c.is_ascii_digit());
        let shown = match &event {
            Event::End(TagEnd::TableCell) => break,
            Event::Text(words) | Event::Code(words) => words,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if follows_digit => "*",
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if follows_digit => "**",
            Event::InlineHtml(tag) if tag.starts_with("<br") => " ",
            _ => "",
        };
        match &event {
            Event::Start(Tag::Strikethrough | Tag::Image { .. }) => hidden += 1,
            Event::End(TagEnd::Strikethrough | TagEnd::Image) => hidden = hidden.saturating_sub(1),
            Event::InlineHtml(tag) if is_footnote(tag, &page[span.end..]) => hidden += 1,
            Event::InlineHtml(tag) if &**tag == "</sup>" => hidden = hidden.saturating_sub(1),
            _ if hidden == 0 => text.push_str(shown),
            _ => {}
        }
    }
    text
}

/// `3<sup>1</sup>` has a footnote, but `3<sup>*</sup>` an asterisk, and `<sup>1</sup>/2` is a half.
fn is_footnote(tag: &str, after: &str) -> bool {
    let is_fraction = after
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix("</sup>")
        .is_some_and(|rest| rest.starts_with(['/', '⁄', '&']));
    tag == "<sup>" && !after.starts_with(['*', '\\']) && !is_fraction
}
