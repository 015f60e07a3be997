//! What each face of a roll leads to. Every face is tried, so this works for any rule.

use std::collections::BTreeSet;

use crate::encounter::Term;
use crate::error::Result;
use crate::exact::{Moment, Unsolved, ValueChance};
use crate::number::Number;

/// What is looked at after each face.
pub struct Watched<'a> {
    /// The creatures removed, and those destroyed. Without them, any face may do either.
    pub removals: Option<[Term; 2]>,
    /// The creatures that have each of the rule's own results.
    pub results: &'a [Term],
    /// Whether each outcome held.
    pub outcomes: &'a [Term],
}

#[derive(Default)]
pub struct Tried {
    /// From the lowest up.
    pub faces: Vec<Face>,
    /// The chances that the attempt removes some, and that it affects some.
    pub removes: f64,
    pub affects: f64,
}

/// One total of the roll.
#[derive(Debug)]
pub struct Face {
    pub total: Number,
    pub follows: Follows,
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

/// One way in which an attempt can fall.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fall {
    face: Number,
    outcome: Option<usize>,
    removes: bool,
    destroys: bool,
    affects: bool,
}

impl Tried {
    /// `roll` is its top and its bottom. `None` if the attempt is too large to solve.
    pub fn of(moment: &Moment, roll: [Term; 2], watched: &Watched) -> Result<Option<Self>> {
        let removals = watched.removals.unwrap_or([Term::ZERO; 2]);
        let terms = [&roll, &removals, watched.results, watched.outcomes].concat();
        let falls = moment.cases(&terms, false, |values| {
            let (results, outcomes) = values[4..].split_at(watched.results.len());
            Fall {
                face: Number::new(values[0], values[1]),
                outcome: outcomes.iter().position(|&held| held > 0),
                removes: values[2] > 0,
                destroys: values[3] > 0,
                affects: values[2] > 0 || results.iter().any(|&creatures| creatures > 0),
            }
        });
        let falls = match falls {
            Ok(falls) => falls,
            Err(Unsolved::Fault(error)) => return Err(error),
            Err(Unsolved::TooLarge(_)) => return Ok(None),
        };
        let chance = |counts: fn(&Fall) -> bool| {
            let cases = falls.iter().filter(|case| counts(&case.value));
            cases.fold(0.0, |sum, case| sum + case.chance.value())
        };
        let by_face = falls.chunk_by(|one, other| one.value.face == other.value.face);
        Ok(Some(Self {
            faces: by_face.map(|cases| Face::of(cases, watched)).collect(),
            removes: chance(|fall| fall.removes),
            affects: chance(|fall| fall.affects),
        }))
    }
}

impl Face {
    fn of(cases: &[ValueChance<Fall>], watched: &Watched) -> Self {
        let falls = || cases.iter().map(|case| &case.value);
        let surely = |holds: fn(&Fall) -> bool| match falls().filter(|fall| holds(fall)).count() {
            _ if watched.removals.is_none() => Surely::Maybe,
            0 => Surely::No,
            some if some < cases.len() => Surely::Maybe,
            _ => Surely::Yes,
        };
        Self {
            total: cases[0].value.face,
            follows: Follows {
                outcomes: falls().filter_map(|fall| fall.outcome).collect(),
                removes: surely(|fall| fall.removes),
                destroys: surely(|fall| fall.destroys),
                affects: surely(|fall| fall.affects),
            },
        }
    }
}

pub fn bands(faces: &[Face]) -> Vec<Band> {
    let runs = faces.chunk_by(|one, other| one.follows == other.follows);
    let band = |run: &[Face]| Band {
        low: run[0].total,
        high: run[run.len() - 1].total,
        follows: run[0].follows.clone(),
    };
    runs.map(band).collect()
}

impl Follows {
    pub fn has(&self, outcome: usize) -> Surely {
        match (self.outcomes.contains(&outcome), self.outcomes.len()) {
            (false, _) => Surely::No,
            (true, 1) => Surely::Yes,
            (true, _) => Surely::Maybe,
        }
    }
}

impl Needs {
    /// `None` unless the roll alone decides it, by falling in one run of faces.
    pub fn among(bands: &[Band], happens: impl Fn(&Follows) -> Surely) -> Option<Self> {
        let happens = |band: &Band| happens(&band.follows);
        if bands.iter().any(|band| happens(band) == Surely::Maybe) {
            return None;
        }
        let runs = bands.chunk_by(|one, other| happens(one) == happens(other));
        let runs: Vec<&[Band]> = runs.collect();
        let high = |run: &[Band]| run[run.len() - 1].high;
        let starts_with_it = bands.first().map(happens) == Some(Surely::Yes);
        match (starts_with_it, &runs[..]) {
            (false, [] | [_]) => Some(Self::Never),
            (true, [_]) => Some(Self::Always),
            (false, [_, run]) => Some(Self::AtLeast(run[0].low)),
            (true, [run, _]) => Some(Self::AtMost(high(run))),
            (false, [_, run, _]) => Some(Self::Between(run[0].low, high(run))),
            _ => None,
        }
    }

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
