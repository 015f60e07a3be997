//! Names that differ only as two books might print them.

use crate::spreadsheet::cell::tidy;

/// Whether two names are the same but for capitals, a plural, a trailing asterisk or dagger, or
/// the American spelling.
pub fn is_near_name(one: &str, other: &str) -> bool {
    // This is asked for each row of a table in each cell of a grid, and most differ at once.
    let initial = |name: &str| {
        name.trim_start()
            .bytes()
            .next()
            .filter(u8::is_ascii_alphabetic)
    };
    if let (Some(ours), Some(theirs)) = (initial(one), initial(other))
        && !ours.eq_ignore_ascii_case(&theirs)
    {
        return false;
    }
    let others = singulars(other);
    singulars(one).iter().any(|name| others.contains(name))
}

/// All that a name could be the plural of, and itself, in one spelling.
fn singulars(name: &str) -> Vec<String> {
    const ENDINGS: [(&str, &str); 6] = [
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("men", "man"),
    ];
    let name = tidy(name).to_lowercase();
    let name = name.trim_end_matches(['*', '∗', '†', '‡', ' ']);
    let singular = |(plural, singular): &(&str, &str)| {
        let stem = name.strip_suffix(plural)?;
        (!stem.is_empty()).then(|| american(&format!("{stem}{singular}")))
    };
    ENDINGS.iter().filter_map(singular).collect()
}

fn american(name: &str) -> String {
    const SPELLINGS: [(&str, &str); 6] = [
        ("spectre", "specter"),
        ("sepulchre", "sepulcher"),
        ("grey", "gray"),
        ("armour", "armor"),
        ("colour", "color"),
        ("mould", "mold"),
    ];
    let respell =
        |name: String, (british, american): &(&str, &str)| name.replace(british, american);
    SPELLINGS.iter().fold(name.into(), respell)
}

#[cfg(test)]
mod tests {
    use super::is_near_name;

    #[test]
    fn near_names_are_one_creature_and_others_are_not() {
        for (one, other) in [
            ("Wight", "wights *"),
            ("Spectre", "Specters†"),
            ("Mummy", "MUMMIES"),
            ("Zombie", "Zombies"),
            ("Liches", "Lich**"),
            ("Grey wolf", "Gray wolves"),
        ] {
            assert!(
                is_near_name(one, other) && is_near_name(other, one),
                "{one}"
            );
        }
        for (one, other) in [
            ("Ghost", "Ghast"),
            ("Wight", "Barrow wight"),
            ("Skeleton", "Skeleton, giant"),
            ("*", "s"),
        ] {
            assert!(!is_near_name(one, other), "{one}");
        }
    }
}
