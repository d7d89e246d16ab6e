//! Families of versions, such as an engine's releases or a training run's checkpoints.

mod eras;
mod families;
mod names;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

pub use plymeter_rating::history::Links;
use plymeter_rating::history::link_versions;
use plymeter_rating::{Ratings, Settings};
use serde::Deserialize;

use crate::input::Reading;
use crate::rate::{Model, RatingList};
use crate::settings::read;
use crate::{Monitor, Result};
pub(crate) use families::Families;
use families::Lineage;

/// How versions of one player are found and related.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Versions"))]
pub struct VersionSettings {
    /// Let each version, such as Stockfish 15.1 or net-epoch120, borrow strength from its neighbours
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub link_versions: bool,
    /// File of FAMILY,NAME,… lines, where the names mislead; * stands for any text
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub families: Option<PathBuf>,
}

/// The versions of one player in a list.
#[derive(Clone, Debug)]
pub struct Family {
    /// The part that their names share, or the name that the user gave.
    pub name: String,
    /// Indexes of [`Ratings::players`], oldest first.
    pub versions: Vec<usize>,
    /// The one whose interval has the highest lower end, so that a few lucky games crown nobody.
    pub best: usize,
}

/// The families of a list.
#[derive(Clone, Debug)]
pub struct Versions {
    /// Of all the players, those with a single version too, in the order of their best.
    pub families: Vec<Family>,
    /// None unless the versions were linked.
    pub links: Option<Links>,
    /// The index of each family by its key.
    keys: HashMap<String, usize>,
}

impl Versions {
    /// The family whose key this is.
    pub(crate) fn find(&self, key: &str) -> Option<&Family> {
        self.keys.get(key).map(|&index| &self.families[index])
    }
}

/// Rates a `reading` that has its history, and finds its families.
pub(crate) fn rate_families(
    model: &Model,
    mut settings: Settings,
    reading: Reading,
    (families, is_linked): (&mut Families, bool),
    monitor: &dyn Monitor,
) -> Result<RatingList> {
    let names = reading.tally.names().to_vec();
    let lineages = families.sort(&names, &reading.history);
    if let unknown @ [_, ..] = &families.unknown(&names)[..] {
        monitor.note(&format!(
            "no game has these names from `families`: \"{}\"",
            unknown.join("\", \"")
        ));
    }
    let chains: Vec<_> = lineages.values().map(|lineage| lineage.members.clone()).collect();
    let mut links = None;
    if is_linked && chains.len() == names.len() {
        monitor.note("no two names look like versions of one player; `families` can say which are");
    } else if is_linked {
        let advantage = Model::advantage_in(settings.advantage, &reading);
        let progress = |done, total| monitor.progress("Linking versions", done, total);
        links = Some(link_versions(&names, &reading.history, &chains, advantage, &progress)?);
    }
    model.drop_absent_priors(&mut settings, &reading.tally, monitor);
    let given = settings.relations.len();
    settings.relations.extend(links.iter().flat_map(|links| links.relations.clone()));
    let mut list = model.rate_as(settings, reading, monitor)?;
    list.ratings.settings.relations.truncate(given);
    list.versions = Some(in_list(lineages, &names, &list.ratings, links));
    Ok(list)
}

fn in_list(
    lineages: BTreeMap<String, Lineage>,
    names: &[String],
    Ratings { players, .. }: &Ratings,
    links: Option<Links>,
) -> Versions {
    let indexes: HashMap<_, _> =
        players.iter().zip(0..).map(|(it, index)| (&it.name, index)).collect();
    // Ratings in different pools cannot be compared, so the larger pool goes first.
    let merit = |&index: &usize| {
        let (player, lowest) = (&players[index], f64::NEG_INFINITY);
        [
            -(player.pool as f64),
            player.rating.low.unwrap_or(lowest),
            player.rating.elo.unwrap_or(lowest),
        ]
    };
    let mut families = Vec::new();
    for (key, Lineage { name, members }) in lineages {
        let versions: Vec<usize> = members.iter().map(|&member| indexes[&names[member]]).collect();
        let best =
            versions.iter().copied().reduce(|a, b| if merit(&b) >= merit(&a) { b } else { a });
        families.extend(best.map(|best| (key, Family { name, versions, best })));
    }
    families.sort_by_key(|(_, family)| family.best);
    let keys = families.iter().zip(0..).map(|((key, _), index)| (key.clone(), index)).collect();
    Versions { families: families.into_iter().map(|(_, family)| family).collect(), links, keys }
}
