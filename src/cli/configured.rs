//! `--config FILE`, whose values the flags replace.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::Result;
use crate::front::{Config, Keys, Request, fill};
use crate::settings::Settings;

const CONFIG: &str = "config";

/// A request, from the flags and perhaps a TOML file.
pub struct Configured<T: Settings + Args>(pub Request<T>);

impl<T: Settings + Args> Args for Configured<T> {
    fn augment_args(command: Command) -> Command {
        let config = Arg::new(CONFIG)
            .long(CONFIG)
            .value_name("FILE")
            .value_parser(clap::value_parser!(PathBuf));
        let command = command.arg(config.help("A TOML file whose keys are these flags"));
        Request::<T>::augment_args(command).mut_args(|arg| match arg.is_required_set() {
            true => arg.required(false).required_unless_present(CONFIG),
            false => arg,
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Settings + Args> FromArgMatches for Configured<T> {
    fn from_arg_matches(flags: &ArgMatches) -> Result<Self, clap::Error> {
        let Some(path) = flags.get_one::<PathBuf>(CONFIG) else {
            return Request::from_arg_matches(flags).map(Self);
        };
        let invalid = |error: crate::Error| {
            clap::Error::raw(ErrorKind::InvalidValue, super::with_flags(&error.to_string()))
        };
        let mut file = Config::read(path, &Keys::of::<Request<T>>()).map_err(invalid)?;
        let mut given = flags.clone();
        for key in flags.ids().map(clap::Id::as_str) {
            if flags.value_source(key) == Some(ValueSource::CommandLine) {
                file.values.remove(key);
            } else {
                // clap has filled in a default, which must not replace the file's value.
                let _ = given.try_clear_id(key);
            }
        }
        let mut request: Request<T> =
            fill(&file.values).map_err(|error| invalid(file.blame(error)))?;
        request.update_from_arg_matches(&given)?;
        request.config = Some(path.clone());
        request.settings.check().map_err(|error| invalid(file.blame(error)))?;
        Ok(Self(request))
    }

    fn update_from_arg_matches(&mut self, flags: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(flags).map(|updated| *self = updated)
    }
}
