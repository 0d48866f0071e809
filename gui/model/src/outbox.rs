//! What the model has to tell the runtime and the player.

use std::time::Duration;

use sower_live::{EngineChoice, Players};
use sower_protocol::Request;
use sower_rules::Side;

use crate::Ticket;
use crate::board::sounds::{Sound, Track};
use crate::progress::Change;
use crate::store::{self, Target};
use crate::words::{self, files::FileQuestion};

/// An engine process, by what it is for. Two sides with the same engine share one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Player(EngineChoice),
    /// Our own engine at full strength, for hints, analysis and review.
    Analyst,
}

impl Role {
    pub(crate) fn of(players: &Players, side: Side) -> Self {
        Self::Player(players.seat(side).engine.clone())
    }
}

#[derive(Clone, Debug)]
pub enum Effect {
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
    /// Send [`crate::Event::Elapsed`] after this long.
    Wait(Ticket, Duration),
    Autosave,
    Toast {
        text: String,
        can_undo: bool,
    },
    /// The toast's Undo no longer applies.
    DismissToast,
    /// Make this change to the stored progress, if any, and send [`crate::Event::Progress`].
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
    /// Send [`crate::Event::OpenFile`] with the file that the player chooses.
    ChooseFile,
    /// Send [`crate::Event::SaveTo`] with the file that the player chooses, of which this is the suggestion.
    ChooseTarget(Target),
    /// Ask the player, who may also cancel, and send [`crate::Event::SaveTo`] with the answer's target.
    AskAboutFile(FileQuestion),
    Store(store::Request),
    Socket(SocketOrder),
    Copy(String),
    /// Send [`crate::Event::Pasted`] with the games on the clipboard.
    Paste,
    FocusBoard,
    FocusComment,
    Quit,
}

/// There is at most one WebSocket.
#[derive(Clone, Debug)]
pub enum SocketOrder {
    /// Connect to the server at this address, in place of any other. Its news comes with this ticket.
    Open(Ticket, String),
    Send(sower_remote::Request),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    ChooseGame,
    PlayFriend,
    /// Send [`crate::FriendEvent::Resign`] if the player agrees.
    ConfirmResignation,
    Details,
    Help,
    Learn(LearnPage),
    MyGames,
    /// Send [`crate::Event::QuitAnyway`] if the player agrees.
    ConfirmQuit,
    Preferences,
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnPage {
    Lessons,
    Puzzles,
    Progress,
}

#[derive(Debug, Default)]
pub(crate) struct Outbox {
    /// An answer to the last thing that the player did, shown in place of the story of the last turn.
    remark: Option<String>,
    /// The latest toast, for screen readers, which don't see toasts.
    notice: Option<String>,
    effects: Vec<Effect>,
    tickets: u64,
}

impl Outbox {
    pub(crate) fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn store(&mut self, request: store::Request) {
        self.push(Effect::Store(request));
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(crate) fn ticket(&mut self) -> Ticket {
        self.tickets += 1;
        Ticket(self.tickets)
    }

    /// Starts a timer, whose ticket comes back when it ends.
    pub(crate) fn wait(&mut self, time: Duration) -> Ticket {
        let ticket = self.ticket();
        self.push(Effect::Wait(ticket, time));
        ticket
    }

    pub(crate) fn toast(&mut self, text: String, can_undo: bool) {
        self.notice = Some(text.clone());
        self.push(Effect::Toast { text, can_undo });
    }

    pub(crate) fn copy(&mut self, text: String, notice: String) {
        self.push(Effect::Copy(text));
        self.toast(notice, false);
    }

    pub(crate) fn refuse(&mut self, heading: String, cause: &str) {
        self.push(Effect::Refuse { heading, cause: words::capitalised(cause) });
    }

    /// `speed` is the animation's, if there is one.
    pub(crate) fn celebrate(&mut self, speed: Option<f64>) {
        self.push(Effect::Sound(vec![(Duration::ZERO, Sound::Win)]));
        self.effects.extend(speed.map(|_| Effect::Celebrate));
    }

    pub(crate) fn set_remark(&mut self, remark: String) {
        self.remark = Some(remark);
    }

    pub(crate) fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// The remark and the notice last until the player does something else.
    pub(crate) fn forget_words(&mut self) {
        (self.remark, self.notice) = (None, None);
    }
}
