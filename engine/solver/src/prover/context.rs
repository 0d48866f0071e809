//! What can be said of a position and its moves with no search.

use std::hint::select_unpredictable as select;
use std::sync::Arc;

use crate::Ruleset;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::ordering::{OrderingNetwork, Question};
use crate::rank::Ranking;
use crate::relay::{Relays, TurnProbe};
use crate::row::{Row, lanes};
use crate::sowing::Sowings;
use crate::tablebase::{Cell, Layer};
use crate::transposition::{Key, TranspositionTable};

/// All that the threads of a search share.
pub(crate) struct Context<'a, R> {
    pub(crate) ruleset: Ruleset,
    pub(crate) cpu: Cpu,
    pub(crate) sowings: &'a Sowings<R>,
    pub(crate) ranking: &'a Ranking,
    pub(crate) network: &'a OrderingNetwork,
    /// A layer for each number of stones, from none up.
    pub(crate) layers: &'a [Arc<Layer>],
    pub(crate) hash: &'a TranspositionTable,
    /// Whether other threads are at work on the same question.
    pub(crate) shared: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node<R> {
    pub(super) board: Board<R>,
    pub(super) key: Key,
    pub(super) stones: u8,
    pub(super) pot: u8,
}

impl<R: Row> Node<R> {
    /// The mover's share, if the game is over.
    #[inline]
    pub(super) fn final_share(&self, ruleset: Ruleset) -> Option<i32> {
        ruleset
            .final_share(self.board.mover == R::default(), self.board.waiter == R::default(), self.pot)
            .map(i32::from)
    }
}

/// A move, and how a share after it becomes a share before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) lane: u8,
    pub(super) again: bool,
    /// The gain after a free turn, and otherwise the whole pot.
    base: u8,
}

impl Edge {
    /// What the move is worth to its maker, if the next mover gets `share`.
    #[inline]
    pub(super) fn worth(self, share: i32) -> Best {
        Best::new(i32::from(self.base) + select(self.again, share, -share), self.lane.into())
    }

    /// The question to ask after the move. If the turn passes, its answer is wanted to be no.
    #[inline]
    pub(super) fn need_after(self, need: i32) -> i32 {
        select(self.again, need - i32::from(self.base), i32::from(self.base) - need + 1)
    }
}

/// A move that leads neither to the tablebases nor to the end of the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch<R> {
    pub(super) node: Node<R>,
    pub(super) edge: Edge,
    turn: TurnProbe,
}

/// A number and its move, packed so that `max` keeps both.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Best(i32);

impl Best {
    pub(super) const NONE: Self = Self(i32::MIN);

    #[inline]
    pub(super) fn new(value: i32, index: usize) -> Self {
        Self(value << 4 | (15 - index as i32))
    }

    #[inline]
    pub(super) fn value(self) -> i32 {
        self.0 >> 4
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        (15 - (self.0 & 15)) as usize
    }
}

/// The moves of one position, made but not yet looked up.
pub(super) struct Moves<'a, R, const LANES: usize> {
    branches: [Branch<R>; LANES],
    branch_count: usize,
    leaves: [(Cell<'a>, Edge); LANES],
    leaf_count: usize,
    /// Of the moves that need no search.
    best_settled: Best,
}

impl<R: Row, const LANES: usize> Moves<'_, R, LANES> {
    #[inline(always)]
    pub(super) fn branches(&self) -> &[Branch<R>] {
        &self.branches[..self.branch_count]
    }

    /// The greatest share that the tablebases or the hash make sure of.
    #[inline(always)]
    pub(super) fn secured(&self, hash: &TranspositionTable) -> Best {
        let mut best = self.best_settled;
        for &(cell, edge) in &self.leaves[..self.leaf_count] {
            best = best.max(edge.worth(cell.share().into()));
        }
        for Branch { node, edge, .. } in self.branches() {
            let (least, most) = hash.get(node.key).bounds(node.pot);
            best = best.max(edge.worth(select(edge.again, least, most)));
        }
        best
    }
}

impl<'a, R: Row> Context<'a, R> {
    /// A position's place in the tablebases or, above them, its key.
    #[inline(always)]
    pub(super) fn locate<const LANES: usize>(&self, board: Board<R>) -> (Node<R>, Option<Cell<'a>>) {
        let Self { ruleset, ranking, layers, .. } = *self;
        let (mover, waiter) = (ranking.rank::<R, LANES>(board.mover), ranking.rank::<R, LANES>(board.waiter));
        let stones = mover.stones + waiter.stones;
        let pot = ruleset.pot(stones);
        if let Some(layer) = layers.get(usize::from(stones)) {
            return (Node { board, key: Key::default(), stones, pot }, Some(layer.cell(mover, waiter)));
        }
        (Node { board, key: Key::new(ranking.serial(mover), ranking.serial(waiter)), stones, pot }, None)
    }

    #[inline(always)]
    pub(super) fn play(&self, node: &Node<R>, lane: usize) -> (Board<R>, Edge) {
        let sown = self.sowings.play(node.board, lane);
        let base = select(sown.again, self.ruleset.pot(sown.gain), node.pot);
        (sown.board, Edge { lane: lane as u8, again: sown.again, base })
    }

    /// Starts to fetch what is known about a position.
    pub(super) fn prefetch<const LANES: usize>(&self, board: Board<R>) {
        match self.locate::<LANES>(board) {
            (_, Some(cell)) => cell.prefetch(),
            (node, None) => self.hash.prefetch(node.key),
        }
    }

    /// Makes each move, and starts to fetch what is known about it.
    #[inline(always)]
    pub(super) fn moves<const LANES: usize>(&self, node: &Node<R>, need: i32) -> Moves<'a, R, LANES> {
        let mut moves = Moves {
            branches: [Branch::default(); LANES],
            branch_count: 0,
            leaves: [(Cell::ZERO, Edge::default()); LANES],
            leaf_count: 0,
            best_settled: Best::default(),
        };
        for lane in lanes(node.board.mover.filled()) {
            let (board, edge) = self.play(node, lane);
            let (child, cell) = self.locate::<LANES>(board);
            if let Some(cell) = cell {
                cell.prefetch();
                moves.leaves[moves.leaf_count] = (cell, edge);
                moves.leaf_count += 1;
            } else if let Some(share) = child.final_share(self.ruleset) {
                moves.best_settled = moves.best_settled.max(edge.worth(share));
            } else {
                self.hash.prefetch(child.key);
                moves.branches[moves.branch_count] = Branch { node: child, edge, turn: TurnProbe::default() };
                moves.branch_count += 1;
            }
        }
        if let Some(relays) = self.sowings.relays() {
            self.probe_turns(relays, &mut moves, need);
        }
        moves
    }

    /// Settles each move after which the next mover can bank enough in one turn. If that is the same side, the move is
    /// proven, and if not it is refuted.
    fn probe_turns<const LANES: usize>(&self, relays: &Relays<R>, moves: &mut Moves<R, LANES>, need: i32) {
        for index in 0..std::mem::take(&mut moves.branch_count) {
            let branch @ Branch { node, edge, .. } = moves.branches[index];
            let enough = self.ruleset.stones_for(edge.need_after(need));
            let turn = relays.probe_turn::<LANES>(self.cpu, node.board, enough);
            if i32::from(turn.gain) < enough {
                moves.branches[moves.branch_count] = Branch { turn, ..branch };
                moves.branch_count += 1;
            } else {
                moves.best_settled = moves.best_settled.max(edge.worth(self.ruleset.pot(turn.gain).into()));
                if edge.again {
                    return;
                }
            }
        }
    }

    /// What the network is asked about a move that is meant to take `need`.
    #[inline(always)]
    pub(super) fn question(&self, &Branch { node, edge, turn }: &Branch<R>, need: i32) -> Question<R> {
        let reach = self.layers.len() as i32 - 1;
        Question { board: node.board, stones: node.stones, need: edge.need_after(need), reach, turn }
    }
}
