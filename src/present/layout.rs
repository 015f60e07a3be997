//! Which axes of a grid go down and across a table or a chart, and which make further panels.

use std::cmp::Reverse;

use crate::error::{Error, Result};
use crate::study::cells::Cells;
use crate::text::listed;

/// The names that were asked for.
#[derive(Clone, Debug, Default)]
pub struct Wish {
    pub rows: Option<String>,
    pub columns: Option<String>,
}

#[derive(Clone)]
pub struct Layout<'a> {
    pub cells: &'a Cells,
    pub rows: usize,
    pub columns: usize,
    /// The other axes along which anything changes.
    pub further: Vec<usize>,
    /// The first cell of each panel.
    pub panels: Vec<usize>,
}

impl Wish {
    /// The axes that were named.
    pub fn axes(&self, cells: &Cells) -> Result<[Option<usize>; 2]> {
        let find = |option: &str, name: &Option<String>| {
            let unknown = |name: &String| {
                let error = Error::new(format!("{option}: this grid has no axis `{name}`"));
                let error =
                    error.note("an option such as --turn 3..16 or --set bonus=0..3 makes one");
                error.suggest(name, cells.axes.iter().map(|axis| &axis.name))
            };
            name.as_ref()
                .map(|name| cells.axis(name).ok_or_else(|| unknown(name)))
                .transpose()
        };
        match [
            find("--rows", &self.rows)?,
            find("--columns", &self.columns)?,
        ] {
            [Some(rows), Some(columns)] if rows == columns => {
                Err(Error::new("--rows and --columns are the same axis"))
            }
            axes => Ok(axes),
        }
    }

    /// For curves, which run along the level, or else the longest axis that changes.
    pub fn along(&self, cells: &Cells, changing: &[usize]) -> Self {
        let free = changing
            .iter()
            .map(|&axis| &cells.axes[axis])
            .filter(|it| self.rows.as_ref() != Some(&it.name));
        let across = free
            .min_by_key(|it| (it.name != "level", Reverse(it.len())))
            .map(|it| &it.name);
        Self {
            rows: self.rows.clone(),
            columns: self.columns.as_ref().or(across).cloned(),
        }
    }
}

impl<'a> Layout<'a> {
    /// As in a book, levels go across and creatures down, unless other axes have more to show.
    pub fn new(cells: &'a Cells, changing: &[usize], wish: &Wish) -> Result<Self> {
        let [rows, columns] = wish.axes(cells)?;
        let level = cells.axis("level").unwrap_or_default();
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
            cells,
            rows,
            columns,
            panels: cells.across(&further),
            further,
        })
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

    /// Names the axes that are shown once, such as `the same for 1 to 12 HD`.
    pub fn alike(&self) -> Option<String> {
        let axes = self
            .cells
            .axes
            .iter()
            .enumerate()
            .filter(|(at, axis)| self.is_off_the_page(*at) && axis.len() > 1);
        let extents: Vec<String> = axes.map(|(_, axis)| axis.extent()).collect();
        (!extents.is_empty()).then(|| format!("the same for {}", listed(extents)))
    }
}

/// Joins the parts that are not empty.
pub fn joined<const N: usize>(parts: [&str; N], joint: &str) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(joint)
}
