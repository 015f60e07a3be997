//! The arithmetic of one attempt whose dice are known, for a worked example.

use std::cell::RefCell;

use indexmap::IndexSet;

use super::procedure::{FormulaFolder, addends};
use super::said::figure;
use super::{Describer, LiveOutcome, Scope, heading, sentence};
use crate::dice::{Expr, ExprKind, Function, Given, Operator};
use crate::error::Span;
use crate::number::Number;
use crate::rule::clause::{Addends, AmountClause, Condition, halved_if, tree};
use crate::rule::{Setting, Situation};
use crate::text::listed;

/// The first attempt against one kind, or against the first creature of it.
pub struct WorkedExample<'d, 'a> {
    describer: &'d Describer<'a>,
    values: RefCell<FormulaFolder<'a>>,
}

impl<'a> Describer<'a> {
    /// `thrown` has each total, with where its dice are written. `None` if a pool cannot be read.
    pub fn worked(
        &self,
        situation: Situation<'a>,
        targets: i64,
        thrown: Vec<(Span, i64)>,
    ) -> Option<WorkedExample<'_, 'a>> {
        use Given::*;
        let foe = situation.foes[0];
        let mut values = FormulaFolder::new(self.rule, Scope::only(situation));
        let counts = [
            (Attempt, 1),
            (Position, 1),
            (Fallen, 0),
            (Paid, 0),
            (Wounds, 0),
            (Targets, targets),
        ];
        let counts = counts
            .into_iter()
            .chain([Count, Fresh, Remaining].map(|given| (given, foe.count)));
        values.state = counts.map(|(given, count)| (given, count.into())).collect();
        if let Some(size) = foe.hit_dice {
            values.state.extend([
                (HighestHd, size.hd),
                (LowestHd, size.hd),
                (TotalHd, size.hd * foe.count),
            ]);
        }
        let mut known = Vec::new();
        for part in self
            .rule
            .formulas()
            .flat_map(Expr::walk)
            .filter(|part| part.is_dice() || part.pool().is_some())
        {
            let faces = self.faces_of(part.pool().unwrap_or(part), &thrown);
            if !faces.is_empty() {
                known.push((part.span.clone(), reading(part, faces, &mut values)?));
            }
        }
        values.thrown = known;
        values.forget();
        Some(WorkedExample {
            describer: self,
            values: values.into(),
        })
    }

    /// What was thrown for some dice: one total, or each die of a pool.
    fn faces_of(&self, pool: &Expr, thrown: &[(Span, i64)]) -> Vec<i64> {
        let own = thrown.iter().filter(|(span, _)| span.is_same(&pool.span));
        match pool
            .as_name()
            .and_then(|name| self.rule.definitions.get(name)?.formula())
        {
            _ if pool.is_dice() => own.map(|(_, total)| *total).collect(),
            Some(formula) => self.faces_of(formula, thrown),
            None => pool
                .parts()
                .iter()
                .flat_map(|part| self.faces_of(part, thrown))
                .collect(),
        }
    }

    /// Whether the dice that are written here bear on which outcome happens.
    pub fn is_deciding(&self, dice: &Span) -> bool {
        let conditions = self.rule.all_outcomes().flat_map(|outcome| &outcome.when);
        let own = self
            .rule
            .each_outcomes
            .iter()
            .flat_map(|outcome| &outcome.sets);
        let fates = own.filter(|(key, _)| key.is_counted());
        conditions
            .chain(fates.map(|(_, (_, holds))| holds))
            .any(|when| self.rests_on(when, dice))
    }

    pub fn sets_targets(&self, dice: &Span) -> bool {
        let terms = &self.rule.encounter;
        let mut limits = [&terms.targets, &terms.total_targets, &terms.budget]
            .into_iter()
            .flatten();
        !self.is_deciding(dice) && limits.any(|limit| self.rests_on(limit, dice))
    }

    fn rests_on(&self, formula: &Expr, dice: &Span) -> bool {
        let parts = self.rule.parts_under(formula);
        parts.iter().any(|part| part.span.is_same(dice))
    }
}

impl WorkedExample<'_, '_> {
    /// What follows the priest's roll, if that is a check: ` and adds 3, for 7 against 5`.
    pub fn check(&self) -> Option<String> {
        let describer = self.describer;
        let conditions = describer
            .procedure
            .rule
            .outcomes
            .iter()
            .flat_map(|step| &step.when);
        let is_check = |test| {
            matches!(
                describer.clauses().condition::<Addends>(Some(test)),
                Condition::Check(_)
            )
        };
        let contest = describer
            .contest()
            .filter(|_| conditions.flat_map(tests).any(is_check))?;
        let roll = self.value(describer.rule.value("roll")?)?;
        let (adds, target) = (self.total(&contest.adds)?, self.total(&contest.target)?);
        let verb = if adds < Number::ZERO {
            "subtracts"
        } else {
            "adds"
        };
        let is_whole_roll = describer.rule.value("roll")?.is_dice();
        let total = figure(roll + adds);
        // The sheet's table has another number, with the modifier worked in.
        let source = (describer.rule.book_table())
            .filter(|_| contest.needs.is_none())
            .map(|table| format!(" in the “{}” table", heading(&describer.rule.noun(table))));
        Some(match adds == Number::ZERO {
            _ if !is_whole_roll => format!(", for {total} in all against {}", figure(target)),
            true => format!(", against {}", figure(target)),
            false => format!(
                " and {verb} {}, for {total} against {}{}",
                figure(adds.max(-adds)),
                figure(target),
                source.unwrap_or_default()
            ),
        })
    }

    /// How the number that the check is made against is found, unless that is plain to see.
    pub fn target(&self) -> Option<String> {
        let contest = self.describer.contest()?;
        let (working, total) = self.working(&contest.target)?;
        let target = match contest.target[..] {
            [(_, only)] if only.is_name("turn") => return None,
            [(_, only)] if only.as_name().is_some() => self.describer.number(only).whole(),
            _ => "the target".into(),
        };
        Some(sentence(&format!("{target} is {}, or {total}", working?)))
    }

    /// The comparisons that decided: `That gives 7 (4 + 3) against 5 (nerve).`
    pub fn sides(&self, step: &LiveOutcome) -> Option<String> {
        let mut tried = self.describer.steps();
        tried.retain(|rival| rival.is_each == step.is_each && rival.index <= step.index);
        let mut conditions =
            Vec::from_iter(tried.iter().filter_map(|rival| rival.played.when.as_ref()));
        let last = conditions.pop()?;
        conditions.retain(|when| when.rolls());
        let side = |side: &Expr| {
            let (working, total) = self.working(&addends(side))?;
            let is_seen = self.describer.behind(side).is_dice();
            let noun = side
                .as_name()
                .filter(|_| !is_seen)
                .map(|name| self.describer.rule.noun(name));
            Some(match (working, noun) {
                (Some(working), Some(noun)) => format!("{total} ({noun}: {working})"),
                (Some(working), None) => format!("{total} ({working})"),
                (None, Some(noun)) => format!("{total} ({noun})"),
                (None, None) => total,
            })
        };
        let comparisons = conditions.into_iter().chain([last]).flat_map(tests);
        let is_rolled =
            |side: &Expr| side.rolls() || side.names().any(|name| self.describer.is_rolled(name));
        let said = comparisons.filter_map(|test| match test.parts()[..] {
            // What the dice gave comes first.
            [fixed, rolled] if is_rolled(rolled) && !is_rolled(fixed) => {
                Some(format!("{} against {}", side(rolled)?, side(fixed)?))
            }
            [left, right] => Some(format!("{} against {}", side(left)?, side(right)?)),
            _ => None,
        });
        let said = Vec::from_iter(said.collect::<IndexSet<_>>()).join(", and ");
        (!said.is_empty()).then(|| format!("That gives {said}."))
    }

    /// Whether its arithmetic leads to this outcome, and to no earlier one.
    pub fn comes_to(&self, step: &LiveOutcome) -> bool {
        let steps = self.describer.steps();
        let mut tried = steps
            .iter()
            .filter(|rival| rival.is_each == step.is_each && rival.index <= step.index);
        tried.all(|rival| {
            let holds = |when| self.values.borrow_mut().fold(when).truth();
            rival.played.when.as_ref().map_or(Some(true), holds) == Some(rival.index == step.index)
        })
    }

    /// What the amounts come to, where that is more than the dice show: `9 Hit Dice (7 + 2)`.
    pub fn amounts(&self, step: &LiveOutcome) -> Option<String> {
        let describer = self.describer;
        let with_unit = |formula: &Expr, unit: &str| {
            let (working, total) =
                self.working(&addends(describer.behind(formula.or_none()).or_none()))?;
            Some(format!(
                "{total} {unit}{}",
                working
                    .map(|working| format!(" ({working})"))
                    .unwrap_or_default()
            ))
        };
        let counted = describer
            .counted(step)
            .into_iter()
            .filter(|_| !step.is_each);
        let amounts = counted.filter_map(|(_, amount)| {
            let amount = describer.behind(amount);
            match describer.clauses().amount::<Addends>(amount) {
                AmountClause::HitDice { pool, .. } | AmountClause::SharedHitDice { pool, .. } => {
                    with_unit(pool.only()?, "Hit Dice")
                }
                _ => with_unit(amount, "in all").filter(|said| said.ends_with(')')),
            }
        });
        let damage = step.played.damage.iter().filter_map(|damage| {
            self.after_a_save(step)
                .or_else(|| with_unit(damage, "damage"))
        });
        Some(listed(amounts.chain(damage))).filter(|said| !said.is_empty())
    }

    /// `4 damage (half of 9, as it saves)`, if a save halves it.
    fn after_a_save(&self, step: &LiveOutcome) -> Option<String> {
        let damage = step.played.damage.as_ref()?.or_none();
        let (full, test) =
            halved_if(damage).filter(|_| self.describer.is_halved_by_a_save(step))?;
        let [taken, full] = [self.value(damage)?, self.value(full)?].map(figure);
        let saves = self.values.borrow_mut().fold(test).truth()?;
        Some(match saves {
            true => format!("{taken} damage (half of {full}, as it saves)"),
            false => format!("{taken} damage (in full, as it fails its save)"),
        })
    }

    fn value(&self, formula: &Expr) -> Option<Number> {
        match self.values.borrow_mut().fold(formula).literal()? {
            Setting::Number(number) => Some(number),
            Setting::Word(entry) => crate::rule::number_and_mark(&entry).0,
            Setting::Truth(_) => None,
        }
    }

    fn total(&self, terms: &[(bool, &Expr)]) -> Option<Number> {
        terms
            .iter()
            .try_fold(Number::ZERO, |total, (is_taken, term)| {
                let value = self.value(term)?;
                num_traits::CheckedAdd::checked_add(&total, &if *is_taken { -value } else { value })
            })
    }

    /// `60 + 5 × 3`, if there is anything to work out, and `75`.
    fn working(&self, terms: &[(bool, &Expr)]) -> Option<(Option<String>, String)> {
        let total = figure(self.total(terms)?);
        let terms = match terms {
            [(false, only)] => self.parts_of(only),
            _ => terms.into(),
        };
        let terms = terms.into_iter().filter(|(_, term)| self.counts(term));
        let filled = terms.map(|(is_taken, term)| Some((is_taken, self.filled(term)?)));
        let filled: Vec<_> = filled.collect::<Option<_>>()?;
        let filled = Vec::from_iter(filled.iter().map(|(is_taken, term)| (*is_taken, term)));
        let working = self.describer.sum(&filled).within();
        Some(((working != total).then_some(working), total))
    }

    /// The terms of a value. The procedure adds up those that are the same throughout, such as a
    /// table's entry and a bonus, so the rule's own are taken wherever they show more.
    fn parts_of<'f>(&'f self, value: &'f Expr) -> Vec<(bool, &'f Expr)> {
        let shown =
            |terms: &[(bool, &Expr)]| terms.iter().filter(|(_, term)| self.counts(term)).count();
        let played = addends(self.taken(self.describer.behind(value)));
        let written = value
            .as_name()
            .and_then(|name| self.describer.rule.value(name));
        written
            .map(|formula| addends(self.taken(formula)))
            .filter(|written| {
                shown(written) > shown(&played) && self.total(written) == self.value(value)
            })
            .unwrap_or(played)
    }

    fn counts(&self, term: &Expr) -> bool {
        self.value(term) != Some(Number::ZERO)
    }

    /// The branch that is taken, if it is a choice.
    fn taken<'f>(&self, formula: &'f Expr) -> &'f Expr {
        let Some([test, then, otherwise]) = tree::call(formula, Function::If) else {
            return formula;
        };
        let holds = self.values.borrow_mut().fold(test).truth();
        holds.map_or(formula, |holds| {
            self.taken(if holds { then } else { otherwise })
        })
    }

    /// With a number in the place of each term.
    fn filled(&self, formula: &Expr) -> Option<Expr> {
        if !matches!(formula.kind, ExprKind::Chain(..)) {
            return Some(formula.with(ExprKind::Number(self.value(formula)?)));
        }
        let mut filled = formula.clone();
        for part in filled.parts_mut() {
            *part = self.filled(part)?;
        }
        Some(filled)
    }
}

impl Describer<'_> {
    /// The procedure's formula for the value that this names, or else itself.
    fn behind<'f>(&'f self, formula: &'f Expr) -> &'f Expr {
        self.clauses().behind(formula)
    }
}

/// What a condition joins with `and`, `or` and `not`.
fn tests(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Chain(_, rest) if !matches!(rest[0].0, Operator::And | Operator::Or) => {
            Vec::new()
        }
        ExprKind::Chain(..) | ExprKind::Not(_) => {
            condition.parts().into_iter().flat_map(tests).collect()
        }
        _ => vec![condition],
    }
}

/// What some dice come to, or what is read from a pool of them.
fn reading(formula: &Expr, mut faces: Vec<i64>, values: &mut FormulaFolder) -> Option<i64> {
    faces.sort_unstable();
    let mut dice = formula.walk().filter_map(|part| match &part.kind {
        ExprKind::Dice(dice) => Some(dice),
        _ => None,
    });
    let is_plain = dice.all(|dice| dice.picks.is_empty() && dice.explosion.is_none());
    match &formula.kind {
        ExprKind::Dice(_) if is_plain || faces.len() == 1 => Some(faces.iter().sum()),
        ExprKind::Call(function, parts) if is_plain && formula.pool()?.pool().is_none() => {
            match (function, &parts[0].kind) {
                // Dice that are written in place are counted as they are thrown.
                (_, ExprKind::Compare(dice, ..)) if dice.is_dice() => {
                    Some(faces[0]).filter(|_| faces.len() == 1)
                }
                (_, ExprKind::Compare(_, sign, needed)) => {
                    let needed = values.fold(needed).number()?;
                    Some(
                        faces
                            .iter()
                            .filter(|face| sign.holds((**face).into(), needed))
                            .count() as i64,
                    )
                }
                (Function::Highest, _) => faces.last().copied(),
                (Function::Lowest, _) => faces.first().copied(),
                (Function::Middle, _) => Some(faces[(faces.len() - 1) / 2]),
                (Function::Matches, _) => faces.chunk_by(i64::eq).map(|run| run.len() as i64).max(),
                _ => None,
            }
        }
        _ => None,
    }
}
