//! The workbench's shell: the calls that its page makes, as JSON, and their replies.
//!
//! The page is in `workbench/`, and its `src/core/types.ts` is made from the types here.

// Only WebAssembly has a page to call this. Elsewhere it is built to be checked and tested.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

#[cfg(target_arch = "wasm32")]
mod abi;
mod call;
mod catalogue;
mod form;
mod page;
mod profile;
mod prose;
mod shown;
mod table_reading;
#[cfg(test)]
mod tests;
mod texts;
#[cfg(test)]
mod types;
mod variant;
mod workers;
mod write;

use serde_json::json;

use crate::error::Error;
use call::PageCall;
use page::{Page, diagnostic};

struct Delivery {
    json: String,
    attachment: Vec<u8>,
}

/// A worker that hands its cells over says how much is done, and attaches them.
fn reply(call: &[u8], page: &Page) -> Delivery {
    let mut attachment = Vec::new();
    let reply = serde_json::from_slice(call)
        // By way of a value, so that a refusal does not point into JSON that nobody sees.
        .and_then(serde_json::from_value::<PageCall>)
        .map_err(|cause| Error::new(cause.to_string()))
        .and_then(|call| call.carry_out(page, &mut attachment))
        .map_err(|error| diagnostic(&error));
    if let Some(found) = page.handed_over() {
        return Delivery {
            json: json!({"Unfinished": page.done()}).to_string(),
            attachment: found.into(),
        };
    }
    Delivery {
        json: json!(reply).to_string(),
        attachment,
    }
}
