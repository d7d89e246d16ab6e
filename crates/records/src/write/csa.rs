//! CSA version 3.0, with scores as floodgate writes them.

use std::fmt::{Result, Write};

use plymeter_rating::Outcome;

use super::{Record, SearchInfo, Seconds, Termination};

/// What stands between two games in one file.
pub const CSA_SEPARATOR: &str = "/\n";

/// Appends `game` to `out`.
pub fn csa(game: &Record, out: &mut String) {
    write(game, out).expect("writing to memory succeeds");
}

fn write(game: &Record, out: &mut String) -> Result {
    let [year, month, day, hour, minute, second] = game.started;
    // Without this line, version 3.0 means Shift_JIS.
    out.push_str("'CSA encoding=UTF-8\n");
    writeln!(out, "V3.0\nN+{}\nN-{}", game.players[0], game.players[1])?;
    writeln!(out, "$EVENT:plymeter {}", game.round)?;
    writeln!(out, "$START_TIME:{year}/{month:02}/{day:02} {hour:02}:{minute:02}:{second:02}")?;
    writeln!(out, "'limit+ {}\n'limit- {}", game.limits[0], game.limits[1])?;
    match game.start {
        Some(sfen) => position(sfen, out)?,
        None => out.push_str("PI\n+\n"),
    }
    for played in game.moves {
        out.push_str(&played.text);
        match &played.info {
            Some(info) => comment(info, played.text.starts_with('+'), out)?,
            None => out.push_str("\n'book\n"),
        }
    }
    let marker = match (game.termination, game.outcome) {
        (Termination::Repetition, _) => "SENNICHITE",
        (Termination::MoveLimit, _) => "MAX_MOVES",
        (_, Outcome::Draw) => "HIKIWAKE",
        // `%TSUMI` belongs to mating problems, and some readers give it no winner.
        (Termination::Checkmate | Termination::Resignation | Termination::Adjudication, _) => {
            "TORYO"
        }
        (Termination::Declaration, _) => "KACHI",
        (Termination::Time | Termination::Hang, _) => "TIME_UP",
        (Termination::IllegalMove | Termination::FalseDeclaration, _) => "ILLEGAL_MOVE",
        (_, Outcome::Loss) => "+ILLEGAL_ACTION",
        (_, Outcome::Win) => "-ILLEGAL_ACTION",
    };
    writeln!(out, "%{marker}\n'ending {}", game.ending())
}

fn comment(info: &SearchInfo, by_sente: bool, out: &mut String) -> Result {
    writeln!(out, "\nT{}", info.time.as_secs())?;
    if let Some(score) = info.score {
        writeln!(out, "'** {}", score.centipawns().saturating_mul(if by_sente { 1 } else { -1 }))?;
    }
    write!(out, "'time={}", Seconds(info.time))?;
    if let Some(depth) = info.depth {
        write!(out, " depth={depth}")?;
    }
    if let Some(nodes) = info.nodes {
        write!(out, " nodes={nodes}")?;
    }
    out.write_char('\n')
}

/// The board, the hands and the side to move, from a valid SFEN.
fn position(sfen: &str, out: &mut String) -> Result {
    let mut fields = sfen.split(' ');
    let mut field = || fields.next().unwrap_or_default();
    let (board, turn, hands) = (field(), field(), field());
    for (rank, row) in (1..).zip(board.split('/')) {
        write!(out, "P{rank}")?;
        let mut promoted = false;
        for letter in row.chars() {
            match letter.to_digit(10) {
                Some(empty) => out.push_str(&" * ".repeat(empty as usize)),
                None if letter == '+' => {}
                None => write!(out, "{}{}", owner(letter), piece(letter, promoted))?,
            }
            promoted = letter == '+';
        }
        out.push('\n');
    }
    for side in ['+', '-'] {
        let mut held = String::new();
        for run in hands.split_inclusive(|c: char| c.is_ascii_alphabetic()) {
            let count = run.trim_end_matches(|c: char| c.is_ascii_alphabetic()).parse::<u8>();
            if let Some(letter) = run.chars().last().filter(|&c| c != '-' && owner(c) == side) {
                held += &format!("00{}", piece(letter, false)).repeat(count.map_or(1, usize::from));
            }
        }
        if !held.is_empty() {
            writeln!(out, "P{side}{held}")?;
        }
    }
    writeln!(out, "{}", if turn == "b" { '+' } else { '-' })
}

fn owner(letter: char) -> char {
    if letter.is_ascii_uppercase() { '+' } else { '-' }
}

fn piece(letter: char, promoted: bool) -> &'static str {
    let names = match letter.to_ascii_uppercase() {
        'P' => ["FU", "TO"],
        'L' => ["KY", "NY"],
        'N' => ["KE", "NK"],
        'S' => ["GI", "NG"],
        'B' => ["KA", "UM"],
        'R' => ["HI", "RY"],
        'G' => ["KI"; 2],
        _ => ["OU"; 2],
    };
    names[usize::from(promoted)]
}
