//! Worth in levels, as a designer would say it.

use crate::present::figure;
use crate::study::rank::Score;
use crate::text::with_article;

/// Such as `about 1½ levels`, with no sign. `None` if it has none, if it is too little to be worth
/// saying, or if it goes against the difference in the means, as it may where the order changes.
pub fn in_words(score: &Score, level: &str) -> Option<String> {
    let (worth, lead) = (score.worth?, score.advantage?);
    if worth * lead.mean <= 0.0 {
        return None;
    }
    let size = worth.abs();
    let rounded = match size {
        ..0.2 => return None,
        ..0.875 => figure::round(size * 4.0, 0) / 4.0,
        ..5.0 => figure::round(size * 2.0, 0) / 2.0,
        _ => figure::round(size, 0),
    };
    let one = with_article(level);
    let amount = match rounded {
        0.25 => format!("a quarter of {one}"),
        0.5 => format!("half {one}"),
        0.75 => format!("three quarters of {one}"),
        1.0 => one,
        whole if whole.fract() == 0.0 => format!("{whole} {level}s"),
        _ => format!("{}½ {level}s", rounded.floor()),
    };
    let is_exact = (rounded - size).abs() < 1e-9 && !score.is_estimated;
    Some(match is_exact {
        true => amount,
        false => format!("about {amount}"),
    })
}
