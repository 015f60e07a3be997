//! A rule's own tables.

use super::condition_menu::cell_of;
use super::inputs;
use crate::dice::{Expr, ExprKind, Given};
use crate::error::Result;
use crate::rule::file::{FileEntry, FileSlot, Section};
use crate::rule::{LookupTable, table_rows};
use crate::text::same_name;
use crate::web::form::composer::Composer;
use crate::web::form::matrix;
use crate::web::form::model::TableForm;
use crate::web::form::reading::RuleReading;

const NEW_TABLE: &str = "level  number\n1-4    1\n5-8    2\n9+     3\n";
const NEW_TURNING_TABLE: &str = "\
undead    HD  1   2   3   4+
Skeleton  1   7   T   T   D
Zombie    2   9   7   T   T
Wight     3   11  9   7   T
";

pub fn all(rule: &RuleReading) -> Vec<TableForm> {
    let table = |table: &FileEntry| {
        let rows = rows(rule, &table.name);
        TableForm {
            name: table.name.clone(),
            // A parent's list of single figures, such as uses by level.
            is_working: table.inherited && rows.iter().all(|row| row.len() <= 2),
            is_removable: !table.inherited,
            rows,
        }
    };
    rule.defined_in(Section::Tables).map(table).collect()
}

pub fn rows(rule: &RuleReading, table: &str) -> Vec<Vec<String>> {
    let slot = FileSlot::new(Section::Tables, table, "text");
    match (rule.file.field(&slot), rule.file.table_files.get(table)) {
        (None, Some(file)) => table_rows(file.text()),
        _ => table_rows(&rule.file.text(&slot)),
    }
}

pub fn add(form: &mut Composer, name: &str) -> Result<()> {
    let name = inputs::new_name(form.rule, Section::Tables, name)?;
    (form.draft).set(&FileSlot::new(Section::Tables, &name, "text"), NEW_TABLE);
    Ok(())
}

/// The name of the cell for a check to beat. A rule that has none gets a table to type over.
pub fn cell_to_beat(form: &mut Composer) -> String {
    let rule = form.rule;
    cell_of(rule).unwrap_or_else(|| {
        let [table, row, cell] = ["turning", "turns_as", "cell"].map(|name| rule.free_name(name));
        let draft = &mut form.draft;
        draft.set(
            &FileSlot::new(Section::Tables, &table, "text"),
            NEW_TURNING_TABLE,
        );
        draft.set(
            &FileSlot::new(Section::Creature, &row, "default"),
            "Skeleton",
        );
        draft.set(&FileSlot::new(Section::Creature, &row, "row_of"), &table);
        draft.define(Section::Values, &cell, &format!("{table}({row}, level)"));
        cell
    })
}

pub fn fill(form: &mut Composer, name: &str, rows: &[Vec<String>]) {
    let slot = FileSlot::new(Section::Tables, name, "text");
    form.draft.set(&slot, &matrix::typed(rows));
    let kinds = kinds(form.rule, name, rows).unwrap_or_default();
    let Some(first_kind) = kinds.first() else {
        return;
    };
    // A table pasted from another book may lack the kind that was the default.
    let is_lost = |default: String| !kinds.iter().any(|kind| same_name(kind, &default));
    for input in form.rule.file.definitions.values() {
        if input.text("row_of").as_deref() == Some(name)
            && input.text("default").is_some_and(is_lost)
        {
            form.draft.set(&input.main_slot(), first_kind);
        }
    }
}

/// The headings that a `row_of` chooses among, whichever way round the table is.
pub fn kinds(rule: &RuleReading, table: &str, rows: &[Vec<String>]) -> Result<Vec<String>> {
    let reads_level = |formula: &Expr| formula.givens().any(|given| given == Given::Level);
    let is_level = |key: &Expr| {
        let values = key.names().filter_map(|name| rule.value(name));
        let mut formulas = values.filter_map(|value| rule.formula(&value.main_slot()));
        reads_level(key) || formulas.any(reads_level)
    };
    let mut parts = rule.formulas().flat_map(|(_, formula)| formula.walk());
    let level_key = parts.find_map(|part| match &part.kind {
        // The row, too, may go by level.
        ExprKind::Lookup(name, keys) if name == table && keys.len() == 2 => {
            keys.iter().rposition(is_level)
        }
        _ => None,
    });
    LookupTable::kinds_in(&matrix::typed(rows), level_key)
}
