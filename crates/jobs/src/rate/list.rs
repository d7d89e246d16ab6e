//! A rating list: which parts it has, and its data for programs.

use std::collections::HashSet;

use plymeter_rating::{Estimate, Player, Ratings, Score};
use plymeter_records::Skipped;
use serde::Deserialize;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::over_time::Date;
use crate::versions::Versions;

/// A part of a rating list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    /// The players, the strongest first.
    Ratings,
    /// Each player's score against each other.
    Cross,
    /// Each player's chance of being stronger than each other: the likelihood of superiority.
    #[serde(alias = "los")]
    Superiority,
    /// The matchups that the ratings fit worst.
    Misfits,
    /// The families of versions.
    Families,
    /// Each player's rating at each date, in ratings over time.
    Curves,
}

/// A column that is shown on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Column {
    /// Games won.
    Wins,
    /// Games drawn.
    Draws,
    /// Games lost.
    Losses,
    /// The share of the games that were drawn.
    DrawRate,
    /// The mean rating of the opponents.
    Opponent,
}

/// What a list shows. None of it changes a rating.
#[derive(Clone, Debug)]
pub struct Layout {
    /// CSV holds the first of these.
    pub sections: Vec<Section>,
    /// Beside the usual ones.
    pub columns: Vec<Column>,
    /// Players with fewer games are hidden.
    pub min_games: u64,
    /// Whether only the best version of each family is shown.
    pub best_versions: bool,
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
            best_versions: false,
            top: None,
            pools: None,
            decimals: None,
        }
    }
}

/// A player as a version of its family.
#[derive(Clone, Debug, serde::Serialize)]
pub struct VersionRow<'a> {
    /// The family's name.
    pub family: &'a str,
    /// Counted from 1, for the oldest.
    pub place: usize,
    /// The player's name.
    pub name: &'a str,
    /// As in the list.
    #[serde(flatten)]
    pub rating: Estimate,
    /// Its own.
    pub games: u64,
    /// Whether it is its family's best.
    pub best: bool,
}

/// Ratings, the account of the games that were left out, and the choice of what to show.
#[derive(Clone, Debug)]
pub struct RatingList {
    /// Of all the players, shown or not.
    pub ratings: Ratings,
    /// Games that could not be rated, by reason.
    pub skipped: Vec<Skipped>,
    /// Games that were dropped because they repeat another move for move.
    pub repeats: u64,
    /// The families of versions, if they were asked for.
    pub versions: Option<Versions>,
    /// The files that the games came from, in words.
    pub source: Option<String>,
    /// The dates of the first game and of the last, if those were read.
    pub dates: Option<[Date; 2]>,
    layout: Layout,
    /// The players that the layout shows, each with its index in `ratings`.
    shown: Vec<(usize, Player)>,
}

impl RatingList {
    pub(crate) fn new(ratings: Ratings, skipped: Vec<Skipped>, repeats: u64) -> Self {
        let shown = ratings.players.iter().cloned().enumerate().collect();
        let layout = Layout::default();
        Self { ratings, skipped, repeats, versions: None, source: None, dates: None, layout, shown }
    }

    /// The same ratings, shown in another way.
    pub fn with_layout(mut self, layout: Layout) -> Self {
        let choice =
            |layout: &Layout| (layout.min_games, layout.top, layout.pools, layout.best_versions);
        if choice(&layout) != choice(&self.layout) {
            let versions = self.versions.as_ref().filter(|_| layout.best_versions);
            let best: Option<HashSet<_>> = versions
                .map(|it| it.families.iter().map(|family| self.name(family.best)).collect());
            let is_best = |name: &str| best.as_ref().is_none_or(|best| best.contains(name));
            let ranked =
                self.ratings.ranked(|it| it.games >= layout.min_games && is_best(&it.name));
            let pools = ranked.chunk_by(|a, b| a.1.pool == b.1.pool);
            self.shown = pools
                .take(layout.pools.unwrap_or(usize::MAX))
                .flat_map(|pool| pool.iter().take(layout.top.unwrap_or(usize::MAX)))
                .cloned()
                .collect();
        }
        Self { layout, ..self }
    }

    /// What is shown.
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

    /// The games that could not be rated, for all reasons together.
    pub fn skipped_games(&self) -> u64 {
        self.skipped.iter().map(|skipped| skipped.games).sum()
    }

    pub(crate) fn name(&self, player: usize) -> &str {
        &self.ratings.players[player].name
    }

    /// Every player with its family: family by family, and oldest first.
    pub fn version_rows(&self) -> Vec<VersionRow<'_>> {
        let mut rows = Vec::new();
        for family in self.versions.iter().flat_map(|versions| &versions.families) {
            for (&version, place) in family.versions.iter().zip(1..) {
                let Player { name, rating, games, .. } = &self.ratings.players[version];
                let best = version == family.best;
                rows.push(VersionRow {
                    family: &family.name,
                    place,
                    name,
                    rating: *rating,
                    games: *games,
                    best,
                });
            }
        }
        rows
    }

    /// The players that are shown.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.shown.iter().map(|(_, player)| player)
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
        if let Some(versions) = &self.versions {
            map.serialize_entry("versions", &self.version_rows())?;
            map.serialize_entry("version_links", &versions.links)?;
        }
        for section in &self.layout.sections {
            match section {
                Section::Ratings | Section::Families | Section::Curves => {}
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
