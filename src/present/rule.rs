//! Rules themselves: a list of them, and one rule's text with its inputs and readings.

use super::legend::source_lead;
use crate::error::Span;
use crate::render::document::{Document, terminal};
use crate::render::records::{Field, Record};
use crate::rule::{Describer, Input, Rule, Setting};
use crate::study::audit::Audit;
use crate::text::{counted, listed, printable};

pub const LIST_HEADER: [&str; 3] = ["Rule", "Title", "Inputs"];

fn row(rule: &Rule) -> Vec<String> {
    let inputs: Vec<&str> = rule.inputs().map(|(name, _)| name).collect();
    vec![rule.name.clone(), rule.title.clone(), inputs.join(", ")]
}

pub fn list(rules: &[Rule]) -> Document {
    let mut document = Document::default();
    let rows = rules.iter().map(row).collect();
    document.table("", &LIST_HEADER, LIST_HEADER.len(), rows);
    document
}

pub fn records(rules: &[Rule]) -> Vec<Record> {
    let record = |rule| row(rule).iter().map(|text| Field::text(text)).collect();
    rules.iter().map(record).collect()
}

pub fn checked(spec: &str, audit: &Audit) -> String {
    let skipped = match audit.skipped {
        0 => String::new(),
        cells => format!(" ({cells} too large to try in full)"),
    };
    let cells = counted(audit.cells, "cell");
    let warnings = counted(audit.warnings.len(), "warning");
    format!(
        "{}: ok in {cells}{skipped}, with {warnings}\n",
        printable(spec)
    )
}

/// What an input is for and what it may be.
pub fn about(rule: &Rule, name: &str, input: &Input, describer: &Describer) -> String {
    let mut parts = Vec::new();
    let own = rule.definitions[name].about.as_ref();
    parts.extend(own.map(|about| describer.prose(about)));
    if input.creature {
        parts.push("A bestiary can set it".into());
    }
    let choices = rule.choices(input);
    if !choices.is_empty() {
        let choices = listed(choices.iter().map(Setting::exactly));
        parts.push(format!("The choices are {choices}"));
    }
    parts.extend(input.least.map(|least| format!("At least {least}")));
    parts.extend(input.most.map(|most| format!("At most {most}")));
    let sentence = |part: &String| format!("{}.", part.trim_end_matches('.'));
    parts.iter().map(sentence).collect::<Vec<_>>().join(" ")
}

/// The rule's own file, under comments, so that the whole can be saved as a rule file.
pub fn show(rule: &Rule) -> String {
    const WIDTH: usize = 98;
    let mut shown = String::new();
    for line in terminal::text(&preface(rule), WIDTH).lines() {
        shown += format!("# {line}").trim_end();
        shown += "\n";
    }
    shown += "\n";
    for line in rule.files.last().map_or("", Span::text).lines() {
        let columns: Vec<_> = line.split('\t').map(printable).collect();
        shown += &columns.join("\t");
        shown += "\n";
    }
    shown
}

fn preface(rule: &Rule) -> Document {
    let mut document = Document::titled(format!("{}: {}", rule.name, rule.title));

    let credits = [
        (source_lead(rule), &rule.source),
        ("Licence", &rule.licence),
    ];
    let credits = credits.iter().filter(|(_, credit)| !credit.is_empty());
    let credits = credits.map(|(lead, credit)| format!("{lead}: {credit}"));
    document.list(credits.collect());

    let mut add = |heading: &str, items: Vec<String>| {
        if !items.is_empty() {
            document.paragraph(heading);
            document.list(items);
        }
    };
    let describer = rule.describe();
    let inputs = rule.inputs().map(|(name, input)| {
        let default = match input.plain_default() {
            Some(setting) => setting.exactly(),
            None => input.default.span.text().into(),
        };
        format!(
            "{name} = {default}. {}",
            about(rule, name, input, &describer)
        )
    });
    add("Inputs:", inputs.collect());
    add("Readings:", describer.readings(true, &[]));

    if let [parents @ .., _] = &rule.files[..]
        && !parents.is_empty()
    {
        let parents = listed(parents.iter().rev().map(|file| &file.source.name));
        document.paragraph(format!("It builds on {parents}."));
    }
    if rule.settings_in_words().is_some() {
        document.paragraph("The settings in its name are not part of the text below.");
    }
    document
}
