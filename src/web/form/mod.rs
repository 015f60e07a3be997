//! The form: a second view of a rule's text, which is the only thing that is kept.
//!
//! Each of the `parts` says some of the rule's clauses as sentences with blanks and menus. An edit
//! composes the form again, and the control that it names hands the new text to its part, which
//! writes the clause back. So what a control shows and what it changes are written side by side.

mod composer;
mod draft;
mod edit;
mod matrix;
mod model;
mod order;
mod parts;
mod reading;
#[cfg(test)]
mod tests;

pub use edit::Edit;
pub use model::ShownForm;
