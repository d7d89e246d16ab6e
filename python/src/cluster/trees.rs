//! Pathology sweeps on a cluster.

use std::ops::ControlFlow;
use std::time::Duration;

use plymeter::Monitor;
use plymeter::pathology::{Error, Executor, Job, Outcome};

use super::{Cluster, TASKS_A_THREAD, most_tasks, task_time};

const HEARTBEAT: Duration = Duration::from_millis(100);

pub struct Trees<'a> {
    pub cluster: &'a Cluster,
    pub monitor: &'a dyn Monitor,
}

impl Executor for Trees<'_> {
    fn execute(
        &self,
        jobs: &[Job],
        finished: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Outcome>, Error> {
        let mut outcomes = vec![None; jobs.len()];
        let mut unsent_cost: u64 = jobs.iter().map(Job::cost).sum();
        let (mut sent, mut running) = (0, 0);
        while sent < jobs.len() || running > 0 {
            let threads = self.cluster.threads().map_err(Error::Executor)?;
            let most_tasks = most_tasks(threads, task_time(threads).as_secs_f64());
            while sent < jobs.len() && running < most_tasks {
                let share = unsent_cost / (TASKS_A_THREAD * threads) as u64;
                let batch = batch(&jobs[sent..], share, task_time(threads));
                self.cluster.submit("search_trees", sent, &batch).map_err(Error::Executor)?;
                unsent_cost -= batch.iter().map(Job::cost).sum::<u64>();
                (sent, running) = (sent + batch.len(), running + 1);
            }
            let task = self.cluster.receive::<Vec<Outcome>>(HEARTBEAT).map_err(Error::Executor)?;
            let mut flow = ControlFlow::Continue(());
            if let Some((first, found)) = task {
                running -= 1;
                for (index, outcome) in (first..).zip(found) {
                    outcomes[index] = Some(outcome);
                    flow = finished(index);
                }
            }
            if flow.is_break() || self.monitor.is_cancelled() {
                return Err(Error::Cancelled);
            }
        }
        Ok(outcomes.into_iter().flatten().collect())
    }
}

/// The first jobs, which cost about their `share` of what is left, and at most about `longest`.
fn batch(jobs: &[Job], share: u64, longest: Duration) -> &[Job] {
    let longest = longest.as_nanos() as u64;
    let (wanted, mut cost) = (share.clamp(longest / 10, longest), 0);
    let last = jobs.iter().position(|job| {
        cost += job.cost();
        cost >= wanted
    });
    last.map_or(jobs, |last| &jobs[..=last])
}
