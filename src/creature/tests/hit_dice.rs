//! Each way of spelling Hit Dice.

use proptest::prelude::*;

use crate::creature::{Assumption, HitDice, HitDiceSpelling};

#[track_caller]
fn reads(expected: &str, spellings: &[&str]) {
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
    reads(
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
    reads("2*", &["2*", "2 *", "2∗", "2* HD", "2 HD*"]);
    reads("8******", &["8******"]);
    reads("4**", &["HD 4**", "4\u{a0}* *"]);
}

#[test]
fn hit_points_do_not_change_hd() {
    reads("3", &["3+1", "3 + 1 hp", "3+1d4 hp", "3-1", "3−3"]);
    reads("5*", &["5 + 1*", "5*+1"]);
    reads("3**", &["3+1**"]);
    reads("1", &["1-1", "1–1"]);
    reads("2*", &["2* (9hp)", "2* (hp 9)", "2* [9 hp]", "2 (9 hp)*"]);
    reads("9**", &["9** (+8)"]);
}

#[test]
fn fractions() {
    reads("1/2", &["½", "1/2", "0.5", ".5", "0,5", "1⁄2", "1/2 d8"]);
    reads("1/2*", &["½* (1d4 hit points)"]);
    reads(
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
    reads("1/4", &["¼", "1/4 d8 (1 hp)"]);
    reads("1.5", &["1½", "1 ½", "1 1/2", "1.5"]);
    reads("2/3", &["⅔"]);
}

#[test]
fn dice() {
    reads("4", &["4d8+3", "4D8", "4d12+3 (29 hp)", "4 (4d8)"]);
    reads("18", &["18d10 + 36"]);
    reads("6", &["45 (6d8+18)", "45 hp (6d8 + 18)"]);
    reads("2", &["7 (2d8 − 2)", "9 (2d8)"]);
    reads("1", &["1 (1d4-1)", "2 (1d4)", "1 (1d4 hp)"]);
}

#[test]
fn ranges_and_lists() {
    reads("7**** 8**** 9****", &["7 to 9****"]);
    reads(
        "7** 8** 9**",
        &["7–9**", "7** to 9**", "7 to 9** (31/36/40hp)"],
    );
    reads(
        "7 8 9",
        &["7-9", "7+3 to 9+3", "7, 8 or 9", "7, 8, or 9", "7,8,9"],
    );
    reads("2 3 4", &["2-4"]);
    reads("2 3", &["2 or 3", "2, 3"]);
    reads("8* 12* 16*", &["8/12/16*"]);
    reads("8 12 16", &["8/12/16"]);
    reads("1/2 1", &["1/2 or 1"]);
    reads("7* 8**", &["7* or 8**"]);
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
        &["45 (6 HD)", "6 (8)", "45 (hp)", "70 (6d8+18)", "2 (**)"],
    );
    refused(
        "asterisks",
        &["7* to 9**", "7*/8/9", "3*+1*", "2*d8", "2*3", "7*-9"],
    );
    refused("lowest", &["9 to 7", "3 or 2", "9/8/7"]);
    refused("whole", &["½ to 2", "½-1"]);
    refused(
        "",
        &[
            "-2", "1-1/2", "4+1-6", "4d8-3d6", "3; or 5", "2 3", "1/0", "d8", "2.5d8",
        ],
    );
}

#[test]
fn limits_are_named() {
    refused("1/100 to 1,000", &["1001", "1/101", "1 to 999999999999"]);
    refused("0 to 100", &[&format!("1{}", "*".repeat(101))]);
    refused("200 characters", &[&"1".repeat(201)]);
    refused("digits", &["99999999999999999999"]);
    reads("1/100 1000", &["0.01 or 1000"]);
}

#[test]
fn what_is_assumed_is_said() {
    for (spelling, hd, assumption) in [
        ("12 or more", "12", Some(Assumption::LeastOfMore)),
        ("9+", "9", Some(Assumption::LeastOfMore)),
        ("9+**", "9**", Some(Assumption::LeastOfMore)),
        ("9** and up", "9**", Some(Assumption::LeastOfMore)),
        ("0", "1/2", Some(Assumption::ZeroIsHalf)),
        ("0* (1 hp)", "1/2*", Some(Assumption::ZeroIsHalf)),
        ("9+1", "9", None),
    ] {
        reads(hd, &[spelling]);
        assert_eq!(
            HitDiceSpelling::read(spelling).unwrap().assumption,
            assumption
        );
    }
}

#[test]
fn a_rounded_fraction_is_the_fraction() {
    reads("2/3", &["0.6666666666666666", "0.666666667", "0.666666"]);
    reads("4/3*", &["1.33333333333333*"]);
    reads("0.67", &["0.67"]);
    reads("0.123412", &["0.123412"]);
}

#[test]
fn hit_points_keep_their_spelling() {
    for (spelling, hit_points) in [
        ("3**", "3d8"),
        ("1½", "1d8"),
        ("1/2", "1d4"),
        ("1/2 d8", "1d4"),
        ("5+1*", "5d8+1"),
        ("5*+1", "5d8+1"),
        ("1-1", "1d8-1"),
        ("3+1 (14hp)", "3d8+1"),
        ("4d12+3", "4d12+3"),
        ("7 (2d8 − 2)", "2d8-2"),
        ("9d8+18+9", "9d8+27"),
        ("8d12 plus 10d8 (97 hp)", "8d12+10d8"),
        ("10+1d4", "10d8+1d4"),
        ("8+1-2", "8d8+1d2"),
        ("12+2-7 hp", "12d8+1d6+1"),
        ("1d4+1 hp", "1d4+1"),
        ("1-3 hp", "1d3"),
        ("1 hp", "1"),
        ("7+3 to 9+3", "7d8+3 8d8+3 9d8+3"),
    ] {
        let all = HitDice::parse(spelling).unwrap();
        let all: Vec<String> = all.iter().map(|one| one.hit_points().to_string()).collect();
        assert_eq!(all.join(" "), hit_points, "{spelling}");
    }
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
