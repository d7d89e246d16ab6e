//! Playing matches.
