//! What a name says about a file, since neither protocol says which files an engine reads.

use std::path::Path;
use std::{fs, io};

/// Parts of the names of options, flags and files.
const NETWORK: &str = "eval net nn weight model";
const OTHER_INPUT: &str = "book param config variant";
const OUTPUT: &str = "out save dump cache serialized hash learn exp stat";
const TABLEBASES: &str = "syzygy gaviota nalimov tablebase bitbase egtb egbb";

/// Whole words, since `log` is also a part of `logistic` and `catalog`.
const LOG: &str = "log logs logging logfile logpath logdir debug debuglog debugfile";
/// Words that end a name and do not say what kind of file it is.
const FILLER: &str = "file filename path name dir directory folder to";

/// Extensions.
const SCRIPT_OR_NETWORK: &str = "py pyz js mjs jar sh bat ps1 rb pl lua exe nnue onnx pb pt pth";
const OTHER_DATA: &str = "bin gz db";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Surely read, and decides how the engine plays.
    Input,
    /// Read or written.
    Unknown,
    /// Read, but their content is the same everywhere.
    Tablebases,
    Log,
}

/// The role of `file` where it is the value of the option or flag called `name`.
pub fn role(name: &str, file: &Path) -> Role {
    let is_output = is_output(name);
    if has_extension(file, SCRIPT_OR_NETWORK) && !is_output {
        Role::Input
    } else if is_log(name) || has_extension(file, "log") {
        Role::Log
    } else if mentions(name, TABLEBASES) {
        Role::Tablebases
    } else if (is_network(name) || mentions(name, OTHER_INPUT)) && !is_output {
        Role::Input
    } else {
        Role::Unknown
    }
}

/// Whether this is the name of something that engines write, rather than read.
pub fn is_output(name: &str) -> bool {
    mentions(name, OUTPUT)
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
    let is_written = mentions(name, "cache hash") || words(name).iter().any(|word| word == "log");
    let is_typical = has_extension(file, OTHER_DATA) && !is_written;
    is_typical || role(name, Path::new("")) == Role::Input || has_extension(file, "nnue onnx pb")
}

/// A name's last telling word says what it is: `EvalLog` is a log, and `LogWeights` are weights.
fn is_log(name: &str) -> bool {
    let is_among = |word: &str, list: &str| list.split(' ').any(|known| known == word);
    let last = words(name).into_iter().rfind(|word| !is_among(word, FILLER));
    last.is_some_and(|word| is_among(&word, LOG))
}

/// The words of `DebugLogFile`, `debug_log_file` or `--debug-log-file`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if follows_lower_case && letter.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        follows_lower_case = letter.is_ascii_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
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
        is(Role::Input, "--logistic-weights=a,LogWeights=a,DebugEvalFile=a,BookCatalog=a");
        is(Role::Log, "Debug Log File=a,--logfile=a,=a.log,EvalLog=a,ErrorLogFile=a,--debug=a");
        is(Role::Tablebases, "SyzygyPath=tb");
        is(Role::Unknown, "EvalSaveDir=a,NNCacheFile=a,Experience Book=a,CSAFile=a,=a.txt,Logic=a");
        assert!(is_data("logistic.bin") && !is_data("search_log.bin"));
    }
}
