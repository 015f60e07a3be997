//! One input of a rule at a time: the values to try, and why one of them may do nothing.

use crate::error::Result;
use crate::number::Number;
use crate::rule::{Input, Rule, Setting};
use crate::study::axis::{AxisName, Points};
use crate::study::cells::Cells;
use crate::study::fit::settings_to_try;
use crate::study::values::Values;

/// The most cells, and other inputs, with which an idle input is tried.
const MOST_PROBES: usize = 24;

/// A name, and the value to give it.
pub type Variation = (String, Setting);

/// Each value of each name, alone.
pub fn listed(rule: &Rule, vary: &[(String, String)]) -> Result<Vec<Variation>> {
    let mut variations = Vec::new();
    for (name, text) in vary {
        let values = Values::parse(text).map_err(|error| error.about(name))?;
        super::few_enough_rules(values.len().saturating_add(1 + variations.len() as u128))?;
        let settings = settings_to_try(rule, name, &values)?;
        variations.extend(settings.into_iter().map(|value| (name.clone(), value)));
    }
    Ok(variations)
}

/// One step of each of the rule's `[inputs]`, from the value that it has in this grid.
pub fn steps(rule: &Rule, cells: &Cells) -> Vec<Variation> {
    let mut variations = Vec::new();
    for (name, input) in rule.inputs().filter(|(_, input)| !input.creature) {
        let own = present_value(name, input, cells);
        let mut settings = rule.choices(input);
        match own {
            _ if !settings.is_empty() => settings.retain(|choice| Some(choice) != own.as_ref()),
            Some(Setting::Truth(truth)) => settings.push(Setting::Truth(!truth)),
            // One that is already at its greatest can only go down.
            Some(Setting::Number(own)) => settings.extend(moved(rule, name, own, [1, -1])),
            Some(Setting::Word(_)) | None => {}
        }
        variations.extend(settings.into_iter().map(|value| (name.into(), value)));
    }
    variations
}

/// The inputs that the odds depend on, but that have no step.
pub fn unstepped(rule: &Rule, cells: &Cells) -> Vec<String> {
    let steps = steps(rule, cells);
    let inputs = rule.inputs().filter(|(name, input)| {
        !input.creature && rule.uses(name) && steps.iter().all(|(stepped, _)| stepped != name)
    });
    inputs.map(|(name, _)| name.into()).collect()
}

/// `None` if it is worked out, or has several.
fn present_value(name: &str, input: &Input, cells: &Cells) -> Option<Setting> {
    let axis = cells.axis(&AxisName::of(name)).filter(|_| !input.fixed);
    match axis.map(|axis| &cells.axes[axis].points) {
        Some(Points::Settings(settings)) => (settings.len() == 1).then(|| settings[0].clone()),
        _ => input.plain_default(),
    }
}

/// By the first of these amounts that the input allows.
fn moved(rule: &Rule, name: &str, from: Number, amounts: [i64; 2]) -> Option<Setting> {
    let allowed = |by| {
        let to = Setting::Number(from + Number::from(by));
        rule.setting(name, &to.exactly()).ok()
    };
    amounts.into_iter().find_map(allowed)
}

/// For a variation that changes no figure: the steps of other inputs with which its input does
/// change the encounter, if it never does without them.
pub fn partners(rule: &Rule, (name, setting): &Variation, cells: &Cells) -> Vec<Variation> {
    // A first step may be lost in an "at least 1".
    let further = match setting {
        Setting::Number(number) if number.is_integer() => moved(rule, name, *number, [3, 1]),
        _ => None,
    };
    let probe = further.as_ref().unwrap_or(setting).exactly();
    let acts = |rule: &Rule| {
        let varied = rule.with(name, &probe);
        varied.is_ok_and(|varied| plays_differently(rule, &varied, cells))
    };
    if rule.input(name).is_none() || !rule.uses(name) || acts(rule) {
        return Vec::new();
    }
    let mut others = steps(rule, cells);
    others.retain(|(other, _)| other != name);
    others.sort_by_key(|(_, setting)| !matches!(setting, Setting::Truth(_)));
    others.truncate(MOST_PROBES);
    others.retain(|(other, value)| (rule.with(other, &value.exactly()).as_ref()).is_ok_and(acts));
    others
}

fn plays_differently(one: &Rule, other: &Rule, cells: &Cells) -> bool {
    // An odd stride meets every place along the short axes.
    let stride = (cells.len() / MOST_PROBES) | 1;
    (0..cells.len()).step_by(stride).any(|cell| {
        let (situation, view) = cells.situation(cell);
        let likeness = |rule: &Rule| Some(rule.bind(&situation, view).ok()?.encounter.likeness());
        likeness(one) != likeness(other)
    })
}
