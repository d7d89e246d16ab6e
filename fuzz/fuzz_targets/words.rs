#![no_main]

// A command line of ours, fastchess's or Ordo's, and after an empty line fastchess's config file.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (line, config) = text.split_once("\n\n").unwrap_or((text, ""));
    // Some flags open a file, and reading a device could block.
    if line.contains("/dev") || line.contains("/proc") || line.contains("/sys") {
        return;
    }
    let file = plymeter_fuzz::file_of(config.as_bytes());
    let line = line.replace("CONFIG", &file.path().to_string_lossy());
    let words: Vec<_> = line.split_whitespace().map(String::from).collect();
    let _ = plymeter::cli::check(&words);
});
