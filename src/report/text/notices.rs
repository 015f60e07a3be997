//! The notices of the tables and names that a report prints, since its files are passed on alone.

use crate::render::document::{Block, Document, from_markdown};
use crate::render::explorer::ReportSection;
use crate::report::section::section;
use crate::report::survey::Survey;
use crate::rule::{BUILT_IN, Rule};
use crate::text::listed;

const NOTICES: &str = include_str!("../../../NOTICE.md");
const OPEN_GAME_LICENSE: &str = include_str!("../../../LICENSE-OGL");

/// The heading of the notice that lists the Open Game Content.
const OPEN_GAME_CONTENT: &str = "Open Game Content";

/// `None` if nothing in the report is another's.
pub fn tell(survey: &Survey, has_book: bool) -> Option<ReportSection> {
    let works = works(survey, has_book);
    let mut document = Document::titled("Licences and notices");
    let mut open_content = Vec::new();
    for notice in NOTICES.split("\n## ").skip(1) {
        let (heading, text) = notice.split_once('\n')?;
        let covers = |work: &&str| {
            text.contains(&format!("`{work}`")) || text.contains(&format!("`rules/{work}.toml`"))
        };
        let covered: Vec<&str> = works.iter().copied().filter(covers).collect();
        if heading == OPEN_GAME_CONTENT {
            open_content = covered;
        } else if !covered.is_empty() {
            document.blocks.push(Block::Subheading(heading.into()));
            document.blocks.extend(from_markdown(text));
        }
    }
    if !open_content.is_empty() {
        add_open_game_license(&mut document, &open_content);
    }
    (!document.blocks.is_empty()).then(|| section("notices", document))
}

/// The built-in rules and bestiary that the report draws on, as the notices call them.
fn works(survey: &Survey, has_book: bool) -> Vec<&'static str> {
    let rules = survey.brief.rules;
    let is_used = |(name, text): &&(&str, &str)| {
        has_book && *name == "acks" || rules.iter().any(|rule| draws_on(rule, text))
    };
    let has_classic = survey.brief.has_classic_bestiary || has_book;
    let built_in = BUILT_IN.iter().filter(is_used).map(|(name, _)| *name);
    built_in.chain(has_classic.then_some("classic")).collect()
}

/// Whether a rule extends the built-in one with this text, or is a copy that keeps its source.
fn draws_on(rule: &Rule, built_in: &str) -> bool {
    rule.files.iter().any(|file| file.text() == built_in)
        || built_in.contains(&format!("\nsource = \"{}\"\nlicence", rule.source))
}

fn add_open_game_license(document: &mut Document, works: &[&str]) {
    let work = |&work: &&str| match work {
        "classic" => "the classic bestiary".into(),
        rule => format!("the {rule} rule"),
    };
    document
        .blocks
        .push(Block::Subheading(OPEN_GAME_CONTENT.into()));
    document.paragraph(format!(
        "The rules, tables and creatures that this report takes from {} are Open Game Content, and may \
         be used only under the licence below. Nothing else in it is, and neither are names and trademarks.",
        listed(works.iter().map(work))
    ));
    for paragraph in OPEN_GAME_LICENSE.split("\n\n") {
        document.paragraph(Vec::from_iter(paragraph.split_whitespace()).join(" "));
    }
}
