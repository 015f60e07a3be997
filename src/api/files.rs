//! The files that a question brings with it. The core reads no others.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Files(BTreeMap<PathBuf, Contents>);

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Contents {
    Text(String),
    Bytes(Vec<u8>),
}

impl Files {
    pub fn insert(&mut self, path: &Path, bytes: Vec<u8>) {
        let contents = String::from_utf8(bytes).map_or_else(
            |not_text| Contents::Bytes(not_text.into_bytes()),
            Contents::Text,
        );
        self.0.insert(path.into(), contents);
    }

    pub fn read(&self, path: &Path) -> io::Result<&[u8]> {
        match self.0.get(path) {
            Some(Contents::Text(text)) => Ok(text.as_bytes()),
            Some(Contents::Bytes(bytes)) => Ok(bytes),
            None => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "there is no such file here",
            )),
        }
    }
}
