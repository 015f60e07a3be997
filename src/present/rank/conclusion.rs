//! Who is strongest, and by how much, in one sentence.

use super::{StandingsWriter, levels};
use crate::metric::{Figure, Metric, ROUNDING};
use crate::present::figure;
use crate::present::legend::led_by;
use crate::render::document::Rich;
use crate::rule::heading;
use crate::study::axis::AxisName;
use crate::study::luck;
use crate::study::rank::counted;

/// A lead of less than 1 point, or 1% of a mean, is slight.
const SLIGHT: f64 = 0.01;

impl StandingsWriter<'_> {
    pub(super) fn conclusion(&self) -> Rich {
        let scores = self.scores();
        let order = self.ranking.in_order(self.by);
        let (best, rest) = order.split_at(order.partition_point(|&rule| scores[rule].rank == 1));
        let Some(&next) = rest.first() else {
            return self.all_level().into();
        };
        let (subject, verdict, [own, rival]) = match best {
            _ if self.is_of_one_rule() && order.len() == 2 => {
                (&[1][..], self.lone_change(), [1, 0])
            }
            _ if best.contains(&0) || !self.ranking.has_baseline => {
                (best, self.verdict(best, next, ""), [best[0], next])
            }
            _ => (
                best,
                self.verdict(best, next, &self.shared_worth(best)),
                [best[0], 0],
            ),
        };
        let means = [own, rival].map(|rule| &scores[rule].mean);
        let briefly = |mean: &Figure, _: &Metric, places| self.briefly(mean, places);
        let [owns, rivals] = figure::told_apart(means, self.metric(), briefly);
        let figures = self.words.averages(&owns, self.group_size());
        let mut under = match self.entrant(rival).variation {
            Some(_) => format!("with {}", self.name(rival)),
            None if self.is_of_one_rule() => "as the rule stands".into(),
            None => format!("under {}", self.name(rival)),
        };
        if let Some(worth) = self.worth_in_words(rival) {
            under += &format!(", which is worth {worth} less");
        }
        let rest = format!("{verdict}: {figures}, against {rivals} {under}.");
        led_by(&heading(&self.some_names(subject)), &rest)
    }

    /// Such as `is the strongest`. `next` is the best of the rest.
    fn verdict(&self, best: &[usize], next: usize, worth: &str) -> String {
        let top = match self.metric().is_kindness() {
            true => "the strongest",
            false => "the highest",
        };
        let mean = |rule: usize| self.scores()[rule].mean.value().unwrap_or_default();
        let unit = if self.metric().is_chance() {
            1.0
        } else {
            mean(next)
        };
        let is_slight = mean(best[0]) - mean(next) < SLIGHT * unit;
        match (best.len(), self.has_estimates(best)) {
            (1, _) if is_slight => {
                format!("is {top}{worth}, but about level with {}", self.name(next))
            }
            (1, _) => format!("is {top}{worth}"),
            (_, false) => format!("tie as {top}{worth}"),
            (_, true) => format!("are too close to call as {top}{worth}"),
        }
    }

    /// Where only one change was tried, it is not the strongest of anything.
    fn lone_change(&self) -> String {
        let is_gain = self.scores()[1].rank == 1;
        match (self.worth_in_words(1), is_gain) {
            (Some(worth), true) => format!("is worth {worth}"),
            (Some(worth), false) => format!("costs {worth}"),
            (None, true) => format!("raises the {}", self.words.noun),
            (None, false) => format!("lowers the {}", self.words.noun),
        }
    }

    /// Such as `, worth about a level`, or nothing unless it is the same for each of these rules.
    fn shared_worth(&self, rules: &[usize]) -> String {
        let first = self.worth_in_words(rules[0]);
        let is_shared = rules.iter().all(|&rule| self.worth_in_words(rule) == first);
        let worth = first.filter(|_| is_shared);
        worth.map_or(String::new(), |worth| format!(", worth {worth}"))
    }

    fn worth_in_words(&self, rule: usize) -> Option<String> {
        let words = levels::in_words(&self.scores()[rule], &self.lexicon.words.level);
        words.filter(|_| self.metric().is_kindness())
    }

    fn all_level(&self) -> String {
        let all = Vec::from_iter(0..self.scores().len());
        let mean = self.briefly(&self.scores()[0].mean, self.metric().places());
        let figures = self.words.averages(&mean, self.group_size());
        let noun = &self.words.noun;
        match all.len() {
            1 => format!("Only {} could be ranked: {figures}.", self.lexicon.name(0)),
            _ if let Some(state) = self
                .lexicon
                .only_effect()
                .filter(|_| self.metric().counts_only_removals()) =>
            {
                format!(
                    "The {noun} cannot rank these rules, since it leaves out those that are {state}."
                )
            }
            _ if self.has_estimates(&all) => {
                format!(
                    "The trials cannot tell these rules apart in the {noun}. More trials might."
                )
            }
            _ if self.is_of_one_rule() => format!("With or without what was tried, {figures}."),
            2 => format!("Neither rule is ahead: under both, {figures}."),
            _ => format!("No rule is ahead: under each, {figures}."),
        }
    }

    /// Whether it rests on trials that these rules are level.
    fn has_estimates(&self, rules: &[usize]) -> bool {
        let sweeps = &self.ranking.sweeps;
        let is_estimated = |&rule: &usize| luck::margin(&self.scores()[rule].mean).is_some();
        let may_differ = |&rule: &usize| {
            let margin = |cell| sweeps[rule].margin_from(&sweeps[rules[0]], cell, self.metric());
            counted(self.ranking.cells()).any(|cell| margin(cell).is_some())
        };
        rules.iter().any(is_estimated) && rules.iter().any(may_differ)
    }

    /// A mean is given as the whole group only if it is known to be.
    fn briefly(&self, mean: &Figure, places: i32) -> String {
        let is_short =
            |all: &f64| mean.exact.is_none() || mean.value() < Some(all - all * ROUNDING);
        let total = self.group_size().filter(is_short);
        figure::briefly_below(total, mean, self.metric(), places)
    }

    /// How many creatures there are, if that is one number and the metric counts among them.
    fn group_size(&self) -> Option<f64> {
        let cells = self.ranking.cells();
        let counts_creatures = matches!(
            self.metric(),
            Metric::Removed | Metric::Destroyed | Metric::Affected
        );
        let is_fixed = !cells.varies(&AxisName::Count)
            && counted(cells).all(|cell| {
                let numbers = cells.appearing(cell);
                numbers.iter().all(|number| number.formula().is_none())
                    && cells.creatures(cell) == cells.creatures(0)
            });
        (counts_creatures && is_fixed).then(|| cells.creatures(0))
    }
}
