//! How two sets of settings differ, in lines that a person can act on.

use serde_json::Value;

/// One line for each changed value. A missing value counts as null, so that a later release can
/// add a setting and still open older folders.
pub fn between(stored: &Value, now: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    compare("", stored, now, &mut lines);
    lines
}

fn compare(place: &str, stored: &Value, now: &Value, lines: &mut Vec<String>) {
    match (stored, now) {
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys().filter(|&key| !old.contains_key(key))) {
                compare(&format!("{place} {key}"), &stored[key], &now[key], lines);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.iter().chain(new).any(Value::is_object) => {
            if old.len() != new.len() {
                return compare(place, &old.len().into(), &new.len().into(), lines);
            }
            for (number, (old, new)) in (1..).zip(old.iter().zip(new)) {
                let name =
                    old["name"].as_str().map_or_else(|| format!("{place} {number}"), String::from);
                compare(&name, old, new, lines);
            }
        }
        _ if stored == now => {}
        _ => {
            let show =
                |value: &Value| if value.is_null() { "not set".into() } else { value.to_string() };
            lines.push(format!(
                "{}: was {}, is now {}",
                place.trim_start(),
                show(stored),
                show(now)
            ));
        }
    }
}
