use sower_rules::{Game, Move, Pit};
use sower_solver::Stopped;

use super::TreeSearch;
use super::move_ordering::{MovePicker, plain_merit};
use super::principal_variation::PrincipalVariations;
use super::root::Root;
use crate::alpha_beta::{INFINITY, Purpose, Value, Window};
use crate::board::{Board, Child, PackedRules, Path};
use crate::endings::Probe;
use crate::report::STONE;
use crate::time_manager::TimeManager;
use crate::transposition::{Bound, Entry, FullWidthTable, ProvenMoves};

/// The highest `iq`.
const MAX_DEPTH: u32 = 1000;

/// Alpha-beta over every move, on the difference of the stores, keeping track of which results are proven.
///
/// # Why a proven result is true
///
/// A result is *proven* if what it says (an upper bound, a lower bound or the value) holds for the real end of the
/// game, given the moves that led to the position. By induction from the leaves:
///
/// - A finished game is proven, one that a repetition on this path has ended too, and so is a bound that holds even if
///   one side wins every stone in play. A leaf at the depth limit is not.
/// - A bound from Oware's tablebase is proven, as it is read only straight after a capture.
/// - A cut-off claims only that one move reaches beta, so it is as proven as that move's result. Any other result also
///   claims that no move does better, so it is proven only if every move's last search was.
/// - An entry of the transposition table holds the whole position, so it is never another's. But it may be read by
///   another path, on which a position below it is a repetition. So an entry is stored as proven, and a proof is read
///   from one, only where no earlier position can come round again: straight after a capture, or anywhere in a game
///   that can't repeat.
///
/// For [`Purpose::LookAhead`] an entry must also give the score of this very depth. It does if it was searched to the same
/// depth, or was proven at a smaller one, since no line that its bound rests on reaches the depth limit.
pub(crate) struct FullWidth<'a, 'w, G: PackedRules> {
    rules: G,
    purpose: Purpose,
    probe: Probe<'a>,
    root: Root<G>,
    path: Path<G>,
    variations: PrincipalVariations,
    table: &'a FullWidthTable,
    proven_moves: &'a mut ProvenMoves,
    timer: &'a mut TimeManager<'w>,
}

impl<'a, 'w, G: PackedRules> FullWidth<'a, 'w, G> {
    pub(crate) fn new(
        rules: G,
        purpose: Purpose,
        probe: Probe<'a>,
        game: &Game,
        (table, proven_moves): (&'a mut FullWidthTable, &'a mut ProvenMoves),
        timer: &'a mut TimeManager<'w>,
    ) -> Self {
        table.prepare::<G>(game.position(), purpose);
        proven_moves.begin_search();
        let (root, path) = (Root::new(game.position()), Path::new(game, MAX_DEPTH as usize));
        Self { rules, purpose, probe, root, path, variations: PrincipalVariations::new(), table, proven_moves, timer }
    }

    /// The value of `child` for the side that moved into it.
    #[inline]
    fn descend(&mut self, child: &Child<G::Row>, depth: i32, ply: usize, window: Window) -> Result<Value, Stopped> {
        if self.timer.count(1) {
            self.table.make_room(self.timer.nodes());
            self.timer.poll()?;
        }
        self.variations.clear(ply);
        let (board, window) = (&child.board, window.for_child(child));
        let value = match self.leaf(board, depth, ply, window) {
            Some(value) => value,
            None => self.node(board, depth, ply, window)?,
        };
        Ok(Value { score: child.for_parent(value.score), ..value })
    }

    /// The value of `board`, if no move need be tried to know it.
    #[inline]
    fn leaf(&mut self, board: &Board<G::Row>, depth: i32, ply: usize, window: Window) -> Option<Value> {
        let (lead, at_stake) = (board.lead * STONE, board.in_play * STONE);
        let (score, proven) = if self.rules.is_over(board) {
            (lead, true)
        } else if lead + at_stake <= window.alpha {
            (lead + at_stake, true)
        } else if lead - at_stake >= window.beta {
            (lead - at_stake, true)
        } else if let Some(margin) = self.path.enter(board, ply) {
            (margin * STONE, true)
        } else if let Some(bound) = self.bound_by_tablebase(board, ply, window) {
            (bound, true)
        } else if depth == 0 {
            (lead, false)
        } else {
            return None;
        };
        Some(Value { score, proven })
    }

    /// What Oware's tablebase says of `board`, if that is enough for `window`.
    #[inline]
    fn bound_by_tablebase(&self, board: &Board<G::Row>, ply: usize, window: Window) -> Option<i32> {
        let bounds = board.bounds(self.path.is_irrelevant(board, ply).then(|| self.probe.sure::<G>(board))??);
        let (lower, upper) = (bounds.lower.0 * STONE, bounds.upper.0 * STONE);
        (lower >= window.beta || lower == upper).then_some(lower).or((upper <= window.alpha).then_some(upper))
    }

    fn node(&mut self, board: &Board<G::Row>, depth: i32, ply: usize, window: Window) -> Result<Value, Stopped> {
        let uses_table = depth > 1;
        let is_path_free = self.path.is_irrelevant(board, ply);
        let known = if uses_table { self.table.probe::<G>(board) } else { None };
        if let Some(entry) = known
            && window.is_null()
            && entry.settles(window)
            && self.may_trust(&entry, depth, is_path_free)
        {
            return Ok(Value { score: entry.score, proven: entry.proven });
        }

        let rules = self.rules;
        let mut picker = MovePicker::new(rules.moves(board), known.map(|entry| entry.pit));
        let (mut best, mut best_pit) = (Value { score: -INFINITY, proven: true }, 0);
        let mut alpha = window.alpha;
        while let Some(pit) = picker.next(|pit| plain_merit(board, &rules.play(board, pit))) {
            let child = rules.play(board, pit);
            let open = Window { alpha, ..window };
            let first_try = if best.score == -INFINITY { open } else { Window::above(alpha) };
            let mut value = self.descend(&child, depth - 1, ply + 1, first_try)?;
            if first_try != open && value.score > alpha && value.score < window.beta {
                value = self.descend(&child, depth - 1, ply + 1, open)?;
            }
            if value.score >= window.beta {
                (best, best_pit) = (value, pit);
                break;
            }
            best.proven &= value.proven;
            if value.score > best.score {
                (best.score, best_pit) = (value.score, pit);
            }
            if value.score > alpha {
                alpha = value.score;
                self.variations.extend(ply, pit);
            }
        }

        let is_kept = best.proven && best.score >= 0 && best.score > window.alpha && self.purpose == Purpose::Proof;
        if G::CAN_REPEAT && is_kept && self.proven_moves.wants(depth) && !board.has_tuzdyk() {
            self.proven_moves.note(self.path.digest(ply), best_pit, best.score > 0, depth);
        }
        if uses_table {
            // An entry of depth 0 only orders the moves. A look-ahead may not reuse a score that depends on the path.
            let depth = if is_path_free || self.purpose == Purpose::Proof { depth } else { 0 };
            let (bound, proven) = (Bound::of(best.score, window), best.proven && is_path_free);
            // A result that is proven for this path alone must be searched again at the next visit. Stored as a deep
            // estimate, it would be trusted there, and the proof would be lost.
            let depth = if best.proven && !proven { 0 } else { depth };
            self.table.store::<G>(board, Entry { score: best.score, bound, proven, depth, pit: best_pit });
        }
        Ok(best)
    }

    /// Whether `entry` says what a search to `depth` is asked for.
    #[inline]
    fn may_trust(&self, entry: &Entry, depth: i32, is_path_free: bool) -> bool {
        match self.purpose {
            Purpose::LookAhead => is_path_free && (entry.depth == depth || entry.proven && entry.depth < depth),
            Purpose::Proof if entry.proven => is_path_free,
            Purpose::Proof => entry.depth >= depth,
        }
    }
}

impl<'w, G: PackedRules> TreeSearch<'w> for FullWidth<'_, 'w, G> {
    const KEEPS_PARTIAL_ITERATIONS: bool = false;

    fn aspiration(&self) -> i32 {
        STONE
    }

    fn search(&mut self, played: Move, _: usize, depth: u32, window: Window) -> Result<Value, Stopped> {
        self.descend(&self.root.child(&self.rules, played), depth as i32 - i32::from(played != Move::Swap), 1, window)
    }

    fn continuation(&self) -> impl Iterator<Item = Pit> {
        self.variations.after_root()
    }

    fn next_depth(&self, depth: u32) -> Option<u32> {
        let step = if self.purpose == Purpose::Proof { 1 + depth / 3 } else { 1 };
        (depth < MAX_DEPTH).then_some(MAX_DEPTH.min(depth + step))
    }

    fn centistones(&self, score: i32) -> i32 {
        score
    }

    fn timer(&mut self) -> &mut TimeManager<'w> {
        self.timer
    }
}
