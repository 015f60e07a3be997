#![no_main]

use turnodds::Rule;
use turnodds_fuzz::{accepted, try_out};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(rule) = accepted(Rule::parse("rule", text)) {
        try_out(rule, text);
    }
});
