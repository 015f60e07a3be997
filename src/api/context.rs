//! A question while it is being answered: its files, and the shell that waits for it.

use std::path::Path;

use super::files::Files;
use crate::error::{Error, Result, Severity};
use crate::present::comparison;
use crate::progress::{Progress, Watcher};
use crate::study::cross_check::CrossCheck;
use crate::study::limits::MOST_CELLS;
use crate::study::options::Options;

/// What the core needs of the command line, or of a page.
pub trait Shell: Watcher {
    /// A warning or a note. Those about the input come before any long work.
    fn tell(&self, message: Error);

    /// The long work starts.
    fn expect(&self, workload: Workload);

    /// A shell with little memory may lower the limit on a grid.
    fn most_cells(&self) -> usize {
        MOST_CELLS as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub cells: usize,
    /// The units of progress that each makes: its trials, or else 1.
    pub units_per_cell: u64,
    /// Whether trials are run even where a cell can be solved.
    pub simulates: bool,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub files: &'a Files,
    pub shell: &'a dyn Shell,
}

impl<'a> Context<'a> {
    /// Its name for messages, and its bytes.
    pub(super) fn file(&self, path: &Path) -> Result<(String, &'a [u8])> {
        let name = path.display().to_string();
        match self.files.read(path) {
            Ok(bytes) => Ok((name, bytes)),
            Err(cause) => Err(Error::new(format!("cannot read {name}: {cause}"))),
        }
    }

    pub(super) fn warn(&self, warning: Error) {
        self.shell.tell(warning.with_severity(Severity::Warning));
    }

    pub(super) fn warn_of_each(&self, warnings: impl IntoIterator<Item = Error>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub(super) fn note(&self, notes: &[String]) {
        for note in notes {
            self.shell
                .tell(Error::new(note).with_severity(Severity::Note));
        }
    }

    /// Announces work on this many cells.
    pub(super) fn start(&self, cells: usize, options: &Options) -> Progress<'a> {
        self.shell.expect(Workload {
            cells,
            units_per_cell: options.work(),
            simulates: options.always_simulates(),
        });
        Progress::new(self.shell)
    }

    pub(super) fn warn_of_disagreement(&self, cross_check: &CrossCheck) {
        const SHOWN: usize = 10;
        for disagreement in cross_check.disagreements.iter().take(SHOWN) {
            let disagreement = comparison::disagreement(disagreement);
            self.warn(Error::new(format!(
                "the engines disagree by more than chance explains: {disagreement}"
            )));
        }
    }
}
