//! What a user should know of how a bestiary was read.

use super::spelling::Assumption;

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// A creature's HD are not definite.
    Assumed {
        creature: String,
        spelling: String,
        assumption: Assumption,
    },
    /// No column sets a wanted trait, but this one looks as if it might.
    LikelyColumn { sets: String, heading: String },
    /// A cell under one of a trait's other headings could not be read, and counts as empty.
    UnreadCell {
        creature: String,
        sets: String,
        heading: String,
        cause: String,
    },
    /// Another table in the file has names, but not the columns of the one that was read.
    TableLeftOut { place: String },
}

impl Remark {
    /// The creature that it is about, if it is about one.
    pub fn creature(&self) -> Option<&str> {
        match self {
            Self::Assumed { creature, .. } | Self::UnreadCell { creature, .. } => Some(creature),
            Self::LikelyColumn { .. } | Self::TableLeftOut { .. } => None,
        }
    }
}
