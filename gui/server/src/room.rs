//! One game in use: its guests and its running clock. Nobody is told of a change until it is on the disk.

use std::sync::Arc;
use std::time::Duration;

use sower_remote::{Action, Refusal, Standing};
use sower_rules::Side;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, timeout_at};

use crate::database::{Database, Reply};
use crate::table::{Table, Token};

/// The most of a move's journey that is not charged to its player.
pub(crate) const MOST_LAG: Duration = Duration::from_millis(500);
/// After a restart, a clock stands until its player is back, or for this long.
const TIME_TO_RETURN: Duration = Duration::from_secs(30);
const BETWEEN_TRIES: Duration = Duration::from_secs(2);
const MOST_WATCHERS: usize = 100;
const MOST_OF_ONE_DEVICE: usize = 16;

pub(crate) enum Call {
    Enter {
        who: Token,
        proposal: Option<Box<Table>>,
        door: mpsc::UnboundedSender<Call>,
        reply: Reply<Visit>,
    },
    /// `made` is when the player acted, as far as the server will believe.
    Act {
        who: Token,
        follows: u32,
        action: Action,
        made: Instant,
        reply: Reply<()>,
    },
    Leave(Token),
}

/// What every guest is told, and whose each seat is.
struct Bulletin {
    standing: Standing,
    seats: [Option<Token>; 2],
}

/// A guest's place in a room. A slow guest only misses the bulletins between, so nothing queues up for it.
pub(crate) struct Visit {
    who: Token,
    door: mpsc::UnboundedSender<Call>,
    bulletins: watch::Receiver<Option<Bulletin>>,
}

impl Visit {
    /// Waits for a change. `None` if the room has failed.
    pub(crate) async fn news(&mut self) -> Option<Standing> {
        self.bulletins.changed().await.ok()?;
        let bulletin = self.bulletins.borrow_and_update();
        let Bulletin { standing, seats } = bulletin.as_ref()?;
        let seat = Side::BOTH.into_iter().find(|side| seats[side.index()] == Some(self.who));
        Some(Standing { seat, ..standing.clone() })
    }

    pub(crate) async fn act(&self, follows: u32, action: Action, made: Instant) -> Result<(), Refusal> {
        let (reply, answer) = oneshot::channel();
        let _ = self.door.send(Call::Act { who: self.who, follows, action, made, reply });
        answer.await.unwrap_or(Err(Refusal::Unsaved))
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let _ = self.door.send(Call::Leave(self.who));
    }
}

/// The time that the side to move has used since the last move.
#[derive(Clone, Copy)]
enum Clock {
    Running {
        since: Instant,
    },
    /// The server has been down, and the mover has until then to come back.
    Waiting {
        until: Instant,
    },
    /// The mover's move could not be saved.
    Standing {
        spent: Duration,
    },
}

impl Clock {
    fn spent(self, now: Instant) -> Duration {
        match self {
            Self::Running { since } | Self::Waiting { until: since } => now.saturating_duration_since(since),
            Self::Standing { spent } => spent,
        }
    }
}

pub(crate) struct Room {
    table: Table,
    clock: Clock,
    /// After a write has failed, the room makes none of its own before this.
    next_try: Instant,
    guests: Vec<Token>,
    bulletins: watch::Sender<Option<Bulletin>>,
    database: Arc<Database>,
}

impl Room {
    /// A room stays open while its clock runs, so one that is opened with a clock follows a restart.
    pub(crate) fn new(table: Table, database: Arc<Database>) -> Self {
        let (clock, next_try) = (Clock::Waiting { until: Instant::now() + TIME_TO_RETURN }, Instant::now());
        Self { table, clock, next_try, guests: Vec::new(), bulletins: watch::Sender::new(None), database }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.guests.is_empty() && self.alarm().is_none()
    }

    pub(crate) fn admit(&mut self, who: Token, door: mpsc::UnboundedSender<Call>) -> Result<Visit, Refusal> {
        let seat = self.table.seat_of(who);
        if seat.is_none() && self.watchers() >= MOST_WATCHERS {
            return Err(Refusal::Full);
        } else if self.guests.iter().filter(|&&guest| guest == who).count() >= MOST_OF_ONE_DEVICE {
            return Err(Refusal::TooManyConnections);
        }
        if seat == Some(self.table.game.mover) && matches!(self.clock, Clock::Waiting { .. }) {
            self.run_clock(self.clock.spent(Instant::now()));
        }
        self.guests.push(who);
        let bulletins = self.bulletins.subscribe();
        self.announce();
        Ok(Visit { who, door, bulletins })
    }

    pub(crate) async fn serve_next(&mut self, calls: &mut mpsc::UnboundedReceiver<Call>) {
        let call = match self.alarm() {
            Some(alarm) => timeout_at(alarm, calls.recv()).await.ok().flatten(),
            None => calls.recv().await,
        };
        match call {
            Some(Call::Enter { who, door, reply, .. }) => drop(reply.send(self.admit(who, door))),
            Some(Call::Act { who, follows, action, made, reply }) => {
                let _ = reply.send(Box::pin(self.act(who, follows, action, made)).await);
            }
            Some(Call::Leave(who)) => {
                self.guests.iter().position(|&guest| guest == who).map(|index| self.guests.swap_remove(index));
                self.announce();
            }
            None => Box::pin(self.ring()).await,
        }
    }

    /// When the room next has something to do by itself. A loss on time waits for a move that may be on its way.
    fn alarm(&self) -> Option<Instant> {
        let time = self.table.game.time_to_move?;
        match self.clock {
            Clock::Running { since } => Some(self.next_try.max(since + time + MOST_LAG)),
            Clock::Waiting { until } => Some(until),
            Clock::Standing { .. } => Some(self.next_try),
        }
    }

    async fn ring(&mut self) {
        let (mut table, spent) = (self.table.clone(), self.clock.spent(Instant::now()));
        let goes_on = match self.clock {
            Clock::Waiting { .. } => true,
            Clock::Standing { .. } => self.adopt(table, None).await.is_ok(),
            Clock::Running { .. } => {
                self.next_try = Instant::now() + BETWEEN_TRIES;
                if table.lose_on_time().is_ok() {
                    let _ = self.adopt(table, None).await;
                }
                false
            }
        };
        if goes_on {
            self.run_clock(spent);
            self.announce();
        }
    }

    async fn act(&mut self, who: Token, follows: u32, action: Action, made: Instant) -> Result<(), Refusal> {
        let (mut table, spent) = (self.table.clone(), self.clock.spent(made));
        let is_movers = table.is_movers_move(who, &action);
        let rematch = table.act(who, follows, action, spent)?;
        let saved = self.adopt(table, rematch).await;
        if saved.is_err() && is_movers {
            self.clock = Clock::Standing { spent };
            self.announce();
        }
        saved
    }

    async fn adopt(&mut self, table: Table, rematch: Option<Table>) -> Result<(), Refusal> {
        let written = self.database.write(Some(&table), rematch.as_ref()).await;
        written.inspect_err(|_| self.next_try = Instant::now() + BETWEEN_TRIES)?;
        if std::mem::replace(&mut self.table, table).step != self.table.step {
            self.run_clock(Duration::ZERO);
        }
        self.announce();
        Ok(())
    }

    fn run_clock(&mut self, spent: Duration) {
        self.clock = Clock::Running { since: Instant::now() - spent };
    }

    fn watchers(&self) -> usize {
        self.guests.iter().filter(|&&guest| self.table.seat_of(guest).is_none()).count()
    }

    fn announce(&self) {
        let (table, has_clock) = (&self.table, self.table.game.time_to_move.is_some());
        let seats = [Some(table.south), table.north];
        let standing = Standing {
            id: table.id,
            record: table.game.record.clone(),
            step: table.step,
            seat: None,
            is_open: table.north.is_none(),
            present: seats.map(|seat| seat.is_some_and(|token| self.guests.contains(&token))),
            watchers: self.watchers() as u32,
            offer: table.offer,
            spent_ms: if has_clock { self.clock.spent(Instant::now()).as_millis() as u64 } else { 0 },
            is_clock_running: has_clock && matches!(self.clock, Clock::Running { .. }),
            rematch: table.rematch,
        };
        self.bulletins.send_replace(Some(Bulletin { standing, seats }));
    }
}
