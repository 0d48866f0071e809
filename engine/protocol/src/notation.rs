use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::character::complete::{anychar, one_of, usize};
use nom::multi::{many1, separated_list1};
use nom::{IResult, Parser};
use sower_rules::{Game, IllegalMove, MAX_PITS, Pit, PitSet, Position, Rules, Side};

use crate::words::{Words, whole};
use crate::{Excerpt, ParseError};

/// One sowing as it is written. Whether it can be played is for [`Move::judge`] to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Number(Pit),
    /// A letter also says whose pit it is.
    Letter(Side, Pit),
}

impl Move {
    pub const fn pit(self) -> Pit {
        match self {
            Self::Number(pit) | Self::Letter(_, pit) => pit,
        }
    }

    /// The pit, if it is a legal move in `position`.
    pub fn judge(self, position: &Position) -> Result<Pit, MoveError> {
        let (mover, legal) = (position.side(), position.legal_moves());
        match self {
            Self::Letter(owner, pit) if owner != mover && !legal.is_empty() => {
                Err(MoveError::WrongSide { owner, pit, legal })
            }
            _ if legal.contains(self.pit()) => Ok(self.pit()),
            _ => Ok(position.play(self.pit()).map(|_| self.pit())?),
        }
    }

    /// Judges the move, and plays it.
    pub fn play(self, game: &mut Game) -> Result<(), MoveError> {
        Ok(game.play(self.judge(game.position())?)?)
    }

    /// The moves in one word: a number, a run of letters, or several of those joined by dashes or commas.
    pub fn parse_word(word: &str) -> Result<Vec<Self>, ParseError> {
        let run = alt((number.map(|only| vec![only]), many1(letter)));
        whole(separated_list1(one_of("-,"), run), word).map(|runs| runs.concat()).ok_or_else(|| not_a_move(word))
    }

    /// The moves up to the end of the line, or up to the first word that `ends` them.
    pub(crate) fn parse_list(words: &mut Words, ends: impl Fn(&str) -> bool) -> Result<Vec<Self>, ParseError> {
        let mut moves = Vec::new();
        while let Some(word) = words.take_if(|word| !ends(word)) {
            // A list may have both commas and spaces.
            match word.trim_matches(',') {
                "" => {}
                word => moves.extend(Self::parse_word(word)?),
            }
        }
        Ok(moves)
    }
}

fn number(input: &str) -> IResult<&str, Move> {
    usize.map_opt(Pit::from_number).map(Move::Number).parse(input)
}

fn letter(input: &str) -> IResult<&str, Move> {
    anychar.map_opt(Pit::from_letter).map(|(side, pit)| Move::Letter(side, pit)).parse(input)
}

fn not_a_move(word: &str) -> ParseError {
    ParseError(format!(
        "{} is not a move; write a pit's number from 1 to {MAX_PITS}, or its letter: A to P for South, a to p for North",
        Excerpt(word)
    ))
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        whole(alt((number, letter)), word).ok_or_else(|| not_a_move(word))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(pit) => pit.fmt(f),
            Self::Letter(side, pit) => pit.letter(side).fmt(f),
        }
    }
}

/// Prints moves with spaces between them, but none between two letters.
#[derive(Clone, Copy, Debug)]
pub struct MoveList<'a>(pub &'a [Move]);

impl fmt::Display for MoveList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = None;
        for &next in self.0 {
            let joined = matches!((previous, next), (None, _) | (Some(Move::Letter(..)), Move::Letter(..)));
            write!(f, "{}{next}", if joined { "" } else { " " })?;
            previous = Some(next);
        }
        Ok(())
    }
}

/// Why a well-written move can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error(
        "{} is {owner}'s pit, but {} is to move; legal moves are {legal}",
        pit.letter(*owner),
        owner.opponent()
    )]
    WrongSide { owner: Side, pit: Pit, legal: PitSet },
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// Which move of a list can't be played, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct MoveListError {
    /// Counts from 1.
    pub number: usize,
    pub of: usize,
    pub cause: MoveError,
}

impl fmt::Display for MoveListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.of > 1 {
            write!(f, "move {} of {}: ", self.number, self.of)?;
        }
        self.cause.fmt(f)
    }
}

/// Plays all of `moves`, or none.
pub fn play_all(game: &mut Game, moves: &[Move]) -> Result<(), MoveListError> {
    let before = game.moves().len();
    for (index, written) in moves.iter().enumerate() {
        if let Err(cause) = written.play(game) {
            game.truncate(before);
            return Err(MoveListError { number: index + 1, of: moves.len(), cause });
        }
    }
    Ok(())
}

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Letters for Oware, and numbers for Kalah.
    #[default]
    Auto,
    Numbers,
    Letters,
}

impl Notation {
    pub const ALL: [Self; 3] = [Self::Auto, Self::Numbers, Self::Letters];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Numbers => "numbers",
            Self::Letters => "letters",
        }
    }

    /// The mover's `pit` in `position`.
    pub const fn write(self, position: &Position, pit: Pit) -> Move {
        match (self, position.rules()) {
            (Self::Letters, _) | (Self::Auto, Rules::Oware) => Move::Letter(position.side(), pit),
            _ => Move::Number(pit),
        }
    }

    /// A line of play from `start`, as far as it is legal.
    pub fn write_line(self, start: &Position, pits: &[Pit]) -> Vec<Move> {
        let step = |position: &mut Position, &pit| {
            let written = self.write(position, pit);
            *position = position.play(pit).ok()?;
            Some(written)
        };
        pits.iter().scan(*start, step).collect()
    }
}
