//! Reading result files.
