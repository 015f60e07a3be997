#![no_main]

use std::sync::LazyLock;

use turnodds::Rule;
use turnodds_fuzz::{accepted, try_out};

const HOST: &str = r#"
values = { x = "1", y = "1d4", hand = "2d4! + 1dF", d6k3 = "2" }
tables.t = "row 1 2-3 4+\n<=2 7* T D\n3+ - 1/2 -3"
outcome = [{ name = "any", destroyed = "if(x < 0, 1, 0)", turned = "mod(floor(x), 3)" }]
"#;

static RULE: LazyLock<Rule> = LazyLock::new(|| Rule::parse("host", HOST).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(rule) = accepted(RULE.with("x", text)) {
        try_out(rule, text);
    }
});
