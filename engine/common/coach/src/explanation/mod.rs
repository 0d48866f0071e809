//! Why a move is good, and why another is worse.
//!
//! A reason is something that happens in one line and not in the other. What both moves do, or both allow, explains
//! nothing, however striking it is.

mod comparison;
mod plans;

use std::fmt;

use sower_protocol::Notation;
use sower_rules::{Move, Position, Side};

use self::comparison::Comparison;
use crate::turn::{NOTABLE_CAPTURE, PlayedTurn, biggest_capture, every_turn, replay};
use crate::words::{self, TurnNames};

/// Something that is true of a line of play. "The turn" is the line's first, which is the one being explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    /// The turn earns free turns, captures, or relays stones to the store.
    Gains,
    /// The turn stores less than the better one.
    FallsShort,
    /// The opponent's next turn gains.
    Allows,
    /// After a reply, the same side's next turn gains.
    Prepares,
    /// The opponent's second turn gains.
    AllowsLater,
    /// `side` captures `stones` in the line's first `turns`, and much less in those of the other line.
    CapturesMore { side: Side, stones: u16, turns: usize },
    /// The same, counting only the sowings that go all the way round.
    CapturesByLap { side: Side, stones: u16, turns: usize },
    /// `side` hands the other `stones` in the line's first `turns`, and fewer in those of the other line.
    GivesMore { side: Side, stones: u16, turns: usize },
    /// `threat` would capture if the opponent did not move.
    Threatens { threat: PlayedTurn },
    /// The opponent threatened a capture, and now has none as big.
    Defends { threat: PlayedTurn },
    /// One of the opponent's pits would have earned a free turn, and now doesn't.
    Spoils { threat: PlayedTurn },
    /// The line runs to the end of the game, where `side` sweeps up `stones`. `is_less` if that is fewer than in the
    /// other line.
    Sweeps { side: Side, stones: u16, is_less: bool },
    /// The turn keeps its stones in its own row, where the played one gives some away.
    Waits,
    /// The turn gives the opponent stones, where the better one gives none or far fewer.
    Feeds,
    /// A capture in the line that no other statement mentions.
    OnTheWay { turn: PlayedTurn },
    /// The turn ends the game.
    Finishes,
    /// The turn earns no free turn and captures nothing.
    IsQuiet,
    /// No difference between the lines was found nearby.
    Unexplained,
}

impl Statement {
    /// How many turns of its line have to be played to see it.
    const fn turns(&self) -> usize {
        match self {
            Self::Allows => 2,
            Self::Prepares => 3,
            Self::AllowsLater => 4,
            Self::CapturesMore { turns, .. } | Self::CapturesByLap { turns, .. } | Self::GivesMore { turns, .. } => {
                *turns
            }
            Self::Sweeps { .. } => usize::MAX,
            _ => 1,
        }
    }

    /// Whether it gives the size of the capture that `turn`, the line's `nth` from 1, makes.
    fn mentions(&self, turn: &PlayedTurn, nth: usize) -> bool {
        match self {
            Self::Gains | Self::FallsShort | Self::Allows | Self::Prepares | Self::AllowsLater => nth == self.turns(),
            Self::CapturesMore { side, .. } => *side == turn.side,
            Self::CapturesByLap { side, .. } => *side == turn.side && turn.has_lap,
            _ => false,
        }
    }
}

/// The statements about one line, and as much of the line as is needed to see them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Account {
    statements: Vec<Statement>,
    turns: Vec<PlayedTurn>,
    /// The moves of those turns.
    line: Vec<Move>,
}

impl Account {
    /// A line would mislead if its biggest capture went unmentioned, so that is added to `statements`.
    fn new(mut statements: Vec<Statement>, mut turns: Vec<PlayedTurn>) -> Self {
        turns.truncate(statements.iter().map(Statement::turns).max().unwrap_or(0));
        let is_mentioned = |turn, nth| statements.iter().any(|statement| statement.mentions(turn, nth));
        let unmentioned =
            turns.iter().zip(1..).filter(|&(turn, nth)| turn.captured >= NOTABLE_CAPTURE && !is_mentioned(turn, nth));
        let biggest = unmentioned.map(|(turn, _)| turn).max_by_key(|turn| (turn.decides(), turn.captured));
        statements.extend(biggest.filter(|_| turns.len() > 1).map(|turn| Statement::OnTheWay { turn: turn.clone() }));
        Self { statements, line: turns.iter().flat_map(|turn| turn.moves.clone()).collect(), turns }
    }

    fn text(&self, notation: Notation) -> String {
        self.statements
            .iter()
            .map(|statement| words::statement(statement, &self.turns, TurnNames(notation)))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// It prints as a few whole sentences, or as nothing if there is nothing to say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation {
    better: Account,
    played: Account,
}

impl Explanation {
    /// Whether it gives a reason, and does not just say that none is near.
    pub fn is_concrete(&self) -> bool {
        let mut statements = self.better.statements.iter().chain(&self.played.statements);
        statements.any(|statement| !matches!(statement, Statement::IsQuiet | Statement::Unexplained))
    }

    pub fn text(&self, notation: Notation) -> String {
        format!("{} {}", self.better.text(notation), self.played.text(notation)).trim().to_owned()
    }

    /// The better line and then the played one, each with what is said of it. One that has no moves is left out.
    pub fn lines(&self) -> impl Iterator<Item = (&[Move], String)> {
        let accounts = [&self.better, &self.played].into_iter().filter(|account| !account.line.is_empty());
        accounts.map(|account| (&account.line[..], account.text(Notation::Auto)))
    }

    /// The better move, and what follows it as far as the sentences go.
    pub fn better_line(&self) -> &[Move] {
        &self.better.line
    }

    /// The played move, and what follows it as far as the sentences go. It is empty if no sentence is about it.
    pub fn played_line(&self) -> &[Move] {
        &self.played.line
    }

    /// Only what the played move allows, for someone who is still looking for the better one.
    pub fn without_answer(mut self) -> Self {
        self.better = Account::default();
        self
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Notation::Auto))
    }
}

/// What the first turn of `line` achieves, or that it is a quiet one.
pub fn explain_hint(position: &Position, line: &[Move]) -> Explanation {
    let turns = replay(position, line);
    let mut statements = plans::achievements(&turns);
    if statements.is_empty() && turns.first().is_some_and(|first| first.moves != [Move::Swap]) {
        statements.push(Statement::IsQuiet);
    }
    Explanation { better: Account::new(statements, turns), ..Explanation::default() }
}

/// As [`explain_hint`], for a good move that has been played. A quiet one gets no sentence.
pub fn explain_best(position: &Position, line: &[Move]) -> Explanation {
    Some(explain_hint(position, line)).filter(Explanation::is_concrete).unwrap_or_default()
}

/// What `better` does that `played` doesn't. Each is a move, and then the best play that is known after it.
pub fn explain_mistake(position: &Position, better: &[Move], played: &[Move]) -> Explanation {
    let (better, played) = (replay(position, better), replay(position, played));
    if better.is_empty() || played.is_empty() {
        return Explanation::default();
    }
    let (mut for_better, mut for_played) = Comparison { better: &better, played: &played }.reasons();
    if for_better.is_empty() && for_played.is_empty() {
        // Nothing can show later in a line that has ended.
        for (line, statements) in [(&better, &mut for_better), (&played, &mut for_played)] {
            statements.extend(line[0].after.is_over().then_some(Statement::Finishes));
        }
    }
    if for_better.is_empty() && for_played.is_empty() {
        for_better.push(Statement::Unexplained);
    }
    let best_turn = better[0].moves.clone();
    let (mut better, played) = (Account::new(for_better, better), Account::new(for_played, played));
    if better.line.is_empty() {
        better.line = best_turn;
    }
    Explanation { better, played }
}

/// The most that `tried` lets the opponent take at once, if that is enough to mention. It needs no search, and says
/// nothing of better moves.
pub fn explain_try(position: &Position, tried: Move) -> Explanation {
    let Some(first) = replay(position, &[tried]).pop().filter(|first| first.after.side() != first.side) else {
        return Explanation::default();
    };
    let richest = || every_turn(&first.after)?.into_iter().rev().max_by_key(|turn| turn.stored);
    let reply = biggest_capture(&first.after).filter(|reply| reply.captured >= NOTABLE_CAPTURE).or_else(richest);
    let Some(reply) = reply.filter(|reply| reply.is_tactical() && reply.stored >= NOTABLE_CAPTURE) else {
        return Explanation::default();
    };
    Explanation { played: Account::new(vec![Statement::Allows], vec![first, reply]), ..Explanation::default() }
}
