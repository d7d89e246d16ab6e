//! Whether the games pin down a first-move advantage.
//!
//! They do not if the advantage can grow without end while the ratings shift so that no result
//! becomes less likely. Each result then bounds one difference of shifts, and such bounds can all
//! hold unless their graph has a negative cycle, which Bellman–Ford finds.

use std::collections::VecDeque;

use crate::Error;
use crate::evidence::Evidence;
use crate::groups::Groups;

pub(crate) fn check_finite(evidence: &Evidence, groups: &Groups) -> Result<(), Error> {
    match [1, -1].map(|direction| can_run_away(evidence, groups, direction)) {
        [false, false] => Ok(()),
        [true, true] => Err(Error::AdvantageUnknown),
        [favours_first, _] => Err(Error::AdvantageInfinite { favours_first }),
    }
}

fn can_run_away(evidence: &Evidence, groups: &Groups, direction: i64) -> bool {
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
