//! The numbers appearing of one encounter that is to be played out.

use super::appearing::Appearing;
use super::cells::Cells;
use super::mixture::roll_numbers;
use super::options::Options;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::progress::Progress;
use crate::rule::{Rule, View};
use crate::simulate::{Seed, Simulation};

pub struct Appeared {
    pub foe: usize,
    pub dice: String,
    pub total: i64,
}

impl Appeared {
    /// Rolls each number that is given as dice, or takes it from the front of the `supplied`
    /// totals. Gives the same encounter with just those numbers.
    pub fn roll(
        rule: &Rule,
        cells: &Cells,
        seed: u64,
        supplied: Option<&mut Vec<i64>>,
    ) -> Result<(Cells, Vec<Self>)> {
        let appearing = cells.appearing(0);
        let numbers: Vec<i64> = match supplied {
            Some(totals) => {
                let take = |number| take_total(number, totals);
                appearing.iter().map(take).collect::<Result<_>>()?
            }
            None => {
                let largest = rule.bind(&cells.situation(0).0, View::default())?.encounter;
                let once = Simulation {
                    trials: 1,
                    ..Options::default().simulation
                };
                let seed = Seed::of(seed, &largest);
                let rolled = roll_numbers(&appearing, once, seed, Progress::UNWATCHED)?;
                rolled.into_keys().next().expect("there was a trial")
            }
        };
        let appeared = |(foe, number): (usize, &Appearing)| {
            Some(Self {
                foe,
                dice: number.formula()?.into(),
                total: numbers[foe],
            })
        };
        let appeared = appearing.iter().enumerate().filter_map(appeared).collect();
        Ok((cells.with_numbers(&numbers), appeared))
    }
}

fn take_total(number: &Appearing, totals: &mut Vec<i64>) -> Result<i64> {
    if !number.is_rolled() {
        return Ok(number.most());
    }
    let cause = match totals.first() {
        Some(total) if number.numbers().contains(total) => return Ok(totals.remove(0)),
        Some(total) => format!("{number} cannot come to {total}"),
        None => format!("no total is given for {number}"),
    };
    Err(Error::new(cause).help(phrase![
        control("dice"),
        " begins with the whole number that appears, for each kind that is rolled"
    ]))
}
