#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

// The input is a workbook's content.xml. No change to a whole workbook would pass its checksums.
libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let parts: [(_, &[u8]); 3] = [
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content),
    ];
    let mut workbook = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        workbook.start_file(name, stored).unwrap();
        workbook.write_all(bytes).unwrap();
    }
    plymeter_fuzz::read("input.ods", &workbook.finish().unwrap().into_inner());
});
