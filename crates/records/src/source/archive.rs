//! Zip archives, and which of their files to read.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use zip::ZipArchive;
use zip::result::ZipError;

use super::format::{is_archive_name, is_game_file};
use super::stream::{Buffer, Reader, Stream, Unpacked};
use crate::error::Fault;

/// A copy reads on its own, so that each thread can unpack other files.
#[derive(Clone)]
pub struct Archive<'a>(ZipArchive<Storage<'a>>);

/// A file in an archive.
#[derive(Clone)]
pub struct Member {
    index: usize,
    pub name: String,
}

/// An archive's files, each kind in the order of their names.
#[derive(Default)]
pub struct Members {
    pub games: Vec<Member>,
    pub archives: Vec<Member>,
    /// The rest, but for notes to the reader and what systems leave behind.
    pub others: Vec<Member>,
}

impl<'a> Archive<'a> {
    pub fn starts(head: &[u8]) -> bool {
        head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
    }

    /// The archive that `stream` reads and that starts in `head`. Its index stands at its end, so it
    /// is opened again if it is the file at `path`, and otherwise read into `head`. What is then read
    /// from the file is added to `bytes_read`.
    pub fn open(
        path: Option<&'a Path>,
        bytes_read: Option<&'a AtomicU64>,
        stream: &mut Stream,
        head: &'a mut Buffer,
    ) -> Result<Self, Fault> {
        match path.filter(|path| !stream.is_transformed() && path.is_file()) {
            Some(path) => Self::new(Storage::File(path, None, bytes_read)),
            None => {
                stream.read_all(head)?;
                Self::in_memory(head.text())
            }
        }
    }

    pub fn in_memory(bytes: &'a [u8]) -> Result<Self, Fault> {
        Self::new(Storage::Memory(Cursor::new(bytes)))
    }

    fn new(storage: Storage<'a>) -> Result<Self, Fault> {
        let cut_off = |error| {
            Fault::File(format!("this zip file is cut off or damaged ({error}); get a new copy"))
        };
        ZipArchive::new(storage).map(Self).map_err(cut_off)
    }

    /// Workbooks are zip files too.
    pub fn is_workbook(&self) -> bool {
        let has = |name| self.0.index_for_name(name).is_some();
        has("[Content_Types].xml") || has("mimetype") && has("content.xml")
    }

    /// Every entry, folders too, in the archive's own order.
    pub fn entries(&self) -> Vec<Member> {
        let names = self.0.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
        names.enumerate().map(|(index, name)| Member { index, name }).collect()
    }

    pub fn members(&self) -> Members {
        let mut entries = self.entries();
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let mut members = Members::default();
        for entry in entries {
            let path = Path::new(&entry.name);
            if is_game_file(path) {
                members.games.push(entry);
            } else if is_archive_name(path) {
                members.archives.push(entry);
            } else if !is_clutter(&entry.name) {
                members.others.push(entry);
            }
        }
        members
    }

    /// Reading to the end also tests the checksum.
    pub fn reader(&mut self, member: &Member) -> Result<Reader<'_>, Fault> {
        match self.0.by_index(member.index) {
            Ok(file) => Ok(Unpacked::boxed(file)),
            Err(error @ (ZipError::Io(_) | ZipError::InvalidArchive(_))) => {
                Err(Fault::File(format!("this is damaged ({error}); get a new copy")))
            }
            Err(error) => {
                Err(Fault::File(format!("{error}; unpack the archive, and name the folder")))
            }
        }
    }
}

impl Members {
    /// As in a folder, the game files. Where there are none, a file of any kind that stands alone.
    pub fn to_read(&self) -> Result<&[Member], Fault> {
        if !self.games.is_empty() {
            return Ok(&self.games);
        }
        if self.others.len() < 2 {
            return Ok(&self.others);
        }
        Err(self.too_many())
    }

    pub fn too_many(&self) -> Fault {
        let all = || self.games.iter().chain(&self.others);
        let names: Vec<_> =
            all().take(4).map(|member| crate::error::quoted(&member.name)).collect();
        let more = if all().count() > names.len() { ", …" } else { "" };
        Fault::File(format!(
            "this archive holds several files ({}{more}); unpack it, and name those to read",
            names.join(", ")
        ))
    }
}

fn is_clutter(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let starts = [".", "readme", "license", "licence", "copying", "thumbs.db", "desktop.ini"];
    name.is_empty() || name.ends_with(".md") || starts.iter().any(|start| name.starts_with(start))
}

enum Storage<'a> {
    /// The file is opened when it is first needed.
    File(&'a Path, Option<BufReader<File>>, Option<&'a AtomicU64>),
    Memory(Cursor<&'a [u8]>),
}

impl Clone for Storage<'_> {
    /// The position is not kept, since an archive seeks before it reads a file.
    fn clone(&self) -> Self {
        match self {
            Self::File(path, _, bytes_read) => Self::File(path, None, *bytes_read),
            Self::Memory(bytes) => Self::Memory(bytes.clone()),
        }
    }
}

trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

impl Storage<'_> {
    fn source(&mut self) -> io::Result<&mut dyn Source> {
        Ok(match self {
            Self::File(_, Some(file), _) => file,
            Self::File(path, file, _) => file.insert(BufReader::new(File::open(path)?)),
            Self::Memory(bytes) => bytes,
        })
    }
}

impl Read for Storage<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = self.source()?.read(bytes)?;
        if let Self::File(.., Some(bytes_read)) = self {
            bytes_read.fetch_add(count as u64, Relaxed);
        }
        Ok(count)
    }
}

impl Seek for Storage<'_> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.source()?.seek(place)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.source()?.stream_position()
    }
}
