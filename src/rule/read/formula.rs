//! A formula by itself, as `dice` takes it: `4d6kh3`, or `hand = 3d6; highest(hand) + matches(hand)`.

use std::ops::Range;

use crate::dice::{self, Expr, Given, OwnName, is_name};
use crate::error::{Result, Span};
use crate::rule::language::Type;
use crate::rule::{Definition, Rule};

const SOURCE: &str = "the formula";
/// The whole formula is the rule's `roll`, so a roll that is named that goes by this.
const NAMED_ROLL: &str = "your roll";

/// A formula, and the name before it.
struct Statement {
    name: Option<Span>,
    formula: Span,
}

impl Rule {
    /// A rule that only rolls this formula. Its name is the formula's, or else the formula.
    pub(crate) fn of_formula(text: &str) -> Result<Self> {
        let whole = Span::as_seen(SOURCE, text);
        let mut statements = statements(&whole);
        let last = statements.pop().expect("any text has a statement");
        let mut names = Vec::new();
        for statement in &statements {
            let Some(name) = &statement.name else {
                let error = statement
                    .formula
                    .error("only the last formula can go without a name");
                return Err(error.help("name a roll as in `hand = 3d6; highest(hand)`; to compare formulas, give each by itself"));
            };
            if names.contains(&name.text()) {
                return Err(name.error(format!("`{}` is named twice", name.text())));
            }
            names.push(name.text());
        }
        let defined_as = |word: &str| String::from(if word == "roll" { NAMED_ROLL } else { word });
        let own_names = |word: &str| {
            names
                .contains(&word)
                .then(|| OwnName::Value(defined_as(word)))
        };
        let parse = |span: &Span| dice::parse_among(span.text(), span, &own_names);

        let mut rule = Self {
            name: last.name.as_ref().unwrap_or(&whole).text().trim().into(),
            ..Self::default()
        };
        for (statement, name) in statements.iter().zip(&names) {
            let value = Definition::of_value(parse(&statement.formula)?);
            rule.definitions.insert(defined_as(name), value);
        }
        rule.rolling(parse(&last.formula)?)
    }

    /// The same, for a formula that cannot name its rolls.
    pub(crate) fn of_dice(formula: Expr) -> Result<Self> {
        let name = formula.span.text().into();
        Self {
            name,
            ..Self::default()
        }
        .rolling(formula)
    }

    /// Makes a formula by itself its `roll`, and checks it.
    pub(in crate::rule) fn rolling(mut self, formula: Expr) -> Result<Self> {
        self.definitions
            .insert("roll".into(), Definition::of_value(formula));
        self.validate()?;
        self.refuse_slips()?;
        Ok(self)
    }

    /// Whether it was typed as a formula that can start with `name = …;`.
    pub(in crate::rule) fn takes_statements(&self) -> bool {
        let is_typed_so = |roll: &Expr| roll.span.source.name == SOURCE;
        self.files.is_empty() && self.value("roll").is_some_and(is_typed_so)
    }

    /// Whether its `roll` is true or false, and no number.
    pub(crate) fn rolls_a_condition(&self) -> bool {
        self.definitions["roll"].value_type == Type::Truth
    }

    /// The names that its formulas read, but that it does not define itself.
    pub(crate) fn names_from_outside(&self) -> impl Iterator<Item = &str> {
        let is_own = |name: &str| {
            let definition = self.definitions.get(name);
            definition.is_some_and(|definition| self.is_by_designer(&definition.span))
        };
        let own = self.definitions.keys().filter(move |name| is_own(name));
        own.filter_map(|name| self.value(name))
            .flat_map(Expr::walk)
            .filter_map(Expr::as_name)
            .filter(move |name| !is_own(name))
    }
}

/// What stands between semicolons, outside brackets.
fn statements(whole: &Span) -> Vec<Statement> {
    let text = whole.text().trim_end().trim_end_matches(';');
    let mut statements = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, sign) in text.char_indices() {
        match sign {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth -= 1,
            ';' if depth == 0 => {
                statements.push(statement(whole, start..at, &statements));
                start = at + 1;
            }
            _ => {}
        }
    }
    statements.push(statement(whole, start..text.len(), &statements));
    statements
}

/// `level = 3` is a comparison, as is `hand = 3` once there is a `hand`.
fn statement(whole: &Span, range: Range<usize>, earlier: &[Statement]) -> Statement {
    let trimmed = |range: Range<usize>| {
        let text = &whole.text()[range.clone()];
        let start = range.end - text.trim_start().len();
        whole.with(start..start + text.trim().len())
    };
    let is_taken = |name: &str| {
        let mut named = earlier
            .iter()
            .filter_map(|statement| statement.name.as_ref());
        Given::named(name).is_some() || name == "turn" || named.any(|other| other.text() == name)
    };
    match whole.text()[range.clone()].split_once('=') {
        Some((name, formula))
            if is_new_name(name.trim())
                && !formula.starts_with(['=', '<', '>'])
                && !is_taken(name.trim()) =>
        {
            Statement {
                name: Some(trimmed(range.start..range.start + name.len())),
                formula: trimmed(range.end - formula.len()..range.end),
            }
        }
        _ => Statement {
            name: None,
            formula: trimmed(range),
        },
    }
}

/// `dF = 1` is a comparison too.
fn is_new_name(word: &str) -> bool {
    let parsed = dice::parse(word, &Span::whole("a name", word));
    is_name(word) && parsed.is_ok_and(|formula| formula.as_name().is_some())
}
