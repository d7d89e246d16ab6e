#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    plymeter_fuzz::read("input.ki2", bytes);
    plymeter_fuzz::read_as_book("input.ki2", bytes);
});
