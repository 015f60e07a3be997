//! Where rules come from: the built-in ones, files, and the chain of `extends`.

use std::cell::Cell;
use std::path::Path;

use super::Rule;
use super::field::{AllKeys, Field};
use super::read::require_known_format;
use crate::encoding;
use crate::error::{Error, Result, Span};

pub const MOST_BYTES: u64 = 1 << 20;
const MOST_EXTENDS: usize = 16;

type ReadFile<'a> = &'a dyn Fn(&Path) -> std::io::Result<Vec<u8>>;

/// The files that extend the one being read.
#[derive(Default)]
struct Heirs<'a> {
    paths: Vec<&'a Path>,
    keys: AllKeys,
}

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../rules/", $name, ".toml")))),*] };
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

impl Rule {
    /// A rule that comes with turnodds, such as `d6`, `d20` or `percentile`.
    pub fn built_in(name: &str) -> Result<Self> {
        built_in(name)?.finish(name)
    }

    /// Reads a rule file's text. It may extend a built-in rule, but name no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        extend(Path::new(name), text, &no_files, Heirs::default())?.finish(name)
    }

    /// The same, with any slips taken literally. Random rules are full of them.
    #[cfg(test)]
    pub(crate) fn literal(name: &str, text: &str) -> Result<Self> {
        extend(Path::new(name), text, &no_files, Heirs::default())?.validated(name)
    }

    /// Reads a rule file, and the files that it names, through a function such as
    /// `|path| std::fs::read(path)`.
    pub fn load(
        path: impl AsRef<Path>,
        read: impl Fn(&Path) -> std::io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        extend(path, &read_text(path, &read)?, &read, Heirs::default())?.finish(&name)
    }
}

fn no_files(_: &Path) -> std::io::Result<Vec<u8>> {
    Err(std::io::Error::other("this rule was not read from a file"))
}

fn built_in(name: &str) -> Result<Rule> {
    let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| *known == name) else {
        return Err(Error::new(format!("there is no built-in rule `{name}`"))
            .note("the name of a rule file ends in .toml")
            .suggest(name, BUILT_IN.iter().map(|(name, _)| name)));
    };
    let label = format!("built-in rule {name}");
    let mut rule = extend(Path::new(&label), text, &no_files, Heirs::default())?;
    rule.is_adapted = false;
    rule.supplied = rule.files.clone();
    Ok(rule)
}

fn read_text(path: &Path, read: ReadFile) -> Result<String> {
    let name = path.display().to_string();
    let bytes = read(path).map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
    within_limit(&name, bytes.len())?;
    Ok(encoding::decode(&name, &bytes)?
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

fn within_limit(name: &str, bytes: usize) -> Result<()> {
    if bytes as u64 > MOST_BYTES {
        return Err(Error::new(format!(
            "{name} passes the limit of 1 MiB for a rule file"
        )));
    }
    Ok(())
}

/// Reads `text` over the rule that it extends.
fn extend(path: &Path, text: &str, read: ReadFile, heirs: Heirs) -> Result<Rule> {
    let name = path.display().to_string();
    within_limit(&name, text.len())?;
    let span = Span::as_seen(name, text);
    let file = Field::parse(&span, &heirs.keys)?;
    let folder = path.parent().unwrap_or(path);
    require_known_format(&file)?;
    let mut rule = match file.get("extends") {
        None => Rule::default(),
        Some(field) => {
            let heirs = Heirs {
                paths: [&heirs.paths[..], &[path]].concat(),
                keys: heirs.keys,
            };
            parent(field.path()?, folder, read, heirs).map_err(|error| error.at(&field.span))?
        }
    };
    let table_bytes = Cell::new(0);
    rule.read(&file, &|name| {
        let text = read_text(&folder.join(name), read)?;
        table_bytes.update(|bytes| bytes + text.len());
        within_limit("the sum of the tables' files", table_bytes.get())?;
        Ok(text)
    })?;
    rule.files.push(span);
    Ok(rule)
}

fn parent(name: &str, folder: &Path, read: ReadFile, heirs: Heirs) -> Result<Rule> {
    let path = folder.join(name);
    if heirs.paths.contains(&&*path) {
        let circle = heirs.paths.iter().copied().chain([&*path]);
        let circle: Vec<_> = circle.map(|path| path.display().to_string()).collect();
        return Err(Error::new(format!(
            "`extends` goes in a circle: {}",
            circle.join(" → ")
        )));
    }
    if heirs.paths.len() > MOST_EXTENDS {
        let cause = format!("the chain of `extends` passes the limit of {MOST_EXTENDS}");
        return Err(Error::new(cause).note("files that extend each other in a circle do this too"));
    }
    if name.to_lowercase().ends_with(".toml") {
        extend(&path, &read_text(&path, read)?, read, heirs)
    } else {
        built_in(name)
    }
}
