//! Sets of words that the language knows, such as its functions or the keys of a section.

/// A word of the language, with its meaning in one line.
#[derive(Clone, Copy, Debug)]
pub struct Keyword {
    pub name: &'static str,
    pub meaning: &'static str,
}

impl Keyword {
    pub const fn new(name: &'static str, meaning: &'static str) -> Self {
        Self { name, meaning }
    }
}

impl AsRef<str> for Keyword {
    fn as_ref(&self) -> &str {
        self.name
    }
}

/// Makes an enum with a case for each keyword, so that a match cannot forget one.
macro_rules! keywords {
    ($(#[$doc:meta])* $set:ident { $($case:ident = $name:literal: $meaning:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $set {
            $($case,)*
        }

        #[allow(dead_code, reason = "not every set needs all of these")]
        impl $set {
            pub const ALL: [Self; Self::KEYWORDS.len()] = [$(Self::$case,)*];
            pub const KEYWORDS: &[$crate::dice::Keyword] =
                &[$($crate::dice::Keyword::new($name, $meaning),)*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$case),)*
                    _ => None,
                }
            }

            pub fn name(self) -> &'static str {
                Self::KEYWORDS[self as usize].name
            }

            pub fn meaning(self) -> &'static str {
                Self::KEYWORDS[self as usize].meaning
            }
        }
    };
}

pub(crate) use keywords;
