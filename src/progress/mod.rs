//! How long work tells of itself, and is stopped.

mod executor;

use crate::error::{Error, Result};
pub use executor::{Executor, Job, PackedCell, SweepId};

/// A shell's view of work in hand. Any thread may call it.
pub trait Watcher: Sync {
    /// Some more units of work are done: trials, or cells where nothing is simulated.
    fn advance(&self, units: u64);

    /// Whether the user has asked for the work to stop.
    fn is_stopped(&self) -> bool {
        false
    }

    /// Without one, a sweep's cells are worked out on every core, and then forgotten.
    fn executor(&self) -> Option<&dyn Executor> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Progress<'a> {
    watcher: Option<&'a dyn Watcher>,
    is_counted: bool,
}

impl<'a> Progress<'a> {
    pub const UNWATCHED: Self = Self {
        watcher: None,
        is_counted: false,
    };

    pub fn new(watcher: &'a dyn Watcher) -> Self {
        Self {
            watcher: Some(watcher),
            is_counted: true,
        }
    }

    /// For side work, which is no part of the expected total but can still be stopped.
    pub fn uncounted(self) -> Self {
        Self {
            is_counted: false,
            ..self
        }
    }

    pub fn executor(self) -> Option<&'a dyn Executor> {
        self.watcher?.executor()
    }

    /// Fails if the work is to stop.
    pub fn advance(self, units: u64) -> Result<()> {
        let Some(watcher) = self.watcher else {
            return Ok(());
        };
        if self.is_counted {
            watcher.advance(units);
        }
        if watcher.is_stopped() {
            return Err(Error::stopped());
        }
        Ok(())
    }
}
