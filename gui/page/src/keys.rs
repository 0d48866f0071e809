//! The page's keys. They differ from the window's, since a browser keeps many of those for itself.

use sower_model::Event;
#[allow(clippy::enum_glob_use, reason = "this is a table of commands")]
use sower_model::commands::Command::{self, *};
use sower_model::commands::pit_key;
use sower_rules::{MAX_PITS, Pit};

const OWN_KEYS: [(Command, &str); 13] = [
    (ChooseGame, "n"),
    (TakeBack, "u"),
    (Hint, "h"),
    (Analysis, "v"),
    (PhoneGame, "p"),
    (PieSwap, "s"),
    (Review, "r"),
    (Learn, "l"),
    (MyGames, "g"),
    (SidePanel, "m"),
    (TwoPlayers, "t"),
    (Help, "?"),
    (Help, "F1"),
];

/// These have the window's keys.
const SHARED: [Command; 20] = [
    TakeBack,
    Redo,
    MoveNow,
    BringBack,
    StepBack,
    StepForward,
    GoToStart,
    GoToEnd,
    Comment,
    Details,
    NextVariation,
    LeaveVariation,
    DeleteVariation,
    RestoreLine,
    NextMistake,
    PreviousMistake,
    FinishSetUp,
    Open,
    Save,
    Escape,
];

pub(crate) fn of(command: Command) -> impl Iterator<Item = &'static str> {
    let own = OWN_KEYS.into_iter().filter(move |&(own, _)| own == command).map(|(_, key)| key);
    own.chain(command.keys().iter().copied().filter(move |_| SHARED.contains(&command)))
}

pub(crate) fn event(keys: &str) -> Option<Event> {
    let pit = Pit::row(MAX_PITS).find(|&pit| pit_key(pit).is_some_and(|key| keys.chars().eq([key])));
    pit.map(Event::PitKey)
        .or_else(|| Command::all().find(|&command| of(command).any(|own| own == keys)).map(Event::from))
}
