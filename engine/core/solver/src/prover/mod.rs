//! The null-window search: can the mover take `need` of the pot?
//!
//! It fails soft. A result of `need` or more is a lower bound on the mover's share, since some move has been shown to
//! secure it. A smaller one is an upper bound, since every move has been shown to give no more. Each bound rests only
//! on finished games, the tablebase and bounds proven before: the network chooses the order, and prunes nothing.

mod context;
mod look_ahead;
mod moves;
mod recent;
mod script;
mod small;

pub(crate) use context::Context;
use context::Node;
use moves::{Branch, Moves, RatedMove};
use recent::RecentProofs;
pub(crate) use script::Assertion;

use crate::Stopped;
use crate::ordering::{MoveEstimate, UNIT};
use crate::transposition::{Entry, Key};
use sower_board::{ByteRow, PackedBoard, Ruleset, lanes};
use sower_platform::Cpu;

/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 256;
/// The log of the nodes from which a proof is worth the hash, a look-ahead and the help of other threads.
const LEAST_BIG_LOG_NODES: i32 = 9 * UNIT / 2;
/// A first move with longer odds will hardly be the only one needed, so threads don't join in it.
const LEAST_JOINED_LOG_ODDS: i32 = -UNIT;
/// Lifts a move above any score of the network's.
const CHOSEN_BEFORE: i32 = 1 << 25;

/// One thread's search. `LANES` is any number from the width up that fits `R`.
pub(crate) struct Prover<'a, R, const LANES: usize> {
    context: Context<'a, R>,
    /// Told of each batch of nodes. `false` stops the search.
    carry_on: &'a mut dyn FnMut(u64) -> bool,
    nodes: u64,
    /// The part of `nodes` that went on looking ahead.
    looked_at: u64,
    recent: RecentProofs<R>,
    /// The question at each node from the root down, kept only when threads share.
    path: Vec<(Key, u8, i32)>,
    /// While unwinding, the place on the path whose question another thread has answered.
    answered: Option<usize>,
}

/// The moves of a big proof, with the key and the network's estimate of each that is open.
struct Expansion<'a, R, const LANES: usize> {
    moves: Moves<'a, R, LANES>,
    keys: [Key; LANES],
    estimates: [MoveEstimate; LANES],
}

impl<'a, R: ByteRow, const LANES: usize> Prover<'a, R, LANES> {
    /// Wide boards have more transpositions, so the hash repays a smaller proof there.
    const MOST_SMALL_LOG_NODES: i32 = if LANES > 8 { 3 * UNIT } else { LEAST_BIG_LOG_NODES };

    pub(crate) fn new(context: Context<'a, R>, carry_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self {
            context,
            carry_on,
            nodes: 0,
            looked_at: 0,
            recent: RecentProofs::new(),
            path: Vec::new(),
            answered: None,
        }
    }

    pub(crate) fn ruleset(&self) -> Ruleset {
        self.context.ruleset
    }

    /// The nodes that its caller has not been told of.
    pub(crate) fn unreported_nodes(&self) -> u64 {
        self.nodes % POLL_INTERVAL
    }

    /// A bound on the mover's share: a least value if it is `need` or more, and otherwise a greatest.
    pub(crate) fn test(&mut self, board: PackedBoard<R>, need: i32) -> Result<i32, Stopped> {
        let node = Node::new(board, self.ruleset());
        match self.context.exact_share::<LANES>(&node) {
            Some(share) => Ok(share),
            None => self.prove(&node, self.context.key::<LANES>(&node), need),
        }
    }

    /// What is known of the mover's share with no search.
    pub(crate) fn bounds(&self, board: PackedBoard<R>) -> [i32; 2] {
        let node = Node::new(board, self.ruleset());
        match self.context.exact_share::<LANES>(&node) {
            Some(share) => [share; 2],
            None => self.context.hash.get(self.context.key::<LANES>(&node)).bounds(node.pot).into(),
        }
    }

    #[inline(always)]
    fn prove(&mut self, node: &Node<R>, key: Key, need: i32) -> Result<i32, Stopped> {
        let known = self.context.hash.get(key);
        if let Some(bound) = known.answer(node.pot, need) {
            return Ok(bound);
        }
        self.visit(node, key, need, known)
    }

    /// Searches a node and records the result.
    fn visit(&mut self, node: &Node<R>, key: Key, need: i32, known: Entry) -> Result<i32, Stopped> {
        let Context { hash, shared, .. } = self.context;
        let nodes_before = self.nodes;
        self.count_node()?;

        let result = self.search_afresh(node, key, need, known);

        let nodes = self.nodes - nodes_before;
        match result {
            Ok(best) => hash.record(key, Entry::of_test(node.pot, need, best.value(), Some(best.lane()), nodes)),
            Err(Stopped) => hash.set_busy(key, false),
        }

        if shared && result.is_err() && self.answered.take_if(|&mut place| place == self.path.len()).is_some() {
            return self.prove(node, key, need);
        }
        result.map(RatedMove::value)
    }

    /// The best of the moves that it had to try, whatever the hash says of `node` itself.
    fn search_afresh(&mut self, node: &Node<R>, key: Key, need: i32, known: Entry) -> Result<RatedMove, Stopped> {
        self.context.cpu.run(
            #[inline(always)]
            move |cpu| self.expand(cpu, node, key, need, known),
        )
    }

    /// Tries all that is cheap on every move before searching any.
    #[inline(always)]
    fn expand(&mut self, cpu: Cpu, node: &Node<R>, key: Key, need: i32, known: Entry) -> Result<RatedMove, Stopped> {
        let Context { hash, shared, .. } = self.context;
        let mut choice =
            Expansion { moves: Moves::new(), keys: [Key::NONE; _], estimates: [MoveEstimate::default(); _] };
        let Expansion { moves, keys, estimates } = &mut choice;
        moves.make(&self.context, node, need);
        for lane in lanes(moves.open) {
            keys[lane] = self.context.key::<LANES>(&moves.branches[lane].node);
            hash.prefetch(keys[lane]);
        }
        // The network works while the memory is on its way.
        for lane in lanes(moves.open) {
            estimates[lane] = self.context.estimate::<LANES>(cpu, &moves.branches[lane], need);
        }

        let mut best = moves.settled(need);
        for lane in lanes(moves.open) {
            let Branch { node, edge, .. } = &moves.branches[lane];
            if let Some(bound) = hash.get(keys[lane]).answer(node.pot, edge.need_after(need)) {
                best.raise(edge.worth(bound), lane);
                moves.open &= !(1 << lane);
            }
        }
        if (best.value() >= need) | (moves.open == 0) {
            return Ok(best);
        }

        if shared {
            hash.set_busy(key, true);
            self.path.push((key, node.pot, need));
        }
        let queue = self.order(&choice, key, need, known.lane());
        let result = queue.and_then(|queue| self.search(&choice, queue, need, best));
        if shared {
            self.path.pop();
        }
        result
    }

    /// Each open move's promise. A move that was `chosen` before comes first again.
    #[inline(always)]
    fn order(
        &mut self,
        Expansion { moves, estimates, .. }: &Expansion<R, LANES>,
        key: Key,
        need: i32,
        chosen: Option<usize>,
    ) -> Result<[RatedMove; LANES], Stopped> {
        let mut queue = [RatedMove::NONE; LANES];
        for lane in lanes(moves.open) {
            queue[lane] =
                RatedMove::new(estimates[lane].promise() + CHOSEN_BEFORE * i32::from(chosen == Some(lane)), lane);
        }
        let favourite = RatedMove::of(queue).lane();
        if let Some(budget) = look_ahead::budget(estimates[favourite], &queue).filter(|_| chosen != Some(favourite)) {
            queue = self.look_ahead(moves, estimates, need, budget)?;
            self.context.hash.note_choice(key, RatedMove::of(queue).lane());
        }
        Ok(queue)
    }

    /// Searches the moves in order until one is enough. When threads share, all join in the first if it is likely to be
    /// the only one needed, and otherwise each puts off the moves that another has begun.
    #[inline(always)]
    fn search(
        &mut self,
        Expansion { moves, keys, estimates }: &Expansion<R, LANES>,
        mut queue: [RatedMove; LANES],
        need: i32,
        mut best: RatedMove,
    ) -> Result<RatedMove, Stopped> {
        const PUT_OFF: i32 = -(1 << 26);

        let Context { hash, shared, .. } = self.context;
        let mut may_put_off = estimates[RatedMove::of(queue).lane()].log_odds < LEAST_JOINED_LOG_ODDS;
        loop {
            let next = RatedMove::of(queue);
            if next == RatedMove::NONE {
                return Ok(best);
            }
            let lane = next.lane();
            let (branch @ Branch { node, edge, .. }, key) = (&moves.branches[lane], keys[lane]);
            let (known, need_after) = (hash.get(key), edge.need_after(need));
            if shared && may_put_off && known.is_busy() && next.value() != PUT_OFF {
                queue[lane] = RatedMove::new(PUT_OFF, lane);
                continue;
            }
            may_put_off = true;
            queue[lane] = RatedMove::NONE;
            let share = match known.answer(node.pot, need_after) {
                Some(bound) => bound,
                None if estimates[lane].log_cost() < Self::MOST_SMALL_LOG_NODES => {
                    self.visit_small(branch, key, need, estimates[lane])?
                }
                None => self.visit(node, key, need_after, known)?,
            };
            best.raise(edge.worth(share), lane);
            if best.value() >= need {
                return Ok(best);
            }
        }
    }

    /// Searches a move whose proof looks small, and records the result.
    #[inline(always)]
    fn visit_small(&mut self, branch: &Branch<R>, key: Key, need: i32, estimate: MoveEstimate) -> Result<i32, Stopped> {
        let Context { hash, shared, .. } = self.context;
        let nodes_before = self.nodes;
        if shared {
            hash.set_busy(key, true);
        }
        let share = self.prove_small(branch, need, estimate).inspect_err(|_| hash.set_busy(key, false))?;
        let (need, nodes) = (branch.edge.need_after(need), self.nodes - nodes_before);
        hash.record(key, Entry::of_test(branch.node.pot, need, share, None, nodes));
        Ok(share)
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        if !(self.carry_on)(POLL_INTERVAL) {
            return Err(Stopped);
        }
        let hash = self.context.hash;
        self.answered = self.path.iter().position(|&(key, pot, need)| hash.get(key).answer(pot, need).is_some());
        if self.answered.is_some() { Err(Stopped) } else { Ok(()) }
    }
}
