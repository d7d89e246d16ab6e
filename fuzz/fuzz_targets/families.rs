#![no_main]

use plymeter::rate::{RateSettings, Section, rate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = plymeter_fuzz::file_of(bytes);
    let mut settings = RateSettings { input: plymeter_fuzz::few_games(), ..Default::default() };
    settings.versions.families = Some(file.path().into());
    settings.listing.show = vec![Section::Families];
    settings.model.samples = Some(0);
    if let Ok(list) = rate(&settings, &plymeter::Silent) {
        assert_eq!(list.version_rows().len(), list.ratings.players.len());
    }
});
