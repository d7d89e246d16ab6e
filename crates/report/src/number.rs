//! Numbers as people read them.

pub use plymeter_jobs::number::{count, counted};

/// `value` to so many decimals, never as `-0`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("{:.decimals$}", (value * scale).round() / scale + 0.0).replace("inf", "∞")
}

/// Like [`fixed`], with a plus sign on what is not negative.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// A share from 0 to 1 as `54.3%`.
pub fn percent(share: f64, decimals: usize) -> String {
    fixed(100.0 * share, decimals) + "%"
}

/// An interval as distances from its estimate: `+31/-28`. A missing limit is infinitely far.
pub fn margins(estimate: f64, low: Option<f64>, high: Option<f64>, decimals: usize) -> String {
    let distance = |limit: Option<f64>| {
        fixed(limit.map_or(f64::INFINITY, |at| (at - estimate).abs()), decimals)
    };
    format!("+{}/-{}", distance(high), distance(low))
}
