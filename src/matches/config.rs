//! A TOML file as another way to write flags, so that names, defaults and checks exist once.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use toml::{Table, Value};

use super::settings;

const CONFIG: &str = "config";
/// Flags of the command line alone. Other callers pass over them, so that one file serves all.
const PRINTING: [&str; 3] = ["format", "plot", "report"];

/// The options `T`, with `--config FILE`. A flag replaces the file's key of the same name.
#[derive(Clone, Debug)]
pub struct Configured<T>(pub T);

impl<T: Args> Args for Configured<T> {
    fn augment_args(command: Command) -> Command {
        let config = Arg::new(CONFIG)
            .long(CONFIG)
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf));
        T::augment_args(command.arg(config.help("A TOML file whose keys are these flags")))
            .mut_args(|arg| {
                if arg.is_required_set() {
                    arg.required(false).required_unless_present(CONFIG)
                } else {
                    arg
                }
            })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Args> FromArgMatches for Configured<T> {
    fn from_arg_matches(given: &ArgMatches) -> Result<Self, clap::Error> {
        let Some(path) = given.get_one::<PathBuf>(CONFIG) else {
            return T::from_arg_matches(given).map(Self);
        };
        let command =
            T::augment_args(Command::new("plymeter").no_binary_name(true).disable_help_flag(true));
        let invalid = |message| clap::Error::raw(ErrorKind::InvalidValue, message);
        let text = plymeter_records::read_text(path).map_err(|error| invalid(error.to_string()))?;
        let merge = || {
            let words = words(&command, given, &table(&text)?)?;
            let merged = command
                .clone()
                .try_get_matches_from(words)
                .and_then(|all| T::from_arg_matches(&all));
            merged.map_err(|error| {
                let text = error.to_string();
                text.trim_start_matches("error: ")
                    .split("\n\n")
                    .next()
                    .unwrap_or_default()
                    .trim_end()
                    .to_owned()
            })
        };
        merge().map(Self).map_err(|cause: String| invalid(format!("{}: {cause}", path.display())))
    }

    fn update_from_arg_matches(&mut self, given: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(given).map(|updated| *self = updated)
    }
}

fn table(text: &str) -> Result<Table, String> {
    // TOML forbids these spaces, which web pages and Japanese keyboards leave, and nobody can see.
    let tidy =
        || text.replace(['\u{a0}', '\u{3000}'], " ").replace("\r\n", "\n").replace('\r', "\n");
    text.parse().or_else(|_| tidy().parse()).map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.end)).unwrap_or(text);
        let in_path = before.lines().last().is_some_and(|line| line.contains('\\'));
        format!("{error}{}", if in_path { settings::BACKSLASHES } else { "" })
    })
}

/// The flags that were `given`, and those of the file that were not.
fn words(command: &Command, given: &ArgMatches, file: &Table) -> Result<Vec<OsString>, String> {
    let is_given =
        |arg: &Arg| given.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
    let mut words = Vec::new();
    let mut push = |arg: &Arg, value: &std::ffi::OsStr| {
        let flag = format!("--{}", arg.get_long().unwrap_or_default());
        match arg.get_action() {
            ArgAction::SetTrue if value == "false" => {}
            ArgAction::SetTrue if value == "true" => words.push(flag.into()),
            _ => words.push([flag.as_ref(), value].join("=".as_ref())),
        }
    };
    for (key, value) in file {
        let long = key.to_lowercase().replace('_', "-");
        match flag_of(command, &long, value) {
            Some(arg) if is_given(arg) => {}
            Some(arg) => flag_values(arg, value).iter().for_each(|value| push(arg, value.as_ref())),
            None if PRINTING.contains(&&*long) => {}
            None => {
                return Err(format!(
                    "there is no setting '{key}'; the keys are the flags of --help"
                ));
            }
        }
    }
    for arg in command.get_arguments().filter(|arg| is_given(arg)) {
        given
            .get_raw(arg.get_id().as_str())
            .into_iter()
            .flatten()
            .for_each(|value| push(arg, value));
    }
    Ok(words)
}

/// The flag that a key stands for. A plural stands for its singular, as `engines` for `--engine`,
/// unless it is a flag itself.
fn flag_of<'a>(command: &'a Command, key: &str, value: &Value) -> Option<&'a Arg> {
    let named = |name: &str| {
        command.get_arguments().find(|arg| {
            arg.get_long() == Some(name)
                || arg.get_all_aliases().unwrap_or_default().contains(&name)
        })
    };
    let (exact, singular) = (named(key), key.strip_suffix('s').and_then(named));
    // A table is no file name, so `anchors = { a = 1800 }` holds the anchors themselves.
    if value.is_table() { singular.or(exact) } else { exact.or(singular) }
}

/// A key's value as the values of a flag, once for each time that the flag is to be given.
pub fn flag_values(arg: &Arg, value: &Value) -> Vec<String> {
    let repeats = matches!(arg.get_action(), ArgAction::Append);
    let takes_pairs = arg.get_value_names().is_some_and(|names| names[0].contains('='));
    let one = |value: &Value| match value {
        Value::Table(_) => settings::join(items("", value)),
        Value::Array(list) => list.iter().map(plain).collect::<Vec<_>>().join(","),
        _ => plain(value),
    };
    match value {
        Value::Array(list) if repeats => list.iter().map(one).collect(),
        Value::Table(_) if repeats && takes_pairs => items("", value),
        _ => vec![one(value)],
    }
}

/// A table as `key=value` items, with dots between the keys of tables within it.
fn items(key: &str, value: &Value) -> Vec<String> {
    let key = if key.eq_ignore_ascii_case("options") { "option" } else { key };
    let dot = if key.is_empty() { "" } else { "." };
    match value {
        Value::Table(table) => table
            .iter()
            .flat_map(|(inner, value)| items(&format!("{key}{dot}{inner}"), value))
            .collect(),
        Value::Array(list) => list
            .iter()
            .flat_map(|value| {
                items(if key.eq_ignore_ascii_case("args") { "arg" } else { key }, value)
            })
            .collect(),
        _ => vec![format!("{key}={}", plain(value))],
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
