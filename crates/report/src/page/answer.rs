//! What a page opens with: the verdict, its figures, and the faults behind them.

use plymeter_jobs::matches::Play;
use plymeter_rating::Estimate;

use crate::matches::forfeits;
use crate::matches::play::doubts;
use crate::number::{counted, signed};
use crate::rating::{chance, decimals_for, rating};

#[derive(Clone, Debug)]
pub(super) struct Answer {
    pub tone: Tone,
    /// A few words, or one sentence.
    pub verdict: String,
    /// What that means.
    pub lines: Vec<String>,
    pub figures: Vec<Figure>,
    pub faults: Faults,
}

/// How good the news is, which the colour shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Bad,
    Plain,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Plain => "plain",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub label: String,
    pub value: String,
    /// In small print.
    pub detail: String,
}

impl Figure {
    pub fn new(label: &str, value: String, detail: impl Into<String>) -> Self {
        Self { label: label.to_owned(), value, detail: detail.into() }
    }

    /// A difference in Elo, with its interval at this `confidence`.
    pub fn lead(label: &str, lead: Estimate, confidence: f64) -> Self {
        let decimals = decimals_for([lead].into_iter());
        let Some(elo) = lead.elo else {
            return Self::new(label, rating(lead, decimals), "every game went one way");
        };
        let limits = [lead.low.unwrap_or(f64::NEG_INFINITY), lead.high.unwrap_or(f64::INFINITY)];
        let [low, high] = limits.map(|limit| signed(limit, decimals));
        let detail = lead.low.or(lead.high).map(|_| format!("{confidence}%: {low} to {high}"));
        Self::new(label, signed(elo, decimals), detail.unwrap_or_default())
    }

    pub fn superiority(share: f64) -> Self {
        Self::new("LOS", chance(share), "chance of being stronger")
    }
}

/// What went wrong in the games.
#[derive(Clone, Debug)]
pub(super) enum Faults {
    /// The page cannot say.
    Unknown,
    Clean,
    Found(Vec<String>),
}

impl Answer {
    pub fn new(tone: Tone, verdict: impl Into<String>) -> Self {
        let (lines, figures) = (Vec::new(), Vec::new());
        Self { tone, verdict: verdict.into(), lines, figures, faults: Faults::Unknown }
    }

    /// Which of two players is stronger, if the interval of the first one's `lead` tells.
    pub fn of_lead([first, second]: [&str; 2], lead: Estimate) -> Self {
        match lead {
            Estimate { low: Some(low), .. } if low > 0.0 => {
                Self::new(Tone::Good, format!("{first} is stronger"))
            }
            Estimate { high: Some(high), .. } if high < 0.0 => {
                Self::new(Tone::Bad, format!("{first} is weaker"))
            }
            Estimate { low: None, high: None, .. } => {
                Self::new(Tone::Plain, format!("{first} against {second}"))
            }
            _ => Self::new(Tone::Plain, "No clear difference"),
        }
    }

    /// With the faults of a run's games, and the doubts about them.
    pub fn of_play(mut self, play: &Play) -> Self {
        self.lines.extend(doubts(play));
        self.with_forfeits(play.forfeited(), forfeits::of_run(play))
    }

    /// So many `games` were forfeited, as these `sentences` tell.
    pub fn with_forfeits(self, games: u64, mut sentences: Vec<String>) -> Self {
        if games == 0 {
            return Self { faults: Faults::Clean, ..self };
        }
        sentences
            .push("Each counts as a loss, so the figures measure failures as well as play.".into());
        let verdict = format!("{}, with {}", self.verdict, counted(games, "forfeit"));
        Self { verdict, faults: Faults::Found(sentences), ..self }.in_doubt()
    }

    /// Neither good news nor a clean run, since something has gone wrong.
    pub fn in_doubt(mut self) -> Self {
        if self.tone == Tone::Good {
            self.tone = Tone::Plain;
        }
        if matches!(self.faults, Faults::Clean) {
            self.faults = Faults::Unknown;
        }
        self
    }
}
