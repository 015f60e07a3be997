//! Reading the user's files, within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, Result};

/// Every file that this run has read, so that none is overwritten.
static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Stops one byte past the limit, which is enough for the caller to refuse it.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| saved_by_notepad(path).unwrap_or(cause))?;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    READ.lock()
        .unwrap_or_else(PoisonError::into_inner)
        .extend(path.canonicalize());
    Ok(bytes)
}

/// Notepad adds `.txt` to a name, and Windows then hides it.
pub fn saved_by_notepad(path: &Path) -> Option<io::Error> {
    let with_txt = path.with_added_extension("txt");
    (!path.exists() && with_txt.is_file()).then(|| {
        io::Error::other(format!(
            "it was saved as {}, since Notepad adds .txt. Rename it to {}, or save it again with \"Save as type\" set to \"All files\"",
            with_txt.display(),
            path.display()
        ))
    })
}

/// `path` is canonical.
pub fn was_read(path: &Path) -> bool {
    let read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    read.iter().any(|input| input == path)
}

pub fn font(path: &Path) -> Result<Vec<u8>> {
    const MOST_BYTES: u64 = 128 << 20;
    let bytes = read(path, MOST_BYTES).map_err(cannot("read", path))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(Error::new(format!(
            "{} passes the limit of 128 MiB for a font",
            path.display()
        )));
    }
    // One that cannot be read is refused now, before any long work.
    crate::render::page::vet_font(&bytes)
        .map_err(|error| error.about(path.display().to_string()))?;
    Ok(bytes)
}

pub fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| {
        // A temporary file's name, which `tempfile` adds, would only confuse.
        let cause = cause.to_string();
        Error::new(format!(
            "cannot {verb} {}: {}",
            path.display(),
            cause.split(" at path ").next().unwrap_or_default()
        ))
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
