//! The course of each move in the open game: the computer thinks and marks its pit, and then the stones are sown.

use sower_live::Clocks;
use sower_protocol::{Answer, Request, Score, Setting};
use sower_rules::{Move, Position, Sowing};
use sower_text::tr;

use crate::board::pace;
use crate::engines::Engines;
use crate::game::GameState;
use crate::outbox::Outbox;
use crate::phase::Phase;
use crate::{Effect, Games, Role, Ticket};

/// In hundredths of a stone. The computer takes a draw if it trails by this much, or late in the game leads by less.
const CLEAR_LEAD: i32 = 100;

#[derive(Debug)]
pub(crate) struct Play {
    phase: Phase,
    /// How the computer thought that it stood after its last move.
    opinion: Option<(Position, Score)>,
    dice: fastrand::Rng,
}

impl Play {
    pub(crate) fn new(dice: fastrand::Rng) -> Self {
        Self { phase: Phase::Idle, opinion: None, dice }
    }

    pub(crate) fn phase(&self) -> &Phase {
        &self.phase
    }

    /// Shows a move that has been played in `state`. A swap has no sowing.
    pub(crate) fn show(&mut self, sowing: Option<Sowing>, state: &GameState, speed: Option<f64>, out: &mut Outbox) {
        if !self.phase.animate(sowing, speed, out) && state.players().is_autoplay {
            self.phase.rest(pace::AUTOPLAY_REST, out);
        }
    }

    /// Gives the computer's move, if it is now to be played.
    pub(crate) fn elapse(&mut self, elapsed: Ticket) -> Option<Move> {
        self.phase.elapse(elapsed)
    }

    /// Finishes the move that is being shown, and says whether there was one.
    pub(crate) fn hurry(&mut self, games: &mut Games, out: &mut Outbox) -> bool {
        let Phase::Marking { chosen, .. } = self.phase else { return self.phase.end_sowing(out) };
        self.phase = Phase::Idle;
        games.play(chosen, out);
        true
    }

    /// Drops whatever is under way. A move that is only marked is not played.
    pub(crate) fn interrupt(&mut self, out: &mut Outbox) {
        if let Phase::Thinking { role, .. } = std::mem::take(&mut self.phase) {
            out.push(Effect::Cancel(role));
        }
    }

    pub(crate) fn awaits(&self, search: Ticket) -> bool {
        matches!(self.phase, Phase::Thinking { ticket, .. } if ticket == search)
    }

    /// Marks the move that the engine has chosen in `position`, or says what is wrong with it.
    pub(crate) fn hear(&mut self, answer: &Answer, position: &Position, out: &mut Outbox) -> Result<(), String> {
        self.phase = Phase::Idle;
        let after = position
            .play(answer.best)
            .map_err(|illegal| tr!("The engine played an illegal move: {cause}.", cause = illegal.to_string()))?;
        // A move that was left to chance has no line of its own, and the best line is only a guide to it.
        let own_line = answer.lines.iter().find(|line| line.pv.first() == Some(&answer.best));
        let guide = || Some(Score::Estimate(answer.lines.first()?.score.centistones()));
        self.opinion = own_line.map(|line| line.score).or_else(guide).map(|score| (after, score));
        self.phase = Phase::Marking { ticket: out.wait(pace::MARK), chosen: answer.best };
        Ok(())
    }

    /// If `search` was for the computer's move, it is asked for again.
    pub(crate) fn hear_of_failure(&mut self, search: Ticket) {
        if self.awaits(search) {
            self.phase = Phase::Idle;
        }
    }

    pub(crate) fn accepts_draw(&self, position: &Position) -> bool {
        let is_late = 2 * position.stones_in_play() <= position.total_stones();
        match self.opinion.filter(|(judged, _)| judged == position) {
            Some((_, Score::Exact(margin))) => margin.0 <= 0,
            Some((_, score)) => score.centistones() <= -CLEAR_LEAD || is_late && score.centistones() < CLEAR_LEAD,
            None => false,
        }
    }

    /// Whether the side to move is choosing its move, and not waiting for the board.
    pub(crate) fn is_choosing(&self, state: &GameState) -> bool {
        match self.phase {
            Phase::Idle => state.live().is_human(state.position().side()),
            Phase::Thinking { .. } => true,
            Phase::Marking { .. } | Phase::Sowing { .. } | Phase::Resting { .. } => false,
        }
    }

    /// Sets the computer thinking if the move is its to make, and stops it if it no longer is.
    pub(crate) fn update(&mut self, state: &GameState, is_playing: bool, engines: &mut Engines, out: &mut Outbox) {
        let side = state.position().side();
        let role = Role::of(state.players(), side);
        let is_due = is_playing && state.goes_on() && !state.live().is_human(side) && engines.fault(&role).is_none();
        match self.phase {
            Phase::Thinking { .. } | Phase::Marking { .. } if !is_due => self.interrupt(out),
            Phase::Idle if is_due => {
                // Never 0, which would break ties in a fixed order.
                let seed = Setting::Seed(self.dice.u32(1..=i32::MAX as u32).into());
                let mut request = Request::play(state.cursor().game(), state.players().seat(side).level).with(seed);
                // A variation is played without the clocks.
                if let Some(clocks) = state.clocks().filter(|_| state.is_at_open_end()).map(Clocks::limits) {
                    request = request.with_clocks(clocks);
                }
                let (ticket, is_new_game) = (out.wait(pace::SLOW_THOUGHT), engines.joins_game(&role, state.id));
                out.push(Effect::Ask { role: role.clone(), ticket, request: Box::new(request), is_new_game });
                self.phase = Phase::Thinking { ticket, role, is_slow: false };
            }
            _ => {}
        }
    }
}
