//! Does a deeper search flip pancakes better? Run with `cargo run --release --example pancakes`.
//!
//! A stack is sorted by flipping its top pancakes over, and each flip costs 1.

use plymeter::pathology::{Error, Problem, Space};

const PANCAKES: usize = 8;
const SORTED: Stack = [1, 2, 3, 4, 5, 6, 7, 8];

/// The pancakes' sizes, from the top down.
type Stack = [u8; PANCAKES];

struct Pancakes;

impl Problem for Pancakes {
    type State = Stack;

    fn moves(&self, stack: &Stack) -> impl IntoIterator<Item = (Stack, f64)> {
        (2..=PANCAKES).map(|count| {
            let mut flipped = *stack;
            flipped[..count].reverse();
            (flipped, 1.0)
        })
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        *stack == SORTED
    }
}

/// Neighbours that are not next in size. A flip mends at most one such gap.
fn gaps(stack: &Stack) -> f64 {
    stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count() as f64
}

fn misplaced(stack: &Stack) -> f64 {
    stack.iter().zip(SORTED).filter(|&(&size, wanted)| size != wanted).count() as f64
}

fn main() -> Result<(), Error> {
    let space = Space::explore(&Pancakes, [SORTED])?;
    for (name, heuristic) in [("gaps", gaps as fn(&Stack) -> f64), ("misplaced", misplaced)] {
        let found = space.errors(&[1, 2, 3, 4], |stack, _true_cost| heuristic(stack))?;
        println!("{name}: deeper is worse for {:.1}% of stacks", 100.0 * found.deeper_worse);
        for at in &found.errors.errors {
            println!("  E({}) = {:.4}", at.depth, at.error);
        }
    }
    Ok(())
}
