//! The settings of a synthetic tree and its search.

use serde::{Deserialize, Serialize};

/// How a node gets its value from its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Backup {
    /// One agent: every node takes its best child
    Minimin,
    /// Two players: levels take the best and the worst child in turn
    Minimax,
}

/// Where the leaves' true values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Values {
    /// Uniform leaves, some of them copied from a sorted tree
    Uniform,
    /// Each child is its parent plus a Gaussian step; leaves are clipped to [0, 1]
    Walk,
    /// The same walk, with the leaves rescaled to [0, 1]
    #[cfg_attr(feature = "clap", value(alias = "normalized-sum"))]
    #[serde(alias = "normalized-sum")]
    NormalisedSum,
}

/// Which leaves a partly dependent tree copies from a sorted one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Mix {
    /// Groups of siblings, anywhere
    Random,
    /// The outermost leaves
    Edges,
    /// Leaves by a chance that rises in a straight line towards the edges
    Triangular,
    /// Leaves by a chance that rises smoothly towards the edges
    Smooth,
}

/// Everything about a tree and its search but the branching, granularity and similarity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// The levels below the root.
    pub height: u32,
    /// The depths to search to, rising.
    pub depths: Vec<u32>,
    /// The standard deviation of the heuristic's noise.
    pub noise: f64,
    /// The chance that a root move of an independent minimin tree has the best possible value.
    pub top_share: f64,
    /// Whether noisy values above 1 have classes of their own. Minimax never has any.
    pub overflow: bool,
    /// Whether one agent moves, or two players in turn.
    pub backup: Backup,
    /// Where the leaves' true values come from.
    pub values: Values,
    /// Which leaves are copied where the similarity is between 0 and 1.
    pub mix: Mix,
    /// The standard deviation of a walk's step.
    pub step: f64,
}

/// The thesis' model.
impl Default for Model {
    fn default() -> Self {
        Self {
            height: 5,
            depths: vec![1, 5],
            noise: 0.1,
            top_share: 0.5,
            overflow: true,
            backup: Backup::Minimin,
            values: Values::Uniform,
            mix: Mix::Smooth,
            step: 0.1,
        }
    }
}
