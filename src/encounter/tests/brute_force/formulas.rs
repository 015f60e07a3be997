//! A formula's value, for one fall of the dice.

use num_traits::Signed;

use super::falls::{ModelHandful, holds};
use super::{BruteReferee, ratio};
use crate::encounter::tests::model::{COLUMNS, Formula, ModelDice, ModelPool, ROWS, Ratio, get};
use crate::encounter::tests::pools::{Thrown, picked, read};

/// Dice that agree in all of this are rolled once.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelThrow {
    site: usize,
    handful: ModelHandful,
    kind: Option<usize>,
    /// A creature's position, and whether it is saving.
    creature: Option<(i64, bool)>,
}

impl BruteReferee<'_> {
    pub(super) fn truth(&mut self, formula: &Formula) -> Option<bool> {
        Some(self.number(formula)? == ratio(1))
    }

    pub(super) fn whole(&mut self, formula: &Formula, least: i64) -> Option<i64> {
        self.number(formula)
            .filter(|number| number.is_integer() && *number >= ratio(least))
            .map(|number| number.to_integer() as i64)
    }

    pub(super) fn number(&mut self, formula: &Formula) -> Option<Ratio> {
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
            Formula::Pool(_) | Formula::Call("keep_highest" | "keep_lowest", _) => {
                ratio(read(&self.pool(formula)?, "total"))
            }
            Formula::Call(reading @ ("highest" | "lowest" | "middle" | "matches"), parts) => {
                ratio(read(&self.pool(&parts[0])?, reading))
            }
            Formula::Call("successes", parts) => self.successes(&parts[0])?,
            Formula::Call(name, parts) => return self.call(name, parts),
            Formula::Dice(dice) => ratio(self.dice(dice)?),
        }))
    }

    fn named(&mut self, name: &str) -> Option<Result<Ratio, &'static str>> {
        let model = self.model;
        let state = self.state;
        let foes = &self.cell.foes;
        if let Some(formula) = get(&model.each_values, name) {
            return self.value(formula);
        }
        if let Some(formula) = get(&model.values, name) {
            let creature = self.creature.take();
            let each_kind = std::mem::replace(&mut self.each_kind, model.each_kind.contains(&name));
            let value = self.value(formula);
            self.each_kind = each_kind;
            self.creature = creature;
            return value;
        }
        let hd = |kind: usize| ratio(foes[kind].0) / 2;
        let remaining = |kind: usize| ratio(state.remaining(kind));
        let own = self.creature.as_ref();
        let creature = own.map(|own| &own.creature);
        let present = (0..foes.len()).filter(|&kind| remaining(kind) > ratio(0));
        Some(Ok(match name {
            "level" => ratio(self.cell.level),
            "hd" => hd(self.kind),
            "count" => ratio(foes[self.kind].1),
            "attempt" => ratio(state.attempts + 1),
            "fresh" => ratio(state.fresh(self.kind).len() as i64),
            "remaining" => remaining(self.kind),
            "highest_hd" => present.map(hd).max()?,
            "lowest_hd" => present.map(hd).min()?,
            "total_hd" => present.map(|kind| hd(kind) * remaining(kind)).sum(),
            "targets" => ratio(self.targets),
            "position" => ratio(own?.position),
            "charged" => self.charged,
            "max_hp" => ratio(creature?.max_hp),
            "wounds" => ratio(creature?.wounds),
            "hp_left" => ratio(creature?.max_hp - creature?.wounds),
            "marks" => creature?.counters[name],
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
            "/" => {
                self.number(left)? / self.number(right).filter(|divisor| *divisor != ratio(0))?
            }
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

    fn successes(&mut self, test: &Formula) -> Option<Ratio> {
        let Formula::Infix(sign, parts) = test else {
            unreachable!("it is generated as a comparison");
        };
        let target = self.number(&parts[1])?;
        let faces = self.pool(&parts[0])?.concat().into_iter();
        Some(ratio(
            faces
                .filter(|&face| holds(ratio(face), sign, target))
                .count() as i64,
        ))
    }

    fn pool(&mut self, formula: &Formula) -> Option<Thrown> {
        let model = self.model;
        match formula {
            Formula::Name(name) => {
                if let Some(own) = get(&model.each_values, name) {
                    return self.pool(own);
                }
                let creature = self.creature.take();
                let each_kind =
                    std::mem::replace(&mut self.each_kind, model.each_kind.contains(name));
                let dice = self.pool(get(&model.values, name)?);
                self.each_kind = each_kind;
                self.creature = creature;
                dice
            }
            Formula::Infix(_, parts) => {
                Some([self.pool(&parts[0])?, self.pool(&parts[1])?].concat())
            }
            Formula::Call(keep, parts) => {
                let kept = self.whole(&parts[1], 0)? as usize;
                Some(picked(&self.pool(&parts[0])?, keep, kept))
            }
            Formula::Pool(pool) => {
                let count = self.whole(&pool.count, 0)? as usize;
                let dice = (0..count).map(|position| self.pool_die(pool, position));
                let dice = dice.collect::<Option<Thrown>>()?;
                Some(
                    pool.picks
                        .iter()
                        .fold(dice, |dice, &(pick, number)| picked(&dice, pick, number)),
                )
            }
            _ => unreachable!("no other pool is generated"),
        }
    }

    /// Each time that the die is picked up is a throw with a site of its own.
    fn pool_die(&mut self, pool: &ModelPool, position: usize) -> Option<Vec<i64>> {
        let die = pool.die;
        let mut site = 1_000_000 + 1000 * pool.site + 100 * position;
        let mut throw = || {
            site += 1;
            let sides = ["0", "1", "2", "3"][die.faces.len()];
            Some(die.faces[self.dice(&ModelDice::one(site, Formula::Literal(sides)))? as usize - 1])
        };
        let mut faces = Vec::new();
        while faces.len() <= 20 && faces.last().is_none_or(|face| die.exploding.contains(face)) {
            let first = throw()?;
            faces.push(if die.rerolled_once.contains(&first) {
                throw()?
            } else {
                first
            });
        }
        Some(faces)
    }

    fn dice(&mut self, dice: &ModelDice) -> Option<i64> {
        let take = match &dice.take {
            Some((keep @ ("kh" | "kl"), kept)) => Some((*keep, ratio(self.whole(kept, 0)?))),
            Some((sign, target)) => Some((*sign, self.number(target)?)),
            None => None,
        };
        let count = self.whole(&dice.count, 0)?;
        let sides = self.whole(&dice.sides, 1 + i64::from(dice.explodes))?;
        let handful = ModelHandful {
            count,
            sides,
            explodes: dice.explodes,
            take,
        };
        // Kinds share a roll, unless it is a creature's own or the dice depend on the kind.
        let parts = [&dice.count, &dice.sides]
            .into_iter()
            .chain(dice.take.as_ref().map(|(_, part)| part));
        let is_apart =
            self.creature.is_some() || self.each_kind || parts.into_iter().any(reads_fresh);
        let throw = ModelThrow {
            site: dice.site,
            handful,
            kind: is_apart.then_some(self.kind),
            creature: self
                .creature
                .as_ref()
                .map(|own| (own.position, own.is_saving)),
        };
        let total = self.rolled.entry(throw);
        Some(*total.or_insert_with(|| self.falls.roll(handful)))
    }
}

fn reads_fresh(formula: &Formula) -> bool {
    match formula {
        Formula::Infix(_, parts) => parts.iter().any(reads_fresh),
        Formula::Call(_, parts) => parts.iter().any(reads_fresh),
        other => matches!(other, Formula::Name("fresh")),
    }
}

fn number_in(word: &str) -> Option<Ratio> {
    word.trim_end_matches('*').parse().ok()
}
