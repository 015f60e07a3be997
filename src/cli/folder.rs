//! The report's folder, in which only the report's own files are ever replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_128;

use super::draft::{self, Draft};
use super::files::{cannot, folder_of};
use crate::error::{Error, Result};
use crate::text::listed;

/// A line for each file that a report wrote, with a hash that tells whether it was edited since.
const MANIFEST: &str = ".turnodds-report";

pub struct Folder<'a> {
    pub path: &'a Path,
    pub force: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Written {
    hash: String,
    name: String,
}

impl Written {
    fn of(name: &str, bytes: &[u8]) -> Self {
        Self {
            hash: format!("{:032x}", xxh3_128(bytes)),
            name: name.into(),
        }
    }
}

/// Folders that this run has made. Those still empty when it is dropped are removed again.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make(&mut self, folder: &Path) -> Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        self.0.splice(0..0, missing.map(PathBuf::from));
        fs::create_dir_all(folder).map_err(cannot("write to the folder", folder))
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            _ = fs::remove_dir(folder);
        }
    }
}

impl Folder<'_> {
    /// Sees that all these files can and may be written, and leaves no trace.
    pub fn vet(&self, names: &[String]) -> Result<()> {
        self.prepare(names.iter().map(String::as_str).collect())
            .map(drop)
    }

    /// Nothing is replaced until every file is on the disk. Gives the names left from other reports.
    pub fn write(&self, files: &[(String, Vec<u8>)]) -> Result<BTreeSet<String>> {
        let files: BTreeMap<&str, &[u8]> = files
            .iter()
            .map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
            .collect();
        let _new_folders = self.prepare(files.keys().copied().collect())?;
        let folders: BTreeSet<PathBuf> = files
            .keys()
            .map(|name| folder_of(&self.path.join(name)).into())
            .collect();
        folders
            .iter()
            .for_each(|folder| draft::remove_abandoned(folder));

        let new: BTreeSet<Written> = files
            .iter()
            .map(|(name, bytes)| Written::of(name, bytes))
            .collect();
        let old = self.manifest();
        let mut left = old.clone();
        left.retain(|file| {
            !files.contains_key(file.name.as_str()) && self.path.join(&file.name).exists()
        });
        // A run that is killed part of the way leaves some old files and some new, all listed.
        let mut drafts = vec![self.draft_manifest(&old | &new)?];
        for (name, bytes) in &files {
            drafts.push(Draft::of(&self.path.join(name), bytes)?);
        }
        drafts.push(self.draft_manifest(&left | &new)?);
        drafts.into_iter().try_for_each(Draft::replace)?;
        Ok(left.into_iter().map(|file| file.name).collect())
    }

    fn prepare(&self, names: Vec<&str>) -> Result<NewFolders> {
        let manifest = self.manifest();
        let is_foreign = |name: &&&str| match fs::read(self.path.join(name)) {
            Ok(bytes) => !manifest.contains(&Written::of(name, &bytes)),
            Err(cause) => !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
        };
        let foreign: Vec<_> = names.iter().filter(is_foreign).collect();
        if !self.force && !foreign.is_empty() {
            let cause = format!(
                "{} already holds {}, which no report wrote or which has been edited",
                self.path.display(),
                listed(foreign)
            );
            return Err(Error::new(cause)
                .help("choose another folder with --out, or give --force to overwrite"));
        }
        let mut new_folders = NewFolders::default();
        for name in names.into_iter().chain([MANIFEST]) {
            let path = self.path.join(name);
            new_folders.make(folder_of(&path))?;
            draft::vet_new(&path, true)?;
        }
        Ok(new_folders)
    }

    fn manifest(&self) -> BTreeSet<Written> {
        let text = fs::read_to_string(self.path.join(MANIFEST)).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        lines
            .map(|(hash, name)| Written {
                hash: hash.into(),
                name: name.into(),
            })
            .collect()
    }

    fn draft_manifest(&self, files: BTreeSet<Written>) -> Result<Draft<TempPath>> {
        let text: String = files
            .iter()
            .map(|file| format!("{} {}\n", file.hash, file.name))
            .collect();
        Draft::of(&self.path.join(MANIFEST), text.as_bytes())
    }
}
