//! What a rule says of things that last: wounds, and effects that wear off.

use super::language::HIT_POINTS;
use super::{Consequence, Definition, Input, Outcome, Prose, Role, Rule, Setting};
use crate::dice::{Expr, ExprKind, Reach};
use crate::error::Span;

/// One of the `[results]`.
#[derive(Clone, Copy)]
pub struct NamedResult<'r> {
    pub name: &'r str,
    pub stops: bool,
    pub even_if_removed: bool,
}

impl NamedResult<'_> {
    pub fn consequence(self) -> Consequence {
        Consequence::Result(self.name.into())
    }
}

impl Rule {
    /// In the order of [`Rule::results`].
    pub(crate) fn named_results(&self) -> impl Iterator<Item = NamedResult<'_>> {
        let definitions = self.definitions.iter();
        definitions.filter_map(|(name, definition)| match definition.role {
            Role::Result {
                stops,
                even_if_removed,
            } => Some(NamedResult {
                name,
                stops,
                even_if_removed,
            }),
            _ => None,
        })
    }

    /// Whether an outcome has a result that keeps creatures from acting.
    pub(crate) fn stops(&self, outcome: &Outcome) -> bool {
        self.named_results()
            .any(|result| result.stops && outcome.sets.contains_key(&result.consequence()))
    }

    /// Whether a creature's hit points come from its Hit Dice as they are spelled, or from `hp`.
    pub(crate) fn reads_hit_points(&self) -> bool {
        self.input(HIT_POINTS).is_some_and(|input| input.takes_dice)
    }

    /// A rule that uses hit points gets the input `hp`. If it has an `hp` of its own, that is them.
    pub(super) fn supply_hit_points(&mut self) {
        if self.reads_hit_points() || !self.uses_hit_points() {
            return;
        }
        if let Some(own) = self.definitions.get(HIT_POINTS) {
            self.encounter.hit_points.get_or_insert_with(|| Expr {
                kind: ExprKind::Name(HIT_POINTS.into()),
                span: own.span.clone(),
            });
            return;
        }
        let span = Span::whole("the usual hit points", "by Hit Dice");
        let input = Input {
            creature: true,
            takes_dice: true,
            ..Input::new(Setting::Word(span.text().into()).formula(&span))
        };
        let mut definition = Definition::new(span.clone(), None, Role::Input(input));
        definition.about = Some(Prose {
            text: "The creature's hit points: a number, or dice that are rolled once".into(),
            span: span.clone(),
        });
        self.definitions.insert(HIT_POINTS.into(), definition);
        self.supplied.push(span);
    }

    fn uses_hit_points(&self) -> bool {
        let definitions = self.definitions.values();
        let own_values = definitions.filter_map(|definition| match &definition.role {
            Role::Value { formula, own, .. } => own.then_some(formula),
            _ => None,
        });
        let mut givens = (self.all_outcomes().flat_map(Outcome::formulas))
            .chain(own_values)
            .flat_map(Expr::givens);
        self.all_outcomes().any(|outcome| outcome.damage.is_some())
            || givens.any(|given| given.reach() == Reach::HitPoints)
    }
}
