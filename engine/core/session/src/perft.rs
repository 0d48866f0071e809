use std::time::Duration;

use sower_protocol::Reply;
use sower_search::{Control, perft};

use crate::{Driver, Session};

/// A `stop` further down a script is read at once, and is probably meant for a search. So a count this short ignores it.
const UNSTOPPABLE: Duration = Duration::from_millis(200);

impl Session {
    pub(super) fn perft(&self, depth: u32, control: &Control, driver: &dyn Driver) {
        let (started, position) = (driver.now(), self.game().position());
        let carry_on = || !control.is_stopped() || driver.now() < started + UNSTOPPABLE;
        let count_under = |first| {
            let count = perft(self.game(), first, depth, &carry_on)?;
            driver.send(&format_args!("{}: {count}", self.options.notation.write(position, first)));
            Some(count)
        };
        let total = if depth == 0 { Some(1) } else { position.legal_moves().iter().map(count_under).sum() };
        match total {
            Some(total) => driver.send(&format_args!("nodes {total}")),
            None => driver.send(&Reply::Message("perft was cut short, and has no total".to_owned())),
        }
    }
}
