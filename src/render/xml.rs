//! Users' text in HTML and XML.

use crate::text::printable;

/// Safe between tags, and in a double-quoted attribute.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
