//! The arithmetic of one attempt whose dice are known, for a worked example.

use std::cell::RefCell;

use indexmap::IndexSet;
use num_traits::CheckedAdd;

use super::procedure::{FormulaFolder, addends};
use super::said::figure;
use super::{Describer, LiveOutcome, Scope, heading, sentence};
use crate::dice::{Expr, ExprKind, Function, Given, Operator};
use crate::error::Span;
use crate::number::Number;
use crate::rule::clause::{Addends, AmountClause, Condition, halved_if, tree};
use crate::rule::{Setting, Situation};
use crate::text::{joined, listed, only_if};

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
        let mut know = |givens: &[Given], value: Number| {
            values
                .state
                .extend(givens.iter().map(|&given| (given, value)));
        };
        know(&[Attempt, Position], 1.into());
        know(&[Fallen, Paid, Wounds], 0.into());
        know(&[Targets], targets.into());
        know(&[Count, Fresh, Remaining], foe.count.into());
        if let Some(size) = foe.hit_dice {
            know(&[HighestHd, LowestHd], size.hd);
            know(&[TotalHd], size.hd * foe.count);
        }
        let mut known = Vec::new();
        let parts = self.rule.formulas().flat_map(Expr::walk);
        for part in parts.filter(|part| part.is_dice() || part.pool().is_some()) {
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
        let named = pool.as_name().and_then(|it| self.rule.definitions.get(it));
        let faces_of = |part| self.faces_of(part, thrown);
        match named.and_then(|named| named.formula()) {
            _ if pool.is_dice() => own.map(|(_, total)| *total).collect(),
            Some(formula) => faces_of(formula),
            None => pool.parts().into_iter().flat_map(faces_of).collect(),
        }
    }

    /// Whether the dice that are written here bear on which outcome happens.
    pub fn is_deciding(&self, dice: &Span) -> bool {
        let conditions = self.rule.all_outcomes().flat_map(|outcome| &outcome.when);
        let own = self.rule.each_outcomes.iter().flat_map(|it| &it.sets);
        let fates = own.filter(|(key, _)| key.is_counted());
        let mut tests = conditions.chain(fates.map(|(_, (_, holds))| holds));
        tests.any(|test| self.rests_on(test, dice))
    }

    pub fn sets_targets(&self, dice: &Span) -> bool {
        let terms = &self.rule.encounter;
        let limits = [&terms.targets, &terms.total_targets, &terms.budget];
        let mut limits = limits.into_iter().flatten();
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
        let (describer, rule) = (self.describer, self.describer.rule);
        let steps = describer.procedure.rule.outcomes.iter();
        let mut tests = steps.flat_map(|step| &step.when).flat_map(tests);
        let clauses = describer.clauses();
        let is_check = |test| {
            matches!(
                clauses.condition::<Addends>(Some(test)),
                Condition::Check(_)
            )
        };
        let contest = describer.contest().filter(|_| tests.any(is_check))?;
        let roll = rule.value("roll")?;
        let adds = self.total(&contest.adds)?;
        let total = figure(self.value(roll)? + adds);
        let target = figure(self.total(&contest.target)?);
        if !roll.is_dice() {
            return Some(format!(", for {total} in all against {target}"));
        } else if adds == Number::ZERO {
            return Some(format!(", against {target}"));
        }
        let adds = match adds < Number::ZERO {
            true => format!("subtracts {}", figure(-adds)),
            false => format!("adds {}", figure(adds)),
        };
        // The sheet's table has another number, with the modifier worked in.
        let source = match rule.book_table().filter(|_| contest.needs.is_none()) {
            Some(table) => format!(" in the “{}” table", heading(&rule.noun(table))),
            None => String::new(),
        };
        Some(format!(" and {adds}, for {total} against {target}{source}"))
    }

    /// How the number that the check is made against is found, unless that is plain to see.
    pub fn target(&self) -> Option<String> {
        let contest = self.describer.contest()?;
        let (working, total) = self.working(&contest.target)?;
        let target = match contest.target[..] {
            [(_, only)] if only.is_name("turn") => return None,
            [(_, only)] if only.as_name().is_some() => self.describer.whole(only),
            _ => "the target".into(),
        };
        (!working.is_empty()).then(|| sentence(&format!("{target} is {working}, or {total}")))
    }

    /// The comparisons that decided: `That gives 7 (4 + 3) against 5 (nerve).`
    pub fn sides(&self, step: &LiveOutcome) -> Option<String> {
        let tried = self.tried_up_to(step);
        let mut conditions = Vec::from_iter(tried.iter().flat_map(|it| &it.played.when));
        let last = conditions.pop()?;
        conditions.retain(|when| when.rolls());
        let side = |side: &Expr| {
            let (working, total) = self.working(&addends(side))?;
            let name = side
                .as_name()
                .filter(|_| !self.describer.behind(side).is_dice());
            let noun = name.map_or(String::new(), |name| self.describer.rule.noun(name));
            Some(total + &aside(&joined([&noun, &working], ": ")))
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
        self.tried_up_to(step).iter().all(|rival| {
            let when = rival.played.when.as_ref();
            when.map_or(Some(true), |when| self.holds(when)) == Some(rival.index == step.index)
        })
    }

    fn tried_up_to(&self, step: &LiveOutcome) -> Vec<LiveOutcome<'_>> {
        let mut tried = self.describer.steps();
        tried.retain(|rival| rival.is_each == step.is_each && rival.index <= step.index);
        tried
    }

    /// What the amounts come to, where that is more than the dice show: `9 Hit Dice (7 + 2)`.
    pub fn amounts(&self, step: &LiveOutcome) -> Option<String> {
        let describer = self.describer;
        let with_unit = |formula: &Expr, unit: &str| {
            let terms = addends(describer.behind(formula.or_none()).or_none());
            let (working, total) = self.working(&terms)?;
            Some(format!("{total} {unit}{}", aside(&working)))
        };
        let counted = describer.counted(step).into_iter();
        let amounts = counted.filter(|_| !step.is_each).filter_map(|(_, amount)| {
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
        Some(match self.holds(test)? {
            true => format!("{taken} damage (half of {full}, as it saves)"),
            false => format!("{taken} damage (in full, as it fails its save)"),
        })
    }

    fn holds(&self, test: &Expr) -> Option<bool> {
        self.values.borrow_mut().fold(test).truth()
    }

    fn value(&self, formula: &Expr) -> Option<Number> {
        match self.values.borrow_mut().fold(formula).literal()? {
            Setting::Number(number) => Some(number),
            Setting::Word(entry) => crate::rule::number_and_mark(&entry).0,
            Setting::Truth(_) => None,
        }
    }

    fn total(&self, terms: &[(bool, &Expr)]) -> Option<Number> {
        let mut total = Number::ZERO;
        for &(is_taken, term) in terms {
            let value = self.value(term)?;
            total = total.checked_add(&if is_taken { -value } else { value })?;
        }
        Some(total)
    }

    /// `60 + 5 × 3` and `75`. The first is empty if there is nothing to work out.
    fn working(&self, terms: &[(bool, &Expr)]) -> Option<(String, String)> {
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
        Some((only_if(working != total, &working).into(), total))
    }

    /// The terms of a value. The procedure adds up those that are the same throughout, such as a
    /// table's entry and a bonus, so the rule's own are taken wherever they show more.
    fn parts_of<'f>(&'f self, value: &'f Expr) -> Vec<(bool, &'f Expr)> {
        let shown =
            |terms: &[(bool, &Expr)]| terms.iter().filter(|(_, term)| self.counts(term)).count();
        let played = addends(self.taken(self.describer.behind(value)));
        let written = value.as_name().and_then(|it| self.describer.rule.value(it));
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
        match self.holds(test) {
            Some(holds) => self.taken(if holds { then } else { otherwise }),
            None => formula,
        }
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

/// In brackets after a space, unless there is nothing to say.
fn aside(words: &str) -> String {
    only_if(!words.is_empty(), &format!(" ({words})")).into()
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
                    faces.retain(|&face| sign.holds(face.into(), needed));
                    Some(faces.len() as i64)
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
