//! The files that a rule is made of: its own, and the chain that it `extends`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::TomlField;
use crate::encoding;
use crate::error::{Error, Result, Span};

pub const MOST_BYTES: u64 = 1 << 20;
const MOST_EXTENDS: usize = 16;
const FORMAT: i64 = 1;

pub type ReadFile<'a> = &'a dyn Fn(&Path) -> std::io::Result<Vec<u8>>;

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../rules/", $name, ".toml")))),*] };
}

pub const BUILT_IN: &[(&str, &str)] = embed![
    "d6",
    "d20",
    "percentile",
    "d6-control",
    "d20-control",
    "acks",
    "bx",
    "osric",
    "srd35",
    "srd5",
    "srd52",
    "bfrpg",
    "dark-dungeons",
    "osric3"
];

/// One of a rule's files.
#[derive(Clone, Debug)]
pub struct FileLayer {
    /// As `extends` spells it.
    pub name: String,
    /// Its whole text.
    pub span: Span,
    pub is_built_in: bool,
    path: PathBuf,
}

/// A file and its keys.
pub(super) type ParsedLayer = (FileLayer, TomlField);

impl FileLayer {
    pub(super) fn parse(name: &str, path: &Path, text: &str) -> Result<ParsedLayer> {
        let shown = path.display().to_string();
        within_limit(&shown, text.len())?;
        let layer = Self {
            name: name.into(),
            span: Span::as_seen(shown, text),
            is_built_in: false,
            path: path.into(),
        };
        let keys = TomlField::parse(&layer.span)?;
        Ok((layer, keys))
    }

    pub(super) fn built_in(name: &str) -> Result<ParsedLayer> {
        let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == name) else {
            return Err(Error::new(format!("there is no built-in rule `{name}`"))
                .note("the name of a rule file ends in .toml")
                .suggest(name, BUILT_IN.iter().map(|(name, _)| name)));
        };
        let label = format!("built-in rule {name}");
        let (mut layer, keys) = Self::parse(name, Path::new(&label), text)?;
        layer.is_built_in = true;
        Ok((layer, keys))
    }

    /// The path of a file that this one names.
    pub(super) fn beside(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(&self.path).join(name)
    }
}

/// Adds the file that the last of `chain` extends, then the one that that extends, and so on.
pub(super) fn follow(chain: &mut Vec<ParsedLayer>, read: ReadFile) -> Result<()> {
    while let Some((heir, keys)) = chain.last() {
        require_known_format(keys)?;
        let Some(field) = keys.get("extends") else {
            break;
        };
        let name = field.path()?;
        let path = heir.beside(name);
        let parent = require_end(chain, &path).and_then(|()| {
            if name.to_lowercase().ends_with(".toml") {
                FileLayer::parse(name, &path, &read_text(&path, read)?)
            } else {
                FileLayer::built_in(name)
            }
        });
        let parent = parent.map_err(|error| error.at(&field.span))?;
        chain.push(parent);
    }
    Ok(())
}

/// A file with no `format` is of format 1, for good.
fn require_known_format(keys: &TomlField) -> Result<()> {
    match keys.get("format") {
        Some(field) if field.number()? != FORMAT.into() => {
            let cause = format!("this version of turnodds reads rule files of format {FORMAT}");
            let error = field.span.error(cause);
            Err(error.help("a newer turnodds may read this one"))
        }
        _ => Ok(()),
    }
}

/// Refuses to go on to `next`, if the chain might then never end.
fn require_end(chain: &[ParsedLayer], next: &Path) -> Result<()> {
    let own = chain.iter().filter(|(layer, _)| !layer.is_built_in);
    let paths: Vec<&Path> = own.map(|(layer, _)| &*layer.path).collect();
    if paths.contains(&next) {
        let circle = paths.into_iter().chain([next]);
        let circle: Vec<_> = circle.map(|path| path.display().to_string()).collect();
        let cause = format!("`extends` goes in a circle: {}", circle.join(" → "));
        return Err(Error::new(cause));
    }
    if paths.len() > MOST_EXTENDS {
        let cause = format!("the chain of `extends` passes the limit of {MOST_EXTENDS}");
        return Err(Error::new(cause).note("files that extend each other in a circle do this too"));
    }
    Ok(())
}

pub fn no_files(_: &Path) -> std::io::Result<Vec<u8>> {
    Err(std::io::Error::other("this rule was not read from a file"))
}

/// Reads files from among some texts, which are known by their paths.
pub fn among(files: &BTreeMap<String, String>) -> impl Fn(&Path) -> std::io::Result<Vec<u8>> {
    |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        let (_, text) = found.ok_or(std::io::ErrorKind::NotFound)?;
        Ok(text.clone().into_bytes())
    }
}

pub fn read_text(path: &Path, read: ReadFile) -> Result<String> {
    let name = path.display().to_string();
    let bytes = read(path).map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
    within_limit(&name, bytes.len())?;
    Ok(encoding::decode(&name, &bytes)?
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

pub(super) fn within_limit(name: &str, bytes: usize) -> Result<()> {
    if bytes as u64 > MOST_BYTES {
        return Err(Error::new(format!(
            "{name} passes the limit of 1 MiB for a rule file"
        )));
    }
    Ok(())
}
