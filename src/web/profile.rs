//! What can be asked of a rule, so that the page's menus offer nothing else.

use serde::Serialize;

use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::rule::Rule;
use crate::study::rule_needs::own_rows::{goes_by_name_alone, has_own_rows};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Profile {
    measures: Vec<MetricOffer>,
    reads_turn: bool,
    /// Whether it has rows or tiers of its own, which can be its creatures.
    has_rows: bool,
    /// Whether a creature that its table does not name has no row of its own.
    needs_names: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MetricOffer {
    name: String,
    title: String,
    title_in_fight: String,
    is_chance: bool,
}

impl Profile {
    pub fn of(rule: &Rule) -> Self {
        let lexicon = Lexicon::new([rule]);
        let mut of_fight = Lexicon::new([rule]);
        of_fight.is_of_fight = true;
        let offer = |metric: Metric| MetricOffer {
            name: metric.name().into(),
            title: MetricWords::of(&metric, &lexicon).title(),
            title_in_fight: MetricWords::of(&metric, &of_fight).title(),
            is_chance: metric.is_chance(),
        };
        let mut metrics = rule.metrics();
        // A result of the rule's own may have taken the name.
        for metric in Metric::optional() {
            if metrics.iter().all(|own| own.name() != metric.name()) {
                metrics.push(metric);
            }
        }
        metrics.extend(rule.outcome_metrics());
        Self {
            measures: metrics.into_iter().map(offer).collect(),
            reads_turn: rule.uses("turn"),
            has_rows: has_own_rows(rule),
            needs_names: goes_by_name_alone(rule),
        }
    }
}
