//! `rules list`, `show`, `check` and `new`.

use crate::test_dir::{TestDir, files, in_project, says};

fn built_in() -> Vec<String> {
    let files = files(&in_project("rules"))
        .into_keys()
        .filter(|name| !name.contains('/'));
    files.map(|name| name.replace(".toml", "")).collect()
}

#[test]
fn every_file_in_rules_is_listed_and_has_no_warning() {
    let dir = TestDir::with("rules/examples");
    let list = dir.ok("rules list");
    built_in().iter().for_each(|name| says(&list, name));
    for rule in built_in()
        .into_iter()
        .chain(files(&dir.path("")).into_keys())
    {
        says(
            &dir.ok(&format!("rules check {rule} --hd 1,4,9")),
            "0 warnings",
        );
    }
}

#[test]
fn a_starter_has_its_parents_odds_and_so_has_a_shown_rule() {
    let dir = TestDir::new();
    for rule in built_in() {
        dir.ok(&format!("rules new new-{rule}.toml --from {rule}"));
        dir.write("shown.toml", dir.ok(&format!("rules show {rule}")));
        dir.ok(&format!("compare {rule} new-{rule}.toml shown.toml --hd 1,4,9 --engine exact --tolerance 0 --check"));
    }
    says(
        &dir.refused("rules new new-d6.toml --from d20"),
        "already exists",
    );
}

#[test]
fn extends_is_a_path_from_the_file() {
    let dir = TestDir::new();
    dir.write("house/base.toml", "extends = 'd6'\ninputs.bonus = 1");
    dir.write("house/more/mine.toml", "extends = '../base.toml'");
    dir.ok("compare d6:bonus=1 house/more/mine.toml --hd 2 --engine exact --tolerance 0 --check");
}

#[test]
fn check_warns_of_what_is_never_used() {
    let dir = TestDir::new();
    dir.write(
        "mine.toml",
        "extends = 'd6'\ninputs.faith = 1\n[[outcome]]\nname = 'awe'\nbefore = 'fail'\nwhen = 'roll > 6'",
    );
    let run = dir.run("rules check mine.toml --hd 1");
    ["`faith`", "`awe`"]
        .iter()
        .for_each(|name| says(&run.err, name));
    says(&run.out, "2 warnings");
}
