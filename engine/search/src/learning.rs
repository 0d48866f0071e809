//! What the trainer and the tuner need: the network's parts, and a player that can be given any network.

use std::sync::atomic::AtomicU64;

use sower_rules::{Game, Pit};

use crate::board::with_ruleset;
use crate::deepening::{Choice, deepen};
pub use crate::evaluation::{
    BLOCK, Block, Dense, Fan, Features, Inputs, MOST_BLOCKS, Network, OUTPUTS, Weights, scale,
};
use crate::table::Estimates;
pub use crate::tree::Tuning;
use crate::tree::{Role, Selective, Style};
use crate::watch::Watch;
use crate::{Control, Limits, OutOfMemory, Report, Request};

const MEBIBYTES: usize = 16;

/// The selective search alone: one thread, no book and no proofs.
pub struct Player<'a> {
    style: Style<'a, &'a Tuning>,
    table: Estimates,
}

impl<'a> Player<'a> {
    /// `network` must be for the game and width that will be played. Without `covets_sure_win`, only the margin counts.
    pub fn new(network: &'a Network, tuning: &'a Tuning, covets_sure_win: bool) -> Result<Self, OutOfMemory> {
        let table = Estimates::new(MEBIBYTES << 20).ok_or(OutOfMemory { mebibytes: MEBIBYTES })?;
        Ok(Self { style: Style { network, tuning, covets_sure_win }, table })
    }

    pub fn search(&mut self, game: &Game, limits: Limits) -> Report {
        let (control, mut unheard) = (Control::default(), |_: &Report| {});
        let mut watch = Watch::new(&Request { limits, ..Request::new(game) }, &control, &mut unheard);
        let moves: Vec<Pit> = game.position().legal_moves().pits.iter().rev().collect();
        if !moves.is_empty() {
            let max_depth = limits.depth.unwrap_or(u32::MAX);
            let choice = Choice { moves: &moves, multipv: 1, max_depth, is_announced: false };
            let role = Role::Leader { helped: &AtomicU64::new(0) };
            self.table.prepare(game.position());
            with_ruleset!(game.position(), |rules| {
                deepen(&mut Selective::new(rules, self.style, game, &self.table, role, &mut watch), choice)
            });
        }
        watch.finish()
    }
}
