//! What a rule says of things that last: wounds, and effects that wear off.

use super::language::{HIT_POINTS, LASTING_KEYS, Reach, given};
use super::{Definition, Input, Outcome, Prose, Role, Rule, Setting};
use crate::dice::{Expr, ExprKind};
use crate::error::Span;

/// One of the `[results]`.
#[derive(Clone, Copy)]
pub struct NamedResult<'r> {
    pub name: &'r str,
    pub stops: bool,
    pub even_if_removed: bool,
}

impl Outcome {
    /// Whether it has a number of creatures to turn.
    pub fn turns(&self) -> bool {
        self.sets.contains_key("turned")
    }

    fn lasting_key(&mut self, key: &str) -> &mut Option<Expr> {
        match key {
            "for_rounds" => &mut self.for_rounds,
            "until" => &mut self.until,
            "damage" => &mut self.damage,
            _ => &mut self.damaged,
        }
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
            .any(|result| result.stops && outcome.sets.contains_key(result.name))
    }

    /// Whether a creature's hit points come from its Hit Dice as they are spelled, or from `hp`.
    pub(crate) fn reads_hit_points(&self) -> bool {
        self.input(HIT_POINTS).is_some_and(|input| input.takes_dice)
    }

    /// Once a file is read: a key such as `damage` has its built-in meaning, unless the rule has a
    /// result or a counter of that name.
    pub(super) fn take_lasting_keys(&mut self) {
        for key in LASTING_KEYS {
            let role = self.definitions.get(key).map(|definition| &definition.role);
            if let Some(Role::Result { .. } | Role::Counter { .. } | Role::OwnCounter { .. }) = role
            {
                continue;
            }
            for outcome in self.outcomes.iter_mut().chain(&mut self.each_outcomes) {
                if let Some((_, formula)) = outcome.sets.shift_remove(key) {
                    // A variant switches its parent's key off with `false`.
                    let is_off = matches!(formula.kind, ExprKind::Truth(false));
                    *outcome.lasting_key(key) = (!is_off).then_some(formula);
                }
            }
        }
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
        let mut names = (self.all_outcomes().flat_map(Outcome::formulas))
            .chain(own_values)
            .flat_map(Expr::names);
        let is_of_hit_points = |name: &str| {
            !self.definitions.contains_key(name)
                && given(name).is_some_and(|given| given.given.reach() == Reach::HitPoints)
        };
        self.all_outcomes().any(|outcome| outcome.damage.is_some()) || names.any(is_of_hit_points)
    }
}
