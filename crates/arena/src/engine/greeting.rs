//! Finding out which protocols a program speaks.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::Program;
use super::dialogue::{Context, Dialogue};
use super::timer::{GLANCE, Timer};
use crate::Protocol;

/// Once a program has answered in one protocol, it has this long to answer in the other.
const GRACE: Duration = Duration::from_secs(3);

impl Program {
    /// The protocols whose greeting it answers within `patience`, or before `is_cancelled`.
    pub fn protocols(&self, patience: Duration, is_cancelled: &dyn Fn() -> bool) -> Vec<Protocol> {
        let context = &Context::default();
        let (sender, answers) = mpsc::channel();
        thread::scope(|scope| {
            // A process for each, since an engine may exit or hang at the wrong greeting.
            for protocol in [Protocol::Uci, Protocol::Usi] {
                let sender = sender.clone();
                scope.spawn(move || {
                    if self.answers(protocol, patience, context) {
                        let _ = sender.send(protocol);
                    }
                });
            }
            drop(sender);
            let (mut spoken, mut deadline) = (Vec::new(), None);
            while !is_cancelled() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                match answers.recv_timeout(GLANCE) {
                    Ok(protocol) => {
                        spoken.push(protocol);
                        deadline = Some(Instant::now() + GRACE);
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
            context.cancel();
            spoken
        })
    }

    fn answers(&self, protocol: Protocol, patience: Duration, context: &Context) -> bool {
        let Ok(mut dialogue) = Dialogue::start("", self, context) else { return false };
        let (greeting, timer) = (protocol.greeting(), &mut Timer::start(patience));
        let answer = format!("{greeting}ok");
        let is_answer = |line: &[u8]| (line.trim_ascii() == answer.as_bytes()).then_some(());
        // `quit` ends the wait for an engine that passes over what it does not know.
        let sent = dialogue.send(&format!("{greeting}\nquit\n"), timer);
        sent.and_then(|()| dialogue.until(timer, is_answer)).is_ok()
    }
}
