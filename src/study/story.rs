//! One encounter, played out.

use std::collections::VecDeque;

use indexmap::IndexSet;

use super::aftermath::Aftermath;
use super::check::Check;
use super::stretch::{Stretch, stretches};
use crate::encounter::{Handful, Take};
use crate::error::{Error, Result, Span};
use crate::exact::Moment;
use crate::phrase::{control, phrase};
use crate::rule::{Bound, Kind, Rule, Situation, View};
use crate::simulate::{DiceSource, Rolled, Seed, Trial};
use crate::text::listed;

pub struct Story {
    pub rounds: Vec<Round>,
    pub ending: Ending,
    /// The totals that were supplied but not needed.
    pub unused: Vec<i64>,
}

#[derive(Default)]
pub struct Round {
    pub clashes: Vec<Clash>,
    /// For each foe, how many are fresh and how many spent afterwards. Empty if it was cut short.
    pub left: Vec<(i64, i64)>,
    /// For each foe. Empty if it was cut short.
    pub aftermath: Vec<Aftermath>,
    /// In a fight: the dice at its end, and whether the attempts had ended before it.
    pub saves: Vec<Throw>,
    pub has_ended: bool,
}

/// One round's attempt on one kind.
#[derive(Default)]
pub struct Clash {
    pub foe: usize,
    pub targets: i64,
    pub check: Option<Check>,
    /// Empty if there is no check.
    pub stretches: Vec<Stretch>,
    pub throws: Vec<Throw>,
    /// How often each outcome held: the attempt's, then the creatures'.
    pub outcomes: Vec<i64>,
    pub destroyed: i64,
    pub turned: i64,
    pub spent: i64,
    pub results: Vec<i64>,
}

pub struct Throw {
    site: usize,
    /// The value or the outcome that called for it.
    pub name: String,
    /// Where its dice are written, unless they are hit points or pick targets.
    pub written: Option<Span>,
    pub dice: Handful,
    pub total: i64,
}

pub enum Ending {
    NoneLeft,
    NoneFresh,
    ByOutcome,
    OutOfAttempts,
    FightOver,
    /// The roll that comes next.
    OutOfDice(String, Handful),
}

/// Rolls dice or hands out the supplied totals, and keeps a record.
struct Referee<'a> {
    sites: &'a [&'a str],
    written: &'a [Option<Span>],
    rolled: Rolled,
    supplied: Option<VecDeque<i64>>,
    throws: Vec<Throw>,
    wanted: Option<Ending>,
}

impl DiceSource for Referee<'_> {
    fn total(&mut self, site: usize, dice: Handful) -> Result<i64> {
        let name = self.sites[site].to_string();
        if dice.count == 0 {
            return Ok(0);
        }
        let total = match self.supplied.as_mut().map(VecDeque::pop_front) {
            None => self.rolled.total(site, dice.clone())?,
            Some(Some(total)) => possible(total, &dice, &name)?,
            Some(None) => {
                self.wanted = Some(Ending::OutOfDice(name, dice));
                return Err(Error::new("the dice have run out"));
            }
        };
        self.throws.push(Throw {
            site,
            written: self.written[site].clone(),
            name,
            dice,
            total,
        });
        Ok(total)
    }
}

fn possible(total: i64, dice: &Handful, name: &str) -> Result<i64> {
    let range = dice.map(crate::encounter::Range::only).range();
    let stops_on_top = dice.explodes
        && dice.count == 1
        && dice.take == Take::Sum
        && total % dice.sides == 0
        && total < range.most;
    let is_no_face = dice.special.as_ref().is_some_and(|die| {
        let is_one_roll = dice.count == 1 && !die.faces.iter().any(|face| face.explodes);
        is_one_roll && die.faces.iter().all(|face| face.value != total)
    });
    if (range.least..=range.most).contains(&total) && !stops_on_top && !is_no_face {
        return Ok(total);
    }
    Err(
        Error::new(format!("{dice}, for `{name}`, cannot come to {total}")).help(phrase![
            control("dice"),
            " takes the total of each roll's dice alone, with nothing added: a roll of 2d6 \
             showing 3 and 4 is 7"
        ]),
    )
}

impl Story {
    /// What to say of totals that were left over. They were most likely typed a die at a time.
    pub fn leftovers(&self, whole: &str) -> Option<Error> {
        (!self.unused.is_empty()).then(|| {
            let unused = listed(self.unused.iter().map(i64::to_string));
            Error::new(format!("the {whole} ends with dice unused: {unused}"))
                .help("give each roll's total, not each die: a roll of 2d6 showing 3 and 4 is 7")
        })
    }

    pub fn play(
        rule: &Rule,
        situation: &Situation,
        seed: u64,
        supplied: Option<Vec<i64>>,
    ) -> Result<Self> {
        let view = View {
            outcomes: true,
            tells_dice: true,
            ..View::default()
        };
        let bound = rule.bind(situation, view)?;
        let encounter = &bound.encounter;
        let referee = Referee {
            sites: &bound.sites,
            written: &bound.written,
            rolled: Rolled::new(Seed::of(seed, encounter)),
            supplied: supplied.map(VecDeque::from),
            throws: Vec::new(),
            wanted: None,
        };
        let mut trial = Trial::new(encounter, referee);
        let mut left: Vec<(i64, i64)> = situation.foes.iter().map(|foe| (foe.count, 0)).collect();
        let mut rounds: Vec<Round> = Vec::new();
        let unharmed = vec![Aftermath::default(); left.len()];
        let mut goes_on = encounter.limit != Some(0);
        while goes_on {
            let before = rounds.last().map_or(&unharmed, |round| &round.aftermath);
            let mut round = Round::default();
            let played = round.play(rule, &bound, &mut trial, &mut left, before);
            round.file(&mut trial.dice.throws, &bound);
            rounds.push(round);
            // The engines leave a fight once nothing is left to roll for, but a story tells it all.
            let has_rounds = situation
                .fight
                .is_some_and(|last| (rounds.len() as i64) < last);
            goes_on = trial.dice.wanted.is_none() && (played? || has_rounds);
        }
        let fresh: i64 = left.iter().map(|(fresh, _)| fresh).sum();
        let spent: i64 = left.iter().map(|(_, spent)| spent).sum();
        let ending = match trial.dice.wanted {
            Some(ending) => ending,
            None if situation.fight.is_some() => Ending::FightOver,
            None if fresh + spent == 0 => Ending::NoneLeft,
            None if fresh == 0 => Ending::NoneFresh,
            None if encounter.limit == Some(rounds.len() as i64) => Ending::OutOfAttempts,
            None => Ending::ByOutcome,
        };
        Ok(Self {
            rounds,
            ending,
            unused: trial.dice.supplied.unwrap_or_default().into(),
        })
    }
}

impl Round {
    /// Says whether another round follows.
    fn play(
        &mut self,
        rule: &Rule,
        bound: &Bound,
        trial: &mut Trial<Referee>,
        left: &mut [(i64, i64)],
        before: &[Aftermath],
    ) -> Result<bool> {
        self.has_ended = trial.value(bound.has_ended)? == 1;
        for kind in &bound.kinds {
            if trial.value(kind.faced)? == 0 {
                continue;
            }
            let moment = Moment {
                encounter: &bound.encounter,
                attempt: trial.attempt,
                slots: trial.slots.as_slice().into(),
            };
            // A fault that other dice would meet is no reason to stop this story.
            let check = Check::of(&moment, rule, kind).ok().flatten();
            let is_first = self.clashes.is_empty();
            self.clashes.push(Clash {
                foe: kind.foe,
                // This stands if the dice run out before the targets are known.
                targets: left[kind.foe].0,
                stretches: stretches(check.as_ref(), &moment, rule, kind, &bound.sites),
                check,
                ..Clash::default()
            });
            let clash = self.clashes.last_mut().expect("just added");
            // One roll for several kinds comes before any of their amounts.
            for kind in bound
                .kinds
                .iter()
                .filter(|kind| is_first && shares_check(rule) && left[kind.foe].0 > 0)
            {
                roll_check(bound, kind, trial)?;
            }
            clash.play(rule, bound, kind, trial)?;
            let (fresh, spent) = &mut left[kind.foe];
            *fresh -= clash.destroyed + clash.turned + clash.spent;
            *spent += clash.spent;
        }
        let mut aftermath = before.to_vec();
        for (place, kind) in bound.kinds.iter().enumerate() {
            aftermath[kind.foe] = before[kind.foe].next(kind, place, trial)?;
        }
        let goes_on = trial.go_on()?;
        for ((fresh, _), kind) in left.iter_mut().zip(&aftermath) {
            *fresh += kind.back;
        }
        self.left = left.into();
        self.aftermath = aftermath;
        Ok(goes_on)
    }

    /// Puts the last dice with the last clash, and sets apart those of the round's end.
    fn file(&mut self, last: &mut Vec<Throw>, bound: &Bound) {
        if let Some(clash) = self.clashes.last_mut() {
            clash.throws.append(last);
        }
        for clash in &mut self.clashes {
            let is_late = |throw: &mut Throw| bound.late_sites.contains(&throw.site);
            self.saves.extend(clash.throws.extract_if(.., is_late));
            if bound.encounter.has_rosters() {
                // Each creature rolls all its dice in turn, but like dice are easier to read together.
                let sites: IndexSet<usize> = clash.throws.iter().map(|throw| throw.site).collect();
                clash
                    .throws
                    .sort_by_key(|throw| sites.get_index_of(&throw.site));
            }
        }
        self.saves.append(last);
    }
}

fn shares_check(rule: &Rule) -> bool {
    let roll = rule.definitions.get("roll");
    rule.faces_all_kinds() && !roll.is_some_and(|roll| roll.role.is_for_each_kind())
}

/// The check is rolled first, unless nothing rests on it.
fn roll_check(bound: &Bound, kind: &Kind, trial: &mut Trial<Referee>) -> Result<()> {
    let graph = &bound.encounter.graph;
    let effect = &kind.effect;
    let roots = [&[effect.removed], &effect.results[..]].concat();
    let needed = graph.under(&roots, |_| false);
    let roll = kind
        .roll
        .filter(|roll| graph.dice_under(roll.top).any(|id| needed[id]));
    roll.map_or(Ok(()), |roll| trial.value(roll.top).map(drop))
}

impl Clash {
    /// Asks for values in the order in which the manual says that dice are rolled.
    fn play(
        &mut self,
        rule: &Rule,
        bound: &Bound,
        kind: &Kind,
        trial: &mut Trial<Referee>,
    ) -> Result<()> {
        let effect = &kind.effect;
        self.targets = trial.value(kind.targets)?;
        roll_check(bound, kind, trial)?;
        let (results, outcomes) = effect.results.split_at(rule.results().count());
        let (attempts, creatures) = outcomes.split_at(rule.outcomes.len());
        let mut values = |terms: &[_]| {
            terms
                .iter()
                .map(|&term| trial.value(term))
                .collect::<Result<Vec<_>>>()
        };
        let creatures = values(creatures)?;
        let outcomes = [values(attempts)?, creatures].concat();
        let amounts = values(&[effect.destroyed, effect.removed, effect.spent])?;
        let results = values(results)?;
        // This calls for any duration.
        values(&[kind.round_end.lost])?;
        self.results = results;
        self.outcomes = outcomes;
        self.destroyed = amounts[0];
        self.turned = amounts[1] - amounts[0];
        self.spent = amounts[2];
        self.throws.append(&mut trial.dice.throws);
        Ok(())
    }
}
