//! One reading of a list of files: handing each to its format's reader, and joining the counts.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::Progress;
use crate::collector::Collector;
use crate::error::Fault;
use crate::game::{Chunk, Place};
use crate::shogi::{csa, jkf, kif};
use crate::source::{
    Archive, Buffer, CHUNK, Cut, Member, Members, Purpose, Reader, Stream, refuse_foreign,
};
use crate::table::workbook::{self, Sheet};
use crate::table::{delimited, json, json_document};
use crate::{Error, Format, Reading, Renames, Settings, join, pgn};

/// A report of progress costs more than reading a small file.
pub const FILES_BETWEEN_REPORTS: u64 = 64;

/// What a thread needs to read. Between files and chunks it waits for the next thread to take it.
pub struct Worker<'a> {
    /// It is large, and a worker is moved several times for each file.
    pub collector: Box<Collector<'a>>,
    pub buffer: Buffer,
}

pub struct Job<'a> {
    files: &'a [PathBuf],
    settings: &'a Settings,
    renames: &'a Renames,
    pub chunk_size: usize,
    progress: Progress<'a>,
    /// Whether progress is counted in bytes, and not in files.
    pub counts_bytes: bool,
    pub done: AtomicU64,
    total: u64,
    idle: Mutex<Vec<Worker<'a>>>,
    has_records: Vec<AtomicBool>,
    contents: Mutex<Contents>,
    first_engine: OnceLock<String>,
}

/// The parts of the files that have parts.
#[derive(Default)]
struct Contents {
    /// By file.
    archives: HashMap<usize, Members>,
    /// These two by file and member.
    members_with_records: HashSet<(usize, u32)>,
    sheets: HashMap<(usize, u32), Vec<Sheet>>,
}

impl<'a> Job<'a> {
    pub fn new(
        files: &'a [PathBuf],
        settings: &'a Settings,
        renames: &'a Renames,
        progress: Progress<'a>,
        total: u64,
    ) -> Self {
        Self {
            files,
            settings,
            renames,
            chunk_size: CHUNK,
            progress,
            counts_bytes: false,
            done: AtomicU64::new(0),
            total,
            idle: Mutex::default(),
            has_records: files.iter().map(|_| AtomicBool::new(false)).collect(),
            contents: Mutex::default(),
            first_engine: OnceLock::new(),
        }
    }

    /// Reads one of the files. `path` is given if the file can be opened again.
    pub fn read(&self, file: usize, path: Option<&Path>, reader: Reader) -> Result<(), Fault> {
        let (name, start) = (&self.files[file], Place { file, ..Place::default() });
        let mut worker = self.worker();
        let head = &mut worker.buffer;
        let mut stream = Stream::open(reader, head)?;
        if Archive::starts(head.text()) && Format::of_name(name) != Some(Format::Workbook) {
            let archive =
                Archive::open(path, self.counts_bytes.then_some(&self.done), &mut stream, head)?;
            if !archive.is_workbook() {
                let read = self.read_archive(file, &archive);
                drop(archive);
                self.release(worker);
                return read;
            }
        }
        self.read_stream(start, name, stream, worker)
    }

    fn read_archive(&self, file: usize, archive: &Archive) -> Result<(), Fault> {
        let members = archive.members();
        let read_member = |archive: &mut Archive, index: usize, member: &Member| {
            let mut worker = self.worker();
            let stream = Stream::open(archive.reader(member)?, &mut worker.buffer)?;
            let start = Place { file, member: index as u32 + 1, ..Place::default() };
            self.read_stream(start, member.name.as_ref(), stream, worker)?;
            if (index as u64).is_multiple_of(FILES_BETWEEN_REPORTS) {
                self.report()
            } else {
                Ok(())
            }
        };
        let numbered = members.to_read()?.par_iter().enumerate();
        let outcomes = numbered.map_init(
            || archive.clone(),
            |archive, (index, member)| {
                read_member(archive, index, member).map_err(|fault| fault.in_member(&member.name))
            },
        );
        outcomes.find_map_first(Result::err).map_or(Ok(()), Err)?;
        lock(&self.contents).archives.insert(file, members);
        Ok(())
    }

    /// Reads what is called `name`, and whose head is in `worker`'s buffer.
    fn read_stream(
        &self,
        start: Place,
        name: &Path,
        mut stream: Stream,
        mut worker: Worker<'a>,
    ) -> Result<(), Fault> {
        let head = &mut worker.buffer;
        refuse_foreign(name, head.text(), Purpose::Results)?;
        let games = |cut: Cut, read: fn(&mut Chunk, &mut Collector), stream, worker| {
            self.spread(start, stream, worker, cut, &|chunk, collector| {
                read(chunk, collector);
                Ok(())
            })
        };
        let whole: Cut = &|_| None;
        match Format::of_file(name, head.text(), self.settings.format) {
            Some(Format::Pgn) => games(&pgn::cut, pgn::read, stream, worker),
            Some(Format::Csa) => games(&csa::cut, |x, to| csa::read(x, to), stream, worker),
            Some(Format::Kif) => games(whole, |x, to| kif::read(x, to), stream, worker),
            Some(Format::Jkf) => {
                stream.decode_as_detected(head)?;
                self.spread(start, stream, worker, &json::cut, &|x, to| jkf::read(x, to))
            }
            _ if head.text().trim_ascii().is_empty() && stream.is_finished() => {
                games(whole, |_, _| (), stream, worker)
            }
            format @ (Some(Format::Csv) | None) => {
                let table = delimited::Rows::open(&mut stream, head, self.settings, format)?;
                self.note_engine(start, table.first_engine.clone());
                self.spread(start, stream, worker, &|x| table.cut(x), &|x, to| table.read(x, to))
            }
            Some(Format::JsonLines) => match json::open(&mut stream, head, self.settings)? {
                json::Shape::Rows(table) => {
                    self.note_engine(start, table.first_engine.clone());
                    self.spread(start, stream, worker, &json::cut, &|x, to| table.read(x, to))
                }
                json::Shape::Document => self.spread(start, stream, worker, whole, &|chunk, to| {
                    self.note_engine(start, json_document::read(chunk, to)?);
                    Ok(())
                }),
            },
            Some(Format::Workbook) => {
                stream.read_all(head)?;
                self.read_workbook(start, &mut worker)?;
                self.release(worker);
                Ok(())
            }
        }
    }

    fn read_workbook(&self, start: Place, worker: &mut Worker<'a>) -> Result<(), Fault> {
        self.collect(start, &mut worker.collector, |collector| {
            let sheets = workbook::read(worker.buffer.text(), start, collector)?;
            let first_table = sheets.iter().find(|sheet| sheet.is_table);
            self.note_engine(start, first_table.and_then(|sheet| sheet.first_engine.clone()));
            lock(&self.contents).sheets.insert((start.file, start.member), sheets);
            Ok(())
        })
    }

    fn note_engine(&self, start: Place, engine: Option<String>) {
        if let Some(engine) = engine.filter(|_| start.file == 0) {
            self.first_engine.get_or_init(|| engine);
        }
    }

    /// Lets `parse` add a part of the file that starts at `start` to `collector`.
    pub fn collect(
        &self,
        start: Place,
        collector: &mut Collector<'a>,
        parse: impl FnOnce(&mut Collector<'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        collector.roster.rename(self.renames.get(&start.file).map_or(&[], Vec::as_slice));
        let before = collector.records;
        parse(collector)?;
        if collector.records > before {
            self.has_records[start.file].store(true, Relaxed);
            if start.member > 0 {
                lock(&self.contents).members_with_records.insert((start.file, start.member));
            }
        }
        collector.check_limits()
    }

    pub fn worker(&self) -> Worker<'a> {
        let new = || Worker {
            collector: Box::new(Collector::new(self.settings)),
            buffer: Buffer::default(),
        };
        let idle = lock(&self.idle).pop();
        idle.unwrap_or_else(new)
    }

    pub fn release(&self, worker: Worker<'a>) {
        lock(&self.idle).push(worker);
    }

    pub fn report(&self) -> Result<(), Fault> {
        // The head of an archive is read twice.
        let most = if self.total == 0 { u64::MAX } else { self.total };
        let flow = (self.progress)(self.done.load(Relaxed).min(most), self.total);
        flow.continue_value().ok_or(Fault::Cancelled)
    }

    pub fn finish(&self) -> Result<Reading, Error> {
        let contents = lock(&self.contents);
        let collectors = lock(&self.idle).drain(..).map(|worker| *worker.collector).collect();
        let describe = |place: Place| format!("{}:{}", self.name(&contents, place), place.line);
        let joined = join::join(collectors, self.settings, &describe);
        let mut reading = joined.map_err(|fault| fault.in_file("the games"))?;
        for file in 0..self.files.len() {
            self.list_unread(&contents, file, &mut reading);
        }
        let engine = self.first_engine.get().map(|engine| self.settings.aliases.main(engine));
        reading.set_first_engine(engine);
        Ok(reading)
    }

    /// Adds the parts of `file` that gave no games to the account.
    fn list_unread(&self, contents: &Contents, file: usize, reading: &mut Reading) {
        let start = Place { file, ..Place::default() };
        let mut members = 0..=0;
        if let Some(archive) = contents.archives.get(&file) {
            let inner = archive.archives.iter().map(|inner| &inner.name);
            let outer = self.name(contents, start);
            reading.unopened_archives.extend(inner.map(|inner| format!("{outer}/{inner}")));
            members = 1..=archive.to_read().map_or(0, <[_]>::len) as u32;
        }
        if !self.has_records[file].load(Relaxed) {
            return reading.empty.push(self.name(contents, start));
        }
        for member in members {
            let start = Place { member, ..start };
            if member > 0 && !contents.members_with_records.contains(&(file, member)) {
                reading.empty.push(self.name(contents, start));
            } else if let Some(sheets) = contents.sheets.get(&(file, member)) {
                for (sheet, _) in (1..).zip(sheets).filter(|(_, sheet)| !sheet.is_table) {
                    reading.empty.push(self.name(contents, Place { sheet, ..start }));
                }
            }
        }
    }

    /// `FILE`, `FILE/MEMBER` or `FILE[SHEET]`.
    fn name(&self, contents: &Contents, Place { file, member, sheet, .. }: Place) -> String {
        let mut name = label(&self.files[file]);
        if member > 0 {
            let members = contents.archives[&file].to_read().unwrap_or_default();
            name = format!("{name}/{}", members[member as usize - 1].name);
        }
        if sheet > 0 {
            name = format!("{name}[{}]", contents.sheets[&(file, member)][sheet as usize - 1].name);
        }
        name
    }
}

pub fn label(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// A thread's panic reaches the caller through rayon, so poisoning has nothing to add.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
