//! The pathology crate.

/// Why a job failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {}
