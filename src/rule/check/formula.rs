//! Finds a formula's type, and when it is known.

use super::steady;
use crate::dice::{Comparison, Expr, MOST_NESTING, Operator, Shape};
use crate::error::{Error, Place, Result};
use crate::rule::language::{FUNCTIONS, Function, GIVEN, Given, Known, Type, function, given};
use crate::rule::table::Table;
use crate::rule::{Role, Rule, Setting};

#[derive(Clone, Copy)]
pub struct Traits {
    pub kind: Type,
    pub known: Known,
    /// How deep brackets, functions and names go under it.
    height: usize,
}

pub struct Checker<'r> {
    pub rule: &'r Rule,
    traits: Vec<Option<Traits>>,
    /// The definitions being checked, each wanted by the one before.
    path: Vec<usize>,
    /// Whether the formula is worked out for each creature.
    each: bool,
}

impl<'r> Checker<'r> {
    pub fn new(rule: &'r Rule) -> Self {
        let traits = vec![None; rule.definitions.len()];
        Self {
            rule,
            traits,
            path: Vec::new(),
            each: false,
        }
    }

    pub fn seen(&self) -> Vec<bool> {
        self.traits.iter().map(Option::is_some).collect()
    }

    pub fn formula(&mut self, formula: &Expr, each: bool) -> Result<Traits> {
        self.each = each;
        self.visit(formula, 0)
    }

    pub fn shared(&mut self, formula: &Expr, wanted: Type) -> Result<Traits> {
        let traits = self.formula(formula, false)?;
        self.expect(formula, traits, wanted).map(|()| traits)
    }

    pub fn definition(&mut self, at: usize, depth: usize) -> Result<Traits> {
        if let Some(traits) = self.traits[at] {
            return Ok(traits);
        }
        let (name, definition) = self
            .rule
            .definitions
            .get_index(at)
            .expect("a known definition");
        let outer = std::mem::replace(
            &mut self.each,
            matches!(definition.role, Role::Value { own: true, .. }),
        );
        self.path.push(at);
        let traits = match &definition.role {
            Role::Value { formula, .. } => self.visit(formula, depth)?,
            Role::Input(input) => {
                let traits = self.visit(&input.default, depth)?;
                steady(name, traits, &input.default.place)?;
                let is_word = |choice: &Setting| matches!(choice, Setting::Word(_));
                let kind = match traits.kind {
                    _ if input.row_of.is_some() || input.one_of.iter().any(is_word) => Type::Word,
                    Type::Cell => Type::Number,
                    kind => kind,
                };
                self.expect(&input.default, traits, kind)?;
                if kind == Type::Word && input.row_of.is_none() && input.one_of.is_empty() {
                    let cause =
                        format!("the input `{name}` is a word, but has no `one_of` to choose from");
                    let help = "an input is a number, true, false or a listed word; formulas go under [values]";
                    return Err(input.default.place.error(cause).help(help));
                }
                Traits { kind, ..traits }
            }
            Role::Counter { start } => {
                let traits = self.visit(start, depth)?;
                steady(name, traits, &start.place)?;
                let kind = if traits.kind == Type::Truth {
                    Type::Truth
                } else {
                    Type::Number
                };
                self.expect(start, traits, kind)?;
                Traits {
                    kind,
                    known: Known::InAttempt,
                    ..traits
                }
            }
            Role::Table(_) | Role::Result => plain(Type::Number),
        };
        self.path.pop();
        self.each = outer;
        self.traits[at] = Some(traits);
        Ok(traits)
    }

    pub fn expect(&self, formula: &Expr, traits: Traits, wanted: Type) -> Result<()> {
        if traits.kind.serves_as(wanted) {
            return Ok(());
        }
        let (found, needed) = (traits.kind.noun(), wanted.noun());
        let error = self.rule.blame(
            &formula.place,
            format!("this is {found}, where {needed} is needed"),
        );
        Err(match (traits.kind, wanted) {
            (Type::Truth, Type::Number) if matches!(formula.shape, Shape::Truth(true)) => {
                error.help("write 1, or \"targets\" for all the creatures that are targeted")
            }
            (Type::Truth, Type::Number) => {
                error.help("write `if(condition, 1, 0)`, or count dice with `successes(4d6 >= 5)`")
            }
            (_, Type::Truth) => error.help("compare it with something, as in `margin >= 0`"),
            _ => error,
        })
    }

    pub fn unknown_name(&self, name: &str, place: &Place) -> Error {
        let own = self.rule.definitions.keys().map(String::as_str);
        let error = place.error(format!("there is no input or value `{name}`"));
        if let Some((count, sides)) = name
            .rsplit_once('d')
            .filter(|(_, sides)| sides.parse::<u16>().is_ok())
        {
            return error.help(format!("for that many dice, write `({count})d{sides}`"));
        }
        if name == "all" {
            return error.help("`targets` is all the creatures that are targeted");
        }
        error
            .help("define it under [inputs] or [values]; a word goes in single quotes, as in 'T'")
            .suggest_nearest(name, own.chain(GIVEN.map(|(name, ..)| name)))
    }

    fn visit(&mut self, formula: &Expr, depth: usize) -> Result<Traits> {
        let too_deep = || {
            formula
                .place
                .error(format!("this passes the nesting limit of {MOST_NESTING}"))
        };
        if depth > MOST_NESTING {
            return Err(too_deep());
        }
        let mut all = match &formula.shape {
            Shape::Name(name) => self.name(name, &formula.place, depth)?,
            Shape::Dice(_) => Traits {
                known: Known::InAttempt,
                ..plain(Type::Number)
            },
            _ => plain(Type::Number),
        };
        let mut parts = Vec::new();
        for part in formula.parts() {
            let nested = usize::from(part.tightness() <= formula.tightness());
            let traits = self.visit(part, depth + nested)?;
            all.known = all.known.max(traits.known);
            all.height = all.height.max(traits.height + nested);
            parts.push((part, traits));
        }
        if depth + all.height > MOST_NESTING {
            return Err(too_deep());
        }
        let kind = if let Shape::Name(_) = formula.shape {
            all.kind
        } else {
            self.kind(formula, &parts)?
        };
        Ok(Traits { kind, ..all })
    }

    fn kind(&mut self, formula: &Expr, parts: &[(&Expr, Traits)]) -> Result<Type> {
        Ok(match &formula.shape {
            Shape::Truth(_) => Type::Truth,
            Shape::Word(_) => Type::Word,
            Shape::Not(_) => self.all(parts, Type::Truth)?,
            Shape::Chain(_, rest) if matches!(rest[0].0, Operator::And | Operator::Or) => {
                self.all(parts, Type::Truth)?
            }
            Shape::Compare(_, Comparison::Equal | Comparison::Unequal, _) => {
                self.alike(parts[0], parts[1])?;
                self.possible_word(parts[0].0, parts[1].0)?;
                self.possible_word(parts[1].0, parts[0].0)
                    .map(|()| Type::Truth)?
            }
            Shape::Compare(..) => self.all(parts, Type::Number).map(|_| Type::Truth)?,
            Shape::Call(name, _) => self.call(name, &formula.place, parts)?,
            _ => self.all(parts, Type::Number)?,
        })
    }

    fn name(&mut self, name: &str, place: &Place, depth: usize) -> Result<Traits> {
        let for_each = || {
            place.error(format!(
                "`{name}` can be used only under [each.values] and [[each.outcome]]"
            ))
        };
        let Some((at, _, definition)) = self.rule.definitions.get_full(name) else {
            return match given(name) {
                Some((Given::Position, _)) if !self.each => Err(for_each()),
                Some((_, known)) => Ok(Traits {
                    known,
                    ..plain(Type::Number)
                }),
                None => Err(self.unknown_name(name, place)),
            };
        };
        if let Some(start) = self.path.iter().position(|&it| it == at) {
            let circle = self.path[start..].iter().chain([&at]);
            let circle: Vec<&str> = circle.map(|&at| self.rule.name_at(at)).collect();
            let error = place.error(format!(
                "`{name}` depends on itself: {}",
                circle.join(" → ")
            ));
            return Err(match circle.len() {
                2 => error.help("a new formula replaces the old one, so write that out in full"),
                _ => error,
            });
        }
        match definition.role {
            Role::Table(_) => Err(place
                .error(format!("`{name}` is a table"))
                .help(format!("look a cell up with `{name}(row, column)`"))),
            Role::Result => {
                Err(place.error(format!("`{name}` is a result, which formulas cannot read")))
            }
            Role::Value { own: true, .. } if !self.each => Err(for_each()),
            ref role => {
                let traits = self.definition(at, depth + 1)?;
                if self.each
                    && traits.known == Known::Running
                    && !matches!(role, Role::Value { own: true, .. })
                {
                    let cause =
                        format!("`{name}` is known only after every creature has been tried");
                    return Err(place.error(cause).help("move it to [each.values]"));
                }
                Ok(Traits {
                    height: traits.height + 1,
                    ..traits
                })
            }
        }
    }

    fn call(&mut self, name: &str, place: &Place, parts: &[(&Expr, Traits)]) -> Result<Type> {
        let rule = self.rule;
        if let Some((at, _, definition)) = rule.definitions.get_full(name)
            && let Role::Table(table) = &definition.role
        {
            self.definition(at, 0)?;
            return lookup(name, table, place, parts);
        }
        let Some((function, example)) = function(name) else {
            let tables = rule
                .definitions
                .iter()
                .filter(|(_, it)| matches!(it.role, Role::Table(_)));
            let known = tables
                .map(|(name, _)| name.as_str())
                .chain(FUNCTIONS.map(|(name, ..)| name));
            return Err(place
                .error(format!("there is no function or table `{name}`"))
                .suggest(name, known));
        };
        let misused = || place.error(format!("`{name}` is used as in `{example}`"));
        let takes = example.split(',').count();
        if parts.len() != takes
            && !(parts.len() > takes && matches!(function, Function::Min | Function::Max))
        {
            return Err(misused());
        }
        match function {
            Function::If => self
                .all(&parts[..1], Type::Truth)
                .and_then(|_| self.alike(parts[1], parts[2])),
            Function::Beats => self.all(parts, Type::Number).map(|_| Type::Truth),
            Function::Mark => self.all(parts, Type::Word),
            Function::Successes => match &parts[0].0.shape {
                Shape::Compare(pool, comparison, _) if *comparison != Comparison::Unequal => {
                    match &pool.shape {
                        Shape::Dice(dice) if !dice.explodes && dice.keep.is_none() => {
                            Ok(Type::Number)
                        }
                        _ => Err(misused()
                            .note("the dice are written in place, with no `!`, `kh` or `kl`")),
                    }
                }
                _ => Err(misused()),
            },
            _ => self.all(parts, Type::Number),
        }
    }

    fn all(&self, parts: &[(&Expr, Traits)], wanted: Type) -> Result<Type> {
        parts
            .iter()
            .try_for_each(|&(part, traits)| self.expect(part, traits, wanted))
            .map(|()| wanted)
    }

    /// The type that two formulas have in common.
    fn alike(&self, first: (&Expr, Traits), second: (&Expr, Traits)) -> Result<Type> {
        match (first.1.kind, second.1.kind) {
            (Type::Cell, Type::Word) | (Type::Word, Type::Cell) => Ok(Type::Cell),
            (Type::Cell, kind) => self.all(&[first], kind),
            (kind, _) => self.all(&[second], kind),
        }
    }

    /// Refuses `tier == 'leser'`, which would never hold.
    fn possible_word(&self, named: &Expr, word: &Expr) -> Result<()> {
        if let (Shape::Name(name), Shape::Word(text)) = (&named.shape, &word.shape)
            && let Some(input) = self.rule.input(name)
            && text != "-"
            && (input.row_of.is_some() || !input.one_of.is_empty())
        {
            self.rule
                .setting(name, text)
                .map_err(|error| error.at(&word.place))?;
        }
        Ok(())
    }
}

fn plain(kind: Type) -> Traits {
    Traits {
        kind,
        known: Known::Beforehand,
        height: 0,
    }
}

fn lookup(name: &str, table: &Table, place: &Place, parts: &[(&Expr, Traits)]) -> Result<Type> {
    if parts.len() != 2 && (parts.len(), table.columns.len()) != (1, 1) {
        return Err(place.error(format!("this table is used as in `{name}(row, column)`")));
    }
    for ((key, traits), headings) in parts.iter().zip([&table.rows, &table.columns]) {
        let named = headings.iter().find(|heading| heading.band.is_none());
        if traits.kind == Type::Truth {
            return Err(key
                .place
                .error("a table is looked up by a number or a word"));
        }
        if let (Type::Number, Some(heading)) = (traits.kind, named) {
            let cause = format!(
                "`{name}` is looked up by `{}`, but the heading `{}` is no number or band",
                key.place.text(),
                heading.text
            );
            return Err(heading
                .line
                .error(cause)
                .help("write bands as 3, 9-13, 14+ or <=4, and see that no spreadsheet has made them dates"));
        }
    }
    Ok(Type::Cell)
}
