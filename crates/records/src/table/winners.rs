//! What the cell of a `winner` or `result` column says.

use std::collections::BTreeSet;

use plymeter_rating::Outcome;

use super::cells::readings;
use super::codes::{self, ResultCodes, code};
use super::headers::{key, side_of};
use crate::error::quoted;
use crate::limits::SURVEYED_ROWS;
use crate::names::{Notation, Spellings};
use crate::text::{Origin, decode, fold};
use crate::unplayed::is_unplayed;
use crate::{Reason, Settings, pgn};

/// The first name's outcome.
pub type Verdict = Result<Outcome, Reason>;

/// A column that shows no code in so many rows is taken to have none.
const ROWS_WITHOUT_CODES: usize = 200;
/// The most spellings that a survey remembers.
const MOST_SPELLINGS: usize = 200;

/// Cells that are worth knowing at once, even if the first rows lack them.
const USUAL: [&str; 10] =
    ["1-0", "0-1", "1/2-1/2", "tie", "draw", "tie (bothbad)", "both_bad", "", "*", "?"];
const DRAWS: [&str; 11] = [
    "tie",
    "draw",
    "tie(bothbad)",
    "bothbad",
    "tied",
    "drawn",
    "remis",
    "=",
    "引き分け",
    "千日手",
    "持将棋",
];
const NO_RESULTS: [&str; 9] = ["", "*", "?", "-", "na", "n/a", "nan", "null", "中断"];

pub struct Winners {
    /// Those of the two columns of names.
    headers: [String; 2],
    sides: [Option<&'static str>; 2],
    /// What the usual cells mean.
    labels: Spellings<Verdict>,
    /// Where there are codes, a cell is a code even if a player has that name.
    codes: Option<ResultCodes>,
    /// Whether `0-0` is a draw without goals. In chess it means that both players lost.
    counts_goals: bool,
}

impl Winners {
    pub fn new(headers: [&str; 2], settings: &Settings) -> Self {
        let sides = headers.map(side_of);
        Self {
            headers: headers.map(str::to_owned),
            sides,
            labels: Spellings::new(),
            codes: settings.result_codes.clone(),
            counts_goals: matches!(sides[0], Some("home" | "away" | "team1" | "teama")),
        }
    }

    /// Whether the names are those of chess or shogi, where a game has no goals.
    pub fn is_board_game(&self) -> bool {
        matches!(self.sides[0], Some("white" | "black" | "sente" | "先手"))
    }

    pub fn are_engines(&self) -> bool {
        matches!(self.sides[0], Some("engine1" | "enginea"))
    }

    /// Learns how the column under `header` is written from its first `rows`, each a cell of it
    /// with the row's two names.
    pub fn survey<C: AsRef<[u8]>>(&mut self, header: &str, rows: impl Iterator<Item = [C; 3]>) {
        // Cells that were no name in their row, and the codes among all cells.
        let (mut strangers, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let (mut spellings, mut filled, mut has_names) = (Spellings::new(), 0, false);
        for row in rows.take(SURVEYED_ROWS) {
            let [cell, first, second] = row.each_ref().map(|cell| cell.as_ref().trim_ascii());
            filled += usize::from(!cell.is_empty());
            if has_names && self.codes.is_none() || seen.is_empty() && filled > ROWS_WITHOUT_CODES {
                break;
            }
            let is_code = spellings.get(cell, Notation::Table).unwrap_or_else(|| {
                let code = code(&decode(cell, Origin::Anywhere));
                let is_code = codes::is_code(&code);
                seen.extend(is_code.then_some(code));
                spellings.insert(cell, Notation::Table, is_code);
                is_code
            });
            if cell == first || cell == second {
                has_names |= !is_code && !cell.is_empty();
            } else if strangers.len() < MOST_SPELLINGS && !strangers.contains(cell) {
                strangers.insert(cell.to_vec());
            }
        }
        let texts: Vec<_> = strangers.iter().map(|cell| decode(cell, Origin::Anywhere)).collect();
        let has_goals = |score: [f64; 2]| score[0] + score[1] > 1.0;
        self.counts_goals |= texts.iter().filter_map(|text| score_line(text)).any(has_goals);
        if self.codes.is_none() && !has_names {
            let strange: BTreeSet<_> = texts.iter().map(|text| code(text)).collect();
            self.codes = self.choose_codes(header, &seen, &strange);
        }
        let headers = self.headers.clone();
        let lowercase = headers.each_ref().map(|header| header.to_lowercase());
        let usual = USUAL.into_iter().chain(headers.iter().chain(&lowercase).map(String::as_str));
        for cell in usual.map(str::as_bytes).chain(strangers.iter().map(Vec::as_slice)) {
            if let Some(verdict) = self.meaning(cell) {
                self.labels.insert(cell, Notation::Table, verdict);
            }
        }
    }

    fn choose_codes(
        &self,
        header: &str,
        seen: &BTreeSet<String>,
        strange: &BTreeSet<String>,
    ) -> Option<ResultCodes> {
        let names_a_winner =
            ["winner", "wonby", "勝者"].iter().any(|word| key(header).contains(word));
        let codes = codes::fitting(seen, self.sides, names_a_winner)?;
        // If every winner is also a name in its row, then these may be names, such as A and B.
        let is_decisive = |code: &String| codes.outcome(code).is_some_and(|x| x != Outcome::Draw);
        let are_codes =
            strange.iter().any(is_decisive) || !seen.is_empty() && seen.is_subset(strange);
        are_codes.then_some(codes)
    }

    /// An error completes the sentence "The cell …".
    #[inline(always)]
    pub fn verdict(&self, cell: &[u8], names: [&[u8]; 2]) -> Result<Verdict, String> {
        let by_label = match self.labels.get(cell, Notation::Table) {
            Some(verdict) if verdict.is_err() || self.codes.is_some() => return Ok(verdict),
            None if self.codes.is_some() => return self.rare_verdict(cell, names),
            verdict => verdict.and_then(Result::ok),
        };
        let by_name = names.iter().position(|&name| name == cell);
        match (by_label, by_name.map(|side| [Outcome::Win, Outcome::Loss][side])) {
            (Some(label), Some(name)) if label != name && names[0] != names[1] => {
                Err("is both a player's name and a result; rename the player".into())
            }
            (Some(outcome), _) | (_, Some(outcome)) => Ok(Ok(outcome)),
            (None, None) => self.rare_verdict(cell, names),
        }
    }

    #[cold]
    fn rare_verdict(&self, cell: &[u8], names: [&[u8]; 2]) -> Result<Verdict, String> {
        let folded = |text: &[u8]| fold(&decode(text, Origin::Anywhere));
        let word = folded(cell);
        let by_name = winner(names.map(|name| folded(name) == word)).map(Ok);
        let verdict = match self.codes {
            Some(_) => self.meaning(cell).or(by_name),
            None => by_name.or_else(|| self.meaning(cell)),
        };
        match verdict {
            Some(verdict) => Ok(verdict),
            // The row is skipped for its name, whoever won.
            None if names.contains(&&b""[..]) => Ok(Err(Reason::NoResult)),
            None => Err(self.problem(cell)),
        }
    }

    /// What `cell` means in any row.
    fn meaning(&self, cell: &[u8]) -> Option<Verdict> {
        let text = decode(cell, Origin::Anywhere);
        let by_code = self.codes.as_ref().and_then(|codes| codes.outcome(&code(&text)));
        let word = fold(&text);
        if let Some(outcome) =
            by_code.or_else(|| self.side_named(&word)).or_else(|| pgn::outcome(cell))
        {
            Some(Ok(outcome))
        } else if DRAWS.contains(&word.as_str()) {
            Some(Ok(Outcome::Draw))
        } else if NO_RESULTS.contains(&word.as_str()) {
            Some(Err(Reason::NoResult))
        } else if is_unplayed(text.as_bytes()) {
            Some(Err(Reason::Unplayed))
        } else {
            let score = score_line(&text).filter(|&score| !are_match_points(score))?;
            Some(by_score(score, self.counts_goals))
        }
    }

    /// The outcome by a word such as `White`, `home team win` or `先手勝ち`.
    fn side_named(&self, word: &str) -> Option<Outcome> {
        let endings = ["wins", "win", "won", "の勝ち", "勝ち", "勝"];
        let bare = endings.iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
        let names = |header: &String, side: Option<&str>| {
            let others: &[&str] = match side {
                // In shogi, Black moves first.
                Some("sente" | "先手") => &["sente", "先手", "black", "▲", "☗"],
                Some("gote" | "後手") => &["gote", "後手", "white", "☖"],
                _ => &[],
            };
            fold(header) == word
                || key(header) == bare
                || side.is_some() && side_of(bare) == side
                || others.contains(&bare)
        };
        winner(
            [0, 1].map(|index| !word.is_empty() && names(&self.headers[index], self.sides[index])),
        )
    }

    fn problem(&self, cell: &[u8]) -> String {
        let text = decode(cell, Origin::Anywhere);
        if score_line(&text).is_some() {
            return MATCH_POINTS.into();
        }
        let example = match code(&text).as_str() {
            "white" | "black" => "white,draw,black",
            "-1" | "0" | "1" => "1,0,-1",
            "2" => "1,0,2",
            _ => "H,D,A",
        };
        let flag = format!(
            "give the codes for the first name's win, draw and loss, as in `input_results` {example}"
        );
        if codes::is_code(&code(&text)) {
            return format!("could mean more than one result in this column: {flag}");
        }
        let [first, second] = self.headers.each_ref().map(|header| quoted(header));
        format!(
            "names no winner: write {first}, {second}, a player's name, draw, or a score such as \
             1-0. Or {flag}"
        )
    }
}

pub const MATCH_POINTS: &str = "looks like the points of a match, which do not tell its draws: give \
                                columns of wins, draws and losses instead";

/// The outcome if just one of the two sides is meant.
fn winner(is_meant: [bool; 2]) -> Option<Outcome> {
    match is_meant {
        [true, false] => Some(Outcome::Win),
        [false, true] => Some(Outcome::Loss),
        _ => None,
    }
}

/// The two numbers of `2-1` or `0:3`.
fn score_line(text: &str) -> Option<[f64; 2]> {
    let (first, second) = text.split_once(['-', '–', '−', ':'])?;
    let number = |text: &str| readings(text)[0].filter(|number| *number >= 0.0);
    Some([number(first)?, number(second)?])
}

/// Whether a score such as 6.5 to 3.5 is the sum of many games' points.
pub fn are_match_points([first, second]: [f64; 2]) -> bool {
    first.fract() == 0.5 && second.fract() == 0.5 && first + second > 1.0
}

#[inline]
pub fn by_score([first, second]: [f64; 2], counts_goals: bool) -> Verdict {
    if first > second {
        Ok(Outcome::Win)
    } else if first < second {
        Ok(Outcome::Loss)
    } else if first == 0.0 && !counts_goals {
        Err(Reason::NoResult)
    } else {
        Ok(Outcome::Draw)
    }
}
