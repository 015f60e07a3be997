//! Mixed groups, as typed: `6 skeleton, 2 wraith`, or `3x4**`.

use indexmap::IndexSet;

use super::limits::MOST_CREATURES;
use crate::creature::{Called, Creature, HitDice};
use crate::error::{Error, Result};
use crate::text::{listed, thousands};

const MOST_KINDS: usize = 50;

#[derive(Clone, Debug)]
pub struct Member {
    pub creature: Creature,
    pub count: i64,
}

pub fn parse(text: &str, bestiary: &[Creature]) -> Result<Vec<Member>> {
    let parts: Vec<&str> = text.split(',').map(str::trim).collect();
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
    let counts = || members.iter().map(|member| member.count);
    if counts().fold(0, i64::saturating_add) > MOST_CREATURES || counts().any(|count| count < 1) {
        return Err(Error::new(format!(
            "the limit is 1 to {} creatures in an encounter, and at least 1 of each kind",
            thousands(MOST_CREATURES)
        )));
    }
    Ok(members)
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

/// The count that a text begins with, and what follows it.
fn split_count(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(i64::MAX), rest))
}

fn after_times(rest: &str) -> Option<&str> {
    let rest = rest.trim_start().strip_prefix(['x', 'X', '×'])?;
    Some(rest.trim_start())
}

/// `6 skeleton`, `6x skeleton`, or a name alone, which is one creature.
fn by_name(text: &str, names: &Names) -> Option<Result<Member>> {
    let counted = split_count(text).into_iter().flat_map(|(count, rest)| {
        let readings = [rest.strip_prefix(' '), after_times(rest)];
        readings
            .into_iter()
            .flatten()
            .map(move |name| (count, name))
    });
    counted.chain([(1, text)]).find_map(|(count, name)| {
        let creature = names.find(name)?;
        Some(creature.map(|creature| Member { creature, count }))
    })
}

/// `3x4**`, or `4**` for one.
fn by_hit_dice(text: &str, names: &Names) -> Result<Member> {
    let counted = split_count(text);
    let (count, size) = match counted.and_then(|(count, rest)| Some((count, after_times(rest)?))) {
        Some((count, size)) if !size.starts_with(char::is_alphabetic) => (count, size),
        Some((count, size)) if HitDice::parse(size).is_ok() => (count, size),
        // With no `x`, `3 HD` or `1 1/2` could be a count as well as Hit Dice.
        None if !text.contains(' ') && HitDice::parse(text).is_ok() => (1, text),
        _ => {
            let name = counted.and_then(|(_, rest)| rest.split_once(' '));
            return Err(names.unknown(name.map_or(text, |(_, name)| name.trim())));
        }
    };
    let [hit_dice] = HitDice::parse(size)?[..] else {
        return Err(names.unknown(size));
    };
    let creature = Creature {
        name: format!("{hit_dice} HD"),
        hit_dice: Some(hit_dice),
        traits: Vec::new(),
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
