use std::time::Duration;

use sower_protocol::Reply;
use sower_search::{Control, perft};

use crate::{Driver, Session};

/// A `stop` further down a script is read at once, and is probably meant for a search. So a count this short ignores it.
const UNSTOPPABLE: Duration = Duration::from_millis(200);

impl Session {
    pub(super) fn perft(&self, depth: u32, control: &Control, driver: &dyn Driver) {
        let started = driver.now();
        let total =
            self.count_sequences(depth, driver, &|| !control.is_stopped() || driver.now() < started + UNSTOPPABLE);
        match total {
            Some(total) => driver.send(&format_args!("nodes {total}")),
            None => driver.send(&Reply::Message("perft was cut short, and has no total".to_owned())),
        }
    }

    fn count_sequences(&self, depth: u32, driver: &dyn Driver, carry_on: &dyn Fn() -> bool) -> Option<u64> {
        if depth == 0 {
            return Some(1);
        }
        let position = self.game().position();
        let count_under = |pit| {
            let count = perft(self.game(), pit, depth, carry_on)?;
            driver.send(&format_args!("{}: {count}", self.options.notation.write(position, pit)));
            Some(count)
        };
        position.legal_moves().iter().map(count_under).sum()
    }
}
