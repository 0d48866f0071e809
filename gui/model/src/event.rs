//! What goes into the model, and what comes out.

use std::path::PathBuf;
use std::time::Duration;

use sower_protocol::{Answer, Identity, RankedLine, Request};
use sower_record::{NodeId, Record};
use sower_rules::{Hole, Pit};

use super::commands::Command;
use super::{Annotation, Page};
use crate::model::game::players::{EngineChoice, Players};
use crate::model::game::{Document, GameSetup, GameState};
use crate::model::practice::Course;
use crate::model::preferences::Feel;
use crate::model::progress::{Change, Progress};
use crate::model::tools::editor::Edit;
use crate::model::view::sounds::Track;

/// Names one wait or one search. None is used twice, so whatever comes back late is known to be stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ticket(pub(super) u64);

/// An engine process, by what it is for. Two sides with the same engine share one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Player(EngineChoice),
    /// Our own engine at full strength, for hints, analysis and review.
    Analyst,
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    Command(Command),
    /// A digit: that pit of whoever is to move.
    PitKey(Pit),
    /// A click, or Enter, on a hole.
    Choose(Hole),
    /// Any other input that should end an animation.
    Hurry,
    /// The keys should go to the board again.
    LeaveField,
    /// Show the position after this many sowings.
    GoTo(usize),
    /// Show this position of the game or of a variation.
    Select(NodeId),
    Annotate(Annotation),
    /// Go this many moves along the best line.
    FollowBestLine(usize),
    /// Enter this many moves of the phone guide's list.
    FollowGuide(usize),
    /// Swap the game for this one of those set aside.
    BringBack(usize),
    Start(GameSetup, Players),
    Seat(Players),
    OpenFile(PathBuf),
    Load(Box<Record>, Option<Document>),
    /// This game, as it then was, is now in this file.
    Saved(Box<GameState>, Document),
    Edit(Edit),
    ShowPage(Page),
    Practise(Course),
    /// What the file holds, and how many [`Effect::KeepProgress`] it has answered.
    Progress(Box<Progress>, u64),
    ResetProgress,
    Prefer(Feel),
    AddEngine(String),
    RemoveEngine(String),
    /// It changes nothing here, but the settings are saved after each event.
    Resized,
    /// Whether the system allows animation.
    Motion(bool),
    /// Something that was done outside the model, to be told to the player.
    Notice(String),
    Elapsed(Ticket),
    Engine(Role, EngineNews),
}

/// News from an engine.
#[derive(Clone, Debug)]
pub(crate) enum EngineNews {
    Ready(Identity),
    Progress(Ticket, Vec<RankedLine>),
    Answered(Ticket, Answer),
    /// It ended or misbehaved, perhaps during a search.
    Failed(Option<Ticket>, String),
    /// Trying again at once is no use, as when there is nothing to start.
    Unusable(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// Replaces any search that the engine has open.
    Ask {
        role: Role,
        ticket: Ticket,
        request: Box<Request>,
        is_new_game: bool,
    },
    MoveNow(Role),
    Cancel(Role),
    RestartEngines,
    /// Send [`Event::Elapsed`] after this long.
    Wait(Ticket, Duration),
    Autosave,
    Toast {
        text: String,
        can_undo: bool,
    },
    /// The toast's Undo no longer applies.
    DismissToast,
    /// Make this change to the stored progress, if any, and send [`Event::Progress`].
    KeepProgress(Option<Change>),
    /// Replaces whatever is sounding.
    Sound(Track),
    Celebrate,
    Show(Dialog),
    /// Something could not be done, and nothing has changed.
    Refuse {
        heading: String,
        cause: String,
    },
    ChooseFile,
    /// Write the record of the game on the board to `path`, or ask for a file if there is none.
    Write {
        record: Box<Record>,
        path: Option<PathBuf>,
    },
    /// Send [`Event::Load`] with a record from this file.
    Read(PathBuf),
    Copy(String),
    Paste,
    FocusBoard,
    FocusComment,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    ChooseGame,
    Details,
    Help,
    Learn(LearnPage),
    Preferences,
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LearnPage {
    Lessons,
    Puzzles,
    Progress,
}

impl From<Command> for Event {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Edit> for Event {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Annotation> for Event {
    fn from(annotation: Annotation) -> Self {
        Self::Annotate(annotation)
    }
}
