//! From parameters as a user writes them to parameters that the engine takes.

use plymeter_arena::Setup;
use plymeter_arena::engine::{Offer, Spin, offers, value_of};
use plymeter_tuning::Parameter;

use super::TuneSettings;
use super::file::{self, Wanted};
use crate::{Error, Monitor, Result};

const MOST_PARAMETERS: usize = 5_000;
/// Past these, neighbouring values could not be told apart.
const LARGEST_VALUE: f64 = 1e12;
const LEAST_SPAN: f64 = 1e-9;

/// Those of the file, and then those that are named.
pub fn wanted(settings: &TuneSettings) -> Result<Vec<Wanted>> {
    let mut wanted = settings.params.as_deref().map(file::read).transpose()?.unwrap_or_default();
    for text in &settings.param {
        let in_setting = |problem| Error::setting("param", format!("has '{text}': {problem}"));
        wanted.push(file::line(text).map_err(in_setting)?);
    }
    if wanted.len() > MOST_PARAMETERS {
        return Err(Error::Input(format!("a run tunes at most {MOST_PARAMETERS} parameters")));
    }
    Ok(wanted)
}

/// Checks them against the engine's own options, and fills in what they leave to it.
pub fn resolve(
    wanted: Vec<Wanted>,
    setup: &Setup,
    monitor: &dyn Monitor,
) -> Result<Vec<Parameter>> {
    let engine = &setup.engines[0];
    let offers = offers(engine, setup.rules.game, setup.deadlines)?;
    let mut parameters: Vec<Parameter> = Vec::new();
    for wanted in wanted {
        let refusal =
            |problem: String| Error::Input(format!("the parameter '{}' {problem}", wanted.name));
        let Some(offer) = offers.iter().find(|it| it.name.eq_ignore_ascii_case(&wanted.name))
        else {
            return Err(refusal(format!(
                "is no option of the engine; {}",
                hint(&wanted.name, &offers)
            )));
        };
        if parameters.iter().any(|earlier| earlier.name == offer.name) {
            return Err(refusal("is given twice".into()));
        }
        let set_to = value_of(&engine.options, &offer.name).and_then(|value| value.parse().ok());
        parameters.push(parameter(&wanted, offer, set_to, monitor).map_err(refusal)?);
    }
    Ok(parameters)
}

fn hint(name: &str, offers: &[Offer]) -> String {
    let likeness = |it: &Offer| strsim::jaro_winkler(&it.name.to_lowercase(), &name.to_lowercase());
    match offers.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(closest) if likeness(closest) > 0.85 => format!("did you mean '{}'?", closest.name),
        _ => "many engines offer their parameters only in a build for tuning".into(),
    }
}

/// `set_to` is the value that the engine's options give it. The error follows its name.
fn parameter(
    wanted: &Wanted,
    offer: &Offer,
    set_to: Option<f64>,
    monitor: &dyn Monitor,
) -> Result<Parameter, String> {
    let &Wanted { c_end, r_end, .. } = wanted;
    if !offer.takes_numbers {
        return Err("takes no numbers; test its choices with `plymeter match`".into());
    }
    let values = match (wanted.values, offer.spin) {
        (Some(values), _) => values,
        (None, Some(Spin { default, min, max })) => [set_to.unwrap_or(default), min, max],
        (None, None) => return Err("has no range in the engine; write NAME,START,MIN,MAX".into()),
    };
    let is_whole = offer.spin.is_some() || values.iter().all(|value| value.fract() == 0.0);
    let is_integer = wanted.is_integer.unwrap_or(is_whole);
    let [mut start, mut min, mut max] = values;
    if let Some(spin) = offer.spin.filter(|spin| min < spin.min || max > spin.max) {
        (min, max) = (min.max(spin.min), max.min(spin.max));
        let name = &offer.name;
        monitor.note(&format!(
            "'{name}' is tuned from {min} to {max}, since the engine takes no more"
        ));
    }
    if is_integer {
        (start, min, max) = (start.round() + 0.0, min.ceil() + 0.0, max.floor() + 0.0);
    }
    if min.abs().max(max.abs()) > LARGEST_VALUE {
        return Err(format!("needs a range within ±{LARGEST_VALUE:e}; write NAME,START,MIN,MAX"));
    }
    if max - min < LEAST_SPAN {
        return Err(format!("has no room between its least value, {min}, and its greatest, {max}"));
    }
    if !(min..=max).contains(&start) {
        return Err(format!("starts at {start}, which is not from {min} to {max}"));
    }
    if c_end.into_iter().chain(r_end).any(|gain| gain <= 0.0 || gain > LARGEST_VALUE) {
        return Err(format!("needs a step and a rate above 0, and at most {LARGEST_VALUE:e}"));
    }
    Ok(Parameter { name: offer.name.clone(), is_integer, start, min, max, c_end, r_end })
}
