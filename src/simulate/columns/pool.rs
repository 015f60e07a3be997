//! Rolls that take many words: large sums, kept, exploding and special dice, and counts of successes.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::column::{BLOCK, CHUNK, Column, LaneInput, lanewise, lines_mut};
use super::dice_rng::{DiceRng, dice_to_a_word};
use super::lanes::Lane;
use super::packing::MarkedLanes;
use super::vectors::Vectors;
use crate::dice::Keep;
use crate::encounter::{Handful, MOST_EXPLOSIONS, Range, SpecialDie, Take};
use crate::simulate::seed::Seed;

pub struct PoolRoller<T> {
    vectors: Vectors,
    dice_rng: DiceRng,
    packed: Column<T>,
    die: Column<T>,
    spare: Column<T>,
    /// The best dice so far, best first.
    kept: Vec<Column<T>>,
    exploding: Vec<u16>,
    needed: MarkedLanes,
}

impl<T: Lane> PoolRoller<T> {
    pub fn new(vectors: Vectors, seed: Seed) -> Self {
        Self {
            vectors,
            dice_rng: DiceRng::new(vectors, seed),
            packed: Column::new(),
            die: Column::new(),
            spare: Column::new(),
            kept: Vec::new(),
            exploding: Vec::new(),
            needed: MarkedLanes::new::<T>(vectors),
        }
    }

    pub fn change_dice(&mut self) {
        self.dice_rng.change_dice();
    }

    /// Rolls for the first `trials` lanes, or only those of them whose guard is in the range.
    /// No lane has more than `most` dice.
    pub fn roll(
        &mut self,
        out: &mut Column<T>,
        trials: usize,
        dice: &Handful<LaneInput<T>>,
        most: i64,
        (guard, range): (LaneInput<T>, Range),
    ) {
        let mut is_uniform = true;
        dice.map(|input| is_uniform &= matches!(input, LaneInput::All(_)));
        let needed = match guard {
            LaneInput::Each(guard) if is_uniform => self.needed.mark(guard, range, trials),
            _ => trials,
        };
        let sides = dice.sides.greatest(self.vectors, needed) as u16;
        let count = dice.count.greatest(self.vectors, needed).min(most) as u32;
        if dice.is_plain() && is_uniform && count > 0 {
            self.add_up(&mut out[..needed.next_multiple_of(BLOCK)], count, sides);
        } else {
            self.roll_one_by_one(out, needed, dice, count, sides);
        }
        if needed < trials {
            self.needed.unpack(&mut self.packed, out);
            std::mem::swap(out, &mut self.packed);
        }
    }

    /// The dice are shared evenly among the words, since a full word is often drawn again.
    fn add_up(&mut self, out: &mut [T], count: u32, sides: u16) {
        let mut left = count;
        for words in (1..=count.div_ceil(dice_to_a_word(sides))).rev() {
            let together = left.div_ceil(words);
            self.dice_rng
                .shake(out.len(), u32::from(sides).pow(together));
            self.dice_rng.take(out, together, sides, left < count);
            left -= together;
        }
    }

    /// `count` is the most that any lane has.
    fn roll_one_by_one(
        &mut self,
        out: &mut Column<T>,
        trials: usize,
        dice: &Handful<LaneInput<T>>,
        count: u32,
        sides: u16,
    ) {
        let lanes = trials.next_multiple_of(BLOCK);
        out[..lanes].fill(T::ZERO);
        // What a lane holds in place of a die that it does not have.
        let (kept, none) = match dice.take {
            Take::Keep(Keep::Lowest, kept) => (kept.greatest(self.vectors, trials), T::MOST),
            Take::Keep(Keep::Highest, kept) => (kept.greatest(self.vectors, trials), T::LEAST),
            Take::Sum | Take::Successes(..) => (0, T::ZERO),
        };
        self.kept
            .resize_with(self.kept.len().max(kept as usize), Column::new);
        let kept = ..kept as usize;
        for column in &mut self.kept[kept] {
            column[..lanes].fill(none);
        }
        // Explosions shake the cup, so then each die needs a word of its own.
        let per_word = if dice.explodes {
            1
        } else {
            dice_to_a_word(sides)
        };
        for at in 0..count {
            if let Some(special) = &dice.special {
                self.roll_special(trials, special);
            } else {
                if at % per_word == 0 {
                    let together = per_word.min(count - at);
                    self.dice_rng.shake(lanes, u32::from(sides).pow(together));
                }
                self.dice_rng.faces(&mut self.die[..lanes], 1, sides);
            }
            if dice.explodes {
                self.explode(trials, sides);
            }
            self.read_die(lanes, dice, T::of(at.into()), none);
            match dice.take {
                Take::Keep(which, _) => {
                    for column in &mut self.kept[kept] {
                        sift(self.vectors, which, column, &mut self.die[..lanes]);
                    }
                }
                Take::Sum | Take::Successes(..) => {
                    add(self.vectors, &mut self.spare[..lanes], out, &self.die, none);
                    std::mem::swap(out, &mut self.spare);
                }
            }
        }
        for column in &self.kept[kept] {
            add(self.vectors, &mut self.spare[..lanes], out, column, none);
            std::mem::swap(out, &mut self.spare);
        }
    }

    /// Turns the faces of the die at this place into what they count for.
    fn read_die(&mut self, lanes: usize, dice: &Handful<LaneInput<T>>, place: T, none: T) {
        if let LaneInput::Each(count) = dice.count {
            let (out, face) = (&mut self.spare[..lanes], &*self.die);
            lanewise!(T, self.vectors, out =>
                |face: column, count: column, place: value, none: value| {
                    place.simd_lt(count).select(face, none)
                }
            );
            std::mem::swap(&mut self.die, &mut self.spare);
        }
        if let Take::Successes(low, high) = dice.take {
            let (out, face) = (&mut self.spare[..lanes], &*self.die);
            let one = T::ONE;
            lanewise!(T, self.vectors, out =>
                |face: column, low: input, high: input, one: value, none: value| {
                    (low.max(one).simd_gt(face) | face.simd_gt(high)).select(none, one)
                }
            );
            std::mem::swap(&mut self.die, &mut self.spare);
        }
    }

    /// One die for each trial, and then more for those whose die has exploded.
    fn roll_special(&mut self, trials: usize, die: &SpecialDie) {
        let sides = die.faces.len() as u16;
        let face = |side: T| die.faces[side.size() as usize - 1];
        let has_rerolls = die.faces.iter().any(|face| face.rerolls);
        self.die[..trials.next_multiple_of(BLOCK)].fill(T::ZERO);
        self.exploding.clear();
        self.exploding.extend(0..trials as u16);
        let mut left = trials;
        for _ in 0..=MOST_EXPLOSIONS {
            if left == 0 {
                break;
            }
            let lanes = left.next_multiple_of(BLOCK);
            self.dice_rng.shake(lanes, sides.into());
            self.dice_rng.faces(&mut self.spare[..lanes], 1, sides);
            if has_rerolls {
                self.dice_rng.shake(lanes, sides.into());
                self.dice_rng.faces(&mut self.packed[..lanes], 1, sides);
            }
            for at in 0..std::mem::take(&mut left) {
                let first = face(self.spare[at]);
                let stands = if first.rerolls {
                    face(self.packed[at])
                } else {
                    first
                };
                let lane = self.exploding[at];
                let total = &mut self.die[usize::from(lane)];
                *total = T::of(stands.value.wrapping_add((*total).into()));
                self.exploding[left] = lane;
                left += usize::from(stands.explodes);
            }
        }
    }

    fn explode(&mut self, trials: usize, sides: u16) {
        let top = T::of(sides.into());
        self.exploding.resize(CHUNK + 1, 0);
        let mut left = 0;
        for (lane, &face) in self.die[..trials].iter().enumerate() {
            self.exploding[left] = lane as u16;
            left += usize::from(face == top);
        }
        for _ in 0..MOST_EXPLOSIONS {
            if left == 0 {
                break;
            }
            let lanes = left.next_multiple_of(BLOCK);
            self.dice_rng.shake(lanes, sides.into());
            self.dice_rng.faces(&mut self.spare[..lanes], 1, sides);
            for at in 0..std::mem::take(&mut left) {
                let lane = self.exploding[at];
                let face = self.spare[at];
                let total = &mut self.die[usize::from(lane)];
                *total = T::of(face.size().wrapping_add((*total).into()));
                self.exploding[left] = lane;
                left += usize::from(face == top);
            }
        }
    }
}

fn add<T: Lane>(vectors: Vectors, out: &mut [T], total: &[T], face: &[T], none: T) {
    lanewise!(T, vectors, out => |total: column, face: column, none: value| {
        face.simd_eq(none).select(total, total + face)
    });
}

/// Keeps the better of a kept die and a new one, and lets the other sink on.
fn sift<T: Lane>(vectors: Vectors, which: Keep, kept: &mut [T], die: &mut [T]) {
    let kept = &mut kept[..die.len()];
    let (lower, higher) = match which {
        Keep::Lowest => (kept, die),
        Keep::Highest => (die, kept),
    };
    let pairs = lines_mut(lower).iter_mut().zip(lines_mut(higher));
    dispatch!(vectors.0, simd => for (lower, higher) in pairs {
        let one = T::Vector::load_array_ref(simd, lower);
        let other = T::Vector::load_array_ref(simd, higher);
        one.min(other).store_array(lower);
        one.max(other).store_array(higher);
    });
}
