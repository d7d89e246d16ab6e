//! Tuning: each parameter's fitted curve, beside its path through the run.

use plymeter_jobs::tune::{Interval, TuneResult, Tuned, TunedParameter};

use crate::plot::axis::Kind;
use crate::plot::palette::MUTED;
use crate::plot::{Axis, Mark, Panel, Pen, Picture};
use crate::tune::{by_gain, headline};

/// The parameters in one picture.
const ROWS: usize = 8;
const PANEL_HEIGHT: f64 = 150.0;

/// Of the parameters that gain most.
pub fn first_picture(result: &TuneResult) -> Picture {
    let all = result.parameters.len();
    let note = (all > ROWS)
        .then(|| format!("These {ROWS} of {all} gain most; the report has the others."));
    let picture = pictures(result).next().unwrap_or_default();
    picture.with_notes([headline(result)]).with_notes(note)
}

/// Of all parameters, from the largest gain on.
pub fn pictures(result: &TuneResult) -> impl Iterator<Item = Picture> {
    let order = by_gain(result);
    (0..order.len()).step_by(ROWS).map(move |first| {
        let (mut panels, end) = (Vec::new(), order.len().min(first + ROWS));
        for &index in &order[first..end] {
            panels.extend([curve(&result.parameters[index]), path(result, index)]);
        }
        let title = match order.len() > ROWS {
            true => format!("Parameters {} to {end}, by their gain", first + 1),
            false => "Each parameter's curve and path".into(),
        };
        let key = vec![(Pen::PLAIN, "Start".into()), (Pen::SECOND, "Tuned".into())];
        Picture { columns: 2, key, ..Picture::new(title, panels) }
            .with_notes(["Bands and bars are 95% intervals.".into()])
    })
}

fn value_axis(parameter: &TunedParameter) -> Axis {
    Axis::new("Value", if parameter.integer { Kind::Whole } else { Kind::Linear })
}

fn curve(parameter: &TunedParameter) -> Panel {
    let Tuned { name, start, value, gain, curve, .. } = &parameter.tuned;
    // The least height keeps a curve that is nearly flat from looking steep.
    let elo = Axis::new("Elo over the start", Kind::Linear).covering([-2.0, 2.0]);
    let mut panel = Panel::new(value_axis(parameter), elo).titled(name);
    let line = |part: fn(Interval) -> f64| curve.iter().map(move |it| (it.value, part(it.gain)));
    let band = line(|it| it.low).chain(line(|it| it.high).rev());
    panel.marks = vec![
        Mark::level(0.0, MUTED),
        Mark::Band(band.collect(), Pen::FIRST.colour),
        Mark::Curve(line(|it| it.elo).collect(), Pen::FIRST),
        Mark::Dot((*start, 0.0), Pen::PLAIN),
        Mark::Dot((*value, gain.elo), Pen::SECOND),
    ];
    Panel { height: PANEL_HEIGHT, ..panel }
}

fn path(result: &TuneResult, index: usize) -> Panel {
    let parameter = &result.parameters[index];
    let (Tuned { name, start, value, low, high, .. }, end) =
        (&parameter.tuned, result.games as f64);
    let mut panel = Panel::new(Axis::new("Games", Kind::Whole), value_axis(parameter));
    let steps = result.path.iter().map(|step| (step.games as f64, step.values[index]));
    panel.marks = vec![
        Mark::Curve(steps.collect(), Pen::FIRST),
        Mark::Dot((0.0, *start), Pen::PLAIN),
        Mark::Span((end, *low), (end, *high), Pen::SECOND),
        Mark::Dot((end, *value), Pen::SECOND),
    ];
    Panel { height: PANEL_HEIGHT, ..panel.titled(format!("{name}: best so far")) }
}
