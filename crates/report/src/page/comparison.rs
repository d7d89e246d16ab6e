//! The page of two players.

use plymeter_jobs::compare::Comparison;

use super::Page;
use super::answer::{Answer, Figure};
use crate::number::percent;
use crate::rating::comparison::sentences;
use crate::{Block, Illustrated};

pub(crate) fn of_comparison(comparison: &Comparison) -> Page {
    let Comparison { player, opponent, difference, confidence, .. } = comparison;
    let mut answer = Answer::of_lead([player, opponent], *difference);
    answer.figures.push(Figure::lead("Elo difference", *difference, *confidence));
    answer.figures.extend(comparison.superiority.map(Figure::superiority));
    if let Some(share) = comparison.expected_score {
        answer.figures.push(Figure::new(
            "Expected score",
            percent(share, 1),
            "in their next games",
        ));
    }
    let picture = comparison.picture();
    Page { answer: Some(answer), ..Page::new(&picture.title) }
        .blocks("Games", vec![Block::Text(sentences(comparison))])
        .figure("Difference", picture)
}
