//! The handshake, and the options that an engine declares and is sent.

use super::{Session, Stage};
use crate::engine::declared::{Declared, DeclaredOption, Setting, value_of};
use crate::engine::timer::Timer;
use crate::engine::{Engine, Resources};
use crate::limits::{LONGEST_DECLARATIONS, LONGEST_NAME};
use crate::{Error, Introduction, Result};

/// How UCI engines answer `usi`, and how xboard engines answer either greeting.
fn is_refusal(line: &str) -> bool {
    let line = line.to_lowercase();
    let refusals = ["unknown command", "error (", "illegal move", "invalid move"];
    refusals.iter().any(|refusal| line.starts_with(refusal))
}

impl Session {
    /// Shakes hands, sets the options and waits until the engine has loaded.
    pub(in crate::engine) fn greet(&mut self, engine: &Engine) -> Result<Resources> {
        self.declared = self.handshake()?;
        self.launch_options =
            self.declared.at_launch(self.game, &engine.options, self.literal_options);
        if self.literal_options {
            self.skip_unfit_options(engine);
        }
        // Those of one piece of work follow with the game, so that a failure can be laid on them.
        self.live_options = engine.depth_as_option().into_iter().collect();
        let settings = [&self.launch_options[..], &self.live_options].concat();
        let commands = self.commands(engine, &settings)?;
        self.synchronize(&commands).map_err(|cause| self.failure(cause, "isready"))?;
        self.stage = Stage::Ready;
        Ok(Resources::new(&self.declared, &settings))
    }

    fn skip_unfit_options(&mut self, engine: &Engine) {
        for option in std::mem::take(&mut self.launch_options) {
            match self.commands(engine, std::slice::from_ref(&option)) {
                Ok(_) => self.launch_options.push(option),
                Err(problem) => self.skipped_options.push(problem.to_string()),
            }
        }
    }

    /// Says `uci` or `usi`, and reads the engine's name and options.
    pub(in crate::engine) fn handshake(&mut self) -> Result<Declared> {
        let protocol = self.game.protocol();
        let (greeting, timer) = (protocol.greeting(), &mut Timer::start(self.deadlines.start));
        let (mut declared, mut declared_bytes) = (Declared::default(), 0);
        let read = |line: &[u8]| {
            let line = String::from_utf8_lossy(line);
            let line = line.trim();
            if let Some(name) = line.strip_prefix("id name ") {
                self.id_name = Some(name.trim().chars().take(LONGEST_NAME).collect());
            } else if let Some(author) = line.strip_prefix("id author ") {
                self.id_author = Some(author.trim().chars().take(LONGEST_NAME).collect());
            } else if let Some(option) = DeclaredOption::parse(line)
                && declared_bytes < LONGEST_DECLARATIONS
            {
                declared_bytes += line.len();
                declared.0.push(option);
            } else if is_refusal(line) && line.contains(greeting) {
                return Some(false);
            }
            (line.strip_suffix("ok") == Some(greeting)).then_some(true)
        };
        let sent = self.dialogue.send(&format!("{greeting}\n"), timer);
        let is_understood = sent.and_then(|()| self.dialogue.until(timer, read));
        if !is_understood.map_err(|cause| self.failure(cause, greeting))? {
            let name = &self.dialogue.name;
            return Err(Error::Engine(format!(
                "{name} does not speak {protocol}; check `game`. plymeter speaks only UCI and USI, so \
                 an xboard engine needs an adapter"
            )));
        }
        Ok(declared)
    }

    /// Finds a live option of `engine` that this process would not take.
    pub(in crate::engine) fn check(&self, engine: &Engine) -> Result<()> {
        self.commands(engine, &engine.all_live_options()).map(drop)
    }

    pub(super) fn commands(&self, engine: &Engine, settings: &[Setting]) -> Result<String> {
        let commands = self.declared.commands(self.game.protocol(), settings);
        commands.map_err(|problem| Error::Engine(format!("{} {problem}", engine.name)))
    }

    pub(crate) fn take_skipped_options(&mut self) -> Vec<String> {
        std::mem::take(&mut self.skipped_options)
    }

    pub(crate) fn introduction(&self) -> Introduction {
        let value = |name| {
            let set = value_of(&self.launch_options, name).cloned();
            set.or_else(|| Some(self.declared.find(name)?.default()))
        };
        Introduction {
            name: self.id_name.clone(),
            author: self.id_author.clone(),
            threads: value("Threads"),
            hash: value("Hash").or_else(|| value("USI_Hash")),
        }
    }
}
