//! Fits the Bradley–Terry model on a sparse graph of any shape.
//!
//! The Hessian of the likelihood is a weighted graph Laplacian. Newton's method takes its steps by
//! conjugate gradients, preconditioned with an approximate Cholesky factor. That factor is about as
//! large as the graph, and close to the Hessian whether the graph is a chain, a star or a crowd, so
//! a small preconditioned gradient really means a small error.
//!
//! All of it is generic over [`Real`]: one fit in `f64`, or sixteen samples side by side in `f32`.

mod dense;
mod elimination;
mod exact;
mod factor;
mod lanes;
mod laplacian;
mod leverage;
mod line;
mod network;
mod newton;
mod noise;
mod real;
mod shared;

use factor::Factor;
pub(crate) use lanes::{LANES, Lanes};
pub(crate) use network::{Network, Position};
pub(crate) use newton::{Newton, Problem, Tolerance};
pub(crate) use noise::Noise;
pub(crate) use real::Real;
pub(crate) use shared::SharedFactor;
