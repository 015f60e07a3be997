//! Text with emphasis and links, and lists of it.

use serde::Serialize;

/// A paragraph's text. A string makes a plain one, and spans can be collected into one.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rich(pub Vec<StyledText>);

/// A stretch of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StyledText {
    pub text: String,
    pub bold: bool,
    pub italic: bool,
    /// The address that it leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub link: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct List {
    /// The number of the first item, or `None` for bullets.
    pub start: Option<u64>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Item {
    pub text: Rich,
    /// The lists that are indented under it.
    pub under: Vec<List>,
}

impl StyledText {
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn bold(text: impl Into<String>) -> Self {
        Self {
            bold: true,
            ..Self::plain(text)
        }
    }

    pub fn italic(text: impl Into<String>) -> Self {
        Self {
            italic: true,
            ..Self::plain(text)
        }
    }

    pub fn link(text: impl Into<String>, address: impl Into<String>) -> Self {
        Self {
            link: Some(address.into()),
            ..Self::plain(text)
        }
    }

    /// Its link, if that can be followed from anywhere, and not only from beside the document.
    pub(in crate::render) fn web_address(&self) -> Option<&str> {
        self.link.as_deref().filter(|link| link.contains(':'))
    }
}

impl<S: Into<String>> From<S> for Rich {
    fn from(text: S) -> Self {
        Self(vec![StyledText::plain(text)])
    }
}

impl FromIterator<StyledText> for Rich {
    fn from_iter<I: IntoIterator<Item = StyledText>>(spans: I) -> Self {
        let mut rich = Self::default();
        for span in spans {
            rich.push(span);
        }
        rich
    }
}

impl Rich {
    /// Joins the span to the last one, if they are in the same style.
    pub fn push(&mut self, span: StyledText) {
        match self.0.last_mut() {
            Some(last)
                if last.bold == span.bold
                    && last.italic == span.italic
                    && last.link == span.link =>
            {
                last.text += &span.text;
            }
            _ => self.0.push(span),
        }
    }

    /// The words alone.
    pub fn plain(&self) -> String {
        self.0.iter().map(|span| span.text.as_str()).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|span| span.text.trim().is_empty())
    }
}

impl List {
    pub fn bulleted(items: impl IntoIterator<Item = impl Into<Rich>>) -> Self {
        let items = items.into_iter().map(|text| Item {
            text: text.into(),
            under: Vec::new(),
        });
        Self {
            start: None,
            items: items.collect(),
        }
    }

    /// Each item, after its number or `bullet`.
    pub(in crate::render) fn marked(&self, bullet: &str) -> impl Iterator<Item = (String, &Item)> {
        let marker = move |offset| match self.start {
            Some(start) => format!("{}.", start + offset),
            None => bullet.into(),
        };
        (0..).map(marker).zip(&self.items)
    }
}
