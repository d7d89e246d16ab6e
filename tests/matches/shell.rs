//! What the tests need a Unix shell for.

use std::process::{Child, Command};

use crate::{Bench, test_engine};

impl Bench {
    /// Writes a shell script that can be run, and the folders above it. `ENGINE` is the test engine.
    pub fn script(&self, name: &str, lines: &str) {
        // A child that another test forks could hold our own handle open, and make the file busy.
        let write =
            r#"mkdir -p "$(dirname "$0")" && printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
        let lines = lines.replace("ENGINE", test_engine().to_str().unwrap());
        let done =
            Command::new("sh").args(["-c", write, name, &lines]).current_dir(&self.0).status();
        assert!(done.unwrap().success());
    }
}

/// Sends a signal, such as `INT`, to a runner.
pub fn signal(runner: &Child, name: &str) {
    let kill = format!("kill -{name} {}", runner.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
