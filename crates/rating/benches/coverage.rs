//! How near the truth ratings come, and how often 95% intervals hold it, by design and method.
//!
//! An argument keeps only the designs whose names hold it.

#[path = "../tests/rating/designs.rs"]
mod designs;
#[path = "../tests/rating/simulate.rs"]
mod simulate;
#[path = "../tests/rating/study.rs"]
mod study;

use plymeter_rating::Method;

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let all = designs::DESIGNS.iter().chain(&designs::SWISS_EVENTS);
    let chosen: Vec<_> = all.filter(|design| design.name.contains(&wanted)).collect();

    println!("| Design | Trials | Error | ML's | Ratio | Held | Width | Plain bootstrap held |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for design in &chosen {
        let trials = 10 * design.trials;
        let study::Errors { reduced, likeliest } = design.errors(trials);
        let study::Intervals { coverage, width } = design.intervals(Method::Bayes, trials);
        let plain = design.intervals(Method::Bootstrap, design.trials).coverage;
        let decimals = if likeliest < 10.0 { 2 } else { 0 };
        println!(
            "| {} | {trials} | {reduced:.decimals$} | {likeliest:.decimals$} | {:.2} | {coverage:.1}% | {width:.decimals$} | {plain:.1}% |",
            design.name,
            reduced / likeliest,
        );
    }

    println!("\n| Chain | Its span over the true one |\n|---|--:|");
    let is_chain = |name: &str| name.starts_with("Chain") || name.contains("checkpoints");
    for design in chosen.iter().filter(|design| is_chain(design.name)) {
        println!("| {} | {:.3} |", design.name, design.span(10 * design.trials));
    }
}
