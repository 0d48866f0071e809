use std::array;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use sower_rules::{Game, MAX_PITS, Move, PieStage, Pit};
use sower_solver::Stopped;

use super::history::{Handful, HistoryHeuristic};
use super::move_ordering::MovePicker;
use super::principal_variation::PrincipalVariations;
use super::root::Root;
use super::{TreeSearch, Tuning};
use crate::alpha_beta::{INFINITY, PLY, Value, Window};
use crate::board::{Board, Child, PackedRow, PackedRules, Path, Pits};
use crate::endings::Probe;
use crate::evaluation::{Evaluation, NAT, Network, Neurons};
use crate::report::STONE;
use crate::time_manager::TimeManager;
use crate::transposition::{Bound, Entry, SelectiveTable};

const MAX_DEPTH: u32 = 120;
const MAX_PLY: usize = 250;
/// Added to the score once our store holds more than half the stones. No estimate of a margin comes near half of it.
const SURE_WIN: i32 = 400_000;

#[inline]
fn is_sure(score: i32) -> bool {
    score.abs() > SURE_WIN / 2
}

/// How to judge positions, and how hard to prune.
#[derive(Clone, Copy)]
pub(crate) struct SearchStyle<'a, T> {
    pub(crate) network: &'a Network,
    pub(crate) probe: Probe<'a>,
    pub(crate) tuning: T,
    /// A line that puts more than half the stones in our store outranks any that is only estimated to win by more.
    pub(crate) prefers_sure_win: bool,
}

/// A thread's part in a search. The helpers only fill the table that all share, and pass on their node counts.
#[derive(Clone, Copy)]
pub(crate) enum ThreadRole<'a> {
    Main { helped: &'a AtomicU64 },
    Helper { helped: &'a AtomicU64, reported: u64 },
}

/// Where in the tree a position stands.
#[derive(Clone, Copy)]
struct Location {
    ply: u32,
    /// The side to move is the one at the root.
    is_ours: bool,
}

impl Location {
    const ROOT: Self = Self { ply: 0, is_ours: true };

    #[inline]
    fn of<R>(self, child: &Child<R>) -> Self {
        Self { ply: self.ply + 1, is_ours: self.is_ours == child.again }
    }

    #[inline]
    fn handful<R: PackedRow>(self, board: &Board<R>, pit: usize) -> Handful {
        Handful { is_ours: self.is_ours, pit, stones: board.mover.get(pit) }
    }
}

/// For each legal move, how much less likely it is to be best than the likeliest, in log-odds.
type Gaps = [i32; MAX_PITS];

/// The search that plays at full strength: the less likely a move, the less deep it goes. Its scores are estimates.
pub(crate) struct Selective<'a, 'w, G: PackedRules, T> {
    rules: G,
    style: SearchStyle<'a, T>,
    root: Root<G>,
    root_gaps: Gaps,
    path: Path<G>,
    variations: PrincipalVariations,
    history: HistoryHeuristic,
    neurons: Neurons,
    table: &'a SelectiveTable,
    role: ThreadRole<'a>,
    timer: &'a mut TimeManager<'w>,
}

impl<'a, 'w, G: PackedRules, T: Copy + Deref<Target = Tuning>> Selective<'a, 'w, G, T> {
    pub(crate) fn new(
        rules: G,
        style: SearchStyle<'a, T>,
        game: &Game,
        table: &'a SelectiveTable,
        role: ThreadRole<'a>,
        timer: &'a mut TimeManager<'w>,
    ) -> Self {
        let (root, position) = (Root::new(game.position()), game.position());
        let board = root.board;
        // The side that may be swapped out wants an even game, and not a win.
        let can_seek_win = !board.is_decided() && position.pie_stage() != PieStage::Cutting;
        let mut tree = Self {
            rules,
            style: SearchStyle { prefers_sure_win: style.prefers_sure_win && can_seek_win, ..style },
            root,
            root_gaps: [0; MAX_PITS],
            path: Path::new(game, MAX_PLY),
            variations: PrincipalVariations::new(),
            history: HistoryHeuristic::new(),
            neurons: Neurons::new(),
            table,
            role,
            timer,
        };
        tree.evaluate(&board);
        tree.root_gaps = tree.gaps(&board, Location::ROOT);
        tree
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        match &mut self.role {
            ThreadRole::Main { helped } => {
                self.timer.count(helped.swap(0, Relaxed));
                self.table.make_room(self.timer.nodes());
            }
            ThreadRole::Helper { helped, reported } => {
                helped.fetch_add(self.timer.nodes() - *reported, Relaxed);
                *reported = self.timer.nodes();
            }
        }
        self.timer.poll()
    }

    /// The score of `child` for the side that moved into it from `parent`.
    fn descend(&mut self, child: &Child<G::Row>, depth: i32, parent: Location, window: Window) -> Result<i32, Stopped> {
        if self.timer.count(1) {
            self.poll()?;
        }
        let (board, location) = (&child.board, parent.of(child));
        let ply = location.ply as usize;
        self.variations.clear(ply);
        let score = if self.rules.is_over(board) {
            self.banked(board.lead, board.in_play, location)
        } else if let Some(margin) = self.path.enter(board, ply) {
            self.banked(margin, 0, location)
        } else if let Some(score) = self.score_by_tablebase(board, location) {
            score
        } else if depth <= 0 || ply == MAX_PLY {
            self.banked(board.lead, board.in_play, location) + self.evaluate(board).to_come
        } else {
            self.node(board, depth, location, window.for_child(child))?
        };
        Ok(child.for_parent(score))
    }

    fn node(&mut self, board: &Board<G::Row>, depth: i32, location: Location, window: Window) -> Result<i32, Stopped> {
        let hash = self.hash(board, location);
        // The entry arrives from memory while the network runs.
        self.table.prefetch(hash);
        let evaluation = self.evaluate(board);
        let guess = self.banked(board.lead, board.in_play, location) + evaluation.to_come;
        let known = self.table.probe(hash);
        let tuning = self.style.tuning;
        let surplus = guess - window.alpha;
        let mut discount = 0;
        if window.is_null() {
            // A sure win holds at any depth.
            let is_enough = |entry: &Entry| entry.depth >= depth || is_sure(entry.score) && !is_sure(window.alpha);
            if let Some(entry) = known.filter(|entry| entry.settles(window) && is_enough(entry))
                && self.path.shares_estimates(board, location.ply as usize)
            {
                return Ok(entry.score);
            }
            let is_disputed =
                known.is_some_and(|entry| entry.settles(window) && (entry.score > window.alpha) != (surplus > 0));
            // Futility pruning. It is skipped if a shallower entry contradicts the evaluation, and if the window is
            // about a sure win, which the evaluation knows nothing of.
            if !is_disputed && !is_sure(surplus) {
                if tuning.is_futile(surplus, evaluation.uncertainty, depth) {
                    return Ok(guess);
                }
                discount = tuning.discount(surplus, evaluation.uncertainty, known.is_none());
            }
        }

        let gaps = self.gaps(board, location);
        let shared_reduction = tuning.reduction_for_shortfall(-surplus, evaluation.uncertainty);
        let mut picker = MovePicker::new(self.rules.moves(board), known.map(|entry| entry.pit));
        let (mut best, mut best_pit, mut alpha) = (-INFINITY, 0, window.alpha);
        let (mut nth, mut tried) = (0, 0);
        while let Some(pit) = picker.next(|pit| -gaps[pit]) {
            let child = self.rules.play(board, pit);
            let (full, open) = (depth - discount - tuning.cost(child.again), Window { alpha, ..window });
            let score = if nth == 0 {
                self.descend(&child, full, location, open)?
            } else {
                let reduced = full - tuning.reduction(shared_reduction, gaps[pit], nth, depth);
                // While every move so far loses for sure, none is pruned: the opponent's win would not be sure.
                if tuning.prunes(reduced) && best > -SURE_WIN / 2 {
                    break;
                }
                self.reduce_and_re_search(&child, [reduced, full], location, open)?
            };
            if score > best {
                (best, best_pit) = (score, pit);
            }
            if score >= window.beta {
                self.history.note(location.handful(board, pit), true, depth / PLY);
                for failed in Pits(tried) {
                    self.history.note(location.handful(board, failed), false, depth / PLY);
                }
                break;
            }
            if score > alpha {
                alpha = score;
                self.variations.extend(location.ply as usize, pit);
            }
            (nth, tried) = (nth + 1, tried | 1 << pit);
        }
        self.table
            .store(hash, Entry { score: best, bound: Bound::of(best, window), proven: false, depth, pit: best_pit });
        Ok(best)
    }

    /// Searches a late move at its reduced depth with a null window. If it beats alpha, it is searched again at full
    /// depth, and then with the whole window.
    #[inline]
    fn reduce_and_re_search(
        &mut self,
        child: &Child<G::Row>,
        [reduced, full]: [i32; 2],
        parent: Location,
        window: Window,
    ) -> Result<i32, Stopped> {
        let bar = Window::above(window.alpha);
        let mut score = self.descend(child, reduced, parent, bar)?;
        if score > window.alpha && full > reduced.max(0) {
            score = self.descend(child, full, parent, bar)?;
        }
        if score > window.alpha && score < window.beta && full > 0 {
            score = self.descend(child, full, parent, window)?;
        }
        Ok(score)
    }

    #[inline]
    fn evaluate(&mut self, board: &Board<G::Row>) -> Evaluation {
        let evaluation = self.style.network.evaluate(&self.rules, board, &mut self.neurons);
        // The network keeps a small say, which tells apart the many positions that the tablebase calls equal.
        self.style.probe.sure::<G>(board).map_or(evaluation, |sure| Evaluation {
            to_come: (3 * sure.expected_gain() * STONE + evaluation.to_come) / 4,
            ..evaluation
        })
    }

    /// A capture into Oware's tablebase ends a line, since no search would add much to what that says.
    #[inline]
    fn score_by_tablebase(&self, board: &Board<G::Row>, location: Location) -> Option<i32> {
        let sure =
            self.path.is_irrelevant(board, location.ply as usize).then(|| self.style.probe.sure::<G>(board))??;
        let unsure = board.in_play - i32::from(sure.mover + sure.opponent);
        Some(self.banked(board.lead + sure.expected_gain(), unsure, location))
    }

    /// `board` must be the one last evaluated.
    #[inline]
    fn gaps(&self, board: &Board<G::Row>, location: Location) -> Gaps {
        let mut merits = self.style.network.policy(&self.neurons).unwrap_or_else(|| self.plain_policy(board));
        let mut top = -INFINITY;
        for pit in self.rules.moves(board) {
            merits[pit] += self.history.merit(location.handful(board, pit), self.style.tuning.history_weight());
            top = top.max(merits[pit]);
        }
        array::from_fn(|pit| top - merits[pit])
    }

    /// Free turns are likely, and so are captures.
    fn plain_policy(&self, board: &Board<G::Row>) -> [i32; MAX_PITS] {
        let mut merits = [0; MAX_PITS];
        for pit in self.rules.moves(board) {
            let child = self.rules.play(board, pit);
            merits[pit] = if child.again { 2 * NAT } else { (-child.board.lead - board.lead).clamp(0, 7) * NAT / 4 };
        }
        merits
    }

    /// The score of what is already in the stores.
    #[inline]
    fn banked(&self, lead: i32, in_play: i32, location: Location) -> i32 {
        let sign = if location.is_ours { 1 } else { -1 };
        lead * STONE + if self.style.prefers_sure_win && sign * lead > in_play { sign * SURE_WIN } else { 0 }
    }

    /// A score depends on the lead, and on whose sure win is preferred.
    #[inline]
    fn hash(&self, board: &Board<G::Row>, location: Location) -> u64 {
        board.digest(4 * board.lead + if self.style.prefers_sure_win { 1 + i32::from(location.is_ours) } else { 0 })
    }
}

impl<'w, G: PackedRules, T: Copy + Deref<Target = Tuning>> TreeSearch<'w> for Selective<'_, 'w, G, T> {
    const KEEPS_PARTIAL_ITERATIONS: bool = true;

    fn aspiration(&self) -> i32 {
        self.style.tuning.aspiration()
    }

    fn search(&mut self, played: Move, nth: usize, depth: u32, window: Window) -> Result<Value, Stopped> {
        let (child, tuning) = (self.root.child(&self.rules, played), self.style.tuning);
        let (cost, gap) = played.pit().map_or((0, 0), |pit| (tuning.cost(child.again), self.root_gaps[pit.index()]));
        // The first iteration cannot be stopped, so it looks at nothing but the moves themselves.
        let full = if depth == 1 { 0 } else { depth as i32 * PLY - cost };
        let score = if nth == 0 {
            self.descend(&child, full, Location::ROOT, window)?
        } else {
            let reduction = tuning.reduction(0, gap, nth, full);
            self.reduce_and_re_search(&child, [full - reduction, full], Location::ROOT, window)?
        };
        Ok(Value { score, proven: false })
    }

    fn continuation(&self) -> impl Iterator<Item = Pit> {
        self.variations.after_root()
    }

    fn next_depth(&self, depth: u32) -> Option<u32> {
        (depth < MAX_DEPTH).then_some(depth + 1)
    }

    fn centistones(&self, score: i32) -> i32 {
        if score > SURE_WIN / 2 { score - SURE_WIN } else { score }
    }

    fn timer(&mut self) -> &mut TimeManager<'w> {
        self.timer
    }
}
