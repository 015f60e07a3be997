//! Rule files that are to be written.

use std::path::{MAIN_SEPARATOR, Path};

use super::draft;
use super::files::{cannot, folder_of};
use crate::api::{Spec, is_rule_file};
use crate::error::{Error, Result};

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
