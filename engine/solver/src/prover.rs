//! The null-window search: can the mover take `need` of the stones in play?

use std::hint::select_unpredictable as select;
use std::sync::Arc;

use crate::board::{Board, Sowings};
use crate::guide::{Guide, Question};
use crate::hash::{Entry, HashTable, Key};
use crate::rank::Ranking;
use crate::row::{Row, lanes};
use crate::table::{Cell, Layer};
use crate::vector::Cpu;

/// Nodes between looks at the clock and at the other threads.
const POLL_INTERVAL: u64 = 256;
/// Lifts a move above any score of the guide's.
const PROVEN_BEFORE: i32 = 1 << 25;

/// All that the threads of a search share.
pub(crate) struct Knowledge<'a, R> {
    pub(crate) cpu: Cpu,
    pub(crate) sowings: &'a Sowings<R>,
    pub(crate) ranking: &'a Ranking,
    pub(crate) guide: &'a Guide,
    /// A layer for each number of stones, from none up.
    pub(crate) layers: &'a [Arc<Layer>],
    pub(crate) hash: &'a HashTable,
    /// Whether other threads are at work on the same question.
    pub(crate) shared: bool,
}

/// Sees a search from outside.
pub(crate) trait Watcher {
    /// Told of each batch of nodes. `false` interrupts the search.
    fn carry_on(&mut self, nodes: u64) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interrupted;

#[derive(Clone, Copy, Default)]
struct Node<R> {
    board: Board<R>,
    key: Key,
    stones: u8,
}

/// A move, and how a share after it becomes a share before it.
#[derive(Clone, Copy, Default)]
struct Edge {
    lane: u8,
    again: bool,
    /// The gain after a free turn, and otherwise all the stones.
    base: u8,
}

impl Edge {
    #[inline]
    fn share_before(self, after: i32) -> i32 {
        i32::from(self.base) + select(self.again, after, -after)
    }

    /// The question to ask after the move. If the turn passes, its answer is wanted to be no.
    #[inline]
    fn need_after(self, need: i32) -> i32 {
        select(self.again, need - i32::from(self.base), i32::from(self.base) - need + 1)
    }
}

/// A move that is left to search.
#[derive(Clone, Copy, Default)]
struct Branch<R> {
    node: Node<R>,
    edge: Edge,
}

/// The best bound so far and its move, packed so that `max` keeps both.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Best(i32);

impl Best {
    #[inline]
    fn new(value: i32, index: usize) -> Self {
        Self(value << 4 | (15 - index as i32))
    }

    #[inline]
    fn value(self) -> i32 {
        self.0 >> 4
    }

    #[inline]
    fn index(self) -> usize {
        (15 - (self.0 & 15)) as usize
    }
}

/// One thread's search. `LANES` is any number from the width up that fits `R`.
pub(crate) struct Prover<'a, R, W, const LANES: usize> {
    knowledge: Knowledge<'a, R>,
    watcher: W,
    nodes: u64,
    /// The question at each node from the root down, kept only when threads share.
    path: Vec<(Key, u8, i32)>,
    /// While unwinding, the place on the path whose question another thread has answered.
    answered: Option<usize>,
}

impl<'a, R: Row, W: Watcher, const LANES: usize> Prover<'a, R, W, LANES> {
    pub(crate) fn new(knowledge: Knowledge<'a, R>, watcher: W) -> Self {
        Self { knowledge, watcher, nodes: 0, path: Vec::new(), answered: None }
    }

    /// The nodes that the watcher has not been told of.
    pub(crate) fn unreported_nodes(&self) -> u64 {
        self.nodes % POLL_INTERVAL
    }

    /// A bound on the mover's share: a least value if it is `need` or more, and otherwise a greatest.
    pub(crate) fn test(&mut self, board: Board<R>, need: i32) -> Result<i32, Interrupted> {
        let (node, cell) = self.locate(board);
        match cell {
            Some(cell) => Ok(cell.share().into()),
            None if board.mover == R::default() => Ok(0),
            None if board.waiter == R::default() => Ok(node.stones.into()),
            None => self.prove(&node, need, self.knowledge.hash.get(node.key)),
        }
    }

    /// What is known of the mover's share with no search.
    pub(crate) fn bounds(&self, board: Board<R>) -> (i32, i32) {
        match self.locate(board) {
            (_, Some(cell)) => (cell.share().into(), cell.share().into()),
            (node, None) => {
                let known = self.knowledge.hash.get(node.key);
                (known.secured(), i32::from(node.stones) - known.conceded())
            }
        }
    }

    /// A position's place in the tables or, above them, its key.
    #[inline(always)]
    fn locate(&self, board: Board<R>) -> (Node<R>, Option<Cell<'a>>) {
        let Knowledge { ranking, layers, .. } = self.knowledge;
        let (mover, waiter) = (ranking.rank::<R, LANES>(board.mover), ranking.rank::<R, LANES>(board.waiter));
        let stones = mover.stones + waiter.stones;
        if let Some(layer) = layers.get(usize::from(stones)) {
            return (Node { board, key: Key::default(), stones }, Some(layer.cell(mover, waiter)));
        }
        (Node { board, key: Key::new(ranking.serial(mover), ranking.serial(waiter), stones), stones }, None)
    }

    #[inline(always)]
    fn prove(&mut self, node: &Node<R>, need: i32, known: Entry) -> Result<i32, Interrupted> {
        if let Some(bound) = answer(known, node.stones, need) {
            return Ok(bound);
        }
        self.knowledge.cpu.run(
            #[inline(always)]
            move |cpu| self.visit(cpu, node, need, known),
        )
    }

    /// Searches a node and records the result.
    #[inline(always)]
    fn visit(&mut self, cpu: Cpu, node: &Node<R>, need: i32, known: Entry) -> Result<i32, Interrupted> {
        let Knowledge { hash, shared, .. } = self.knowledge;
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.poll()?;
        }

        let result = self.expand(cpu, node, need, known);

        let nodes = self.nodes - nodes_before;
        let news = match result {
            Ok(best) if best.value() >= need => Entry::new(best.value(), 0, best.index(), nodes),
            Ok(best) => Entry::new(0, i32::from(node.stones) - best.value(), 0, nodes),
            Err(Interrupted) => Entry::default(),
        };
        hash.record(node.key, news);

        if shared && result.is_err() && self.answered.take_if(|&mut place| place == self.path.len()).is_some() {
            return self.prove(node, need, hash.get(node.key));
        }
        result.map(Best::value)
    }

    /// Tries all that is cheap on every move before searching any, since the search waits mostly on memory.
    #[inline(always)]
    fn expand(&mut self, cpu: Cpu, node: &Node<R>, need: i32, known: Entry) -> Result<Best, Interrupted> {
        let Knowledge { sowings, guide, layers, hash, .. } = self.knowledge;
        let mut best = Best::default();

        // Make each move, and start to fetch what is known about it.
        let mut branches = [Branch::default(); LANES];
        let mut leaves = [(Cell::ZERO, Edge::default()); LANES];
        let (mut branch_count, mut leaf_count) = (0, 0);
        for lane in lanes(node.board.mover.filled()) {
            let sown = sowings.play(node.board, lane);
            let edge = Edge { lane: lane as u8, again: sown.again, base: select(sown.again, sown.gain, node.stones) };
            match self.locate(sown.board) {
                (_, Some(cell)) => {
                    cell.prefetch();
                    leaves[leaf_count] = (cell, edge);
                    leaf_count += 1;
                }
                (child, None) if (child.board.mover == R::default()) | (child.board.waiter == R::default()) => {
                    let share = if child.board.mover == R::default() { 0 } else { child.stones };
                    best = best.max(Best::new(edge.share_before(share.into()), lane));
                }
                (child, None) => {
                    hash.prefetch(child.key);
                    branches[branch_count] = Branch { node: child, edge };
                    branch_count += 1;
                }
            }
        }

        // Order the moves while the memory is on its way.
        let mut queue = [Best(i32::MIN); LANES];
        let reach = layers.len() as i32 - 1;
        let proven_lane = if known.secured() > 0 { known.lane() } else { LANES };
        for (index, Branch { node: child, edge }) in branches[..branch_count].iter().enumerate() {
            let question = Question { board: child.board, stones: child.stones, need: edge.need_after(need), reach };
            let score =
                if branch_count > 1 { guide.forecast::<R, LANES>(cpu, question, edge.again).promise() } else { 0 };
            queue[index] = Best::new(score + PROVEN_BEFORE * i32::from(usize::from(edge.lane) == proven_lane), index);
        }

        // See whether the tables or the hash settle it.
        for &(cell, edge) in &leaves[..leaf_count] {
            best = best.max(Best::new(edge.share_before(cell.share().into()), edge.lane.into()));
        }
        for Branch { node: child, edge } in &branches[..branch_count] {
            let known = hash.get(child.key);
            let surest = select(edge.again, known.secured(), i32::from(child.stones) - known.conceded());
            best = best.max(Best::new(edge.share_before(surest), edge.lane.into()));
        }
        if best.value() >= need {
            return Ok(best);
        }

        if self.knowledge.shared {
            hash.mark_busy(node.key);
            self.path.push((node.key, node.stones, need));
            let result = self.search::<true>(&branches, queue, need, best);
            self.path.pop();
            result
        } else {
            self.search::<false>(&branches, queue, need, best)
        }
    }

    /// Searches the branches in order until one is enough. When threads share, all join in the first, which is likely
    /// to be the only one needed, and then each puts off those that another has begun.
    #[inline(always)]
    fn search<const SHARED: bool>(
        &mut self,
        branches: &[Branch<R>; LANES],
        mut queue: [Best; LANES],
        need: i32,
        mut best: Best,
    ) -> Result<Best, Interrupted> {
        const DONE: Best = Best(i32::MIN);
        const PUT_OFF: i32 = -(1 << 26);

        let mut may_put_off = false;
        loop {
            let next = queue.into_iter().fold(DONE, Best::max);
            if next == DONE {
                return Ok(best);
            }
            let Branch { node: child, edge } = &branches[next.index()];
            let known = self.knowledge.hash.get(child.key);
            if SHARED && may_put_off && known.is_busy() && next.value() != PUT_OFF {
                queue[next.index()] = Best::new(PUT_OFF, next.index());
                continue;
            }
            may_put_off = true;
            queue[next.index()] = DONE;
            let bound = self.prove(child, edge.need_after(need), known)?;
            best = best.max(Best::new(edge.share_before(bound), edge.lane.into()));
            if best.value() >= need {
                return Ok(best);
            }
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Interrupted> {
        if !self.watcher.carry_on(POLL_INTERVAL) {
            return Err(Interrupted);
        }
        let hash = self.knowledge.hash;
        self.answered = self.path.iter().position(|&(key, stones, need)| answer(hash.get(key), stones, need).is_some());
        if self.answered.is_some() { Err(Interrupted) } else { Ok(()) }
    }
}

/// The bound that an entry gives, if it settles the question.
#[inline]
fn answer(known: Entry, stones: u8, need: i32) -> Option<i32> {
    let (least, most) = (known.secured(), i32::from(stones) - known.conceded());
    ((least >= need) | (most < need)).then(|| select(least >= need, least, most))
}
