//! Joint samples of all the ratings, from which every interval is read.

mod bayes;
mod bootstrap;
mod gamma;
mod samples;
mod sway;
mod weights;

use std::sync::atomic::{AtomicU64, Ordering};

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

pub(crate) use samples::{Samples, percentile, superiority};

use crate::evidence::Evidence;
use crate::fit::Fit;
use crate::groups::Groups;
use crate::level::Level;
use crate::solver::{LANES, Lanes};
use crate::{Error, Estimator, Method, Progress, Settings, limits};

/// Sixteen samples, in Elo: each player's rating, the origin's, and last the advantage.
type Batch = Vec<Lanes>;

pub(crate) fn draw(
    evidence: &Evidence,
    groups: &Groups,
    fit: Fit,
    level: &Level,
    settings: &Settings,
    progress: Progress,
) -> Result<Samples, Error> {
    let (players, count) = (evidence.origin() as usize, settings.samples);
    check_count(players, count)?;
    match settings.method {
        _ if count == 0 => Ok(Samples::default()),
        Method::Bayes => {
            let sampler = bayes::Sampler::new(evidence, groups, fit, level, settings.mean)?;
            let mut samples = in_batches(
                settings,
                progress,
                || sampler.workspace(),
                |space, random| sampler.batch(space, random),
            )?;
            if settings.estimate == Estimator::Reduced {
                samples.centre_on(&sampler.centre);
            }
            Ok(samples)
        }
        Method::Bootstrap => {
            let sampler = bootstrap::Sampler::new(evidence, groups, &fit.position, level);
            in_batches(settings, progress, || (), |(), random| sampler.batch(random))
        }
    }
}

/// Each batch has its own random numbers, so it does not matter which thread draws it.
fn in_batches<Space>(
    settings: &Settings,
    progress: Progress,
    workspace: impl Fn() -> Space + Sync,
    batch: impl Fn(&mut Space, Xoshiro256PlusPlus) -> Result<Batch, Error> + Sync,
) -> Result<Samples, Error> {
    let total = settings.samples.div_ceil(LANES) as u64;
    let (taken, done) = (AtomicU64::new(0), AtomicU64::new(0));
    // One workspace a thread: on a large pool it costs as much to set up as to use.
    let work = |_| {
        let (mut space, mut batches) = (None, Vec::new());
        loop {
            let number = taken.fetch_add(1, Ordering::Relaxed);
            if number >= total {
                return Ok(batches);
            }
            let random = Xoshiro256PlusPlus::seed_from_u64(settings.seed.rotate_left(32) ^ number);
            batches.push((number, batch(space.get_or_insert_with(&workspace), random)?));
            if progress(done.fetch_add(1, Ordering::Relaxed) + 1, total).is_break() {
                return Err(Error::Cancelled);
            }
        }
    };
    let drawn: Result<Vec<_>, _> =
        (0..rayon::current_num_threads()).into_par_iter().map(work).collect();
    let mut batches: Vec<_> = drawn?.into_iter().flatten().collect();
    batches.sort_unstable_by_key(|&(number, _)| number);
    Ok(Samples::new(batches.into_iter().map(|(_, batch)| batch).collect(), settings.samples))
}

/// Refuses more samples than may be kept of so many players.
pub(crate) fn check_count(players: usize, count: usize) -> Result<(), Error> {
    let most = limits::SAMPLED_RATINGS / players.max(1);
    if count > most {
        return Err(Error::Settings(format!(
            "{players} players allow at most {most} samples, not {count}"
        )));
    }
    Ok(())
}
