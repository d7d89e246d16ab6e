//! The settings that choose what a rating list shows.

use serde::Deserialize;

use super::{Column, Layout, Model, RatingList, Section};
#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::{read, within};
use crate::{Error, Result};

/// The most players of one pool in a matrix of superiority, or in a cross-table that is printed.
const LARGEST_MATRIX: usize = 2_000;
const MOST_DECIMALS: u8 = 6;

/// What a rating list shows. None of it changes a rating.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Output"))]
pub struct Listing {
    /// Any of ratings, cross, superiority (LOS), misfits, families and curves [default: ratings]
    #[cfg_attr(feature = "clap", arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = Section::from_text))]
    #[serde(deserialize_with = "read")]
    pub show: Vec<Section>,
    /// Add any of wins, draws, losses, draw-rate and opponent
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = Column::from_text))]
    #[serde(deserialize_with = "read")]
    pub columns: Vec<Column>,
    /// Hide players with fewer games; their games still count
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub min_games: Option<u64>,
    /// List only the best version of each family; implies --link-versions
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Versions"))]
    #[serde(deserialize_with = "read")]
    pub best_versions: bool,
    /// Show only the first players of each pool
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub top: Option<u32>,
    /// Show the first N pools [default: 5 in a table, and all in CSV and JSON]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub pools: Option<u32>,
    /// Decimals of the ratings [default: as the intervals need]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub decimals: Option<u8>,
}

impl Listing {
    pub(super) fn check(&self, model: &Model) -> Result<()> {
        within("top", self.top, 1..=u32::MAX)?;
        within("pools", self.pools, 1..=u32::MAX)?;
        within("decimals", self.decimals, 0..=MOST_DECIMALS)?;
        if self.show.contains(&Section::Superiority) && model.samples == Some(0) {
            return Err(Error::setting("show", "superiority needs samples: leave out `samples=0`"));
        }
        if self.best_versions && model.samples == Some(0) {
            return Err(Error::setting("best_versions", "needs samples: leave out `samples=0`"));
        }
        Ok(())
    }

    pub(super) fn apply(&self, list: RatingList) -> Result<RatingList> {
        let list = list.with_layout(Layout {
            sections: if self.show.is_empty() {
                Layout::default().sections
            } else {
                without_repeats(&self.show)
            },
            columns: without_repeats(&self.columns),
            best_versions: self.best_versions,
            min_games: self.min_games.unwrap_or(0),
            top: self.top.map(|top| top as usize),
            pools: self.pools.map(|pools| pools as usize),
            decimals: self.decimals.map(usize::from),
        });
        let matrix = self.show.contains(&Section::Superiority)
            || self.show.contains(&Section::Cross) && self.top.is_some();
        match list.shown_pools().map(<[_]>::len).max() {
            None => {
                let most =
                    list.ratings.players.iter().map(|player| player.games).max().unwrap_or(0);
                Err(Error::Input(format!(
                    "`min_games` hides everyone: the most that anyone played is {most}"
                )))
            }
            Some(players) if matrix && players > LARGEST_MATRIX => Err(Error::Usage(format!(
                "a matrix holds at most {LARGEST_MATRIX} players, not {players}: lower that with `top` or `min_games`"
            ))),
            Some(_) => Ok(list),
        }
    }
}

fn without_repeats<T: Copy + PartialEq>(items: &[T]) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(item) {
            distinct.push(*item);
        }
    }
    distinct
}
