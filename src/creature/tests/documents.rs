//! Bestiaries in JSON and Markdown, and those with other headings or no Hit Dice.

use super::files::{read, says};

#[test]
fn json_in_the_shapes_that_lists_have() {
    for json in [
        r#"[{"name": "Ghast", "hd": 8, "cr": 2.0e0, "save": 1}]"#,
        r#"{"count": 1, "next": null, "results": [{"name": "Ghast", "hit_dice": "8d8",
            "challenge": "2", "wisdom_save": 1, "actions": [{"name": "Bite"}]}]}"#,
        r#"{"data": {"monsters": [null, {"Name": "Ghast", "Hit Points": "36 (8d8)",
            "Challenge": "2 (450 XP)", "save": "+1"}]}}"#,
        r#"[{"name": "Ghast", "hp": {"average": 36, "formula": "8d8"},
            "cr": {"cr": "2", "lair": "3"}, "wisdom": {"save": 1}}]"#,
        r#"[{"name": "Ghast", "stats": {"hd": [8], "cr": 2}, "proficiencies":
            [{"value": 1, "proficiency": {"name": "Saving Throw: WIS"}}]}]"#,
        r#"{"name": "Ghast", "hd": "8", "cr": 2, "save": 1, "attacks": [{"name": "Bite"}]}"#,
    ] {
        let found = read(json, "strict").replace("2.0", "2").replace('+', "");
        assert_eq!(found, "Ghast 8 cr=2 save=1", "{json}");
    }
}

#[test]
fn json_that_is_not_a_list_of_creatures() {
    says(r#"{"Ghast": {"size": 8}}"#, "", "no column headed `hd`");
    says("// Mine\n[]", "named f.json", "not valid JSON");
    says("[]", "", "no list of creatures");
    says(r#"[{"name": "A",}]"#, "named f.json", "line 1 column 15");
    says(r#"[{"title": "A", "hd": 1}]"#, "", "`title` and `hd`");
    let list = r#"[{"name": "A", "hd": 1}, "B", {"name": "C", "hd": {"count": 2}}]"#;
    says(list, "", "f, item 2: it has no fields");
    says(list, "", "f, item 3 (C): no HD");
    says(list, "column hd=hd.count", "C 2");
    assert_eq!(read("[Draft]\nname,hd\nA,1", ""), "A 1");
}

#[test]
fn markdown_as_its_reader_sees_it() {
    let page = r"# Undead, by name, HD and type

| d6 | Weather |
|---|---|
| 1 | Fog |

| **Monster** | HD | CR |
|:--|:-:|--:|
| [**Wight**](wight.md) | 3\* | — |
| [[Wraith]] ![](w.png) | **4**** | `5` |
| Vampire[^1] | 7**to 8** | ~~9~~ 13 |
| Bone<br>rat | <sup>1</sup>/<sub>2</sub> | 1/8<sup>2</sup> |

More:

CR | Monster | HD
--|--|--
1 | Ghoul &amp; co | 2*
";
    let expected = "Wight 3*\nWraith 4** cr=5\nVampire 7** cr=13\nVampire 8** cr=13\n\
        Bone rat 1/2 cr=1/8\nGhoul & co 2* cr=1";
    assert_eq!(read(page, "strict"), expected);
}

#[test]
fn nothing_in_a_markdown_table_is_lost_unsaid() {
    let page = "|name|hd|\n|-|-|\n|A|1|\n|B|2|3|\n\n|name|cr|\n|-|-|\n|C|1|\n";
    says(page, "", "f, line 4 (B): it has more cells");
    says(page, "", "the table at line 6");
    let described = "name,hd,about\nA,1,\"Hoard:\n\n|name|hd|\n|-|-|\n|B|2|\"";
    assert_eq!(read(described, "named f.csv"), "A 1");
}

#[test]
fn other_formats_are_named() {
    says(
        "<?xml version='1.0'?><a/>",
        "",
        "is XML, which is an unsupported",
    );
    says("Ghoul\nWight", "", "a bestiary is a CSV");
}

#[test]
fn an_exact_heading_wins_and_another_is_as_strict() {
    assert_eq!(read("name,hd,challenge,cr\nA,1,5,2", ""), "A 1 cr=2");
    let file = "name,hd,challenge\nA,1,hard\nB,1,3\nC,1,n/a";
    says(
        file,
        "",
        "B 1 cr=3\nC 1\nf, row 2 (A): cannot read the cr `hard`",
    );
    assert_eq!(read(file, "column cr="), "A 1\nB 1\nC 1");
    assert_eq!(
        read("name,hd,str_save,saving_wis\nA,1,2,3", ""),
        "A 1 save=3"
    );
}

#[test]
fn hit_dice_are_asked_for_only_where_they_are_needed() {
    assert_eq!(read("Monster\n\nname,save\nA,1", "strict"), "A save=1");
    assert_eq!(read("name,hd,save\nA,Varies,1", "strict"), "A save=1");
    says("name,hd,save\nA,2-Jan,1", "strict", "looks like a date");
    let some = "name,save\nA,1\nB,";
    assert_eq!(read(some, ""), "A save=1\nf, row 3 (B): no HD is given");
    says(some, "strict", "no column headed `hd`");
    // A number of hit points is never taken for Hit Dice.
    says("name,hp\nA,22", "", "no column headed `hd`");
}

#[test]
fn a_stat_is_found_within_a_heading_or_a_cell() {
    let file =
        "Monster Name;Hit Dice (HD);Wis;Saves\nA;1;14;Con +10, Wis +9\nB;1;8;Dex +2\nC;1;8;16";
    says(file, "strict", "A 1 save=+9\nB 1\nC 1");
    says(
        file,
        "column save=saves",
        "A 1 save=+9\nC 1 save=16\nf, row 3 (B)",
    );
}
