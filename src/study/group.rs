//! Mixed groups, as typed: `6 skeleton, 2 wraith`, or `3x4**`.

use super::limits::MOST_CREATURES;
use crate::creature::{Creature, HitDice};
use crate::error::{Error, Result};
use crate::text::{listed, same_name, thousands};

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
    let (mut members, mut rest) = (Vec::new(), &parts[..]);
    while !rest.is_empty() {
        // A name may have commas of its own, as in `Skeleton, giant`, so the longest that fits wins.
        let with_commas = (2..=rest.len()).rev().find_map(|parts| {
            let typed = rest[..parts].join(", ");
            let (count, name) = counted(&typed);
            Some((
                parts,
                Member {
                    creature: named(name, bestiary)?.ok()?,
                    count,
                },
            ))
        });
        let (parts, member) =
            with_commas.map_or_else(|| member(rest[0], bestiary).map(|it| (1, it)), Ok)?;
        members.push(member);
        rest = &rest[parts..];
    }
    let total = members
        .iter()
        .fold(0, |total: i64, member| total.saturating_add(member.count));
    if total > MOST_CREATURES || members.iter().any(|member| member.count < 1) {
        return Err(Error::new(format!(
            "the limit is 1 to {} creatures in an encounter, and at least 1 of each kind",
            thousands(MOST_CREATURES)
        )));
    }
    Ok(members)
}

/// `6 skeleton`, `6x skeleton` and `3x4**` are counted. Anything else is one creature.
fn counted(text: &str) -> (i64, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    let after_times = rest.trim_start().strip_prefix(['x', 'X', '×']);
    let after_times = after_times
        .filter(|after| !rest.starts_with(' ') || !after.starts_with(char::is_alphabetic));
    match after_times.or(rest
        .strip_prefix(' ')
        .filter(|name| name.trim_start().starts_with(char::is_alphabetic)))
    {
        Some(name) if !digits.is_empty() => (digits.parse().unwrap_or(i64::MAX), name.trim()),
        _ => (1, text),
    }
}

fn member(text: &str, bestiary: &[Creature]) -> Result<Member> {
    let (count, name) = counted(text);
    let unknown = || {
        let names: indexmap::IndexSet<_> = bestiary.iter().map(|creature| &creature.name).collect();
        Error::new(format!("the bestiary has no creature `{name}`"))
            .note("a group is written as in \"6 skeleton, 2 wraith\" or \"3x4**\"")
            .suggest(name, names)
    };
    let by_hit_dice = || match HitDice::parse(name).as_deref() {
        // With no `x`, `3 HD` or `1 1/2` could be a count as well as Hit Dice.
        Ok(&[hit_dice]) if name != text || !text.contains(' ') => Ok(Creature {
            name: format!("{hit_dice} HD"),
            hit_dice,
            extra_hit_points: 0,
            traits: Vec::new(),
        }),
        Err(error) if name.starts_with(|c: char| c.is_numeric()) && name != text => {
            Err(error.clone())
        }
        _ => Err(unknown()),
    };
    let singular = |ending, singular| {
        named(
            &format!("{}{singular}", name.strip_suffix(ending)?),
            bestiary,
        )
    };
    let creature = named(name, bestiary)
        .or_else(|| singular("s", ""))
        .or_else(|| singular("es", ""))
        .or_else(|| singular("ies", "y"));
    Ok(Member {
        creature: creature.unwrap_or_else(by_hit_dice)?,
        count,
    })
}

/// Where a name has several Hit Dice, these follow it: `vampire 8`.
fn named(name: &str, bestiary: &[Creature]) -> Option<Result<Creature>> {
    let called = |name: &str| {
        bestiary
            .iter()
            .filter(|it| same_name(&it.name, name))
            .collect::<Vec<_>>()
    };
    let mut found = called(name);
    if let (true, Some((name, hd))) = (found.is_empty(), name.rsplit_once(' ')) {
        let hd = HitDice::parse(hd).ok()?.first()?.hd;
        found = called(name)
            .into_iter()
            .filter(|it| it.hit_dice.hd == hd)
            .collect();
    }
    found.dedup();
    match found[..] {
        [] => None,
        [creature] => Some(Ok(creature.clone())),
        [first, ..] => {
            let sizes = listed(found.iter().map(|it| it.hit_dice.to_string()));
            let error = Error::new(format!(
                "the bestiary has more than one `{name}`, of {sizes} HD"
            ));
            Some(Err(error.help(format!(
                "say which, as in \"2 {} {}\"",
                first.name, first.hit_dice.hd
            ))))
        }
    }
}
