//! Single searches: how often an engine errs at each depth.
