//! A designer's Markdown as blocks.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::rich::{Item, List, Rich, StyledText};
use super::{Block, Tabular};

/// Lists that nest more deeply than this stay at this depth, where a page still has room for them.
const DEEPEST_LIST: usize = 4;

/// Paragraphs, lists, tables and subheadings. HTML and code stay text, a picture leaves its
/// description, and only a link to the web or to an email address stays a link.
pub fn from_markdown(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        reader.read(event);
    }
    reader.end_paragraph();
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// What has been read of the current paragraph, heading or table entry.
    text: Rich,
    /// How many tags of each kind are open.
    bold: usize,
    italic: usize,
    link: Option<String>,
    /// The open lists, outermost first.
    lists: Vec<List>,
    /// How many more are open, past the deepest.
    flattened: usize,
    /// The rows of the open table, its header first.
    rows: Vec<Vec<String>>,
}

impl Reader {
    fn read(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            // Each line of a block of code or HTML keeps a line to itself.
            Event::Text(text) | Event::Html(text) => {
                for line in text.split_inclusive('\n') {
                    self.write(line.trim_end_matches(['\r', '\n']));
                    if line.ends_with('\n') {
                        self.end_paragraph();
                    }
                }
            }
            Event::Code(text) | Event::InlineHtml(text) => self.write(&text),
            Event::SoftBreak => self.write(" "),
            Event::HardBreak => self.end_paragraph(),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Link { dest_url, .. } => {
                let schemes = ["https://", "http://", "mailto:"];
                let is_safe = schemes.iter().any(|scheme| dest_url.starts_with(scheme));
                self.link = is_safe.then(|| dest_url.into_string());
            }
            Tag::Image { .. } => {}
            Tag::List(start) => {
                self.end_paragraph();
                if self.lists.len() == DEEPEST_LIST {
                    self.flattened += 1;
                } else {
                    let items = Vec::new();
                    self.lists.push(List { start, items });
                }
            }
            Tag::Item => {
                if let Some(list) = self.lists.last_mut() {
                    list.items.push(Item::default());
                }
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => self.end_paragraph(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Link => self.link = None,
            TagEnd::Image => {}
            TagEnd::Heading(_) if self.lists.is_empty() => {
                let heading = take(&mut self.text).plain();
                self.blocks.push(Block::Subheading(heading));
            }
            TagEnd::List(_) if self.flattened > 0 => self.flattened -= 1,
            TagEnd::List(_) => self.end_list(),
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(take(&mut self.text).plain());
                }
            }
            TagEnd::Table => self.end_table(),
            _ => self.end_paragraph(),
        }
    }

    fn write(&mut self, text: &str) {
        self.text.push(StyledText {
            text: text.into(),
            bold: self.bold > 0,
            italic: self.italic > 0,
            link: self.link.clone(),
        });
    }

    fn open_item(&mut self) -> Option<&mut Item> {
        self.lists.last_mut()?.items.last_mut()
    }

    /// The paragraphs of a list's item run on as one.
    fn end_paragraph(&mut self) {
        let text = take(&mut self.text);
        if text.is_blank() {
            return;
        }
        let Some(item) = self.open_item() else {
            return self.blocks.push(Block::Paragraph(text));
        };
        if !item.text.is_blank() {
            item.text.push(StyledText::plain(" "));
        }
        for span in text.0 {
            item.text.push(span);
        }
    }

    fn end_list(&mut self) {
        let list = self.lists.pop().unwrap_or_default();
        match self.open_item() {
            Some(item) => item.under.push(list),
            None => self.blocks.push(Block::List(list)),
        }
    }

    fn end_table(&mut self) {
        if let Some((header, rows)) = take(&mut self.rows).split_first() {
            let table = Tabular::new("", header, 1, rows);
            self.blocks.push(Block::Table(table));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraphs(markdown: &str) -> Vec<Rich> {
        let paragraph = |block| match block {
            Block::Paragraph(text) => text,
            other => panic!("{other:?}"),
        };
        from_markdown(markdown).into_iter().map(paragraph).collect()
    }

    #[test]
    fn emphasis_and_links_are_kept() {
        let expected = Rich(vec![
            StyledText::plain("Roll "),
            StyledText::bold("1d6"),
            StyledText::plain(" "),
            StyledText::italic("once"),
            StyledText::plain(": "),
            StyledText::link("why", "https://example.org"),
        ]);
        let typed = "Roll **1d6**\r\n*once*: [why](https://example.org)";
        assert_eq!(paragraphs(typed), [expected]);
    }

    #[test]
    fn html_and_scripted_links_stay_text() {
        let typed = "<div>\nx\n</div>\n\na <b>b</b> [c](javascript:alert(1))";
        let expected = ["<div>", "x", "</div>", "a <b>b</b> c"];
        assert_eq!(paragraphs(typed), expected.map(Rich::from));
    }

    #[test]
    fn lists_nest_and_keep_their_numbers() {
        let [Block::List(list)] = &from_markdown("3. Roll\n   - twice\n4. Count")[..] else {
            panic!("not one list");
        };
        assert_eq!(list.start, Some(3));
        assert_eq!(list.items[0].text, "Roll".into());
        assert_eq!(list.items[0].under, [List::bulleted(["twice"])]);
        assert_eq!(list.items[1].text, "Count".into());
    }

    #[test]
    fn a_very_deep_list_loses_no_item() {
        let typed: String = (0..50).map(|at| "  ".repeat(at) + "- x\n").collect();
        let [Block::List(outermost)] = &from_markdown(&typed)[..] else {
            panic!("not one list");
        };
        let deepest = (1..DEEPEST_LIST).fold(outermost, |list, _| &list.items[0].under[0]);
        assert_eq!(deepest.items.len(), 50 - (DEEPEST_LIST - 1));
    }

    #[test]
    fn a_table_follows_its_heading() {
        let blocks = from_markdown("## Tiers\n| Tier | Chance |\n|-|-|\n| **1** | 70 |");
        let [Block::Subheading(heading), Block::Table(table)] = &blocks[..] else {
            panic!("{blocks:?}");
        };
        assert_eq!(heading, "Tiers");
        assert_eq!(table.header, ["Tier", "Chance"]);
        assert_eq!(table.texts(&table.rows[0]), ["1", "70"]);
    }
}
