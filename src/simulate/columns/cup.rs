//! Fair dice from random words, several from each.
//!
//! Multiplying a word by a die's sides gives a face in the high half and a new word in the low
//! half. The faces taken in turn are the digits of ⌊word × ways / 2^16⌋, where `ways` is the
//! product of their sides. That number is exactly uniform once words with
//! `word × ways mod 2^16 < 2^16 mod ways` are drawn again (Lemire, 2019).

use rand::Rng;
use rand::distr::{Distribution, Uniform};
use rand_pcg::Pcg64Mcg;

use super::lanes::{BLOCK, Column, Factor, Input, Lane, blocks_mut, high_half};
use crate::simulate::seed::Seed;

const WORDS: u32 = 1 << u16::BITS;
/// Drawing a word again is slow, so dice share one only while no more than this many are unfair.
const MOST_UNFAIR: u32 = WORDS / 64;
/// One generator would have to wait for its own multiplications.
const GENERATORS: usize = 4;

/// Whether one more die can share a word with dice that have this many ways to fall.
pub fn fits(ways: u32, sides: u16) -> bool {
    let ways = ways.saturating_mul(sides.into());
    ways <= WORDS && WORDS % ways <= MOST_UNFAIR
}

pub struct Cup {
    generators: [Pcg64Mcg; GENERATORS],
    /// Those for the later attempts while the first are rolled, and the other way round.
    resting: [Pcg64Mcg; GENERATORS],
    words: Column<u16>,
}

impl Cup {
    pub fn new(seed: Seed) -> Self {
        let generators = |seed: Seed| std::array::from_fn(|at| seed.part(at as u64).generator());
        Self {
            generators: generators(seed),
            resting: generators(seed.for_later_attempts()),
            words: Column::new(),
        }
    }

    /// Goes from the first attempts' dice to the later ones', or back.
    #[inline(always)]
    pub fn change_dice(&mut self) {
        std::mem::swap(&mut self.generators, &mut self.resting);
    }

    /// Draws a word for each lane, fair for dice with this many ways to fall.
    #[inline(always)]
    pub fn shake(&mut self, lanes: usize, ways: u32) {
        let words = &mut self.words[..lanes];
        draw(&mut self.generators, words);
        let is_unfair = unfair(ways);
        for block in blocks_mut(words) {
            if block.iter().fold(false, |any, &word| any | is_unfair(word)) {
                redraw(&mut self.generators[0], block, ways);
            }
        }
    }

    /// One die for each lane, with that lane's number of sides. They can share no words.
    pub fn uneven_dice<T: Lane>(&mut self, out: &mut [T], sides: Input<T>) {
        for (lane, out) in out.iter_mut().enumerate() {
            let sides: i64 = match sides {
                Input::All(sides) => sides.as_(),
                Input::Each(column) => column[lane].as_(),
            };
            // A lane that is not in use may hold anything.
            let die = Uniform::new_inclusive(1, sides.clamp(1, WORDS.into()) as u32);
            let face = die
                .expect("a die has a side")
                .sample(&mut self.generators[0]);
            *out = T::of(face.into());
        }
    }

    /// Takes `count` dice from each word, and adds them to `onto`.
    #[inline(always)]
    pub fn faces<T: Lane>(&mut self, out: &mut [T], onto: Input<T>, count: u32, sides: u16) {
        match onto {
            Input::All(value) => out.fill(value),
            Input::Each(column) => out.copy_from_slice(&column[..out.len()]),
        }
        self.add_faces(out, count, sides);
    }

    #[inline(always)]
    pub fn add_faces<T: Lane>(&mut self, out: &mut [T], mut count: u32, sides: u16) {
        while count > 0 {
            count -= match count {
                1 => take::<T, 1>(out, &mut self.words, sides),
                2 => take::<T, 2>(out, &mut self.words, sides),
                3 => take::<T, 3>(out, &mut self.words, sides),
                _ => take::<T, 4>(out, &mut self.words, sides),
            };
        }
    }
}

#[inline(always)]
fn take<T: Lane, const COUNT: u32>(out: &mut [T], words: &mut [u16], sides: u16) -> u32 {
    let factor = Factor::new(sides);
    for (out, stored) in blocks_mut(out).zip(blocks_mut(words)) {
        let sides = factor.lanes();
        let mut words = *stored;
        let mut totals = [COUNT as u16; BLOCK];
        for _ in 0..COUNT {
            for at in 0..BLOCK {
                totals[at] = totals[at].wrapping_add(high_half(words[at], sides[at]));
                words[at] = words[at].wrapping_mul(sides[at]);
            }
        }
        *stored = words;
        for (out, total) in out.iter_mut().zip(totals) {
            *out = out.wrapping_add(&T::of(total.into()));
        }
    }
    COUNT
}

#[inline(always)]
fn unfair(ways: u32) -> impl Fn(u16) -> bool {
    let spare = (WORDS % ways) as u16;
    move |word| word.wrapping_mul(ways as u16) < spare
}

/// Kept out of line: vector instructions only slow 128-bit multiplication down.
#[inline(never)]
fn draw(generators: &mut [Pcg64Mcg; GENERATORS], words: &mut [u16]) {
    let mut running = generators.clone();
    for outputs in bytemuck::cast_slice_mut::<u16, u64>(words)
        .as_chunks_mut::<GENERATORS>()
        .0
    {
        for (output, generator) in outputs.iter_mut().zip(&mut running) {
            *output = generator.next_u64();
        }
    }
    *generators = running;
}

#[inline(always)]
fn redraw(generator: &mut Pcg64Mcg, block: &mut [u16; BLOCK], ways: u32) {
    let is_unfair = unfair(ways);
    let mut marks = (0..BLOCK).fold(0_u32, |marks, at| {
        marks | u32::from(is_unfair(block[at])) << at
    });
    while marks != 0 {
        let word = generator.next_u64() as u16;
        block[marks.trailing_zeros() as usize % BLOCK] = word;
        if !is_unfair(word) {
            marks &= marks - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use statrs::distribution::{ChiSquared, ContinuousCDF};

    use super::super::lanes::BATCH;
    use super::*;

    const HANDFULS: [&[u16]; 8] = [
        &[6, 6, 6],
        &[20, 6, 6],
        &[100, 4],
        &[6, 6, 6, 6],
        &[4; 8],
        &[7, 11, 13],
        &[10_000],
        &[3],
    ];

    fn ways(handful: &[u16]) -> u32 {
        handful.iter().map(|&sides| u32::from(sides)).product()
    }

    /// How often each combination of faces comes from these words.
    fn count_falls(words: &[u16], handful: &[u16], falls: &mut HashMap<Vec<i16>, u32>) {
        let lanes = words.len();
        let mut words = words.to_vec();
        words.resize(lanes.next_multiple_of(BLOCK), 0);
        let mut dice = vec![vec![0_i16; words.len()]; handful.len()];
        for (faces, &sides) in dice.iter_mut().zip(handful) {
            take::<i16, 1>(faces, &mut words, sides);
            assert!(faces.iter().all(|&face| (1..=sides as i16).contains(&face)));
        }
        for lane in 0..lanes {
            *falls
                .entry(dice.iter().map(|faces| faces[lane]).collect())
                .or_default() += 1;
        }
    }

    #[test]
    fn over_all_fair_words_every_combination_comes_equally_often() {
        for handful in HANDFULS {
            let is_unfair = unfair(ways(handful));
            let fair: Vec<u16> = (0..=u16::MAX).filter(|&word| !is_unfair(word)).collect();
            let mut falls = HashMap::new();
            count_falls(&fair, handful, &mut falls);
            assert_eq!(falls.len() as u32, ways(handful), "{handful:?}");
            assert!(
                falls.values().all(|&times| times == WORDS / ways(handful)),
                "{handful:?}"
            );
        }
    }

    #[test]
    fn several_dice_at_once_are_the_same_dice_one_by_one() {
        let mut together: Vec<u16> = (0..=u16::MAX).collect();
        let mut singly = together.clone();
        let mut at_once = vec![0_i16; together.len()];
        let mut one_by_one = at_once.clone();
        take::<i16, 4>(&mut at_once, &mut together, 6);
        for _ in 0..4 {
            take::<i16, 1>(&mut one_by_one, &mut singly, 6);
        }
        assert!(at_once == one_by_one && together == singly);
    }

    /// Each of the five χ² tests errs one time in a million.
    #[test]
    fn faces_and_pairs_from_one_word_are_uniform() {
        const BATCHES: u32 = 200;
        for handful in [&[6][..], &[20], &[6, 6], &[20, 6], &[10_000]] {
            let mut cup = Cup::new(Seed(1));
            let mut falls = HashMap::new();
            let is_unfair = unfair(ways(handful));
            for _ in 0..BATCHES {
                cup.shake(BATCH, ways(handful));
                assert!(!cup.words[..BATCH].iter().any(|&word| is_unfair(word)));
                count_falls(&cup.words[..BATCH], handful, &mut falls);
            }
            let expected = f64::from(BATCHES) * BATCH as f64 / f64::from(ways(handful));
            let statistic: f64 = falls
                .values()
                .map(|&seen| (f64::from(seen) - expected).powi(2) / expected)
                .sum();
            let tail = ChiSquared::new(f64::from(ways(handful) - 1))
                .unwrap()
                .sf(statistic);
            assert!(
                falls.len() as u32 == ways(handful) && tail > 1e-6,
                "{handful:?}: {tail}"
            );
        }
    }
}
