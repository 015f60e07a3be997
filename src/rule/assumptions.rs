//! Parts of a designer's rule that have one meaning here, but that a reader could take otherwise.
//! They are stated beside the figures.

use super::{Consequence, Outcome, Role, Rule};
use crate::dice::{Expr, ExprKind, Function, Reach};

/// Following a formula through its names may take a pass over the rule.
const MOST_FOLLOWED: usize = 100;

/// In whole sentences.
#[derive(Clone, Debug, Default)]
pub struct RuleAssumptions {
    always: Vec<String>,
    in_a_mixed_group: Vec<String>,
}

impl RuleAssumptions {
    /// `is_mixed` says that several kinds of creature are met at once.
    pub fn stated(&self, is_mixed: bool) -> impl Iterator<Item = &String> {
        let mixed = self.in_a_mixed_group.iter().filter(move |_| is_mixed);
        self.always.iter().chain(mixed)
    }
}

impl Rule {
    pub(super) fn find_assumptions(&self) -> RuleAssumptions {
        let mut found = RuleAssumptions::default();
        found.always.extend(self.shared_saves());
        found.always.extend(self.results_of_those_that_stay());
        found.always.extend(self.spent_first());
        if self.faces_all_kinds() {
            found.in_a_mixed_group.extend(self.targets_of_each_kind());
            found.in_a_mixed_group.extend(self.dice_shared_by_kinds());
        }
        found
    }

    fn shared_saves(&self) -> impl Iterator<Item = String> {
        let targets = self.encounter.targets.as_ref();
        let has_one_target = targets.and_then(Expr::whole) == Some(1);
        let saves = self.definitions.keys().filter(move |name| {
            let is_save = |word| ["save", "saves", "saving"].contains(&word);
            let is_shared = |roll: &Expr| roll.rolls() && self.is_by_designer(&roll.span);
            name.to_lowercase().split('_').any(is_save)
                && !name.ends_with("_dc")
                && self.uses(name)
                && self.value(name).is_some_and(is_shared)
                && !has_one_target
        });
        saves.map(|name| {
            let (save, creatures) = (self.noun(name), &self.words.creatures);
            format!("The {save} is rolled once for all the {creatures}, not once for each.")
        })
    }

    fn results_of_those_that_stay(&self) -> impl Iterator<Item = String> {
        let results = self
            .named_results()
            .filter(|result| !result.even_if_removed);
        results.filter_map(|result| {
            let is_beside_removal = |outcome: &Outcome| {
                let amount = amount(outcome, &result.consequence());
                amount.is_some_and(|amount| self.is_by_designer(&amount.span)) && removes(outcome)
            };
            let words = &self.words;
            self.all_outcomes().any(is_beside_removal).then(|| {
                format!(
                    "“{}” counts only the {} that stay, not those that the same attempt has {} or {}.",
                    crate::text::capital(&self.noun(result.name)),
                    words.creatures,
                    words.turned,
                    words.destroyed
                )
            })
        })
    }

    fn spent_first(&self) -> Option<String> {
        let mut spent = self
            .each_outcomes
            .iter()
            .filter_map(|each| amount(each, &Consequence::Spent));
        let is_said = spent.any(|spent| self.is_by_designer(&spent.span));
        (is_said && self.outcomes.iter().any(removes)).then(|| {
            format!(
                "A {} whose own outcome puts it out of reach escapes the rest of that attempt too.",
                self.words.creature
            )
        })
    }

    fn targets_of_each_kind(&self) -> Option<String> {
        let targets = self.encounter.targets.as_ref()?;
        let looks_shared = self.encounter.total_targets.is_none() && !self.differs_by_kind(targets);
        (looks_shared && self.is_by_designer(&targets.span))
            .then(|| "The limit on targets is for each kind, not for the whole group.".into())
    }

    /// `(hd)d4` is one roll for two kinds of the same HD, and otherwise two.
    fn dice_shared_by_kinds(&self) -> Option<String> {
        let values = self
            .definitions
            .values()
            .filter_map(|named| match &named.role {
                Role::Value {
                    formula,
                    own: false,
                    each_kind: false,
                } if named.used => Some(formula),
                _ => None,
            });
        let formulas = values.chain(self.outcomes.iter().flat_map(Outcome::formulas));
        let own = formulas.filter(|formula| self.is_by_designer(&formula.span));
        let dice = own
            .flat_map(Expr::walk)
            .filter(|part| matches!(part.kind, ExprKind::Dice(_)));
        (dice
            .take(MOST_FOLLOWED)
            .any(|dice| self.differs_by_kind(dice)))
        .then(|| {
            "Kinds that call for the same dice share one roll of them; any other kind has its own."
                .into()
        })
    }

    fn differs_by_kind(&self, formula: &Expr) -> bool {
        let parts = self.parts_under(formula);
        parts.iter().any(|part| match &part.kind {
            ExprKind::Name(name) => match self.input(name) {
                Some(input) => input.creature && !input.fixed || input.singles_out(),
                None => name == "turn",
            },
            ExprKind::Given(given) => given.reach() == Reach::Kind,
            kind => matches!(kind, ExprKind::Call(Function::Is, _)),
        })
    }
}

/// What an outcome gives for a key, unless that is plainly nothing.
fn amount<'o>(outcome: &'o Outcome, key: &Consequence) -> Option<&'o Expr> {
    let amount = outcome.amount(key)?;
    let is_nothing = amount.whole() == Some(0) || matches!(amount.kind, ExprKind::Truth(false));
    (!is_nothing).then_some(amount)
}

fn removes(outcome: &Outcome) -> bool {
    (outcome.sets.keys()).any(|key| key.is_removal() && amount(outcome, key).is_some())
}
