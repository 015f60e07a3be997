//! The conditions of the built-in rules' licences.

use crate::test_dir::{TestDir, files, in_project, says};

#[test]
fn the_program_holds_every_licence_whole() {
    let printed = TestDir::new().ok("licences");
    let mut found = 0;
    for entry in std::fs::read_dir(in_project("")).unwrap().flatten() {
        if entry.file_name().to_string_lossy().starts_with("LICENSE") {
            assert!(
                printed.contains(&std::fs::read_to_string(entry.path()).unwrap()),
                "{entry:?}"
            );
            found += 1;
        }
    }
    assert!(found >= 4);
    says(&printed, "15. COPYRIGHT NOTICE");
    says(
        &printed,
        "Adventurer Conqueror King Copyright 2011, Autarch",
    );
    says(&printed, "System Reference Document © 2019 Gavin Norman");
    says(&printed, "OSRIC copyright 2006-08 by Stuart Marshall");
    says(&printed, "This product uses the OSRIC™ System");
    says(&printed, "Source Sans 3 and Source Serif 4");
}

#[test]
fn each_rule_with_a_licence_is_in_the_notices_and_credited_on_its_sheet() {
    let dir = TestDir::new();
    let notices = std::fs::read_to_string(in_project("NOTICE.md")).unwrap();
    let mut licensed = 0;
    for (file, bytes) in files(&in_project("rules")) {
        let text = String::from_utf8(bytes).unwrap();
        let Some(line) = text.lines().find(|line| line.starts_with("licence = ")) else {
            continue;
        };
        let name = file.trim_end_matches(".toml");
        let licence = line.split('"').nth(1).unwrap();
        if licence.contains("Open Game") {
            says(&notices, &format!("`rules/{file}`"));
            says(&text, "This file is Open Game Content");
        } else {
            says(&notices, &format!("`{name}`"));
        }
        says(
            &dir.ok(&format!("table {name} --level 2 --hd 1 --count 1")),
            licence,
        );
        // These names are Product Identity.
        assert!(
            !text.contains("Old-School") && !text.contains("d20 System"),
            "{file}"
        );
        licensed += 1;
    }
    assert!(licensed >= 5);
}

#[test]
fn a_report_carries_the_notices_of_what_it_prints_and_no_others() {
    const OGL: &str = "15. COPYRIGHT NOTICE";
    const ACKS: &str = "are trademarks of Autarch";
    const OSRIC: &str = "This product uses the OSRIC™ System";
    const SRD: &str = "material taken from the System Reference Document 5.1";
    for (rules, owed) in [
        ("percentile --hd 1", &[][..]),
        ("d6 --hd 1", &[ACKS]),
        ("d20 --hd 1", &[OGL, ACKS]),
        ("variant.toml --hd 1", &[OGL, OSRIC]),
        ("copy.toml --hd 1", &[OGL]),
        ("srd5 --creature wight", &[OGL, ACKS, SRD]),
    ] {
        let dir = TestDir::new();
        dir.write("variant.toml", "extends = 'osric'\nsource = 'Mine'");
        dir.write("copy.toml", dir.ok("rules show bx") + "# My copy");
        dir.ok(&format!(
            "report {rules} --level 2 --count 1 --engine exact"
        ));
        for file in ["reports/README.md", "reports/index.html"] {
            let text = dir.read(file).replace('\\', "");
            for notice in [OGL, ACKS, OSRIC, SRD] {
                let is_owed = owed.contains(&notice);
                assert_eq!(text.contains(notice), is_owed, "{rules}, {file}: {notice}");
            }
        }
    }
}
