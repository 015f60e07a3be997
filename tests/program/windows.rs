//! Commands and files as they come from Windows.

use crate::test_dir::{TestDir, says};

const RULE: &str = "extends = \"d6\"\r\n";

#[test]
fn a_name_that_notepad_changed_is_explained() {
    let dir = TestDir::new();
    dir.write("mine.toml.txt", RULE);
    dir.write("heir.toml", "extends = \"mine.toml\"");
    dir.write("crypt.csv.txt", "name,hd\nRat,1");
    for rule in ["mine.toml", "mine", "mine.toml.txt", "heir.toml"] {
        let message = dir.refused(&format!("table {rule}"));
        says(
            &message,
            "it was saved as mine.toml.txt, since Notepad adds .txt",
        );
        says(&message, "Rename it to mine.toml,");
    }
    says(
        &dir.refused("table d6 --bestiary crypt.csv"),
        "it was saved as crypt.csv.txt",
    );
}

#[test]
fn the_colon_of_a_drive_starts_no_settings() {
    let dir = TestDir::new();
    for rule in [r"C:\rules\mine", r"c:/rules/mine:bonus=1"] {
        let message = dir.refused(&format!("table '{rule}'"));
        says(
            &message,
            "mine` is not a rule file, since its name does not end in .toml",
        );
    }
    says(
        &dir.refused(r"table 'C:\rules\mine.toml:bonus=1'"),
        r"cannot read C:\rules\mine.toml: ",
    );
}

#[test]
fn single_quotes_that_reach_the_program_are_explained() {
    let dir = TestDir::new();
    for line in [
        r#"odds d6 --level 3 --hd "'2*'""#,
        r#"roll bx --level 3 --against "'6" "skeleton'""#,
    ] {
        says(&dir.refused(line), "use double quotes");
    }
    assert!(!dir.refused("odds d6 --level 0").contains("quotes"));
}

#[test]
fn a_sheet_gives_its_command_in_double_quotes() {
    let sheet = TestDir::new().ok("table d6 --level 1 --hd '2*' --title 'The crypt'");
    says(&sheet, r#"--hd "2*" --title "The crypt""#);
}
