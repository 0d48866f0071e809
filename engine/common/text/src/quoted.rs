//! Text that came from outside, made safe to show.

use std::fmt::{self, Write};

/// Someone else's text, quoted for a message: short, and with nothing in it that a terminal would act on.
#[derive(Clone, Copy, Debug)]
pub struct Excerpt<'a>(pub &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_CHARS: usize = 24;
        let mut chars = self.0.chars();
        f.write_char('\'')?;
        for c in chars.by_ref().take(MAX_CHARS) {
            f.write_char(if is_unprintable(c) { '?' } else { c })?;
        }
        f.write_str(if chars.next().is_some() { "...'" } else { "'" })
    }
}

/// Someone else's text in full, with a space for each line break or other control character.
#[derive(Clone, Copy, Debug)]
pub struct OneLine<'a>(pub &'a str);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.replace(is_unprintable, " "))
    }
}

/// Controls, the Unicode line breaks, and the marks that reverse the direction of what follows.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
