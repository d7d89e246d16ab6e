//! Move error by budget in Monte Carlo tree search, and by depth in any problem or game.

use plymeter_pathology::{Studies, UctCells};

use super::curves::{Curve, Measure, curves_panel, keyed};
use super::sweep::{sentences, share_y};
use crate::limits::MOST_PANELS;
use crate::pathology::mcts::{in_words, settings};
use crate::pathology::study::run_name;
use crate::plot::{Pen, Picture};
use crate::{Illustrated, Page, Report};

/// A panel for each group of curves, which all have the same names.
fn panels(title: &str, x: &str, groups: Vec<(String, Vec<Curve>)>) -> Picture {
    let panel = |(name, curves): &(String, Vec<Curve>)| {
        curves_panel(x, &Measure::Error, curves, true).titled(name)
    };
    let mut panels: Vec<_> = groups.iter().take(MOST_PANELS).map(panel).collect();
    share_y(&mut panels, &Measure::Error);
    let rest = (groups.len() > MOST_PANELS)
        .then(|| format!("These are the first {MOST_PANELS} of {} panels.", groups.len()));
    let curves = groups.first().map_or(&[][..], |group| &group.1);
    Picture { columns: 2, ..keyed(title, panels, curves) }.with_notes(rest)
}

impl Illustrated for UctCells {
    /// The last setting that varies tells the curves apart, and the others the panels.
    fn picture(&self) -> Picture {
        let mut groups: Vec<(String, Vec<Curve>)> = Vec::new();
        for (cell, own) in self.cells.iter().zip(settings(&self.cells, true)) {
            let (of_panel, of_curve) = own.split_at(own.len().saturating_sub(1));
            let (name, curve) =
                (in_words(of_panel), Curve::of_errors(in_words(of_curve), &cell.by_depth()));
            match groups.last_mut().filter(|group| group.0 == name) {
                Some((_, curves)) => curves.push(curve),
                None => groups.push((name, vec![curve])),
            }
        }
        let stride = groups.first().map_or(1, |group| group.1.len().div_ceil(2 * Pen::COLOURS));
        for (_, curves) in &mut groups {
            *curves = std::mem::take(curves).into_iter().step_by(stride).collect();
        }
        let thinned = (stride > 1).then(|| format!("One curve in {stride} is drawn."));
        panels("UCT's move error by budget", "Iterations n", groups)
            .with_notes(sentences(self))
            .with_notes(thinned)
    }

    fn page(&self) -> Page {
        Page::plain("Monte Carlo tree search", self.picture(), self.blocks())
    }
}

impl Illustrated for Studies {
    fn picture(&self) -> Picture {
        let mut groups = Vec::new();
        for study in &self.studies {
            let curves =
                study.runs.iter().map(|run| Curve::of_errors(run_name(run), &run.found.errors));
            groups.push((study.name.clone(), curves.collect()));
        }
        panels("Move error by depth", "Search depth d (moves)", groups)
            .with_notes(sentences(self).into_iter().take(1))
    }

    fn page(&self) -> Page {
        Page::plain("Search in a problem or game", self.picture(), self.blocks())
    }
}
