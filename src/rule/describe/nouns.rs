//! What things are called: what the rule calls them, or else their names made plain.

use super::said::figure;
use crate::dice::Given;
use crate::number::Number;
use crate::rule::Rule;
use crate::rule::table::Heading;

const INITIALS: &str = "ac con cr dc dex hd hp int str tn xp";
const PRIESTS: [&str; 3] = ["The priest's ", "The {priest}'s ", "Your "];
const CREATURES: [&str; 2] = ["The creature's ", "The {creature}'s "];

/// `saving_throw` as `saving throw`, and `save_dc` as `save DC`.
pub fn plain(name: &str) -> String {
    let word = |word: &str| match word {
        "wis" | "wisdom" => "Wisdom".into(),
        "cha" | "charisma" => "Charisma".into(),
        _ if INITIALS.split(' ').any(|initials| initials == word) => word.to_uppercase(),
        _ => word.to_string(),
    };
    let words = name.split('_').filter(|word| !word.is_empty());
    words.map(word).collect::<Vec<_>>().join(" ")
}

pub fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !["ss", "us", "is"].iter().any(|end| noun.ends_with(end))
}

/// `save`, for a creature's test that is called `saves`.
pub fn as_verb(noun: &str) -> Option<&str> {
    let is_regular = !["ses", "ches", "shes", "ies"]
        .iter()
        .any(|end| noun.ends_with(end));
    noun.strip_suffix('s')
        .filter(|_| is_plural(noun) && is_regular && !noun.contains(' '))
}

/// Whether it can follow "is", as `stunned` can and `fear` cannot.
pub fn is_state(noun: &str) -> bool {
    const STATES: &str =
        "afraid alight asleep blind bound burnt dead held helpless hit hurt prone slain struck";
    let first = noun.split(' ').next().unwrap_or_default();
    first.ends_with("ed") || first.ends_with("en") || STATES.split(' ').any(|state| state == first)
}

impl Rule {
    /// What a name in its formulas is called, with no article: `Wisdom modifier`.
    pub(crate) fn noun(&self, name: &str) -> String {
        let words = &self.words;
        if let Some(own) = words.names.get(name) {
            return own.text.clone();
        }
        let owned = self.owned(name, &PRIESTS).or(self.owned(name, &CREATURES));
        if let Some(own) =
            owned.filter(|own| own.split(' ').count() <= 3 && !own.contains([',', ':', '{']))
        {
            return own.into();
        }
        match (name, self.given(name)) {
            ("turn", _) => &words.turn,
            ("turns_as", _) if self.input(name).is_some_and(|input| input.row_of.is_some()) => {
                "row"
            }
            (_, Some(Given::Level)) => &words.level,
            (_, Some(Given::Specials)) => "asterisks",
            (_, Some(Given::Count)) => "number at the start",
            (_, Some(Given::Attempt)) => "number of this attempt",
            (_, Some(Given::Remaining)) => "number that remain",
            (_, Some(Given::Fresh)) => "number that can still be targeted",
            (_, Some(Given::Targets)) => "number targeted",
            (_, Some(Given::HighestHd)) => "highest HD present",
            (_, Some(Given::LowestHd)) => "lowest HD present",
            (_, Some(Given::TotalHd)) => "total HD present",
            (_, Some(Given::Fallen)) => "number removed so far in this attempt",
            (_, Some(Given::Paid)) => "cost of those removed so far",
            (_, Some(Given::Charged)) => "cost of those targeted",
            (_, Some(Given::Position)) => "place in the line",
            (_, Some(Given::MaxHp)) => "full hit points",
            (_, Some(Given::HpLeft)) => "remaining hit points",
            (_, Some(Given::Wounds)) => "damage taken so far",
            (_, Some(Given::Hd) | None) => return plain(name),
        }
        .into()
    }

    pub(super) fn given(&self, name: &str) -> Option<Given> {
        Given::named(name).filter(|_| !self.definitions.contains_key(name))
    }

    /// What an input's `about` calls it, after one of these owners.
    fn owned(&self, name: &str, owners: &[&str]) -> Option<&str> {
        self.input(name)?;
        let about = self.definitions[name].about.as_ref()?;
        let about = about.text.trim_end_matches('.');
        owners.iter().find_map(|owner| about.strip_prefix(owner))
    }

    /// Whether the rule says that an input is the priest's own, and so differs between players.
    pub(crate) fn is_personal(&self, name: &str) -> bool {
        self.owned(name, &PRIESTS).is_some()
    }

    /// The noun with its article: `your level`, `the creature's HD`.
    pub(crate) fn definite_noun(&self, name: &str) -> String {
        use Given::*;
        let noun = self.noun(name);
        let articles = ["the ", "a ", "an ", "your ", "its ", "their "];
        let creatures = || format!("the {}'s {noun}", self.words.creature);
        match self.given(name) {
            _ if articles.iter().any(|article| noun.starts_with(article)) => noun,
            Some(Level) => format!("your {noun}"),
            Some(Specials) => format!("the number of {noun}"),
            Some(Hd | Position | MaxHp | HpLeft | Wounds) => creatures(),
            _ if self.is_own_counter(name) => creatures(),
            _ if self.is_personal(name) => format!("your {noun}"),
            _ => format!("the {noun}"),
        }
    }
}

/// With a capital letter, unless it starts with a die such as `d20`.
pub fn heading(text: &str) -> String {
    let after_d = text.strip_prefix('d').unwrap_or_default();
    match after_d.starts_with(|next: char| next.is_ascii_digit()) {
        true => text.into(),
        false => crate::text::capital(text),
    }
}

/// A table's heading as a book prints it: `9–13`, `14+`, `up to 5`.
pub fn row_heading(heading: &Heading) -> String {
    let band = heading.band.filter(|band| !band.is_strict);
    match band.map(|band| (band.low, band.high)) {
        Some((Some(low), Some(high))) if low == high => figure(low),
        Some((Some(low), Some(high))) if low >= Number::ZERO => {
            format!("{}–{}", figure(low), figure(high))
        }
        Some((Some(low), Some(high))) => format!("{} to {}", figure(low), figure(high)),
        Some((Some(low), None)) => format!("{}+", figure(low)),
        Some((None, Some(high))) => format!("up to {}", figure(high)),
        _ if heading.band.is_some() => heading.text.replace('<', "under ").replace('>', "over "),
        _ => plain(&heading.text),
    }
}
