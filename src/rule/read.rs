//! Lays one file's contents over the rule that it extends.

use std::collections::HashSet;

use super::field::Field;
use super::language::{AMOUNTS, COLUMNS, Known, given};
use super::library::BUILT_IN_PREFIX;
use super::table::{MOST_HEADINGS, Table};
use super::{Definition, Input, Outcome, Prose, Reading, Role, Rule};
use crate::dice;
use crate::error::{Error, Place, Result};
use crate::metric::Metric;
use crate::text::words;

const FORMAT: i64 = 1;

const KEYS: &[&str] = &[
    "format",
    "extends",
    "title",
    "source",
    "licence",
    "beside_turn",
    "inputs",
    "creature",
    "values",
    "tables",
    "counters",
    "results",
    "encounter",
    "outcome",
    "each",
    "words",
    "readings",
];

pub const OUTCOME_KEYS: [&str; 6] = ["name", "when", "ends", "effect", "before", "after"];

/// Reads a file that lies beside the rule.
type Beside<'a> = &'a dyn Fn(&str) -> Result<String>;

pub const ENCOUNTER_KEYS: &[&str] = &["attempts", "targets", "faces", "order", "cost"];

/// A file with no `format` is of format 1, for good.
pub fn format(file: &Field) -> Result<()> {
    match file.get("format") {
        Some(field) if field.number()? != FORMAT.into() => Err(field
            .place
            .error(format!(
                "this version of turnodds reads rule files of format {FORMAT}"
            ))
            .help("a newer turnodds may read this one")),
        _ => Ok(()),
    }
}

impl Rule {
    pub(super) fn read(&mut self, file: &Field, beside: Beside) -> Result<()> {
        let misplaced = |error: Error| {
            error.note("your own names go under a heading such as [inputs] or [values]")
        };
        let mut fields: Vec<&Field> = file.only(KEYS).map_err(misplaced)?.iter().collect();
        if let Some(each) = file.get("each") {
            each.only(&["values", "outcome"])?;
        }
        // Changing a value drops the old readings of it, so this file's own come last.
        fields.sort_by_key(|field| field.key == "readings");
        let mut named = HashSet::new();
        self.title.clear();
        self.is_adapted =
            file.get("source").is_none() && !file.place.source.name.starts_with(BUILT_IN_PREFIX);
        for field in fields {
            match field.key.as_str() {
                "title" => self.title = field.prose()?.text,
                "source" => self.source = field.prose()?.text,
                "licence" => self.licence = field.prose()?.text,
                "beside_turn" => self.beside_turn = Some(field.reference()?),
                "encounter" => self.read_encounter(field)?,
                "outcome" => self.read_outcomes(field, false)?,
                "words" => self.read_words(field)?,
                "readings" => self.read_readings(field)?,
                "each" => {
                    if let Some(values) = field.get("values") {
                        self.read_definitions("each", values, &mut named, beside)?;
                    }
                    if let Some(outcomes) = field.get("outcome") {
                        self.read_outcomes(outcomes, true)?;
                    }
                }
                "format" | "extends" => {}
                section => self.read_definitions(section, field, &mut named, beside)?,
            }
        }
        Ok(())
    }

    fn read_definitions(
        &mut self,
        section: &str,
        fields: &Field,
        named: &mut HashSet<String>,
        beside: Beside,
    ) -> Result<()> {
        for field in fields.fields()? {
            may_be_named(section, field)?;
            if !named.insert(field.key.clone()) {
                let cause = format!("`{}` is defined twice in this file", field.key);
                return Err(field.key_place.error(cause));
            }
            let mut about = field.optional("about", Field::prose)?;
            let role = match section {
                "inputs" | "creature" => {
                    let inherited = self.input(&field.key);
                    about = about
                        .or(inherited.and_then(|_| self.definitions[&field.key].about.clone()));
                    Role::Input(input(field, inherited, section == "creature")?)
                }
                "tables" => Role::Table(table(field, beside)?),
                "counters" => Role::Counter {
                    start: field.main("start", &["about"])?.formula()?,
                },
                "results" => {
                    about = Some(field.prose()?);
                    Role::Result
                }
                _ => Role::Value {
                    formula: field.main("formula", &["about"])?.formula()?,
                    own: section == "each",
                },
            };
            self.drop_readings_of(&field.key);
            let definition = Definition::new(field.key_place.clone(), about, role);
            self.definitions.insert(field.key.clone(), definition);
        }
        Ok(())
    }

    fn read_encounter(&mut self, section: &Field) -> Result<()> {
        for field in section.only(ENCOUNTER_KEYS)? {
            let terms = &mut self.encounter;
            match field.key.as_str() {
                "attempts" => terms.attempts = Some(field.formula()?),
                "targets" => terms.targets = Some(field.formula()?),
                "order" => terms.order = Some(field.formula()?),
                "cost" => terms.cost = Some(field.formula()?),
                _ => match field.text()? {
                    "one kind" => terms.all_kinds = false,
                    "every kind" => terms.all_kinds = true,
                    _ => {
                        return Err(field
                            .place
                            .error("`faces` is \"one kind\" or \"every kind\""));
                    }
                },
            }
            self.drop_readings_of(&field.key);
        }
        Ok(())
    }

    fn read_outcomes(&mut self, list: &Field, each: bool) -> Result<()> {
        const MOST_OUTCOMES: usize = 1000;
        let mut outcomes = std::mem::take(self.outcomes_mut(each));
        let inherits = !outcomes.is_empty();
        let mut named = HashSet::new();
        for section in list.list()? {
            section.fields()?;
            let name = section.required("name")?;
            if !named.insert(name.text()?) {
                return Err(name.place.error("two outcomes in this file have this name"));
            }
            if outcomes.len() == MOST_OUTCOMES {
                return Err(name.place.error("this passes the limit of 1,000 outcomes"));
            }
            let text = name.text()?;
            let old = outcomes.iter().position(|outcome| outcome.name == text);
            let mut outcome = match old {
                Some(at) => outcomes.remove(at),
                None => Outcome::named(text, &name.place),
            };
            // A reading of `margin` may no longer hold once the outcomes use it differently.
            if inherits && (old.is_none() || section.get("when").is_some()) {
                let rivals = if old.is_none() {
                    &outcomes
                } else {
                    std::slice::from_ref(&outcome)
                };
                let conditions = rivals.iter().filter_map(|it| it.when.as_ref());
                conditions
                    .flat_map(|when| words(when.place.text()))
                    .for_each(|name| self.drop_readings_of(name));
            }
            if outcome.read(section)? {
                self.drop_readings_of(text);
            }
            let at = match (position(section, &outcomes)?, old) {
                (Some(at), _) | (None, Some(at)) => at,
                (None, None) if inherits => return Err(unplaced(name, &outcomes)),
                (None, None) => outcomes.len(),
            };
            outcomes.insert(at, outcome);
        }
        *self.outcomes_mut(each) = outcomes;
        Ok(())
    }

    fn outcomes_mut(&mut self, each: bool) -> &mut Vec<Outcome> {
        if each {
            &mut self.each_outcomes
        } else {
            &mut self.outcomes
        }
    }

    fn read_words(&mut self, section: &Field) -> Result<()> {
        for field in section.only(&["turned", "destroyed"])? {
            match field.key.as_str() {
                "turned" => self.words.turned = field.prose()?.text,
                _ => self.words.destroyed = field.prose()?.text,
            }
        }
        Ok(())
    }

    fn read_readings(&mut self, section: &Field) -> Result<()> {
        for field in section.fields()? {
            let reading = Reading {
                text: field.main("text", &["when", "of"])?.prose()?,
                when: field.optional("when", Field::formula)?,
                of: field.optional("of", Field::reference)?,
            };
            self.readings.insert(field.key.clone(), reading);
        }
        Ok(())
    }
}

impl Outcome {
    fn named(name: &str, place: &Place) -> Self {
        let (name, place, sets) = (name.into(), place.clone(), Default::default());
        Self {
            name,
            place,
            when: None,
            ends: None,
            sets,
            effect: None,
        }
    }

    /// Takes over the keys that are given. Says whether any of them bears on the odds.
    fn read(&mut self, section: &Field) -> Result<bool> {
        let mut changed = false;
        for field in section.fields()? {
            changed |= !["name", "effect"].contains(&field.key.as_str());
            match field.key.as_str() {
                "name" => self.place = field.place.clone(),
                "before" | "after" => {}
                "when" => self.when = Some(field.formula()?),
                "ends" => self.ends = Some(field.formula()?),
                "effect" => self.effect = Some(field.prose()?),
                key => {
                    let formula =
                        field
                            .formula()
                            .map_err(|error| match AMOUNTS.contains(&key) {
                                true => error,
                                false => error
                                    .note(format!("`{key}` is read as a result or a counter"))
                                    .suggest_nearest(key, OUTCOME_KEYS),
                            })?;
                    self.sets
                        .insert(key.into(), (field.key_place.clone(), formula));
                }
            }
        }
        Ok(changed)
    }
}

/// Where `before` or `after` puts an outcome.
fn position(section: &Field, outcomes: &[Outcome]) -> Result<Option<usize>> {
    let (field, offset) = match (section.get("before"), section.get("after")) {
        (None, None) => return Ok(None),
        (Some(field), None) => (field, 0),
        (None, Some(field)) => (field, 1),
        (Some(_), Some(field)) => {
            return Err(field.key_place.error("give `before` or `after`, not both"));
        }
    };
    let name = field.text()?;
    match outcomes.iter().position(|outcome| outcome.name == name) {
        Some(at) => Ok(Some(at + offset)),
        None => Err(field
            .place
            .error(format!("there is no other outcome `{name}`"))
            .suggest(name, outcomes.iter().map(|outcome| &outcome.name))),
    }
}

fn unplaced(name: &Field, outcomes: &[Outcome]) -> Error {
    let last = outcomes.last().map_or("", |outcome| &outcome.name);
    name.place
        .error("the rule being extended has no outcome of this name")
        .note(format!(
            "a new outcome says where it goes, as in `before = \"{last}\"`"
        ))
        .suggest(
            name.text().unwrap_or_default(),
            outcomes.iter().map(|outcome| &outcome.name),
        )
}

fn may_be_named(section: &str, field: &Field) -> Result<()> {
    let name = field.key.as_str();
    let is_metric = Metric::STANDARD.iter().any(|metric| metric.name() == name);
    let is_outcome_key = OUTCOME_KEYS.contains(&name) || AMOUNTS.contains(&name);
    let why = match section {
        _ if !dice::is_name(name) => {
            "a name is letters, digits and `_`, and does not look like dice"
        }
        "inputs" | "creature" if COLUMNS.contains(&name) => "the output has a column of that name",
        _ if matches!(given(name), Some((_, Known::Beforehand))) => {
            "the option of that name sets it"
        }
        _ if ["format", "extends"].contains(&name) => {
            "it belongs at the top of the file, above every [section]"
        }
        "counters" | "results" if is_outcome_key => "outcomes have a key of that name",
        "results" if is_metric => "there is a metric of that name",
        "tables" | "counters" | "results" | "each" if name == "turn" => "it is the Turn number",
        _ => return Ok(()),
    };
    Err(field
        .key_place
        .error(format!("the name `{name}` cannot be used here: {why}")))
}

fn input(field: &Field, inherited: Option<&Input>, creature: bool) -> Result<Input> {
    let literal = |field: &Field| Ok(field.setting()?.formula(&field.place));
    let default = match (field.get("default"), field.get("formula")) {
        _ if !field.is_section() => Some(literal(field)?),
        (Some(_), Some(formula)) => {
            return Err(formula
                .key_place
                .error("give `default` or `formula`, not both"));
        }
        (Some(default), None) => Some(literal(default)?),
        (None, formula) => formula.map(Field::formula).transpose()?,
    };
    if field.is_section() {
        field.only(&[
            "default", "formula", "about", "note", "min", "max", "one_of", "row_of",
        ])?;
    }
    let mut input = match (inherited.cloned(), default) {
        (Some(input), None) => input,
        (Some(input), Some(default)) => Input {
            default,
            note: None,
            ..input
        },
        (None, None) => {
            return Err(field
                .place
                .error("an input needs a `default` or a `formula`"));
        }
        (None, Some(default)) => Input {
            creature,
            default,
            note: None,
            fixed: false,
            least: None,
            most: None,
            one_of: Vec::new(),
            row_of: None,
        },
    };
    input.creature |= creature;
    input.note = field.optional("note", Field::prose)?.or(input.note);
    input.least = field.optional("min", Field::number)?.or(input.least);
    input.most = field.optional("max", Field::number)?.or(input.most);
    input.row_of = field.optional("row_of", Field::reference)?.or(input.row_of);
    if let (None, Some((table, place))) = (&input.note, &input.row_of) {
        // Otherwise every creature that the table does not name would silently take this row.
        let row = input.plain_default().map_or("its default".into(), |row| {
            row.to_string().replace('{', "(")
        });
        let text = format!(
            "The row of {table} is taken to be {row}. Set {} to choose it.",
            field.key
        );
        input.note = Some(Prose {
            text,
            place: place.clone(),
        });
    }
    if let Some(choices) = field.get("one_of") {
        if let Some(extra) = choices.list()?.get(MOST_HEADINGS) {
            return Err(extra.place.error("this passes the limit of 1,000 choices"));
        }
        input.one_of = choices
            .list()?
            .iter()
            .map(Field::setting)
            .collect::<Result<_>>()?;
    }
    Ok(input)
}

fn table(field: &Field, beside: Beside) -> Result<Table> {
    if let Some(file) = field.get("file") {
        let name = field.main("file", &["about"])?.text()?;
        let text = beside(name).map_err(|error| error.at(&file.place))?;
        return Table::parse(&text, &Place::whole(name, &text));
    }
    let text = field.main("text", &["file", "about"])?;
    if text.text()?.trim().to_lowercase().ends_with(".csv") {
        let help = format!("write {} = {{ file = {} }}", field.key, text.place.text());
        return Err(text
            .place
            .error("this is read as the table itself")
            .help(help));
    }
    Table::parse(text.text()?, &text.place)
}
