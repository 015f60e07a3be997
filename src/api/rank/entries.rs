//! The rules that a ranking is asked for, and the grid that they share.

use std::io::ErrorKind;
use std::path::Path;

use super::RankQuestion;
use crate::api::context::{Context, Shell, Workload};
use crate::api::spec::Spec;
use crate::encoding::decode;
use crate::error::{Error, Result};
use crate::phrase::{control, phrase};
use crate::progress::Watcher;
use crate::rule::Rule;
use crate::rule::file::MergedFile;
use crate::study::cells::Cells;
use crate::study::rank::few_enough_rules;
use crate::study::rank::variation::{self, Variation};

/// A rule that is yet to be worked out.
pub struct PendingEntrant {
    pub spec: String,
    pub name: String,
    pub variation: Option<Variation>,
    pub rule: Result<Rule>,
}

impl PendingEntrant {
    fn new(spec: &str, rule: Result<Rule>) -> Self {
        Self {
            spec: spec.into(),
            name: match &rule {
                Ok(rule) => rule.name.clone(),
                Err(_) => Spec::parse(spec).map_or(spec.into(), |spec| spec.name()),
            },
            variation: None,
            rule,
        }
    }

    /// Even a file with a mistake has its title. A setting shows only in the name.
    pub fn title(&self, context: &Context) -> String {
        let of_file = || {
            let path = Path::new(&self.spec);
            let text = decode(&self.spec, context.files.read(path).ok()?).ok()?;
            let file = MergedFile::read(path, &text, &|_| Err(ErrorKind::NotFound.into()));
            Some(file.ok()?.top.get("title")?.typed())
        };
        let title = match &self.rule {
            Ok(rule) if !self.spec.contains('=') => Some(rule.title.clone()),
            _ => of_file(),
        };
        title.unwrap_or_else(|| self.name.clone())
    }
}

impl RankQuestion {
    pub(super) fn entries(&self, context: &Context) -> Result<(Vec<PendingEntrant>, Cells)> {
        few_enough_rules(self.rules.len() as u128)?;
        match &self.rules[..] {
            [] | [_] => self.variants(context),
            _ if self.vary.is_empty() => self.named_rules(context),
            _ => Err(Error::new(phrase![control("vary"), " takes one rule"])
                .help("rank several rules, or try several values of one")),
        }
    }

    /// The grid is the baseline's own, whatever is tried.
    fn variants(&self, context: &Context) -> Result<(Vec<PendingEntrant>, Cells)> {
        let mut rules = context.rules(&self.rules)?;
        let cells = self.grid.cells(&rules, context)?;
        let baseline = rules.remove(0);
        let variations = match self.vary.is_empty() {
            true => variation::steps(&baseline, &cells),
            false => variation::listed(&baseline, &self.vary)?,
        };
        if variations.is_empty() {
            let cause = format!("{} has no input to take a step of", baseline.name);
            let help = phrase!["name another rule, or values to try with ", control("vary")];
            return Err(Error::new(cause).help(help));
        }
        few_enough_rules(1 + variations.len() as u128)?;
        let base = Spec::parse(&self.rules[0])?;
        let mut entries = vec![PendingEntrant::new(&self.rules[0], Ok(baseline))];
        for (name, setting) in variations {
            let spec = base.with(&name, &setting.exactly());
            let mut entry = PendingEntrant::new(&spec.to_string(), context.load(&spec));
            entry.variation = Some((name, setting));
            entries.push(entry);
        }
        Ok((entries, cells))
    }

    fn named_rules(&self, context: &Context) -> Result<(Vec<PendingEntrant>, Cells)> {
        let mut rules = context.each_rule(&self.rules);
        let sound = |rules: &[Result<Rule>]| Vec::from_iter(rules.iter().flatten().cloned());
        if let (Err(error), true) = (&rules[0], sound(&rules).is_empty()) {
            return Err(error.clone());
        }
        let cells = match self.grid.cells(&sound(&rules), context) {
            Ok(cells) => cells,
            Err(error) => {
                self.leave_out_misfits(&mut rules, context).ok_or(error)?;
                self.grid.cells(&sound(&rules), context)?
            }
        };
        let specs = self.rules.iter().zip(rules);
        let entries = specs.map(|(spec, rule)| PendingEntrant::new(spec, rule));
        Ok((entries.collect(), cells))
    }

    /// Tries the grid on each rule beside the first that can have it. `None` if none can.
    fn leave_out_misfits(&self, rules: &mut [Result<Rule>], context: &Context) -> Option<()> {
        let quiet = &Context {
            shell: &Unheard,
            ..*context
        };
        let fits = |rules: &[Rule]| self.grid.cells(rules, quiet).map(drop);
        let mut sound = rules.iter().flatten().cloned();
        let first = sound.find(|rule| fits(std::slice::from_ref(rule)).is_ok())?;
        for entry in rules {
            if let Ok(rule) = entry
                && let Err(error) = fits(&[first.clone(), rule.clone()])
            {
                *entry = Err(error);
            }
        }
        Some(())
    }
}

/// For a trial of the grid, whose warnings will be given when it is settled.
struct Unheard;

impl Watcher for Unheard {
    fn advance(&self, _: u64) {}
}

impl Shell for Unheard {
    fn tell(&self, _: Error) {}

    fn expect(&self, _: Workload) {}
}
