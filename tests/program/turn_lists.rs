//! A list of the number to reach for each creature.

use crate::test_dir::{TestDir, says};

const CRYPT: &str =
    "name,hd,Lair,AC\nRat,1,sewer,9\nLich,12**,Tower,0\nOoze,2*,Sewer,8\nStray,10,,7";

fn list(arguments: &str) -> Vec<String> {
    let dir = TestDir::new();
    dir.write("crypt.csv", CRYPT);
    dir.write("flawed.csv", "name,hd\nRat,1\nWight,many\nOoze,2*");
    let own = "values.roll = '2d6'\n[[outcome]]\nname = 'turn'\nwhen = 'roll + level >= 7 + hd'\n\
               turned = 1\n[[outcome]]\nname = 'fail'\nends = true";
    dir.write("own.toml", own);
    let csv = dir.ok(&format!("table {arguments} --cells turn --format csv"));
    csv.lines().map(String::from).collect()
}

#[test]
fn it_has_a_name_hit_dice_and_the_number_to_reach() {
    assert_eq!(
        list("d6 --bestiary crypt.csv --stats AC"),
        [
            "Creature,HD,AC,Turn number",
            "Rat,1,9,4",
            "Lich,12**,0,13",
            "Ooze,2*,8,6",
            "Stray,10,7,11"
        ]
    );
    assert_eq!(list("d6")[1], "Skeleton,1*,5");
    assert_eq!(list("d6 --hd 6..8")[1..], ["6,9", "7,9", "8,10"]);
    assert_eq!(list("d20 --bestiary crypt.csv")[3], "Ooze,2*,6,16");
    assert_eq!(list("own.toml --bestiary crypt.csv")[2], "Lich,12**,19");
}

#[test]
fn it_is_grouped_by_any_column() {
    let grouped = |by: &str| {
        let lines = list(&format!("d6 --bestiary crypt.csv --group-by {by}"));
        let group_and_name = |line: &String| Vec::from_iter(line.split(',').take(2)).join(" ");
        Vec::from_iter(lines[1..].iter().map(group_and_name)).join(", ")
    };
    assert_eq!(
        grouped("lair"),
        "Sewer Rat, Sewer Ooze, Tower Lich, Others Stray"
    );
    assert_eq!(
        grouped("HD"),
        "HD 1 Rat, HD 2* Ooze, HD 10 Stray, HD 12** Lich"
    );
    assert_eq!(
        grouped("turn"),
        "Turn 4 Rat, Turn 6 Ooze, Turn 11 Stray, Turn 13 Lich"
    );
}

#[test]
fn a_creature_that_cannot_be_read_keeps_its_line() {
    let lines = list("d6 --bestiary flawed.csv");
    says(&lines[2], "Wight,,?,");
    says(&lines[2], "cannot read the HD");
}

#[test]
fn its_sheet_has_the_rule_and_no_key_to_a_matrix() {
    let sheet = TestDir::new().ok("table d6 --cells turn --with example");
    says(&sheet, "roll 1d6 and add your level");
    says(&sheet, "Example.");
    for absent in ["already counted", "The table shows", "whatever the roll"] {
        assert!(!sheet.contains(absent), "{absent} is in {sheet}");
    }
}

#[test]
fn what_has_no_such_list_is_refused() {
    let dir = TestDir::new();
    dir.write(
        "sliding.toml",
        "extends = 'd6'\nvalues.turn = '6 + hd - floor(level / 2)'",
    );
    for (line, cause) in [
        ("bx --cells turn", "no one number"),
        ("sliding.toml --cells turn --level 3", "no one number"),
        ("d6 --cells turn --turn 5..9", "is for a list of creatures"),
        ("d6 --cells turn --group-by lair", "lair"),
        ("d6 --cells turn --hd 1 --group-by lair", "--group-by needs"),
        ("d6 --group-by hd", "--cells turn"),
    ] {
        says(&dir.refused(&format!("table {line}")), cause);
    }
}

#[test]
#[cfg(feature = "pdf")]
#[ignore = "needs pdftotext"]
fn a_long_list_runs_down_the_pages_in_columns() {
    let dir = TestDir::new();
    let rows = (0..200).map(|row| format!("Thing{row}x,{}\n", 1 + row % 9));
    dir.write("long.csv", format!("name,hd\n{}", String::from_iter(rows)));
    dir.ok("table d6 --cells turn --level 1 --bestiary long.csv --paper 6x9in --out list.pdf");
    let pages = crate::pdf::read(&dir, "list.pdf").pages;
    assert!(pages.len() <= 4, "{}", pages.len());
    let text = pages.concat();
    let places = (0..200).map(|row| text.find(&format!("Thing{row}x")).unwrap());
    assert!(places.is_sorted());
}
