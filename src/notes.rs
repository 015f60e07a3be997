//! The notes on some figures, in words. The library and the program give the same ones.

use indexmap::{IndexMap, IndexSet};

use crate::rule::{Reason, Rule, heading};
use crate::study::notes::{Notes, TooLarge};
use crate::study::rows::NamedRow;
use crate::study::sweep::Sweep;
use crate::text::{counted, listed, same_name, thousands};

const MOST_NAMES: usize = 30;

pub fn of_sweep(sweep: &Sweep) -> Vec<String> {
    sentences(&sweep.rule, &Notes::of(sweep))
}

/// For whoever asked, who may have named several rules.
pub fn sentences(rule: &Rule, notes: &Notes) -> Vec<String> {
    let name = heading(&rule.called());
    let sentence = |note: Note| match note.whom {
        Some(whom) => format!("{name}, for {whom}: {}", note.text),
        None => format!("{name}: {}", note.text),
    };
    worded(rule, notes).into_iter().map(sentence).collect()
}

/// For the reader of a sheet, who has no way to set an input.
pub fn for_reader(sweep: &Sweep) -> Vec<String> {
    let rule = &sweep.rule;
    let sentence = |note: Note| {
        let mut advice = rule.inputs().map(|(name, _)| format!(" Set {name} "));
        let end = advice.find_map(|advice| note.text.find(&advice));
        let text = &note.text[..end.unwrap_or(note.text.len())];
        match note.whom {
            Some(whom) => format!("For {whom}: {text}"),
            None => text.into(),
        }
    };
    let notes = worded(rule, &Notes::of(sweep));
    notes.into_iter().map(sentence).collect()
}

struct Note {
    /// The creatures that it is about, unless it is about them all.
    whom: Option<String>,
    text: String,
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self { whom: None, text }
    }
}

fn worded(rule: &Rule, notes: &Notes) -> Vec<Note> {
    let mut worded = Vec::new();
    if notes.ignores_own_turn {
        let text = "The rule's own formula for the Turn number is not used, since the Turn \
                    numbers are given. To use it, choose Hit Dice and no Turn numbers.";
        worded.push(Note::from(text.to_string()));
    }
    worded.extend(rows(&notes.rows).into_iter().map(Note::from));
    for (&input, creatures) in &notes.guessed {
        worded.extend(guess(rule, rule.name_at(input), creatures, &notes.rows));
    }
    for (&too_large, &cells) in &notes.too_large {
        worded.push(format!("{} {}.", counted(cells, "cell"), passed(too_large)).into());
    }
    worded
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

/// Which row each creature took, and why. One that took a guessed row is named with the guess.
fn rows(rows: &[NamedRow]) -> Vec<String> {
    let is_its_own = |named: &NamedRow| {
        let row = named.taken.row.as_deref().unwrap_or_default();
        named.taken.reason != Reason::Default && same_name(row, &named.creature)
    };
    if !rows.is_empty() && rows.iter().all(is_its_own) {
        return vec!["Each creature takes the row of its own name.".into()];
    }
    let reasons = [
        (Reason::Column, "as the bestiary says"),
        (Reason::Name, "by name"),
        (Reason::HitDice, "by Hit Dice"),
    ];
    // A column that repeats the name has nothing more to say.
    let reason_for = |named: &NamedRow| match named.taken.reason {
        Reason::Column if is_its_own(named) => Reason::Name,
        reason => reason,
    };
    let sentence = |(reason, why)| {
        let taken = with_rows(rows.iter().filter(|named| reason_for(named) == reason));
        (!taken.is_empty()).then(|| format!("Rows taken {why}: {}.", some_of(taken)))
    };
    reasons.into_iter().filter_map(sentence).collect()
}

/// `Fog hound (Wraith)`. A creature with a range of Hit Dice may have several rows.
fn with_rows<'a>(rows: impl Iterator<Item = &'a NamedRow>) -> Vec<String> {
    let mut creatures: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    for named in rows {
        let row = named.taken.row.as_deref().unwrap_or("no row");
        creatures.entry(&named.creature).or_default().insert(row);
    }
    let with_row = |(creature, rows): (&str, IndexSet<&str>)| {
        let rows = Vec::from_iter(rows).join(" or ");
        if same_name(creature, &rows) {
            creature.into()
        } else {
            format!("{creature} ({rows})")
        }
    };
    creatures.into_iter().map(with_row).collect()
}

fn guess(rule: &Rule, name: &str, creatures: &IndexSet<String>, rows: &[NamedRow]) -> Option<Note> {
    let input = rule.input(name)?;
    let noun = rule.noun(name);
    let note = match (&input.note, input.plain_default()) {
        (Some(note), _) => rule.spell(&[], &[], |describer| describer.prose(note)),
        (None, Some(default)) => format!("No {noun} is given, so it is taken to be {default}."),
        (None, None) => format!("No {noun} is given, so the rule works one out."),
    };
    if creatures.is_empty() {
        return Some(note.into());
    }
    let whom = if input.row_of.is_some() && input.plain_default().is_none() {
        let is_guess =
            |named: &&NamedRow| named.taken.input == name && named.taken.reason == Reason::Default;
        with_rows(rows.iter().filter(is_guess))
    } else {
        Vec::new()
    };
    let whom = if whom.is_empty() {
        some_of(creatures)
    } else {
        some_of(whom)
    };
    Some(Note {
        whom: Some(whom),
        text: note,
    })
}

/// A list of names, cut short if it is long.
pub fn some_of(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > MOST_NAMES {
        let more = names.split_off(MOST_NAMES).len();
        names.push(format!("{} more", thousands(more)));
    }
    listed(names)
}
