//! `report`, and its care of the folder.

use crate::test_dir::{TestDir, files, rows, says};

const SMALL: &str = "report bx d6:bonus=1 --level 1..3 --hd 1..2 --trials 500";

#[test]
fn the_default_report_states_its_findings() {
    let dir = TestDir::new();
    says(&dir.ok("report --trials 100"), "The two engines agree");
    let findings = dir.read("reports/README.md");
    let (opening, _) = findings.split_once("\n## ").unwrap();
    assert!(
        opening.starts_with("# Turning undead: the d6, the d20 and the percentile rule compared")
    );
    says(opening, "can try to turn undead");
    says(opening, "**The d6.** Roll 1d6");
    says(
        opening,
        "**The d20 is a little kinder than the d6: the chance of success is 2 points higher on easy rolls, and 10 higher on the hardest.**",
    );
    says(opening, "beating the number by 3 or more destroys");
    says(opening, "a 10% long shot under the d20 has no chance");
    says(opening, "where the chance falls from 100% to 0%");
    says(
        opening,
        "![Chance of success under the d6 and the d20](charts/answer.svg)",
    );
    for finding in [
        "over 5 points in 30 of the 196 matchups",
        "averages 1.9 points, or 5.4 where the roll matters",
        "If it is 3, as on the d6, the chance to destroy is up to 40 points higher",
        "| To clear a group of 10 | up to 5.1 points higher |",
        "the chance to clear the group is up to 80 points lower under the d20",
        "Ghoul, Wight, Wraith, Mummy, Spectre and Vampire 7",
        "jumps from 0 to 55%",
        "| 0 | 55† | 60 |",
        "No. The closest is a d6 with no bonus",
        "target 10 at a time: that turns or destroys 23.0 on average, against 15.3",
    ] {
        says(&findings, finding);
    }

    let written = files(&dir.path("reports"));
    let pictures = findings
        .split("](")
        .skip(1)
        .map(|rest| rest.split(')').next().unwrap())
        .filter(|link| !link.contains("://"));
    pictures.for_each(|picture| {
        assert!(
            written.contains_key(&picture.replace(".svg", ".png")),
            "{picture}"
        )
    });
    for rule in ["d6", "d20", "percentile"] {
        assert_eq!(
            rows(&dir.read(&format!("reports/{rule}.csv"))).len(),
            14 * 14 * 12 * 7
        );
    }
    assert!(written["index.html"].len() < 2_000_000 && written.contains_key("equivalence.csv"));
}

#[test]
fn threads_change_no_byte() {
    let dir = TestDir::new();
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        dir.ok(&format!("{SMALL} --threads {threads} --out on-{threads}"));
        files(&dir.path(&format!("on-{threads}")))
    });
    assert!(one.len() > 10 && one == two && one == seven);
}

#[test]
fn only_its_own_files_are_replaced() {
    let dir = TestDir::new();
    dir.write("reports/README.md", "my notes");
    dir.write("reports/mine.txt", "more notes");
    says(&dir.refused(SMALL), "--force");
    assert_eq!(files(&dir.path("reports")).len(), 2);
    assert_eq!(dir.read("reports/README.md"), "my notes");

    dir.ok(&format!("{SMALL} --force"));
    dir.ok(&format!("{SMALL} --seed 2"));
    assert_eq!(dir.read("reports/mine.txt"), "more notes");
    dir.write("reports/bx.csv", "edited");
    says(&dir.refused(SMALL), "bx.csv");
}
