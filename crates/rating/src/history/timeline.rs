//! Cutting time into steps, with a node for each player in each step in which it has played.

use std::ops::Range;

use super::walk::Link;
use super::{Day, Encounter};

/// Time is cut into about so many steps, but into none longer than three months.
const USUAL_STEPS: Day = 170;
const LONGEST_STEP: Day = 91;

pub struct Timeline {
    pub first_day: Day,
    pub today: Day,
    pub step_days: Day,
    /// Each node's day, which is the mean of its encounters'. A player's nodes follow each other.
    pub days: Vec<Day>,
    /// Where each player's nodes begin, and where the last one's end.
    starts: Vec<u32>,
    /// The two nodes of each encounter.
    pub nodes: Vec<[u32; 2]>,
}

impl Timeline {
    /// All `encounters` have a day. A player that `is_constant` has one node for all time.
    pub fn new(encounters: &[Encounter], is_constant: &[bool]) -> Self {
        let day = |encounter: &Encounter| encounter.day.unwrap_or_default();
        let first_day = encounters.iter().map(day).min().unwrap_or_default();
        let today = encounters.iter().map(day).max().unwrap_or_default();
        let step_days = ((today - first_day) / USUAL_STEPS).clamp(1, LONGEST_STEP);

        let mut seats = Vec::with_capacity(2 * encounters.len());
        for (index, encounter) in encounters.iter().enumerate() {
            for (side, player) in encounter.players.into_iter().enumerate() {
                let steps_ago = (today - day(encounter)) / step_days;
                let step = if is_constant[player as usize] { 0 } else { -steps_ago };
                seats.push((player, step, 2 * index + side));
            }
        }
        seats.sort_unstable_by_key(|&(player, step, _)| (player, step));
        let (mut days, mut starts) = (Vec::new(), Vec::new());
        let mut nodes = vec![[0; 2]; encounters.len()];
        for seats in seats.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (node, mut sum) = (days.len() as u32, 0);
            starts.resize(seats[0].0 as usize + 1, node);
            for &(_, _, seat) in seats {
                nodes[seat / 2][seat % 2] = node;
                sum += i64::from(day(&encounters[seat / 2]));
            }
            days.push(sum.div_euclid(seats.len() as i64) as Day);
        }
        starts.resize(is_constant.len() + 1, days.len() as u32);
        Self { first_day, today, step_days, days, starts, nodes }
    }

    /// Empty for a player without games.
    pub fn nodes_of(&self, player: usize) -> Range<usize> {
        self.starts[player] as usize..self.starts[player + 1] as usize
    }

    /// Between each two nodes of a player, with their lengths in days.
    pub fn links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        for own in self.starts.windows(2) {
            for later in own[0] + 1..own[1] {
                let length = f64::from(self.days[later as usize] - self.days[later as usize - 1]);
                links.push(Link { earlier: later - 1, later, length });
            }
        }
        links
    }

    /// A player's rating on a `day`: two nodes, the share of the second, and the days' worth of
    /// drift that neither accounts for.
    pub fn at(&self, player: usize, day: Day) -> ([usize; 2], f64, f64) {
        let own = self.nodes_of(player);
        let next = own.start + self.days[own.clone()].partition_point(|&other| other <= day);
        let nodes = [next.max(own.start + 1) - 1, next.min(own.end - 1)];
        let [before, after] = nodes.map(|node| f64::from((self.days[node] - day).abs()));
        match nodes[0] == nodes[1] {
            true => (nodes, 0.0, before),
            false => (nodes, before / (before + after), before * after / (before + after)),
        }
    }
}
