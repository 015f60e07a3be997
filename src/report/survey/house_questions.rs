//! Questions that the house rules' sources raise. Each has a grid of its own.

use super::Brief;
use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;
use crate::rule::Rule;
use crate::study::asterisks::{Asterisks, adjust};
use crate::study::cells::Cells;
use crate::study::compare::{Lineup, sort_key};
use crate::study::fit::goal::Goal;
use crate::study::fit::{Candidate, Search};
use crate::study::grid::{Foes, Grid};
use crate::study::layout::Layout;
use crate::study::roster::RuleNeeds;
use crate::study::sweep::Sweep;

/// Does the d20 formula give the book's results, once asterisks are adjusted?
pub struct Book(pub Asterisks);

impl Book {
    pub fn of(brief: &Brief, progress: Progress) -> Result<Option<Self>> {
        if brief.built_in("d20").is_none() {
            return Ok(None);
        }
        let rules = [Rule::built_in("acks")?, Rule::built_in("d20")?];
        let mut grid = Grid::default();
        grid.foes = Foes::Bestiary(RuleNeeds::new(&rules, &grid).classic()?);
        let options = brief.options.solving(&[Metric::Success, Metric::Destroy]);
        let lineup = Lineup::run(&rules, &grid.cells(&rules)?, 0.0, &options, progress)?;
        let asterisks = adjust(&lineup.pair(0, 1), &options, progress)?;
        Ok(asterisks.map(Self))
    }
}

/// Would another small die have matched the d20 better?
pub struct SmallDice {
    /// Its variants differ in their sides, and then in their bonus.
    pub search: Search,
    /// Best first.
    pub candidates: Vec<Candidate>,
    pub cells: Cells,
}

impl SmallDice {
    pub fn of(brief: &Brief, progress: Progress) -> Result<Option<Self>> {
        if brief.built_in("d6").and(brief.built_in("d20")).is_none() {
            return Ok(None);
        }
        let text = include_str!("../../../rules/examples/small-die.toml");
        let rule = Rule::parse("small-die", text)?;
        let d20 = Rule::built_in("d20")?;
        let grid = Grid::default().with("turn", "3..16")?.with("hd", "1")?;
        let cells = grid.cells([&rule, &d20])?;
        let options = brief.options.solving(&[Metric::Success]);
        let vary = [("sides", "4..12:2"), ("bonus", "-4..4")];
        let vary = vary.map(|(name, values)| (name.into(), values.into()));
        let search = Search::new(&rule, &vary, cells.len())?;
        let goal = Sweep::run(&d20, &cells, &options, progress)?;
        Ok(Some(Self {
            candidates: search.rank(&Goal::of_sweep(&goal), &options, progress)?,
            search,
            cells,
        }))
    }
}

/// Under the percentile rule, how many creatures should a priest target?
pub struct GroupSizes {
    pub sweep: Sweep,
    /// Rounds go down, and the size of the group across.
    pub layout: Layout,
    /// For each number of rounds.
    pub choices: Vec<GroupChoice>,
}

/// Two cells of one row.
pub struct GroupChoice {
    pub best: usize,
    pub all_at_once: usize,
}

impl GroupSizes {
    pub const METRIC: Metric = Metric::Removed;

    pub fn of(brief: &Brief, progress: Progress) -> Result<Option<Self>> {
        let Some(percentile) = brief.built_in("percentile") else {
            return Ok(None);
        };
        let rule = &brief.rules[percentile];
        let cells = Grid::default()
            .with("level", "5")?
            .with("hd", "1")?
            .with("count", "30")?
            .with("rounds", "1..6")?
            .with("tier", "lesser")?
            .with("group", "1..30")?
            .cells([rule])?;
        let sweep = Sweep::run(
            rule,
            &cells,
            &brief.options.solving(&[Self::METRIC]),
            progress,
        )?;
        let axis = |name| cells.axis_called(name).expect("it was just given");
        let layout = Layout {
            rows: axis("rounds"),
            columns: axis("group"),
            further: Vec::new(),
            panels: vec![0],
            cells,
        };
        let removed = |cell| {
            sort_key(
                sweep
                    .figure(cell, &Self::METRIC)
                    .value()
                    .unwrap_or_default(),
            )
        };
        let choices = layout.matrix(0).filter_map(|row| {
            Some(GroupChoice {
                best: row.clone().min_by_key(|&cell| -removed(cell))?,
                all_at_once: row.last()?,
            })
        });
        Ok(Some(Self {
            choices: choices.collect(),
            sweep,
            layout,
        }))
    }
}
