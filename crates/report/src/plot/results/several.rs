//! One experiment at several values of its noise, height and the like.

use plymeter_jobs::pathology::{Several, Varied};
use plymeter_pathology::{Cells, Puzzles, Thresholds};
use serde_json::Value as Json;

use super::curves::{Curve, Measure, Value, curves_panel, keyed};
use crate::limits::MOST_PANELS;
use crate::pathology::several::title;
use crate::plot::{Pen, Picture};
use crate::{Illustrated, Page, Report};

/// The first panel of each run's own picture.
fn side_by_side<T: Illustrated>(runs: &[Varied<T>]) -> Picture {
    let (mut whole, mut panels) = (Picture::default(), Vec::new());
    for run in runs.iter().step_by(runs.len().div_ceil(MOST_PANELS).max(1)) {
        whole = run.result.picture();
        let panel = whole.panels.swap_remove(0);
        let name = if panel.title.is_empty() {
            title(run)
        } else {
            format!("{}, {}", title(run), panel.title)
        };
        panels.push(panel.titled(name));
    }
    let heights: Vec<_> = panels.iter().flat_map(|panel| panel.points()).map(|(_, y)| y).collect();
    for panel in panels.iter_mut().filter(|panel| panel.y.is_numeric()) {
        panel.y.covers.clone_from(&heights);
    }
    let drawn =
        format!("{} of {} runs are drawn. The table has all figures.", panels.len(), runs.len());
    Picture { panels, columns: 2, notes: vec![drawn], ..whole }
}

/// p against the last setting that varies, if a few curves hold all of it.
fn against_setting(runs: &[Varied<Cells>]) -> Option<Picture> {
    let (key, _) = runs.first()?.varied.iter().next_back()?;
    let mut curves: Vec<Curve> = Vec::new();
    for Varied { varied, result } in runs {
        let others =
            varied.iter().filter(|it| it.0 != key).map(|(key, value)| format!(", {key} = {value}"));
        let (others, x) = (others.collect::<String>(), varied.get(key).and_then(Json::as_f64)?);
        for cell in &result.cells {
            let name = format!(
                "b = {}, g = {}, s = {}{others}",
                cell.branching, cell.granularity, cell.similarity
            );
            let point = Value::pathology(&cell.errors).map(|value| (x, value));
            match curves.iter().position(|curve| curve.name == name) {
                Some(index) => curves[index].points.extend(point),
                None if curves.len() < Pen::COLOURS => {
                    curves.push(Curve { name, points: Vec::from_iter(point) })
                }
                None => return None,
            }
        }
    }
    curves.iter_mut().for_each(|curve| curve.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
    let words = key.replace('_', " ");
    let panel = curves_panel(
        &(words[..1].to_uppercase() + &words[1..]),
        &Measure::Pathology,
        &curves,
        true,
    );
    let picture = keyed(&format!("Pathology against {words}"), vec![panel], &curves);
    curves
        .iter()
        .any(|curve| !curve.points.is_empty())
        .then(|| picture.with_notes(["Above p = 1, deeper is worse.".into()]))
}

impl Illustrated for Several<Cells> {
    fn picture(&self) -> Picture {
        against_setting(&self.runs).unwrap_or_else(|| side_by_side(&self.runs))
    }

    fn page(&self) -> Page {
        Page::plain("Search on synthetic trees", self.picture(), self.blocks())
    }
}

impl Illustrated for Several<Thresholds> {
    fn picture(&self) -> Picture {
        side_by_side(&self.runs)
    }

    fn page(&self) -> Page {
        Page::plain("Granularity that removes pathology", self.picture(), self.blocks())
    }
}

impl Illustrated for Several<Puzzles> {
    fn picture(&self) -> Picture {
        side_by_side(&self.runs)
    }

    fn page(&self) -> Page {
        Page::plain("Search on the 8-puzzle", self.picture(), self.blocks())
    }
}
