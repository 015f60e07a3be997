//! The command as it was typed.

use super::terminal;
use crate::phrase::quoted;

fn words() -> impl Iterator<Item = String> {
    std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned())
}

/// Without the options that make no difference to its result.
pub fn command_line() -> String {
    const IDLE: [&str; 3] = ["--out", "-o", "--threads"];
    let mut typed = words();
    let mut kept = vec!["turnodds".to_string()];
    while let Some(word) = typed.next() {
        let is_idle_with_value = word
            .split_once('=')
            .is_some_and(|(option, _)| IDLE.contains(&option));
        if IDLE.contains(&word.as_str()) {
            typed.next();
        } else if word != "--force" && !is_idle_with_value {
            kept.push(quoted(&word));
        }
    }
    kept.join(" ")
}

/// Windows' Command Prompt hands single quotes on, where other terminals take them off.
pub fn explain_single_quotes() {
    if words().any(|word| word.starts_with('\'')) {
        terminal::note(
            "single quotes do not hold words together in Windows' Command Prompt; use double quotes, as in --hd \"2*\"",
        );
    }
}
