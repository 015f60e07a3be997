//! Each metric, as something that the engines can measure.

use super::View;
use crate::encounter::{Encounter, Measure, Summary};
use crate::metric::{Metric, OutcomeName};
use crate::rule::Rule;
use crate::text::same_name;

impl View {
    /// The same view, but fit to measure outcomes.
    pub fn of_outcomes(self) -> Self {
        Self {
            outcomes: true,
            first_creature: true,
            ..self
        }
    }
}

impl Rule {
    /// How to measure a metric in one of this rule's encounters. `None` if it has no such thing.
    /// For an outcome, the encounter must be bound with [`View::of_outcomes`].
    pub(crate) fn measure(&self, metric: &Metric, encounter: &Encounter) -> Option<Measure> {
        let effect = &encounter.effect;
        // The rule's own names come first, so that a new metric breaks no file.
        if !effect.results.is_empty()
            && let Some(result) = self.results().position(|name| name == metric.name())
        {
            let creatures = encounter.every_time(effect.results[result]);
            return Some(creatures.summed_up(Summary::Mean));
        }
        let first = |creatures| encounter.in_first_attempt(creatures);
        Some(match metric {
            Metric::Success => first(effect.removed).summed_up(Summary::Any),
            Metric::Destroy => first(effect.destroyed).summed_up(Summary::Any),
            Metric::Affected => first(effect.removed).summed_up(Summary::Mean),
            Metric::Cleared => encounter.stayed().summed_up(Summary::Nothing),
            Metric::Removed => Measure {
                quantity: encounter.removed(),
                summary: Summary::Mean,
                shortfall: Some(encounter.stayed()),
            },
            Metric::Destroyed => encounter
                .once_each(effect.destroyed)
                .summed_up(Summary::Mean),
            Metric::Attempts => encounter.attempts().summed_up(Summary::Mean),
            Metric::Denied => encounter.lost_rounds()?.summed_up(Summary::Share),
            Metric::Outcome(_) => {
                let place = self.results().count() + self.outcome_place(metric)?;
                first(effect.results[place]).summed_up(Summary::Any)
            }
            Metric::Named(_) => return None,
        })
    }

    /// The metric under this rule's own name for it, if the rule has it at all.
    pub(crate) fn own_metric(&self, metric: &Metric) -> Option<Metric> {
        if self.results().any(|name| name == metric.name()) {
            return Some(Metric::Named(metric.name().into()));
        }
        match metric {
            Metric::Named(_) => None,
            Metric::Outcome(_) => self.outcome_metrics().nth(self.outcome_place(metric)?),
            standard => Some(standard.clone()),
        }
    }

    /// The attempt's outcomes, then each creature's.
    pub(crate) fn outcome_metrics(&self) -> impl Iterator<Item = Metric> {
        self.all_outcomes()
            .map(|outcome| Metric::Outcome(OutcomeName::new(&outcome.name)))
    }

    /// Failing the very name, case does not count, and `_` may stand for a space.
    fn outcome_place(&self, metric: &Metric) -> Option<usize> {
        let spaced = |metric: &Metric| metric.name().replace('_', " ");
        let is_alike = |own: Metric| same_name(&spaced(&own), &spaced(metric));
        let place = self.outcome_metrics().position(|own| own == *metric);
        place.or_else(|| self.outcome_metrics().position(is_alike))
    }
}
