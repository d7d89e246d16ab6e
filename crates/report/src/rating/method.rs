//! The sentences under a list, which say what its numbers mean.

use plymeter_rating::{Advantage, Anchor, Estimate, Method, Reference};

use super::{RatingList, decimals_for};
use crate::number::{count, counted, fixed, margins};

/// More anchors than this are counted, not named.
const NAMED_ANCHORS: usize = 4;

impl RatingList {
    /// What was counted, what the ratings are measured from, and how the intervals were found.
    pub fn method(&self) -> Vec<String> {
        let lines = [
            Some(self.account()),
            Some(self.reference()),
            self.advantage(),
            self.intervals(),
            self.unranked(),
        ];
        lines.into_iter().flatten().collect()
    }

    pub(crate) fn account(&self) -> String {
        let ratings = &self.ratings;
        let players = counted(ratings.players.len() as u64, "player");
        let mut text = format!("{} of {players}", counted(ratings.games, "game"));
        if ratings.pools.len() > 1 {
            text += &format!(
                " in {} pools that never met, each on its own scale",
                count(ratings.pools.len() as u64)
            );
        }
        let hidden = (ratings.players.len() - self.shown().len()) as u64;
        let extras = [
            (ratings.pairs, "game pair", ""),
            (self.repeats, "repeat", " dropped"),
            (self.skipped_games(), "game", " skipped"),
            (hidden, "player", " not shown"),
        ];
        for (number, noun, fate) in extras.into_iter().filter(|extra| extra.0 > 0) {
            text += &format!("; {}{fate}", counted(number, noun));
        }
        text + "."
    }

    pub(crate) fn reference(&self) -> String {
        let (settings, pools) = (&self.ratings.settings, &self.ratings.pools);
        let anchor = |Anchor { name, elo, deviation }: &Anchor| match deviation {
            0.0 => format!("{name} = {elo}"),
            _ => format!("{name} = {elo} ± {deviation}"),
        };
        let anchors = match &settings.anchors[..] {
            few if few.len() <= NAMED_ANCHORS => {
                few.iter().map(anchor).collect::<Vec<_>>().join(", ")
            }
            many => counted(many.len() as u64, "anchor"),
        };
        let mean = settings.mean;
        let mut text =
            match (pools.iter().position(|pool| pool.reference == Reference::Anchors), pools.len())
            {
                (None, 1) => format!("Reference: the mean rating is {mean}"),
                (None, _) => format!("Reference: each pool's mean rating is {mean}"),
                (Some(_), 1) => format!("Reference: {anchors}"),
                (Some(pool), _) => format!(
                    "Reference: {anchors} in pool {}; elsewhere the mean is {mean}",
                    pool + 1
                ),
            };
        if !settings.relations.is_empty() {
            text += &format!(", with {}", counted(settings.relations.len() as u64, "relation"));
        }
        text + "."
    }

    pub(super) fn advantage(&self) -> Option<String> {
        let estimate @ Estimate { elo, low, high } = self.ratings.advantage?;
        let (elo, decimals) = (elo?, decimals_for([estimate].into_iter()));
        let value = match self.ratings.settings.advantage {
            Advantage::Fixed(elo) => format!("{elo} Elo, as given"),
            _ if self.ratings.settings.samples == 0 => format!("{} Elo", fixed(elo, 1)),
            _ => format!("{} Elo ({})", fixed(elo, decimals), margins(elo, low, high, decimals)),
        };
        Some(format!("Moving first is worth {value}."))
    }

    pub(super) fn intervals(&self) -> Option<String> {
        let settings = &self.ratings.settings;
        let samples = count(settings.samples as u64);
        let method = match settings.method {
            Method::Bayes => "Bayesian bootstrap",
            Method::Bootstrap => "plain bootstrap",
        };
        (settings.samples > 0).then(|| format!("Intervals are from {samples} {method} samples."))
    }

    fn unranked(&self) -> Option<String> {
        let unranked = self.shown().iter().filter(|(_, player)| player.rank.is_none()).count();
        let who = match unranked {
            0 => return None,
            1 => "1 player has".to_owned(),
            _ => format!("{} players have", count(unranked as u64)),
        };
        let limits = if self.ratings.settings.samples > 0 { "; > and < give a limit" } else { "" };
        Some(format!(
            "{who} no finite rating: every game that links them to the rest went one way{limits}."
        ))
    }
}
