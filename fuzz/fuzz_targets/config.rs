#![no_main]

use plymeter::front::{Config, Keys, Request, fill};
use plymeter::matches::MatchSettings;
use plymeter::settings::Settings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = plymeter_fuzz::file_of(bytes);
    if let Ok(config) = Config::read(file.path(), &Keys::of::<Request<MatchSettings>>())
        && let Ok(request) = fill::<Request<MatchSettings>>(&config.values)
    {
        let _ = request.settings.check();
    }
});
