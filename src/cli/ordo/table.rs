//! Ordo's list, as text and as CSV.

use super::Ordo;
use crate::ordo::{OrdoList, OrdoPlayer};

/// Each column's title and least width, by its number.
pub const COLUMNS: [(&str, usize); 15] = [
    ("PLAYER", 0),
    ("RATING", 6),
    ("ERROR", 6),
    ("POINTS", 7),
    ("PLAYED", 7),
    ("(%)", 5),
    ("CFS(%)", 7),
    ("W", 4),
    ("D", 4),
    ("L", 4),
    ("D(%)", 5),
    ("OppAvg", 7),
    ("OppErr", 7),
    ("OppN", 5),
    ("OppDiv", 7),
];
const PLAYER: u8 = 0;
const ERROR: u8 = 2;
const SUPERIORITY: u8 = 6;
/// A longer name pushes its row out of line.
const WIDEST_NAME: usize = 50;

struct Row<'a> {
    player: &'a OrdoPlayer,
    /// An older version has that of the row before, and the text does not show it.
    rank: usize,
    next: Option<&'a OrdoPlayer>,
}

pub struct Layout<'a> {
    list: &'a OrdoList,
    rows: Vec<Row<'a>>,
    columns: Vec<u8>,
    pub decimals: usize,
    percent_decimals: usize,
}

/// The two layouts round some figures differently.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Text,
    Csv,
}

impl<'a> Layout<'a> {
    pub fn new(switches: &Ordo, list: &'a OrdoList) -> Self {
        let (mut rows, mut rank) = (Vec::<Row>::new(), 0);
        for player in
            list.players.iter().filter(|player| player.score.games() >= switches.threshold)
        {
            if player.is_older_version && switches.remove_older {
                continue;
            }
            rank += usize::from(!player.is_older_version);
            if let Some(above) = rows.last_mut() {
                above.next = Some(player);
            }
            rows.push(Row { player, rank, next: None });
        }
        let mut columns = switches.columns.clone();
        if switches.cfs_show && !columns.contains(&SUPERIORITY) {
            columns.push(SUPERIORITY);
        }
        let [decimals, percent_decimals] =
            [0, 1].map(|place| switches.decimals.get(place).map_or(1, |&it| it.into()));
        Self { list, rows, columns, decimals, percent_decimals }
    }

    pub fn text(&self) -> String {
        let OrdoList {
            advantage: (advantage, advantage_error),
            draw_rate: (draws, draws_error),
            ..
        } = *self.list;
        let mut lines = vec![String::new(); 1 + self.rows.len()];
        for &column in
            self.columns.iter().filter(|&&column| column != ERROR || advantage_error.is_some())
        {
            let cells = if column == PLAYER { self.names() } else { self.figures(column) };
            for (line, cell) in lines.iter_mut().zip(cells) {
                line.push_str(&cell);
            }
        }
        let plus_or_minus =
            |error: Option<f64>| error.map_or(String::new(), |error| format!(" +/- {error:.2}"));
        format!(
            "\n{}\n\nWhite advantage = {advantage:.2}{}\nDraw rate (equal opponents) = {:.2} %{}\n\n",
            lines.join("\n"),
            plus_or_minus(advantage_error),
            100.0 * draws,
            plus_or_minus(draws_error.map(|error| 100.0 * error))
        )
    }

    /// The first column, with its title. A mark says that a rating is only a limit.
    fn names(&self) -> Vec<String> {
        let title = COLUMNS[usize::from(PLAYER)].0;
        let longest = self.rows.iter().map(|row| row.player.name.chars().count()).max();
        let width = longest.unwrap_or(0).clamp(title.len(), WIDEST_NAME) + 1;
        let mut cells = vec![format!("   # {title:<width$}   :")];
        for Row { player, rank, .. } in &self.rows {
            let rank = if player.is_older_version { String::new() } else { rank.to_string() };
            let mark = match player.score.games() {
                // With errors Ordo lists no such player, and callers that split rows expect no mark.
                _ if self.list.advantage.1.is_some() => ' ',
                _ if player.has_prior || !self.list.is_well_connected => ' ',
                games if games == player.score.wins => '>',
                games if games == player.score.losses => '<',
                _ => ' ',
            };
            cells.push(format!(
                "{rank:>4} {:<width$} {mark} :",
                plymeter_report::printable(&player.name)
            ));
        }
        cells
    }

    /// Any other column, with its title.
    fn figures(&self, column: u8) -> Vec<String> {
        let (title, least) = COLUMNS[usize::from(column)];
        let none = if column == SUPERIORITY { "---" } else { "----" };
        let figures = self
            .rows
            .iter()
            .map(|row| self.figure(row, column, Medium::Text).unwrap_or(none.into()));
        let cells: Vec<_> = [title.to_owned()].into_iter().chain(figures).collect();
        let width = cells.iter().map(|cell| cell.len() + 1).fold(least, usize::max);
        cells.iter().map(|cell| format!(" {cell:>width$}")).collect()
    }

    pub fn csv(&self) -> String {
        let title = |&column: &u8| {
            let title = quoted(COLUMNS[usize::from(column)].0);
            if column == PLAYER { format!("\"#\",{title}") } else { title }
        };
        let mut text = self.columns.iter().map(title).collect::<Vec<_>>().join(",") + "\n";
        for row in &self.rows {
            let cell = |&column: &u8| match column {
                PLAYER => format!("{},{}", row.rank, quoted(&row.player.name)),
                _ => self.figure(row, column, Medium::Csv).unwrap_or("\"-\"".into()),
            };
            text += &(self.columns.iter().map(cell).collect::<Vec<_>>().join(",") + "\n");
        }
        text
    }

    fn figure(&self, Row { player, next, .. }: &Row, column: u8, medium: Medium) -> Option<String> {
        let (score, decimals) = (player.score, self.decimals);
        let percent = |part: f64| 100.0 * part / score.games() as f64;
        let either = |in_text, in_csv| if medium == Medium::Text { in_text } else { in_csv };
        let (value, decimals) = match column {
            1 => (player.rating, decimals),
            ERROR => (player.error?, decimals),
            3 => (score.points(), either(1, 2)),
            4 => (score.games() as f64, 0),
            5 => (percent(score.points()), either(self.percent_decimals, 2)),
            SUPERIORITY => (100.0 * player.superiority((*next)?)?, 0),
            7 => (score.wins as f64, 0),
            8 => (score.draws as f64, 0),
            9 => (score.losses as f64, 0),
            10 => (percent(score.draws as f64), either(self.percent_decimals, 1)),
            11 => (player.opponents_mean(self.list, |opponent| opponent.rating), decimals),
            12 => (
                Some(player.opponents_mean(self.list, |it| it.error.unwrap_or(0.0)))
                    .filter(|&it| it > 0.0)?,
                decimals,
            ),
            13 => (player.opponents.len() as f64, 0),
            _ => (player.diversity(), 1),
        };
        // A rating that rounds to nothing has no sign.
        let is_nothing = value.abs() < 0.5 * 0.1f64.powi(decimals as i32);
        Some(format!("{:.decimals$}", if is_nothing { 0.0 } else { value }))
    }
}

/// A cell of text, which no spreadsheet takes for a formula.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", plymeter_report::spreadsheet_text(text).replace('"', "\"\""))
}
