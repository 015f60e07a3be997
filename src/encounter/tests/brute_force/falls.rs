//! Every way that the dice can fall.

use std::collections::BTreeMap;

use super::{MOST_FALLS, ratio};
use crate::encounter::tests::model::Ratio;

/// Hands out totals, and is wound on like an odometer until every sequence has been seen.
#[derive(Default)]
pub struct Falls {
    /// For each roll so far: the total chosen, how many there are, and its chance.
    trail: Vec<(usize, usize, f64)>,
    used: usize,
    totals: BTreeMap<ModelHandful, Vec<(i64, f64)>>,
    pub too_many: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelHandful {
    pub count: i64,
    pub sides: i64,
    pub explodes: bool,
    pub take: Option<(&'static str, Ratio)>,
}

impl Falls {
    pub fn sum(&mut self, count: i64, sides: i64) -> i64 {
        self.roll(ModelHandful {
            count,
            sides,
            explodes: false,
            take: None,
        })
    }

    pub fn roll(&mut self, dice: ModelHandful) -> i64 {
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

    pub fn chance(&self) -> f64 {
        self.trail.iter().map(|(.., chance)| chance).product()
    }

    pub fn advance(&mut self) -> bool {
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

impl ModelHandful {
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
        let faces = self.faces();
        let mut totals = BTreeMap::new();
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
                    .filter(|&&face| holds(ratio(face), sign, target))
                    .count() as i64,
            };
            *totals.entry(total).or_default() += chances.iter().product::<f64>();
        }
        totals.into_iter().collect()
    }
}

pub fn holds(left: Ratio, sign: &str, right: Ratio) -> bool {
    match sign {
        "<" => left < right,
        "<=" => left <= right,
        ">" => left > right,
        ">=" => left >= right,
        "!=" => left != right,
        _ => left == right,
    }
}
