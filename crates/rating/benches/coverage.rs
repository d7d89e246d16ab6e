//! How often 95% intervals hold the true rating, by design and method.

#[path = "../tests/rating/designs.rs"]
mod designs;
#[path = "../tests/rating/simulate.rs"]
mod simulate;

use plymeter_rating::Method;

fn main() {
    println!("| Design | Trials | Default | Trials | Plain bootstrap |\n|---|--:|--:|--:|--:|");
    for design in &designs::DESIGNS {
        let cells = [(Method::Bayes, 10), (Method::Bootstrap, 2)].map(|(method, effort)| {
            let trials = effort * design.trials;
            format!("{trials} | {:.1}%", design.coverage(method, trials))
        });
        println!("| {} | {} |", design.name, cells.join(" | "));
    }
}
