//! The difference between two players.

use std::collections::BTreeMap;

use plymeter_jobs::compare::Comparison;
use plymeter_rating::{Estimate, Ratings};

use super::{interval_marks, limits};
use crate::number::signed;
use crate::plot::axis::{Kind, round_numbers};
use crate::plot::palette::{INK, MUTED, Marker};
use crate::plot::text::typeset;
use crate::plot::{Axis, Mark, Panel, Pen, Picture, Side};
use crate::rating::{chance, decimals_for, rating};
use crate::{Illustrated, Page, page};

const MOST_BARS: usize = 45;
const DIFFERENCE: &str = "Difference (Elo)";

impl Illustrated for Comparison {
    fn picture(&self) -> Picture {
        picture(&self.list.ratings, &self.player, &self.opponent).unwrap_or_default()
    }

    fn page(&self) -> Page {
        page::of_comparison(self)
    }
}

/// `None` unless games link the two.
pub fn picture(ratings: &Ratings, player: &str, opponent: &str) -> Option<Picture> {
    let (first, second) = (ratings.find(player).ok()?, ratings.find(opponent).ok()?);
    let (difference, confidence) =
        (ratings.difference(first, second)?, ratings.settings.confidence);
    let decimals = decimals_for([difference].into_iter());
    let show = |elo| typeset(&signed(elo, decimals));
    let value = difference.elo.map_or_else(|| typeset(&rating(difference, decimals)), show);
    let mut notes = vec![match (difference.elo, limits(difference)) {
        (None, None) => "The games set no limit to the difference.".to_owned(),
        (Some(_), None) => format!("The difference is {value} Elo."),
        (None, Some(_)) => format!("The games set only one limit: {value} Elo."),
        (Some(_), Some((low, high))) => format!(
            "The difference is {value} Elo, with a {confidence}% interval from {} to {}.",
            show(low),
            show(high)
        ),
    }];
    if difference.elo.is_some() && difference.low.xor(difference.high).is_some() {
        notes.push("The games set only one limit.".to_owned());
    }
    let stronger = |share| {
        format!("Superiority (LOS): the chance that {player} is stronger is {}.", chance(share))
    };
    notes.extend(ratings.superiority(first, second).map(stronger));

    let (panel, key) = match histogram(&ratings.lead_samples(first, second), difference, &value) {
        Some(panel) => {
            let stronger =
                |pen, name| (Pen { marker: Marker::Block, ..pen }, format!("{name} is stronger"));
            (panel, vec![stronger(Pen::SECOND, opponent), stronger(Pen::FIRST, player)])
        }
        None => (lone_interval(difference, value), Vec::new()),
    };
    Some(
        Picture { key, ..Picture::new(format!("{player} against {opponent}"), vec![panel]) }
            .with_notes(notes),
    )
}

fn lone_interval(difference: Estimate, value: String) -> Panel {
    let x = Axis::new(DIFFERENCE, Kind::Linear);
    let mut panel = Panel::new(x, Axis::new("", Kind::Rows(vec![value])));
    panel.marks.push(Mark::upright(0.0, MUTED));
    panel.marks.extend(interval_marks(difference, Pen::FIRST, |elo| (elo, 0.0)));
    Panel { height: 60.0, ..panel }
}

/// The samples, under the interval. `None` unless the difference is finite and sampled.
fn histogram(samples: &[f32], difference: Estimate, value: &str) -> Option<Panel> {
    let (elo, low, high) = (difference.elo?, difference.low?, difference.high?);
    let finite = || samples.iter().map(|&sample| f64::from(sample)).filter(|s| s.is_finite());
    // A few far samples would squeeze all the others into one bar.
    let reach = 1.5 * (high - low);
    let least = finite().fold(low, f64::min).max(elo - 2.0 * reach);
    let greatest = finite().fold(high, f64::max).min(elo + 2.0 * reach);
    let edges = (reach > 1e-6).then(|| round_numbers((least, greatest), MOST_BARS))?;
    let step = edges.get(1)? - edges[0];
    let mut bars = BTreeMap::<i64, f64>::new();
    for sample in finite().filter(|sample| (least..=greatest).contains(sample)) {
        *bars.entry((sample / step).floor() as i64).or_default() += 100.0 / samples.len() as f64;
    }

    let top = bars.values().copied().fold(0.0, f64::max);
    let y = Axis::new("Share of samples (%)", Kind::Linear).covering([0.0, 1.2 * top]);
    let mut panel = Panel::new(Axis::new(DIFFERENCE, Kind::Linear), y);
    for (bar, share) in bars {
        let pen = if bar < 0 { Pen::SECOND } else { Pen::FIRST };
        let [left, right] = [0.05, 0.95].map(|side| (bar as f64 + side) * step);
        panel.marks.push(Mark::Cell((left, 0.0), (right, share), pen.colour, Vec::new()));
    }
    // Zero is worth showing only while it leaves room for the bars.
    if (least - 2.0 * reach..=greatest + 2.0 * reach).contains(&0.0) {
        panel.marks.push(Mark::upright(0.0, INK));
    }
    panel.marks.extend(interval_marks(difference, Pen::PLAIN, |elo| (elo, 1.1 * top)));
    panel.marks.push(Mark::Label((elo, 1.1 * top), Side::Above, value.to_owned()));
    Some(Panel { height: 240.0, ..panel })
}
