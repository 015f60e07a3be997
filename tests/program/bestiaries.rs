//! Users' own creatures, and mixed groups.

use crate::test_dir::{TestDir, close, number, says};

const SWEEP: &str = "sweep d6 srd5 --level 3,9 --engine exact --bestiary";

#[test]
fn files_as_people_save_them_give_the_same_figures() {
    let dir = TestDir::new();
    dir.write("clean.csv", "name,hd,cr\nRat,0.5,0.25\nSpectre aîné,6**,\n");
    let messy = "\u{feff}My crypt;;\r\n;;\r\n CR ;Hit Dice;Monster\r\n0,25;0,5; Rat \r\n;;\r\n;6**;Spectre aîné\r\n";
    dir.write("messy.csv", messy);
    dir.write(
        "wide.txt",
        Vec::from_iter(
            messy
                .replace(';', "\t")
                .replace(',', ".")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        ),
    );
    let clean = dir.ok(&format!("{SWEEP} clean.csv"));
    says(&clean, "Spectre aîné");
    assert_eq!(clean, dir.ok(&format!("{SWEEP} messy.csv")));
    assert_eq!(clean, dir.ok(&format!("{SWEEP} wide.txt")));
}

#[test]
fn a_monsters_wisdom_is_not_the_priests() {
    let dir = TestDir::new();
    dir.write("plain.csv", "name,hd,save\nRat,1,2\n");
    dir.write(
        "full.csv",
        "name,hd,wis,level,bonus,save_wis,type\nRat,1,5,9,3,2,Undead\nOgre,4,0,0,0,0,giant\n",
    );
    let run = dir.run(&format!(
        "{SWEEP} full.csv --column save=save_wis --where type=undead"
    ));
    assert_eq!(run.out, dir.ok(&format!("{SWEEP} plain.csv")));
    says(&run.err, "save_wis");
}

#[test]
fn a_date_is_skipped_and_a_guess_is_owned() {
    let dir = TestDir::new();
    dir.write("crypt.csv", "name,hd\nRat,2-Jan\nGhoul,2*\nDraugr,4\n");
    let run = dir.run("sweep acks --level 1 --engine exact --bestiary crypt.csv");
    assert!(run.status == Some(0) && !run.out.contains("Rat"), "{run:?}");
    ["row 2", "date", "Draugr (Wraith)"]
        .iter()
        .for_each(|phrase| says(&run.err, phrase));
    says(
        &dir.refused("sweep acks --bestiary crypt.csv --strict"),
        "date",
    );
}

#[test]
fn names_stay_text() {
    let dir = TestDir::new();
    dir.write(
        "odd.csv",
        "name,hd\n=1+1,1\n<b>x</b>,2\na|b,3\n[b]y[/b],4\nred\x1b[31m,5\n",
    );
    let output = |command| {
        dir.ok(&format!(
            "{command} --bestiary odd.csv --level 1..2 --engine exact"
        ))
    };
    for command in [
        "sweep d6",
        "table d6 --format csv",
        "compare d6 d20 --format csv",
    ] {
        says(&output(command), "'=1+1");
    }
    for command in [
        "table d6 --format html",
        "table d6 --format svg",
        "chart d6",
        "compare d6 d20 --format html",
    ] {
        let page = output(command);
        assert!(
            page.contains("&lt;b&gt;x") && !page.contains("<b>x") && !page.contains('\x1b'),
            "{command}"
        );
    }
    says(&output("table d6 --format markdown"), r"a\|b");
    assert!(!output("table d6 --format bbcode").contains("[b]y"));
    assert!(!output("table d6").contains('\x1b'));
}

#[test]
fn the_turn_number_is_explained() {
    let explained = TestDir::new().ok("odds d6 --level 10 --hd 8******");
    says(
        &explained,
        "The Turn number is 13: 3 to start, plus 6 (1 for each whole HD, up to 6), plus 1",
    );
}

#[test]
fn a_mixed_group_in_both_engines() {
    let rows = TestDir::new().csv("odds d6 --level 3 --against '6x1*, 2x4**' --engine both");
    for (metric, truth) in [
        ("cleared", 0.161803187),
        ("removed", 5.348875709),
        ("attempts", 2.182915718),
    ] {
        let row = rows
            .iter()
            .find(|row| row["creature"] == "all" && row["metric"] == metric)
            .unwrap();
        close(number(&row["exact"]), truth);
        // Three times the interval's reach is about six standard errors.
        assert!(
            (number(&row["estimate"]) - truth).abs()
                < 1.5 * (number(&row["high"]) - number(&row["low"]))
        );
    }
    let removed = rows
        .iter()
        .filter(|row| row["creature"] != "all" && row["metric"] == "removed");
    close(removed.map(|row| number(&row["exact"])).sum(), 5.348875709);
}

#[test]
fn a_creature_that_takes_the_default_row_is_named() {
    let dir = TestDir::with("tests/frozen");
    dir.write("two.csv", "name,hd\nWight,3\nLich,12\n");
    says(
        &dir.ok("table manual-book.toml --bestiary two.csv"),
        "For Lich: The row of turning is taken to be Skeleton",
    );
}
