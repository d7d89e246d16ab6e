/// Why there are no ratings.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The tally has no games.
    #[error("there are no games to rate")]
    NoGames,
    /// An anchor, a relation or a look-up names someone who has no games.
    #[error("no rated player is called \"{name}\"; the closest is \"{closest}\"")]
    UnknownPlayer {
        /// The name as it was given.
        name: String,
        /// The known name that is most like it.
        closest: String,
    },
    /// Games were added with an id that [`Tally::player`](crate::Tally::player) did not give.
    #[error("the tally has games of player {0}, but no such player: take ids from Tally::player")]
    UnknownId(u32),
    /// A setting is out of range, or contradicts another.
    #[error("{0}")]
    Settings(String),
    /// How many there are; see [`limits::PLAYERS`](crate::limits::PLAYERS).
    #[error("{0} players are more than the limit of {limit}", limit = crate::limits::PLAYERS)]
    TooManyPlayers(usize),
    /// Any advantage fits as well as any other, once the ratings shift to suit it.
    #[error(
        "these games cannot tell a first-move advantage from the ratings: that needs players who \
         meet from both sides, in records that say who moved first. Give `advantage` a number, or \
         leave it out"
    )]
    AdvantageUnknown,
    /// By maximum likelihood, a larger advantage always fits better.
    #[error(
        "the first-move advantage is infinite: nothing in these games limits how much the {side} \
         player gains. Give `advantage` a number, or leave it out",
        side = if *.favours_first { "first" } else { "second" }
    )]
    AdvantageInfinite {
        /// Whether it is the first player who gains.
        favours_first: bool,
    },
    /// The solver ran out of steps. No input is known to cause this.
    #[error(
        "the solver did not reach the ratings. That is a fault of plymeter and not of the games: \
         please report it, with the input"
    )]
    NotConverged,
    /// The [`Progress`](crate::Progress) callback asked to stop.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn unknown_player<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let wanted = name.to_lowercase();
        let likeness = |other: &str| strsim::jaro_winkler(&wanted, &other.to_lowercase());
        let closest =
            known.map(|other| (likeness(other), other)).max_by(|a, b| a.0.total_cmp(&b.0));
        Self::UnknownPlayer { name: name.into(), closest: closest.unwrap_or_default().1.into() }
    }
}
