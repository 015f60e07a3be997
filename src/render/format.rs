//! Every format that can be written, and the forms of content that each can hold.

use strum::{Display, EnumString, VariantArray};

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

impl Format {
    /// The forms that it can hold, the best first.
    fn forms(self) -> &'static [Form] {
        match self {
            Self::Text => &[Form::Prose, Form::Sheet, Form::Verbatim],
            Self::Markdown
            | Self::Bbcode
            | Self::Html
            | Self::Docx
            | Self::Homebrewery
            | Self::Phpbb
            | Self::Xenforo
            | Self::Smf
            | Self::Discourse
            | Self::Reddit
            | Self::Discord => &[Form::Prose, Form::Sheet],
            Self::Csv | Self::Xlsx => &[Form::Records, Form::Sheet],
            Self::Json => &[Form::Tree, Form::Records],
            Self::Svg | Self::Png => &[Form::Chart, Form::Sheet],
            Self::Pdf => &[Form::Sheet, Form::Chart],
        }
    }

    pub fn is_binary(self) -> bool {
        match self {
            Self::Xlsx | Self::Docx | Self::Pdf | Self::Png => true,
            Self::Text
            | Self::Markdown
            | Self::Bbcode
            | Self::Html
            | Self::Csv
            | Self::Json
            | Self::Svg
            | Self::Homebrewery
            | Self::Phpbb
            | Self::Xenforo
            | Self::Smf
            | Self::Discourse
            | Self::Reddit
            | Self::Discord => false,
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
