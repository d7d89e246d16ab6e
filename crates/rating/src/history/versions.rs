//! Letting a version borrow strength from its neighbours.

use serde::Serialize;

use super::Encounter;
use super::walk::{Link, Variance, Walk};
use crate::evidence::Evidence;
use crate::{Advantage, ELO_PER_LOGIT, Error, Progress, Relation, limits};

/// Before any game, versions are thought to differ by so many Elo, with the weight of one step.
const USUAL_STEP: f64 = 50.0;

/// How each version is related to the one before it.
#[derive(Clone, Debug, Serialize)]
pub struct Links {
    /// By how many Elo it is stronger, on average.
    pub step: f64,
    /// The standard deviation of that.
    pub spread: f64,
    /// For [`rate`](crate::rate).
    #[serde(skip)]
    pub relations: Vec<Relation>,
}

/// Estimates the links from the games. Each of the `families` lists its players, oldest first.
pub fn link_versions(
    names: &[String],
    encounters: &[Encounter],
    families: &[Vec<usize>],
    advantage: Advantage,
    progress: Progress,
) -> Result<Links, Error> {
    let (mut links, mut is_first) = (Vec::new(), vec![true; names.len()]);
    for pair in families.iter().flat_map(|family| family.windows(2)) {
        links.push(Link { earlier: pair[0] as u32, later: pair[1] as u32, length: 1.0 });
        is_first[pair[1]] = false;
    }
    let mut fixed = vec![None; names.len()];
    fixed.push(Some(0.0));
    let contests = Walk::contests(encounters, |index| encounters[index].players);
    let advantage = Walk::advantage(advantage, encounters)?;
    let step = Variance::new(None, USUAL_STEP);
    let mut walk = Walk {
        evidence: Evidence { fixed, contests, pairs: Vec::new(), priors: Vec::new(), advantage },
        links,
        newcomers: (0..names.len() as u32).filter(|&player| is_first[player as usize]).collect(),
        entry: names.len() as u32,
        step,
        usual_step: (step.value, 1.0),
        trend: Some(0.0),
        spread: Variance::new(None, 200.0),
    };
    walk.settle(progress)?;

    let (step, spread) = (walk.trend.unwrap_or(0.0) * ELO_PER_LOGIT, walk.step.elo());
    let relation = |link: &Link| Relation {
        player: names[link.later as usize].clone(),
        other: names[link.earlier as usize].clone(),
        lead: step,
        deviation: (spread * link.length.sqrt()).max(limits::TIGHTEST_PRIOR),
    };
    Ok(Links { step, spread, relations: walk.links.iter().map(relation).collect() })
}
