#![no_main]

use plymeter::pathology::Map;

// A map, then an empty line and its scenarios.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (map, scenarios) = text.split_once("\n\n").unwrap_or((text, ""));
    let Ok(map) = Map::parse(map) else { return };
    let problems = [map.parse_scenarios(scenarios), map.draw_problems(3, 1)];
    for [start, goal] in problems.into_iter().flatten().flatten() {
        assert!(start != goal && map.is_free(start) && map.is_free(goal));
    }
});
