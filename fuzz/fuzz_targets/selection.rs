#![no_main]

use plymeter_records::{Settings, read_bytes};

// Four lines of flags, each used if it parses, then a file of any format.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let [condition, alias, excluded, codes, file] = text.splitn(5, '\n').collect::<Vec<_>>()[..]
    else {
        return;
    };
    let plain = Settings { result_codes: codes.parse().ok(), ..Settings::default() };
    let mut chosen = plain.clone();
    chosen.conditions.extend(condition.parse());
    let _ = chosen.aliases.add_line(alias);
    chosen.exclude.add(excluded, &chosen.aliases);
    let main = chosen.aliases.main(excluded);
    assert_eq!(chosen.aliases.main(main), main);

    let total =
        |settings| read_bytes("input", file.as_bytes(), settings).ok().map(plymeter_fuzz::total);
    if let (Some(plain), Some(chosen)) = (total(&plain), total(&chosen)) {
        assert_eq!(plain, chosen);
    }
});
