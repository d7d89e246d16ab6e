//! A rating list: which parts it has, and its data for programs.

use clap::ValueEnum;
use plymeter_rating::{Player, Ratings, Score};
use plymeter_records::Skipped;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::decimals_for;
use crate::number::counted;
use crate::{Block, Report, Row, rows};

/// The pools that a table shows unless told otherwise.
const USUAL_POOLS: usize = 5;

/// A part of a rating list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Section {
    Ratings,
    Cross,
    #[value(alias = "los")]
    Superiority,
    Misfits,
}

/// A column that is shown on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Column {
    Wins,
    Draws,
    Losses,
    DrawRate,
    Opponent,
}

/// What a list shows. None of it changes a rating.
#[derive(Clone, Debug)]
pub struct Layout {
    /// CSV holds the first of these.
    pub sections: Vec<Section>,
    pub columns: Vec<Column>,
    pub min_games: u64,
    /// The most players to show of each pool.
    pub top: Option<usize>,
    /// The most pools to show. With `None`, data has them all and a table only the largest few.
    pub pools: Option<usize>,
    /// `None` suits them to the intervals.
    pub decimals: Option<usize>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            sections: vec![Section::Ratings],
            columns: Vec::new(),
            min_games: 0,
            top: None,
            pools: None,
            decimals: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct RatingList {
    pub ratings: Ratings,
    pub skipped: Vec<Skipped>,
    pub repeats: u64,
    layout: Layout,
    /// The players that the layout shows, each with its index in `ratings`.
    shown: Vec<(usize, Player)>,
    decimals: usize,
}

impl RatingList {
    pub fn new(ratings: Ratings, skipped: Vec<Skipped>, repeats: u64) -> Self {
        let shown = ratings.players.iter().cloned().enumerate().collect();
        Self { ratings, skipped, repeats, layout: Layout::default(), shown, decimals: 0 }
            .with_layout(Layout::default())
    }

    pub fn with_layout(mut self, layout: Layout) -> Self {
        let choice = |layout: &Layout| (layout.min_games, layout.top, layout.pools);
        if choice(&layout) != choice(&self.layout) {
            let ranked = self.ratings.ranked(|player| player.games >= layout.min_games);
            let pools = ranked.chunk_by(|a, b| a.1.pool == b.1.pool);
            self.shown = pools
                .take(layout.pools.unwrap_or(usize::MAX))
                .flat_map(|pool| pool.iter().take(layout.top.unwrap_or(usize::MAX)))
                .cloned()
                .collect();
        }
        let estimates = self.shown.iter().map(|(_, player)| player.rating);
        let decimals = layout.decimals.unwrap_or_else(|| decimals_for(estimates));
        Self { layout, decimals, ..self }
    }

    /// How many decimals the ratings are shown with.
    pub fn decimals(&self) -> usize {
        self.decimals
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The players that are shown, each with its index in [`Ratings::players`].
    pub fn shown(&self) -> &[(usize, Player)] {
        &self.shown
    }

    /// [`Self::shown`], pool by pool.
    pub fn shown_pools(&self) -> impl Iterator<Item = &[(usize, Player)]> {
        self.shown.chunk_by(|a, b| a.1.pool == b.1.pool)
    }

    /// Those of [`Self::shown_pools`] that a table shows.
    pub(super) fn printed_pools(&self) -> impl Iterator<Item = &[(usize, Player)]> {
        self.shown_pools().take(self.layout.pools.unwrap_or(USUAL_POOLS))
    }

    /// A sentence that counts the rest.
    pub(super) fn pools_not_printed(&self) -> Option<Block> {
        let rest: Vec<_> = self.shown_pools().skip(self.printed_pools().count()).collect();
        let players = rest.iter().map(|pool| pool.len() as u64).sum();
        let line = format!(
            "Not shown: {} with {}. --pools {} shows them, as do CSV and JSON.",
            counted(rest.len() as u64, "more pool"),
            counted(players, "player"),
            self.shown_pools().count(),
        );
        (players > 0).then(|| Block::Text(vec![line]))
    }

    pub fn skipped_games(&self) -> u64 {
        self.skipped.iter().map(|skipped| skipped.games).sum()
    }

    pub(super) fn name(&self, player: usize) -> &str {
        &self.ratings.players[player].name
    }

    fn players(&self) -> impl Iterator<Item = &Player> {
        self.shown.iter().map(|(_, player)| player)
    }
}

impl Report for RatingList {
    fn blocks(&self) -> Vec<Block> {
        let section = |section: &Section| match section {
            Section::Ratings => {
                let lines = self.method().into_iter().chain(self.superiority_meaning());
                [self.standings(), vec![Block::Text(lines.collect())]].concat()
            }
            Section::Cross => self.cross_tables(),
            Section::Superiority => self.superiority_tables(),
            Section::Misfits => self.misfit_table(),
        };
        self.layout.sections.iter().flat_map(section).collect()
    }

    fn rows(&self) -> Vec<Row> {
        match self.layout.sections.first() {
            None | Some(Section::Ratings) => rows(self.players()),
            Some(Section::Cross) => rows(self.meetings()),
            Some(Section::Superiority) => rows(self.superiorities()),
            Some(Section::Misfits) => rows(self.misfits()),
        }
    }
}

impl Serialize for RatingList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Matchup<'a> {
            first: &'a str,
            second: &'a str,
            #[serde(flatten)]
            score: Score,
        }
        let Ratings { matchups, pools, advantage, games, pairs, settings, .. } = &self.ratings;
        let mut matchups = matchups.clone();
        matchups.sort_unstable_by_key(|matchup| (matchup.first, matchup.second));
        let matchups = matchups.iter().map(|matchup| Matchup {
            first: self.name(matchup.first),
            second: self.name(matchup.second),
            score: matchup.score,
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("players", &self.players().collect::<Vec<_>>())?;
        map.serialize_entry("matchups", &matchups.collect::<Vec<_>>())?;
        map.serialize_entry("pools", pools)?;
        map.serialize_entry("advantage", advantage)?;
        map.serialize_entry("first_move", &self.ratings.first_move)?;
        map.serialize_entry("games", games)?;
        map.serialize_entry("skipped", &self.skipped_games())?;
        map.serialize_entry("skipped_by_reason", &self.skipped)?;
        map.serialize_entry("repeats", &self.repeats)?;
        map.serialize_entry("pairs", pairs)?;
        map.serialize_entry("anchors", &settings.anchors)?;
        map.serialize_entry("relations", &settings.relations)?;
        map.serialize_entry("estimate", &settings.estimate)?;
        map.serialize_entry("confidence", &settings.confidence)?;
        map.serialize_entry("samples", &settings.samples)?;
        map.serialize_entry("method", &settings.method)?;
        for section in &self.layout.sections {
            match section {
                Section::Ratings => {}
                Section::Cross => map.serialize_entry("cross", &self.meetings())?,
                Section::Superiority => {
                    map.serialize_entry("superiority", &self.superiorities())?
                }
                Section::Misfits => map.serialize_entry("misfits", &self.misfits())?,
            }
        }
        map.end()
    }
}
