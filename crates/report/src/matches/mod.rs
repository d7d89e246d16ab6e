//! Reports of matches and sequential tests.
