//! The roll that each cell of a grid calls for, under one rule.

use std::collections::BTreeSet;

use super::play::{Play, Played, Player, Thrower};
use crate::error::Result;
use crate::progress::Progress;
use crate::rule::{Consequence, LiveOutcome, Rule, Situation, number_and_mark};
use crate::study::cells::Cells;
use crate::study::faces::{Band, Follows, Needs, Surely};
use crate::study::mixture::agreed;
use crate::study::sweep::each_cell;

/// The most runs of faces that a cell can list.
const MOST_RUNS: usize = 8;

pub struct Rolls {
    /// For each cell.
    played: Vec<Played>,
    /// Who rolls, in the cells where anyone does.
    pub thrower: Thrower,
    /// Whether success means any effect at all, as it does for a save, or if none is ever removed.
    pub counts_results: bool,
    /// Whether some cell has a roll that succeeds, but no one run of faces that destroys.
    pub scatters_destruction: bool,
    /// Whether the outcomes are each creature's own.
    pub is_of_each: bool,
    /// Whether some face is shown as a success, though its amount can come to none.
    pub may_fall_short: bool,
    /// Whether some face is shown as a miss, though it calls for another die that may save it.
    pub has_second_chances: bool,
    is_of_saves: bool,
    /// The outcomes that leave a mark on a creature, which later attempts read.
    marking: BTreeSet<usize>,
}

/// A cell as a turning table prints it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellTarget {
    /// What the priest needs to succeed, or the creature to save.
    pub needs: Needs,
    /// `None` if no one run of faces destroys.
    pub destroy: Option<Needs>,
}

impl Rolls {
    /// `None` unless every cell goes by the same roll.
    pub fn of(rule: &Rule, cells: &Cells, progress: Progress) -> Result<Option<Self>> {
        let describer = rule.describe_within(cells.scope());
        let Some(player) = Player::of(rule, &describer) else {
            return Ok(None);
        };
        let played = each_cell(rule, cells, 0..cells.len(), |cell| {
            let (situation, view) = cells.situation(cell);
            progress.advance(1)?;
            let play = |situation: &Situation| player.play(situation, view);
            let is_same = |one: &Played, other: &Played| one.play == other.play;
            agreed(&situation, &cells.appearing(cell), play, is_same)
        })?;
        let Some(mut played) = played.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let throwers = played.iter().map(|cell| &cell.play.thrower);
        let mut throwers = throwers.filter(|thrower| **thrower != Thrower::Nobody);
        let thrower = throwers.next().cloned().unwrap_or(Thrower::Nobody);
        if throwers.any(|other| *other != thrower) {
            return Ok(None);
        }
        let is_of_each = player.cut_down.is_of_each;
        let mut steps = describer.steps();
        steps.retain(|step| step.is_each == is_of_each);
        let mut may_fall_short = false;
        for Played { play, .. } in played.iter_mut().filter(|_| !is_of_each) {
            may_fall_short |= play.go_by_outcomes(&steps);
        }
        // Such a cell shows its chance, which was found for only one of the numbers that can appear.
        let is_rolled_for = |cell| cells.situation(cell).0.foes[0].appearing.is_some();
        let mut undecided = (0..played.len()).filter(|&cell| played[cell].play.is_doubtful());
        if undecided.any(is_rolled_for) {
            return Ok(None);
        }
        let removes = played.iter().any(|cell| cell.removes > 0.0);
        let is_hit_high = |cell: &Played| {
            matches!(
                cell.play.needs(|follows| follows.affects),
                Some(Needs::AtLeast(_))
            )
        };
        let mut rolls = Self {
            is_of_each,
            may_fall_short,
            has_second_chances: played.iter().any(|cell| cell.has_second_chance),
            is_of_saves: matches!(thrower, Thrower::Creature(_)) && !played.iter().any(is_hit_high),
            marking: steps
                .iter()
                .filter(|step| describer.leaves_a_mark(step))
                .map(|step| step.index)
                .collect(),
            scatters_destruction: false,
            counts_results: !removes || matches!(thrower, Thrower::Creature(_)),
            played,
            thrower,
        };
        let scatters = |play| {
            rolls
                .target(play)
                .is_some_and(|target| target.destroy.is_none())
        };
        let any_scatters = rolls.plays().any(scatters);
        rolls.scatters_destruction = any_scatters;
        Ok(Some(rolls))
    }

    /// Whether each creature rolls, and is spared by a high roll.
    pub fn is_of_saves(&self) -> bool {
        self.is_of_saves
    }

    pub fn play(&self, cell: usize) -> &Play {
        &self.played[cell].play
    }

    pub fn plays(&self) -> impl Iterator<Item = &Play> + Clone {
        self.played.iter().map(|cell| &cell.play)
    }

    /// The chance of success. Where each creature saves, it is the chance that one fails to.
    pub fn chance(&self, cell: usize) -> f64 {
        match self.counts_results {
            true => self.played[cell].affects,
            false => self.played[cell].removes,
        }
    }

    pub fn succeeds(&self, follows: &Follows) -> Surely {
        match self.counts_results {
            true => follows.affects,
            false => follows.removes,
        }
    }

    /// `None` if no single roll decides success.
    pub fn target(&self, play: &Play) -> Option<CellTarget> {
        let needs = match self.is_of_saves() {
            true if play.bands.is_empty() => Needs::Always,
            true => play.needs(|follows| !follows.affects)?,
            false => play.needs(|follows| self.succeeds(follows))?,
        };
        // Where some cells cannot show what destroys, a bracket in the others would mislead.
        let is_shown = |destroy: &Needs| !(self.scatters_destruction && destroy.is_rolled());
        Some(CellTarget {
            needs,
            destroy: play.needs(|follows| follows.destroys).filter(is_shown),
        })
    }

    /// Whether the cells are worth showing as rolls: a few with no single roll do not spoil that.
    pub fn suit_targets(&self) -> bool {
        let targets = self.plays().map(|play| self.target(play));
        let undecided = targets.clone().filter(Option::is_none).count();
        let rolled = targets.flatten().filter(|target| target.needs.is_rolled());
        undecided <= rolled.count()
    }

    pub fn suit_bands(&self) -> bool {
        let listed = self.plays().filter(|play| is_listable(play)).count();
        self.thrower != Thrower::Nobody && 2 * listed >= self.played.len()
    }

    /// Whether some faces remove creatures and others only give them a result, such as a stun.
    pub fn have_lesser_results(&self) -> bool {
        let mut bands = self.plays().flat_map(|play| &play.bands);
        let is_lesser = |follows: &Follows| {
            follows.affects != follows.removes
                || follows.removes == Surely::No && !follows.outcomes.is_disjoint(&self.marking)
        };
        !self.counts_results && bands.any(|band| is_lesser(&band.follows))
    }

    /// The outcomes that can happen in some cell.
    pub fn outcomes(&self) -> BTreeSet<usize> {
        self.plays().flat_map(Play::outcomes).collect()
    }
}

pub fn is_listable(play: &Play) -> bool {
    play.outcome_runs()
        .is_some_and(|runs| runs.len() <= MOST_RUNS)
}

impl Play {
    /// What its table's entry has besides a number: the `*` of `7*`, or all of `D+`.
    pub fn mark(&self) -> &str {
        number_and_mark(self.entry.as_deref().unwrap_or_default()).1
    }

    /// Takes a face as a success if its outcome is one, whatever the dice of the amount then show.
    /// Says whether that changed any.
    fn go_by_outcomes(&mut self, steps: &[LiveOutcome]) -> bool {
        if self.thrower == Thrower::Nobody {
            return false;
        }
        let before = self.bands.clone();
        for Band { follows, .. } in &mut self.bands {
            let possible = steps
                .iter()
                .filter(|step| follows.outcomes.contains(&step.index));
            let all_have = |keys: &[Consequence]| {
                possible
                    .clone()
                    .all(|step| keys.iter().any(|key| step.amount(key).is_some()))
            };
            let removes = all_have(&[Consequence::Turned, Consequence::Destroyed]);
            let destroys = all_have(&[Consequence::Destroyed]);
            for (fact, is_sure) in [
                (&mut follows.removes, removes),
                (&mut follows.affects, removes),
                (&mut follows.destroys, destroys),
            ] {
                if is_sure && *fact == Surely::Maybe {
                    *fact = Surely::Yes;
                }
            }
        }
        let changed = std::iter::zip(&before, &self.bands)
            .any(|(was, is)| was.follows.removes != is.follows.removes);
        self.join_bands();
        changed
    }

    fn join_bands(&mut self) {
        self.bands.dedup_by(|next, band| {
            let is_same = next.follows == band.follows;
            band.high = if is_same { next.high } else { band.high };
            is_same
        });
    }

    fn is_doubtful(&self) -> bool {
        let mut bands = self.bands.iter();
        bands.any(|band| band.follows.removes == Surely::Maybe)
    }

    /// Whether a player could tell no difference: each face does the same, under the same mark.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_even = |play: &Self| play.bands.len() == 1;
        let is_same = match is_even(self) && is_even(other) {
            true => self.bands[0].follows == other.bands[0].follows,
            false => self.bands == other.bands,
        };
        let marks = [self, other].map(|play| play.mark().trim_matches('-'));
        is_same && marks[0] == marks[1]
    }
}
