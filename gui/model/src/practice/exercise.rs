//! What there is to practise, and in which order.

use sower_coach::lessons::{self, Lesson};
use sower_coach::puzzles::Puzzle;
use sower_rules::Variant;

use crate::achievements::Achievements;
use crate::progress::{self, Day, Mistake};

/// What the player can ask to practise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Lesson(&'static Lesson),
    Daily(Variant),
    Run(Variant),
    Mistakes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Exercise {
    Task {
        lesson: &'static Lesson,
        index: usize,
    },
    Daily(&'static Puzzle, Day),
    /// With the player's rating before it.
    Run(&'static Puzzle, u32),
    Mistake(Mistake),
}

impl Exercise {
    pub(crate) fn first(course: Course, achievements: &Achievements) -> Option<Self> {
        let (progress, day) = (achievements.progress(), achievements.day());
        match course {
            Course::Lesson(lesson) => Some(Self::Task { lesson, index: 0 }),
            Course::Daily(variant) => progress::of_the_day(variant, day).map(|puzzle| Self::Daily(puzzle, day)),
            Course::Run(variant) => Some(Self::Run(achievements.next_puzzle(variant)?, progress.rating(variant))),
            Course::Mistakes => progress.next_mistake(None).cloned().map(Self::Mistake),
        }
    }

    pub(crate) fn next(&self, achievements: &Achievements) -> Option<Self> {
        let course = match self {
            &Self::Task { lesson, index } if index + 1 < lesson.tasks.len() => {
                return Some(Self::Task { lesson, index: index + 1 });
            }
            Self::Task { lesson, .. } => Course::Lesson(lessons::all().skip_while(|other| other != lesson).nth(1)?),
            Self::Daily(puzzle, _) | Self::Run(puzzle, _) => Course::Run(puzzle.start.rules().variant),
            Self::Mistake(last) => return achievements.progress().next_mistake(Some(last)).cloned().map(Self::Mistake),
        };
        Self::first(course, achievements)
    }
}
