//! The moves of one position: those that the tablebase or the rules settle, and those that need a search.

use std::hint::select_unpredictable as select;

use sower_rules::MAX_PITS;

use super::context::{Context, Node};
use crate::free_turns::{FreeTurns, search_free_turns};
use crate::ordering::{MoveEstimate, Subproblem};
use sower_board::{ByteRow, Relays, Sown, lanes};
use sower_platform::{Cpu, unlikely};
use sower_tablebase::Cell;

/// How a share after a move becomes a share before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) again: bool,
    /// The gain after a free turn, and otherwise the whole pot.
    base: u8,
}

impl Edge {
    /// What the move is worth to its maker, if the next mover gets `share`.
    #[inline(always)]
    pub(super) fn worth(self, share: i32) -> i32 {
        i32::from(self.base) + select(self.again, share, -share)
    }

    /// The question to ask after the move. If the turn passes, its answer is wanted to be no.
    #[inline(always)]
    pub(super) fn need_after(self, need: i32) -> i32 {
        select(self.again, need - i32::from(self.base), i32::from(self.base) - need + 1)
    }
}

/// A move, and the position after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch<R> {
    pub(super) node: Node<R>,
    pub(super) edge: Edge,
    turn: FreeTurns,
}

/// A number and the lane of its move, packed so that `max` keeps both.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RatedMove(i32);

impl RatedMove {
    pub(super) const NONE: Self = Self(i32::MIN);

    #[inline(always)]
    pub(super) fn new(value: i32, lane: usize) -> Self {
        Self(value << 4 | (15 - lane as i32))
    }

    #[inline(always)]
    pub(super) fn of<const LANES: usize>(all: [Self; LANES]) -> Self {
        Self(all.into_iter().fold(i32::MIN, |most, other| most.max(other.0)))
    }

    #[inline(always)]
    pub(super) fn raise(&mut self, value: i32, lane: usize) {
        self.0 = self.0.max(Self::new(value, lane).0);
    }

    #[inline(always)]
    pub(super) fn value(self) -> i32 {
        self.0 >> 4
    }

    #[inline(always)]
    pub(super) fn lane(self) -> usize {
        (15 - (self.0 & 15)) as usize
    }
}

/// The moves of one position by lane, made but not yet looked up.
pub(super) struct Moves<'a, R, const LANES: usize> {
    pub(super) branches: [Branch<R>; LANES],
    /// A bit for each move that needs a search.
    pub(super) open: u32,
    /// A bit for each move that earns a free turn.
    free_turns: u32,
    /// A bit for each move into the tablebase.
    leaves: u32,
    cells: [Option<Cell<'a>>; LANES],
    /// The best that is sure with no look at the tablebase: a gain, or the end of the game.
    banked: RatedMove,
}

impl<'a, R: ByteRow, const LANES: usize> Moves<'a, R, LANES> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            branches: [Branch::default(); _],
            open: 0,
            free_turns: 0,
            leaves: 0,
            cells: [None; _],
            banked: RatedMove::default(),
        }
    }

    /// Makes each move, and starts to fetch the values of those that reach the tablebase.
    #[inline(always)]
    pub(super) fn make(&mut self, context: &Context<'a, R>, node: &Node<R>, need: i32) {
        if let Some(relays) = context.sowings.relays() {
            return context.cpu.run(
                #[inline(always)]
                |cpu| {
                    self.make_with(context, node, |lane| relays.play(node.board, lane));
                    self.search_turns(context, cpu, relays, need);
                },
            );
        }
        self.make_with(
            context,
            node,
            #[inline(always)]
            |lane| context.sowings.sow(node.board, lane),
        );
    }

    #[inline(always)]
    fn make_with(&mut self, context: &Context<'a, R>, node: &Node<R>, play: impl Fn(usize) -> Sown<R>) {
        let (mut open, mut leaves, mut banked) = (node.board.mover.filled(), 0, RatedMove::default());
        for lane in lanes(open) {
            let branch = context.branch(node, play(lane));
            self.branches[lane] = branch;
            self.free_turns |= u32::from(branch.edge.again) << lane;
            leaves |= u32::from(context.is_in_tablebase(&branch.node)) << lane;
            banked.raise((node.pot - branch.node.pot).into(), lane);
            if let Some(share) = branch.node.final_share(context.ruleset) {
                unlikely();
                banked.raise(branch.edge.worth(share), lane);
                open &= !(1 << lane);
            }
        }
        (self.open, self.leaves, self.banked) = (open & !leaves, open & leaves, banked);
        for lane in lanes(self.leaves) {
            self.cells[lane].insert(context.cell::<LANES>(&self.branches[lane].node)).prefetch();
        }
    }

    /// Settles each move after which the next mover can bank enough in one turn. If that is the same side, the move is
    /// proven, and if not it is refuted.
    #[inline(always)]
    fn search_turns(&mut self, context: &Context<R>, cpu: Cpu, relays: &Relays<R>, need: i32) {
        for lane in lanes(self.open) {
            let Branch { node, edge, turn } = &mut self.branches[lane];
            let enough = context.ruleset.stones_for(edge.need_after(need));
            *turn = search_free_turns::<_, LANES>(relays, cpu, node.board, enough);
            if i32::from(turn.gain) >= enough {
                self.banked.raise(edge.worth(context.ruleset.pot(turn.gain).into()), lane);
                self.open &= !(1 << lane);
                if edge.again {
                    self.open = 0;
                    return;
                }
            }
        }
    }

    /// The lanes of the open moves, with the free turns first.
    #[inline(always)]
    pub(super) fn likeliest_first(&self) -> impl Iterator<Item = usize> + use<R, LANES> {
        lanes(self.open & self.free_turns | (self.open & !self.free_turns) << MAX_PITS).map(|bit| bit % MAX_PITS)
    }

    /// A move that takes `need` with no search, if there is one. If not, no move but the open ones is worth more than this.
    #[inline(always)]
    pub(super) fn settled(&self, need: i32) -> RatedMove {
        let mut best = self.banked;
        for lane in lanes(self.leaves) {
            let Some(cell) = self.cells[lane].filter(|_| best.value() < need) else { break };
            best.raise(self.branches[lane].edge.worth(cell.share().into()), lane);
        }
        best
    }
}

impl<R: ByteRow> Context<'_, R> {
    #[inline(always)]
    pub(super) fn branch(&self, node: &Node<R>, Sown { board, gain, again }: Sown<R>) -> Branch<R> {
        let won = self.ruleset.pot(gain);
        Branch {
            node: Node { board, stones: node.stones - gain, pot: node.pot - won },
            edge: Edge { again, base: select(again, won, node.pot) },
            turn: FreeTurns::default(),
        }
    }

    /// What the network expects of a move that is meant to take `need`.
    #[inline(always)]
    pub(super) fn estimate<const LANES: usize>(&self, cpu: Cpu, branch: &Branch<R>, need: i32) -> MoveEstimate {
        let (Branch { node, edge, turn }, reach) = (*branch, self.layers.len() as i32 - 1);
        let subproblem =
            Subproblem { board: node.board, stones: node.stones, need: edge.need_after(need), reach, turn };
        self.network.estimate_move::<R, LANES>(cpu, subproblem, edge.again)
    }
}
