use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{anychar, one_of, usize};
use nom::combinator::opt;
use nom::multi::{many1, separated_list1};
use nom::{IResult, Parser};
use sower_rules::{
    Game, Hole, IllegalMove, MAX_PITS, Move, MoveSet, MoveStyle, Pit, Position, Side, Sowing, TUZDYK_MARKS, Variant,
    named_enum,
};
use sower_text::{Excerpt, tr};

use crate::ParseError;
use crate::words::{Words, whole};

/// One move as it is written. Whether it can be played is for [`WrittenMove::judge`] to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WrittenMove {
    /// A pit's number, or `swap`.
    Plain(Move),
    /// A letter also says whose pit it is.
    Letter(Side, Pit),
    /// As a score sheet of Togyzkumalak has it: `48`, or `36x`. The protocol never does, since `12` is a pit there.
    Landed { pit: Pit, landing: Pit, makes_tuzdyk: bool },
}

impl WrittenMove {
    pub const fn meaning(self) -> Move {
        match self {
            Self::Plain(meant) => meant,
            Self::Letter(_, pit) | Self::Landed { pit, .. } => Move::Sow(pit),
        }
    }

    /// The move, if it is legal in `position`.
    pub fn judge(self, position: &Position) -> Result<Move, MoveError> {
        match self {
            Self::Letter(owner, pit) if owner != position.side() && !position.is_over() => {
                Err(MoveError::WrongSide { owner, pit, legal: position.legal_moves() })
            }
            Self::Landed { pit, landing, makes_tuzdyk } => match Self::landed(&position.sowing(pit)?) {
                Self::Landed { landing: real, .. } if real != landing => {
                    Err(MoveError::WrongLanding { pit, landing, real })
                }
                Self::Landed { makes_tuzdyk: false, .. } if makes_tuzdyk => Err(MoveError::NoTuzdyk(pit)),
                _ => Ok(pit.into()),
            },
            _ => Ok(position.judge(self.meaning()).map(|()| self.meaning())?),
        }
    }

    fn landed(sowing: &Sowing) -> Self {
        let (pit, makes_tuzdyk) = (sowing.pit, sowing.new_tuzdyk().is_some());
        match sowing.landing() {
            Hole::Pit(_, landing) => Self::Landed { pit, landing, makes_tuzdyk },
            Hole::Store(_) => Self::Plain(pit.into()),
        }
    }

    /// A legal move of the side to move in `position`, as the variant's players write it in a record.
    pub fn in_record(position: &Position, played: Move) -> Self {
        let has_landing = position.rules().variant.spec().move_style == MoveStyle::PitAndLanding;
        let sowing = played.pit().filter(|_| has_landing).and_then(|pit| position.sowing(pit).ok());
        sowing.map_or_else(|| Notation::Auto.write(position, played), |sowing| Self::landed(&sowing))
    }

    /// Reads a word as a [`WrittenMove::Landed`].
    pub fn parse_landed(word: &str) -> Option<Self> {
        let pit = || one_of("123456789").map_opt(|digit| Pit::from_number(digit.to_digit(10)? as usize));
        let (pit, landing, mark) = whole((pit(), pit(), opt(one_of(TUZDYK_MARKS))), word)?;
        Some(Self::Landed { pit, landing, makes_tuzdyk: mark.is_some() })
    }

    /// As [`WrittenMove::parse_word`], for a word that a player of `variant` has written.
    pub fn parse_as_played(word: &str, variant: Variant) -> Result<Vec<Self>, ParseError> {
        if variant.spec().move_style != MoveStyle::PitAndLanding {
            return Self::parse_word(word);
        }
        Self::parse_landed(word).map(|only| vec![only]).or_else(|| Self::parse_word(word).ok()).ok_or_else(|| {
            let word = Excerpt(word);
            ParseError(tr!(
                "{word} is not a move; write the pit that is sown and the pit of its last stone, as in 76",
                word
            ))
        })
    }

    /// Judges the move, and plays it.
    pub fn play(self, game: &mut Game) -> Result<(), MoveError> {
        Ok(game.play(self.judge(game.position())?)?)
    }

    /// The moves in one word: a number, `swap`, a run of letters, or several of those joined by dashes or commas.
    pub fn parse_word(word: &str) -> Result<Vec<Self>, ParseError> {
        let run = alt((plain.map(|only| vec![only]), many1(letter)));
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

fn plain(input: &str) -> IResult<&str, WrittenMove> {
    let number = usize.map_opt(Pit::from_number).map(Move::Sow);
    alt((number, tag_no_case("swap").map(|_| Move::Swap))).map(WrittenMove::Plain).parse(input)
}

fn letter(input: &str) -> IResult<&str, WrittenMove> {
    anychar.map_opt(Pit::from_letter).map(|(side, pit)| WrittenMove::Letter(side, pit)).parse(input)
}

fn not_a_move(word: &str) -> ParseError {
    ParseError(tr!(
        "{word} is not a move; write a pit's number from 1 to {most}, or its letter: A to P for South, a to p for North",
        word = Excerpt(word),
        most = MAX_PITS
    ))
}

impl FromStr for WrittenMove {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        whole(alt((plain, letter)), word).ok_or_else(|| not_a_move(word))
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plain(meant) => meant.fmt(f),
            Self::Letter(side, pit) => pit.letter(side).fmt(f),
            Self::Landed { pit, landing, makes_tuzdyk } => {
                write!(f, "{pit}{landing}{}", if makes_tuzdyk { "x" } else { "" })
            }
        }
    }
}

/// Prints moves with spaces between them, but none between two letters.
#[derive(Clone, Copy, Debug)]
pub struct MoveList<'a>(pub &'a [WrittenMove]);

impl fmt::Display for MoveList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = None;
        for &next in self.0 {
            let joined =
                matches!((previous, next), (None, _) | (Some(WrittenMove::Letter(..)), WrittenMove::Letter(..)));
            write!(f, "{}{next}", if joined { "" } else { " " })?;
            previous = Some(next);
        }
        Ok(())
    }
}

/// Why a well-written move can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("{}", tr!(
        "{letter} is {owner}'s pit, but {mover} is to move; legal moves are {legal}",
        letter = pit.letter(*owner),
        owner,
        mover = owner.opponent(),
        legal
    ))]
    WrongSide { owner: Side, pit: Pit, legal: MoveSet },
    #[error("{}", tr!("the last stone of pit {pit} falls in pit {real}, not in pit {landing}", pit, real, landing))]
    WrongLanding { pit: Pit, landing: Pit, real: Pit },
    #[error("{}", tr!("x marks a new tuzdyk, and pit {pit} makes none", pit = .0))]
    NoTuzdyk(Pit),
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
pub fn play_all(game: &mut Game, moves: &[WrittenMove]) -> Result<(), MoveListError> {
    let before = game.moves().len();
    for (index, written) in moves.iter().enumerate() {
        if let Err(cause) = written.play(game) {
            game.truncate(before);
            return Err(MoveListError { number: index + 1, of: moves.len(), cause });
        }
    }
    Ok(())
}

named_enum! {
    /// How moves are written.
    #[derive(Default)]
    pub enum Notation {
        /// Moves are written as is usual for the variant.
        #[default]
        Auto = "auto",
        Numbers = "numbers",
        Letters = "letters",
    }
}

impl Notation {
    /// Writes a move of the side to move in `position`.
    pub fn write(self, position: &Position, played: impl Into<Move>) -> WrittenMove {
        let is_lettered = match self {
            Self::Auto => position.rules().variant.spec().is_lettered(),
            Self::Numbers => false,
            Self::Letters => true,
        };
        match played.into() {
            Move::Sow(pit) if is_lettered => WrittenMove::Letter(position.side(), pit),
            played => WrittenMove::Plain(played),
        }
    }

    /// Writes a line of play from `start`, as far as it is legal.
    pub fn write_line(self, start: &Position, moves: &[Move]) -> Vec<WrittenMove> {
        write_each(start, moves, |position, played| self.write(position, played))
    }

    /// As [`Self::write`], for people. What is usual for them is the way of their records.
    pub fn show(self, position: &Position, played: Move) -> WrittenMove {
        if self == Self::Auto { WrittenMove::in_record(position, played) } else { self.write(position, played) }
    }

    pub fn show_line(self, start: &Position, moves: &[Move]) -> Vec<WrittenMove> {
        write_each(start, moves, |position, played| self.show(position, played))
    }
}

fn write_each(start: &Position, moves: &[Move], write: impl Fn(&Position, Move) -> WrittenMove) -> Vec<WrittenMove> {
    let step = |position: &mut Position, &played: &Move| {
        let written = write(position, played);
        *position = position.play(played).ok()?;
        Some(written)
    };
    moves.iter().scan(*start, step).collect()
}
