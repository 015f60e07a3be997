//! Gathering from the disk the files that a question names.

use std::cell::RefCell;
use std::path::Path;

use super::files::{self, cannot};
use crate::api::{
    CLASSIC, Files, GridChoice, MOST_BESTIARY_BYTES, MOST_RULE_BYTES, Spec, is_rule_file,
};
use crate::error::{Error, Result};

pub fn for_question<'a>(
    specs: impl IntoIterator<Item = &'a String>,
    grid: &GridChoice,
) -> Result<Files> {
    let mut files = rules(specs)?;
    bestiary(grid, &mut files)?;
    Ok(files)
}

pub fn bestiary(grid: &GridChoice, files: &mut Files) -> Result<()> {
    let Some(path) = grid.creatures.path() else {
        return Ok(());
    };
    spreadsheet(path, files)
        .map_err(|error| error.suggest_nearest(&path.to_string_lossy(), [CLASSIC]))
}

pub fn spreadsheet(path: &Path, gathered: &mut Files) -> Result<()> {
    let bytes = files::read(path, MOST_BESTIARY_BYTES).map_err(cannot("read", path))?;
    gathered.insert(path, bytes);
    Ok(())
}

/// The files of these rules. Only reading a rule shows which others it names.
pub fn rules<'a>(specs: impl IntoIterator<Item = &'a String>) -> Result<Files> {
    let files = RefCell::default();
    for spec in specs {
        load(&Spec::parse(spec)?, &files)?;
    }
    Ok(files.into_inner())
}

/// The same, but a mistake within a file is left for the question to find. One in the command,
/// such as a name that no rule has, is still refused.
pub fn despite_mistakes(specs: &[String]) -> Result<Files> {
    let files: RefCell<Files> = RefCell::default();
    for spec in specs {
        let spec = Spec::parse(spec)?;
        if let Err(error) = load(&spec, &files) {
            let is_there = files.borrow().read(spec.source.as_ref()).is_ok();
            if !is_there || load(&Spec::parse(spec.source)?, &files).is_ok() {
                return Err(error);
            }
        }
    }
    Ok(files.into_inner())
}

fn load(spec: &Spec, gathered: &RefCell<Files>) -> Result<()> {
    let read = |path: &Path| {
        let bytes = files::read(path, MOST_RULE_BYTES)?;
        gathered.borrow_mut().insert(path, bytes.clone());
        Ok(bytes)
    };
    let loaded = spec.load(read).map(drop);
    loaded.map_err(|error| with_likely_file(error, spec.source))
}

/// Windows hides the endings of names, so people type too little of one, or too much.
fn with_likely_file(error: Error, source: &str) -> Error {
    let with_extension = format!("{source}.toml");
    if Path::new(&with_extension).is_file() {
        return error.help(format!("did you mean the file `{with_extension}`?"));
    }
    let meant = source
        .strip_suffix(".txt")
        .filter(|name| is_rule_file(name));
    match files::saved_by_notepad(Path::new(meant.unwrap_or(&with_extension))) {
        Some(cause) => error.help(cause.to_string()),
        None => error,
    }
}
