//! The three house rules as a Rust programmer would write them, with the simulator's tallies.

use std::hint::black_box;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub trait Dice {
    fn roll(&mut self, sides: i32) -> i32;

    fn sum(&mut self, count: i32, sides: i32) -> i32 {
        (0..count).map(|_| self.roll(sides)).sum()
    }
}

impl Dice for Pcg64Mcg {
    #[inline]
    fn roll(&mut self, sides: i32) -> i32 {
        self.random_range(1..=sides)
    }
}

/// Counts the random bits that the dice need.
pub struct Counting(pub Pcg64Mcg, pub f64);

impl Dice for Counting {
    fn roll(&mut self, sides: i32) -> i32 {
        self.1 += f64::from(sides).log2();
        self.0.roll(sides)
    }
}

/// Makes this many bits and does nothing with them, with four of the simulator's generators.
pub fn generate(bits: f64) -> u64 {
    let mut generators =
        [1, 2, 3, 4].map(|seed| Xoshiro256PlusPlus::seed_from_u64(black_box(seed)));
    (0..(bits / 256.0) as u64).fold(0, |all, _| {
        generators
            .iter_mut()
            .fold(all, |all, generator| all ^ generator.next_u64())
    })
}

/// The seven metrics of one encounter.
type Encounter = [i32; 7];

pub fn simulate(rule: &str, cell: [i32; 4], trials: u64, dice: &mut impl Dice) -> [f64; 7] {
    let [level, turn, hd, count] = black_box(cell);
    match rule {
        "d6" => tally(trials, || {
            until_failure::<6, 3>(level - turn, hd, count, dice)
        }),
        "d20" => tally(trials, || {
            until_failure::<20, 9>(3 * level - (3 * turn - 2), hd, count, dice)
        }),
        _ => {
            let chance = chance(level, turn);
            tally(trials, || percentile(chance, level, turn, count, dice))
        }
    }
}

fn tally(trials: u64, mut encounter: impl FnMut() -> Encounter) -> [f64; 7] {
    let mut sums = [0_u64; 7];
    let mut squares = [0_u64; 7];
    for _ in 0..trials {
        let metrics = encounter().map(|metric| metric as u64);
        (0..7).for_each(|at| sums[at] += metrics[at]);
        // A chance needs no sum of squares.
        [2, 4, 5, 6]
            .into_iter()
            .for_each(|at| squares[at] += metrics[at] * metrics[at]);
    }
    black_box(squares);
    sums.map(|sum| sum as f64 / trials as f64)
}

fn until_failure<const SIDES: i32, const DESTROYS: i32>(
    edge: i32,
    hd: i32,
    count: i32,
    dice: &mut impl Dice,
) -> Encounter {
    let mut left = count;
    let mut destroyed = 0;
    let mut attempts = 0;
    let mut first = 0;
    let mut first_destroyed = false;
    while left > 0 {
        attempts += 1;
        let margin = dice.roll(SIDES) + edge;
        if margin < 0 {
            break;
        }
        let reached = (dice.sum(2, 6) / hd).max(1).min(left);
        left -= reached;
        if margin >= DESTROYS {
            destroyed += reached;
        }
        if attempts == 1 {
            (first, first_destroyed) = (reached, margin >= DESTROYS);
        }
    }
    [
        (first > 0).into(),
        first_destroyed.into(),
        first,
        (left == 0).into(),
        count - left,
        destroyed,
        attempts,
    ]
}

fn chance(level: i32, turn: i32) -> i32 {
    let (base, minimum, penalty) = match turn {
        ..=4 => (80, 0, 0),
        5 | 6 => (60, 0, 0),
        7 => (50, 0, 0),
        8 => (40, 5, 20),
        9 => (35, 5, 20),
        10 | 11 => (25, 7, 25),
        _ if level < 9 => return 0,
        12 => (10, 0, 0),
        _ => (0, 0, 0),
    };
    base + 5 * level - penalty * (minimum - level).max(0)
}

fn percentile(chance: i32, level: i32, turn: i32, count: i32, dice: &mut impl Dice) -> Encounter {
    let roll = dice.roll(100);
    let (mut destroyed, mut turned) = match chance - roll {
        ..0 => (0, 0),
        _ if roll <= chance / 5 => (
            if turn < 12 { dice.sum(level, 4) } else { 0 },
            dice.sum(level, 12) + level,
        ),
        0..=10 => (0, dice.roll(4)),
        _ => (0, dice.sum(level, 6)),
    };
    if turn <= 4 && chance - roll > 10 {
        (destroyed, turned) = (destroyed + turned, 0);
    }
    let (destroyed, removed) = (destroyed.min(count), (destroyed + turned).min(count));
    [
        (removed > 0).into(),
        (destroyed > 0).into(),
        removed,
        (removed == count).into(),
        removed,
        destroyed,
        1,
    ]
}
