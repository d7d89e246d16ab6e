//! Finding the columns of each role among a table's headers.

use foldhash::HashMap;

use super::headers::{self as known, ColumnName, Role, key};
use super::roles::{Extras, Results};
use crate::Settings;
use crate::choice::{asked_tags, tag_key};
use crate::error::quoted;
use crate::text::fold;

pub struct Search<'a> {
    headers: &'a [String],
    settings: &'a Settings,
    /// The columns by key, but for those that the user wants ignored.
    by_key: HashMap<String, Vec<usize>>,
    /// The roles that the user gave.
    named: Vec<(Role, usize)>,
    /// Every column that was found, whether or not it came to be used.
    pub hits: Vec<usize>,
    /// Columns that were found, each with a later one of the same header.
    pub repeated: Vec<(usize, usize)>,
}

impl<'a> Search<'a> {
    pub fn new(headers: &'a [String], settings: &'a Settings) -> Self {
        let mut by_key: HashMap<String, Vec<usize>> = HashMap::default();
        for (column, header) in headers.iter().enumerate() {
            by_key.entry(key(header)).or_default().push(column);
        }
        Self {
            headers,
            settings,
            by_key,
            named: Vec::new(),
            hits: Vec::new(),
            repeated: Vec::new(),
        }
    }

    /// The columns of the two names and of the result, and the others that are read.
    pub fn columns(&mut self) -> Result<([usize; 2], Results, Extras), String> {
        self.find_named()?;
        let mut extras = Extras::default();
        let (names, results) = if let Some(database) = self.database()? {
            database
        } else if let Some(names) = self.names().filter(|_| self.named(Role::Loser).is_none()) {
            (names, self.results(names).ok_or(NO_RESULTS)?)
        } else {
            let names = self.winner_and_loser().or_else(|| self.doubles(&mut extras));
            (names.ok_or(NO_NAMES)?, Results::WinnerFirst { draw: self.draws() })
        };
        self.find_extras(names, &results, &mut extras);
        Ok((names, results, extras))
    }

    fn find_named(&mut self) -> Result<(), String> {
        let mut absent = None;
        for ColumnName { role, header } in &self.settings.columns {
            match self.take(&self.matching(header)) {
                Some(column) => self.named.push((*role, column)),
                None if *role == Role::Ignore => {}
                // One set of flags may serve tables of several layouts, but a misspelt one must show.
                None => absent = absent.or(Some(header)),
            }
        }
        // A column has only the role that the user gave it.
        for &(role, column) in &self.named {
            let columns = self.by_key.entry(key(&self.headers[column])).or_default();
            columns.retain(|&other| match role {
                Role::Ignore => self.headers[other] != self.headers[column],
                _ => other != column,
            });
        }
        absent.map_or(Ok(()), |header| Err(format!("no column is called {}", quoted(header))))
    }

    fn database(&mut self) -> Result<Option<([usize; 2], Results)>, String> {
        let Some(names) = self.both(["engine1", "engine2"]) else { return Ok(None) };
        let Some(wins) = self.both(["win1", "win2"]) else { return Ok(None) };
        if self.named(Role::First).is_some() {
            return Ok(None);
        }
        let options = ["option1", "option2"].map(|header| self.find(header));
        let draws = self.both(["draw", "drawadd"]);
        let draws = draws.ok_or("the engine database needs the columns draw and drawadd")?;
        Ok(Some((names, Results::Database { options, wins, draws })))
    }

    fn names(&mut self) -> Option<[usize; 2]> {
        self.name_columns([Role::First, Role::Second], &known::SIDES)
    }

    fn winner_and_loser(&mut self) -> Option<[usize; 2]> {
        self.name_columns([Role::Winner, Role::Loser], &known::WINNERS_AND_LOSERS)
    }

    fn name_columns(&mut self, roles: [Role; 2], sides: &[[&str; 2]]) -> Option<[usize; 2]> {
        for ending in known::NAME_ENDINGS {
            for sides in sides {
                let headers = sides.map(|side| [side, ending].concat());
                if let Some(names) = self.two_roles(roles, [&headers[0], &headers[1]]) {
                    return Some(names);
                }
            }
        }
        None
    }

    fn doubles(&mut self, extras: &mut Extras) -> Option<[usize; 2]> {
        let names = self.both(["winner1name", "loser1name"])?;
        extras.partners = Some(self.both(["winner2name", "loser2name"])?);
        Some(names)
    }

    /// The user's word comes first. Then a column that states the result is trusted over scores,
    /// which leave out a shoot-out, and over columns such as `home_win`, which may be odds.
    fn results(&mut self, names: [usize; 2]) -> Option<Results> {
        let is_named = |roles: &[Role]| roles.iter().any(|&role| self.named(role).is_some());
        if is_named(&[Role::Winner]) {
            return self.named(Role::Winner).map(Results::Winner);
        }
        if is_named(&[Role::FirstScore, Role::SecondScore]) {
            return self.scores(names);
        }
        if let Some(wins) = self.role(Role::Wins, &known::WINS)
            && let Some(losses) = self.role(Role::Losses, &known::LOSSES)
        {
            return Some(Results::Counts { wins: [wins, losses], draws: self.draws() });
        }
        if let Some(winner) = self.first_of(&known::RESULTS) {
            return Some(Results::Winner(winner));
        }
        if let Some(wins) = self.of_each_side(names, &["wins"]) {
            return Some(Results::Counts { wins, draws: self.draws() });
        }
        if let Some(flags) = self.of_each_side(names, &["winner"]) {
            return Some(Results::Flags(flags, self.draws()));
        }
        if let Some(scores) = self.scores(names) {
            return Some(scores);
        }
        if let Some(wins) = self.both(["win1", "win2"]) {
            return Some(Results::Counts { wins, draws: self.draws() });
        }
        match self.of_each_side(names, &["win", "won"]) {
            Some(flags) => Some(Results::Flags(flags, self.draws())),
            None => self.find("score").map(Results::Winner),
        }
    }

    fn scores(&mut self, names: [usize; 2]) -> Option<Results> {
        let columns = match [Role::FirstScore, Role::SecondScore].map(|role| self.named(role)) {
            [None, None] => {
                let goals = known::GOALS.into_iter().find_map(|headers| self.both(headers));
                goals.or_else(|| self.of_each_side(names, &known::SCORES))?
            }
            [first, second] => [first?, second?],
        };
        Some(Results::Scores { columns, are_named: self.named(Role::FirstScore).is_some() })
    }

    /// A column for each of the `names`, such as `home_score`, `score_home` or `score1`.
    fn of_each_side(&mut self, names: [usize; 2], words: &[&str]) -> Option<[usize; 2]> {
        let whole = names.map(|column| key(&self.headers[column]));
        let whole = whole.each_ref().map(String::as_str);
        let sides = whole.map(|header| known::side_of(header).unwrap_or(header));
        // The last character alone stands for a side only where the rest is the same in both.
        let numbered = [["1", "2"], ["a", "b"]].into_iter().find(|[a, b]| {
            sides[0].strip_suffix(a).is_some_and(|stem| sides[1].strip_suffix(b) == Some(stem))
        });
        let plain = (sides == ["first", "second"]).then_some(["1", "2"]);
        for word in words {
            for sides in [whole, sides].into_iter().chain(numbered).chain(plain) {
                let after = sides.map(|side| [side, word].concat());
                let before = sides.map(|side| [word, side].concat());
                if let Some(columns) = [after, before].iter().find_map(|[a, b]| self.both([a, b])) {
                    return Some(columns);
                }
            }
        }
        None
    }

    fn draws(&mut self) -> Option<usize> {
        self.role(Role::Draws, &known::DRAWS)
    }

    fn find_extras(&mut self, names: [usize; 2], results: &Results, extras: &mut Extras) {
        // Whatever else these columns may be called, they have their role.
        let core: Vec<_> = names.into_iter().chain(results.columns()).collect();
        self.by_key.values_mut().for_each(|columns| columns.retain(|x| !core.contains(x)));
        extras.neutral = self.role(Role::Neutral, &known::NEUTRAL);
        if self.settings.needs_dates() {
            extras.date = self.role(Role::Date, &known::DATES);
        }
        extras.endings = self.all_of(&known::ENDINGS);
        if matches!(results, Results::WinnerFirst { .. }) {
            extras.endings.extend(self.all_of(&known::ENDINGS_BESIDE_A_LOSER));
        }
        match *results {
            Results::Counts { wins, draws } => self.find_beside_counts(wins, draws, extras),
            Results::Database { .. } => extras.total = self.role(Role::Games, &known::GAMES),
            _ => self.find_beside_a_game(results, extras),
        }
        let tags: Vec<_> = asked_tags(self.settings).into_iter().map(tag_key).collect();
        if !tags.is_empty() {
            let is_tag = |&column: &usize| tags.contains(&tag_key(&self.headers[column]));
            extras.tags = (0..self.headers.len()).filter(is_tag).collect();
        }
        extras.named = self.named.iter().map(|&(_, column)| column).collect();
    }

    fn find_beside_counts(&mut self, wins: [usize; 2], draws: Option<usize>, extras: &mut Extras) {
        extras.count = self.named(Role::Count);
        extras.total = self.role(Role::Games, &known::GAMES);
        if extras.total.is_none() && draws.is_none() {
            extras.total = self.first_of(&["count", "n", "total"]);
        }
        extras.doubtful_counts = self.all_of(&["weight", "weights"]);
        // A total that agrees shows that no draw is missed.
        if extras.total.is_some() {
            return;
        }
        let between = wins[0].min(wins[1])..wins[0].max(wins[1]);
        for (key, columns) in &self.by_key {
            for &column in columns {
                let header = &self.headers[column];
                let is_in_their_place = between.len() == 2 && between.contains(&column);
                let is_doubtful = match draws {
                    Some(_) => known::is_another_draw(key) && !header.contains('%'),
                    None => {
                        known::mentions_draws(header) || is_in_their_place && !header.contains('%')
                    }
                };
                extras.doubtful_draws.extend(is_doubtful.then_some(column));
            }
        }
        extras.doubtful_draws.sort_unstable();
    }

    fn find_beside_a_game(&mut self, results: &Results, extras: &mut Extras) {
        extras.count = self.named(Role::Games).or_else(|| self.role(Role::Count, &known::COUNTS));
        // Beside two scores, a number of games more likely means that those are a match's.
        if extras.count.is_none() && !matches!(results, Results::Scores { .. }) {
            // Beside one game, "played" is more often its date.
            let headers: Vec<_> = known::GAMES.into_iter().filter(|&key| key != "played").collect();
            extras.count = self.first_of(&headers);
        }
        if extras.count.is_none() {
            let headers = [&known::VAGUE_COUNTS[..], &known::GAMES, &["wins", "losses"]].concat();
            extras.doubtful_counts = self.all_of(&headers);
        }
    }

    fn named(&self, role: Role) -> Option<usize> {
        self.named.iter().rfind(|&&(named, _)| named == role).map(|&(_, column)| column)
    }

    /// The column that the user named for `role`, or else the first of the `usual` ones.
    fn role(&mut self, role: Role, usual: &[&str]) -> Option<usize> {
        self.named(role).or_else(|| self.first_of(usual))
    }

    fn two_roles(&mut self, roles: [Role; 2], usual: [&str; 2]) -> Option<[usize; 2]> {
        let [a, b] = [0, 1].map(|side| self.role(roles[side], &[usual[side]]));
        Some([a?, b?])
    }

    fn first_of(&mut self, keys: &[&str]) -> Option<usize> {
        keys.iter().find_map(|key| self.find(key))
    }

    fn all_of(&self, keys: &[&str]) -> Vec<usize> {
        keys.iter().filter_map(|&key| self.by_key.get(key)).flatten().copied().collect()
    }

    fn both(&mut self, keys: [&str; 2]) -> Option<[usize; 2]> {
        let [a, b] = keys.map(|key| self.find(key));
        Some([a?, b?])
    }

    fn find(&mut self, key: &str) -> Option<usize> {
        self.by_key.get(key)?;
        let mut columns = self.matching(key);
        columns.retain(|&column| !self.headers[column].contains('%'));
        self.take(&columns)
    }

    fn take(&mut self, columns: &[usize]) -> Option<usize> {
        let &first = columns.first()?;
        self.repeated.extend(columns.get(1).map(|&second| (first, second)));
        if !self.hits.contains(&first) {
            self.hits.push(first);
        }
        Some(first)
    }

    /// `Wins` is preferred to `Wins (home)`, where a table has both.
    fn matching(&self, header: &str) -> Vec<usize> {
        let loose = self.by_key.get(&key(header)).cloned().unwrap_or_default();
        let folded = fold(header);
        let exact: Vec<_> =
            loose.iter().copied().filter(|&x| fold(&self.headers[x]) == folded).collect();
        if exact.is_empty() { loose } else { exact }
    }
}

const NO_NAMES: &str = "no columns of names: call them first/second, white/black, sente/gote, \
                        home/away, player1/player2, model_a/model_b, left/right or winner/loser, or \
                        use `input_column` first=HEADER `input_column` second=HEADER";
const NO_RESULTS: &str = "no column of results: call it winner or result, have wins and losses or a \
                          score for each side, or use `input_column` winner=HEADER";
