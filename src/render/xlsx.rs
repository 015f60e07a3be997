//! Excel workbooks, written a row at a time so that a long sweep is held only compressed.

use std::io;

use super::office::{OfficeFile, RELATIONS};
use super::xml::escape;
use crate::text::column_letters;

// Excel's limits.
pub const MOST_ROWS: usize = 1_048_576;
const MOST_COLUMNS: usize = 16_384;
const MOST_CHARACTERS: usize = 32_767;
/// In points, as is a line of text.
const TALLEST_ROW: usize = 409;

const LINE: usize = 15;
const MOST_PLACES: usize = 6;
/// In the order of [`Placing`].
const PLACINGS: [&str; 3] = [
    r#"horizontal="general""#,
    r#"horizontal="center""#,
    r#"vertical="top" wrapText="1""#,
];
const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

#[derive(Clone, Debug, Default, PartialEq)]
pub enum CellValue {
    #[default]
    Empty,
    Number(f64),
    /// Never taken for a formula or a date.
    Text(String),
}

#[derive(Default)]
pub struct XlsxCell {
    pub value: CellValue,
    pub bold: bool,
    pub placing: Placing,
    /// The decimal places that a number shows. `None` leaves that to the spreadsheet.
    pub places: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Placing {
    /// Text at the left, and a number at the right.
    #[default]
    Usual,
    Centred,
    /// On as many lines as its column's width needs.
    Wrapped,
}

pub struct Workbook {
    file: OfficeFile,
    /// An element for each worksheet.
    sheets: Vec<String>,
    /// In the open worksheet.
    rows: usize,
    /// Of its columns, in characters.
    widths: Vec<usize>,
}

impl XlsxCell {
    pub fn text(text: &str) -> Self {
        Self::plain(CellValue::Text(text.into()))
    }

    pub fn plain(value: CellValue) -> Self {
        Self {
            value,
            ..Self::default()
        }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn placed(self, placing: Placing) -> Self {
        Self { placing, ..self }
    }

    /// Its place among the workbook's styles, in the order of [`styles`].
    fn style(&self) -> usize {
        let places = self.places.filter(|&places| places <= MOST_PLACES);
        let format = places.map_or(0, |places| places + 1);
        2 * (PLACINGS.len() * format + self.placing as usize) + usize::from(self.bold)
    }
}

impl Workbook {
    pub fn new() -> Self {
        Self {
            file: OfficeFile::new("xl", "spreadsheetml"),
            sheets: Vec::new(),
            rows: 0,
            widths: Vec::new(),
        }
    }

    pub fn worksheets(&self) -> usize {
        self.sheets.len()
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// `widths` are in characters. A `header` row stays in sight as the rest scroll. It prints one page wide.
    pub fn start_worksheet(
        &mut self,
        name: &str,
        widths: &[usize],
        header: bool,
    ) -> io::Result<()> {
        self.end_worksheet()?;
        self.rows = 0;
        self.widths = widths.into();
        let mut xml = format!("<worksheet xmlns=\"{MAIN}\">");
        xml += r#"<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>"#;
        if header {
            xml += r#"<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>"#;
        }
        if !widths.is_empty() {
            xml += "<cols>";
            for (width, column) in widths.iter().zip(1..) {
                let width = (width + 2).clamp(5, 60);
                xml += &format!(
                    r#"<col min="{column}" max="{column}" width="{width}" customWidth="1"/>"#
                );
            }
            xml += "</cols>";
        }
        xml += "<sheetData>";
        let number = self.sheets.len() + 1;
        let id = (self.file).part(&format!("worksheets/sheet{number}"), "worksheet", &xml)?;
        let sheet = format!(r#"<sheet name="{name}" sheetId="{number}" r:id="{id}"/>"#);
        self.sheets.push(sheet);
        Ok(())
    }

    pub fn row(&mut self, cells: Vec<XlsxCell>) -> io::Result<()> {
        self.rows += 1;
        let row = self.rows;
        at_most(MOST_ROWS, row, "rows")?;
        at_most(MOST_COLUMNS, cells.len(), "columns")?;
        let mut xml = String::new();
        let mut lines = 1;
        for (column, cell) in cells.iter().enumerate() {
            let open = format!(
                r#"<c r="{}{row}" s="{}""#,
                column_letters(column),
                cell.style()
            );
            match &cell.value {
                CellValue::Empty => {}
                CellValue::Number(number) => {
                    xml += &format!("{open}><v>{number:?}</v></c>").replace(".0<", "<")
                }
                CellValue::Text(text) => {
                    let length = text.encode_utf16().count();
                    at_most(MOST_CHARACTERS, length, "characters in one place")?;
                    let width = self.widths.get(column);
                    if let (Placing::Wrapped, Some(&width)) = (cell.placing, width) {
                        lines = lines.max(textwrap::wrap(text, width).len());
                    }
                    let text = unencoded(&escape(text));
                    xml += &format!(
                        "{open} t=\"inlineStr\"><is><t xml:space=\"preserve\">{text}</t></is></c>"
                    );
                }
            }
        }
        // LibreOffice does not make room for wrapped text by itself.
        let points = TALLEST_ROW.min(lines * LINE);
        let height = match lines {
            1 => String::new(),
            _ => format!(r#" ht="{points}" customHeight="1""#),
        };
        (self.file).append(&format!(r#"<row r="{row}"{height}>{xml}</row>"#))
    }

    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        self.end_worksheet()?;
        self.file.part("styles", "styles", &styles())?;
        let sheets = self.sheets.concat();
        let workbook = format!(
            r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">
<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>"#
        );
        self.file.finish("workbook", "sheet.main", &workbook)
    }

    fn end_worksheet(&mut self) -> io::Result<()> {
        if self.sheets.is_empty() {
            return Ok(());
        }
        (self.file).append(r#"</sheetData><pageSetup fitToHeight="0"/></worksheet>"#)
    }
}

/// One for every style that a cell can have.
fn styles() -> String {
    /// Formats below this are Excel's own, of which 0 is its general one.
    const FIRST_FORMAT: usize = 164;
    let mut formats = String::new();
    for places in 0..=MOST_PLACES {
        let id = FIRST_FORMAT + places;
        formats += &format!(r#"<numFmt numFmtId="{id}" formatCode="{:.places$}"/>"#, 0.0);
    }
    let mut cell_styles = String::new();
    for format in [0]
        .into_iter()
        .chain(FIRST_FORMAT..=FIRST_FORMAT + MOST_PLACES)
    {
        for placing in PLACINGS {
            for font in 0..2 {
                cell_styles += &format!(
                    r#"<xf numFmtId="{format}" fontId="{font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyAlignment="1"><alignment {placing}/></xf>"#
                );
            }
        }
    }
    format!(
        r#"<styleSheet xmlns="{MAIN}"><numFmts>{formats}</numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs>{cell_styles}</cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"#
    )
}

/// Excel reads `_x0041_` as `A`, unless its underscore is spelled that way too.
fn unencoded(text: &str) -> String {
    let mut spelled = String::new();
    for piece in text.split_inclusive('_') {
        let code = piece
            .strip_prefix('x')
            .and_then(|rest| rest.strip_suffix('_'));
        let is_hex =
            |code: &str| code.len() == 4 && code.bytes().all(|byte| byte.is_ascii_hexdigit());
        if spelled.ends_with('_') && code.is_some_and(is_hex) {
            spelled += "x005F_";
        }
        spelled += piece;
    }
    spelled
}

fn at_most(limit: usize, count: usize, things: &str) -> io::Result<()> {
    if count <= limit {
        return Ok(());
    }
    let limit = crate::text::thousands(limit);
    Err(io::Error::other(format!(
        "a worksheet holds at most {limit} {things}, so ask for CSV"
    )))
}

/// Each worksheet's rows, as another library reads them.
#[cfg(test)]
pub fn read_back(bytes: Vec<u8>) -> Vec<Vec<Vec<CellValue>>> {
    use calamine::{Data, Reader, Xlsx};
    let value = |data: &Data| match data {
        Data::Empty => CellValue::Empty,
        Data::Float(number) => CellValue::Number(*number),
        Data::String(text) => CellValue::Text(text.clone()),
        other => panic!("{other:?}"),
    };
    let worksheets = Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheets();
    let rows = |(_, range): &(String, calamine::Range<Data>)| {
        Vec::from_iter(range.rows().map(|row| row.iter().map(value).collect()))
    };
    worksheets.iter().map(rows).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_row(widths: &[usize], cells: Vec<XlsxCell>) -> io::Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        workbook.start_worksheet("One", widths, false)?;
        workbook.row(cells)?;
        workbook.finish()
    }

    #[test]
    fn values_come_back_as_they_were_written() {
        let texts = ["=1+1", "1/6", " <b>& ", "_x0041_", "a_b"];
        let numbers = [1e-300, -0.1].into_iter().chain((0..800).map(f64::from));
        let mut values = Vec::from(texts.map(|text| CellValue::Text(text.into())));
        values.push(CellValue::Empty);
        values.extend(numbers.map(CellValue::Number));
        let cells = values.iter().cloned().map(XlsxCell::plain).collect();
        assert_eq!(read_back(of_row(&[], cells).unwrap()), [[values]]);
    }

    #[test]
    fn a_row_is_as_tall_as_its_wrapped_text() {
        let cell = XlsxCell::text("three short lines").placed(Placing::Wrapped);
        let bytes = of_row(&[6], vec![cell]).unwrap();
        let mut zip = zip::ZipArchive::new(io::Cursor::new(bytes)).unwrap();
        let xml = io::read_to_string(zip.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
        assert!(xml.contains(r#"<row r="1" ht="45""#), "{xml}");
    }

    #[test]
    fn text_that_excel_would_cut_short_is_refused() {
        let long = XlsxCell::text(&"7".repeat(MOST_CHARACTERS + 1));
        let error = of_row(&[], vec![long]).unwrap_err();
        assert!(error.to_string().contains("32,767 characters"));
    }
}
