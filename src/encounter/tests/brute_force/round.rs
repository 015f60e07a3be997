//! One round, creature by creature, with nothing worked out in advance.

use super::{Battle, BruteReferee, Combatant, CombatantStanding, Own, RuledAmounts, Toll, ratio};
use crate::encounter::tests::model::{AMOUNTS, ModelSection, RESULTS, Ratio, get};

impl<'a> BruteReferee<'a> {
    pub(super) fn round(
        &mut self,
        order: &[usize],
        limit: Option<i64>,
    ) -> Option<(Battle, Vec<RuledAmounts>)> {
        let state = self.state;
        let mut next = state.clone();
        next.round += 1;
        let mut amounts = vec![RuledAmounts::default(); order.len()];
        if state.round == 0 {
            self.equip(&mut next)?;
            return Some((next, amounts));
        }
        if !state.has_ended && state.has_fresh() {
            let ends = self.attempt(order, &mut next, &mut amounts)?;
            next.attempts += 1;
            next.has_ended = ends || limit == Some(next.attempts);
        }
        if let Some(rounds) = self.cell.fight {
            for (kind, creatures) in next.creatures.iter_mut().enumerate() {
                self.kind = kind;
                for (at, creature) in creatures.iter_mut().enumerate() {
                    amounts[kind].lost +=
                        i64::from(creature.is_removed() || !creature.effects.is_empty());
                    if state.round < rounds {
                        self.recover(at, creature)?;
                    }
                }
            }
        }
        Some((next, amounts))
    }

    /// Rolls hit points, and the starts of the creatures' own counters.
    fn equip(&mut self, next: &mut Battle) -> Option<()> {
        let model = self.model;
        for (kind, creatures) in next.creatures.iter_mut().enumerate() {
            self.kind = kind;
            for (at, creature) in creatures.iter_mut().enumerate() {
                self.turn_to(at as i64, creature, false);
                for (name, start) in &model.each_counters {
                    creature.counters.insert(name, self.number(start)?);
                }
                let whole_hd = self.cell.foes[kind].0 / 2;
                creature.max_hp = match get(&model.encounter, "hit_points") {
                    _ if !model.has_wounds => 1,
                    Some(formula) => self.whole(formula, i64::MIN)?.max(1),
                    None if whole_hd == 0 => self.falls.sum(1, 4),
                    None => self.falls.sum(whole_hd, 8),
                };
            }
        }
        Some(())
    }

    fn turn_to(&mut self, position: i64, creature: &Combatant, is_saving: bool) {
        self.creature = Some(Own {
            position,
            is_saving,
            creature: creature.clone(),
        });
    }

    /// Says whether it ends the attempts.
    fn attempt(
        &mut self,
        order: &[usize],
        next: &mut Battle,
        all: &mut [RuledAmounts],
    ) -> Option<bool> {
        let model = self.model;
        let mut ends = model.ends_on == "every kind";
        next.counters.clear();
        for (kind, targets) in self.aim(order)? {
            self.kind = kind;
            let targets = match targets {
                Some(targets) => targets,
                None => self.own_targets()?,
            };
            self.targets = targets.len() as i64;
            let creatures = &mut next.creatures[kind];
            let amounts = &mut all[kind];
            for (position, &at) in (1..).zip(&targets) {
                if !model.each_outcomes.is_empty() {
                    self.own_outcome(position, &mut creatures[at], amounts)?;
                }
            }
            self.creature = None;
            let nothing = ModelSection::new();
            let place = match model.outcomes.is_empty() {
                true => 0,
                false => self.outcome(&model.outcomes)?,
            };
            let outcome = model.outcomes.get(place).unwrap_or(&nothing);
            let before = amounts.destroyed + amounts.turned;
            self.share_out((outcome, place), &targets, creatures, amounts)?;
            let mut ends_here =
                || get(outcome, "ends").map_or(Some(false), |ends| self.truth(ends));
            ends = match model.ends_on {
                "every kind" => ends && ends_here()?,
                _ => ends || ends_here()?,
            };
            for (name, formula) in outcome {
                if self.state.counters.contains_key(name) && !next.counters.contains_key(name) {
                    let value = self.whole(formula, -1_000_000)?;
                    next.counters
                        .insert(name, ratio((value <= 1_000_000).then_some(value)?));
                }
            }
            self.fall(amounts.destroyed + amounts.turned - before);
            if ends && model.ends_on == "any kind, at once" {
                break;
            }
        }
        for (name, value) in &self.state.counters {
            next.counters.entry(name).or_insert(*value);
        }
        Some(ends)
    }

    /// The kinds that are faced, with their targets if those are settled for the whole group.
    fn aim(&mut self, order: &[usize]) -> Option<Vec<(usize, Option<Vec<usize>>)>> {
        let model = self.model;
        let mut present: Vec<usize> = order.into();
        present.retain(|&kind| !self.state.fresh(kind).is_empty());
        present.truncate(if model.every_kind { order.len() } else { 1 });
        let total = get(&model.encounter, "total_targets");
        let budget = get(&model.encounter, "budget");
        if total.is_none() && budget.is_none() {
            return Some(present.into_iter().map(|kind| (kind, None)).collect());
        }
        let mut line = Vec::new();
        for &kind in &present {
            self.kind = kind;
            line.extend(self.own_targets()?.into_iter().map(|at| (kind, at)));
        }
        if let Some(total) = total {
            let total = self.whole(total, 0)?;
            line = self.pick(line, total);
        }
        if let Some(budget) = budget {
            let budget = self.number(budget)?;
            let mut paid_for = 0;
            for &(kind, _) in &line {
                self.kind = kind;
                let cost = self.cost();
                if self.charged + cost > budget {
                    break;
                }
                self.charged += cost;
                paid_for += 1;
            }
            line.truncate(paid_for);
        }
        if line.is_empty() {
            return Some(vec![(present[0], Some(Vec::new()))]);
        }
        let kinds = line.chunk_by(|a, b| a.0 == b.0);
        let targets = |kind: &[(usize, usize)]| kind.iter().map(|&(_, at)| at).collect();
        Some(kinds.map(|kind| (kind[0].0, Some(targets(kind)))).collect())
    }

    fn own_targets(&mut self) -> Option<Vec<usize>> {
        let fresh = self.state.fresh(self.kind);
        let Some(targets) = get(&self.model.encounter, "targets") else {
            return Some(fresh);
        };
        let targets = self.whole(targets, 0)?;
        Some(self.pick(fresh, targets))
    }

    /// So many of a line, which keep their order.
    fn pick<T>(&mut self, mut line: Vec<T>, wanted: i64) -> Vec<T> {
        while line.len() as i64 > wanted {
            let dropped = match self.model.at_random {
                true => self.falls.sum(1, line.len() as i64) as usize,
                false => line.len(),
            };
            line.remove(dropped - 1);
        }
        line
    }

    fn outcome(&mut self, outcomes: &[ModelSection]) -> Option<usize> {
        for (place, outcome) in outcomes.iter().enumerate() {
            if get(outcome, "when").map_or(Some(true), |when| self.truth(when))? {
                return Some(place);
            }
        }
        None
    }

    fn asked(&mut self, outcome: &ModelSection, key: &str) -> Option<i64> {
        get(outcome, key).map_or(Some(0), |formula| self.whole(formula, 0))
    }

    fn own_outcome(
        &mut self,
        position: i64,
        creature: &mut Combatant,
        amounts: &mut RuledAmounts,
    ) -> Option<()> {
        let model = self.model;
        self.turn_to(position, creature, false);
        let place = self.outcome(&model.each_outcomes)?;
        let outcome = &model.each_outcomes[place];
        let standings = [
            CombatantStanding::Destroyed,
            CombatantStanding::Turned,
            CombatantStanding::Spent,
        ];
        for (key, standing) in AMOUNTS.into_iter().zip(standings) {
            if self.asked(outcome, key)? > 0 && creature.standing == CombatantStanding::Fresh {
                creature.standing = standing;
            }
        }
        for (name, formula) in outcome {
            if creature.counters.contains_key(name) {
                creature.counters.insert(name, self.number(formula)?);
            }
        }
        creature.hurt(self.asked(outcome, "damage")?);
        if creature.standing == CombatantStanding::Turned {
            self.afflict(creature, true, (true, place))?;
        }
        for (at, name) in RESULTS.into_iter().enumerate() {
            if self.asked(outcome, name)? > 0
                && (model.even_if_removed[at] || !creature.is_removed())
            {
                amounts.results[at] += 1;
                if model.stops[at] {
                    self.afflict(creature, false, (true, place))?;
                }
            }
        }
        amounts.count(creature);
        self.fall(creature.is_removed().into());
        Some(())
    }

    fn share_out(
        &mut self,
        (outcome, place): (&ModelSection, usize),
        targets: &[usize],
        creatures: &mut [Combatant],
        amounts: &mut RuledAmounts,
    ) -> Option<()> {
        let model = self.model;
        let among = |creatures: &[Combatant], most: CombatantStanding| {
            let mut some = targets.to_vec();
            some.retain(|&at| creatures[at].standing <= most);
            some
        };
        let reached = among(creatures, CombatantStanding::Spent);
        let left = among(creatures, CombatantStanding::Fresh);
        let mut line = left.iter();
        let standings = [
            CombatantStanding::Destroyed,
            CombatantStanding::Turned,
            CombatantStanding::Spent,
        ];
        for (key, standing) in AMOUNTS.into_iter().zip(standings) {
            for &at in line.by_ref().take(self.asked(outcome, key)? as usize) {
                creatures[at].standing = standing;
            }
        }
        let damage = self.asked(outcome, "damage")?;
        let mut damaged =
            get(outcome, "damaged").map_or(Some(i64::MAX), |hit| self.whole(hit, 0))?;
        for &at in &left {
            let creature = &mut creatures[at];
            if creature.standing != CombatantStanding::Destroyed && damaged > 0 {
                damaged -= 1;
                creature.hurt(damage);
            }
            if creature.standing == CombatantStanding::Turned {
                self.afflict(creature, true, (false, place))?;
            }
            amounts.count(creature);
        }
        let standing = among(creatures, CombatantStanding::Spent);
        for (at, name) in RESULTS.into_iter().enumerate() {
            let asked = self.asked(outcome, name)?;
            let (counted, open_to_it) = match model.even_if_removed[at] {
                true => (targets, &reached),
                false => (&standing[..], &standing),
            };
            amounts.results[at] = (amounts.results[at] + asked).min(counted.len() as i64);
            for &stopped in open_to_it
                .iter()
                .take(asked as usize)
                .filter(|_| model.stops[at])
            {
                self.afflict(&mut creatures[stopped], false, (false, place))?;
            }
        }
        Some(())
    }

    fn cause(&self, (is_own, place): (bool, usize)) -> &'a ModelSection {
        match is_own {
            true => &self.model.each_outcomes[place],
            false => &self.model.outcomes[place],
        }
    }

    fn afflict(
        &mut self,
        creature: &mut Combatant,
        turns: bool,
        cause: (bool, usize),
    ) -> Option<()> {
        if self.cell.fight.is_none() || creature.standing == CombatantStanding::Destroyed {
            return Some(());
        }
        self.each_kind = true;
        let rounds_left = match get(self.cause(cause), "for_rounds") {
            Some(rounds) => Some(self.whole(rounds, 1)?),
            None => None,
        };
        self.each_kind = false;
        creature.effects.push(Toll {
            turns,
            rounds_left,
            cause,
        });
        Some(())
    }

    /// Durations run down, saves are made, and a creature that is no longer turned comes back.
    fn recover(&mut self, at: usize, creature: &mut Combatant) -> Option<()> {
        self.turn_to(at as i64, creature, true);
        for mut effect in std::mem::take(&mut creature.effects) {
            effect.rounds_left = effect.rounds_left.map(|rounds| rounds - 1);
            let until = get(self.cause(effect.cause), "until");
            if effect.rounds_left != Some(0)
                && !until.map_or(Some(false), |until| self.truth(until))?
            {
                creature.effects.push(effect);
            }
        }
        let is_turned = creature.effects.iter().any(|effect| effect.turns);
        if creature.standing == CombatantStanding::Turned && !is_turned {
            creature.standing = CombatantStanding::Fresh;
        }
        Some(())
    }

    fn cost(&mut self) -> Ratio {
        get(&self.model.encounter, "cost").map_or(ratio(1), |cost| self.number(cost).unwrap())
    }

    fn fall(&mut self, removed: i64) {
        let cost = self.cost();
        self.fallen += removed;
        self.paid += cost * ratio(removed);
    }
}

impl Combatant {
    fn hurt(&mut self, damage: i64) {
        self.wounds += damage;
        if self.wounds >= self.max_hp {
            *self = Self {
                standing: CombatantStanding::Destroyed,
                ..Self::default()
            };
        }
        if self.standing == CombatantStanding::Destroyed {
            self.effects.clear();
        }
    }
}

impl RuledAmounts {
    fn count(&mut self, creature: &Combatant) {
        self.destroyed += i64::from(creature.standing == CombatantStanding::Destroyed);
        self.turned += i64::from(creature.standing == CombatantStanding::Turned);
    }
}
