use super::ConnectionError;
use crate::message::MAX_LINE;

/// The most bytes that a line of `MAX_LINE` characters and its ending can take.
pub(super) const MAX_LINE_BYTES: usize = 4 * MAX_LINE + 2;

/// Cuts a stream of bytes into lines, and never holds much more than the longest.
#[derive(Default)]
pub(super) struct Lines {
    bytes: Vec<u8>,
}

impl Lines {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Makes a line of whatever came after the last one.
    pub(super) fn end_line(&mut self) {
        if self.bytes.last().is_some_and(|&byte| byte != b'\n') {
            self.bytes.push(b'\n');
        }
    }

    /// The next whole line that is not blank, if there is one.
    pub(super) fn pop(&mut self) -> Result<Option<String>, ConnectionError> {
        loop {
            let end = self.bytes.iter().position(|&byte| byte == b'\n');
            let text = String::from_utf8_lossy(&self.bytes[..end.unwrap_or(self.bytes.len())]);
            let line = text.strip_suffix('\r').unwrap_or(&text).to_owned();
            if line.chars().count() > MAX_LINE {
                return Err(ConnectionError::Overlong);
            }
            let Some(end) = end else { return Ok(None) };
            self.bytes.drain(..=end);
            if !line.trim().is_empty() {
                return Ok(Some(line));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_arrive_in_pieces() {
        let mut lines = Lines::default();
        lines.push(b"\r\n2 pi");
        assert_eq!(lines.pop().unwrap(), None);
        lines.push(b"ng\r\ngoodbye");
        assert_eq!(lines.pop().unwrap().as_deref(), Some("2 ping"));
        lines.end_line();
        assert_eq!(lines.pop().unwrap().as_deref(), Some("goodbye"));
    }

    #[test]
    fn the_limit_counts_characters_and_needs_no_line_ending() {
        let mut lines = Lines::default();
        lines.push(format!("{}\r\n{}", "é".repeat(MAX_LINE), "x".repeat(MAX_LINE + 1)).as_bytes());
        assert!(lines.pop().unwrap().is_some());
        assert!(matches!(lines.pop(), Err(ConnectionError::Overlong)));
    }
}
