//! Telling from a header what a table's columns mean.

use std::str::FromStr;

use plymeter_rating::Outcome;

use crate::Settings;
use crate::error::{Fault, quoted};
use crate::limits::TITLE_ROWS;
use crate::spellings::{Notation, Spellings};
use crate::text::{fold, trim};

const NAME_COLUMNS: [[&str; 2]; 6] = [
    ["first", "second"],
    ["white", "black"],
    ["player1", "player2"],
    ["model_a", "model_b"],
    ["left", "right"],
    ["sente", "gote"],
];
/// The headers of a first name that is known to have moved first.
const FIRST_MOVERS: [&str; 2] = ["white", "sente"];
const ROLES: [&str; 7] = ["first", "second", "winner", "wins", "losses", "draws", "date"];

/// The header of the column that has a role, written `ROLE=HEADER`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnName {
    role: &'static str,
    header: String,
}

impl FromStr for ColumnName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = text.split_once('=').and_then(|(role, header)| {
            let role = ROLES.into_iter().find(|known| *known == fold(role))?;
            Some(Self { role, header: trim(header).to_owned() }).filter(|x| !x.header.is_empty())
        });
        named.ok_or_else(|| format!("write ROLE=HEADER, where ROLE is one of {}", ROLES.join(", ")))
    }
}

/// The columns that hold a row's result.
#[derive(Clone, Debug)]
pub enum Results {
    Winner(usize),
    /// The 0/1 columns for the first name, the second, and a tie.
    Flags([usize; 2], Option<usize>),
    Counts {
        wins: [usize; 2],
        draws: Option<usize>,
    },
    Database {
        options: [Option<usize>; 2],
        wins: [usize; 2],
        draws: [usize; 2],
    },
}

pub struct Layout {
    pub headers: Vec<String>,
    pub names: [usize; 2],
    pub says_who_moved_first: bool,
    pub results: Results,
    /// Only where games are chosen by date.
    pub date: Option<usize>,
    /// What the usual cells of a winner column mean.
    pub labels: Spellings<Option<Outcome>>,
}

/// Why a row is no header.
pub struct Mismatch {
    /// How near it came.
    closeness: (usize, usize),
    pub problem: String,
}

impl Layout {
    pub fn new(headers: Vec<String>, settings: &Settings) -> Result<Self, Mismatch> {
        let mut search = Search::new(&headers, settings);
        let found = search.columns();
        let date = settings.needs_dates().then(|| search.role("date", &["date"])).flatten();
        let problem = match (found, search.repeated) {
            (Ok(_), Some(column)) => format!("two columns are called {}", quoted(&headers[column])),
            (Ok((names, results)), None) => {
                let labels = labels(names.map(|column| headers[column].as_str()));
                let says_who_moved_first = FIRST_MOVERS.contains(&key(&headers[names[0]]).as_str());
                return Ok(Self { headers, names, says_who_moved_first, results, date, labels });
            }
            (Err(missing), _) => {
                let mut seen: Vec<_> = headers.iter().filter(|x| !x.is_empty()).collect();
                let more = if seen.len() > 20 { ", …" } else { "" };
                seen.truncate(20);
                let seen: Vec<_> = seen.into_iter().map(|header| quoted(header)).collect();
                format!("{missing}. The columns are {}{more}", seen.join(", "))
            }
        };
        Err(Mismatch { closeness: (search.hits, headers.len().min(3)), problem })
    }

    /// The first of the numbered `rows` that is a header, or else the one that came nearest.
    pub fn search<T>(
        rows: impl Iterator<Item = (u64, Vec<String>, T)>,
        settings: &Settings,
    ) -> Result<(Self, T), Option<(u64, Mismatch)>> {
        let mut nearest = None;
        let rows = rows.filter(|(_, cells, _)| cells.iter().any(|cell| !cell.is_empty()));
        for (line, cells, mark) in rows.take(TITLE_ROWS + 1) {
            match Self::new(cells, settings) {
                Ok(layout) => return Ok((layout, mark)),
                Err(mismatch) => nearest = nearer(nearest, Some((line, mismatch))),
            }
        }
        Err(nearest)
    }

    /// Adds the optional columns that the header lacks, for rows that may each bring their own.
    pub fn expect_optional_columns(&mut self, settings: &Settings) {
        let mut expect = |column: &mut Option<usize>, header: &str| {
            column.get_or_insert_with(|| {
                self.headers.push(header.to_owned());
                self.headers.len() - 1
            });
        };
        match &mut self.results {
            Results::Winner(_) => {}
            Results::Flags(_, tie) => expect(tie, "winner_tie"),
            Results::Counts { draws, .. } => expect(draws, "draws"),
            Results::Database { options: [first, second], .. } => {
                expect(first, "option1");
                expect(second, "option2");
            }
        }
        if settings.needs_dates() {
            expect(&mut self.date, "date");
        }
    }

    /// The columns that are read.
    pub fn columns(&self) -> Vec<usize> {
        let results = match self.results {
            Results::Winner(winner) => vec![Some(winner)],
            Results::Flags([a, b], tie) | Results::Counts { wins: [a, b], draws: tie } => {
                vec![Some(a), Some(b), tie]
            }
            Results::Database { options, wins, draws } => {
                [options, wins.map(Some), draws.map(Some)].concat()
            }
        };
        self.names.into_iter().chain(results.into_iter().flatten()).chain(self.date).collect()
    }
}

fn labels([first, second]: [&str; 2]) -> Spellings<Option<Outcome>> {
    let meanings: [(_, &[&str]); 4] = [
        (Some(Outcome::Win), &[first, &first.to_lowercase(), "1-0"]),
        (Some(Outcome::Loss), &[second, &second.to_lowercase(), "0-1"]),
        (
            Some(Outcome::Draw),
            &["tie", "Tie", "draw", "Draw", "tie (bothbad)", "both_bad", "1/2-1/2"],
        ),
        (None, &["", "*", "?"]),
    ];
    let mut labels = Spellings::new();
    for (outcome, words) in meanings {
        words.iter().for_each(|word| labels.insert(word.as_bytes(), Notation::Table, outcome));
    }
    labels
}

/// The better of two failed searches, or the first of equals.
pub fn nearer(a: Option<(u64, Mismatch)>, b: Option<(u64, Mismatch)>) -> Option<(u64, Mismatch)> {
    let closeness = |x: &Option<(u64, Mismatch)>| x.as_ref().map(|(_, x)| x.closeness);
    if closeness(&b) > closeness(&a) { b } else { a }
}

pub fn no_header(nearest: Option<(u64, Mismatch)>) -> Fault {
    match nearest {
        Some((line, mismatch)) => Fault::Line(line, mismatch.problem),
        None => Fault::File("the table is empty".into()),
    }
}

impl Mismatch {
    pub fn has_known_column(&self) -> bool {
        self.closeness.0 > 0
    }
}

/// A header without case, spacing, and any remark in brackets, as in `Draw(-1=undef)`.
pub fn key(header: &str) -> String {
    let mut key = fold(header);
    key.truncate(key.find('(').unwrap_or(key.len()));
    key.replace('-', "")
}

struct Search<'a> {
    headers: &'a [String],
    keys: Vec<String>,
    named: &'a [ColumnName],
    hits: usize,
    repeated: Option<usize>,
}

impl<'a> Search<'a> {
    fn new(headers: &'a [String], settings: &'a Settings) -> Self {
        let keys = headers.iter().map(|header| key(header)).collect();
        Self { headers, keys, named: &settings.columns, hits: 0, repeated: None }
    }

    fn columns(&mut self) -> Result<([usize; 2], Results), String> {
        // One set of flags may serve tables of several layouts, but a misspelt one must show.
        let absent: Vec<_> =
            self.named.iter().filter(|x| self.matches(&x.header).is_empty()).collect();
        if let Some(ColumnName { header, .. }) = absent.first() {
            self.hits += self.named.len() - absent.len();
            return Err(format!("no column is called {}", quoted(header)));
        }
        if let Some(names) = self.both(["engine1", "engine2"]).filter(|_| !self.is_named("first"))
            && let Some(wins) = self.both(["win1", "win2"])
        {
            let options = ["option1", "option2"].map(|header| self.find(header));
            let draws = self.both(["draw", "drawadd"]);
            let draws = draws.ok_or("the engine database needs the columns draw and drawadd")?;
            return Ok((names, Results::Database { options, wins, draws }));
        }
        let names = NAME_COLUMNS
            .iter()
            .chain(&[["engine1", "engine2"]])
            .find_map(|[a, b]| Some([self.role("first", &[a])?, self.role("second", &[b])?]));
        let names = names.ok_or_else(|| {
            let known = NAME_COLUMNS.map(|pair| pair.join("/")).join(", ");
            format!(
                "no columns of names: call them {known}, \
                 or use --input-column first=HEADER --input-column second=HEADER"
            )
        })?;
        let results = self.results(names).ok_or(
            "no column of results: call it winner or result, have wins and losses, \
             or use --input-column winner=HEADER",
        )?;
        Ok((names, results))
    }

    fn results(&mut self, names: [usize; 2]) -> Option<Results> {
        if !self.is_named("winner")
            && let Some(wins) = self.role("wins", &["wins"])
            && let Some(losses) = self.role("losses", &["losses"])
        {
            let draws = self.role("draws", &["draws", "draw", "ties"]);
            return Some(Results::Counts { wins: [wins, losses], draws });
        }
        if let Some(winner) = self.role("winner", &["winner", "result"]) {
            return Some(Results::Winner(winner));
        }
        let [a, b] = names.map(|column| format!("winner_{}", self.headers[column]));
        Some(Results::Flags(self.both([&a, &b])?, self.find("winner_tie")))
    }

    fn is_named(&self, role: &str) -> bool {
        self.named.iter().any(|name| name.role == role)
    }

    /// The column that the user named for `role`, or else the first of the `usual` ones.
    fn role(&mut self, role: &str, usual: &[&str]) -> Option<usize> {
        match self.named.iter().rfind(|name| name.role == role) {
            Some(name) => self.find(&name.header),
            None => usual.iter().find_map(|header| self.find(header)),
        }
    }

    fn both(&mut self, headers: [&str; 2]) -> Option<[usize; 2]> {
        let [a, b] = headers.map(|header| self.find(header));
        Some([a?, b?])
    }

    fn find(&mut self, header: &str) -> Option<usize> {
        let columns = self.matches(header);
        self.repeated = self.repeated.or(columns.get(1).copied());
        self.hits += usize::from(!columns.is_empty());
        columns.first().copied()
    }

    /// `Wins` is preferred to `Wins (%)`, where a table has both.
    fn matches(&self, header: &str) -> Vec<usize> {
        let (folded, key) = (fold(header), key(header));
        let loose = (0..self.keys.len()).filter(|&column| self.keys[column] == key);
        let exact = loose.clone().filter(|&column| fold(&self.headers[column]) == folded);
        if exact.clone().next().is_some() { exact.collect() } else { loose.collect() }
    }
}
