//! Columns that only describe a table's rows, and what they say of creatures.

use num_traits::CheckedAdd;

use super::LookupTable;
use super::band::{Heading, HeadingBand, Unit};
use super::marks::{is_dash, is_figure};
use crate::creature::HitDice;
use crate::number::Number;
use crate::rule::rows::{NamedValue, RowSize};
use crate::rule::{Input, Setting};
use crate::text::same_name;

impl LookupTable {
    /// Among columns of levels, those that are named: any before the levels, and any of words.
    pub(super) fn labels_among_bands(&self) -> Vec<bool> {
        let Some(first) = self.columns.iter().position(|column| column.band.is_some()) else {
            return Vec::new();
        };
        let is_label = |(at, column): (usize, &Heading)| {
            // `l` is a slip, and `2-Jan` is a date.
            let is_name = column.text.len() > 1 && !column.text.contains(char::is_numeric);
            is_name && (at < first || self.is_descriptive(at))
        };
        self.columns.iter().enumerate().map(is_label).collect()
    }

    /// All but one column, if they all describe the rows.
    pub(super) fn labels_beside_one(&self) -> Vec<bool> {
        let labels = Vec::from_iter((0..self.columns.len()).map(|at| self.is_descriptive(at)));
        let is_one_left = labels.iter().filter(|&&is_label| !is_label).count() == 1;
        if is_one_left { labels } else { Vec::new() }
    }

    fn is_descriptive(&self, column: usize) -> bool {
        let mut cells = self.column(column);
        self.holds_sizes(column) || cells.all(|cell| is_dash(cell) || !is_figure(cell))
    }

    fn holds_sizes(&self, column: usize) -> bool {
        let says_so = |text: &String| Unit::named_in(text) == Some(Unit::HitDice);
        says_so(&self.columns[column].text) || self.column(column).all(says_so)
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &String> {
        self.cells.iter().skip(at).step_by(self.columns.len())
    }

    /// Takes these columns out, and keeps what they say.
    pub(super) fn take_labels(&mut self, is_label: &[bool]) {
        if !is_label.contains(&true) {
            return;
        }
        for at in (0..is_label.len()).filter(|&at| is_label[at]) {
            let labels = self.rows.iter().zip(self.column(at));
            if self.holds_sizes(at) {
                self.sizes = labels.filter_map(|(row, hd)| size(row, hd)).collect();
            } else {
                let named = Vec::from_iter(labels.flat_map(|(row, names)| examples(row, names)));
                self.examples.extend(named);
            }
        }
        drop_flagged(&mut self.cells, is_label);
        drop_flagged(&mut self.spans, is_label);
        drop_flagged(&mut self.columns, is_label);
    }

    /// The kinds' own headings are Hit Dice if they say so, or if the corner does. One may have a
    /// name too, as `Zombie (2 HD)` has.
    pub(super) fn take_sizes_from_headings(&mut self) {
        if !self.sizes.is_empty() {
            return;
        }
        let kinds = self.kinds().to_vec();
        let says_so = Unit::named_in(&self.corner) == Some(Unit::HitDice);
        let are_sizes = says_so || kinds.iter().any(Heading::is_size);
        for kind in &kinds {
            let bare = size(kind, &kind.text).filter(|_| are_sizes);
            let bare = bare.map(|own| (Unit::split_off(&kind.text).0, own));
            let Some((name, own)) = bare.or_else(|| named_size(kind)) else {
                continue;
            };
            self.sizes.push(own);
            if !same_name(&name, &kind.text) {
                self.examples.push(example(kind, &name));
            }
        }
    }

    /// Gives an input what the table says of its kinds, where the rule has said nothing.
    pub(super) fn inform(&self, input: &mut Input, has_own_sizes: bool) {
        if input.by_name.is_empty() {
            input.by_name.clone_from(&self.examples);
        }
        let usual = input.plain_default().map(|usual| usual.to_string());
        let is_kind = |name: &String| self.kinds().iter().any(|kind| same_name(&kind.text, name));
        if let Some(usual) = usual.filter(|usual| !is_kind(usual))
            && let Some(example) = self
                .examples
                .iter()
                .find(|one| same_name(&one.creature, &usual))
        {
            input.default = example.value.clone().formula(&input.default.span);
        }
        if self.sizes.is_empty() || has_own_sizes {
            return;
        }
        input.row_sizes.clone_from(&self.sizes);
        // Of several rows for one size, the first is the usual one.
        for (at, size) in self.sizes.iter().enumerate() {
            let is_second = self.sizes[..at]
                .iter()
                .any(|first| first.rank() == size.rank());
            let mut known = input.by_name_only.iter();
            if is_second && !known.any(|(row, _)| same_name(row, &size.row)) {
                input
                    .by_name_only
                    .push((size.row.clone(), size.span.clone()));
            }
        }
        if input.plain_default().is_some() {
            input.by_hit_dice = Some(input.default.span.clone());
        }
    }
}

impl Heading {
    /// `2 HD` or `2*`.
    pub(super) fn is_size(&self) -> bool {
        self.unit == Some(Unit::HitDice) || self.text.ends_with('*') && Self::is_numeric(&self.text)
    }
}

/// The flags repeat for each row.
fn drop_flagged<T>(items: &mut Vec<T>, flags: &[bool]) {
    let mut flags = flags.iter().cycle();
    items.retain(|_| flags.next() == Some(&false));
}

/// `None` for a word such as `Special`: that row goes by name alone.
fn size(row: &Heading, text: &str) -> Option<RowSize> {
    if let Ok(size) = RowSize::spelled(&row.text, &row.line, text) {
        return Some(size);
    }
    let band = HeadingBand::parse(&Unit::split_off(text).0)?;
    let half = Number::new(1, 2);
    let beyond = Number::from(i64::from(band.is_strict));
    let least = band
        .low
        .map_or(Some(half), |low| low.checked_add(&beyond))?;
    Some(RowSize {
        row: row.text.clone(),
        span: row.line.clone(),
        least: HitDice::new(least, 0).ok()?,
        most: band.high.map(|high| (high.max(half) - beyond).max(half)),
    })
}

fn named_size(kind: &Heading) -> Option<(String, RowSize)> {
    let (name, rest) = kind.text.split_at(kind.text.find(char::is_numeric)?);
    (Unit::named_in(rest) == Some(Unit::HitDice)).then_some(())?;
    let name = name.trim_end_matches([' ', '(', ',', ':']);
    let own = size(kind, rest.trim_end_matches(')'))?;
    Some((name.trim_end_matches(" or").into(), own))
}

fn examples<'a>(row: &'a Heading, names: &'a str) -> impl Iterator<Item = NamedValue> {
    let names = names.split([',', ';', '/']).map(str::trim);
    let names = names.filter(|name| name.starts_with(char::is_alphabetic));
    names.map(|name| example(row, name))
}

fn example(row: &Heading, name: &str) -> NamedValue {
    NamedValue {
        creature: name.into(),
        value: Setting::Word(row.text.clone()),
        span: row.line.clone(),
    }
}
