//! A worked example: one attempt, with its dice and its arithmetic.

use super::layer::Layer;
use crate::number::{exactly, printed};
use crate::present::legend::led_by;
use crate::render::document::Block;
use crate::rule::{
    Describer, LiveOutcome, Rule, Scope, Setting, Situation, WorkedExample, sentence,
};
use crate::study::story::{Clash, Throw};
use crate::study::table::Example;
use crate::text::{counted, listed, only_if, thousands, with_article};

/// More rolls than this are not worth reading one by one.
const MOST_THROWS: usize = 12;

pub fn block(layer: &Layer, example: &Example, has_matrix: bool) -> Block {
    let entries = layer.entries;
    let rule = entries.rule();
    let round = example.story.rounds.first();
    let (mut situation, _) = entries.cells.situation(example.cell);
    situation.foes[0].count = example.count;
    let mut sentences = vec![scene(layer, example.cell, &situation)];
    if has_matrix && let Some(rolls) = entries.shown_rolls() {
        // The arithmetic that follows adds what the table has counted already.
        let is_rolled = rolls.play(entries.worked(example.cell)).bands.len() > 1;
        let how = only_if(is_rolled, ", for the dice alone");
        let entry = layer.entry(example.cell).text;
        sentences.push(format!("The table shows {entry}{how}."));
    }
    match round.and_then(|round| Some((round.clashes.first()?, round.aftermath.first()?))) {
        Some((clash, aftermath)) => {
            // These keep their names, so that there is arithmetic to show.
            let describer = rule.describe_within(Scope {
                varying: vec!["level", "hd", "specials", "turn"],
                levels: 1..=situation.level + 1,
                ..Scope::only(situation.clone())
            });
            let attempt = ExampleAttempt::new(layer, &describer, situation, clash);
            sentences.extend(attempt.deciding());
            sentences.push(attempt.upshot(&aftermath.hit_points));
        }
        None => sentences.push(format!("The {} has no attempt.", rule.words.priest)),
    }
    Block::Paragraph(led_by("Example.", &sentences.join(" ")))
}

/// `A level 3 priest faces 10 creatures of 2 HD, with a Turn number of 5.`
fn scene(layer: &Layer, cell: usize, situation: &Situation) -> String {
    let entries = layer.entries;
    let rule = entries.rule();
    let words = &rule.words;
    let describer = entries.describer();
    let foe = &situation.foes[0];
    let mut foes = match foe.count {
        1 => format!("one {}", words.creature),
        count => format!("{} {}", thousands(count), words.creatures),
    };
    let sizes = ["hd", "specials", "highest_hd", "lowest_hd", "total_hd"];
    let reads_size = sizes.iter().any(|size| describer.reads(size))
        || describer.steps().iter().any(LiveOutcome::wounds);
    if reads_size && let Some(size) = foe.hit_dice {
        foes += &format!(" of {} HD", size.stat_line());
    }
    let mut names = Vec::from_iter(foe.name.map(String::from));
    let result = entries.sweep.at(entries.worked(cell));
    let turn = result.turn.filter(|_| result.reads_turn);
    let turn = turn.map(|turn| format!("{} of {}", with_article(&words.turn), exactly(turn)));
    let mut facts = Vec::from_iter(turn);
    for (name, value) in &situation.settings {
        match (rule.input(name), value) {
            (Some(input), _) if input.creature && input.row_of.is_some() => {
                names.push(value.to_string())
            }
            (Some(input), Setting::Word(word)) if input.creature && !input.takes_dice => {
                names.push(format!("{word} {}", rule.noun(name)));
            }
            (Some(input), _) if !input.fixed => facts.push(rule.setting_in_words(name, value)),
            _ => {}
        }
    }
    foes.extend((!names.is_empty()).then(|| format!(" ({})", names.join(", "))));
    foes.extend((!facts.is_empty()).then(|| format!(", with {}", listed(facts))));
    let priest = format!("{} {} {}", words.level, situation.level, words.priest);
    sentence(&format!("{} faces {foes}", with_article(&priest)))
}

struct ExampleAttempt<'d, 'a> {
    layer: &'d Layer<'d>,
    describer: &'d Describer<'a>,
    clash: &'d Clash,
    /// `None` where the arithmetic cannot be followed to the outcome that the engine found.
    worked: Option<WorkedExample<'d, 'a>>,
    /// The outcome that happened, if only one did.
    step: Option<LiveOutcome<'d>>,
}

impl<'d, 'a> ExampleAttempt<'d, 'a> {
    fn new(
        layer: &'d Layer,
        describer: &'d Describer<'a>,
        situation: Situation<'a>,
        clash: &'d Clash,
    ) -> Self {
        let shared = layer.entries.rule().outcomes.len();
        let mut held = describer.steps();
        held.retain(|step| clash.outcomes[step.index + if step.is_each { shared } else { 0 }] > 0);
        if held.iter().any(|step| !describer.amounts(step).is_empty()) {
            held.retain(|step| !describer.amounts(step).is_empty());
        }
        let step = held.into_iter().next();
        let step = step.filter(|step| !step.is_each || clash.targets == 1);
        let throws = clash.throws.iter();
        let thrown = throws.filter_map(|throw| Some((throw.written.clone()?, throw.total)));
        let worked = describer.worked(situation, clash.targets, thrown.collect());
        let worked = worked.filter(|worked| step.is_some_and(|step| worked.comes_to(&step)));
        Self {
            layer,
            describer,
            clash,
            worked,
            step,
        }
    }

    fn rule(&self) -> &Rule {
        self.layer.entries.rule()
    }

    fn throws(&self, are_deciding: bool) -> Vec<&Throw> {
        let describer = self.describer;
        let is_wanted = |throw: &&Throw| match &throw.written {
            // With one creature, the number targeted changes nothing.
            Some(dice) if self.clash.targets == 1 && describer.sets_targets(dice) => false,
            Some(dice) => describer.is_deciding(dice) == are_deciding,
            None => !are_deciding,
        };
        self.clash.throws.iter().filter(is_wanted).collect()
    }

    /// The rolls that decide the outcome, and what they come to.
    fn deciding(&self) -> Vec<String> {
        let words = &self.rule().words;
        let throws = self.throws(true);
        let (own, priests): (Vec<&Throw>, Vec<_>) =
            throws.iter().partition(|throw| self.is_own(throw));
        let worked = self.worked.as_ref();
        let is_one_roll = priests.iter().all(|throw| throw.name == "roll");
        let check = worked
            .filter(|_| is_one_roll)
            .and_then(WorkedExample::check);
        let target = check.as_ref().and_then(|_| worked?.target());
        let mut sentences = Vec::from_iter(target);
        if let Some(rolls) = self.shown(&priests) {
            let check = check.as_deref().unwrap_or_default();
            sentences.push(format!("The {} rolls {rolls}{check}.", words.priest));
        }
        if let Some(rolls) = self.shown(&own) {
            let (whom, roll) = match self.clash.targets {
                1 => (&words.creature, "rolls"),
                _ => (&words.creatures, "roll"),
            };
            sentences.push(match self.layer.entries.shown_rolls() {
                Some(shown) if shown.is_of_saves() => format!("The {whom} {roll} {rolls}."),
                _ => format!("For the {whom}, the dice give {rolls}."),
            });
        }
        let Some(step) = self.step else {
            return sentences;
        };
        if check.is_none() {
            sentences.extend(worked.and_then(|worked| worked.sides(&step)));
        }
        if let Some((last, verdict)) = sentences.last_mut().zip(self.verdict(&step)) {
            *last = format!("{}: {verdict}.", last.trim_end_matches('.'));
        }
        sentences
    }

    /// `a success`, where that says which outcome it is.
    fn verdict(&self, step: &LiveOutcome) -> Option<String> {
        let acts = |step: &LiveOutcome| !self.describer.amounts(step).is_empty();
        let steps = self.describer.steps();
        let states = self.describer.states(step);
        let is_rival =
            |other: &&LiveOutcome| other.is_each == step.is_each && other.index != step.index;
        let is_alike =
            |rival| acts(rival) && (step.wounds() || self.describer.states(rival) == states);
        let title = self.rule().outcome_title(step.outcome);
        match (steps.iter().filter(is_rival).any(is_alike), acts(step)) {
            (true, _) => Some(format!("the result is “{title}”")),
            _ if step.is_each => None,
            (false, true) => Some("a success".into()),
            (false, false) => Some("a failure".into()),
        }
    }

    /// The further rolls, and what comes of it all.
    fn upshot(&self, hit_points: &[i64]) -> String {
        let amounts = self
            .step
            .and_then(|step| self.worked.as_ref()?.amounts(&step));
        let is_first = self.throws(true).is_empty();
        let then = if is_first { "A" } else { "Then a" };
        let toll = self.toll(hit_points);
        match (self.shown(&self.throws(false)), amounts) {
            (Some(rolls), Some(amounts)) if self.throws(false).len() > 1 => {
                format!("The dice give {rolls}. That makes {amounts}, so {toll}.")
            }
            (Some(rolls), Some(amounts)) => {
                format!("{then} roll of {rolls} makes {amounts}, so {toll}.")
            }
            (Some(rolls), None) => format!("{then} roll of {rolls} means that {toll}."),
            (None, Some(amounts)) => format!("That makes {amounts}, so {toll}."),
            (None, None) => format!("So {toll}."),
        }
    }

    /// Whether it was rolled for one creature, and not for the attempt.
    fn is_own(&self, throw: &Throw) -> bool {
        let rule = self.rule();
        let name = &throw.name;
        !rule.value(name).is_some_and(|value| rule.rolls(value))
            && (rule.definitions.contains_key(name) && name != "turn"
                || rule.each_outcomes.iter().any(|own| own.name == *name))
    }

    /// `4 on 1d6`, or `3, 17 and 9 on 1d20`. Rolls for several things say which is which.
    fn shown(&self, throws: &[&Throw]) -> Option<String> {
        (1..=MOST_THROWS).contains(&throws.len()).then_some(())?;
        let rule = self.rule();
        let runs = throws.chunk_by(|one, next| one.dice == next.dice && one.name == next.name);
        let runs: Vec<_> = runs.collect();
        let said = runs.iter().map(|run| {
            let (name, dice) = (&run[0].name, &run[0].dice);
            let mut said = listed(run.iter().map(|throw| printed(throw.total.into())));
            let is_pool = dice.count == 1 && (self.clash.targets == 1 || !self.is_own(run[0]));
            // Any more than plain dice is told in the legend.
            if dice.is_plain() {
                let count = if is_pool {
                    run.len() as i64
                } else {
                    dice.count
                };
                said += &format!(" on {count}d{}", dice.sides);
            }
            if dice.counts_successes() {
                said += &format!(" that count on {}d{}", dice.count, dice.sides);
            }
            let is_term =
                rule.definitions.contains_key(name) && !["roll", "turn"].contains(&name.as_str());
            match &run[0].written {
                None => said += &format!(" for {name}"),
                Some(dice) if self.describer.sets_targets(dice) => {
                    said += " for the number targeted"
                }
                Some(_) if is_term && runs.len() > 1 => {
                    said += &format!(" for {}", rule.definite_noun(name))
                }
                Some(_) => {}
            }
            said
        });
        Some(match runs.iter().any(|run| run.len() > 1) {
            true => Vec::from_iter(said).join("; then "),
            false => listed(said),
        })
    }

    /// `2 are destroyed and 5 are turned`, or `it is turned and singed`.
    fn toll(&self, hit_points: &[i64]) -> String {
        let (rule, clash) = (self.rule(), self.clash);
        let words = &rule.words;
        let mut tolls = vec![
            (words.destroyed.clone(), clash.destroyed),
            (words.turned.clone(), clash.turned),
        ];
        let results = rule.results().map(|name| rule.noun(name));
        tolls.extend(results.zip(clash.results.iter().copied()));
        tolls.retain(|(_, count)| *count > 0);
        match (&tolls[..], hit_points) {
            ([], [left]) => format!("it has {} left", counted(*left as usize, "hit point")),
            ([], []) => "none is affected".into(),
            ([], left) => format!(
                "they have {} hit points left",
                listed(left.iter().map(i64::to_string))
            ),
            _ if clash.targets == 1 => {
                format!("it is {}", listed(tolls.iter().map(|(state, _)| state)))
            }
            _ => listed(tolls.iter().map(|(state, count)| match *count {
                1 => format!("one is {state}"),
                all if all == clash.targets => format!("all {} are {state}", thousands(all)),
                some => format!("{} are {state}", thousands(some)),
            })),
        }
    }
}
