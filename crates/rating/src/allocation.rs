//! Which pairings to play next.
