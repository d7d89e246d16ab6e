//! The options that an engine offers, for a caller that chooses their values.

use super::{Context, Engine, Session};
use crate::{Deadlines, Game, Result};

/// One of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// As the engine spells it.
    pub name: String,
    /// False for a switch, a button or a choice of words.
    pub takes_numbers: bool,
    /// Only for an option of that type.
    pub spin: Option<Spin>,
}

/// What an engine says of an option that takes whole numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spin {
    /// Its value unless it is set.
    pub default: f64,
    /// Infinite if the engine names none.
    pub min: f64,
    /// Likewise.
    pub max: f64,
}

/// Starts the engine, and asks it.
pub fn offers(engine: &Engine, game: Game, deadlines: Deadlines) -> Result<Vec<Offer>> {
    let declared = Session::launch(engine, game, deadlines, &Context::default())?.handshake()?;
    let mut offers = Vec::new();
    for option in declared.0 {
        let (min, max) = option.range();
        let default = option.default().parse().ok().filter(|_| option.kind() == Some("spin"));
        offers.push(Offer {
            takes_numbers: !matches!(option.kind(), Some("check" | "button" | "combo")),
            spin: default.map(|default| Spin { default, min, max }),
            name: option.name,
        });
    }
    Ok(offers)
}
