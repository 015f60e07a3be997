//! An outcome that only a face or two of a large die can give.

use super::Review;
use super::oddity::{Oddity, Sliver};
use crate::encounter::{Encounter, Node, Term};
use crate::error::Result;
use crate::exact::Moment;
use crate::progress::Progress;
use crate::rule::{Outcome, View};
use crate::study::check::held;
use crate::study::sweep::each_cell;

const MOST_FACES: usize = 2;
/// A face of a d20 is a result that players do see.
const LEAST_SIDES: i64 = 21;

pub fn find(review: &Review, progress: Progress) -> Result<Vec<Oddity>> {
    let rule = &review.sweep.rule;
    let cells = review.cells();
    let mut is_distinct = vec![false; cells.len()];
    for cell in cells.across(&review.bearing_on_any(&review.sweep.metrics)) {
        is_distinct[cell] = true;
    }
    let found = each_cell(rule, cells, 0..cells.len(), |cell| {
        progress.advance(0)?;
        if !is_distinct[cell] {
            return Ok(Vec::new());
        }
        in_cell(review, cell)
    })?;
    let mut found: Vec<Sliver> = found.into_iter().flatten().collect();
    found.sort_by_key(|sliver| sliver.faces.len());
    let mut oddities = Vec::new();
    while let Some(outcome) = found.first().map(|sliver| sliver.outcome.clone()) {
        let slivers = found.extract_if(.., |sliver| sliver.outcome == outcome);
        oddities.push(Oddity::Sliver(slivers.collect()));
    }
    Ok(oddities)
}

fn in_cell(review: &Review, cell: usize) -> Result<Vec<Sliver>> {
    let rule = &review.sweep.rule;
    let (situation, _) = review.cells().situation(cell);
    let bound = rule.bind(&situation, View::default().of_outcomes())?;
    let encounter = &bound.encounter;
    let [kind] = &bound.kinds[..] else {
        return Ok(Vec::new());
    };
    let sliver = |(outcome, &holds): (&Outcome, &Term)| {
        let (die, sides) = largest_die(encounter, holds)?;
        let faces = faces(encounter, die, holds)?;
        (1..=MOST_FACES).contains(&faces.len()).then(|| Sliver {
            outcome: outcome.name.clone(),
            cell,
            faces,
            sides,
        })
    };
    let outcomes = rule.outcomes.iter().zip(held(rule, kind));
    Ok(outcomes.filter_map(sliver).collect())
}

/// The largest single die that an outcome rests on, with its sides, if it is large.
fn largest_die(encounter: &Encounter, holds: Term) -> Option<(Term, i64)> {
    let graph = &encounter.graph;
    let single = |id| match &graph[id] {
        Node::Roll(roll) if !roll.own && roll.dice.count == Term::ONE => {
            Some((Term::Node(id), graph.settled(roll.dice.sides)?))
        }
        _ => None,
    };
    let dice = graph.dice_under(holds).filter_map(single);
    dice.max_by_key(|(_, sides)| *sides)
        .filter(|(_, sides)| *sides >= LEAST_SIDES && encounter.limit != Some(0))
}

/// The faces on which the outcome can hold in the first attempt, unless that is too large to tell.
fn faces(encounter: &Encounter, die: Term, holds: Term) -> Option<Vec<i64>> {
    let moment = Moment::at_start(encounter);
    let face = |values: &[i64]| (values[1] == 1).then_some(values[0]);
    let cases = moment.cases(&[die, holds], false, face).ok()?;
    Some(cases.into_iter().filter_map(|case| case.value).collect())
}
