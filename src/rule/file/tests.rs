use std::collections::BTreeMap;

use super::{FileSlot, MergedFile, Section};
use crate::dice::{ExprKind, Function, Given};
use crate::rule::Rule;

fn merged(files: &[(&str, &str)]) -> MergedFile {
    let texts = files.iter().map(|&(name, text)| (name.into(), text.into()));
    MergedFile::among(files[0].0, &BTreeMap::from_iter(texts)).unwrap()
}

#[test]
fn every_mistake_is_borne_and_the_rest_is_merged() {
    let text = "extends = 'd6'\ncolour = 1\nvalues.pool = '2d6 + ('
        outcome = [{ name = 'rout', before = 'fial' }, { when = true }, { name = 'turn', turned = 3 }]";
    let file = merged(&[("mine.toml", text)]);
    let causes: Vec<String> = file.errors.iter().map(|error| error.cause()).collect();
    assert_eq!(
        causes,
        [
            "`colour` is not a key here",
            "there is no other outcome `fial`",
            "this needs `name`"
        ]
    );
    assert_eq!(
        file.order(Section::Outcome),
        ["destroy", "turn", "fail", "rout"]
    );
    let turn = file.entry(Section::Outcome, "turn").unwrap();
    assert_eq!(turn.text("turned").unwrap(), "3");
    assert!(file.is_own(&turn.keys["turned"].span) && !file.is_own(&turn.keys["when"].span));
    let pool = file
        .field(&FileSlot::new(Section::Values, "pool", "formula"))
        .unwrap();
    assert_eq!(&text[pool.span.typed_range()], "'2d6 + ('");
}

#[test]
fn a_rule_with_a_slip_is_merged_whole() {
    let file = merged(&[(
        "mine.toml",
        include_str!("../../../tests/slips/shadow.toml"),
    )]);
    assert!(Rule::checked("mine", &file).is_err());
    assert!(file.errors.is_empty());
    assert_eq!(file.order(Section::Outcome), ["turn", "destroy", "fail"]);
}

#[test]
fn a_new_formula_keeps_each_kind_and_nothing_else() {
    let parent = "values.roll = { formula = '1d6', each_kind = true, about = 'a die' }";
    let heir = "extends = 'parent.toml'\nvalues.roll = '1d8'";
    let file = merged(&[("mine/heir.toml", heir), ("mine/parent.toml", parent)]);
    let keys = &file.definitions["roll"].keys;
    assert_eq!(Vec::from_iter(keys.keys()), ["each_kind", "formula"]);
    assert_eq!(keys["formula"].typed(), "1d8");
}

#[test]
fn a_variants_own_name_wins_even_in_its_parents_formulas() {
    let parent = "values = { a = 'attempt', b = 'MAX(1, 2)', c = 'min(1, 2)', e = 'fresh' }";
    let heir = "extends = 'parent.toml'\nvalues.attempt = 2\ntables.min = ''";
    let file = merged(&[("heir.toml", heir), ("parent.toml", parent)]);
    let kind = |name: &str| {
        file.formula(&file.definitions[name].keys["formula"])
            .unwrap()
            .kind
    };
    assert_eq!(kind("a"), ExprKind::Name("attempt".into()));
    assert!(matches!(kind("b"), ExprKind::Call(Function::Max, _)));
    assert!(matches!(kind("c"), ExprKind::Lookup(..)));
    assert_eq!(kind("e"), ExprKind::Given(Given::Fresh));
}

#[test]
fn a_counter_named_as_a_key_leaves_the_parents_key_its_meaning() {
    let parent = "outcome = [{ name = 'turn', turned = 1, for_rounds = 10, ends = true }]";
    let heir = "extends = 'parent.toml'
        outcome = [{ name = 'turn', for_rounds = 3 }]\ncounters.for_rounds = 0";
    let file = merged(&[("heir.toml", heir), ("parent.toml", parent)]);
    let turn = &Rule::checked("heir", &file).unwrap().outcomes[0];
    assert_eq!(turn.for_rounds.as_ref().unwrap().whole(), Some(10));
    assert_eq!(turn.next_value("for_rounds").unwrap().whole(), Some(3));
}
