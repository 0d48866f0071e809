//! A live game with its two seats, and what each may do. It knows no time but what it is told.

use std::time::Duration;

use sower_live::{Clocks, LiveGame, Players, Timing};
use sower_record::{EarlyEnd, GameId, Record, TimeControl};
use sower_remote::{Action, Offer, Refusal, Secret};
use sower_rules::{Move, Side};

/// A running clock keeps its game in memory, so it can't be of any length.
const LONGEST_CLOCK: TimeControl =
    TimeControl { base: Duration::from_secs(3 * 60 * 60), increment: Duration::from_secs(3 * 60) };

/// What a secret is known by. Whoever reads the database can't take a seat with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token(pub [u8; 16]);

impl From<Secret> for Token {
    fn from(secret: Secret) -> Self {
        Self(secret.derive("token").0)
    }
}

/// An id that is always the same for these two, and that nobody can guess without the secret.
fn id_from(secret: Secret, purpose: &str) -> GameId {
    GameId::new(u128::from_le_bytes(secret.derive(purpose).0) as u64)
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub id: GameId,
    pub south: Token,
    pub north: Option<Token>,
    pub step: u32,
    pub offer: Option<(Side, Offer)>,
    pub rematch: Option<GameId>,
    pub game: RestingGame,
}

/// A live game between two actions. Its text takes far less memory, and is what the disk and the guests get.
#[derive(Clone, Debug)]
pub(crate) struct RestingGame {
    pub record: String,
    pub mover: Side,
    /// What the mover had on its clock at the last move, if that clock runs. None runs until both sides have moved, since
    /// either may be away when an invitation or a rematch is accepted.
    pub time_to_move: Option<Duration>,
}

impl RestingGame {
    fn of(live: &LiveGame) -> Self {
        let mover = live.position().side();
        let is_running = live.is_unfinished() && Side::BOTH.into_iter().all(|side| live.last_move_of(side).is_some());
        let clocks = Clocks::recorded(live.record(), live.node()).filter(|_| is_running);
        Self { record: live.record().to_string(), mover, time_to_move: clocks.map(|clocks| clocks.left(mover)) }
    }

    /// The game as it is once the mover has used `spent`, which may have lost it.
    fn wake(&self, spent: Duration) -> Result<LiveGame, Refusal> {
        let mut live = LiveGame::new(self.record.parse().map_err(|_| Refusal::NoSuchGame)?, Players::default());
        if self.time_to_move.is_some() {
            live.timing = Timing::Running(Duration::ZERO);
            live.charge(spent);
        }
        Ok(live)
    }
}

impl Table {
    pub(crate) fn new(id: GameId, record: Record, south: Token, north: Option<Token>) -> Self {
        let game = RestingGame::of(&LiveGame::new(record, Players::default()));
        Self { id, south, north, step: 0, offer: None, rematch: None, game }
    }

    /// Of `proposal` it takes only the start, the clock and South's name.
    pub(crate) fn propose(secret: Secret, nonce: u32, proposal: &str) -> Result<Self, Refusal> {
        let proposal: Record = proposal.parse().map_err(|_| Refusal::Malformed)?;
        let is_too_long =
            |clock: TimeControl| clock.base > LONGEST_CLOCK.base || clock.increment > LONGEST_CLOCK.increment;
        if proposal.game().start().is_over() || proposal.time_control().is_some_and(is_too_long) {
            return Err(Refusal::Malformed);
        }
        let mut record = proposal.at_its_start();
        record.set_name(Side::South, proposal.name(Side::South).unwrap_or_default());
        Ok(Self::new(id_from(secret, &format!("game {nonce}")), record, secret.into(), None))
    }

    pub(crate) fn seat_of(&self, token: Token) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| [Some(self.south), self.north][side.index()] == Some(token))
    }

    pub(crate) fn is_movers_move(&self, who: Token, action: &Action) -> bool {
        self.seat_of(who) == Some(self.game.mover) && matches!(action, Action::Move(_))
    }

    pub(crate) fn lose_on_time(&mut self) -> Result<(), Refusal> {
        (self.game, self.offer) = (RestingGame::of(&self.game.wake(self.game.time_to_move.unwrap_or_default())?), None);
        Ok(())
    }

    /// `spent` is what the mover has used of its clock. It gives the new table if a rematch has been agreed. After a
    /// refusal this table must be thrown away.
    pub(crate) fn act(
        &mut self,
        who: Token,
        follows: u32,
        action: Action,
        spent: Duration,
    ) -> Result<Option<Self>, Refusal> {
        let is_timed = self.is_movers_move(who, &action);
        if is_timed && self.game.time_to_move.is_some_and(|time| spent >= time) {
            return self.lose_on_time().map(|()| None);
        }
        let mut live = self.game.wake(if is_timed { spent } else { Duration::ZERO })?;
        let rematch = self.apply(&mut live, who, follows, action)?;
        self.game = RestingGame::of(&live);
        Ok(rematch)
    }

    fn apply(
        &mut self,
        live: &mut LiveGame,
        who: Token,
        follows: u32,
        action: Action,
    ) -> Result<Option<Self>, Refusal> {
        let Some(side) = self.seat_of(who) else {
            let Action::Accept(name) = action else { return Err(Refusal::NotSeated) };
            return self.accept(live, who, &name).map(|()| None);
        };
        match action {
            Action::Resign => self.end(live, EarlyEnd::Resigned(side))?,
            Action::Decline => drop(self.offer.take().ok_or(Refusal::NotNow)?),
            _ if follows != self.step => return Err(Refusal::Stale),
            _ if self.north.is_none() => return Err(Refusal::NotNow),
            Action::Move(number) => self.play(live, side, number)?,
            // Two who ask for a take-back at once mean different moves.
            Action::Offer(offer @ (Offer::Draw | Offer::Rematch)) | Action::Agree(offer)
                if self.offer == Some((side.opponent(), offer)) =>
            {
                return self.agree(live, side.opponent(), offer);
            }
            Action::Offer(offer) if self.may_offer(live, side, offer) => self.offer = Some((side, offer)),
            Action::Accept(_) | Action::Offer(_) | Action::Agree(_) => return Err(Refusal::NotNow),
        }
        Ok(None)
    }

    fn accept(&mut self, live: &mut LiveGame, who: Token, name: &str) -> Result<(), Refusal> {
        if self.north.replace(who).is_some() {
            return Err(Refusal::SeatTaken);
        }
        live.check_open().map_err(|_| Refusal::NotNow)?;
        live.edit(|record| record.set_name(Side::North, name)).map_err(|_| Refusal::TooBig)
    }

    fn play(&mut self, live: &mut LiveGame, side: Side, number: u8) -> Result<(), Refusal> {
        live.check_open().map_err(|_| Refusal::NotNow)?;
        if side != self.game.mover {
            return Err(Refusal::NotYourTurn);
        }
        live.play(Move::from_number(number.into()).ok_or(Refusal::Illegal)?).map_err(|_| Refusal::Illegal)?;
        // A draw may be offered along with one's own move.
        self.offer = self.offer.filter(|&offer| offer == (side, Offer::Draw) && live.is_unfinished());
        self.step += 1;
        Ok(())
    }

    fn end(&mut self, live: &mut LiveGame, end: EarlyEnd) -> Result<(), Refusal> {
        self.offer = None;
        live.end_early(end).map_err(|_| Refusal::NotNow)
    }

    fn may_offer(&self, live: &LiveGame, side: Side, offer: Offer) -> bool {
        match offer {
            _ if self.offer.is_some() => false,
            Offer::Draw => live.is_unfinished(),
            Offer::TakeBack => live.is_unfinished() && live.last_move_of(side).is_some(),
            Offer::Rematch => !live.is_unfinished() && self.rematch.is_none(),
        }
    }

    fn agree(&mut self, live: &mut LiveGame, asker: Side, offer: Offer) -> Result<Option<Self>, Refusal> {
        self.offer = None;
        match offer {
            Offer::Draw => self.end(live, EarlyEnd::DrawAgreed)?,
            Offer::TakeBack => {
                // The players' own records keep the moves as a variation. Here they would let a game grow without end.
                let plies = live.last_move_of(asker).ok_or(Refusal::NotNow)?;
                live.edit(|record| record.truncate(plies)).map_err(|_| Refusal::NotNow)?;
                self.step += 1;
            }
            Offer::Rematch => {
                let north = self.north.ok_or(Refusal::NotNow)?;
                let id = *self.rematch.insert(id_from(Secret(self.south.0), &format!("rematch of {}", self.id)));
                return Ok(Some(Self::new(id, live.record().rematch(), north, Some(self.south))));
            }
        }
        Ok(None)
    }
}
