//! The null-window search: can the mover take `need` of the pot?
//!
//! It fails soft. A result of `need` or more is a lower bound on the mover's share, since some move has been shown to
//! secure it. A smaller one is an upper bound, since every move has been shown to give no more. Each bound rests only
//! on finished games, the tablebase and bounds proven before: the network chooses the order, and prunes nothing.

mod context;
mod look_ahead;
mod script;

pub(crate) use context::Context;
use context::{Best, Branch, Node};
pub(crate) use script::Fact;

use crate::Ruleset;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::ordering::MoveEstimate;
use crate::row::Row;
use crate::transposition::{Entry, Key};

/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 256;
/// So near the tablebases, a search is over before another thread could join it or keep away.
const UNSHARED_LAYERS: usize = 3;
/// Lifts a move above any score of the network's.
const CHOSEN_BEFORE: i32 = 1 << 25;

/// A search met a limit, or was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// One thread's search. `LANES` is any number from the width up that fits `R`.
pub(crate) struct Prover<'a, R, const LANES: usize> {
    context: Context<'a, R>,
    /// Told of each batch of nodes. `false` stops the search.
    carry_on: &'a mut dyn FnMut(u64) -> bool,
    nodes: u64,
    /// The question at each node from the root down, kept only when threads share.
    path: Vec<(Key, u8, i32)>,
    /// While unwinding, the place on the path whose question another thread has answered.
    answered: Option<usize>,
}

impl<'a, R: Row, const LANES: usize> Prover<'a, R, LANES> {
    pub(crate) fn new(context: Context<'a, R>, carry_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { context, carry_on, nodes: 0, path: Vec::new(), answered: None }
    }

    pub(crate) fn ruleset(&self) -> Ruleset {
        self.context.ruleset
    }

    /// The nodes that its caller has not been told of.
    pub(crate) fn unreported_nodes(&self) -> u64 {
        self.nodes % POLL_INTERVAL
    }

    /// A bound on the mover's share: a least value if it is `need` or more, and otherwise a greatest.
    pub(crate) fn test(&mut self, board: Board<R>, need: i32) -> Result<i32, Stopped> {
        let (node, cell) = self.context.locate::<LANES>(board);
        match cell.map(|cell| cell.share().into()).or(node.final_share(self.ruleset())) {
            Some(share) => Ok(share),
            None => self.prove(&node, need, self.context.hash.get(node.key)),
        }
    }

    /// What is known of the mover's share with no search.
    pub(crate) fn bounds(&self, board: Board<R>) -> [i32; 2] {
        match self.context.locate::<LANES>(board) {
            (_, Some(cell)) => [cell.share().into(); 2],
            (node, None) => self.context.hash.get(node.key).bounds(node.pot).into(),
        }
    }

    #[inline(always)]
    fn prove(&mut self, node: &Node<R>, need: i32, known: Entry) -> Result<i32, Stopped> {
        if let Some(bound) = known.answer(node.pot, need) {
            return Ok(bound);
        }
        self.context.cpu.run(
            #[inline(always)]
            move |cpu| self.visit(cpu, node, need, known),
        )
    }

    /// The best of the moves that it had to try, whatever the hash says of `node` itself.
    fn search_afresh(&mut self, node: &Node<R>, need: i32, known: Entry) -> Result<Best, Stopped> {
        self.context.cpu.run(
            #[inline(always)]
            move |cpu| self.expand(cpu, node, need, known),
        )
    }

    /// Searches a node and records the result.
    #[inline(always)]
    fn visit(&mut self, cpu: Cpu, node: &Node<R>, need: i32, known: Entry) -> Result<i32, Stopped> {
        let Context { hash, shared, .. } = self.context;
        let nodes_before = self.nodes;
        self.count_node()?;

        let result = self.expand(cpu, node, need, known);

        let nodes = self.nodes - nodes_before;
        let news = |best: Best| match best.value() {
            share if share >= need => Entry::new(share, 0, Some(best.index()), nodes),
            share => Entry::new(0, i32::from(node.pot) - share, None, nodes),
        };
        match result {
            Ok(best) => hash.record(node.key, news(best)),
            Err(Stopped) => hash.set_busy(node.key, false),
        }

        if shared && result.is_err() && self.answered.take_if(|&mut place| place == self.path.len()).is_some() {
            return self.prove(node, need, hash.get(node.key));
        }
        result.map(Best::value)
    }

    /// Tries all that is cheap on every move before searching any, since the search waits mostly on memory.
    #[inline(always)]
    fn expand(&mut self, cpu: Cpu, node: &Node<R>, need: i32, known: Entry) -> Result<Best, Stopped> {
        let Context { network, layers, hash, shared, .. } = self.context;
        let moves = self.context.moves::<LANES>(node, need);
        let branches = moves.branches();

        // Order the moves while the memory is on its way.
        let (mut queue, mut estimates) = ([Best::NONE; LANES], [MoveEstimate::default(); LANES]);
        let chosen_lane = known.lane();
        for (index, branch) in branches.iter().enumerate() {
            if branches.len() > 1 {
                let question = self.context.question(branch, need);
                estimates[index] = network.estimate_move::<R, LANES>(cpu, question, branch.edge.again);
            }
            let is_chosen = chosen_lane == Some(branch.edge.lane.into());
            queue[index] = Best::new(estimates[index].promise() + CHOSEN_BEFORE * i32::from(is_chosen), index);
        }

        let best = moves.secured(hash);
        if (best.value() >= need) | branches.is_empty() {
            return Ok(best);
        }

        let budget = look_ahead::budget(estimates[first(queue).index()], &queue).filter(|_| chosen_lane.is_none());
        let mut order = |prover: &mut Self| {
            if let Some(budget) = budget {
                queue = prover.look_ahead(branches, need, budget)?;
                hash.note_choice(node.key, branches[first(queue).index()].edge.lane.into());
            }
            Ok(queue)
        };
        if shared && usize::from(node.stones) >= layers.len() + UNSHARED_LAYERS {
            hash.set_busy(node.key, true);
            self.path.push((node.key, node.pot, need));
            let result = order(self).and_then(|queue| self.search::<true>(branches, queue, need, best));
            self.path.pop();
            result
        } else {
            let queue = order(self)?;
            self.search::<false>(branches, queue, need, best)
        }
    }

    /// Searches the branches in order until one is enough. When threads share, all join in the first, which is likely
    /// to be the only one needed, and then each puts off those that another has begun.
    #[inline(always)]
    fn search<const SHARED: bool>(
        &mut self,
        branches: &[Branch<R>],
        mut queue: [Best; LANES],
        need: i32,
        mut best: Best,
    ) -> Result<Best, Stopped> {
        const PUT_OFF: i32 = -(1 << 26);

        let mut may_put_off = false;
        loop {
            let next = first(queue);
            if next == Best::NONE {
                return Ok(best);
            }
            let Branch { node: child, edge, .. } = &branches[next.index()];
            let known = self.context.hash.get(child.key);
            if SHARED && may_put_off && known.is_busy() && next.value() != PUT_OFF {
                queue[next.index()] = Best::new(PUT_OFF, next.index());
                continue;
            }
            may_put_off = true;
            queue[next.index()] = Best::NONE;
            let bound = self.prove(child, edge.need_after(need), known)?;
            best = best.max(edge.worth(bound));
            if best.value() >= need {
                return Ok(best);
            }
        }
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

#[inline(always)]
fn first<const LANES: usize>(queue: [Best; LANES]) -> Best {
    queue.into_iter().fold(Best::NONE, Best::max)
}
