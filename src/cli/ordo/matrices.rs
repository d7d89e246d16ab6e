//! Ordo's files about pairs and groups of players.

use std::fmt::Write;

use plymeter_rating::Score;
use plymeter_report::printable;

use super::table::quoted;
use crate::ordo::{OrdoList, OrdoPlayer};
use crate::{Error, Result};

/// A matrix takes time and room in the square of the players.
const MOST_IN_A_MATRIX: usize = 5000;

pub fn groups(list: &OrdoList) -> String {
    if list.is_well_connected {
        return "Group connectivity: **PASSED**\nAll players are connected into only one group.\n"
            .into();
    }
    let mut players: Vec<_> = list.players.iter().collect();
    players.sort_by_key(|player| player.pool);
    let mut text = "Group connectivity: **FAILED**\n".to_owned();
    for pool in players.chunk_by(|a, b| a.pool == b.pool) {
        let _ = writeln!(text, "\nGroup {}", pool[0].pool);
        text.extend(pool.iter().map(|player| format!(" | {}\n", printable(&player.name))));
    }
    text
}

/// The lower half: the error of each player's lead over each that is below it.
pub fn errors(list: &OrdoList) -> Result<String> {
    matrix(list, |row, column| {
        (column < row).then(|| {
            Some(list.error_factor * list.players[row].deviation_from(&list.players[column])?)
        })
    })
}

pub fn superiorities(list: &OrdoList) -> Result<String> {
    matrix(list, |row, column| {
        Some(
            list.players[row]
                .superiority(&list.players[column])
                .filter(|_| row != column)
                .map(|it| 100.0 * it),
        )
    })
}

/// `cell` gives None where a row ends, and then None for a cell that is empty.
fn matrix(list: &OrdoList, cell: impl Fn(usize, usize) -> Option<Option<f64>>) -> Result<String> {
    let players = list.players.len();
    if players > MOST_IN_A_MATRIX {
        return Err(Error::Input(format!(
            "a matrix has at most {MOST_IN_A_MATRIX} players, and these games have {players}"
        )));
    }
    let mut text = "\"N\",\"NAME\"".to_owned();
    text.extend((0..players).map(|column| format!(",{column}")));
    for (row, player) in list.players.iter().enumerate() {
        let _ = write!(text, "\n{row},{}", quoted(&format!("{:>21}", player.name)));
        for value in (0..players).map_while(|column| cell(row, column)) {
            text.push(',');
            text.extend(value.map(|value| format!("{value:.1}")));
        }
    }
    Ok(text + "\n")
}

pub fn head_to_head(list: &OrdoList, decimals: usize) -> String {
    let longest = |text: &dyn Fn(&OrdoPlayer) -> String| {
        list.players.iter().map(|it| text(it).chars().count()).max().unwrap_or(0)
    };
    let rank_width = list.players.len().to_string().len();
    let name_width = longest(&|player| player.name.clone());
    let rating_width = longest(&|player| format!("{:.decimals$}", player.rating));
    let (indent, width) = (" ".repeat(rank_width + 2), name_width + 1 + rating_width);
    let percent = |score: Score| 100.0 * score.points() / score.games() as f64;
    let mut text = "Head to head statistics:\n".to_owned();
    for (rank, player) in (1..).zip(&list.players) {
        let (name, total @ Score { wins, draws, losses }) = (printable(&player.name), player.score);
        let _ = writeln!(
            text,
            "\n{rank:>rank_width$}) {name:<name_width$} {:>rating_width$.decimals$} : {:>6} (+{wins},={draws},-{losses}), {:>5.1} %\n",
            player.rating,
            total.games(),
            percent(total)
        );
        let [of_wins, of_draws, of_losses] =
            [wins, draws, losses].map(|count| count.to_string().len() + 1);
        let (of_lead, of_deviation) = (6 + decimals, 4 + decimals);
        let errors = list.advantage.1.map(|_| format!(", {:>of_deviation$}, CFS (%)", "SD"));
        let _ = writeln!(
            text,
            "{indent}{:<width$} :  games ({:>of_wins$},{:>of_draws$},{:>of_losses$}),   (%) : {:>of_lead$}{}",
            "vs.",
            "+",
            "=",
            "-",
            "Diff",
            errors.unwrap_or_default()
        );
        for (&place, &score) in &player.opponents {
            let opponent = &list.players[place];
            let _ = write!(
                text,
                "{indent}{:<width$} : {:>6} ({:>of_wins$},{:>of_draws$},{:>of_losses$}), {:>5.1} : {:>+of_lead$.decimals$}",
                printable(&opponent.name),
                score.games(),
                score.wins,
                score.draws,
                score.losses,
                percent(score),
                player.rating - opponent.rating
            );
            if let Some((deviation, chance)) =
                player.deviation_from(opponent).zip(player.superiority(opponent))
            {
                let _ =
                    write!(text, ", {deviation:>of_deviation$.decimals$}, {:>6.1}", 100.0 * chance);
            }
            text.push('\n');
        }
    }
    text + "\n"
}
