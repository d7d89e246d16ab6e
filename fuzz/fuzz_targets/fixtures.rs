#![no_main]

use plymeter::predict::{PredictSettings, predict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = plymeter_fuzz::file_of(bytes);
    let (input, fixtures) = (plymeter_fuzz::few_games(), Some(file.path().into()));
    let mut settings = PredictSettings { input, fixtures, ..Default::default() };
    settings.model.samples = Some(100);
    let _ = predict(&settings, &plymeter::Silent);
});
