use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sower_rules::{Game, Pit};

use super::order::{Picker, plain_merit};
use super::variation::Variations;
use super::{INFINITY, Tree, Value, Window};
use crate::board::{Board, Child, Path, Ruleset};
use crate::evaluation::Evaluator;
use crate::report::STONE;
use crate::table::{Bound, Entry, Estimates};
use crate::watch::{Halt, Watch};

const MAX_DEPTH: u32 = 120;
const MAX_PLY: usize = 250;

/// A thread's part in a search. The helpers only fill the table that all share, and pass on their node counts.
#[derive(Clone, Copy)]
pub(crate) enum Role<'a> {
    Leader { helped: &'a AtomicU64 },
    Helper { helped: &'a AtomicU64, told: u64 },
}

/// The search that plays at full strength. Its scores are estimates.
pub(crate) struct Selective<'a, 'w, G: Ruleset> {
    rules: G,
    evaluator: Evaluator,
    root: Board<G::Row>,
    path: Path<G>,
    variations: Variations,
    table: &'a Estimates,
    role: Role<'a>,
    watch: &'a mut Watch<'w>,
}

impl<'a, 'w, G: Ruleset> Selective<'a, 'w, G> {
    pub(crate) fn new(rules: G, game: &Game, table: &'a Estimates, role: Role<'a>, watch: &'a mut Watch<'w>) -> Self {
        let (root, path) = (Board::new(game.position()), Path::new(game, MAX_PLY));
        let evaluator = Evaluator::new(game.position().width());
        Self { rules, evaluator, root, path, variations: Variations::new(), table, role, watch }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        match &mut self.role {
            Role::Leader { helped } => {
                self.watch.count(helped.swap(0, Relaxed));
                self.table.make_room(self.watch.nodes());
            }
            Role::Helper { helped, told } => {
                helped.fetch_add(self.watch.nodes() - *told, Relaxed);
                *told = self.watch.nodes();
            }
        }
        self.watch.poll()
    }

    /// The score of `child` for the side that moved into it.
    #[inline]
    fn descend(&mut self, child: &Child<G::Row>, depth: i32, ply: usize, window: Window) -> Result<i32, Halt> {
        if self.watch.count(1) {
            self.poll()?;
        }
        self.variations.clear(ply);
        let board = &child.board;
        let score = if self.rules.is_over(board) {
            board.lead * STONE
        } else if let Some(margin) = self.path.enter(board, ply) {
            margin * STONE
        } else if depth <= 0 || ply == MAX_PLY {
            board.lead * STONE + self.evaluator.evaluate::<G>(board)
        } else {
            self.node(board, depth, ply, window.for_child(child))?
        };
        Ok(child.for_parent(score))
    }

    fn node(&mut self, board: &Board<G::Row>, depth: i32, ply: usize, window: Window) -> Result<i32, Halt> {
        let hash = board.hash(board.lead);
        let known = self.table.probe(hash);
        if let Some(entry) = known
            && window.is_null()
            && entry.depth >= depth
            && entry.settles(window)
        {
            return Ok(entry.score);
        }

        let rules = self.rules;
        let mut picker = Picker::new(rules.moves(board), known.map(|entry| entry.pit));
        let (mut best, mut best_pit) = (-INFINITY, 0);
        let mut alpha = window.alpha;
        while let Some(pit) = picker.next(|pit| plain_merit(board, &rules.play(board, pit))) {
            let child = rules.play(board, pit);
            if depth > 1 {
                self.table.prefetch(child.board.hash(child.board.lead));
            }
            let open = Window { alpha, ..window };
            let first_try = if best == -INFINITY { open } else { Window::above(alpha) };
            let mut score = self.descend(&child, depth - 1, ply + 1, first_try)?;
            if first_try != open && score > alpha && score < window.beta {
                score = self.descend(&child, depth - 1, ply + 1, open)?;
            }
            if score > best {
                (best, best_pit) = (score, pit);
            }
            if score >= window.beta {
                break;
            }
            if score > alpha {
                alpha = score;
                self.variations.extend(ply, pit);
            }
        }
        let bound = Bound::of(best, window);
        self.table.store(hash, Entry { score: best, bound, proven: false, depth, pit: best_pit });
        Ok(best)
    }
}

impl<'w, G: Ruleset> Tree<'w> for Selective<'_, 'w, G> {
    const ASPIRATION: i32 = STONE;
    const KEEPS_PARTIAL_ITERATIONS: bool = true;

    fn search(&mut self, pit: Pit, _: usize, depth: u32, window: Window) -> Result<Value, Halt> {
        let score = self.descend(&self.rules.play(&self.root, pit.index()), depth as i32 - 1, 1, window)?;
        Ok(Value { score, proven: false })
    }

    fn continuation(&self) -> impl Iterator<Item = Pit> {
        self.variations.after_root()
    }

    fn next_depth(&self, depth: u32) -> Option<u32> {
        (depth < MAX_DEPTH).then_some(depth + 1)
    }

    fn centistones(&self, score: i32) -> i32 {
        score
    }

    fn watch(&mut self) -> &mut Watch<'w> {
        self.watch
    }
}
