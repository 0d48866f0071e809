//! The clocks, as they are shown.

use std::time::Duration;

use sower_rules::Side;

use crate::model::game::clocks::LOW_TIME;
use crate::model::{Mode, Model};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ClockFace {
    pub side: Side,
    pub time: String,
    pub is_running: bool,
    pub is_low: bool,
}

impl Model {
    /// The far side's first, since its store is on the left.
    pub(crate) fn clock_faces(&self) -> Option<[ClockFace; 2]> {
        let face = |side| {
            let left = self.state().history.time_left(side)?;
            let is_running = self.stopwatch.running.is_some() && side == self.position().side();
            Some(ClockFace { side, time: written(left), is_running, is_low: left < LOW_TIME })
        };
        let near = self.preferences.orientation.near_side();
        let shows_game = matches!(self.mode, Mode::Playing { .. } | Mode::Reviewing { .. } | Mode::Retrying { .. });
        Some([face(near.opponent())?, face(near)?]).filter(|_| shows_game)
    }
}

/// As in `1:05:00`, `4:58` and `0:09.3`. It rounds down, so nobody is shown time that they don't have.
pub(crate) fn written(time: Duration) -> String {
    let (hours, minutes, seconds) = (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60);
    match hours {
        _ if time < LOW_TIME => format!("0:{seconds:02}.{}", time.subsec_millis() / 100),
        0 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
