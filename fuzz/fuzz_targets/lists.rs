#![no_main]

use plymeter_records::{Aliases, priors, read_names};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = plymeter_fuzz::file_of(bytes);
    let path = file.path();
    let _ = (priors::read_anchors(path), priors::read_relations(path));
    let mut aliases = Aliases::default();
    if aliases.add_file(path).is_ok() {
        for name in read_names(path).unwrap() {
            assert_eq!(aliases.main(aliases.main(&name)), aliases.main(&name));
        }
    }
});
