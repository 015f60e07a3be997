//! How Roll20, Foundry, Avrae, AnyDice and books write dice, and how the same is written here.

mod anydice;
mod habits;
mod marks;

pub use marks::{MarkedDice, is_mark, mark};

/// For a formula that cannot be read from `rest` on.
pub fn advice(before: &str, rest: &str) -> Option<String> {
    let whole = format!("{before}{rest}");
    habits::command(&whole)
        .or_else(|| anydice::advice(before.trim(), rest))
        .or_else(|| habits::advice(before.trim(), rest))
}

/// For a name that is not defined.
pub fn name_advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "L" | "H" => "to drop the lowest die, write `4d6dl1`; the highest, `4d6dh1`",
        "in" => "for 2 in 6, write `1d6 <= 2`",
        "df" => "a Fate die is written `dF`, or `4dF`",
        "adv" | "advantage" | "disadvantage" => {
            "write `2d20kh1` for advantage, and `2d20kl1` for disadvantage"
        }
        _ => return None,
    })
}

/// For a function that is not defined.
pub fn function_advice(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "randbetween" | "rand" | "random" | "roll" => {
            "write the dice themselves, as in `1d6` or `d{2..5}`"
        }
        "rounddown" | "int" | "trunc" => "to round down, write `floor(1d6 / 2)`",
        "roundup" | "ceiling" => "to round up, write `ceil(1d6 / 2)`",
        "sum" => "dice are added up by themselves: write `3d6`, or `1d6 + 1d8`",
        "count" | "countif" => "to count dice, write `successes(4d6 >= 5)`",
        "explode" => "write `2d6!` for exploding dice",
        "adv" | "advantage" | "dis" | "disadvantage" => {
            "write `2d20kh1` for advantage, and `2d20kl1` for disadvantage"
        }
        _ => return None,
    })
}
