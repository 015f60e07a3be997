//! YAML, with every value as it was typed: `No` is a name, and `010` is ten.

use std::collections::{HashMap, HashSet};

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput};

use super::Tree;
use crate::error::{Error, Result};
use crate::spreadsheet::limits::{MOST_BYTES, shortened};

/// As for JSON.
const DEEPEST: usize = 128;

/// Several documents are a list.
pub fn parse(file: &str, text: &str) -> Result<Tree> {
    let mut reader = YamlReader {
        file,
        lines: text.lines().collect(),
        parser: Parser::new_from_str(text),
        end: Marker::default(),
        anchors: HashMap::new(),
        copied: 0,
    };
    let mut documents = Vec::new();
    loop {
        match reader.event()? {
            Event::DocumentStart(_) => documents.extend(reader.tree(0)?),
            Event::StreamEnd => break,
            _ => {}
        }
    }
    documents.retain(|document| document.text() != Some(""));
    Ok(match documents.len() {
        1 => documents.remove(0),
        _ => Tree::List(documents),
    })
}

struct YamlReader<'a> {
    file: &'a str,
    lines: Vec<&'a str>,
    parser: Parser<'a, StrInput<'a>>,
    /// Of the last event.
    end: Marker,
    anchors: HashMap<usize, Tree>,
    /// The bytes that anchors and aliases have taken.
    copied: usize,
}

impl<'a> YamlReader<'a> {
    fn event(&mut self) -> Result<Event<'a>> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => {
                self.end = span.end;
                Ok(event)
            }
            Some(Err(error)) => {
                self.end = *error.marker();
                Err(self
                    .error(&format!("it is not valid YAML: {}", error.info()))
                    .help("indent with spaces, and put quotation marks round text that has `: ` or begins with a sign such as `*`"))
            }
            None => Ok(Event::StreamEnd),
        }
    }

    fn error(&self, cause: &str) -> Error {
        Error::new(format!("{}, line {}: {cause}", self.file, self.end.line()))
    }

    /// `None` at the end of a list or a map.
    fn tree(&mut self, depth: usize) -> Result<Option<Tree>> {
        self.within_depth(depth)?;
        let (tree, anchor) = match self.event()? {
            Event::Scalar(text, style, anchor, _) => {
                let is_null = style == ScalarStyle::Plain && matches!(&*text, "~" | "null");
                let text = if is_null { "".into() } else { text };
                (Tree::Text(text.into()), anchor)
            }
            Event::SequenceStart(anchor, _) => {
                let items = std::iter::from_fn(|| self.tree(depth + 1).transpose());
                (Tree::List(items.collect::<Result<_>>()?), anchor)
            }
            Event::MappingStart(anchor, _) => (self.map(depth + 1)?, anchor),
            Event::Alias(anchor) => {
                let tree = self.anchors.get(&anchor).cloned();
                let tree = tree.ok_or_else(|| self.error("an alias is inside its own anchor"))?;
                self.count_copy(&tree, depth)?;
                return Ok(Some(tree));
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.count_copy(&tree, depth)?;
            self.anchors.insert(anchor, tree.clone());
        }
        Ok(Some(tree))
    }

    fn map(&mut self, depth: usize) -> Result<Tree> {
        let mut fields = Vec::new();
        let mut merged = Vec::new();
        while let Some(key) = self.tree(depth)? {
            let Tree::Text(key) = key else {
                return Err(self.error("a key is a list or a map, and not a word"));
            };
            let key_end = self.end;
            let value = self.tree(depth)?.unwrap_or(Tree::Text(String::new()));
            if value.text() == Some("") && self.is_before_comma(key_end) {
                let cause = format!("`{}` stands alone between the braces", shortened(&key));
                return Err(self
                    .error(&cause)
                    .help("put quotation marks round text that has a comma"));
            }
            match (&*key, value) {
                ("<<", Tree::List(maps)) => merged.extend(maps),
                ("<<", map) => merged.push(map),
                (_, value) => fields.push((key, value)),
            }
        }
        // `<<` brings in the fields of other maps, but for those that are there already.
        let mut keys: HashSet<String> = fields.iter().map(|(key, _)| key.clone()).collect();
        let inherited = merged.iter().flat_map(Tree::fields);
        fields.extend(
            inherited
                .filter(|(key, _)| keys.insert(key.clone()))
                .cloned(),
        );
        Ok(Tree::Map(fields))
    }

    /// In `{hd: 1,5}` YAML sees 1 HD, and a key `5` with no colon.
    fn is_before_comma(&self, end: Marker) -> bool {
        let line = self.lines.get(end.line().saturating_sub(1));
        let rest = line.into_iter().flat_map(|line| line.chars());
        let next = rest.skip(end.col()).find(|sign| *sign != ' ');
        matches!(next, Some(',' | '}'))
    }

    fn within_depth(&self, depth: usize) -> Result<()> {
        match depth > DEEPEST {
            true => Err(self.error(&format!("it is nested past the limit of {DEEPEST} levels"))),
            false => Ok(()),
        }
    }

    /// A few lines of aliases could otherwise fill the memory.
    fn count_copy(&mut self, tree: &Tree, depth: usize) -> Result<()> {
        self.within_depth(depth)?;
        self.copied += size_of::<Tree>() + tree.text().map_or(0, str::len);
        if let Tree::List(items) = tree {
            for item in items {
                self.count_copy(item, depth + 1)?;
            }
        }
        for (key, value) in tree.fields() {
            self.copied += size_of::<String>() + key.len();
            self.count_copy(value, depth + 1)?;
        }
        if self.copied as u64 > MOST_BYTES {
            let most = MOST_BYTES >> 20;
            return Err(self.error(&format!(
                "its aliases copy more than the limit of {most} MiB"
            )));
        }
        Ok(())
    }
}
