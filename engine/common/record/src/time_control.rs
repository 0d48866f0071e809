//! Clocks as PGN records them: a `TimeControl` tag, and `{[%clk 0:04:58.3]}` after a move.

use std::fmt;
use std::time::Duration;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, multispace0, multispace1, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::Record;

/// Each side's time for the game, and what it gains with each sowing. It prints in seconds, as `300+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    pub fn parse(text: &str) -> Option<Self> {
        let (_, (base, increment)) = all_consuming((seconds, opt(preceded(char('+'), seconds)))).parse(text).ok()?;
        (!base.is_zero()).then(|| Self { base, increment: increment.unwrap_or_default() })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [base, increment] = [self.base, self.increment].map(|time| format!("{}{}", time.as_secs(), fraction(time)));
        write!(f, "{base}+{increment}")
    }
}

impl Record {
    /// It is also `None` for the kinds of PGN's time controls that Sower doesn't play, which stay plain tags.
    pub fn time_control(&self) -> Option<TimeControl> {
        TimeControl::parse(self.tag("TimeControl")?)
    }

    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.set_tag("TimeControl", &control.map(|control| control.to_string()).unwrap_or_default());
    }
}

pub(crate) fn clock_comment(time: Duration) -> String {
    let whole = time.as_secs();
    format!("{{[%clk {}:{:02}:{:02}{}]}}", whole / 3600, whole / 60 % 60, whole % 60, fraction(time))
}

/// A comment that holds a clock and nothing else.
pub(crate) fn read_clock_comment(input: &str) -> IResult<&str, Duration> {
    delimited((char('{'), multispace0), clock_command, (multispace0, char('}'))).parse(input)
}

/// The first clock in the text of a comment, and the text without it.
pub(crate) fn clock_among(text: &str) -> Option<(Duration, String)> {
    text.match_indices('[').find_map(|(at, _)| {
        let (after, time) = clock_command(&text[at..]).ok()?;
        Some((time, format!("{} {}", text[..at].trim_end(), after.trim_start())))
    })
}

fn clock_command(input: &str) -> IResult<&str, Duration> {
    let unit = || terminated(u32, char(':')).map(u64::from);
    let time =
        (unit(), unit(), seconds).map(|(hours, minutes, rest)| Duration::from_secs(60 * (60 * hours + minutes)) + rest);
    delimited((tag("[%clk"), multispace1), time, (multispace0, char(']'))).parse(input)
}

fn seconds(input: &str) -> IResult<&str, Duration> {
    let digits = take_while_m_n(1, 3, |c: char| c.is_ascii_digit());
    let millis = preceded(char('.'), digits).map_res(|digits| format!("{digits:0<3}").parse::<u64>());
    let time =
        |(whole, millis): (u32, Option<u64>)| Duration::from_millis(1000 * u64::from(whole) + millis.unwrap_or(0));
    (u32, opt(millis)).map(time).parse(input)
}

fn fraction(time: Duration) -> String {
    format!(".{:03}", time.subsec_millis()).trim_end_matches('0').trim_end_matches('.').to_owned()
}
