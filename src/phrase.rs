//! Words that may name one of the user's choices, which each shell spells in its own way: the
//! command line has `--hd`, where a page has a box with a label.

use std::fmt;

/// Something that a user chooses outside any rule file, such as the level or the engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    /// The name of its field in a question, such as `hd`.
    pub name: String,
    /// What to set it to, where a message suggests a value.
    pub value: Option<String>,
}

pub fn control(name: &str) -> Control {
    Control {
        name: name.into(),
        value: None,
    }
}

/// How a shell writes a control.
pub type Spelling = fn(&Control) -> String;

impl Control {
    pub fn set_to(self, value: impl Into<String>) -> Self {
        Self {
            value: Some(value.into()),
            ..self
        }
    }

    /// The spelling of the command line, and of the library.
    pub fn as_flag(&self) -> String {
        match &self.value {
            None => format!("--{}", self.name),
            Some(value) => format!("--{} {}", self.name, quoted(value)),
        }
    }
}

/// As one word of a command. Double quotes are the only ones that every terminal reads.
pub fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_.,:=/+".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase(Vec<PhrasePart>);

#[derive(Clone, Debug, PartialEq)]
enum PhrasePart {
    Words(String),
    Control(Control),
}

/// Joins words and controls: `phrase!["give ", control("hd").set_to("2*")]`.
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => {
        $crate::phrase::Phrase::default()$(.then($part))+
    };
}
pub(crate) use phrase;

impl Phrase {
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn spelled(&self, spelling: Spelling) -> String {
        let spell = |part: &PhrasePart| match part {
            PhrasePart::Words(words) => words.clone(),
            PhrasePart::Control(control) => spelling(control),
        };
        self.0.iter().map(spell).collect()
    }
}

impl<Words: Into<String>> From<Words> for Phrase {
    fn from(words: Words) -> Self {
        Self(vec![PhrasePart::Words(words.into())])
    }
}

impl From<Control> for Phrase {
    fn from(control: Control) -> Self {
        Self(vec![PhrasePart::Control(control)])
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Control::as_flag))
    }
}
