//! What a table shows in each cell of a grid, and how its axes are laid out.

mod entries;
mod example;
mod play;
mod rolls;
mod turn_list;

pub use entries::Entries;
pub use example::{Example, ExampleChoice};
pub use play::{Play, Thrower};
pub use rolls::{CellTarget, Rolls, is_listable};
pub use turn_list::{TurnColumn, TurnList};

use super::axis::{AxisName, Points};
use super::cells::Cells;
use super::layout::{AxisChoice, Layout};
use super::options::Options;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::rule::{Rule, Setting};
use crate::text::thousands;

const MOST_MATRICES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The roll that succeeds, and the roll that destroys.
    #[default]
    Target,
    /// The rolls that give each outcome.
    Bands,
    Percent,
    Fraction,
    /// Each further rule's figure, less the first rule's.
    Difference,
}

impl Style {
    pub fn shows_rolls(self) -> bool {
        matches!(self, Self::Target | Self::Bands)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub style: Style,
    pub axis_choice: AxisChoice,
    /// Whether neighbours that play the same will be merged.
    pub merge: bool,
    /// Whether such rows will be, even if columns are not.
    pub merge_rows: bool,
    /// Whether a list of Turn numbers takes the place of the matrices.
    pub is_list: bool,
    /// What the designer has chosen of the worked example, if one is wanted.
    pub example: Option<ExampleChoice>,
    /// Whether these were left to the table, which can then suit them to the rule.
    pub has_default_metric: bool,
    pub has_default_count: bool,
    /// Whether the Hit Dice are only the default ones, which need no rows if they change nothing.
    pub has_default_hd: bool,
}

pub struct Tabulation {
    pub request: Request,
    pub layout: Layout,
    /// For each rule.
    pub entries: Vec<Entries>,
    /// For each rule, if they were wanted.
    pub examples: Vec<Option<Example>>,
    pub list: Option<TurnList>,
}

impl Tabulation {
    pub fn of(
        rules: &[Rule],
        cells: &Cells,
        options: &Options,
        request: Request,
        progress: Progress,
    ) -> Result<Self> {
        let cells = &request.axis_choice.with_rule_axis(cells);
        request.axis_choice.axes(cells)?;
        let mut entries = Vec::new();
        let mut axes = Vec::new();
        for rule in rules {
            let own = Entries::of(rule, cells, options, &request, progress)?;
            axes.extend(own.changing(options, progress)?);
            entries.push(own);
        }
        // Those that were not read must have their places beside those that were.
        axes.extend((!cells.unread().is_empty()).then_some(0));
        axes.sort_unstable();
        axes.dedup();
        let layout = lay_out(cells, &axes, &request)?;
        let matrices = entries.iter().map(Entries::layers).sum::<usize>() * layout.panels.len();
        if matrices > MOST_MATRICES {
            let cause = format!(
                "this would be {} tables; the limit is {}",
                thousands(matrices),
                thousands(MOST_MATRICES)
            );
            return Err(Error::new(cause).help("give fewer values for an axis, or use `sweep`"));
        }
        for own in &mut entries {
            if request.merge
                && own.trials().is_none()
                && let Some(open_ended) = own.find_open_ends(&layout, options, progress.uncounted())
            {
                own.open_ended = open_ended;
            }
        }
        let example = |own| Some(Example::of(own, &layout, request.example.as_ref()?));
        let examples = entries.iter().filter_map(example).collect::<Result<_>>()?;
        let list = request.is_list.then(|| TurnList::of(&entries));
        progress.advance(0)?;
        Ok(Self {
            request,
            layout,
            entries,
            examples,
            list: list.transpose()?,
        })
    }
}

/// One Turn number or one named row makes one row, and not a row for each size that changes nothing.
fn lay_out(cells: &Cells, changing: &[usize], request: &Request) -> Result<Layout> {
    let layout = Layout::new(cells, changing, &request.axis_choice)?;
    let is_size = matches!(cells.axes[layout.rows].name, AxisName::Hd | AxisName::Turn);
    let is_idle = is_size && !changing.contains(&layout.rows);
    let names_a_row = |&axis: &usize| match &cells.axes[axis].points {
        Points::Settings(settings) => matches!(settings[0], Setting::Word(_)),
        _ => false,
    };
    let better = layout
        .fixed()
        .find(names_a_row)
        .filter(|_| request.has_default_hd);
    let better = better.or(cells
        .axis(&AxisName::Turn)
        .filter(|&turn| turn != layout.columns));
    let is_free = request.axis_choice.rows.is_none();
    let Some(rows) = better.filter(|_| is_idle && is_free) else {
        return Ok(layout);
    };
    let axis_choice = AxisChoice {
        rows: Some(cells.axes[rows].name.to_string()),
        columns: Some(cells.axes[layout.columns].name.to_string()),
    };
    Layout::new(cells, changing, &axis_choice)
}
