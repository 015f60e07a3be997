//! A heading as its words, so that `WIS save bonus` can be seen to be `wisdom save`'s kin.

/// They call a number a modifier, and say nothing of what it modifies.
const MODIFIERS: [&str; 3] = ["bonus", "mod", "modifier"];
const FILLERS: [&str; 6] = ["value", "total", "throw", "throws", "vs", "of"];
/// The fewest letters that an abbreviation has.
const SHORTEST: usize = 3;

pub struct HeadingWords {
    /// Sorted, and without their endings.
    stems: Vec<String>,
    pub says_modifier: bool,
}

impl HeadingWords {
    pub fn of(heading: &str) -> Self {
        let mut spaced = String::new();
        let mut last = ' ';
        for letter in heading.chars() {
            if letter.is_uppercase() && last.is_lowercase() {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
            last = letter;
        }
        let words = || spaced.split(|sign: char| !sign.is_alphanumeric());
        let is_telling =
            |word: &&str| !word.is_empty() && !MODIFIERS.contains(word) && !FILLERS.contains(word);
        let mut stems: Vec<String> = words().filter(is_telling).map(stem).collect();
        stems.sort();
        Self {
            stems,
            says_modifier: words().any(|word| MODIFIERS.contains(&word)),
        }
    }

    pub fn is_phrase(&self) -> bool {
        self.stems.len() > 1
    }

    pub fn is_same(&self, other: &Self) -> bool {
        !self.stems.is_empty() && self.stems == other.stems
    }

    /// Whether it has each of the other's words, in full or cut short.
    pub fn includes(&self, other: &Self) -> bool {
        let is_alike = |one: &String, other: &String| {
            let is_cut = one.starts_with(other) || other.starts_with(one);
            one == other || is_cut && one.len().min(other.len()) >= SHORTEST
        };
        let has = |wanted| self.stems.iter().any(|stem| is_alike(stem, wanted));
        !other.stems.is_empty() && other.stems.iter().all(has)
    }
}

/// `save`, `saves` and `saving` are one word.
fn stem(word: &str) -> String {
    let stems = ["ing", "es", "e", "s"].map(|ending| word.strip_suffix(ending));
    let mut stems = stems.into_iter().flatten();
    let stem = stems.find(|stem| stem.len() >= SHORTEST);
    stem.unwrap_or(word).into()
}
