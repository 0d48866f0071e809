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
    pub live: LiveGame,
    pub south: Token,
    pub north: Option<Token>,
    pub step: u32,
    pub offer: Option<(Side, Offer)>,
    pub rematch: Option<GameId>,
}

impl Table {
    pub(crate) fn new(id: GameId, record: Record, south: Token, north: Option<Token>) -> Self {
        Self { id, live: LiveGame::new(record, Players::default()), south, north, step: 0, offer: None, rematch: None }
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

    pub(crate) fn mover(&self) -> Side {
        self.live.position().side()
    }

    /// What the side to move had on its clock at the last move, if that clock runs. None runs until both sides have
    /// moved, since either may be away when an invitation or a rematch is accepted.
    pub(crate) fn time_to_move(&self) -> Option<Duration> {
        let clocks = Clocks::recorded(self.live.record(), self.live.node())?;
        let has_begun = Side::BOTH.into_iter().all(|side| self.live.last_move_of(side).is_some());
        (self.live.is_unfinished() && has_begun).then(|| clocks.left(self.mover()))
    }

    /// Takes `spent` from the mover's clock, and says whether that has lost the game.
    pub(crate) fn charge(&mut self, spent: Duration) -> bool {
        self.live.timing = Timing::Running(Duration::ZERO);
        let is_lost = self.time_to_move().is_some() && self.live.charge(spent);
        self.offer.take_if(|_| is_lost);
        is_lost
    }

    /// Gives the new table if a rematch has been agreed. After a refusal this table must be thrown away.
    pub(crate) fn act(&mut self, who: Token, follows: u32, action: Action) -> Result<Option<Self>, Refusal> {
        let Some(side) = self.seat_of(who) else {
            let Action::Accept(name) = action else { return Err(Refusal::NotSeated) };
            return self.accept(who, &name).map(|()| None);
        };
        match action {
            Action::Resign => self.end(EarlyEnd::Resigned(side))?,
            Action::Decline => drop(self.offer.take().ok_or(Refusal::NotNow)?),
            _ if follows != self.step => return Err(Refusal::Stale),
            _ if self.north.is_none() => return Err(Refusal::NotNow),
            Action::Move(number) => self.play(side, number)?,
            // Two who ask for a take-back at once mean different moves.
            Action::Offer(offer @ (Offer::Draw | Offer::Rematch)) | Action::Agree(offer)
                if self.offer == Some((side.opponent(), offer)) =>
            {
                return self.agree(side.opponent(), offer);
            }
            Action::Offer(offer) if self.offer.is_none() && self.may_offer(side, offer) => {
                self.offer = Some((side, offer));
            }
            Action::Accept(_) | Action::Offer(_) | Action::Agree(_) => return Err(Refusal::NotNow),
        }
        Ok(None)
    }

    fn accept(&mut self, who: Token, name: &str) -> Result<(), Refusal> {
        if self.north.replace(who).is_some() {
            return Err(Refusal::SeatTaken);
        }
        self.live.check_open().map_err(|_| Refusal::NotNow)?;
        self.live.edit(|record| record.set_name(Side::North, name)).map_err(|_| Refusal::TooBig)
    }

    fn play(&mut self, side: Side, number: u8) -> Result<(), Refusal> {
        self.live.check_open().map_err(|_| Refusal::NotNow)?;
        if side != self.mover() {
            return Err(Refusal::NotYourTurn);
        }
        self.live.play(Move::from_number(number.into()).ok_or(Refusal::Illegal)?).map_err(|_| Refusal::Illegal)?;
        // A draw may be offered along with one's own move.
        self.offer = self.offer.filter(|&offer| offer == (side, Offer::Draw) && self.live.is_unfinished());
        self.step += 1;
        Ok(())
    }

    fn end(&mut self, end: EarlyEnd) -> Result<(), Refusal> {
        self.offer = None;
        self.live.end_early(end).map_err(|_| Refusal::NotNow)
    }

    fn may_offer(&self, side: Side, offer: Offer) -> bool {
        match offer {
            Offer::Draw => self.live.is_unfinished(),
            Offer::TakeBack => self.live.is_unfinished() && self.live.last_move_of(side).is_some(),
            Offer::Rematch => !self.live.is_unfinished() && self.rematch.is_none(),
        }
    }

    fn agree(&mut self, asker: Side, offer: Offer) -> Result<Option<Self>, Refusal> {
        self.offer = None;
        match offer {
            Offer::Draw => self.end(EarlyEnd::DrawAgreed)?,
            Offer::TakeBack => {
                // The players' own records keep the moves as a variation. Here they would let a game grow without end.
                let mut record = self.live.record().clone();
                record.truncate(self.live.last_move_of(asker).ok_or(Refusal::NotNow)?);
                self.live.set_record(record.to_string().parse().map_err(|_| Refusal::NotNow)?);
                self.step += 1;
            }
            Offer::Rematch => {
                let (record, north) = (self.live.record().rematch(), self.north.ok_or(Refusal::NotNow)?);
                let id = *self.rematch.insert(id_from(Secret(self.south.0), &format!("rematch of {}", self.id)));
                return Ok(Some(Self::new(id, record, north, Some(self.south))));
            }
        }
        Ok(None)
    }
}
