//! Is depth 4 stronger than depth 2? Run with `cargo run --release --example play_match ENGINE`.

use std::num::NonZeroU32;

use plymeter::Event;
use plymeter::matches::{EngineSpec, Game, MatchSettings, play};
use plymeter::sprt::Bounds;

fn main() -> plymeter::Result<()> {
    let program = std::env::args().nth(1).unwrap_or("stockfish".into());
    let mut settings = MatchSettings { sprt: Some(Bounds([0.0, 50.0])), ..Default::default() };
    settings.conditions.game = Some(Game::Chess);
    for depth in [4, 2] {
        let mut engine = EngineSpec::new(&program);
        engine.limits.depth = NonZeroU32::new(depth);
        settings.engines.push(engine);
    }

    let result = play(&settings, &|event| match event {
        Event::Played(pair) => println!("pair {} has ended", pair.pairing.number + 1),
        Event::Forfeit(forfeit) => println!("{forfeit}"),
        _ => {}
    })?;

    if let Some(test) = result.sprt {
        println!("{:?} after {} games, with an LLR of {:.2}", test.verdict, test.games, test.llr);
    }
    Ok(())
}
