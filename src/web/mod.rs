//! The workbench's shell: the calls that its page makes, as JSON, and their replies.
//!
//! The page is in `workbench/`, where `src/core/calls.ts` has these types again.

// Only WebAssembly has a page to call this. Elsewhere it is built to be checked and tested.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

#[cfg(target_arch = "wasm32")]
mod abi;
mod ask;
mod catalogue;
mod findings;
mod form;
mod measures;
mod page;
#[cfg(test)]
mod tests;
mod workers;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::api::Question;
use crate::error::{Error, Result};
use crate::render::page::Setup;
use crate::rule::table_rows;
use form::{Edit, Form, Texts};
use page::{Page, diagnostic};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case")]
enum Call {
    /// The rules to start from, and the words that an editor offers.
    Catalogue {
        starters: Texts,
        examples: Texts,
    },
    Form {
        rule: String,
        files: Texts,
    },
    Edit {
        rule: String,
        files: Texts,
        edit: Edit,
    },
    /// What can be measured of a rule.
    Measures {
        rule: String,
        files: Texts,
    },
    /// A pasted table, as rows.
    Split {
        text: String,
    },
    /// A file's text.
    Decode {
        name: String,
        bytes: Vec<u8>,
    },
    /// An answer, for the screen.
    Show {
        question: Question,
    },
    /// A review, with the places that it is about.
    Findings {
        question: Question,
    },
    /// A sheet as it would be printed, or a chart, in SVG.
    Preview {
        question: Question,
        #[serde(default)]
        setup: Setup,
    },
    /// A table as a spreadsheet takes it from the clipboard.
    Tabs {
        question: Question,
    },
    /// An answer as a file, which is attached to the reply.
    Write {
        question: Question,
        format: String,
        #[serde(default)]
        setup: Setup,
    },
}

struct Delivery {
    json: String,
    attachment: Vec<u8>,
}

/// A worker that hands its cells over says how much is done, and attaches them.
fn reply(call: &[u8], page: &Page) -> Delivery {
    let mut attachment = Vec::new();
    let reply = serde_json::from_slice(call)
        // By way of a value, so that a refusal does not point into JSON that nobody sees.
        .and_then(serde_json::from_value::<Call>)
        .map_err(|cause| Error::new(cause.to_string()))
        .and_then(|call| call.carry_out(page, &mut attachment))
        .map_err(|error| diagnostic(&error));
    if let Some(found) = page.handed_over() {
        return Delivery {
            json: json!({"Unfinished": page.done()}).to_string(),
            attachment: found.into(),
        };
    }
    Delivery {
        json: json!(reply).to_string(),
        attachment,
    }
}

impl Call {
    fn carry_out(self, page: &Page, attachment: &mut Vec<u8>) -> Result<Value> {
        match self {
            Self::Catalogue { starters, examples } => {
                as_json(catalogue::Catalogue::of(&starters, &examples))
            }
            Self::Form { rule, files } => as_json(Form::read(&rule, &files)),
            Self::Edit { rule, files, edit } => as_json(edit.apply(&rule, &files)),
            Self::Measures { rule, files } => as_json(measures::of(&rule, &files)),
            Self::Split { text } => Ok(json!(table_rows(&text))),
            Self::Decode { name, bytes } => as_json(crate::encoding::decode(&name, &bytes)),
            Self::Show { question } => as_json(ask::show(&question, page)),
            Self::Findings { question } => as_json(findings::of(&question, page)),
            Self::Preview { question, setup } => {
                let mut svg = Vec::new();
                ask::write(&question, "svg", setup, page, &mut svg)?;
                Ok(json!(String::from_utf8_lossy(&svg)))
            }
            Self::Tabs { question } => {
                let mut commas = Vec::new();
                ask::write(&question, "csv", Setup::default(), page, &mut commas)?;
                as_json(ask::with_tabs(&commas).map_err(|cause| Error::new(cause.to_string())))
            }
            Self::Write {
                question,
                format,
                setup,
            } => as_json(ask::write(&question, &format, setup, page, attachment)),
        }
    }
}

fn as_json(reply: Result<impl Serialize>) -> Result<Value> {
    reply.map(|reply| json!(reply))
}
