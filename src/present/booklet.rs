//! A booklet: one screen for the referee, and then a handout for each rule.

use super::legend;
use super::table::{self, SheetOptions};
use crate::render::document::{Block, Document, Entry, Sheet, Tabular, Tone};
use crate::rule::{ChangedPart, Rule, RuleChange};
use crate::study::table::Tabulation;
use crate::text::{capital, joined};

const SCREEN: &str = "Referee’s screen";
const SEE_HANDOUT: &str = "See its handout";

/// `shared` is of the rule that some of them come from, if any do.
pub fn document(
    shared: Option<&Tabulation>,
    handouts: &[Tabulation],
    options: &SheetOptions,
) -> Document {
    let screen = match (shared, handouts) {
        (Some(shared), _) => Some(family_screen(shared, handouts, options)),
        (None, [_]) => None,
        (None, _) => Some(strangers_screen(handouts, options)),
    };
    let screen = screen.map(|sheet| Sheet {
        title: options.title.clone().unwrap_or(SCREEN.into()),
        ..sheet
    });
    let options = SheetOptions {
        title: options.title.clone().filter(|_| screen.is_none()),
        ..options.clone()
    };
    let handouts = handouts.iter().map(|one| Sheet {
        is_handout: true,
        ..table::sheet(one, &options)
    });
    let sheets = screen.into_iter().chain(handouts);
    Document {
        title: String::new(),
        blocks: sheets.map(Block::Sheet).collect(),
    }
}

fn rule_of(tabulation: &Tabulation) -> &Rule {
    tabulation.entries[0].rule()
}

fn family_screen(shared: &Tabulation, handouts: &[Tabulation], options: &SheetOptions) -> Sheet {
    let rules = Vec::from_iter(handouts.iter().map(rule_of));
    Sheet {
        subtitle: format!("The shared rule: {}", rule_of(shared).full_title()),
        example: vec![Block::Table(changes(rule_of(shared), &rules))],
        ..table::sheet(shared, options)
    }
}

/// Rules that share nothing bring their tables and keys. Their texts would crowd those out.
fn strangers_screen(handouts: &[Tabulation], options: &SheetOptions) -> Sheet {
    let mut options = options.clone();
    options.parts.text = false;
    options.parts.rule = false;
    options.parts.tables = false;
    let credit = options.credit.take();
    let mut screen = Sheet {
        footer: Vec::from_iter(credit),
        ..Sheet::default()
    };
    let mut legends = Vec::new();
    for handout in handouts {
        let rule = rule_of(handout);
        let sheet = table::sheet(handout, &options);
        let tables = sheet.groups.into_iter().flatten().map(|table| Tabular {
            caption: joined([&rule.full_title(), &table.caption], ": "),
            ..table
        });
        screen.groups.push(tables.collect());
        screen.side_tables.extend(sheet.side_tables);
        legends.push((rule.called(), sheet.legend));
        let named = |line: String| format!("{}. {line}", capital(&rule.called()));
        screen.footer.extend(sheet.footer.into_iter().map(named));
    }
    screen.legend = legend::shared(legends);
    screen
}

fn changes(shared: &Rule, rules: &[&Rule]) -> Tabular {
    let mut rows = Vec::new();
    for rule in rules {
        let told = match rule.changes_from(shared) {
            None => vec![["A rule of its own".into(), SEE_HANDOUT.into()]],
            Some(changes) if !changes.is_empty() => told(rule, &changes),
            Some(_) if rule.name == shared.name => continue,
            Some(_) => vec![["Nothing".into(), String::new()]],
        };
        let mut title = rule.full_title();
        for [change, meaning] in told {
            let name = Entry {
                tone: Tone::Marked,
                ..Entry::from(std::mem::take(&mut title))
            };
            rows.push([name, change.into(), meaning.into()]);
        }
    }
    let caption = "What each changes";
    Tabular::new(caption, &["Rule", "Change", "In play"], 3, rows)
}

/// Each change, and what it means.
fn told(rule: &Rule, changes: &[RuleChange]) -> Vec<[String; 2]> {
    let worth_saying = rule.changes_in_words(changes);
    let describer = rule.describe();
    let line = |change: &RuleChange| {
        let said = rule.changes_in_words(std::slice::from_ref(change)).pop();
        let said = said.filter(|said| worth_saying.contains(said))?;
        let about = match &change.subject {
            ChangedPart::Named(name) if rule.input(name).is_some() => {
                rule.definitions[name].about.as_ref()
            }
            _ => None,
        };
        let meaning = about.map_or(SEE_HANDOUT.into(), |about| describer.prose(about));
        Some([capital(&said), meaning])
    };
    changes.iter().filter_map(line).collect()
}
