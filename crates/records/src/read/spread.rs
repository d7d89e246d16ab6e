//! Sharing the chunks of one file among the threads.

use std::sync::Mutex;

use rayon::prelude::*;

use super::job::{Job, Worker, lock};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::source::{Buffer, Cut, Stream, refuse_zeros};

pub type Parse<'a> = &'a (dyn Fn(&mut Chunk, &mut Collector) -> Result<(), Fault> + Sync);

/// A file that several threads read in turn.
struct Shared<'r> {
    /// None once it has ended or failed.
    stream: Option<Stream<'r>>,
    chunks_given: u64,
}

impl Shared<'_> {
    /// Puts the next chunk into `buffer`. Returns its number, and its first line.
    fn next(
        &mut self,
        buffer: &mut Buffer,
        size: usize,
        cut: Cut,
    ) -> Option<(u64, Result<u64, Fault>)> {
        let stream = self.stream.as_mut()?;
        let line = stream.next(buffer, size, cut);
        if line.is_err() || stream.is_finished() {
            self.stream = None;
        }
        self.chunks_given += 1;
        Some((self.chunks_given, line))
    }
}

impl<'a> Job<'a> {
    /// Parses every chunk of the text that starts at `start`, whose head is in `worker`'s buffer.
    pub fn spread(
        &self,
        start: Place,
        mut stream: Stream,
        mut worker: Worker<'a>,
        cut: Cut,
        parse: Parse,
    ) -> Result<(), Fault> {
        let line = stream.complete(&mut worker.buffer, self.chunk_size, cut)?;
        self.parse_chunk(Place { line, ..start }, &mut worker, parse)?;
        self.release(worker);
        if stream.is_finished() {
            return Ok(());
        }
        let shared = Mutex::new(Shared { stream: Some(stream), chunks_given: 0 });
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        let faults = threads.filter_map(|_| self.take_turns(start, &shared, cut, parse).err());
        // Earlier chunks are always finished, so the earliest fault is the file's first.
        faults.min_by_key(|&(number, _)| number).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    /// Parses chunks until there are no more. A fault comes with the number of its chunk.
    fn take_turns(
        &self,
        start: Place,
        shared: &Mutex<Shared>,
        cut: Cut,
        parse: Parse,
    ) -> Result<(), (u64, Fault)> {
        let mut worker = self.worker();
        loop {
            // The lock is let go before the chunk is parsed.
            let chunk = lock(shared).next(&mut worker.buffer, self.chunk_size, cut);
            let Some((number, line)) = chunk else { break };
            let parsed =
                line.and_then(|line| self.parse_chunk(Place { line, ..start }, &mut worker, parse));
            if let Err(fault) = parsed.and_then(|()| self.report()) {
                lock(shared).stream = None;
                return Err((number, fault));
            }
        }
        self.release(worker);
        Ok(())
    }

    fn parse_chunk(
        &self,
        place: Place,
        worker: &mut Worker<'a>,
        parse: Parse,
    ) -> Result<(), Fault> {
        let mut chunk = Chunk::new(worker.buffer.text(), place);
        if worker.buffer.has_zeros {
            refuse_zeros(&mut chunk)?;
        }
        self.collect(place, &mut worker.collector, |collector| parse(&mut chunk, collector))
    }
}
