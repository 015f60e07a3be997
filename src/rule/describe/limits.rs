//! The terms of an encounter in English: attempts, targets, mixed groups and wounds.

use super::Describer;
use super::amounts::is_plain;
use super::procedure::addends;
use crate::dice::{Expr, Given};
use crate::rule::language::HIT_POINTS;
use crate::rule::terms::{EndsOn, Terms};
use crate::rule::{Consequence, Input};
use crate::text::only_if;

impl Describer<'_> {
    /// The limits on attempts, in sentences.
    pub fn attempts(&self) -> Vec<String> {
        let words = &self.rule.words;
        let priest = &words.priest;
        let most = self.procedure.rule.encounter.attempts.as_ref();
        let most = most.map(|most| match most.whole() {
            Some(0) => format!("The {priest} has no attempt."),
            Some(1) => format!("The {priest} has one attempt."),
            Some(most) => format!("The {priest} has {most} attempts."),
            None => format!("The number of attempts is {}.", self.whole(most.or_none())),
        });
        let once = "Those that are targeted cannot be targeted again.";
        let once = self.spends_all().then(|| once.into());
        most.into_iter().chain(once).collect()
    }

    /// Whether every outcome spends all its targets, which need then be said only once.
    pub(super) fn spends_all(&self) -> bool {
        let steps = &self.procedure.rule.outcomes;
        let mut amounts = steps.iter().map(|step| step.amount(&Consequence::Spent));
        steps.len() > 1 && amounts.all(|spent| spent.is_some_and(Expr::is_everyone))
    }

    /// Which creatures each attempt targets, unless that is simply all of them.
    pub fn targets(&self) -> Vec<String> {
        let (creature, creatures) = (&self.rule.words.creature, &self.rule.words.creatures);
        let Terms {
            targets,
            total_targets,
            at_random,
            budget,
            cost,
            all_kinds,
            // These have sentences of their own.
            attempts: _,
            order: _,
            ends_on: _,
            hit_points: _,
        } = &self.procedure.rule.encounter;
        let how = at_random.as_ref().map_or("", |_| ", picked at random");
        let limit = |(limit, extent): (&Option<Expr>, &str)| {
            let extent = only_if(self.scope.may_be_mixed && *all_kinds, extent);
            let limit = limit.as_ref()?.or_none();
            Some(match is_plain(limit) {
                _ if limit.whole() == Some(1) => {
                    format!("Each attempt targets one {creature}{extent}{how}.")
                }
                true => format!(
                    "Each attempt targets {} {creatures}{extent}{how}.",
                    self.within(limit)
                ),
                false => format!("The number targeted{extent} is {}{how}.", self.whole(limit)),
            })
        };
        let limits = [(targets, " of each kind"), (total_targets, " in all")];
        let mut sentences: Vec<_> = limits.into_iter().filter_map(limit).collect();
        let cost = cost.as_ref().map_or("1".into(), |cost| self.whole(cost));
        if let Some(budget) = budget {
            let budget = self.whole(budget);
            sentences.push(format!("Each attempt has {budget} to spend."));
            sentences.push(format!("Each target costs {cost}, affected or not, and the attempt stops at the first that is too dear."));
        } else if self.mentioned.borrow().contains_key(Given::Paid.name()) {
            sentences.push(format!("Each {creature} that is removed costs {cost}."));
        }
        sentences
    }

    /// How an attempt meets several kinds, if it can.
    pub fn mixed_groups(&self) -> Vec<String> {
        let terms = &self.procedure.rule.encounter;
        if !self.scope.may_be_mixed || !terms.all_kinds && terms.order.is_none() {
            return Vec::new();
        }
        let faces = match terms.all_kinds {
            true => "each attempt is read against every kind",
            false => "each attempt faces one kind",
        };
        let order = terms.order.as_ref().map(|order| match addends(order)[..] {
            [(false, hd)] if hd.is_given(Given::Hd) => ", the weakest first".into(),
            [(true, hd)] if hd.is_given(Given::Hd) => ", the strongest first".into(),
            _ => format!(", from the lowest up by {}", self.whole(order)),
        });
        let order = order.unwrap_or_default();
        let mut sentences = vec![format!("In a mixed group, {faces}{order}.")];
        let steps = &self.procedure.rule.outcomes;
        if terms.all_kinds && steps.iter().any(|step| step.ends.is_some()) {
            sentences.push(ending(terms.ends_on).into());
        }
        let mut keys = steps.iter().flat_map(|step| step.sets.keys());
        if terms.all_kinds && keys.any(Consequence::is_counter) {
            sentences.push("If several kinds would change one count, only the first does.".into());
        }
        sentences
    }

    /// What damage does, and what hit points there are, if those matter here.
    pub fn wounds(&self) -> Vec<String> {
        let (creature, destroyed) = (&self.rule.words.creature, &self.rule.words.destroyed);
        let played = &self.procedure.rule;
        let mut sentences = Vec::new();
        if self.steps().iter().any(|step| step.wounds()) {
            sentences.push(format!("At 0 hit points, the {creature} is {destroyed}."));
            let last = "Wounds last from one attempt to the next.";
            sentences.extend(self.allows_retries().then(|| last.into()));
        }
        let is_set = |input: &Input| input.fixed && input.takes_dice;
        let are_given =
            self.scope.sets(HIT_POINTS) || self.rule.input(HIT_POINTS).is_some_and(is_set);
        sentences.extend(match &played.encounter.hit_points {
            _ if are_given => None,
            Some(points) => Some(format!("Its hit points are {}.", self.whole(points))),
            None if played.reads_hit_points() => Some(
                "Unless they are known, hit points are 1d8 for each whole HD, or 1d4 under 1 HD."
                    .into(),
            ),
            None => None,
        });
        sentences
    }
}

fn ending(ends_on: EndsOn) -> &'static str {
    match ends_on {
        EndsOn::EveryKind => "The attempts end only if the result against every kind ends them.",
        EndsOn::AnyKind => "The attempts end if the result against any kind ends them.",
        EndsOn::AnyKindAtOnce => {
            "A result that ends the attempts does so at once, and later kinds are not faced."
        }
    }
}
