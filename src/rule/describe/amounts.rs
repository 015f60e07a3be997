//! How many creatures an outcome affects, and the damage that it does.

use super::conditions::opened;
use super::nouns::is_state;
use super::procedure::addends;
use super::{Describer, LiveOutcome, sentence};
use crate::dice::{Dice, Expr, ExprKind, Function, Given};
use crate::number::Number;
use crate::rule::clause::{Addends, AmountClause, Clauses, DamageClause, halved_if, tree};
use crate::rule::{Consequence, Outcome, Rule, Words};

impl Describer<'_> {
    /// How many are destroyed, turned, hurt, or under each result.
    pub fn amounts(&self, step: &LiveOutcome) -> Vec<String> {
        if let Some(own) = self.own_amounts(step) {
            return vec![sentence(&own)];
        }
        let mut sentences = match step.is_each {
            true => self.fate(step),
            false => self.tolls(step),
        };
        for (key, _) in self
            .counted(step)
            .into_iter()
            .filter(|(key, _)| !key.is_removal())
        {
            sentences.extend(
                self.changes
                    .about(key.name())
                    .map(|about| self.prose(about)),
            );
        }
        sentences.extend(self.damage(step));
        sentences.retain(|said| !said.is_empty());
        sentences.iter().map(|said| sentence(said)).collect()
    }

    /// What becomes of one creature.
    fn fate(&self, step: &LiveOutcome) -> Vec<String> {
        let mut sentences: Vec<String> = Vec::new();
        let (mut may_be_gone, mut is_gone, mut is_open) = (false, false, false);
        for (key, holds) in self.counted(step) {
            let state = self.rule.state(key);
            let needs_it_there = !self.rule.outlasts_removal(key);
            let is_sure = holds.truth().is_some();
            let subject = match (sentences.is_empty(), needs_it_there && may_be_gone) {
                _ if needs_it_there && is_gone => continue,
                (true, _) => format!("the {}", self.rule.words.creature),
                (false, true) => "if it stays, it".into(),
                (false, false) => "it".into(),
            };
            let verb = if self.rule.is_a_state(key) {
                "is"
            } else {
                "counts as"
            };
            match sentences.last_mut() {
                Some(last) if is_open && is_sure && verb == "is" => {
                    *last += &format!(" and {state}")
                }
                _ if is_sure => sentences.push(format!("{subject} {verb} {state}")),
                _ => sentences.push(format!(
                    "{subject} {verb} {state} {}",
                    self.if_clause(holds)
                )),
            }
            is_open = is_sure && verb == "is" && !subject.starts_with("if");
            may_be_gone |= key.is_removal();
            is_gone |= key.is_removal() && is_sure;
        }
        sentences
    }

    /// How many have each fate.
    fn tolls(&self, step: &LiveOutcome) -> Vec<String> {
        let takes_some = |own: &Outcome| own.damage.is_some() || own.takes();
        let mut any_are_gone = self.procedure.rule.each_outcomes.iter().any(takes_some);
        let toll = |(key, amount): (&Consequence, &Expr)| {
            let toll = self.toll(key, amount);
            let toll = match (any_are_gone, self.rule.outlasts_removal(key)) {
                (false, _) => toll,
                (true, false) => format!("of those that stay, {toll}"),
                (true, true) => format!("counting those that are removed, {toll}"),
            };
            any_are_gone |= key.is_removal();
            toll
        };
        self.counted(step).into_iter().map(toll).collect()
    }

    /// `2d6 Hit Dice of creatures are turned`.
    fn toll(&self, key: &Consequence, amount: &Expr) -> String {
        let Words {
            creature,
            creatures,
            ..
        } = &self.rule.words;
        let state = self.rule.state(key);
        let value = amount
            .as_name()
            .filter(|name| self.rule.value(name).is_some());
        if let Some(about) = value.and_then(|name| self.changes.about(name)) {
            return match state.as_str() {
                "turned" => format!("this turns {}", self.prose(about)),
                "destroyed" => format!("this destroys {}", self.prose(about)),
                _ => format!("{state}: {}", self.prose(about)),
            };
        }
        let (is, are, those) = match self.rule.is_a_state(key) {
            true => (format!("is {state}"), format!("are {state}"), state),
            false => (
                format!("counts as {state}"),
                format!("count as {state}"),
                format!("that count as {state}"),
            ),
        };
        let (pool, at_least_one, in_all) = match self.clauses().amount::<Addends>(amount) {
            AmountClause::HitDice { pool, at_least_one } => (pool, at_least_one, ""),
            AmountClause::SharedHitDice { pool, at_least_one } => (pool, at_least_one, " in all"),
            AmountClause::All | AmountClause::Creatures(_) => {
                let amount = amount.or_none();
                let said = self.number(amount);
                return match &amount.kind {
                    _ if amount.is_everyone() => {
                        format!("all the {creatures}{} {are}", self.targeted())
                    }
                    _ if amount.whole() == Some(1) => format!("one {creature} {is}"),
                    _ if is_plain(amount) => format!("{} {creatures} {are}", said.within()),
                    ExprKind::Call(Function::If, parts) if parts[1..].iter().all(is_plain) => {
                        let then = self.number(&parts[1]).within();
                        match parts[2].whole() {
                            Some(0) => format!(
                                "{}, but only {}",
                                self.toll(key, &parts[1]),
                                self.if_clause(&parts[0])
                            ),
                            _ => format!(
                                "{}, or {then} {}",
                                self.toll(key, &parts[2]),
                                self.if_clause(&parts[0])
                            ),
                        }
                    }
                    ExprKind::Call(Function::Successes, test)
                        if let ExprKind::Compare(dice, sign, face) = &test[0].kind
                            && dice.rolls() =>
                    {
                        let face = self.showing(*sign, face);
                        format!(
                            "roll {}. One {creature} {is} for each die that shows {face}",
                            self.number(dice).whole()
                        )
                    }
                    ExprKind::Dice(dice) if let Some((each, rate)) = self.each_of(dice) => {
                        format!("{each} {creatures} {are} {rate}")
                    }
                    _ if addends(amount)[0].1.is_dice() => {
                        format!("roll {}. That many {are}", said.whole())
                    }
                    _ => format!("the number {those} is {}", said.whole()),
                };
            }
        };
        let pool = pool.only().map_or(opened(&pool), |only| {
            addends(self.pool(only, in_all.is_empty()).or_none())
        });
        let least = if at_least_one {
            ", and always at least one"
        } else {
            ""
        };
        let said = self.sum(&pool);
        match pool
            .iter()
            .all(|(_, term)| is_plain(term) || term.is_given(Given::Level))
            && pool.iter().any(|(_, term)| is_plain(term))
        {
            true => format!(
                "{} Hit Dice of {creatures}{in_all} {are}{least}",
                said.within()
            ),
            false => format!(
                "as many Hit Dice of {creatures}{in_all} {are} as {}{least}",
                said.within()
            ),
        }
    }

    /// The dice behind a pool's name, if all that it does is pay for one amount of each outcome.
    fn pool<'p>(&'p self, pool: &'p Expr, is_for_one_kind: bool) -> &'p Expr {
        let played = &self.procedure.rule;
        let Some(name) = pool
            .as_name()
            .filter(|name| played.value(name).is_some() && *name != "roll")
        else {
            return pool;
        };
        let uses = |formula: &Expr| formula.names().filter(|read| *read == name).count();
        let paying = played.outcomes.iter().map(|step| {
            let amounts = step.sets.iter().filter(|(key, _)| key.is_removal());
            let amounts: usize = amounts.map(|(_, (_, amount))| uses(amount)).sum();
            let is_as_turned = |damaged: &&Expr| {
                step.amount(&Consequence::Turned)
                    .is_some_and(|turned| tree::same(turned, damaged))
            };
            amounts.min(1) + step.damaged.as_ref().filter(is_as_turned).map_or(0, uses)
        });
        let is_shared_unsaid =
            is_for_one_kind && self.scope.may_be_mixed && played.encounter.all_kinds;
        match paying.sum::<usize>() == played.formulas().map(uses).sum::<usize>()
            && self.changes.about(name).is_none()
            && !is_shared_unsaid
        {
            true => self.clauses().behind(pool),
            false => pool,
        }
    }

    /// `(level)d6` as `1d6` and `for each level`.
    fn each_of(&self, dice: &Dice) -> Option<(String, String)> {
        let said = Some(self.dice(dice))
            .filter(|said| said.notes.is_empty() && dice.sides.number().is_some())?;
        let (each, rate) = said
            .head
            .split_once(" for ")
            .filter(|(each, _)| !each.contains(' '))?;
        Some((each.into(), format!("for {rate}")))
    }

    /// Where it is not every creature that is.
    fn targeted(&self) -> &str {
        let terms = &self.procedure.rule.encounter;
        let limits = [&terms.targets, &terms.total_targets, &terms.budget];
        if limits.iter().any(|limit| limit.is_some()) {
            " targeted"
        } else {
            ""
        }
    }

    /// This asks the rule as it is written, since the procedure may have no name for the save's roll.
    pub(super) fn is_halved_by_a_save(&self, step: &LiveOutcome) -> bool {
        step.outcome.damage.as_ref().is_some_and(|damage| {
            let clause = Clauses::of(self.rule).damage::<Addends>(damage);
            matches!(clause, DamageClause::HalfOnSave(_))
        })
    }

    fn damage(&self, step: &LiveOutcome) -> Option<String> {
        let damage = step.played.damage.as_ref()?.or_none();
        let creature = &self.rule.words.creature;
        let said = |amount| self.number(amount).within();
        let whom = match step
            .played
            .damaged
            .as_ref()
            .filter(|some| !some.is_everyone())
        {
            _ if step.is_each && self.counted(step).is_empty() => format!("the {creature}"),
            _ if step.is_each => "it".into(),
            None => format!("each {creature}{}", self.targeted()),
            Some(some) => match step.amount(&Consequence::Turned) {
                Some(turned) if tree::same(turned, some) => "each that is turned".into(),
                Some(_) => format!(
                    "each of as many as {}, starting with those turned,",
                    said(some)
                ),
                None => format!("each of as many as {}", said(some)),
            },
        };
        let once = if self.rule.rolls(damage) && !step.is_each {
            ", rolled once for all"
        } else {
            ""
        };
        let (damage, halved) = match halved_if(damage) {
            Some((full, saves)) if self.is_halved_by_a_save(step) => (
                full,
                format!(
                    ", or half (rounded down) on a save. It saves if {}",
                    self.clause(saves)
                ),
            ),
            Some((full, saves)) => (
                full,
                format!(", or half that (rounded down) if {}", self.clause(saves)),
            ),
            None => (damage, String::new()),
        };
        let taken = match damage.as_name() {
            Some(_) if said(damage).ends_with("damage") => said(damage),
            _ if is_plain(damage) => format!("{} damage", said(damage)),
            _ => format!("damage equal to {}", self.number(damage).whole()),
        };
        Some(format!("{whom} takes {taken}{once}{halved}"))
    }
}

/// Whether it can stand before a noun, as `2d6 + level` can.
pub(super) fn is_plain(formula: &Expr) -> bool {
    let is_handful = |term: &Expr| match &term.kind {
        ExprKind::Dice(dice) => dice.count.whole().and(dice.sides.number()).is_some(),
        _ => term.number().is_some(),
    };
    let terms = addends(formula);
    let is_short = |term: &Expr| is_handful(term) || term.is_given(Given::Level) && terms.len() > 1;
    terms.iter().all(|(_, term)| is_short(term)) && terms.iter().any(|(_, term)| is_handful(term))
}

impl Expr {
    /// An amount needs no word that it cannot be less than none.
    pub(super) fn or_none(&self) -> &Self {
        match self.bounded() {
            Some((Function::Max, part, least)) if least == Number::ZERO => part,
            _ => self,
        }
    }
}

impl Rule {
    /// What creatures that have it are called.
    pub(crate) fn state(&self, key: &Consequence) -> String {
        match key {
            Consequence::Destroyed => self.words.destroyed.clone(),
            Consequence::Turned => self.words.turned.clone(),
            other => self.noun(other.name()),
        }
    }

    fn is_a_state(&self, key: &Consequence) -> bool {
        key.is_removal() || is_state(&self.noun(key.name()))
    }

    fn outlasts_removal(&self, key: &Consequence) -> bool {
        self.named_results()
            .any(|result| result.name == key.name() && result.even_if_removed)
    }
}
