//! Which column of a table has which role.

/// The columns that hold a row's result.
#[derive(Clone, Debug)]
pub enum Results {
    /// A name, a side, a code or a score such as `1-0`.
    Winner(usize),
    /// The first name won, unless a 0/1 column says that the game was drawn.
    WinnerFirst { draw: Option<usize> },
    /// The 0/1 columns for the first name, the second, and a tie.
    Flags([usize; 2], Option<usize>),
    /// The higher wins one game.
    Scores {
        columns: [usize; 2],
        /// Whether the user said so.
        are_named: bool,
    },
    /// Each side's wins, and the draws.
    Counts { wins: [usize; 2], draws: Option<usize> },
    /// The engine database. Its draws are the columns `draw` and `drawadd`.
    Database { options: [Option<usize>; 2], wins: [usize; 2], draws: [usize; 2] },
}

impl Results {
    pub fn columns(&self) -> Vec<usize> {
        match *self {
            Self::Winner(winner) => vec![winner],
            Self::WinnerFirst { draw } => Vec::from_iter(draw),
            Self::Scores { columns, .. } => columns.into(),
            Self::Flags(two, third) | Self::Counts { wins: two, draws: third } => {
                two.into_iter().chain(third).collect()
            }
            Self::Database { options, wins, draws } => {
                options.into_iter().flatten().chain(wins).chain(draws).collect()
            }
        }
    }
}

/// The columns that a table may have beside its names and results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    /// The other player of each side, in doubles.
    pub partners: Option<[usize; 2]>,
    /// How many times the row counts.
    pub count: Option<usize>,
    /// What the row's games must add up to.
    pub total: Option<usize>,
    pub neutral: Option<usize>,
    /// Only where games are chosen by date.
    pub date: Option<usize>,
    /// Those that may tell of a walkover.
    pub endings: Vec<usize>,
    /// Those by which games are chosen or divided.
    pub tags: Vec<usize>,
    /// Those that are not understood, and would change the result if they held draws, or counts.
    pub doubtful_draws: Vec<usize>,
    pub doubtful_counts: Vec<usize>,
    /// Those that the user named, whether they are read or not.
    pub named: Vec<usize>,
}

impl Extras {
    /// Those that are read.
    pub fn columns(&self) -> Vec<usize> {
        let single = [self.count, self.total, self.neutral, self.date].into_iter().flatten();
        let lists = [&self.endings, &self.tags, &self.doubtful_draws, &self.doubtful_counts];
        let partners = self.partners.into_iter().flatten();
        partners.chain(single).chain(lists.into_iter().flatten().copied()).collect()
    }
}
