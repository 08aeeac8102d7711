//! From bytes to lines, and from lines to a header and entries.

use std::io::{BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;

use super::header::{FORMAT, Header};
use super::line::Entry;
use super::{Record, RecordError};

/// A header holds a game file, so it shares that limit.
const MAX_LINE_MIB: u64 = 64;

/// Where a record's next line goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct End {
    /// The bytes up to and including the last whole line.
    pub(super) offset: u64,
    pub(super) lacks_newline: bool,
}

impl Record {
    /// Reads a record's lines; [`replay`](Self::replay) verifies them.
    ///
    /// A last line that was cut short is left out, and [`torn_line`](Self::torn_line) tells of it.
    /// CRLF, a byte order mark and blank lines are passed over.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is no record, is of a newer format, or has a malformed line.
    pub fn read(reader: impl Read) -> Result<Self, RecordError> {
        read_to_end(reader).map(|(record, _)| record)
    }
}

pub(super) fn read_to_end(reader: impl Read) -> Result<(Record, End), RecordError> {
    let mut lines = Lines::new(reader);
    if !lines.advance()? {
        return Err(not_a_record("it is empty"));
    }
    let header = read_header(lines.text(), lines.number)?;
    let mut record = Record { header, entries: Vec::new(), torn_line: None };
    let mut end = lines.end();
    while lines.advance()? {
        let line = lines.number;
        match Entry::read(lines.text()) {
            Ok(entry) => {
                record.entries.push((line, entry));
                end = lines.end();
            }
            Err(_) if is_cut_short(lines.text()) && !lines.advance()? => {
                record.torn_line = Some(line);
            }
            Err(error) => return Err(malformed(line, &error)),
        }
    }
    Ok((record, end))
}

fn read_header(text: &[u8], line: usize) -> Result<Header, RecordError> {
    /// All that every format's header is sure to hold.
    #[derive(Deserialize)]
    struct Version {
        format: Option<serde_json::Value>,
    }

    if text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff") {
        return Err(not_a_record("it is in UTF-16, and a record is in UTF-8"));
    }
    let format = match serde_json::from_slice(text) {
        Ok(Version { format: Some(format) }) if text.starts_with(b"{") => format,
        Err(error) if text.starts_with(b"{\"") => return Err(malformed(line, &error)),
        _ => return Err(not_a_record("its first line is not a header with a \"format\"")),
    };
    match format.as_u64() {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => return Err(RecordError::NewerFormat { format }),
        _ => {
            let message = format!("format {format} is unknown: the only one is {FORMAT}");
            return Err(RecordError::Malformed { line, message });
        }
    }
    let header: Header = serde_json::from_slice(text).map_err(|error| malformed(line, &error))?;
    header.check().map_err(|message| RecordError::Malformed { line, message })?;
    Ok(header)
}

/// Whether an interrupted write could have left `text`: the start of a line, and perhaps the
/// zeros that a file system shows for blocks that it never wrote.
fn is_cut_short(text: &[u8]) -> bool {
    let zeros = text.iter().rev().take_while(|&&byte| byte == 0).count();
    match serde_json::from_slice::<IgnoredAny>(&text[..text.len() - zeros]) {
        Ok(_) => zeros > 0,
        Err(error) => error.is_eof(),
    }
}

fn not_a_record(reason: &str) -> RecordError {
    RecordError::NotARecord { reason: reason.to_owned() }
}

fn malformed(line: usize, error: &serde_json::Error) -> RecordError {
    // The parser saw one line, so its own count would mislead.
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = error.to_string().replace(&place, "");
    let message = match error.classify() {
        Category::Eof => "the line is cut short".to_owned(),
        Category::Syntax => format!("not JSON at column {}: {cause}", error.column()),
        Category::Data | Category::Io => cause,
    };
    RecordError::Malformed { line, message }
}

/// The lines that are not blank, one at a time, so that endless input is refused early.
struct Lines<R> {
    reader: BufReader<R>,
    bytes: Vec<u8>,
    number: usize,
    offset: u64,
}

impl<R: Read> Lines<R> {
    fn new(reader: R) -> Self {
        Self { reader: BufReader::new(reader), bytes: Vec::new(), number: 0, offset: 0 }
    }

    /// Moves to the next line, if there is one.
    fn advance(&mut self) -> Result<bool, RecordError> {
        let limit = MAX_LINE_MIB << 20;
        loop {
            self.bytes.clear();
            self.number += 1;
            let length = (&mut self.reader).take(limit + 1).read_until(b'\n', &mut self.bytes)?;
            self.offset += length as u64;
            if length as u64 > limit {
                let message = format!("the line is over the limit of {MAX_LINE_MIB} MiB");
                return Err(RecordError::Malformed { line: self.number, message });
            }
            if length == 0 || !self.text().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn text(&self) -> &[u8] {
        self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes).trim_ascii()
    }

    fn end(&self) -> End {
        End { offset: self.offset, lacks_newline: !self.bytes.ends_with(b"\n") }
    }
}
