//! Which rows were asked for, by `--creature` and `--where`.

use indexmap::{IndexMap, IndexSet};

use super::Reading;
use super::cell::tidy;
use super::header::Header;
use super::limits::{MOST_ROWS, shortened};
use super::numeral::{plain, with_point};
use super::sheet::Row;
use crate::error::{Error, Result};
use crate::number;
use crate::text::same_name;

/// Every condition must hold.
pub struct Selection {
    names: Option<Condition>,
    filters: Vec<Condition>,
}

/// A column must hold any one of some values.
struct Condition {
    at: usize,
    heading: String,
    /// Each with whether a row has had it.
    values: Vec<(String, bool)>,
    /// What the column holds instead, for suggestions.
    others: IndexSet<String>,
}

impl Selection {
    pub fn new(sheet: &str, header: &Header, reading: &Reading) -> Result<Self> {
        let condition = |at, heading: &str| Condition {
            at,
            heading: heading.into(),
            values: Vec::new(),
            others: IndexSet::new(),
        };
        let mut names = None;
        for name in reading.creatures {
            let names = names.get_or_insert_with(|| condition(header.columns[0].at, "name"));
            names.values.push((tidy(name), false));
        }
        let mut filters = IndexMap::new();
        for (name, value) in reading.filters {
            let column = header.column(sheet, name)?;
            let filter = filters
                .entry(column.at)
                .or_insert_with(|| condition(column.at, &column.heading));
            filter.values.push((tidy(value), false));
        }
        Ok(Self {
            names,
            filters: filters.into_values().collect(),
        })
    }

    /// In a row whose cells have `slipped`, a value counts in any column, so that the row is
    /// warned about and not lost.
    pub fn takes(&mut self, row: &Row, slipped: bool) -> bool {
        let mut taken = true;
        for condition in self.names.iter_mut().chain(&mut self.filters) {
            taken &= condition.holds(row.text(condition.at).unwrap_or_default())
                || slipped && row.texts().any(|(_, text)| condition.holds(text));
        }
        taken
    }

    /// Once all the rows have been offered: whether each creature asked for was there.
    pub fn check_names(&self, sheet: &str) -> Result<()> {
        let Some(names) = &self.names else {
            return Ok(());
        };
        match names.values.iter().find(|(_, found)| !found) {
            Some((name, _)) => Err(
                Error::new(format!("{sheet} has no creature named `{name}`"))
                    .suggest(name, &names.others),
            ),
            None => Ok(()),
        }
    }

    /// Why no row was taken.
    pub fn why_none(&self, sheet: &str) -> Error {
        let unmet = |filter: &&Condition| filter.values.iter().all(|(_, found)| !found);
        match self.filters.iter().find(unmet) {
            Some(Condition {
                heading,
                values,
                others,
                ..
            }) => {
                let all: Vec<&str> = values.iter().map(|(value, _)| value.as_str()).collect();
                let wanted = all.join("` or `");
                Error::new(format!(
                    "no row of {sheet} has `{wanted}` under `{heading}`"
                ))
                .suggest(all[0], others)
            }
            None => Error::new(format!(
                "no row of {sheet} meets every --where and --creature at once"
            )),
        }
    }
}

impl Condition {
    fn holds(&mut self, text: &str) -> bool {
        let number = |text: &str| number::parse(&plain(&with_point(text)));
        let held = number(text);
        let mut holds = false;
        for (value, found) in &mut self.values {
            if same_name(value, text) || held.is_some() && held == number(value) {
                (*found, holds) = (true, true);
            }
        }
        if !text.is_empty() && self.others.len() < MOST_ROWS {
            self.others.insert(shortened(text));
        }
        holds
    }
}
