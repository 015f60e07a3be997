//! Who is strongest, and by how much, in one sentence.

use super::{StandingsWriter, levels};
use crate::metric::Metric;
use crate::present::figure;
use crate::render::document::{Rich, StyledText};
use crate::rule::heading;
use crate::study::axis::AxisName;
use crate::study::luck;
use crate::study::rank::counted;

/// Means that are this far apart need no decimals.
const FAR_APART: f64 = 3.0;

impl StandingsWriter<'_> {
    pub(super) fn conclusion(&self) -> Rich {
        let scores = self.scores();
        let order = self.ranking.in_order(self.by);
        let (best, rest) = order.split_at(order.partition_point(|&rule| scores[rule].rank == 1));
        let Some(&next) = rest.first() else {
            return self.all_level().into();
        };
        let is_baseline_best = self.ranking.has_baseline && best.contains(&0);
        let rival = match self.ranking.has_baseline && !is_baseline_best {
            true => 0,
            false => next,
        };
        let top = match self.metric().is_kindness() {
            true => "the strongest",
            false => "the highest",
        };
        let verb = match (best.len(), self.has_estimates(best)) {
            (1, _) => "is",
            (_, false) => "tie as",
            (_, true) => "are too close to call as",
        };
        let worth = |rule: usize| levels::in_words(&scores[rule], &self.lexicon.words.level);
        let shared_worth = worth(best[0]).filter(|first| {
            let is_same = |&rule: &usize| worth(rule).as_ref() == Some(first);
            rival == 0 && best.iter().all(is_same)
        });
        let [own, rivals] = self.told_apart(best[0], rival);
        let figures = self.words.averages(&own, self.group_size());
        let is_change = self.is_of_one_rule() && rival == 0;
        let rival = match self.entrant(rival).variation {
            Some(_) => format!("with {}", self.name(rival)),
            None if is_change => "as the rule stands".into(),
            None => format!("under {}", self.name(rival)),
        };
        let rest = match (shared_worth, worth(next)) {
            (Some(worth), _) => format!(", worth {worth}: {figures}, against {rivals} {rival}."),
            (None, Some(worth)) if is_baseline_best => {
                format!(": {figures}, against {rivals} {rival}, which is worth {worth} less.")
            }
            (None, _) => format!(": {figures}, against {rivals} {rival}."),
        };
        let names = self.some_names(best);
        let parts = [
            StyledText::bold(heading(&names)),
            StyledText::plain(format!(" {verb} {top}{rest}")),
        ];
        parts.into_iter().collect()
    }

    fn all_level(&self) -> String {
        let all = Vec::from_iter(0..self.scores().len());
        let mean = figure::briefly(&self.scores()[0].mean, self.metric(), self.usual_places());
        let figures = self.words.averages(&mean, self.group_size());
        let noun = &self.words.noun;
        match all.len() {
            1 => format!("Only {} could be ranked: {figures}.", self.lexicon.name(0)),
            _ if self.has_estimates(&all) => {
                format!(
                    "The trials cannot tell these rules apart in the {noun}. More trials might."
                )
            }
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

    fn usual_places(&self) -> i32 {
        i32::from(!self.metric().is_chance())
    }

    /// Two rules' means, to as few places as tell them apart.
    fn told_apart(&self, one: usize, other: usize) -> [String; 2] {
        let means = [one, other].map(|rule| &self.scores()[rule].mean);
        let [high, low] = means.map(|mean| mean.value().unwrap_or_default());
        let least = match high - low >= FAR_APART && low >= FAR_APART {
            true => 0,
            false => self.usual_places(),
        };
        let shown = |places| means.map(|mean| figure::briefly(mean, self.metric(), places));
        let mut tries = (least..12).map(shown);
        tries
            .find(|[one, other]| one != other)
            .unwrap_or(shown(least))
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
