//! Reports of pathology experiments.

pub(crate) mod mcts;
pub(crate) mod paths;
mod puzzle;
pub(crate) mod several;
pub(crate) mod study;
pub(crate) mod thesis;
mod threshold;
mod trees;

use plymeter_pathology::{Backup, Errors, Model, Place, Similarity, Values};
use serde::Serialize;

use crate::number::fixed;
use crate::{Align, Row, Table, rows};

/// Stands for a figure that is not defined.
const UNDEFINED: &str = "–";

/// `0.431 ± 0.002`, or the value alone where it is exact.
fn estimate(value: Option<f64>, standard_error: Option<f64>, decimals: usize) -> String {
    match (value, standard_error) {
        (None, _) => UNDEFINED.to_owned(),
        (Some(value), Some(error)) if error > 0.0 => {
            // A sampled figure should never look exact.
            let error = error.max(0.1f64.powi(decimals as i32));
            format!("{} ± {}", fixed(value, decimals), fixed(error, decimals))
        }
        (Some(value), _) => fixed(value, decimals),
    }
}

/// The word by which the command line knows a choice.
fn word(choice: impl Serialize) -> String {
    serde_json::json!(choice).as_str().unwrap_or_default().to_owned()
}

/// A table of titled cells, whose columns are the first row's. The first `names` go left.
fn table(names: usize, rows: impl IntoIterator<Item = Vec<(String, String)>>) -> Table {
    let mut table = Table::default();
    for row in rows {
        let (titles, cells): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        if table.rows.is_empty() {
            let align = |column| if column < names { Align::Left } else { Align::Right };
            table.columns = titles.into_iter().zip((0..).map(align)).collect();
        }
        table.push(cells);
    }
    (0..table.columns.len()).for_each(|column| line_up(&mut table, column));
    table
}

/// Pads a column so that its values line up, whether or not a standard error follows them.
fn line_up(table: &mut Table, column: usize) {
    let tail = |cell: &str| cell.find(" ±").map_or(0, |at| cell[at..].chars().count());
    let longest = table.rows.iter().map(|row| tail(&row[column])).max().unwrap_or(0);
    for row in &mut table.rows {
        let padding = " ".repeat(longest - tail(&row[column]));
        row[column] += &padding;
    }
}

fn titled(title: &str, cell: impl ToString) -> (String, String) {
    (title.to_owned(), cell.to_string())
}

/// The error at each depth, and then p.
fn error_cells(errors: &Errors) -> impl Iterator<Item = (String, String)> {
    let depths = errors.errors.iter().map(|at| {
        (format!("E({})", at.depth), estimate(Some(at.error), Some(at.standard_error), 4))
    });
    let pathology = titled("p", estimate(errors.pathology, errors.standard_error, 3));
    depths.chain((errors.errors.len() > 1).then_some(pathology))
}

/// A problem's similarity, and the synthetic trees that are most like it.
fn likeness_cells(measured: Similarity, place: Option<Place>) -> [(String, String); 4] {
    let nearest =
        place.map(|place| format!("b = {}, s = {:.2}", place.branching, place.similarity));
    let pathology = place.map(|place| estimate(place.pathology, place.standard_error, 2));
    [
        titled("Clustering", estimate(measured.clustering, None, 3)),
        titled("Correlation", estimate(measured.correlation, None, 3)),
        titled("Nearest trees", nearest.as_deref().unwrap_or(UNDEFINED)),
        titled("Their p", pathology.as_deref().unwrap_or(UNDEFINED)),
    ]
}

/// A problem's row, without its runs and with the fields of its nearest trees.
fn spread_place(mut row: Row) -> Row {
    row.shift_remove("runs");
    let place = row.shift_remove("synthetic").unwrap_or_default();
    for field in ["branching", "similarity", "clustering", "pathology", "standard_error"] {
        row.insert(format!("synthetic_{field}"), place[field].clone());
    }
    row
}

/// What E and p mean, for a search to these `depths`.
fn legend(depths: &[u32]) -> String {
    let error = "E(d) is the chance that a search to depth d picks a wrong move";
    match depths {
        [first, .., last] => {
            format!("{error}. Deeper is worse where p = E({last})/E({first}) is above 1.")
        }
        _ => format!("{error}."),
    }
}

fn describe(model: &Model, dependent: bool) -> String {
    let mut parts = vec![format!("noise {}", model.noise)];
    if (model.values, model.backup) == (Values::Uniform, Backup::Minimin) {
        parts.push(format!("top share {}", model.top_share));
    }
    if model.backup == Backup::Minimin && !model.overflow {
        parts.push("no overflow".to_owned());
    }
    if model.values != Values::Uniform {
        parts.push(format!("{} model with step {}", word(model.values), model.step));
    } else if dependent {
        parts.push(format!("{} mix", word(model.mix)));
    }
    format!("{:?} on trees of height {}: {}.", model.backup, model.height, parts.join(", "))
}

/// The fields of `record`, with its list of errors spread over `error_1`, `standard_error_1`
/// and so on.
fn flat(record: &impl Serialize) -> Row {
    let mut row = Row::new();
    for (name, value) in rows([record]).into_iter().flatten() {
        match value.as_array().filter(|_| name == "errors") {
            Some(errors) => row.extend(errors.iter().flat_map(|at| {
                let depth = at.get("depth").unwrap_or(&at["iterations"]);
                ["error", "standard_error"].map(|f| (format!("{f}_{depth}"), at[f].clone()))
            })),
            None => drop(row.insert(name, value)),
        }
    }
    row
}
