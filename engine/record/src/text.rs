//! Bytes as people's programs save them, turned into text. Records and lists of positions all come in this way.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads as UTF-8 with LF for every line ending. It never waits for more input than it needs, so it suits a pipe.
pub struct TextReader<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: VecDeque<u8>,
    follows_cr: bool,
}

impl<R: BufRead> TextReader<R> {
    /// The encoding is that of a byte-order mark, or else is judged by what `input` first holds in its buffer.
    pub fn new(mut input: R) -> io::Result<Self> {
        let decoder = Some(guess(input.fill_buf()?).new_decoder());
        Ok(Self { input, decoder, decoded: VecDeque::new(), follows_cr: false })
    }
}

impl<R: BufRead> Read for TextReader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.decoded.is_empty()) {
            let (bytes, mut text) = (self.input.fill_buf()?, [0; 8192]);
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, &mut text, bytes.is_empty());
            if bytes.is_empty() {
                self.decoder = None;
            }
            self.input.consume(read);
            for &byte in &text[..written] {
                if !(std::mem::replace(&mut self.follows_cr, byte == b'\r') && byte == b'\n') {
                    self.decoded.push_back(if byte == b'\r' { b'\n' } else { byte });
                }
            }
        }
        self.decoded.read(out)
    }
}

/// The encoding of text with no byte-order mark. A record is mostly ASCII, so in UTF-16 every other byte is mostly 0.
/// The detectors on crates.io, `charset-normalizer-rs` and `chardetng`, don't recognise UTF-16 without its mark.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let is_mostly_zero = |from| 4 * bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count() > bytes.len();
    if is_mostly_zero(1) {
        UTF_16LE
    } else if is_mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
