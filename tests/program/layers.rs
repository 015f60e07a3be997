//! Holds the code to `docs/architecture.md`.

use crate::desk::{files, in_project};

const SHARED: [&str; 4] = ["error", "text", "number", "metric"];

/// Each layer, and those that it may use.
const LAYERS: [(&str, &str); 11] = [
    ("dice", ""),
    ("creature", ""),
    ("encounter", "dice"),
    ("rule", "dice creature encounter"),
    ("exact", "dice encounter"),
    ("simulate", "dice encounter"),
    ("study", "dice creature encounter rule exact simulate"),
    ("render", ""),
    ("present", "dice rule study render"),
    ("report", "creature rule study render present"),
    ("cli", "creature rule study render present report"),
];

#[test]
fn no_layer_reaches_past_its_own() {
    let mut trespasses = Vec::new();
    for (layer, allowed) in LAYERS {
        for (name, bytes) in files(&in_project(&format!("src/{layer}"))) {
            let text = String::from_utf8(bytes).unwrap();
            let code = text
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .filter(|_| !name.contains("tests"));
            let code = code.unwrap_or_default();
            for path in code.split("crate::").skip(1) {
                let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                if used != layer
                    && !SHARED.contains(&used)
                    && !allowed.split_whitespace().any(|it| it == used)
                {
                    trespasses.push(format!("{layer}/{name} uses {used}"));
                }
            }
            if layer != "cli"
                && ["std::fs", "println!", "stdout()"]
                    .iter()
                    .any(|it| is_in_code(code, it))
            {
                trespasses.push(format!("{layer}/{name} touches files or the terminal"));
            }
        }
    }
    assert!(trespasses.is_empty(), "{trespasses:#?}");
}

fn is_in_code(code: &str, text: &str) -> bool {
    code.lines()
        .any(|line| line.contains(text) && !line.trim_start().starts_with("//"))
}
