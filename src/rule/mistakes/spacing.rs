//! How a formula was spaced and bracketed, which shows what its writer had in mind.

use crate::dice::Expr;
use crate::error::Span;

/// All that was typed before a part of a formula.
pub fn before(part: &Expr) -> &str {
    &part.span.source.text[..part.span.range.start]
}

pub fn after(part: &Expr) -> &str {
    &part.span.source.text[part.span.range.end..]
}

/// What stands between a part and a later one.
pub fn between<'f>(left: &'f Expr, right: &Expr) -> &'f str {
    let gap = left.span.range.end..right.span.range.start;
    left.span.source.text.get(gap).unwrap_or_default()
}

/// From the start of a part to the end of a later one.
pub fn through(left: &Expr, right: &Expr) -> Span {
    left.span.with(left.span.range.start..right.span.range.end)
}

pub fn is_bracketed(part: &Expr) -> bool {
    before(part).trim_end().ends_with('(') && after(part).trim_start().starts_with(')')
}
