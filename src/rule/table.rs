//! Lookup tables, typed as in a book.

use crate::error::{Place, Result};
use crate::number::{self, Number};
use crate::text::counted;

#[derive(Clone, Debug)]
pub struct LookupTable {
    pub rows: Vec<Heading>,
    pub columns: Vec<Heading>,
    /// Row by row.
    pub cells: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub text: String,
    pub band: Option<Band>,
    pub line: Place,
}

/// The numbers that a heading such as `9-13` or `14+` covers. `None` is an open end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub low: Option<Number>,
    pub high: Option<Number>,
}

pub const MOST_HEADINGS: usize = 1000;
const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// A cell's number, if it starts with one, and the mark that is left: `7*` is 7 and `*`.
pub fn number_and_mark(cell: &str) -> (Option<Number>, &str) {
    let numeric = |c: char| c.is_ascii_digit() || ".+/".contains(c) || DASHES.contains(&c);
    let start = &cell[..cell.find(|c| !numeric(c)).unwrap_or(cell.len())];
    let digits = start.trim_end_matches(|c: char| !c.is_ascii_digit());
    match number::parse(digits) {
        Some(number) => (Some(number), cell[digits.len()..].trim()),
        None => (None, cell),
    }
}

impl LookupTable {
    pub fn parse(text: &str, place: &Place) -> Result<Self> {
        let mut lines = lines(text, place).skip_while(|(cells, _)| cells.len() < 2);
        let too_small = || place.error("a table needs a line of headings, and rows under it");
        let (header, header_line) = lines.next().ok_or_else(too_small)?;
        let heading = |text: &String| Heading::new(text, &header_line);
        let columns = header[1..]
            .iter()
            .map(heading)
            .collect::<Result<Vec<_>>>()?;
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        for (row, line) in lines {
            if row.len() > header.len() {
                let cause = format!(
                    "this row has {}, but the headings have {}",
                    counted(row.len(), "cell"),
                    header.len()
                );
                return Err(line
                    .error(cause)
                    .help("the first column needs a heading too; if a name has spaces, put `|` between all cells"));
            }
            rows.push(Heading::new(&row[0], &line)?);
            for (at, column) in columns.iter().enumerate() {
                cells.push(cell(row.get(at + 1), column, &line)?);
            }
        }
        if rows.is_empty() {
            return Err(too_small());
        }
        whole(&rows, "row")?;
        whole(&columns, "column")?;
        Ok(Self {
            rows,
            columns,
            cells,
        })
    }
}

/// A table's text cut into cells, whether or not they make a table.
#[allow(dead_code, reason = "only an editor asks for it")]
pub fn table_rows(text: &str) -> Vec<Vec<String>> {
    let place = Place::whole("a table", text);
    lines(text, &place).map(|(cells, _)| cells).collect()
}

/// The cells of each line that holds any, without the empty ones at its end.
fn lines<'a>(text: &'a str, place: &'a Place) -> impl Iterator<Item = (Vec<String>, Place)> {
    // Semicolons and tabs outrank commas, which may then be decimal commas.
    let delimiter = ['|', ';', '\t', ','].into_iter().find(|&mark| {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        2 * lines.clone().filter(|line| line.contains(mark)).count() > lines.count()
    });
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .delimiter(delimiter.unwrap_or(' ') as u8);
    let mut from = place.text().find(text).map(|at| place.span.start + at);
    text.split_inclusive('\n').filter_map(move |line| {
        let span = from
            .map(|from| from + line.len() - line.trim_start().len()..from + line.trim_end().len());
        from = from.map(|from| from + line.len());
        let mut cells: Vec<String> = if delimiter.is_some() {
            let line = line.trim_matches([' ', '\n', '\r']);
            let line = line
                .strip_prefix('|')
                .filter(|_| line.ends_with('|'))
                .unwrap_or(line);
            let record = reader
                .from_reader(line.as_bytes())
                .into_records()
                .next()?
                .ok()?;
            record.iter().map(|cell| cell.trim().into()).collect()
        } else {
            line.split_whitespace().map(String::from).collect()
        };
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // Markdown rules off its headings with a line of `---`.
        let is_rule = cells
            .iter()
            .all(|cell| cell.trim_matches([':', '-']).is_empty() && cell.len() > 1);
        (!is_rule).then(|| {
            (
                cells,
                span.map_or_else(|| place.clone(), |span| place.with(span)),
            )
        })
    })
}

fn cell(text: Option<&String>, column: &Heading, line: &Place) -> Result<String> {
    let Some(text) = text.filter(|text| !text.is_empty()) else {
        let cause = format!(
            "the table has a gap: this row has nothing under `{}`",
            column.text
        );
        return Err(line
            .error(cause)
            .help("write `-` where the attempt cannot succeed"));
    };
    if text.trim_matches(DASHES).is_empty() {
        return Ok("-".into());
    }
    match number_and_mark(text) {
        (Some(_), mark) if mark.contains(|c: char| c.is_ascii_digit()) => Err(line
            .error(format!("the cell `{text}` is not a number, a mark, or a number and then a mark"))
            .help("write decimals with a point; for dice, keep their number here and write `(cell)d6`")),
        _ => Ok(text.clone()),
    }
}

/// Refuses headings that repeat, and bands that overlap or leave a whole number out.
fn whole(headings: &[Heading], noun: &str) -> Result<()> {
    if let Some(extra) = headings.get(MOST_HEADINGS) {
        return Err(extra
            .line
            .error(format!("the table passes the limit of 1,000 {noun}s")));
    }
    let mut seen = std::collections::HashSet::new();
    if let Some(twin) = headings
        .iter()
        .find(|it| !seen.insert(it.text.to_lowercase()))
    {
        return Err(twin
            .line
            .error(format!("the table has two {noun}s `{}`", twin.text)));
    }
    let Some(bands) = bands(headings) else {
        return Ok(());
    };
    for pair in bands.windows(2) {
        let (lower, upper) = (&headings[pair[0].1], &headings[pair[1].1]);
        let both = format!("{noun}s `{}` and `{}`", lower.text, upper.text);
        let floor = |number: Number| i128::from(number.numer().div_euclid(*number.denom()));
        let cause = match (pair[0].0.high, pair[1].0.low) {
            (Some(high), Some(low)) if high < low && floor(high) + 1 >= -floor(-low) => continue,
            (Some(high), Some(low)) if high < low => format!("the table has a gap between {both}"),
            _ => format!("the table's {both} overlap"),
        };
        return Err(upper.line.error(cause));
    }
    Ok(())
}

/// The bands from the lowest up, each with its heading's place, if every heading is one.
pub fn bands(headings: &[Heading]) -> Option<Vec<(Band, usize)>> {
    let bands = headings
        .iter()
        .enumerate()
        .map(|(at, heading)| Some((heading.band?, at)));
    let mut bands: Vec<_> = bands.collect::<Option<_>>()?;
    bands.sort_by_key(|(band, _)| band.low);
    Some(bands)
}

impl Heading {
    fn new(text: &str, line: &Place) -> Result<Self> {
        if text.is_empty() {
            return Err(line.error("the table has a gap: a row or a column here has no heading"));
        }
        Ok(Self {
            text: text.into(),
            band: Band::parse(text),
            line: line.clone(),
        })
    }
}

impl Band {
    fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let end = |text: &str| {
            let ordinal = ["st", "nd", "rd", "th"]
                .iter()
                .find_map(|it| text.trim().strip_suffix(it));
            number::parse(
                &ordinal
                    .unwrap_or(text)
                    .replace('½', ".5")
                    .replace('¼', ".25"),
            )
        };
        let open = |before: &[&str], after: &[&str]| {
            let rest = before.iter().find_map(|words| text.strip_prefix(words));
            end(rest.or_else(|| after.iter().find_map(|words| text.strip_suffix(words)))?)
        };
        let between = |(at, _): (usize, char)| {
            let rest = ["..", "to", "-", "–", "—"]
                .iter()
                .find_map(|it| text[at..].strip_prefix(it))?;
            Some((end(&text[..at])?, end(rest)?)).filter(|(low, high)| low <= high)
        };
        let (low, high) = if let Some(only) = end(&text) {
            (Some(only), Some(only))
        } else if let Some(low) = open(&[">=", "≥"], &["+", "or more", "and up"]) {
            (Some(low), None)
        } else if let Some(high) = open(&["<=", "≤", "up to"], &["-", "or less"]) {
            (None, Some(high))
        } else {
            let (low, high) = text.char_indices().take(40).find_map(between)?;
            (Some(low), Some(high))
        };
        Some(Self { low, high })
    }

    pub fn holds(self, number: Number) -> bool {
        self.low.is_none_or(|low| low <= number) && self.high.is_none_or(|high| number <= high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> LookupTable {
        LookupTable::parse(text, &Place::whole("table", text)).unwrap()
    }

    #[test]
    fn a_table_reads_the_same_however_it_is_typed() {
        for text in [
            "undead 1 2-3 4+\nGhoul – 7* D+\n",
            "Turning\r\n\r\nundead;1;2–3;4+;\r\nGhoul ; - ;7*;D+;\r\n;;;;\r\n",
            "| undead | 1st | 2 to 3 | 4 or more |\n|---|:-:|---|---|\n| Ghoul | — | 7* | D+ |",
            "\t1\t2..3\t≥4\n\"Ghoul\"\t-\t7*\tD+",
        ] {
            let table = read(text);
            assert_eq!(table.cells, ["-", "7*", "D+"], "{text}");
            assert_eq!(table.rows[0].text, "Ghoul");
            let column = |level: i64| {
                table
                    .columns
                    .iter()
                    .position(|it| it.band.unwrap().holds(level.into()))
            };
            assert_eq!(
                [0, 1, 2, 3, 4, 99].map(column),
                [None, Some(0), Some(1), Some(1), Some(2), Some(2)]
            );
        }
    }

    #[test]
    fn a_cell_is_a_number_and_a_mark() {
        assert_eq!(number_and_mark("7*"), (Some(7.into()), "*"));
        assert_eq!(number_and_mark("4+"), (Some(4.into()), "+"));
        assert_eq!(number_and_mark("-20"), (Some((-20).into()), ""));
        assert_eq!(number_and_mark("D+"), (None, "D+"));
        assert_eq!(number_and_mark("-"), (None, "-"));
    }
}
