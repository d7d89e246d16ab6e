//! Shared minimax trees with one draw of the noise for all cells.
//!
//! One alpha-beta search serves sixteen granularities, each in a lane of its own. It passes over
//! most nodes, so a node's noise is drawn only when a search first reaches it.

use std::array::from_fn;

use rand::{Rng, SeedableRng};
use rand_distr::{Distribution, StandardNormal};
use rand_xoshiro::SplitMix64;

use super::drawn::{ONE, fixed};
use super::forest::{Meter, Scale};
use super::move_error::move_error;
use super::tree::Tree;
use crate::estimate::{Sums, TreeError};
use crate::random::{self, Random};

const LANES: usize = 16;
/// A noisy value for each of some scales.
type Values = [i32; LANES];
/// Noise is drawn for whole sets of siblings, and for at least so many nodes at a time.
const LEAST_DRAWN: usize = 8;

/// Measures the errors of one noisy search to each depth.
pub(crate) struct AlphaBeta<'a> {
    tree: &'a Tree,
    scales: &'a [Scale],
    /// For each block of [`LANES`] scales, the representatives of each bin's classes.
    representatives: Vec<Vec<Values>>,
    /// One for each depth.
    horizons: Vec<Horizon>,
    /// The block that `chosen` is for, if the loaded tree has been searched.
    searched: Option<usize>,
    /// By lane, depth and root move, the class that the search gives the move.
    chosen: Vec<u16>,
    /// Each root move's bin, and its true class.
    moves: Vec<u16>,
    truth: Vec<u16>,
    errors: Vec<TreeError>,
}

impl<'a> Meter<'a> for AlphaBeta<'a> {
    fn new(tree: &'a Tree, scales: &'a [Scale]) -> Self {
        let (depths, branching) = (&tree.model.depths, tree.branching as usize);
        Self {
            tree,
            scales,
            representatives: scales.chunks(LANES).map(representatives).collect(),
            horizons: depths.iter().map(|&depth| Horizon::new(tree, depth)).collect(),
            searched: None,
            chosen: vec![0; LANES * depths.len() * branching],
            moves: Vec::new(),
            truth: vec![0; branching],
            errors: vec![TreeError::default(); depths.len()],
        }
    }

    #[inline(always)]
    fn start(&mut self, random: &mut Random) {
        for horizon in &mut self.horizons {
            horizon.key = random.next_u64();
            horizon.is_drawn.fill(false);
        }
    }

    #[inline(always)]
    fn load(&mut self, leaves: &[u16]) {
        let mut lower = leaves;
        for (horizon, &depth) in self.horizons.iter_mut().zip(&self.tree.model.depths).rev() {
            self.tree.back_up(lower, depth, &mut horizon.bins);
            lower = &horizon.bins;
        }
        self.tree.back_up(lower, 1, &mut self.moves);
        self.searched = None;
    }

    #[inline(always)]
    fn measure(&mut self, scale: usize, sums: &mut Sums) {
        if self.searched != Some(scale / LANES) {
            self.search(scale / LANES);
        }
        self.scales[scale].classify(&self.moves, &mut self.truth);
        let by_depth = self.chosen.chunks(self.truth.len()).skip(scale % LANES * self.errors.len());
        for (error, chosen) in self.errors.iter_mut().zip(by_depth) {
            *error = move_error(&self.truth, chosen).into();
        }
        sums.add(&self.errors);
    }
}

impl AlphaBeta<'_> {
    /// Fills `chosen` for the scales of one `block`.
    #[inline(always)]
    fn search(&mut self, block: usize) {
        let (branching, depths) = (self.truth.len(), self.horizons.len());
        let scales = self.scales[block * LANES..].iter().take(LANES);
        for (depth, horizon) in self.horizons.iter_mut().enumerate() {
            let span = horizon.bins.len() / branching;
            let mut search = Search { horizon, representatives: &self.representatives[block] };
            // A move that falls short of the best class so far needs no exact value. A lane with no
            // scale starts above every value, so that it holds up no cut.
            let mut floors: Values =
                from_fn(|lane| if lane < scales.len() { -i32::MAX } else { i32::MAX });
            for index in (0..branching).rev() {
                let window = [[-i32::MAX; LANES], negated(floors)];
                let values = negated(search.negamax(index * span, span, -1, window));
                for (lane, Scale { classes, .. }) in scales.clone().enumerate() {
                    let class = classes.nearest(f64::from(values[lane]) / ONE);
                    self.chosen[(lane * depths + depth) * branching + index] = class;
                    if let Some(below) = class.checked_sub(1) {
                        floors[lane] = floors[lane].max(fixed(classes.representative(below)));
                    }
                }
            }
        }
        self.searched = Some(block);
    }
}

/// For each bin, the representative of its class in each of these `scales`. Lanes that are left
/// over repeat the last scale.
fn representatives(scales: &[Scale]) -> Vec<Values> {
    let mut by_bin = Vec::new();
    for bin in 0..scales[0].class_of_bin.len() {
        by_bin.push(from_fn(|lane| {
            let Scale { classes, class_of_bin } = &scales[lane.min(scales.len() - 1)];
            fixed(classes.representative(class_of_bin[bin]))
        }));
    }
    by_bin
}

#[inline(always)]
fn negated(values: Values) -> Values {
    from_fn(|lane| -values[lane])
}

#[inline(always)]
fn greater(these: Values, those: Values) -> Values {
    from_fn(|lane| these[lane].max(those[lane]))
}

/// The nodes at the depth of one search.
struct Horizon {
    bins: Vec<u16>,
    noise: Vec<i32>,
    branching: usize,
    /// In units of 1 / [`ONE`].
    deviation: f64,
    /// The nodes whose noise is drawn together, and whether each such batch has been.
    batch: usize,
    is_drawn: Vec<bool>,
    /// With a batch's number it decides the noise, whichever search reaches that batch first.
    key: u64,
}

impl Horizon {
    fn new(tree: &Tree, depth: u32) -> Self {
        let (nodes, branching) = (tree.nodes(depth), tree.branching as usize);
        let batch = LEAST_DRAWN.next_multiple_of(branching);
        Self {
            bins: Vec::new(),
            noise: vec![0; nodes],
            branching,
            deviation: tree.model.noise * ONE,
            batch,
            is_drawn: vec![false; nodes.div_ceil(batch)],
            key: 0,
        }
    }

    /// Makes sure that a `node` and its siblings have their noise.
    #[inline(always)]
    fn draw_around(&mut self, node: usize) {
        let number = (node as u32 / self.batch as u32) as usize;
        if !self.is_drawn[number] {
            self.is_drawn[number] = true;
            // The one generator that costs nothing to seed.
            let mut random = SplitMix64::seed_from_u64(random::hash(&[self.key, number as u64]));
            for noise in self.noise[number * self.batch..].iter_mut().take(self.batch) {
                let normal: f64 = StandardNormal.sample(&mut random);
                *noise = (self.deviation * normal) as i32;
            }
        }
    }
}

/// A search to one horizon, through one block of scales.
struct Search<'a> {
    horizon: &'a mut Horizon,
    representatives: &'a [Values],
}

impl Search<'_> {
    /// The value of the node above the `span` nodes from `first` on, for the side that maximises
    /// `sign` times them. It is exact within the `window` of alpha and beta.
    #[inline(always)]
    fn negamax(&mut self, first: usize, span: usize, sign: i32, window: [Values; 2]) -> Values {
        if span <= self.horizon.branching {
            return self.best(first, span, sign);
        }
        self.of_children(first, span, sign, window)
    }

    /// A recursive function cannot be inlined, so it picks the code for this CPU itself.
    fn of_children(&mut self, first: usize, span: usize, sign: i32, window: [Values; 2]) -> Values {
        let branching = self.horizon.branching;
        let span = span / branching;
        let search = self;
        pulp::Arch::new().dispatch(
            #[inline(always)]
            move || {
                let (search, [mut alpha, beta]) = (search, window);
                for turn in 0..branching {
                    // Values tend to rise from left to right, so each side starts at its better end.
                    let child = if sign > 0 { branching - 1 - turn } else { turn };
                    let window = [negated(beta), negated(alpha)];
                    let values = search.negamax(first + child * span, span, -sign, window);
                    alpha = greater(alpha, negated(values));
                    if greater(alpha, beta) == alpha {
                        break;
                    }
                }
                alpha
            },
        )
    }

    /// The greatest of `sign` times the values of `span` siblings.
    #[inline(always)]
    fn best(&mut self, first: usize, span: usize, sign: i32) -> Values {
        self.horizon.draw_around(first);
        let Horizon { bins, noise, .. } = &*self.horizon;
        let mut best = [-i32::MAX; LANES];
        for (&bin, noise) in bins[first..][..span].iter().zip(&noise[first..]) {
            let values = self.representatives[usize::from(bin)];
            best = greater(best, from_fn(|lane| sign * (values[lane] + noise)));
        }
        best
    }
}
