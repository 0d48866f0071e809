//! The parts of a review's page that are in sentences.

use std::io::{self, Write};

use sower_coach::{Accuracy, Sight, Summary};
use sower_protocol::Notation;
use sower_record::{Record, Review};
use sower_rules::Side;
use sower_text::Translate;

const WIDTH: usize = 80;

/// Writes each side's accuracy, what went well and the moments that mattered.
pub(super) fn summaries(out: &mut impl Write, record: &Record, review: &Review, notation: Notation) -> io::Result<()> {
    for side in Side::BOTH {
        let Summary { accuracy, moments, praise } = Summary::of(review, side, Sight::in_record(record, side), notation);
        let Some(Accuracy { percent, is_proven }) = accuracy else { continue };
        writeln!(out, "{}'s accuracy is {}{percent}%.", side.translated(), if is_proven { "" } else { "~" })?;
        let praise: Vec<_> = praise.into_iter().map(|praise| praise.text).collect();
        if !praise.is_empty() {
            paragraph(out, "  + ", &praise.join(" "))?;
        }
        for moment in &moments {
            paragraph(out, "  - ", &format!("{}. {}", moment.title(review, notation), moment.text(review, notation)))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Breaks `text` between words. Later lines are indented as far as `lead` reaches.
pub(super) fn paragraph(out: &mut impl Write, lead: &str, text: &str) -> io::Result<()> {
    let mut line = lead.to_owned();
    for word in text.split(' ') {
        if line.chars().count() + word.chars().count() > WIDTH {
            writeln!(out, "{}", line.trim_end())?;
            line = " ".repeat(lead.len());
        }
        line = line + word + " ";
    }
    writeln!(out, "{}", line.trim_end())
}
