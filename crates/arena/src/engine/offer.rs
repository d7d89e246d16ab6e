//! The options that an engine offers, and whether a user's setting fits one.

use crate::Game;

/// Options by which shogi engines hold time back for a game server, which is far away and counts
/// whole seconds. They are in lower case and without underscores.
const SERVER_MARGINS: [&str; 10] = [
    "networkdelay",
    "networkdelay2",
    "byoyomimargin",
    "timemargin",
    "incmargin",
    "fischermargin",
    "suddendeathmargin",
    "minimumthinkingtime",
    "minthinkingtime",
    "rounduptofullsecond",
];

/// One `option` line of the handshake.
pub struct Offer {
    pub name: String,
    /// The words from the type on, such as `spin default 1 min 1 max 512`.
    terms: Vec<String>,
}

impl Offer {
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let ["option", "name", rest @ ..] = &words[..] else { return None };
        let end = rest.iter().rposition(|&word| word == "type")?;
        let terms = rest[end + 1..].iter().map(|&word| word.to_owned()).collect();
        Some(Self { name: rest[..end].join(" "), terms })
    }

    /// The default, as the engine spells it.
    pub fn default(&self) -> String {
        let words = self.terms.iter().skip_while(|&word| word != "default").skip(1);
        let most = if self.kind() == Some("spin") { 1 } else { usize::MAX };
        words.take_while(|&word| word != "var").take(most).cloned().collect::<Vec<_>>().join(" ")
    }

    fn kind(&self) -> Option<&str> {
        self.terms.first().map(String::as_str)
    }

    /// The least and the greatest value of a spin option.
    fn range(&self) -> (f64, f64) {
        let term = |name| self.terms.iter().skip_while(|&word| word != name).nth(1)?.parse().ok();
        (term("min").unwrap_or(f64::NEG_INFINITY), term("max").unwrap_or(f64::INFINITY))
    }

    /// The value that this option gets in a local game, unless the user sets it.
    fn local_value(&self, game: Game) -> Option<String> {
        let name = self.name.to_ascii_lowercase().replace('_', "");
        let is_margin = game == Game::Shogi && SERVER_MARGINS.contains(&name.as_str());
        match self.kind()? {
            "check" if is_margin || name == "ponder" || name == "usiponder" => Some("false".into()),
            "spin" if is_margin => Some(self.range().0.max(0.0).to_string()),
            _ => None,
        }
    }

    /// The command that sets this option. Engines ignore a value that does not fit, so it is an
    /// error here, which says what the option takes.
    fn command(&self, value: &str) -> Result<String, String> {
        let mut value = value.to_owned();
        match self.kind() {
            Some("button") => return Ok(format!("setoption name {}\n", self.name)),
            Some("check") => {
                value.make_ascii_lowercase();
                value.parse::<bool>().map_err(|_| "true or false")?;
            }
            Some("spin") => {
                let (least, most) = self.range();
                if !value.parse().is_ok_and(|number| (least..=most).contains(&number)) {
                    return Err(format!("a number from {least} to {most}"));
                }
            }
            Some("combo") => {
                let choices: Vec<_> = self
                    .terms
                    .split(|word| word == "var")
                    .skip(1)
                    .map(|words| words.join(" "))
                    .collect();
                match choices.iter().find(|choice| choice.eq_ignore_ascii_case(&value)) {
                    Some(choice) => value.clone_from(choice),
                    None if choices.is_empty() => {}
                    None => return Err(format!("one of {}", choices.join(", "))),
                }
            }
            _ => {}
        }
        Ok(format!("setoption name {} value {value}\n", self.name))
    }
}

/// The commands that set up an engine for `game`: those that any local game needs, and then the
/// user's `settings` in the order given. The error follows the engine's name.
pub fn commands(
    offers: &[Offer],
    game: Game,
    settings: impl IntoIterator<Item = (String, String)>,
) -> Result<String, String> {
    let find = |name: &str| offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
    let mut all: Vec<_> = settings.into_iter().collect();
    let mut commands = String::new();
    for offer in offers {
        if let Some(value) = offer.local_value(game)
            && !all.iter().any(|(name, _)| name.eq_ignore_ascii_case(&offer.name))
        {
            commands += &offer.command(&value).unwrap_or_default();
        }
    }
    if game == Game::Chess960 {
        all.push(("UCI_Chess960".into(), "true".into()));
    }
    for (name, value) in all {
        commands += &match find(&name) {
            Some(offer) => offer
                .command(&value)
                .map_err(|takes| format!("takes {takes} for '{name}', not '{value}'"))?,
            // USI lets an engine take these two without offering them.
            None if game == Game::Shogi && matches!(&*name, "USI_Hash" | "USI_Ponder") => {
                format!("setoption name {name} value {value}\n")
            }
            None => {
                let names: Vec<_> = offers.iter().take(100).map(|offer| &*offer.name).collect();
                let names = if names.is_empty() { "none".into() } else { names.join(", ") };
                return Err(format!("has no option '{name}'; it offers {names}"));
            }
        };
    }
    Ok(commands)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(name: &str, value: &str) -> Result<String, String> {
        let lines = [
            "option name Skill Level type spin default 20 min 0 max 20",
            "option name Ponder type check default true",
            "option name Style type combo default Solid var Solid var Very Risky",
        ];
        let offers: Vec<_> = lines.into_iter().filter_map(Offer::parse).collect();
        commands(&offers, Game::Chess, [(name.into(), value.into())])
    }

    #[test]
    fn spells_names_and_choices_as_the_engine_does_and_stops_pondering() {
        let expected = "setoption name Ponder value false\nsetoption name Style value Very Risky\n";
        assert_eq!(set("style", "very risky").unwrap(), expected);
    }

    #[test]
    fn a_shogi_engines_margins_are_least_unless_the_user_sets_them() {
        let lines = [
            "option name NetworkDelay type spin default 120 min 0 max 10000",
            "option name NetworkDelay2 type spin default 1120 min 0 max 10000",
            "option name MinimumThinkingTime type spin default 2000 min 1 max 100000",
            "option name RoundUpToFullSecond type check default true",
            "option name Byoyomi_Margin type spin default 500 min -1 max 9999",
            "option name BookMargin type spin default 30 min 0 max 99",
        ];
        let offers: Vec<_> = lines.into_iter().filter_map(Offer::parse).collect();
        let sent = commands(&offers, Game::Shogi, [("networkdelay".into(), "7".into())]).unwrap();
        assert_eq!(
            sent.replace("setoption name ", "").replace(" value ", "="),
            "NetworkDelay2=0\nMinimumThinkingTime=1\nRoundUpToFullSecond=false\n\
             Byoyomi_Margin=0\nNetworkDelay=7\n"
        );
        assert_eq!(commands(&offers, Game::Chess, []).unwrap(), "");
    }

    #[test]
    fn refuses_what_the_engine_would_ignore() {
        assert!(set("Skill Level", "21").unwrap_err().contains("from 0 to 20"));
        assert!(set("Style", "Wild").unwrap_err().contains("one of Solid, Very Risky"));
        assert!(set("Hash", "1").unwrap_err().contains("offers Skill Level, Ponder, Style"));
    }
}
