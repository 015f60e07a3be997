//! Fits each table to the way that the rule's formulas look it up.

use std::collections::{HashMap, HashSet, VecDeque};

use super::LookupTable;
use super::band::{Heading, Unit};
use super::marks::dice_in;
use crate::dice::{Expr, ExprKind, Function, Given};
use crate::error::{Result, Span};
use crate::rule::{Input, Role, Rule, Setting};
use crate::text::same_name;

/// No ordinary key has more parts, counting those of the names in it.
const MOST_PARTS: usize = 100;

/// What is true of all of a table's lookups. A side is 0 for the rows, and 1 for the columns.
#[derive(Default)]
struct TableUsage {
    has_one_key: bool,
    /// The side whose key is a number that goes by level.
    level_side: Option<usize>,
    /// Whether an input that chooses among the table's kinds is the key of the columns.
    has_kinds_across: bool,
}

impl Rule {
    pub(in crate::rule) fn fit_tables(&mut self) -> Result<()> {
        let mut usages = self.table_usages();
        for (name, definition) in &mut self.definitions {
            if let Role::Table(table) = &mut definition.role {
                table.fit(&usages.remove(name).unwrap_or_default());
                table.check_cells()?;
            }
        }
        for at in 0..self.definitions.len() {
            let Role::Input(input) = &self.definitions[at].role else {
                continue;
            };
            if let Some(table) = input.row_of.as_ref().and_then(|(name, _)| self.table(name)) {
                let mut input = input.clone();
                let mut sizes = input.row_sizes.iter();
                let has_own_sizes = sizes.any(|size| self.is_by_designer(&size.span));
                table.inform(&mut input, has_own_sizes);
                self.definitions[at].role = Role::Input(input);
            }
        }
        for (at, tiers) in self.added_tiers() {
            if let Role::Input(input) = &mut self.definitions[at].role {
                input.one_of.extend(tiers);
            }
        }
        Ok(())
    }

    /// The creature input that chooses among a table's kinds.
    pub(crate) fn row_input(&self, table: &str) -> Option<&Input> {
        let mut inputs = self.inputs().map(|(_, input)| input);
        inputs.find(|input| input.row_of.as_ref().is_some_and(|(own, _)| own == table))
    }

    /// For each creature input with a list of words, the further rows that all its tables have.
    /// A row that a formula names is there for that formula.
    fn added_tiers(&self) -> HashMap<usize, Vec<Setting>> {
        let mut words = HashSet::from(["-".to_string()]);
        let mut seen = HashSet::new();
        let mut added: HashMap<usize, Vec<Setting>> = HashMap::new();
        for part in self.formulas().flat_map(Expr::walk) {
            let (table, key) = match &part.kind {
                ExprKind::Word(word) => {
                    words.insert(word.to_lowercase());
                    continue;
                }
                ExprKind::Lookup(name, keys) => (self.table(name), keys.first()),
                _ => continue,
            };
            if let Some(ExprKind::Name(name)) = key.map(|key| &key.kind)
                && let (Some(input), Some(table)) = (self.input(name), table)
                && input.creature
                && seen.insert((name, std::ptr::from_ref(table)))
                && matches!(input.one_of.first(), Some(Setting::Word(_)))
            {
                let rows =
                    Vec::from_iter(table.rows.iter().map(|row| Setting::Word(row.text.clone())));
                let at = self.definitions.get_index_of(name).expect("it is an input");
                let common = added.entry(at).or_insert_with(|| rows.clone());
                let is_among = |all: &[Setting], one: &Setting| {
                    all.iter()
                        .any(|other| same_name(&other.to_string(), &one.to_string()))
                };
                common.retain(|row| !is_among(&input.one_of, row) && is_among(&rows, row));
            }
        }
        for tiers in added.values_mut() {
            tiers.retain(|tier| !words.contains(&tier.to_string().to_lowercase()));
        }
        added
    }

    fn table_usages(&self) -> HashMap<String, TableUsage> {
        let mut lookups: HashMap<&String, Vec<&[Expr]>> = HashMap::new();
        for part in self.formulas().flat_map(Expr::walk) {
            if let ExprKind::Lookup(name, keys) = &part.kind {
                lookups.entry(name).or_default().push(keys);
            }
        }
        let usage = |(name, lookups): (&String, Vec<&[Expr]>)| {
            let keys_only = |side: usize, fits: &dyn Fn(&Expr) -> bool| {
                let is_so =
                    |keys: &&[Expr]| keys.len() == 2 && fits(&keys[side]) && !fits(&keys[1 - side]);
                lookups.iter().all(is_so)
            };
            let usage = TableUsage {
                has_one_key: lookups.iter().all(|keys| keys.len() == 1),
                level_side: (0..2).find(|&side| keys_only(side, &|key| self.is_level(key))),
                has_kinds_across: keys_only(1, &|key| self.is_kind_in(name, key)),
            };
            (name.clone(), usage)
        };
        lookups.into_iter().map(usage).collect()
    }

    /// Whether a key rests on the level, and can be no word.
    fn is_level(&self, key: &Expr) -> bool {
        let is_word = |part: &Expr| matches!(part.kind, ExprKind::Word(_) | ExprKind::Lookup(..));
        let results = |part| match self.parts_of(part) {
            parts if matches!(part.kind, ExprKind::Name(_)) => parts,
            parts if matches!(part.kind, ExprKind::Call(Function::If, _)) => {
                parts.into_iter().skip(1).collect()
            }
            _ => Vec::new(),
        };
        let is_level = |part: &Expr| matches!(part.kind, ExprKind::Given(Given::Level));
        reaches(key, is_level, |part| self.parts_of(part)) && !reaches(key, is_word, results)
    }

    /// The formulas directly inside one, or that a name stands for.
    fn parts_of<'r>(&'r self, formula: &'r Expr) -> Vec<&'r Expr> {
        match &formula.kind {
            ExprKind::Name(name) => {
                Vec::from_iter(self.definitions.get(name).and_then(|named| named.formula()))
            }
            _ => formula.parts(),
        }
    }

    fn is_kind_in(&self, table: &str, key: &Expr) -> bool {
        key.walk().any(|part| match &part.kind {
            ExprKind::Name(name) => {
                let row_of = self.input(name).and_then(|input| input.row_of.as_ref());
                row_of.is_some_and(|(own, _)| own == table)
            }
            _ => false,
        })
    }
}

/// The rule is not validated yet, so its names may run in a circle.
fn reaches<'r>(
    start: &'r Expr,
    is_wanted: impl Fn(&Expr) -> bool,
    next: impl Fn(&'r Expr) -> Vec<&'r Expr>,
) -> bool {
    let mut pending = VecDeque::from([start]);
    let parts = std::iter::from_fn(|| {
        let part = pending.pop_front()?;
        pending.extend(next(part));
        Some(part)
    });
    parts.take(MOST_PARTS).any(is_wanted)
}

impl LookupTable {
    /// The kinds in a table's text, for a rule that may have mistakes. `level_key` is which of a
    /// lookup's two keys is the level.
    pub fn kinds_in(text: &str, level_key: Option<usize>) -> Result<Vec<String>> {
        let mut table = Self::parse(text, &Span::whole("table", text))?;
        table.fit(&TableUsage {
            has_one_key: false,
            level_side: level_key,
            has_kinds_across: level_key == Some(0),
        });
        Ok(table.kinds().iter().map(|kind| kind.text.clone()).collect())
    }

    /// Doing it again changes nothing.
    fn fit(&mut self, usage: &TableUsage) {
        if usage.has_one_key && self.columns.len() > 1 {
            if self.rows.len() == 1 {
                self.transpose();
            }
            self.take_labels(&self.labels_beside_one());
        }
        if let Some(side) = usage.level_side {
            let [down, across] = [&self.rows, &self.columns].map(|side| self.likeness(side));
            // Labels are columns only while the levels run across.
            if down > across || down == across && side == 0 {
                self.transpose();
            }
            self.take_labels(&self.labels_among_bands());
            if side == 0 {
                self.transpose();
            }
        }
        self.has_dice = self.cells.iter().any(|cell| dice_in(cell).is_some());
        self.level_side = usage.level_side;
        self.has_kinds_across = usage.has_kinds_across;
        self.take_sizes_from_headings();
    }

    /// How much some headings look like levels.
    fn likeness(&self, headings: &[Heading]) -> u8 {
        let says_level = |heading: &Heading| {
            let is_ordinal = heading.text == "1st" || heading.text == "2nd";
            let is_under_level = Unit::named_in(&self.corner) == Some(Unit::Level);
            heading.unit == Some(Unit::Level) || is_ordinal && is_under_level
        };
        let has_bands = headings.iter().any(|heading| heading.band.is_some());
        if headings.iter().any(says_level) {
            2
        } else {
            u8::from(has_bands && !headings.iter().any(Heading::is_size))
        }
    }
}
