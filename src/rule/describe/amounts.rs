//! How many creatures an outcome affects, and the damage that it does.

use super::conditions::opened;
use super::nouns::is_state;
use super::procedure::addends;
use super::{Describer, LiveOutcome, sentence};
use crate::dice::{Dice, Expr, ExprKind, Function, Given};
use crate::number::Number;
use crate::rule::clause::{Addends, AmountClause, Clauses, DamageClause, halved_if, tree};
use crate::rule::{Consequence, Outcome, Rule};
use crate::text::only_if;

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
        let results = self
            .counted(step)
            .into_iter()
            .filter(|(key, _)| !key.is_removal());
        sentences.extend(results.filter_map(|(key, _)| self.own_words(key.name())));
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
            let is_a_state = self.rule.is_a_state(key);
            let verb = if is_a_state { "is" } else { "counts as" };
            let fate = format!("{subject} {verb} {state}");
            match sentences.last_mut() {
                Some(last) if is_open && is_sure && is_a_state => *last += &format!(" and {state}"),
                _ if is_sure => sentences.push(fate),
                _ => sentences.push(format!("{fate} {}", self.if_clause(holds))),
            }
            is_open = is_sure && is_a_state && !subject.starts_with("if");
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
        let state = self.rule.state(key);
        let value = amount.as_name().filter(|it| self.rule.value(it).is_some());
        if let Some(about) = value.and_then(|name| self.own_words(name)) {
            return match state.as_str() {
                "turned" => format!("this turns {about}"),
                "destroyed" => format!("this destroys {about}"),
                _ => format!("{state}: {about}"),
            };
        }
        let (pool, at_least_one, in_all) = match self.clauses().amount::<Addends>(amount) {
            AmountClause::HitDice { pool, at_least_one } => (pool, at_least_one, ""),
            AmountClause::SharedHitDice { pool, at_least_one } => (pool, at_least_one, " in all"),
            AmountClause::All | AmountClause::Creatures(_) => {
                return self.heads(key, amount.or_none());
            }
        };
        let pool = match pool.only() {
            Some(only) => addends(self.pool(only, in_all.is_empty()).or_none()),
            None => opened(&pool),
        };
        let said = self.sum(&pool).within();
        let [_, are, _] = self.rule.predicates(key);
        let toll = format!("Hit Dice of {}{in_all} {are}", self.rule.words.creatures);
        let least = only_if(at_least_one, ", and always at least one");
        let mut terms = pool.iter().map(|(_, term)| term);
        match terms
            .clone()
            .all(|it| is_plain(it) || it.is_given(Given::Level))
            && terms.any(|it| is_plain(it))
        {
            true => format!("{said} {toll}{least}"),
            false => format!("as many {toll} as {said}{least}"),
        }
    }

    /// The same for a number of creatures, whatever their Hit Dice.
    fn heads(&self, key: &Consequence, amount: &Expr) -> String {
        let (creature, creatures) = (&self.rule.words.creature, &self.rule.words.creatures);
        let [is, are, those] = self.rule.predicates(key);
        let said = self.number(amount);
        match &amount.kind {
            _ if amount.is_everyone() => format!("all the {creatures}{} {are}", self.targeted()),
            _ if amount.whole() == Some(1) => format!("one {creature} {is}"),
            _ if is_plain(amount) => format!("{} {creatures} {are}", said.within()),
            ExprKind::Call(Function::If, parts) if parts[1..].iter().all(is_plain) => {
                let (then, when) = (self.within(&parts[1]), self.if_clause(&parts[0]));
                match parts[2].whole() {
                    Some(0) => format!("{}, but only {when}", self.toll(key, &parts[1])),
                    _ => format!("{}, or {then} {when}", self.toll(key, &parts[2])),
                }
            }
            ExprKind::Call(Function::Successes, test)
                if let ExprKind::Compare(dice, sign, face) = &test[0].kind
                    && dice.rolls() =>
            {
                let (face, dice) = (self.showing(*sign, face), self.whole(dice));
                format!("roll {dice}. One {creature} {is} for each die that shows {face}")
            }
            ExprKind::Dice(dice) if let Some((each, rate)) = self.each_of(dice) => {
                format!("{each} {creatures} {are} {rate}")
            }
            _ if addends(amount)[0].1.is_dice() => {
                format!("roll {}. That many {are}", said.whole())
            }
            _ => format!("the number {those} is {}", said.whole()),
        }
    }

    /// The dice behind a pool's name, if all that it does is pay for one amount of each outcome.
    fn pool<'p>(&'p self, pool: &'p Expr, is_for_one_kind: bool) -> &'p Expr {
        let played = &self.procedure.rule;
        let value = pool.as_name().filter(|name| played.value(name).is_some());
        let Some(name) = value.filter(|name| *name != "roll") else {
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
        let said = self.dice(dice);
        let (each, rate) = said.head.split_once(" for ")?;
        let is_simple =
            said.notes.is_empty() && dice.sides.number().is_some() && !each.contains(' ');
        is_simple.then(|| (each.into(), format!("for {rate}")))
    }

    /// Where it is not every creature that is.
    fn targeted(&self) -> &str {
        let terms = &self.procedure.rule.encounter;
        let limits = [&terms.targets, &terms.total_targets, &terms.budget];
        only_if(limits.iter().any(|limit| limit.is_some()), " targeted")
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
        let said = |amount| self.within(amount);
        let damaged = step.played.damaged.as_ref();
        let whom = match damaged.filter(|some| !some.is_everyone()) {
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
        let is_shared = self.rule.rolls(damage) && !step.is_each;
        let once = only_if(is_shared, ", rolled once for all");
        let halved = halved_if(damage);
        let damage = halved.map_or(damage, |(full, _)| full);
        let halved = match halved.map(|(_, saves)| self.clause(saves)) {
            Some(saves) if self.is_halved_by_a_save(step) => {
                format!(", or half (rounded down) on a save. It saves if {saves}")
            }
            Some(test) => format!(", or half that (rounded down) if {test}"),
            None => String::new(),
        };
        let taken = match damage.as_name() {
            Some(_) if said(damage).ends_with("damage") => said(damage),
            _ if is_plain(damage) => format!("{} damage", said(damage)),
            _ => format!("damage equal to {}", self.whole(damage)),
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

    /// What is said of one creature, of several, and after "the number": `is turned`.
    fn predicates(&self, key: &Consequence) -> [String; 3] {
        let verbs = match self.is_a_state(key) {
            true => ["is ", "are ", ""],
            false => ["counts as ", "count as ", "that count as "],
        };
        verbs.map(|verb| format!("{verb}{}", self.state(key)))
    }

    fn is_a_state(&self, key: &Consequence) -> bool {
        key.is_removal() || is_state(&self.noun(key.name()))
    }

    fn outlasts_removal(&self, key: &Consequence) -> bool {
        self.named_results()
            .any(|result| result.name == key.name() && result.even_if_removed)
    }
}
