//! TOML values that know where they were written.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::language::Key;
use super::setting::Setting;
use super::wording::Prose;
use crate::dice::{self, Expr};
use crate::error::{Error, Result, Span};
use crate::number::{self, Number};

const BACKSLASH: &str = "between double quotes, a backslash changes the letter after it";
const BACKSLASH_HELP: &str =
    "write a path with forward slashes, as in \"rules/base.toml\", or put it in single quotes";

/// Every key in a file and in those that it extends. All are parsed before any formula is.
pub type AllKeys = Rc<RefCell<HashSet<String>>>;

pub struct Field {
    pub key: String,
    pub key_span: Span,
    pub span: Span,
    content: Content,
    all_keys: AllKeys,
}

enum Content {
    Text(String),
    Number(Option<Number>),
    Truth(bool),
    List(Vec<Field>),
    Section(Vec<Field>),
    Date,
}

impl Field {
    pub fn parse(file: &Span, all_keys: &AllKeys) -> Result<Self> {
        let table = DeTable::parse(file.text()).map_err(|error| not_toml(&error, file))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Ok(Self::new("", file.with(0..0), &root, all_keys))
    }

    fn new(key: &str, key_span: Span, value: &Spanned<DeValue>, all_keys: &AllKeys) -> Self {
        all_keys.borrow_mut().insert(key.into());
        let span = key_span.with(value.span());
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Text(text.to_string()),
            DeValue::Integer(whole) => Content::Number(number::parse(&whole.to_string())),
            DeValue::Float(decimal) => Content::Number(number::parse(decimal.as_str())),
            DeValue::Boolean(truth) => Content::Truth(*truth),
            DeValue::Datetime(_) => Content::Date,
            DeValue::Array(items) => {
                let item = |item| Self::new(key, key_span.clone(), item, all_keys);
                Content::List(items.iter().map(item).collect())
            }
            DeValue::Table(table) => {
                let fields = table.iter();
                let fields = fields.map(|(key, value)| {
                    Self::new(key.get_ref(), span.with(key.span()), value, all_keys)
                });
                Content::Section(fields.collect())
            }
        };
        Self {
            key: key.into(),
            key_span,
            span,
            content,
            all_keys: all_keys.clone(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Field> {
        self.fields().ok()?.iter().find(|field| field.key == key)
    }

    /// Reads the field `key`, if there is one.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl Fn(&'a Field) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn required(&self, key: &str) -> Result<&Field> {
        self.get(key)
            .ok_or_else(|| self.span.error(format!("this needs `{key}`")))
    }

    /// The field `key` of a long form, or else this field, which is its short form.
    pub fn main(&self, key: &str, keys: &[Key]) -> Result<&Field> {
        if !self.is_section() {
            return Ok(self);
        }
        self.only(keys)?;
        self.required(key)
    }

    pub fn is_section(&self) -> bool {
        matches!(self.content, Content::Section(_))
    }

    pub fn fields(&self) -> Result<&[Field]> {
        match &self.content {
            Content::Section(fields) => Ok(fields),
            _ => Err(self.should_be(&format!("a section, headed [{}]", self.key))),
        }
    }

    /// The fields of a section that may have no other keys than these.
    pub fn only(&self, keys: &[Key]) -> Result<&[Field]> {
        let fields = self.fields()?;
        match fields
            .iter()
            .find(|field| keys.iter().all(|key| key.name != field.key))
        {
            Some(Field { key, key_span, .. }) => Err(key_span
                .error(format!("`{key}` is not a key here"))
                .suggest(key, keys)),
            None => Ok(fields),
        }
    }

    pub fn list(&self) -> Result<&[Field]> {
        match &self.content {
            Content::List(items) => Ok(items),
            Content::Section(_) => {
                Err(self.should_be("headed with double brackets, as in [[outcome]]"))
            }
            _ => Err(self.should_be("a list in square brackets")),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match &self.content {
            Content::Text(text) => Ok(text),
            _ => Err(self.should_be("text in quotes")),
        }
    }

    /// Text that names something, which is looked up later.
    pub fn reference(&self) -> Result<(String, Span)> {
        Ok((self.text()?.into(), self.span.clone()))
    }

    /// The name of a file. In double quotes, TOML reads the `\r` of `C:\rules` as one character.
    pub fn path(&self) -> Result<&str> {
        let path = self.text()?;
        if path.contains(char::is_control) && self.span.text().contains('\\') {
            return Err(self.span.error(BACKSLASH).help(BACKSLASH_HELP));
        }
        Ok(path)
    }

    pub fn prose(&self) -> Result<Prose> {
        let words: Vec<_> = self.text()?.split_whitespace().collect();
        Ok(Prose {
            text: words.join(" "),
            span: self.span.clone(),
        })
    }

    pub fn number(&self) -> Result<Number> {
        match self.setting()? {
            Setting::Number(number) => Ok(number),
            _ => Err(self.should_be("a number")),
        }
    }

    pub fn truth(&self) -> Result<bool> {
        match self.content {
            Content::Truth(truth) => Ok(truth),
            _ => Err(self.should_be("true or false")),
        }
    }

    /// Text that must be one of these, and what it stands for.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        let chosen = choices.iter().find(|(choice, _)| *choice == text);
        chosen.map(|(_, meaning)| *meaning).ok_or_else(|| {
            let quoted: Vec<String> = choices
                .iter()
                .map(|(choice, _)| format!("\"{choice}\""))
                .collect();
            self.span
                .error(format!("`{}` is {}", self.key, quoted.join(" or ")))
        })
    }

    pub fn setting(&self) -> Result<Setting> {
        match &self.content {
            Content::Number(Some(number)) => Ok(Setting::Number(*number)),
            Content::Number(None) => Err(self.should_be("a plain number of at most 18 digits")),
            Content::Truth(truth) => Ok(Setting::Truth(*truth)),
            Content::Text(text) => Ok(Setting::from_text(text)),
            _ => Err(self.should_be("a number, true, false, or text in quotes")),
        }
    }

    pub fn formula(&self) -> Result<Expr> {
        match &self.content {
            Content::Text(text) => {
                let own = |word: &str| self.all_keys.borrow().get(word).cloned();
                dice::parse_among(text, &self.span, &own)
            }
            _ => Ok(self.setting()?.formula(&self.span)),
        }
    }

    fn should_be(&self, what: &str) -> Error {
        self.span.error(format!("`{}` should be {what}", self.key))
    }
}

fn not_toml(error: &toml::de::Error, file: &Span) -> Error {
    let span = file.with(error.span().unwrap_or(0..0));
    let text = file.text();
    let (before, after) = text.split_at(text.floor_char_boundary(span.range.start));
    let line_start = before.rsplit('\n').next().unwrap_or_default();
    let line = [line_start, after.lines().next().unwrap_or_default()].concat();
    let refusal = span.error(error.message());
    let is_escape = ["escape", "unicode", "hex"]
        .iter()
        .any(|word| error.message().contains(word));
    if is_escape && line.contains('\\') {
        span.error(BACKSLASH).help(BACKSLASH_HELP)
    } else if line.contains(['“', '”', '‘', '’']) {
        refusal.help("use straight quotes (\"); a word processor has made these curly")
    } else if line.trim_start().starts_with("```") {
        refusal.help("take out the lines of ```, which came along from a web page")
    } else if line.contains('\u{a0}') {
        refusal.help("this line has a non-breaking space; type its spaces again")
    } else if error.message().contains("duplicate") {
        refusal.help("a name or a section heading may stand only once in a file")
    } else if ["true", "false"]
        .iter()
        .any(|truth| span.text().eq_ignore_ascii_case(truth))
    {
        refusal.help("write true and false in small letters")
    } else if error.message().contains("expected `=`") {
        refusal.help("a line is a [heading], a name = \"formula\", or a remark that starts with #")
    } else if line.matches('"').count() % 2 == 1 {
        refusal.help("a quote on this line is never closed")
    } else if line.contains('=') && !line.contains(['"', '\'']) {
        refusal.help("formulas and words go in quotes, as in roll = \"1d6\"; decimals take a point")
    } else {
        refusal
    }
}
