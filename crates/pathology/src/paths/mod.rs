//! Real-time path-finding on a grid, where an agent must move before it has seen its goal.

mod agent;
mod first_move;
mod frontier;
mod map;
mod part;
#[cfg(test)]
mod tests;

use rand::RngExt;
use serde::Serialize;

use crate::error::{Result, require};
use crate::estimate::{Errors, Mean, Sums, TreeError};
use crate::search::Likeness;
use crate::sweep::Runner;
use crate::trees::Backup;
use crate::{limits, random};
use agent::{length, walk};
use frontier::Frontiers;
pub use map::{Map, Spot};
pub(crate) use part::{Found, Part};

/// The most stops of a walk that are kept for drawing.
const DRAWN_STOPS: usize = 4000;

/// Some problems on one map, at each of some depths.
#[derive(Clone, Debug)]
pub struct PathStudy {
    /// What the result calls the map.
    pub name: String,
    /// Where the agent walks.
    pub map: Map,
    /// Each start with its goal, which it must be able to reach.
    pub problems: Vec<[Spot; 2]>,
    /// The moves that the agent looks ahead, rising.
    pub depths: Vec<u32>,
    /// Of the synthetic trees with which the map is compared.
    pub seed: u64,
}

/// How far the agent walks at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Walks {
    /// The moves that it looks ahead.
    pub depth: u32,
    /// The mean, over the problems, of its path's length over the shortest.
    pub ratio: f64,
    /// Of that mean.
    pub standard_error: f64,
    /// The share of the problems in which it walks further than at the depth before.
    pub longer: Option<f64>,
}

/// One start and goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PathProblem {
    /// Where the agent begins.
    pub start: Spot,
    /// Where it must go.
    pub goal: Spot,
    /// The length of the shortest path.
    pub shortest: f64,
    /// That of the agent's, at each depth.
    pub walked: Vec<f64>,
    /// How many depths walk further than the one before.
    pub degree: usize,
}

impl PathProblem {
    /// The step from one depth to the next that lengthens the walk by the largest factor: the index
    /// of the deeper one, and that factor.
    pub fn worst_step(&self) -> Option<(usize, f64)> {
        let steps = self.walked.windows(2).zip(1..).map(|(pair, index)| (index, pair[1] / pair[0]));
        steps.filter(|step| step.1 > 1.0).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The result of a [`PathStudy`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Paths {
    /// Of the map.
    pub name: String,
    /// The error of the first move, and the pathology.
    #[serde(flatten)]
    pub errors: Errors,
    /// For each depth.
    pub walks: Vec<Walks>,
    /// The share of the problems in which some depth walks further than the one before.
    pub pathological: f64,
    /// How the starts compare with the thesis' trees.
    #[serde(flatten)]
    pub likeness: Likeness,
    /// The worst first, by their [worst steps](PathProblem::worst_step).
    pub problems: Vec<PathProblem>,
    /// For drawing.
    #[serde(skip)]
    pub map: Map,
    /// The worst problem's two walks, if it is pathological: each depth with some of its stops.
    #[serde(skip)]
    pub drawn: Vec<(u32, Vec<Spot>)>,
}

impl Map {
    /// So many problems, whose start is any free cell and whose goal is any other that it reaches.
    pub fn draw_problems(&self, count: usize, seed: u64) -> Result<Vec<[Spot; 2]>> {
        limits::within("the number of problems", count, limits::PROBLEMS)?;
        let mut cells: Vec<_> =
            (0..self.cells()).filter(|&cell| self.steps(cell).next().is_some()).collect();
        require(!cells.is_empty(), || "no move can be made on this map".into())?;
        cells.sort_by_key(|&cell| self.region(cell));
        let (mut problems, mut random) = (Vec::new(), random::for_keys(&[seed]));
        while problems.len() < count {
            let start = cells[random.random_range(0..cells.len() as u32) as usize];
            let first = cells.partition_point(|&cell| self.region(cell) < self.region(start));
            let end = cells.partition_point(|&cell| self.region(cell) <= self.region(start));
            let goal = cells[random.random_range(first as u32..end as u32) as usize];
            problems.extend((start != goal).then(|| [start, goal].map(|cell| self.spot(cell))));
        }
        Ok(problems)
    }
}

impl PathStudy {
    /// Solves every problem exactly, and then lets the agent walk it at each depth.
    pub fn run(self, runner: Runner) -> Result<Paths> {
        limits::rising_depths(&self.depths, limits::LOOKAHEAD)?;
        limits::within("the number of problems", self.problems.len(), limits::PROBLEMS)?;
        let is_sound = |&[a, b]: &[Spot; 2]| a != b && self.map.connects([a, b]);
        require(self.problems.iter().all(is_sound), || {
            "each start must reach its goal, and differ from it".into()
        })?;

        let Found { starts, costs } = part::solve(&self, runner)?;
        let mut problems = Vec::new();
        for (number, (&[start, goal], found)) in self.problems.iter().zip(&starts).enumerate() {
            let walked: Vec<_> = costs.iter().map(|costs| length(costs[number])).collect();
            let degree = walked.array_windows().filter(|[before, now]| now > before).count();
            let shortest = length(found.shortest.into());
            problems.push(PathProblem { start, goal, shortest, walked, degree });
        }
        let walks = (0..self.depths.len()).map(|index| self.walks(&problems, index)).collect();
        let severity = |problem: &PathProblem| problem.worst_step().map_or(0.0, |step| step.1);
        problems.sort_by(|a, b| severity(b).total_cmp(&severity(a)));

        let [mut sums, mut spreads] = [(); 2].map(|()| Sums::default());
        for start in &starts {
            sums.add(&start.errors.iter().map(|&error| TreeError::from(error)).collect::<Vec<_>>());
            spreads.add_similarity(&start.spread);
        }
        let count = problems.len() as f64;
        let branching = starts.iter().map(|start| start.moves as f64).sum::<f64>() / count;
        let values = problems.iter().map(|problem| problem.shortest);
        Ok(Paths {
            errors: sums.errors(&self.depths),
            walks,
            pathological: problems.iter().filter(|problem| problem.degree > 0).count() as f64
                / count,
            likeness: Likeness::new(
                branching,
                values,
                spreads.similarity(),
                (Backup::Minimin, self.seed),
                runner,
            )?,
            drawn: self.drawn_walks(&problems[0], runner)?,
            problems,
            name: self.name,
            map: self.map,
        })
    }

    /// Those at the depth with this `index`.
    fn walks(&self, problems: &[PathProblem], index: usize) -> Walks {
        let (mut ratio, mut longer) = (Mean::default(), Mean::default());
        for PathProblem { walked, shortest, .. } in problems {
            ratio.add(walked[index] / shortest);
            if let [.., before, now] = walked[..=index] {
                longer.add(f64::from(now > before));
            }
        }
        Walks {
            depth: self.depths[index],
            ratio: ratio.value().unwrap_or(1.0),
            standard_error: ratio.standard_error().unwrap_or(0.0),
            longer: longer.value(),
        }
    }

    fn drawn_walks(&self, problem: &PathProblem, runner: Runner) -> Result<Vec<(u32, Vec<Spot>)>> {
        let Some((deeper, _)) = problem.worst_step() else { return Ok(Vec::new()) };
        let mut drawn = Vec::new();
        for index in [deeper - 1, deeper] {
            let depth = self.depths[index];
            // Of a long walk, one stop in so many is kept.
            let stride = problem.walked[index] as usize / depth as usize / DRAWN_STOPS + 1;
            let (mut stops, mut count) = (Vec::new(), 0);
            let visit = |cell| {
                stops.extend((count % stride == 0).then(|| self.map.spot(cell)));
                count += 1;
            };
            let (frontiers, ends) =
                (Frontiers::new(&self.map, depth), [problem.start, problem.goal]);
            walk(&frontiers, ends, &mut Vec::new(), visit, || runner.report("Drawing", 0, 0))?;
            stops.push(problem.goal);
            drawn.push((depth, stops));
        }
        Ok(drawn)
    }
}
