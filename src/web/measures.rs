//! What can be measured of a rule, for the page's menus.

use std::io::ErrorKind;
use std::path::Path;

use serde::Serialize;

use super::form::Texts;
use crate::error::Result;
use crate::metric::Metric;
use crate::present::lexicon::Lexicon;
use crate::present::metrics::MetricWords;
use crate::rule::Rule;

#[derive(Serialize)]
pub struct Measure {
    name: String,
    title: String,
    is_chance: bool,
}

pub fn of(rule: &str, files: &Texts) -> Result<Vec<Measure>> {
    let read = |path: &Path| {
        let text = path.to_str().and_then(|name| files.get(name));
        text.map(|text| text.clone().into_bytes())
            .ok_or_else(|| ErrorKind::NotFound.into())
    };
    let rule = Rule::load(rule, read)?;
    let lexicon = Lexicon::new([&rule]);
    let measure = |metric: Metric| Measure {
        name: metric.name().into(),
        title: MetricWords::of(&metric, &lexicon).title(),
        is_chance: metric.is_chance(),
    };
    let mut metrics = rule.metrics();
    // A result of the rule's own may have taken the name.
    if metrics
        .iter()
        .all(|own| own.name() != Metric::Denied.name())
    {
        metrics.push(Metric::Denied);
    }
    metrics.extend(rule.outcome_metrics());
    Ok(metrics.into_iter().map(measure).collect())
}
