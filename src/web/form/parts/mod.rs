//! The parts of the form, from top to bottom.

mod amounts;
mod attempts;
mod check;
mod check_text;
mod condition;
mod condition_menu;
mod damage;
mod effects;
pub mod inputs;
mod new_outcome;
pub mod outcomes;
mod retry;
pub mod tables;
mod values;
mod who_rolls;
mod words;

use super::composer::Composer;
use super::model::FormTopic;

pub fn compose(form: &mut Composer) {
    let file = form.rule.file;
    // Most variants of an intricate rule only set its inputs.
    let hides_the_rule = values::are_many(form.rule) && file.parents().next().is_some();

    form.part(FormTopic::Title, false);
    form.card();
    form.line("");
    form.whole(&file.top.slot("title"), "Title", "Give it a title");

    form.part(FormTopic::Rolls, hides_the_rule);
    form.card();
    who_rolls::compose(form);
    check::compose(form);

    form.part(FormTopic::Outcomes, hides_the_rule);
    outcomes::compose(form);

    form.part(FormTopic::Attempts, hides_the_rule);
    form.card();
    attempts::compose(form);

    form.part(FormTopic::Inputs, false);
    inputs::compose(form);

    form.part(FormTopic::Words, true);
    form.card();
    words::compose(form);

    form.part(FormTopic::Workings, true);
    form.card();
    values::compose(form);
}

/// `destroy_margin` as "Destroy margin".
fn spoken(name: &str) -> String {
    crate::text::capital(name).replace('_', " ")
}
