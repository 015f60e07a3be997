//! Runs the examples of the README and the manual, each page in a folder of its own.
//!
//! A block with a file's name after its language is saved. In `sh` and `console` blocks each
//! `turnodds` command must succeed, and in `console` blocks print the lines that follow it.

use std::fs::read_to_string;

use crate::test_dir::{TestDir, files, in_project, says};

/// The text of each page, by its path in the project.
fn pages() -> Vec<(String, String)> {
    let docs = files(&in_project("docs")).into_keys();
    docs.filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".into()])
        .map(|path| {
            let text = read_to_string(in_project(&path)).unwrap();
            (path, text)
        })
        .collect()
}

#[test]
fn every_example_works() {
    let commands: usize = pages().iter().map(|(_, page)| follow(page)).sum();
    assert!(commands > 15, "only {commands} examples were found");
}

#[test]
fn every_link_leads_somewhere() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1);
        let links = links.map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => in_project(&path),
                _ => in_project(&path).with_file_name(file),
            };
            let is_there = match anchor {
                "" => target.exists(),
                _ => read_to_string(target).is_ok_and(|text| has_heading(&text, anchor)),
            };
            assert!(is_there, "{path} links to {link}");
        }
    }
}

fn has_heading(page: &str, anchor: &str) -> bool {
    page.lines()
        .filter_map(|line| Some(line.strip_prefix('#')?.split_once(' ')?.1))
        .map(|heading| heading.to_lowercase().replace(' ', "-"))
        .map(|heading| heading.replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
        .any(|heading| heading == anchor)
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
