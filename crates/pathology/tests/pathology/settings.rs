use plymeter_pathology::{Backup, Heuristic, Method, Mix, Moves, Values};
use serde::de::DeserializeOwned;

fn read<T: DeserializeOwned>(word: &str) -> T {
    serde_json::from_value(word.into()).unwrap()
}

#[test]
fn settings_are_read_as_the_command_line_spells_them() {
    assert_eq!(read::<Backup>("minimax"), Backup::Minimax);
    assert_eq!(read::<Heuristic>("manhattan"), Heuristic::Manhattan);
    assert_eq!(read::<Method>("sample"), Method::Sample);
    assert_eq!(read::<Mix>("triangular"), Mix::Triangular);
    assert_eq!(read::<Moves>("straight,ne").to_string(), "N,E,S,W,NE");
    for spelling in ["normalised-sum", "normalized-sum"] {
        assert_eq!(read::<Values>(spelling), Values::NormalisedSum);
    }
}
