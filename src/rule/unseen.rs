//! Characters that come along when text is copied from a web page or a PDF, and cannot be seen.

use std::borrow::Cow;

use crate::error::Span;

impl Span {
    /// The whole of a new source, without what cannot be seen of it.
    pub(super) fn as_seen(name: impl Into<String>, typed: &str) -> Self {
        match without_unseen(typed) {
            Cow::Borrowed(_) => Self::whole(name, typed),
            Cow::Owned(seen) => Self::abridged(name, seen, typed),
        }
    }
}

/// The text as its reader sees it. Joiners and marks of direction stay where they shape a script
/// or an emoji.
pub fn without_unseen(text: &str) -> Cow<'_, str> {
    if !text.contains(|sign| is_blank(sign) || is_shaping(sign)) {
        return text.into();
    }
    let mut seen = String::new();
    let mut signs = text.chars().filter(|&sign| !is_blank(sign)).peekable();
    while let Some(sign) = signs.next() {
        let neighbours = [seen.chars().next_back(), signs.peek().copied()];
        if !is_shaping(sign) || neighbours.into_iter().flatten().any(is_shaped) {
            seen.push(sign);
        }
    }
    seen.into()
}

/// Soft hyphens, spaces of no width, and byte-order marks.
fn is_blank(sign: char) -> bool {
    matches!(
        sign,
        '\u{ad}' | '\u{180e}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}'
    )
}

fn is_shaping(sign: char) -> bool {
    matches!(
        sign,
        '\u{34f}' | '\u{61c}' | '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}'
    )
}

/// Letters from Hebrew on, symbols and emoji.
fn is_shaped(sign: char) -> bool {
    let is_picture = matches!(sign, '\u{2600}'..='\u{2bff}' | '\u{1f000}'..);
    is_picture || (sign >= '\u{590}' && sign.is_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::without_unseen;

    #[test]
    fn only_what_shapes_a_script_stays() {
        assert_eq!(
            without_unseen("D\u{200b} 1\u{200e}0 \u{2066}T\u{fe0f}"),
            "D 10 T"
        );
        for shaped in ["می\u{200c}شود", "☠\u{fe0f}"] {
            assert_eq!(without_unseen(shaped), shaped);
        }
    }
}
