//! How one cell plays: who rolls, and what each face of that one roll does.

use std::collections::{BTreeMap, BTreeSet};

use crate::encounter::{Encounter, Node, Term};
use crate::error::Result;
use crate::exact::Moment;
use crate::number::Number;
use crate::rule::{Bound, CutDown, Describer, Kind, Rule, Setting, Situation, View};
use crate::study::faces::{Band, Face, Follows, Needs, Surely, Tried, Watched, bands};
use crate::study::stretch::{Call, further_rolls};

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

/// A cell's play, and the chances that it removes some and that it affects some.
#[derive(Clone, Debug)]
pub struct Played {
    pub play: Play,
    pub removes: f64,
    pub affects: f64,
    /// Whether some face is taken as a miss, though it calls for a die that may save it.
    pub has_second_chance: bool,
}

/// A rule, ready to have its faces tried.
pub struct Player<'r> {
    rule: &'r Rule,
    pub cut_down: CutDown,
}

impl<'r> Player<'r> {
    /// `None` if no single roll could decide.
    pub fn of(rule: &'r Rule, describer: &Describer) -> Option<Self> {
        let cut_down = rule.cut_down(describer)?;
        Some(Self { rule, cut_down })
    }

    /// `None` if the cell has several kinds or several unnamed rolls, or is too large.
    pub fn play(&self, situation: &Situation, view: View) -> Result<Option<Played>> {
        let rule = &self.cut_down.rule;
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
        let watched = Watched {
            removals: Some([kind.effect.removed, kind.effect.destroyed]),
            results,
            outcomes,
        };
        let moment = Moment::at_start(&bound.encounter);
        let tried = match bound.encounter.most_attempts() {
            Some(0) => Some(Tried::default()),
            _ => Tried::of(&moment, roll, &watched)?,
        };
        let calls = || further_rolls(&moment, kind, outcomes, &bound.sites);
        let Some(mut tried) = tried else {
            return Ok(None);
        };
        let has_second_chance =
            thrower == Thrower::Priest && take_as_misses(&mut tried.faces, calls);
        Ok(Some(Played {
            has_second_chance,
            removes: tried.removes,
            affects: tried.affects,
            play: Play {
                bands: bands(&tried.faces),
                thrower,
                die: plain_die(&bound.encounter, roll),
                entry: self.entry(situation),
            },
        }))
    }

    /// Who rolls, and the top and bottom of the roll.
    fn roll(&self, bound: &Bound, kind: &Kind, outcomes: &[Term]) -> Option<(Thrower, [Term; 2])> {
        let is_each = self.cut_down.is_of_each;
        if let Some(roll) = kind.roll.filter(|_| !is_each && self.cut_down.reads_roll) {
            return Some((Thrower::Priest, [roll.top, roll.bottom]));
        }
        let graph = &bound.encounter.graph;
        let dice = outcomes.iter().flat_map(|&held| graph.dice_under(held));
        let mut dice = Vec::from_iter(BTreeSet::from_iter(dice));
        // With no check, the dice of the amount decide, if it can come to none.
        if dice.is_empty()
            && graph.range(kind.effect.removed).least == 0
            && self.cut_down.may_fall_short
        {
            dice.extend(graph.dice_under(kind.effect.removed));
            let is_counted =
                |&id| matches!(&graph[id], Node::Roll(roll) if roll.dice.counts_successes());
            (!dice.iter().any(is_counted)).then_some(())?;
        }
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

        let is_shared = !is_each || value.is_some_and(|value| self.rule.rolls(value));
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

/// A few faces may be a miss that calls for another die, as with an action point. The number to
/// roll is then the one that needs no such help. Says whether there are any.
fn take_as_misses(faces: &mut [Face], calls: impl Fn() -> Option<BTreeMap<Number, Call>>) -> bool {
    let is_open =
        |face: &Face| face.follows.removes == Surely::Maybe && face.follows.outcomes.len() > 1;
    let Some(calls) = faces.iter().any(is_open).then(calls).flatten() else {
        return false;
    };
    let (called, others): (Vec<_>, Vec<_>) = faces
        .iter_mut()
        .partition(|face| calls.contains_key(&face.total));
    let any_is =
        |faces: &[&mut Face], removes| faces.iter().any(|face| face.follows.removes == removes);
    let open = called.iter().filter(|face| is_open(face));
    let miss = open.filter_map(|face| face.follows.outcomes.last()).max();
    let is_a_rescue =
        called.len() < others.len() && !any_is(&called, Surely::No) && any_is(&others, Surely::Yes);
    let Some(&miss) = miss.filter(|_| is_a_rescue) else {
        return false;
    };
    for face in called {
        face.follows = Follows {
            outcomes: BTreeSet::from([miss]),
            removes: Surely::No,
            destroys: Surely::No,
            affects: Surely::No,
        };
    }
    true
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
        Needs::among(&self.bands, happens)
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
