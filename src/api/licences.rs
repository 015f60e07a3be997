//! The terms that must go with every copy of turnodds.

use super::Reply;
use crate::render::format::Form;
use crate::render::printer::Content;

pub const FORMS: &[Form] = &[Form::Verbatim];

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../", $name)))),*] };
}

/// Each file's name and text. The first says what the others cover.
pub const TEXTS: &[(&str, &str)] = embed![
    "NOTICE.md",
    "LICENSE-OGL",
    "LICENSE-MIT",
    "LICENSE-APACHE",
    "LICENSE-ALEGREYA",
    "LICENSE-DEJAVU"
];

pub struct LicencesAnswer;

impl Reply for LicencesAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        let section = |(name, text): &(&str, &str)| format!("======== {name} ========\n\n{text}");
        let sections: Vec<String> = TEXTS.iter().map(section).collect();
        Content::Verbatim(sections.join("\n"))
    }
}
