#![no_main]

use plymeter::{Error, Result};

#[path = "../../crates/jobs/src/tune/file.rs"]
#[allow(dead_code)]
mod file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for wanted in file::read(plymeter_fuzz::file_of(bytes).path()).unwrap_or_default() {
        assert!(wanted.values.unwrap().iter().all(|value| value.is_finite()));
    }
});
