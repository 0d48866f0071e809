//! What the trainer and the tuner need: the network's parts, and a player that can be given any network.

use std::sync::atomic::AtomicU64;

use sower_rules::Game;
use sower_tablebase::Tablebase;

use crate::board::with_packed_rules;
pub use crate::book::Estimate;
use crate::endings::Probe;
pub use crate::evaluation::{
    BLOCK, Block, Dense, Family, Fan, Features, Inputs, MOST_BLOCKS, Network, NetworkId, OUTPUTS, Weights, scale,
};
use crate::iterative_deepening::deepen;
use crate::params::Request;
use crate::searcher::in_order;
use crate::time_manager::TimeManager;
use crate::transposition::SelectiveTable;
pub use crate::tree::Tuning;
use crate::tree::{SearchStyle, Selective, ThreadRole};
use crate::{Control, Limits, OutOfMemory, Report, SearchParams};

const MEBIBYTES: usize = 16;

/// The selective search alone: one thread, no book and no proofs.
pub struct NetworkPlayer<'a> {
    style: SearchStyle<'a, &'a Tuning>,
    table: SelectiveTable,
}

impl<'a> NetworkPlayer<'a> {
    /// `network` must be for the rules and width that will be played. Without `prefers_sure_win`, only the margin counts.
    pub fn new(network: &'a Network, tuning: &'a Tuning, prefers_sure_win: bool) -> Result<Self, OutOfMemory> {
        let table = SelectiveTable::new(MEBIBYTES << 20).ok_or(OutOfMemory { mebibytes: MEBIBYTES })?;
        Ok(Self { style: SearchStyle { network, probe: Probe::default(), tuning, prefers_sure_win }, table })
    }

    /// Lets it read Oware's `tablebase`, which must be for the width that will be played.
    pub fn probing(self, tablebase: Option<&'a Tablebase>) -> Self {
        Self { style: SearchStyle { probe: Probe::new(tablebase, usize::MAX), ..self.style }, ..self }
    }

    pub fn search(&mut self, game: &Game, limits: Limits) -> Report {
        self.rank(game, limits, 1)
    }

    /// Gives the best `multipv` moves a score each.
    pub fn rank(&mut self, game: &Game, limits: Limits, multipv: usize) -> Report {
        let (control, mut unheard) = (Control::default(), |_: &Report| {});
        let params = SearchParams { multipv, limits, ..SearchParams::new(game) };
        let mut timer = TimeManager::new(&params, &control, &mut unheard);
        let moves: Vec<_> = in_order(game.position().legal_moves()).collect();
        if !moves.is_empty() {
            let request = Request { is_announced: false, ..Request::new(params, &moves) };
            let role = ThreadRole::Main { helped: &AtomicU64::new(0) };
            self.table.prepare(game.position());
            with_packed_rules!(game.position(), |rules| {
                let _ = deepen(&mut Selective::new(rules, self.style, game, &self.table, role, &mut timer), request);
            });
        }
        timer.report()
    }
}
