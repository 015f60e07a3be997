//! The rule's own terms, and its text.

use crate::rule::file::FileSlot;
use crate::web::form::composer::Composer;

/// Each key under `[words]`, after the words that lead up to it.
const TERMS: [&[(&str, &str)]; 3] = [
    &[("Call the priest a", "priest"), ("with a", "level")],
    &[("Call the foe a", "creature"), ("or several", "creatures")],
    &[
        ("Say", "turned"),
        ("for turned, and for destroyed", "destroyed"),
    ],
];

pub fn compose(form: &mut Composer) {
    let rule = form.rule;
    for line in TERMS {
        form.line("");
        for (lead, key) in line {
            let slot = rule.file.words.slot(key);
            let mut word = rule.file.text(&slot);
            let usual = match *key {
                "creatures" => &rule.plural(),
                _ => *key,
            };
            form.say(lead);
            form.at(&slot);
            if form.word(&format!("Word for {key}"), usual, &mut word) {
                form.draft.write(&slot, &word);
            }
        }
    }
    let hint = "Write the rule as your book will state it. Markdown works.";
    own_text(
        form,
        &rule.file.top.slot("text"),
        "The rule in your own words",
        hint,
    );
    if rule.has(&rule.file.top.slot("summary")) {
        own_text(
            form,
            &rule.file.top.slot("summary"),
            "The rule in a line",
            "The rule in a line",
        );
    }
    for words in rule.file.outcome_words.values() {
        for (key, part) in [("when", "When"), ("does", "What")] {
            if words
                .get(key)
                .is_some_and(|field| rule.file.is_own(&field.span))
            {
                let label = format!("{part}, in words, for {}", words.name);
                own_text(form, &words.slot(key), &label, &label);
            }
        }
    }
}

/// A parent's text is left out: sheets drop it once the variant makes it false.
fn own_text(form: &mut Composer, slot: &FileSlot, label: &str, hint: &str) {
    let file = form.rule.file;
    let own = file.field(slot).filter(|field| file.is_own(&field.span));
    if own.is_some_and(|field| field.as_text().is_none()) {
        return form.aside(&format!(
            "{label} has several passages. Change them under Text."
        ));
    }
    let mut text = own.map(|field| field.typed()).unwrap_or_default();
    form.line("");
    form.at(slot);
    if form.prose(label, hint, &mut text) {
        form.draft.write(slot, &text);
    }
}
