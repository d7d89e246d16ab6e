//! Keeping apart the different engines that have one name in several run folders.

use std::path::PathBuf;

use plymeter_records::Renames;

use crate::Monitor;

pub fn tell_engines_apart(_files: &[PathBuf], _monitor: &dyn Monitor) -> Renames {
    Renames::new()
}
