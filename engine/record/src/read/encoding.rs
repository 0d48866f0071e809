use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::ReadError;

/// UTF-8, UTF-16 with or without its mark, or else Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, ..) = guess(bytes).decode(bytes);
    let is_binary = text.trim_end_matches('\0').contains('\0');
    if is_binary || [r"{\rtf", "%PDF-"].iter().any(|magic| text.starts_with(magic)) {
        Err(ReadError::NotText)
    } else {
        Ok(text)
    }
}

/// The encoding of text with no byte-order mark. A record is mostly ASCII, so in UTF-16 every other byte is mostly 0.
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
