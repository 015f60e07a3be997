//! How one cell plays: what each face of its one roll does. Every face is tried, so this works
//! for any rule.

use std::collections::BTreeSet;

use crate::dice::{Expr, Shape};
use crate::encounter::{Encounter, Node, Term};
use crate::error::Result;
use crate::exact::{Case, Moment, Unsolved};
use crate::number::Number;
use crate::rule::{Bound, Kind, Rule, Setting, Situation, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// From the lowest face up. There are none if no attempt is allowed.
    pub bands: Vec<Band>,
    pub thrower: Thrower,
    /// The sides of the die, if the roll is one plain die.
    pub die: Option<i64>,
    /// What the rule's own table shows here, if it has one.
    pub entry: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Thrower {
    /// No die bears on the outcome.
    Nobody,
    /// The priest, with the rule's `roll`.
    Priest,
    /// The priest, with dice that have no such name.
    PriestWith(String),
    /// Each creature.
    Creature(String),
}

/// A run of faces that all do the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub low: Number,
    pub high: Number,
    pub follows: Follows,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Follows {
    /// There are several where other dice decide between them.
    pub outcomes: BTreeSet<usize>,
    pub removes: Surely,
    pub destroys: Surely,
    /// Whether it removes any, or gives any a result of the rule's own.
    pub affects: Surely,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surely {
    No,
    Maybe,
    Yes,
}

/// The faces on which something happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    Never,
    Always,
    AtLeast(Number),
    AtMost(Number),
    Between(Number, Number),
}

/// A cell's play, and the chances that it removes some and that it affects some.
#[derive(Clone, Debug)]
pub struct Played {
    pub play: Play,
    pub removes: f64,
    pub affects: f64,
}

/// One way in which an attempt can fall.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fall {
    face: Number,
    outcome: Option<usize>,
    removes: bool,
    destroys: bool,
    affects: bool,
}

/// A rule, ready to have its faces tried.
pub struct Player<'r> {
    rule: &'r Rule,
    cut_down: Option<Rule>,
}

impl<'r> Player<'r> {
    /// `None` if no single roll could decide.
    pub fn of(rule: &'r Rule) -> Option<Self> {
        let cut_down = match rule.has_more_than_a_roll() {
            true => Some(rule.cut_down()?),
            false => None,
        };
        Some(Self { rule, cut_down })
    }

    /// `None` if the cell has several kinds or several unnamed rolls, or is too large.
    pub fn play(&self, situation: &Situation, view: View) -> Result<Option<Played>> {
        let rule = self.cut_down.as_ref().unwrap_or(self.rule);
        let view = View {
            outcomes: true,
            any_at_all: true,
            ..view
        };
        let bound = rule.bind(situation, view)?;
        let [kind] = &bound.kinds[..] else {
            return Ok(None);
        };
        let (results, outcomes) = kind.effect.results.split_at(rule.results().count());
        let Some((thrower, roll)) = self.roll(&bound, kind, outcomes) else {
            return Ok(None);
        };
        let falls = match bound.encounter.most_attempts() {
            Some(0) => Ok(Vec::new()),
            _ => falls(&bound.encounter, kind, roll, results, outcomes),
        };
        let falls = match falls {
            Ok(falls) => falls,
            Err(Unsolved::Fault(error)) => return Err(error),
            Err(Unsolved::TooLarge(_)) => return Ok(None),
        };
        let chance = |counts: fn(&Fall) -> bool| {
            let cases = falls.iter().filter(|case| counts(&case.value));
            cases.fold(0.0, |sum, case| sum + case.chance.value())
        };
        Ok(Some(Played {
            removes: chance(|fall| fall.removes),
            affects: chance(|fall| fall.affects),
            play: Play {
                bands: bands(&falls),
                thrower,
                die: plain_die(&bound.encounter, roll),
                entry: self.entry(situation),
            },
        }))
    }

    /// Who rolls, and the top and bottom of the roll.
    fn roll(&self, bound: &Bound, kind: &Kind, outcomes: &[Term]) -> Option<(Thrower, [Term; 2])> {
        let is_each = !self.rule.each_outcomes.is_empty();
        if let Some(roll) = kind.roll.filter(|_| !is_each) {
            return Some((Thrower::Priest, [roll.top, roll.bottom]));
        }
        let graph = &bound.encounter.graph;
        let dice = outcomes.iter().flat_map(|&held| graph.dice_under(held));
        let dice = Vec::from_iter(BTreeSet::from_iter(dice));
        let id = match dice[..] {
            [] => return Some((Thrower::Nobody, [Term::ZERO, Term::ONE])),
            [id] => id,
            _ => return None,
        };
        let Node::Roll(roll) = &graph[id] else {
            return None;
        };
        let mut is_settled = true;
        let handful = roll.dice.map(|term| {
            is_settled &= graph.settled(term).is_some();
            graph.settled(term).unwrap_or_default()
        });
        // A site is named after its value or its outcome, and an outcome may be called `turn`.
        let value = self.rule.value(bound.sites[roll.site]);
        let mut parts = value.into_iter().flat_map(Expr::walk);
        let is_shared = !is_each || parts.any(|part| matches!(part.shape, Shape::Dice(_)));
        let thrower = match is_shared {
            true => Thrower::PriestWith(handful.to_string()),
            false => Thrower::Creature(handful.to_string()),
        };
        is_settled.then_some((thrower, [Term::Node(id), Term::ONE]))
    }

    fn entry(&self, situation: &Situation) -> Option<String> {
        match self.rule.fixed_value(self.rule.book_entry()?, situation)? {
            Setting::Word(entry) => Some(entry),
            _ => None,
        }
    }
}

fn falls(
    encounter: &Encounter,
    kind: &Kind,
    roll: [Term; 2],
    results: &[Term],
    outcomes: &[Term],
) -> Result<Vec<Case<Fall>>, Unsolved> {
    let removals = [kind.effect.removed, kind.effect.destroyed];
    let terms = [&roll, &removals, results, outcomes].concat();
    let moment = Moment {
        encounter,
        attempt: 1,
        slots: &encounter.start(),
    };
    moment.cases(&terms, false, |values| {
        let (results, outcomes) = values[4..].split_at(results.len());
        Fall {
            face: Number::new(values[0], values[1]),
            outcome: outcomes.iter().position(|&held| held > 0),
            removes: values[2] > 0,
            destroys: values[3] > 0,
            affects: values[2] > 0 || results.iter().any(|&creatures| creatures > 0),
        }
    })
}

fn bands(falls: &[Case<Fall>]) -> Vec<Band> {
    let mut bands: Vec<Band> = Vec::new();
    for cases in falls.chunk_by(|one, other| one.value.face == other.value.face) {
        let falls = || cases.iter().map(|case| &case.value);
        let surely = |holds: fn(&Fall) -> bool| match falls().filter(|fall| holds(fall)).count() {
            0 => Surely::No,
            some if some < cases.len() => Surely::Maybe,
            _ => Surely::Yes,
        };
        let face = cases[0].value.face;
        let follows = Follows {
            outcomes: falls().filter_map(|fall| fall.outcome).collect(),
            removes: surely(|fall| fall.removes),
            destroys: surely(|fall| fall.destroys),
            affects: surely(|fall| fall.affects),
        };
        match bands.last_mut() {
            Some(band) if band.follows == follows => band.high = face,
            _ => bands.push(Band {
                low: face,
                high: face,
                follows,
            }),
        }
    }
    bands
}

fn plain_die(encounter: &Encounter, [top, bottom]: [Term; 2]) -> Option<i64> {
    let Node::Roll(roll) = &encounter.graph[top.node()?] else {
        return None;
    };
    let dice = &roll.dice;
    let is_plain = dice.count == Term::ONE && dice.is_plain();
    let sides = encounter.graph.settled(dice.sides);
    sides.filter(|_| is_plain && bottom == Term::ONE)
}

impl Play {
    /// `None` unless the roll alone decides it, by falling in one run of faces.
    pub fn needs(&self, happens: impl Fn(&Follows) -> Surely) -> Option<Needs> {
        let happens = |band: &Band| happens(&band.follows);
        if self.bands.iter().any(|band| happens(band) == Surely::Maybe) {
            return None;
        }
        let runs = self.bands.chunk_by(|a, b| happens(a) == happens(b));
        let runs: Vec<&[Band]> = runs.collect();
        let high = |run: &[Band]| run[run.len() - 1].high;
        let starts_with_it = self.bands.first().map(happens) == Some(Surely::Yes);
        match (starts_with_it, &runs[..]) {
            (false, [] | [_]) => Some(Needs::Never),
            (true, [_]) => Some(Needs::Always),
            (false, [_, run]) => Some(Needs::AtLeast(run[0].low)),
            (true, [run, _]) => Some(Needs::AtMost(high(run))),
            (false, [_, run, _]) => Some(Needs::Between(run[0].low, high(run))),
            _ => None,
        }
    }

    /// The runs of faces with their outcomes, if the roll alone decides those.
    pub fn outcome_runs(&self) -> Option<Vec<(usize, Number, Number)>> {
        let mut runs: Vec<(usize, Number, Number)> = Vec::new();
        for band in &self.bands {
            let outcomes = &band.follows.outcomes;
            let outcome = *outcomes.first().filter(|_| outcomes.len() == 1)?;
            match runs.last_mut() {
                Some((last, _, high)) if *last == outcome => *high = band.high,
                _ => runs.push((outcome, band.low, band.high)),
            }
        }
        Some(runs)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = usize> {
        let bands = self.bands.iter();
        bands.flat_map(|band| band.follows.outcomes.iter().copied())
    }

    pub fn may(&self, happen: impl Fn(&Follows) -> Surely) -> bool {
        let mut bands = self.bands.iter();
        bands.any(|band| happen(&band.follows) != Surely::No)
    }
}

impl Needs {
    pub fn is_rolled(self) -> bool {
        !matches!(self, Self::Never | Self::Always)
    }
}

impl std::ops::Not for Surely {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}
