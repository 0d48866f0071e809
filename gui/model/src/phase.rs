//! Where a move has got to.

use std::time::Duration;

use sower_rules::{Move, Position, Side, Sowing};
use sower_text::tr;

use crate::board::{pace, sounds};
use crate::outbox::Outbox;
use crate::words::notation::MoveNames;
use crate::{Effect, Role, Ticket, words};

/// The course of a move. Each stage ends when its own ticket comes back, and by no other.
#[derive(Clone, Debug, Default)]
pub(crate) enum Phase {
    #[default]
    Idle,
    Thinking {
        ticket: Ticket,
        role: Role,
        is_slow: bool,
    },
    /// The computer's move is chosen, and not yet played.
    Marking {
        ticket: Ticket,
        chosen: Move,
    },
    /// The move is played, and the board is catching up.
    Sowing {
        ticket: Ticket,
        sowing: Box<Sowing>,
    },
    Resting {
        ticket: Ticket,
    },
}

impl Phase {
    /// Sounds a move that has been played, and animates it if animation is on. Says whether it is animated.
    pub(crate) fn animate(&mut self, sowing: Option<Sowing>, speed: Option<f64>, out: &mut Outbox) -> bool {
        let Some(sowing) = sowing else { return false };
        out.push(Effect::Sound(sounds::of_move(&sowing, speed)));
        let Some(speed) = speed else { return false };
        *self = Self::Sowing { ticket: out.wait(pace::duration(&sowing).div_f64(speed)), sowing: Box::new(sowing) };
        true
    }

    pub(crate) fn rest(&mut self, time: Duration, out: &mut Outbox) {
        *self = Self::Resting { ticket: out.wait(time) };
    }

    pub(crate) fn sowing(&self) -> Option<(Ticket, &Sowing)> {
        if let Self::Sowing { ticket, sowing } = self { Some((*ticket, sowing)) } else { None }
    }

    /// Ends an animation at once, and says whether there was one.
    pub(crate) fn end_sowing(&mut self, out: &mut Outbox) -> bool {
        let was_sowing = self.sowing().is_some();
        if was_sowing {
            *self = Self::Idle;
            out.push(Effect::Sound(Vec::new()));
        }
        was_sowing
    }

    /// Gives the move that was marked, if its time is up.
    pub(crate) fn elapse(&mut self, elapsed: Ticket) -> Option<Move> {
        match *self {
            Self::Thinking { ticket, ref mut is_slow, .. } if ticket == elapsed => *is_slow = true,
            Self::Sowing { ticket, .. } | Self::Resting { ticket } if ticket == elapsed => *self = Self::Idle,
            Self::Marking { ticket, chosen } if ticket == elapsed => {
                *self = Self::Idle;
                return Some(chosen);
            }
            _ => {}
        }
        None
    }
}

/// Whether a person may make `side`'s move `chosen`. If not, they are told why.
pub(crate) fn may_choose(position: &Position, side: Side, chosen: Move, out: &mut Outbox) -> bool {
    let objection = if side == position.side() {
        position.judge(chosen).err().map(|illegal| words::illegal(illegal, MoveNames::at(position)))
    } else {
        Some(tr!("That pit is {side}’s, and {mover} is to move.", side, mover = side.opponent()))
    };
    objection.map(|objection| out.set_remark(objection)).is_none()
}
