//! A die with faces of its own, or with faces that are rerolled or explode.

use super::Range;

/// An exploding die is rolled again at most this many times.
pub const MOST_EXPLOSIONS: i64 = 20;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SpecialDie {
    /// All equally likely. At least one does not explode.
    pub faces: Vec<DieFace>,
    /// As a player would write one, such as `dF` or `d6ro1`.
    pub written: String,
    /// Of a die and its explosions together.
    range: Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DieFace {
    pub value: i64,
    /// The die is rolled once more instead, and that face stands.
    pub rerolls: bool,
    /// Another such die is added.
    pub explodes: bool,
}

impl SpecialDie {
    pub fn new(faces: Vec<DieFace>, written: String) -> Self {
        let span = |explodes: bool| {
            let alike = faces.iter().filter(|face| face.explodes == explodes);
            alike
                .map(|face| Range::only(face.value))
                .reduce(Range::union)
        };
        let mut range = span(false).expect("a face that does not explode");
        if let Some(exploding) = span(true) {
            let last = range.union(exploding);
            range = range.union(Range::new(
                MOST_EXPLOSIONS * exploding.least + last.least,
                MOST_EXPLOSIONS * exploding.most + last.most,
            ));
        }
        Self {
            faces,
            written,
            range,
        }
    }

    pub fn range(&self) -> Range {
        self.range
    }
}
