//! Pipes watched with `poll`, so that a move costs no hand-over between threads.

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::Stream;

pub struct Process {
    child: Child,
    guard: Option<Child>,
    input: ChildStdin,
    output: ChildStdout,
    errors: Option<ChildStderr>,
    buffer: Box<[u8]>,
    status: Option<ExitStatus>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        // In a group of its own, Ctrl-C does not reach the engine, and its children can be ended.
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .process_group(0);
        #[cfg(target_os = "linux")]
        die_with_parent(&mut command);
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (errors, buffer) = (child.stderr.take(), vec![0; 1 << 16].into());
        // Where there is no shell, there is no wrapper script to guard against either.
        let guard = guard_group(&child).ok();
        let process = Self { child, guard, input, output, errors, buffer, status: None };
        rustix::io::ioctl_fionbio(&process.input, true)?;
        Ok(process)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.input.write(bytes) {
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                Ok(0)
            }
            result => result,
        }
    }

    pub fn has_unread_input(&self) -> bool {
        rustix::io::ioctl_fionread(&self.input).is_ok_and(|bytes| bytes > 0)
    }

    pub fn read(&mut self, wait: Duration, mut sink: impl FnMut(Stream, &[u8])) -> bool {
        let output = PollFd::new(&self.output, PollFlags::IN);
        let errors = self.errors.as_ref().map(|errors| PollFd::new(errors, PollFlags::IN));
        let watched = 1 + usize::from(errors.is_some());
        let mut pipes = [output.clone(), errors.unwrap_or(output)];
        // A signal only cuts the wait short.
        let _ = poll(&mut pipes[..watched], Timespec::try_from(wait).ok().as_ref());
        let [has_output, has_errors] = pipes.map(|pipe| !pipe.revents().is_empty());
        let mut pass_on = |pipe: &mut dyn Read, stream| match pipe.read(&mut self.buffer) {
            Ok(length) => {
                sink(stream, &self.buffer[..length]);
                length > 0
            }
            Err(error) => error.kind() == ErrorKind::Interrupted,
        };
        if has_errors
            && let Some(errors) = &mut self.errors
            && !pass_on(errors, Stream::Errors)
        {
            self.errors = None;
        }
        !has_output || pass_on(&mut self.output, Stream::Output)
    }

    pub fn kill(&mut self) -> Option<ExitStatus> {
        // Until the child is waited for, no other process can have its number.
        if self.status.is_none() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.kill();
            if let Some(mut guard) = self.guard.take() {
                let _ = guard.kill();
                let _ = guard.wait();
            }
            self.status = self.child.wait().ok();
        }
        self.status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Covers a runner that is killed outright: starts a shell that kills the engine's whole group when
/// its own input ends, which only the runner's death brings about. That reaches an engine behind a
/// wrapper script too.
fn guard_group(engine: &Child) -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", &format!("read line; kill -s KILL -- -{}", engine.id())])
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        // A signal to the runner's group must not end the guard first.
        .process_group(0)
        .spawn()
}

/// Covers the moment before the guard has started.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no safe way to ask for this")]
fn die_with_parent(command: &mut Command) {
    use rustix::process::{getpid, getppid, set_parent_process_death_signal};

    let parent = getpid();
    let arrange = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if getppid() == Some(parent) { Ok(()) } else { Err(ErrorKind::BrokenPipe.into()) }
    };
    // SAFETY: between fork and exec the closure makes two system calls and allocates nothing.
    unsafe { command.pre_exec(arrange) };
}
