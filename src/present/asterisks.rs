//! A formula against a book's table, creature by creature.

use super::figure;
use super::target::DASH;

use crate::metric::Metric;
use crate::number::{exactly, to_f64};
use crate::render::document::Document;
use crate::study::asterisks::{Adjustment, Asterisks};
use crate::study::compare::Pair;

use crate::text::{counted, listed};

pub fn add(document: &mut Document, pair: &Pair, asterisks: &Asterisks) {
    let adjustments = &asterisks.adjustments;
    let formula = asterisks.formula.rule.name();
    let book = asterisks.book.rule.name();
    if adjustments.iter().all(|it| it.needed.is_none()) {
        document.paragraph(format!(
            "No number of asterisks makes {formula} match {book} at every level, for any creature."
        ));
        return;
    }
    let creatures: Vec<(String, &Adjustment)> = pair.base.cells.axes[0]
        .labels()
        .into_iter()
        .zip(adjustments)
        .collect();
    let mut groups = indexmap::IndexMap::<String, Vec<&str>>::new();
    for (name, adjustment) in &creatures {
        groups.entry(shift(adjustment)).or_default().push(name);
    }
    let groups: Vec<_> = groups
        .iter()
        .map(|(shift, names)| format!("{shift} for {}", listed(names)))
        .collect();
    let matching = creatures
        .iter()
        .filter(|(_, it)| it.needed.as_ref().is_some_and(|it| it.destroy_matches))
        .count();
    let destruction = match matching {
        0 => "Even then, no creature's destruction matches at every level.".into(),
        some => format!(
            "With those, destruction matches at every level too for {}.",
            counted(some, "creature")
        ),
    };
    document.paragraph(format!(
        "With the asterisks as printed, success under {formula} against that under {book} is {}. \
         The table gives the asterisks that make success match at every level. {destruction}",
        groups.join("; ")
    ));
    let rows = creatures.iter().map(|(name, it)| {
        let needed = it.needed.as_ref();
        vec![
            name.clone(),
            it.printed.stat_line(),
            it.turn.map_or(DASH.into(), exactly),
            figure::size(pair.gaps_in(&Metric::Success, &it.cells).max * 100.0, 1),
            it.printed.specials.to_string(),
            needed.map_or("none match".into(), |it| it.specials.to_string()),
            needed
                .map_or(DASH, |it| if it.destroy_matches { "yes" } else { "no" })
                .into(),
        ]
    });
    let header = [
        "Creature",
        "HD",
        "Turn",
        "Worst gap",
        "Asterisks printed",
        "Asterisks needed",
        "Destruction matches",
    ];
    document.table(
        format!("The asterisks under which {formula} matches {book}"),
        &header,
        2,
        rows.collect(),
    );
}

/// How far the Turn number is from the one that would match.
fn shift(adjustment: &Adjustment) -> String {
    let Some(needed) = &adjustment.needed else {
        return "different, whatever the asterisks,".into();
    };
    let steps = needed
        .turn
        .zip(adjustment.turn)
        .map(|(needed, printed)| to_f64(needed) - to_f64(printed));
    let way = if steps > Some(0.0) {
        "easier"
    } else {
        "harder"
    };
    match steps.map(f64::abs) {
        _ if needed.specials == adjustment.printed.specials => "the same".into(),
        None | Some(0.0) => "different".into(),
        Some(1.0) => format!("one step {way}"),
        Some(steps) => format!("{steps} steps {way}"),
    }
}
