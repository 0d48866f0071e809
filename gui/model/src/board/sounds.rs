//! What a move sounds like, in time with its animation.

use std::time::Duration;

use sower_rules::{Sowing, Step};

use super::pace;

/// Stones that fall closer together than this would only buzz.
const LEAST_GAP: Duration = Duration::from_millis(45);
/// Between a move's last stone and the sound of what it earned.
const BREATH: Duration = Duration::from_millis(80);
/// Lets the capture be heard out.
const BEFORE_TUZDYK: Duration = Duration::from_millis(260);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Stone,
    Capture,
    Tuzdyk,
    FreeTurn,
    End,
    Win,
}

/// Each sound, with its time from now.
pub type Track = Vec<(Duration, Sound)>;

/// `speed` is the animation's, if there is one. The end of a game has its sound when it is announced.
pub fn of_move(sowing: &Sowing, speed: Option<f64>) -> Track {
    let at = |time: Duration| speed.map_or(Duration::ZERO, |speed| time.div_f64(speed));
    let beats = pace::beats(sowing);
    let mut track = Track::new();
    for beat in beats.iter().filter(|beat| matches!(beat.step, Step::Drop(_))) {
        if track.last().is_none_or(|&(last, _)| at(beat.end) >= last + LEAST_GAP) {
            track.push((at(beat.end), Sound::Stone));
        }
    }
    let after_sowing = &beats[beats.iter().rposition(|beat| matches!(beat.step, Step::Drop(_))).unwrap_or(0)..];
    let capture = after_sowing.iter().find(|beat| matches!(beat.step, Step::Capture { .. }) && sowing.captured() > 0);
    track.extend(capture.map(|beat| (at(beat.end), Sound::Capture)));
    track.extend(capture.zip(sowing.new_tuzdyk()).map(|(beat, _)| (at(beat.end) + BEFORE_TUZDYK, Sound::Tuzdyk)));
    track.extend(sowing.is_free_turn().then(|| (at(pace::duration(sowing)) + BREATH, Sound::FreeTurn)));
    track
}
