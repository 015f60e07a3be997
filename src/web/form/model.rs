//! A rule as the page shows it.

use std::ops::Range;

use serde::Serialize;

use crate::rule::file::Section;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownForm {
    pub parts: Vec<FormPart>,
    pub controls: Vec<InputControl>,
    /// The formula of `roll`, which a search may vary.
    pub roll: Option<String>,
    pub tables: Vec<TableForm>,
    pub parents: Vec<ParentText>,
    /// Everything that the rule names, for completion.
    pub names: Vec<DefinedName>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormPart {
    pub topic: FormTopic,
    /// Whether a newcomer can do without it.
    pub is_folded: bool,
    pub cards: Vec<FormCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FormTopic {
    Title,
    Rolls,
    Outcomes,
    Attempts,
    Inputs,
    Words,
    Workings,
}

/// Some lines that belong together.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormCard {
    pub outcome: Option<OutcomeHead>,
    /// The input that they tell more of.
    pub input: Option<String>,
    pub lines: Vec<FormLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutcomeHead {
    pub section: Section,
    pub name: String,
    /// What sheets call it.
    pub title: String,
    pub can_rise: bool,
    pub can_sink: bool,
    pub is_removable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormLine {
    /// Whether it only explains another.
    pub is_aside: bool,
    pub pieces: Vec<FormPiece>,
}

/// A control's label is its own in the whole form, and is how an edit names it.
#[derive(Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FormPiece {
    Words {
        text: String,
    },
    /// A name that formulas use.
    Name {
        text: String,
    },
    Blank(FormBlank),
    Menu {
        label: String,
        chosen: String,
        options: Vec<String>,
    },
    /// Things that can be added.
    Add {
        label: String,
        words: String,
        options: Vec<String>,
    },
    Remove {
        label: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormBlank {
    pub label: String,
    pub holds: BlankKind,
    pub text: String,
    /// What it means when it is empty.
    pub hint: String,
    /// The bytes of the rule's own file that hold it, so that a mistake there can be marked.
    pub span: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum BlankKind {
    Formula,
    Word,
    Prose,
}

/// An input, and its default.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InputControl {
    pub name: String,
    pub text: String,
    pub about: Option<String>,
    pub is_creatures: bool,
    pub widget: Widget,
    pub span: Option<Range<usize>>,
}

#[derive(Serialize)]
#[serde(tag = "is", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Widget {
    Number {
        least: Option<String>,
        most: Option<String>,
    },
    Switch,
    Choice {
        choices: Vec<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TableForm {
    pub name: String,
    pub rows: Vec<Vec<String>>,
    /// Whether it is among the workings, which are folded away.
    pub is_working: bool,
    pub is_removable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ParentText {
    pub name: String,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DefinedName {
    pub name: String,
    pub section: Section,
    pub about: Option<String>,
}

impl ShownForm {
    pub fn lines(&self) -> impl Iterator<Item = &FormLine> {
        let cards = self.parts.iter().flat_map(|part| &part.cards);
        cards.flat_map(|card| &card.lines)
    }

    /// Whether a blank holds any of these bytes of the file, or ends at them.
    pub fn has_blank_at(&self, bytes: &Range<usize>) -> bool {
        let mut pieces = self.lines().flat_map(|line| &line.pieces);
        pieces.any(|piece| {
            matches!(piece, FormPiece::Blank(FormBlank { span: Some(span), .. })
                if span.start < bytes.end.max(bytes.start + 1) && bytes.start <= span.end)
        })
    }
}
