//! Rules themselves: a list of them, and one rule's text with its inputs and readings.

use crate::render::document::{Document, terminal};
use crate::render::records::{Field, Record};
use crate::rule::{Input, Rule, Setting, Speller};
use crate::study::audit::Audit;
use crate::text::{counted, listed, printable};

pub const LIST_HEADER: [&str; 3] = ["Rule", "Title", "Inputs"];

fn row(rule: &Rule) -> Vec<String> {
    let inputs: Vec<&str> = rule.inputs().map(|(name, _)| name).collect();
    vec![rule.name.clone(), rule.title.clone(), inputs.join(", ")]
}

pub fn list(rules: &[Rule]) -> Document {
    let mut document = Document::default();
    document.table(
        "",
        &LIST_HEADER,
        LIST_HEADER.len(),
        rules.iter().map(row).collect(),
    );
    document
}

pub fn records(rules: &[Rule]) -> Vec<Record> {
    let record = |rule| row(rule).into_iter().map(Field::Text).collect();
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
pub fn about<'r>(
    rule: &'r Rule,
    name: &str,
    input: &Input,
    speller: &mut Speller<'r, '_>,
) -> String {
    let choices = rule.choices(input);
    let parts = [
        rule.definitions[name]
            .about
            .as_ref()
            .map(|about| speller.prose(about)),
        input.creature.then(|| "A bestiary can set it".into()),
        (!choices.is_empty()).then(|| {
            format!(
                "The choices are {}",
                listed(choices.iter().map(Setting::exactly))
            )
        }),
        input.least.map(|least| format!("At least {least}")),
        input.most.map(|most| format!("At most {most}")),
    ];
    parts
        .iter()
        .flatten()
        .map(|part| format!("{}.", part.trim_end_matches('.')))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The rule's own file, under comments, so that the whole can be saved as a rule file.
pub fn show(rule: &Rule) -> String {
    const WIDTH: usize = 98;
    let mut document = Document::titled(format!("{}: {}", rule.name, rule.title));
    let credits = [
        (
            if rule.is_adapted {
                "Based on"
            } else {
                "Source"
            },
            &rule.source,
        ),
        ("Licence", &rule.licence),
    ];
    document.list(
        credits
            .iter()
            .filter(|(_, it)| !it.is_empty())
            .map(|(lead, it)| format!("{lead}: {it}"))
            .collect(),
    );
    rule.spell(&[], &[], |speller| {
        let inputs = rule.inputs().map(|(name, input)| {
            let default = input
                .plain_default()
                .map_or_else(|| input.default.place.text().into(), |it| it.exactly());
            format!("{name} = {default}. {}", about(rule, name, input, speller))
        });
        for (heading, items) in [
            ("Inputs:", inputs.collect()),
            ("Readings:", speller.readings()),
        ] {
            document.paragraph(if Vec::is_empty(&items) { "" } else { heading });
            document.list(items);
        }
    });
    let (own, parents) = rule
        .files
        .split_last()
        .map_or(("", &[][..]), |(own, parents)| (own.text(), parents));
    if !parents.is_empty() {
        document.paragraph(format!(
            "It builds on {}.",
            listed(parents.iter().rev().map(|file| &file.source.name))
        ));
    }
    if rule.name.contains(':') {
        document.paragraph("The settings in its name are not part of the text below.");
    }
    let summary = terminal::text(&document, WIDTH);
    let summary = summary
        .lines()
        .map(|line| format!("# {line}").trim_end().to_string());
    let text = own.lines().map(|line| {
        line.split('\t')
            .map(printable)
            .collect::<Vec<_>>()
            .join("\t")
    });
    summary
        .chain([String::new()])
        .chain(text)
        .map(|line| line + "\n")
        .collect()
}
