//! What a table shows in each cell of a grid, and how its axes are laid out.

use super::axis::{AxisName, Points};
use super::cells::Cells;
use super::check::{Target, targets};
use super::layout::{Layout, Wish};
use super::limits::MOST_LEVEL;
use super::options::Options;
use super::sweep::{Sweep, changing};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::text::thousands;

const MOST_MATRICES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Target,
    Percent,
    Fraction,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub style: Style,
    pub wish: Wish,
    /// Whether columns that are alike will be merged.
    pub merge: bool,
}

pub struct Tabulation {
    pub request: Request,
    pub layout: Layout,
    /// For each rule.
    pub entries: Vec<Entries>,
}

pub struct Entries {
    pub sweep: Sweep,
    /// The style that the rule allows.
    pub style: Style,
    /// For each cell, unless only percentages were asked for. `None` where no single roll decides.
    pub targets: Vec<Option<Target>>,
    /// For each of the layers, the panels whose last column holds at every higher level.
    pub open_ended: Vec<Vec<usize>>,
}

impl Tabulation {
    pub fn of(
        rules: &[Rule],
        cells: &Cells,
        options: &Options,
        request: Request,
        progress: Progress,
    ) -> Result<Self> {
        request.wish.axes(cells)?;
        let mut entries = Vec::new();
        let mut axes = Vec::new();
        for rule in rules {
            let own = Entries::of(rule, cells, options, request.style, progress)?;
            axes.extend(own.changing(options, progress)?);
            entries.push(own);
        }
        axes.sort_unstable();
        axes.dedup();
        let layout = Layout::new(cells, &axes, &request.wish)?;
        let matrices = entries.iter().map(Entries::layers).sum::<usize>() * layout.panels.len();
        if matrices > MOST_MATRICES {
            let cause = format!(
                "this would be {} tables; the limit is {}",
                thousands(matrices),
                thousands(MOST_MATRICES)
            );
            return Err(Error::new(cause).help("give fewer values for an axis, or use `sweep`"));
        }
        for own in entries
            .iter_mut()
            .filter(|own| request.merge && own.trials().is_none())
        {
            if let Some(open_ended) = own.find_open_ends(&layout, options, progress.uncounted()) {
                own.open_ended = open_ended;
            }
        }
        progress.advance(0)?;
        Ok(Self {
            request,
            layout,
            entries,
        })
    }
}

impl Entries {
    fn of(
        rule: &Rule,
        cells: &Cells,
        options: &Options,
        style: Style,
        progress: Progress,
    ) -> Result<Self> {
        let tries_faces = style != Style::Percent;
        // Trying every face takes longer than solving a cell, so it is then the measure of progress.
        let [solving, trying] = if tries_faces && !options.always_simulates() {
            [progress.uncounted(), progress]
        } else {
            [progress, progress.uncounted()]
        };
        let targets = if tries_faces {
            targets(rule, cells, trying)?
        } else {
            Vec::new()
        };
        let style = if style == Style::Target && targets.contains(&None) {
            Style::Percent
        } else {
            style
        };
        let sweep = Sweep::run(rule, cells, options, solving)?;
        let mut entries = Self {
            sweep,
            style,
            targets,
            open_ended: Vec::new(),
        };
        entries.open_ended.resize(entries.layers(), Vec::new());
        Ok(entries)
    }

    /// How many matrices each panel has: one of targets, or one for each metric.
    pub fn layers(&self) -> usize {
        if self.style == Style::Target {
            1
        } else {
            self.sweep.metrics.len()
        }
    }

    /// The trials in each cell, if any figure on show is only simulated.
    pub fn trials(&self) -> Option<u64> {
        if self.style == Style::Target {
            return None;
        }
        let figures = self
            .sweep
            .range
            .clone()
            .flat_map(|cell| &self.sweep.at(cell).figures);
        figures
            .filter(|figure| figure.exact.is_none())
            .find_map(|figure| Some(figure.estimate.as_ref()?.trials))
    }

    fn changing(&self, options: &Options, progress: Progress) -> Result<Vec<usize>> {
        if self.style == Style::Target {
            return Ok(self
                .sweep
                .cells
                .changing(|one, other| self.targets[one] == self.targets[other]));
        }
        changing(
            std::slice::from_ref(&self.sweep),
            &options.metrics,
            options,
            progress,
        )
    }

    fn is_same(&self, layer: usize, cell: usize, other: &Self, other_cell: usize) -> bool {
        if self.style == Style::Target {
            return self.targets[cell] == other.targets[other_cell];
        }
        self.sweep.at(cell).figures[layer].equals(&other.sweep.at(other_cell).figures[layer])
    }

    /// A rule need not reach the highest level, and then its last column claims no more than the
    /// grid has.
    fn find_open_ends(
        &self,
        layout: &Layout,
        options: &Options,
        progress: Progress,
    ) -> Option<Vec<Vec<usize>>> {
        let cells = &layout.cells;
        let across = &cells.axes[layout.columns];
        let (AxisName::Level, Points::Numbers(levels)) = (&across.name, &across.points) else {
            return None;
        };
        let options = options.solving(&options.metrics);
        let mut open = vec![layout.panels.clone(); self.layers()];
        for level in levels.last()? + 1..=MOST_LEVEL {
            let higher = cells.with(layout.columns, Points::Numbers(vec![level]));
            let there = Self::of(&self.sweep.rule, &higher, &options, self.style, progress).ok()?;
            if there.style != self.style {
                return None;
            }
            let moved = |cell| -> usize {
                let others = (0..cells.axes.len()).filter(|&axis| axis != layout.columns);
                others
                    .map(|axis| cells.along(axis, cell) * higher.stride(axis))
                    .sum()
            };
            for (layer, panels) in open.iter_mut().enumerate() {
                panels.retain(|&panel| {
                    let mut last_column = layout.matrix(panel).filter_map(Iterator::last);
                    last_column.all(|cell| self.is_same(layer, cell, &there, moved(cell)))
                });
            }
            if open.iter().all(Vec::is_empty) {
                return None;
            }
        }
        Some(open)
    }
}
