//! A list of Turn numbers: a line for each creature, and no levels.

use indexmap::IndexMap;

use super::SheetOptions;
use super::labels::{axis_title, has_hit_dice, title_beside_turn};
use super::rolls::DASH;
use super::unread::NO_FIGURE;
use crate::number::{self, Number, printed};
use crate::render::document::{Entry, Tabular, Tone};
use crate::rule::{Setting, heading};
use crate::study::axis::Points;
use crate::study::rule_needs::stat_trait;
use crate::study::table::{Tabulation, TurnColumn, TurnList};
use crate::text::{capital, same_name};

const UNGROUPED: &str = "Others";

/// One creature's line.
struct ListLine {
    labels: Vec<Entry>,
    figures: Vec<Entry>,
    /// Its cell in the column of the bestiary that the list is grouped by.
    group: String,
    assumed: String,
}

/// One table, or one for each group.
pub fn tables(tabulation: &Tabulation, list: &TurnList, options: &SheetOptions) -> Vec<Tabular> {
    let labels = label_headings(tabulation, &options.stats);
    let figures = list.columns.iter();
    let figures = figures.map(|column| figure_heading(tabulation, column));
    let header: Vec<String> = labels.iter().cloned().chain(figures).collect();

    let mut groups: IndexMap<String, Tabular> = IndexMap::new();
    for line in lines(tabulation, list, options) {
        let caption = match (&options.group_by, line.group.as_str()) {
            (None, _) => String::new(),
            (Some(_), "") => UNGROUPED.into(),
            (Some(by), value) if !value.starts_with(char::is_alphabetic) => {
                format!("{} {value}", capital(by.trim()))
            }
            (Some(_), value) => capital(value),
        };
        let table = groups.entry(caption.to_lowercase()).or_insert(Tabular {
            caption,
            header: header.clone(),
            labels: labels.len(),
            ..Tabular::default()
        });
        table.rows.push([line.labels, line.figures].concat());
        table.assumed.push(line.assumed);
    }
    let mut tables: Vec<Tabular> = groups.into_values().collect();
    // Named groups keep the order of the list.
    let by = options.group_by.as_deref().map(|by| capital(by.trim()));
    tables.sort_by_key(|table| {
        let value = by.as_ref().and_then(|by| table.caption.strip_prefix(by));
        (table.caption == UNGROUPED, value.and_then(leading_number))
    });
    tables
}

fn leading_number(text: &str) -> Option<Number> {
    let mut parts = text.trim().split([' ', '*', '+', '–', 'd']);
    number::parse(parts.next()?)
}

fn label_headings(tabulation: &Tabulation, stats: &[String]) -> Vec<String> {
    let rule = tabulation.entries[0].rule();
    let first = &tabulation.layout.cells.axes[0];
    let name = matches!(first.points, Points::Creatures(_)).then(|| axis_title(rule, first));
    let hit_dice = (!has_hit_dice(stats)).then(|| "HD".into());
    let stats = stats.iter().map(|stat| stat.trim().into());
    name.into_iter().chain(hit_dice).chain(stats).collect()
}

fn figure_heading(tabulation: &Tabulation, column: &TurnColumn) -> String {
    let rule = tabulation.entries[column.rule].rule();
    let beside_turn = rule.beside_turn.as_ref().map(|(name, _)| name.as_str());
    let own = match column.name.as_deref() {
        Some("turn") => heading(&rule.words.turn),
        Some(name) if Some(name) == beside_turn => title_beside_turn(rule, name),
        Some(name) => heading(&rule.noun(name)),
        None => "Target".into(),
    };
    match tabulation.entries.len() {
        1 => own,
        _ => format!("{own} ({})", rule.called()),
    }
}

fn lines(tabulation: &Tabulation, list: &TurnList, options: &SheetOptions) -> Vec<ListLine> {
    let line = |(at, &cell): (usize, &usize)| {
        let foe = tabulation.layout.cells.situation(cell).0.foes[0];
        let stat = |place| {
            let name = stat_trait(place);
            let found = foe.traits.iter().find(|(known, _)| *known == name);
            found.map_or("", |(_, text)| text.trim())
        };
        let hit_dice = foe.hit_dice.map(|size| size.stat_line());
        let hit_dice = (!has_hit_dice(&options.stats)).then(|| hit_dice.unwrap_or_default());
        let labels = foe.name.map(String::from).into_iter().chain(hit_dice);
        let labels = labels.chain((0..options.stats.len()).map(|place| stat(place).into()));
        let figures = list.columns.iter();
        let figures = Vec::from_iter(figures.map(|column| entry(column.values[at].as_ref())));
        let assumed = tabulation.entries.iter();
        let assumed = assumed.map(|entries| entries.sweep.assumed(entries.worked(cell)));
        ListLine {
            labels: labels.map(Entry::from).collect(),
            group: match options.group_by.as_deref() {
                Some(by) if is_turn(by) => figures[0].text.clone(),
                _ => stat(options.stats.len()).into(),
            },
            figures,
            assumed: super::assumed::joined(assumed),
        }
    };
    let mut lines: Vec<ListLine> = list.lines.iter().enumerate().map(line).collect();
    for creature in tabulation.layout.cells.unread().iter().rev() {
        let mut labels = vec![Entry::default(); lines[0].labels.len()];
        labels[0] = creature.name.as_str().into();
        let unread = ListLine {
            labels,
            figures: vec![NO_FIGURE.into(); list.columns.len()],
            group: String::new(),
            assumed: creature.cause.clone(),
        };
        lines.insert(creature.after.min(lines.len()), unread);
    }
    lines
}

/// Whether a heading asks for the list's own numbers, and no column of the bestiary.
pub fn is_turn(heading: &str) -> bool {
    let heading = heading.trim();
    same_name(heading, "turn") || same_name(heading, "turn number")
}

fn entry(value: Option<&Setting>) -> Entry {
    match value {
        Some(Setting::Number(value)) => Entry {
            tone: Tone::Marked,
            ..Entry::figure(printed(*value), number::to_f64(*value))
        },
        Some(other) => heading(&other.exactly()).into(),
        None => DASH.into(),
    }
}
