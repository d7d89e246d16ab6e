#![no_main]

use plymeter::pathology::{MctsSettings, mcts};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = plymeter_fuzz::file_of(bytes);
    // With so many moves, no time goes into the game's similarity.
    let settings = serde_json::json!({
        "evaluations": file.path(), "branching": "19", "critical": "1", "exploration": "1",
        "iterations": "30", "trees": 2,
    });
    let settings: MctsSettings = serde_json::from_value(settings).unwrap();
    if let Ok(found) = mcts(&settings, &plymeter::Silent) {
        assert!((0.0..=1.0).contains(&found.cells[0].errors[0].error));
    }
});
