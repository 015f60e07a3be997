//! The rule in words, so that a player could play from its sheet.

use super::inputs::Included;
use crate::present::legend::{LegendLine, Lines, led_by};
use crate::render::document::{Block, List, Rich};
use crate::rule::{
    ChangedPart, Describer, Glossary, LiveOutcome, Rule, RuleChange, Scope, Setting, lead_into,
    sentence,
};
use crate::study::cells::Cells;
use crate::study::table::{Entries, Thrower};
use crate::text::{listed, only_if};

/// The rule at any level and against any creature, with the inputs that the grid sets.
pub fn anywhere<'a>(rule: &Rule, cells: &'a Cells) -> Scope<'a> {
    let grid = cells.scope();
    let settings = &grid.situation.settings;
    let differs = |name: &&str| {
        grid.varying.contains(name) || rule.input(name).is_some_and(|input| input.creature)
    };
    let varying = Vec::from_iter(settings.iter().map(|(name, _)| *name).filter(differs));
    let mut scope = Scope::anywhere(settings, &varying);
    scope.situation.foes[0].turn = grid.situation.foes[0].turn;
    scope
}

/// The same for any priest, who has modifiers of their own whatever the defaults are.
pub fn for_any_priest<'a>(rule: &'a Rule, cells: &'a Cells) -> Describer<'a> {
    let mut scope = anywhere(rule, cells);
    let modifiers = rule.inputs().filter(|(name, input)| {
        let is_idle = input.plain_default() == Some(Setting::Number(0.into()));
        let is_own = rule.is_personal(name) || is_idle && rule.is_by_designer(&input.default.span);
        is_own && cells.axis_called(name).is_none()
    });
    scope.varying.extend(modifiers.map(|(name, _)| name));
    rule.describe_within(scope)
}

/// Those of a designer's file. The subtitle has any settings.
pub fn own_changes(rule: &Rule) -> Vec<RuleChange> {
    match !rule.is_built_in() && rule.settings_in_words().is_none() {
        true => rule.changes(),
        false => Vec::new(),
    }
}

/// Whether an input or a value is one that these change.
pub fn is_among(changes: &[RuleChange], name: &str) -> bool {
    let subject = ChangedPart::Named(name.into());
    changes.iter().any(|change| change.subject == subject)
}

/// What sets a designer's variant apart. Any new formula is given too, if it `needs_telling`.
pub fn changes(rule: &Rule, cells: &Cells, needs_telling: bool) -> Glossary {
    let changes = own_changes(rule);
    let Some(parent) = rule.parent_title().filter(|_| !changes.is_empty()) else {
        return Glossary::default();
    };
    let describer = for_any_priest(rule, cells);
    for change in changes.iter().filter(|_| needs_telling) {
        match &change.subject {
            ChangedPart::Named(name) if rule.value(name).is_some() && describer.reads(name) => {
                describer.explain(name)
            }
            ChangedPart::Table(name) => describer.explain(name),
            _ => {}
        }
    }
    let said = rule.changes_in_words(&changes);
    let said = Vec::from_iter(said.iter().map(|change| sentence(change))).join(" ");
    let said = format!("{said} The rest is as in “{parent}”.");
    let mut glossary = describer.glossary(|_| true);
    glossary.lines.insert(0, ("Changes".into(), said));
    glossary
}

/// What each option does that a setting or a variant turns on, unless `text` speaks of it.
pub fn options(rule: &Rule, text: &str) -> Lines {
    let (changes, text) = (own_changes(rule), text.to_lowercase());
    let describer = rule.describe();
    for (name, input) in rule.inputs() {
        let is_chosen = input.fixed || is_among(&changes, name);
        let is_on = input.plain_default() == Some(Setting::Truth(true));
        if is_chosen && is_on && !text.contains(&rule.noun(name).to_lowercase()) {
            describer.explain(name);
        }
    }
    describer.glossary(|_| true).lines
}

/// Stands between the rule and its table, where the rule says to add what the table has in it.
pub fn already_included(entries: &Entries) -> Option<Block> {
    let (rule, describer) = (entries.rule(), entries.describer());
    let is_of_bare_dice = match entries.shown_rolls()?.thrower {
        Thrower::Nobody => false,
        Thrower::Priest => rule.value("roll").is_some_and(|roll| roll.is_dice()),
        Thrower::PriestWith(_) | Thrower::Creature(_) => true,
    };
    let Included { modifiers, all } = Included::of(entries, &describer);
    let adds = !describer.adds_nothing() || !modifiers.is_empty();
    let included = listed(all);
    let said = format!("The table already includes {included}: read the dice as they fall.");
    (is_of_bare_dice && adds && !included.is_empty()).then(|| Block::Paragraph(said.into()))
}

/// The rule as its formulas tell it, with all of its terms, and the names that it speaks of.
pub fn told_text(rule: &Rule, describer: &Describer) -> (Vec<Block>, Vec<String>) {
    let steps = describer.steps();
    let (own, shared): (Vec<&LiveOutcome>, _) = steps.iter().partition(|step| step.is_each);
    let [own, shared] = [own, shared].map(|steps| outcomes(rule, describer, &steps));
    let mut blocks = Vec::new();
    let mut opening = Vec::from_iter(describer.own_summary());
    opening.extend(describer.targets());
    opening.extend(describer.opening());
    let then = if opening.is_empty() {
        "For"
    } else {
        "Then, for"
    };
    let how = only_if(describer.rolls_for_each(), " in turn, with its own dice");
    let leads = [
        Some(format!("{then} each {}{how}", rule.words.creature)),
        (!own.is_empty()).then(|| "Afterwards".into()),
    ];
    for (lines, lead) in [own, shared].into_iter().zip(leads) {
        if let [only] = &lines[..] {
            opening.push(lead.map_or(only.meaning(), |lead| lead_into(&lead, &only.meaning())));
        } else if !lines.is_empty() {
            opening.extend(lead.map(|lead| lead + ":"));
            blocks.extend(paragraph(std::mem::take(&mut opening)));
            let items = lines
                .iter()
                .map(|line| defined(&line.term, &line.meaning()));
            blocks.push(Block::List(List::bulleted(items)));
        }
    }
    blocks.extend(paragraph(opening));
    let mut limits = describer.wounds();
    limits.extend(describer.mixed_groups());
    limits.extend(describer.attempts());
    if !describer.limits_attempts() {
        let priest = &rule.words.priest;
        limits.push(format!("The {priest} may try once each round."));
    }
    blocks.extend(paragraph(limits));
    let glossary = describer.glossary(|_| true);
    let terms = glossary.lines.into_iter();
    blocks.extend(terms.map(|(term, meaning)| Block::Paragraph(defined(&term, &meaning))));
    (blocks, glossary.names)
}

fn outcomes(rule: &Rule, describer: &Describer, steps: &[&LiveOutcome]) -> Vec<LegendLine> {
    if steps.iter().all(|step| describer.does(step).is_empty()) {
        return Vec::new();
    }
    let line = |step: &&LiveOutcome| {
        // A rule's own words for a condition rest on the same terms as its formula.
        describer.condition(step);
        LegendLine::outcome(rule, describer, step, true)
    };
    steps.iter().map(line).collect()
}

fn paragraph(sentences: Vec<String>) -> Option<Block> {
    (!sentences.is_empty()).then(|| Block::Paragraph(sentences.join(" ").into()))
}

fn defined(term: &str, meaning: &str) -> Rich {
    led_by(&format!("{term}."), meaning)
}
