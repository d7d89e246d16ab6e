//! Files of parameters.

use std::path::Path;

use plymeter_tuning::Parameter;
use serde::Deserialize;

use crate::{Error, Result};

/// A parameter as the user has written it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wanted {
    pub name: String,
    /// None leaves that to the engine's declaration and to the numbers.
    pub is_integer: Option<bool>,
    /// The start, the least and the greatest value. None leaves them to the engine.
    pub values: Option<[f64; 3]>,
    pub c_end: Option<f64>,
    pub r_end: Option<f64>,
}

/// One entry of weather-factory's `config.json`.
#[derive(Deserialize)]
struct Entry {
    value: f64,
    min_value: f64,
    max_value: f64,
    step: Option<f64>,
}

pub fn read(path: &Path) -> Result<Vec<Wanted>> {
    let text = plymeter_records::read_text(path)?;
    let parsed = if text.trim_start().starts_with('{') { json(&text) } else { lines(&text) };
    match parsed {
        Ok(wanted) if wanted.is_empty() => {
            Err(Error::Input(format!("{} holds no parameter", path.display())))
        }
        parsed => parsed.map_err(|problem| Error::Input(format!("{}: {problem}", path.display()))),
    }
}

fn json(text: &str) -> Result<Vec<Wanted>, String> {
    let entries: serde_json::Map<_, _> = serde_json::from_str(text).map_err(|it| it.to_string())?;
    let mut wanted = Vec::new();
    for (name, entry) in entries {
        let Entry { value, min_value, max_value, step } =
            Entry::deserialize(entry).map_err(|problem| format!("'{name}': {problem}"))?;
        let values = Some([value, min_value, max_value]);
        wanted.push(Wanted { name, values, c_end: step, ..Wanted::default() });
    }
    Ok(wanted)
}

fn lines(text: &str) -> Result<Vec<Wanted>, String> {
    let (mut wanted, mut headings) = (Vec::new(), 0);
    for (index, text) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let text = text.split("//").next().unwrap_or_default().trim();
        // YaneuraOu's tools mark the parameters that a build does not have.
        let is_unused = text.contains("[[NOT USED]]");
        if cells(text).is_empty() || text.starts_with('#') || is_unused {
            continue;
        }
        match line(text) {
            Ok(parameter) if parameter.values.is_some() => wanted.push(parameter),
            // A title and a header, in which nothing after the first cell is a number.
            _ if wanted.is_empty() && headings < 2 && !has_figures(text) => headings += 1,
            other => {
                let problem = other.err().unwrap_or_else(|| LAYOUT.into());
                return Err(format!("line {}: {problem}", index + 1));
            }
        }
    }
    Ok(wanted)
}

const LAYOUT: &str = "write `name, start, min, max`, perhaps with `int` or `float` after the name, \
                      and with `c_end, r_end` at the end";

fn has_figures(text: &str) -> bool {
    cells(text).iter().skip(1).any(|cell| number(cell).is_some())
}

fn cells(text: &str) -> Vec<&str> {
    let separator = ['\t', ';', '|'].into_iter().find(|&it| text.matches(it).count() >= 3);
    let cells = text
        .split(separator.unwrap_or(','))
        .map(|it| it.trim_matches([' ', '\t', '\u{a0}', '"', ',']));
    let mut cells: Vec<_> = cells.skip_while(|cell| cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A comma can be left only where something else parts the cells, and is then a decimal mark.
fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// A name alone, or a whole line of a file.
pub fn line(text: &str) -> Result<Wanted, String> {
    let cells = cells(text);
    let (name, rest) = cells.split_first().ok_or(LAYOUT)?;
    let is_integer = match rest.first().map(|kind| kind.to_lowercase()).as_deref() {
        Some("int" | "integer") => Some(true),
        Some("float" | "double" | "real") => Some(false),
        _ => None,
    };
    let mut numbers = Vec::new();
    for cell in &rest[usize::from(is_integer.is_some())..] {
        numbers.push(number(cell).ok_or_else(|| format!("'{cell:.40}' is no number; {LAYOUT}"))?);
    }
    let values = match numbers[..] {
        [] => None,
        [start, min, max, ..] if numbers.len() <= 5 => Some([start, min, max]),
        _ => return Err(LAYOUT.into()),
    };
    let [c_end, r_end] = [3, 4].map(|index| numbers.get(index).copied());
    Ok(Wanted { name: name.to_string(), is_integer, values, c_end, r_end })
}

/// The line from which [`line`] gives this parameter again.
pub fn line_of(parameter: &Parameter) -> String {
    let Parameter { name, is_integer, start, min, max, c_end, r_end } = parameter;
    let kind = if *is_integer { "int" } else { "float" };
    let gains: String = c_end.iter().chain(r_end).map(|gain| format!(", {gain}")).collect();
    format!("{name}, {kind}, {start}, {min}, {max}{gains}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_layouts_give_the_same_parameter() {
        let plain = Wanted {
            name: "Razor Margin".into(),
            values: Some([2.5, -1.0, 9.0]),
            ..Wanted::default()
        };
        let fishtest = Wanted { c_end: Some(0.5), r_end: Some(0.002), ..plain.clone() };
        let openbench = Wanted { is_integer: Some(false), ..fishtest.clone() };
        for (text, expected) in [
            ("Razor Margin, 2.5, -1, 9", &plain),
            ("My tune\r\n\r\nname;start;min;max\r\n\"Razor Margin\";2,5;-1;9;;\r\n;;;\r\n", &plain),
            ("Razor Margin,2.5,-1,9,0.5,0.0020\n", &fishtest),
            ("// search\nRazor Margin, FLOAT, 2.5, -1.0, 9.0, 0.5, 0.002 // old: 3", &openbench),
            ("Gone, int, 1, 0, 2, 1, 0.002 [[NOT USED]]\nRazor Margin\t2.5\t-1\t9", &plain),
        ] {
            assert_eq!(lines(text).unwrap(), std::slice::from_ref(expected), "{text}");
        }
        let text =
            r#"{"Razor Margin": {"value": 2.5, "min_value": -1, "max_value": 9, "step": 0.5}}"#;
        assert_eq!(json(text).unwrap(), [Wanted { r_end: None, ..fishtest }]);
    }

    #[test]
    fn a_wrong_line_is_named_and_never_taken_for_a_header() {
        assert!(lines("a, 1, 0\nb, 1, 0, 2").unwrap_err().starts_with("line 1: write"));
        assert!(lines("a, 1, 0, 2\n\nb, l, 0, 2").unwrap_err().starts_with("line 3: 'l' is no"));
        assert!(lines("a, 1, 0, 2\nb").unwrap_err().starts_with("line 2"));
        assert!(lines("a, 1, 0, inf").is_err());
    }
}
