//! Results written as codes, such as 1/0.5/0 and H/D/A.
//!
//! One code can mean different things: `0` is a loss beside `0.5`, and a draw beside `-1`. So the
//! codes of a whole column are decided together, from its first rows.

use std::collections::BTreeSet;
use std::str::FromStr;

use plymeter_rating::Outcome;

use super::cells::readings;
use crate::text::fold;

/// How a column writes a win, a draw and a loss of the first name: `WIN,DRAW,LOSS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultCodes([String; 3]);

impl FromStr for ResultCodes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let codes: Vec<_> = text.split(',').map(code).collect();
        match <[String; 3]>::try_from(codes) {
            Ok([win, draw, loss])
                if !win.is_empty()
                    && !loss.is_empty()
                    && win != loss
                    && draw != win
                    && draw != loss =>
            {
                Ok(Self([win, draw, loss]))
            }
            _ => Err(
                "write three different codes as WIN,DRAW,LOSS, such as 1,0,-1; DRAW may be empty",
            ),
        }
    }
}

impl ResultCodes {
    pub(super) fn outcome(&self, code: &str) -> Option<Outcome> {
        let index = self.0.iter().position(|known| known == code && !code.is_empty())?;
        Some([Outcome::Win, Outcome::Draw, Outcome::Loss][index])
    }
}

/// A cell in the one spelling that codes are compared in.
pub fn code(cell: &str) -> String {
    match (cell.trim(), readings(cell)) {
        ("½" | "1/2", _) => "0.5".into(),
        // Adding zero takes the sign from -0.
        (_, [Some(number), None]) => (number + 0.0).to_string(),
        _ => fold(cell),
    }
}

/// What a column of results may use, in the order in which they are tried.
const USUAL: [[&str; 3]; 11] = [
    ["1", "0.5", "0"],
    ["1", "0", "-1"],
    ["1", "x", "2"],
    ["w", "d", "l"],
    ["w", "t", "l"],
    ["win", "", "loss"],
    ["win", "", "lose"],
    ["won", "", "lost"],
    ["勝ち", "", "負け"],
    ["勝", "分", "負"],
    ["○", "△", "●"],
];
const HOME_AND_AWAY: [&str; 3] = ["h", "d", "a"];

pub fn is_code(code: &str) -> bool {
    !code.is_empty()
        && (code == "b" || USUAL.iter().chain([&HOME_AND_AWAY]).any(|x| x.contains(&code)))
}

/// The codes that have a meaning for all that were `seen`. `sides` are those of the two columns of
/// names, and `names_a_winner` tells whether the header asks who won, and not what the result was.
pub fn fitting(
    seen: &BTreeSet<String>,
    sides: [Option<&str>; 2],
    names_a_winner: bool,
) -> Option<ResultCodes> {
    let initials = match sides.map(initial) {
        [Some(first), Some(second)] => Some([first, "d", second]),
        _ => seen.contains("h").then_some(HOME_AND_AWAY),
    };
    let mut candidates: Vec<_> = initials.into_iter().chain(USUAL).collect();
    // Winners are numbered from 0 as often as from 1, so there a 0 may be either side, or a draw.
    if names_a_winner && !seen.contains("0.5") {
        candidates.retain(|codes| !codes.contains(&"0"));
        candidates.push(["1", "", "-1"]);
    }
    let fits = |codes: &[&str; 3]| seen.iter().all(|code| codes.contains(&code.as_str()));
    candidates.into_iter().find(fits).map(|codes| ResultCodes(codes.map(str::to_owned)))
}

fn initial(side: Option<&str>) -> Option<&'static str> {
    Some(match side? {
        "white" => "w",
        "home" => "h",
        "away" | "visitor" | "modela" | "playera" | "teama" | "enginea" => "a",
        "black" | "modelb" | "playerb" | "teamb" | "engineb" => "b",
        _ => return None,
    })
}
