//! A worked example: one attempt, with its dice.

use super::layer::Layer;
use crate::number::exactly;
use crate::render::document::{Block, Rich, StyledText};
use crate::rule::{Rule, Setting, Situation};
use crate::study::story::{Clash, Throw};
use crate::study::table::Example;
use crate::text::{listed, thousands};

/// More rolls than this are not worth reading one by one.
const MOST_THROWS: usize = 12;

pub fn block(layer: &Layer, example: &Example) -> Option<Block> {
    let entries = layer.entries;
    let clash = example.story.rounds.first()?.clashes.first()?;
    let (mut situation, _) = entries.cells.situation(example.cell);
    situation.foes[0].count = example.count;
    let mut sentences = vec![scene(layer, example.cell, &situation)];
    if entries.shown_rolls().is_some() {
        sentences.push(format!(
            "The table shows {}.",
            layer.entry(example.cell).text
        ));
    }
    sentences.push(attempt(layer, clash));
    let spans = [
        StyledText::bold("Example."),
        StyledText::plain(format!(" {}", sentences.join(" "))),
    ];
    Some(Block::Paragraph(Rich::from_iter(spans)))
}

/// `A level 3 priest faces 10 creatures of 2 HD, whose Turn number is 5.`
fn scene(layer: &Layer, cell: usize, situation: &Situation) -> String {
    let entries = layer.entries;
    let rule = entries.rule();
    let words = &rule.words;
    let read = rule.spell_within(&entries.cells.scope(), |describer| describer.read_at_all());
    let result = entries.sweep.at(entries.worked(cell));
    let foe = &situation.foes[0];
    let noun = if foe.count == 1 {
        &words.creature
    } else {
        &words.creatures
    };
    let mut facts = Vec::from_iter(foe.name.map(String::from));
    let rows = situation.settings.iter();
    let rows = rows.filter(|(name, _)| rule.input(name).is_some_and(|input| input.creature));
    facts.extend(rows.map(|(name, row)| {
        match rule.input(name).and_then(|input| input.row_of.as_ref()) {
            Some(_) => row.to_string(),
            None if matches!(row, Setting::Word(_)) => format!("{row} {}", rule.noun(name)),
            None => rule.setting_in_words(name, row),
        }
    }));
    let sizes = ["hd", "specials", "highest_hd", "lowest_hd", "total_hd"];
    let mut outcomes = rule.outcomes.iter().chain(&rule.each_outcomes);
    let reads_size = sizes.iter().any(|size| read.contains(size))
        || outcomes.any(|outcome| outcome.damage.is_some());
    facts.extend(
        foe.hit_dice
            .filter(|_| reads_size)
            .map(|hit_dice| format!("{hit_dice} HD")),
    );
    let turn = result.turn.filter(|_| result.reads_turn);
    facts.extend(turn.map(|turn| format!("{} {}", words.turn, exactly(turn))));
    let facts = match facts.is_empty() {
        true => String::new(),
        false => format!(" ({})", facts.join(", ")),
    };
    let priest = format!("A {} {} {}", words.level, situation.level, words.priest);
    format!("{priest} faces {} {noun}{facts}.", thousands(foe.count))
}

/// The dice of the attempt, and what comes of them.
fn attempt(layer: &Layer, clash: &Clash) -> String {
    let rule = layer.entries.rule();
    let throws = clash.throws.iter();
    let (checks, others): (Vec<_>, Vec<_>) = throws.partition(|throw| throw.name == "roll");
    let effects = effects(rule, clash);
    let further = (1..=MOST_THROWS)
        .contains(&others.len())
        .then(|| shown(rule, &others));
    if checks.is_empty() {
        return match further {
            Some(further) => format!("The dice give {further}, so {effects}."),
            None => format!("Of these, {effects}."),
        };
    }
    let rolled = format!("The {} rolls {}", rule.words.priest, shown(rule, &checks));
    let mut outcomes = rule.outcomes.iter().zip(&clash.outcomes);
    let outcome = outcomes
        .find(|(_, times)| **times > 0)
        .map(|(outcome, _)| outcome);
    let verdict = match outcome {
        Some(outcome) if layer.bands().is_some() => {
            format!(" for the result “{}”", rule.outcome_title(outcome))
        }
        Some(_) => " and succeeds".into(),
        None => String::new(),
    };
    match further {
        Some(further) => format!("{rolled}{verdict}. Then the dice give {further}, so {effects}."),
        None => format!("{rolled}{verdict}, so {effects}."),
    }
}

/// `4 on 1d6`, or `3, 17 and 9 on 1d20`. Rolls for several things say which is which.
fn shown(rule: &Rule, throws: &[&Throw]) -> String {
    let runs = throws.chunk_by(|one, next| one.dice == next.dice && one.name == next.name);
    let runs: Vec<_> = runs.collect();
    let said = runs.iter().map(|run| {
        let Throw { name, dice, .. } = run[0];
        let mut said = listed(run.iter().map(|throw| throw.total.to_string()));
        // Any more than plain dice is told in the legend.
        if dice.is_plain() {
            said += &format!(" on {dice}");
        }
        let is_outcome = rule
            .outcomes
            .iter()
            .chain(&rule.each_outcomes)
            .any(|outcome| outcome.name == *name);
        if runs.len() > 1 && !is_outcome && name != "roll" {
            said += &format!(" ({})", rule.noun(name));
        }
        said
    });
    let said: Vec<_> = said.collect();
    match runs.iter().any(|run| run.len() > 1) {
        true => said.join("; then "),
        false => listed(said),
    }
}

/// `2 are destroyed and 5 are turned`.
fn effects(rule: &Rule, clash: &Clash) -> String {
    let words = &rule.words;
    let removals = [
        (words.destroyed.clone(), clash.destroyed),
        (words.turned.clone(), clash.turned),
    ];
    let results = rule.results().map(|name| rule.noun(name));
    let all = removals
        .into_iter()
        .chain(results.zip(clash.results.iter().copied()));
    listed(
        all.filter(|(_, count)| *count > 0)
            .map(|(state, count)| match count {
                1 => format!("one is {state}"),
                _ => format!("{} are {state}", thousands(count)),
            }),
    )
}
