//! Rolls that take many words: large sums, kept, exploding and special dice, and counts of successes.

use num_traits::AsPrimitive;

use super::cup::{Cup, fits};
use super::lanes::{BATCH, BLOCK, Column, Input, Lane, greatest, truth, zip, zip3};
use super::vectors::Vectors;
use crate::dice::Keep;
use crate::encounter::{Handful, MOST_EXPLOSIONS, SpecialDie, Take};
use crate::simulate::seed::Seed;

pub struct Pool<T> {
    vectors: Vectors,
    cup: Cup,
    packed: Column<T>,
    die: Column<T>,
    spare: Column<T>,
    /// The best dice so far, best first.
    kept: Vec<Column<T>>,
    exploding: Vec<u16>,
    bits: [u8; BATCH / 8],
}

impl<T: Lane> Pool<T> {
    pub fn new(vectors: Vectors, seed: Seed) -> Self {
        Self {
            vectors,
            cup: Cup::new(seed),
            packed: Column::new(),
            die: Column::new(),
            spare: Column::new(),
            kept: Vec::new(),
            exploding: Vec::new(),
            bits: [0; _],
        }
    }

    #[inline(always)]
    pub fn change_dice(&mut self) {
        self.cup.change_dice();
    }

    /// Rolls for the first `trials` lanes, or only those of them that `only_if` marks.
    /// No lane has more than `most` dice.
    #[inline(always)]
    pub fn roll(
        &mut self,
        out: &mut Column<T>,
        trials: usize,
        dice: &Handful<Input<T>>,
        most: i64,
        only_if: Input<T>,
    ) {
        let lanes = trials.next_multiple_of(BLOCK);
        let mut is_uniform = true;
        dice.map(|input| is_uniform &= matches!(input, Input::All(_)));
        let mut needed = trials;
        if let (Input::Each(only_if), true) = (only_if, is_uniform) {
            self.spare[..BLOCK].copy_from_slice(&only_if[lanes - BLOCK..lanes]);
            self.spare[BLOCK - (lanes - trials)..BLOCK].fill(T::zero());
            let (whole, last) = self.bits.split_at_mut((lanes - BLOCK) / 8);
            needed = T::mark(self.vectors, &only_if[..lanes - BLOCK], whole)
                + T::mark(self.vectors, &self.spare[..BLOCK], last);
        }
        self.roll_all(out, needed, dice, most);
        if needed < trials {
            T::unpack(self.vectors, &mut self.packed[..lanes], out, &self.bits);
            std::mem::swap(out, &mut self.packed);
        }
    }

    #[inline(always)]
    fn roll_all(
        &mut self,
        out: &mut Column<T>,
        trials: usize,
        dice: &Handful<Input<T>>,
        most: i64,
    ) {
        let lanes = trials.next_multiple_of(BLOCK);
        let sides = greatest(dice.sides, trials) as u16;
        let count = greatest(dice.count, trials).min(most) as u32;
        let per_word = dice_to_a_word(sides);
        out[..lanes].fill(T::zero());
        if dice.is_plain() && matches!(dice.count, Input::All(_)) {
            for first in (0..count).step_by(per_word as usize) {
                let together = per_word.min(count - first);
                self.cup.shake(lanes, u32::from(sides).pow(together));
                self.cup.add_faces(&mut out[..lanes], together, sides);
            }
            return;
        }
        // What a lane holds in place of a die that it does not have.
        let (kept, none) = match dice.take {
            Take::Keep(Keep::Lowest, kept) => (greatest(kept, trials), T::max_value()),
            Take::Keep(Keep::Highest, kept) => (greatest(kept, trials), T::min_value()),
            Take::Sum | Take::Successes(..) => (0, T::zero()),
        };
        self.kept
            .resize_with(self.kept.len().max(kept as usize), Column::new);
        let kept = ..kept as usize;
        self.kept[kept]
            .iter_mut()
            .for_each(|column| column[..lanes].fill(none));
        // Explosions shake the cup, so then each die needs a word of its own.
        let per_word = if dice.explodes { 1 } else { per_word };
        for at in 0..count {
            if let Some(special) = &dice.special {
                self.roll_special(trials, special);
            } else {
                if at % per_word == 0 {
                    let together = per_word.min(count - at);
                    self.cup.shake(lanes, u32::from(sides).pow(together));
                }
                self.cup
                    .faces(&mut self.die[..lanes], Input::All(T::zero()), 1, sides);
            }
            if dice.explodes {
                self.explode(trials, sides);
            }
            if let Input::Each(_) = dice.count {
                let at = T::of(at.into());
                zip(
                    &mut self.spare[..lanes],
                    Input::Each(&self.die),
                    dice.count,
                    |face, count| if at < count { face } else { none },
                );
                std::mem::swap(&mut self.die, &mut self.spare);
            }
            if let Take::Successes(low, high) = dice.take {
                let hit = |face, low: T, high| truth((low.max(T::one()) <= face) & (face <= high));
                zip3(
                    &mut self.spare[..lanes],
                    Input::Each(&self.die),
                    low,
                    high,
                    hit,
                );
                std::mem::swap(&mut self.die, &mut self.spare);
            }
            match dice.take {
                Take::Keep(Keep::Highest, _) => {
                    sift(&mut self.kept[kept], &mut self.die[..lanes], |a, b| {
                        (a.max(b), a.min(b))
                    })
                }
                Take::Keep(Keep::Lowest, _) => {
                    sift(&mut self.kept[kept], &mut self.die[..lanes], |a, b| {
                        (a.min(b), a.max(b))
                    })
                }
                Take::Sum | Take::Successes(..) => add(&mut out[..lanes], &self.die, none),
            }
        }
        for column in &self.kept[kept] {
            add(&mut out[..lanes], column, none);
        }
    }

    /// One die for each trial, and then more for those whose die has exploded.
    #[inline(always)]
    fn roll_special(&mut self, trials: usize, die: &SpecialDie) {
        let sides = die.faces.len() as u16;
        let face = |side: T| die.faces[AsPrimitive::<i64>::as_(side) as usize - 1];
        let has_rerolls = die.faces.iter().any(|face| face.rerolls);
        self.die[..trials.next_multiple_of(BLOCK)].fill(T::zero());
        self.exploding.clear();
        self.exploding.extend(0..trials as u16);
        let mut left = trials;
        for _ in 0..=MOST_EXPLOSIONS {
            if left == 0 {
                break;
            }
            let lanes = left.next_multiple_of(BLOCK);
            self.cup.shake(lanes, sides.into());
            self.cup
                .faces(&mut self.spare[..lanes], Input::All(T::zero()), 1, sides);
            if has_rerolls {
                self.cup.shake(lanes, sides.into());
                self.cup
                    .faces(&mut self.packed[..lanes], Input::All(T::zero()), 1, sides);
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
                *total = total.wrapping_add(&T::of(stands.value));
                self.exploding[left] = lane;
                left += usize::from(stands.explodes);
            }
        }
    }

    #[inline(always)]
    fn explode(&mut self, trials: usize, sides: u16) {
        let top = T::of(sides.into());
        self.exploding.resize(BATCH + 1, 0);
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
            self.cup.shake(lanes, sides.into());
            self.cup
                .faces(&mut self.spare[..lanes], Input::All(T::zero()), 1, sides);
            for at in 0..std::mem::take(&mut left) {
                let lane = self.exploding[at];
                let face = self.spare[at];
                self.die[usize::from(lane)] = self.die[usize::from(lane)].wrapping_add(&face);
                self.exploding[left] = lane;
                left += usize::from(face == top);
            }
        }
    }
}

/// How many such dice one random word fairly gives.
#[inline(always)]
fn dice_to_a_word(sides: u16) -> u32 {
    let one_more_fits = |&dice: &u32| fits(u32::from(sides).pow(dice), sides);
    1 + (1..u16::BITS).take_while(one_more_fits).count() as u32
}

#[inline(always)]
fn add<T: Lane>(out: &mut [T], dice: &[T], none: T) {
    for (out, &face) in out.iter_mut().zip(dice) {
        *out = out.wrapping_add(&if face == none { T::zero() } else { face });
    }
}

/// Lets a new die sink to its place among the kept ones. `order` puts the better of two first.
#[inline(always)]
fn sift<T: Lane>(kept: &mut [Column<T>], die: &mut [T], order: impl Fn(T, T) -> (T, T)) {
    for column in kept {
        for (better, worse) in column.iter_mut().zip(&mut *die) {
            (*better, *worse) = order(*better, *worse);
        }
    }
}
