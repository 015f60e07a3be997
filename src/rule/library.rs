//! Where rules come from: the built-in ones, files, and the chain of `extends`.

use std::cell::Cell;
use std::path::Path;

use super::Rule;
use super::field::Field;
use crate::error::{Error, Place, Result};
use crate::text;

pub const MOST_BYTES: u64 = 1 << 20;
const MOST_EXTENDS: usize = 16;

pub type ReadFile<'a> = &'a dyn Fn(&Path) -> std::io::Result<Vec<u8>>;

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
    "srd5"
];

/// Errors name a built-in rule's text with this before its name.
pub const BUILT_IN_PREFIX: &str = "built-in rule ";

pub fn built_in(name: &str) -> Result<Rule> {
    let names = BUILT_IN.iter().map(|(name, _)| name);
    let (_, text) = BUILT_IN
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| {
            Error::new(format!("there is no built-in rule `{name}`"))
                .note("the name of a rule file ends in .toml")
                .suggest(name, names)
        })?;
    let no_files = |_: &Path| Err(std::io::ErrorKind::NotFound.into());
    from_text(
        Path::new(&format!("{BUILT_IN_PREFIX}{name}")),
        text,
        &no_files,
    )
}

pub fn from_file(path: &Path, read: ReadFile) -> Result<Rule> {
    from_text(path, &read_text(path, read)?, read)
}

pub fn from_text(path: &Path, text: &str, read: ReadFile) -> Result<Rule> {
    extend(path, text, read, &[])
}

pub fn read_text(path: &Path, read: ReadFile) -> Result<String> {
    let name = path.display().to_string();
    let bytes = read(path).map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
    within_limit(&name, bytes.len())?;
    Ok(text::decode(&name, &bytes)?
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

/// `heirs` are the files that extend this one.
fn extend(path: &Path, text: &str, read: ReadFile, heirs: &[&Path]) -> Result<Rule> {
    let name = path.display().to_string();
    within_limit(&name, text.len())?;
    let place = Place::whole(name, text);
    let file = Field::parse(&place)?;
    let folder = path.parent().unwrap_or(path);
    super::read::format(&file)?;
    let mut rule = match file.get("extends") {
        None => Rule::default(),
        Some(field) => {
            let heirs = [heirs, &[path]].concat();
            parent(field.text()?, folder, read, &heirs).map_err(|error| error.at(&field.place))?
        }
    };
    let table_bytes = Cell::new(0);
    rule.read(&file, &|name| {
        let text = read_text(&folder.join(name), read)?;
        table_bytes.update(|bytes| bytes + text.len());
        within_limit("the sum of the tables' files", table_bytes.get()).map(|()| text)
    })?;
    rule.files.push(place.clone());
    Ok(rule)
}

fn parent(name: &str, folder: &Path, read: ReadFile, heirs: &[&Path]) -> Result<Rule> {
    let path = folder.join(name);
    if heirs.contains(&&*path) {
        let circle = heirs.iter().copied().chain([&*path]);
        let circle: Vec<_> = circle.map(|path| path.display().to_string()).collect();
        return Err(Error::new(format!(
            "`extends` goes in a circle: {}",
            circle.join(" → ")
        )));
    }
    if heirs.len() > MOST_EXTENDS {
        let cause = format!("the chain of `extends` passes the limit of {MOST_EXTENDS}");
        return Err(Error::new(cause).note("files that extend each other in a circle do this too"));
    }
    if name.to_lowercase().ends_with(".toml") {
        extend(&path, &read_text(&path, read)?, read, heirs)
    } else {
        built_in(name)
    }
}
