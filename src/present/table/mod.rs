//! Odds as a matrix on a sheet, with its legend and small print.

mod entries;
mod matrix;

pub use entries::Style;

use super::layout::{Layout, Wish, joined};
use super::legend;
use crate::error::{Error, Result};
use crate::render::document::Sheet;
use crate::rule::Rule;
use crate::study::cells::Cells;
use crate::study::options::Options;
use crate::study::sweep::Progress;
use crate::text::{capital, listed, thousands};
use entries::Entries;
use matrix::Matrix;

const MOST_TABLES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub style: Style,
    /// The decimal places of a percentage.
    pub places: i32,
    pub wish: Wish,
    pub merge: bool,
    pub title: Option<String>,
    pub credit: Option<String>,
    pub bare: bool,
    /// What would make it again.
    pub command: String,
}

/// The sheet, and what its reader must know. The footer says that too, unless it is bare.
pub fn sheet(
    rules: &[Rule],
    cells: &Cells,
    options: &Options,
    request: &Request,
    progress: Progress,
) -> Result<(Sheet, Vec<String>)> {
    request.wish.axes(cells)?;
    let entries = rules
        .iter()
        .map(|rule| Entries::of(rule, cells, options, request, progress));
    let entries = entries.collect::<Result<Vec<_>>>()?;
    let changes = |axis: &usize| entries.iter().any(|it| it.changing.contains(axis));
    let layout = Layout::new(
        cells,
        &Vec::from_iter((0..cells.axes.len()).filter(changes)),
        &request.wish,
    )?;
    let matrices: Vec<Matrix> = entries
        .iter()
        .flat_map(|it| Matrix::each(it, &layout, options, request))
        .collect();
    let tables = matrices.len() * layout.panels.len();
    if tables > MOST_TABLES {
        let cause = format!(
            "this would be {} tables; the limit is {}",
            thousands(tables),
            thousands(MOST_TABLES)
        );
        return Err(Error::new(cause).help("give fewer values for an axis, or use `sweep`"));
    }
    let several = rules.len() > 1;
    let groups = layout
        .panels
        .iter()
        .map(|&panel| matrices.iter().map(|it| it.table(panel, several)).collect());
    let mut sheet = Sheet {
        groups: groups.collect(),
        ..Sheet::default()
    };
    let mut notes = Vec::new();
    for entries in &entries {
        let rule = entries.rule;
        let own = |text: String| {
            if several {
                format!("{}: {text}", rule.name)
            } else {
                text
            }
        };
        sheet.legend.extend(
            entries
                .legend(cells)
                .into_iter()
                .map(|(term, meaning)| (own(term), meaning)),
        );
        sheet
            .footer
            .extend(legend::small_print(rule, cells).into_iter().map(own));
        notes.extend(entries.notes.clone());
    }
    sheet.footer.extend(notes.clone());
    let count = cells.describe(
        0,
        layout
            .fixed()
            .filter(|&axis| cells.axes[axis].name == "count"),
    );
    let scope = joined([&count, &layout.alike().unwrap_or_default()], "; ");
    let scope = if count.is_empty() {
        scope
    } else {
        format!("against {scope}")
    };
    sheet.footer.push(joined(
        [&capital(&scope), &format!("Made with: {}", request.command)],
        ". ",
    ));
    if request.bare {
        sheet.footer.clear();
    } else {
        sheet.title = listed(rules.iter().map(|rule| &rule.title));
        sheet.subtitle = rules
            .iter()
            .find(|rule| !several && rule.name.contains(':'))
            .map_or("", Rule::name)
            .into();
    }
    sheet.title = request.title.clone().unwrap_or(sheet.title);
    sheet.footer.splice(0..0, request.credit.clone());
    Ok((sheet, notes))
}
