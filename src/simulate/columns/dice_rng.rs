//! Fair dice from random words, several from each.
//!
//! Multiplying a word by a die's sides gives a face in the high half and a new word in the low
//! half. The faces taken in turn are the digits of ⌊word × ways / 2^16⌋, where `ways` is the
//! product of their sides. That number is exactly uniform once words with
//! `word × ways mod 2^16 < 2^16 mod ways` are drawn again (Lemire, 2019).

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, u16x32};
use rand::Rng;
use rand::distr::{Distribution, Uniform};
use rand::rngs::Xoshiro256PlusPlus;

use super::column::{BLOCK, Column, LaneInput, lines, lines_mut};
use super::lanes::{Lane, high_halves};
use super::vectors::Vectors;
use crate::simulate::seed::Seed;

const WORDS: u32 = 1 << u16::BITS;
/// Drawing a word again is slow, so dice share one only while no more than this many are unfair.
const MOST_UNFAIR: u32 = WORDS / 64;
/// As many as have their outputs in one vector of 256 bits.
const GENERATORS: usize = 4;
/// The outputs that each generator gives at a go.
const RUN: usize = 16;
/// Words are drawn this many at a time.
const DRAWN: usize = GENERATORS * RUN * size_of::<u64>() / size_of::<u16>();

type Generators = [Xoshiro256PlusPlus; GENERATORS];

/// Whether one more die can share a word with dice that have this many ways to fall.
pub fn fits(ways: u32, sides: u16) -> bool {
    let ways = ways.saturating_mul(sides.into());
    ways <= WORDS && WORDS % ways <= MOST_UNFAIR
}

/// How many such dice one word fairly gives.
pub fn dice_to_a_word(sides: u16) -> u32 {
    let mut dice = 1;
    let mut ways = u32::from(sides);
    while dice < u16::BITS && fits(ways, sides) {
        dice += 1;
        ways *= u32::from(sides);
    }
    dice
}

pub struct DiceRng {
    vectors: Vectors,
    generators: Generators,
    /// Those for the later attempts while the first are rolled, and the other way round.
    resting: Generators,
    words: Column<u16>,
    /// The ways to fall of the dice that are still in them.
    ways_left: u32,
}

impl DiceRng {
    pub fn new(vectors: Vectors, seed: Seed) -> Self {
        let generators =
            |seed: Seed| std::array::from_fn(|at| seed.part(at as u64).wide_generator());
        Self {
            vectors,
            generators: generators(seed),
            resting: generators(seed.for_later_attempts()),
            words: Column::new(),
            ways_left: 1,
        }
    }

    /// Goes from the first attempts' dice to the later ones', or back.
    pub fn change_dice(&mut self) {
        std::mem::swap(&mut self.generators, &mut self.resting);
    }

    /// Draws a word for each lane, fair for dice with this many ways to fall.
    pub fn shake(&mut self, lanes: usize, ways: u32) {
        self.ways_left = ways;
        let words = &mut self.words[..lanes.next_multiple_of(DRAWN)];
        dispatch!(self.vectors.0, simd => {
            draw(&mut self.generators, words);
            if !WORDS.is_multiple_of(ways) {
                make_fair(simd, &mut self.generators[0], &mut words[..lanes], ways);
            }
        });
    }

    /// One die for each lane, with that lane's number of sides. They can share no words.
    pub fn uneven_dice<T: Lane>(&mut self, out: &mut [T], sides: LaneInput<T>) {
        for (lane, out) in out.iter_mut().enumerate() {
            // A lane that is not in use may hold anything.
            let die = Uniform::new_inclusive(1, sides.at(lane).clamp(1, WORDS.into()) as u32);
            let face = die
                .expect("a die has a side")
                .sample(&mut self.generators[0]);
            *out = T::of(face.into());
        }
    }

    /// Takes `count` dice from each word, and gives their sum.
    pub fn faces<T: Lane>(&mut self, out: &mut [T], count: u32, sides: u16) {
        self.take(out, count, sides, false);
    }

    /// The same, added to what is there if `adds`.
    pub fn take<T: Lane>(&mut self, out: &mut [T], count: u32, sides: u16, adds: bool) {
        self.ways_left /= u32::from(sides).pow(count);
        let is_last = self.ways_left == 1;
        let words = self.words.as_chunks_mut().0.as_chunks_mut().0;
        let blocks = out.as_chunks_mut::<BLOCK>().0.iter_mut().zip(words);
        dispatch!(self.vectors.0, simd => {
            // Copies, which the loop need not read again after each store.
            let (count, sides, adds, is_last) = (count, [sides; 32], adds, is_last);
            for (out, [first, second]) in blocks {
                let totals = T::block(
                    total(simd, first, count, &sides, is_last),
                    total(simd, second, count, &sides, is_last),
                );
                if !adds {
                    *out = totals;
                    continue;
                }
                for (out, totals) in lines_mut(out).iter_mut().zip(lines(&totals)) {
                    let totals = T::Vector::load_array_ref(simd, totals);
                    (T::Vector::load_array_ref(simd, out) + totals).store_array(out);
                }
            }
        });
    }
}

/// Leaves in the words what the dice have not used, unless they are the last.
#[inline(always)]
fn total<S: Simd>(
    simd: S,
    stored: &mut [u16; 32],
    count: u32,
    sides: &[u16; 32],
    is_last: bool,
) -> i16x32<S> {
    let mut words = u16x32::load_array_ref(simd, stored);
    let mut total = high_halves(words, sides) + count as u16;
    for _ in 1..count {
        words *= u16x32::load_array_ref(simd, sides);
        total += high_halves(words, sides);
    }
    if !is_last {
        (words * u16x32::load_array_ref(simd, sides)).store_array(stored);
    }
    total.cast_signed()
}

/// With the loops in this order, and a copy that nothing else can point to, the compiler runs the
/// generators side by side in vectors.
#[inline(always)]
fn draw(generators: &mut Generators, words: &mut [u16]) {
    let mut copy = generators.clone();
    for rows in bytemuck::cast_slice_mut::<u16, [[u64; GENERATORS]; RUN]>(words) {
        for (place, generator) in copy.iter_mut().enumerate() {
            for row in rows.iter_mut() {
                row[place] = generator.next_u64();
            }
        }
    }
    *generators = copy;
}

fn is_unfair(word: u16, ways: u32) -> bool {
    word.wrapping_mul(ways as u16) < (WORDS % ways) as u16
}

#[inline(always)]
fn make_fair<S: Simd>(simd: S, generator: &mut Xoshiro256PlusPlus, words: &mut [u16], ways: u32) {
    let spare = (WORDS % ways) as u16;
    for block in words.as_chunks_mut::<BLOCK>().0 {
        let first = u16x32::from_slice(simd, &block[..32]) * ways as u16;
        let second = u16x32::from_slice(simd, &block[32..]) * ways as u16;
        if first.min(second).simd_ge(spare).all_true() {
            continue;
        }
        let mut unfair =
            first.simd_lt(spare).to_bitmask() | second.simd_lt(spare).to_bitmask() << 32;
        while unfair != 0 {
            let word = generator.next_u32() as u16;
            block[unfair.trailing_zeros() as usize] = word;
            if !is_unfair(word, ways) {
                unfair &= unfair - 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use statrs::distribution::{ChiSquared, ContinuousCDF};

    use super::super::column::CHUNK;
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

    /// The totals of each count of dice in turn, by word.
    fn totals(words: &[u16], dice: &[(u32, u16)]) -> Vec<Vec<i16>> {
        let mut dice_rng = DiceRng::new(Vectors::best(), Seed(1));
        let mut totals = vec![Vec::new(); words.len()];
        let mut out = vec![0; CHUNK];
        for (words, totals) in words.chunks(CHUNK).zip(totals.chunks_mut(CHUNK)) {
            dice_rng.words[..words.len()].copy_from_slice(words);
            let each_ways = dice
                .iter()
                .map(|&(count, sides)| u32::from(sides).pow(count));
            dice_rng.ways_left = each_ways.product();
            for &(count, sides) in dice {
                dice_rng.faces(&mut out, count, sides);
                for (totals, &total) in totals.iter_mut().zip(&out) {
                    totals.push(total);
                }
            }
        }
        totals
    }

    /// How often each combination of faces comes from these words.
    fn count_falls(words: &[u16], handful: &[u16], falls: &mut HashMap<Vec<i16>, u32>) {
        let dice: Vec<_> = handful.iter().map(|&sides| (1, sides)).collect();
        for faces in totals(words, &dice) {
            let is_face = |(&face, &sides)| (1..=sides as i16).contains(&face);
            assert!(faces.iter().zip(handful).all(is_face));
            *falls.entry(faces).or_default() += 1;
        }
    }

    #[test]
    fn over_all_fair_words_every_combination_comes_equally_often() {
        for handful in HANDFULS {
            let is_unfair = |word| is_unfair(word, ways(handful));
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
        let words: Vec<u16> = (0..=u16::MAX).collect();
        let at_once = totals(&words, &[(3, 6), (1, 6)]);
        for (at_once, singly) in at_once.iter().zip(totals(&words, &[(1, 6); 4])) {
            assert_eq!(*at_once, [singly[..3].iter().sum(), singly[3]]);
        }
    }

    /// Each of the five χ² tests errs one time in a million.
    #[test]
    fn faces_and_pairs_from_one_word_are_uniform() {
        const CHUNKS: u32 = 200;
        for handful in [&[6][..], &[20], &[6, 6], &[20, 6], &[10_000]] {
            let mut dice_rng = DiceRng::new(Vectors::best(), Seed(1));
            let mut falls = HashMap::new();
            let is_unfair = |word| is_unfair(word, ways(handful));
            for _ in 0..CHUNKS {
                dice_rng.shake(CHUNK, ways(handful));
                assert!(!dice_rng.words[..CHUNK].iter().any(|&word| is_unfair(word)));
                count_falls(&dice_rng.words[..CHUNK], handful, &mut falls);
            }
            let expected = f64::from(CHUNKS) * CHUNK as f64 / f64::from(ways(handful));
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
