//! The headers that tables use, as [`key`] spells them.

use std::str::FromStr;

use crate::text::{fold, trim};

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    First,
    Second,
    Winner,
    Loser,
    FirstScore,
    SecondScore,
    Wins,
    Draws,
    Losses,
    Games,
    Count,
    Neutral,
    Date,
    Ignore,
}

const ROLES: [(&str, Role); 14] = [
    ("first", Role::First),
    ("second", Role::Second),
    ("winner", Role::Winner),
    ("loser", Role::Loser),
    ("first-score", Role::FirstScore),
    ("second-score", Role::SecondScore),
    ("wins", Role::Wins),
    ("draws", Role::Draws),
    ("losses", Role::Losses),
    ("games", Role::Games),
    ("count", Role::Count),
    ("neutral", Role::Neutral),
    ("date", Role::Date),
    ("ignore", Role::Ignore),
];

/// The header of the column that has a role, written `ROLE=HEADER`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnName {
    pub(super) role: Role,
    pub(super) header: String,
}

impl FromStr for ColumnName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = text.split_once('=').and_then(|(word, header)| {
            let synonyms = [("result", Role::Winner), ("weight", Role::Count)];
            let (_, role) =
                ROLES.into_iter().chain(synonyms).find(|(name, _)| key(name) == key(word))?;
            Some(Self { role, header: trim(header).to_owned() }).filter(|x| !x.header.is_empty())
        });
        let roles = || ROLES.map(|(name, _)| name).join(", ");
        named.ok_or_else(|| format!("write ROLE=HEADER, where ROLE is one of {}", roles()))
    }
}

/// A header without case, spacing, and any remark in brackets, as in `Draw(-1=undef)`.
pub fn key(header: &str) -> String {
    let mut key = fold(header);
    key.truncate(key.find('(').unwrap_or(key.len()));
    key.retain(|c| c != '-' && c != '.');
    key
}

/// What tables call the two sides. Where a table has several, the earliest here is taken.
pub const SIDES: [[&str; 2]; 15] = [
    ["first", "second"],
    ["white", "black"],
    ["player1", "player2"],
    ["modela", "modelb"],
    ["left", "right"],
    ["sente", "gote"],
    ["engine1", "engine2"],
    ["先手", "後手"],
    ["home", "away"],
    ["home", "visitor"],
    ["team1", "team2"],
    ["teama", "teamb"],
    ["playera", "playerb"],
    ["enginea", "engineb"],
    ["model1", "model2"],
];
/// What may follow a side in the header of its names, as in `home_team`. A number comes last.
pub const NAME_ENDINGS: [&str; 8] =
    ["", "name", "teamname", "team", "player", "username", "engine", "id"];
/// The sides that move first, or have the like advantage.
pub const FIRST_MOVERS: [&str; 4] = ["white", "sente", "先手", "home"];

/// The side whose names stand under `header`.
pub fn side_of(header: &str) -> Option<&'static str> {
    let key = key(header);
    let names = |side: &&str| key.strip_prefix(side).is_some_and(|x| NAME_ENDINGS.contains(&x));
    SIDES.into_iter().flatten().find(names)
}

pub const WINNERS_AND_LOSERS: [[&str; 2]; 3] =
    [["winner", "loser"], ["winning", "losing"], ["勝者", "敗者"]];
pub const RESULTS: [&str; 12] = [
    "winner",
    "result",
    "outcome",
    "ftr",
    "res",
    "winnername",
    "winnerid",
    "winnercolor",
    "winnercolour",
    "勝者",
    "結果",
    "勝敗",
];
pub const SCORES: [&str; 5] = ["score", "goals", "points", "pts", "teamscore"];
/// The full-time goals in football-data.co.uk's tables.
pub const GOALS: [[&str; 2]; 2] = [["fthg", "ftag"], ["hg", "ag"]];

pub const WINS: [&str; 8] = ["wins", "win", "won", "w", "victories", "勝ち", "勝", "勝数"];
pub const LOSSES: [&str; 11] =
    ["losses", "loss", "lost", "lose", "loses", "l", "defeats", "負け", "負", "敗", "敗数"];
pub const DRAWS: [&str; 13] = [
    "draws",
    "draw",
    "ties",
    "drawn",
    "tie",
    "tied",
    "d",
    "t",
    "remis",
    "引き分け",
    "引分",
    "分",
    "winnertie",
];
/// The number of games, whether that is the sum of other columns or how often a row counts.
pub const GAMES: [&str; 11] = [
    "games",
    "played",
    "gamesplayed",
    "ngames",
    "numgames",
    "gamecount",
    "totalgames",
    "matches",
    "battles",
    "対局数",
    "局数",
];
pub const COUNTS: [&str; 6] = ["count", "counts", "weight", "weights", "frequency", "freq"];
/// These may be a number of games, and may be anything else.
pub const VAGUE_COUNTS: [&str; 4] = ["n", "times", "votes", "occurrences"];
pub const NEUTRAL: [&str; 5] =
    ["neutral", "neutralground", "neutralvenue", "neutralsite", "isneutral"];
pub const DATES: [&str; 15] = [
    "date",
    "utcdate",
    "matchdate",
    "gamedate",
    "tourneydate",
    "datetime",
    "timestamp",
    "tstamp",
    "unixtime",
    "playedat",
    "starttime",
    "createdat",
    "endtime",
    "対局日",
    "日付",
];
/// Where a table may say that a game was a walkover.
pub const ENDINGS: [&str; 2] = ["termination", "status"];
/// Likewise, where the winner and the loser have a column each.
pub const ENDINGS_BESIDE_A_LOSER: [&str; 3] = ["score", "result", "comment"];

/// Whether `header` may count some kind of draw, by a word in it.
pub fn mentions_draws(header: &str) -> bool {
    const DRAW_WORDS: [&str; 12] = [
        "draw",
        "stalemate",
        "repetition",
        "sennichite",
        "jishogi",
        "remis",
        "unentschieden",
        "bothbad",
        "千日手",
        "持将棋",
        "引",
        "무승부",
    ];
    const SHARE_WORDS: [&str; 8] = ["%", "rate", "ratio", "pct", "percent", "prob", "elo", "率"];
    let key = key(header);
    let lowercase = header.to_lowercase();
    // "tie" is also part of words such as "parties".
    let says_tie = lowercase.split(|c: char| !c.is_alphabetic()).any(|x| x == "tie" || x == "ties");
    (says_tie || DRAW_WORDS.iter().any(|word| key.contains(word)))
        && !SHARE_WORDS.iter().any(|word| lowercase.contains(word))
}

/// Whether `key` counts draws that a column of draws beside it may leave out.
pub fn is_another_draw(key: &str) -> bool {
    DRAWS[..6].contains(&key)
        || ["sennichite", "jishogi", "千日手", "持将棋", "bothbad"].contains(&key)
}
