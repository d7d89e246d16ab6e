//! Reports of ladders.
