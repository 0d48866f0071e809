//! Days, for the puzzle of the day.

use serde::{Deserialize, Serialize};

/// Counted from the first of January 1970, in the player's time zone.
pub type Day = u32;

/// The latest run of days on which the puzzle of the day was solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    last: Day,
    days: u32,
}

impl Streak {
    pub(super) fn add(&mut self, day: Day) {
        if day > self.last {
            *self = Self { last: day, days: self.length(day).saturating_add(1) };
        }
    }

    pub fn includes(self, day: Day) -> bool {
        day <= self.last && self.last - day < self.days
    }

    /// A run that reached yesterday is still alive.
    pub fn length(self, today: Day) -> u32 {
        if today.saturating_sub(self.last) <= 1 { self.days } else { 0 }
    }
}

#[test]
fn a_streak_counts_each_day_once_and_ends_with_a_missed_day() {
    let mut streak = Streak::default();
    for day in [100, 101, 101, 99] {
        streak.add(day);
    }
    assert_eq!([101, 102, 103].map(|today| streak.length(today)), [2, 2, 0]);
    assert_eq!([99, 100, 101, 102].map(|day| streak.includes(day)), [false, true, true, false]);
    streak.add(103);
    assert_eq!(streak.length(103), 1);
}
