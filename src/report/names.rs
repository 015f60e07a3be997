//! The names of the report's files. They are part of the interface.

use crate::rule::Rule;
use crate::text::same_name;

pub const README: &str = "README.md";
pub const PAGE: &str = "index.html";
pub const PDF: &str = "odds.pdf";
pub const VERDICTS: &str = "equivalence";
pub const DIFFERENCES: &str = "differences";

pub const ANSWER: &str = "answer";
pub const SIDE_BY_SIDE: &str = "side-by-side";
pub const BY_STEPS: &str = "turn-minus-level";
pub const CLEARED: &str = "cleared-by-hd";
pub const SMALL_DIE: &str = "small-die";
pub const GROUP_SIZE: &str = "group-size";

/// A name for each rule's files, which no other file has on any system.
pub fn stems(rules: &[Rule]) -> Vec<String> {
    const LONGEST: usize = 60;
    let mut stems: Vec<String> = Vec::new();
    for rule in rules {
        let is_safe = |letter: char| letter.is_alphanumeric() || letter == '-';
        let letters = rule.name.chars().take(LONGEST);
        let stem: String = letters
            .map(|letter| if is_safe(letter) { letter } else { '_' })
            .collect();
        let is_free = |stem: &String| {
            let mut taken = stems
                .iter()
                .map(String::as_str)
                .chain([VERDICTS, DIFFERENCES]);
            !taken.any(|taken| same_name(taken, stem))
        };
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        stems.extend([stem.clone()].into_iter().chain(numbered).find(is_free));
    }
    stems
}

pub fn csv(stem: &str) -> String {
    format!("{stem}.csv")
}

pub fn svg(chart: &str) -> String {
    format!("charts/{chart}.svg")
}

pub fn png_beside(svg: &str) -> String {
    format!("{}.png", svg.trim_end_matches(".svg"))
}

pub fn success(stem: &str) -> String {
    format!("success-{stem}")
}

pub fn difference(stem: &str) -> String {
    format!("difference-{stem}")
}

pub fn all(rules: &[Rule]) -> Vec<String> {
    let stems = stems(rules);
    let mut names: Vec<String> = [README, PAGE, PDF].map(String::from).into();
    let tables = stems
        .iter()
        .map(String::as_str)
        .chain([VERDICTS, DIFFERENCES]);
    names.extend(tables.map(csv));

    let mut charts: Vec<String> = stems.iter().map(|stem| success(stem)).collect();
    charts.extend(stems.iter().skip(1).map(|stem| difference(stem)));
    charts.extend([ANSWER, SIDE_BY_SIDE, BY_STEPS, CLEARED].map(String::from));
    charts.extend([SMALL_DIE, GROUP_SIZE].map(String::from));
    for chart in charts {
        names.extend([svg(&chart), png_beside(&svg(&chart))]);
    }
    names
}
