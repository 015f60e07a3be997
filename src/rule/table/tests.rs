use super::*;

fn read(text: &str) -> LookupTable {
    checked(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn checked(text: &str) -> Result<LookupTable> {
    let table = LookupTable::parse(text, &Span::whole("table", text))?;
    table.check_cells().map(|()| table)
}

fn shown(text: &str) -> String {
    let rows = PastedTable::read(text).rows;
    Vec::from_iter(rows.iter().map(|row| row.join("|"))).join(" / ")
}

#[test]
fn a_table_reads_the_same_however_it_is_typed() {
    for text in [
        "undead 1 2-3 4+\nGhoul – 7* D+\n",
        "Turning\r\n\r\nundead;1;2–3;4+;\r\nGhoul ; - ;7*;D+;\r\n;;;;\r\n",
        "| undead | 1st | 2 to 3 | 4 or more |\n|---|:-:|---|---|\n| Ghoul | — | 7* | D+ |",
        "\t1\t2..3\t≥4\n\"Ghoul\"\t-\t7*\tD+",
        "undead\t\t1\t2-3\t\t4+\nGhoul\t-\t\t7*\tD+",
        "\t\t\t1\t2-3\t4+\n\tGhoul\t\t-\t7*\tD+",
        "```\n,Turning\n,undead,1,,2-3,4+\n,Ghoul,-,,7*,D+\n```",
        "| **Undead** | Level 1 | Levels 2-3 | Lvl. 4+ |\n|-|-|-|-|\n| **Ghoul** | - | 7\\* | D+ |",
        "Undead Level 1 Level 2 to 3 Level 4 or higher\nGhoul - 7* D+",
        "undead,1st-level,2nd-3rd,over 3\nGhoul,-,7*,D+",
        "undead 1 2-3 4\u{200e}+\nGh\u{ad}oul - 7* D\u{200b}+",
    ] {
        let table = read(text);
        assert_eq!(table.cells, ["-", "7*", "D+"], "{text}");
        assert_eq!(table.rows[0].text, "Ghoul");
        let column = |level: i64| {
            table
                .columns
                .iter()
                .position(|column| column.band.unwrap().holds(level.into()))
        };
        assert_eq!(
            [0, 1, 2, 3, 4, 99].map(column),
            [None, Some(0), Some(1), Some(1), Some(2), Some(2)]
        );
    }
}

#[test]
fn a_gap_between_tabs_is_still_a_gap() {
    let text = "undead\t1\t2\t3\nGhoul\t\t9\t7\nZombie\t9\t7\tT";
    let error = checked(text).unwrap_err();
    assert!(error.cause().ends_with("nothing under `1`"), "{error}");
}

#[test]
fn a_cell_is_a_number_and_a_mark() {
    assert_eq!(number_and_mark("7*"), (Some(7.into()), "*"));
    assert_eq!(number_and_mark("4+"), (Some(4.into()), "+"));
    assert_eq!(number_and_mark("-20"), (Some((-20).into()), ""));
    assert_eq!(number_and_mark("D+"), (None, "D+"));
    assert_eq!(number_and_mark("-"), (None, "-"));
}

#[test]
fn bands_may_be_worded() {
    let holds = |text: &str| {
        let heading = Heading::new(text, &Span::whole("", "")).unwrap();
        let band = heading.band.expect(text);
        String::from_iter((1..=5).map(|n: i64| if band.holds(n.into()) { 'x' } else { '.' }))
    };
    for (expected, spellings) in [
        (
            "xx...",
            "2 or lower, 2 and below, under 3, <3, Less than 3 HD, up to 2, 2 HD or fewer",
        ),
        (
            "..xxx",
            "3 or higher, 3 & up, over 2, >2, at least 3, 3+ HD, 3rd level or above",
        ),
        ("..x..", "Level 3, 3rd, 3rd-level, lvl3, 3HD, HD: 3"),
    ] {
        for text in spellings.split(", ") {
            assert_eq!(holds(text), expected, "{text}");
        }
    }
    let error = checked("hd need\n<3 5\n>3 9").unwrap_err();
    assert!(error.cause().contains("gap between"), "{error}");
    read("hd need\n<1 5\n1+ 9");
}

#[test]
fn the_table_is_found_among_other_text() {
    let table = "Kind|1|2|3+ / Husk|6|T|D / Bog wight|-|10|8";
    for text in [
        "Table 12: Turning the Undead\nRoll 2d6, and look for the level of the cleric\n\
         Cleric Level\nKind 1 2 3+\nHusk 6 T D\nBog wight - 10 8\n\
         T = turned. D = destroyed\n* A lich may save against this, as\nnoted",
        "Roll 2d6, then look below.\nKind,1,2,3+\nHusk,6,T,D\nBog wight,-,10,8\n\nT: turned, at once",
        "Kind\tCleric level\t\t\n\t1\t2\t3+\nHusk\t6\tT\tD\nBog wight\t-\t10\t8",
        "Kind\tCleric level\n1\t2\t3+\nHusk\t6\tT\tD\nBog wight\t-\t10\t8",
        "Kind;Level;Level;Level\nKind;1;2;3+\nHusk;6;T;D\nBog wight;-;10;8",
        "Turning,,,,\n,Kind,1,2,3+\n,Husk,6,T,D\n,Bog wight,-,10,8",
    ] {
        assert_eq!(shown(text), table, "{text}");
    }
}

#[test]
fn names_with_spaces_are_whole_in_a_paste_from_a_pdf() {
    for (text, expected) in [
        (
            "HD Example 1 2\n1 Husk 6 T\n3 Bog wight - 10",
            "HD|Example|1|2 / 1|Husk|6|T / 3|Bog wight|-|10",
        ),
        (
            "Undead Type HD 1 2\nHusk 1 6 T\nGreater bog wight 7-9 - 10",
            "Undead Type|HD|1|2 / Husk|1|6|T / Greater bog wight|7-9|-|10",
        ),
        (
            "Type of Undead 1 2\nType 1 6 T\nType 2 - 10",
            "Type of Undead|1|2 / Type 1|6|T / Type 2|-|10",
        ),
        (
            "Hit Dice 1 2\n1 HD 6 T\n2 or more - 10",
            "Hit Dice|1|2 / 1 HD|6|T / 2 or more|-|10",
        ),
        (
            "1 2\nHusk 6 T\nBog wight - 10",
            "|1|2 / Husk|6|T / Bog wight|-|10",
        ),
    ] {
        assert_eq!(shown(text), expected);
    }
}

#[test]
fn no_row_is_shifted_or_dropped_to_make_a_table() {
    for (text, cause) in [
        ("kind 1 2\nHusk 6 T\nShade 11 9 7", "this row has 4 cells"),
        ("kind 1 2\nHusk No 6\nShade No No 7", "this row has 4 cells"),
        ("kind 1 2\nHusk 6 T\nShade", "nothing under `1`"),
        ("kind|1|2\nHusk|6|T\nGreater bog wight", "nothing under `1`"),
        ("kind 3 2\nHusk 6 7 8\nShade 7 8 9", "this row has 4 cells"),
        (
            "kind|1|2\nHusk|6|T\nThe rest are in the next table.\nShade|9|7",
            "stands among the table's rows",
        ),
    ] {
        let error = checked(text).expect_err(text);
        assert!(error.cause().contains(cause), "{text}\n{error}");
    }
}

#[test]
fn a_first_row_is_not_taken_for_the_headings() {
    for text in [
        "kind base most\nrat 1 2\nbat 3 4",
        "kind row other\nrat x y\nbat 3 4",
        "Kind:|a|b\nrat|1|2\nbat|3|4",
        "kind of most\nrat 1 2\nover 3 4",
        "kind 9+ 1-8\nrat 1 2\nbat 3 4",
    ] {
        assert_eq!(read(text).rows[0].text, "rat", "{text}");
    }
}

#[test]
fn headings_of_several_words_are_shared_among_the_columns() {
    for (top, expected, is_guess) in [
        (
            "Table 3: Turning the Dead\nLevel Husk Bog Zombie Barrow Wight",
            "Level|Husk|Bog Zombie|Barrow Wight",
            true,
        ),
        (
            "Turning\nCleric Level Bog zombie Husk Greater barrow wight",
            "Cleric Level|Bog zombie|Husk|Greater barrow wight",
            false,
        ),
        (
            "Table 3: Turning Undead\nLevel Husk Shade Lich",
            "Level|Husk|Shade|Lich",
            false,
        ),
    ] {
        let text = format!("{top}\n1 7 1O -\n2 T 9 11\n3+ D T 9");
        let rows = "1|7|1O|- / 2|T|9|11 / 3+|D|T|9";
        assert_eq!(shown(&text), format!("{expected} / {rows}"));
        assert_eq!(PastedTable::read(&text).has_guessed_headings, is_guess);
    }
    // A file has no grid to show a guess in.
    assert!(checked("Level Husk Bog Zombie\n1 7 9\n2+ T 7").is_err());
}
