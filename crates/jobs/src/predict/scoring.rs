//! Predicting later games from earlier ones, and scoring that.

use plymeter_rating::Score;
use plymeter_rating::history::{Chances, Day, Encounter};
use serde::Serialize;

use super::trained::Trainer;
use super::{PredictSettings, Training};
use crate::over_time::{Date, dated, games_in};
use crate::settings::Settings;
use crate::{Error, Event, Monitor, Result};

const MOST_FITS: usize = 5_000;
const BINS: usize = 10;

/// The games in which the favourite's expected score was in one range.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Bin {
    /// The start of that range.
    pub from: f64,
    /// Its end.
    pub to: f64,
    /// How many.
    pub games: u64,
    /// The mean of the favourite's expected scores.
    pub expected: f64,
    /// Its actual score.
    pub actual: f64,
    /// The lower end of the 95% interval of that.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// How well the later games were predicted.
#[derive(Clone, Debug, Serialize)]
pub struct Scores {
    /// Those that were predicted.
    pub games: u64,
    /// The mean of −ln of the chance that was given to the result: a win, a draw or a loss.
    pub log_loss: f64,
    /// Its standard error.
    pub log_loss_error: f64,
    /// The same for a forecast that knows only how often each result has come up before.
    pub baseline_log_loss: f64,
    /// The mean square of the difference between the expected and the actual score.
    pub brier: f64,
    /// The share of the games with a winner that the favourite won. None if all were drawn.
    pub accuracy: Option<f64>,
    /// The games in which a player had not been seen in training.
    pub newcomer_games: u64,
    /// The first day of the test.
    pub test_from: Date,
    /// The date of the last game.
    pub last_game: Date,
    /// How often the model was trained.
    pub fits: usize,
    /// The first of those.
    pub training: Training,
    /// Without the ranges that have no game.
    pub calibration: Vec<Bin>,
}

/// Trains on the games before `test_from`, and scores the predictions of the others.
pub fn score(settings: &PredictSettings, monitor: &dyn Monitor) -> Result<Scores> {
    settings.check()?;
    let start =
        settings.test_from.ok_or_else(|| Error::setting("test_from", "must be given"))?.first_day();
    let mut trainer = Trainer::new(settings)?;
    settings.compute.run(|| {
        let reading = settings.input.read_history(None, monitor)?;
        let (encounters, names) = (dated(&reading, monitor)?, reading.tally.names());
        let day = |encounter: &Encounter| encounter.day.unwrap_or_default();
        let mut known = encounters.partition_point(|encounter| day(encounter) < start);
        let [first, last] = [0, encounters.len() - 1].map(|index| Date(day(&encounters[index])));
        if known == 0 || known == encounters.len() {
            return Err(Error::setting(
                "test_from",
                format!("must be within the games, from after {first} to {last}"),
            ));
        }
        let length = settings.refit_every.map_or(Day::MAX, |days| days as Day);
        let period = |encounter: &Encounter| (day(encounter) - start) / length;
        let periods: Vec<_> = encounters[known..].chunk_by(|a, b| period(a) == period(b)).collect();
        if periods.len() > MOST_FITS {
            return Err(Error::setting(
                "refit_every",
                format!("would take over {MOST_FITS} fits; raise it"),
            ));
        }

        let (mut sums, mut training) = (Sums::default(), None);
        for (done, tested) in periods.iter().enumerate() {
            let monitor = &walking(monitor, done as u64, periods.len() as u64);
            let trained = trainer.train(
                &reading,
                &encounters[..known],
                length.min(last.0 - start + 1),
                monitor,
            )?;
            let usual = [false, true].map(|is_sided| usual_chances(&encounters[..known], is_sided));
            for encounter in *tested {
                let names = encounter.players.map(|player| names[player as usize].as_str());
                let (_, chances) = trained.expect(names, encounter.is_sided, day(encounter));
                sums.add(encounter.score, chances, usual[usize::from(encounter.is_sided)]);
                if !names.iter().all(|name| trained.knows(name)) {
                    sums.newcomer_games += encounter.score.games();
                }
            }
            trainer.learn(&trained, &reading, tested);
            known += tested.len();
            training.get_or_insert(trained.training);
        }
        let games = periods.iter().map(|period| games_in(period)).sum::<u64>();
        let mean = |sum: f64| sum / games as f64;
        Ok(Scores {
            games,
            log_loss: mean(sums.log_loss),
            log_loss_error: mean(mean(sums.squared_log_loss) - mean(sums.log_loss).powi(2))
                .max(0.0)
                .sqrt(),
            baseline_log_loss: mean(sums.baseline),
            brier: mean(sums.brier),
            accuracy: (sums.decisive > 0.0).then(|| sums.right / sums.decisive),
            newcomer_games: sums.newcomer_games,
            test_from: Date(start),
            last_game: last,
            fits: periods.len(),
            training: training.expect("there is a period"),
            calibration: sums.calibration(),
        })
    })
}

/// How often each result has come up. Where the order of the names means nothing, or in a table
/// that may list the winner first, wins and losses are equally likely.
fn usual_chances(encounters: &[Encounter], is_sided: bool) -> Chances {
    let mut total = Score::new(1, 1, 1);
    for encounter in encounters.iter().filter(|encounter| !is_sided || encounter.is_sided) {
        total += encounter.score;
    }
    if !is_sided {
        total += total.reversed();
    }
    let [win, draw, loss] =
        [total.wins, total.draws, total.losses].map(|it| it as f64 / total.games() as f64);
    Chances { win, draw, loss }
}

#[derive(Default)]
struct Sums {
    log_loss: f64,
    squared_log_loss: f64,
    baseline: f64,
    brier: f64,
    decisive: f64,
    right: f64,
    newcomer_games: u64,
    /// For each range, the favourite's results and the sum of its expected scores.
    bins: [(Score, f64); BINS],
}

impl Sums {
    fn add(&mut self, score: Score, chances: Chances, usual: Chances) {
        let expected = chances.score();
        for (games, points, chance, usual) in [
            (score.wins as f64, 1.0, chances.win, usual.win),
            (score.draws as f64, 0.5, chances.draw, usual.draw),
            (score.losses as f64, 0.0, chances.loss, usual.loss),
        ] {
            self.log_loss -= games * chance.ln();
            self.squared_log_loss += games * chance.ln().powi(2);
            self.baseline -= games * usual.ln();
            self.brier += games * (points - expected).powi(2);
        }
        let decisive = (score.wins + score.losses) as f64;
        self.decisive += decisive;
        // With no favourite, the order of the names must not count: it may be that of the result.
        if (expected - 0.5).abs() < 1e-9 {
            self.right += decisive / 2.0;
            return;
        }
        let (expected, score) =
            if expected > 0.5 { (expected, score) } else { (1.0 - expected, score.reversed()) };
        self.right += score.wins as f64;
        let bin = &mut self.bins[(((expected - 0.5) * 2.0 * BINS as f64) as usize).min(BINS - 1)];
        bin.0 += score;
        bin.1 += expected * score.games() as f64;
    }

    fn calibration(&self) -> Vec<Bin> {
        const Z: f64 = 1.96;
        let mut bins = Vec::new();
        for (index, &(score, expected)) in
            self.bins.iter().enumerate().filter(|it| it.1.0.games() > 0)
        {
            let games = score.games() as f64;
            // Agresti and Coull's interval: about two more wins and losses keep it from vanishing.
            let padded = games + Z * Z;
            let centre = (score.points() + Z * Z / 2.0) / padded;
            let variance = centre * (1.0 - centre) - score.draws as f64 / 4.0 / padded;
            let reach = Z * (variance / padded).sqrt();
            let [from, to] =
                [index, index + 1].map(|edge| (BINS + edge) as f64 / (2 * BINS) as f64);
            bins.push(Bin {
                from,
                to,
                games: score.games(),
                expected: expected / games,
                actual: score.points() / games,
                low: (centre - reach).max(0.0),
                high: (centre + reach).min(1.0),
            });
        }
        bins
    }
}

/// Shows the fits as one stage, and passes on the notes of the first alone.
fn walking(monitor: &dyn Monitor, done: u64, total: u64) -> impl Monitor {
    monitor.edited(move |event| match event {
        Event::Progress { .. } if total > 1 => {
            Some(Event::Progress { stage: "Walking forward".into(), done, total })
        }
        other => (done == 0).then_some(other),
    })
}
