//! What the WebAssembly module exports and imports. The other half is the page's `worker.ts`.
//!
//! The page reserves room, writes a call into it, and has it carried out. No pointer is followed
//! here: the lint objects only to naming symbols.
#![allow(unsafe_code)]

use std::cell::RefCell;

use super::page::Page;
use super::workers::{Cache, Workers};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn progress(done: f64, total: f64);
    safe fn reply(json: *const u8, json_length: usize, attached: *const u8, attached_length: usize);
    safe fn crash(cause: *const u8, length: usize);
}

thread_local! {
    static CALL: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SWEEPS: Cache = Cache::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    CALL.set(vec![0; length]);
    CALL.with_borrow_mut(|call| call.as_mut_ptr())
}

/// The room holds the call's JSON, and then all that the workers have found for it. A `helper`
/// below 0 is the leader.
#[unsafe(no_mangle)]
extern "C" fn call(json_length: usize, helpers: usize, helper: isize) {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.to_string();
        crash(cause.as_ptr(), cause.len());
    }));
    let on_progress = |done, total| progress(done as f64, total as f64);
    let room = CALL.take();
    let (call, found) = room.split_at(json_length);
    let cache = SWEEPS.with(Cache::clone);
    let workers = Workers::new(helpers, helper.try_into().ok(), found, cache, || now());
    let page = Page::new(on_progress, Some(workers));
    let super::Delivery { json, attachment } = super::reply(call, &page);
    reply(
        json.as_ptr(),
        json.len(),
        attachment.as_ptr(),
        attachment.len(),
    );
}
