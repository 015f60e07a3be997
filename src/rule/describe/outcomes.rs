//! Outcomes in English: when each one happens, and what it does.

use super::amounts::is_plain;
use super::nouns::{heading, is_state, plain};
use super::procedure::addends;
use super::{Describer, sentence};
use crate::dice::{Expr, ExprKind, Function};
use crate::rule::clause::{Addends, Retry, tree};
use crate::rule::language::Type;
use crate::rule::{Consequence, Outcome, Rule};

/// An outcome that can happen.
#[derive(Clone, Copy)]
pub struct LiveOutcome<'p> {
    /// As the rule has it.
    pub outcome: &'p Outcome,
    /// Its place among the rule's outcomes, or among those of each creature.
    pub index: usize,
    pub is_each: bool,
    /// As the procedure has it.
    pub(super) played: &'p Outcome,
    is_first: bool,
}

impl<'p> LiveOutcome<'p> {
    /// Whether it is what happens when nothing else does.
    pub fn is_fallback(&self) -> bool {
        self.played.when.is_none()
    }

    pub fn wounds(&self) -> bool {
        self.played.damage.is_some()
    }

    pub fn amount(&self, key: &Consequence) -> Option<&'p Expr> {
        self.played.amount(key)
    }
}

impl Describer<'_> {
    /// In the order in which they are tried: each creature's come first.
    pub fn steps(&self) -> Vec<LiveOutcome<'_>> {
        let (rule, played) = (self.rule, &self.procedure.rule);
        let lists = [
            (true, &rule.each_outcomes, &played.each_outcomes),
            (false, &rule.outcomes, &played.outcomes),
        ];
        let mut steps = Vec::new();
        for (is_each, outcomes, played) in lists {
            let mut played = played.iter().enumerate().peekable();
            for (index, outcome) in outcomes.iter().enumerate() {
                let step = played.next_if(|(_, step)| step.name == outcome.name);
                steps.extend(step.map(|(at, played)| LiveOutcome {
                    outcome,
                    index,
                    is_each,
                    played,
                    is_first: at == 0,
                }));
            }
        }
        steps
    }

    /// `None` if the outcome cannot happen here.
    pub fn step(&self, outcome: &Outcome) -> Option<LiveOutcome<'_>> {
        let mut steps = self.steps().into_iter();
        steps.find(|step| std::ptr::eq(step.outcome, outcome))
    }

    /// Such as `On 7 or more` or `Otherwise`, or nothing if the outcome always happens.
    pub fn when(&self, step: &LiveOutcome) -> Option<String> {
        self.own_condition(step).or_else(|| self.condition(step))
    }

    /// The same, from its formula.
    pub fn condition(&self, step: &LiveOutcome) -> Option<String> {
        let when = step.played.when.as_ref().map(|when| self.if_clause(when));
        match (when, step.is_first) {
            (None, is_first) => (!is_first).then(|| "Otherwise".into()),
            (Some(when), true) => Some(heading(&when)),
            (Some(when), false) => Some(format!("Otherwise, {when}")),
        }
    }

    /// All that it does, in sentences. There are none if it does nothing.
    pub fn does(&self, step: &LiveOutcome) -> Vec<String> {
        let mut sentences = self.amounts(step);
        let effect = self.effect(step);
        // A rule's own account of the effect may say how long it lasts.
        let is_timed = effect.as_ref().is_some_and(|it| it.contains("round"));
        sentences.extend(effect);
        sentences.extend(self.duration(step, is_timed));
        sentences.extend(self.aftermath(step));
        sentences.iter().map(|said| sentence(said)).collect()
    }

    /// The rule's own account of what an outcome does to those that it affects.
    pub fn effect(&self, step: &LiveOutcome) -> Option<String> {
        let effect = self.changes.effect(step.outcome);
        let effect = effect.filter(|_| step.played.affects() || !step.outcome.affects())?;
        Some(sentence(&self.prose(effect))).filter(|effect| !effect.is_empty())
    }

    /// The keys of those that it affects, in the order in which they are taken.
    pub(super) fn counted<'p>(&self, step: &LiveOutcome<'p>) -> Vec<(&'p Consequence, &'p Expr)> {
        let sets = self
            .rule
            .counted()
            .filter_map(|key| step.played.sets.get_key_value(&key));
        sets.map(|(key, (_, amount))| (key, amount)).collect()
    }

    /// What those that it affects are then called: `destroyed`, `stunned`.
    pub fn states(&self, step: &LiveOutcome) -> Vec<String> {
        let counted = self.counted(step).into_iter();
        counted.map(|(key, _)| self.rule.state(key)).collect()
    }

    fn duration(&self, step: &LiveOutcome, is_timed: bool) -> Vec<String> {
        let rounds = step.played.for_rounds.as_ref().filter(|_| !is_timed);
        let lasts = rounds.map(|rounds| match is_plain(rounds) {
            _ if rounds.whole() == Some(1) => "this lasts one round".into(),
            true => format!("this lasts {} rounds", self.within(rounds)),
            false => format!(
                "the number of rounds that this lasts is {}",
                self.whole(rounds)
            ),
        });
        let frees = step.played.until.as_ref().map(|until| {
            let who = if step.is_each { "it" } else { "each of them" };
            let rolls = self.rule.rolls(until) || until.names().any(|name| self.is_rolled(name));
            let afresh = if rolls { "rolls afresh, and " } else { "" };
            match until.truth() {
                Some(_) => format!("{who} recovers at the end of the round"),
                None => format!(
                    "at the end of each round {who} {afresh}recovers if {}",
                    self.clause(until)
                ),
            }
        });
        lasts.into_iter().chain(frees).collect()
    }

    /// What it means for later attempts.
    fn aftermath(&self, step: &LiveOutcome) -> Vec<String> {
        let priest = &self.rule.words.priest;
        let ends = step.played.ends.as_ref();
        let retry = match (self.clauses().retry::<Addends>(ends, None), ends) {
            (Retry::Never, _) => return vec![format!("the {priest} cannot try again")],
            (Retry::IfAnyFell, _) => Some(format!(
                "the {priest} may try again only if this attempt removed any"
            )),
            (_, ends) => {
                ends.map(|ends| format!("the {priest} cannot try again {}", self.if_clause(ends)))
            }
        };
        let counters = step.played.sets.iter().filter(|(key, _)| key.is_counter());
        let counters = counters.map(|(key, (_, next))| self.counter(key.name(), next));
        let spent = self.spent(step).into_iter();
        spent.chain(counters).chain(retry).collect()
    }

    fn spent(&self, step: &LiveOutcome) -> Option<String> {
        let spent = step
            .amount(&Consequence::Spent)
            .filter(|_| !self.spends_all())?;
        let again = "cannot be targeted again";
        Some(match step.is_each {
            true if spent.truth().is_some() => format!("it {again}"),
            true => format!("it {again} {}", self.if_clause(spent)),
            false if spent.is_everyone() => format!("those that were targeted {again}"),
            false => format!(
                "of those that stay, the number that {again} is {}",
                self.whole(spent)
            ),
        })
    }

    fn counter(&self, name: &str, next: &Expr) -> String {
        if self.rule.definitions[name].value_type == Type::Truth {
            let noun = self.mention(name, self.rule.noun(name));
            let is_own = self.rule.is_own_counter(name);
            return match (next.truth(), is_own && is_state(&noun)) {
                (Some(true), true) => format!("it becomes {noun}"),
                (Some(false), true) => format!("it is no longer {noun}"),
                (Some(holds), false) => format!("from now on, {}", self.switch(name, holds)),
                (None, _) => format!(
                    "from now on, {} just if {}",
                    self.switch(name, true),
                    self.clause(next)
                ),
            };
        }
        let counter = self.number(&next.with(ExprKind::Name(name.into()))).whole();
        if next.is_name(name) {
            return format!("{counter} stays as it is");
        }
        let mut terms = addends(next);
        let is_own = |(is_taken, term): &(bool, &Expr)| !is_taken && term.is_name(name);
        let Some(own) = terms.iter().position(is_own) else {
            return format!("set {counter} to {}", self.whole(next));
        };
        terms.remove(own);
        let falls = terms.iter().all(|(is_taken, _)| *is_taken);
        terms
            .iter_mut()
            .for_each(|(is_taken, _)| *is_taken &= !falls);
        let by = match &terms[..] {
            [(false, only)]
                if let Some([test, some, none]) = tree::call(only, Function::If)
                    && none.is_nothing() =>
            {
                format!("{} if {}", self.within(some), self.clause(test))
            }
            _ => self.sum(&terms).whole(),
        };
        let verb = if falls { "lower" } else { "raise" };
        format!("{verb} {counter} by {by}")
    }
}

impl Rule {
    /// What an outcome is called, with a capital: `Crumbling critical`.
    pub(crate) fn outcome_title(&self, outcome: &Outcome) -> String {
        let own = self.words.outcomes.get(&outcome.name);
        match own.and_then(|own| own.name.as_ref()) {
            Some(name) => heading(&name.text),
            None => heading(&plain(&outcome.name)),
        }
    }
}
