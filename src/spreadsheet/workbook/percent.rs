//! The cells of a sheet that are shown as percentages. One that shows 65% holds 0.65.

use std::collections::HashSet;
use std::io::{BufReader, Cursor};

use calamine::{Style, Xlsx, XlsxError};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::unpacked::Failure;

/// Rows and columns, from 0.
pub type Places = HashSet<(usize, usize)>;

pub fn in_xlsx(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Places, XlsxError> {
    let mut cells = book.worksheet_cells_reader(sheet)?;
    let is_percent: Vec<bool> = cells.styles().iter().map(scales).collect();
    let mut places = Places::new();
    if is_percent.contains(&true) {
        while let Some((row, column, style)) = cells.next_style_id()? {
            places.extend(is_percent[style].then_some((row as usize, column as usize)));
        }
    }
    Ok(places)
}

/// A `%` in quotes or after a backslash is only a sign, and leaves the number as it is.
fn scales(style: &Style) -> bool {
    style.number_format.as_ref().is_some_and(|format| {
        let mut unquoted = format.format_code.split('"').step_by(2);
        unquoted.any(|part| part.replace("\\%", "").contains('%'))
    })
}

/// Calamine gives an ods file's percentages as plain numbers.
pub fn in_ods(bytes: &[u8], sheet: &str) -> Result<Places, Failure> {
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(zip.by_name("content.xml")?));
    let mut places = Places::new();
    let mut is_in_sheet = false;
    let (mut rows, mut columns) = (0..0, 0..0);
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(places),
            _ => continue,
        };
        let after = |end: usize, repeats| -> Result<_, Failure> {
            let repeats = attribute(&tag, repeats)?.map_or(Ok(1), |count| count.parse())?;
            Ok(end..end.saturating_add(repeats))
        };
        match tag.name().0 {
            "table:table" => {
                is_in_sheet = attribute(&tag, "table:name")?.as_deref() == Some(sheet);
                rows = 0..0;
            }
            "table:table-row" => {
                rows = after(rows.end, "table:number-rows-repeated")?;
                columns = 0..0;
            }
            "table:table-cell" | "table:covered-table-cell" if is_in_sheet => {
                columns = after(columns.end, "table:number-columns-repeated")?;
                if attribute(&tag, "office:value-type")?.as_deref() == Some("percentage") {
                    let row = |row| columns.clone().map(move |column| (row, column));
                    places.extend(rows.clone().flat_map(row));
                }
            }
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Failure> {
    let Some(attribute) = tag.try_get_attribute(name)? else {
        return Ok(None);
    };
    Ok(Some(quick_xml::escape::unescape(&attribute.value)?.into()))
}
