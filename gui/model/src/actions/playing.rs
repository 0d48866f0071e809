//! The course of a move: a person chooses it, or the computer thinks and marks its pit, and then it is sown.

use sower_protocol::{Request, Setting};
use sower_record::EarlyEnd;
use sower_rules::{Move, Side, Sowing};
use sower_text::tr;

use crate::model::view::notation::MoveNames;
use crate::model::view::{pace, sounds, words};
use crate::model::{Effect, Mode, Model, Phase, Role, Ticket};

impl Model {
    /// Whether a person may choose a move, once the board is still.
    pub(crate) fn awaits_human(&self) -> bool {
        let may_move = match self.mode {
            Mode::SettingUp { .. } | Mode::Practising(_) => false,
            _ if self.can_retry() => self.mode.attempt().is_none(),
            // So that a click which comes just too late doesn't hide the result.
            _ if self.early_end().is_some() => false,
            _ => self.games.is_human(self.position().side()),
        };
        may_move && !self.position().is_over()
    }

    /// How the game ended, if it ended early, the board shows that moment, and nobody has chosen to play on.
    pub(crate) fn early_end(&self) -> Option<EarlyEnd> {
        let history = &self.state().history;
        history.record().early_end().filter(|_| history.is_at_end_of_game() && !history.is_live())
    }

    /// A person chooses one of `side`'s moves.
    pub(crate) fn choose(&mut self, side: Side, chosen: Move) {
        if self.practice().is_some() {
            return self.try_move(side, chosen);
        } else if self.hurry() || !self.awaits_human() {
            return;
        } else if side != self.position().side() {
            return self.out.remark =
                Some(tr!("That pit is {side}’s, and {mover} is to move.", side, mover = side.opponent()));
        } else if let Err(illegal) = self.position().judge(chosen) {
            return self.out.remark = Some(words::illegal(illegal, MoveNames::at(self.position())));
        }
        let sowing = self.state().history.sowing(chosen);
        if self.can_retry() {
            self.retry(Some(chosen));
        } else {
            self.end_run_of_keys();
            self.games.play(chosen);
            let has_more = self.analyst.follow_best_turn(chosen);
            self.mode = Mode::Playing { wants_hint: has_more && self.hint().is_some() };
        }
        self.animate(sowing);
    }

    /// How many times the usual speed things move at, if they do.
    pub(crate) fn speed(&self) -> Option<f64> {
        // A phone has already shown the move, and the next must be taken at once.
        let is_still = !self.allows_motion || self.preferences.simple_display || self.is_guiding();
        self.preferences.feel.speed.factor().filter(|_| !is_still)
    }

    pub(crate) fn animate(&mut self, sowing: Option<Sowing>) {
        if let Some(sowing) = &sowing {
            self.sound(sounds::of_move(sowing, self.speed()));
        }
        if let Some((sowing, speed)) = sowing.zip(self.speed()) {
            let ticket = self.out.wait(pace::duration(&sowing).div_f64(speed));
            self.phase = Phase::Sowing { ticket, sowing: Box::new(sowing) };
        } else if self.state().players.is_autoplay {
            self.phase = Phase::Resting { ticket: self.out.wait(pace::AUTOPLAY_REST) };
        }
    }

    /// The engine has answered.
    pub(crate) fn mark(&mut self, role: Role, chosen: Move) {
        self.phase = Phase::Idle;
        match self.position().judge(chosen) {
            Ok(()) => self.phase = Phase::Marking { ticket: self.out.wait(pace::MARK), chosen },
            Err(illegal) => self
                .engines
                .give_up(role, tr!("The engine played an illegal move: {cause}.", cause = illegal.to_string())),
        }
    }

    pub(crate) fn elapse(&mut self, elapsed: Ticket) {
        match &mut self.phase {
            Phase::Thinking { ticket, is_slow, .. } if *ticket == elapsed => *is_slow = true,
            &mut Phase::Marking { ticket, chosen } if ticket == elapsed => {
                let sowing = self.state().history.sowing(chosen);
                self.hurry();
                self.animate(sowing);
            }
            Phase::Sowing { ticket, .. } | Phase::Resting { ticket } if *ticket == elapsed => self.phase = Phase::Idle,
            _ => {}
        }
    }

    /// Finishes the move that is being shown, and says whether there was one.
    pub(crate) fn hurry(&mut self) -> bool {
        match self.phase {
            Phase::Marking { chosen, .. } => self.games.play(chosen),
            Phase::Sowing { .. } => self.sound(Vec::new()),
            _ => return false,
        }
        self.phase = Phase::Idle;
        true
    }

    /// Drops whatever is under way. A move that is only marked is not played.
    pub(crate) fn interrupt(&mut self) {
        if let Phase::Thinking { role, .. } = std::mem::take(&mut self.phase) {
            self.out.push(Effect::Cancel(role));
        }
    }

    /// Sets the computer thinking if the move is its to make, and stops it if it no longer is.
    pub(crate) fn direct_computer(&mut self) {
        let side = self.position().side();
        let role = self.role(side);
        let is_due = matches!(self.mode, Mode::Playing { .. })
            && self.state().history.is_live()
            && !self.games.is_human(side)
            && self.engines.fault(&role).is_none();
        match self.phase {
            Phase::Thinking { .. } | Phase::Marking { .. } if !is_due => self.interrupt(),
            Phase::Idle if is_due => {
                let (state, ticket) = (&self.games.current, self.out.wait(pace::SLOW_THOUGHT));
                // Never 0, which would break ties in a fixed order.
                let seed = Setting::Seed(self.random.u32(1..=i32::MAX as u32).into());
                let mut request = Request::play(state.history.shown(), state.players.seat(side).level).with(seed);
                if let Some(clocks) = self.clocks_for_engine() {
                    request = request.with_clocks(clocks);
                }
                let request = Box::new(request);
                let is_new_game = self.engines.joins_game(&role, state.id);
                self.out.push(Effect::Ask { role: role.clone(), ticket, request, is_new_game });
                self.phase = Phase::Thinking { ticket, role, is_slow: false };
            }
            _ => {}
        }
    }
}
