//! Predictions, and their scores.

use plymeter_jobs::predict::{Bin, ModelKind, Prediction, Predictions, Scores, Training};
use serde_json::json;

use crate::number::{count, counted, fixed, percent, signed};
use crate::rating::families::typical_step;
use crate::rating::margins_of;
use crate::{Align, Block, Report, Row, Table, rows};

/// What the model has learnt.
pub(crate) fn sentences(training: &Training) -> Vec<String> {
    let games = counted(training.games, "game");
    let model = match training.model {
        ModelKind::Plain => "one rating for each player".into(),
        ModelKind::OverTime => {
            format!(
                "ratings that drift by ± {} Elo in a year",
                fixed(training.drift.unwrap_or(0.0), 0)
            )
        }
        ModelKind::LinkVersions => {
            format!(
                "linked versions: {}",
                training.version_links.as_ref().map(typical_step).unwrap_or_default()
            )
        }
    };
    let (advantage, draws) = (fixed(training.advantage, 0), percent(training.draw_rate, 0));
    let mut lines = vec![
        format!("Trained on {games}, with {model}."),
        format!(
            "Moving first is worth {advantage} Elo, and equal players draw {draws} of their games."
        ),
    ];
    if training.model == ModelKind::OverTime {
        let share = percent(training.trust, 0);
        lines.push(format!("Leads count at {share}, as trials on the last training games advise."));
    }
    lines
}

/// No result is ruled out, however the chance is rounded.
fn chance(share: f64) -> String {
    match share {
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => percent(share, 1),
    }
}

impl Report for Predictions {
    fn blocks(&self) -> Vec<Block> {
        let any = |has: fn(&Prediction) -> bool| self.predictions.iter().any(has);
        let level = format!("{}% interval", self.confidence);
        type Cell = fn(&Prediction) -> String;
        let columns: [(&str, Align, bool, Cell); 10] = [
            ("Date", Align::Left, any(|it| it.date.is_some()), |it| {
                it.date.map(|date| date.to_string()).unwrap_or_default()
            }),
            ("First", Align::Left, true, |it| it.first.clone()),
            ("Second", Align::Left, true, |it| it.second.clone()),
            ("Win", Align::Right, true, |it| chance(it.chances.win)),
            ("Draw", Align::Right, true, |it| chance(it.chances.draw)),
            ("Loss", Align::Right, true, |it| chance(it.chances.loss)),
            ("Score", Align::Right, true, |it| percent(it.score, 1)),
            ("Lead", Align::Right, true, |it| signed(it.lead.elo.unwrap_or(0.0), 0)),
            (&level, Align::Right, any(|it| it.lead.low.is_some()), |it| margins_of(it.lead, 0)),
            ("Ground", Align::Left, any(|it| it.neutral), |it| {
                if it.neutral { "neutral" } else { "" }.into()
            }),
        ];
        let columns: Vec<_> = columns.into_iter().filter(|column| column.2).collect();
        let mut table = Table::new(columns.iter().map(|column| (column.0, column.1)));
        for prediction in &self.predictions {
            table.push(columns.iter().map(|column| column.3(prediction)));
        }
        let meaning =
            "The chances are the first player's, and allow for the doubt in both ratings.";
        vec![
            Block::Table(table),
            Block::Text([vec![meaning.into()], sentences(&self.training)].concat()),
        ]
    }

    fn rows(&self) -> Vec<Row> {
        rows(&self.predictions)
    }
}

pub(crate) fn headline(scores: &Scores) -> String {
    let (games, Scores { test_from, last_game, .. }) = (counted(scores.games, "game"), scores);
    format!("Log loss {} on {games}, from {test_from} to {last_game}.", fixed(scores.log_loss, 4))
}

fn measures(scores: &Scores) -> Table {
    let mut table =
        Table::new([("Measure", Align::Left), ("Value", Align::Right), ("Meaning", Align::Left)]);
    let error = format!("lower is better; standard error {}", fixed(scores.log_loss_error, 4));
    let accuracy = scores.accuracy.map(|share| percent(share, 1)).unwrap_or_default();
    for (measure, value, meaning) in [
        ("Log loss", fixed(scores.log_loss, 4), &*error),
        ("Without ratings", fixed(scores.baseline_log_loss, 4), "the log loss to beat"),
        ("Brier score", fixed(scores.brier, 4), "mean squared error of the expected score"),
        ("Accuracy", accuracy, "games with a winner that the favourite won"),
    ] {
        table.push([measure.into(), value, meaning.into()]);
    }
    table
}

fn calibration(scores: &Scores) -> Table {
    let titles = ["Favourite's score", "Games", "Expected", "Actual", "95% interval"];
    let mut table = Table::new(titles.map(|title| (title, Align::Right)));
    for &Bin { from, to, games, expected, actual, low, high } in &scores.calibration {
        let range = |from, to, decimals| {
            format!("{} to {}", percent(from, decimals), percent(to, decimals))
        };
        table.push([
            range(from, to, 0),
            count(games),
            percent(expected, 1),
            percent(actual, 1),
            range(low, high, 1),
        ]);
    }
    table
}

impl Report for Scores {
    fn blocks(&self) -> Vec<Block> {
        let mut lines = sentences(&self.training);
        if self.fits > 1 {
            lines.push(format!(
                "That was the first of {} fits, each on all games before it.",
                count(self.fits as u64)
            ));
        }
        if self.newcomer_games > 0 {
            lines.push(format!(
                "{} had a player who was new to the model.",
                counted(self.newcomer_games, "game")
            ));
        }
        vec![
            Block::Text(vec![headline(self)]),
            Block::Table(measures(self)),
            Block::Table(calibration(self)),
            Block::Text(lines),
        ]
    }

    fn rows(&self) -> Vec<Row> {
        rows([json!({
            "model": self.training.model, "training_games": self.training.games, "fits": self.fits,
            "games": self.games, "log_loss": self.log_loss, "log_loss_error": self.log_loss_error,
            "baseline_log_loss": self.baseline_log_loss, "brier": self.brier,
            "accuracy": self.accuracy, "newcomer_games": self.newcomer_games,
        })])
    }
}
