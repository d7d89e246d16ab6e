#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    plymeter_fuzz::read("input.pgn", bytes);
    plymeter_fuzz::read_as_book("input.pgn", bytes);
});
