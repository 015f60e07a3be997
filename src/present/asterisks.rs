//! A formula against a book's table, creature by creature.

use indexmap::IndexMap;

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
        document.paragraph(sentences(asterisks).join(" "));
        table(document, asterisks);
    }
}

fn sentences(asterisks: &Asterisks) -> Vec<String> {
    let lexicon = Lexicon::of_sweeps([&asterisks.formula, &asterisks.book]);
    let formula = lexicon.name(0);
    let book = lexicon.name(1);
    let adjustments = &asterisks.adjustments;
    let mut groups: IndexMap<Shift, Vec<String>> = IndexMap::new();
    for adjustment in adjustments {
        let names = groups.entry(shift(adjustment)).or_default();
        names.push(adjustment.name.clone());
    }
    let same = groups.shift_remove(&Shift::Same).unwrap_or_default().len();
    let beyond = groups.shift_remove(&Shift::Beyond).unwrap_or_default();
    let all = counted(adjustments.len(), "kind");

    let mut sentences = vec![match same {
        0 => format!(
            "With the asterisks as printed, no kind has the same chance of success under {formula} as under {book}."
        ),
        _ => format!(
            "With the asterisks as printed, {same} of the {all} {} the same chance of success under {formula} as under {book}.",
            if same == 1 { "has" } else { "have" }
        ),
    }];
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
    let needed = adjustments
        .iter()
        .filter_map(|adjustment| adjustment.needed.as_ref());
    sentences.push(
        match needed.filter(|needed| needed.destroy_matches).count() {
            0 => "Even then, the chance to destroy differs at some level for every kind.".into(),
            matching => {
                format!("The chance to destroy then matches too, for {matching} of the {all}.")
            }
        },
    );
    sentences
}

fn table(document: &mut Document, asterisks: &Asterisks) {
    let lexicon = Lexicon::of_sweeps([&asterisks.formula, &asterisks.book]);
    let adjustments = &asterisks.adjustments;
    let destroy_matches =
        |adjustment: &Adjustment| Some(adjustment.needed.as_ref()?.destroy_matches);
    let has_destroy = adjustments
        .iter()
        .any(|adjustment| destroy_matches(adjustment) == Some(true));
    let row = |adjustment: &Adjustment| {
        let needed = adjustment.needed.as_ref();
        let mut row = vec![
            adjustment.name.clone(),
            adjustment.printed.stat_line(),
            shift(adjustment).said(),
            adjustment.printed.specials.to_string(),
            needed.map_or(DASH.into(), |needed| needed.specials.to_string()),
        ];
        row.extend(has_destroy.then(|| match destroy_matches(adjustment) {
            Some(true) => "yes".into(),
            Some(false) => "no".into(),
            None => DASH.into(),
        }));
        row
    };
    let mut header = vec!["Creature", "HD", "As printed", "Asterisks", "Needed"];
    header.extend(has_destroy.then_some("Destroys alike"));
    document.table(
        format!(
            "The asterisks that make {} match {}",
            lexicon.name(0),
            lexicon.name(1)
        ),
        &header,
        3,
        adjustments.iter().map(row).collect(),
    );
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
