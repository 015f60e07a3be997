//! The number of creatures that appear: a number, or dice that are rolled before the encounter.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::limits::MOST_CREATURES;
use super::values::whole_number;
use crate::creature::{HitDice, number_appearing};
use crate::dice;
use crate::encounter::{Encounter, Quantity, Term};
use crate::error::{Error, Result, Span};
use crate::exact::{self, Budget, Moment, Unsolved, ValueChance};
use crate::metric::Metric;
use crate::number::{self, Number};
use crate::progress::Progress;
use crate::rule::{Foe, Rule, Situation, View};
use crate::simulate::Simulation;
use crate::text::thousands;

const TURNS_ITS_ROLL: &str =
    "values.roll = 1\noutcome = [{ name = 'appear', turned = 'roll', ends = true }]";

/// The trait under which a bestiary gives a creature's number appearing.
pub const COUNT: &str = "count";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Appearing {
    Fixed(i64),
    Rolled(Arc<AppearingDice>),
}

pub struct AppearingDice {
    /// As it was typed.
    formula: String,
    /// An encounter whose one attempt turns as many creatures as the dice show. It lets either
    /// engine take any formula that a rule can have.
    encounter: Encounter,
    turned: Quantity,
    /// Each number that can appear, from the lowest up, with its exact chance.
    pub cases: Vec<ValueChance<i64>>,
}

impl Appearing {
    pub fn parse(text: &str) -> Result<Self> {
        if number::parse(text).is_some() || !text.contains(['d', 'D']) {
            return whole_number(text, 1, MOST_CREATURES).map(Self::Fixed);
        }
        Ok(Self::Rolled(AppearingDice::parse(text)?.into()))
    }

    /// As a bestiary gives it.
    pub fn of_listed(text: &str) -> Result<Self> {
        Self::parse(&number_appearing(text)?)
    }

    /// From the lowest up.
    pub fn numbers(&self) -> Vec<i64> {
        match self {
            Self::Fixed(number) => vec![*number],
            Self::Rolled(dice) => dice.cases.iter().map(|case| case.value).collect(),
        }
    }

    pub fn most(&self) -> i64 {
        match self {
            Self::Fixed(number) => *number,
            Self::Rolled(dice) => dice.cases.last().expect("some number appears").value,
        }
    }

    pub fn is_rolled(&self) -> bool {
        matches!(self, Self::Rolled(_))
    }

    pub fn formula(&self) -> Option<&str> {
        match self {
            Self::Fixed(_) => None,
            Self::Rolled(dice) => Some(&dice.formula),
        }
    }

    /// So many of this foe, or as many as can appear.
    pub fn of<'a>(&'a self, foe: Foe<'a>) -> Foe<'a> {
        Foe {
            count: self.most(),
            appearing: self.formula(),
            ..foe
        }
    }

    /// Rolls it once for each trial, and says how many trials had each number.
    pub fn roll(&self, simulation: Simulation, progress: Progress) -> Result<BTreeMap<i64, u64>> {
        match self {
            Self::Fixed(number) => Ok(BTreeMap::from([(*number, simulation.trials)])),
            Self::Rolled(dice) => simulation.spread(&dice.encounter, dice.turned, progress),
        }
    }
}

impl AppearingDice {
    fn parse(text: &str) -> Result<Self> {
        let formula = dice::parse(text, &Span::whole("the number appearing", text))?;
        if let Some(name) = formula.walk().find(|part| part.as_name().is_some()) {
            return Err(name
                .span
                .error("the number appearing is dice and numbers, such as 3d4"));
        }
        let crowd = Situation {
            foes: vec![Foe::unnamed(HitDice::ONE, MOST_CREATURES)],
            rounds: Some(1),
            ..Situation::default()
        };
        require_fit(&Rule::of_dice(formula)?, text, &crowd)?;
        let rule = Rule::parse("the number appearing", TURNS_ITS_ROLL)?.with("roll", text)?;
        let encounter = rule.bind(&crowd, View::default())?.encounter;
        let turned = rule.measure(&Metric::Affected, &encounter);
        let turned = turned.expect("every rule has it").quantity;
        let solve = |fractions| exact::spread(&encounter, turned, fractions, Budget::GLANCE);
        let cases = solve(true).or_else(|_| solve(false));
        Ok(Self {
            formula: text.into(),
            cases: cases.map_err(|unsolved| refusal(text, unsolved))?,
            encounter,
            turned,
        })
    }
}

/// Refuses dice that can come to something that is no number of creatures.
fn require_fit(rule: &Rule, text: &str, situation: &Situation) -> Result<()> {
    let bound = rule.bind(situation, View::default())?;
    let roll = bound.kinds[0].roll.expect("the formula is its roll");
    let too_many = || {
        let most = thousands(MOST_CREATURES);
        Error::new(format!("`{text}` can pass the limit of {most} creatures"))
    };
    // This spares working out a vast pool, only to refuse it.
    if roll.bottom == Term::ONE && bound.encounter.graph.range(roll.top).most > MOST_CREATURES {
        return Err(too_many());
    }
    let moment = Moment::at_start(&bound.encounter);
    let total = |parts: &[i64]| Number::new(parts[0], parts[1]);
    let cases = moment.cases(&[roll.top, roll.bottom], false, total);
    for case in cases.map_err(|unsolved| refusal(text, unsolved))? {
        let total = number::exactly(case.value);
        if case.value < Number::ONE {
            let cause =
                format!("`{text}` can come to {total}, but at least 1 creature must appear");
            return Err(Error::new(cause).help(format!("for at least one, write max(1, {text})")));
        }
        if !case.value.is_integer() {
            let cause = format!("`{text}` can come to {total}, which is not a whole number");
            return Err(Error::new(cause).help(format!("to round it up, write ceil({text})")));
        }
        if case.value > MOST_CREATURES.into() {
            return Err(too_many());
        }
    }
    Ok(())
}

fn refusal(text: &str, unsolved: Unsolved) -> Error {
    match unsolved {
        Unsolved::Fault(error) => error,
        Unsolved::TooLarge(_) => {
            Error::new(format!("`{text}` has too many dice for a number appearing"))
                .help("multiply a few dice, as in 3d10*10")
        }
    }
}

impl fmt::Display for Appearing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(number) => number.fmt(f),
            Self::Rolled(dice) => dice.formula.fmt(f),
        }
    }
}

impl fmt::Debug for AppearingDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.formula.fmt(f)
    }
}

impl PartialEq for AppearingDice {
    fn eq(&self, other: &Self) -> bool {
        self.formula == other.formula
    }
}

impl Eq for AppearingDice {}

impl Hash for AppearingDice {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.formula.hash(hasher);
    }
}
