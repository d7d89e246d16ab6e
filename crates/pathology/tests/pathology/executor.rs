use std::assert_matches;
use std::ops::ControlFlow;
use std::sync::Mutex;

use plymeter_pathology::{
    Cells, Error, Executor, Job, Map, Method, Outcome, PathStudy, Runner, Sampling, Sweep,
};
use serde_json::{from_str, to_string};

/// Sends each job and outcome through JSON, as a cluster would, and works from the last job back.
struct Remote {
    loses_one: bool,
}

impl Executor for Remote {
    fn execute(
        &self,
        jobs: &[Job],
        _finished: &(dyn Fn(usize) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Outcome>, Error> {
        let run =
            |job| to_string(&from_str::<Job>(&to_string(job).unwrap()).unwrap().run()).unwrap();
        let sent: Vec<String> = jobs.iter().rev().skip(self.loses_one.into()).map(run).collect();
        Ok(sent.iter().rev().map(|outcome| from_str(outcome).unwrap()).collect())
    }
}

fn sweep(method: Method) -> Sweep {
    Sweep {
        branchings: vec![2, 4],
        granularities: vec![2, 7, 150],
        similarities: vec![0.0, 0.3],
        sampling: Sampling { method, trees: 2000, seed: 5 },
        measure_similarity: method == Method::Auto,
        ..Sweep::default()
    }
}

#[test]
fn any_executor_gives_the_same_bytes() {
    for sweep in [Method::Auto, Method::Sample].map(sweep) {
        let local = sweep.run(Runner::default()).unwrap();
        let remote =
            sweep.run(Runner { executor: &Remote { loses_one: false }, ..Runner::default() });
        let text = to_string(&local).unwrap();
        assert_eq!(text, to_string(&remote.unwrap()).unwrap());
        assert_eq!(from_str::<Cells>(&text).unwrap(), local);
    }
}

#[test]
fn a_lost_outcome_is_an_error() {
    let runner = Runner { executor: &Remote { loses_one: true }, ..Runner::default() };
    assert_matches!(sweep(Method::Auto).run(runner), Err(Error::Executor(_)));
}

#[test]
fn progress_reaches_its_total_and_can_cancel() {
    let seen = Mutex::new(Vec::new());
    let progress = |_: &str, done, total| {
        seen.lock().unwrap().push((done, total));
        ControlFlow::Continue(())
    };
    sweep(Method::Sample).run(Runner { progress: &progress, ..Runner::default() }).unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.len() > 10 && seen.iter().all(|(done, total)| done <= total));
    assert!(seen.iter().any(|(done, total)| done == total));

    let runner = Runner { progress: &|_, _, _| ControlFlow::Break(()), ..Runner::default() };
    assert_matches!(sweep(Method::Auto).run(runner), Err(Error::Cancelled));
}

#[test]
fn paths_in_parts_are_those_of_the_threads() {
    let rows = ".........\n.@@@@@@@.\n.......@.\n.......@.\n.@@@@@@@.\n.........";
    let map = Map::parse(&format!("height 6\nwidth 9\nmap\n{rows}")).unwrap();
    let problems = map.draw_problems(600, 3).unwrap();
    let study = PathStudy { name: "trap".into(), map, problems, depths: vec![1, 2, 4], seed: 3 };
    let on = |executor| study.clone().run(Runner { executor, ..Runner::default() });
    let local = study.clone().run(Runner::default()).unwrap();
    assert!(local.pathological > 0.0);
    assert_eq!(on(&Remote { loses_one: false }).unwrap(), local);
    assert_matches!(on(&Remote { loses_one: true }), Err(Error::Executor(_)));
}
