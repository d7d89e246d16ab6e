//! The flags that choose what a rating list shows.

use clap::{Args, value_parser};
use plymeter_rating::Settings;
use plymeter_report::RatingList;
use plymeter_report::rating::{Column, Layout, Section};

use crate::{Error, Result};

/// The most players of one pool in a matrix of superiority, or in a cross-table that is printed.
const LARGEST_MATRIX: usize = 2_000;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub struct Listing {
    /// Any of ratings, cross, superiority (LOS) and misfits
    #[arg(long, value_name = "PARTS", value_delimiter = ',', default_value = "ratings")]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub show: Vec<Section>,
    /// Add any of wins, draws, losses, draw-rate and opponent
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub columns: Vec<Column>,
    /// Hide players with fewer games; their games still count
    #[arg(long, value_name = "N")]
    pub min_games: Option<u64>,
    /// Show only the first players of each pool
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub top: Option<u32>,
    /// Show the first N pools [default: 5 in a table, and all in CSV and JSON]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub pools: Option<u32>,
    /// Decimals of the ratings [default: as the intervals need]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=6))]
    pub decimals: Option<u8>,
}

impl Listing {
    pub(super) fn check(&self, settings: &Settings) -> Result<()> {
        if self.show.contains(&Section::Superiority) && settings.samples == 0 {
            return Err(Error::Usage(
                "--show superiority needs samples: leave out --samples 0".into(),
            ));
        }
        Ok(())
    }

    pub(super) fn apply(&self, list: RatingList) -> Result<RatingList> {
        let list = list.with_layout(Layout {
            sections: without_repeats(&self.show),
            columns: without_repeats(&self.columns),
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
                    "--min-games hides everyone: the most that anyone played is {most}"
                )))
            }
            Some(players) if matrix && players > LARGEST_MATRIX => Err(Error::Usage(format!(
                "a matrix holds at most {LARGEST_MATRIX} players, not {players}: lower that with --top or --min-games"
            ))),
            Some(_) => Ok(list),
        }
    }
}

fn without_repeats<T: Copy + PartialEq>(items: &[T]) -> Vec<T> {
    let new = |&(place, item): &(usize, &T)| !items[..place].contains(item);
    items.iter().enumerate().filter(new).map(|(_, &item)| item).collect()
}
