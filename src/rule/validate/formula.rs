//! Finds a formula's type, and when it is known.

use super::pools::require_steady_faces;
use super::{CheckedPart, Traits, Validator};
use crate::dice::{
    Comparator, Expr, ExprKind, Function, Given, Known, MOST_NESTING, Operator, Reach, foreign,
    letter_for_digit,
};
use crate::error::{Error, Result, Span};
use crate::rule::language::Type;
use crate::rule::{Input, Role, Setting};

impl Validator<'_> {
    pub(super) fn formula(&mut self, formula: &Expr, each: bool) -> Result<Traits> {
        self.each = each;
        self.visit(formula, 0)
    }

    pub(super) fn of_type(&mut self, formula: &Expr, each: bool, wanted: Type) -> Result<Traits> {
        let traits = self.formula(formula, each)?;
        self.expect(formula, traits, wanted)?;
        Ok(traits)
    }

    pub(super) fn definition(&mut self, at: usize, depth: usize) -> Result<Traits> {
        if let Some(traits) = self.traits[at] {
            return Ok(traits);
        }
        let name = self.rule.name_at(at);
        let role = &self.rule.definitions[at].role;
        let outer = self.each;
        self.each = role.is_own();
        self.path.push(at);
        let mut traits = match role {
            Role::Value { formula, .. } => self.visit(formula, depth)?,
            Role::Input(input) if input.takes_dice => Traits::plain(Type::Number),
            Role::Input(input) => self.input(name, input, depth)?,
            Role::Counter { start } | Role::OwnCounter { start } => {
                self.counter(name, start, depth)?
            }
            Role::Table(_) | Role::Result { .. } => Traits::plain(Type::Number),
        };
        traits.differs_by_kind |= match role {
            Role::Value { each_kind, .. } => *each_kind || name == "turn",
            Role::Input(input) => input.creature || input.singles_out(),
            _ => false,
        };
        self.path.pop();
        self.each = outer;
        self.traits[at] = Some(traits);
        Ok(traits)
    }

    fn input(&mut self, name: &str, input: &Input, depth: usize) -> Result<Traits> {
        let traits = self.visit(&input.default, depth)?;
        traits.require_steady(name, &input.default.span)?;
        if let ExprKind::Word(word) = &input.default.kind
            && self.rule.choices(input).is_empty()
            && let Some(error) = letter_for_digit(word, &input.default.span)
        {
            return Err(error);
        }
        if let Some(added) = input.plus_against.first()
            && (input.row_of.is_some() || !traits.value_type.serves_as(Type::Number))
        {
            let error = added.span.error(format!(
                "`{name}` is no number, so nothing can be added to it"
            ));
            return Err(error.help("give its whole value, with `against`"));
        }
        let is_word = |choice: &Setting| matches!(choice, Setting::Word(_));
        let value_type = match traits.value_type {
            // A number takes the row whose band holds it.
            Type::Number if self.has_bands(input) => {
                return Ok(Traits {
                    value_type: Type::Entry,
                    ..traits
                });
            }
            _ if input.row_of.is_some() || input.one_of.iter().any(is_word) => Type::Word,
            Type::Entry => Type::Number,
            other => other,
        };
        self.expect(&input.default, traits, value_type)?;
        if let Some(from) = self.rule.derivation(input) {
            let derived = self.visit(from, depth)?;
            derived.require_steady(name, &from.span)?;
            self.expect(from, derived, value_type)?;
        }
        if value_type == Type::Word && input.row_of.is_none() && input.one_of.is_empty() {
            let cause = format!("the input `{name}` is a word, but has no `one_of` to choose from");
            let help =
                "an input is a number, true, false or a listed word; formulas go under [values]";
            return Err(input
                .default
                .span
                .error(cause)
                .help(help)
                .form_cause(format!("the input `{name}` is a word, but has no choices"))
                .form_help("an input is a number, a switch, or one of a list of words"));
        }
        Ok(Traits {
            value_type,
            ..traits
        })
    }

    fn has_bands(&self, input: &Input) -> bool {
        let table = input
            .row_of
            .as_ref()
            .and_then(|(name, _)| self.rule.table(name));
        table.is_some_and(|table| table.kinds().iter().any(|row| row.band.is_some()))
    }

    fn counter(&mut self, name: &str, start: &Expr, depth: usize) -> Result<Traits> {
        let traits = self.visit(start, depth)?;
        if self.each {
            let what = format!("the start of `{name}`");
            traits.require_own_start(&what, "its formula", &start.span)?;
        } else {
            traits.require_steady(name, &start.span)?;
        }
        let value_type = match traits.value_type {
            Type::Truth => Type::Truth,
            _ => Type::Number,
        };
        self.expect(start, traits, value_type)?;
        Ok(Traits {
            known: Known::InAttempt,
            has_state: true,
            height: traits.height,
            ..Traits::plain(value_type)
        })
    }

    pub(super) fn expect(&self, formula: &Expr, traits: Traits, wanted: Type) -> Result<()> {
        let found = traits.value_type;
        if found.serves_as(wanted) {
            return Ok(());
        }
        let cause = format!(
            "this is {}, where {} is needed",
            found.noun(),
            wanted.noun()
        );
        let error = self.rule.blame(&formula.span, cause);
        Err(match (found, wanted) {
            (Type::Truth, Type::Number) if matches!(formula.kind, ExprKind::Truth(true)) => {
                error.help("write 1, or \"targets\" for all the creatures that are targeted")
            }
            (Type::Truth, Type::Number) => {
                error.help("write `if(condition, 1, 0)`, or count dice with `successes(4d6 >= 5)`")
            }
            (_, Type::Truth) => error.help("compare it with something, as in `margin >= 0`"),
            _ => error,
        })
    }

    pub(super) fn unknown_name(&self, name: &str, span: &Span) -> Error {
        if let Some(error) = letter_for_digit(name, span).filter(|_| span.text() == name) {
            return error;
        }
        let error = span.error(format!("there is no input or value `{name}`"));
        if let Some((count, sides)) = name.rsplit_once('d')
            && sides.parse::<u16>().is_ok()
        {
            return error.help(format!("for that many dice, write `({count})d{sides}`"));
        }
        if let Some(advice) = foreign::name_advice(name) {
            return error.help(advice);
        }
        if name == "all" {
            return error.help("`targets` is all the creatures that are targeted");
        }
        let own = self.rule.definitions.keys().map(String::as_str);
        error
            .help("define it under [inputs] or [values]; a word goes in single quotes, as in 'T'")
            .form_help("add it as an input or a formula; a word goes in single quotes, as in 'T'")
            .suggest_nearest(name, own.chain(Given::ALL.iter().map(|given| given.name())))
    }

    fn visit(&mut self, formula: &Expr, depth: usize) -> Result<Traits> {
        let too_deep = || {
            let cause = format!("this passes the nesting limit of {MOST_NESTING}");
            formula.span.error(cause)
        };
        if depth > MOST_NESTING {
            return Err(too_deep());
        }
        let mut whole = match &formula.kind {
            ExprKind::Name(name) => self.name(name, &formula.span, depth)?,
            ExprKind::Given(given) => self.given(*given, &formula.span)?,
            ExprKind::Call(Function::Is, _) => Traits {
                differs_by_kind: true,
                ..Traits::plain(Type::Truth)
            },
            ExprKind::Call(Function::StrongestRow, _) => Traits {
                known: Known::InAttempt,
                has_state: true,
                ..Traits::plain(Type::Word)
            },
            _ if self.rule.rolls_dice(formula) => Traits {
                known: Known::InAttempt,
                has_shared_dice: !self.each,
                ..Traits::plain(Type::Number)
            },
            _ => Traits::plain(Type::Number),
        };
        let mut parts = Vec::new();
        for part in formula.parts() {
            let nested = usize::from(part.tightness() <= formula.tightness());
            let traits = self.visit(part, depth + nested)?;
            whole.include(traits);
            whole.height = whole.height.max(traits.height + nested);
            parts.push(CheckedPart {
                formula: part,
                traits,
            });
        }
        if depth + whole.height > MOST_NESTING {
            return Err(too_deep());
        }
        if !matches!(formula.kind, ExprKind::Name(_)) {
            whole.value_type = self.value_type(formula, &parts)?;
        }
        Ok(whole)
    }

    fn value_type(&mut self, formula: &Expr, parts: &[CheckedPart]) -> Result<Type> {
        match &formula.kind {
            ExprKind::Truth(_) => Ok(Type::Truth),
            ExprKind::Word(_) => Ok(Type::Word),
            ExprKind::Not(_) => self.all(parts, Type::Truth),
            ExprKind::Chain(_, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                self.all(parts, Type::Truth)
            }
            ExprKind::Compare(left, Comparator::Equal | Comparator::Unequal, right) => {
                self.alike(parts[0], parts[1])?;
                self.possible_word(left, right)?;
                self.possible_word(right, left)?;
                Ok(Type::Truth)
            }
            ExprKind::Compare(..) => self.all(parts, Type::Number).map(|_| Type::Truth),
            ExprKind::Dice(dice) => {
                require_steady_faces(dice, parts)?;
                self.all(parts, Type::Number)
            }
            ExprKind::Call(function, _) => self.call(*function, &formula.span, parts),
            ExprKind::Lookup(table, _) => self.lookup(table, &formula.span, parts),
            _ => self.all(parts, Type::Number),
        }
    }

    fn given(&self, given: Given, span: &Span) -> Result<Traits> {
        if matches!(given.reach(), Reach::Creature | Reach::HitPoints) && !self.each {
            return Err(only_for_each(given.name(), span));
        }
        if given == Given::Charged && self.rule.encounter.budget.is_none() {
            let cause = "`charged` is what an attempt takes from its `budget`, but there is none";
            return Err(span
                .error(cause)
                .form_cause(cause.replace("`budget`", "budget")));
        }
        Ok(Traits {
            known: given.known(),
            has_state: given.known() != Known::Beforehand,
            differs_by_kind: given.reach() != Reach::Group,
            ..Traits::plain(Type::Number)
        })
    }

    fn name(&mut self, name: &str, span: &Span, depth: usize) -> Result<Traits> {
        let Some((at, _, definition)) = self.rule.definitions.get_full(name) else {
            return Err(self.unknown_name(name, span));
        };
        if let Some(start) = self.path.iter().position(|&wanted| wanted == at) {
            return Err(self.circle(start).at(span));
        }
        let is_own = definition.role.is_own();
        match definition.role {
            Role::Input(ref input) if input.takes_dice => {
                let cause = "`hp` could be the hit points that a creature starts with, or those that it has left";
                Err(span.error(cause).help("write `max_hp` or `hp_left`"))
            }
            Role::Table(_) => Err(span
                .error(format!("`{name}` is a table"))
                .help(format!("look a cell up with `{name}(row, column)`"))),
            Role::Result { .. } => {
                Err(span.error(format!("`{name}` is a result, which formulas cannot read")))
            }
            _ if is_own && !self.each => Err(only_for_each(name, span)),
            _ => {
                let traits = self.definition(at, depth + 1)?;
                if self.each && !is_own && traits.known == Known::Running {
                    let cause =
                        format!("`{name}` is known only after every creature has been tried");
                    return Err(span
                        .error(cause)
                        .help("move it to [each.values]")
                        .form_help("write its formula out here"));
                }
                Ok(Traits {
                    height: traits.height + 1,
                    ..traits
                })
            }
        }
    }

    /// The error for a definition that is wanted again, further along the path from `start`.
    fn circle(&self, start: usize) -> Error {
        let circle = &self.path[start..];
        let names: Vec<&str> = circle.iter().map(|&at| self.rule.name_at(at)).collect();
        let name = names[0];
        let error = Error::new(format!(
            "`{name}` depends on itself: {} → {name}",
            names.join(" → ")
        ));
        match circle {
            [_] => error.help("a new formula replaces the old one, so write that out in full"),
            _ => error,
        }
    }

    pub(super) fn all(&self, parts: &[CheckedPart], wanted: Type) -> Result<Type> {
        for part in parts {
            self.expect(part.formula, part.traits, wanted)?;
        }
        Ok(wanted)
    }

    /// The type that two formulas have in common.
    pub(super) fn alike(&self, first: CheckedPart, second: CheckedPart) -> Result<Type> {
        match (first.traits.value_type, second.traits.value_type) {
            (Type::Entry, Type::Word) | (Type::Word, Type::Entry) => Ok(Type::Entry),
            (Type::Entry, wanted) => self.all(&[first], wanted),
            (wanted, _) => self.all(&[second], wanted),
        }
    }

    /// Refuses `tier == 'leser'`, which would never hold.
    fn possible_word(&self, named: &Expr, word: &Expr) -> Result<()> {
        if let (ExprKind::Name(name), ExprKind::Word(text)) = (&named.kind, &word.kind)
            && let Some(input) = self.rule.input(name)
            && text != "-"
            && (input.row_of.is_some() || !input.one_of.is_empty())
        {
            self.rule
                .setting(name, text)
                .map_err(|error| error.at(&word.span))?;
        }
        Ok(())
    }
}

fn only_for_each(name: &str, span: &Span) -> Error {
    span.error(format!(
        "`{name}` can be used only under [each.values] and [[each.outcome]]"
    ))
    .form_cause(format!(
        "`{name}` is one creature's own, but this is for all of them"
    ))
    .form_help("for outcomes of each creature, have each of them roll, under “Who rolls”")
}
