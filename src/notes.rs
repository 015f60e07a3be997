//! The notes on some figures, in words. The library and the program give the same ones.

use indexmap::IndexSet;

use crate::rule::Rule;
use crate::study::notes::{Notes, TooLarge};
use crate::study::sweep::Sweep;
use crate::text::{counted, listed, thousands};

const MOST_NAMES: usize = 12;

pub fn of_sweep(sweep: &Sweep) -> Vec<String> {
    sentences(&sweep.rule, &Notes::of(sweep))
}

pub fn sentences(rule: &Rule, notes: &Notes) -> Vec<String> {
    let mut sentences = Vec::new();
    if notes.ignores_own_turn {
        sentences.push(format!(
            "{}: Its own formula for the Turn number is not used, since the Turn number is an \
             axis here. To use it, choose Hit Dice and no Turn numbers.",
            rule.name
        ));
    }
    for (&input, creatures) in &notes.guessed {
        sentences.extend(guess(rule, input, creatures));
    }
    for (&too_large, &cells) in &notes.too_large {
        sentences.push(format!(
            "{}: {} {}.",
            rule.name,
            counted(cells, "cell"),
            passed(too_large)
        ));
    }
    sentences
}

/// What became of work that was too large for the exact engine.
pub fn passed(too_large: TooLarge) -> String {
    let instead = if too_large.is_solved {
        "given without fractions"
    } else {
        "simulated"
    };
    format!(
        "passed the exact engine's limit of {}, and had to be {instead}",
        too_large.limit
    )
}

fn guess(rule: &Rule, input: usize, creatures: &IndexSet<String>) -> Option<String> {
    let note = rule.input(rule.name_at(input))?.note.as_ref()?;
    let note = rule.spell(&[], &[], |speller| speller.prose(note));
    if creatures.is_empty() {
        return Some(format!("{}: {note}", rule.name));
    }
    let mut names: Vec<String> = creatures.iter().take(MOST_NAMES).cloned().collect();
    if creatures.len() > MOST_NAMES {
        names.push(format!("{} more", thousands(creatures.len() - MOST_NAMES)));
    }
    Some(format!("{}, for {}: {note}", rule.name, listed(names)))
}
