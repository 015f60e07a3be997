//! AnyDice's statements, functions and signs.

/// `before` was read, and `rest` could not be.
pub fn advice(before: &str, rest: &str) -> Option<String> {
    let opening = before.split_whitespace().next().unwrap_or_default();
    if ["loop", "function", "set"].contains(&opening) {
        return Some("there are no programs here: give one formula, and name a roll in it as in `hand = 3d6; highest(hand)`".into());
    }
    if rest.starts_with("named ") {
        return Some(format!("put the name first, as in `attack = {before}`"));
    }
    if rest.starts_with('@') && before.ends_with(|sign: char| sign.is_ascii_digit())
        || rest.starts_with('{') && rest.contains("}@")
    {
        return Some("for dice by their rank, write `highest(3d6)`, `middle(3d6)`, `lowest(3d6)` or `4d6kh3`; the second highest is `4d6kh2kl1`".into());
    }
    let (inside, _) = rest.strip_prefix('[')?.rsplit_once(']')?;
    let words: Vec<&str> = inside.split_whitespace().collect();
    let ours = match words[..] {
        ["highest", "of", first, "and", second] => format!("max({first}, {second})"),
        ["lowest", "of", first, "and", second] => format!("min({first}, {second})"),
        ["highest", kept, "of", dice] => format!("{dice}kh{kept}"),
        ["lowest", kept, "of", dice] => format!("{dice}kl{kept}"),
        ["middle", "1", "of", dice] => format!("middle({dice})"),
        ["middle", ..] => return Some("drop dice from both ends, as in `5d6dl1dh1`".into()),
        ["explode", dice] => format!("{dice}!"),
        ["absolute", ..] => format!("abs({})", words[1..].join(" ")),
        ["count", face, "in", dice] if !face.starts_with('{') => {
            format!("successes({dice} == {face})")
        }
        ["count", .., "in", dice] => {
            return Some(format!(
                "to count dice, write a test, as in `successes({dice} >= 5)`"
            ));
        }
        [dice, "contains", face] => format!("successes({dice} == {face}) > 0"),
        [
            "highest" | "lowest" | "explode" | "maximum" | "sort" | "reverse",
            ..,
        ] => {
            return Some(
                "write `4d6kh3`, `2d20kl1`, `max(a, b)` or `2d6!`, with no square brackets".into(),
            );
        }
        _ => return None,
    };
    Some(format!("write `{ours}`"))
}
