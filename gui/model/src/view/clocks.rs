//! The clocks, as they are shown.

use std::time::Duration;

use sower_rules::Side;
use sower_text::Translate;

use crate::Model;
use crate::stopwatch::LOW_TIME;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClockFace {
    pub side: Side,
    /// The name of its player, or else of the side.
    pub owner: String,
    pub time: String,
    pub is_running: bool,
    pub is_low: bool,
}

/// The far side's clock comes first, since its store is on the left.
pub fn clock_faces(model: &Model) -> Option<[ClockFace; 2]> {
    let face = |side| {
        let left = model.clocks()?.left(side);
        let is_running = model.stopwatch().running().is_some_and(|(running, _)| running == side);
        let owner = super::named(model, || side.translated());
        Some(ClockFace { side, owner, time: written(left), is_running, is_low: left < LOW_TIME })
    };
    let near = model.orientation().near_side();
    let shows_game = model.tools().editor().is_none() && model.tools().practice().is_none();
    Some([face(near.opponent())?, face(near)?]).filter(|_| shows_game)
}

/// As in `1:05:00`, `4:58` and `0:09.3`. It rounds down, so nobody is shown time that they don't have.
pub fn written(time: Duration) -> String {
    let (hours, minutes, seconds) = (time.as_secs() / 3600, time.as_secs() / 60 % 60, time.as_secs() % 60);
    match hours {
        _ if time < LOW_TIME => format!("0:{seconds:02}.{}", time.subsec_millis() / 100),
        0 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
