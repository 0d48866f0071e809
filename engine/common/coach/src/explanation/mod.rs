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
use self::plans::NOTABLE_CAPTURE;
use crate::turn::{PlayedTurn, biggest_capture, every_turn, replay};
use crate::words::{self, Names};

/// Something that is so on the board. `own` is always the turn that is being explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// The turn earns free turns, captures, or relays stones to the store.
    Gains { own: PlayedTurn },
    /// The turn stores less than the better one.
    FallsShort { own: PlayedTurn },
    /// The opponent's next turn gains.
    Allows { own: PlayedTurn, reply: PlayedTurn },
    /// After a reply, the same side's next turn gains.
    Prepares { own: PlayedTurn, reply: PlayedTurn, next: PlayedTurn },
    /// The opponent's second turn gains.
    AllowsLater { own: PlayedTurn, reply: PlayedTurn, answer: PlayedTurn, blow: Box<PlayedTurn> },
    /// `side` captures `stones` in the line's first `turns`, and much less in those of the other line.
    Harvests { own: PlayedTurn, side: Side, stones: u16, turns: usize },
    /// `threat` would capture if the opponent did not move.
    Threatens { own: PlayedTurn, threat: PlayedTurn },
    /// The opponent threatened a capture, and now has none as big.
    Defends { own: PlayedTurn, threat: PlayedTurn },
    /// One of the opponent's pits would have earned a free turn, and now doesn't.
    Spoils { own: PlayedTurn, threat: PlayedTurn },
    /// The line runs to the end of the game, where `side` sweeps up `stones`. `is_less` than in the other line.
    Sweeps { own: PlayedTurn, side: Side, stones: u16, is_less: bool },
    /// A capture in the line that no other claim tells.
    OnTheWay { turn: PlayedTurn },
    /// The turn ends the game.
    Finishes { own: PlayedTurn },
    /// The turn earns no free turn and captures nothing.
    IsQuiet,
    /// No difference between the lines was found nearby.
    Unexplained,
}

impl Claim {
    /// How many turns of its line have to be played to see it.
    const fn turns(&self) -> usize {
        match self {
            Self::Allows { .. } => 2,
            Self::Prepares { .. } => 3,
            Self::AllowsLater { .. } => 4,
            Self::Harvests { turns, .. } => *turns,
            Self::Sweeps { .. } => usize::MAX,
            _ => 1,
        }
    }

    /// Whether it gives the size of the capture that `turn` makes.
    fn tells(&self, turn: &PlayedTurn) -> bool {
        match self {
            Self::Gains { own: subject }
            | Self::FallsShort { own: subject }
            | Self::Allows { reply: subject, .. }
            | Self::Prepares { next: subject, .. } => subject == turn,
            Self::AllowsLater { blow, .. } => **blow == *turn,
            Self::Harvests { side, .. } => *side == turn.side,
            _ => false,
        }
    }
}

/// What is said of one line, and as much of the line as shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Account {
    claims: Vec<Claim>,
    line: Vec<Move>,
}

impl Account {
    /// A line would mislead if its biggest capture went unmentioned, so that is added to `claims`.
    fn new(mut claims: Vec<Claim>, turns: &[PlayedTurn]) -> Self {
        let shown = &turns[..claims.iter().map(Claim::turns).max().unwrap_or(0).min(turns.len())];
        let untold = shown.iter().filter(|turn| !claims.iter().any(|claim| claim.tells(turn)));
        let biggest =
            untold.filter(|turn| turn.captured >= NOTABLE_CAPTURE).max_by_key(|turn| (turn.decides(), turn.captured));
        claims.extend(biggest.filter(|_| shown.len() > 1).map(|turn| Claim::OnTheWay { turn: turn.clone() }));
        Self { claims, line: shown.iter().flat_map(|turn| turn.moves.clone()).collect() }
    }

    fn text(&self, notation: Notation) -> String {
        self.claims.iter().map(|claim| words::claim(claim, Names(notation))).collect::<Vec<_>>().join(" ")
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
        let mut claims = self.better.claims.iter().chain(&self.played.claims);
        claims.any(|claim| !matches!(claim, Claim::IsQuiet | Claim::Unexplained))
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

    /// The same for the move that was played. It is empty if nothing is said of that move.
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
    let mut claims = plans::achievements(position, &turns);
    if claims.is_empty() && turns.first().is_some_and(|own| own.moves != [Move::Swap]) {
        claims.push(Claim::IsQuiet);
    }
    Explanation { better: Account::new(claims, &turns), ..Explanation::default() }
}

/// The same for a good move that has been played, which needs no word if it is quiet.
pub fn explain_best(position: &Position, line: &[Move]) -> Explanation {
    Some(explain_hint(position, line)).filter(Explanation::is_concrete).unwrap_or_default()
}

/// What `better` does that `played` doesn't. Each is a move, and then the best play that is known after it.
pub fn explain_mistake(position: &Position, better: &[Move], played: &[Move]) -> Explanation {
    let (better, played) = (replay(position, better), replay(position, played));
    if better.is_empty() || played.is_empty() {
        return Explanation::default();
    }
    let (mut for_better, for_played) = Comparison { position, better: &better, played: &played }.reasons();
    if for_better.is_empty() && for_played.is_empty() {
        for_better.push(Claim::Unexplained);
    }
    let mut explanation =
        Explanation { better: Account::new(for_better, &better), played: Account::new(for_played, &played) };
    if explanation.better.line.is_empty() {
        explanation.better.line.clone_from(&better[0].moves);
    }
    explanation
}

/// The most that `tried` lets the opponent take at once, if that is anything much. It needs no search, and says nothing
/// of better moves.
pub fn explain_try(position: &Position, tried: Move) -> Explanation {
    const NOTABLE: u16 = 3;
    let Some(own) = replay(position, &[tried]).pop().filter(|own| own.after.side() != own.side) else {
        return Explanation::default();
    };
    let richest = || every_turn(&own.after)?.into_iter().rev().max_by_key(|turn| turn.stored);
    let reply = biggest_capture(&own.after).filter(|reply| reply.captured >= NOTABLE).or_else(richest);
    let Some(reply) = reply.filter(|reply| reply.is_tactical() && reply.stored >= NOTABLE) else {
        return Explanation::default();
    };
    let turns = [own.clone(), reply.clone()];
    Explanation { played: Account::new(vec![Claim::Allows { own, reply }], &turns), ..Explanation::default() }
}
