//! The course of a move: the computer thinks, marks its pit, and sows.

use sower_client::Request;
use sower_protocol::Setting;
use sower_rules::{Move, Pit, Side, Sowing};

use crate::model::view::{pace, words};
use crate::model::{Effect, Model, Role, Ticket};

/// Whatever is under way. Each stage ends when its own ticket comes back, and by no other.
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
        pit: Move,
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

impl Model {
    pub(crate) fn is_human(&self, side: Side) -> bool {
        self.state.players.is_human(side) && self.stand_in != Some(side)
    }

    /// Whether a person may choose a pit, once the board is still.
    pub(crate) fn awaits_human(&self) -> bool {
        let may_move = match self.review_of_next_move() {
            Some(review) => review.attempt().is_none(),
            None => self.is_human(self.position().side()),
        };
        may_move && self.editor.is_none() && !self.position().is_over()
    }

    pub(crate) fn is_awaited(&self, reply: Ticket) -> bool {
        matches!(self.phase, Phase::Thinking { ticket, .. } if ticket == reply)
    }

    /// A person chooses one of `side`'s pits.
    pub(crate) fn choose(&mut self, side: Side, pit: Pit) {
        if self.hurry() || !self.awaits_human() {
            return;
        }
        if side != self.position().side() {
            self.remark = Some(format!("That pit is {side}’s, and {} is to move.", side.opponent()));
            return;
        }
        match self.state.history.shown().sowing(pit) {
            Err(illegal) => self.remark = Some(words::illegal(illegal)),
            Ok(sowing) if self.review_of_next_move().is_some() => self.attempt(sowing),
            Ok(sowing) => {
                if self.open_review().is_some() {
                    self.put_tools_away();
                }
                self.end_run_of_keys();
                let rest_of_hint =
                    self.analysis.as_ref().filter(|_| self.wants_hint).and_then(|hint| hint.after(pit.into()));
                self.play(pit.into());
                self.animate(sowing);
                self.wants_hint = rest_of_hint.is_some();
                self.analysis = rest_of_hint;
            }
        }
    }

    /// Plays at the position shown. The line that this replaces is set aside.
    pub(crate) fn play(&mut self, pit: Move) {
        let history = &self.state.history;
        let repeats_the_line = history.game().moves().get(history.cursor()) == Some(&pit);
        // Only where a person moves next, as the computer never moves in the middle of a line.
        if repeats_the_line && self.is_human(history.game().positions()[history.cursor() + 1].side()) {
            self.state.history.go_to(self.state.history.cursor() + 1);
        } else {
            self.branch();
            if let Err(illegal) = self.state.history.play(pit) {
                log::error!("a move that had been checked was refused: {illegal}");
            }
        }
        let next = *self.position();
        self.stand_in.take_if(|side| *side != next.side() || next.is_over());
    }

    pub(crate) fn animate(&mut self, sowing: Sowing) {
        let ticket = self.ticket();
        if self.allows_motion && !self.preferences.simple_display {
            self.effects.push(Effect::Wait(ticket, pace::duration(&sowing)));
            self.phase = Phase::Sowing { ticket, sowing: Box::new(sowing) };
        } else if self.state.players.is_autoplay {
            self.effects.push(Effect::Wait(ticket, pace::AUTOPLAY_REST));
            self.phase = Phase::Resting { ticket };
        }
    }

    /// The engine has chosen `pit`.
    pub(crate) fn mark(&mut self, pit: Move) {
        self.phase = Phase::Idle;
        if let Err(illegal) = self.position().play(pit) {
            let message = format!("The engine played an illegal move: {illegal}.");
            return self.hear(self.role(self.position().side()), crate::model::EngineNews::Unusable(message));
        }
        let ticket = self.ticket();
        self.effects.push(Effect::Wait(ticket, pace::MARK));
        self.phase = Phase::Marking { ticket, pit };
    }

    pub(crate) fn elapse(&mut self, elapsed: Ticket) {
        match &mut self.phase {
            Phase::Thinking { ticket, is_slow, .. } if *ticket == elapsed => *is_slow = true,
            &mut Phase::Marking { ticket, pit } if ticket == elapsed => {
                let sowing = pit.pit().map(|pit| self.state.history.shown().sowing(pit));
                self.hurry();
                if let Some(Ok(sowing)) = sowing {
                    self.animate(sowing);
                }
            }
            Phase::Sowing { ticket, .. } | Phase::Resting { ticket } if *ticket == elapsed => self.phase = Phase::Idle,
            _ => {}
        }
    }

    /// Finishes the move that is being shown, and says whether there was one.
    pub(crate) fn hurry(&mut self) -> bool {
        match self.phase {
            Phase::Marking { pit, .. } => self.play(pit),
            Phase::Sowing { .. } => {}
            _ => return false,
        }
        self.phase = Phase::Idle;
        true
    }

    /// Drops whatever is under way. A move that is only marked is not played.
    pub(crate) fn interrupt(&mut self) {
        if let Phase::Thinking { role, .. } = std::mem::take(&mut self.phase) {
            self.effects.push(Effect::Cancel(role));
        }
    }

    /// Sets the computer thinking if the move is its to make, and stops it if it no longer is.
    pub(crate) fn direct_computer(&mut self) {
        let side = self.position().side();
        let role = self.role(side);
        let is_live = self.state.history.is_at_end() && self.editor.is_none() && self.open_review().is_none();
        let is_due = is_live && !self.position().is_over() && !self.is_human(side) && !self.is_faulty(&role);
        match self.phase {
            Phase::Thinking { .. } | Phase::Marking { .. } if !is_due => self.interrupt(),
            Phase::Idle if is_due => {
                let ticket = self.ticket();
                // Never 0, which would break ties in a fixed order.
                let seed = Setting::Seed(self.random.u32(1..=i32::MAX as u32).into());
                let request = Request::play(self.state.history.shown(), self.state.players.seat(side).level).with(seed);
                let is_new_game = self.last_game_played.insert(role.clone(), self.state.id) != Some(self.state.id);
                self.effects.push(Effect::Ask { role: role.clone(), ticket, request: Box::new(request), is_new_game });
                self.effects.push(Effect::Wait(ticket, pace::SLOW_THOUGHT));
                self.phase = Phase::Thinking { ticket, role, is_slow: false };
            }
            _ => {}
        }
    }
}
