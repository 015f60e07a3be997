//! Each file in `tests/broken` is refused with the message of its name in `tests/broken/messages`.
//!
//! `INSTA_UPDATE=always cargo test broken` writes the messages anew.

use std::io::ErrorKind;

use turnodds::{Options, Rule, sweep};

use crate::support::{grid, in_project};

#[test]
fn each_broken_rule_has_its_message() {
    let folder = in_project("tests/broken");
    let entries = std::fs::read_dir(&folder).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    assert!(!paths.is_empty());
    for path in paths {
        // The system's own words for a missing file differ from one system to the next.
        let read = |file: &std::path::Path| {
            std::fs::read(folder.join(file)).map_err(|_| ErrorKind::NotFound.into())
        };
        let table = Rule::load(path.file_name().unwrap(), read)
            .and_then(|rule| sweep(&[rule], &grid("level=1..4 hd=1..3"), &Options::default()));
        let Err(error) = table else {
            panic!("{} was accepted", path.display())
        };
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../broken/messages");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.set_input_file(&path);
        settings
            .bind(|| insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), error));
    }
}
