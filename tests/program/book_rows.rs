//! Which row of a book's table a creature takes.

use crate::test_dir::{Row, TestDir, close, number, rows, says};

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
    let sheet = dir.ok("table acks --level 1 --bestiary crypt.csv");
    says(&sheet, "For Fog hound (Ghoul) and Lich (Vampire)");
}

#[test]
fn a_name_far_from_its_hit_dice_is_warned_of() {
    let dir = TestDir::with("tests/faults");
    let run = dir.run("compare acks d6 --bestiary big-wraith.csv --metric success --engine exact");
    says(&run.err, "warning: Wraith has 8****** HD");
    says(&run.err, "the Wraith row of acks, which is for 4 HD");
    says(&run.err, "turns_as");

    dir.write(
        "usual.csv",
        "name,hd\nSkeleton,2\nWraith,5+3\nVampire,7 to 10",
    );
    dir.write("chosen.csv", "name,hd,turns_as\nWraith,8,wraith");
    for list in ["usual.csv", "chosen.csv", "classic"] {
        let run = dir.run(&format!(
            "sweep acks bx osric --level 1 --engine exact --bestiary {list}"
        ));
        assert!(
            !rows(&run.out).is_empty() && !run.err.contains("warning"),
            "{run:?}"
        );
    }
}

#[test]
fn a_rules_own_sizes_are_checked() {
    let dir = TestDir::new();
    for (key, message) in [
        ("hit_dice = { Wigt = 3 }", "did you mean `Wight`?"),
        ("hit_dice = { Wight = 'many' }", "cannot read the HD `many`"),
        ("by_hit_dice = 'yes'", "true or false"),
    ] {
        dir.write(
            "mine.toml",
            format!("extends = 'acks'\n[creature.turns_as]\n{key}"),
        );
        says(&dir.refused("rules check mine.toml"), message);
    }
}
