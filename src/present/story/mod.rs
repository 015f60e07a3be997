//! An encounter, told round by round.

mod fight;
mod purpose;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::number::printed;
use crate::present::legend::led_by;
use crate::present::lexicon::Lexicon;
use crate::present::needs::{Needed, in_sentence, of_each};
use crate::present::place;
use crate::render::document::{Document, Rich, StyledText};
use crate::rule::{Describer, Foe, Outcome, Rule, heading};
use crate::study::aftermath::Aftermath;
use crate::study::axis::AxisName;
use crate::study::cells::Cells;
use crate::study::check::Check;
use crate::study::story::{Clash, Ending, Round, Story, Throw};
use crate::study::stretch::Stretch;
use crate::text::{counted, listed, only_if, thousands};

use fight::{passages, sum};
use purpose::purpose;

pub fn document(rule: &Rule, cells: &Cells, story: &Story) -> Document {
    let teller = Teller {
        rule,
        cells,
        lexicon: Lexicon::new([rule]),
        describer: rule.describe_within(cells.scope()),
        foes: cells.situation(0).0.foes,
    };
    let mut document = Document::titled(place::encounter(cells, &teller.lexicon));
    document.paragraph(teller.upshot(story).join(" "));
    let mut told = Told::default();
    for (heading, passage) in passages(&story.rounds) {
        document.heading(heading);
        document.list(teller.passage(passage, &mut told));
    }
    document
}

struct Teller<'a> {
    rule: &'a Rule,
    cells: &'a Cells,
    lexicon: Lexicon<'a>,
    describer: Describer<'a>,
    foes: Vec<Foe<'a>>,
}

/// What earlier rounds have explained, which is not said again.
#[derive(Default)]
struct Told {
    /// By foe, what the last attempt on it needed.
    needs: BTreeMap<usize, Vec<String>>,
    /// By foe, what each roll of that attempt led to.
    stretches: BTreeMap<usize, Vec<Stretch>>,
    effects: Vec<String>,
    /// Why the last round had no attempt.
    idle: Option<String>,
}

/// An outcome that held, for the attempt or for some of its creatures.
struct Held<'r> {
    outcome: &'r Outcome,
    times: i64,
    is_each: bool,
}

fn held<'r>(rule: &'r Rule, clash: &Clash) -> Vec<Held<'r>> {
    let outcomes = rule.outcomes.iter().chain(&rule.each_outcomes);
    let all = outcomes.zip(&clash.outcomes).enumerate();
    let all = all.map(|(index, (outcome, &times))| Held {
        outcome,
        times,
        is_each: index >= rule.outcomes.len(),
    });
    all.filter(|held| held.times > 0).collect()
}

impl Teller<'_> {
    fn is_fight(&self) -> bool {
        self.cells.axis(&AxisName::Fight).is_some()
    }

    /// How it came out, and why it stopped.
    fn upshot(&self, story: &Story) -> Vec<String> {
        let words = &self.rule.words;
        let priest = &words.priest;
        if story.rounds.is_empty() {
            return vec!["No attempt is allowed, so nothing happens.".into()];
        }
        if let Ending::FightOver = story.ending {
            return self.upshot_of_fight(&story.rounds);
        }
        let clashes = story.rounds.iter().flat_map(|round| &round.clashes);
        let clashes: Vec<&Clash> = clashes.collect();
        let removed = clashes.iter().map(|clash| clash.turned + clash.destroyed);
        let back: i64 = story
            .rounds
            .iter()
            .map(|round| sum(round, |kind| kind.back))
            .sum();
        let stay = self.count() - removed.sum::<i64>() + back;
        let finished = story.rounds.iter().filter(|round| !round.left.is_empty());
        let when = match (&story.ending, finished.count()) {
            (Ending::OutOfDice(..), _) => "So far".into(),
            (_, rounds) => format!("After {}", counted(rounds, "round")),
        };
        let toll = self.toll(&clashes);
        let toll = toll.unwrap_or_else(|| format!("nothing is {}", self.lexicon.removed()));
        let left = match stay {
            0 => "none is left".into(),
            1 => "1 is left".into(),
            _ => format!("{} are left", thousands(stay)),
        };
        let why = match &story.ending {
            Ending::NoneLeft | Ending::FightOver => None,
            Ending::NoneFresh if stay == 1 => Some("It cannot be targeted again.".into()),
            Ending::NoneFresh => Some("They cannot be targeted again.".into()),
            Ending::ByOutcome => Some(format!("The {priest} cannot try again.")),
            Ending::OutOfAttempts => Some(format!("The {priest} has no attempt left.")),
            Ending::OutOfDice(name, dice) => {
                let purpose = match name.as_str() {
                    "roll" => String::new(),
                    _ => format!(" ({})", purpose(self.rule, name, &[])),
                };
                Some(format!(
                    "Your dice have run out. The next roll is {dice}{purpose}."
                ))
            }
        };
        [format!("{when}, {toll}; {left}.")]
            .into_iter()
            .chain(why)
            .collect()
    }

    /// Such as `5 are turned and 4 destroyed`, unless nothing happened.
    fn toll(&self, clashes: &[&Clash]) -> Option<String> {
        let rule = self.rule;
        let sum = |number: &dyn Fn(&Clash) -> i64| clashes.iter().map(|clash| number(clash)).sum();
        let mut tolls: Vec<(i64, String)> = vec![
            (sum(&|clash| clash.turned), rule.words.turned.clone()),
            (sum(&|clash| clash.destroyed), rule.words.destroyed.clone()),
        ];
        for (index, result) in rule.results().enumerate() {
            let number = |clash: &Clash| clash.results.get(index).copied().unwrap_or_default();
            tolls.push((sum(&number), rule.noun(result)));
        }
        tolls.retain(|(number, _)| *number > 0);
        let said = tolls.iter().enumerate().map(|(index, (number, state))| {
            let verb = match (index, number) {
                (0, 1) => "is ",
                (0, _) => "are ",
                _ => "",
            };
            format!("{} {verb}{state}", thousands(number))
        });
        (!tolls.is_empty()).then(|| listed(said))
    }

    /// One round, or several in which nothing happens.
    fn passage(&self, passage: &[Round], told: &mut Told) -> Vec<Rich> {
        let round = &passage[0];

        let is_alike =
            |one: &Throw, other: &Throw| one.name == other.name && one.dice == other.dice;
        let mut lines = Vec::new();
        for clash in &round.clashes {
            lines.push(self.facing(clash, told).into());
            let outcomes = Vec::from_iter(held(self.rule, clash).iter().map(|held| held.outcome));
            for throws in clash.throws.chunk_by(is_alike) {
                lines.push(thrown(
                    &purpose(self.rule, &throws[0].name, &outcomes),
                    throws,
                ));
            }
            lines.extend(self.result(clash, told));
            lines.extend(self.hit_points(round, clash.foe).map(Rich::from));
        }
        if !self.is_fight() {
            lines.extend(self.left(&round.left).map(Rich::from));
            return lines;
        }
        if round.clashes.is_empty() {
            let why = self.no_attempt(round);
            if told.idle.replace(why.clone()).as_ref() != Some(&why) {
                lines.push(why.into());
            }
        } else {
            told.idle = None;
        }
        if !round.aftermath.is_empty() {
            lines.push(self.acting(passage).into());
        }
        for saves in round.saves.chunk_by(is_alike) {
            lines.push(thrown("to recover", saves));
        }
        lines.extend(self.returning(round).map(Rich::from));
        lines
    }

    fn facing(&self, clash: &Clash, told: &mut Told) -> String {
        let foe = &self.foes[clash.foe];
        let group = place::group(foe, &thousands(clash.targets), &self.lexicon);
        let earlier = told.stretches.insert(clash.foe, clash.stretches.clone());
        // Such a check tells only which outcome each roll gives, and that has been told.
        let is_vague = |check: &Check| !check.is_whole;
        if clash.check.as_ref().is_some_and(is_vague) && earlier.as_ref() == Some(&clash.stretches)
        {
            return format!("Against {group}.");
        }
        let mut needs = Vec::new();
        if let Some(check) = &clash.check {
            let needed = Needed {
                rule: self.rule,
                cells: self.cells,
                check,
                stretches: &clash.stretches,
            };
            needs.extend(needed.sentences());
            needs.extend(needed.by_outcome().filter(|_| needed.has_more_to_tell()));
            needs.extend(needed.unsettled());
        }
        needs.extend(of_each(self.rule, self.cells, foe));
        let mut sentences = vec![format!("Against {group}.")];
        if told.needs.get(&clash.foe) != Some(&needs) {
            sentences.extend(needs.clone());
            told.needs.insert(clash.foe, needs);
        }
        sentences.join(" ")
    }

    /// `None` if the dice ran out first.
    fn result(&self, clash: &Clash, told: &mut Told) -> Option<Rich> {
        let rule = self.rule;
        let held = held(rule, clash);
        if clash.outcomes.is_empty() {
            return None;
        }
        let toll = self.toll(&[clash]);
        let mut sentences = vec![match &toll {
            Some(toll) => format!("{toll}."),
            None if held.iter().any(|held| held.outcome.damage.is_some()) => {
                format!("None is {}.", rule.words.destroyed)
            }
            None => "None is affected.".into(),
        }];
        // An outcome that was to affect some, but reached none, has no effect to tell.
        let describer = &self.describer;
        let steps = held.iter().filter_map(|held| describer.step(held.outcome));
        for step in steps.filter(|step| toll.is_some() || describer.states(step).is_empty()) {
            let effect = describer.effect(&step);
            if let Some(effect) = effect.filter(|effect| !told.effects.contains(effect)) {
                told.effects.push(effect.clone());
                sentences.push(effect);
            }
        }
        let title = |held: &Held| match held.is_each {
            true => format!(
                "{} × {}",
                thousands(held.times),
                in_sentence(rule, held.outcome)
            ),
            false => rule.outcome_title(held.outcome),
        };
        // The toll says all there is to say of creatures that all fared alike.
        let adds_to_toll = |one: &&Held| !one.is_each || held.len() > 1;
        let titles: Vec<String> = held.iter().filter(adds_to_toll).map(title).collect();
        Some(match titles.is_empty() {
            true => sentences.join(" ").into(),
            false => led_by(&(titles.join(", ") + "."), &sentences.join(" ")),
        })
    }

    /// `None` if the round was cut short, or if none is left.
    fn left(&self, left: &[(i64, i64)]) -> Option<String> {
        let mut kinds = Vec::new();
        for (foe, &(fresh, spent)) in self.foes.iter().zip(left) {
            let who = self.some_of(foe, fresh + spent);
            match (fresh, spent) {
                (0, 0) => {}
                (_, 0) => kinds.push(who),
                (0, _) => kinds.push(format!("{who} that cannot be targeted again")),
                _ => kinds.push(who + &format!(" ({} can still be targeted)", thousands(fresh))),
            }
        }
        (!kinds.is_empty()).then(|| format!("That leaves {}.", listed(kinds)))
    }
}

/// Some rolls of the same dice for the same purpose.
fn thrown(purpose: &str, throws: &[Throw]) -> Rich {
    let totals = listed(throws.iter().map(|throw| printed(throw.total.into())));
    let each = only_if(throws.len() > 1, " each");
    let lead = format!("{} ({}{each}): ", heading(purpose), throws[0].dice);
    Rich::from_iter([StyledText::plain(lead), StyledText::bold(totals)])
}

pub fn json(rule: &Rule, cells: &Cells, story: &Story) -> Value {
    let foes = cells.situation(0).0.foes;
    let throw = |throw: &Throw| json!({ "for": throw.name, "dice": throw.dice.to_string(), "total": throw.total });
    let clash = |clash: &Clash| {
        let held = held(rule, clash).into_iter();
        json!({
            "creature": place::kind(&foes[clash.foe]),
            "targets": clash.targets,
            "rolls": Vec::from_iter(clash.throws.iter().map(throw)),
            "outcomes": Value::from_iter(held.map(|held| (&held.outcome.name, held.times))),
            "destroyed": clash.destroyed,
            "turned": clash.turned,
            "spent": clash.spent,
            "results": Value::from_iter(rule.results().zip(clash.results.iter().copied())),
        })
    };
    let round = |round: &Round| {
        let left = round.left.iter().map(|(fresh, spent)| fresh + spent);
        let left = (!round.left.is_empty()).then(|| left.sum::<i64>());
        let mut told =
            json!({ "against": Vec::from_iter(round.clashes.iter().map(clash)), "left": left });
        let kinds = || round.aftermath.iter();
        if cells.axis(&AxisName::Fight).is_some() {
            told["lost"] = sum(round, Aftermath::lost).into();
            told["saves"] = round.saves.iter().map(throw).collect();
            told["back"] = sum(round, |kind| kind.back).into();
        }
        if kinds().any(|kind| !kind.hit_points.is_empty()) {
            told["hit_points"] = kinds().map(|kind| kind.hit_points.clone()).collect();
        }
        told
    };
    let next = match &story.ending {
        Ending::OutOfDice(name, dice) => json!({ "for": name, "dice": dice.to_string() }),
        _ => Value::Null,
    };
    let rounds: Vec<Value> = story.rounds.iter().map(round).collect();
    json!({ "rule": rule.name, "rounds": rounds, "next_roll": next })
}
