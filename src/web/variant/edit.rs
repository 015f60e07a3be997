//! Changes to what sets a variant apart. Each leaves the rest of its text as it is.

use serde::Deserialize;

use super::{AGAINST, INPUTS, PLUS_AGAINST, VALUE_KEYS};
use crate::error::Result;
use crate::rule::file::{FileSlot, RuleFile, Section};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum VariantEdit {
    Retitle {
        title: String,
    },
    /// Takes a key out, so that the parent's holds again. An outcome goes by its name.
    PutBack {
        path: Vec<String>,
    },
    /// With no text, the input follows the parent again.
    SetInput {
        name: String,
        /// The one kind of creature that it holds for. A number is then added to the usual one.
        kind: Option<String>,
        text: String,
        /// Whether the text is one of a list of words, and so no formula.
        is_choice: bool,
    },
}

impl VariantEdit {
    pub fn apply(&self, text: &str) -> Result<String> {
        let mut file = RuleFile::parse(text)?;
        match self {
            Self::Retitle { title } => {
                file.set(&FileSlot::new(Section::Top, "", "title"), title)?
            }
            Self::PutBack { path } => file.prune(&Vec::from_iter(path.iter().map(String::as_str))),
            Self::SetInput {
                name,
                kind,
                text,
                is_choice,
            } => {
                let text = match is_choice {
                    true => text.trim().into(),
                    false => text.trim().replace('−', "-"),
                };
                match kind {
                    Some(kind) => set_against(&mut file, name, kind, &text, *is_choice)?,
                    None => set_value(&mut file, name, &text, *is_choice)?,
                }
                file.shorten(Section::Inputs, name);
            }
        }
        Ok(file.to_string())
    }
}

fn set_value(file: &mut RuleFile, name: &str, text: &str, is_choice: bool) -> Result<()> {
    if text.is_empty() {
        for key in VALUE_KEYS {
            file.prune(&[INPUTS, name, key]);
        }
        return Ok(());
    }
    let is_plain = is_choice || text.parse::<i64>().is_ok() || text.parse::<bool>().is_ok();
    let key = if is_plain { "default" } else { "formula" };
    file.set(&FileSlot::new(Section::Inputs, name, key), text)
}

fn set_against(
    file: &mut RuleFile,
    name: &str,
    kind: &str,
    text: &str,
    is_choice: bool,
) -> Result<()> {
    for key in [AGAINST, PLUS_AGAINST] {
        file.prune(&[INPUTS, name, key, kind]);
    }
    if text.is_empty() {
        return Ok(());
    }
    let key = if is_choice { AGAINST } else { PLUS_AGAINST };
    file.set_within(&FileSlot::new(Section::Inputs, name, key), kind, text)
}
