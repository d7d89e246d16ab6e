//! Playing one game.

use std::time::{Duration, Instant};

use plymeter_rating::Outcome;
use plymeter_records::write::{self, Record};
use xxhash_rust::xxh3::xxh3_64;

use crate::adjudication::Adjudicator;
use crate::clock::Clock;
use crate::engine::{Answer, Engine, NoAnswer, Session};
use crate::referee::{self, Ending, Referee};
use crate::{
    Account, Convention, Effort, Error, Flaw, Forfeit, GameJob, GameSummary, Minutes, Ply, Result,
    Search, Side, Termination, Transcript, variation,
};

/// Characters of an `info` line that are shown.
const LONGEST_QUOTE: usize = 1000;

/// A game in progress. Arrays are indexed by [`Side`].
pub(crate) struct GameInPlay<'a> {
    job: &'a GameJob,
    /// Which of the pair's games this is.
    game: usize,
    engines: [&'a Engine; 2],
    sessions: [&'a mut Session; 2],
    referee: Box<dyn Referee>,
    /// The `position` command, which grows by a word a move.
    position: String,
    moves: Vec<write::Move>,
    /// The same moves, if the job asks for a transcript.
    plies: Vec<Ply>,
    clocks: [Option<Clock>; 2],
    effort: [Effort; 2],
    adjudicator: Adjudicator,
    /// More about a forfeit.
    detail: String,
    overrun: Option<Duration>,
    /// The first of each kind for each program.
    flaws: Vec<Flaw>,
}

impl<'a> GameInPlay<'a> {
    pub fn new(
        job: &'a GameJob,
        game: usize,
        engines: [&'a Engine; 2],
        sessions: [&'a mut Session; 2],
    ) -> Result<Self> {
        let mut in_play = Self {
            job,
            game,
            engines,
            sessions,
            referee: job
                .rules
                .game
                .referee(job.opening.start.as_deref())
                .map_err(Error::Openings)?,
            position: job.rules.game.protocol().position(job.opening.start.as_deref()),
            moves: Vec::with_capacity(256),
            plies: Vec::new(),
            clocks: engines.map(|engine| {
                engine.limit.clock.map(|control| Clock::new(control, job.deadlines.margin))
            }),
            effort: Default::default(),
            adjudicator: Adjudicator::default(),
            detail: String::new(),
            overrun: None,
            flaws: Vec::new(),
        };
        for text in &job.opening.moves {
            let played = in_play.referee.play(text);
            in_play.append(
                played
                    .ok_or_else(|| Error::Openings(format!("the opening's {text} is illegal")))?,
                None,
            );
        }
        if job.minutes == Minutes::FullTranscript {
            for session in &mut in_play.sessions {
                session.take_output();
            }
        }
        Ok(in_play)
    }

    /// Plays to the end and adds the game to the `account`.
    pub fn play(mut self, account: &mut Account) -> Result<GameSummary> {
        let (started, stopwatch) = (now(), Instant::now());
        let mut known = self.by_tablebases().filter(|_| self.is_fastchess());
        let ending = loop {
            match known {
                Some(ending) => break ending,
                None => known = self.turn()?,
            }
        };
        let to_move = self.referee.side_to_move();
        if ending.termination.is_forfeit() {
            account.forfeits.push(self.forfeit(to_move, ending.termination));
        }
        account.flaws.append(&mut self.flaws);
        self.sessions[0].game_over(ending.outcome);
        self.sessions[1].game_over(ending.outcome.reversed());
        match self.job.minutes {
            Minutes::Record => self.write(ending, started, &mut account.record),
            Minutes::Transcript | Minutes::FullTranscript => account.transcripts.push(Transcript {
                players: [0, 1].map(|side| self.sessions[side].introduction()),
                started,
                ended: now(),
                duration: stopwatch.elapsed(),
                moves: self.plies,
                last_position: self.referee.position(),
            }),
        }
        let Ending { outcome, termination } = ending;
        let moves = xxh3_64(self.position.as_bytes());
        Ok(GameSummary {
            outcome,
            termination,
            to_move,
            moves,
            effort: self.effort,
            is_repeat: false,
        })
    }

    /// Has the side to move play, unless the game is over.
    fn turn(&mut self) -> Result<Option<Ending>> {
        let at_limit =
            self.job.rules.max_plies.is_some_and(|most| self.moves.len() >= most as usize);
        let limit = at_limit.then_some(Ending::new(Outcome::Draw, Termination::MoveLimit));
        if let ending @ Some(_) = self.referee.ending().or(limit) {
            return Ok(ending);
        }
        let side = self.referee.side_to_move();
        let (own, other) = (self.clocks[side as usize], self.clocks[!side as usize]);
        let clocks = own.map(|own| (side, [own, other.unwrap_or(own)]));
        let limit = &self.engines[side as usize].limit;
        let movetime = limit.movetime_ms.filter(|_| self.is_fastchess()).map(Duration::from_millis);
        let flag =
            own.map(|own| own.until_flag()).or(movetime.map(|it| it + self.job.deadlines.margin));
        let session = &mut self.sessions[side as usize];
        let answer = session.think(&self.position, limit, clocks, flag);
        let allowed = flag.unwrap_or(Duration::MAX);
        let termination = match answer {
            Ok(answer) if answer.info.time > allowed => {
                self.overrun = Some(answer.info.time - allowed);
                Termination::Time
            }
            Ok(answer) => return Ok(self.take(side, answer)),
            Err(NoAnswer::Exited) => {
                self.detail = session.kill().map(|status| status.to_string()).unwrap_or_default();
                return Ok(Some(Ending::new(side.loses(), Termination::Crash)));
            }
            Err(NoAnswer::Deadline) if flag.is_some() => {
                self.overrun = session.time_to_stop();
                if self.overrun.is_some() { Termination::Time } else { Termination::Hang }
            }
            Err(NoAnswer::Deadline) if self.job.hangs_lose => Termination::Hang,
            // A slow engine had no clock to lose on.
            Err(NoAnswer::Deadline) => {
                self.detail = format!("within {} s", self.job.deadlines.search.as_secs_f64());
                return Err(Error::Stuck(self.forfeit(side, Termination::Hang).into()));
            }
            // The game was broken off.
            Err(cause) => return Err(session.failure(cause, "go")),
        };
        let loses = self.is_fastchess() || self.referee.can_win(!side);
        let outcome = if loses { side.loses() } else { Outcome::Draw };
        Ok(Some(Ending::new(outcome, termination)))
    }

    /// Acts on an answer that came in time.
    fn take(&mut self, side: Side, Answer { best, mut info, bound }: Answer) -> Option<Ending> {
        let is_fastchess = self.is_fastchess();
        self.effort[side as usize] += Effort {
            moves: 1,
            nodes: info.nodes.unwrap_or(0),
            microseconds: info.time.as_micros() as u64,
            overruns: self.engines[side as usize].limit.is_overrun_by(&info).into(),
        };
        if let Some(clock) = &mut self.clocks[side as usize] {
            clock.spend(info.time);
            if is_fastchess {
                clock.forgive();
            }
        }
        if bound.is_none() {
            self.check_variation(side, info.score);
        } else if is_fastchess {
            info.score = bound;
        }
        let has_resign_and_win = self.job.rules.game.protocol().has_resign_and_win();
        let loss = |termination| Some(Ending::new(side.loses(), termination));
        match &*best {
            "resign" if has_resign_and_win || !is_fastchess => {
                return loss(Termination::Resignation);
            }
            "win" if self.referee.may_declare() => {
                return Some(Ending::new(side.wins(), Termination::Declaration));
            }
            "win" if has_resign_and_win => {
                return loss(Termination::FalseDeclaration);
            }
            _ => {}
        }
        // An engine resigns in place of its move, as CSA records require.
        if !is_fastchess && self.adjudicator.resigns(self.job.rules.resign, side, info.score) {
            return loss(Termination::Adjudication);
        }
        let Some(played) = self.referee.play(&best) else {
            self.detail = best.chars().take(20).collect();
            return loss(Termination::IllegalMove);
        };
        let is_progress = played.is_capture_or_pawn_move;
        self.append(played, Some(info));
        let full_moves = self.referee.full_moves();
        let is_drawn = (self.job.rules.draw)
            .is_some_and(|rule| self.adjudicator.draws(rule, info.score, is_progress, full_moves));
        let draw = is_drawn.then_some(Ending::new(Outcome::Draw, Termination::Adjudication));
        let resigns = is_fastchess
            && self.adjudicator.resigns_after_move(self.job.rules.resign, side, info.score);
        let resignation = loss(Termination::Adjudication).filter(|_| resigns);
        let adjudication = self.by_tablebases().or(resignation).or(draw)?;
        Some(self.referee.ending().unwrap_or(adjudication))
    }

    fn is_fastchess(&self) -> bool {
        self.job.rules.convention == Convention::Fastchess
    }

    fn by_tablebases(&self) -> Option<Ending> {
        let outcome = self.referee.look_up(self.job.tablebases.as_ref()?)?;
        Some(Ending::new(outcome, Termination::Tablebase))
    }

    fn check_variation(&mut self, side: Side, score: Option<write::Evaluation>) {
        let info = self.sessions[side as usize].best_line();
        let Some(kind) = variation::check(&mut *self.referee, &info, score) else { return };
        let flaw = Flaw {
            engine: self.engines[side as usize].name.clone(),
            binary: self.engines[side as usize].program.binary.clone(),
            round: self.round(),
            kind,
            position: self.referee.position(),
            info: info.trim().chars().take(LONGEST_QUOTE).collect(),
        };
        if !self.flaws.iter().any(|earlier| earlier.is_like(&flaw)) {
            self.flaws.push(flaw);
        }
    }

    fn append(&mut self, played: referee::Move, info: Option<write::SearchInfo>) {
        self.position
            .extend([if self.moves.is_empty() { " moves " } else { " " }, &played.in_protocol]);
        if self.job.minutes != Minutes::Record {
            let search = info.map(|info| self.last_search(info));
            let in_record = played.in_record.clone();
            self.plies.push(Ply { in_protocol: played.in_protocol, in_record, search });
        }
        self.moves.push(write::Move { text: played.in_record, info });
    }

    /// That of the side which has just moved.
    fn last_search(&mut self, info: write::SearchInfo) -> Search {
        let side = !self.referee.side_to_move() as usize;
        let session = &mut self.sessions[side];
        let is_full = self.job.minutes == Minutes::FullTranscript;
        Search {
            info,
            line: session.best_line().into_owned(),
            output: if is_full { session.take_output() } else { String::new() },
            time_left: self.clocks[side].map_or(Duration::ZERO, |clock| clock.allowance()),
        }
    }

    fn round(&self) -> String {
        format!("{}.{}", self.job.pairing.number + 1, self.game + 1)
    }

    /// Ends the process of an engine that has forfeited, and says what happened.
    fn forfeit(&mut self, side: Side, cause: Termination) -> Forfeit {
        self.sessions[side as usize].kill();
        let session = &self.sessions[side as usize];
        Forfeit {
            engine: self.engines[side as usize].name.clone(),
            round: self.round(),
            cause,
            detail: self.detail.clone(),
            overrun_ms: self.overrun.map(|overrun| overrun.as_micros().div_ceil(1000) as u64),
            search: session.last_search().into(),
            replay: session.replay(),
            file: None,
            last_output: session.last_output(),
        }
    }

    fn write(&self, ending: Ending, started: [i16; 6], out: &mut String) {
        let [first, second] = self.engines.map(|engine| engine.limit.clock);
        let record = Record {
            players: self.engines.map(|engine| &*engine.name),
            limits: self.engines.map(|engine| engine.limit.to_string()),
            time_control: first.filter(|_| first == second).map(|clock| clock.to_string()),
            round: self.round(),
            started,
            start: self.job.opening.start.as_deref(),
            variant: self.job.rules.game.variant().map(|variant| variant.pgn_name),
            moves: &self.moves,
            outcome: ending.outcome,
            termination: ending.termination,
            detail: &self.detail,
        };
        self.job.rules.game.record_format().write(&record, out);
    }
}

/// Year, month, day, hour, minute and second, in UTC.
fn now() -> [i16; 6] {
    let at = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now());
    let [month, day, hour, minute, second] =
        [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(i16::from);
    [at.year(), month, day, hour, minute, second]
}
