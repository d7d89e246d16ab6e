//! Sharing the chunks of one file among the threads.

use std::sync::Mutex;

use rayon::prelude::*;

use super::job::{Job, Worker, lock};
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::source::{Buffer, Cut, Stream, refuse_zeros};

pub type Parse<'a> = &'a (dyn Fn(&mut Chunk, &mut Collector) -> Result<(), Fault> + Sync);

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
        let parse = |Worker { collector, buffer }: &mut Worker<'a>, line| {
            let mut chunk = Chunk::new(buffer.text(), Place { line, ..start });
            if buffer.has_zeros {
                refuse_zeros(&mut chunk)?;
            }
            self.collect(start, collector, |collector| parse(&mut chunk, collector))
        };
        let line = stream.complete(&mut worker.buffer, self.chunk_size, cut)?;
        parse(&mut worker, line)?;
        self.release(worker);
        if stream.is_finished() {
            return Ok(());
        }
        // The stream, until it ends or fails, and how many chunks it has given.
        let shared = Mutex::new((Some(stream), 0_u64));
        let take = |buffer: &mut Buffer| {
            let (stream, taken) = &mut *lock(&shared);
            let line = stream.as_mut()?.next(buffer, self.chunk_size, cut);
            stream.take_if(|stream| line.is_err() || stream.is_finished());
            *taken += 1;
            Some((*taken, line))
        };
        let work = |_| {
            let mut worker = self.worker();
            while let Some((number, line)) = take(&mut worker.buffer) {
                let parsed = line.and_then(|line| parse(&mut worker, line));
                if let Err(fault) = parsed.and_then(|()| self.report()) {
                    lock(&shared).0 = None;
                    return Some((number, fault));
                }
            }
            self.release(worker);
            None
        };
        // Earlier chunks are always finished, so the earliest fault is the file's first.
        let faults = (0..rayon::current_num_threads()).into_par_iter().filter_map(work);
        faults.min_by_key(|&(number, _)| number).map_or(Ok(()), |(_, fault)| Err(fault))
    }
}
