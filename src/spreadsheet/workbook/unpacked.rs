//! Measuring a workbook before it is opened, since a small file can unpack to gigabytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::spreadsheet::limits::MOST_BYTES;

pub type Failure = Box<dyn std::error::Error>;

/// About what a cell takes in memory, and in a workbook's XML.
pub const CELL_BYTES: u64 = 32;

pub enum Packing {
    Xlsx,
    Ods,
}

/// The kind of workbook, or `None` if it is over the limit.
pub fn measure(bytes: &[u8]) -> Result<Option<Packing>, Failure> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    // The sizes that a zip file declares may be false.
    let mut size = 0;
    for index in 0..zip.len() {
        let mut part = zip.by_index(index)?.take(MOST_BYTES + 1 - size);
        size += io::copy(&mut part, &mut io::sink())?;
        if size > MOST_BYTES {
            return Ok(None);
        }
    }
    let Ok(content) = zip.by_name("content.xml") else {
        return Ok(Some(Packing::Xlsx));
    };
    Ok((spread_out(BufReader::new(content))? <= MOST_BYTES).then_some(Packing::Ods))
}

/// How far a sheet or a row reaches: in all, and up to the last thing in it.
#[derive(Default)]
struct Extent {
    all: u64,
    used: u64,
}

impl Extent {
    fn extend(&mut self, by: u64, used: bool) {
        self.all = self.all.saturating_add(by);
        if used {
            self.used = self.all;
        }
    }
}

/// The size of an ods file's sheets as calamine holds them: each a full rectangle, with every
/// repeated row, cell and space written out.
fn spread_out(content: impl BufRead) -> Result<u64, Failure> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut rows = Extent::default();
    let mut columns = Extent::default();
    let mut size = 0_u64;
    let mut width = 0;
    let mut row_repeats = 1;
    let mut buffer = Vec::new();
    while size <= MOST_BYTES {
        buffer.clear();
        let more = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) if tag.name().0 == "table:table-row" => {
                row_repeats = repeats(&tag, "table:number-rows-repeated")?;
                0
            }
            Event::Start(tag) if is_cell(tag.name().0) => {
                let repeats = repeats(&tag, "table:number-columns-repeated")?;
                let used = tag.contains("value") || tag.contains("formula");
                columns.extend(repeats, used);
                let text = cell_size(&mut reader)?.saturating_add(tag.len() as u64);
                let copies = repeats.saturating_mul(row_repeats);
                if used { text.saturating_mul(copies) } else { 0 }
            }
            Event::End(tag) if tag.name().0 == "table:table-row" => {
                let before = rows.used.saturating_mul(width);
                rows.extend(row_repeats, columns.used > 0);
                width = width.max(std::mem::take(&mut columns).used);
                (rows.used.saturating_mul(width) - before).saturating_mul(CELL_BYTES)
            }
            Event::End(tag) if tag.name().0 == "table:table" => {
                rows = Extent::default();
                width = 0;
                0
            }
            Event::Eof => break,
            _ => 0,
        };
        size = size.saturating_add(more);
    }
    Ok(size)
}

/// Reads to the end of a cell, and gives the length of its text.
fn cell_size(reader: &mut quick_xml::Reader<impl BufRead>) -> Result<u64, Failure> {
    let mut size = 0_u64;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        size = size.saturating_add(match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) if is_cell(tag.name().0) => return Err("a cell holds a table".into()),
            Event::Start(tag) if tag.name().0 == "text:s" => repeats(&tag, "text:c")?,
            Event::Text(text) => text.len() as u64,
            Event::End(tag) if is_cell(tag.name().0) => return Ok(size),
            Event::Eof => return Err("it ends within a cell".into()),
            _ => 1,
        });
    }
}

fn is_cell(name: &str) -> bool {
    matches!(name, "table:table-cell" | "table:covered-table-cell")
}

fn repeats(tag: &BytesStart, attribute: &str) -> Result<u64, Failure> {
    let count = tag.try_get_attribute(attribute)?;
    Ok(count.map_or(Ok(1), |count| count.value.parse())?.max(1))
}
