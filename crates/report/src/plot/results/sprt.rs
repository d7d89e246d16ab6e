//! The likelihood ratio's path between its bounds.

use plymeter_jobs::sprt::{Sprt, SprtResult};

use crate::matches::sprt;
use crate::number::signed;
use crate::plot::axis::Kind;
use crate::plot::text::typeset;
use crate::plot::{Axis, Mark, Panel, Pen, Picture, Side};
use crate::{Illustrated, Page, page};

impl Illustrated for SprtResult {
    fn picture(&self) -> Picture {
        let Sprt { lower, upper, most_games, .. } = self.test.after(0);
        let room = 0.08 * (upper - lower);
        let x = Axis::new("Games", Kind::Whole).covering([0.0, most_games.unwrap_or(0) as f64]);
        let y = Axis::new("Log-likelihood ratio", Kind::Linear);
        let mut panel = Panel::new(x, y.covering([lower - room, upper + room]));
        let bounds = [("Pass", upper, Side::Above, 2), ("Fail", lower, Side::Below, 1)];
        for (verdict, bound, side, pen) in bounds {
            let colour = Pen::nth(pen).colour;
            let (limit, words) = match most_games {
                Some(last) => {
                    (Mark::Guide((0.0, bound), (last as f64, 0.0), colour), verdict.into())
                }
                None => {
                    let words = format!("{verdict} at {}", typeset(&signed(bound, 2)));
                    (Mark::level(bound, colour), words)
                }
            };
            panel.marks.push(limit);
            panel.marks.push(Mark::Label((0.0, bound), side, words));
        }
        let end = (self.games as f64, self.llr);
        if !self.path.is_empty() {
            let steps = self.path.iter().map(|step| (step.games as f64, step.llr));
            let path = [(0.0, 0.0)].into_iter().chain(steps).chain([end]);
            panel.marks.push(Mark::Curve(path.collect(), Pen::FIRST));
        }
        panel.marks.push(Mark::Dot(end, Pen::FIRST));

        let (title, mut notes) = sprt::caption(self);
        if self.path.is_empty() {
            notes.push("The order of the games is not known, so there is no path.".to_owned());
        }
        Picture::new(title, vec![panel]).with_notes(notes)
    }

    fn page(&self) -> Page {
        page::of_test(self)
    }
}
