//! Which rows were asked for: by the values in their columns, and by name.

use indexmap::{IndexMap, IndexSet};

use super::Bestiary;
use super::header::Header;
use super::query::BestiaryQuery;
use super::row::CreatureRow;
use crate::creature::hit_dice::HitDice;
use crate::creature::names::is_near_name;
use crate::creature::numeral::{plain, with_point};
use crate::error::{Error, Result};
use crate::number;
use crate::phrase::{control, phrase};
use crate::spreadsheet::cell::tidy;
use crate::spreadsheet::limits::shortened;
use crate::spreadsheet::sheet::{SheetRow, Worksheet};
use crate::text::same_name;

/// The rows under a header, and which of them were asked for.
pub struct ChosenRows<'a> {
    /// Each with whether the filters take it.
    entries: Vec<(CreatureRow<'a>, bool)>,
    /// Each name that was asked for, and the entries that it stands for.
    called: Vec<(&'a str, Called)>,
}

impl<'a> ChosenRows<'a> {
    /// Each with the names that ask for it. The name of a row with a flaw is not trusted.
    pub fn chosen(&self) -> impl Iterator<Item = (&CreatureRow<'a>, Vec<&Called>)> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(at, (entry, is_taken))| {
            let all = self.called.iter().map(|(_, called)| called);
            let asking = all.filter(|called| called.places.binary_search(&at).is_ok());
            let asking: Vec<&Called> = asking.collect();
            let is_asked = self.called.is_empty() || !asking.is_empty() || entry.flaw.is_some();
            (*is_taken && is_asked).then_some((entry, asking))
        })
    }

    /// Refuses `vampire 12`, where the list has vampires of 7 to 9 HD.
    pub fn require_each_size(&self, bestiary: &Bestiary) -> Result<()> {
        let is_read = |number: usize| !bestiary.skipped.iter().any(|row| row.number == number);
        for (typed, called) in &self.called {
            let taken = called.places.iter().map(|&at| &self.entries[at]);
            let taken = taken.filter(|(_, is_taken)| *is_taken);
            let numbers: IndexSet<usize> = taken.map(|(entry, _)| entry.row.number).collect();
            let is_found = bestiary.creatures.iter().any(|(number, creature)| {
                numbers.contains(number) && called.has_size(creature.hit_dice)
            });
            if !is_found && numbers.first().is_some_and(|&number| is_read(number)) {
                return Err(no_creature(&bestiary.sheet, typed));
            }
        }
        Ok(())
    }
}

/// At least one row is chosen.
pub fn select<'a>(
    sheet: &Worksheet,
    body: &'a [SheetRow],
    header: &'a Header,
    reading: &BestiaryQuery<'a>,
) -> Result<ChosenRows<'a>> {
    let name = &sheet.name;
    let mut filters = Filters::new(name, header, reading.filters)?;
    let mut entries = Vec::new();
    for row in body {
        let entry = CreatureRow::new(row, header, sheet.origin);
        let slipped = entry.flaw.is_some();
        // A name that has slipped may be in any column.
        let is_asked = |(_, text): (usize, &str)| {
            let mut asked = reading.creatures.iter();
            asked.len() == 0 || asked.any(|typed| is_near_name(typed, text))
        };
        let is_taken = filters.take(row, slipped)
            && (!slipped || row.cells.is_empty() || row.texts().any(is_asked));
        entries.push((entry, is_taken));
    }
    let names = entries.iter().map(|(entry, _)| entry.name());
    let names: Vec<&str> = names.map(Option::unwrap_or_default).collect();
    let mut called = Vec::new();
    for typed in reading.creatures {
        let found = Called::among(&names, typed).ok_or_else(|| {
            let known = names.iter().filter(|name| !name.is_empty());
            let known: IndexSet<String> = known.map(|name| shortened(name)).collect();
            no_creature(name, typed).suggest(typed, known)
        })?;
        called.push((typed.as_str(), found));
    }
    let rows = ChosenRows { entries, called };
    if rows.chosen().next().is_none() {
        return Err(filters.why_none(name));
    }
    Ok(rows)
}

fn no_creature(sheet: &str, typed: &str) -> Error {
    Error::new(format!("{sheet} has no creature named `{typed}`"))
}

/// Every filter must hold.
struct Filters(Vec<Filter>);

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
    fn new(sheet: &str, header: &Header, asked: &[(String, String)]) -> Result<Self> {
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
    fn take(&mut self, row: &SheetRow, slipped: bool) -> bool {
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
    fn why_none(&self, sheet: &str) -> Error {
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
