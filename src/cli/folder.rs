//! The report's folder, in which only the report's own files are ever replaced.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use super::files::{Draft, cannot};
use crate::error::{Error, Result};
use crate::text::listed;

/// A line for each file that a report wrote, with a hash that tells whether it was edited since.
const MANIFEST: &str = ".turnodds-report";

pub struct Folder<'a> {
    pub path: &'a Path,
    pub force: bool,
}

fn line(name: &str, bytes: &[u8]) -> String {
    format!("{:032x} {name}", xxh3_128(bytes))
}

fn name_in(line: &str) -> &str {
    line.split_once(' ').map_or("", |(_, name)| name)
}

impl Folder<'_> {
    fn manifest(&self) -> BTreeSet<String> {
        fs::read_to_string(self.path.join(MANIFEST))
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }

    /// Sees that all these files can and may be written.
    pub fn check<'n>(&self, names: impl IntoIterator<Item = &'n str> + Clone) -> Result<()> {
        let manifest = self.manifest();
        let is_foreign = |name: &&str| match fs::read(self.path.join(name)) {
            Ok(bytes) => !manifest.contains(&line(name, &bytes)),
            Err(cause) => !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
        };
        let foreign: Vec<&str> = names
            .clone()
            .into_iter()
            .filter(|name| !self.force && is_foreign(name))
            .collect();
        if !foreign.is_empty() {
            let cause = format!(
                "{} already holds {}, which no report wrote or which has been edited",
                self.path.display(),
                listed(foreign)
            );
            return Err(Error::new(cause)
                .help("choose another folder with --out, or give --force to overwrite"));
        }
        names.into_iter().chain([MANIFEST]).try_for_each(|name| {
            let path = self.path.join(name);
            let folder = path.parent().unwrap_or(self.path);
            fs::create_dir_all(folder).map_err(cannot("write to the folder", folder))?;
            Draft::new(&path).map(drop)
        })
    }

    /// Nothing is replaced until every file is on the disk. Gives the names left from other reports.
    pub fn write(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<String>> {
        self.check(files.iter().map(|(name, _)| name.as_str()))?;
        let drafts = files
            .iter()
            .map(|(name, bytes)| Draft::of(&self.path.join(name), bytes))
            .collect::<Result<Vec<_>>>()?;
        let (old, new) = (
            self.manifest(),
            files
                .iter()
                .map(|(name, bytes)| line(name, bytes))
                .collect::<BTreeSet<_>>(),
        );
        let is_left = |line: &String| {
            files.iter().all(|(name, _)| name != name_in(line))
                && self.path.join(name_in(line)).exists()
        };
        let left: BTreeSet<String> = old.iter().filter(|line| is_left(line)).cloned().collect();
        let manifest = |lines: &BTreeSet<String>| {
            let text: String = lines.union(&new).map(|line| format!("{line}\n")).collect();
            Draft::of(&self.path.join(MANIFEST), text.as_bytes())
        };
        // A run that is killed part of the way leaves some old files and some new, all listed.
        let (meanwhile, afterwards) = (manifest(&old)?, manifest(&left)?);
        [meanwhile]
            .into_iter()
            .chain(drafts)
            .chain([afterwards])
            .try_for_each(Draft::replace)?;
        Ok(
            BTreeSet::from_iter(left.iter().map(|line| name_in(line).to_string()))
                .into_iter()
                .collect(),
        )
    }
}
