//! Turning a series' events into fastchess's lines and files.

use std::fs::File;
use std::io::Write;

use plymeter_arena::{Flaw, FlawKind, Introduction, Termination};
use plymeter_rating::sprt::Verdict;

use super::config::{self, Config};
use super::lines::{self, Standings};
use super::pgn::{self, PgnWriter};
use crate::cli::Terminal;
use crate::cli::print::to_stdout;
use crate::series::{Finished, Scoreboard, SeriesEvent};
use crate::{Error, Event, Monitor, Result};

/// A file that a flag names. Each text is one write, so that a kill leaves no half of a game.
struct Output<'a>(Option<(&'a str, File)>);

impl<'a> Output<'a> {
    fn open(path: &'a str, appends: bool) -> Result<Self> {
        if path.is_empty() {
            return Ok(Self(None));
        }
        let open = || {
            if !appends {
                File::create(path)?;
            }
            File::options().create(true).append(true).open(path)
        };
        open()
            .map(|file| Self(Some((path, file))))
            .map_err(|source| Error::File { path: path.into(), source })
    }

    fn write(&mut self, text: impl FnOnce() -> String) -> Result<()> {
        let Some((path, file)) = &mut self.0 else { return Ok(()) };
        file.write_all(text().as_bytes())
            .map_err(|source| Error::File { path: (*path).into(), source })
    }
}

/// Prints lines in ASCII, which callers decode them as.
pub fn say(text: &str) -> Result<()> {
    to_stdout(|out| out.write_all(text.replace(|c: char| !c.is_ascii(), "?").as_bytes()))
}

pub struct Observer<'a> {
    config: &'a Config,
    terminal: &'a Terminal,
    pgn_writer: PgnWriter<'a>,
    pgn: Output<'a>,
    epd: Output<'a>,
    log: Output<'a>,
    /// Of the whole tournament.
    games: u64,
    finished: u64,
    /// The pairing of the last game, and what its engines said of themselves.
    last: ([usize; 2], [Introduction; 2]),
    /// For each engine: its losses on time, and its crashes.
    faults: Vec<[u64; 2]>,
    told_flaws: Vec<Flaw>,
    told_options: Vec<String>,
}

impl<'a> Observer<'a> {
    /// For a tournament of so many `games`, of which some may be `finished` already.
    pub fn new(
        config: &'a Config,
        terminal: &'a Terminal,
        games: u64,
        finished: u64,
    ) -> Result<Self> {
        let is_resumed = finished > 0;
        Ok(Self {
            config,
            terminal,
            pgn_writer: PgnWriter::new(config)?,
            pgn: Output::open(&config.pgn.file, config.pgn.append_file || is_resumed)?,
            epd: Output::open(&config.epd.file, config.epd.append_file || is_resumed)?,
            log: Output::open(&config.log.file, config.log.append_file)?,
            games,
            finished,
            last: Default::default(),
            faults: vec![[0; 2]; config.engines.len()],
            told_flaws: Vec::new(),
            told_options: Vec::new(),
        })
    }

    pub fn observe(&mut self, event: SeriesEvent) -> Result<()> {
        match event {
            SeriesEvent::Started(fixture) => {
                let title = self.config.title(fixture.sides[0], fixture.sides[1]);
                say(&format!("Started game {} of {} ({title})\n", fixture.game, self.games))
            }
            SeriesEvent::Finished(game) => self.finish(&game),
        }
    }

    fn finish(&mut self, game: &Finished) -> Result<()> {
        let (Finished { fixture, summary, scoreboard, .. }, config) = (game, self.config);
        let reason = lines::reason(config, game);
        for transcript in &game.account.transcripts {
            self.pgn.write(|| self.pgn_writer.game(game, transcript, &reason))?;
            self.epd.write(|| pgn::epd(&transcript.last_position))?;
            self.last = (fixture.pairing, transcript.players.clone());
            if fixture.sides != fixture.pairing {
                self.last.1.reverse();
            }
        }
        self.tell_of_faults(game)?;
        self.finished += 1;

        let (title, result) =
            (config.title(fixture.sides[0], fixture.sides[1]), lines::result(summary.outcome));
        let mut text = format!("Finished game {} ({title}): {result} {{{reason}}}\n", fixture.game);
        let is_last = self.finished == self.games;
        if is_last || self.finished.is_multiple_of(config.scoreinterval) {
            text += &self.standings(scoreboard).score_line();
        }
        let counted = if scoreboard.counts_pairs { fixture.round } else { self.finished };
        if is_last
            || counted.is_multiple_of(config.ratinginterval)
                && !scoreboard.is_waiting(fixture.round)
        {
            text += &self.standings(scoreboard).block();
        }
        say(&text)?;
        if self.finished.is_multiple_of(config.autosaveinterval) {
            config.save(scoreboard)
        } else {
            Ok(())
        }
    }

    /// Warnings go to standard error, where no caller takes them for results.
    fn tell_of_faults(&mut self, game: &Finished) -> Result<()> {
        let mut warnings = Vec::new();
        for problem in &game.account.skipped_options {
            if !self.told_options.contains(problem) {
                self.told_options.push(problem.clone());
                warnings.push(problem.clone());
            }
        }
        for flaw in &game.account.flaws {
            let is_wanted = self.config.check_mate_pvs || flaw.kind != FlawKind::NoMate;
            if is_wanted && !self.told_flaws.iter().any(|told| told.is_like(flaw)) {
                self.told_flaws.push(flaw.clone());
                warnings.push(
                    Flaw { round: game.fixture.game.to_string(), ..flaw.clone() }.to_string(),
                );
            }
        }
        for forfeit in &game.account.forfeits {
            let faults = &mut self.faults[game.fixture.sides[game.summary.to_move as usize]];
            faults[0] += u64::from(forfeit.cause == Termination::Time);
            faults[1] += u64::from(matches!(forfeit.cause, Termination::Crash | Termination::Hang));
            let mut forfeit = forfeit.clone();
            forfeit.round = game.fixture.game.to_string();
            self.log.write(|| format!("{forfeit}\n"))?;
            self.terminal.observe(Event::Forfeit(forfeit));
        }
        for warning in warnings {
            self.log.write(|| format!("{warning}\n"))?;
            self.terminal.observe(Event::Warning(warning));
        }
        Ok(())
    }

    fn standings<'b>(&'b self, scoreboard: &'b Scoreboard) -> Standings<'b> {
        Standings { config: self.config, scoreboard, pairing: self.last.0, players: &self.last.1 }
    }

    /// The lines with which a test ends.
    pub fn conclusion(&self, scoreboard: &Scoreboard, verdict: Verdict) -> String {
        let standings = self.standings(scoreboard);
        [standings.score_line(), standings.block(), standings.verdict_line(verdict)].concat()
    }

    /// The engines that lost on time or crashed, if the layout lists them.
    pub fn faults(&self) -> String {
        let mut text = String::new();
        for (engine, [timeouts, crashes]) in self.config.engines.iter().zip(&self.faults) {
            if timeouts + crashes > 0 && self.config.output != config::CUTECHESS_OUTPUT {
                text += &format!(
                    "Player: {}\n  Timeouts: {timeouts}\n  Crashed: {crashes}\n",
                    engine.name
                );
            }
        }
        text
    }
}
