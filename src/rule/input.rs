//! Inputs: what a user or a bestiary may set, and to what.

use super::language::Type;
use super::rows::{NamedValue, RowSize};
use super::setting::Setting;
use super::wording::Prose;
use super::{Rule, mistakes};
use crate::creature::HitPoints;
use crate::dice::{Expr, ExprKind, mistyped_number};
use crate::error::{Error, Result, Span};
use crate::number::{self, Number};
use crate::text::same_name;

#[derive(Clone, Debug)]
pub struct Input {
    /// The creature's, so that a bestiary may set it.
    pub creature: bool,
    pub default: Expr,
    /// Said wherever the default is relied on.
    pub note: Option<Prose>,
    /// A setting on the rule itself, which wins over any other.
    pub fixed: bool,
    /// Whether it is hit points, which may be dice. No input of a file's own is.
    pub takes_dice: bool,
    pub least: Option<Number>,
    pub most: Option<Number>,
    pub one_of: Vec<Setting>,
    /// The table whose rows are the choices. A creature named as a row takes that row.
    pub row_of: Option<(String, Span)>,
    pub row_sizes: Vec<RowSize>,
    /// Where the rule asks that rows go by their sizes, unless a Turn number is given.
    pub by_hit_dice: Option<Span>,
    /// The rows that no creature takes by its size.
    pub by_name_only: Vec<(String, Span)>,
    pub by_name: Vec<NamedValue>,
    /// Its values against some kinds of creature, whatever it is against the rest.
    pub against: Vec<NamedValue>,
    /// What is added to it against some kinds of creature.
    pub plus_against: Vec<NamedValue>,
    /// Where the values `by_name` come from, such as a book.
    pub source: Option<String>,
    /// Used in place of a name or the default, where the creature inputs in it are given.
    pub from: Option<Expr>,
    /// The other headings that its column may have in a bestiary.
    pub headings: Vec<String>,
}

impl Input {
    pub(super) fn new(default: Expr) -> Self {
        Self {
            creature: false,
            default,
            note: None,
            fixed: false,
            takes_dice: false,
            least: None,
            most: None,
            one_of: Vec::new(),
            row_of: None,
            row_sizes: Vec::new(),
            by_hit_dice: None,
            by_name_only: Vec::new(),
            by_name: Vec::new(),
            against: Vec::new(),
            plus_against: Vec::new(),
            source: None,
            from: None,
            headings: Vec::new(),
        }
    }

    pub(super) fn fix(&mut self, setting: Setting, span: &Span) {
        // Restating the default changes nothing that the rule's text speaks of.
        if self.plain_default().as_ref() != Some(&setting) {
            self.default = setting.formula(span);
        }
        self.note = None;
        self.from = None;
        self.fixed = true;
    }

    /// The default, unless that is a formula.
    pub fn plain_default(&self) -> Option<Setting> {
        match &self.default.kind {
            ExprKind::Number(number) => Some(Setting::Number(*number)),
            ExprKind::Truth(truth) => Some(Setting::Truth(*truth)),
            ExprKind::Word(word) => Some(Setting::Word(word.clone())),
            _ => None,
        }
    }
}

impl Rule {
    /// Reads `text` as a value that the input `name` allows.
    pub(crate) fn setting(&self, name: &str, text: &str) -> Result<Setting> {
        let input = self.input(name).ok_or_else(|| self.no_such_input(name))?;
        let text = text.trim();
        let refuse =
            |why: &str| Error::new(format!("`{name}` cannot be `{text}` in {}{why}", self.name));
        if input.takes_dice {
            let text = mistakes::in_hit_points(text)?;
            let points = HitPoints::parse(&text).map_err(|error| error.about(name))?;
            return Ok(Setting::from_text(&points.to_string()));
        }
        let choices = self.choices(input);
        if !choices.is_empty() {
            let typed = Setting::from_text(text);
            let chosen = choices.iter().find(|choice| match choice {
                Setting::Word(word) => same_name(word, text),
                other => **other == typed || same_name(&other.to_string(), text),
            });
            // A row may be asked for by a creature that takes it.
            let mut takers = input.by_name.iter().filter(|_| input.row_of.is_some());
            let taker = takers.find(|taker| same_name(&taker.creature, text));
            let taken = |choice: &&Setting| {
                taker.is_some_and(|taker| same_name(&taker.value.to_string(), &choice.to_string()))
            };
            let chosen = chosen.or_else(|| choices.iter().find(taken));
            let unknown = || refuse("").suggest(text, choices.iter().map(Setting::to_string));
            return chosen.cloned().ok_or_else(unknown);
        }
        if self.definitions[name].value_type == Type::Truth {
            return match text.to_lowercase().as_str() {
                "true" | "yes" | "1" => Ok(Setting::Truth(true)),
                "false" | "no" | "0" => Ok(Setting::Truth(false)),
                _ => Err(refuse(": it is true or false")),
            };
        }
        let Some(number) = number::parse(text) else {
            let error = refuse(": it is a number, of at most 18 digits");
            return Err(match mistyped_number(text) {
                Some(meant) => error.help(format!("did you mean `{meant}`?")),
                None => error,
            });
        };
        match (input.least, input.most) {
            (Some(least), _) if number < least => Err(refuse(&format!(": the least is {least}"))),
            (_, Some(most)) if number > most => Err(refuse(&format!(": the most is {most}"))),
            _ => Ok(Setting::Number(number)),
        }
    }

    /// The only values that an input takes, or none if it takes any.
    pub(crate) fn choices(&self, input: &Input) -> Vec<Setting> {
        match input.row_of.as_ref().and_then(|(name, _)| self.table(name)) {
            Some(table) => table
                .kinds()
                .iter()
                .map(|row| Setting::Word(row.text.clone()))
                .collect(),
            None => input.one_of.clone(),
        }
    }

    pub(crate) fn no_such_input(&self, name: &str) -> Error {
        let inputs = self.inputs().map(|(name, _)| name);
        Error::new(format!("{} has no input `{name}`", self.name)).suggest(name, inputs)
    }
}
