//! Mixed groups, as typed: `6 skeleton, 1d4 wraith`, or `3x4**`.

use indexmap::IndexSet;

use super::appearing::{Appearing, COUNT};
use super::limits::{MOST_APPEARANCES, MOST_CREATURES};
use super::values::split_list;
use crate::creature::{Called, Creature, HitDice};
use crate::error::{Error, Result};
use crate::text::{listed, thousands};

const MOST_KINDS: usize = 50;

#[derive(Clone, Debug, Hash)]
pub struct Member {
    pub creature: Creature,
    pub count: Appearing,
}

pub fn parse(text: &str, bestiary: &[Creature]) -> Result<Vec<Member>> {
    let parts: Vec<&str> = split_list(text).into_iter().map(str::trim).collect();
    if parts.len() > MOST_KINDS {
        return Err(Error::new(format!(
            "the group passes the limit of {MOST_KINDS} kinds"
        )));
    }
    let names = Names::of(bestiary);
    let mut members = Vec::new();
    let mut rest = &parts[..];
    while !rest.is_empty() {
        let (member, used) = first_member(rest, &names)?;
        members.push(member);
        rest = &rest[used..];
    }
    let most: i64 = members.iter().map(|member| member.count.most()).sum();
    if most > MOST_CREATURES {
        return Err(outside_limit());
    }
    let sets = members.iter().map(|member| member.count.numbers().len());
    if sets.fold(1, usize::saturating_mul) > MOST_APPEARANCES {
        return Err(Error::new(format!(
            "the numbers appearing can fall in more ways than the limit of {}",
            thousands(MOST_APPEARANCES)
        ))
        .help("give some of the kinds a fixed number"));
    }
    Ok(members)
}

fn outside_limit() -> Error {
    Error::new(format!(
        "the limit is 1 to {} creatures in an encounter, and at least 1 of each kind",
        thousands(MOST_CREATURES)
    ))
}

/// A name may have commas of its own, as in `Skeleton, giant`, so the longest that fits wins.
/// Says how many parts it took.
fn first_member(parts: &[&str], names: &Names) -> Result<(Member, usize)> {
    let longest = parts.len().min(names.most_parts);
    for used in (2..=longest).rev() {
        if let Some(Ok(member)) = by_name(&parts[..used].join(", "), names) {
            return Ok((member, used));
        }
    }
    let member = by_name(parts[0], names).unwrap_or_else(|| by_hit_dice(parts[0], names))?;
    Ok((member, 1))
}

const TIMES: [char; 3] = ['x', 'X', '×'];

/// Each way to split a text, at one of these signs, into a number or dice and what follows.
fn counted<'t>(text: &'t str, signs: &[char]) -> Vec<(&'t str, &'t str)> {
    let is_count = |count: &str| {
        let is_side = |sides: &str| {
            sides.starts_with(|sign: char| sign.is_ascii_digit() || "%{".contains(sign))
        };
        let has_dice = count.split(['d', 'D']).skip(1).any(is_side);
        let ends_well = count.ends_with(|sign: char| sign.is_ascii_digit() || ")}%".contains(sign));
        ends_well && (has_dice || count.bytes().all(|byte| byte.is_ascii_digit()))
    };
    text.match_indices(signs)
        .map(|(at, sign)| (text[..at].trim(), text[at + sign.len()..].trim()))
        .filter(|(count, _)| is_count(count))
        .collect()
}

fn count_of(text: &str) -> Result<Appearing> {
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    Appearing::parse(text).map_err(|error| if is_number { outside_limit() } else { error })
}

/// `6 skeleton`, `6x skeleton`, or a name alone. That is one creature, unless the bestiary gives
/// its number appearing.
fn by_name(text: &str, names: &Names) -> Option<Result<Member>> {
    let readings = [counted(text, &[' ']), counted(text, &TIMES)].concat();
    let readings = readings
        .into_iter()
        .map(|(count, name)| (Some(count), name));
    let (count, creature) = readings
        .chain([(None, text)])
        .find_map(|(count, name)| Some((count, names.find(name)?)))?;
    Some(creature.and_then(|creature| {
        let count = match (count, creature.get(COUNT)) {
            (Some(count), _) => count_of(count)?,
            (None, Some(listed)) => Appearing::of_listed(listed)?,
            (None, None) => Appearing::Fixed(1),
        };
        Ok(Member { creature, count })
    }))
}

/// `3x4**`, or `4**` for one.
fn by_hit_dice(text: &str, names: &Names) -> Result<Member> {
    let is_size = |size: &str| size.starts_with(char::is_numeric) || HitDice::parse(size).is_ok();
    let (count, size) = match counted(text, &TIMES).pop() {
        Some((count, size)) if is_size(size) => (count_of(count)?, size),
        // With no `x`, `3 HD` or `1 1/2` could be a count as well as Hit Dice.
        None if !text.contains(' ') && HitDice::parse(text).is_ok() => (Appearing::Fixed(1), text),
        _ => {
            let readings = [counted(text, &[' ']), counted(text, &TIMES)].concat();
            return Err(names.unknown(readings.first().map_or(text, |(_, name)| name)));
        }
    };
    let [hit_dice] = HitDice::parse(size)?[..] else {
        return Err(names.unknown(size));
    };
    let creature = Creature {
        name: format!("{hit_dice} HD"),
        hit_dice: Some(hit_dice),
        traits: Vec::new(),
        assumed: Vec::new(),
    };
    Ok(Member { creature, count })
}

/// A bestiary, for looking creatures up.
struct Names<'b> {
    bestiary: &'b [Creature],
    names: Vec<&'b str>,
    /// The most parts that commas make of any name.
    most_parts: usize,
}

impl<'b> Names<'b> {
    fn of(bestiary: &'b [Creature]) -> Self {
        let names: Vec<&str> = bestiary.iter().map(|creature| &*creature.name).collect();
        let parts = names.iter().map(|name| name.split(',').count());
        Self {
            bestiary,
            most_parts: parts.max().unwrap_or(1),
            names,
        }
    }

    /// Where a name has several Hit Dice, these follow it: `vampire 8`.
    fn find(&self, name: &str) -> Option<Result<Creature>> {
        let called = Called::among(&self.names, name)?;
        let found = called.places.iter().map(|&at| &self.bestiary[at]);
        let mut found: Vec<&Creature> = found
            .filter(|creature| called.has_size(creature.hit_dice))
            .collect();
        found.dedup();
        match found[..] {
            [] => None,
            [creature] => Some(Ok(creature.clone())),
            _ => Some(Err(several(name, &found))),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let known: IndexSet<&str> = self.names.iter().copied().collect();
        Error::new(format!("the bestiary has no creature `{name}`"))
            .note("a group is written as in \"6 skeleton, 2 wraith\" or \"3x4**\"")
            .suggest(name, known)
    }
}

fn several(name: &str, found: &[&Creature]) -> Error {
    let sizes = found.iter().filter_map(|creature| creature.hit_dice);
    let sizes: IndexSet<String> = sizes.map(|size| size.to_string()).collect();
    let cause = format!("the bestiary has more than one `{name}`");
    if sizes.len() < 2 {
        return Error::new(cause).help("give each a name of its own");
    }
    Error::new(format!("{cause}, of {} HD", listed(&sizes))).help(format!(
        "say which, as in \"2 {} {}\"",
        found[0].name,
        sizes[0].trim_end_matches('*')
    ))
}
