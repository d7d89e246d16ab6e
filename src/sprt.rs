//! Sequential tests on finished games.
