//! Comparing two players.

use std::path::PathBuf;

use plymeter_rating::{Estimate, HeadToHead, expected_score};
use serde::{Deserialize, Serialize};

use crate::input::Input;
use crate::rate::{Model, RatingList};
use crate::settings::{Compute, Settings, read};
use crate::{Error, Monitor, Result};

/// The settings of [`compare`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct CompareSettings {
    /// The player to judge
    #[cfg_attr(feature = "clap", arg(value_name = "A"))]
    #[serde(deserialize_with = "read")]
    pub player: String,
    /// The player to measure it against
    #[cfg_attr(feature = "clap", arg(value_name = "B"))]
    #[serde(deserialize_with = "read")]
    pub opponent: String,
    /// How the games become ratings.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub model: Model,
    /// The games.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: Input,
    /// The seed and the threads.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub compute: Compute,
}

impl Settings for CompareSettings {
    fn check(&self) -> Result<()> {
        self.model.check()?;
        self.input.check()?;
        self.compute.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        [self.input.paths(), self.model.paths()].concat()
    }
}

/// Reads the games, rates all their players, and compares two of them.
pub fn compare(settings: &CompareSettings, monitor: &dyn Monitor) -> Result<Comparison> {
    settings.check()?;
    let CompareSettings { player, opponent, model, input, compute } = settings;
    let aliases = input.all_aliases()?;
    let rating = model.settings(&aliases, compute.seed)?;
    let [player, opponent] = [player, opponent].map(|name| aliases.main(name.trim()));
    if player == opponent {
        return Err(Error::Usage(format!("compare needs two players, but both are \"{player}\"")));
    }
    compute.run(|| {
        let reading = input.read(monitor)?;
        let tally = &reading.tally;
        let record = tally.head_to_head(tally.require(player)?, tally.require(opponent)?);
        let list = model.rate_as(rating, reading, monitor)?;
        let players = [list.ratings.find(player)?, list.ratings.find(opponent)?];
        Comparison::new(list, players, record).ok_or_else(|| {
            Error::Input(format!(
                "no chain of games links \"{player}\" to \"{opponent}\": add games between their \
                 pools, or give each pool an `anchor`"
            ))
        })
    })
}

/// How `player` stands against `opponent`, given all the games of their pool.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// The name of the player who is judged.
    pub player: String,
    /// The other's name.
    pub opponent: String,
    /// How far `player` is above `opponent`.
    pub difference: Estimate,
    /// The chance that `player` is the stronger.
    pub superiority: Option<f64>,
    /// What `player` should score, from 0 to 1, with no first-move advantage.
    pub expected_score: Option<f64>,
    /// Their own games.
    pub head_to_head: HeadToHead,
    /// The level of the interval, in percent.
    pub confidence: f64,
    /// The samples of the difference.
    #[serde(skip)]
    pub samples: Vec<f32>,
    /// Everyone's ratings.
    #[serde(skip)]
    pub list: RatingList,
}

impl Comparison {
    /// `players` are indices into the list's ratings. `None` if they are in different pools.
    fn new(
        list: RatingList,
        [player, opponent]: [usize; 2],
        head_to_head: HeadToHead,
    ) -> Option<Self> {
        let ratings = &list.ratings;
        let difference = ratings.difference(player, opponent)?;
        Some(Self {
            player: list.name(player).to_owned(),
            opponent: list.name(opponent).to_owned(),
            difference,
            superiority: ratings.superiority(player, opponent),
            expected_score: difference.elo.map(expected_score),
            head_to_head,
            confidence: ratings.settings.confidence,
            samples: ratings.lead_samples(player, opponent),
            list,
        })
    }
}
