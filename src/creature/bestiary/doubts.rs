//! Columns that may not be what their headings say, and those that may be more.

use super::header::{Header, Stat};
use super::heading_words::HeadingWords;
use super::headings::Headings;
use super::query::CreatureNeeds;
use super::traits::TraitReader;
use crate::creature::stat_block::Creature;
use crate::error::{Error, Result};
use crate::phrase::{Control, Phrase, control, phrase};
use crate::spreadsheet::cell::is_blank;
use crate::spreadsheet::limits::shortened;
use crate::spreadsheet::sheet::{SheetRow, Worksheet};

/// A `wis` of 2 is a modifier and no score, if another in its column is `-1` or `+3`.
pub fn mark_modifiers(header: &mut Header, body: &[SheetRow], headings: &Headings) {
    let inputs = headings.unchosen_inputs();
    for column in &mut header.columns {
        let sets = column.sets.name();
        let is_score = (inputs.iter()).any(|input| input.name == sets && input.is_score());
        let texts = body.iter().filter_map(|row| row.text(column.at));
        if is_score && are_modifiers(&column.heading, texts) {
            let heading = shortened(&column.heading);
            column.doubt = Some(format!("`{heading}` holds modifiers, and not scores"));
        }
    }
}

/// What else could be done with the column of a trait that cannot be read.
pub fn other_choice(sets: &str, header: &Header, headings: &Headings) -> Option<Phrase> {
    let column = header.setting(&Stat::Trait(sets.into()))?;
    let lacking = headings.lacking(header);
    let narrower = lacking
        .iter()
        .find(|other| other.is_narrower_than(&column.heading));
    match narrower.filter(|_| column.doubt.is_some()) {
        Some(other) => {
            let name = other.stat.name();
            let choice = choice(name, &column.heading);
            Some(phrase![format!("to take them for {name}, give "), choice])
        }
        None if headings
            .unchosen_inputs()
            .iter()
            .any(|input| input.name == sets) =>
        {
            Some(phrase![
                format!("if `{}` is something else, give ", column.heading),
                choice(sets, "")
            ])
        }
        None => None,
    }
}

/// Refuses to let a default stand in for a column that looks as if it holds the value, and can
/// be read as that. `rows` are those that were read, each with its creature.
pub fn require_no_overlooked_column(
    sheet: &Worksheet,
    header: &Header,
    headings: &Headings,
    rows: &[(&SheetRow, Creature)],
    needs: &dyn CreatureNeeds,
) -> Result<()> {
    let reader = TraitReader {
        needs,
        decimal_commas: sheet.origin.has_decimal_commas(),
    };
    let unused = header.unused();
    for sought in headings.lacking(header) {
        let Some(wanted) = sought.wanted.filter(|wanted| wanted.has_default) else {
            continue;
        };
        let name = &wanted.name;
        let alike = unused.texts();
        for (at, heading) in alike.filter(|(_, heading)| sought.resembles(heading, sheet.origin)) {
            let column = sought.column((at, heading));
            let would_count = |(row, creature): &(&SheetRow, Creature)| {
                let value = row.text(at).map(|text| reader.in_cell(&column, text));
                matches!(value, Some(Ok(Some(_))))
                    && creature.get(name).is_none()
                    && needs.needs_trait(name, creature)
            };
            let texts = || rows.iter().filter_map(|(row, _)| row.text(at));
            if rows.iter().any(would_count)
                && !(wanted.is_score() && are_modifiers(heading, texts()))
            {
                let cause = format!(
                    "{} has a column `{}`, which may or may not be `{name}`",
                    sheet.name,
                    shortened(heading)
                );
                return Err(Error::new(cause).help(phrase![
                    "to read it, give ",
                    choice(name, heading),
                    "; to leave it out, give ",
                    choice(name, "")
                ]));
            }
        }
    }
    Ok(())
}

fn are_modifiers<'t>(heading: &str, mut texts: impl Iterator<Item = &'t str>) -> bool {
    let is_signed = |text: &str| text.starts_with(['+', '-', '−']) && !is_blank(text);
    HeadingWords::of(heading).says_modifier || texts.any(is_signed)
}

fn choice(sets: &str, heading: &str) -> Control {
    control("column").set_to(format!("{sets}={heading}"))
}
