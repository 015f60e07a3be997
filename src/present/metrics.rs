//! Every word for a metric.

use super::lexicon::Lexicon;
use crate::metric::Metric;
use crate::rule::Words;
use crate::text::capital;

pub struct MetricWords {
    /// With no article: `chance of success`, `number destroyed in all`.
    pub noun: String,
    /// The same once it has been named: `chance`.
    pub short_noun: &'static str,
    /// What exactly is measured, for a reader who asks.
    pub meaning: String,
    /// Whether more of it is good for the priest.
    pub is_kindness: bool,
    /// `None` for a chance.
    counted: Option<Counted>,
}

/// What a mean counts, and what happens to those: `creatures` are `destroyed in an encounter`.
struct Counted {
    one: String,
    several: String,
    fate: String,
}

impl MetricWords {
    pub fn of(metric: &Metric, lexicon: &Lexicon) -> Self {
        let Words {
            creature,
            creatures,
            destroyed,
            ..
        } = &lexicon.words;
        let removed = lexicon.removed();
        let chance = |noun: &str, event: String| Self {
            noun: noun.into(),
            short_noun: "chance",
            meaning: format!("the chance that {event}"),
            is_kindness: true,
            counted: None,
        };
        let mean = |noun: String, fate: String| Self {
            noun,
            short_noun: "number",
            meaning: format!("the average number of {creatures} {fate}"),
            is_kindness: true,
            counted: Some(Counted {
                one: creature.clone(),
                several: creatures.clone(),
                fate,
            }),
        };
        let in_all = |state: &str| {
            let fate = format!("{state} in an encounter");
            mean(format!("number {state} in all"), fate)
        };
        let at_once =
            |state: &str| format!("at least one {creature} is {state} by the first attempt");
        match metric {
            Metric::Success => chance("chance of success", at_once(&removed)),
            Metric::Destroy if *destroyed == Words::default().destroyed => {
                chance("chance to destroy", at_once(destroyed))
            }
            Metric::Destroy => chance(
                &format!("chance that any are {destroyed}"),
                at_once(destroyed),
            ),
            Metric::Affected => mean(
                format!("number {removed} at the first try"),
                format!("{removed} by the first attempt"),
            ),
            Metric::Cleared => chance(
                "chance to clear the group",
                format!("every {creature} is {removed} before the attempts run out"),
            ),
            Metric::Removed => in_all(&removed),
            Metric::Destroyed => in_all(destroyed),
            Metric::Attempts => Self {
                noun: "number of attempts".into(),
                short_noun: "number",
                meaning: "the average number of attempts in an encounter".into(),
                is_kindness: false,
                counted: Some(Counted {
                    one: "attempt".into(),
                    several: "attempts".into(),
                    fate: "made in an encounter".into(),
                }),
            },
            Metric::Denied => Self {
                noun: format!("share of rounds that the {creatures} lose"),
                short_noun: "share",
                meaning: format!("the share of the fight's rounds that the {creatures} lose"),
                is_kindness: true,
                counted: None,
            },
            // A rule's own result may be a curse as well as a blessing.
            Metric::Named(name) => Self {
                is_kindness: false,
                ..in_all(&lexicon.owner(name).noun(name))
            },
            Metric::Outcome(name) => {
                let title = lexicon.outcome(name.outcome());
                let event = format!("the first attempt's result is “{title}”");
                Self {
                    is_kindness: false,
                    ..chance(&format!("chance of the result “{title}”"), event)
                }
            }
        }
    }

    /// For a title, or the head of a row: `Chance of success`.
    pub fn heading(&self) -> String {
        capital(&self.noun)
    }

    /// The same where nothing else says that a mean is one: `Average number of attempts`.
    pub fn title(&self) -> String {
        match self.counted {
            Some(_) => format!("Average {}", self.noun),
            None => self.heading(),
        }
    }

    /// A clause that says how a figure has moved. `by` is such as `up to 10 points`, or `4.5`.
    pub fn moved(&self, by: &str, is_up: bool, is_one: bool) -> String {
        let Some(counted) = &self.counted else {
            return format!("the {} is {by} {}", self.noun, self.way(is_up));
        };
        let subject = match is_one {
            true => format!("{} is", counted.one),
            false => format!("{} are", counted.several),
        };
        format!("{by} {} {subject} {}", self.way(is_up), counted.fate)
    }

    pub fn way(&self, is_up: bool) -> &'static str {
        match (&self.counted, is_up) {
            (None, true) => "higher",
            (None, false) => "lower",
            (Some(_), true) => "more",
            (Some(_), false) => "fewer",
        }
    }
}
