//! Bytes as people's programs save them, turned into text. Records and lists of positions all come in this way.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8};
use sower_text::tr;

use crate::ReadError;

/// Reads as UTF-8 with LF for every line ending. It never waits for more input than it needs, so it suits a pipe.
pub struct TextReader<R> {
    input: R,
    encoding: &'static Encoding,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: VecDeque<u8>,
    follows_cr: bool,
}

impl<R: BufRead> TextReader<R> {
    /// The encoding is that of a byte-order mark, or else is judged by what `input` first holds in its buffer.
    pub fn new(mut input: R) -> io::Result<Self> {
        let encoding = detect(input.fill_buf()?, false);
        Ok(Self { input, encoding, decoder: Some(encoding.new_decoder()), decoded: VecDeque::new(), follows_cr: false })
    }

    /// A sentence that names the encoding, if it is not Unicode.
    pub fn notice(&self) -> Option<String> {
        notice(self.encoding)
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

/// The text of a whole file, and its encoding.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let (text, encoding, _) = detect(bytes, true).decode(bytes);
    (text, encoding)
}

fn detect(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let by_content = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, is_whole);
        detector.guess(None, Utf8Detection::Allow)
    };
    Encoding::for_bom(bytes).map_or_else(by_content, |(encoding, _)| encoding)
}

/// A short text may be valid in several of the old encodings, so the reader is told which was taken.
pub(crate) fn notice(encoding: &'static Encoding) -> Option<String> {
    (encoding.output_encoding() != UTF_8).then(|| {
        tr!(
            "it is not Unicode, and was read as {encoding}; if a name looks wrong, save it as UTF-8",
            encoding = encoding.name()
        )
    })
}

/// Refuses a line or a file with zero bytes in it.
pub fn check_plain(text: &str) -> Result<(), ReadError> {
    if text.trim_end_matches('\0').contains('\0') { Err(ReadError::NotText) } else { Ok(()) }
}
