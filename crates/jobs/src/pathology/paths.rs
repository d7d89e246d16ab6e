//! Real-time path-finding on a map.

use std::path::{Path, PathBuf};

use plymeter_pathology::{Executor, Map, PathStudy, Paths, Threads, limits};
use plymeter_records::read_text;
use serde::Deserialize;

use crate::settings::{Compute, List, Settings, read, within};
use crate::{Error, Monitor, Result};

/// The settings of [`paths`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct PathsSettings {
    /// A map in the Moving AI format
    #[cfg_attr(feature = "clap", arg(value_name = "MAP"))]
    #[serde(deserialize_with = "read")]
    pub map: PathBuf,
    /// Its starts and goals, in a Moving AI .scen file [default: drawn from the seed]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub scenarios: Option<PathBuf>,
    /// How many problems; a file's are taken evenly [default: 1000, or all of the file's]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub problems: Option<usize>,
    /// Moves that the agent looks ahead
    #[cfg_attr(feature = "clap", arg(long, default_value_t = PathsSettings::default().depths, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub depths: List<u32>,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Default for PathsSettings {
    fn default() -> Self {
        Self {
            map: PathBuf::new(),
            scenarios: None,
            problems: None,
            depths: (1..=10).collect(),
            compute: Compute::default(),
        }
    }
}

impl Settings for PathsSettings {
    fn check(&self) -> Result<()> {
        within("problems", self.problems, limits::PROBLEMS)?;
        self.compute.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.scenarios.iter().chain([&self.map]).cloned().collect()
    }
}

/// Measures the first move's error at each depth, and how far a learning agent walks.
pub fn paths(settings: &PathsSettings, monitor: &dyn Monitor) -> Result<Paths> {
    paths_on(settings, &Threads, monitor)
}

/// The same, with its problems solved by an `executor`.
pub fn paths_on(
    settings: &PathsSettings,
    executor: &dyn Executor,
    monitor: &dyn Monitor,
) -> Result<Paths> {
    settings.check()?;
    let (path, seed) = (&settings.map, settings.compute.seed);
    let map = Map::parse(&read_text(path)?).map_err(in_file(path))?;
    let problems = match &settings.scenarios {
        None => {
            map.draw_problems(settings.problems.unwrap_or(1000), seed).map_err(in_file(path))?
        }
        Some(path) => {
            let all = map.parse_scenarios(&read_text(path)?).map_err(in_file(path))?;
            // Such files go from the shortest problems to the longest.
            let count = settings.problems.map_or(all.len(), |count| count.min(all.len()));
            (0..count).map(|index| all[index * all.len() / count]).collect()
        }
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let study = PathStudy { name, map, problems, depths: settings.depths.0.clone(), seed };
    super::run(&settings.compute, executor, monitor, |runner| study.run(runner))
}

fn in_file(path: &Path) -> impl Fn(plymeter_pathology::Error) -> Error {
    move |problem| Error::Input(format!("{}: {problem}", path.display()))
}
