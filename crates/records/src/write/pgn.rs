//! PGN, with the move comments that cutechess and fastchess write.

use std::fmt::{Result, Write};

use plymeter_rating::Outcome;

use super::{Evaluation, Record, SearchInfo, Seconds, Termination};

/// Appends `game` to `out`, with one full move a line.
pub fn pgn(game: &Record, out: &mut String) {
    tags(game, out).and_then(|()| moves(game, out)).expect("writing to memory succeeds");
}

fn result(game: &Record) -> &'static str {
    match game.outcome {
        Outcome::Win => "1-0",
        Outcome::Draw => "1/2-1/2",
        Outcome::Loss => "0-1",
    }
}

fn tags(game: &Record, out: &mut String) -> Result {
    let mut tag = |name: &str, value: &str| {
        writeln!(out, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
    };
    let [year, month, day, hour, minute, second] = game.started;
    tag("Event", "plymeter")?;
    tag("Site", "?")?;
    tag("Date", &format!("{year}.{month:02}.{day:02}"))?;
    tag("Round", &game.round)?;
    tag("White", game.players[0])?;
    tag("Black", game.players[1])?;
    tag("Result", result(game))?;
    if let Some(variant) = game.variant {
        tag("Variant", variant)?;
    }
    if let Some(fen) = game.start {
        tag("SetUp", "1")?;
        tag("FEN", fen)?;
    }
    tag("UTCTime", &format!("{hour:02}:{minute:02}:{second:02}"))?;
    tag("TimeControl", game.time_control.as_deref().unwrap_or("-"))?;
    tag("WhiteLimit", &game.limits[0])?;
    tag("BlackLimit", &game.limits[1])?;
    tag("PlyCount", &game.moves.len().to_string())?;
    let termination = match game.termination {
        Termination::Adjudication | Termination::Tablebase | Termination::MoveLimit => {
            "adjudication"
        }
        Termination::Time | Termination::Hang => "time forfeit",
        Termination::Crash => "abandoned",
        Termination::IllegalMove | Termination::FalseDeclaration => "rules infraction",
        _ => "normal",
    };
    tag("Termination", termination)
}

fn moves(game: &Record, out: &mut String) -> Result {
    let field = |index| game.start.and_then(|fen| fen.split(' ').nth(index));
    let number = field(5).and_then(|number| number.parse::<u32>().ok()).unwrap_or(1);
    let first_ply = 2 * u64::from(number) + u64::from(field(1) == Some("b"));
    for (ply, played) in (first_ply..).zip(game.moves) {
        match ply % 2 {
            0 => write!(out, "\n{}. ", ply / 2)?,
            _ if ply == first_ply => write!(out, "\n{}... ", ply / 2)?,
            _ => out.push(' '),
        }
        out.push_str(&played.text);
        match &played.info {
            Some(info) => comment(info, out)?,
            None => out.push_str(" {book}"),
        }
    }
    write!(out, "\n{{{}}} {}\n\n", game.ending(), result(game))
}

fn comment(info: &SearchInfo, out: &mut String) -> Result {
    out.push_str(" {");
    match info.score {
        Some(Evaluation::Centipawns(score)) => {
            out.push(if score < 0 { '-' } else { '+' });
            write!(out, "{}.{:02}", score.unsigned_abs() / 100, score.unsigned_abs() % 100)?;
        }
        Some(Evaluation::Mate(plies)) => {
            write!(out, "{}M{}", if plies > 0 { '+' } else { '-' }, plies.unsigned_abs())?;
        }
        None => {}
    }
    if info.score.is_some() || info.depth.is_some() {
        write!(out, "/{} ", info.depth.unwrap_or(0))?;
    }
    write!(out, "{}s", Seconds(info.time))?;
    if let Some(nodes) = info.nodes {
        write!(out, ", n={nodes}")?;
    }
    out.write_char('}')
}
