//! What a name says about a file, since neither protocol says which files an engine reads.

use std::path::Path;
use std::{fs, io};

/// Parts of the names of options, flags and files.
const NETWORK: &str = "eval net nn weight model";
const OTHER_INPUT: &str = "book param config variant";
const OUTPUT: &str = "out save dump cache serialized hash learn exp stat";
const IRRELEVANT: &str = "log debug syzygy gaviota nalimov tablebase bitbase egtb egbb";

/// Extensions.
const SCRIPT_OR_NETWORK: &str = "py pyz js mjs jar sh bat ps1 rb pl lua exe nnue onnx pb pt pth";
const OTHER_DATA: &str = "bin gz db";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Surely read, and decides how the engine plays.
    Input,
    /// Read or written.
    Unknown,
    /// A log, or tablebases, whose content is the same everywhere.
    Irrelevant,
}

/// The role of `file` where it is the value of the option or flag called `name`.
pub fn role(name: &str, file: &Path) -> Role {
    let is_output = mentions(name, OUTPUT);
    if has_extension(file, SCRIPT_OR_NETWORK) && !is_output {
        Role::Input
    } else if mentions(name, IRRELEVANT) || has_extension(file, "log") {
        Role::Irrelevant
    } else if (is_network(name) || mentions(name, OTHER_INPUT)) && !is_output {
        Role::Input
    } else {
        Role::Unknown
    }
}

pub fn is_network(name: &str) -> bool {
    mentions(name, NETWORK)
}

/// The names in a folder that look like those of networks, books, or folders of them.
pub fn data_in(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.extend(entry?.file_name().into_string().ok().filter(|name| is_data(name)));
    }
    Ok(names)
}

pub fn is_data(name: &str) -> bool {
    let file = Path::new(name);
    let is_typical = has_extension(file, OTHER_DATA) && !mentions(name, "cache hash log");
    is_typical || role(name, Path::new("")) == Role::Input || has_extension(file, "nnue onnx pb")
}

fn mentions(name: &str, parts: &str) -> bool {
    let name = name.to_ascii_lowercase();
    parts.split(' ').any(|part| name.contains(part))
}

fn has_extension(file: &Path, extensions: &str) -> bool {
    let extension = file.extension().unwrap_or_default();
    extensions.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_the_options_of_common_engines() {
        let is = |expected, cases: &str| {
            for (name, file) in cases.split(',').filter_map(|case| case.split_once('=')) {
                assert_eq!(role(name, Path::new(file)), expected, "{name}={file}");
            }
        };
        is(
            Role::Input,
            "EvalFile=a,EvalDir=eval,WeightsFile=out/t1.gz,DNN_Model=a,Book File=a.bin",
        );
        is(Role::Input, "VariantPath=v.ini,--weights=a,=engine.py,--debug=engine.py,-w=a.onnx");
        is(Role::Irrelevant, "Debug Log File=a,SyzygyPath=tb,--logfile=a,=a.log,EvalLog=a");
        is(Role::Unknown, "EvalSaveDir=a,NNCacheFile=a,Experience Book=a,CSAFile=a,=a.txt");
    }
}
