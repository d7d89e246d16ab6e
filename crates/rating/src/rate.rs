//! From a tally to a rating list.

use std::ops::ControlFlow;

use crate::evidence::Evidence;
use crate::fit::Fit;
use crate::groups::Groups;
use crate::level::Level;
use crate::list::list;
use crate::ratings::Model;
use crate::roster::Roster;
use crate::{
    Advantage, Anchor, ELO_PER_LOGIT, Error, Estimator, FirstMove, Method, Ratings, Settings,
    Tally, first_move, sampling,
};

/// Told how many steps are done, of how many. `Break` cancels the job.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// Progress that nobody follows.
pub const UNWATCHED: Progress = &|_, _| ControlFlow::Continue(());

/// The ratings of everyone in `tally`, with their intervals.
pub fn rate(tally: &Tally, settings: &Settings, progress: Progress) -> Result<Ratings, Error> {
    settings.check()?;
    let mut settings = settings.clone();
    if settings.method == Method::Bootstrap {
        settings.estimate = Estimator::MaximumLikelihood;
    }
    let roster = Roster::new(tally)?;
    let (Fitted { evidence, groups, fit, level }, first_move) =
        fit_with_advantage(&roster, &mut settings)?;
    let position = fit.position.clone();
    let samples = sampling::draw(&evidence, &groups, fit, &level, &settings, progress)?;
    let model = Model { evidence, groups, fit: position, level, samples, numbers: Vec::new() };
    Ok(list(model, &roster, settings, first_move, tally.pairs()))
}

/// Settles what moving first is worth, and fits with that.
fn fit_with_advantage(
    roster: &Roster,
    settings: &mut Settings,
) -> Result<(Fitted, FirstMove), Error> {
    let asked = settings.advantage;
    let mut fit = |advantage| Fitted::new(roster, settings, advantage);
    let (plain, reason) = match asked {
        Advantage::None => return Ok((fit(Advantage::None)?, FirstMove::Ignored)),
        Advantage::Fixed(0.0) => return Ok((fit(Advantage::None)?, FirstMove::Given)),
        Advantage::Fixed(_) => return Ok((fit(asked)?, FirstMove::Given)),
        Advantage::Fit => return Ok((fit(asked)?, FirstMove::Fitted)),
        Advantage::FitIfPossible => (None, FirstMove::Fitted),
        Advantage::FitIfNeeded => {
            let plain = fit(Advantage::None)?;
            match first_move::need(&plain.evidence, &plain.groups, &plain.fit, &plain.level) {
                FirstMove::Needed => (Some(plain), FirstMove::Needed),
                reason => return Ok((plain, reason)),
            }
        }
    };
    match fit(Advantage::Fit) {
        Err(Error::AdvantageUnknown | Error::AdvantageInfinite { .. }) => {
            Ok((plain.map_or_else(|| fit(Advantage::None), Ok)?, FirstMove::Undetermined))
        }
        fitted => Ok((fitted?, reason)),
    }
}

/// The ratings alone, on their reference.
struct Fitted {
    evidence: Evidence,
    groups: Groups,
    fit: Fit,
    level: Level,
}

impl Fitted {
    /// If the usual anchor is used, it joins the anchors of `settings`.
    fn new(roster: &Roster, settings: &mut Settings, advantage: Advantage) -> Result<Self, Error> {
        let mut evidence = Evidence::new(roster, settings, advantage)?;
        let mut groups = Groups::new(&evidence);
        let usual_anchor = settings.usual_anchor.take();
        if let Some(name) = usual_anchor.filter(|_| settings.anchors.is_empty())
            && let Ok(player) = roster.find(&name)
            && groups.group[player as usize] == groups.largest
        {
            evidence.fixed[player as usize] = Some(settings.mean / ELO_PER_LOGIT);
            settings.anchors.push(Anchor { name, elo: settings.mean, deviation: 0.0 });
            groups = Groups::new(&evidence);
        }
        let mut fit = Fit::new(&evidence, &groups, settings.estimate)?;
        let level = Level::new(&groups, &fit);
        level.centre(&mut fit.position, &groups, settings.mean);
        Ok(Self { evidence, groups, fit, level })
    }
}
