//! The options that an engine declares, and whether a user's setting fits one.

use crate::{Game, Protocol};

/// An option's name and value.
pub type Setting = (String, String);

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
pub struct DeclaredOption {
    pub name: String,
    /// The words from the type on, such as `spin default 1 min 1 max 512`.
    terms: Vec<String>,
}

impl DeclaredOption {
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

    pub fn kind(&self) -> Option<&str> {
        self.terms.first().map(String::as_str)
    }

    /// The least and the greatest value of a spin option.
    pub fn range(&self) -> (f64, f64) {
        let term = |name| self.terms.iter().skip_while(|&word| word != name).nth(1)?.parse().ok();
        (term("min").unwrap_or(f64::NEG_INFINITY), term("max").unwrap_or(f64::INFINITY))
    }

    /// The value that this option gets in a local game, unless the user sets it.
    fn local_value(&self, protocol: Protocol) -> Option<String> {
        let name = self.name.to_ascii_lowercase().replace('_', "");
        let is_margin = protocol == Protocol::Usi && SERVER_MARGINS.contains(&name.as_str());
        // With its own book, an engine would answer without the search that is being measured.
        let is_unwanted = matches!(name.trim_start_matches("usi"), "ponder" | "ownbook");
        match self.kind()? {
            "check" if is_margin || is_unwanted => Some("false".into()),
            "spin" if is_margin => Some(self.range().0.max(0.0).min(self.range().1).to_string()),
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

/// The options that an engine has declared.
#[derive(Default)]
pub struct Declared(pub Vec<DeclaredOption>);

impl Declared {
    pub fn find(&self, name: &str) -> Option<&DeclaredOption> {
        self.0.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// What a new process is set to: what any local game needs, unless the `options` are `literal`,
    /// then those in the order given, then what selects the game.
    pub fn at_launch(&self, game: Game, options: &[Setting], literal: bool) -> Vec<Setting> {
        let mut all = Vec::new();
        for option in self.0.iter().filter(|_| !literal) {
            if let Some(value) = option.local_value(game.protocol())
                && value_of(options, &option.name).is_none()
            {
                all.push((option.name.clone(), value));
            }
        }
        all.extend_from_slice(options);
        all.extend(game.variant().map(|it| (it.option.0.into(), it.option.1.into())));
        all
    }

    /// What changes a process from the live options `before` to those `after`. An option that is no
    /// longer wanted goes back to its value `at_launch`, or else to its default.
    pub fn change(
        &self,
        at_launch: &[Setting],
        before: &[Setting],
        after: &[Setting],
    ) -> Vec<Setting> {
        let mut changes = Vec::new();
        for (name, _) in before.iter().filter(|(name, _)| value_of(after, name).is_none()) {
            let default = self.find(name).map(DeclaredOption::default);
            let former = value_of(at_launch, name).cloned().or(default);
            changes.extend(former.map(|value| (name.clone(), value)));
        }
        changes.extend(after.iter().filter(|setting| !before.contains(setting)).cloned());
        changes
    }

    /// The `setoption` lines for `settings`. The error follows the engine's name.
    pub fn commands(&self, protocol: Protocol, settings: &[Setting]) -> Result<String, String> {
        let mut commands = String::new();
        for (name, value) in settings {
            commands += &match self.find(name) {
                Some(option) => option
                    .command(value)
                    .map_err(|takes| format!("takes {takes} for '{name}', not '{value}'"))?,
                // USI lets an engine take these two without declaring them.
                None if protocol == Protocol::Usi
                    && matches!(&**name, "USI_Hash" | "USI_Ponder") =>
                {
                    format!("setoption name {name} value {value}\n")
                }
                None => return Err(format!("has no option '{name}'; it offers {}", self.names())),
            };
        }
        Ok(commands)
    }

    fn names(&self) -> String {
        let names: Vec<_> = self.0.iter().take(100).map(|option| &*option.name).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    }
}

/// The value that `settings` give the option `name`, in any letter case.
pub fn value_of<'a>(settings: &'a [Setting], name: &str) -> Option<&'a String> {
    settings.iter().find(|(set, _)| set.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commands(
        declared: Vec<DeclaredOption>,
        game: Game,
        options: &[Setting],
    ) -> Result<String, String> {
        let declared = Declared(declared);
        declared.commands(game.protocol(), &declared.at_launch(game, options, false))
    }

    fn set(name: &str, value: &str) -> Result<String, String> {
        let lines = [
            "option name Skill Level type spin default 20 min 0 max 20",
            "option name Ponder type check default true",
            "option name Style type combo default Solid var Solid var Very Risky",
        ];
        let declared: Vec<_> = lines.into_iter().filter_map(DeclaredOption::parse).collect();
        commands(declared, Game::Chess, &[(name.into(), value.into())])
    }

    #[test]
    fn an_engine_s_own_book_is_off_unless_the_user_wants_it() {
        let line = "option name USI_OwnBook type check default true";
        let declared = Declared(DeclaredOption::parse(line).into_iter().collect());
        let set = |value: &str| vec![("USI_OwnBook".to_owned(), value.to_owned())];
        assert_eq!(declared.at_launch(Game::Shogi, &[], false), set("false"));
        assert_eq!(declared.at_launch(Game::Shogi, &set("true"), false), set("true"));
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
        let declared = || lines.into_iter().filter_map(DeclaredOption::parse).collect();
        let sent =
            commands(declared(), Game::Shogi, &[("networkdelay".into(), "7".into())]).unwrap();
        assert_eq!(
            sent.replace("setoption name ", "").replace(" value ", "="),
            "NetworkDelay2=0\nMinimumThinkingTime=1\nRoundUpToFullSecond=false\n\
             Byoyomi_Margin=0\nNetworkDelay=7\n"
        );
        assert_eq!(commands(declared(), Game::Chess, &[]).unwrap(), "");
    }

    #[test]
    fn refuses_what_the_engine_would_ignore() {
        assert!(set("Skill Level", "21").unwrap_err().contains("from 0 to 20"));
        assert!(set("Style", "Wild").unwrap_err().contains("one of Solid, Very Risky"));
        assert!(set("Hash", "1").unwrap_err().contains("offers Skill Level, Ponder, Style"));
    }
}
