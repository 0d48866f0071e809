//! The solver can't prove Oware, but it keeps that game's tablebase for the search, in the room of its own.

use sower_board::Ruleset;
use sower_tablebase::{Allowance, Tablebase};

use crate::Solver;
use crate::state::SPARE_BYTES;

impl Solver {
    /// Drops all that it has for any other ruleset.
    pub fn keep_oware_tablebase(&mut self, ruleset: Ruleset) {
        self.state = None;
        if self.oware.as_ref().is_none_or(|kept| kept.ruleset() != ruleset) {
            self.oware = Some(Tablebase::new(ruleset, self.cpu));
        }
    }

    pub fn oware_tablebase(&self) -> Option<&Tablebase> {
        self.oware.as_ref()
    }

    /// Drops the tablebase if one of its files has changed, and says whether it did.
    pub fn drop_changed_oware_tablebase(&mut self) -> bool {
        self.oware.take_if(|tablebase| !tablebase.is_intact()).inspect(|_| self.memory.cache.rest()).is_some()
    }

    /// How many layers it can build by itself, if `lent_bytes` of the hash may be used meanwhile.
    pub fn buildable_layers(&self, ruleset: Ruleset, lent_bytes: u64) -> usize {
        self.memory.cache.buildable_layers(ruleset, SPARE_BYTES + lent_bytes)
    }

    /// Works towards so many `layers`. If it is broken off, the next call goes on from there.
    pub fn grow_oware_tablebase(&mut self, layers: usize, allowance: Allowance<'_>) {
        let Some(tablebase) = &mut self.oware else { return };
        let mut allowance = Allowance { scratch_bytes: SPARE_BYTES + allowance.scratch_bytes, ..allowance };
        while tablebase.layers().len() < layers && tablebase.grow(&mut self.memory.cache, &mut allowance) {}
    }
}
