use std::fmt;
use std::time::Duration;

use sower_rules::{Goal, Margin, Side};
use sower_text::Excerpt;

use crate::words::{Words, integer};
use crate::{Dialect, ParseError, WrittenMove};

/// A longer time is cut to this, about 35 years, so that adding it to the present can't overflow.
const MAX_MILLISECONDS: i128 = 1 << 40;

/// What follows `go`. The default is no limit at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "the words of go come in any combination")]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// South's clock, then North's.
    pub clocks: [Clock; 2],
    pub movestogo: Option<u32>,
    /// If it is empty, all the legal moves are searched.
    pub searchmoves: Vec<WrittenMove>,
    pub infinite: bool,
    pub ponder: bool,
    pub solve: bool,
    /// What `solve` is to prove.
    pub goal: Goal,
    /// Answer with every sowing of the turn. The other limits are for the whole turn.
    pub turn: bool,
    /// Play the move that is found.
    pub play: bool,
}

/// One side's clock. A negative time is read as zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub time: Option<Duration>,
    pub increment: Option<Duration>,
}

impl Limits {
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    pub const fn clock(&self, side: Side) -> Clock {
        self.clocks[side.index()]
    }

    /// The whole `go` line, with the clocks named as `dialect` names them.
    pub fn go_line(&self, dialect: Dialect) -> String {
        let [south, north] = self.clocks;
        let names = match dialect {
            Dialect::Uci => ["wtime", "btime", "winc", "binc"],
            Dialect::Ugi => ["p1time", "p2time", "p1inc", "p2inc"],
        };
        let millis = |time: Option<Duration>| time.map(|time| time.as_millis());
        let clocks = names.into_iter().zip([south.time, north.time, south.increment, north.increment].map(millis));
        let numbers = [
            ("depth", self.depth.map(u128::from)),
            ("nodes", self.nodes.map(u128::from)),
            ("movetime", millis(self.movetime)),
            ("movestogo", self.movestogo.map(u128::from)),
        ];
        let flags = [
            ("infinite", self.infinite),
            ("ponder", self.ponder),
            ("solve", self.solve),
            ("turn", self.turn),
            ("play", self.play),
        ];

        let mut words = vec!["go".to_owned()];
        words.extend(clocks.chain(numbers).filter_map(|(name, number)| Some(format!("{name} {}", number?))));
        words.extend(flags.into_iter().filter(|&(_, set)| set).map(|(name, _)| name.to_owned()));
        match self.goal {
            Goal::Value => {}
            Goal::Target(target) => words.push(format!("target {}", target.0)),
            Goal::Outcome => words.push("outcome".to_owned()),
        }
        if !self.searchmoves.is_empty() {
            words.push("searchmoves".to_owned());
            words.extend(self.searchmoves.iter().map(WrittenMove::to_string));
        }
        words.join(" ")
    }

    pub(crate) fn parse(words: &mut Words) -> Result<Self, ParseError> {
        let mut limits = Self::default();
        while let Some(word) = words.take() {
            if !limits.take(word, words)? {
                return Err(ParseError(format!(
                    "go has no limit {}; it takes depth, nodes, movetime, a clock, searchmoves, infinite, ponder, \
                     solve, target, outcome, turn and play",
                    Excerpt(word)
                )));
            }
        }
        limits.solve |= limits.goal != Goal::Value;
        Ok(limits)
    }

    /// Sets the limit that `keyword` names, with any value that it takes from `words`. Says whether it names one.
    fn take(&mut self, keyword: &str, words: &mut Words) -> Result<bool, ParseError> {
        let ([south, north], name) = (&mut self.clocks, &keyword.to_ascii_lowercase());
        match name.as_str() {
            "depth" => self.depth = Some(words.number(name, 0..=u32::MAX)?),
            "nodes" => self.nodes = Some(words.number(name, 0..=u64::MAX)?),
            "movetime" => self.movetime = Some(time(words, name)?),
            "p1time" | "wtime" => south.time = Some(clock_time(words, name)?),
            "p2time" | "btime" => north.time = Some(clock_time(words, name)?),
            "p1inc" | "winc" => south.increment = Some(clock_time(words, name)?),
            "p2inc" | "binc" => north.increment = Some(clock_time(words, name)?),
            "movestogo" => self.movestogo = Some(words.number(name, 0..=u32::MAX)?),
            "searchmoves" => {
                self.searchmoves = WrittenMove::parse_list(words, Self::is_keyword)?;
                if self.searchmoves.is_empty() {
                    return Err(ParseError::wanted(name, "at least one move", None));
                }
            }
            "infinite" => self.infinite = true,
            "ponder" => self.ponder = true,
            "solve" => self.solve = true,
            "target" | "outcome" if self.goal != Goal::Value => {
                return Err(ParseError("go takes one target or outcome, not two".to_owned()));
            }
            "target" => self.goal = Goal::Target(parse_target(words.take())?),
            "outcome" => self.goal = Goal::Outcome,
            "turn" => self.turn = true,
            "play" => self.play = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// With no words after it, a keyword either sets its limit or is refused for lack of a value.
    fn is_keyword(word: &str) -> bool {
        Self::default().take(word, &mut Words("")) != Ok(false)
    }
}

/// Reads the word after `target`.
pub fn parse_target(word: Option<&str>) -> Result<Margin, ParseError> {
    const MOST: i32 = 10_000;
    let target = word.and_then(integer).filter(|target| (-MOST..=MOST).contains(target));
    let wanted = || format!("a whole number of stones from -{MOST} to {MOST}");
    target.map(Margin).ok_or_else(|| ParseError::wanted("target", &wanted(), word))
}

fn time(words: &mut Words, subject: &str) -> Result<Duration, ParseError> {
    let word = words.take();
    let millis: i128 =
        word.and_then(integer).ok_or_else(|| ParseError::wanted(subject, "a whole number of milliseconds", word))?;
    Ok(Duration::from_millis(millis.clamp(0, MAX_MILLISECONDS) as u64))
}

/// A clock is measured and not chosen, so it may have a fraction, as JavaScript's does. The fraction is dropped.
fn clock_time(words: &mut Words, subject: &str) -> Result<Duration, ParseError> {
    let word = words.take();
    let millis = word.and_then(|word| word.parse::<f64>().ok()).filter(|millis| millis.is_finite());
    let millis = millis.ok_or_else(|| ParseError::wanted(subject, "a number of milliseconds", word))?;
    Ok(Duration::from_millis(millis.clamp(0.0, MAX_MILLISECONDS as f64) as u64))
}

impl fmt::Display for Limits {
    /// The whole `go` line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.go_line(Dialect::Uci))
    }
}
