//! Lines from a stream of any length, in constant memory.

use super::decode::{utf8_or_windows, utf16};
use super::grouped;
use crate::Error;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Cursor, Read};

/// The longest line, in bytes.
const LINE_LIMIT: usize = 1 << 20;

const BUFFER_BYTES: usize = 1 << 16;

/// Reads numbered lines in any of the encodings and line ends that `decode` takes.
pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    after_return: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Reads the first bytes of `reader` to learn its encoding.
    pub fn new(mut reader: impl Read + 'a) -> Result<Self, Error> {
        // All that has arrived is kept together, or `would_wait` would see a gap after these bytes.
        let (mut start, mut length) = (vec![0; BUFFER_BYTES], 0);
        while length < 2 {
            match reader.read(&mut start[length..]) {
                Ok(0) => break,
                Ok(more) => length += more,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::new(error)),
            }
        }
        start.truncate(length);
        let encoding = utf16(&start[..length.min(2)]);
        let whole = Cursor::new(start).chain(reader);
        let reader: Box<dyn Read + 'a> = match encoding {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
            None => Box::new(whole),
        };
        let reader = BufReader::with_capacity(BUFFER_BYTES, reader);
        Ok(Self { reader, bytes: Vec::new(), after_return: false, number: 0 })
    }

    /// The number of the line last read, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Whether reading on could wait for the writer.
    pub fn would_wait(&self) -> bool {
        self.reader.buffer().iter().all(u8::is_ascii_whitespace)
    }

    /// Replaces `line` with the next line. False at the end.
    pub fn read(&mut self, line: &mut String) -> Result<bool, Error> {
        self.bytes.clear();
        let mut ended = false;
        while !ended {
            let buffer = match self.reader.fill_buf() {
                Ok([]) if self.bytes.is_empty() => return Ok(false),
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::at_line(self.number + 1, error)),
            };
            let start = usize::from(self.after_return && buffer[0] == b'\n');
            let rest = &buffer[start..];
            let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(rest.len());
            self.bytes.extend_from_slice(&rest[..length]);
            ended = end.is_some();
            self.after_return = rest.get(length) == Some(&b'\r');
            self.reader.consume(start + length + usize::from(ended));
            if self.bytes.len() > LINE_LIMIT {
                let cause = format!("the line is longer than the limit of {} bytes", grouped(LINE_LIMIT));
                return Err(Error::at_line(self.number + 1, cause));
            }
        }
        self.number += 1;
        line.clear();
        line.push_str(utf8_or_windows(&self.bytes).trim_matches(['\u{feff}', '\x1a']));
        Ok(true)
    }
}
