use std::io::{self, BufRead, Read};

/// The longest line of the protocol, without its line ending.
pub const MAX_LINE_BYTES: usize = 1 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// `start` is as much of the line as was read.
    #[error("the line is longer than {limit} bytes")]
    TooLong { limit: usize, start: String },
    /// `lossy` has a replacement character for each bad byte.
    #[error("the line is not UTF-8 text")]
    NotUtf8 { lossy: String },
    /// The reader ends after this error.
    #[error("reading failed: {0}")]
    Io(io::Error),
}

/// The lines of a stream in bounded memory, without their LF, CRLF or byte-order mark.
///
/// An overlong line is reported as soon as it passes the limit, so one that never ends is noticed too.
/// The rest of it is dropped on the way to the next line.
#[derive(Debug)]
pub struct LineReader<R> {
    input: R,
    limit: usize,
    is_in_long_line: bool,
    has_failed: bool,
}

impl<R: BufRead> LineReader<R> {
    pub const fn new(input: R) -> Self {
        Self::with_limit(input, MAX_LINE_BYTES)
    }

    pub const fn with_limit(input: R, limit: usize) -> Self {
        Self { input, limit, is_in_long_line: false, has_failed: false }
    }

    fn read(&mut self) -> Result<Option<String>, LineError> {
        if std::mem::take(&mut self.is_in_long_line) {
            self.input.skip_until(b'\n').map_err(LineError::Io)?;
        }
        let room = self.limit + BYTE_ORDER_MARK.len() + "\r\n".len();
        let mut line = Vec::new();
        if self.input.by_ref().take(room as u64).read_until(b'\n', &mut line).map_err(LineError::Io)? == 0 {
            return Ok(None);
        }
        self.is_in_long_line = line.pop_if(|last| *last == b'\n').is_none() && line.len() == room;
        line.pop_if(|last| *last == b'\r');
        // Any line may have a byte-order mark, because files get joined.
        if line.starts_with(BYTE_ORDER_MARK) {
            line.drain(..BYTE_ORDER_MARK.len());
        }
        if line.len() > self.limit {
            return Err(LineError::TooLong { limit: self.limit, start: String::from_utf8_lossy(&line).into_owned() });
        }
        String::from_utf8(line)
            .map(Some)
            .map_err(|error| LineError::NotUtf8 { lossy: String::from_utf8_lossy(error.as_bytes()).into_owned() })
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let line = self.read();
        self.has_failed = matches!(line, Err(LineError::Io(_)));
        line.transpose()
    }
}
