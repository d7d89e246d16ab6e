//! Whether the games pin down a first-move advantage.
//!
//! They do not if the advantage can grow without end while the ratings shift so that no result
//! becomes less likely. Each result then bounds one difference of shifts, and such bounds can all
//! hold unless their graph has a negative cycle, which Bellman–Ford finds.

use std::collections::VecDeque;

use crate::Error;
use crate::evidence::{Contest, Evidence};
use crate::groups::{Groups, Standing};

/// Fails unless the advantage has a maximum-likelihood value, from the games within groups.
pub(crate) fn check_finite(evidence: &Evidence, groups: &Groups) -> Result<(), Error> {
    match standing(evidence, groups) {
        Standing::Level => Ok(()),
        Standing::Unknown => Err(Error::AdvantageUnknown),
        open => Err(Error::AdvantageInfinite { favours_first: open == Standing::Above }),
    }
}

/// On which sides the games limit the advantage.
pub(crate) fn standing(evidence: &Evidence, groups: &Groups) -> Standing {
    let [rises, falls] = [1, -1].map(|direction| can_run_away(evidence, groups, direction));
    Standing::from_limits(!rises, !falls)
}

fn can_run_away(evidence: &Evidence, groups: &Groups, direction: i64) -> bool {
    // The usual case needs no search: two players who each won moving second, for example.
    let limits = |contest: &Contest, side: i64, scorer: usize| {
        contest.side as i64 == side && contest.points()[scorer] > 0.0
    };
    let is_limit = |pair: &[Contest]| {
        let scorers = if direction > 0 { [1, 0] } else { [0, 1] };
        pair[0].same_players(&pair[1])
            && limits(&pair[0], 1, scorers[0])
            && limits(&pair[1], -1, scorers[1])
    };
    if evidence.contests.windows(2).any(is_limit) {
        return false;
    }

    let node = |player: u32| match evidence.fixed[player as usize] {
        Some(_) => evidence.origin() as usize,
        None => player as usize,
    };
    // `(to, slack)` under `from` says that `to` may shift at most `slack` more than `from`.
    let mut bounds = vec![Vec::new(); evidence.fixed.len()];
    let mut bound = |a, b, slack: i64, [forth, back]: [bool; 2]| {
        bounds[node(a)].extend(forth.then_some((node(b), slack)));
        bounds[node(b)].extend(back.then_some((node(a), -slack)));
    };
    for contest in evidence.contests.iter().filter(|contest| groups.together(contest.a, contest.b))
    {
        let scored = contest.points().map(|points| points > 0.0);
        bound(contest.a, contest.b, direction * contest.side as i64, scored);
    }
    for prior in &evidence.priors {
        bound(prior.a, prior.b, 0, [true; 2]);
    }
    !has_negative_cycle(&bounds)
}

fn has_negative_cycle(bounds: &[Vec<(usize, i64)>]) -> bool {
    let count = bounds.len();
    let (mut distance, mut parent) = (vec![i64::MAX; count], vec![None; count]);
    let (mut queue, mut queued) = (VecDeque::new(), vec![false; count]);
    let mut shortened = 0;
    // Groups are strongly connected, so one source reaches all of its group.
    for source in 0..count {
        if distance[source] == i64::MAX {
            distance[source] = 0;
            queue.push_back(source);
        }
        while let Some(from) = queue.pop_front() {
            queued[from] = false;
            for &(to, slack) in &bounds[from] {
                if distance[from] + slack >= distance[to] {
                    continue;
                }
                (distance[to], parent[to]) = (distance[from] + slack, Some(from));
                if !std::mem::replace(&mut queued[to], true) {
                    queue.push_back(to);
                }
                // A negative cycle soon shows among the parents, long before the classic bound.
                shortened += 1;
                if shortened % count == 0 && has_cycle(&parent) {
                    return true;
                }
            }
        }
    }
    false
}

fn has_cycle(parent: &[Option<usize>]) -> bool {
    let mut reached_from = vec![None; parent.len()];
    (0..parent.len()).any(|start| {
        let mut node = Some(start);
        while let Some(new) = node.filter(|&node| reached_from[node].is_none()) {
            reached_from[new] = Some(start);
            node = parent[new];
            if node.is_some_and(|next| reached_from[next] == Some(start)) {
                return true;
            }
        }
        false
    })
}
