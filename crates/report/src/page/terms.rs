//! One plain sentence for each term that a table uses.

use plymeter_jobs::ladder::LadderResult;

use super::Part;
use crate::Table;

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub name: String,
    pub meaning: String,
}

fn part<'a>(terms: impl IntoIterator<Item = (&'a str, &'a str)>) -> Part {
    let term = |(name, meaning): (&str, &str)| Term { name: name.into(), meaning: meaning.into() };
    Part::Terms(terms.into_iter().map(term).collect())
}

/// Those that occur in a `table` of players, whose intervals have this `confidence`.
pub(super) fn of_players(table: &Table, confidence: f64) -> Part {
    let interval = format!("{confidence}% interval");
    let holds = format!(
        "How far the true rating may be above or below this one; it is within that range {confidence}% of the time."
    );
    let columns = [
        ("Pool", "Pools never met, so ratings from two pools cannot be compared."),
        ("Elo", "A player who is 100 Elo ahead scores about 64%."),
        (&interval, &holds),
        ("Change", "The Elo that the player has gained since the start of the period."),
        (
            "Superiority (LOS)",
            "The chance that the player is truly stronger than the one ranked next.",
        ),
    ];
    let marks = [
        ("fixed", "The rating was given as an anchor, so it has no error."),
        ("anchor", "The rating was given, and holds at all dates."),
        ("the mean", "This player alone sets the level of its pool, so it has no error."),
        ("∞", "No limit on that side: every game that links the player to the rest went one way."),
        (">", "Only a lower limit is known: the player won every game that links it to the rest."),
        ("<", "Only an upper limit is known: the player lost every such game."),
        (
            "?",
            "The games give no rating and no limit, since all that link the player went one way.",
        ),
    ];
    let has_column = |title: &str| table.columns.iter().position(|column| column.0 == title);
    let marked: Vec<_> = ["Elo", &interval].into_iter().filter_map(has_column).collect();
    let occurs = |mark: &str| {
        table.rows.iter().any(|row| marked.iter().any(|&column| row[column].contains(mark)))
    };
    let columns = columns.into_iter().filter(|(title, _)| has_column(title).is_some());
    part(columns.chain(marks.into_iter().filter(|(mark, _)| occurs(mark))))
}

pub(super) fn of_misfits() -> Part {
    part([(
        "z",
        "How far the score is from the expected one, in standard errors; luck alone seldom gives over 3.",
    )])
}

pub(super) fn of_ladder(ladder: &LadderResult) -> Part {
    let confidence = ladder.ratings.ratings.settings.confidence;
    let sure = format!("The games show it, at {confidence}% confidence for all steps together.");
    part([
        ("Gain", "The Elo by which the higher rung is stronger."),
        ("gains, loses", &sure),
        ("unclear", "The step may be a gain or a loss; more games can settle it."),
    ])
}

pub(super) fn of_thesis() -> Part {
    part([
        ("Minimin", "The search of a single agent, which has no opponent."),
        ("E(d)", "The chance that a search to depth d picks a wrong move."),
        ("p", "Pathology: E(5) over E(1). Above 1, the deeper search is the worse one."),
        ("b", "Branching: the number of moves from each position."),
        ("g", "Granularity: the number of different values that a position can have."),
        ("s", "Similarity: how alike neighbouring positions are, from 0 to 1."),
    ])
}
