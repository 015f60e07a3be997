//! What a rule's `roll` has to show in one attempt.

use super::faces::{Face, Needs, Tried, Watched, bands};
use crate::encounter::{Encounter, Node, Term};
use crate::error::Result;
use crate::exact::Moment;
use crate::rule::{Kind, Rule};

#[derive(Debug)]
pub struct Check {
    /// Every total, from the lowest up.
    pub faces: Vec<Face>,
    /// False if only the faces' outcomes are known, and not whether those remove any creature.
    pub is_whole: bool,
}

/// What the roll must be to remove some creatures, and to destroy some.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub success: Needs,
    pub destroy: Needs,
}

impl Check {
    /// `None` if the rule has no `roll`, or is too large. The view must count outcomes.
    ///
    /// The exact engine cannot be told what creatures remember. So once they may remember
    /// something, only the outcomes are found, and only if no creature's own fate bears on them.
    pub fn of(moment: &Moment, rule: &Rule, kind: &Kind) -> Result<Option<Self>> {
        let Some(roll) = kind.roll else {
            return Ok(None);
        };
        let roll = [roll.top, roll.bottom];
        let outcomes = held(rule, kind);
        let is_whole = moment.attempt == 1 || !moment.encounter.has_rosters();
        if !is_whole && rest_on_creatures(moment.encounter, &[&roll, outcomes].concat()) {
            return Ok(None);
        }
        let watched = Watched {
            removals: is_whole.then_some([kind.effect.removed, kind.effect.destroyed]),
            results: &[],
            outcomes,
        };
        let tried = Tried::of(moment, roll, &watched)?;
        Ok(tried.map(|tried| Self {
            faces: tried.faces,
            is_whole,
        }))
    }

    /// Whether both have the same target, and the same outcomes on every total.
    pub fn reads_like(&self, other: &Self) -> bool {
        let is_like = |(one, other): (&Face, &Face)| {
            one.total == other.total && one.follows.outcomes == other.follows.outcomes
        };
        self.target() == other.target()
            && self.faces.len() == other.faces.len()
            && self.faces.iter().zip(&other.faces).all(is_like)
    }

    /// `None` unless the roll alone decides, by falling in one run of faces.
    pub fn target(&self) -> Option<Target> {
        let bands = bands(&self.faces);
        Some(Target {
            success: Needs::among(&bands, |follows| follows.removes)?,
            destroy: Needs::among(&bands, |follows| follows.destroys)?,
        })
    }
}

/// For each of the attempt's outcomes, whether it held. The view must count outcomes.
pub fn held<'k>(rule: &Rule, kind: &'k Kind) -> &'k [Term] {
    &kind.effect.results[rule.results().count()..][..rule.outcomes.len()]
}

fn rest_on_creatures(encounter: &Encounter, terms: &[Term]) -> bool {
    let graph = &encounter.graph;
    let is_needed = graph.under(terms, |_| false);
    let mut ids = graph.ids();
    ids.any(|id| is_needed[id] && matches!(graph[id], Node::Each(_)))
}
