//! Which row of a book's table a creature takes, or what value of another input, and why.

use super::bind::Foe;
use super::{Input, Role, Rule, Setting};
use crate::creature::{Assumption, HitDice, HitDiceSpelling, is_near_name};
use crate::dice::Expr;
use crate::error::{Result, Span};
use crate::number::{Number, to_f64};
use crate::text::same_name;

/// What a table's formulas are given for a creature that has no row.
const NO_ROW: &str = "-";

/// The Hit Dice that a row stands for in its book.
#[derive(Clone, Debug)]
pub struct RowSize {
    pub row: String,
    pub span: Span,
    pub least: HitDice,
    /// `None` for `9+`.
    pub most: Option<Number>,
}

/// What a rule gives an input for a creature of some name.
#[derive(Clone, Debug)]
pub struct NamedValue {
    pub creature: String,
    pub value: Setting,
    pub span: Span,
}

/// Why a creature has the value that it has for one of a rule's inputs.
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    Column,
    /// The input's `from`.
    OtherInputs,
    Name,
    /// A row that is meant for quite another size, in a rule that has no better.
    FarName,
    HitDice,
    Default,
}

/// A value that a figure rests on: a table's row, or one that the user did not give.
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
#[derive(Clone, Debug, PartialEq)]
pub struct Basis {
    /// Which of the situation's foes.
    pub foe: usize,
    /// The input's definition.
    pub input: usize,
    pub reason: Reason,
    /// `None` for no row.
    pub value: Option<Box<str>>,
}

impl RowSize {
    /// For a row that stands for these Hit Dice.
    pub(super) fn spelled(row: &str, span: &Span, hit_dice: &str) -> Result<Self> {
        let sizes = HitDiceSpelling::read(hit_dice)?;
        let is_open = sizes.assumption == Some(Assumption::LeastOfMore);
        Ok(Self {
            row: row.into(),
            span: span.clone(),
            least: sizes.all[0],
            most: sizes.all.last().filter(|_| !is_open).map(|last| last.hd),
        })
    }

    pub(super) fn rank(&self) -> (Number, i64) {
        (self.least.hd, self.least.specials)
    }

    /// Editions differ by a Hit Die or so, and still mean the same creature.
    fn is_far_from(&self, hd: Number) -> bool {
        let nearest = hd.max(self.least.hd);
        let nearest = self.most.map_or(nearest, |most| nearest.min(most));
        let (low, high) = (to_f64(hd.min(nearest)), to_f64(hd.max(nearest)));
        high - low >= 3.0 || high - low >= 2.0 && high >= 1.5 * low
    }
}

impl Basis {
    pub(super) fn shown(value: &Setting) -> Option<Box<str>> {
        let text = value.to_string();
        (text != NO_ROW).then(|| text.into())
    }
}

impl Rule {
    /// What a creature's name, or else its size, makes of an input that nobody has given.
    pub(super) fn by_name_or_size(&self, input: &Input, foe: &Foe) -> Option<(Setting, Reason)> {
        let named = foe
            .name
            .and_then(|name| self.by_name(input, name, foe.hit_dice));
        named.or_else(|| {
            let goes_by_size = foe.turn.is_none() && self.goes_by_hit_dice(input);
            let row = row_by_size(input, foe.hit_dice.filter(|_| goes_by_size)?);
            Some((Setting::Word(row.into()), Reason::HitDice))
        })
    }

    pub(super) fn by_name(
        &self,
        input: &Input,
        creature: &str,
        hit_dice: Option<HitDice>,
    ) -> Option<(Setting, Reason)> {
        let listed = value_for(&input.by_name, creature);
        if input.row_of.is_none() {
            return Some((listed?.clone(), Reason::Name));
        }
        let rows = self.choices(input);
        let row_called = |name: &str| best_match(rows.iter(), name, Setting::to_string);
        let row = row_called(creature).or_else(|| row_called(&listed?.to_string()))?;
        let size = input.size_of(&row.to_string());
        let is_far = size
            .zip(hit_dice)
            .is_some_and(|(size, own)| size.is_far_from(own.hd));
        let has_better = input.by_hit_dice.is_some() && input.plain_default().is_none();
        match (is_far, has_better) {
            (false, _) => Some((row.clone(), Reason::Name)),
            (true, false) => Some((row.clone(), Reason::FarName)),
            (true, true) => None,
        }
    }

    /// An input's `from`, unless a variant has taken the names in it for something else.
    pub(super) fn derivation<'i>(&self, input: &'i Input) -> Option<&'i Expr> {
        let from = input.from.as_ref()?;
        self.creature_inputs_in(from).next().map(|_| from)
    }

    pub(crate) fn creature_inputs_in<'e>(
        &self,
        formula: &'e Expr,
    ) -> impl Iterator<Item = &'e str> {
        let is_creatures = |name: &&str| self.input(name).is_some_and(|input| input.creature);
        formula.names().filter(is_creatures)
    }

    /// A variant that changes the input's formula, or anything that the formula names, means
    /// that formula to be used.
    pub(super) fn goes_by_hit_dice(&self, input: &Input) -> bool {
        let Some(asked) = &input.by_hit_dice else {
            return false;
        };
        let named = input.default.names();
        let named = named.filter_map(|name| self.definitions.get(name));
        let spans = named.map(|definition| match &definition.role {
            Role::Value { formula, .. } => &formula.span,
            _ => &definition.span,
        });
        let mut spans = spans.chain([&input.default.span]);
        spans.all(|span| self.layer_of(span) <= self.layer_of(asked))
    }

    /// How late this was laid over the rule: the usual Turn number, each file, and then settings.
    fn layer_of(&self, span: &Span) -> usize {
        match self.place_of_file(span) {
            Some(file) => 1 + file,
            None if self.is_by_designer(span) => usize::MAX,
            None => 0,
        }
    }

    /// Refuses what an input says of creatures, if it could never apply.
    pub(super) fn validate_by_creature(&self, name: &str, input: &Input) -> Result<()> {
        // A variant may replace the table of a built-in rule with one that has other rows.
        let rows: Vec<String> = self.choices(input).iter().map(Setting::to_string).collect();
        let sizes = input.row_sizes.iter().map(|size| (&size.row, &size.span));
        let name_only = input.by_name_only.iter().map(|(row, span)| (row, span));
        for (row, span) in sizes.chain(name_only) {
            if self.is_by_designer(span) && !rows.iter().any(|known| same_name(known, row)) {
                let cause = format!("the table has no row `{row}`");
                return Err(span.error(cause).suggest(row, &rows));
            }
        }
        for NamedValue { value, span, .. } in &input.by_name {
            if self.is_by_designer(span) {
                let vetted = self.setting(name, &value.exactly());
                vetted.map_err(|error| error.at(span))?;
            }
        }
        for NamedValue { value, span, .. } in &input.against {
            let vetted = self.setting(name, &value.exactly());
            vetted.map_err(|error| error.at(span))?;
        }
        match &input.from {
            Some(from) if self.is_by_designer(&from.span) && self.derivation(input).is_none() => {
                let cause = "`from` names no input of [creature], so it would never be used";
                Err(from.span.error(cause).help("write it as `formula`"))
            }
            _ => Ok(()),
        }
    }
}

impl Input {
    /// Whether it has another value against some creatures.
    pub(crate) fn singles_out(&self) -> bool {
        !self.against.is_empty() || !self.plus_against.is_empty()
    }

    pub(crate) fn against(&self, creature: &str) -> Option<&Setting> {
        value_for(&self.against, creature)
    }

    pub(crate) fn plus_against(&self, creature: &str) -> Option<&Setting> {
        value_for(&self.plus_against, creature)
    }

    /// The Hit Dice that take each row, from the lowest up: `up to 1`, `2*`, `7–9`, `10+`.
    pub(crate) fn ladder(&self) -> Vec<(String, Option<&str>)> {
        let mut rungs = Vec::from_iter(self.rungs());
        rungs.sort_by_key(|size| size.rank());
        rungs.reverse();
        rungs.dedup_by_key(|size| size.rank());
        rungs.reverse();
        let top = rungs
            .iter()
            .try_fold(Number::ZERO, |top, size| Some(top.max(size.most?)));
        let rung = |(at, size): (usize, &&RowSize)| {
            let most = rungs
                .get(at + 1)
                .map(|next| next.least.hd.ceil() - 1)
                .or(top);
            match most {
                None => format!("{}+", size.least),
                Some(most) if at == 0 => format!("Up to {}", most.max(size.least.hd)),
                Some(most) if most > size.least.hd => format!("{}–{most}", size.least),
                Some(_) => size.least.to_string(),
            }
        };
        let named = rungs
            .iter()
            .enumerate()
            .map(rung)
            .zip(&rungs)
            .map(|(sizes, size)| (sizes, Some(size.row.as_str())));
        named
            .chain(top.map(|top| (format!("{}+", top.floor() + 1), None)))
            .collect()
    }

    /// The rows that a creature can take by its size.
    fn rungs(&self) -> impl Iterator<Item = &RowSize> {
        self.row_sizes.iter().filter(|size| {
            let mut name_only = self.by_name_only.iter();
            !name_only.any(|(row, _)| same_name(row, &size.row))
        })
    }

    pub(crate) fn size_of(&self, row: &str) -> Option<&RowSize> {
        self.row_sizes.iter().find(|size| same_name(&size.row, row))
    }
}

fn value_for<'v>(values: &'v [NamedValue], creature: &str) -> Option<&'v Setting> {
    let named = best_match(values.iter(), creature, |named| named.creature.clone());
    named.map(|named| &named.value)
}

/// The one of that very name, or else one whose name is near it.
fn best_match<'a, T>(
    all: impl Iterator<Item = &'a T> + Clone,
    name: &str,
    name_of: impl Fn(&T) -> String,
) -> Option<&'a T> {
    let find =
        |is_same: fn(&str, &str) -> bool| all.clone().find(|one| is_same(&name_of(one), name));
    find(same_name).or_else(|| find(is_near_name))
}

/// The highest row that a creature's whole Hit Dice and asterisks reach. One below them all
/// takes the lowest, and one above them all has none.
fn row_by_size(input: &Input, hit_dice: HitDice) -> &str {
    let ladder = || input.rungs();
    let whole = if hit_dice.hd < Number::ONE {
        hit_dice.hd
    } else {
        hit_dice.hd.floor()
    };
    let is_below = |size: &RowSize| size.most.is_some_and(|most| most < whole);
    if ladder().all(is_below) {
        return NO_ROW;
    }
    let rank = |size: &&RowSize| size.rank();
    let reached = ladder().filter(|size| rank(size) <= (whole, hit_dice.specials));
    let size = reached.max_by_key(rank).or(ladder().min_by_key(rank));
    size.map_or(NO_ROW, |size| &size.row)
}
