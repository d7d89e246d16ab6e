#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    plymeter_fuzz::read("input.zip", bytes);
    plymeter_fuzz::read_as_book("input.zip", bytes);
});
