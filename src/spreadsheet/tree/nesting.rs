//! Where the creatures are in a JSON or YAML file: in lists, or each under its own name, and
//! inside any wrappers and groups.

use super::Tree;
use super::fields::record;
use crate::error::{Error, Result};
use crate::spreadsheet::cell::heading_key;
use crate::spreadsheet::limits::{MOST_ROWS, shortened, too_many};
use crate::spreadsheet::listing::{HeadedRow, Listing};

const NAMES: &str = "name monster creature monstername creaturename";
/// The keys that show a map to be a creature's.
const STATS: &str = "hd hitdice hp hitpoints cr challenge challengerating tier turn turnsas";
/// The keys under which a creature keeps its stats. They are no creature's name.
const PARTS: &str = "stats statistics statblock system data attributes details combat \
    defense defenses defence defences health properties fields";
/// The keys under which a file speaks of itself.
const ABOUT: &str = "meta metadata info about name title description version format schema id type \
    author authors source sources license licence copyright credits url game system edition \
    date created updated count total note notes comment comments \
    default defaults base template templates anchors settings config columns legend";

pub fn listings(file: &str, root: &Tree) -> Result<Vec<Listing>> {
    let mut listings = Vec::new();
    let holds_others = || root.fields().iter().any(|(_, inner)| has_creature(inner));
    // A file's own `hd: d8`, above its list, does not make it a creature.
    if has_stats(root) && (has_name(root) || !holds_others()) {
        listings.push(listing("", vec![record(1, root)]));
    } else {
        gather("", root, &mut listings);
    }
    // Its stats may all have names of the user's own.
    if listings.is_empty() && root.fields().iter().any(|(_, inner)| inner.is_map()) {
        listings.push(keyed("", root, |_| true));
    }
    if listings.is_empty() {
        return Err(Error::new(format!("{file} has no list of creatures")).help(
            r#"write them as in [{"name": "Ghoul", "hd": "2*"}], or as in {"Ghoul": {"hd": "2*"}}"#,
        ));
    }
    let rows = listings.iter().map(|listing| listing.records.len());
    if rows.max() > Some(MOST_ROWS) {
        return Err(too_many(file, "rows"));
    }
    Ok(listings)
}

fn gather(key: &str, tree: &Tree, listings: &mut Vec<Listing>) {
    let is_group = |inner: &Tree| !is_creature(inner) && has_creature(inner);
    match tree {
        Tree::Text(_) => {}
        Tree::List(items) => {
            // Its name may be under a heading that the user is to choose.
            let is_row = |item: &Tree| {
                let mut values = item.fields().iter().map(|(_, value)| value);
                stats_key(item).is_some() && values.any(|value| value.text().is_some())
            };
            let (groups, own): (Vec<_>, Vec<_>) = (1..)
                .zip(items)
                .partition(|(_, item)| is_group(item) && !is_row(item));
            if own.iter().any(|(_, item)| item.is_map()) {
                let records = own.into_iter().map(|(number, item)| record(number, item));
                listings.push(listing(key, records.collect()));
            }
            for (_, group) in groups {
                gather(key, group, listings);
            }
        }
        Tree::Map(fields) => {
            let is_own = |field: &&(String, Tree)| !is_about(field);
            let own = || fields.iter().filter(is_own);
            // In `A: {fight: {hd: 1}}, B: {fight: {hd: 2}}`, no creature is called `fight`.
            let parts: Vec<&str> = own().filter_map(|(_, inner)| stats_key(inner)).collect();
            if parts.len() > 1
                && parts.iter().all(|part| *part == parts[0])
                && !own().any(|(_, inner)| is_list_of_creatures(inner))
            {
                return listings.push(keyed(key, tree, |_| true));
            }
            let is_keyed = own().any(|(_, inner)| is_creature(inner));
            if is_keyed {
                listings.push(keyed(key, tree, |inner| !is_group(inner)));
            }
            let has_own = own().any(|(_, inner)| has_creature(inner));
            for field @ (key, inner) in fields.iter().filter(|field| is_own(field) || !has_own) {
                if is_group(inner) || !is_keyed && !is_creature(inner) && !is_about(field) {
                    gather(key, inner, listings);
                }
            }
        }
    }
}

fn listing(key: &str, records: Vec<HeadedRow>) -> Listing {
    Listing {
        place: format!("the list `{}`", shortened(key)),
        records,
    }
}

/// Each field is a creature, whose key is its name unless it has another.
fn keyed(key: &str, map: &Tree, is_taken: impl Fn(&Tree) -> bool) -> Listing {
    let fields = map.fields().iter().filter(|field| {
        let (_, inner) = field;
        !is_about(field) && !matches!(inner, Tree::List(_)) && is_taken(inner)
    });
    let named = |(number, (key, inner)): (usize, &(String, Tree))| {
        let mut record = record(number, inner);
        if !has_name(inner) {
            record.set("name", key);
        }
        record
    };
    listing(key, (1..).zip(fields).map(named).collect())
}

fn is_among(key: &str, words: &str) -> bool {
    let key = heading_key(key);
    words.split_whitespace().any(|word| word == key)
}

/// A creature with a name of its own may have any key, such as a database's `-Nx3`.
fn is_about((key, inner): &(String, Tree)) -> bool {
    let is_marked = key.starts_with(['_', '$', '.', '#']) || key.starts_with("x-");
    let is_setting = is_among(key, STATS) && !inner.is_map();
    (is_marked || is_setting || is_among(key, ABOUT)) && !(has_name(inner) && has_stats(inner))
}

fn has_name(tree: &Tree) -> bool {
    tree.fields().iter().any(|(key, value)| {
        is_among(key, NAMES) && value.text().is_some_and(|name| !name.trim().is_empty())
    })
}

fn has_stats(tree: &Tree) -> bool {
    tree.fields().iter().any(|(key, inner)| {
        is_among(key, STATS) || is_among(key, PARTS) && !has_name(inner) && has_stats(inner)
    })
}

/// The one key under which a map has stats with no name.
fn stats_key(tree: &Tree) -> Option<&str> {
    let fields = tree.fields().iter();
    let mut parts = fields.filter(|(_, part)| has_stats(part) && !has_name(part));
    let (key, _) = parts.next().filter(|_| parts.next().is_none())?;
    Some(key)
}

/// One with a name may keep its stats under any key.
fn is_creature(tree: &Tree) -> bool {
    let mut inner = tree.fields().iter().map(|(_, inner)| inner);
    has_stats(tree) || has_name(tree) && inner.any(|part| has_stats(part) && !has_name(part))
}

fn is_list_of_creatures(tree: &Tree) -> bool {
    matches!(tree, Tree::List(_)) && has_creature(tree)
}

fn has_creature(tree: &Tree) -> bool {
    match tree {
        Tree::Text(_) => false,
        Tree::List(items) => items.iter().any(has_creature),
        Tree::Map(fields) => has_stats(tree) || fields.iter().any(|(_, inner)| has_creature(inner)),
    }
}
