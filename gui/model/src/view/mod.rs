//! What is shown, worked out from the model as plain data and sentences. Nothing here changes the model.

pub mod clocks;
pub mod library;
pub mod lists;
pub mod moves;
mod presentation;
mod sentences;

pub use card::card;
pub use clocks::clock_faces;
pub use coaching::{forecast, summary_rows};
pub use guide::{guide_rows, guide_text};
pub use learning::{lesson_rows, puzzle_rows, standing};
pub use lists::{review_progress, review_rows};
pub use moves::{comment_subject, move_rows, preamble};
pub use presentation::{ending, house_rules_in_force, result_choices, rules_shown, scene, subtitle, title};
pub use sentences::holes::describe_hole;
pub use sentences::{card, coaching, friend, guide, help, house_rules, learning, status};
pub use status::{announcement, status};

/// Runs `write`, in whose sentences the people of the open game go by their names.
pub fn named<T>(model: &crate::Model, write: impl FnOnce() -> T) -> T {
    let shows_game = model.tools().practice().is_none() && model.tools().editor().is_none();
    let names = if shows_game { model.state().names() } else { Default::default() };
    in_its_words(model, || sower_rules::with_names(names, write))
}

/// Runs `write`, whose sentences use the words of the game that is on the board. A view does all its drawing in this.
pub fn in_its_words<T>(model: &crate::Model, write: impl FnOnce() -> T) -> T {
    sower_rules::with_words_of(rules_shown(model).variant, write)
}
