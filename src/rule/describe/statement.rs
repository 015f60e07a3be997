//! The rule as a whole: in a line, in its own text, and the parts of its Turn number.

use super::phrase::{Phrase, Test};
use super::{Describer, sentence};
use crate::dice::{Expr, ExprKind, Operator};
use crate::text::listed;

impl<'r> Describer<'r, '_> {
    /// The rule in a line: its own, or else how it decides.
    pub fn summary(&mut self) -> String {
        self.own_summary().unwrap_or_else(|| self.how_it_decides())
    }

    pub fn own_summary(&mut self) -> Option<String> {
        let own = &self.rule.words.summary;
        let own = self.changes.spare(own).then(|| self.text(own, " "))?;
        own.map(|summary| sentence(&summary))
    }

    fn how_it_decides(&mut self) -> String {
        let words = &self.rule.words;
        let mut outcomes = self.outcomes();
        outcomes.retain(|told| !self.states(told.outcome).is_empty());
        let removes = |told: &&super::Told| {
            let mut keys = told.outcome.sets.keys();
            keys.any(|key| key == "turned" || key == "destroyed")
        };
        let Some(mildest) = outcomes.iter().rfind(removes).or(outcomes.last()) else {
            let mut outcomes = self.outcomes().into_iter();
            return match outcomes.rfind(|told| told.outcome.damage.is_some()) {
                Some(wounding) => self.amounts(&wounding).join(" "),
                None => format!("It has no effect on any {}.", words.creature),
            };
        };
        let roll = self.roll().map(|roll| format!("Roll {roll}. "));
        let states = listed(self.states(mildest.outcome));
        let decision = match self.condition(mildest.outcome) {
            Test::Settled(_) => self.amounts(mildest).join(" "),
            test if mildest.is_each => {
                format!(
                    "each {} is {states} {}",
                    words.creature,
                    self.voice.when(&test)
                )
            }
            test => format!(
                "{} are {states} {}",
                words.creatures,
                self.voice.when(&test)
            ),
        };
        roll.unwrap_or_default() + &sentence(&decision)
    }

    /// The designer's own text, in Markdown, unless a change may have made it false.
    pub fn own_text(&mut self) -> Option<String> {
        let text = &self.rule.words.text;
        self.changes.spare(text).then(|| self.text(text, "\n\n"))?
    }

    /// The parts that are added up to make the Turn number, each in English.
    pub fn turn_steps(&mut self) -> Vec<String> {
        let Some(formula) = self.rule.value("turn") else {
            return Vec::new();
        };
        let mut steps = Vec::new();
        for (operator, part) in summands(formula) {
            let phrase = self.folder.phrase(part);
            let verb = match operator {
                Operator::Subtract => "Subtract",
                _ if steps.is_empty() => "Start with",
                _ => "Add",
            };
            if phrase != Phrase::ZERO {
                steps.push(format!("{verb} {}", self.voice.number(&phrase).whole()));
            }
        }
        steps
    }
}

fn summands(formula: &Expr) -> Vec<(Operator, &Expr)> {
    match &formula.kind {
        ExprKind::Chain(first, rest) if matches!(rest[0].0, Operator::Add | Operator::Subtract) => {
            let rest = rest.iter().map(|(operator, part)| (*operator, part));
            [(Operator::Add, &**first)]
                .into_iter()
                .chain(rest)
                .collect()
        }
        _ => vec![(Operator::Add, formula)],
    }
}
