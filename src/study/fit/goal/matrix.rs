//! A goal typed into a spreadsheet, laid out as a table of percentages is written.

use super::labels::GoalLabel;
use super::wanted::{Goal, scale};
use crate::error::{Error, Result};
use crate::metric::Metric;
use crate::phrase::{control, phrase};
use crate::rule::Rule;
use crate::spreadsheet::headed::HeadedRows;
use crate::spreadsheet::sheet::SheetRow;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::grid::Grid;
use crate::text::{column_letters, same_name};

/// What heads the first column of a file that holds several matrices.
const SEVERAL: &str = "table";
/// What a table has where there is no figure.
const NOT_COMPUTED: &str = "n/a";
/// The last column of our own CSV.
const ASSUMED: &str = "assumed";
/// What a goal is called that has no file.
pub const TYPED: &str = "the goal";

pub struct GoalMatrix {
    /// The file, and in a workbook the sheet.
    name: String,
    /// Whether it was typed into a page, whose user knows of no file.
    is_typed: bool,
    pub down: AxisName,
    pub across: AxisName,
    /// Each with its number in the sheet.
    rows: Vec<(usize, GoalLabel)>,
    /// Each with its place in the sheet.
    columns: Vec<(usize, GoalLabel)>,
    entries: Vec<GoalEntry>,
    pub remarks: Vec<Remark>,
}

struct GoalEntry {
    /// Places in `rows` and `columns`.
    row: usize,
    column: usize,
    value: f64,
    /// Whether a `%`, `<` or `>` shows that it is in percent.
    is_marked: bool,
}

/// What the designer should know of how their file was read.
pub enum Remark {
    /// The headings of columns that only describe the rows.
    Describing(Vec<String>),
    /// The rows and columns that are outside the grid.
    Outside(Vec<String>),
}

impl GoalMatrix {
    /// `axis_headed` knows the headings that the first column may have.
    pub fn read(
        file: &str,
        bytes: &[u8],
        is_typed: bool,
        across: AxisName,
        axis_headed: &dyn Fn(&str) -> Option<AxisName>,
        metric: &Metric,
        rules: &[Rule],
    ) -> Result<Self> {
        let is_header = |line: &SheetRow| {
            let mut headings = line.texts().map(|(_, heading)| heading);
            let says_what_rows_are =
                |first| same_name(first, SEVERAL) || axis_headed(first).is_some();
            headings.next().is_some_and(says_what_rows_are)
                && headings.any(|heading| GoalLabel::read(heading, &across, rules).is_ok())
        };
        let sheets = HeadedRows::in_file(file, bytes, is_header)?;
        let sheet = match &sheets[..] {
            [] => return Err(no_header(file)),
            [sheet] => sheet,
            [_, second, ..] => return Err(several(&second.name)),
        };
        let (header, lines) = (&sheet.header, &sheet.body);
        let (_, heading) = header.texts().next().expect("it has a heading");
        let mut headers = lines.iter().filter(|line| is_header(line));
        let (Some(down), None) = (axis_headed(heading), headers.next()) else {
            let line = lines.iter().find(|line| is_header(line)).unwrap_or(header);
            return Err(several(&format!("{}, row {}", sheet.name, line.number)));
        };
        if down == across {
            let cause = format!(
                "{}: the rows and the columns cannot both be `{down}`",
                sheet.name
            );
            return Err(Error::new(cause).help(phrase![
                "say what the columns are, as with ",
                control("columns").set_to("turn")
            ]));
        }
        let mut matrix = Self {
            name: match is_typed {
                true => TYPED.into(),
                false => sheet.name.clone(),
            },
            is_typed,
            down,
            across,
            rows: Vec::new(),
            columns: Vec::new(),
            entries: Vec::new(),
            remarks: Vec::new(),
        };
        matrix.read_header(header, rules)?;
        let mut headings = header.texts();
        let hit_dice = headings.find(|(_, heading)| axis_headed(heading) == Some(AxisName::Hd));
        for line in lines {
            matrix.read_line(
                line,
                header,
                hit_dice.map(|(column, _)| column),
                metric,
                rules,
            )?;
        }
        if matrix.entries.is_empty() {
            let cause = format!("{} has no figures, so the goal covers no cell", matrix.name);
            return Err(Error::new(cause));
        }
        if metric.is_chance() {
            matrix.refuse_shares()?;
        }
        Ok(matrix)
    }

    /// Columns that only describe the rows, such as `Tier`, may stand before the figures.
    fn read_header(&mut self, header: &SheetRow, rules: &[Rule]) -> Result<()> {
        let mut describing = Vec::new();
        for (column, heading) in header.cells.iter().skip(1) {
            let label = heading
                .read()
                .and_then(|heading| GoalLabel::read(heading, &self.across, rules));
            match (label, heading.read()) {
                (Ok(label), _) => self.columns.push((*column, label)),
                (Err(_), Ok(heading)) if heading == ASSUMED => {}
                (Err(_), Ok(heading))
                    if self.columns.is_empty() && !heading.contains(char::is_numeric) =>
                {
                    describing.push(heading.to_string());
                }
                (Err(error), _) => return Err(error.about(self.place(header.number, *column))),
            }
        }
        if !describing.is_empty() {
            self.remarks.push(Remark::Describing(describing));
        }
        Ok(())
    }

    /// A line with no figures is passed over, as a blank row or a note under the table is.
    fn read_line(
        &mut self,
        line: &SheetRow,
        header: &SheetRow,
        hit_dice: Option<usize>,
        metric: &Metric,
        rules: &[Rule],
    ) -> Result<()> {
        let (first, _) = header.cells[0];
        let before = self.entries.len();
        let (start, _) = self.columns[0];
        let is_headed = |column| header.cells.iter().any(|(own, _)| *own == column);
        let assumed = header.texts().find(|(_, heading)| *heading == ASSUMED);
        let only_describes = |column| {
            column < start && is_headed(column) || assumed.is_some_and(|(own, _)| own == column)
        };
        for (column, entry) in line
            .cells
            .iter()
            .filter(|(column, _)| !only_describes(*column))
        {
            let here = |error: Error| error.about(self.place(line.number, *column));
            let text = entry.read().map_err(here)?;
            let Some(column) = self.columns.iter().position(|(own, _)| own == column) else {
                return Err(here(Error::new(format!("`{text}` is under no heading"))));
            };
            let here = |error: Error| {
                let row = line.texts().find(|(own, _)| *own == first);
                error.about(self.place_of_figure(line.number, row.unwrap_or_default().1, column))
            };
            if text != NOT_COMPUTED {
                let value = figure(text, metric).map_err(here)?;
                self.entries.push(GoalEntry {
                    row: self.rows.len(),
                    column,
                    value,
                    is_marked: text.contains(['%', '<', '>']),
                });
            }
        }
        if self.entries.len() == before {
            return Ok(());
        }
        let label = match line.cell(first) {
            Some(cell) => cell
                .read()
                .and_then(|written| GoalLabel::read(written, &self.down, rules)),
            None => Err(Error::new("this row has figures, but no heading")),
        };
        let mut label = label.map_err(|error| error.about(self.place(line.number, first)))?;
        let mut texts = line.texts();
        label.hit_dice = (texts.find(|(column, _)| Some(*column) == hit_dice))
            .map(|(_, hit_dice)| hit_dice.into());
        self.rows.push((line.number, label));
        Ok(())
    }

    /// A bare 0.5 is half of one percent only beside a figure such as 65.
    fn refuse_shares(&self) -> Result<()> {
        let bare = || self.entries.iter().filter(|entry| !entry.is_marked);
        let shows_percent = bare().any(|entry| entry.value > 1.0 && entry.value < 100.0);
        match bare().find(|entry| entry.value > 0.0 && entry.value <= 1.0) {
            Some(entry) if !shows_percent => {
                let (number, row) = &self.rows[entry.row];
                let place = self.place_of_figure(*number, &row.written, entry.column);
                let value = entry.value;
                let percent = (value * 1e8).round() / 1e6;
                let cause =
                    format!("{place}: {value} may be a share of 1, but a goal is in percent");
                Err(Error::new(cause).help(format!(
                    "write {percent} for {percent}%, or {value}% if so little is meant"
                )))
            }
            _ => Ok(()),
        }
    }

    /// The grid, with this matrix's rows and columns where the user has not chosen others.
    pub fn widen(&self, mut grid: Grid) -> Grid {
        for (axis, labels) in [(&self.down, &self.rows), (&self.across, &self.columns)] {
            if *axis != AxisName::Creature && !grid.has(axis) {
                let values = labels.iter().flat_map(|(_, label)| &label.values);
                grid = grid.with_each(axis.clone(), values);
            }
        }
        grid
    }

    /// The cells must be those of a grid that has been widened. Along other axes, the goal repeats.
    pub fn goal(&mut self, cells: &Cells, metric: &Metric) -> Result<Goal> {
        let [down, across] = [&self.down, &self.across]
            .map(|name| cells.axis(name).expect("the grid has been widened"));
        let rows = self.by_place(&self.rows, cells, down, |number| format!("row {number}"))?;
        let columns = self.by_place(&self.columns, cells, across, |column| {
            format!("column {}", column_letters(column))
        })?;
        let mut values = vec![vec![None; self.columns.len()]; self.rows.len()];
        for entry in &self.entries {
            values[entry.row][entry.column] = Some(entry.value / scale(metric));
        }
        let wanted =
            |cell| values[rows[cells.along(down, cell)]?][columns[cells.along(across, cell)]?];
        let wanted: Vec<Option<f64>> = (0..cells.len()).map(wanted).collect();
        if wanted.iter().all(Option::is_none) {
            let span = |labels: &[(usize, GoalLabel)]| {
                let last = &labels[labels.len() - 1].1;
                format!("`{}` to `{}`", labels[0].1.written, last.written)
            };
            let cause = format!("{} covers no cell of the grid", self.name);
            return Err(Error::new(cause).note(format!(
                "its figures are for {} {}, and {} {}",
                self.down,
                span(&self.rows),
                self.across,
                span(&self.columns)
            )));
        }
        let outside = |labels: &[(usize, GoalLabel)], places: &[Option<usize>]| {
            let unused = (0..labels.len()).filter(|label| !places.contains(&Some(*label)));
            Vec::from_iter(unused.map(|label| labels[label].1.written.clone()))
        };
        let outside = [outside(&self.rows, &rows), outside(&self.columns, &columns)].concat();
        if !outside.is_empty() {
            self.remarks.push(Remark::Outside(outside));
        }
        Ok(Goal::new(cells, vec![metric.clone()], vec![wanted]))
    }

    /// Refuses a creature that the grid does not have.
    pub fn require_creatures(&self, cells: &Cells) -> Result<()> {
        let labels = match (&self.down, &self.across) {
            (AxisName::Creature, _) => &self.rows,
            (_, AxisName::Creature) => &self.columns,
            _ => return Ok(()),
        };
        let creatures = &cells.axes[0];
        let mut labels = labels.iter().map(|(_, label)| label);
        let Some(GoalLabel { written, .. }) =
            labels.find(|label| label.places(creatures).is_empty())
        else {
            return Ok(());
        };
        let cause = format!("{}: the bestiary has no creature `{written}`", self.name);
        Err(Error::new(cause).suggest(written, creatures.labels()))
    }

    /// For each place along an axis, which of the labels stands for it.
    fn by_place(
        &self,
        labels: &[(usize, GoalLabel)],
        cells: &Cells,
        axis: usize,
        called: impl Fn(usize) -> String,
    ) -> Result<Vec<Option<usize>>> {
        let axis = &cells.axes[axis];
        let mut by_place: Vec<Option<usize>> = vec![None; axis.len()];
        for (index, (position, label)) in labels.iter().enumerate() {
            for place in label.places(axis) {
                if let Some(earlier) = by_place[place].replace(index) {
                    let cause = format!(
                        "{}: {} and {} are both for {}",
                        self.name,
                        called(labels[earlier].0),
                        called(*position),
                        axis.name.phrase(&axis.label(place))
                    );
                    return Err(Error::new(cause).help("a goal is one matrix; remove one of them"));
                }
            }
        }
        Ok(by_place)
    }

    /// As a spreadsheet names it.
    fn place(&self, row: usize, column: usize) -> String {
        match self.is_typed {
            true => self.name.clone(),
            false => format!(
                "{}, row {row}, column {}",
                self.name,
                column_letters(column)
            ),
        }
    }

    /// Such as `Ghoul at level 2 in goal.csv, row 4, column C`. `column` is a place in `columns`.
    fn place_of_figure(&self, number: usize, row: &str, column: usize) -> String {
        let named = |axis: &AxisName, label: &str| match label.starts_with(char::is_alphabetic) {
            true => label.into(),
            false => axis.phrase(label),
        };
        let (column, label) = &self.columns[column];
        format!(
            "{} at {} in {}",
            named(&self.down, row),
            named(&self.across, &label.written),
            self.place(number, *column)
        )
    }
}

/// `<x` and `>x` count as x. A comma can only be a decimal one, since no chance is in thousands.
fn figure(text: &str, metric: &Metric) -> Result<f64> {
    let bare = text
        .trim_start_matches(['<', '>'])
        .trim_end_matches('%')
        .trim();
    let number = bare.replace(',', ".").parse().ok();
    match number.filter(|number: &f64| number.is_finite()) {
        Some(number) if number < 0.0 => Err(Error::new(format!("`{text}` is less than 0"))),
        Some(number) if number > 100.0 && metric.is_chance() => {
            Err(Error::new(format!("`{text}` is more than 100%")))
        }
        Some(number) => Ok(number),
        None if metric.is_chance() => Err(Error::new(format!("`{text}` is not a percentage"))
            .help("write a number from 0 to 100, or leave the cell empty if it does not count")),
        None => Err(Error::new(format!("`{text}` is not a number"))),
    }
}

fn no_header(file: &str) -> Error {
    Error::new(format!("{file} has no row of headings for a goal")).help(phrase![
        "the first heading says what the rows are (Turn number, HD, Creature, Level or an input), \
         and the others are levels, unless ",
        control("columns"),
        " says otherwise"
    ])
}

fn several(place: &str) -> Error {
    Error::new(format!(
        "{place}: there are several matrices, and a goal is one"
    ))
    .help("keep one rule, one metric and one value of each further option")
}
