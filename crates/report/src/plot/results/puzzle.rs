//! The 8-puzzle and its variants.

use plymeter_pathology::{PuzzleRun, Puzzles, Quantity, Variant};

use super::curves::{Curve, Measure, Value, curves_panel, keyed};
use crate::plot::{Pen, Picture};
use crate::{Illustrated, Page, Report};

type Run<'a> = (&'a Variant, &'a PuzzleRun);

impl Illustrated for Puzzles {
    /// Error against depth for a few runs. For more, p against the branching of the variants, or
    /// against the granularity if there is one variant.
    fn picture(&self) -> Picture {
        let runs = self.variants.iter().flat_map(|v| v.runs.iter().map(move |run| (v, run)));
        let runs: Vec<Run> = runs.collect();
        let several = self.variants.len() > 1;
        let title = |subject| match &self.variants[..] {
            [only] => format!("{subject} on the 8-puzzle with the moves {}", only.moves),
            _ => format!("{subject} on variants of the 8-puzzle"),
        };
        let one_depth = runs.iter().all(|(_, run)| run.errors.errors.len() == 1);
        if runs.len() <= Pen::COLOURS {
            let curve = |&(variant, run): &Run| {
                let moves = if several { format!("{}: ", variant.moves) } else { String::new() };
                Curve::of_errors(moves + &name(run, true), &run.errors)
            };
            let curves: Vec<_> = runs.iter().map(curve).collect();
            let panel = curves_panel("Search depth d (moves)", &Measure::Error, &curves, true);
            return keyed(&title("Move error by depth"), vec![panel], &curves);
        }

        let mut curves: Vec<Curve> = Vec::new();
        let mut uncut = false;
        for (variant, run) in runs {
            let x = if several { Some(variant.branching) } else { run.granularity.map(f64::from) };
            uncut |= x.is_none();
            let value = match &run.errors.errors[..] {
                [only] => Some(Value::error(only)),
                _ => Value::pathology(&run.errors),
            };
            let (name, point) = (name(run, several), x.zip(value));
            match curves.iter_mut().find(|curve| curve.name == name) {
                Some(curve) => curve.points.extend(point),
                None => curves.push(Curve { name, points: point.into_iter().collect() }),
            }
        }
        curves.iter_mut().for_each(|curve| curve.points.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let x = if several { "Mean branching b" } else { Quantity::Granularity.label() };
        let (subject, measure) = if one_depth {
            ("Move error", Measure::Error)
        } else {
            ("Pathology", Measure::Pathology)
        };
        let panel = curves_panel(x, &measure, &curves, !several);
        keyed(&title(subject), vec![panel], &curves).with_notes(
            [
                several.then_some("Each point is one variant."),
                (!one_depth).then_some("Above p = 1, deeper is worse."),
                uncut.then_some("Runs without a granularity are not drawn."),
            ]
            .into_iter()
            .flatten()
            .map(String::from),
        )
    }

    fn page(&self) -> Page {
        Page::plain("Search on the 8-puzzle", self.picture(), self.blocks())
    }
}

fn name(run: &PuzzleRun, with_granularity: bool) -> String {
    let granularity = run.granularity.filter(|_| with_granularity).map(|g| format!(", g = {g}"));
    format!("{:?}{}", run.heuristic, granularity.unwrap_or_default())
}
