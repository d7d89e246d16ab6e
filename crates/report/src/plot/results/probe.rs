//! Move error and loss against depth, on a real engine.

use plymeter_jobs::pathology::engine::AtDepth;
use plymeter_jobs::pathology::engine::EnginePathology;

use super::curves::{Curve, Value, parameter_axis};
use crate::ladder::probe::conclusion;
use crate::number::counted;
use crate::plot::axis::Kind;
use crate::plot::{Axis, Panel, Pen, Picture};
use crate::{Illustrated, Page, Report};

impl Illustrated for EnginePathology {
    fn picture(&self) -> Picture {
        let (depths, standard) = (&self.findings.depths, &self.findings.standard);
        let panel = |label, value: fn(&AtDepth) -> Value| {
            let x = parameter_axis("Search depth (plies)", depths.iter().map(|at| at.depth.into()));
            let points = depths.iter().map(|at| (at.depth.into(), value(at))).collect();
            let marks = Curve { name: String::new(), points }.marks(Pen::FIRST, true);
            Panel { marks, ..Panel::new(x, Axis::new(label, Kind::Linear).covering([0.0])) }
        };
        let error = panel("Move error E (% of positions)", |at| Value {
            value: 100.0 * at.error,
            interval: Some((100.0 * at.error_low, 100.0 * at.error_high)),
        });
        let loss = panel("Mean loss (centipawns)", |at| Value {
            value: at.loss,
            interval: at.loss_low.zip(at.loss_high),
        });
        let method = format!(
            "{}, judged by {}. An error loses over {} centipawns. Intervals are {}%.",
            counted(self.findings.positions, "position"),
            self.judge,
            standard.margin,
            standard.confidence
        );
        let title = format!("Move error of {} by depth", self.engine);
        Picture { columns: 2, ..Picture::new(title, vec![error, loss]) }
            .with_notes([method].into_iter().chain(conclusion(self)))
    }

    fn page(&self) -> Page {
        Page::plain("Search by a real engine", self.picture(), self.blocks())
            .interrupted_if(!self.finished)
    }
}
