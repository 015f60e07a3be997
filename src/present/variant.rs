//! Rule files that we write: a variant with some settings, and a commented starter.

use super::rule::about;
use crate::dice::{Expr, ExprKind};
use crate::rule::{HIT_POINTS, Outcome, Role, Rule, Setting};
use crate::text::printable;
use crate::{number, phrase};

/// A rule, and what a file needs in order to extend it.
pub struct Parent<'a> {
    /// With its settings applied.
    pub rule: &'a Rule,
    pub extends: String,
    /// The names of the inputs and values that have been set.
    pub set: Vec<&'a str>,
}

const SECTIONS: [&str; 3] = ["inputs", "values", "each.values"];

fn quoted(text: &str) -> String {
    toml_edit::Value::from(printable(text).as_ref()).to_string()
}

fn key(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

fn setting(setting: &Setting) -> String {
    match setting {
        Setting::Truth(truth) => truth.to_string(),
        Setting::Number(number) if !number::exactly(*number).contains('/') => {
            number::exactly(*number)
        }
        other => quoted(&other.exactly()),
    }
}

fn formula(formula: &Expr) -> String {
    match formula.kind {
        ExprKind::Truth(truth) => truth.to_string(),
        ExprKind::Number(number) => setting(&Setting::Number(number)),
        _ => quoted(
            &formula
                .span
                .text()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        ),
    }
}

impl Parent<'_> {
    /// Only what has been set. `original` is the rule before it was fitted to `goal`, on
    /// the grid that is described.
    pub fn fitted(&self, original: &Rule, goal: &str, grid: &str) -> String {
        // A rule may be fitted again and again, and is still only tuned.
        const TUNED: &str = ", tuned";
        let title = format!("{}{TUNED}", original.title.trim_end_matches(TUNED));
        let comment = format!("# The closest to {goal} that turnodds found, {grid}.");
        let comment = printable(&comment);
        let mut parts = vec![format!("{comment}\n{}", self.head(&title))];
        parts.extend(
            SECTIONS
                .into_iter()
                .filter_map(|section| self.section(section, false)),
        );
        parts.extend(self.hit_points().map(|line| format!("[encounter]\n{line}")));
        parts.join("\n")
    }

    /// Everything that can be changed, commented out.
    pub fn starter(&self, title: &str, file: &str) -> String {
        let file = phrase::quoted(&printable(file));
        let parent = printable(&self.rule.name);
        let mut parts = vec![format!(
            "# Your own rule. It is the same as {parent} until you change something:\n\
             # take the `#` off the front of a line below, and edit that line. Then try\n\
             #\n#     turnodds rules check {file}\n#     turnodds table {file}\n\n{}",
            self.head(title)
        )];
        parts.extend(
            SECTIONS
                .into_iter()
                .filter_map(|section| self.section(section, true)),
        );
        parts.push(format!(
            "[encounter]\n{}## The most attempts in one encounter.\n# attempts = 3\n",
            self.hit_points().unwrap_or_default()
        ));
        parts.push(
            "## The first outcome whose `when` holds is the one that happens. To change one, take the `#` off\n\
             ## all its lines. A new one says where it goes, as in: before = \"fail\"\n"
                .into(),
        );
        parts.extend(self.rule.outcomes.iter().map(|own| outcome("outcome", own)));
        parts.extend(
            self.rule
                .each_outcomes
                .iter()
                .map(|own| outcome("each.outcome", own)),
        );
        if self
            .rule
            .definitions
            .values()
            .any(|definition| matches!(definition.role, Role::Table(_)))
        {
            parts.push("## To change a table, copy it here under [tables]. `turnodds rules show` prints it.\n".into());
        }
        parts.join("\n")
    }

    fn head(&self, title: &str) -> String {
        format!(
            "format = 1\nextends = {}\ntitle = {}\n",
            quoted(&self.extends),
            quoted(title)
        )
    }

    /// A line for `[encounter]`, if the creatures' hit points have been set.
    fn hit_points(&self) -> Option<String> {
        let input = self.rule.input(HIT_POINTS)?;
        let points = input.plain_default()?;
        (input.takes_dice && input.fixed).then(|| format!("hit_points = {}\n", setting(&points)))
    }

    fn section(&self, section: &str, whole: bool) -> Option<String> {
        let mut lines = String::new();
        for (name, definition) in &self.rule.definitions {
            let value = match (&definition.role, section) {
                // Written out here, it would be the file's own input, which takes no dice.
                (Role::Input(input), _) if input.takes_dice => continue,
                (Role::Input(input), "inputs") => match input.plain_default() {
                    Some(default) => setting(&default),
                    None => format!("{{ formula = {} }}", formula(&input.default)),
                },
                (
                    Role::Value {
                        formula: value,
                        own,
                        ..
                    },
                    "values",
                ) if !own => formula(value),
                (
                    Role::Value {
                        formula: value,
                        own,
                        ..
                    },
                    "each.values",
                ) if *own => formula(value),
                _ => continue,
            };
            let rule = self.rule;
            let spelled = |input| about(rule, name, input, &rule.describe());
            let about = rule.input(name).map(spelled).unwrap_or_default();
            if whole && !about.is_empty() {
                lines += &format!("## {}\n", printable(&about));
            }
            match (self.set.contains(&name.as_str()), whole) {
                (true, _) => lines += &format!("{} = {value}\n", key(name)),
                (false, true) => lines += &format!("# {} = {value}\n", key(name)),
                (false, false) => {}
            }
        }
        (!lines.is_empty()).then(|| format!("[{section}]\n{lines}"))
    }
}

fn outcome(section: &str, outcome: &Outcome) -> String {
    let when = outcome.when.iter().map(|when| ("when", when));
    let sets = outcome
        .sets
        .iter()
        .map(|(key, (_, amount))| (key.name(), amount));
    let lasting = [
        ("damage", &outcome.damage),
        ("damaged", &outcome.damaged),
        ("for_rounds", &outcome.for_rounds),
        ("until", &outcome.until),
    ];
    let keys = when
        .chain(sets)
        .chain(
            lasting
                .into_iter()
                .filter_map(|(key, formula)| Some((key, formula.as_ref()?))),
        )
        .chain(outcome.ends.iter().map(|ends| ("ends", ends)));
    let keys: String = keys
        .map(|(name, value)| format!("# {} = {}\n", key(name), formula(value)))
        .collect();
    format!(
        "# [[{section}]]\n# name = {}\n{keys}",
        quoted(&outcome.name)
    )
}
