//! Bringing a folder of format 1 up to date when its run is resumed. Its games stay as they are.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::{FORMAT, SETTINGS, written};
use crate::Result;
use crate::engine::Engine;

/// What a run of format 1 wrote into its folder, without keeping a list.
const LEFT_FILES: [&str; 3] = ["report.html", "worse.epd", "worse.sfen"];

/// Format 1 did not record an input whose name held `log` or `debug`. Such a file joins the
/// settings if it is no newer than they are; a newer one is a change, and refused like any other.
pub fn settings_from_format_1(folder: &Path, stored: &mut Value, engines: &[&Engine]) {
    stored["format"] = FORMAT.into();
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let began = modified(&folder.join(SETTINGS));
    let Some(Value::Array(identities)) = stored.pointer_mut("/settings/engines") else { return };
    for identity in identities {
        let Some(engine) = engines.iter().find(|it| identity["name"] == *it.name) else { continue };
        let Some(identity) = identity.as_object_mut() else { continue };
        for (label, file) in engine.program.inputs() {
            if modified(&engine.program.dir.join(&file.path)) <= began
                && let Value::Object(files) =
                    identity.entry("files").or_insert(serde_json::json!({}))
            {
                files.entry(label).or_insert(file.hash.clone().into());
            }
        }
    }
}

/// Lists the report and its kin as the run's own, so that they are renewed.
pub fn files_from_format_1(folder: &Path) -> Result<()> {
    LEFT_FILES.iter().try_for_each(|name| written::adopt(folder, name))
}
