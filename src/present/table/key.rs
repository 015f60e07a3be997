//! A sheet's legend: how to read a cell, and what each outcome does.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::inputs::Included;
use super::layer::Layer;
use super::rolls::{CellPrint, DASH, entry, has_number, long, own_mark, short};
use crate::present::legend::{self, LegendLine, Lines};
use crate::present::repeats::OwnText;
use crate::render::document::Tone;
use crate::rule::{Describer, Glossary, LiveOutcome, Rule, Scope, lead_into, sentence};
use crate::study::faces::{Follows, Needs, Surely};
use crate::study::table::{Entries, Play, Rolls, Style, Thrower, is_listable};
use crate::text::{either, listed};

/// How to read a layer's cells.
pub fn cells(layer: &Layer) -> Lines {
    let entries = layer.entries;
    let Some(rolls) = entries.shown_rolls() else {
        return Vec::from_iter(layer.metric().map(|metric| layer.key(metric)));
    };
    let key = Key::new(entries, rolls);
    let mut lines = Vec::from_iter(key.roll());
    let is_plain = |play: &&Play| layer.bands().is_none_or(|bands| !bands.is_listed(play));
    lines.extend(layer.bands().into_iter().flat_map(|bands| bands.key()));
    lines.extend(key.marks(&Vec::from_iter(rolls.plays().filter(is_plain))));
    lines.extend(key.own_marks());
    lines
}

/// What each outcome does, and the limits on attempts.
pub fn outcomes(layer: &Layer, text: Option<&OwnText>) -> Glossary {
    let entries = layer.entries;
    match entries.shown_rolls() {
        Some(rolls) => Key::new(entries, rolls).outcomes(text),
        None => legend::results(entries.rule(), &entries.cells, false, text),
    }
}

struct Key<'a> {
    entries: &'a Entries,
    rolls: &'a Rolls,
    describer: Describer<'a>,
}

impl<'a> Key<'a> {
    fn new(entries: &'a Entries, rolls: &'a Rolls) -> Self {
        Self {
            entries,
            rolls,
            describer: entries.describer(),
        }
    }

    fn rule(&self) -> &'a Rule {
        self.entries.rule()
    }

    /// Speaks only of the cells that show the same sort of entry in the rule's own table.
    fn like(&self, play: &'a Play) -> Describer<'a> {
        self.rule().describe_within(Scope {
            entry: play.entry.as_deref(),
            ..self.entries.cells.scope()
        })
    }

    /// Who rolls what, and what the table's numbers have in them.
    fn roll(&self) -> Option<(String, String)> {
        let (rule, describer, rolls) = (self.rule(), &self.describer, self.rolls);
        let creature = &rule.words.creature;
        let is_of_dice = rule.value("roll").is_some_and(|roll| roll.is_dice());
        let rolling = match &rolls.thrower {
            Thrower::Nobody => return None,
            Thrower::Priest if is_of_dice => format!("roll {} and add nothing", describer.roll()?),
            Thrower::Priest => format!("roll {}, and add nothing more", describer.roll()?),
            Thrower::PriestWith(dice) => format!("roll {dice} once for them all, and add nothing"),
            Thrower::Creature(dice) if rolls.is_of_saves() => {
                format!("each {creature} rolls {dice} and adds nothing")
            }
            Thrower::Creature(dice) => format!("roll {dice} for each {creature}, and add nothing"),
        };
        let mut meaning = match &Included::of(self.entries, describer).all[..] {
            [] => sentence(&rolling),
            [only] => format!("For the table, {rolling}: {only} is already counted."),
            all => format!(
                "For the table, {rolling}: {} are already counted.",
                listed(all)
            ),
        };
        if describer.conditions_drift() {
            meaning += " The table is for the first attempt.";
        }
        if rolls.is_of_each && describer.heeds_order() {
            meaning += &format!(" The table is for the first {creature} that is tried.");
        }
        if rolls.has_second_chances {
            meaning += " A roll that misses may still succeed by another die.";
        }
        if rolls.may_fall_short {
            meaning += " A success affects none if its amount is too small.";
        }
        let term = if rolls.is_of_saves() { "Save" } else { "Roll" };
        Some((term.into(), meaning))
    }

    /// What follows from each band of faces, in the cells that have no mark of the rule's own.
    fn unmarked(&self) -> impl Iterator<Item = &'a Follows> {
        let plays = self.rolls.plays().filter(|play| own_mark(play).is_none());
        plays.flat_map(|play| &play.bands).map(|band| &band.follows)
    }

    /// What creatures are, on the faces that succeed and do not surely destroy.
    fn lesser_state(&self) -> String {
        let lesser = self.unmarked().filter(|follows| {
            self.rolls.succeeds(follows) == Surely::Yes && follows.destroys != Surely::Yes
        });
        let lesser: HashSet<_> = lesser.flat_map(|follows| &follows.outcomes).collect();
        let words = &self.rule().words;
        let mut states = IndexSet::new();
        for step in self.describer.steps() {
            if self.is_decided(&step) && lesser.contains(&step.index) {
                let own = self.describer.states(&step);
                let turned = own.iter().find(|state| **state == words.turned);
                states.extend(turned.or(own.first()).cloned());
            }
        }
        if self.rolls.scatters_destruction || states.is_empty() {
            states.insert(words.destroyed.clone());
        }
        Vec::from_iter(states).join(" or ")
    }

    /// The sorts of cell that these plays print, each with one of them as the example.
    fn marks(&self, plays: &[&Play]) -> Lines {
        let destroyed = &self.rule().words.destroyed;
        let state = self.lesser_state();
        let no_chance = self.no_chance();
        let is_of_saves = self.rolls.is_of_saves();
        let unless = match self.rolls.thrower {
            Thrower::Nobody => "with no roll",
            _ if is_of_saves => "with no save",
            _ => "whatever the roll",
        };
        let rolled = |state: &str, needs| match is_of_saves {
            true => format!("it saves on {}, or else is {state}", long(needs)),
            false => format!("{state} on {}", long(needs)),
        };
        let deadly = if is_of_saves { "(D)" } else { "D" };
        let mut lines: [Option<(String, String)>; 7] = Default::default();
        let mut say = |place: usize, term: &str, meaning: &str| {
            lines[place].get_or_insert((term.into(), sentence(meaning)));
        };
        for play in plays.iter().filter(|play| own_mark(play).is_none()) {
            let print = CellPrint::of(self.rolls, play);
            if let CellPrint::Rolled(_, Some(destroy)) = print {
                let meaning = format!("{destroyed} on {}", long(destroy));
                say(1, &format!("({})", short(destroy)), &meaning);
            }
            match print {
                CellPrint::Rolled(Needs::Always, _) | CellPrint::Certain(Tone::Turns) => {
                    say(3, "T", &format!("{state}, {unless}"));
                }
                CellPrint::Rolled(needs, _) => say(0, &short(needs), &rolled(&state, needs)),
                CellPrint::Deadly(needs) => {
                    let term = format!("{} {deadly}", short(needs));
                    say(2, &term, &rolled(destroyed, needs));
                }
                CellPrint::Certain(Tone::Destroys) => {
                    say(4, "D", &format!("{destroyed}, {unless}"))
                }
                CellPrint::Certain(_) => say(5, DASH, &no_chance),
                CellPrint::Chance => {
                    let meaning = "the chance of success, where it hangs on more than the one roll";
                    say(6, "%", meaning);
                }
            }
        }
        lines.into_iter().flatten().collect()
    }

    fn no_chance(&self) -> String {
        let words = &self.rule().words;
        let dashes = self.rolls.plays();
        let dashes = dashes
            .filter(|play| CellPrint::of(self.rolls, play) == CellPrint::Certain(Tone::Cannot));
        let barred: Vec<bool> = dashes.map(|play| play.bands.is_empty()).collect();
        let hopeless = match self.rolls.thrower {
            _ if self.rolls.is_of_saves() => {
                format!("the {} is sure to be unaffected", words.creature)
            }
            Thrower::Nobody => "no effect".into(),
            _ => "no roll succeeds".into(),
        };
        match (barred.contains(&true), barred.contains(&false)) {
            (true, false) => format!("the {} has no attempt", words.priest),
            (true, true) => format!("the {} has no attempt, or {hopeless}", words.priest),
            (false, _) => hopeless,
        }
    }

    /// The marks of the rule's own table, such as `D+` and `7*`.
    fn own_marks(&self) -> Lines {
        let mut samples = IndexMap::new();
        for (cell, play) in self.rolls.plays().enumerate() {
            if let Some(mark) = own_mark(play).filter(|mark| *mark != "+") {
                let sample = samples.entry((has_number(play), mark)).or_insert(cell);
                if play.bands.len() > self.rolls.play(*sample).bands.len() {
                    *sample = cell;
                }
            }
        }
        samples.sort_unstable_by(|one, _, other, _| (!one.0, one.1).cmp(&(!other.0, other.1)));
        let line = |&cell| {
            let play = self.rolls.play(cell);
            (entry(self.rolls, cell, 0).text, self.own_mark(play))
        };
        samples.values().map(line).collect()
    }

    fn own_mark(&self, play: &'a Play) -> String {
        let bands = play.bands.iter().map(|band| &band.follows);
        let affecting = bands.filter(|follows| follows.affects != Surely::No);
        let happening: Vec<_> = affecting.flat_map(|follows| &follows.outcomes).collect();
        let describer = self.like(play);
        let mut steps = describer.steps();
        steps.retain(|step| self.is_decided(step) && happening.contains(&&step.index));
        let runs = play.outcome_runs();
        let said = steps.iter().map(|step| {
            // The rest of what it does has a line of its own.
            let does = match self.sample_of(step) {
                Some(_) => describer.amounts(step),
                None => describer.does(step),
            };

            let when = match (play.needs(|follows| follows.has(step.index)), &runs) {
                (Some(Needs::Always), _) => Some("Whatever the roll".into()),
                (Some(needs), _) => Some(format!("On {}", long(needs))),
                (None, Some(runs)) => {
                    let own = runs.iter().filter(|run| run.0 == step.index);
                    let faces = own.map(|&(_, low, high)| long(Needs::Between(low, high)));
                    Some(format!("On {}", either(faces)))
                }
                (None, None) => describer.when(step),
            };
            when.map_or(does.join(" "), |when| lead_into(&when, &does.join(" ")))
        });
        match steps.is_empty() {
            true => "No roll succeeds.".into(),
            false => describer.with_terms(said.collect()).join(" "),
        }
    }

    /// Whether it is one of the outcomes that the table's roll decides between.
    fn is_decided(&self, step: &LiveOutcome) -> bool {
        step.is_each == self.rolls.is_of_each
    }

    /// A cell with no mark of the rule's own, in which an outcome can happen.
    fn sample_of(&self, step: &LiveOutcome) -> Option<&'a Play> {
        let mut plays = self
            .rolls
            .plays()
            .filter(|play| own_mark(play).is_none_or(|mark| mark == "+"));
        plays.find(|play| play.outcomes().any(|outcome| outcome == step.index))
    }

    /// Whether the table leaves it unclear when an outcome happens.
    fn needs_condition(&self, step: &LiveOutcome) -> bool {
        let class = |follows: &Follows| {
            [self.rolls.succeeds(follows), follows.destroys].map(|it| it != Surely::No)
        };
        if self.entries.style == Style::Bands {
            return self.rolls.plays().any(|play| !is_listable(play));
        }
        let ours = self
            .unmarked()
            .filter(|it| it.outcomes.contains(&step.index));
        let ours: HashSet<_> = ours.map(class).collect();
        let destroys = ours.iter().any(|&[_, destroys]| destroys);
        let mut alike = self.unmarked().filter(|it| ours.contains(&class(it)));
        let has_rival = alike.any(|it| it.outcomes.iter().any(|&other| other != step.index));
        destroys && self.rolls.scatters_destruction || has_rival && !step.is_fallback()
    }

    fn outcomes(&self, text: Option<&OwnText>) -> Glossary {
        let (rule, describer, rolls) = (self.rule(), &self.describer, self.rolls);
        let happening = rolls.outcomes();
        let has_marks = !self.own_marks().is_empty();
        let drifts = describer.conditions_drift() || rolls.is_of_each && describer.heeds_order();
        let has_chances = rolls.plays().any(|play| rolls.target(play).is_none());
        let mut lines = Vec::new();
        for step in describer.steps() {
            let does = describer.does(&step);
            if !self.is_decided(&step) {
                lines.extend(
                    (!does.is_empty()).then(|| LegendLine::outcome(rule, describer, &step, true)),
                );
                continue;
            }
            let can_happen = drifts || happening.contains(&step.index);
            if !can_happen || step.is_fallback() && does.is_empty() {
                continue;
            }
            let is_unclear =
                drifts || has_chances || rolls.has_second_chances || self.needs_condition(&step);
            let states_condition = is_unclear && !step.is_fallback();
            // "The creature is turned" adds nothing to the key.
            let is_bare = step.is_each && does.len() == 1 && describer.states(&step).len() == 1;
            if is_bare && !states_condition && self.entries.style == Style::Target {
                continue;
            }
            let mut line = LegendLine::outcome(rule, describer, &step, states_condition);
            match self.sample_of(&step) {
                // What the marks change is said beside them.
                Some(sample) if has_marks && !states_condition => {
                    let plain = self.like(sample);
                    let there = plain.step(step.outcome);
                    line.sentences = there.map_or(does, |it| plain.with_terms(plain.does(&it)));
                }
                None if has_marks && !drifts => continue,
                _ => {}
            }
            lines.push(line);
        }
        lines.extend(legend::limits(describer));
        legend::explained(describer, lines, text)
    }
}
