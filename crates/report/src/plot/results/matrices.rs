//! Player against player, as heat maps.

use crate::plot::axis::Kind;
use crate::plot::text::{self, SMALL};
use crate::plot::{Axis, Mark, Panel, Picture, Shades, palette};
use crate::rating::matrix::{Entry, Matrix, Pool};

pub fn picture(Matrix { title, notes, shades, pools }: Matrix) -> Picture {
    let panels = pools.into_iter().map(|pool| panel(pool, &shades)).collect();
    Picture { shades: Some(shades), ..Picture::new(title, panels) }.with_notes(notes)
}

fn panel(Pool { title, names: players, entries }: Pool, shades: &Shades) -> Panel {
    let numbers = (1..=players.len()).map(|place| place.to_string());
    let name = |(name, number)| format!("{name} ({number})");
    let names = players.iter().zip(numbers.clone()).map(name).collect();
    let x = Axis::new("Opponent", Kind::Named(numbers.collect()));
    let mut panel = Panel::new(x, Axis::new("", Kind::Rows(names)));
    let (mut width, mut height) = (29.0, if players.len() <= 8 { 34.0 } else { 22.0 });
    for (row, entries) in entries.into_iter().enumerate() {
        let diagonal = [(-0.5, -0.5), (0.5, 0.5)].map(|(x, y)| (row as f64 + x, row as f64 + y));
        panel.marks.push(Mark::Guide(diagonal[0], diagonal[1], palette::GRID));
        for (column, entry) in entries.into_iter().enumerate() {
            let Some(Entry { percent, lines }) = entry else { continue };
            width = f64::max(width, text::widest(&lines[1..], SMALL - 2.0) + 3.0);
            height = f64::max(height, 14.0 * lines.len() as f64);
            panel.marks.push(Mark::square(column, row, shades.of(percent), lines));
        }
    }
    let count = players.len() as f64;
    Panel {
        least_width: count * width,
        most_width: count * width.max(48.0),
        height: count * height,
        ..panel.titled(title)
    }
}
