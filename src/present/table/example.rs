//! A worked example: one attempt, with its dice.

use super::layer::Layer;
use crate::number::exactly;
use crate::render::document::{Block, Rich, Span};
use crate::rule::{Rule, Setting, Situation, sentence};
use crate::study::story::{Clash, Throw};
use crate::study::table::Example;
use crate::text::{listed, thousands};

/// More rolls than this are not worth reading one by one.
const MOST_THROWS: usize = 12;

pub fn block(layer: &Layer, example: &Example) -> Option<Block> {
    let entries = layer.entries;
    let rule = entries.rule();
    let clash = example.story.rounds.first()?.clashes.first()?;
    let (situation, _) = entries.cells.situation(example.cell);
    let mut sentences = vec![scene(layer, example.cell, &situation)];
    if entries.shown_rolls().is_some() {
        sentences.push(format!(
            "The table shows {}.",
            layer.entry(example.cell).text
        ));
    }
    let (checks, others) = clash
        .throws
        .iter()
        .partition::<Vec<_>, _>(|throw| throw.name == "roll");
    let mut outcomes = rule.outcomes.iter().zip(&clash.outcomes);
    let outcome = outcomes
        .find(|(_, times)| **times > 0)
        .map(|(outcome, _)| outcome);
    if !checks.is_empty() {
        let rolled = format!("The {} rolls {}", rule.words.priest, shown(&checks));
        let removers = rule.spell_within(&entries.cells.scope(), |speller| {
            let told = speller.outcomes();
            told.iter()
                .filter(|told| !speller.states(told.outcome).is_empty())
                .count()
        });
        sentences.push(match outcome {
            Some(outcome) if removers > 2 => {
                format!(
                    "{rolled}, so the result is “{}”.",
                    rule.outcome_title(outcome)
                )
            }
            Some(_) => format!("{rolled}, which succeeds."),
            None => format!("{rolled}."),
        });
    }
    let effects = effects(rule, clash);
    sentences.push(sentence(&match others.len() {
        1..=MOST_THROWS => format!("{}, so {effects}", further(&others, checks.is_empty())),
        _ => effects,
    }));
    let spans = [
        Span::bold("Example."),
        Span::plain(format!(" {}", sentences.join(" "))),
    ];
    Some(Block::Paragraph(Rich::from_iter(spans)))
}

/// `A level 3 priest faces 10 creatures of 2 HD, whose Turn number is 5.`
fn scene(layer: &Layer, cell: usize, situation: &Situation) -> String {
    let entries = layer.entries;
    let rule = entries.rule();
    let words = &rule.words;
    let read = rule.spell_within(&entries.cells.scope(), |speller| speller.read_at_all());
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
    let reads_size = read.contains("hd") || read.contains("specials");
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

/// `4 on 1d6`, or `3, 17 and 9 on 1d20`.
fn shown(throws: &[&Throw]) -> String {
    let runs = throws.chunk_by(|one, next| one.dice == next.dice);
    listed(runs.map(|run| {
        let totals = listed(run.iter().map(|throw| throw.total.to_string()));
        format!("{totals} on {}", run[0].dice)
    }))
}

fn further(throws: &[&Throw], is_first: bool) -> String {
    match (throws.len(), is_first) {
        (1, true) => format!("the roll is {}", shown(throws)),
        (1, false) => format!("the next roll is {}", shown(throws)),
        (_, true) => format!("the rolls are {}", shown(throws)),
        (_, false) => format!("the next rolls are {}", shown(throws)),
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
