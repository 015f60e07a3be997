//! A rule's own words, with their blanks filled in.

use super::{Describer, LiveOutcome, heading, lead_into, sentence};
use crate::creature::is_near_name;
use crate::dice::{Expr, ExprKind, Sides};
use crate::rule::wording::{Prose, RuleText};
use crate::rule::{Foe, Rule};
use crate::text::joined;

impl Describer<'_> {
    /// The rule in a line: its own, or else its roll and its mildest effect.
    pub fn summary(&self) -> String {
        if let Some(own) = self.own_summary() {
            return own;
        }
        let steps = self.steps();
        let mut acting = steps.iter().filter(|step| !self.amounts(step).is_empty());
        let removing = acting.clone().rfind(|step| step.played.removes());
        let Some(mildest) = removing.or_else(|| acting.next_back()) else {
            return format!("It has no effect on any {}.", self.rule.words.creature);
        };
        let does = self.amounts(mildest).swap_remove(0);
        let rivals = steps.iter().filter(|step| step.is_each == mildest.is_each);
        let decision = match (&mildest.played.when, &Vec::from_iter(rivals)[..]) {
            (Some(when), _) => lead_into(&heading(&self.if_clause(when)), &does),
            (None, [first, _]) if let Some(when) = &first.played.when => {
                lead_into(&format!("Unless {}", self.clause(when)), &does)
            }
            (None, [_]) => does,
            (None, _) => lead_into("If nothing else applies", &does),
        };
        joined([&self.opening().unwrap_or_default(), &decision], " ")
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
        let holds = self.changes.spare_condition(own, rivals);
        let when = holds.then(|| self.text(own, " "))??;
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
        let is_met = |wanted: &String| {
            let mut names = kinds.iter().filter_map(|kind| kind.name);
            kinds.is_empty() || names.any(|name| is_near_name(name, wanted))
        };
        let readings = self.rule.readings.values().filter(|reading| {
            (wants_late || !reading.is_late)
                && !reading.text.text.is_empty()
                && !self.changes.overturn(reading)
                && !matches!(&reading.of, Some((of, _)) if of == "turn" && self.scope.sets(of))
                && self.may_hold(reading.when.as_ref())
                && reading.creature.as_ref().is_none_or(is_met)
        });
        readings.map(|reading| self.prose(&reading.text)).collect()
    }

    /// What the rule says about a name, if that still holds.
    pub(super) fn own_words(&self, name: &str) -> Option<String> {
        Some(self.prose(self.changes.about(name)?))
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
        let mut shown = Vec::from_iter(&text.passages);
        shown.retain(|passage| self.may_hold(passage.when.as_ref()));
        let mut passages = Vec::from_iter(shown.iter().map(|passage| self.prose(&passage.prose)));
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
            None => self.within(&folded),
        }
    }
}

impl Rule {
    /// Whether its own text has a blank or a passage for an input, and so gives its value.
    pub(crate) fn text_gives(&self, input: &str) -> bool {
        self.words.text.passages.iter().any(|passage| {
            let choosers = passage.when.iter().flat_map(Expr::names);
            let mut names = passage.prose.blanks().chain(choosers);
            names.any(|name| name == input)
        })
    }
}

/// The sides of the die in `)d4…`, and what follows.
fn die_after(text: &str) -> Option<(i64, &str)> {
    let text = text.strip_prefix(")d")?;
    let after = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    Some((text[..text.len() - after.len()].parse().ok()?, after))
}
