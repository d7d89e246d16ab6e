//! PGN in fastchess's layout. A shogi game has the same, with its moves as USI spells them.

use std::fmt::Write;

use plymeter_arena::{Evaluation, Search, Side, Termination, Transcript};
use regex_lite::Regex;

use super::config::{self, Config};
use super::lines;
use crate::series::Finished;
use crate::{Error, Result};

const LINE_LENGTH: usize = 80;

pub struct PgnWriter<'a> {
    config: &'a Config,
    /// Of each, the last line of a search that matches it is quoted.
    patterns: Vec<Regex>,
}

impl<'a> PgnWriter<'a> {
    pub fn new(config: &'a Config) -> Result<Self> {
        let mut patterns = Vec::new();
        for pattern in &config.pgn.additional_lines_rgx {
            patterns.push(
                Regex::new(pattern).map_err(|error| {
                    Error::Usage(format!("-pgnout match_line={pattern}: {error}"))
                })?,
            );
        }
        Ok(Self { config, patterns })
    }

    /// One game, which ended for this `reason`.
    pub fn game(&self, game: &Finished, transcript: &Transcript, reason: &str) -> String {
        let mut out = String::with_capacity(1 << 13);
        self.tags(game, transcript, &mut out);
        out.push('\n');
        let ending = match game.account.forfeits.first() {
            Some(forfeit) if forfeit.cause == Termination::IllegalMove => {
                format!("{reason}: {}", in_comment(&forfeit.detail))
            }
            _ => reason.into(),
        };
        let (mut line_start, mut item) = (out.len(), String::new());
        let mut append = |item: &str| {
            if out.len() > line_start && out.len() - line_start + 1 + item.len() > LINE_LENGTH {
                out.push('\n');
                line_start = out.len();
            }
            out.extend([if out.len() > line_start { " " } else { "" }, item]);
        };
        let first_ply = self.first_ply(game.start);
        let spells_as_engines =
            self.config.shogi || self.config.pgn.notation == config::UCI_NOTATION;
        for (index, ply) in transcript.moves.iter().enumerate() {
            item.clear();
            let _ = match (first_ply + index) / 2 {
                number if (first_ply + index).is_multiple_of(2) => write!(item, "{number}. "),
                number if index == 0 => write!(item, "{number}... "),
                _ => Ok(()),
            };
            item.push_str(if spells_as_engines { &ply.in_protocol } else { &ply.in_record });
            match &ply.search {
                _ if self.config.pgn.min => {}
                None => item.push_str(" {book}"),
                Some(search) => {
                    let is_last = index + 1 == transcript.moves.len();
                    self.comment(search, is_last.then_some(&ending), &mut item);
                }
            }
            append(&item);
        }
        if game.summary.termination.is_forfeit()
            && transcript.moves.last().is_none_or(|ply| ply.search.is_none())
        {
            append(&format!("{{{ending}}}"));
        }
        append(lines::result(game.summary.outcome));
        out + "\n\n"
    }

    /// Twice the first move's number, and one more if the second player makes it.
    fn first_ply(&self, start: Option<&str>) -> usize {
        let Ok(referee) = self.config.game().referee(start) else { return 2 };
        2 * (referee.full_moves() as usize + 1) + referee.side_to_move() as usize
    }

    fn tags(&self, game: &Finished, transcript: &Transcript, out: &mut String) {
        let Config { pgn, engines, .. } = self.config;
        let mut tag = |name: &str, value: &str| {
            if !value.is_empty() {
                let _ = writeln!(
                    out,
                    "[{name} \"{}\"]",
                    value.replace('\\', "\\\\").replace('"', "\\\"")
                );
            }
        };
        let ([year, month, day, ..], players) =
            (transcript.started, game.fixture.sides.map(|it| &engines[it]));
        tag("Event", &pgn.event_name);
        tag("Site", &pgn.site);
        tag("Date", &format!("{year}.{month:02}.{day:02}"));
        tag("Round", &game.fixture.round.to_string());
        // In shogi too, `White` is the side that moves first, whose win is 1-0.
        tag("White", &players[0].name);
        tag("Black", &players[1].name);
        tag("Result", lines::result(game.summary.outcome));
        if self.config.shogi {
            tag("Sente", &players[Side::First as usize].name);
            tag("Gote", &players[Side::Second as usize].name);
        }
        for (side, player) in
            ["White", "Black"].iter().zip(&transcript.players).filter(|_| !pgn.min)
        {
            tag(&format!("Engine{side}Name"), player.name.as_deref().unwrap_or_default());
            tag(&format!("Engine{side}Author"), player.author.as_deref().unwrap_or_default());
        }
        if let Some(position) = game.start {
            tag("SetUp", "1");
            tag("FEN", position);
        }
        tag("Variant", self.config.game().variant().map_or("", |variant| variant.pgn_name));
        if pgn.min {
            return;
        }
        tag("GameDuration", &super::hours_minutes_seconds(transcript.duration));
        tag("GameStartTime", &timestamp(transcript.started));
        tag("GameEndTime", &timestamp(transcript.ended));
        tag("PlyCount", &transcript.moves.len().to_string());
        tag("Termination", termination(game.summary.termination));
        match players.map(|player| lines::time_control(player.limit.tc).unwrap_or("-".into())) {
            [white, black] if white == black => tag("TimeControl", &white),
            [white, black] => {
                tag("WhiteTimeControl", &white);
                tag("BlackTimeControl", &black);
            }
        }
    }

    fn comment(&self, search: &Search, ending: Option<&String>, out: &mut String) {
        let (pgn, line) = (&self.config.pgn, InfoLine::new(&search.line));
        let milliseconds = search.info.time.as_millis() as i64;
        out.push_str(" {");
        let _ = match search.info.score {
            Some(Evaluation::Centipawns(score)) => {
                let (sign, size) =
                    (["-", "", "+"][(score.signum() + 1) as usize], score.unsigned_abs());
                write!(out, "{sign}{}.{:02}", size / 100, size % 100)
            }
            Some(Evaluation::Mate(plies)) => {
                write!(out, "{}M{}", if plies > 0 { '+' } else { '-' }, plies.abs())
            }
            None => Ok(()),
        };
        out.extend(["/", line.depth, " "]);
        push_seconds(milliseconds, out);
        let latency = milliseconds.saturating_sub(line.time.parse().unwrap_or(0));
        for (is_wanted, key, time) in [
            (pgn.track_timeleft, ", tl=", search.time_left.as_millis() as i64),
            (pgn.track_latency, ", latency=", latency),
        ] {
            if is_wanted {
                out.push_str(key);
                push_seconds(time, out);
            }
        }
        let counts = [
            (pgn.track_nodes, ", n=", line.nodes),
            (pgn.track_seldepth, ", sd=", line.seldepth),
            (pgn.track_nps, ", nps=", line.nps),
            (pgn.track_hashfull, ", hashfull=", line.hashfull),
            (pgn.track_tbhits, ", tbhits=", line.tbhits),
        ];
        for (_, key, count) in counts.into_iter().filter(|(is_wanted, ..)| *is_wanted) {
            out.extend([key, count]);
        }
        if pgn.track_pv {
            out.extend([", pv=\"", &in_comment(line.pv), "\""]);
        }
        for pattern in &self.patterns {
            if let Some(line) = search.output.lines().rfind(|line| pattern.is_match(line)) {
                out.extend([", line=\"", &in_comment(line), "\""]);
            }
        }
        out.extend(ending.into_iter().flat_map(|ending| [", ", ending]));
        out.push('}');
    }
}

/// The fields of an `info` line. A number that it lacks is 0.
struct InfoLine<'a> {
    depth: &'a str,
    seldepth: &'a str,
    nodes: &'a str,
    nps: &'a str,
    hashfull: &'a str,
    tbhits: &'a str,
    time: &'a str,
    pv: &'a str,
}

impl<'a> InfoLine<'a> {
    fn new(text: &'a str) -> Self {
        let pv = text.split_once(" pv ").map_or("", |(_, moves)| moves.trim());
        let mut line = Self {
            depth: "0",
            seldepth: "0",
            nodes: "0",
            nps: "0",
            hashfull: "0",
            tbhits: "0",
            time: "0",
            pv,
        };
        let mut key = "";
        for word in text.split_ascii_whitespace() {
            let field = match std::mem::replace(&mut key, word) {
                "depth" => &mut line.depth,
                "seldepth" => &mut line.seldepth,
                "nodes" => &mut line.nodes,
                "nps" => &mut line.nps,
                "hashfull" => &mut line.hashfull,
                "tbhits" => &mut line.tbhits,
                "time" => &mut line.time,
                _ => continue,
            };
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                *field = word;
            }
        }
        line
    }
}

fn push_seconds(milliseconds: i64, out: &mut String) {
    let (sign, size) = (if milliseconds < 0 { "-" } else { "" }, milliseconds.unsigned_abs());
    let _ = write!(out, "{sign}{}.{:03}s", size / 1000, size % 1000);
}

/// An engine's words, which must not end the comment that they stand in.
fn in_comment(text: &str) -> String {
    text.replace('}', ")")
}

fn timestamp([year, month, day, hour, minute, second]: [i16; 6]) -> String {
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02} +0000")
}

fn termination(termination: Termination) -> &'static str {
    match termination {
        Termination::Adjudication | Termination::Tablebase | Termination::MoveLimit => {
            "adjudication"
        }
        Termination::Crash | Termination::Hang => "abandoned",
        Termination::Time => "time forfeit",
        Termination::IllegalMove | Termination::FalseDeclaration | Termination::PerpetualCheck => {
            "illegal move"
        }
        _ => "normal",
    }
}

/// A game's last position as a line of EPD, or as its SFEN.
pub fn epd(position: &str) -> String {
    match position.split(' ').collect::<Vec<_>>()[..] {
        [ref board @ .., clock, number] if board.len() == 4 => {
            format!("{} hmvc {clock}; fmvn {number};\n", board.join(" "))
        }
        _ => format!("{position}\n"),
    }
}
