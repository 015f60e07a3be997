//! What a story says of wounds, and of the rounds of a fight after their attempts.

use super::Teller;
use crate::present::place;
use crate::rule::Foe;
use crate::study::aftermath::Aftermath;
use crate::study::story::Round;
use crate::text::{counted, listed, thousands};

/// Past this many, only the least and the most hit points are told.
const MOST_LISTED: usize = 20;

/// Rounds in which nothing is rolled and nothing changes are told together.
pub fn passages(rounds: &[Round]) -> Vec<(String, &[Round])> {
    let is_quiet = |round: &Round| {
        round.clashes.is_empty() && round.saves.is_empty() && sum(round, |kind| kind.back) == 0
    };
    let are_alike = |one: &Round, next: &Round| {
        is_quiet(one) && is_quiet(next) && sum(one, Aftermath::lost) == sum(next, Aftermath::lost)
    };
    let mut told = 0;
    let headed = |passage: &[Round]| {
        let first = told + 1;
        told += passage.len();
        match passage.len() {
            1 => format!("Round {first}"),
            2 => format!("Rounds {first} and {told}"),
            _ => format!("Rounds {first} to {told}"),
        }
    };
    let passages = rounds.chunk_by(are_alike);
    passages.clone().map(headed).zip(passages).collect()
}

pub fn sum(round: &Round, number: impl Fn(&Aftermath) -> i64) -> i64 {
    round.aftermath.iter().map(number).sum()
}

impl Teller<'_> {
    /// How a fight came out, given all its rounds.
    pub fn upshot_of_fight(&self, rounds: &[Round]) -> Vec<String> {
        let lost: i64 = rounds.iter().map(|round| sum(round, Aftermath::lost)).sum();
        let all = self.count() * rounds.len() as i64;
        let (creature, creatures) = (&self.rule.words.creature, &self.rule.words.creatures);
        let [lost, all] = [lost, all].map(thousands);
        let lose = match self.count() {
            1 if lost == "0" => format!("the {creature} loses none of them"),
            1 => format!("the {creature} loses {lost} of them"),
            _ => format!("the {creatures} lose {lost} of their {all} rounds"),
        };
        let last = &rounds[rounds.len() - 1];
        vec![
            format!("In a fight of {}, {lose}.", counted(rounds.len(), "round")),
            self.losing(last, "the last round"),
        ]
    }

    pub fn count(&self) -> i64 {
        self.foes.iter().map(|foe| foe.count).sum()
    }

    /// Such as `5 of the 10 lose this round: 3 destroyed and 2 turned.`
    fn losing(&self, round: &Round, which: &str) -> String {
        let words = &self.rule.words;
        let states = [
            (sum(round, |kind| kind.destroyed), words.destroyed.as_str()),
            (sum(round, |kind| kind.away), words.turned.as_str()),
            (sum(round, |kind| kind.stopped), "unable to act"),
        ];
        let states = states.into_iter().filter(|(number, _)| *number > 0);
        let states = listed(states.map(|(number, state)| format!("{} {state}", thousands(number))));
        let all = thousands(self.count());
        match sum(round, Aftermath::lost) {
            0 => format!("No {} loses {which}.", words.creature),
            1 if self.count() == 1 => format!("The {} loses {which}.", words.creature),
            1 => format!("1 of the {all} loses {which}: {states}."),
            2 if self.count() == 2 => format!("Both lose {which}: {states}."),
            lost if lost == self.count() => format!("All {all} lose {which}: {states}."),
            lost => format!("{} of the {all} lose {which}: {states}.", thousands(lost)),
        }
    }

    /// Why a round has no attempt.
    pub fn no_attempt(&self, round: &Round) -> String {
        let words = &self.rule.words;
        if round.has_ended {
            format!("The {} cannot try again.", words.priest)
        } else {
            format!("The {} has no {} to target.", words.priest, words.creature)
        }
    }

    /// Who loses the round, or each of several rounds.
    pub fn acting(&self, passage: &[Round]) -> String {
        let which = match passage.len() {
            1 => "this round",
            _ => "these rounds",
        };
        self.losing(&passage[0], which)
    }

    pub fn returning(&self, round: &Round) -> Option<String> {
        let kinds = self.foes.iter().zip(&round.aftermath);
        let who = kinds
            .filter(|(_, kind)| kind.back > 0)
            .map(|(foe, kind)| self.some_of(foe, kind.back));
        let verb = match sum(round, |kind| kind.back) {
            0 => return None,
            1 => "comes",
            _ => "come",
        };
        Some(format!(
            "At the end of the round, {} {verb} back.",
            listed(who)
        ))
    }

    pub fn some_of(&self, foe: &Foe, number: i64) -> String {
        match self.foes.len() {
            1 => self.lexicon.creatures(&thousands(number)),
            _ => place::group(foe, &thousands(number), &self.lexicon),
        }
    }

    /// `None` unless some of this foe's hit points are known.
    pub fn hit_points(&self, round: &Round, foe: usize) -> Option<String> {
        let left = &round.aftermath.get(foe)?.hit_points;
        let least = *left.iter().min()?;
        let most = *left.iter().max()?;
        let left = match left.len() {
            ..=MOST_LISTED => listed(left.iter().map(|&points| thousands(points))),
            _ if least == most => format!("{} each", thousands(least)),
            _ => format!("from {} to {}", thousands(least), thousands(most)),
        };
        Some(format!("Hit points left: {left}."))
    }
}
