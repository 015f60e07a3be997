//! Which row of a book's table a creature takes.

use crate::test_dir::{Row, TestDir, close, number, says};

/// `success` and `destroy` in each cell.
fn odds(dir: &TestDir, arguments: &str) -> Vec<f64> {
    let line = format!("sweep {arguments} --count 1 --metric success,destroy --engine exact");
    let exact = |row: &Row| number(&row["exact"]);
    dir.csv(&line).iter().map(exact).collect()
}

#[test]
fn bx_goes_by_hit_dice() {
    let dir = TestDir::new();
    for (hd, row) in [
        ("1/2", "skeleton"),
        ("1***", "skeleton"),
        ("1.5", "skeleton"),
        ("2", "zombie"),
        ("2+1", "zombie"),
        ("2*", "ghoul"),
        ("2***", "ghoul"),
        ("3", "wight"),
        ("4****", "wraith"),
        ("5", "mummy"),
        ("6", "spectre"),
        ("7", "vampire"),
        ("9.5**", "vampire"),
    ] {
        let cells = format!("bx --level 1..11 --hd {hd}");
        let book = odds(&dir, &format!("{cells} --set turns_as={row}"));
        assert_eq!(odds(&dir, &cells), book, "{hd}");
    }
    close(odds(&dir, "bx --level 6 --hd 7")[0], 3.0 / 36.0);
    assert_eq!(odds(&dir, "bx --level 14 --hd 10"), [0.0, 0.0]);
}

#[test]
fn a_turn_number_or_a_variant_still_chooses_the_row_in_bx() {
    let dir = TestDir::new();
    let rows = "'''\nturn row\n<=8 Skeleton\n9+ Ghoul\n'''";
    dir.write(
        "rows.toml",
        format!("extends = 'bx'\ntables.row_for_turn = {rows}"),
    );
    dir.write("turn.toml", "extends = 'bx'\nvalues.turn = 'hd'");
    dir.write(
        "fixed.toml",
        "extends = 'bx'\ncreature.turns_as.default = 'Ghoul'",
    );
    dir.write("roll.toml", "extends = 'bx'\nvalues.pool = '3d6'");
    dir.write("turns.csv", "name,hd,turn\nThing,7,7");
    let ghoul = odds(&dir, "bx --level 1..6 --hd 2*");
    for cells in [
        "bx --hd 7 --turn 7",
        "bx --bestiary turns.csv",
        "bx:turn=hd --hd 7",
        "bx:turns_as=ghoul --hd 7",
        "rows.toml --hd 7",
        "turn.toml --hd 7",
        "fixed.toml --hd 7",
        "roll.toml --hd 2*",
    ] {
        assert_eq!(
            odds(&dir, &format!("{cells} --level 1..6")),
            ghoul,
            "{cells}"
        );
    }
}

#[test]
fn a_near_name_takes_its_row() {
    let dir = TestDir::with("tests/faults");
    for rule in ["bx", "acks", "osric"] {
        let of = |row| {
            odds(
                &dir,
                &format!("{rule} --level 1..6 --hd 1 --set turns_as={row}"),
            )
        };
        let expected = ["wight", "wight", "wight", "spectre", "spectre"].map(of);
        let found = odds(
            &dir,
            &format!("{rule} --level 1..6 --bestiary near-names.csv"),
        );
        assert_eq!(found, expected.concat(), "{rule}");
    }
}

#[test]
fn output_says_which_row_each_took_and_why() {
    let dir = TestDir::new();
    let list = "name,hd,turns_as\nWights,3,\nFog hound,4,\nLich,12,\nDraugr,2,mummy";
    dir.write("crypt.csv", list);
    let sheet = dir.ok("table bx --level 1 --bestiary crypt.csv");
    says(&sheet, "as the bestiary says: Draugr (Mummy)");
    says(&sheet, "by name: Wights (Wight)");
    says(&sheet, "by Hit Dice: Fog hound (Wraith) and Lich (no row)");
    dir.write("turns.csv", "name,hd,turn\nFog hound,4,7\nLich,12,12");
    let sheet = dir.ok("table acks --level 1 --bestiary turns.csv");
    says(&sheet, "For Fog hound (Ghoul) and Lich (Vampire)");
}

#[test]
fn a_creature_takes_the_row_of_its_name_unless_its_hit_dice_are_far_from_it() {
    let dir = TestDir::new();
    for (rule, creature, row) in [
        ("bx", "Wraith,5+3", "wraith"),
        ("bx", "Wraith,6", "spectre"),
        ("bx", "Spectre,8", "spectre"),
        ("bx", "Spectre,9", "vampire"),
        ("acks", "Wraith,12", "infernal"),
        ("osric", "Ghast,4", "ghast"),
        ("osric", "Ghast,8", "vampire"),
        ("osric", "Thing,4", "wight"),
        ("osric3", "Fiend,3", "fiend"),
        ("osric3", "Thing,30", "lich"),
        ("bfrpg", "Ghast,4", "ghoul"),
        ("dark-dungeons", "Ghasts,4", "wight"),
        ("dark-dungeons", "Shade,9", "phantom"),
        ("dark-dungeons", "Banshee,12", "haunt"),
        ("dark-dungeons", "Banshee,7", "vampire"),
        ("dark-dungeons", "Druj,14", "spirit"),
        ("dark-dungeons", "Nightwing,17", "nightshade"),
        ("dark-dungeons", "Lich,10", "lich"),
        ("dark-dungeons", "Thing,30", "nightshade"),
    ] {
        dir.write("one.csv", format!("name,hd\n{creature}"));
        let cells = format!("{rule} --level 1..14 --bestiary one.csv");
        let book = odds(&dir, &format!("{cells} --set turns_as={row}"));
        assert_eq!(odds(&dir, &cells), book, "{rule}: {creature}");
    }
    dir.write("far-row.csv", "name,hd\nWraith,12");
    assert_eq!(
        odds(&dir, "bx --bestiary far-row.csv --level 7"),
        [0.0, 0.0]
    );
}

#[test]
fn a_rules_own_sizes_are_checked() {
    let dir = TestDir::new();
    for (key, message) in [
        ("hit_dice = { Wigt = 3 }", "did you mean `Wight`?"),
        ("hit_dice = { Wight = 'many' }", "cannot read the HD `many`"),
        ("by_hit_dice = 'yes'", "true or false"),
        ("by_name_only = ['Wigt']", "did you mean `Wight`?"),
        ("by_name = { Draugr = 'Wigt' }", "did you mean `Wight`?"),
        ("from = 'row_for_turn(hd)'", "would never be used"),
    ] {
        dir.write(
            "mine.toml",
            format!("extends = 'acks'\n[creature.turns_as]\n{key}"),
        );
        says(&dir.refused("rules check mine.toml"), message);
    }
}
