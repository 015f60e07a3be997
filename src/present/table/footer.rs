//! A sheet's small print.

use super::caption::against;
use super::layer::Layer;
use super::{Parts, SheetOptions, inputs, statement};
use crate::metric::Metric;
use crate::notes;
use crate::present::lexicon::Lexicon;
use crate::present::{legend, place};
use crate::rule::sentence;
use crate::study::axis::AxisName;
use crate::study::table::{Entries, Style, Tabulation};
use crate::text::{capital, joined, only_if, thousands};

/// What whoever asked for the sheet must know, wherever it is written.
pub fn notes(tabulation: &Tabulation, parts: Parts) -> Vec<String> {
    let mut notes = Vec::new();
    for entries in &tabulation.entries {
        let named = |note: String| format!("{}: {note}", entries.rule().name);
        notes.extend(notes::of_sweep(&entries.sweep));
        notes.extend(on_style(tabulation, entries).into_iter().map(named));
    }
    // The rest of the small print is told only where the sheet goes without it.
    if !parts.notes {
        notes.extend(scope(tabulation, &Layer::all(tabulation, 0, false)));
        for entries in &tabulation.entries {
            let left_out = notes::left_out(&entries.sweep);
            notes.extend(left_out.map(|note| named(tabulation, entries, &note)));
        }
        notes.extend(readings(tabulation));
    }
    notes.extend(assumed_unseen(tabulation, parts));
    notes
}

/// Whether the sheet itself says all that `notes` does.
pub fn states_notes(tabulation: &Tabulation, parts: Parts) -> bool {
    parts.notes && assumed_unseen(tabulation, parts).is_empty()
}

/// What the legend would have said is assumed, if the sheet goes without it.
fn assumed_unseen(tabulation: &Tabulation, parts: Parts) -> Vec<String> {
    if parts.legend {
        return Vec::new();
    }
    by_rule(tabulation, |entries| {
        let rule = entries.rule();
        let anywhere = rule.describe_within(statement::anywhere(rule, &entries.cells));
        let has_own_text = parts.text && anywhere.own_text().is_some();
        inputs::assumed(entries, &entries.describer(), has_own_text)
    })
}

/// How the cells differ from what was asked for.
fn on_style(tabulation: &Tabulation, entries: &Entries) -> Vec<String> {
    if tabulation.list.is_some() {
        return Vec::new();
    }
    let asked = tabulation.request.style;
    let mut notes = Vec::new();
    if entries.is_of_all_attempts {
        notes.push(
            "What an attempt does to a creature adds up, so the table counts all the attempts."
                .into(),
        );
    } else if asked.shows_rolls() && !entries.style.shows_rolls() {
        notes.push("No single roll decides, so the table gives percentages.".into());
    } else if asked == Style::Bands && entries.style != asked {
        notes.push("More than the roll decides the outcome, so the table has no bands.".into());
    }
    if let Some(trials) = entries.trials().map(thousands) {
        notes.push(format!(
            "The figures are estimates, from {trials} simulated trials each."
        ));
    }
    notes
}

/// Says whose a line is, if the sheet has several rules.
fn named(tabulation: &Tabulation, entries: &Entries, line: &str) -> String {
    match tabulation.entries.len() {
        1 => line.into(),
        _ => format!("{}. {line}", capital(&entries.rule().called())),
    }
}

pub fn lines(
    tabulation: &Tabulation,
    layers: &[Layer],
    sheet_options: &SheetOptions,
) -> Vec<String> {
    let Parts {
        notes: has_notes,
        credits,
        ..
    } = sheet_options.parts;
    let mut lines = Vec::from_iter(sheet_options.credit.clone());
    if has_notes {
        lines.extend(scope(tabulation, layers));
        for entries in &tabulation.entries {
            let mut notes = notes::assumptions(&entries.sweep);
            notes.extend(on_style(tabulation, entries));
            notes.extend(notes::left_out(&entries.sweep));
            lines.extend(notes.iter().map(|note| named(tabulation, entries, note)));
        }
        lines.extend(readings(tabulation));
    }
    if credits {
        // A licence asks for its credit even where the notes are left off.
        let is_owed = |entries: &Entries| has_notes || !entries.rule().licence.is_empty();
        lines.extend(by_rule(tabulation, |entries| {
            legend::credit(entries.rule()).filter(|_| is_owed(entries))
        }));
    }
    let command = sheet_options.made_with.as_ref();
    lines.extend(command.map(|command| format!("Made with: {command}")));
    lines
}

fn readings(tabulation: &Tabulation) -> Vec<String> {
    by_rule(tabulation, |entries| {
        let is_brief = entries
            .sweep
            .metrics
            .iter()
            .all(Metric::is_of_first_attempt);
        legend::how_it_is_read(entries.rule(), &entries.cells, !is_brief)
    })
}

/// A line for each rule, or one for them all if it is the same.
fn by_rule(tabulation: &Tabulation, line: impl Fn(&Entries) -> Option<String>) -> Vec<String> {
    let lines: Vec<_> = tabulation.entries.iter().map(line).collect();
    if lines.iter().all(|line| *line == lines[0]) {
        return Vec::from_iter(lines[0].clone());
    }
    let owned = tabulation.entries.iter().zip(lines);
    owned
        .filter_map(|(entries, line)| Some(named(tabulation, entries, &line?)))
        .collect()
}

/// The number of creatures and the axes that are not shown, where the figures could depend on them.
fn scope(tabulation: &Tabulation, layers: &[Layer]) -> Option<String> {
    let layout = &tabulation.layout;
    let cells = &layout.cells;
    let is_read = |name: &str| {
        layers.iter().any(|layer| {
            layer.metric().is_some() || layer.entries.describer().read_by_the_check().contains(name)
        })
    };
    let count = layout.fixed().find(|&axis| {
        cells.axes[axis].name == AxisName::Count
            && layers.iter().all(|layer| layer.metric().is_none())
            && is_read("count")
    });
    let against = count
        .map(|axis| against(cells, axis, 0))
        .unwrap_or_default();
    let is_telling = |axis: usize| cells.axes[axis].name != AxisName::Hd || is_read("hd");
    let lexicon = Lexicon::new(tabulation.entries.iter().map(Entries::rule));
    let alike = place::alike(cells, layout.alike(), &lexicon);
    let alike = only_if(layout.alike().any(is_telling), &alike);
    let line = sentence(&joined([&against, alike], "; "));
    (tabulation.list.is_none() && !line.is_empty()).then_some(line)
}
