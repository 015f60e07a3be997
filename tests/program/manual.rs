//! Runs the examples of the README and the manual, each page in a folder of its own.
//!
//! A block with a file's name after its language is saved. In `sh` and `console` blocks each
//! `turnodds` command must succeed, and in `console` blocks print the lines that follow it.

use crate::test_dir::{TestDir, files, in_project, says};

#[test]
fn every_example_works() {
    let mut pages = files(&in_project("docs"));
    pages.retain(|name, _| name.ends_with(".md"));
    pages.insert(
        "README.md".into(),
        std::fs::read(in_project("README.md")).unwrap(),
    );
    let commands: usize = pages
        .values()
        .map(|page| follow(std::str::from_utf8(page).unwrap()))
        .sum();
    assert!(commands > 15, "only {commands} examples were found");
}

/// Gives the number of commands that it ran.
fn follow(page: &str) -> usize {
    let dir = TestDir::new();
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let (language, file) = heading.split_once(' ').unwrap_or((heading, ""));
        match language {
            "toml" if !file.is_empty() => {
                dir.write(file, body);
                says(&dir.ok(&format!("rules check {file} --level 1..5")), "ok");
            }
            "csv" => dir.write(file, body),
            "sh" | "console" => {
                let mut printed = String::new();
                for line in body.lines() {
                    if let Some(command) = line.trim_start_matches("$ ").strip_prefix("turnodds ") {
                        // The examples' figures are exact, so they need few trials.
                        let simulates = ["report", "sweep", "compare"]
                            .iter()
                            .any(|name| command.starts_with(name));
                        printed = dir.ok(&format!(
                            "{command} {}",
                            if simulates { "--trials 200" } else { "" }
                        ));
                        commands += 1;
                    } else if language == "console" && line != "..." {
                        says(&printed, line);
                    }
                }
            }
            _ => {}
        }
    }
    commands
}

#[test]
fn each_command_has_an_example_in_its_help() {
    let dir = TestDir::new();
    let commands =
        "report,odds,sweep,compare,rank,table,chart,roll,dice,spread,review,fit,completions,rules";
    for command in
        commands
            .split(',')
            .chain(["rules list", "rules show", "rules check", "rules new"])
    {
        let help = dir.ok(&format!("{command} --help"));
        says(
            help.split_once("Example")
                .unwrap_or_else(|| panic!("{help}"))
                .1,
            &format!("turnodds {command}"),
        );
    }
    says(&dir.ok("completions bash"), "--bestiary");
}
