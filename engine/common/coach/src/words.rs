//! Each statement as a sentence. The blanks `{turn}`, `{reply}`, `{answer}` and `{next}` hold what [`TurnNames::turn`]
//! gives. What rests on a later choice by either side is told as possible, since the game may have gone another way.

use sower_protocol::Notation;
use sower_rules::{Hole, Move, Pit, Side, Vocabulary};
use sower_text::{list, tr, trn};

use crate::explanation::Statement;
use crate::turn::PlayedTurn;

/// A longer run of moves is named by its first. Nobody follows it in a sentence, and the board can show it.
const MOST_LISTED: usize = 5;

/// Names moves by their numbers or their letters.
#[derive(Clone, Copy)]
pub(crate) struct TurnNames(pub Notation);

impl TurnNames {
    /// The numbers or letters of a turn's moves.
    fn pits(self, turn: &PlayedTurn) -> Vec<String> {
        turn.moves.iter().map(|&next| self.0.write(&turn.before, next).to_string()).collect()
    }

    /// Names a turn, as in `pit 3` and `pits 3, 6 and 1`.
    pub(crate) fn turn(self, turn: &PlayedTurn) -> String {
        self.first_moves(turn, turn.moves.len())
    }

    fn first_moves(self, turn: &PlayedTurn, count: usize) -> String {
        let pits = &self.pits(turn)[..count];
        match pits {
            _ if turn.moves == [Move::Swap] => tr!("the swap"),
            [pit, ..] if count > MOST_LISTED => tr!("a long turn from pit {pit}", pit),
            _ => trn!("pit {pits}", "pits {pits}", count, pits = list(pits)),
        }
    }
}

/// What is most worth telling of a turn that has a tactic.
pub(crate) enum Tactic {
    Tuzdyk(Pit),
    Captures(u16),
    Stores(u16),
    FreeTurns(u16),
}

/// The turn's tactic, and the name of the moves that perform it.
pub(crate) fn tactic(turn: &PlayedTurn, names: TurnNames) -> (Tactic, String) {
    match turn.captured {
        0 if turn.is_whole() && turn.has_relay && turn.stored > turn.free_turns => {
            (Tactic::Stores(turn.stored), names.turn(turn))
        }
        0 => (Tactic::FreeTurns(turn.free_turns), names.first_moves(turn, turn.free_turns.into())),
        stones => (turn.tuzdyk.map_or(Tactic::Captures(stones), Tactic::Tuzdyk), names.turn(turn)),
    }
}

/// `line` has as many turns as `statement` speaks of.
pub(crate) fn statement(statement: &Statement, line: &[PlayedTurn], names: TurnNames) -> String {
    let (first, turn) = (&line[0], names.turn(&line[0]));
    match statement {
        Statement::Gains => gains(first, names),
        Statement::FallsShort if first.before.rules().variant.spec().vocabulary != Vocabulary::Usual => trn!(
            "With {turn}, {side} gains only {n} stone.",
            "With {turn}, {side} gains only {n} stones.",
            first.stored,
            turn,
            side = first.side
        ),
        Statement::FallsShort => trn!(
            "With {turn}, only {n} stone reaches the store.",
            "With {turn}, only {n} stones reach the store.",
            first.stored,
            turn
        ),
        Statement::Allows => allows(&turn, &line[1], names),
        Statement::Prepares => prepares(&turn, &names.turn(&line[1]), &line[2], names),
        Statement::AllowsLater => allows_later([turn, names.turn(&line[1]), names.turn(&line[2])], &line[3], names),
        Statement::CapturesMore { side, stones, .. } => trn!(
            "Playing {turn} can lead to a line in which {side} soon captures {n} stone.",
            "Playing {turn} can lead to a line in which {side} soon captures {n} stones.",
            *stones,
            turn,
            side
        ),
        Statement::CapturesByLap { side, stones, .. } => trn!(
            "Playing {turn} can lead to a line in which {side} later captures {n} stone with a big pit.",
            "Playing {turn} can lead to a line in which {side} later captures {n} stones with a big pit.",
            *stones,
            turn,
            side
        ),
        Statement::GivesMore { side, stones, .. } => trn!(
            "Playing {turn} can lead to a line in which {side} soon hands over {n} stone.",
            "Playing {turn} can lead to a line in which {side} soon hands over {n} stones.",
            *stones,
            turn,
            side
        ),
        Statement::Waits => tr!("Playing {turn} keeps every stone at home.", turn),
        Statement::Feeds => trn!(
            "Playing {turn} hands {side} {n} stone.",
            "Playing {turn} hands {side} {n} stones.",
            first.given,
            turn,
            side = first.side.opponent()
        ),
        Statement::Threatens { threat } if threat.tuzdyk.is_some() => {
            tr!("Playing {turn} threatens to make a tuzdyk with {next}.", turn, next = names.turn(threat))
        }
        Statement::Defends { threat } if threat.tuzdyk.is_some() => {
            let (side, reply) = (threat.side, names.turn(threat));
            tr!("Playing {turn} stops {side} from making a tuzdyk with {reply}.", turn, side, reply)
        }
        Statement::Threatens { threat } => trn!(
            "Playing {turn} threatens to capture {n} stone with {next}.",
            "Playing {turn} threatens to capture {n} stones with {next}.",
            threat.captured,
            turn,
            next = names.turn(threat)
        ),
        Statement::Defends { threat } => trn!(
            "Playing {turn} stops {side} from capturing {n} stone with {reply}.",
            "Playing {turn} stops {side} from capturing {n} stones with {reply}.",
            threat.captured,
            turn,
            side = threat.side,
            reply = names.turn(threat)
        ),
        Statement::Spoils { threat } => {
            let (side, reply) = (threat.side, names.turn(threat));
            tr!("Playing {turn} spoils the free turn that {side} had with {reply}.", turn, side, reply)
        }
        &Statement::Sweeps { side, stones, is_less } => sweeps(&turn, side, stones, side == first.side, is_less),
        Statement::OnTheWay { turn } if turn.decides() => trn!(
            "In that line {side} captures {n} stone with {turn}, which wins the game.",
            "In that line {side} captures {n} stones with {turn}, which wins the game.",
            turn.captured,
            side = turn.side,
            turn = names.turn(turn)
        ),
        Statement::OnTheWay { turn } => trn!(
            "In that line {side} captures {n} stone with {turn}.",
            "In that line {side} captures {n} stones with {turn}.",
            turn.captured,
            side = turn.side,
            turn = names.turn(turn)
        ),
        Statement::Finishes => {
            let [mover, opponent] = [first.side, first.side.opponent()].map(|side| first.after.store(side));
            tr!("Playing {turn} ends the game, {own} to {other}.", turn, own = mover, other = opponent)
        }
        Statement::IsQuiet => tr!("It is a quiet move, with no capture or free turn."),
        Statement::Unexplained => tr!("No simple tactic explains it: the difference shows only later in the game."),
    }
}

fn gains(first: &PlayedTurn, names: TurnNames) -> String {
    let pits = names.pits(first);
    let (pit, last, run) = (&pits[0], &pits[pits.len() - 1], &pits[..first.free_turns.into()]);
    match (tactic(first, names).0, run.len()) {
        (Tactic::Tuzdyk(tuzdyk), _) => {
            tr!("Pit {pit} makes a tuzdyk of {hole}.", pit, hole = Hole::Pit(first.side.opponent(), tuzdyk))
        }
        (Tactic::Captures(stones), 0) => {
            trn!("Pit {pit} captures {n} stone.", "Pit {pit} captures {n} stones.", stones, pit)
        }
        (Tactic::Captures(stones), 1) => trn!(
            "Pit {pit} earns a free turn, and then pit {last} captures {n} stone.",
            "Pit {pit} earns a free turn, and then pit {last} captures {n} stones.",
            stones,
            pit,
            last
        ),
        (Tactic::Captures(stones), _) => trn!(
            "Pits {pits} each earn a free turn, and then pit {last} captures {n} stone.",
            "Pits {pits} each earn a free turn, and then pit {last} captures {n} stones.",
            stones,
            pits = list(run),
            last
        ),
        (Tactic::Stores(stones), 0) => trn!(
            "Pit {pit} starts a relay that brings {n} stone to the store.",
            "Pit {pit} starts a relay that brings {n} stones to the store.",
            stones,
            pit
        ),
        (Tactic::Stores(stones), _) => trn!(
            "Pit {pit} earns a free turn, and the whole turn brings {n} stone to the store.",
            "Pit {pit} earns a free turn, and the whole turn brings {n} stones to the store.",
            stones,
            pit
        ),
        (Tactic::FreeTurns(count), _) => {
            trn!("Pit {pit} earns a free turn.", "Pit {pit} starts a run of {n} free turns.", count, pit)
        }
    }
}

fn allows(turn: &str, reply: &PlayedTurn, names: TurnNames) -> String {
    let (side, (tactic, reply)) = (reply.side, tactic(reply, names));
    match tactic {
        Tactic::Tuzdyk(_) => tr!("After {turn}, {side} can make a tuzdyk with {reply}.", turn, side, reply),
        Tactic::Captures(stones) => trn!(
            "After {turn}, {side} can capture {n} stone with {reply}.",
            "After {turn}, {side} can capture {n} stones with {reply}.",
            stones,
            turn,
            side,
            reply
        ),
        Tactic::Stores(stones) => trn!(
            "After {turn}, {side} can store {n} stone with {reply}.",
            "After {turn}, {side} can store {n} stones with {reply}.",
            stones,
            turn,
            side,
            reply
        ),
        Tactic::FreeTurns(count) => trn!(
            "After {turn}, {side} can earn a free turn with {reply}.",
            "After {turn}, {side} can earn {n} free turns with {reply}.",
            count,
            turn,
            side,
            reply
        ),
    }
}

fn prepares(turn: &str, reply: &str, next: &PlayedTurn, names: TurnNames) -> String {
    let (opponent, side, (tactic, next)) = (next.side.opponent(), next.side, tactic(next, names));
    match tactic {
        Tactic::Tuzdyk(_) => tr!(
            "Playing {turn} prepares a capture: if {opponent} answers with {reply}, {side} makes a tuzdyk with {next}.",
            turn,
            opponent,
            reply,
            side,
            next
        ),
        Tactic::Captures(stones) => trn!(
            "Playing {turn} prepares a capture: if {opponent} answers with {reply}, {side} takes {n} stone with {next}.",
            "Playing {turn} prepares a capture: if {opponent} answers with {reply}, {side} takes {n} stones with {next}.",
            stones,
            turn,
            opponent,
            reply,
            side,
            next
        ),
        Tactic::Stores(stones) => trn!(
            "Playing {turn} prepares the next turn: if {opponent} answers with {reply}, {side} stores {n} stone with {next}.",
            "Playing {turn} prepares the next turn: if {opponent} answers with {reply}, {side} stores {n} stones with {next}.",
            stones,
            turn,
            opponent,
            reply,
            side,
            next
        ),
        Tactic::FreeTurns(count) => trn!(
            "Playing {turn} prepares the next turn: if {opponent} answers with {reply}, {side} earns a free turn with {next}.",
            "Playing {turn} prepares the next turn: if {opponent} answers with {reply}, {side} earns {n} free turns with {next}.",
            count,
            turn,
            opponent,
            reply,
            side,
            next
        ),
    }
}

fn allows_later([turn, reply, answer]: [String; 3], second_reply: &PlayedTurn, names: TurnNames) -> String {
    let (side, (tactic, next)) = (second_reply.side, tactic(second_reply, names));
    match tactic {
        Tactic::Tuzdyk(_) => tr!(
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, make a tuzdyk with {next}.",
            turn,
            side,
            reply,
            answer,
            next
        ),
        Tactic::Captures(stones) => trn!(
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, capture {n} stone with {next}.",
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, capture {n} stones with {next}.",
            stones,
            turn,
            side,
            reply,
            answer,
            next
        ),
        Tactic::Stores(stones) => trn!(
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, store {n} stone with {next}.",
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, store {n} stones with {next}.",
            stones,
            turn,
            side,
            reply,
            answer,
            next
        ),
        Tactic::FreeTurns(count) => trn!(
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, earn a free turn with {next}.",
            "After {turn}, {side} can play {reply}, and if the answer is {answer}, earn {n} free turns with {next}.",
            count,
            turn,
            side,
            reply,
            answer,
            next
        ),
    }
}

fn sweeps(turn: &str, side: Side, stones: u16, is_mover: bool, is_less: bool) -> String {
    match (is_mover, is_less) {
        _ if stones == 0 => tr!("After {turn}, {side} may have nothing to sweep up at the end.", turn, side),
        (true, false) => trn!(
            "Playing {turn} can lead to an ending in which {side} sweeps up {n} stone.",
            "Playing {turn} can lead to an ending in which {side} sweeps up {n} stones.",
            stones,
            turn,
            side
        ),
        (true, true) => trn!(
            "After {turn}, {side} may sweep up only {n} stone at the end.",
            "After {turn}, {side} may sweep up only {n} stones at the end.",
            stones,
            turn,
            side
        ),
        (false, true) => trn!(
            "Playing {turn} can leave {side} only {n} stone to sweep up at the end.",
            "Playing {turn} can leave {side} only {n} stones to sweep up at the end.",
            stones,
            turn,
            side
        ),
        (false, false) => trn!(
            "After {turn}, {side} may sweep up {n} stone.",
            "After {turn}, {side} may sweep up {n} stones.",
            stones,
            turn,
            side
        ),
    }
}
