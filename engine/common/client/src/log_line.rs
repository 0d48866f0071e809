use std::fmt;

use sower_text::OneLine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Sent,
    Received,
    Stderr,
}

/// A line as it passed, cut to a readable length and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub stream: Stream,
    pub text: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.stream {
            Stream::Sent => '>',
            Stream::Received => '<',
            Stream::Stderr => '!',
        };
        write!(f, "{mark} {}", self.text)
    }
}

/// Makes `text` one line, and puts an ellipsis for whatever follows its first `limit` characters.
pub(crate) fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", OneLine(&text[..end])),
        None => OneLine(text).to_string(),
    }
}
