//! Rule files that we write: a variant with some settings, and a commented starter.

use super::rule::about;
use crate::dice::{Expr, ExprKind};
use crate::number;
use crate::phrase;
use crate::rule::{HIT_POINTS, Outcome, Role, Rule, Setting};
use crate::text::{only_if, printable};

/// A rule, and what a file needs in order to extend it.
pub struct Parent<'a> {
    /// With its settings applied.
    pub rule: &'a Rule,
    pub extends: String,
    /// The names of the inputs and values that have been set.
    pub set: Vec<&'a str>,
}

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
        _ => quoted(&Vec::from_iter(formula.span.text().split_whitespace()).join(" ")),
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
        parts.extend(self.sections(false));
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
        parts.extend(self.sections(true));
        parts.push(format!(
            "[encounter]\n{}## The most attempts in one encounter.\n# attempts = 3\n",
            self.hit_points().unwrap_or_default()
        ));
        parts.push(
            "## The first outcome whose `when` holds is the one that happens. To change one, take the `#` off\n\
             ## all its lines. A new one says where it goes, as in: before = \"fail\"\n"
                .into(),
        );
        let rule = self.rule;
        parts.extend(rule.outcomes.iter().map(|it| outcome("outcome", it)));
        parts.extend(
            rule.each_outcomes
                .iter()
                .map(|it| outcome("each.outcome", it)),
        );
        if rule.definitions.keys().any(|it| rule.table(it).is_some()) {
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

    /// What has been set. With `whole`, the rest is there too, commented out and explained.
    fn sections(&self, whole: bool) -> impl Iterator<Item = String> {
        let rule = self.rule;
        let [mut inputs, mut values, mut each_values] = [const { String::new() }; 3];
        for (name, definition) in &rule.definitions {
            let (lines, value) = match &definition.role {
                // Written out here, it would be the file's own input, which takes no dice.
                Role::Input(input) if input.takes_dice => continue,
                Role::Input(input) => {
                    let about = about(rule, name, input, &rule.describe());
                    if whole && !about.is_empty() {
                        inputs += &format!("## {}\n", printable(&about));
                    }
                    let plain = input.plain_default().map(|default| setting(&default));
                    let worked_out = || format!("{{ formula = {} }}", formula(&input.default));
                    (&mut inputs, plain.unwrap_or_else(worked_out))
                }
                Role::Value {
                    formula: value,
                    own,
                    ..
                } => (
                    if *own { &mut each_values } else { &mut values },
                    formula(value),
                ),
                _ => continue,
            };
            let is_set = self.set.contains(&name.as_str());
            if is_set || whole {
                *lines += &format!("{}{} = {value}\n", only_if(!is_set, "# "), key(name));
            }
        }
        let sections =
            ["inputs", "values", "each.values"]
                .into_iter()
                .zip([inputs, values, each_values]);
        let sections = sections.filter(|(_, lines)| !lines.is_empty());
        sections.map(|(section, lines)| format!("[{section}]\n{lines}"))
    }
}

fn outcome(section: &str, outcome: &Outcome) -> String {
    let mut text = format!("# [[{section}]]\n# name = {}\n", quoted(&outcome.name));
    let mut add = |name: &str, value: Option<&Expr>| {
        text.extend(value.map(|value| format!("# {} = {}\n", key(name), formula(value))));
    };
    add("when", outcome.when.as_ref());
    for (key, (_, amount)) in &outcome.sets {
        add(key.name(), Some(amount));
    }
    add("damage", outcome.damage.as_ref());
    add("damaged", outcome.damaged.as_ref());
    add("for_rounds", outcome.for_rounds.as_ref());
    add("until", outcome.until.as_ref());
    add("ends", outcome.ends.as_ref());
    text
}
