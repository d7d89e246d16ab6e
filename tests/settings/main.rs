//! Every setting, filled through the command line and through TOML.

use std::fmt::Debug;

use clap::{Args, Command, FromArgMatches};
use plymeter::compare::CompareSettings;
use plymeter::front::{Config, Keys, Request, ThesisFiles, fill};
use plymeter::ladder::LadderSettings;
use plymeter::matches::{EngineSpec, MatchSettings, play};
use plymeter::pathology::engine::EngineSettings;
use plymeter::pathology::{
    GameSettings, MctsSettings, PathsSettings, PuzzleSettings, ThresholdSettings, TreesSettings,
};
use plymeter::predict::PredictSettings;
use plymeter::resume::ResumeSettings;
use plymeter::settings::{Settings, Value};
use plymeter::split::SplitSettings;
use plymeter::sprt::SprtSettings;
use plymeter::tune::TuneSettings;
use plymeter::{Error, Silent};

/// For each setting: its flag's name, a value that is not the default, and the same value in TOML.
/// Where two jobs have different settings of one name, the first value that the flag takes is used.
const SAMPLES: &str = include_str!("samples.tsv");

/// `None` if the flags are refused. No flag is required here, so that each can be tried alone.
fn from_flags<T: Settings + Args>(words: &[String]) -> Option<Request<T>> {
    let command = Request::<T>::augment_args_for_update(Command::new("job").no_binary_name(true));
    let flags = command.mut_args(|arg| arg.required(false)).try_get_matches_from(words).ok()?;
    let mut request = Request::default();
    request.update_from_arg_matches(&flags).unwrap();
    Some(request)
}

fn from_toml<T: Settings + Args>(bytes: &[u8]) -> plymeter::Result<Request<T>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    fill(&Config::read(file.path(), &Keys::of::<Request<T>>())?.values)
}

fn every_setting<T: Settings + Args + Debug>() {
    let default = format!("{:?}", Request::<T>::default());
    assert_eq!(format!("{:?}", from_flags::<T>(&[]).unwrap()), default);
    assert_eq!(format!("{:?}", from_toml::<T>(b"").unwrap()), default);
    for arg in Keys::of::<Request<T>>().named() {
        let name = arg.get_long().unwrap();
        let samples = SAMPLES.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let mut taken = samples.filter(|sample| sample[0] == name).filter_map(|sample| {
            let flag = if sample[1].is_empty() {
                format!("--{name}")
            } else {
                format!("--{name}={}", sample[1])
            };
            Some((format!("{:?}", from_flags::<T>(&[flag])?), sample))
        });
        let (expected, sample) = taken.next().unwrap_or_else(|| panic!("no sample fits --{name}"));
        assert_ne!(expected, default, "{name}");
        let as_text = if sample[1].is_empty() { "true".into() } else { format!("'{}'", sample[1]) };
        for line in [format!("{name} = {}", sample[2]), format!("{} = {as_text}", arg.get_id())] {
            let request =
                from_toml::<T>(line.as_bytes()).unwrap_or_else(|error| panic!("{line}: {error}"));
            assert_eq!(format!("{request:?}"), expected, "{line}");
        }
    }
}

#[test]
fn every_setting_has_the_same_value_as_a_flag_and_in_toml() {
    every_setting::<SplitSettings>();
    every_setting::<CompareSettings>();
    every_setting::<SprtSettings>();
    every_setting::<MatchSettings>();
    every_setting::<PredictSettings>();
    every_setting::<LadderSettings>();
    every_setting::<TuneSettings>();
    every_setting::<ResumeSettings>();
    every_setting::<TreesSettings>();
    every_setting::<ThresholdSettings>();
    every_setting::<PuzzleSettings>();
    every_setting::<PathsSettings>();
    every_setting::<MctsSettings>();
    every_setting::<GameSettings>();
    every_setting::<ThesisFiles>();
    every_setting::<EngineSettings>();
}

/// Each sample comes back from the JSON in which a run folder keeps its command.
fn every_setting_is_stored<T: Settings + Args + Debug + serde::Serialize>() {
    for sample in SAMPLES.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let line = format!("{} = {}", sample[0], sample[2]);
        if let Ok(Request { settings, .. }) = from_toml::<T>(line.as_bytes()) {
            let restored = T::deserialize(plymeter::resume::to_stored(&settings));
            assert_eq!(format!("{:?}", restored.expect(&line)), format!("{settings:?}"), "{line}");
        }
    }
}

#[test]
fn every_setting_of_a_run_survives_in_its_folder() {
    every_setting_is_stored::<MatchSettings>();
    every_setting_is_stored::<LadderSettings>();
    every_setting_is_stored::<TuneSettings>();
    every_setting_is_stored::<EngineSettings>();
}

#[test]
fn a_toml_file_may_be_saved_and_typed_in_many_ways() {
    let options = |bytes: &[u8]| format!("{:?}", from_toml::<MatchSettings>(bytes).unwrap());
    let toml = "game = 'shogi'\ndraw = { movecount = 3, movenumber = 9, score = 1 }\n\
                [[engine]]\ncmd = 'é'\noption.Hash = 1\n";
    let marked = format!("\u{feff}{toml}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(options(&utf16), options(toml.as_bytes()));
    let capitals = ["game", "shogi", "engine", "cmd", "option", "score"]
        .iter()
        .fold(toml.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    let spaced = ["\u{a0}", "\u{3000}"].map(|space| toml.replace(' ', space));
    for variant in [marked, capitals, toml.replace('\n', "\r")].into_iter().chain(spaced) {
        assert_eq!(options(variant.as_bytes()), options(toml.as_bytes()), "{variant}");
    }
}

#[test]
fn two_commas_are_one_within_a_value() {
    let spec = EngineSpec::from_text("./a, option.List=1,,2 ,arg=--x=y").unwrap();
    assert_eq!((&*spec.cmd, &*spec.options[0].value, &*spec.args[0]), ("./a", "1,2", "--x=y"));
}

#[test]
fn settings_that_are_made_in_rust_are_checked_too() {
    let engines = vec![EngineSpec::new("a"), EngineSpec::new("b")];
    let settings = MatchSettings { engines, games: Some(0), ..Default::default() };
    let Err(Error::Setting { key, problem }) = play(&settings, &Silent) else { panic!() };
    assert_eq!((&*key, &*problem), ("games", "must be from 1 to 100000000, not 0"));
}
