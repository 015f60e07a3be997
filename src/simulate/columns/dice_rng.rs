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
use rand_pcg::Pcg32;

use super::column::{BLOCK, Column, LaneInput, lines, lines_mut};
use super::lanes::{Lane, high_halves};
use super::vectors::Vectors;
use crate::simulate::seed::Seed;

const WORDS: u32 = 1 << u16::BITS;
/// Drawing a word again is slow, so dice share one only while no more than this many are unfair.
const MOST_UNFAIR: u32 = WORDS / 16;
/// One generator would have to wait for its own multiplications.
const GENERATORS: usize = 4;

/// Whether one more die can share a word with dice that have this many ways to fall.
pub fn fits(ways: u32, sides: u16) -> bool {
    let ways = ways.saturating_mul(sides.into());
    ways <= WORDS && WORDS % ways <= MOST_UNFAIR
}

pub struct DiceRng {
    vectors: Vectors,
    generators: [Pcg32; GENERATORS],
    /// Those for the later attempts while the first are rolled, and the other way round.
    resting: [Pcg32; GENERATORS],
    words: Column<u16>,
}

impl DiceRng {
    pub fn new(vectors: Vectors, seed: Seed) -> Self {
        let generators = |seed: Seed| std::array::from_fn(|at| seed.part(at as u64).generator());
        Self {
            vectors,
            generators: generators(seed),
            resting: generators(seed.for_later_attempts()),
            words: Column::new(),
        }
    }

    /// Goes from the first attempts' dice to the later ones', or back.
    pub fn change_dice(&mut self) {
        std::mem::swap(&mut self.generators, &mut self.resting);
    }

    /// Draws a word for each lane, fair for dice with this many ways to fall.
    pub fn shake(&mut self, lanes: usize, ways: u32) {
        let words = &mut self.words[..lanes];
        draw(&mut self.generators, words);
        if !WORDS.is_multiple_of(ways) {
            let generator = &mut self.generators[0];
            dispatch!(self.vectors.0, simd => make_fair(simd, generator, words, ways));
        }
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
        let words = &mut *self.words;
        dispatch!(self.vectors.0, simd => take::<_, T, false>(simd, out, words, count, sides));
    }

    /// The same, added to what is there.
    pub fn add_faces<T: Lane>(&mut self, out: &mut [T], count: u32, sides: u16) {
        let words = &mut *self.words;
        dispatch!(self.vectors.0, simd => take::<_, T, true>(simd, out, words, count, sides));
    }
}

#[inline(always)]
fn take<S: Simd, T: Lane, const ADDS: bool>(
    simd: S,
    out: &mut [T],
    words: &mut [u16],
    count: u32,
    sides: u16,
) {
    let sides = [sides; 32];
    let blocks = out.as_chunks_mut::<BLOCK>().0.iter_mut();
    for (out, [first, second]) in blocks.zip(words.as_chunks_mut().0.as_chunks_mut().0) {
        let totals = T::block(
            total(simd, first, count, &sides),
            total(simd, second, count, &sides),
        );
        if !ADDS {
            *out = totals;
            continue;
        }
        for (out, totals) in lines_mut(out).iter_mut().zip(lines(&totals)) {
            let sum =
                T::Vector::load_array_ref(simd, out) + T::Vector::load_array_ref(simd, totals);
            sum.store_array(out);
        }
    }
}

/// Leaves in the words what the dice have not used.
#[inline(always)]
fn total<S: Simd>(simd: S, stored: &mut [u16; 32], count: u32, sides: &[u16; 32]) -> i16x32<S> {
    let mut words = u16x32::load_array_ref(simd, stored);
    let mut total = high_halves(words, sides) + count as u16;
    words *= u16x32::load_array_ref(simd, sides);
    for _ in 1..count {
        total += high_halves(words, sides);
        words *= u16x32::load_array_ref(simd, sides);
    }
    words.store_array(stored);
    total.cast_signed()
}

fn draw(generators: &mut [Pcg32; GENERATORS], words: &mut [u16]) {
    // Written out, since a build for size would leave a loop over them as a loop.
    let [mut first, mut second, mut third, mut fourth] = generators.clone();
    for outputs in bytemuck::cast_slice_mut::<u16, [u32; GENERATORS]>(words) {
        *outputs = [
            first.next_u32(),
            second.next_u32(),
            third.next_u32(),
            fourth.next_u32(),
        ];
    }
    *generators = [first, second, third, fourth];
}

fn is_unfair(word: u16, ways: u32) -> bool {
    word.wrapping_mul(ways as u16) < (WORDS % ways) as u16
}

#[inline(always)]
fn make_fair<S: Simd>(simd: S, generator: &mut Pcg32, words: &mut [u16], ways: u32) {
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

    fn add(out: &mut [i16], words: &mut [u16], count: u32, sides: u16) {
        dispatch!(Vectors::best().0, simd => take::<_, i16, true>(simd, out, words, count, sides));
    }

    /// How often each combination of faces comes from these words.
    fn count_falls(words: &[u16], handful: &[u16], falls: &mut HashMap<Vec<i16>, u32>) {
        let lanes = words.len();
        let mut words = words.to_vec();
        words.resize(lanes.next_multiple_of(BLOCK), 0);
        let mut dice = vec![vec![0_i16; words.len()]; handful.len()];
        for (faces, &sides) in dice.iter_mut().zip(handful) {
            add(faces, &mut words, 1, sides);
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
        let mut together: Vec<u16> = (0..=u16::MAX).collect();
        let mut singly = together.clone();
        let mut at_once = vec![0_i16; together.len()];
        let mut one_by_one = at_once.clone();
        add(&mut at_once, &mut together, 4, 6);
        for _ in 0..4 {
            add(&mut one_by_one, &mut singly, 1, 6);
        }
        assert!(at_once == one_by_one && together == singly);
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
