//! A number appearing that is rolled.

use crate::test_dir::{Row, TestDir, close, number, says};

fn exact(dir: &TestDir, arguments: &str) -> Vec<f64> {
    let rows = dir.csv(&format!("sweep {arguments} --engine exact"));
    let figures = rows.iter().filter(|row| !row["exact"].is_empty());
    figures.map(|row| number(&row["exact"])).collect()
}

/// Three times the interval's reach is about six standard errors.
fn assert_near(row: &Row, truth: f64) {
    let width = number(&row["high"]) - number(&row["low"]);
    assert!(
        (number(&row["estimate"]) - truth).abs() <= 1.5 * width,
        "{row:?}"
    );
}

#[test]
fn both_engines_give_the_known_figures() {
    let rows =
        TestDir::new().csv("sweep d6 --level 1 --hd 1* --count 3d4 --engine both --trials 50000");
    let known = [
        0.5,
        0.0,
        2.99652777778,
        0.370377213628,
        3.36430402167,
        0.0,
        1.25924557274,
    ];
    assert_eq!(rows.len(), known.len());
    for (row, truth) in rows.iter().zip(known) {
        assert_eq!((&*row["count"], &*row["trials"]), ("3d4", "50000"));
        close(number(&row["exact"]), truth);
        assert_near(row, truth);
    }
}

#[test]
fn each_kind_of_a_group_is_rolled_apart() {
    let dir = TestDir::new();
    let of = |group: &str| {
        exact(
            &dir,
            &format!("bx --level 3 --fight 3 --metric cleared,removed,denied --against '{group}'"),
        )
    };
    let each = [
        "2 skeleton, 1x4",
        "2 skeleton, 2x4",
        "3 skeleton, 1x4",
        "3 skeleton, 2x4",
    ]
    .map(of);
    let group = "1d2+1 skeleton, 1d2x4";
    let mixed = of(group);
    assert_eq!(mixed.len(), 9);
    let line =
        format!("sweep bx --level 3 --fight 3 --metric cleared,removed,denied --against '{group}'");
    let simulated = dir.csv(&format!("{line} --engine simulate --trials 20000"));
    for (at, mixed) in mixed.into_iter().enumerate() {
        close(
            mixed,
            each.iter().map(|figures| figures[at]).sum::<f64>() / 4.0,
        );
        assert_near(&simulated[at], mixed);
    }
    let counts: Vec<&str> = simulated
        .iter()
        .step_by(3)
        .map(|row| &*row["count"])
        .collect();
    assert_eq!(counts, ["1d2+1+1d2", "1d2+1", "1d2"]);
}

#[test]
fn fractions_and_certainty_are_kept() {
    let dir = TestDir::new();
    // A sure success reaches at least 2 HD, so only a third skeleton can stay, on a 2.
    let line = "sweep d6 --level 9 --hd 1 --rounds 1 --metric success,cleared --count 1d3,1d2";
    let rows = dir.csv(&format!("{line} --engine exact --fractions"));
    let fractions: Vec<&str> = rows.iter().map(|row| &*row["fraction"]).collect();
    assert_eq!(fractions, ["1", "107/108", "1", "1"]);
}

#[test]
fn a_bestiary_gives_its_numbers_only_on_request() {
    let dir = TestDir::new();
    let list = "name,hd,count\nBones,1,3d4 (3d10)\nShade,2,2-8\nHorde,1,30-300\nRat,1,0 (1d6)\nLich,9,1\nWisp,1,";
    dir.write("list.csv", list);
    let line = "sweep d6 --level 3 --metric removed --engine exact --bestiary list.csv";
    assert!(dir.csv(line).iter().all(|row| row["count"] == "10"));

    let line = format!("{line} --column count=count");
    let counts: Vec<String> = dir
        .csv(&line)
        .iter()
        .map(|row| row["count"].clone())
        .collect();
    assert_eq!(counts, ["3d4", "2d4", "1", "10"]);
    let shade = exact(&dir, "d6 --level 3 --metric removed --hd 2 --count 2d4");
    close(number(&dir.csv(&line)[1]["exact"]), shade[0]);
    let told = dir.run(&line).err;
    says(&told, "(Horde): cannot read the count `30-300`");
    says(&told, "(Rat)");
    let sheet = dir.ok("table d6 --level 3 --bestiary list.csv --column count=count");
    says(&sheet, "Shade 2 2d4");
    let group = dir.csv(&format!("{line} --against 'bones, 2 shade'"));
    assert_eq!(group[0]["count"], "3d4+2");
}

#[test]
fn a_story_rolls_the_number_first() {
    let dir = TestDir::new();
    let line = "roll d6 --level 3 --hd 2* --count 3d4";
    let story = dir.json(&format!("{line} --dice 7,4,10,2"));
    assert_eq!(story["appearing"][0]["dice"], "3d4");
    assert_eq!(story["appearing"][0]["total"], 7);
    let told = dir.ok(&format!("{line} --dice 7,4,10,2"));
    says(&told, "3d4 comes to 7");
    says(
        &dir.refused(&format!("{line} --dice 2,4")),
        "3d4 cannot come to 2",
    );

    let rolled =
        |seed| dir.json(&format!("{line} --seed {seed}"))["appearing"][0]["total"].as_i64();
    let totals: Vec<i64> = (0..12).filter_map(rolled).collect();
    assert!(totals.len() == 12 && totals.iter().all(|total| (3..=12).contains(total)));
    assert!(totals.iter().any(|total| *total != totals[0]));
}

#[test]
fn a_target_is_printed_only_if_it_holds_for_every_number() {
    let dir = TestDir::new();
    let rule = "values.roll = '1d6'\noutcome = [{ name = 'turn', when = 'roll > count', turned = 'targets' }, { name = 'fail', ends = true }]";
    dir.write("crowd.toml", rule);
    let sheet = dir.ok("table crowd.toml --level 1 --hd 1 --count 1d2");
    assert!(sheet.contains("75") && !sheet.contains("3+"), "{sheet}");
    let odds = dir.ok("odds crowd.toml --level 1 --hd 1 --count 1d2");
    assert!(
        odds.contains("1d2") && odds.contains("75") && !odds.contains("3 to 6"),
        "{odds}"
    );
}

#[test]
fn what_cannot_be_a_number_of_creatures_is_refused() {
    let dir = TestDir::new();
    for (option, cause) in [
        ("--count 1d4-1", "max(1, 1d4-1)"),
        ("--count '1d6/2 + 1'", "not a whole number"),
        ("--count 10000d10000", "limit of 10,000 creatures"),
        ("--count '(level)d4'", "dice and numbers"),
        ("--against '1d6000x1, 1d6000x2'", "10,000 creatures"),
        ("--against '1d30x1, 1d30x2, 1d30x3'", "limit of 10,000"),
    ] {
        says(&dir.refused(&format!("sweep d6 --level 1 {option}")), cause);
    }
    let floor = exact(
        &dir,
        "d6 --level 9 --hd 1 --metric removed --count 'max(1, 1d4-1),2'",
    );
    assert_eq!(floor, [1.75, 2.0]);
}
