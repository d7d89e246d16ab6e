//! Pathology experiments.
