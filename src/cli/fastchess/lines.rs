//! The lines that fastchess prints.

use plymeter_arena::{GameSummary, Introduction, Side, Termination};
use plymeter_rating::Outcome;
use plymeter_rating::sprt::{ClassicElo, Sprt, Verdict};

use super::config::{self, Config};
use crate::series::{Finished, Scoreboard, Stats};

const RULE: &str = "--------------------------------------------------\n";

pub fn result(outcome: Outcome) -> &'static str {
    ["0-1", "1/2-1/2", "1-0"][outcome as usize]
}

/// Why a game ended. Callers look for `disconnect`, `stalls`, `on time`, `illegal` and `impasse`.
pub fn reason(config: &Config, game: &Finished) -> String {
    let GameSummary { outcome, termination, to_move, .. } = *game.summary;
    let colours = if config.shogi { ["Sente", "Gote"] } else { ["White", "Black"] };
    let winner = if outcome == Outcome::Win { Side::First } else { Side::Second };
    let [mover, winner, loser] = [to_move, winner, !winner].map(|side| colours[side as usize]);
    let adjudication = match outcome {
        Outcome::Draw => "Draw by adjudication".into(),
        _ => format!("{winner} wins by adjudication"),
    };
    match termination {
        Termination::Checkmate => format!("{winner} mates"),
        Termination::Resignation => format!("{mover} resigns"),
        Termination::Declaration => format!("{mover} wins by impasse"),
        Termination::PerpetualCheck => format!("{loser} makes an illegal perpetual check"),
        Termination::Stalemate => "Draw by stalemate".into(),
        Termination::Repetition => {
            format!("Draw by {}-fold repetition", if config.shogi { 4 } else { 3 })
        }
        Termination::FiftyMoves => "Draw by fifty moves rule".into(),
        Termination::InsufficientMaterial => "Draw by insufficient mating material".into(),
        Termination::MoveLimit if config.shogi => adjudication + ": Reached move limit",
        Termination::MoveLimit | Termination::Adjudication => adjudication,
        Termination::Tablebase => adjudication + ": SyzygyTB",
        Termination::Time => {
            let past_margin = game.account.forfeits.iter().find_map(|forfeit| forfeit.overrun_ms);
            let overrun =
                past_margin.unwrap_or(0) + config.margin().map_or(0, |it| it.as_millis() as u64);
            format!("{mover} loses on time ({overrun}ms overrun)")
        }
        Termination::Hang => format!("{mover}'s connection stalls"),
        Termination::Crash => format!("{mover} disconnects"),
        Termination::IllegalMove | Termination::FalseDeclaration => {
            format!("{mover} makes an illegal move")
        }
    }
}

/// A number as fastchess prints it on x86, where the NaN of 0/0 has a sign.
fn fixed(number: f64, decimals: usize) -> String {
    if number.is_nan() {
        if number.is_sign_negative() { "-nan" } else { "nan" }.into()
    } else {
        format!("{number:.decimals$}")
    }
}

fn with_margin([value, margin]: [f64; 2]) -> String {
    format!("{} +/- {}", fixed(value, 2), fixed(margin, 2))
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole as f64
}

/// The results so far, as they are printed after a game of one pairing.
pub struct Standings<'a> {
    pub config: &'a Config,
    pub scoreboard: &'a Scoreboard,
    pub pairing: [usize; 2],
    /// What those two engines said of themselves.
    pub players: &'a [Introduction; 2],
}

impl Standings<'_> {
    fn is_cutechess(&self) -> bool {
        self.config.output == config::CUTECHESS_OUTPUT
    }

    fn stats(&self) -> Stats {
        self.scoreboard.between(self.pairing)
    }

    fn title(&self) -> String {
        self.config.title(self.pairing[0], self.pairing[1])
    }

    /// Only cutechess's layout has it.
    pub fn score_line(&self) -> String {
        if !self.is_cutechess() {
            return String::new();
        }
        let (stats, score) = (self.stats(), self.stats().score);
        let (games, share) = (score.games(), stats.score.points() / score.games() as f64);
        format!(
            "Score of {}: {} - {} - {}  [{share:.3}] {games}\n",
            self.title(),
            score.wins,
            score.losses,
            score.draws
        )
    }

    /// The block with the Elo and the test.
    pub fn block(&self) -> String {
        let elo = match self.config.engines.len() {
            2 => self.duel(),
            _ => self.table(),
        };
        let test =
            self.config.test().ok().flatten().map(|test| self.test_line(test)).unwrap_or_default();
        if self.is_cutechess() { elo + &test } else { [RULE, &elo, &test, RULE].concat() }
    }

    pub fn verdict_line(&self, verdict: Verdict) -> String {
        let config::Sprt { elo0, elo1, .. } = self.config.sprt;
        match u8::from(verdict == Verdict::Pass) {
            _ if self.is_cutechess() => "Tournament finished\n".into(),
            hypothesis => {
                format!("SPRT ([{elo0:.2}, {elo1:.2}]) completed - H{hypothesis} was accepted\n")
            }
        }
    }

    /// Of the pairs that ended level, or else of the games, in percent.
    fn draws(&self, stats: Stats) -> f64 {
        match self.scoreboard.counts_pairs {
            true => 100.0 * ratio(stats.pentanomial[2], stats.pentanomial.iter().sum()),
            false => 100.0 * ratio(stats.score.draws, stats.score.games()),
        }
    }

    fn duel(&self) -> String {
        let stats = self.stats();
        let figures = ClassicElo::from(self.scoreboard.counts(stats));
        let (elo, normalized) = (with_margin(figures.elo), with_margin(figures.normalized_elo));
        let (superiority, draws) =
            (fixed(100.0 * figures.superiority, 2), fixed(self.draws(stats), 2));
        let chances = format!("LOS: {superiority} %, DrawRatio: {draws} %");
        if self.is_cutechess() {
            return format!("Elo difference: {elo}, {chances}\n");
        }
        let (score, [lost, behind, even, ahead, won]) = (stats.score, stats.pentanomial);
        let (mut pairs_ratio, mut pentanomial) = (String::new(), String::new());
        if self.scoreboard.counts_pairs {
            pairs_ratio = format!(", PairsRatio: {}", fixed(ratio(won + ahead, lost + behind), 2));
            let split = fixed(ratio(stats.split_pairs, even - stats.split_pairs), 2);
            pentanomial = format!("Ptnml(0-2): {:?}, WL/DD Ratio: {split}\n", stats.pentanomial);
        }
        format!(
            "Results of {} ({}):\nElo: {elo}, nElo: {normalized}\n{chances}{pairs_ratio}\n\
             Games: {}, Wins: {}, Losses: {}, Draws: {}, Points: {:.1} ({} %)\n{pentanomial}",
            self.title(),
            self.conditions(),
            score.games(),
            score.wins,
            score.losses,
            score.draws,
            stats.score.points(),
            fixed(stats.score.points() / score.games() as f64 * 100.0, 2)
        )
    }

    /// The limits, the threads, the hash and the book.
    fn conditions(&self) -> String {
        let both = |[first, second]: [String; 2]| {
            if first == second { first } else { format!("{first} - {second}") }
        };
        let with_unit = |value: &Option<String>, unit| {
            value.as_ref().map_or("NULL".into(), |it| format!("{it}{unit}"))
        };
        let mut parts = vec![
            both(self.pairing.map(|engine| limit(self.config.engines[engine].limit))),
            both(self.players.each_ref().map(|player| with_unit(&player.threads, "t"))),
            both(self.players.each_ref().map(|player| with_unit(&player.hash, "MB"))),
        ];
        let book = self.config.opening.file.rsplit(['/', '\\']).next();
        parts.extend(book.filter(|name| !name.is_empty()).map(String::from));
        parts.join(", ")
    }

    fn table(&self) -> String {
        let engines = &self.config.engines;
        let mut rows = Vec::new();
        for (engine, stats) in engines.iter().zip(self.scoreboard.totals(engines.len())) {
            rows.push((&engine.name, stats, ClassicElo::from(self.scoreboard.counts(stats))));
        }
        // An engine that has not played comes last.
        rows.sort_by(|(.., a), (.., b)| {
            b.elo[0].partial_cmp(&a.elo[0]).unwrap_or(a.elo[0].is_nan().cmp(&b.elo[0].is_nan()))
        });
        let width = engines.iter().map(|engine| engine.name.len()).fold(25, usize::max);
        let line = |rank: String, name: &str, cells: [String; 7], pairs: &str| {
            let cells = cells.map(|cell| format!(" {cell:>10}")).concat();
            let pairs = if self.is_cutechess() { String::new() } else { format!(" {pairs:>20}") };
            format!("{rank:>4} {name:<width$}{cells}{pairs}\n")
        };
        let titles = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(String::from);
        let mut table = line("Rank".into(), "Name", titles, "Ptnml(0-2)");
        for (rank, (name, stats, figures)) in (1..).zip(rows) {
            let games = stats.score.games();
            let [elo, margin] = figures.elo.map(|it| fixed(it, 2));
            let [normalized, its_margin] = figures.normalized_elo.map(|it| fixed(it, 2));
            let [score, draws] = [stats.score.points() / games as f64 * 100.0, self.draws(stats)]
                .map(|it| fixed(it, 1) + "%");
            let pairs = if self.scoreboard.counts_pairs {
                format!("{:?}", stats.pentanomial)
            } else {
                String::new()
            };
            table += &line(
                format!("{rank}"),
                name,
                [elo, margin, normalized, its_margin, games.to_string(), score, draws],
                &pairs,
            );
        }
        table
    }

    fn test_line(&self, test: Sprt) -> String {
        let Sprt { lower, upper, bounds: [elo0, elo1], .. } = test;
        let llr = test.llr(&self.scoreboard.counts(self.stats()));
        let percent = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        if !self.is_cutechess() {
            return format!(
                "LLR: {llr:.2} ({percent:.1}%) ({lower:.2}, {upper:.2}) [{elo0:.2}, {elo1:.2}]\n"
            );
        }
        let verdict = match test.verdict(llr) {
            Verdict::Pass => " - H1 was accepted",
            Verdict::Fail => " - H0 was accepted",
            Verdict::Continue => "",
        };
        format!(
            "SPRT: llr {llr:.2} ({:.1}%), lbound {lower:.2}, ubound {upper:.2}{verdict}\n",
            percent.abs()
        )
    }
}

/// The first of an engine's limits.
fn limit(limit: config::Limit) -> String {
    match time_control(limit.tc) {
        Some(time) => time,
        None if limit.plies > 0 => format!("{} plies", limit.plies),
        None => format!("{} nodes", limit.nodes),
    }
}

/// None if there is no limit of time.
pub fn time_control(clock: config::Clock) -> Option<String> {
    let seconds = |milliseconds: u64| milliseconds as f64 / 1000.0;
    let moves = if clock.moves > 0 { format!("{}/", clock.moves) } else { String::new() };
    let time = seconds(clock.time);
    Some(match clock {
        _ if clock.fixed_time > 0 => format!("{}/move", seconds(clock.fixed_time)),
        _ if clock.byoyomi > 0 => format!("{time},{}", seconds(clock.byoyomi)),
        _ if clock.increment > 0 => format!("{moves}{time}+{}", seconds(clock.increment)),
        _ if clock.time > 0 => format!("{moves}{time}"),
        _ => return None,
    })
}
