//! A rule's own words, with their blanks filled in.

use super::procedure::FormulaFolder;
use super::{Describer, LiveOutcome, heading, lead_into, sentence};
use crate::dice::{Expr, ExprKind, Sides};
use crate::rule::wording::{Prose, RuleText};
use crate::rule::{Foe, Rule};

impl Describer<'_> {
    /// The rule in a line: its own, or else its roll and its mildest effect.
    pub fn summary(&self) -> String {
        self.own_summary().unwrap_or_else(|| {
            let mut steps = self.steps();
            steps.retain(|step| !self.amounts(step).is_empty());
            let removes = |step: &&LiveOutcome| step.played.removes();
            let Some(mildest) = steps.iter().rfind(removes).or(steps.last()) else {
                return format!("It has no effect on any {}.", self.rule.words.creature);
            };
            let does = self.amounts(mildest).swap_remove(0);
            let rivals = self
                .steps()
                .into_iter()
                .filter(|step| step.is_each == mildest.is_each);
            let decision = match (&mildest.played.when, &Vec::from_iter(rivals)[..]) {
                (Some(when), _) => lead_into(&heading(&self.if_clause(when)), &does),
                (None, [first, _]) if let Some(when) = &first.played.when => {
                    lead_into(&format!("Unless {}", self.clause(when)), &does)
                }
                (None, [_]) => does,
                (None, _) => lead_into("If nothing else applies", &does),
            };
            crate::text::joined([&self.opening().unwrap_or_default(), &decision], " ")
        })
    }

    pub fn own_summary(&self) -> Option<String> {
        let own = Some(&self.rule.words.summary).filter(|own| self.changes.spare(own))?;
        self.text(own, " ").map(|summary| sentence(&summary))
    }

    /// The designer's own text, in Markdown, unless a change may have made it false.
    pub fn own_text(&self) -> Option<String> {
        let own = Some(&self.rule.words.text).filter(|own| self.changes.spare(own))?;
        self.text(own, "\n\n")
    }

    pub(super) fn own_condition(&self, step: &LiveOutcome) -> Option<String> {
        let rivals = match step.is_each {
            true => &self.rule.each_outcomes,
            false => &self.rule.outcomes,
        };
        let own = &self.rule.words.outcomes.get(&step.outcome.name)?.when;
        let when = self
            .changes
            .spare_condition(own, rivals)
            .then(|| self.text(own, " "))??;
        Some(heading(when.trim_end_matches(['.', ':', ','])))
    }

    pub(super) fn own_amounts(&self, step: &LiveOutcome) -> Option<String> {
        let own = &self.rule.words.outcomes.get(&step.outcome.name)?.does;
        self.changes
            .spare_amounts(own, step.outcome)
            .then(|| self.text(own, " "))?
    }

    /// The readings in force against any of these `kinds`, or else against any creature. The `late`
    /// ones bear only on what follows the first attempt.
    pub fn readings(&self, wants_late: bool, kinds: &[Foe]) -> Vec<String> {
        let may_hold_for = |when: &Expr, kind: &Foe| {
            let mut scope = self.scope.clone();
            (scope.situation.foes, scope.creatures_vary) = (vec![*kind], false);
            !FormulaFolder::new(self.rule, scope).fold(when).is_nothing()
        };
        let has_a_kind = |when| kinds.is_empty() || kinds.iter().any(|it| may_hold_for(when, it));
        let readings = self.rule.readings.values().filter(|reading| {
            (wants_late || !reading.is_late)
                && !reading.text.text.is_empty()
                && !self.changes.overturn(reading)
                && !reading
                    .of
                    .as_ref()
                    .is_some_and(|(of, _)| of == "turn" && self.scope.sets(of))
                && self.may_hold(reading.when.as_ref())
                && reading.when.as_ref().is_none_or(has_a_kind)
        });
        readings.map(|reading| self.prose(&reading.text)).collect()
    }

    pub fn prose(&self, prose: &Prose) -> String {
        let mut text = String::new();
        let mut rest = prose.text.as_str();
        for name in prose.blanks() {
            let Some((before, after)) = rest.split_once(&format!("{{{name}}}")) else {
                continue;
            };
            let (before, filled, after) = match (before.strip_suffix('('), die_after(after)) {
                (Some(before), Some((sides, after))) => {
                    (before, self.blank(prose, name, Some(sides)), after)
                }
                _ => (before, self.blank(prose, name, None), after),
            };
            text += before;
            text += &filled;
            rest = after;
        }
        text + rest
    }

    /// The passages that apply, if any do.
    fn text(&self, text: &RuleText, joint: &str) -> Option<String> {
        let shown = text
            .passages
            .iter()
            .filter(|passage| self.may_hold(passage.when.as_ref()));
        let mut passages: Vec<_> = shown.map(|passage| self.prose(&passage.prose)).collect();
        passages.retain(|passage| !passage.is_empty());
        (!passages.is_empty()).then(|| passages.join(joint))
    }

    fn may_hold(&self, condition: Option<&Expr>) -> bool {
        condition.is_none_or(|condition| !self.fold(condition).is_nothing())
    }

    /// What stands for `{name}`, or for `({name})d6` if it has these `sides`.
    fn blank(&self, prose: &Prose, name: &str, sides: Option<i64>) -> String {
        let rule = self.rule;
        let formula = |kind| Expr {
            kind,
            span: prose.span.clone(),
        };
        let named = formula(match crate::dice::Given::named(name) {
            _ if rule.definitions.contains_key(name) => ExprKind::Name(name.into()),
            Some(given) => ExprKind::Given(given),
            None => return rule.words.term(name).unwrap_or(name).into(),
        });
        let value = rule.value(name).filter(|_| sides.is_none());
        let folded = self.fold(value.unwrap_or(&named));
        match sides.map(|sides| Sides::Numbered(formula(ExprKind::Number(sides.into())))) {
            Some(sides) => self.handful(&folded, &sides).within(),
            None => self.number(&folded).within(),
        }
    }
}

impl Rule {
    /// Whether its own text has a blank or a passage for an input, and so gives its value.
    pub(crate) fn text_gives(&self, input: &str) -> bool {
        self.words.text.passages.iter().any(|passage| {
            let choosers = passage.when.iter().flat_map(Expr::names);
            passage
                .prose
                .blanks()
                .chain(choosers)
                .any(|name| name == input)
        })
    }
}

/// The sides of the die in `)d4…`, and what follows.
fn die_after(text: &str) -> Option<(i64, &str)> {
    let text = text.strip_prefix(")d")?;
    let after = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    Some((text[..text.len() - after.len()].parse().ok()?, after))
}
