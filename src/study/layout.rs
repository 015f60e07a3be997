//! Which axes of a grid go down and across a table or a chart, and which make further panels.

use std::cmp::Reverse;

use super::axis::{Axis, AxisName, Points};
use super::cells::Cells;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::rule::Setting;

/// The name of the axis that a table's rules may make. No input can have it.
const RULE: &str = "rule";

/// The names that were asked for.
#[derive(Clone, Debug, Default)]
pub struct AxisChoice {
    pub rows: Option<String>,
    pub columns: Option<String>,
}

#[derive(Clone)]
pub struct Layout {
    pub cells: Cells,
    pub rows: usize,
    pub columns: usize,
    /// The other axes along which anything changes.
    pub further: Vec<usize>,
    /// The first cell of each panel.
    pub panels: Vec<usize>,
}

impl AxisChoice {
    /// The axes that were named, for the rows and the columns.
    pub fn axes(&self, cells: &Cells) -> Result<[Option<usize>; 2]> {
        let rows =
            find_axis(cells, self.rows.as_deref()).map_err(|error| error.about(control("rows")))?;
        let columns = find_axis(cells, self.columns.as_deref())
            .map_err(|error| error.about(control("columns")))?;
        if rows.is_some() && rows == columns {
            return Err(Error::new(phrase![
                control("rows"),
                " and ",
                control("columns"),
                " are the same axis"
            ]));
        }
        Ok([rows, columns])
    }

    /// If the rules are to be an axis, the grid gains one with a single blank value. That changes
    /// no cell, and gives each rule one row or column.
    pub fn with_rule_axis(&self, cells: &Cells) -> Cells {
        let is_asked = self
            .rows
            .iter()
            .chain(&self.columns)
            .any(|name| name == RULE);
        let axis = is_asked.then(|| Axis {
            name: AxisName::of(RULE),
            points: Points::Settings(vec![Setting::Word(String::new())]),
        });
        Cells {
            axes: cells.axes.iter().cloned().chain(axis).collect(),
            ..*cells
        }
    }

    /// For curves, which run along the level, or else the longest axis that changes.
    pub fn along(&self, cells: &Cells, changing: &[usize]) -> Self {
        let across = changing
            .iter()
            .map(|&axis| &cells.axes[axis])
            .filter(|axis| self.rows.as_deref() != Some(axis.name.as_str()))
            .min_by_key(|axis| (axis.name != AxisName::Level, Reverse(axis.len())))
            .map(|axis| axis.name.to_string());
        Self {
            rows: self.rows.clone(),
            columns: self.columns.clone().or(across),
        }
    }
}

pub fn find_axis(cells: &Cells, name: Option<&str>) -> Result<Option<usize>> {
    let Some(name) = name else {
        return Ok(None);
    };
    if let Some(axis) = cells.axis_called(name) {
        return Ok(Some(axis));
    }
    Err(Error::new(format!("this grid has no axis `{name}`"))
        .note(phrase![
            "giving several values makes one, as with ",
            control("turn").set_to("3..16"),
            " or ",
            control("set").set_to("bonus=0..3")
        ])
        .suggest(name, cells.axes.iter().map(|axis| axis.name.as_str())))
}

impl Layout {
    /// As in a book, levels go across and creatures down, unless other axes have more to show.
    pub fn new(cells: &Cells, changing: &[usize], axis_choice: &AxisChoice) -> Result<Self> {
        let [rows, columns] = axis_choice.axes(cells)?;
        let level = cells.level_axis();
        let is_long = |axis: usize| cells.axes[axis].len() > 1;
        let best = |taken: Option<usize>| {
            let free = (0..cells.axes.len()).filter(|&axis| Some(axis) != taken);
            free.min_by_key(|&axis| (!changing.contains(&axis), !is_long(axis)))
                .unwrap_or_default()
        };
        let fills_both = changing.iter().filter(|&&axis| Some(axis) != rows).count()
            > usize::from(rows.is_none());
        let columns = columns.unwrap_or_else(|| match rows {
            _ if rows != Some(level) && (is_long(level) || !fills_both) => level,
            Some(rows) => best(Some(rows)),
            None => best(Some(best(None))),
        });
        let rows = rows.unwrap_or_else(|| best(Some(columns)));
        let further: Vec<usize> = changing
            .iter()
            .copied()
            .filter(|axis| ![rows, columns].contains(axis))
            .collect();
        Ok(Self {
            cells: cells.clone(),
            rows,
            columns,
            panels: cells.across(&further),
            further,
        })
    }

    pub fn rule_axis(&self) -> Option<usize> {
        self.cells.axis_called(RULE)
    }

    /// A panel's cells, row by row.
    pub fn matrix(
        &self,
        panel: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        self.cells
            .line(self.rows, panel)
            .map(|start| self.cells.line(self.columns, start))
    }

    fn is_off_the_page(&self, axis: usize) -> bool {
        ![self.rows, self.columns].contains(&axis) && !self.further.contains(&axis)
    }

    /// The axes with one value, which no row or column shows.
    pub fn fixed(&self) -> impl Iterator<Item = usize> {
        self.cells
            .fixed()
            .filter(|&axis| self.is_off_the_page(axis))
    }

    /// The axes with several values, along which nothing changes.
    pub fn alike(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.axes.len())
            .filter(|&axis| self.is_off_the_page(axis) && self.cells.axes[axis].len() > 1)
    }
}
