//! A thread for each pipe, since anonymous pipes cannot be polled here.

use std::io::{self, ErrorKind, Read, Write};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::Stream;

/// Keeps Ctrl-C from the engine.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub struct Process {
    child: Child,
    /// Closing it, as Windows does when the runner dies, ends the engine and its children.
    job: Option<Job>,
    input: Sender<Vec<u8>>,
    /// An empty chunk ends its stream.
    chunks: Receiver<(Stream, Vec<u8>)>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // This fails for a child that has already exited, which the first read reports.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(child.stdout.take().expect("it is piped"), Stream::Output, sender.clone());
        forward(child.stderr.take().expect("it is piped"), Stream::Errors, sender);
        let (input, commands) = mpsc::channel::<Vec<u8>>();
        let mut pipe = child.stdin.take().expect("it is piped");
        thread::spawn(move || commands.iter().try_for_each(|bytes| pipe.write_all(&bytes)));
        Ok(Self { child, job: Some(job), input, chunks })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.input.send(bytes.to_vec()).map_err(|_| ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    pub fn has_unread_input(&self) -> bool {
        false
    }

    pub fn read(&mut self, wait: Duration, mut sink: impl FnMut(Stream, &[u8])) -> bool {
        match self.chunks.recv_timeout(wait) {
            Ok((stream, chunk)) => {
                sink(stream, &chunk);
                stream == Stream::Errors || !chunk.is_empty()
            }
            Err(error) => error == RecvTimeoutError::Timeout,
        }
    }

    pub fn kill(&mut self) -> Option<ExitStatus> {
        let _ = self.child.kill();
        self.job.take();
        self.child.wait().ok()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: Stream,
    to: SyncSender<(Stream, Vec<u8>)>,
) {
    thread::spawn(move || {
        let mut buffer = [0; 1 << 14];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if to.send((stream, buffer[..length].to_vec())).is_err() || length == 0 {
                break;
            }
        }
    });
}
