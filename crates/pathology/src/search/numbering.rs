//! Finding all the states of a problem or a game.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::Graph;
use crate::error::Result;
use crate::sweep::Runner;

/// States between two reports of progress.
const BETWEEN_REPORTS: usize = 1 << 14;

/// States, numbered in the order in which they are found.
struct Numbering<State> {
    states: Vec<State>,
    numbers: HashMap<State, u32>,
}

impl<State: Clone + Eq + Hash> Numbering<State> {
    /// The number of `state`, which gets the next one if it is new.
    #[inline(always)]
    fn number(&mut self, state: State) -> u32 {
        match self.numbers.entry(state) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.states.push(new.key().clone());
                *new.insert(self.states.len() as u32 - 1)
            }
        }
    }
}

/// Every state that `starts` lead to, with the moves between them, and how many of the first
/// states are starts. `moves` adds those of one state to its list.
pub(crate) fn explore<State: Clone + Eq + Hash>(
    starts: impl IntoIterator<Item = State>,
    mut moves: impl FnMut(&State, &mut Vec<(State, f64)>),
    runner: Runner,
) -> Result<(Vec<State>, Graph, usize)> {
    let mut found = Numbering { states: Vec::new(), numbers: HashMap::default() };
    for start in starts {
        Graph::check_number(found.number(start))?;
    }
    let (start_count, mut graph, mut listed) = (found.states.len(), Graph::default(), Vec::new());
    // The states whose moves are not yet listed are the queue of a breadth-first search.
    while let Some(state) = found.states.get(graph.states()) {
        if graph.states() % BETWEEN_REPORTS == 0 {
            runner.report("Finding the states", graph.states() as u64, 0)?;
        }
        moves(state, &mut listed);
        for (target, cost) in listed.drain(..) {
            graph.add_move(found.number(target), cost)?;
        }
        graph.end_state();
    }
    Ok((found.states, graph, start_count))
}
