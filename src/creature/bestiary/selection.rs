//! Which rows were asked for: by the values in their columns, and by name.

use indexmap::{IndexMap, IndexSet};

use super::header::Header;
use crate::creature::hit_dice::HitDice;
use crate::creature::names::is_near_name;
use crate::creature::numeral::{plain, with_point};
use crate::error::{Error, Result};
use crate::number;
use crate::phrase::{control, phrase};
use crate::spreadsheet::cell::tidy;
use crate::spreadsheet::limits::shortened;
use crate::spreadsheet::sheet::SheetRow;
use crate::text::same_name;

/// Every filter must hold.
pub struct Filters(Vec<Filter>);

/// A column must hold any one of some values.
struct Filter {
    at: usize,
    heading: String,
    values: Vec<String>,
    has_held: bool,
    /// What the column holds, for suggestions.
    seen: IndexSet<String>,
}

impl Filters {
    pub fn new(sheet: &str, header: &Header, asked: &[(String, String)]) -> Result<Self> {
        let mut filters = IndexMap::new();
        for (name, value) in asked {
            let (at, heading) = header.column(sheet, name)?;
            let filter = filters.entry(at).or_insert_with(|| Filter {
                at,
                heading: heading.into(),
                values: Vec::new(),
                has_held: false,
                seen: IndexSet::new(),
            });
            filter.values.push(tidy(value));
        }
        Ok(Self(filters.into_values().collect()))
    }

    /// In a row whose cells have `slipped`, a value counts in any column, so that the row is
    /// warned about and not lost.
    pub fn take(&mut self, row: &SheetRow, slipped: bool) -> bool {
        let mut taken = true;
        for filter in &mut self.0 {
            let text = row.text(filter.at).unwrap_or_default();
            let holds =
                filter.holds(text) || slipped && row.texts().any(|(_, text)| filter.holds(text));
            if !text.is_empty() {
                filter.seen.insert(shortened(text));
            }
            filter.has_held |= holds;
            taken &= holds;
        }
        taken
    }

    /// Why no row was taken.
    pub fn why_none(&self, sheet: &str) -> Error {
        let Some(unmet) = self.0.iter().find(|filter| !filter.has_held) else {
            return Error::new(phrase![
                format!("no row of {sheet} meets every "),
                control("where"),
                " and ",
                control("creature"),
                " at once"
            ]);
        };
        let values = unmet.values.join("` or `");
        let heading = &unmet.heading;
        Error::new(format!(
            "no row of {sheet} has `{values}` under `{heading}`"
        ))
        .suggest(&unmet.values[0], &unmet.seen)
    }
}

impl Filter {
    fn holds(&self, text: &str) -> bool {
        let number = |text: &str| number::parse(&plain(&with_point(text)));
        let held = number(text);
        let is_held =
            |value: &String| same_name(value, text) || held.is_some() && held == number(value);
        self.values.iter().any(is_held)
    }
}

/// The creatures that a typed name stands for.
pub struct Called {
    /// Their places among the names.
    pub places: Vec<usize>,
    /// The size that followed the name, as in `vampire 8`.
    size: Option<HitDice>,
}

impl Called {
    /// Those of exactly this name, or else those of a near one. Failing both, its last word may
    /// be Hit Dice.
    pub fn among(names: &[&str], typed: &str) -> Option<Self> {
        let named = |typed: &str, size| {
            let tests = [same_name, is_near_name];
            tests.into_iter().find_map(|is_same| {
                let places = (0..names.len()).filter(|&at| is_same(names[at], typed));
                let places: Vec<usize> = places.collect();
                (!places.is_empty()).then_some(Self { places, size })
            })
        };
        let typed = tidy(typed);
        named(&typed, None).or_else(|| {
            let (name, size) = typed.rsplit_once(' ')?;
            named(name, HitDice::parse(size).ok()?.first().copied())
        })
    }

    /// Asterisks count only where they were typed.
    pub fn has_size(&self, hit_dice: Option<HitDice>) -> bool {
        self.size.is_none_or(|size| {
            hit_dice.is_some_and(|theirs| {
                theirs.hd == size.hd && [0, theirs.specials].contains(&size.specials)
            })
        })
    }
}
