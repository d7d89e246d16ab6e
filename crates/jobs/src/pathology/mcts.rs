//! Move error by budget in Monte Carlo tree search.

use std::path::{Path, PathBuf};

use plymeter_pathology::{
    Evaluations, Executor, Threads, UctBackup, UctCells, UctModel, UctStudy, limits,
};
use plymeter_records::read_rows;
use serde::Deserialize;

use crate::settings::{Compute, List, Settings, read};
use crate::{Error, Monitor, Result};

const USUAL_NOISE: f64 = 0.7;
const MOST_EVALUATIONS: usize = 100_000;

/// The settings of [`mcts`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct MctsSettings {
    /// Moves from each node, b
    #[cfg_attr(feature = "clap", arg(short, long, default_value_t = MctsSettings::default().branching, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub branching: List<u32>,
    /// Where the mover wins, the chance that each move but one throws that away
    #[cfg_attr(feature = "clap", arg(long, default_value_t = MctsSettings::default().critical, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub critical: List<f64>,
    /// UCT's constant, c
    #[cfg_attr(feature = "clap", arg(long, default_value_t = MctsSettings::default().exploration, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub exploration: List<f64>,
    /// Budgets; p is the last one's error over the first's
    #[cfg_attr(feature = "clap", arg(long, default_value_t = MctsSettings::default().iterations, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub iterations: List<u32>,
    /// Standard deviation of an evaluation's noise; a loss is 0 and a win 1 [default: 0.7]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub noise: Option<List<f64>>,
    /// Draw evaluations from this file's lines instead, such as won,0.83 and lost,0.4
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub evaluations: Option<PathBuf>,
    /// The moves of a whole game
    #[cfg_attr(feature = "clap", arg(long, default_value_t = MctsSettings::default().height, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub height: List<u32>,
    /// How an evaluation reaches the nodes above it; one or both
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_delimiter = ',', ignore_case = true, default_values_t = MctsSettings::default().backup))]
    #[serde(deserialize_with = "read")]
    pub backup: Vec<UctBackup>,
    /// Games for each combination
    #[cfg_attr(feature = "clap", arg(long, default_value_t = MctsSettings::default().trees, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub trees: u64,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Default for MctsSettings {
    fn default() -> Self {
        Self {
            branching: List(vec![2, 5]),
            critical: List(vec![1.0]),
            exploration: List(vec![0.1, 1.0, 10.0]),
            iterations: List(vec![10, 100, 1000]),
            noise: None,
            evaluations: None,
            height: List(vec![50]),
            backup: vec![UctBackup::Mean],
            trees: 2000,
            compute: Compute::default(),
        }
    }
}

impl Settings for MctsSettings {
    fn check(&self) -> Result<()> {
        if self.noise.is_some() && self.evaluations.is_some() {
            return Err(Error::setting("noise", "does not go with `evaluations`"));
        }
        self.compute.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.evaluations.iter().cloned().collect()
    }
}

/// Measures UCT's move error at each budget, for every combination of the other settings.
pub fn mcts(settings: &MctsSettings, monitor: &dyn Monitor) -> Result<UctCells> {
    mcts_on(settings, &Threads, monitor)
}

/// [`mcts`], with its jobs run by `executor`.
pub fn mcts_on(
    settings: &MctsSettings,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<UctCells> {
    settings.check()?;
    let evaluations = settings.evaluations.as_deref().map(read_evaluations).transpose()?;
    let study = UctStudy {
        models: settings.models()?,
        iterations: settings.iterations.0.clone(),
        evaluations: evaluations.unwrap_or_default(),
        trees: settings.trees,
        seed: settings.compute.seed,
    };
    super::run(&settings.compute, executor, monitor, |runner| study.run(runner))
}

impl MctsSettings {
    fn models(&self) -> Result<Vec<UctModel>> {
        let noises = match &self.noise {
            Some(List(noises)) => noises.iter().copied().map(Some).collect(),
            None => vec![self.evaluations.is_none().then_some(USUAL_NOISE)],
        };
        let Self { branching, critical, exploration, height, backup, .. } = self;
        let lengths = [
            branching.0.len(),
            critical.0.len(),
            noises.len(),
            height.0.len(),
            backup.len(),
            exploration.0.len(),
        ];
        let model = |[b, rate, noise, h, kind, c]: [usize; 6]| UctModel {
            branching: branching.0[b],
            critical: critical.0[rate],
            exploration: exploration.0[c],
            noise: noises[noise],
            height: height.0[h],
            backup: backup[kind],
        };
        Ok(super::several::combinations(lengths, limits::CELLS)?.map(model).collect())
    }
}

fn read_evaluations(path: &Path) -> Result<Evaluations> {
    let refusal = |problem: String| Error::Input(format!("{}: {problem}", path.display()));
    let mut evaluations = Evaluations::default();
    for (index, row) in read_rows(path)?.iter().enumerate() {
        let outcome = |cell: &String| match &*cell.to_lowercase() {
            "won" | "win" => Some(true),
            "lost" | "loss" => Some(false),
            _ => None,
        };
        let numbers: Vec<f32> =
            row.iter().filter_map(|it| it.replace(',', ".").parse().ok()).collect();
        match (row.iter().find_map(outcome), &numbers[..]) {
            (Some(is_won), &[value @ 0.0..=1.0]) => evaluations[usize::from(is_won)].push(value),
            // A header.
            (None, []) if index == 0 => {}
            _ => {
                let row = row.join(",");
                return Err(refusal(format!(
                    "'{row:.60}' is not won or lost, with one number from 0 to 1"
                )));
            }
        }
    }
    match evaluations.iter().map(Vec::len).sum() {
        ..=MOST_EVALUATIONS => Ok(evaluations),
        _ => Err(refusal(format!("such a file holds at most {MOST_EVALUATIONS} evaluations"))),
    }
}
