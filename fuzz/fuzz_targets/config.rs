#![no_main]

use plymeter::matches::{Configured, Options};
use plymeter::options::parse;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let words = ["--config", file.path().to_str().unwrap()];
    if let Ok(Configured(Options { engines, conditions, .. })) = parse(words) {
        for engine in engines {
            let limit = engine.limits.over(&conditions.limits, conditions.game);
            let _ = limit.map(|limit| limit.to_string());
        }
    }
});
