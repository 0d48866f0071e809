//! Runs the full-width and the selective search, and shares the hash among their tables and the solver's.

use sower_solver::Stopped;

use crate::alpha_beta::Purpose;
use crate::board::with_packed_rules;
use crate::endings::Probe;
use crate::evaluation::Network;
use crate::iterative_deepening::deepen;
use crate::known::Known;
use crate::params::Request;
use crate::time_manager::TimeManager;
use crate::transposition::HashSplit;
use crate::tree::{BestTuning, FullWidth, SearchStyle, Selective};
use crate::{SearchParams, Searcher, lazy_smp};

impl Searcher {
    pub(crate) fn split_hash(&mut self, split: HashSplit) {
        let bytes = |sixteenths| self.hash_bytes / 16 * sixteenths;
        self.selective_table.set_limit(bytes(split.selective));
        self.full_width_table.set_limit(bytes(split.full_width));
        self.solver.set_hash_limit(bytes(split.solver));
    }

    /// The memory that each transposition table has written to.
    #[cfg(test)]
    pub(crate) fn hash_bytes_touched(&self) -> [usize; 3] {
        [self.selective_table.bytes_touched(), self.full_width_table.bytes_touched(), self.solver.hash_bytes_in_use()]
    }

    pub(crate) fn probe(&self, request: Request) -> Probe<'_> {
        Probe::new(self.solver.oware_tablebase(), request.most_layers)
    }

    /// Makes the look-ahead that `request` asks for, or else tries a proof. Says whether it ended with a proof.
    pub(crate) fn full_width(&mut self, request: Request, timer: &mut TimeManager) -> Result<bool, Stopped> {
        self.split_hash(HashSplit::FULL_WIDTH);
        let purpose = if request.params.is_look_ahead() { Purpose::LookAhead } else { Purpose::Proof };
        if purpose == Purpose::Proof {
            timer.begin_proof(request);
        }
        let (game, table) = (request.params.game, (&mut self.full_width_table, &mut self.proven_moves));
        let probe = Probe::new(self.solver.oware_tablebase(), request.most_layers);
        let outcome = with_packed_rules!(game.position(), |rules| {
            deepen(&mut FullWidth::new(rules, purpose, probe, game, table, timer), request)
        });
        if let Some((played, least)) = timer.known.as_ref().and_then(Known::surest) {
            self.proven_moves.note_root(game, played, least);
        }
        outcome
    }

    /// Nothing can end a search until it has a move to play, so this finds one by a search of one sowing.
    pub(crate) fn find_a_move(&mut self, request: Request, timer: &mut TimeManager) {
        let params = SearchParams { threads: 1, ..request.params };
        self.selective(Request { params, max_depth: 1, is_announced: false, ..request }, timer);
    }

    pub(crate) fn selective(&mut self, request: Request, timer: &mut TimeManager) {
        let game = request.params.game;
        self.selective_table.prepare(game.position());
        // With several ranks, the bonus for a sure win would put them out of the order of their margins.
        let prefers_sure_win = request.params.multipv == 1;
        let (network, probe) = (Network::built_in(game.position()), self.probe(request));
        let style = SearchStyle { network, probe, tuning: BestTuning, prefers_sure_win };
        let table = &self.selective_table;
        let threads = lazy_smp::usable_threads(request.params.threads + timer.control.spare_threads());
        lazy_smp::run(&SearchParams { threads, ..request.params }, timer, |role, timer| {
            with_packed_rules!(game.position(), |rules| {
                let _ = deepen(&mut Selective::new(rules, style, game, table, role, timer), request);
            });
        });
    }
}
