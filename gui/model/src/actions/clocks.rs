//! Running the clocks, and the other ways in which a game ends early: resigning, and a draw by agreement.

use std::time::Duration;

use sower_protocol::{Clock, Score};
use sower_record::EarlyEnd;
use sower_rules::Side;
use sower_text::tr;

use crate::model::game::clocks::{LOW_TIME, TENTH};
use crate::model::{Effect, Event, Model, Phase};

/// A window that is killed gives a player back at most this much time.
const BETWEEN_SAVES: Duration = Duration::from_secs(3);
/// In hundredths of a stone. The computer takes a draw when it is this far behind, or late in the game no further ahead.
const CLEAR_LEAD: i32 = 100;

impl Model {
    /// The time of the next event, from any fixed moment.
    pub(crate) fn set_now(&mut self, now: Duration) {
        self.stopwatch.now = now;
    }

    /// For an engine, which plays a variation without them.
    pub(crate) fn clocks_for_engine(&self) -> Option<[Clock; 2]> {
        let history = &self.state().history;
        let increment = history.record().time_control().filter(|_| history.is_at_open_end())?.increment;
        Some(Side::BOTH.map(|side| Clock { time: history.time_left(side), increment: Some(increment) }))
    }

    /// Takes the time up to `event` from the running clock, and ends the game if that was the last of it.
    pub(crate) fn book_time(&mut self, event: &Event) {
        let now = self.stopwatch.now;
        let passed = now.saturating_sub(std::mem::replace(&mut self.stopwatch.last_event, now));
        let Some((side, tick)) = self.stopwatch.running else { return };
        self.games.current.history.time_spent.iter_mut().for_each(|spent| *spent += passed);
        let is_out = self.state().history.time_left(side) == Some(Duration::ZERO);
        if is_out {
            self.end_early(EarlyEnd::OutOfTime(side));
            self.games.forget_edits();
        }
        self.stopwatch.running.take_if(|_| matches!(event, Event::Elapsed(elapsed) if *elapsed == tick));
        // A command may be the one to quit.
        if is_out || matches!(event, Event::Command(_)) || now >= self.stopwatch.last_save + BETWEEN_SAVES {
            self.stopwatch.last_save = now;
            self.out.push(Effect::Autosave);
        }
    }

    /// A clock runs only while its side can move: not during an animation, nor while the game is looked back on.
    pub(crate) fn direct_clocks(&mut self) {
        let history = &self.state().history;
        let can_move = match self.phase {
            Phase::Idle => self.games.is_human(self.position().side()),
            Phase::Thinking { .. } => true,
            Phase::Marking { .. } | Phase::Sowing { .. } | Phase::Resting { .. } => false,
        };
        let is_due = history.time_spent.is_some() && history.is_at_open_end() && self.can_edit();
        let side = self.position().side();
        let Some(left) = history.time_left(side).filter(|_| is_due && can_move) else {
            return self.stopwatch.running = None;
        };
        if self.stopwatch.running.is_none_or(|(running, _)| running != side) {
            // When it next shows another figure.
            let step = if left >= LOW_TIME { Duration::from_secs(1) } else { TENTH };
            let tick = self.out.wait(Duration::from_millis((left.as_millis() % step.as_millis()) as u64 + 1));
            self.stopwatch.running = Some((side, tick));
        }
    }

    /// Whether the players could end the game now.
    pub(crate) fn can_end_early(&self) -> bool {
        let state = self.state();
        let has_players = !state.players.is_autoplay && !state.is_phone;
        has_players && self.can_edit() && state.history.is_at_open_end() && state.history.cursor() > 0
    }

    fn end_early(&mut self, end: EarlyEnd) {
        self.interrupt();
        self.edit_record(|record, node| {
            record.end_early(end);
            node
        });
    }

    /// Against the computer it is the player who resigns, and otherwise the side to move.
    pub(crate) fn resign(&mut self) {
        let players = &self.state().players;
        let side = if players.is_one_player() { players.computer.opponent() } else { self.position().side() };
        self.end_early(EarlyEnd::Resigned(side));
        self.out.toast(tr!("Game resigned"), true);
    }

    pub(crate) fn offer_draw(&mut self) {
        let (side, position) = (self.position().side(), self.position());
        if self.state().players.is_two_player {
            return self.games.draw_offer = Some(side);
        }
        let is_late = 2 * position.stones_in_play() <= position.total_stones();
        let accepts = match self.games.opinion.filter(|(judged, _)| judged == position) {
            Some((_, Score::Exact(margin))) => margin.0 <= 0,
            Some((_, score)) => score.centistones() <= -CLEAR_LEAD || is_late && score.centistones() < CLEAR_LEAD,
            None => false,
        };
        if accepts {
            self.agree_draw();
        } else {
            let who = self.engine_name(&self.state().players.seat(side.opponent()).engine);
            self.out.remark = Some(tr!("{who} declines the draw, and plays on.", who));
        }
    }

    pub(crate) fn agree_draw(&mut self) {
        self.end_early(EarlyEnd::DrawAgreed);
        self.out.toast(tr!("Draw agreed"), true);
    }
}
