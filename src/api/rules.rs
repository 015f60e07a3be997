//! Rules themselves: listed, shown, checked and started.

use std::path::PathBuf;

use serde::Deserialize;

use super::Reply;
use super::context::Context;
use super::grid::GridChoice;
use super::spec::Spec;
use crate::error::Result;
use crate::present::rule;
use crate::render::format::Form;
use crate::render::printer::Content;
use crate::rule::{BUILT_IN, Rule};
use crate::study::audit::{Audit, audit};

pub const LIST_FORMS: &[Form] = &[Form::Prose, Form::Records];

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum RulesQuestion {
    List,
    Show {
        rule: String,
    },
    /// The shell is told the warnings.
    Check {
        rule: String,
        grid: Box<GridChoice>,
    },
    New(Starter),
}

/// A commented file from which to start a rule.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Starter {
    pub from: String,
    /// What the new file will be called.
    pub file: PathBuf,
    /// What it is to call its parent's file, if that is in another folder.
    pub extends: Option<String>,
}

pub enum RulesAnswer {
    List(Vec<Rule>),
    Show(Box<Rule>),
    Check { spec: String, audit: Audit },
    New { text: String },
}

impl RulesQuestion {
    pub(super) fn forms(&self) -> &'static [Form] {
        match self {
            Self::List => LIST_FORMS,
            Self::Show { .. } | Self::Check { .. } | Self::New(_) => &[Form::Verbatim],
        }
    }

    pub fn ask(&self, context: &Context) -> Result<RulesAnswer> {
        match self {
            Self::List => {
                let rules = BUILT_IN.iter().map(|(name, _)| Rule::built_in(name));
                rules.collect::<Result<_>>().map(RulesAnswer::List)
            }
            Self::Show { rule } => Ok(RulesAnswer::Show(context.rules([rule])?.remove(0).into())),
            Self::Check { rule: spec, grid } => {
                let rules = [context.load(&Spec::parse(spec)?)?];
                let audit = audit(&rules[0], &grid.grid(&rules, context)?)?;
                context.warn_of_each(audit.warnings.clone());
                Ok(RulesAnswer::Check {
                    spec: spec.clone(),
                    audit,
                })
            }
            Self::New(starter) => starter.text(context).map(|text| RulesAnswer::New { text }),
        }
    }
}

impl Starter {
    pub fn text(&self, context: &Context) -> Result<String> {
        let spec = Spec::parse(&self.from)?;
        let rule = context.load(&spec)?;
        context.warn_of_each(rule.warnings());
        let title = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let parent = spec.parent(&rule, &[], self.extends.as_deref());
        Ok(parent.starter(&title, &self.file.display().to_string()))
    }
}

impl Reply for RulesAnswer {
    fn content(&self, form: Form) -> Content<'_> {
        match self {
            Self::List(rules) if form == Form::Records => {
                Content::records((rule::LIST_HEADER.to_vec(), rule::records(rules)))
            }
            Self::List(rules) => Content::Document(rule::list(rules)),
            Self::Show(rule) => Content::Verbatim(rule::show(rule)),
            Self::Check { spec, audit } => Content::Verbatim(rule::checked(spec, audit)),
            Self::New { text } => Content::Verbatim(text.clone()),
        }
    }
}
