//! TOML values that know where they were written.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::dice::{Keyword, letter_for_digit};
use crate::error::{Error, Result, Span};
use crate::number::{self, Number};
use crate::rule::{Prose, Setting};

const BACKSLASH: &str = "between double quotes, a backslash changes the letter after it";
const BACKSLASH_HELP: &str =
    "write a path with forward slashes, as in \"rules/base.toml\", or put it in single quotes";

#[derive(Clone, Debug)]
pub struct TomlField {
    pub key: String,
    pub key_span: Span,
    pub span: Span,
    content: TomlContent,
}

#[derive(Clone, Debug)]
enum TomlContent {
    Text(String),
    Number(Option<Number>),
    Truth(bool),
    List(Vec<TomlField>),
    Section(Vec<TomlField>),
    Date,
}

impl TomlField {
    pub fn parse(file: &Span) -> Result<Self> {
        let table = DeTable::parse(file.text()).map_err(|error| not_toml(&error, file))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Ok(Self::new("", file.with(0..0), &root))
    }

    fn new(key: &str, key_span: Span, value: &Spanned<DeValue>) -> Self {
        let span = key_span.with(value.span());
        let content = match value.get_ref() {
            DeValue::String(text) => TomlContent::Text(text.to_string()),
            DeValue::Integer(whole) => TomlContent::Number(number::parse(&whole.to_string())),
            DeValue::Float(decimal) => TomlContent::Number(number::parse(decimal.as_str())),
            DeValue::Boolean(truth) => TomlContent::Truth(*truth),
            DeValue::Datetime(_) => TomlContent::Date,
            DeValue::Array(items) => {
                let item = |item| Self::new(key, key_span.clone(), item);
                TomlContent::List(items.iter().map(item).collect())
            }
            DeValue::Table(table) => {
                let fields = table.iter();
                let fields = fields
                    .map(|(key, value)| Self::new(key.get_ref(), span.with(key.span()), value));
                TomlContent::Section(fields.collect())
            }
        };
        Self {
            key: key.into(),
            key_span,
            span,
            content,
        }
    }

    pub fn get(&self, key: &str) -> Option<&TomlField> {
        self.fields().ok()?.iter().find(|field| field.key == key)
    }

    /// Reads the field `key`, if there is one.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl Fn(&'a TomlField) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn required(&self, key: &str) -> Result<&TomlField> {
        self.get(key)
            .ok_or_else(|| self.span.error(format!("this needs `{key}`")))
    }

    /// The field `key` of a long form, or else this field, which is its short form.
    pub fn main(&self, key: &str, keys: &[Keyword]) -> Result<&TomlField> {
        if !matches!(self.content, TomlContent::Section(_)) {
            return Ok(self);
        }
        self.only(keys)?;
        self.required(key)
    }

    pub fn fields(&self) -> Result<&[TomlField]> {
        match &self.content {
            TomlContent::Section(fields) => Ok(fields),
            _ => Err(self.should_be(&format!("a section, headed [{}]", self.key))),
        }
    }

    /// The fields of a section that may have no other keys than these.
    pub fn only(&self, keys: &[Keyword]) -> Result<&[TomlField]> {
        let fields = self.fields()?;
        for field in fields {
            refuse_unknown(&field.key, &field.key_span, keys)?;
        }
        Ok(fields)
    }

    pub fn list(&self) -> Result<&[TomlField]> {
        match &self.content {
            TomlContent::List(items) => Ok(items),
            TomlContent::Section(_) => {
                Err(self.should_be("headed with double brackets, as in [[outcome]]"))
            }
            _ => Err(self.should_be("a list in square brackets")),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.content {
            TomlContent::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text()
            .ok_or_else(|| self.should_be("text in quotes"))
    }

    /// As a designer would type it into a box, without TOML's quotes.
    pub fn typed(&self) -> String {
        match &self.content {
            TomlContent::Text(text) => text.clone(),
            TomlContent::Number(Some(number)) => number::exactly(*number),
            TomlContent::Number(None) | TomlContent::Truth(_) | TomlContent::Date => {
                self.span.text().into()
            }
            TomlContent::List(_) | TomlContent::Section(_) => String::new(),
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
            _ => Err(letter_for_digit(&self.typed(), &self.span)
                .unwrap_or_else(|| self.should_be("a number"))),
        }
    }

    pub fn truth(&self) -> Result<bool> {
        match self.content {
            TomlContent::Truth(truth) => Ok(truth),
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
            TomlContent::Number(Some(number)) => Ok(Setting::Number(*number)),
            TomlContent::Number(None) => Err(self.should_be("a plain number of at most 18 digits")),
            TomlContent::Truth(truth) => Ok(Setting::Truth(*truth)),
            TomlContent::Text(text) => Ok(Setting::from_text(text)),
            _ => Err(self.should_be("a number, true, false, or text in quotes")),
        }
    }

    fn should_be(&self, what: &str) -> Error {
        self.span.error(format!("`{}` should be {what}", self.key))
    }
}

pub(super) fn refuse_unknown(key: &str, span: &Span, known: &[Keyword]) -> Result<()> {
    if known.iter().any(|known| known.name == key) {
        return Ok(());
    }
    let error = span.error(format!("`{key}` is not a key here"));
    Err(error.suggest(key, known))
}

fn not_toml(error: &toml::de::Error, file: &Span) -> Error {
    let span = file.with(error.span().unwrap_or(0..0));
    if let Some(error) = letter_for_digit(span.text(), &span) {
        return error;
    }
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
