//! Marks in a table that the formulas read otherwise than they look.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::{MOST_FOLLOWED, Warnings};
use crate::dice::{Comparison, Expr, ExprKind};
use crate::error::Error;
use crate::rule::Rule;
use crate::rule::functions::Function;
use crate::rule::table::{LookupTable, is_automatic, is_dash, number_and_mark};
use crate::text::same_name;

pub fn warn(warnings: &mut Warnings) {
    let rule = warnings.rule;
    let known = known_words(warnings);
    let is_beaten = warnings
        .parts
        .iter()
        .any(|part| matches!(rule.call(part), Some((Function::Beats, _))));
    for (name, table) in tables_in_use(rule) {
        let mut spellings: HashMap<String, &str> = HashMap::new();
        let mut seen = HashSet::new();
        for (cell, place) in table.placed_cells() {
            let (number, mark) = number_and_mark(cell);
            if !warnings.wants(&place) || !seen.insert((number.is_some(), mark)) {
                continue;
            }
            let is_known = [cell, mark]
                .iter()
                .any(|word| known.contains(&word.to_lowercase()));
            let twin = *spellings.entry(mark.to_lowercase()).or_insert(mark);
            if twin != mark && table.marks.are_spelled_alike(twin, mark) {
                warnings.add(&place, twins(name, twin, mark));
            } else if is_known || table.marks.meaning(mark).is_some() {
                continue;
            } else if let Some(number) = number {
                if !["", "+", "%"].contains(&mark) {
                    warnings.add(&place, unread_mark(cell, &number.to_string(), mark));
                }
            } else if is_beaten && is_automatic(cell) && !same_name(cell, "T") {
                let warning = Error::new(format!("`{cell}` is read as a plain T: no formula tests for it"))
                    .help(format!("give it an outcome before the one with `beats`, with `when = \"cell == '{cell}'\"`"));
                warnings.add(&place, warning);
            }
        }
    }
    let tests = warnings.parts.iter().filter(|part| is_test_for_word(part));
    for &part in tests.take(MOST_FOLLOWED) {
        if let ExprKind::Compare(left, Comparison::Equal | Comparison::Unequal, right) = &part.shape
        {
            for (cell, word) in [(left, right), (right, left)] {
                if warnings.wants(&word.place)
                    && let Some(warning) = absent_word(rule, cell, word)
                {
                    warnings.add(&word.place, warning);
                }
            }
        }
    }
}

fn is_test_for_word(formula: &Expr) -> bool {
    let is_word = |part: &&Expr| matches!(part.shape, ExprKind::Word(_));
    matches!(formula.shape, ExprKind::Compare(..)) && formula.parts().iter().any(is_word)
}

fn tables_in_use(rule: &Rule) -> impl Iterator<Item = (&str, &LookupTable)> {
    let names = rule.definitions.keys().filter(|name| rule.uses(name));
    names.filter_map(|name| Some((name.as_str(), rule.table(name)?)))
}

/// In small letters: the words in formulas, and those that a cell can be used to choose.
fn known_words(warnings: &Warnings) -> HashSet<String> {
    let rule = warnings.rule;
    let quoted = warnings.parts.iter().filter_map(|part| match &part.shape {
        ExprKind::Word(word) => Some(word.clone()),
        _ => None,
    });
    let headings = tables_in_use(rule)
        .flat_map(|(_, table)| table.rows.iter().chain(&table.columns))
        .map(|heading| heading.text.clone());
    let choices = rule.inputs().flat_map(|(_, input)| &input.one_of);
    let mut known: HashSet<String> = quoted
        .chain(headings)
        .chain(choices.map(ToString::to_string))
        .map(|word| word.to_lowercase())
        .collect();
    // A test for no mark at all reads every mark.
    if known.contains("") {
        let cells = tables_in_use(rule).flat_map(|(_, table)| &table.cells);
        known.extend(cells.map(|cell| number_and_mark(cell).1.to_lowercase()));
    }
    known
}

fn twins(table: &str, first: &str, second: &str) -> Error {
    Error::new(format!(
        "`{first}` and `{second}` are read as one mark: capitals do not matter"
    ))
    .help(format!(
        "to tell them apart, write the table as `{table} = {{ match_capitals = true, text = \"\"\"…\"\"\" }}`"
    ))
}

fn unread_mark(cell: &str, number: &str, mark: &str) -> Error {
    let warning = Error::new(format!(
        "`{cell}` is read as {number} with the mark `{mark}`, which no formula reads"
    ));
    let retyped = cell.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    if retyped.chars().all(|letter| letter.is_ascii_digit()) {
        return warning.help(format!(
            "it has a letter in place of a digit: write `{retyped}`"
        ));
    }
    warning.help(format!(
        "test for it with `mark(cell) == '{mark}'`, or take it out"
    ))
}

/// `cell == 'DD'`, where the table has no such cell.
fn absent_word(rule: &Rule, cell: &Expr, word: &Expr) -> Option<Error> {
    let ExprKind::Word(word) = &word.shape else {
        return None;
    };
    let mut possible: Vec<&str> = Vec::new();
    let mut tables = IndexMap::new();
    for part in rule.parts_under(cell) {
        match &part.shape {
            ExprKind::Word(other) => possible.push(other),
            ExprKind::Call(name, _) => tables.extend(rule.table(name).map(|table| (name, table))),
            _ => {}
        }
    }
    let is_input = matches!(&cell.shape, ExprKind::Name(name) if rule.input(name).is_some());
    if tables.is_empty() || is_input || word.is_empty() || is_dash(word) {
        return None;
    }
    let mut marks = IndexSet::new();
    for table in tables.values() {
        possible.extend(table.rows.iter().map(|row| row.text.as_str()));
        for cell in table.cells.iter().collect::<IndexSet<_>>() {
            let (_, mark) = number_and_mark(cell);
            possible.push(cell);
            marks.insert(mark);
            marks.extend(table.marks.meaning(mark));
        }
    }
    let mut choices = rule.inputs().flat_map(|(_, input)| &input.one_of);
    let is_choice = choices.any(|choice| same_name(&choice.to_string(), word));
    marks.shift_remove("");
    let is_possible = possible
        .iter()
        .chain(&marks)
        .any(|other| rule.marks.are_spelled_alike(other, word));
    (!is_possible && !is_choice).then(|| {
        Error::new(format!(
            "no cell of the table is `{word}`, so the two are never equal"
        ))
        .suggest(word, marks)
    })
}
