//! What things are called: by the rule's own word, or else by their names made plain.

use crate::dice::{Expr, ExprKind};
use crate::rule::{Role, Rule};

/// These belong to the priest, and differ from one to the next.
pub const ABILITIES: [&str; 6] = ["wis", "cha", "int", "wisdom", "charisma", "intelligence"];

/// Names that players shorten.
const SHORT: &[(&str, &str)] = &[
    ("str", "Strength modifier"),
    ("dex", "Dexterity modifier"),
    ("con", "Constitution modifier"),
    ("int", "Intelligence modifier"),
    ("wis", "Wisdom modifier"),
    ("cha", "Charisma modifier"),
    ("wisdom", "Wisdom"),
    ("charisma", "Charisma"),
    ("cr", "challenge rating"),
    ("hp", "hit points"),
    ("tn", "target number"),
    ("prof", "proficiency bonus"),
    ("need", "number needed"),
    ("needed", "number needed"),
    ("turns_as", "row"),
];

const INITIALS: [&str; 6] = ["ac", "cr", "dc", "hd", "hp", "xp"];

/// `saving_throw` as `saving throw`, and `save_dc` as `save DC`.
pub fn plain(name: &str) -> String {
    let word = |word: &str| match INITIALS.contains(&word) {
        true => word.to_uppercase(),
        false => word.to_string(),
    };
    let words = name.split('_').filter(|word| !word.is_empty());
    words.map(word).collect::<Vec<_>>().join(" ")
}

pub fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !["ss", "us", "is"].iter().any(|end| noun.ends_with(end))
}

fn has_article(noun: &str) -> bool {
    let articles = ["the ", "a ", "an ", "your ", "its ", "their "];
    articles.iter().any(|article| noun.starts_with(article))
}

impl Rule {
    /// What a name in its formulas is called, with no article: `Wisdom modifier`.
    pub(crate) fn noun(&self, name: &str) -> String {
        if let Some(own) = self.words.names.get(name) {
            return own.text.clone();
        }
        let is_given = !self.definitions.contains_key(name);
        let words = &self.words;
        match name {
            "turn" => words.turn.clone(),
            "level" => words.level.clone(),
            "specials" => "asterisks".into(),
            "count" => format!("number of {}", words.creatures),
            "save" if self.input(name).is_some() => "save bonus".into(),
            "attempt" if is_given => "number of this attempt".into(),
            "remaining" if is_given => "number that remain".into(),
            "fresh" if is_given => "number that can still be targeted".into(),
            "targets" if is_given => "number targeted".into(),
            "highest_hd" if is_given => "highest HD present".into(),
            "lowest_hd" if is_given => "lowest HD present".into(),
            "total_hd" if is_given => "total HD present".into(),
            "fallen" if is_given => "number removed in this attempt".into(),
            "paid" if is_given => "cost of those already removed".into(),
            "charged" if is_given => "cost of those already tried".into(),
            "position" if is_given => "place in the line".into(),
            "max_hp" if is_given => "full hit points".into(),
            "hp_left" if is_given => "remaining hit points".into(),
            _ => match SHORT.iter().find(|(short, _)| *short == name) {
                Some((_, long)) => long.to_string(),
                None => plain(name),
            },
        }
    }

    /// The same with its article: `the priest's level`.
    pub(crate) fn definite_noun(&self, name: &str) -> String {
        let noun = self.noun(name);
        let is_given = !self.definitions.contains_key(name);
        let role = self.definitions.get(name).map(|named| &named.role);
        match name {
            _ if has_article(&noun) => noun,
            "level" => format!("the {}'s {noun}", self.words.priest),
            "specials" => "the number of asterisks".into(),
            _ if ABILITIES.contains(&name)
                && self.input(name).is_some_and(|input| !input.creature) =>
            {
                format!("the {}'s {noun}", self.words.priest)
            }
            _ if matches!(
                role,
                Some(Role::Value { own: true, .. } | Role::OwnCounter { .. })
            ) =>
            {
                format!("the {}'s {noun}", self.words.creature)
            }
            "hd" | "position" | "max_hp" | "hp_left" | "wounds" if is_given => {
                format!("the {}'s {noun}", self.words.creature)
            }
            _ if is_plural(&noun) && !is_given => format!("the number of {noun}"),
            _ => format!("the {noun}"),
        }
    }

    /// Whether a name such as `bones` stands for the priest's dice themselves, and not for a number.
    pub(super) fn is_plural_dice(&self, name: &str) -> bool {
        let role = self.definitions.get(name).map(|named| &named.role);
        let Some(Role::Value { formula, own, .. }) = role else {
            return false;
        };
        let is_dice = |part: &Expr| matches!(part.kind, ExprKind::Dice(_));
        let is_pool = is_dice(formula) || formula.parts().into_iter().any(is_dice);
        is_pool && !own && is_plural(&self.noun(name)) && !has_article(&self.noun(name))
    }

    /// One and several of what a name counts, if it counts anything.
    pub(super) fn unit(&self, name: &str) -> Option<[String; 2]> {
        let noun = self.noun(name);
        let words = &self.words;
        let is_given = !self.definitions.contains_key(name);
        match name {
            "hd" => Some([noun.clone(), noun]),
            "specials" => Some(["asterisk".into(), noun]),
            "count" => Some([words.creature.clone(), words.creatures.clone()]),
            "remaining" if is_given => {
                Some([&words.creature, &words.creatures].map(|noun| format!("{noun} left")))
            }
            _ if name == "level" || noun.ends_with(" level") => Some([noun.clone(), noun + "s"]),
            _ => None,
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
