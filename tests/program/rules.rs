//! `rules list`, `show`, `check` and `new`.

use crate::desk::{Desk, files, in_project, says};

fn built_in() -> Vec<String> {
    let files = files(&in_project("rules"))
        .into_keys()
        .filter(|name| !name.contains('/'));
    files.map(|name| name.replace(".toml", "")).collect()
}

#[test]
fn every_file_in_rules_is_listed_and_has_no_warning() {
    let desk = Desk::with("rules/examples");
    let list = desk.ok("rules list");
    built_in().iter().for_each(|name| says(&list, name));
    for rule in built_in()
        .into_iter()
        .chain(files(&desk.path("")).into_keys())
    {
        says(
            &desk.ok(&format!("rules check {rule} --hd 1,4,9")),
            "0 warnings",
        );
    }
}

#[test]
fn a_starter_has_its_parents_odds_and_so_has_a_shown_rule() {
    let desk = Desk::new();
    for rule in built_in() {
        desk.ok(&format!("rules new new-{rule}.toml --from {rule}"));
        desk.write("shown.toml", desk.ok(&format!("rules show {rule}")));
        desk.ok(&format!("compare {rule} new-{rule}.toml shown.toml --hd 1,4,9 --engine exact --tolerance 0 --check"));
    }
    says(
        &desk.refused("rules new new-d6.toml --from d20"),
        "already exists",
    );
}

#[test]
fn extends_is_a_path_from_the_file() {
    let desk = Desk::new();
    desk.write("house/base.toml", "extends = 'd6'\ninputs.bonus = 1");
    desk.write("house/more/mine.toml", "extends = '../base.toml'");
    desk.ok("compare d6:bonus=1 house/more/mine.toml --hd 2 --engine exact --tolerance 0 --check");
}

#[test]
fn check_warns_of_what_is_never_used() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        "extends = 'd6'\ninputs.faith = 1\n[[outcome]]\nname = 'awe'\nbefore = 'fail'\nwhen = 'roll > 6'",
    );
    let run = desk.run("rules check mine.toml --hd 1");
    ["`faith`", "`awe`"]
        .iter()
        .for_each(|name| says(&run.err, name));
    says(&run.out, "2 warnings");
}
