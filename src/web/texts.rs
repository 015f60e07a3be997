//! The rule files that the page holds.

use std::collections::BTreeMap;

use crate::api::is_rule_file;
use crate::encoding::decode;
use crate::error::Result;
use crate::rule::Rule;
use crate::rule::file::among;
use crate::spreadsheet::file::is_workbook;

/// The text of each file, by its name.
pub type Texts = BTreeMap<String, String>;

/// `rule` is built in, or one of the `files`.
pub fn load(rule: &str, files: &Texts) -> Result<Rule> {
    if !is_rule_file(rule) {
        return Rule::built_in(rule);
    }
    Rule::load(rule, among(files))
}

/// `None` for a workbook.
pub fn text_of(name: &str, bytes: &[u8]) -> Result<Option<String>> {
    if !is_rule_file(name) && is_workbook(name, bytes)? {
        return Ok(None);
    }
    decode(name, bytes).map(Some)
}
