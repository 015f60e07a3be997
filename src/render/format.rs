//! Every format that can be written, and the forms of content that each can hold.

use strum::{Display, EnumString, VariantArray};

use super::document::bbcode::Forum;
use super::document::markdown::Markdown;
use super::picture::Medium;
use super::records::RecordFormat;
use crate::error::{Error, Result};
use crate::text::listed;

/// Of the formats that suit an answer, the first here is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    #[strum(to_string = "text", serialize = "terminal", serialize = "txt")]
    Text,
    #[strum(to_string = "markdown", serialize = "md")]
    Markdown,
    Bbcode,
    #[strum(to_string = "html", serialize = "htm")]
    Html,
    Csv,
    #[strum(to_string = "xlsx", serialize = "excel")]
    Xlsx,
    Json,
    Svg,
    Png,
    Pdf,
    #[strum(to_string = "docx", serialize = "word")]
    Docx,
    Homebrewery,
    // Each site gets the markup that works there.
    Phpbb,
    Xenforo,
    Smf,
    Discourse,
    Reddit,
    Discord,
}

/// A way of giving an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// A document of paragraphs and small tables.
    Prose,
    /// A document for print.
    Sheet,
    Chart,
    /// Rows under a header.
    Records,
    /// Nested data.
    Tree,
    /// Text that is written as it stands, such as a rule file.
    Verbatim,
}

/// What writes a format.
#[derive(Clone, Copy)]
pub(super) enum FormatWriter {
    Terminal,
    Markdown(Markdown),
    Bbcode(Forum),
    Html,
    Docx,
    Records(RecordFormat),
    Picture(Medium),
}

impl Format {
    pub(super) fn writer(self) -> FormatWriter {
        match self {
            Self::Text => FormatWriter::Terminal,
            Self::Markdown => FormatWriter::Markdown(Markdown::Github),
            Self::Discourse => FormatWriter::Markdown(Markdown::Discourse),
            Self::Reddit => FormatWriter::Markdown(Markdown::Reddit),
            Self::Discord => FormatWriter::Markdown(Markdown::Discord),
            Self::Homebrewery => FormatWriter::Markdown(Markdown::Homebrewery),
            Self::Bbcode | Self::Xenforo => FormatWriter::Bbcode(Forum::Xenforo),
            Self::Phpbb => FormatWriter::Bbcode(Forum::Phpbb),
            Self::Smf => FormatWriter::Bbcode(Forum::Smf),
            Self::Html => FormatWriter::Html,
            Self::Docx => FormatWriter::Docx,
            Self::Csv => FormatWriter::Records(RecordFormat::Csv),
            Self::Xlsx => FormatWriter::Records(RecordFormat::Xlsx),
            Self::Json => FormatWriter::Records(RecordFormat::Json),
            Self::Svg => FormatWriter::Picture(Medium::Svg),
            Self::Png => FormatWriter::Picture(Medium::Png),
            Self::Pdf => FormatWriter::Picture(Medium::Pdf),
        }
    }

    /// The forms that it can hold, the best first.
    fn forms(self) -> &'static [Form] {
        use FormatWriter::*;
        match self.writer() {
            Terminal => &[Form::Prose, Form::Sheet, Form::Verbatim],
            Markdown(_) | Bbcode(_) | Html | Docx => &[Form::Prose, Form::Sheet],
            Records(RecordFormat::Json) => &[Form::Tree, Form::Records],
            Records(_) => &[Form::Records, Form::Sheet],
            Picture(Medium::Pdf) => &[Form::Sheet, Form::Chart],
            Picture(_) => &[Form::Chart, Form::Sheet],
        }
    }

    pub fn is_binary(self) -> bool {
        use FormatWriter::*;
        match self.writer() {
            Terminal | Markdown(_) | Bbcode(_) | Html => false,
            Records(RecordFormat::Csv | RecordFormat::Json) | Picture(Medium::Svg) => false,
            Docx | Records(RecordFormat::Xlsx) | Picture(Medium::Png | Medium::Pdf) => true,
        }
    }

    /// Whether it is meant for a book.
    pub fn is_print(self) -> bool {
        match self.writer() {
            FormatWriter::Picture(_) | FormatWriter::Docx => true,
            FormatWriter::Markdown(_) => self == Self::Homebrewery,
            FormatWriter::Terminal | FormatWriter::Html => false,
            FormatWriter::Bbcode(_) | FormatWriter::Records(_) => false,
        }
    }

    /// The formats for an answer that can take these forms.
    pub fn suiting(forms: &[Form]) -> impl Iterator<Item = Self> {
        let suits = |format: &Self| format.forms().iter().any(|form| forms.contains(form));
        Self::VARIANTS.iter().copied().filter(suits)
    }

    /// Which of an answer's forms this format takes.
    pub fn form_among(self, forms: &[Form]) -> Result<Form> {
        let form = self.forms().iter().find(|form| forms.contains(form));
        form.copied().ok_or_else(|| {
            Error::new(format!("this cannot be written as {self}")).help(choices(forms))
        })
    }
}

pub fn choices(forms: &[Form]) -> String {
    let names = Format::suiting(forms).map(|format| format.to_string());
    format!("the formats here are {}", listed(names))
}
