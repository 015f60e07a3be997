//! Replacing files whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::{NamedTempFile, TempPath};

use super::files::{cannot, folder_of, was_read};
use crate::error::{Error, Result};

const PREFIX: &str = ".turnodds-";
const SUFFIX: &str = ".tmp";

/// Every draft that this run has begun.
static BEGUN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file's next contents, kept beside it until they are whole.
pub struct Draft<T = NamedTempFile> {
    path: PathBuf,
    temporary: T,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let failed = cannot("write", path);
        let target = behind_links(path);
        if was_read(&target) {
            return Err(
                Error::new(format!("{} is one of this run's inputs", path.display()))
                    .help("write to another file"),
            );
        }
        let permissions = permissions_to_keep(&target).map_err(&failed)?;
        let mut begun = BEGUN.lock().unwrap_or_else(PoisonError::into_inner);
        // `File::create_new` gives the usual permissions, where `tempfile`'s own are private.
        let temporary = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder_of(&target), |name| File::create_new(name))
            .map_err(&failed)?;
        begun.push(temporary.path().into());
        if let Some(permissions) = permissions {
            temporary
                .as_file()
                .set_permissions(permissions)
                .map_err(failed)?;
        }
        Ok(Self {
            path: target,
            temporary,
        })
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Once this succeeds, the contents are on the disk.
    pub fn close(self) -> Result<Draft<TempPath>> {
        self.file()
            .sync_all()
            .map_err(cannot("write", &self.path))?;
        Ok(Draft {
            path: self.path,
            temporary: self.temporary.into_temp_path(),
        })
    }

    pub fn of(path: &Path, bytes: &[u8]) -> Result<Draft<TempPath>> {
        let draft = Self::new(path)?;
        draft
            .file()
            .write_all(bytes)
            .map_err(cannot("write", path))?;
        draft.close()
    }
}

impl Draft<TempPath> {
    pub fn replace(self) -> Result<()> {
        self.temporary
            .persist(&self.path)
            .map_err(|failure| cannot("write", &self.path)(failure.error))
    }
}

/// A link stays a link, and what it points to is written, whether or not that exists yet.
fn behind_links(path: &Path) -> PathBuf {
    // A circle of links is then reported when the file is opened.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => break,
        }
    }
    path.canonicalize().unwrap_or(path)
}

/// `None` for a new file.
fn permissions_to_keep(path: &Path) -> io::Result<Option<Permissions>> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(old) => Ok(Some(old.permissions())),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        Err(_) if names_folder => Err(io::Error::other("it names a folder")),
        Err(_) => Ok(None),
    }
}

/// Refuses, before any long work, a file that could not be written or that must not be replaced.
pub fn vet_new(path: &Path, may_replace: bool) -> Result<()> {
    if !may_replace && path.symlink_metadata().is_ok() {
        return Err(Error::new(format!("{} already exists", path.display()))
            .help("choose another name, or give --force"));
    }
    Draft::new(path).map(drop)
}

/// Ctrl-C runs no destructors.
pub fn remove_all_when_interrupted() {
    const INTERRUPTED: i32 = 130;
    // Without the handler, a draft may be left for the next report to remove.
    _ = ctrlc::set_handler(|| {
        let begun = BEGUN.lock().unwrap_or_else(PoisonError::into_inner);
        for path in begun.iter() {
            _ = fs::remove_file(path);
        }
        std::process::exit(INTERRUPTED);
    });
}

/// Removes the drafts that runs which were killed have left in a folder.
pub fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) {
            _ = fs::remove_file(entry.path());
        }
    }
}
