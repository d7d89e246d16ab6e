//! One experiment at several values of a setting that all its cells share, such as the noise.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{ModelSettings, PuzzleSettings, ThresholdSettings, TreesSettings};
use crate::settings::List;
use crate::{Error, Result};

pub(super) const MOST_RUNS: usize = 1_000;

/// The result of [`each`].
#[derive(Clone, Debug, Serialize)]
pub struct Several<T> {
    /// With the last setting varying fastest.
    pub runs: Vec<Varied<T>>,
}

/// One of those runs.
#[derive(Clone, Debug, Serialize)]
pub struct Varied<T> {
    /// The values here of the settings that have several.
    pub varied: Map<String, Value>,
    /// As it would be with those alone.
    #[serde(flatten)]
    pub result: T,
}

/// Settings with lists that take a run for each of their values.
pub trait Varying: Clone {
    /// Each combination, with settings that have it alone.
    fn variations(&self) -> Result<Vec<Varied<Self>>>;

    /// Whether there is more than one, or too many.
    fn varies(&self) -> bool {
        !matches!(self.variations().as_deref(), Ok([_]))
    }
}

/// Runs `job`, such as [`trees`](super::trees), on each variation of its settings.
pub fn each<S: Varying, T>(settings: &S, job: impl Fn(&S) -> Result<T>) -> Result<Several<T>> {
    let mut runs = Vec::new();
    for Varied { varied, result } in settings.variations()? {
        runs.push(Varied { varied, result: job(&result)? });
    }
    Ok(Several { runs })
}

/// Every choice of an index in each of some lists, with the last varying fastest.
pub(super) fn combinations<const N: usize>(
    lengths: [usize; N],
    most: usize,
) -> Result<impl Iterator<Item = [usize; N]>> {
    let count = lengths.into_iter().fold(1, usize::saturating_mul);
    if !(1..=most).contains(&count) {
        return Err(Error::Usage(format!(
            "the lists must make from 1 to {most} combinations, not {count}"
        )));
    }
    Ok((0..count).map(move |mut rest| {
        let mut indexes = [0; N];
        for (index, length) in indexes.iter_mut().zip(lengths).rev() {
            (*index, rest) = (rest % length, rest / length);
        }
        indexes
    }))
}

/// The one value of a list, for a job that makes one run.
pub(super) fn only<T: Copy>(key: &str, list: &List<T>) -> Result<T> {
    match list.0[..] {
        [value] => Ok(value),
        _ => Err(Error::setting(key, "must have one value, unless `each` runs the job")),
    }
}

/// Leaves one value in a list, and notes it if there were several.
fn choose<T: Copy + Into<Value>>(
    key: &str,
    list: &mut List<T>,
    index: usize,
    varied: &mut Map<String, Value>,
) {
    if list.0.len() > 1 {
        varied.insert(key.into(), list.0[index].into());
    }
    list.0 = vec![list.0[index]];
}

fn of_model<S: Clone>(
    settings: &S,
    model: fn(&mut S) -> &mut ModelSettings,
) -> Result<Vec<Varied<S>>> {
    let ModelSettings { height, top_share, step, noise, .. } = model(&mut settings.clone()).clone();
    let lengths = [height.0.len(), top_share.0.len(), step.0.len(), noise.0.len()];
    let variation = |[height, top_share, step, noise]: [usize; 4]| {
        let (mut result, mut varied) = (settings.clone(), Map::new());
        let own = model(&mut result);
        // The lowest tree sets the usual depths of all, so that their p can be compared.
        own.depths = Some(List(own.depths()));
        choose("height", &mut own.height, height, &mut varied);
        choose("top_share", &mut own.top_share, top_share, &mut varied);
        choose("step", &mut own.step, step, &mut varied);
        choose("noise", &mut own.noise, noise, &mut varied);
        Varied { varied, result }
    };
    Ok(combinations(lengths, MOST_RUNS)?.map(variation).collect())
}

impl Varying for TreesSettings {
    fn variations(&self) -> Result<Vec<Varied<Self>>> {
        of_model(self, |settings| &mut settings.model)
    }
}

impl Varying for ThresholdSettings {
    fn variations(&self) -> Result<Vec<Varied<Self>>> {
        of_model(self, |settings| &mut settings.model)
    }
}

impl Varying for PuzzleSettings {
    fn variations(&self) -> Result<Vec<Varied<Self>>> {
        let variation = |[noise]: [usize; 1]| {
            let (mut result, mut varied) = (self.clone(), Map::new());
            choose("noise", &mut result.noise, noise, &mut varied);
            Varied { varied, result }
        };
        Ok(combinations([self.noise.0.len()], MOST_RUNS)?.map(variation).collect())
    }
}
