//! What a rule's `roll` has to show, found by trying every face. So it works for any rule.

use std::collections::BTreeSet;

use crate::encounter::{Encounter, Handful, Node, Take, Term};
use crate::error::Result;
use crate::exact::{Moment, Unsolved};
use crate::number::Number;
use crate::rule::Kind;

/// One total of the roll, and what can follow it.
#[derive(Debug)]
pub struct Face {
    pub total: Number,
    /// Whether it can remove none, and whether it can remove some.
    removes: [bool; 2],
    destroys: [bool; 2],
    /// The outcomes that it can lead to, if they were counted.
    pub outcomes: BTreeSet<usize>,
}

#[derive(Debug)]
pub struct Check {
    /// Every total, from the lowest up.
    pub faces: Vec<Face>,
    is_one_die: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Needs {
    Never,
    Always,
    AtLeast(Number),
    AtMost(Number),
    Between(Number, Number),
}

/// A cell of a turning table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub success: Needs,
    pub destroy: Needs,
    /// Its sides, if the roll is one plain die.
    pub die: Option<usize>,
}

impl Check {
    /// `None` if the rule has no `roll`, or is too large. `outcomes` tell which outcome held.
    pub fn of(moment: Moment, kind: &Kind, outcomes: &[Term]) -> Result<Option<Self>> {
        let Some(roll) = kind.roll else {
            return Ok(None);
        };
        let terms = [
            &[
                roll.top,
                roll.bottom,
                kind.effect.removed,
                kind.effect.destroyed,
            ],
            outcomes,
        ]
        .concat();
        let cases = moment.cases(&terms, false, |values| {
            (
                Number::new(values[0], values[1]),
                values[2] > 0,
                values[3] > 0,
                values[4..].iter().position(|&held| held == 1),
            )
        });
        let cases = match cases {
            Ok(cases) => cases,
            Err(Unsolved::Fault(error)) => return Err(error),
            Err(Unsolved::TooLarge(_)) => return Ok(None),
        };
        let faces = cases
            .chunk_by(|a, b| a.value.0 == b.value.0)
            .map(|cases| Face {
                total: cases[0].value.0,
                removes: [false, true].map(|some| cases.iter().any(|case| case.value.1 == some)),
                destroys: [false, true].map(|some| cases.iter().any(|case| case.value.2 == some)),
                outcomes: cases.iter().filter_map(|case| case.value.3).collect(),
            });
        let dice = roll
            .top
            .node()
            .filter(|_| roll.bottom == Term::ONE)
            .map(|id| &moment.encounter.graph[id]);
        let is_one_die = matches!(dice, Some(Node::Roll(it)) if matches!(
            it.dice,
            Handful { count: Term::Const(1), sides: Term::Const(_), explodes: false, special: None, take: Take::Sum }
        ));
        Ok(Some(Self {
            faces: faces.collect(),
            is_one_die,
        }))
    }

    pub fn at_start(encounter: &Encounter, kind: &Kind, outcomes: &[Term]) -> Result<Option<Self>> {
        Self::of(
            Moment {
                encounter,
                attempt: 1,
                slots: &encounter.start(),
            },
            kind,
            outcomes,
        )
    }

    /// `None` unless the roll alone decides, by falling in one run of faces.
    pub fn target(&self) -> Option<Target> {
        let die = self.is_one_die.then_some(self.faces.len());
        Some(Target {
            success: self.needs(|face| face.removes)?,
            destroy: self.needs(|face| face.destroys)?,
            die,
        })
    }

    fn needs(&self, can: impl Fn(&Face) -> [bool; 2]) -> Option<Needs> {
        if self.faces.iter().any(|face| can(face) == [true, true]) {
            return None;
        }
        let runs: Vec<&[Face]> = self.faces.chunk_by(|a, b| can(a) == can(b)).collect();
        let last = |run: &[Face]| run[run.len() - 1].total;
        match (can(&self.faces[0])[1], &runs[..]) {
            (false, [_]) => Some(Needs::Never),
            (true, [_]) => Some(Needs::Always),
            (false, [_, run]) => Some(Needs::AtLeast(run[0].total)),
            (true, [run, _]) => Some(Needs::AtMost(last(run))),
            (false, [_, run, _]) => Some(Needs::Between(run[0].total, last(run))),
            _ => None,
        }
    }
}
