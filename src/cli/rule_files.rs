//! Rule files on the disk.

use std::cell::RefCell;
use std::path::{MAIN_SEPARATOR, Path};

use super::draft;
use super::files::{self, cannot, folder_of};
use crate::api::{Files, MOST_RULE_BYTES, Spec, is_rule_file};
use crate::error::{Error, Result};

/// The files of these rules. Only reading a rule shows which others it names.
pub fn gather<'a>(specs: impl IntoIterator<Item = &'a String>) -> Result<Files> {
    let files = RefCell::default();
    for spec in specs {
        load(&Spec::parse(spec)?, &files)?;
    }
    Ok(files.into_inner())
}

/// The same, but a mistake within a file is left for the question to find. One in the command,
/// such as a name that no rule has, is still refused.
pub fn gather_despite_mistakes(specs: &[String]) -> Result<Files> {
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

/// What a new file at `path` is to call this rule's file, if it has one.
pub fn name_from(spec: &str, path: &Path) -> Result<Option<String>> {
    let source = Spec::parse(spec)?.source;
    if !is_rule_file(source) {
        return Ok(None);
    }
    let whole = |path: &Path| path.canonicalize().map_err(cannot("find", path));
    let source = Path::new(source);
    let source = whole(folder_of(source))?.join(source.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&source, whole(folder_of(path))?).unwrap_or(source);
    Ok(Some(
        relative.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
    ))
}

/// For a rule file that is about to be written.
pub fn vet_new(path: &Path, may_replace: bool) -> Result<()> {
    if !is_rule_file(&path.to_string_lossy()) {
        return Err(Error::new(format!(
            "{}: the name of a rule file ends in .toml",
            path.display()
        )));
    }
    draft::vet_new(path, may_replace)
}
