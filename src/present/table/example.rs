//! A worked example: one attempt, with its dice and its arithmetic.

use super::layer::Layer;
use crate::number::exactly;
use crate::render::document::{Block, Rich, StyledText};
use crate::rule::{
    Describer, LiveOutcome, Rule, Scope, Setting, Situation, WorkedExample, sentence,
};
use crate::study::story::{Clash, Throw};
use crate::study::table::Example;
use crate::text::{listed, thousands, with_article};

/// More rolls than this are not worth reading one by one.
const MOST_THROWS: usize = 12;

pub fn block(layer: &Layer, example: &Example, has_matrix: bool) -> Option<Block> {
    let entries = layer.entries;
    let rule = entries.rule();
    let round = example.story.rounds.first();
    let (mut situation, _) = entries.cells.situation(example.cell);
    situation.foes[0].count = example.count;
    let mut sentences = vec![scene(layer, example.cell, &situation)];
    if has_matrix && let Some(rolls) = entries.shown_rolls() {
        // The arithmetic that follows adds what the table has counted already.
        let is_rolled = rolls.play(entries.worked(example.cell)).bands.len() > 1;
        sentences.push(format!(
            "The table shows {}{}.",
            layer.entry(example.cell).text,
            if is_rolled {
                ", for the dice alone"
            } else {
                ""
            }
        ));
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
    let spans = [
        StyledText::bold("Example."),
        StyledText::plain(format!(" {}", sentences.join(" "))),
    ];
    Some(Block::Paragraph(Rich::from_iter(spans)))
}

/// `A level 3 priest faces 10 creatures of 2 HD, with a Turn number of 5.`
fn scene(layer: &Layer, cell: usize, situation: &Situation) -> String {
    let entries = layer.entries;
    let rule = entries.rule();
    let words = &rule.words;
    let describer = rule.describe_within(entries.cells.scope());
    let foe = &situation.foes[0];
    let mut foes = match foe.count {
        1 => format!("one {}", words.creature),
        count => format!("{} {}", thousands(count), words.creatures),
    };
    let sizes = ["hd", "specials", "highest_hd", "lowest_hd", "total_hd"];
    let reads_size = sizes.iter().any(|size| describer.reads(size))
        || describer.steps().iter().any(LiveOutcome::wounds);
    foes.extend(
        foe.hit_dice
            .filter(|_| reads_size)
            .map(|size| format!(" of {size} HD")),
    );
    let mut names = Vec::from_iter(foe.name.map(String::from));
    let result = entries.sweep.at(entries.worked(cell));
    let turn = result.turn.filter(|_| result.reads_turn);
    let mut facts = Vec::from_iter(
        turn.map(|turn| format!("{} of {}", with_article(&words.turn), exactly(turn))),
    );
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
    let priest = with_article(&format!(
        "{} {} {}",
        words.level, situation.level, words.priest
    ));
    sentence(&format!("{priest} faces {foes}"))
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
        let step = held
            .first()
            .copied()
            .filter(|step| !step.is_each || clash.targets == 1);
        let thrown = clash
            .throws
            .iter()
            .filter_map(|throw| Some((throw.written.clone()?, throw.total)));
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
        let is_deciding = |throw: &Throw| {
            throw
                .written
                .as_ref()
                .is_some_and(|dice| self.describer.is_deciding(dice))
        };
        // With one creature, the number targeted changes nothing.
        let is_idle = |throw: &Throw| {
            self.clash.targets == 1
                && throw
                    .written
                    .as_ref()
                    .is_some_and(|dice| self.describer.sets_targets(dice))
        };
        let throws = self.clash.throws.iter();
        throws
            .filter(|throw| is_deciding(throw) == are_deciding && !is_idle(throw))
            .collect()
    }

    /// The rolls that decide the outcome, and what they come to.
    fn deciding(&self) -> Vec<String> {
        let words = &self.rule().words;
        let throws = self.throws(true);
        let (own, priests): (Vec<&Throw>, Vec<_>) =
            throws.iter().partition(|throw| self.is_own(throw));
        let worked = self.worked.as_ref();
        let check = worked
            .and_then(WorkedExample::check)
            .filter(|_| priests.iter().all(|throw| throw.name == "roll"));
        let mut sentences = Vec::from_iter(
            worked
                .and_then(WorkedExample::target)
                .filter(|_| check.is_some()),
        );
        if let Some(rolls) = self.shown(&priests) {
            sentences.push(format!(
                "The {} rolls {rolls}{}.",
                words.priest,
                check.as_deref().unwrap_or_default()
            ));
        }
        let are_saves = self
            .layer
            .entries
            .shown_rolls()
            .is_some_and(|rolls| rolls.is_of_saves());
        sentences.extend(
            self.shown(&own)
                .map(|rolls| match (are_saves, self.clash.targets) {
                    (true, 1) => format!("The {} rolls {rolls}.", words.creature),
                    (true, _) => format!("The {} roll {rolls}.", words.creatures),
                    (false, 1) => format!("For the {}, the dice give {rolls}.", words.creature),
                    (false, _) => format!("For the {}, the dice give {rolls}.", words.creatures),
                }),
        );
        let Some(step) = self.step else {
            return sentences;
        };
        sentences.extend(
            worked
                .filter(|_| check.is_none())
                .and_then(|worked| worked.sides(&step)),
        );
        if let Some(last) = sentences.last_mut().zip(self.verdict(&step)) {
            let (last, verdict) = last;
            *last = format!("{}: {verdict}.", last.trim_end_matches('.'));
        }
        sentences
    }

    /// `a success`, where that says which outcome it is.
    fn verdict(&self, step: &LiveOutcome) -> Option<String> {
        let acts = |step: &LiveOutcome| !self.describer.amounts(step).is_empty();
        let steps = self.describer.steps();
        let states = self.describer.states(step);
        let mut rivals = steps
            .iter()
            .filter(|rival| rival.is_each == step.is_each && rival.index != step.index);
        let is_told_by_its_effect = !rivals
            .any(|rival| acts(rival) && (step.wounds() || self.describer.states(rival) == states));
        match (is_told_by_its_effect, acts(step)) {
            (false, _) => Some(format!(
                "the result is “{}”",
                self.rule().outcome_title(step.outcome)
            )),
            _ if step.is_each => None,
            (true, true) => Some("a success".into()),
            (true, false) => Some("a failure".into()),
        }
    }

    /// The further rolls, and what comes of it all.
    fn upshot(&self, hit_points: &[i64]) -> String {
        let amounts = self
            .worked
            .as_ref()
            .zip(self.step)
            .and_then(|(worked, step)| worked.amounts(&step));
        let then = if self.throws(true).is_empty() {
            "A"
        } else {
            "Then a"
        };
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
        let value = rule
            .value(&throw.name)
            .is_some_and(|value| rule.rolls(value));
        !value
            && (rule.definitions.contains_key(&throw.name) && throw.name != "turn"
                || rule.each_outcomes.iter().any(|own| own.name == throw.name))
    }

    /// `4 on 1d6`, or `3, 17 and 9 on 1d20`. Rolls for several things say which is which.
    fn shown(&self, throws: &[&Throw]) -> Option<String> {
        (1..=MOST_THROWS).contains(&throws.len()).then_some(())?;
        let rule = self.rule();
        let runs = throws.chunk_by(|one, next| one.dice == next.dice && one.name == next.name);
        let runs: Vec<_> = runs.collect();
        let said = runs.iter().map(|run| {
            let Throw {
                name,
                dice,
                written,
                ..
            } = run[0];
            let mut said = listed(
                run.iter()
                    .map(|throw| throw.total.to_string().replace('-', "−")),
            );
            // Any more than plain dice is told in the legend.
            let is_pool = self.clash.targets == 1 || !self.is_own(run[0]);
            let count = dice.count
                * if is_pool && dice.count == 1 {
                    run.len() as i64
                } else {
                    1
                };
            said.extend(
                dice.is_plain()
                    .then(|| format!(" on {count}d{}", dice.sides)),
            );
            said.extend(
                dice.counts_successes()
                    .then(|| format!(" that count on {}d{}", dice.count, dice.sides)),
            );
            let is_term =
                rule.definitions.contains_key(name) && !["roll", "turn"].contains(&name.as_str());
            match written {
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
        let removals = [
            (words.destroyed.clone(), clash.destroyed),
            (words.turned.clone(), clash.turned),
        ];
        let results = rule
            .results()
            .map(|name| rule.noun(name))
            .zip(clash.results.iter().copied());
        let tolls = Vec::from_iter(
            removals
                .into_iter()
                .chain(results)
                .filter(|(_, count)| *count > 0),
        );
        match (&tolls[..], hit_points) {
            ([], [left]) => format!(
                "it has {} left",
                crate::text::counted(*left as usize, "hit point")
            ),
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
