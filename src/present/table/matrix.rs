//! One rule's entries in rows and columns, with the labels that a reader needs beside them.

use super::entries;
use crate::number::exactly;
use crate::present::legend;
use crate::render::document::{Entry, Tabular};
use crate::study::axis::{AxisName, Points};
use crate::study::layout::Layout;
use crate::study::table::{Entries, Style};
use crate::text::{capital, joined};

pub struct Matrix<'a> {
    pub entries: &'a Entries,
    pub layout: &'a Layout,
    pub layer: usize,
    pub merge: bool,
    pub places: i32,
}

/// Something that is the same all along a row or a column, such as a creature's Turn number.
struct Fact {
    title: String,
    labels: Vec<String>,
}

impl Matrix<'_> {
    pub fn table(&self, panel: usize, names_rule: bool) -> Tabular {
        let Layout {
            ref cells,
            rows: down,
            columns: across,
            ..
        } = *self.layout;
        let text = |cell| entries::text(self.entries, self.layer, cell, self.places);
        let figures: Vec<Vec<String>> = self
            .layout
            .matrix(panel)
            .map(|row| row.map(text).collect())
            .collect();
        let (mut spanner, mut headings) = (
            cells.axes[across].title().to_string(),
            cells.axes[across].labels(),
        );
        if self.merge {
            let last = headings.len() - 1;
            let repeats = (0..last)
                .rev()
                .take_while(|&at| figures.iter().all(|row| row[at] == row[last]))
                .count();
            let merged = headings.split_off(last - repeats);
            headings.push(self.merged_heading(&merged, panel));
        }
        if let (Some(fact), false) = (self.facts(across, down, panel).pop(), self.merge) {
            spanner = format!("{spanner} ({})", fact.title);
            headings = headings
                .iter()
                .zip(fact.labels)
                .map(|(heading, label)| format!("{heading} ({label})"))
                .collect();
        }
        let mut labels = vec![Fact {
            title: cells.axes[down].title().into(),
            labels: cells.axes[down].labels(),
        }];
        if let Points::Creatures(creatures) = &cells.axes[down].points {
            // Their Hit Dice, in the next column, tell those of one name apart.
            labels[0].labels = creatures
                .iter()
                .map(|creature| creature.name.clone())
                .collect();
        }
        labels.extend(self.facts(down, across, panel));
        let rows = figures.iter().enumerate().map(|(at, row)| {
            labels
                .iter()
                .map(|fact| &fact.labels[at])
                .chain(row[..headings.len()].iter())
                .map(Entry::from)
                .collect()
        });
        Tabular {
            caption: self.caption(panel, names_rule),
            spanner,
            labels: labels.len(),
            rows: rows.collect(),
            header: labels
                .into_iter()
                .map(|fact| fact.title)
                .chain(headings)
                .collect(),
        }
    }

    fn caption(&self, panel: usize, names_rule: bool) -> String {
        let (cells, entries) = (&self.layout.cells, self.entries);
        let metric = &entries.sweep.metrics[self.layer];
        let what = match entries.style {
            Style::Target => String::new(),
            Style::Percent if metric.is_chance() => format!("{} (%)", metric.name()),
            _ => metric.name().into(),
        };
        // The footer has the number of creatures, which seldom bears on the first roll.
        let fixed = self.layout.fixed().filter(|&axis| {
            cells.axes[axis].name != AxisName::Count || entries.style != Style::Target
        });
        let place = cells.describe(panel, self.layout.further.iter().copied().chain(fixed));
        match names_rule {
            true => joined(
                [&entries.sweep.rule.name, &joined([&what, &place], ", ")],
                ": ",
            ),
            false => capital(&joined([&what, &place], ", ")),
        }
    }

    /// `11+` only if the column is the same at every higher level.
    fn merged_heading(&self, merged: &[String], panel: usize) -> String {
        let numbers: Option<Vec<i64>> = merged.iter().map(|label| label.parse().ok()).collect();
        let is_run = numbers.is_some_and(|numbers| {
            numbers
                .windows(2)
                .all(|pair| pair[0].checked_add(1) == Some(pair[1]))
        });
        match merged {
            [first, ..] if is_run && self.entries.open_ended[self.layer].contains(&panel) => {
                format!("{first}+")
            }
            [first, .., last] if is_run => format!("{first}–{last}"),
            _ => merged.join(", "),
        }
    }

    /// What goes with each value of `axis`, whatever the value of `other`.
    fn facts(&self, axis: usize, other: usize, panel: usize) -> Vec<Fact> {
        let (cells, sweep, rule) = (
            &self.layout.cells,
            &self.entries.sweep,
            &self.entries.sweep.rule,
        );
        let fact = |title: &str, of: &dyn Fn(usize) -> Option<String>| {
            let steady = |start| {
                of(start).filter(|first| {
                    cells
                        .line(other, start)
                        .all(|it| of(it).as_ref() == Some(first))
                })
            };
            Some(Fact {
                title: title.into(),
                labels: cells.line(axis, panel).map(steady).collect::<Option<_>>()?,
            })
        };
        let turn = |cell| sweep.at(cell).turn.filter(|_| sweep.at(cell).reads_turn);
        let name = &cells.axes[axis].name;
        let mut facts = Vec::new();
        if let Points::Creatures(creatures) = &cells.axes[axis].points
            && crate::study::roster::reads_hit_dice(rule, cells)
        {
            facts.extend(fact("HD", &|cell| {
                let hit_dice = creatures[cells.along(axis, cell)].hit_dice;
                Some(hit_dice.map(|size| size.stat_line()).unwrap_or_default())
            }));
        }
        if matches!(name, AxisName::Creature | AxisName::Hd | AxisName::Specials)
            && cells.axis(&AxisName::Turn).is_none()
        {
            facts.extend(fact("Turn", &|cell| turn(cell).map(exactly)));
        }
        if let (Some((value, _)), true) = (
            &rule.beside_turn,
            *name == AxisName::Turn || facts.iter().any(|it| it.title == "Turn"),
        ) {
            let title = rule.definitions[value]
                .about
                .as_ref()
                .map(|_| legend::spell(rule, cells, |it| it.about(value)));
            let beside = |cell| {
                Some(
                    rule.fixed_value(rule.value(value)?, &cells.situation(cell).0)?
                        .exactly(),
                )
            };
            facts.extend(fact(title.as_ref().unwrap_or(value), &beside));
        }
        facts
    }
}
