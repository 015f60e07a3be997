//! Plays a model out for every fall of the dice, as a referee would. It uses none of the product.

use std::collections::BTreeMap;

use num_traits::Signed;

use super::model::{
    AMOUNTS, COLUMNS, Cell, Dice, Formula, Model, RESULTS, ROWS, Ratio, Section, get,
};

const MOST_FALLS: usize = 5000;

#[derive(Debug, Default)]
pub struct Answer {
    /// In the engines' order.
    pub metrics: [f64; 9],
    pub histogram: BTreeMap<i64, f64>,
    /// The chance of meeting an error.
    pub fault: f64,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    attempt: i64,
    fresh: Vec<i64>,
    spent: Vec<i64>,
    counters: BTreeMap<&'static str, Ratio>,
}

/// `AMOUNTS`, then `RESULTS`.
type Amounts = [i64; 5];

/// `None` if there are too many falls to try.
pub fn solve(model: &Model, cell: &Cell) -> Option<Answer> {
    let fresh: Vec<i64> = cell.foes.iter().map(|(_, count)| *count).collect();
    let mut start = State {
        attempt: 1,
        spent: vec![0; fresh.len()],
        fresh,
        counters: BTreeMap::new(),
    };
    let mut falls = Falls::default();
    let mut steady = |formula, kind| {
        Referee::new(model, cell, &start, &mut falls, kind)
            .number(formula)
            .unwrap()
    };
    let mut order: Vec<usize> = (0..cell.foes.len()).collect();
    order.sort_by_key(|&kind| get(&model.encounter, "order").map(|formula| steady(formula, kind)));
    let attempts =
        get(&model.encounter, "attempts").map(|formula| steady(formula, 0).to_integer() as i64);
    let limit = attempts.into_iter().chain(cell.rounds).min();
    start.counters = model
        .counters
        .iter()
        .map(|(name, formula)| (*name, steady(formula, 0)))
        .collect();
    if limit == Some(0) {
        return Some(Answer {
            histogram: [(0, 1.0)].into(),
            ..Answer::default()
        });
    }

    let seen = || (0..cell.foes.len()).filter(|&kind| cell.only.is_none_or(|only| only == kind));
    let (mut answer, mut waiting, mut tried) =
        (Answer::default(), BTreeMap::from([(start, 1.0)]), 0);
    while let Some((state, here)) = waiting.pop_first() {
        loop {
            let played = Referee::new(model, cell, &state, &mut falls, 0).attempt(&order);
            tried += 1;
            if tried > MOST_FALLS || falls.too_many {
                return None;
            }
            let chance = here * falls.chance();
            match played {
                None => answer.fault += chance,
                Some((next, amounts, ends)) => {
                    let sum = |at: usize| seen().map(|kind| amounts[kind][at]).sum::<i64>();
                    let (destroyed, removed, is_first) =
                        (sum(0), sum(0) + sum(1), i64::from(state.attempt == 1));
                    let is_over = ends
                        || limit == Some(state.attempt)
                        || next.fresh.iter().all(|&it| it == 0);
                    let stay: i64 = seen().map(|kind| next.fresh[kind] + next.spent[kind]).sum();
                    let [success, destroy, affected] =
                        [removed.min(1), destroyed.min(1), removed].map(|it| it * is_first);
                    let cleared = i64::from(is_over && stay == 0);
                    let adds = [
                        success,
                        destroy,
                        affected,
                        cleared,
                        removed,
                        destroyed,
                        1,
                        sum(3),
                        sum(4),
                    ];
                    answer
                        .metrics
                        .iter_mut()
                        .zip(adds)
                        .for_each(|(metric, add)| *metric += chance * add as f64);
                    let count: i64 = seen().map(|kind| cell.foes[kind].1).sum();
                    *if is_over {
                        answer.histogram.entry(count - stay).or_default()
                    } else {
                        waiting.entry(next).or_default()
                    } += chance;
                }
            }
            if !falls.advance() {
                break;
            }
        }
    }
    Some(answer)
}

/// Hands out totals, and is wound on like an odometer until every sequence has been seen.
#[derive(Default)]
struct Falls {
    /// For each roll so far: the total chosen, how many there are, and its chance.
    trail: Vec<(usize, usize, f64)>,
    used: usize,
    totals: BTreeMap<Handful, Vec<(i64, f64)>>,
    too_many: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Handful {
    count: i64,
    sides: i64,
    explodes: bool,
    take: Option<(&'static str, Ratio)>,
}

impl Falls {
    fn roll(&mut self, dice: Handful) -> i64 {
        if (dice.faces().len() as f64).powi(dice.count as i32) > MOST_FALLS as f64 {
            self.too_many = true;
            return 0;
        }
        let totals = self.totals.entry(dice).or_insert_with(|| dice.totals());
        if self.used == self.trail.len() {
            self.trail.push((0, totals.len(), 0.0));
        }
        let (total, chance) = totals[self.trail[self.used].0];
        self.trail[self.used].2 = chance;
        self.used += 1;
        total
    }

    fn chance(&self) -> f64 {
        self.trail.iter().map(|(.., chance)| chance).product()
    }

    fn advance(&mut self) -> bool {
        self.used = 0;
        while self
            .trail
            .pop_if(|(chosen, totals, _)| *chosen + 1 == *totals)
            .is_some()
        {}
        self.trail
            .last_mut()
            .map(|(chosen, ..)| *chosen += 1)
            .is_some()
    }
}

impl Handful {
    fn faces(self) -> Vec<(i64, f64)> {
        let top = if self.explodes {
            21 * self.sides
        } else {
            self.sides
        };
        let faces = (1..=top).filter(|face| face % self.sides != 0 || *face == top);
        faces
            .map(|face| {
                (
                    face,
                    (self.sides as f64).powi(-1 - ((face - 1) / self.sides) as i32),
                )
            })
            .collect()
    }

    fn totals(self) -> Vec<(i64, f64)> {
        let (faces, mut totals) = (self.faces(), BTreeMap::new());
        for fall in 0..faces.len().pow(self.count as u32) {
            let dice =
                (0..self.count as u32).map(|die| faces[fall / faces.len().pow(die) % faces.len()]);
            let (mut shown, chances): (Vec<i64>, Vec<f64>) = dice.unzip();
            shown.sort_unstable();
            let total = match self.take {
                None => shown.iter().sum(),
                Some(("kl", kept)) => shown.iter().take(kept.to_integer() as usize).sum(),
                Some(("kh", kept)) => shown.iter().rev().take(kept.to_integer() as usize).sum(),
                Some((sign, target)) => shown
                    .iter()
                    .filter(|&&it| holds(ratio(it), sign, target))
                    .count() as i64,
            };
            *totals.entry(total).or_default() += chances.iter().product::<f64>();
        }
        totals.into_iter().collect()
    }
}

/// One attempt, for one fall of the dice. Its methods give `None` on meeting an error.
struct Referee<'a> {
    model: &'a Model,
    cell: &'a Cell,
    state: &'a State,
    falls: &'a mut Falls,
    rolled: BTreeMap<(usize, Handful, Option<usize>, Option<i64>), i64>,
    kind: usize,
    /// The position of the creature whose own formula this is.
    creature: Option<i64>,
    targets: i64,
    fallen: i64,
    paid: Ratio,
}

impl<'a> Referee<'a> {
    fn new(
        model: &'a Model,
        cell: &'a Cell,
        state: &'a State,
        falls: &'a mut Falls,
        kind: usize,
    ) -> Self {
        let rolled = BTreeMap::new();
        Self {
            model,
            cell,
            state,
            falls,
            rolled,
            kind,
            creature: None,
            targets: 0,
            fallen: 0,
            paid: ratio(0),
        }
    }

    fn attempt(&mut self, order: &[usize]) -> Option<(State, Vec<Amounts>, bool)> {
        let (model, state) = (self.model, self.state);
        let mut next = State {
            attempt: state.attempt + 1,
            counters: BTreeMap::new(),
            ..state.clone()
        };
        let (mut all, mut ends) = (vec![Amounts::default(); order.len()], true);
        let present = order.iter().copied().filter(|&kind| state.fresh[kind] > 0);
        for kind in present.take(if model.every_kind { order.len() } else { 1 }) {
            self.kind = kind;
            self.targets = state.fresh[kind];
            if let Some(targets) = get(&model.encounter, "targets") {
                self.targets = self.targets.min(self.whole(targets, 0)?);
            }
            let amounts = &mut all[kind];
            for position in (1..=self.targets).filter(|_| !model.each_outcomes.is_empty()) {
                self.creature = Some(position);
                let (outcome, mut own) = (self.outcome(&model.each_outcomes)?, Amounts::default());
                let removed = self.apply(outcome, 1, &mut own)?;
                self.fall(removed);
                amounts
                    .iter_mut()
                    .zip(own)
                    .for_each(|(sum, own)| *sum += own);
            }
            self.creature = None;
            let nothing = Section::new();
            let outcome = if model.outcomes.is_empty() {
                &nothing
            } else {
                self.outcome(&model.outcomes)?
            };
            let removed = self.apply(outcome, self.targets, amounts)?;
            ends = ends && get(outcome, "ends").map_or(Some(false), |ends| self.truth(ends))?;
            for (name, formula) in outcome
                .iter()
                .filter(|(name, _)| state.counters.contains_key(name))
            {
                if !next.counters.contains_key(name) {
                    let value = self
                        .whole(formula, -1_000_000)
                        .filter(|&it| it <= 1_000_000)?;
                    next.counters.insert(name, ratio(value));
                }
            }
            self.fall(removed);
            next.fresh[kind] -= amounts[..3].iter().sum::<i64>();
            next.spent[kind] += amounts[2];
        }
        next.counters = state
            .counters
            .clone()
            .into_iter()
            .chain(next.counters)
            .collect();
        Some((next, all, ends))
    }

    fn outcome<'o>(&mut self, outcomes: &'o [Section]) -> Option<&'o Section> {
        for outcome in outcomes {
            if get(outcome, "when").map_or(Some(true), |when| self.truth(when))? {
                return Some(outcome);
            }
        }
        None
    }

    /// Adds an outcome's amounts as far as the targets go, and gives how many more it removes.
    fn apply(&mut self, outcome: &Section, targets: i64, amounts: &mut Amounts) -> Option<i64> {
        let before = amounts[0] + amounts[1];
        for (at, key) in AMOUNTS.into_iter().chain(RESULTS).enumerate() {
            let asked = get(outcome, key).map_or(Some(0), |formula| self.whole(formula, 0))?;
            amounts[at] = match at < AMOUNTS.len() {
                true => amounts[at] + asked.min(targets - amounts[..3].iter().sum::<i64>()),
                false => (amounts[at] + asked).min(targets - amounts[0] - amounts[1]),
            };
        }
        Some(amounts[0] + amounts[1] - before)
    }

    fn fall(&mut self, removed: i64) {
        let cost =
            get(&self.model.encounter, "cost").map_or(ratio(1), |cost| self.number(cost).unwrap());
        self.fallen += removed;
        self.paid += cost * ratio(removed);
    }

    fn truth(&mut self, formula: &Formula) -> Option<bool> {
        Some(self.number(formula)? == ratio(1))
    }

    fn whole(&mut self, formula: &Formula, least: i64) -> Option<i64> {
        self.number(formula)
            .filter(|it| it.is_integer() && *it >= ratio(least))
            .map(|it| it.to_integer() as i64)
    }

    fn number(&mut self, formula: &Formula) -> Option<Ratio> {
        match self.value(formula)? {
            Ok(number) => Some(number),
            Err(word) => number_in(word),
        }
    }

    /// A number or a word.
    fn value(&mut self, formula: &Formula) -> Option<Result<Ratio, &'static str>> {
        Some(Ok(match formula {
            Formula::Literal(word) if word.starts_with('\'') => {
                return Some(Err(word.trim_matches('\'')));
            }
            Formula::Literal(truth @ ("true" | "false")) => ratio(*truth == "true"),
            Formula::Literal(number) => {
                Ratio::new((number.parse::<f64>().unwrap() * 100.0) as i128, 100)
            }
            Formula::Name(name) => return self.named(name),
            Formula::Prefix("-", part) => -self.number(part)?,
            Formula::Prefix(_, part) => ratio(!self.truth(part)?),
            Formula::Infix(sign, parts) => self.infix(sign, &parts[0], &parts[1])?,
            Formula::Call(name, parts) => return self.call(name, parts),
            Formula::Dice(dice) => ratio(self.dice(dice)?),
        }))
    }

    fn named(&mut self, name: &str) -> Option<Result<Ratio, &'static str>> {
        let (model, state, foes) = (self.model, self.state, &self.cell.foes);
        if let Some(formula) = get(&model.each_values, name) {
            return self.value(formula);
        }
        if let Some(formula) = get(&model.values, name) {
            let creature = self.creature.take();
            let value = self.value(formula);
            self.creature = creature;
            return value;
        }
        let hd = |kind: usize| ratio(foes[kind].0) / 2;
        let remaining = |kind: usize| ratio(state.fresh[kind] + state.spent[kind]);
        let present = (0..foes.len()).filter(|&kind| remaining(kind) > ratio(0));
        Some(Ok(match name {
            "level" => ratio(self.cell.level),
            "hd" => hd(self.kind),
            "count" => ratio(foes[self.kind].1),
            "attempt" => ratio(state.attempt),
            "fresh" => ratio(state.fresh[self.kind]),
            "remaining" => remaining(self.kind),
            "highest_hd" => present.map(hd).max()?,
            "lowest_hd" => present.map(hd).min()?,
            "total_hd" => present.map(|kind| hd(kind) * remaining(kind)).sum(),
            "targets" => ratio(self.targets),
            "position" => ratio(self.creature?),
            "fallen" => ratio(self.fallen),
            "paid" => self.paid,
            counter => state.counters[counter],
        }))
    }

    fn infix(&mut self, sign: &str, left: &Formula, right: &Formula) -> Option<Ratio> {
        Some(match sign {
            "and" => ratio(self.truth(left)? && self.truth(right)?),
            "or" => ratio(self.truth(left)? || self.truth(right)?),
            "+" => self.number(left)? + self.number(right)?,
            "-" => self.number(left)? - self.number(right)?,
            "*" => self.number(left)? * self.number(right)?,
            "/" => self.number(left)? / self.number(right).filter(|it| *it != ratio(0))?,
            "==" | "!=" => {
                let equal = match (self.value(left)?, self.value(right)?) {
                    (Ok(a), Ok(b)) => a == b,
                    (Err(a), Err(b)) => a.eq_ignore_ascii_case(b),
                    (Ok(number), Err(word)) | (Err(word), Ok(number)) => {
                        number_in(word) == Some(number)
                    }
                };
                ratio(equal == (sign == "=="))
            }
            _ => ratio(holds(self.number(left)?, sign, self.number(right)?)),
        })
    }

    fn call(&mut self, name: &str, parts: &[Formula]) -> Option<Result<Ratio, &'static str>> {
        match name {
            "if" => {
                return self
                    .truth(&parts[0])
                    .and_then(|holds| self.value(&parts[if holds { 1 } else { 2 }]));
            }
            "mark" => {
                let word = self.value(&parts[0])?.unwrap_err();
                return Some(Err(
                    number_in(word).map_or(word, |_| if word.ends_with('*') { "*" } else { "" })
                ));
            }
            "beats" => {
                let word = self.value(&parts[1])?.unwrap_err();
                let beats = number_in(word).map_or(Some(word != "-"), |needed| {
                    Some(self.number(&parts[0])? >= needed)
                });
                return Some(Ok(ratio(beats?)));
            }
            _ => {}
        }
        let all = parts
            .iter()
            .map(|part| self.number(part))
            .collect::<Option<Vec<_>>>()?;
        let band = |bands: &[(&str, i128, i128)], key: Ratio| {
            bands.iter().position(|&(_, low, high)| {
                low <= key.floor().to_integer() && key.ceil().to_integer() <= high
            })
        };
        Some(Ok(match name {
            "t" => {
                return Some(Err(
                    self.model.table[band(&ROWS, all[0])?][band(&COLUMNS, all[1])?]
                ));
            }
            "min" => all.into_iter().min()?,
            "max" => all.into_iter().max()?,
            "clamp" => all[0].max(all[1]).min(all[2]),
            "floor" => all[0].floor(),
            "ceil" => all[0].ceil(),
            "round" => all[0].round(),
            "abs" => all[0].abs(),
            "mod" => (all[1] != ratio(0)).then(|| all[0] - (all[0] / all[1]).floor() * all[1])?,
            _ => unreachable!("{name} is never generated"),
        }))
    }

    fn dice(&mut self, dice: &Dice) -> Option<i64> {
        let take = match &dice.take {
            Some((keep @ ("kh" | "kl"), kept)) => Some((*keep, ratio(self.whole(kept, 0)?))),
            Some((sign, target)) => Some((*sign, self.number(target)?)),
            None => None,
        };
        let (count, sides) = (
            self.whole(&dice.count, 0)?,
            self.whole(&dice.sides, 1 + i64::from(dice.explodes))?,
        );
        let handful = Handful {
            count,
            sides,
            explodes: dice.explodes,
            take,
        };
        // Kinds share a roll, unless it is a creature's own or the dice depend on the kind.
        let parts = [&dice.count, &dice.sides]
            .into_iter()
            .chain(dice.take.as_ref().map(|(_, part)| part));
        let kind =
            (self.creature.is_some() || parts.into_iter().any(reads_fresh)).then_some(self.kind);
        Some(
            *self
                .rolled
                .entry((dice.site, handful, kind, self.creature))
                .or_insert_with(|| self.falls.roll(handful)),
        )
    }
}

fn reads_fresh(formula: &Formula) -> bool {
    match formula {
        Formula::Infix(_, parts) => parts.iter().any(reads_fresh),
        Formula::Call(_, parts) => parts.iter().any(reads_fresh),
        other => matches!(other, Formula::Name("fresh")),
    }
}

fn ratio(whole: impl Into<i128>) -> Ratio {
    Ratio::from_integer(whole.into())
}

fn number_in(word: &str) -> Option<Ratio> {
    word.trim_end_matches('*').parse().ok()
}

fn holds(left: Ratio, sign: &str, right: Ratio) -> bool {
    match sign {
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        ">=" => left >= right,
        _ => left == right,
    }
}
