//! The inputs that were left at their defaults, and so may decide which of some rules is ahead.

use indexmap::IndexMap;

use super::lexicon::Lexicon;
use super::table::unsaid;
use crate::study::sweep::Sweep;
use crate::text::{listed, listed_up_to};

const MOST_NAMED: usize = 3;

/// A sentence for each set of rules that assume the same, so that variants share one.
pub fn notes(sweeps: &[Sweep]) -> Vec<String> {
    let describers = sweeps.iter();
    let describers = describers.map(|sweep| sweep.rule.describe_within(sweep.cells.scope()));
    let describers = Vec::from_iter(describers);
    let mut holders: IndexMap<String, Vec<usize>> = IndexMap::new();
    for (at, Sweep { rule, cells, .. }) in sweeps.iter().enumerate() {
        for (name, value) in unsaid(rule, cells, &describers[at], false) {
            let is_shared =
                (describers.iter()).all(|other| other.assumed().any(|it| it == (name, value)));
            let mut variants = sweeps.iter().filter(|other| other.rule.title == rule.title);
            let is_varied = variants.any(|other| other.rule.input(name).is_some_and(|it| it.fixed));
            if !is_shared && !is_varied {
                let words = rule.setting_in_words(name, value);
                holders.entry(words).or_default().push(at);
            }
        }
    }
    let mut assumed: IndexMap<Vec<usize>, Vec<String>> = IndexMap::new();
    for (words, rules) in holders {
        assumed.entry(rules).or_default().push(words);
    }
    let lexicon = Lexicon::of_sweeps(sweeps);
    let sentence = |(rules, words): (Vec<usize>, Vec<String>)| {
        let names = listed_up_to(MOST_NAMED, rules.iter().map(|&rule| lexicon.name(rule)));
        format!("The figures for {names} assume {}.", listed(words))
    };
    assumed.into_iter().map(sentence).collect()
}
