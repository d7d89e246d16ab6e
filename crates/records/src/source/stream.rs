//! A file, plain or compressed, as a series of chunks that hold whole records.

use std::io::{self, BufReader, Cursor, Read};
use std::mem;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::zeros::count_lines_and_find_zeros;
use crate::error::Fault;
use crate::limits::LONGEST_RECORD;
use crate::text::{Origin, count_lines, encoding_of, sample};

/// Bytes read at a time: few enough to be still in the core's cache when they are parsed.
pub const CHUNK: usize = 256 << 10;

pub type Reader<'a> = Box<dyn Read + Send + 'a>;

/// Given text that starts with a record, finds a late offset at which another surely starts.
pub type Cut<'a> = &'a (dyn Fn(&[u8]) -> Option<usize> + Sync);

/// Memory that is kept from chunk to chunk and from file to file, so that it is cleared only once.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    filled: usize,
    /// Whether the chunk has a zero byte.
    pub has_zeros: bool,
}

impl Buffer {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.filled]
    }

    fn make_room(&mut self, size: usize) {
        if self.bytes.len() < size {
            // Unlike `resize`, this touches no page that a small file does not need.
            let old = mem::replace(&mut self.bytes, vec![0; size]);
            self.bytes[..self.filled].copy_from_slice(&old[..self.filled]);
        }
    }
}

pub struct Stream<'a> {
    reader: Reader<'a>,
    ended: bool,
    is_transformed: bool,
    /// What was read beyond the last chunk.
    rest: Vec<u8>,
    /// The line on which the next chunk starts.
    line: u64,
}

impl<'a> Stream<'a> {
    /// Leaves the head of the file in `buffer`, unpacked, and as UTF-8 if it was UTF-16.
    pub fn open(reader: Reader<'a>, buffer: &mut Buffer) -> io::Result<Self> {
        let mut stream =
            Self { reader, ended: false, is_transformed: false, rest: Vec::new(), line: 1 };
        buffer.filled = 0;
        stream.fill(buffer, CHUNK)?;
        if let Some(unpack) = unpacker(buffer.text()) {
            stream.wrap(buffer, unpack)?;
        }
        if let Some((encoding, _)) = Encoding::for_bom(buffer.text()) {
            stream.decode(buffer, encoding)?;
        }
        Ok(stream)
    }

    /// Turns the head and all that follows into UTF-8.
    pub fn decode_as_detected(&mut self, head: &mut Buffer) -> io::Result<()> {
        // The head may end within a character.
        let unsure = if self.ended { 0 } else { 3 };
        if Encoding::utf8_valid_up_to(head.text()) + unsure >= head.filled {
            return Ok(());
        }
        self.decode(head, encoding_of(&sample(head.text()), Origin::Anywhere))
    }

    fn decode(&mut self, head: &mut Buffer, encoding: &'static Encoding) -> io::Result<()> {
        if encoding == encoding_rs::UTF_8 {
            return Ok(());
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        self.wrap(head, |reader| Ok(Box::new(decoder.encoding(Some(encoding)).build(reader))))
    }

    /// Drops the first bytes of the head.
    pub fn skip(&mut self, head: &mut Buffer, bytes: usize) {
        self.line += count_lines(&head.text()[..bytes]);
        head.bytes.copy_within(bytes..head.filled, 0);
        head.filled -= bytes;
    }

    /// Doubles the head. Returns false if there is no more to add, or no room for it.
    pub fn grow(&mut self, head: &mut Buffer) -> io::Result<bool> {
        let before = head.filled;
        self.fill(head, LONGEST_RECORD.min(2 * before))?;
        Ok(head.filled > before)
    }

    /// Adds the rest of the file to the head.
    pub fn read_all(&mut self, head: &mut Buffer) -> Result<(), Fault> {
        self.complete(head, head.filled.max(CHUNK), &|_| None).map(drop)
    }

    /// Whether the bytes are other than the file's own: unpacked or decoded.
    pub fn is_transformed(&self) -> bool {
        self.is_transformed
    }

    pub fn is_finished(&self) -> bool {
        self.ended && self.rest.is_empty()
    }

    /// Makes `buffer` a chunk of about `size` bytes that starts with what it already holds.
    /// Returns the chunk's first line.
    pub fn complete(
        &mut self,
        buffer: &mut Buffer,
        mut size: usize,
        cut: Cut,
    ) -> Result<u64, Fault> {
        loop {
            self.fill(buffer, size)?;
            if self.ended && buffer.filled <= size {
                return Ok(self.pass(buffer));
            }
            if let Some(end) = cut(&buffer.text()[..size]).filter(|&end| end > 0) {
                self.rest.extend_from_slice(&buffer.text()[end..]);
                buffer.filled = end;
                return Ok(self.pass(buffer));
            }
            if size >= LONGEST_RECORD {
                let most = LONGEST_RECORD >> 20;
                let problem =
                    format!("what starts here goes on for over {most} MB; split the file");
                return Err(Fault::Line(self.line, problem));
            }
            size *= 2;
        }
    }

    /// Moves on past a whole `chunk`, and returns its first line.
    fn pass(&mut self, chunk: &mut Buffer) -> u64 {
        let lines;
        (lines, chunk.has_zeros) = count_lines_and_find_zeros(chunk.text());
        self.line += lines;
        self.line - lines
    }

    /// Puts the next chunk into `buffer`, and returns its first line.
    pub fn next(&mut self, buffer: &mut Buffer, size: usize, cut: Cut) -> Result<u64, Fault> {
        buffer.filled = 0;
        buffer.make_room(size.max(self.rest.len()));
        buffer.filled = self.rest.len();
        buffer.bytes[..buffer.filled].copy_from_slice(&self.rest);
        self.rest.clear();
        self.complete(buffer, size, cut)
    }

    fn fill(&mut self, buffer: &mut Buffer, size: usize) -> io::Result<()> {
        buffer.make_room(size);
        while !self.ended && buffer.filled < size {
            match self.reader.read(&mut buffer.bytes[buffer.filled..size]) {
                Ok(0) => self.ended = true,
                Ok(bytes) => buffer.filled += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Starts again from the head, through `filter`.
    fn wrap(
        &mut self,
        head: &mut Buffer,
        filter: impl FnOnce(Reader<'a>) -> io::Result<Reader<'a>>,
    ) -> io::Result<()> {
        let mut whole: Reader = Box::new(Cursor::new(head.text().to_vec()));
        if !self.ended {
            whole = Box::new(whole.chain(mem::replace(&mut self.reader, Box::new(io::empty()))));
        }
        self.reader = filter(whole)?;
        (self.ended, self.is_transformed) = (false, true);
        head.filled = 0;
        self.fill(head, CHUNK)
    }
}

type Unpack = for<'a> fn(Reader<'a>) -> io::Result<Reader<'a>>;

/// The decompressor for a file that starts with `head`. Each reads files that were joined with `cat`.
fn unpacker(head: &[u8]) -> Option<Unpack> {
    fn packed(reader: Reader) -> BufReader<Reader> {
        BufReader::with_capacity(64 << 10, reader)
    }
    Some(match head {
        [0x1f, 0x8b, ..] => {
            |x| Ok(Unpacked::boxed(flate2::bufread::MultiGzDecoder::new(packed(x))))
        }
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
            |x| Ok(Unpacked::boxed(bzip2::bufread::MultiBzDecoder::new(packed(x))))
        }
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            |x| Ok(Unpacked::boxed(liblzma::bufread::XzDecoder::new_multi_decoder(packed(x))))
        }
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => |x| {
            let mut decoder = zstd::Decoder::with_buffer(packed(x))?;
            decoder.window_log_max(31.min(usize::BITS - 2))?;
            Ok(Unpacked::boxed(decoder))
        },
        _ => return None,
    })
}

/// A decompressor whose errors say what they mean for the user.
pub struct Unpacked<R>(R);

impl<'a, R: Read + Send + 'a> Unpacked<R> {
    pub fn boxed(decoder: R) -> Reader<'a> {
        Box::new(Self(decoder))
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).map_err(|error| {
            let text =
                format!("the compressed data is cut off or damaged ({error}); get a new copy");
            io::Error::new(error.kind(), text)
        })
    }
}
