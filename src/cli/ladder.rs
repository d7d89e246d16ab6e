use plymeter::{Error, Result};

use super::Terminal;

/// Not built yet
#[derive(clap::Args)]
pub struct Command {}

impl Command {
    pub fn run(self, _terminal: &Terminal) -> Result<()> {
        Err(Error::Usage("this command is not built yet".into()))
    }
}
