//! The calls that the page makes, and the reply to each.

use serde::{Deserialize, Serialize};

use super::catalogue::Catalogue;
use super::form::{Edit, ShownForm};
use super::page::Page;
use super::profile::Profile;
use super::shown::ShownAnswer;
use super::table_reading::TableReading;
use super::texts::{self, Texts, load};
use super::variant::{Family, VariantEdit};
use super::write;
use crate::api::{Diagnostic, Question};
use crate::error::{Error, Result};
use crate::render::page::{Setup, vet_font};
use crate::rule::file::MergedFile;
use crate::rule::{PastedTable, RuleChange, pasted_cells};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum PageCall {
    /// The rules to start from, and the words that an editor offers.
    Catalogue {
        starters: Texts,
        examples: Texts,
    },
    Form {
        rule: String,
        files: Texts,
    },
    /// A rule's text, after a change in its form.
    Edit {
        rule: String,
        files: Texts,
        edit: Edit,
        /// Whether another rule extends it, and so may use its names.
        has_variants: bool,
    },
    /// A variant's text, after a change to what sets it apart.
    EditVariant {
        text: String,
        edit: VariantEdit,
    },
    /// What can be asked of a rule.
    Profile {
        rule: String,
        files: Texts,
    },
    /// What a variant changes of its parent.
    Changes {
        rule: String,
        files: Texts,
    },
    /// What some variants set each of their parent's inputs to.
    Family {
        parent: String,
        variants: Vec<String>,
        files: Texts,
    },
    /// Some pasted cells, as rows.
    Split {
        text: String,
    },
    /// The table in a paste.
    FindTable {
        text: String,
    },
    /// How one of a rule's tables is read, whose grid shows these rows.
    ReadTable {
        rule: String,
        files: Texts,
        name: String,
        rows: Vec<Vec<String>>,
    },
    /// A file's text, or nothing for a workbook. Any other file is refused.
    Decode {
        name: String,
        bytes: Vec<u8>,
    },
    /// Refuses a setup's font, if it cannot be used.
    VetFont {
        name: String,
        setup: Setup,
    },
    /// An answer, for the screen.
    Show {
        question: Question,
    },
    /// A sheet as it would be printed, or a chart, in SVG.
    Preview {
        question: Question,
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
        setup: Setup,
    },
}

#[derive(Serialize)]
#[serde(tag = "call", content = "reply", rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum CallReply {
    Catalogue(Catalogue),
    Form(Box<ShownForm>),
    Edit(String),
    EditVariant(String),
    Profile(Profile),
    Changes(Vec<RuleChange>),
    Family(Family),
    Split(Vec<Vec<String>>),
    FindTable(PastedTable),
    ReadTable(TableReading),
    Decode(Option<String>),
    VetFont(()),
    Show(Box<ShownAnswer>),
    Preview(String),
    Tabs(String),
    /// The warnings and notes.
    Write(Vec<Diagnostic>),
}

impl PageCall {
    pub fn carry_out(self, page: &Page, attachment: &mut Vec<u8>) -> Result<CallReply> {
        Ok(match self {
            Self::Catalogue { starters, examples } => {
                CallReply::Catalogue(Catalogue::of(&starters, &examples)?)
            }
            Self::Form { rule, files } => {
                CallReply::Form(ShownForm::of(&MergedFile::among(&rule, &files)?)?.into())
            }
            Self::Edit {
                rule,
                files,
                edit,
                has_variants,
            } => CallReply::Edit(
                edit.apply(&rule, &files, has_variants)
                    .map_err(Error::for_form)?,
            ),
            Self::EditVariant { text, edit } => CallReply::EditVariant(edit.apply(&text)?),
            Self::Profile { rule, files } => CallReply::Profile(Profile::of(&load(&rule, &files)?)),
            Self::Changes { rule, files } => CallReply::Changes(load(&rule, &files)?.changes()),
            Self::Family {
                parent,
                variants,
                files,
            } => CallReply::Family(Family::of(&parent, &variants, &files)?),
            Self::Split { text } => CallReply::Split(pasted_cells(&text)),
            Self::FindTable { text } => CallReply::FindTable(PastedTable::read(&text)),
            Self::ReadTable {
                rule,
                files,
                name,
                rows,
            } => CallReply::ReadTable(TableReading::of(&rule, &files, &name, &rows)),
            Self::Decode { name, bytes } => CallReply::Decode(texts::text_of(&name, &bytes)?),
            Self::VetFont { name, setup } => {
                let vetted = vet_font(&setup.font.unwrap_or_default());
                CallReply::VetFont(vetted.map_err(|error| error.about(name))?)
            }
            Self::Show { question } => CallReply::Show(ShownAnswer::of(&question, page)?.into()),
            Self::Preview { question, setup } => {
                CallReply::Preview(write::preview(&question, setup, page)?)
            }
            Self::Tabs { question } => CallReply::Tabs(write::with_tabs(&question, page)?),
            Self::Write {
                question,
                format,
                setup,
            } => {
                let format = write::format(&format)?;
                CallReply::Write(write::file(&question, format, setup, page, attachment)?)
            }
        })
    }
}
