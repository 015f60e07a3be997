//! Some rules in print together. Its question is a table's.

use super::Reply;
use super::context::Context;
use super::spec::Spec;
use super::table::{self, Extra, Shown};
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::present::booklet;
use crate::present::table::{SheetOptions, notes};
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::{BUILT_IN, Rule};
use crate::study::table::Tabulation;

pub const FORMS: &[Form] = &[Form::Sheet];

const MOST_RULES: usize = 100;

pub struct BookletAnswer {
    shared: Option<Tabulation>,
    handouts: Vec<Tabulation>,
    sheet_options: SheetOptions,
}

pub fn ask(question: &table::TableQuestion, context: &Context) -> Result<BookletAnswer> {
    if question.rules.len() > MOST_RULES {
        return Err(Error::new(format!(
            "a booklet has at most {MOST_RULES} rules"
        )));
    }
    if let Some(Shown::Difference) = question.cells {
        let cause = phrase![
            control("cells").set_to("difference"),
            " is not for a booklet"
        ];
        return Err(Error::new(cause).help("a handout is of one rule, and a difference needs two"));
    }
    let rules = context.rules(&question.rules)?;
    let with = |extras: Vec<Extra>| table::TableQuestion {
        with: extras,
        ..question.clone()
    };
    let tabulate = |question: &table::TableQuestion, rule: &[Rule]| -> Result<Tabulation> {
        let mut tabulation = question.tabulate(rule, context)?;
        tabulation.request.merge_rows = true;
        Ok(tabulation)
    };
    let handout = with(vec![Extra::All]);
    let handouts = rules.chunks(1).map(|rule| tabulate(&handout, rule));
    let handouts = handouts.collect::<Result<_>>()?;
    let shared = shared_rule(&rules, context);
    let shared = shared.map(|rule| tabulate(&with(vec![]), &[rule]));
    Ok(BookletAnswer {
        shared: shared.transpose()?,
        handouts,
        sheet_options: handout.sheet_options()?,
    })
}

/// The nearest rule that all of the largest family come from. It need not be one of them.
fn shared_rule(rules: &[Rule], context: &Context) -> Option<Rule> {
    let in_common = |one: &Rule, other: &Rule| {
        let files = one.files.iter().zip(&other.files);
        files
            .take_while(|(one, other)| one.text() == other.text())
            .count()
    };
    let family = |rule| Vec::from_iter(rules.iter().filter(|other| in_common(rule, other) > 0));
    // Of those that tie, the first.
    let family = rules.iter().rev().map(family).max_by_key(Vec::len)?;
    let (first, others) = family.split_first()?;
    let depth = others.iter().map(|other| in_common(first, other)).min()?;
    let file = &first.files[depth - 1];
    let built_in = BUILT_IN.iter().find(|(_, text)| *text == file.text());
    let source = built_in.map_or(file.source.name.as_str(), |(name, _)| name);
    // A file that only holds what others have in common may be no rule by itself.
    context.load(&Spec::parse(source).ok()?).ok()
}

impl Reply for BookletAnswer {
    fn content(&self, _: Form) -> Content<'_> {
        let shared = self.shared.as_ref();
        Content::Document(booklet::document(
            shared,
            &self.handouts,
            &self.sheet_options,
        ))
    }

    fn notes(&self) -> Vec<String> {
        self.handouts.iter().flat_map(notes).collect()
    }

    fn states_notes(&self) -> bool {
        self.sheet_options.parts.notes
    }
}
