//! Marks in a table that the formulas read otherwise than they look.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::MOST_FOLLOWED;
use super::absent::absent_marks;
use crate::dice::{Comparator, Expr, ExprKind, Function, looks_like_digit, with_digits};
use crate::error::{Error, Result, Span};
use crate::rule::file::{FileSlot, Section};

use crate::rule::table::{LookupTable, is_automatic, is_dash, number_and_mark};
use crate::rule::{Consequence, Outcome, Rule};
use crate::text::{free_name, same_name};

pub fn check(rule: &Rule) -> Result<()> {
    for table in own_tables(rule) {
        table.check()?;
    }
    Ok(())
}

pub fn hints(rule: &Rule) -> Vec<Error> {
    let mut hints = Vec::new();
    for table in own_tables(rule) {
        let mut seen = HashSet::new();
        for (cell, spans) in table.unread() {
            let (number, mark) = number_and_mark(cell);
            let is_number = number.is_some() && !["", "+", "%"].contains(&mark);
            if (is_number || is_automatic(cell) && cell.len() > 1) && seen.insert(mark) {
                let cause = format!("no formula reads the mark of `{cell}`, so it changes nothing");
                let help = format!("test for it with `mark(cell) == '{mark}'`, or take it out");
                hints.push(spans[0].error(cause).help(help));
            }
        }
    }
    for test in absent_marks(rule) {
        hints.push(test.error().suggest(test.word, &test.marks));
    }
    hints
}

/// One of the designer's tables that the odds depend on.
struct OwnTable<'r> {
    rule: &'r Rule,
    name: &'r str,
    table: &'r LookupTable,
    /// Where each different cell was typed.
    cells: IndexMap<&'r str, Vec<Span>>,
}

fn own_tables(rule: &Rule) -> impl Iterator<Item = OwnTable<'_>> {
    let own =
        tables_in_use(rule).filter(|(name, _)| rule.is_by_designer(&rule.definitions[*name].span));
    own.take(MOST_FOLLOWED).map(move |(name, table)| {
        let mut cells: IndexMap<_, Vec<_>> = IndexMap::new();
        for (cell, span) in table.placed_cells() {
            cells.entry(cell).or_default().push(span);
        }
        OwnTable {
            rule,
            name,
            table,
            cells,
        }
    })
}

fn tables_in_use(rule: &Rule) -> impl Iterator<Item = (&str, &LookupTable)> {
    let names = rule.definitions.keys().filter(|name| rule.uses(name));
    names.filter_map(|name| Some((name.as_str(), rule.table(name)?)))
}

impl OwnTable<'_> {
    fn check(&self) -> Result<()> {
        let slip = (self
            .cells
            .keys()
            .find_map(|cell| self.letter_for_digit(cell)))
        .or_else(|| self.twins())
        .or_else(|| self.untested());
        slip.map_or(Ok(()), Err)
    }

    /// `1O`.
    fn letter_for_digit(&self, cell: &str) -> Option<Error> {
        let (number, mark) = number_and_mark(cell);
        let rest = mark.trim_start_matches(looks_like_digit);
        let digits = cell.strip_suffix(mark).filter(|_| number.is_some())?;
        if rest == mark
            || rest.contains(char::is_alphabetic)
            || digits.ends_with(' ')
            || self.is_tested(cell)
        {
            return None;
        }
        let meant = with_digits(cell);
        let kept = format!("{digits}{rest}");
        let cause = format!("`{cell}` has a letter in place of a digit, so it counts as {digits}");
        let error = self.cells[cell][0].error(cause);
        Some(
            error
                .note(format!("to mean that, write `{kept}`"))
                .help(format!("write `{meant}`"))
                .mend(format!("Use {meant}"), self.retyping(cell, &meant))
                .mend(format!("Use {kept}"), self.retyping(cell, &kept)),
        )
    }

    /// `d` and `D`, where a formula tests for one of them.
    fn twins(&self) -> Option<Error> {
        if self.table.speaks_of_capitals {
            return None;
        }
        let mut spellings = IndexMap::new();
        let (first, cell) = self.cells.keys().find_map(|&cell| {
            let (_, mark) = number_and_mark(cell);
            let first = *spellings.entry(mark.to_lowercase()).or_insert(mark);
            let is_twin = first != mark && self.table.marks.are_spelled_alike(first, mark);
            (is_twin && self.is_tested(cell)).then_some((first, cell))
        })?;
        let (_, mark) = number_and_mark(cell);
        let same = self
            .cells
            .keys()
            .filter(|cell| number_and_mark(cell).1 == mark);
        let alike = same.flat_map(|cell| self.retyping(cell, &cell.replace(mark, first)));
        let name = self.name;
        let apart = self
            .rule
            .rewrite(&self.rule.definitions[name].span, Vec::new(), |file| {
                file.set(
                    &FileSlot::new(Section::Tables, name, "match_capitals"),
                    "true",
                )
            });
        let cause = format!("`{first}` and `{mark}` are one mark: capitals do not matter");
        let error = self.cells[cell][0].error(cause);
        Some(
            error
                .note(format!("to mean that, write `{first}` for both"))
                .help(format!(
                    "to tell them apart, write the table as `{name} = {{ match_capitals = true, text = \"\"\"…\"\"\" }}`"
                ))
                .form_help("tell them apart, or write both alike").mend(format!("Tell {first} and {mark} apart"), apart)
                .mend(format!("Use {first} for both"), alike),
        )
    }

    /// A mark that no formula tests for, although one tries to, or although it is a `D`.
    fn untested(&self) -> Option<Error> {
        let absent = absent_marks(self.rule);
        let turning = self.turning_outcome();
        self.unread().find_map(|(cell, spans)| {
            let (_, mark) = number_and_mark(cell);
            let attempt = absent.iter().find(|test| is_near(test.word, mark));
            if let Some((outcome, subject)) = turning.filter(|_| destroys(cell)) {
                let cause = format!("`{cell}` does only what a T does: no formula tests for it");
                let error = spans[0].error(cause).note("to mean that, write `T`");
                let error = match attempt {
                    Some(test) => test.respelled(mark, error),
                    None => self.destroying(cell, outcome, subject, error),
                };
                return Some(error.mend("Use T", self.retyping(cell, "T")));
            }
            let test = attempt.filter(|_| !same_name(mark, "T") && !is_dash(mark))?;
            let kept = matches!(
                test.whole.kind,
                ExprKind::Compare(_, Comparator::Unequal, _)
            );
            let error = test
                .error()
                .note(format!("to mean that, write `{kept}` in place of the test"));
            let edit = (test.whole.span.clone(), kept.to_string());
            Some(
                test.respelled(mark, error)
                    .mend(format!("Use {kept}"), [edit]),
            )
        })
    }

    /// The first outcome that holds a roll against this table, and its formula for the cell, if
    /// that outcome turns creatures.
    fn turning_outcome(&self) -> Option<(&Outcome, &Expr)> {
        let rule = self.rule;
        let is_cell = |formula: &&Expr| {
            let parts = rule.parts_under(formula);
            parts
                .iter()
                .any(|part| matches!(&part.kind, ExprKind::Lookup(name, _) if name == self.name))
        };
        let first = rule.all_outcomes().take(MOST_FOLLOWED).find_map(|outcome| {
            let parts = rule.parts_under(outcome.when.as_ref()?).into_iter();
            let cells = parts.filter_map(|part| match &part.kind {
                ExprKind::Call(Function::Beats, parts) => parts.last(),
                _ => None,
            });
            Some((outcome, cells.take(MOST_FOLLOWED).find(is_cell)?))
        });
        first.filter(|(outcome, _)| outcome.turns())
    }

    /// Offers to have a cell destroy as many creatures as `turning` turns.
    fn destroying(&self, cell: &str, turning: &Outcome, subject: &Expr, error: Error) -> Error {
        let rule = self.rule;
        let is_each = rule
            .each_outcomes
            .iter()
            .any(|each| std::ptr::eq(each, turning));
        let section = if is_each {
            Section::EachOutcome
        } else {
            Section::Outcome
        };
        let name = free_name("destroy", " ", &|name| {
            rule.all_outcomes().any(|other| other.name == name)
        });
        let when = format!("{} == '{cell}'", subject.span.text());
        let last = rule.files.last().expect("a table is in a file");
        let edits = rule.rewrite(last, Vec::new(), |file| {
            file.set(&FileSlot::new(section, &name, "before"), &turning.name)?;
            file.set(&FileSlot::new(section, &name, "when"), &when)?;
            file.set(
                &FileSlot::new(section, &name, "destroyed"),
                turning.sets[&Consequence::Turned].1.span.text(),
            )
        });
        let help = format!(
            "to destroy, put an outcome before `{}`, with `when = \"{when}\"`",
            turning.name
        );
        let error = error.help(help).form_help(format!(
            "add an outcome for when the table says `{cell}`, or else write `T`"
        ));
        error.mend(format!("Have {cell} destroy"), edits)
    }

    fn retyping(&self, cell: &str, new: &str) -> Vec<(Span, String)> {
        let spans = self.cells[cell].iter().filter(|span| span.text() == cell);
        spans.map(|span| (span.clone(), new.into())).collect()
    }

    /// Whether a formula names the cell or its mark, or the table says what that stands for.
    fn is_tested(&self, cell: &str) -> bool {
        let (_, mark) = number_and_mark(cell);
        let is_named = |word: &str| self.rule.mentions.words.contains(&word.to_lowercase());
        is_named(cell) || is_named(mark) || self.table.marks.meaning(mark).is_some()
    }

    /// The cells whose marks nothing reads.
    fn unread(&self) -> impl Iterator<Item = (&str, &[Span])> {
        let rule = self.rule;
        // A cell may choose a row of another table, or be compared with an input.
        let headings =
            tables_in_use(rule).flat_map(|(_, table)| table.rows.iter().chain(&table.columns));
        let choices = rule.inputs().flat_map(|(_, input)| &input.one_of);
        let keys: HashSet<String> = (headings.map(|heading| heading.text.to_lowercase()))
            .chain(choices.map(|choice| choice.to_string().to_lowercase()))
            .collect();
        // A test for no mark at all reads every mark.
        let reads_all = rule.mentions.words.contains("");
        let cells = self.cells.iter().map(|(&cell, spans)| (cell, &spans[..]));
        cells.filter(move |(cell, _)| {
            let is_key = |word: &str| keys.contains(&word.to_lowercase());
            !reads_all && !self.is_tested(cell) && !is_key(cell) && !is_key(number_and_mark(cell).1)
        })
    }
}

/// `D`, `D+` or `D2`.
fn destroys(cell: &str) -> bool {
    is_automatic(cell) && cell.starts_with(['D', 'd'])
}

/// One letter apart, with some letter in common.
fn is_near(word: &str, mark: &str) -> bool {
    const LONGEST: usize = 80;
    let longer = word.chars().count().max(mark.chars().count());
    (2..LONGEST).contains(&longer)
        && strsim::osa_distance(&word.to_lowercase(), &mark.to_lowercase()) == 1
}
