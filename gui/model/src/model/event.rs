//! What goes into the model.

use std::path::PathBuf;

use sower_catalogue::{GameName, Study};
use sower_live::Players;
use sower_protocol::{Answer, Identity, RankedLine};
use sower_record::NodeId;
use sower_rules::{Hole, Move, Pit};

use crate::commands::Command;
use crate::game::GameSetup;
use crate::practice::Course;
use crate::preferences::Feel;
use crate::progress::Progress;
use crate::store::{Reply, Target};
use crate::tools::Page;
use crate::tools::editor::Edit;
use crate::{Annotation, Browse, FriendEvent, Role, Ticket};

#[derive(Clone, Debug)]
pub enum Event {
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
    /// Play this move, from the list that Explore shows.
    Explore(Move),
    Start(GameSetup, Players),
    Seat(Players),
    OpenFile(PathBuf),
    /// The games on the clipboard.
    Pasted(Box<Study>),
    SaveTo(Target),
    /// Put this game of the open file on the board.
    ShowChapter(usize),
    SearchFile(String),
    /// Put the first game that the search finds on the board.
    ShowFirstFound,
    Browse(Browse),
    Friend(FriendEvent),
    Store(Reply),
    /// This file of the library has been written, by this window or by anything else.
    FileChanged(GameName),
    /// The name of the friend whom the player plays on a phone.
    NameFriend(String),
    Edit(Edit),
    ShowPage(Page),
    Practise(Course),
    /// What the file holds, and how many [`crate::Effect::KeepProgress`] it has answered.
    Progress(Box<Progress>, u64),
    ResetProgress,
    /// The player has been told that changes will be lost.
    QuitAnyway,
    Prefer(Feel),
    AddEngine(String),
    RemoveEngine(String),
    /// It changes nothing here, but the settings are saved after each event.
    Resized,
    /// Whether the system allows animation.
    Motion(bool),
    /// Whether the system allows a list of recent files.
    RecentFiles(bool),
    /// Something that was done outside the model, to be told to the player.
    Notice(String),
    Elapsed(Ticket),
    Engine(Role, EngineNews),
}

impl Event {
    /// Whether it comes with no act of the player's.
    pub(super) fn is_in_background(&self) -> bool {
        matches!(self, Self::Elapsed(_) | Self::Engine(..) | Self::Motion(_) | Self::Resized | Self::Progress(..))
            || matches!(self, Self::FileChanged(_) | Self::RecentFiles(_) | Self::Friend(FriendEvent::Socket(..)))
            || matches!(
                self,
                Self::Store(
                    Reply::Kept(_) | Reply::Trouble(_) | Reply::Catalogue(_) | Reply::Opened { is_reopening: true, .. }
                )
            )
    }
}

/// News from an engine.
#[derive(Clone, Debug)]
pub enum EngineNews {
    Ready(Identity),
    Progress(Ticket, Vec<RankedLine>),
    Answered(Ticket, Answer),
    /// It ended or misbehaved, perhaps during a search.
    Failed(Option<Ticket>, String),
    /// Trying again at once is no use, as when there is nothing to start.
    Unusable(String),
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

impl From<Browse> for Event {
    fn from(browse: Browse) -> Self {
        Self::Browse(browse)
    }
}

impl From<FriendEvent> for Event {
    fn from(event: FriendEvent) -> Self {
        Self::Friend(event)
    }
}
