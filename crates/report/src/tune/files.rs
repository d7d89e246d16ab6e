//! The tuned values in the formats that people paste them back in.

use plymeter_jobs::tune::{TuneResult, Tuned, TunedParameter};
use serde_json::{Map, Value, json};

use crate::text::shell_word;

/// Each format's file name and text.
pub fn tuned_files(result: &TuneResult) -> [(&'static str, String); 5] {
    let [mut plain, mut fishtest, mut openbench] = [const { String::new() }; 3];
    let mut entries = Map::new();
    for TunedParameter { tuned: Tuned { name, value, .. }, integer, min, max, c_end, r_end } in
        &result.parameters
    {
        let kind = if *integer { "int" } else { "float" };
        plain += &format!("{name}, {value}, {min}, {max}\n");
        fishtest += &format!("{name},{value},{min},{max},{c_end},{r_end}\n");
        openbench += &format!("{name}, {kind}, {value}, {min}, {max}, {c_end}, {r_end}\n");
        let [value, min, max] =
            [value, min, max].map(|&it| if *integer { json!(it as i64) } else { json!(it) });
        let entry = json!({"value": value, "min_value": min, "max_value": max, "step": c_end});
        entries.insert(name.clone(), entry);
    }
    [
        ("tuned-plain.txt", plain),
        ("tuned-fishtest.txt", fishtest),
        ("tuned-openbench.txt", openbench),
        ("tuned-weather-factory.json", format!("{:#}\n", Value::Object(entries))),
        ("tuned-flags.txt", flags(result) + "\n"),
    ]
}

/// For a shell, on one line.
pub(crate) fn flags(result: &TuneResult) -> String {
    let mut flags = Vec::new();
    for Tuned { name, value, .. } in result.parameters.iter().map(|parameter| &parameter.tuned) {
        flags.push(format!("--option {}", shell_word(&format!("{name}={value}"))));
    }
    flags.join(" ")
}
