//! Reports of pathology experiments.
