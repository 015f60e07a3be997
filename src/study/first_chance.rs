//! Why an attempt has no chance: what the creature is, and the level that it would take.

use super::limits::MOST_LEVEL;
use super::options::Options;
use super::sweep::Sweep;
use crate::dice;
use crate::error::{Result, Span};
use crate::metric::Metric;
use crate::progress::Progress;
use crate::rule::Setting;

/// How many levels further up are tried.
const LEVELS_TRIED: i64 = 20;

pub struct FirstChance {
    /// The lowest higher level at which the first attempt can succeed.
    pub level: i64,
    /// The creature's inputs that take one of a list of words, such as its tier, with those words.
    pub traits: Vec<(String, String)>,
}

impl FirstChance {
    /// For a sweep of one encounter. `None` unless its first attempt is known to have no chance,
    /// and a higher level is known to be the first that has one.
    pub fn of(sweep: &Sweep, options: &Options, progress: Progress) -> Result<Option<Self>> {
        let (rule, cells) = (&sweep.rule, &sweep.cells);
        let (situation, _) = cells.situation(0);
        if !sweep.figure(0, &Metric::Success).is_impossible() || situation.foes.len() > 1 {
            return Ok(None);
        }
        let options = options.solving(&[Metric::Success]).glancing();
        let mut found = None;
        for level in situation.level + 1..=MOST_LEVEL.min(situation.level + LEVELS_TRIED) {
            let cells = cells.at_levels(&[level]);
            let success = match Sweep::run(rule, &cells, &options, progress) {
                Ok(sweep) => sweep.figure(0, &Metric::Success).clone(),
                Err(error) if error.is_stop() => return Err(error),
                Err(_) => break,
            };
            if !success.is_impossible() {
                found = success.is_possible().then_some(level);
                break;
            }
        }
        let word = |name: &str| {
            let formula = dice::parse(name, &Span::whole(name, name)).ok()?;
            match rule.fixed_value(&formula, &situation)? {
                Setting::Word(word) => Some((name.to_string(), word)),
                _ => None,
            }
        };
        let traits = rule
            .inputs()
            .filter(|(name, input)| input.creature && !input.one_of.is_empty() && rule.uses(name))
            .filter_map(|(name, _)| word(name));
        Ok(found.map(|level| Self {
            level,
            traits: traits.collect(),
        }))
    }
}
