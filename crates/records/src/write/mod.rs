//! PGN and CSA writers.
