mod convergence;
mod designs;
mod estimate;
mod evidence;
mod fit;
mod history;
mod intervals;
mod misfits;
mod pools;
mod simulate;
mod study;

use plymeter_rating::{
    Advantage, Anchor, Error, Estimator, Player, Ratings, Score, Settings, Tally, UNWATCHED, rate,
};

/// First player, second player, wins, draws, losses.
type Row<'a> = (&'a str, &'a str, u64, u64, u64);

fn tally(rows: &[Row]) -> Tally {
    let mut tally = Tally::default();
    for &(first, second, wins, draws, losses) in rows {
        let (first, second) = (tally.player(first), tally.player(second));
        tally.add(first, second, Score::new(wins, draws, losses));
    }
    tally
}

fn rated(rows: &[Row], settings: &Settings) -> Result<Ratings, Error> {
    rate(&tally(rows), settings, UNWATCHED)
}

fn anchored(anchors: &[(&str, f64, f64)]) -> Settings {
    let anchor =
        |&(name, elo, deviation): &(&str, _, _)| Anchor { name: name.into(), elo, deviation };
    Settings { anchors: anchors.iter().map(anchor).collect(), ..Settings::default() }
}

/// Maximum likelihood with no first-move advantage, on top of `settings`.
fn likeliest(settings: Settings) -> Settings {
    Settings { estimate: Estimator::MaximumLikelihood, advantage: Advantage::None, ..settings }
}

fn player<'a>(ratings: &'a Ratings, name: &str) -> &'a Player {
    &ratings.players[ratings.find(name).unwrap()]
}

fn elo(ratings: &Ratings, name: &str) -> f64 {
    player(ratings, name).rating.elo.unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
