//! `report`, and its care of the folder.

use crate::desk::{Desk, files, rows, says};

const SMALL: &str = "report bx d6:bonus=1 --level 1..3 --hd 1..2 --trials 500";

#[test]
fn the_default_report_states_its_findings() {
    let desk = Desk::new();
    says(&desk.ok("report --trials 100"), "The two engines agree");
    let findings = desk.read("reports/README.md");
    assert!(findings.starts_with("# Is the d6 close to the d20?"));
    for figure in [
        "1.9 points",
        "5.4",
        "40",
        "5.1 points",
        "80 points",
        "22.98",
        "15.35",
        "asterisks",
    ] {
        says(&findings, figure);
    }

    let written = files(&desk.path("reports"));
    let pictures = findings
        .split("](")
        .skip(1)
        .map(|rest| rest.split(')').next().unwrap());
    pictures.for_each(|picture| {
        assert!(
            written.contains_key(&picture.replace(".svg", ".png")),
            "{picture}"
        )
    });
    for rule in ["d6", "d20", "percentile"] {
        assert_eq!(
            rows(&desk.read(&format!("reports/{rule}.csv"))).len(),
            14 * 14 * 12 * 7
        );
    }
    assert!(written["index.html"].len() < 3_000_000 && written.contains_key("equivalence.csv"));
}

#[test]
fn threads_change_no_byte() {
    let desk = Desk::new();
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        desk.ok(&format!("{SMALL} --threads {threads} --out on-{threads}"));
        files(&desk.path(&format!("on-{threads}")))
    });
    assert!(one.len() > 10 && one == two && one == seven);
}

#[test]
fn only_its_own_files_are_replaced() {
    let desk = Desk::new();
    desk.write("reports/README.md", "my notes");
    desk.write("reports/mine.txt", "more notes");
    says(&desk.refused(SMALL), "--force");
    assert_eq!(files(&desk.path("reports")).len(), 2);
    assert_eq!(desk.read("reports/README.md"), "my notes");

    desk.ok(&format!("{SMALL} --force"));
    desk.ok(&format!("{SMALL} --seed 2"));
    assert_eq!(desk.read("reports/mine.txt"), "more notes");
    desk.write("reports/bx.csv", "edited");
    says(&desk.refused(SMALL), "bx.csv");
}
