//! All that a table shows of one rule.

use super::rolls::{Rolls, is_listable};
use super::{Request, Style};
use crate::error::Result;
use crate::metric::Metric;
use crate::progress::Progress;
use crate::rule::{Describer, Rule};
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::study::layout::Layout;
use crate::study::limits::MOST_LEVEL;
use crate::study::options::Options;
use crate::study::sweep::{Sweep, changing};

pub struct Entries {
    /// The style that the rule allows.
    pub style: Style,
    /// The whole grid.
    pub cells: Cells,
    /// Of the cells that were worked out. It has no figures if the table shows rolls.
    pub sweep: Sweep,
    /// Of the same cells, unless only percentages were asked for, or no single roll decides.
    pub rolls: Option<Rolls>,
    /// For each of the layers, the panels whose last column holds at every higher level.
    pub open_ended: Vec<Vec<usize>>,
    /// Whether it shows the chance to clear in place of the first attempt's, since wounds add up.
    pub is_of_all_attempts: bool,
}

impl Entries {
    pub fn of(
        rule: &Rule,
        cells: &Cells,
        options: &Options,
        request: &Request,
        progress: Progress,
    ) -> Result<Self> {
        let mut style = request.style;
        let mut rolls = None;
        let mut worked = cells.clone();
        if style.shows_rolls() {
            worked = without_idle_hit_dice(rule, cells);
            rolls = Rolls::of(rule, &worked, progress)?;
            style = suited(request, rolls.as_ref());
            progress.advance((cells.len() - worked.len()) as u64)?;
        } else if style == Style::Fraction {
            rolls = Rolls::of(rule, cells, progress.uncounted())?;
        }
        let has_no_rolls = request.style.shows_rolls() && !style.shows_rolls();
        let is_of_all_attempts =
            has_no_rolls && request.has_default_metric && wears_down(rule, cells);
        let mut cells = cells.clone();
        let mut options = options.clone();
        if is_of_all_attempts {
            options = options.metrics([Metric::Cleared.name()]);
            if let Some(count) = cells.axis(&AxisName::Count)
                && request.has_default_count
            {
                cells = cells.with(count, Points::Numbers(vec![1]));
            }
        }
        let sweep = if style.shows_rolls() {
            Sweep::run(rule, &worked, &options.solving(&[]), progress.uncounted())?
        } else if has_no_rolls {
            rolls = None;
            Sweep::run(rule, &cells, &options, progress.uncounted())?
        } else {
            Sweep::run(rule, &cells, &options, progress)?
        };
        Ok(Self {
            open_ended: vec![Vec::new(); sweep.metrics.len().max(1)],
            style,
            cells,
            is_of_all_attempts,
            sweep,
            rolls,
        })
    }

    pub fn rule(&self) -> &Rule {
        &self.sweep.rule
    }

    /// The rule in words, as it is played in this grid.
    pub fn describer(&self) -> Describer<'_> {
        self.rule().describe_within(self.cells.scope())
    }

    /// The rolls, if they are what is shown.
    pub fn shown_rolls(&self) -> Option<&Rolls> {
        self.rolls.as_ref().filter(|_| self.style.shows_rolls())
    }

    /// The cell that was worked out for one of the grid's.
    pub fn worked(&self, cell: usize) -> usize {
        let worked = &self.sweep.cells;
        let axes = (0..worked.axes.len()).filter(|&axis| worked.axes[axis].len() > 1);
        axes.map(|axis| self.cells.along(axis, cell) * worked.stride(axis))
            .sum()
    }

    /// The chance that the table shows for a cell, if it shows a chance or a roll.
    pub fn chance(&self, cell: usize) -> Option<f64> {
        if let Some(rolls) = self.shown_rolls() {
            return Some(rolls.chance(self.worked(cell)));
        }
        let metric = self.sweep.metrics.iter().find(|it| it.is_chance())?;
        self.sweep.figure(cell, metric).value()
    }

    /// How many matrices each panel has: one of rolls, or one for each metric.
    pub fn layers(&self) -> usize {
        self.open_ended.len()
    }

    /// The trials in each cell, if any figure on show is only simulated.
    pub fn trials(&self) -> Option<u64> {
        self.sweep
            .range
            .clone()
            .find_map(|cell| self.trials_in(cell))
    }

    /// The same for one of the cells that were worked out.
    pub fn trials_in(&self, cell: usize) -> Option<u64> {
        let mut figures = self.sweep.at(cell).figures.iter();
        figures.find_map(|figure| Some(figure.only_estimate()?.trials))
    }

    /// The axes along which what is shown changes.
    pub(super) fn changing(&self, options: &Options, progress: Progress) -> Result<Vec<usize>> {
        let Some(rolls) = self.shown_rolls() else {
            let sweeps = std::slice::from_ref(&self.sweep);
            return changing(sweeps, &self.sweep.metrics, options, progress);
        };
        Ok(self.sweep.cells.changing(|one, other| {
            let plays = [one, other].map(|cell| rolls.play(cell));
            let targets = plays.map(|play| rolls.target(play));
            let shows_less = self.style == Style::Target && targets[0].is_some();
            self.plays_the_same(rolls, one, rolls, other)
                || shows_less && targets[0] == targets[1] && plays[0].mark() == plays[1].mark()
        }))
    }

    fn plays_the_same(&self, ours: &Rolls, cell: usize, theirs: &Rolls, other: usize) -> bool {
        let play = ours.play(cell);
        let is_decided = ours.target(play).is_some() && is_listable(play);
        let gap = (ours.chance(cell) - theirs.chance(other)).abs();
        play.is_like(theirs.play(other)) && (is_decided || gap < crate::metric::ROUNDING)
    }

    /// Whether two of the grid's cells play the same, or have the very same figure.
    pub fn is_same(&self, layer: usize, one: usize, other: usize) -> bool {
        match self.shown_rolls() {
            Some(rolls) => self.plays_the_same(rolls, self.worked(one), rolls, self.worked(other)),
            None => self.sweep.is_same(one, other, &self.sweep.metrics[layer]),
        }
    }

    /// A rule need not reach the highest level, and then its last column claims no more than the
    /// grid has.
    pub(super) fn find_open_ends(
        &self,
        layout: &Layout,
        options: &Options,
        progress: Progress,
    ) -> Option<Vec<Vec<usize>>> {
        let across = &layout.cells.axes[layout.columns];
        let (AxisName::Level, Points::Numbers(levels)) = (&across.name, &across.points) else {
            return None;
        };
        let rule = self.rule();
        let worked = &self.sweep.cells;
        let options = options.solving(&self.sweep.metrics);
        let mut open = vec![layout.panels.clone(); self.layers()];
        for level in levels.last()? + 1..=MOST_LEVEL {
            let higher = worked.with(layout.columns, Points::Numbers(vec![level]));
            let moved = |cell| -> usize {
                let others = (0..worked.axes.len()).filter(|&axis| axis != layout.columns);
                let places = others.map(|axis| worked.along(axis, cell) * higher.stride(axis));
                places.sum()
            };
            let holds_there: Box<dyn Fn(usize, usize) -> bool> = match self.shown_rolls() {
                Some(rolls) => {
                    let there = Rolls::of(rule, &higher, progress).ok()??;
                    Box::new(move |_, cell| self.plays_the_same(rolls, cell, &there, moved(cell)))
                }
                None => {
                    let there = Sweep::run(rule, &higher, &options, progress).ok()?;
                    Box::new(move |layer, cell| {
                        let figure = &there.at(moved(cell)).figures[layer];
                        self.sweep.at(cell).figures[layer].equals(figure)
                    })
                }
            };
            for (layer, panels) in open.iter_mut().enumerate() {
                panels.retain(|&panel| {
                    let mut last_column = layout.matrix(panel).filter_map(Iterator::last);
                    last_column.all(|cell| holds_there(layer, self.worked(cell)))
                });
            }
            if open.iter().all(Vec::is_empty) {
                return None;
            }
        }
        Some(open)
    }
}

fn suited(request: &Request, rolls: Option<&Rolls>) -> Style {
    let Some(rolls) = rolls else {
        return Style::Percent;
    };
    let wants_bands = request.style == Style::Bands || rolls.have_lesser_results();
    if wants_bands && rolls.suit_bands() {
        Style::Bands
    } else if rolls.suit_targets() {
        Style::Target
    } else {
        Style::Percent
    }
}

/// Whether a set number of attempts each leave something on a creature, for the next to add to.
fn wears_down(rule: &Rule, cells: &Cells) -> bool {
    let describer = rule.describe_within(cells.scope());
    let lasts = |step| describer.leaves_a_mark(step) || step.wounds();
    let is_limited = describer.limits_attempts() || cells.axis(&AxisName::Rounds).is_some();
    describer.allows_retries() && is_limited && describer.steps().iter().any(lasts)
}

/// Hit Dice often bear only on how many are affected, and one value then stands for them all.
fn without_idle_hit_dice(rule: &Rule, cells: &Cells) -> Cells {
    let Some(axis) = cells.axis(&AxisName::Hd) else {
        return cells.clone();
    };
    let Points::HitDice(hit_dice) = &cells.axes[axis].points else {
        return cells.clone();
    };
    let describer = rule.describe_within(cells.scope());
    let is_steady = |name: &&str| {
        rule.definitions.contains_key(*name) || ["level", "attempt", "count"].contains(name)
    };
    let has_turn = cells.axis(&AxisName::Turn).is_some();
    let is_idle = describer.read_by_the_check().iter().all(is_steady)
        && (has_turn || !describer.reads("turn"));
    match is_idle {
        true => cells.with(axis, Points::HitDice(hit_dice[..1].to_vec())),
        false => cells.clone(),
    }
}
