//! What a roll has to show, written as turning tables print it.

use crate::metric::Figure;
use crate::number::{Number, printed};
use crate::present::figure;
use crate::render::document::{Entry, Tone};
use crate::rule::number_and_mark;
use crate::study::faces::Needs;
use crate::study::table::{CellTarget, Play, Rolls};

pub use crate::present::figure::DASH;

/// `3–5`.
pub fn run(low: Number, high: Number) -> String {
    match low == high {
        true => printed(low),
        false if low < Number::ZERO => between(low, high),
        false => format!("{}–{}", printed(low), printed(high)),
    }
}

/// `3 to 5`.
pub fn between(low: Number, high: Number) -> String {
    match low == high {
        true => printed(low),
        false => format!("{} to {}", printed(low), printed(high)),
    }
}

/// `3+`, or `≤55`.
pub fn short(needs: Needs) -> String {
    match needs {
        Needs::Never => DASH.into(),
        Needs::Always => "T".into(),
        Needs::AtLeast(least) => format!("{}+", printed(least)),
        Needs::AtMost(most) => format!("≤{}", printed(most)),
        Needs::Between(low, high) => between(low, high),
    }
}

/// `3 or more`.
pub fn long(needs: Needs) -> String {
    match needs {
        Needs::AtLeast(least) => format!("{} or more", printed(least)),
        Needs::AtMost(most) => format!("{} or less", printed(most)),
        other => short(other),
    }
}

/// What a cell prints, in parts.
#[derive(Clone, Copy, PartialEq)]
pub enum CellPrint {
    /// No roll matters: `T`, `D` or a dash.
    Certain(Tone),
    /// The roll that is needed, and the roll that destroys, if any does.
    Rolled(Needs, Option<Needs>),
    /// A roll that destroys whenever it succeeds, or a save whose failure always does.
    Deadly(Needs),
    /// No single roll decides.
    Chance,
}

impl CellPrint {
    pub fn of(rolls: &Rolls, play: &Play) -> Self {
        let Some(CellTarget { needs, destroy }) = rolls.target(play) else {
            return Self::Chance;
        };
        let (fails, succeeds) = match rolls.is_of_saves() {
            true => (Needs::Always, Needs::Never),
            false => (Needs::Never, Needs::Always),
        };
        let destroys = destroy.filter(|destroy| destroy.is_rolled());
        let is_deadly = || play.needs(|follows| follows.affects) == destroy;
        match destroy {
            _ if needs == fails => Self::Certain(Tone::Cannot),
            Some(Needs::Always) => Self::Certain(Tone::Destroys),
            _ if needs == succeeds && destroys.is_none() => Self::Certain(Tone::Turns),
            _ if needs == succeeds => Self::Rolled(Needs::Always, destroys),
            _ if rolls.is_of_saves() && is_deadly() => Self::Deadly(needs),
            _ if !rolls.is_of_saves() && destroys == Some(needs) => Self::Deadly(needs),
            _ => Self::Rolled(needs, destroys),
        }
    }
}

fn letter(tone: Tone) -> &'static str {
    match tone {
        Tone::Turns => "T",
        Tone::Destroys => "D",
        _ => DASH,
    }
}

/// The mark that a cell takes from the rule's own table, unless it is the one that we would print.
pub fn own_mark(play: &Play) -> Option<&str> {
    let always_destroys = || play.needs(|follows| follows.destroys) == Some(Needs::Always);
    match play.mark() {
        "" | "-" | "T" => None,
        "D" if play.bands.is_empty() || always_destroys() => None,
        mark => Some(mark),
    }
}

/// Whether its table's entry has a number before the mark, as `7*` does.
pub fn has_number(play: &Play) -> bool {
    let entry = play.entry.as_deref();
    entry.is_some_and(|entry| number_and_mark(entry).0.is_some())
}

/// Such as `3+ (6+)`, `7*` or `D+`.
pub fn entry(rolls: &Rolls, cell: usize, places: i32) -> Entry {
    let play = rolls.play(cell);
    let mark = own_mark(play);
    let marked = |needs: Needs| match (mark, needs) {
        (None, _) => short(needs),
        (Some(mark), Needs::AtLeast(least)) if has_number(play) && mark != "+" => {
            format!("{}{mark}", printed(least))
        }
        (Some("+"), _) if has_number(play) => short(needs),
        (Some(mark), _) if has_number(play) => format!("{}{mark}", short(needs)),
        (Some(mark), Needs::Always) => mark.into(),
        (Some(mark), _) => format!("{} {mark}", short(needs)),
    };
    match CellPrint::of(rolls, play) {
        CellPrint::Certain(tone) => Entry {
            tone: match mark {
                Some(mark) if tone == Tone::Turns && mark.starts_with('D') => Tone::Destroys,
                _ => tone,
            },
            ..Entry::from(match mark {
                Some(mark) if !has_number(play) => mark.into(),
                Some(mark) if tone != Tone::Cannot && mark != "+" => {
                    format!("{}{mark}", letter(tone))
                }
                _ => letter(tone).to_string(),
            })
        },
        CellPrint::Rolled(needs, None) => marked(needs).into(),
        CellPrint::Rolled(needs, Some(destroy)) => Entry {
            // It turns with no roll, though a roll may do more.
            tone: match needs {
                Needs::Always => Tone::Turns,
                _ => Tone::Plain,
            },
            ..Entry::from(format!("{} ({})", marked(needs), short(destroy)))
        },
        CellPrint::Deadly(needs) if rolls.is_of_saves() => format!("{} (D)", marked(needs)).into(),
        CellPrint::Deadly(needs) if mark.is_some_and(|mark| mark != "+") => marked(needs).into(),
        CellPrint::Deadly(needs) => format!("{} D", short(needs)).into(),

        CellPrint::Chance => chance(rolls, cell, places),
    }
}

pub fn chance(rolls: &Rolls, cell: usize, places: i32) -> Entry {
    let is_certain = !rolls.play(cell).may(|follows| !rolls.succeeds(follows));
    figure::percent(&Figure::known(rolls.chance(cell), is_certain), places).into()
}
