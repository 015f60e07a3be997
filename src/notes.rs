//! The notes on some figures, in words. The library and the program give the same ones.

use indexmap::IndexSet;

use crate::dice::Expr;
use crate::metric::Metric;
use crate::rule::{Basis, Input, Reason, Rule, heading};
use crate::study::notes::{Notes, Taken, TooLarge};
use crate::study::sweep::Sweep;
use crate::text::{counted, listed, listed_up_to, same_name, thousands};

const MOST_NAMES: usize = 30;

pub fn of_sweep(sweep: &Sweep) -> Vec<String> {
    let mut notes = sentences(&sweep.rule, &Notes::of(sweep));
    let name = || heading(&sweep.rule.called());
    notes.extend(left_out(sweep).map(|note| format!("{}: {note}", name())));
    notes
}

/// For whoever asked, who may have named several rules.
pub fn sentences(rule: &Rule, notes: &Notes) -> Vec<String> {
    let name = heading(&rule.called());
    let sentence = |note: Note| match note.whom {
        Some(whom) => format!("{name}, for {whom}: {}", note.text),
        None => format!("{name}: {}", note.text),
    };
    worded(rule, notes).into_iter().map(sentence).collect()
}

pub fn for_reader(sweep: &Sweep) -> Vec<String> {
    let mut notes = stated(&sweep.rule, &Notes::of(sweep));
    notes.extend(left_out(sweep));
    notes
}

/// If all that a rule does is to give creatures a result of its own, which no figure counts.
pub fn left_out(sweep: &Sweep) -> Option<String> {
    let is_blind =
        !sweep.metrics.is_empty() && sweep.metrics.iter().all(Metric::counts_only_removals);
    let state = is_blind.then(|| sweep.rule.only_effect())??;
    let creatures = &sweep.rule.words.creatures;
    Some(format!(
        "These figures leave out the {creatures} that are {state}."
    ))
}

/// For the reader of a sheet or a document, who has no way to set an input.
fn stated(rule: &Rule, notes: &Notes) -> Vec<String> {
    let sentence = |note: Note| {
        let mut advice = rule.inputs().map(|(name, _)| format!(" Set {name} "));
        let end = advice.find_map(|advice| note.text.find(&advice));
        let text = &note.text[..end.unwrap_or(note.text.len())];
        match note.whom {
            Some(whom) => format!("For {whom}: {text}"),
            None => text.into(),
        }
    };
    worded(rule, notes).into_iter().map(sentence).collect()
}

/// All that a whole study assumes, for one field of data.
pub fn brief_of_sweep(sweep: &Sweep) -> String {
    assumptions(sweep).join(" ")
}

/// What a reader is told, less the engines' limits.
pub fn assumptions(sweep: &Sweep) -> Vec<String> {
    let assumptions = Notes {
        too_large: Default::default(),
        ..Notes::of(sweep)
    };
    stated(&sweep.rule, &assumptions)
}

impl Sweep {
    /// What one cell's figures rest on that the user did not give, for a field of data.
    pub fn assumed(&self, cell: usize) -> String {
        let foes = self.cells.situation(cell).0.foes;
        let bases = self.at(cell).bases.iter();
        let guesses = bases.filter_map(|basis| {
            let words = in_short(&self.rule, basis, foes[basis.foe].name)?;
            Some((&foes[basis.foe], words))
        });
        let left_open = foes
            .iter()
            .flat_map(|foe| foe.assumed.iter().map(move |words| (foe, words.clone())));
        let phrases = guesses.chain(left_open).map(|(foe, words)| match foe.name {
            Some(name) if foes.len() > 1 => format!("{name}: {words}"),
            _ => words,
        });
        let own_turn = (self.ignores_own_turn() && self.at(cell).reads_turn)
            .then(|| "turn as given, not by the rule's formula".into());
        let of_rule = self.rule.assumptions.stated(foes.len() > 1);
        let of_rule = of_rule.map(|sentence| sentence.trim_end_matches('.').into());
        Vec::from_iter(of_rule.chain(own_turn).chain(phrases)).join("; ")
    }
}

/// By the names that a user would set. `None` if nothing is assumed.
fn in_short(rule: &Rule, basis: &Basis, creature: Option<&str>) -> Option<String> {
    let name = rule.name_at(basis.input);
    let input = rule.input(name)?;
    let value = basis.value.as_deref();
    let why = match basis.reason {
        Reason::Column => return None,
        Reason::Name if is_own_row(creature, value) => return None,
        Reason::Name => by_name(input),
        Reason::FarName => "by name despite its Hit Dice".into(),
        Reason::HitDice => "by Hit Dice".into(),
        Reason::OtherInputs => format!("from {}", listed(sources(rule, input))),
        Reason::Default => {
            let names = input.default.walk().filter_map(Expr::as_name);
            match listed(names.collect::<IndexSet<_>>()) {
                names if names.is_empty() => "by default".into(),
                names => format!("guessed from {names}"),
            }
        }
    };
    Some(match (value, &input.row_of) {
        (None, _) => format!("no row {why}"),
        (Some(row), Some(_)) => format!("row {row} {why}"),
        (Some(value), None) => format!("{name} {value} {why}"),
    })
}

fn is_own_row(creature: Option<&str>, row: Option<&str>) -> bool {
    (creature.zip(row)).is_some_and(|(creature, row)| same_name(creature, row))
}

fn by_name(input: &Input) -> String {
    match &input.source {
        Some(source) => format!("from {source}"),
        None => "by name".into(),
    }
}

/// The creature inputs that an input is worked out from.
fn sources<'r>(rule: &'r Rule, input: &'r Input) -> IndexSet<&'r str> {
    let from = input.from.iter();
    from.flat_map(|from| rule.creature_inputs_in(from))
        .collect()
}

struct Note {
    /// The creatures that it is about, unless it is about them all.
    whom: Option<String>,
    text: String,
}

impl<Text: Into<String>> From<Text> for Note {
    fn from(text: Text) -> Self {
        let text = text.into();
        Self { whom: None, text }
    }
}

fn worded(rule: &Rule, notes: &Notes) -> Vec<Note> {
    let own = rule.assumptions.stated(notes.is_mixed);
    let mut worded: Vec<Note> = own.cloned().map(Note::from).collect();
    if notes.ignores_own_turn {
        let text = "The rule's own formula for the Turn number is not used, since the Turn \
                    numbers are given. To use it, choose Hit Dice and no Turn numbers.";
        worded.push(Note::from(text));
    }
    let is_by_own_name = |(&(_, reason), taken): (&(usize, Reason), &Taken)| {
        let mut rows = taken
            .iter()
            .flat_map(|(name, rows)| rows.iter().map(move |row| (name, row)));
        matches!(reason, Reason::Column | Reason::Name)
            && rows.all(|(name, row)| is_own_row(name.as_deref(), row.as_deref()))
    };
    if !notes.taken.is_empty() && notes.taken.iter().all(is_by_own_name) {
        worded.push(Note::from("Each creature takes the row of its own name."));
    } else {
        for ((input, reason), taken) in notes.taken.clone().sorted_by(|a, _, b, _| a.cmp(b)) {
            worded.extend(on_input(rule, rule.name_at(input), reason, &taken));
        }
    }
    for (phrase, creatures) in &notes.left_open {
        worded.push(Note {
            whom: Some(listed_up_to(MOST_NAMES, creatures)),
            text: format!("{phrase}."),
        });
    }
    for (name, cause) in notes.unread.iter().take(MOST_NAMES) {
        let cause = in_quotes(cause);
        worded.push(format!("{name} has no figures: {cause}.").into());
    }
    if notes.unread.len() > MOST_NAMES {
        let more = notes.unread.len() - MOST_NAMES;
        worded.push(format!("{} more could not be read.", thousands(more)).into());
    }
    for is_solved in [false, true] {
        let alike = notes
            .too_large
            .iter()
            .filter(|(it, _)| it.is_solved == is_solved);
        let count: usize = alike.map(|(_, cells)| cells).sum();
        let [was, its] = if count == 1 {
            ["was", "its"]
        } else {
            ["were", "their"]
        };
        let (matchups, why) = (counted(count, "matchup"), too_large_for(is_solved, its));
        worded.extend((count > 0).then(|| format!("{matchups} {was} {why}.").into()));
    }
    worded
}

/// A page has quotation marks where a message has backticks.
fn in_quotes(message: &str) -> String {
    let quoted = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_string(),
        _ => format!("“{part}”"),
    };
    message.split('`').enumerate().map(quoted).collect()
}

/// What became of work that was too large for the exact engine.
pub fn passed(too_large: TooLarge) -> String {
    format!("was {}", too_large_for(too_large.is_solved, "its"))
}

fn too_large_for(is_solved: bool, its: &str) -> String {
    match is_solved {
        true => format!("too large for exact fractions, so {its} figures are given without them"),
        false => format!(
            "too large to work out exactly, so {its} figures are estimated from simulated trials"
        ),
    }
}

/// What some creatures took for an input, for one reason.
fn on_input(rule: &Rule, name: &str, reason: Reason, taken: &Taken) -> Option<Note> {
    let input = rule.input(name)?;
    let noun = rule.noun(name);
    let named = with_values(
        taken,
        reason != Reason::Default || input.plain_default().is_none(),
    );
    let whom = (!named.is_empty()).then(|| listed_up_to(MOST_NAMES, named));
    let rows = |why: &str| Some(format!("Rows taken {why}: {}.", whom.as_ref()?).into());
    let text = match reason {
        Reason::Column => return rows("as the bestiary says"),
        Reason::Name if input.row_of.is_some() => return rows(&by_name(input)),
        Reason::FarName => return rows("by name, though they are meant for other Hit Dice"),
        Reason::HitDice if whom.is_some() => return rows("by Hit Dice"),
        Reason::HitDice => match &Vec::from_iter(taken.values().flatten())[..] {
            [Some(row)] => format!("By Hit Dice, the row is {row}."),
            [None] => "The table has no row for these Hit Dice.".into(),
            _ => "Each row is chosen by Hit Dice.".into(),
        },
        Reason::Name => format!("The {noun} is taken {}.", by_name(input)),
        Reason::OtherInputs => {
            let nouns = sources(rule, input).into_iter().map(|name| rule.noun(name));
            format!("The {noun} is worked out from the {}.", listed(nouns))
        }
        Reason::Default => match (&input.note, input.plain_default()) {
            (Some(note), _) => rule.describe().prose(note),
            (None, Some(default)) => format!("No {noun} is given, so it is taken to be {default}."),
            (None, None) => format!("No {noun} is given, so the rule works one out."),
        },
    };
    Some(Note { whom, text })
}

/// `Fog hound (Wraith)`, for each creature that has a name.
fn with_values(taken: &Taken, shows_values: bool) -> Vec<String> {
    let with_value = |(creature, values): (&Option<String>, &IndexSet<Option<Box<str>>>)| {
        let creature = creature.as_ref()?;
        let values = values
            .iter()
            .map(|value| value.as_deref().unwrap_or("no row"));
        let values = Vec::from_iter(values).join(" or ");
        Some(match shows_values && !same_name(creature, &values) {
            true => format!("{creature} ({values})"),
            false => creature.clone(),
        })
    };
    taken.iter().filter_map(with_value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Limit;

    #[test]
    fn matchups_past_any_limit_are_counted_together() {
        let said = |cells: &[(Limit, bool, usize)]| {
            let mut notes = Notes::default();
            for &(limit, is_solved, count) in cells {
                notes.too_large.insert(TooLarge { limit, is_solved }, count);
            }
            stated(&Rule::default(), &notes)
        };
        assert_eq!(
            said(&[
                (Limit::Steps, false, 1000),
                (Limit::States, false, 60),
                (Limit::Steps, true, 1)
            ]),
            [
                "1,060 matchups were too large to work out exactly, so their figures are estimated from simulated trials.",
                "1 matchup was too large for exact fractions, so its figures are given without them.",
            ]
        );
    }
}
