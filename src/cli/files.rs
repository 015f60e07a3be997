//! Reading files within a limit, and replacing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::{NamedTempFile, TempPath};

use crate::error::{Error, Result};

/// Every file that this run has read, so that none is overwritten.
static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Stops one byte past the limit, which is enough for the caller to refuse it.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    READ.lock()
        .unwrap_or_else(|it| it.into_inner())
        .extend(path.canonicalize());
    Ok(bytes)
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
    crate::render::page::missing("", Some(&bytes))
        .map_err(|error| error.about(&path.display().to_string()))?;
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

/// A file's next contents, kept beside it until they are whole.
pub struct Draft<T = NamedTempFile> {
    path: PathBuf,
    temporary: T,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        let failed = cannot("write", path);
        // A link stays a link, and what it points to is replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        if READ
            .lock()
            .unwrap_or_else(|it| it.into_inner())
            .contains(&target)
        {
            return Err(
                Error::new(format!("{} is one of this run's inputs", path.display()))
                    .help("write to another file"),
            );
        }
        let permissions = match fs::metadata(&target) {
            Ok(old) if old.is_dir() => return Err(failed(io::ErrorKind::IsADirectory.into())),
            Ok(old) if old.permissions().readonly() => {
                return Err(failed(io::Error::other("it is read-only")));
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(failed(cause)),
            Err(_)
                if path
                    .as_os_str()
                    .to_string_lossy()
                    .ends_with(std::path::is_separator) =>
            {
                return Err(failed(io::Error::other("it names a folder")));
            }
            old => old.ok().map(|old| old.permissions()),
        };
        // `File::create_new` gives the usual permissions, where `tempfile`'s own are private.
        let temporary = tempfile::Builder::new()
            .prefix(".turnodds-")
            .suffix(".tmp")
            .make_in(folder_of(&target), |it| File::create_new(it));
        let temporary = temporary.map_err(&failed)?;
        permissions
            .map(|it| temporary.as_file().set_permissions(it))
            .transpose()
            .map_err(failed)?;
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
        io::Write::write_all(&mut draft.file(), bytes).map_err(cannot("write", path))?;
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

/// Refuses, before any long work, a file that could not be written or that must not be replaced.
pub fn check_new(path: &Path, may_replace: bool) -> Result<()> {
    if !may_replace && path.symlink_metadata().is_ok() {
        return Err(Error::new(format!("{} already exists", path.display()))
            .help("choose another name, or give --force"));
    }
    Draft::new(path).map(drop)
}
