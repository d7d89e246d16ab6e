//! Reading many files, and many chunks of one file, on all cores.
//!
//! A thread reads a chunk while it holds the file's lock, and parses it, from its own cache, after
//! letting go. So pipes and compressed files take the same path as plain ones.

#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use plymeter_rating::limits::PLAYERS;
use rayon::prelude::*;

use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::shogi::{csa, kif};
use crate::source::{self, Buffer, CHUNK, Cut, Found, Reader, Stream};
use crate::table::{delimited, json, workbook};
use crate::{Error, Format, Reading, Renames, Settings, join, pgn};

/// Is told the steps done and their total, or 0 if that is not known. `Break` cancels.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// Up to this many files, progress is counted in bytes; above it, their sizes cost too much to ask.
const FILES_TO_MEASURE: usize = 1000;

static NO_RENAMES: Renames = Renames::new();

/// Reads files and folders. The path `-` is standard input.
pub fn read(paths: &[PathBuf], settings: &Settings, progress: Progress) -> Result<Reading, Error> {
    read_renaming(paths, settings, |_| Renames::new(), progress)
}

/// Like [`read`]. `rename` is shown the files that were found, and may rename their players.
pub fn read_renaming(
    paths: &[PathBuf],
    settings: &Settings,
    rename: impl FnOnce(&[PathBuf]) -> Renames,
    progress: Progress,
) -> Result<Reading, Error> {
    let Found { files, empty_folders, .. } = source::find(paths)?;
    let renames = &rename(&files);
    let by_bytes = files.len() <= FILES_TO_MEASURE;
    let size = |path: &PathBuf| path.metadata().ok().filter(|x| x.is_file()).map(|x| x.len());
    let total = if by_bytes { files.iter().map(size).sum() } else { Some(files.len() as u64) };
    let job = Job { renames, ..Job::new(&files, settings, progress, total.unwrap_or(0)) };
    let read_file = |file: usize| {
        let mut reader: Reader = match &files[file] {
            path if path.as_os_str() == "-" => Box::new(io::stdin()),
            path => Box::new(File::open(path)?),
        };
        if by_bytes {
            reader = Box::new(Counted(reader, &job.done));
        } else if job.done.fetch_add(1, Relaxed).is_multiple_of(64) {
            job.report()?;
        }
        job.read(file, reader)
    };
    let failure = |file| Some(read_file(file).err()?.in_file(&label(&files[file])));
    let failure = match files.len() {
        // A small file is read before a pool of threads could start.
        0 | 1 => (0..files.len()).find_map(failure),
        count => (0..count).into_par_iter().find_map_first(failure),
    };
    failure.map_or(Ok(()), Err)?;
    let mut reading = job.finish();
    reading.empty.extend(empty_folders.iter().map(|folder| label(folder)));
    Ok(reading)
}

/// Reads one file that is in memory. Its `name` tells the format, and appears in messages.
pub fn read_bytes(name: &str, bytes: &[u8], settings: &Settings) -> Result<Reading, Error> {
    read_in_chunks(name, bytes, settings, CHUNK)
}

fn read_in_chunks(
    name: &str,
    bytes: &[u8],
    settings: &Settings,
    chunk_size: usize,
) -> Result<Reading, Error> {
    let files = [PathBuf::from(name)];
    let job =
        Job { chunk_size, ..Job::new(&files, settings, &|_, _| ControlFlow::Continue(()), 0) };
    job.read(0, Box::new(bytes)).map_err(|fault| fault.in_file(name))?;
    Ok(job.finish())
}

fn label(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

struct Worker<'a> {
    collector: Collector<'a>,
    buffer: Buffer,
}

type Parse<'a> = &'a (dyn Fn(&mut Chunk, &mut Collector) -> Result<(), Fault> + Sync);

struct Job<'a> {
    files: &'a [PathBuf],
    settings: &'a Settings,
    renames: &'a Renames,
    chunk_size: usize,
    progress: Progress<'a>,
    done: AtomicU64,
    total: u64,
    idle: Mutex<Vec<Worker<'a>>>,
    has_records: Vec<AtomicBool>,
    /// By file: the sheets of each workbook.
    sheets: Mutex<foldhash::HashMap<usize, Vec<workbook::Sheet>>>,
    first_engine: OnceLock<String>,
}

impl<'a> Job<'a> {
    fn new(
        files: &'a [PathBuf],
        settings: &'a Settings,
        progress: Progress<'a>,
        total: u64,
    ) -> Self {
        Self {
            files,
            settings,
            renames: &NO_RENAMES,
            chunk_size: CHUNK,
            progress,
            done: AtomicU64::new(0),
            total,
            idle: Mutex::default(),
            has_records: files.iter().map(|_| AtomicBool::new(false)).collect(),
            sheets: Mutex::default(),
            first_engine: OnceLock::new(),
        }
    }

    fn read(&self, file: usize, reader: Reader) -> Result<(), Fault> {
        let mut worker = self.worker();
        let head = &mut worker.buffer;
        let mut stream = Stream::open(reader, head)?;
        if source::is_archive(head.text()) {
            return Err(Fault::File("unpack this archive, and name the folder instead".into()));
        }
        let named = Format::of_name(&self.files[file]).or(self.settings.format);
        let format = named.or_else(|| Format::of_content(head.text()));
        let note_engine = |engine: Option<String>| {
            if let Some(engine) = engine.filter(|_| file == 0) {
                self.first_engine.get_or_init(|| engine);
            }
        };
        let games = |cut: Cut, read: fn(&mut Chunk, &mut Collector), stream, worker| {
            self.spread(file, stream, worker, cut, &|chunk, collector| {
                read(chunk, collector);
                Ok(())
            })
        };
        match format {
            Some(Format::Pgn) => games(&pgn::cut, pgn::read, stream, worker),
            Some(Format::Csa) => games(&csa::cut, csa::read, stream, worker),
            Some(Format::Kif) => games(&|_| None, kif::read, stream, worker),
            _ if head.text().trim_ascii().is_empty() && stream.is_finished() => {
                games(&|_| None, |_, _| (), stream, worker)
            }
            Some(Format::Csv) | None => {
                let table = delimited::Table::open(&mut stream, head, self.settings, format)?;
                note_engine(table.first_engine(head.text()));
                self.spread(file, stream, worker, &|x| table.cut(x), &|x, to| table.read(x, to))
            }
            Some(Format::JsonLines) => {
                let table = json::Table::open(&mut stream, head, self.settings)?;
                note_engine(table.first_engine.clone());
                self.spread(file, stream, worker, &json::cut, &|x, to| table.read(x, to))
            }
            Some(Format::Workbook) => self.spread(file, stream, worker, &|_| None, &|chunk, to| {
                let sheets = workbook::read(chunk, to)?;
                note_engine(
                    sheets.iter().find(|x| x.is_table).and_then(|x| x.first_engine.clone()),
                );
                lock(&self.sheets).insert(file, sheets);
                Ok(())
            }),
        }
    }

    /// Parses every chunk of a file whose head is in `worker`'s buffer.
    fn spread(
        &self,
        file: usize,
        mut stream: Stream,
        mut worker: Worker<'a>,
        cut: Cut,
        parse: Parse,
    ) -> Result<(), Fault> {
        let parse = |Worker { collector, buffer }: &mut Worker<'a>, line| {
            collector.rename(self.renames.get(&file).map_or(&[], Vec::as_slice));
            let before = collector.records;
            parse(&mut Chunk::new(buffer.text(), Place { file, sheet: 0, line }), collector)?;
            // The rating would refuse them too, but only once they had all been read.
            if collector.names.len() > PLAYERS {
                return Err(Fault::File(format!("a list has at most {PLAYERS} players")));
            }
            if collector.records > before {
                self.has_records[file].store(true, Relaxed);
            }
            Ok(())
        };
        let line = stream.complete(&mut worker.buffer, self.chunk_size, cut)?;
        parse(&mut worker, line)?;
        lock(&self.idle).push(worker);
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
            lock(&self.idle).push(worker);
            None
        };
        // Earlier chunks are always finished, so the earliest fault is the file's first.
        let faults = (0..rayon::current_num_threads()).into_par_iter().filter_map(work);
        faults.min_by_key(|&(number, _)| number).map_or(Ok(()), |(_, fault)| Err(fault))
    }

    fn worker(&self) -> Worker<'a> {
        let new = || Worker { collector: Collector::new(self.settings), buffer: Buffer::default() };
        let idle = lock(&self.idle).pop();
        idle.unwrap_or_else(new)
    }

    fn report(&self) -> Result<(), Fault> {
        let flow = (self.progress)(self.done.load(Relaxed), self.total);
        flow.continue_value().ok_or(Fault::Cancelled)
    }

    fn finish(&self) -> Reading {
        let sheets = lock(&self.sheets);
        let name = |file: usize, sheet: usize| match (label(&self.files[file]), sheet) {
            (file, 0) => file,
            (label, _) => format!("{label}[{}]", sheets[&file][sheet - 1].name),
        };
        let collectors = lock(&self.idle).drain(..).map(|worker| worker.collector).collect();
        let describe = |at: Place| format!("{}:{}", name(at.file, at.sheet), at.line);
        let mut reading = join::join(collectors, self.settings, describe);
        for (file, has_records) in self.has_records.iter().enumerate() {
            if !has_records.load(Relaxed) {
                reading.empty.push(name(file, 0));
            } else if let Some(sheets) = sheets.get(&file) {
                let passed = (1..).zip(sheets).filter(|(_, sheet)| !sheet.is_table);
                reading.empty.extend(passed.map(|(sheet, _)| name(file, sheet)));
            }
        }
        let engine = self.first_engine.get().map(|engine| self.settings.aliases.main(engine));
        reading.first_engine = engine.map(str::to_owned);
        reading
    }
}

/// A thread's panic reaches the caller through rayon, so poisoning has nothing to add.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Counted<'a>(Reader<'a>, &'a AtomicU64);

impl Read for Counted<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
    }
}
