//! A creature's size, and its asterisks.

use std::fmt;

use super::limits::{MOST_CHARACTERS, shortened};
use super::{date, spelling};
use crate::error::{Error, Result};
use crate::number::{self, Number};

/// Hit Dice, with one special ability for each asterisk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitDice {
    pub hd: Number,
    pub specials: i64,
}

impl HitDice {
    /// Checks the limits.
    pub fn new(hd: Number, specials: i64) -> Result<Self> {
        if hd < Number::new(1, 100) || hd > Number::from(1000) {
            let hd = number::decimal(hd);
            return Err(Error::new(format!(
                "{hd} HD is outside the limit of 1/100 to 1,000"
            )));
        }
        if !(0..=100).contains(&specials) {
            return Err(Error::new(format!(
                "{specials} special abilities is outside the limit of 0 to 100"
            )));
        }
        Ok(Self { hd, specials })
    }

    /// Reads a stat block's spelling. A range or a list gives several, from the lowest up.
    pub fn parse(spelling: &str) -> Result<Vec<Self>> {
        let spelling = spelling.trim();
        let cause = if spelling.is_empty() {
            return Err(Error::new("no HD is given"));
        } else if spelling.chars().count() > MOST_CHARACTERS {
            format!("it is longer than the limit of {MOST_CHARACTERS} characters")
        } else if date::is_written(spelling) {
            date::CAUSE.into()
        } else {
            match spelling::read(spelling) {
                Ok(all) => return Ok(all),
                // No number of HD is this large, so saying what it may be costs nothing.
                Err(error) if date::is_serial(spelling) => {
                    format!("{}, and {}", error.cause(), date::CAUSE)
                }
                Err(error) => error.cause(),
            }
        };
        let spelling = shortened(spelling);
        Err(Error::new(format!(
            "cannot read the HD `{spelling}`: {cause}"
        )))
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Books write `1/2`, but `3/2` would be taken for a list.
        let decimal = number::decimal(self.hd);
        let size = if *self.hd.numer() != 1 && number::parse(&decimal) == Some(self.hd) {
            decimal
        } else {
            self.hd.to_string()
        };
        let asterisks = "*".repeat(self.specials.try_into().unwrap_or(0));
        f.pad(&(size + &asterisks))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[track_caller]
    fn check(expected: &str, spellings: &[&str]) {
        for spelling in spellings {
            let all = HitDice::parse(spelling).unwrap_or_else(|error| panic!("{error}"));
            let all: Vec<_> = all.iter().map(HitDice::to_string).collect();
            assert_eq!(all.join(" "), expected, "{spelling}");
        }
    }

    #[track_caller]
    fn refused(cause: &str, spellings: &[&str]) {
        for spelling in spellings {
            let error = HitDice::parse(spelling).expect_err(spelling);
            assert!(error.cause().contains(cause), "{error}");
        }
    }

    #[test]
    fn numbers_and_asterisks() {
        check(
            "2",
            &[
                "2",
                "２",
                "2.0E+00",
                " 2 ",
                "2.0",
                "02",
                "2 HD",
                "HD: 2",
                "2 Hit Dice",
            ],
        );
        check("2*", &["2*", "2 *", "2∗", "2* HD", "2 HD*"]);
        check("8******", &["8******"]);
        check("4**", &["HD 4**", "4\u{a0}* *"]);
    }

    #[test]
    fn hit_points_do_not_change_hd() {
        check("3", &["3+1", "3 + 1 hp", "3+1d4 hp", "3-1", "3−3"]);
        check("5*", &["5 + 1*", "5*+1"]);
        check("3**", &["3+1**"]);
        check("1", &["1-1", "1–1"]);
        check("2*", &["2* (9hp)", "2* (hp 9)", "2* [9 hp]", "2 (9 hp)*"]);
        check("9**", &["9** (+8)"]);
    }

    #[test]
    fn fractions() {
        check("1/2", &["½", "1/2", "0.5", ".5", "0,5", "1⁄2", "1/2 d8"]);
        check("1/2*", &["½* (1d4 hit points)"]);
        check(
            "1/2",
            &[
                "1d4 hp",
                "1hp",
                "1-4 hp",
                "1 to 4 hp",
                "1 hit point",
                "d6 hp",
            ],
        );
        check("1/4", &["¼", "1/4 d8 (1 hp)"]);
        check("1.5", &["1½", "1 ½", "1 1/2", "1.5"]);
        check("2/3", &["⅔"]);
    }

    #[test]
    fn dice() {
        check("4", &["4d8+3", "4D8", "4d12+3 (29 hp)", "4 (4d8)"]);
        check("18", &["18d10 + 36"]);
        check("6", &["45 (6d8+18)", "45 hp (6d8 + 18)"]);
        check("2", &["7 (2d8 − 2)", "9 (2d8)"]);
        check("1", &["1 (1d4-1)", "2 (1d4)", "1 (1d4 hp)"]);
    }

    #[test]
    fn ranges_and_lists() {
        check("7**** 8**** 9****", &["7 to 9****"]);
        check(
            "7** 8** 9**",
            &["7–9**", "7** to 9**", "7 to 9** (31/36/40hp)"],
        );
        check(
            "7 8 9",
            &["7-9", "7+3 to 9+3", "7, 8 or 9", "7, 8, or 9", "7,8,9"],
        );
        check("2 3 4", &["2-4"]);
        check("2 3", &["2 or 3", "2, 3"]);
        check("8* 12* 16*", &["8/12/16*"]);
        check("8 12 16", &["8/12/16"]);
        check("1/2 1", &["1/2 or 1"]);
        check("7* 8**", &["7* or 8**"]);
    }

    #[test]
    fn dates_are_never_guessed() {
        refused(
            "date",
            &["2-Jan", "Jan-02", "01. Feb", "2-févr.", "45293", "45293.0"],
        );
        refused("date", &["1/2/2024", "1/2/24", "01/02", "7-09", "1.2.2024"]);
        refused(
            "date",
            &["2024-01-02", "2024-01-02 00:00:00", "1/2/2024 0:00"],
        );
    }

    #[test]
    fn doubtful_spellings_are_refused() {
        refused("no HD", &["", " "]);
        refused("`varies`", &["Varies"]);
        refused("fraction or a list", &["2/3", "8/12", "3/2"]);
        refused("comma", &["2,5", "1,000"]);
        refused("hit points", &["45 hp", "2d8 hp", "1-8 hp"]);
        refused(
            "brackets",
            &["45 (6 HD)", "6 (8)", "45 (hp)", "40 (6d8+18)", "2 (**)"],
        );
        refused(
            "asterisks",
            &["7* to 9**", "7*/8/9", "3*+1*", "2*d8", "2*3", "7*-9"],
        );
        refused("lowest", &["9 to 7", "3 or 2", "9/8/7"]);
        refused("whole", &["½ to 2", "½-1"]);
        refused(
            "",
            &["9+", "-2", "1-1/2", "4d8+3d6", "2 3", "1/0", "d8", "2.5d8"],
        );
    }

    #[test]
    fn limits_are_named() {
        refused(
            "1/100 to 1,000",
            &["0", "1001", "1/101", "1 to 999999999999"],
        );
        refused("0 to 100", &[&format!("1{}", "*".repeat(101))]);
        refused("200 characters", &[&"1".repeat(201)]);
        refused("digits", &["99999999999999999999"]);
        check("1/100 1000", &["0.01 or 1000"]);
    }

    proptest! {
        #[test]
        fn any_spelling_is_refused_or_within_the_limits(
            spelling in "([0-9]{1,3}|9223372036854775807|[-+*/(),. d½é]|hp|to|or|hd){0,9}"
        ) {
            for one in HitDice::parse(&spelling).unwrap_or_default() {
                prop_assert!(HitDice::new(one.hd, one.specials).is_ok());
            }
        }
    }
}
