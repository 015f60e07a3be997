//! What a sheet says: its cells, its legend, and the rule in words.

use crate::test_dir::{TestDir, close, files, in_project, number, says};

const BOOK: &str = r#"
[creature]
kind = { default = "Skeleton", row_of = "turning" }
[tables]
turning = """
undead    1   2   3  4  5   6+
Skeleton  7   T   D  D  D+  D*
Zombie    7   T   D  D  D+  D*
Wight     -  9*   7  7  T   D
"""
[values]
roll = "2d6"
entry = "turning(kind, level)"
[[outcome]]
name = "destroy"
when = "entry == 'D' or entry == 'D+' or entry == 'D*'"
destroyed = "if(entry == 'D*', 4d6, if(entry == 'D+', 3d6, 2d6))"
[[outcome]]
name = "turn"
when = "beats(roll, entry)"
turned = "if(mark(entry) == '*', 1, 2d6)"
[[outcome]]
name = "fail"
ends = true
"#;

const STUN: &str = r#"
results.stunned = "They lose an action"
values.roll = "1d20"
encounter.attempts = 1
outcome = [{ name = "stun", when = "roll >= 11", stunned = "targets" }, { name = "fail" }]
"#;

/// The first table's rows, each with `|` between its cells.
pub fn rows(dir: &TestDir, command: &str) -> Vec<String> {
    let text = dir.ok(&format!("table {command} --format markdown"));
    let text = text
        .replace('\\', "")
        .replace('\u{a0}', " ")
        .replace("**", "");
    let lines = text.lines().skip_while(|line| !line.starts_with('|'));
    let lines = lines.take_while(|line| line.starts_with('|'));
    let row = |line: &str| {
        let cells = line.trim_matches('|').split('|').map(str::trim);
        Vec::from_iter(cells).join("|")
    };
    lines.filter(|line| !line.contains("--")).map(row).collect()
}

/// The names of the built-in rules and of the files in these folders, which are put in the folder.
fn every_rule(dir: &TestDir) -> Vec<String> {
    let built_in = files(&in_project("rules")).into_keys();
    let built_in = built_in.filter(|name| !name.contains(['/', '\\']));
    let mut rules: Vec<String> = built_in
        .filter_map(|name| Some(name.strip_suffix(".toml")?.into()))
        .collect();
    for (folder, prefix) in [("rules/examples", "example-"), ("tests/frozen", "")] {
        for (name, bytes) in files(&in_project(folder)) {
            let is_rule = name.ends_with(".toml");
            let name = if is_rule {
                format!("{prefix}{name}")
            } else {
                name
            };
            dir.write(&name, bytes);
            rules.extend(is_rule.then_some(name));
        }
    }
    rules
}

/// The first thing in some text that belongs in a rule file, and not in a book.
fn code_in(text: &str) -> Option<&str> {
    const SIGNS: [&str; 12] = [
        "_", "==", "!=", "<=", ">=", " < ", " > ", " * ", "{", "=", "+ -", ".toml",
    ];
    let is_code = |word: &&str| {
        let mut pairs = word.chars().zip(word.chars().skip(1));
        let is_call = pairs.any(|(letter, next)| letter.is_alphabetic() && next == '(');
        let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_name = ["hd", "wis", "cha", "cr", "dc", "specials", "true", "false"].contains(&bare);
        is_call || is_name || word.contains(")d")
    };
    let sign = SIGNS.into_iter().find(|sign| text.contains(sign));
    sign.or_else(|| text.split_whitespace().find(is_code))
}

#[test]
fn code_is_recognised() {
    for code in [
        "floor(pool)",
        "(level)d4",
        "pool / hd",
        "d20:bonus=1",
        "a_name",
        "If 1d20 < 12",
    ] {
        assert!(code_in(code).is_some(), "{code}");
    }
}

#[test]
fn no_sheet_shows_a_formula_an_internal_name_or_a_setting() {
    let dir = TestDir::new();
    let mut rules = every_rule(&dir);
    assert!(rules.len() > 40, "{rules:?}");
    rules.extend(
        [
            "d20:destroy_margin=3,proficiency=true,wis=2",
            "d6:roll=1d8,pool=3d6",
            "percentile:action_points=1,spare_beyond_reach=true,group=5",
            "d6 d20:bonus=1",
            "srd5 --set wis=0,3",
        ]
        .map(String::from),
    );
    for rule in rules {
        for cells in ["--with all", "--cells percent"] {
            let grid = "--level 2,9 --hd 1,4 --count 2 --rounds 2 --without command";
            let sheet = dir.ok(&format!("table {rule} {cells} {grid}"));
            let lines = sheet.lines().filter(|line| !line.contains("://"));
            let text = Vec::from_iter(lines).join("\n");
            assert_eq!(code_in(&text), None, "{rule} {cells}\n{sheet}");
        }
    }
}

#[test]
fn every_built_in_rule_has_its_own_text() {
    let dir = TestDir::new();
    for rule in every_rule(&dir)
        .iter()
        .filter(|rule| !rule.ends_with(".toml"))
    {
        let file = dir.ok(&format!("rules show {rule}"));
        assert!(
            file.contains("[[summary]]") && file.contains("[[text]]"),
            "{rule}"
        );
    }
}

#[test]
fn a_tables_own_marks_stay_and_are_explained() {
    let dir = TestDir::new();
    dir.write("book.toml", BOOK);
    let printed = rows(&dir, "book.toml --level 1..6");
    assert_eq!(printed[1], "Skeleton|7+|T|D|D|D+|D*");
    assert_eq!(printed[3], "Wight|–|9*|7+|7+|T|D");
    let sheet = dir.ok("table book.toml --level 1..6");
    says(&sheet, "9* On 9 or more: one creature is turned.");
    says(&sheet, "D+ Whatever the roll: 3d6 creatures are destroyed.");
    says(&sheet, "Destroy 2d6 creatures are destroyed.");
}

#[test]
fn rows_and_middle_columns_merge() {
    let dir = TestDir::new();
    dir.write("book.toml", BOOK);
    let merged = rows(&dir, "book.toml --level 1..8 --merge");
    assert_eq!(merged[0], "Kind|1|2|3–4|5|6+");
    assert_eq!(merged[1], "Skeleton, Zombie|7+|T|D|D+|D*");
}

#[test]
fn cells_that_look_alike_but_play_differently_stay_apart() {
    // Each of these is a D, but the critical rolls destroy more, and there are more of them.
    let printed = rows(
        &TestDir::new(),
        "percentile --turn 3 --level 8..10 --merge --count 1000",
    );
    assert_eq!(printed[0], "Turn number|Tier|8|9|10");
    assert!(printed[1].ends_with("D|D|D"), "{printed:?}");
}

#[test]
fn bands_agree_with_the_chance_of_each_outcome() {
    let dir = TestDir::new();
    let printed = rows(&dir, "percentile --cells bands --level 1..6");
    assert!(printed[2].starts_with("Lesser|13/54/65|"), "{printed:?}");
    let sweep = "sweep percentile --set tier=ghoul --hd 1 --count 1 --level 1..6 --engine exact";
    let ghoul: Vec<&str> = printed[3].split('|').collect();
    for (place, outcome) in ["critical", "normal", "marginal"].iter().enumerate() {
        for odds in dir.csv(&format!("{sweep} --metric outcome:{outcome}")) {
            let edges = ghoul[number(&odds["level"]) as usize]
                .split('/')
                .map(number);
            let edges: Vec<f64> = [0.0].into_iter().chain(edges).collect();
            close(
                (edges[place + 1] - edges[place]) / 100.0,
                number(&odds["exact"]),
            );
        }
    }
}

#[test]
fn a_result_that_removes_nothing_has_its_roll() {
    let dir = TestDir::with("rules/examples");
    dir.write("only.toml", STUN);
    assert_eq!(rows(&dir, "only.toml --level 1 --hd 1")[1], "1|11+");
    says(
        &dir.ok("table only.toml --level 1 --hd 1"),
        "Stunned on 11 or more",
    );
    assert_eq!(rows(&dir, "stun.toml --level 2 --turn 5")[1], "5|2/3/6");
}

#[test]
fn where_each_creature_saves_the_cell_is_its_save() {
    let dir = TestDir::new();
    dir.write(
        "list.csv",
        "name,hd,save,cr\nThrall,2,-1,1/4\nKnight,9,4,8\n",
    );
    let printed = rows(&dir, "srd5:wis=3 --bestiary list.csv --level 1,2,5");
    assert_eq!(printed[1..], ["Thrall|–|14+|15+ (D)", "Knight|–|9+|10+"]);
}

#[test]
fn a_save_is_not_taken_for_the_priests_roll() {
    let sheet = TestDir::with("rules/examples").ok("table budget.toml --level 1 --hd 2");
    says(&sheet, "It saves on 13 or more");
}

#[test]
fn hit_dice_that_change_nothing_make_one_row() {
    let dir = TestDir::new();
    dir.write("only.toml", STUN);
    assert_eq!(rows(&dir, "only.toml --level 1")[1..], ["1–12|11+"]);
}

#[test]
fn a_few_cells_with_no_single_roll_leave_the_rest_as_rolls() {
    let dir = TestDir::new();
    let confirmed = "values.roll = '1d20'\nencounter.attempts = 1\n\
        outcome = [{ name = 'turn', when = 'roll > 9 + hd and (hd < 3 or 1d2 == 1)', turned = 1 }, { name = 'fail' }]";
    dir.write("mine.toml", confirmed);
    assert_eq!(
        rows(&dir, "mine.toml --level 1 --hd 1..3")[1..],
        ["1|11+", "2|12+", "3|20%"]
    );
}

#[test]
fn one_attempt_needs_no_limit_and_no_word_of_retries() {
    let dir = TestDir::new();
    let endless = "values.roll = '2d6'\noutcome = [{ name = 'turn', when = 'roll >= 7', turned = 1 }, { name = 'fail' }]";
    dir.write("endless.toml", endless);
    assert_eq!(rows(&dir, "endless.toml --level 1 --hd 1")[1], "1|7+");
    dir.write("once.toml", "extends = 'bx'\nencounter.attempts = 1");
    let sheet = dir.ok("table once.toml --level 1 --turn 5 --hd 1 --with all");
    assert!(
        sheet.contains("one attempt") && !sheet.contains("try again"),
        "{sheet}"
    );
}

#[test]
fn a_difference_is_the_second_rule_less_the_first() {
    let dir = TestDir::new();
    let command = "d20 d6 --cells difference --level 1 --turn 2..8:3";
    assert_eq!(rows(&dir, command)[1..], ["2|0", "5|−5", "8|−10"]);
    let csv = dir.ok(&format!("table {command} --format csv"));
    assert_eq!(csv, "Turn number,1\n2,0\n5,-5\n8,-10\n");
    says(&dir.refused("table d6 --cells difference"), "two rules");
}

#[test]
fn each_part_can_be_added_or_left_off() {
    let dir = TestDir::new();
    let sheet = |options: &str| dir.ok(&format!("table d6 --level 1..4 --turn 4..6 {options}"));
    let usual = sheet("");
    for (part, words) in [
        ("title", "Turning on a d6"),
        ("rule", "add your level"),
        ("legend", "already counted"),
        ("notes", "Source"),
        ("command", "Made with"),
    ] {
        says(&usual, words);
        assert!(
            !sheet(&format!("--without {part}")).contains(words),
            "{part}"
        );
    }
    for (part, words) in [
        ("tables", "Add 1 for each whole HD, up to 6"),
        ("example", "The table shows"),
    ] {
        assert!(!usual.contains(words), "{part}");
        says(&sheet(&format!("--with {part}")), words);
    }
}

#[test]
fn a_licence_is_credited_with_or_without_a_source() {
    let dir = TestDir::new();
    dir.write("mine.toml", format!("licence = 'CC BY 4.0'\n{STUN}"));
    let sheet = dir.ok("table mine.toml --level 1 --hd 1 --without notes");
    assert!(
        sheet.contains("Licence: CC BY 4.0") && !sheet.contains("Based on"),
        "{sheet}"
    );
}

#[test]
fn chosen_columns_of_a_bestiary_are_printed() {
    let dir = TestDir::new();
    dir.write(
        "list.csv",
        "Name,HD,AC,Move\nThrall,1,7 [12],60'\nKing,6**,2,\n",
    );
    let printed = rows(&dir, "d6 --bestiary list.csv --stats move,AC --level 1");
    assert_eq!(
        printed[..2],
        [
            "Creature|HD|move|AC|Turn|1",
            "Thrall|1|60'|7 [12]|4|3+ (6+)"
        ]
    );
    says(
        &dir.refused("table d6 --bestiary list.csv --stats XP"),
        "no column",
    );
}

#[test]
fn differences_line_up_by_their_last_digits() {
    let sheet = TestDir::new().ok("table d6 d20 --cells difference --hd 1 --level 1 --turn 7..9");
    assert!(
        sheet.starts_with("The d6 and the d20 compared\n"),
        "{sheet}"
    );
    let rows = sheet
        .lines()
        .filter(|line| line.starts_with(['7', '8', '9']));
    let rows: Vec<&str> = rows.map(str::trim_end).collect();
    assert!(rows[1].ends_with("+10"), "{sheet}");
    assert!(rows.iter().all(|row| row.len() == rows[1].len()), "{sheet}");
}

#[test]
fn a_legend_of_two_rules_tells_both_tables_before_the_outcomes() {
    let sheet = TestDir::new().ok("table d20 d6 --hd 1 --level 1..4 --turn 5");
    let (cells, _) = sheet.split_once("\nDestroy ").unwrap();
    says(cells, "The d20: Turned on 10 or more.");
    says(cells, "The d6: Turned on 4 or more.");
}

#[test]
fn plural_names_are_spoken_of_as_plurals() {
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        "[encounter]\nattempts = 1\n[values]\nbones = '3d6'\n\
         [[each.outcome]]\nname = 'rout'\nwhen = 'hp_left <= highest(bones)'\nturned = true\n\
         [[each.outcome]]\nname = 'hurt'\nwhen = 'wounds >= matches(bones) or max_hp < 3'\ndamage = 1\n\
         [[each.outcome]]\nname = 'stand'\n",
    );
    let sheet = dir.ok("table mine.toml --level 1 --hd 1 --count 1 --with rule");
    says(&sheet, "the highest die of the bones");
    says(&sheet, "full hit points are ");
    assert!(!sheet.contains("hit points is"), "{sheet}");
}

#[test]
fn estimates_are_told_without_the_engines_limits() {
    let dir = TestDir::with("rules/examples");
    let sheet = dir.ok("table channel.toml --hd 8 --count 6 --level 9 --trials 1000");
    says(&sheet, "estimates, from 1,000 simulated trials each.");
    says(&sheet, "before rounding, each is within ±");
    assert!(!sheet.contains("engine"), "{sheet}");
}

#[test]
fn bands_in_full_are_set_apart() {
    let dir = TestDir::with("workbench/starters");
    let printed = rows(&dir, "near-miss.toml --cells bands --level 1 --hd 1");
    assert_eq!(printed[1], "1|2 / 8–12 / 7");
}
