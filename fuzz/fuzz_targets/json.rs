#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| plymeter_fuzz::read("input.json", bytes));
