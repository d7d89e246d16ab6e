//! `plymeter ladder` and `plymeter pathology engine`, as a user runs them, with the test engine.

#[path = "../matches/bench.rs"]
mod bench;
mod ladders;
mod probes;

use serde_json::Value;

/// One field of each record in a list.
fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|record| record[field].clone()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}
