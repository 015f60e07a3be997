//! Whole bestiaries, from bytes to creatures.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::creature::*;
use crate::error::{Error, Result};

/// Takes only numbers, but for `turns_as`, and needs HD for want of a `save`.
struct Fussy;

impl CreatureNeeds for Fussy {
    fn vet(&self, name: &str, text: &str) -> Result<()> {
        match crate::number::parse(text) {
            None if name != "turns_as" => Err(Error::new(format!("no such {name}"))),
            _ => Ok(()),
        }
    }

    fn needs_hit_dice(&self, creature: &Creature) -> bool {
        creature.get("save").is_none()
    }

    fn needs_trait(&self, _: &str, _: &Creature) -> bool {
        true
    }
}

/// A line for each creature, skipped row and other table.
fn shown(bestiary: &Bestiary) -> String {
    let creature = |(_, creature): &(usize, Creature)| {
        let size = creature.hit_dice.map(|size| size.to_string());
        let traits = creature.traits.iter();
        let traits = traits.map(|(name, text)| format!("{name}={text}"));
        let words = [creature.name.clone()]
            .into_iter()
            .chain(size)
            .chain(traits);
        words.collect::<Vec<_>>().join(" ")
    };
    let creatures = bestiary.creatures.iter().map(creature);
    let skipped = bestiary.warnings().map(|warning| warning.cause());
    let others = bestiary.left_out.iter().cloned();
    let lines: Vec<String> = creatures.chain(skipped).chain(others).collect();
    lines.join("\n")
}

/// Reads a file with options such as `where type=undead; strict`.
pub fn read(file: impl AsRef<[u8]>, options: &str) -> String {
    let values = |option| {
        options
            .split("; ")
            .filter_map(move |given| given.strip_prefix(option))
    };
    let pairs = |option| -> Vec<_> {
        let pairs = values(option).filter_map(|pair| pair.split_once('='));
        pairs
            .map(|(key, value)| (key.into(), value.into()))
            .collect()
    };
    let wanted = |name: &str, others: &[&str]| Wanted {
        other_headings: others.iter().map(|&other| other.into()).collect(),
        has_default: name != "turn",
        ..Wanted::named(name)
    };
    let reading = BestiaryQuery {
        wanted: &[
            wanted("turn", &[]),
            wanted("cr", &["challenge"]),
            wanted("turns_as", &[]),
            wanted("save", &["wisdom save", "saving throw wis", "saves wis"]),
        ],
        columns: &pairs("column "),
        creatures: &values("creature ").map(String::from).collect::<Vec<_>>(),
        filters: &pairs("where "),
    };
    let name = values("named ").next().unwrap_or("f");
    let bestiary = Bestiary::read(name, file.as_ref(), &reading, &Fussy).and_then(|bestiary| {
        bestiary.require(options.contains("strict"))?;
        Ok(shown(&bestiary))
    });
    bestiary.unwrap_or_else(|error| error.to_string())
}

#[track_caller]
pub fn says(file: impl AsRef<[u8]>, options: &str, expected: &str) {
    let found = read(file, options);
    assert!(found.contains(expected), "{found}");
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_classic_undead() {
    let classic = read(include_bytes!("../bestiary/classic.csv"), "");
    assert_eq!(classic.lines().count(), 10);
    assert!(classic.contains("Wraith 4** turns_as=wraith\nMummy 5* turns_as=mummy"));
    assert!(classic.ends_with("Vampire 9**** turns_as=vampire"));
}

#[test]
fn files_as_people_save_them() {
    let clean = "name,hd,cr\nÂme en peine,1.5*,0.25\nGhoul,2,\n";
    let utf16 = format!("\u{feff}{clean}");
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16, ""), read(clean, ""));
    for file in [
        clean,
        "name;hd;specials;cr\nÂme en peine;1,50E+00;１;2,5E-01\nGhoul;２",
        "\u{feff}Monster;Hit Dice;CR\r\nÂme en peine;1,5*;0,25\r\nGhoul;2;\r\n",
        "CR\tHIT_DICE\tCreature\tlevel\r0,25\t1½*\tÂme en peine\t3\r\t2\tGhoul",
        "sep=;\nname;hd;specials;cr\nÂme en peine;1,5;*;0.25\nGhoul;2;0",
        "Undead, by HD\n\n,,\n name , H.D. ,cr\n A\u{302}me\u{a0}en  peine ,1.5*,\"0,25\"\n\nName,HD,CR\nGhoul,2,,,",
        "name,hd,cr,notes\nÂme en peine,1.5*,0.25,\"Wails,\nat \"\"night\"\"\"\nGhoul,2,,moves 9\"",
    ] {
        assert_eq!(
            read(file, ""),
            "Âme en peine 1.5* cr=0.25\nGhoul 2",
            "{file}"
        );
    }
    says("name,hd,cr\nRat,1,¼", "", "cr=1/4");
    says(b"name,hd\n\xc2me,2", "", "not UTF-8");
}

#[test]
fn unreadable_rows_are_named_as_a_spreadsheet_numbers_them() {
    let file = "Title\r\n\r\nname,hd,notes\r\nGhoul,2,\"a\r\nb\"\r\n\r\n\r\nBlob,Varies\r\n";
    let warning = "f, row 7 (Blob): cannot read the HD `Varies`: `varies` is not a number";
    assert_eq!(read(file, ""), format!("Ghoul 2\n{warning}"));
    assert_eq!(read(file, "strict"), format!("error: {warning}"));
}

#[test]
fn doubtful_rows_are_skipped() {
    for (row, cause) in [
        (",2", "row 3: it has no name"),
        ("X", "no HD"),
        ("X,2-Jan", "date"),
        ("X,2,,2-Jan", "date"),
        ("X,2,,45293", "date"),
        ("X,2,,\"1,250\"", "thousands"),
        ("X,\"2,3\"", "comma"),
        ("X,#REF!", "error #REF!"),
        ("#N/A,2", "error #N/A"),
        ("X,2*,2", "disagree"),
        ("X,2,paralysis", "specials `paralysis`"),
        ("X,2,101", "0 to 100"),
        ("X,2,,bad", "no such cr"),
        ("X,2,1,1,1", "more cells"),
        ("X,1,5,,", "more cells"),
    ] {
        let file = format!("name,hd,specials,cr\nGhoul,2*,1\n{row}");
        says(&file, "", "Ghoul 2*\nf, row 3");
        says(&file, "", cause);
    }
}

#[test]
fn a_stray_quotation_mark_does_not_lose_rows() {
    for rows in [
        "Ghoul,2,\"foul\nWight,3,\n",
        "\"Ghoul,2,\nWight,3,\n\"Wraith\",4,\n",
        "Ghoul,2,\"\nWight,3,\"\nWraith,4,\n",
    ] {
        says(
            format!("name,hd,notes\n{rows}"),
            "",
            "row 2: a quotation mark is not closed",
        );
    }
}

#[test]
fn columns_are_chosen_and_never_guessed() {
    let file = "Name,Creature,HD,Save,save_wis\nBob,Ghoul,2,F2,-1";
    says(
        file,
        "",
        "two columns that could be `name`: `Name` and `Creature`",
    );
    assert_eq!(
        read(file, "column name=creature; column save=Save Wis"),
        "Ghoul 2 save=-1"
    );
    assert_eq!(read(file, "column name=name; column save="), "Bob 2");
    says(file, "column sav=save_wis", "did you mean `save`?");
    says(
        file,
        "column name=name; column save=save_wiz",
        "did you mean `save_wis`?",
    );
    says(file, "column name=creatur", "did you mean `Creature`?");
    says(
        "name;level\nGhoul;2",
        "",
        "no column headed `hd` or `hit dice`",
    );
    says(
        "name,hd,cr\nA,1,2\nname,cr,hd\nB,1,2",
        "",
        "row 3: this header differs",
    );
    says("\n", "", "f is empty");
    says("name,hd\n", "", "no creatures under it");
    says("name,hd\nBlob,Varies", "", "row 2 (Blob)");
}

#[test]
fn rows_are_selected_before_they_are_judged() {
    let file =
        "monster,hd,type,size\nGhoul,2,Undead,M\nImp,1,fiend,S\nLich,9,undead,L\nBlob,?,ooze,L";
    assert_eq!(read(file, "where Type=UNDEAD; strict"), "Ghoul 2\nLich 9");
    assert_eq!(
        read(file, "where type=undead; where type=fiend; where size=s"),
        "Imp 1"
    );
    assert_eq!(read(file, "creature lich; creature IMP"), "Imp 1\nLich 9");
    assert_eq!(read(file, "where name=imp; where hd=1.0"), "Imp 1");
    assert_eq!(read(file, "creature Liches"), "Lich 9");
    let sizes = "name,hd\nVampire,7 to 9**\nVampires,12";
    assert_eq!(read(sizes, "creature vampire 8**"), "Vampire 8**");
    assert_eq!(read(sizes, "creature vampires"), "Vampires 12");
    says(sizes, "creature vampire 6", "no creature named `vampire 6`");
    says(file, "creature goul", "did you mean `Ghoul`?");
    says(file, "where typ=undead", "did you mean `type`?");
    says(file, "where type=undeed", "did you mean `Undead`?");
    says(file, "where type=fiend; creature lich", "at once");
    says(
        format!("{file}\nRat, giant,1,undead,S"),
        "where type=undead",
        "row 6 (Rat)",
    );
}

#[test]
fn workbooks() {
    let xlsx: &[u8] = include_bytes!("../../../tests/bestiaries/crypt.xlsx");
    let ods = include_bytes!("../../../tests/bestiaries/crypt.ods");
    for file in [xlsx, ods] {
        says(
            file,
            "",
            "Âme en peine 1/2 cr=0.25\nWight 3** cr=3\nf, sheet Undead, row 7 (Rat)",
        );
        says(
            file,
            "",
            "row 7 (Rat): cannot read its `Hit Dice`: it looks like a date",
        );
        says(
            file,
            "",
            "row 8 (Shade): cannot read its `CR`: it looks like a date",
        );
        says(
            file,
            "",
            "row 9 (Lich): cannot read its `Hit Dice`: it shows the spreadsheet error #REF!",
        );
        says(
            &file[..file.len() / 2],
            "",
            "cannot be read as an xlsx or ods",
        );
    }
    says(
        xlsx,
        "",
        "row 10 (Ghast): cannot read its `CR`: its formula has no saved result",
    );
}

#[test]
fn limits_are_named() {
    let rows = |row: &str, count| format!("name,hd\n{}", row.repeat(count));
    assert_eq!(read(rows("a,1\n", 100_000), "").lines().count(), 100_000);
    says(rows("a,1\n", 100_001), "", "limit of 100,000 rows");
    says(rows("a,1-1000\n", 101), "", "limit of 100,000 creatures");
    says(rows(",", 2 << 20), "", "limit of 1 MiB");
    says(rows(",", 20_000), "", "limit of 16,384 cells");
    let large = " ".repeat((64 << 20) + 1);
    says(&large, "", "limit of 64 MiB");
    says(
        zipped(&[("xl/workbook.xml", &large)]),
        "",
        "limit of 64 MiB",
    );
}

#[test]
fn small_workbooks_cannot_fill_the_memory() {
    let far = include_bytes!("../../../tests/bestiaries/far-corner.xlsx");
    says(
        far,
        "",
        "Ghoul 2\nf, sheet Sheet, row 1048576: it has no name",
    );
    let cell = |more| format!("<table:table-cell office:value='1' {more}/>");
    let row = |more, cells| format!("<table:table-row {more}>{cells}</table:table-row>");
    let wide = || cell("table:number-columns-repeated='16384'");
    let tall = "table:number-rows-repeated='1000000'";
    for rows in [
        row(tall, wide()),
        row("", wide()) + &row(tall, String::new()) + &row("", cell("")),
    ] {
        let content = format!("<table:table>{rows}</table:table>");
        says(zipped(&[("content.xml", &content)]), "", "limit of 64 MiB");
    }
}
