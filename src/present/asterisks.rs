//! A formula against a book's table, creature by creature.

use indexmap::IndexMap;

use super::builder::TableBuilder;
use super::figure::DASH;
use super::lexicon::Lexicon;
use crate::number::{Number, exactly};
use crate::render::document::Document;
use crate::study::asterisks::{Adjustment, Asterisks};
use crate::text::{counted, listed};

/// How a creature fares under the formula, with the asterisks that it has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shift {
    Same,
    /// By how much its Turn number would have to rise.
    Steps(Number),
    Other,
    Beyond,
}

/// Adds nothing if there is nothing that asterisks could mend.
pub fn add(document: &mut Document, asterisks: &Asterisks) {
    let is_mended = |adjustment| matches!(shift(adjustment), Shift::Steps(_) | Shift::Other);
    if asterisks.adjustments.iter().any(is_mended) {
        let lexicon = Lexicon::of_sweeps([&asterisks.formula, &asterisks.book]);
        let (formula, book) = (lexicon.name(0), lexicon.name(1));
        document.paragraph(sentences(&asterisks.adjustments, formula, book).join(" "));
        let caption = format!("The asterisks that make {formula} match {book}");
        table(&asterisks.adjustments).add_to(document, &caption);
    }
}

fn sentences(adjustments: &[Adjustment], formula: &str, book: &str) -> Vec<String> {
    let mut groups: IndexMap<Shift, Vec<String>> = IndexMap::new();
    for adjustment in adjustments {
        let names = groups.entry(shift(adjustment)).or_default();
        names.push(adjustment.name.clone());
    }
    let same = groups.shift_remove(&Shift::Same).unwrap_or_default().len();
    let beyond = groups.shift_remove(&Shift::Beyond).unwrap_or_default();
    let all = counted(adjustments.len(), "kind");

    let so_many = match same {
        0 => "no kind has".into(),
        1 => format!("1 of the {all} has"),
        _ => format!("{same} of the {all} have"),
    };
    let mut sentences = vec![format!(
        "With the asterisks as printed, {so_many} the same chance of success under {formula} as under {book}."
    )];
    for (shift, names) in &groups {
        let verb = if names.len() == 1 { "comes" } else { "come" };
        sentences.push(format!("{} {verb} out {}.", some(names), shift.said()));
    }
    if !groups.is_empty() {
        sentences.push("The asterisks below put that right at every level.".into());
    }
    if !beyond.is_empty() {
        sentences.push(format!(
            "No number of asterisks makes {} match.",
            some(&beyond)
        ));
    }
    let matching = adjustments
        .iter()
        .filter(|it| destroys_alike(it) == Some(true));
    sentences.push(match matching.count() {
        0 => "Even then, the chance to destroy differs at some level for every kind.".into(),
        some => format!("The chance to destroy then matches too, for {some} of the {all}."),
    });
    sentences
}

/// `None` if no number of asterisks would do.
fn destroys_alike(adjustment: &Adjustment) -> Option<bool> {
    Some(adjustment.needed.as_ref()?.destroy_matches)
}

fn table(adjustments: &[Adjustment]) -> TableBuilder<'_, Adjustment> {
    let mut table = TableBuilder::new(adjustments);
    table.labels("Creature", |it| it.name.clone());
    table.labels("HD", |it| it.printed.stat_line());
    table.labels("As printed", |it| shift(it).said());
    table.figures("Asterisks", |it| it.printed.specials.to_string());
    table.figures("Needed", |it| match &it.needed {
        Some(needed) => needed.specials.to_string(),
        None => DASH.into(),
    });
    if adjustments
        .iter()
        .any(|it| destroys_alike(it) == Some(true))
    {
        table.figures("Destroys alike", |it| match destroys_alike(it) {
            Some(true) => "yes",
            Some(false) => "no",
            None => DASH,
        });
    }
    table
}

fn some(names: &[String]) -> String {
    const MOST_NAMES: usize = 8;
    match names.len() {
        ..=MOST_NAMES => listed(names),
        all => format!(
            "{} and {} others",
            names[..MOST_NAMES - 2].join(", "),
            all + 2 - MOST_NAMES
        ),
    }
}

fn shift(adjustment: &Adjustment) -> Shift {
    let Some(needed) = &adjustment.needed else {
        return Shift::Beyond;
    };
    if needed.specials == adjustment.printed.specials {
        return Shift::Same;
    }
    match needed.turn.zip(adjustment.turn) {
        Some((needed, printed)) if needed != printed => Shift::Steps(needed - printed),
        _ => Shift::Other,
    }
}

impl Shift {
    fn said(self) -> String {
        let steps = match self {
            Self::Same => return "the same".into(),
            Self::Other | Self::Beyond => return "different".into(),
            Self::Steps(steps) => steps,
        };
        let way = if steps > Number::ZERO {
            "easier"
        } else {
            "harder"
        };
        match steps.max(-steps) {
            steps if steps == Number::ONE => format!("one step {way}"),
            steps => format!("{} steps {way}", exactly(steps)),
        }
    }
}
