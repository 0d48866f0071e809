use std::time::{Duration, Instant};

use sower_protocol::Reply;
use sower_search::{Control, perft};

use super::Session;
use super::output::send;

/// A `stop` further down a script is read early, and is most likely meant for a search. It spares a quick count.
const SPARED: Duration = Duration::from_millis(200);

impl Session {
    pub(super) fn perft(&self, depth: u32, control: &Control) {
        let started = Instant::now();
        let total = self.count_sequences(depth, &|| !control.is_stopped() || started.elapsed() < SPARED);
        self.inbox.finish_errand();
        match total {
            Some(total) => send(format_args!("nodes {total}")),
            None => send(Reply::Message("perft was cut short, and has no total".to_owned())),
        }
    }

    fn count_sequences(&self, depth: u32, carry_on: &dyn Fn() -> bool) -> Option<u64> {
        if depth == 0 {
            return Some(1);
        }
        let position = self.game.position();
        let count_under = |pit| {
            let count = perft(&self.game, pit, depth, carry_on)?;
            send(format_args!("{}: {count}", self.options.notation.write(position, pit)));
            Some(count)
        };
        position.legal_moves().iter().map(count_under).sum()
    }
}
