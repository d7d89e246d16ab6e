//! Chances as stacked bars, and how well chances have held.

use plymeter_jobs::predict::{Chances, Predictions, Scores};

use crate::number::percent;
use crate::plot::axis::Kind;
use crate::plot::palette::MUTED;
use crate::plot::{Axis, Mark, Panel, Pen, Picture};
use crate::predict::{headline, sentences};
use crate::{Illustrated, Page, Report};

const MOST_BARS: usize = 40;
const ROW_HEIGHT: f64 = 26.0;
/// A narrower part of a bar has no room for its figure.
const LEAST_LABELLED: f64 = 0.12;

impl Illustrated for Predictions {
    fn picture(&self) -> Picture {
        let drawn = &self.predictions[..self.predictions.len().min(MOST_BARS)];
        let names = drawn.iter().map(|it| format!("{} – {}", it.first, it.second)).collect();
        let x = Axis::new("Chance (%)", Kind::Linear).covering([0.0, 100.0]);
        let mut panel = Panel::new(x, Axis::new("", Kind::Rows(names)));
        panel.height = ROW_HEIGHT * drawn.len() as f64;
        let pens = [Pen::FIRST, Pen { colour: MUTED, ..Pen::PLAIN }, Pen::SECOND];
        for (row, prediction) in drawn.iter().enumerate() {
            let (Chances { win, draw, loss }, y, mut left) = (prediction.chances, row as f64, 0.0);
            for (chance, pen) in [win, draw, loss].into_iter().zip(pens) {
                let label = Vec::from_iter((chance >= LEAST_LABELLED).then(|| percent(chance, 0)));
                let right = left + 100.0 * chance;
                panel.marks.push(Mark::Cell((left, y - 0.4), (right, y + 0.4), pen.colour, label));
                left = right;
            }
        }
        let key =
            pens.into_iter().zip(["First wins", "Draw", "Second wins"].map(String::from)).collect();
        let all = self.predictions.len();
        Picture { key, ..Picture::new("The chances in each game", vec![panel]) }
            .with_notes(sentences(&self.training))
            .with_notes(
                (all > MOST_BARS).then(|| format!("These are the first {MOST_BARS} of {all}.")),
            )
    }

    fn page(&self) -> Page {
        Page::new("Predictions").blocks("Chances", self.blocks()).figure("Picture", self.picture())
    }
}

impl Illustrated for Scores {
    fn picture(&self) -> Picture {
        let axis = |label| Axis::new(label, Kind::Linear).covering([50.0, 100.0]);
        let mut panel =
            Panel::new(axis("Favourite's expected score (%)"), axis("Its actual score (%)"));
        panel.marks.push(Mark::Guide((50.0, 50.0), (100.0, 100.0), MUTED));
        for bin in &self.calibration {
            let [x, actual, low, high] =
                [bin.expected, bin.actual, bin.low, bin.high].map(|it| 100.0 * it);
            panel.marks.extend([
                Mark::Span((x, low), (x, high), Pen::FIRST),
                Mark::Dot((x, actual), Pen::FIRST),
            ]);
        }
        let meaning =
            "Dots below the dashed line mean that the model was too sure. Bars are 95% intervals.";
        Picture::new("Calibration", vec![panel]).with_notes([headline(self), meaning.into()])
    }

    fn page(&self) -> Page {
        Page::new("Test of predictions")
            .blocks("Scores", self.blocks())
            .figure("Calibration", self.picture())
    }
}
