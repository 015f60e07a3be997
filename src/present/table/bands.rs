//! Every band of the roll in one cell: `13/54/65` for critical, normal and marginal.

use std::collections::BTreeSet;

use super::rolls::{self, CellPrint, DASH, between, run};
use crate::number::{Number, printed};
use crate::render::document::{Entry, Tone};
use crate::rule::{Outcome, Rule};
use crate::study::faces::Surely;
use crate::study::table::{Play, Rolls, is_listable};
use crate::text::listed;

/// Marks a cell in which a place holds a rarer outcome than it does elsewhere.
const SIGNS: [&str; 3] = ["†", "‡", "§"];

pub struct Bands<'a> {
    rule: &'a Rule,
    rolls: &'a Rolls,
    /// The outcome of a plain failure, which needs no place.
    failure: Option<usize>,
    /// The outcomes of each place in a cell, the commonest first. No cell has two of one place.
    places: Vec<Vec<usize>>,
    /// The sets of rarer outcomes that cells have.
    exceptions: Vec<Vec<usize>>,
    edge: Edge,
}

/// What a place shows of its faces.
#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Lowest,
    Highest,
    Both,
}

fn runs(play: &Play) -> Vec<(usize, Number, Number)> {
    let runs = play.outcome_runs().filter(|_| is_listable(play));
    runs.unwrap_or_default()
}

fn is_within(part: &[usize], whole: &[usize]) -> bool {
    part.iter().all(|outcome| whole.contains(outcome))
}

impl<'a> Bands<'a> {
    pub fn new(rule: &'a Rule, rolls: &'a Rolls) -> Self {
        let last = outcomes(rule, rolls).len() - 1;
        let mut bands = rolls.plays().flat_map(|play| &play.bands);
        let last_affects = bands.any(|band| {
            band.follows.outcomes == BTreeSet::from([last]) && band.follows.affects != Surely::No
        });
        let mut all = Self {
            rule,
            rolls,
            failure: (!last_affects).then_some(last),
            places: Vec::new(),
            exceptions: Vec::new(),
            edge: Edge::Both,
        };
        let order = |play| Vec::from_iter(runs(play).iter().map(|(outcome, ..)| *outcome));
        let orders = Vec::from_iter(all.listed_plays().map(order));
        all.edge = edge(&orders);
        all.places = places(&orders, all.failure, true);
        all.exceptions = all.find_exceptions();
        if all.exceptions.len() > SIGNS.len() {
            all.places = places(&orders, all.failure, false);
            all.exceptions.clear();
        }
        if all.edge == Edge::Lowest {
            all.places.reverse();
        }
        all
    }

    fn find_exceptions(&self) -> Vec<Vec<usize>> {
        let rare = self.listed_plays().map(|play| self.rare_in(play));
        let rare: BTreeSet<_> = rare.filter(|rare| !rare.is_empty()).collect();
        // One sign serves a set of outcomes and any part of that set.
        let is_part = |part: &Vec<usize>| {
            let mut others = rare.iter().filter(|other| *other != part);
            let mut plays = self.rolls.plays();
            others.any(|other| is_within(part, other))
                && plays.all(|play| self.is_whole_or_none(play, part, &rare))
        };
        rare.iter().filter(|set| !is_part(set)).cloned().collect()
    }

    /// Whether a cell with just this part of a set has none of the usual outcomes that the rest of
    /// the set would replace.
    fn is_whole_or_none(&self, play: &Play, part: &[usize], sets: &BTreeSet<Vec<usize>>) -> bool {
        let wholes = sets.iter().filter(|set| is_within(part, set));
        let mut replaced = wholes.flatten().map(|rare| self.usual(*rare));
        self.rare_in(play) != part || replaced.all(|usual| play.outcomes().all(|own| own != usual))
    }

    fn usual(&self, outcome: usize) -> usize {
        let place = self.places.iter().find(|place| place.contains(&outcome));
        place.map_or(outcome, |place| place[0])
    }

    fn rare_in(&self, play: &Play) -> Vec<usize> {
        let outcomes = BTreeSet::from_iter(play.outcomes()).into_iter();
        outcomes.filter(|&own| self.usual(own) != own).collect()
    }

    fn listed_plays(&self) -> impl Iterator<Item = &'a Play> {
        self.rolls.plays().filter(|play| self.is_listed(play))
    }

    /// Whether a cell needs its bands, and is not just a letter, a dash or a chance.
    pub fn is_listed(&self, play: &Play) -> bool {
        match runs(play)[..] {
            [] => false,
            [(only, ..)] if Some(only) == self.failure => false,
            [(only, ..)] => !self.has_letter(play, only),
            _ => true,
        }
    }

    /// A letter can stand for an outcome if it could mean no other.
    fn has_letter(&self, play: &Play, only: usize) -> bool {
        let CellPrint::Certain(Tone::Turns | Tone::Destroys) = CellPrint::of(self.rolls, play)
        else {
            return false;
        };
        let ours = &play.bands[0].follows;
        let bands = self.rolls.plays().flat_map(|play| &play.bands);
        let mut alike = bands.map(|band| &band.follows).filter(|theirs| {
            self.rolls.succeeds(theirs) == Surely::Yes && theirs.destroys == ours.destroys
        });
        alike.all(|theirs| theirs.outcomes.iter().eq([&only]))
    }

    pub fn entry(&self, cell: usize, places: i32) -> Entry {
        let play = self.rolls.play(cell);
        match self.is_listed(play) {
            true => self.text(play).into(),
            false if is_listable(play) => rolls::entry(self.rolls, cell, places),
            false => rolls::chance(self.rolls, cell, places),
        }
    }

    fn text(&self, play: &Play) -> String {
        let runs = runs(play);
        let shown = self.places.iter().map(|place| {
            let own = runs.iter().filter(|(outcome, ..)| place.contains(outcome));
            let faces = own.map(|&(_, low, high)| match self.edge {
                Edge::Lowest => printed(low),
                Edge::Highest => printed(high),
                Edge::Both => run(low, high),
            });
            let faces = Vec::from_iter(faces).join(",");
            if faces.is_empty() { DASH.into() } else { faces }
        });
        let rare = self.rare_in(play);
        let is_its = |set: &Vec<usize>| !rare.is_empty() && is_within(&rare, set);
        let exact = self.exceptions.iter().position(|set| *set == rare);
        let sign = exact.or_else(|| self.exceptions.iter().position(is_its));
        let mark = rolls::own_mark(play).filter(|mark| *mark != "+");
        // Set close, `2/8–12/7` would read as a run from 2/8 to 12/7.
        let joint = if self.edge == Edge::Both { " / " } else { "/" };
        Vec::from_iter(shown).join(joint)
            + mark.unwrap_or_default()
            + sign.map_or("", |sign| SIGNS[sign])
    }

    fn title(&self, outcome: usize) -> String {
        let outcome = &outcomes(self.rule, self.rolls)[outcome];
        self.rule.outcome_title(outcome)
    }

    /// How to read a cell, by way of the fullest one.
    pub fn key(&self) -> Vec<(String, String)> {
        let name = |outcome| self.title(outcome).to_lowercase();
        let fullness = |play: &&Play| (self.rare_in(play).is_empty(), runs(play).len());
        let fullest = self.listed_plays().map(|play| fullness(&play)).max();
        let Some(sample) = self
            .listed_plays()
            .find(|play| Some(fullness(play)) == fullest)
        else {
            return Vec::new();
        };
        let sampled = runs(sample);
        let said = self.places.iter().filter_map(|place| {
            let own = sampled.iter().filter(|run| place.contains(&run.0));
            let title = name(own.clone().next()?.0);
            let faces = listed(own.map(|&(_, low, high)| between(low, high)));
            Some(format!("{title} on {faces}"))
        });
        let order = listed(self.places.iter().map(|place| name(place[0])));
        let lead = match self.edge {
            Edge::Lowest => "The least roll for",
            Edge::Highest => "The highest roll for",
            Edge::Both => "The rolls for",
        };
        let here = Vec::from_iter(said).join("; ");
        let mut meaning = format!("{lead} {order}. Here: {here}.");
        let is_short = |play: &Play| {
            let is_missing = |place: &Vec<usize>| play.outcomes().all(|own| !place.contains(&own));
            self.places.iter().any(is_missing)
        };
        if self.listed_plays().any(is_short) {
            meaning += " A dash stands for one that cannot happen.";
        }
        let signs = self.exceptions.iter().zip(SIGNS).map(|(set, sign)| {
            let rare = set.iter().map(|&rare| format!("“{}”", self.title(rare)));
            let usual = set.iter().map(|&rare| name(self.usual(rare)));
            let meaning = format!("Use {} in place of {}.", listed(rare), listed(usual));
            (sign.to_string(), meaning)
        });
        [(self.text(sample), meaning)]
            .into_iter()
            .chain(signs)
            .collect()
    }
}

/// The outcomes that a table's rolls decide between.
fn outcomes<'r>(rule: &'r Rule, rolls: &Rolls) -> &'r [Outcome] {
    match rolls.is_of_each {
        true => &rule.each_outcomes,
        false => &rule.outcomes,
    }
}

/// One edge of each band says it all, if every cell has its outcomes in the rule's order.
fn edge(orders: &[Vec<usize>]) -> Edge {
    let all_run =
        |step: fn(&usize, &usize) -> bool| orders.iter().all(|order| order.is_sorted_by(step));
    if all_run(|one, next| one > next) {
        Edge::Lowest
    } else if all_run(|one, next| one < next) {
        Edge::Highest
    } else {
        Edge::Both
    }
}

/// Neighbours in the rule that never meet in a cell can `share` a place.
fn places(orders: &[Vec<usize>], failure: Option<usize>, share: bool) -> Vec<Vec<usize>> {
    let mut shown: BTreeSet<usize> = orders.iter().flatten().copied().collect();
    shown.retain(|outcome| Some(*outcome) != failure);
    let distinct = BTreeSet::from_iter(orders);
    let meet = |one, other| {
        let mut orders = distinct.iter();
        orders.any(|order| order.contains(&one) && order.contains(&other))
    };
    let mut places: Vec<Vec<usize>> = Vec::new();
    for outcome in shown {
        match places.last_mut() {
            Some(place) if share && place.iter().all(|&other| !meet(outcome, other)) => {
                place.push(outcome);
            }
            _ => places.push(vec![outcome]),
        }
    }
    let cells = |outcome: &usize| orders.iter().filter(|it| it.contains(outcome)).count();
    for place in &mut places {
        place.sort_by_cached_key(|outcome| std::cmp::Reverse(cells(outcome)));
    }
    places
}
