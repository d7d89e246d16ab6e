//! One thread's count of the games that it has read.

use std::collections::BTreeMap;
use std::mem;

use foldhash::HashMap;
use plymeter_rating::history::Day;
use plymeter_rating::{Outcome, Score};

use crate::choice::{Choice, Verdict, value_text};
use crate::error::Fault;
use crate::game::{Game, NumberedGame, Place};
use crate::limits::MOST_LISTS;
use crate::names::{Notation, Player, Roster};
use crate::repeats::Played;
use crate::{Period, Reason, Settings};

/// The games skipped for one reason.
#[derive(Debug, Default)]
pub struct Skips {
    pub games: u64,
    /// The earliest alone, unless all are to be listed.
    pub places: Vec<Place>,
}

/// The games of each first and second player.
#[derive(Default)]
pub struct Scores(HashMap<u64, Score>);

impl Scores {
    /// The two are one number, since a wide load of two that were just stored would stall.
    #[inline(always)]
    fn add(&mut self, (first, second): (u32, u32), score: Score) {
        let key = u64::from(first) << 32 | u64::from(second);
        // Unlike `entry`, a lookup is inlined.
        match self.0.get_mut(&key) {
            Some(total) => *total += score,
            None => drop(self.0.insert(key, score)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = ((u32, u32), Score)> {
        self.0.iter().map(|(&key, &score)| (((key >> 32) as u32, key as u32), score))
    }
}

/// A day, the first and the second player, and whether the first moved first.
type Occasion = (Option<Day>, (u32, u32), bool);

/// The games of one rating list. Players are indices into the roster's names.
#[derive(Default)]
pub struct Counts {
    pub scores: Scores,
    pub unsided: Scores,
    pub played: Vec<Played>,
    /// Those of `played`, if repeats are to be listed.
    pub places: Vec<Place>,
    /// Their days, if a history is to be kept.
    pub days: Vec<Option<Day>>,
    /// The rest of that history.
    pub history: HashMap<Occasion, Score>,
    /// From the first date that was read to the last.
    pub dates: Option<Period>,
    pub skips: BTreeMap<Reason, Skips>,
    /// Whether any game or row said who moved first, rather than only listing two names.
    pub says_who_moved_first: bool,
}

impl Counts {
    #[cold]
    fn add_to_history(
        &mut self,
        date: Option<Period>,
        matchup: (u32, u32),
        is_sided: bool,
        score: Score,
    ) {
        *self.history.entry((date.map(Period::middle_day), matchup, is_sided)).or_default() +=
            score;
    }
}

pub struct Collector<'a> {
    pub settings: &'a Settings,
    pub roster: Roster<'a>,
    pub choice: Option<Choice<'a>>,
    /// Whether the game that is added next meets the settings' conditions.
    is_chosen: bool,
    /// Those of the list that games are being added to, which is called `list`.
    counts: Counts,
    pub list: String,
    other_lists: BTreeMap<String, Counts>,
    /// Games that wait until it is known whether their names hold ratings.
    pub numbered_games: Vec<NumberedGame>,
    pub left_out: u64,
    /// Games and rows seen, whatever became of them.
    pub records: u64,
}

/// What a row of a table says, or a PGN header that holds many games.
pub struct Row<'a> {
    pub names: [&'a [u8]; 2],
    pub notation: Notation,
    /// From the first name's side.
    pub score: Result<Score, Reason>,
    pub order: Order,
    pub date: Option<Period>,
    /// How many rows say the same.
    pub copies: u64,
}

/// What the order of a row's two names means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The first moved first, or played at home.
    FirstMover,
    /// The input does not say. A user may know, and ask for the advantage of being first.
    Unstated,
    /// Nothing: on neutral ground, or where the winner is always named first.
    Meaningless,
}

impl<'a> Collector<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            roster: Roster::new(settings),
            choice: Choice::new(settings),
            is_chosen: true,
            counts: Counts::default(),
            list: String::new(),
            other_lists: BTreeMap::new(),
            numbered_games: Vec::new(),
            left_out: 0,
            records: 0,
        }
    }

    /// Whether readers must call [`Self::choose`] before they add a game.
    #[inline(always)]
    pub fn needs_tags(&self) -> bool {
        self.choice.is_some()
    }

    /// Decides by its `tags` whether the next game is kept, and for which list.
    pub fn choose<'t>(
        &mut self,
        tags: impl Iterator<Item = (&'t [u8], &'t [u8])>,
        notation: Notation,
    ) -> bool {
        let Some(choice) = &mut self.choice else { return true };
        let verdict = choice.judge(tags, notation);
        self.is_chosen = matches!(verdict, Verdict::Kept(_));
        if let Verdict::Kept(Some(value)) = verdict
            && value != self.list.as_bytes()
        {
            self.choose_list(value_text(value, notation));
        }
        self.is_chosen
    }

    /// Keeps the next game, for `list`.
    pub fn choose_list(&mut self, list: String) {
        self.is_chosen = true;
        // Past the limit the reading is refused, so the games need no lists of their own.
        if list != self.list && self.other_lists.len() <= MOST_LISTS {
            let counts = self.other_lists.remove(&list).unwrap_or_default();
            let old = (mem::replace(&mut self.list, list), mem::replace(&mut self.counts, counts));
            self.other_lists.insert(old.0, old.1);
        }
    }

    /// Refuses input that is past a limit, without waiting for the rest of it.
    pub fn check_limits(&self) -> Result<(), Fault> {
        use plymeter_rating::limits::PLAYERS;
        if self.roster.names.len() > PLAYERS {
            return Err(Fault::File(format!("a list has at most {PLAYERS} players")));
        }
        if self.other_lists.len() > MOST_LISTS {
            return Err(Fault::File(too_many_lists()));
        }
        Ok(())
    }

    /// Hands over the counts, by list.
    pub fn take_lists(&mut self) -> BTreeMap<String, Counts> {
        let mut lists = mem::take(&mut self.other_lists);
        lists.insert(mem::take(&mut self.list), mem::take(&mut self.counts));
        lists
    }

    #[inline(always)]
    pub fn add_game(&mut self, game: &Game, place: impl FnOnce() -> Place) {
        let players = self.roster.players(game.names, game.notation);
        let date = if self.settings.needs_dates() { game.date() } else { None };
        let (matchup, outcome) =
            match (self.admit(players, date, 1, || game.may_be_unplayed()), game.outcome) {
                (Ok(None), _) => return,
                (Err(reason), _) | (_, Err(reason)) => return self.skip(reason, 1, place()),
                (_, Ok(Outcome::Draw)) if self.settings.ignore_draws => return self.left_out += 1,
                (Ok(Some(matchup)), Ok(outcome)) => (matchup, outcome),
            };
        self.counts.says_who_moved_first = true;
        self.counts.dates = Period::spanning(self.counts.dates, date);
        let fingerprint = game.moves.fingerprint().filter(|_| !self.settings.keep_repeats);
        if fingerprint.is_none() && game.moves.opening().is_none() {
            if self.settings.keep_history {
                self.counts.add_to_history(date, matchup, true, outcome.into());
            }
            return self.counts.scores.add(matchup, outcome.into());
        }
        if self.settings.keep_history {
            self.counts.days.push(date.map(Period::middle_day));
        }
        self.counts.played.push(Played::new(game, matchup, outcome, fingerprint));
        if self.settings.list_skipped {
            self.counts.places.push(place());
        }
    }

    #[inline(always)]
    pub fn add_row(&mut self, row: Row, place: impl FnOnce() -> Place) {
        let players = self.roster.players(row.names, row.notation);
        let all = |games: u64| games * row.copies;
        let score = row.score.map(|one| Score::new(all(one.wins), all(one.draws), all(one.losses)));
        let games = score.map_or(row.copies, Score::games);
        match (self.admit(players, row.date, games, || true), score) {
            (Ok(None), _) => {}
            (Ok(Some(matchup)), Ok(mut score)) => {
                if self.settings.ignore_draws {
                    self.left_out += mem::take(&mut score.draws);
                }
                let counts = &mut self.counts;
                counts.says_who_moved_first |= row.order == Order::FirstMover;
                counts.dates = Period::spanning(counts.dates, row.date);
                let is_sided = row.order != Order::Meaningless;
                let scores = if is_sided { &mut counts.scores } else { &mut counts.unsided };
                scores.add(matchup, score);
                if self.settings.keep_history && score.games() > 0 {
                    counts.add_to_history(row.date, matchup, is_sided, score);
                }
            }
            (Err(reason), _) | (_, Err(reason)) if games > 0 => self.skip(reason, games, place()),
            _ => {}
        }
    }

    /// The matchup to which some games belong, or None if the settings leave them out.
    #[inline(always)]
    fn admit(
        &mut self,
        players: [Player; 2],
        date: Option<Period>,
        games: u64,
        may_be_unplayed: impl Fn() -> bool,
    ) -> Result<Option<(u32, u32)>, Reason> {
        self.records += 1;
        let is_wanted = match self.settings.has_range_of_dates() {
            true if self.is_chosen => date.and_then(|date| self.settings.covers(date)),
            _ => Some(self.is_chosen),
        };
        let matchup = match (players, is_wanted) {
            ([Player::Kept(first), Player::Kept(second)], Some(true) | None) => (first, second),
            ([Player::LeftOut, _] | [_, Player::LeftOut], _) | (_, Some(false)) => {
                self.left_out += games;
                return Ok(None);
            }
            ([Player::Bye(_), _] | [_, Player::Bye(_)], _) if may_be_unplayed() => {
                return Err(Reason::Unplayed);
            }
            ([Player::Missing, _] | [_, Player::Missing], _) => return Err(Reason::MissingName),
            ([Player::Kept(a) | Player::Bye(a), Player::Kept(b) | Player::Bye(b)], _) => (a, b),
        };
        match is_wanted {
            _ if matchup.0 == matchup.1 => Err(Reason::SelfPlay),
            None => Err(Reason::NoDate),
            Some(_) => Ok(Some(matchup)),
        }
    }

    #[cold]
    fn skip(&mut self, reason: Reason, games: u64, place: Place) {
        let skips = self.counts.skips.entry(reason).or_default();
        skips.games += games;
        match skips.places.first_mut() {
            Some(first) if !self.settings.list_skipped => *first = place.min(*first),
            _ => skips.places.push(place),
        }
    }
}

pub fn too_many_lists() -> String {
    format!("`split_by` makes at most {MOST_LISTS} lists; choose fewer games with `where`")
}
