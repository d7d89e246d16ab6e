/// Why there are no ratings.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("there are no games to rate")]
    NoGames,
    #[error("no rated player is called \"{name}\"; the closest is \"{closest}\"")]
    UnknownPlayer { name: String, closest: String },
    /// A setting is out of range, or contradicts another.
    #[error("{0}")]
    Settings(String),
    #[error("{0} players are more than the limit of {limit}", limit = crate::limits::PLAYERS)]
    TooManyPlayers(usize),
    #[error(
        "these games cannot tell a first-move advantage from the ratings: that needs players who \
         meet from both sides, in records that say who moved first. Give --advantage a number, or \
         leave it out"
    )]
    AdvantageUnknown,
    #[error(
        "the first-move advantage is infinite: nothing in these games limits how much the {side} \
         player gains. Give --advantage a number, or leave it out",
        side = if *.favours_first { "first" } else { "second" }
    )]
    AdvantageInfinite { favours_first: bool },
    #[error(
        "the solver did not reach the ratings. That is a fault of plymeter and not of the games: \
         please report it, with the input"
    )]
    NotConverged,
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
