//! What the player may do in a game with a friend, and what each command then means.

use sower_record::{Afar, EarlyEnd};
use sower_remote::{Action, Offer};
use sower_rules::Side;

use super::{Connection, Friends, Sheet};
#[allow(clippy::enum_glob_use, reason = "these are tables of commands")]
use crate::commands::Command::{self, *};
use crate::game::GameState;
use crate::link::Link;
use crate::outbox::Outbox;
use crate::{Dialog, Effect, Games};

/// These would help the player, or change the game behind the friend's back.
const BARRED_UNTIL_THE_END: [Command; 33] = [
    Hint,
    Analysis,
    Review,
    Explore,
    SetUp,
    AddBestLine,
    Engines,
    Redo,
    PlayOn,
    MoveNow,
    SwapSides,
    Autoplay,
    TwoPlayers,
    NextLevel,
    PreviousLevel,
    AcceptDraw,
    Rematch,
    Details,
    NextVariation,
    Promote,
    MakeMainLine,
    DeleteVariation,
    DeleteFromHere,
    RestoreLine,
    Easier,
    Harder,
    ShowMe,
    LookDeeper,
    SaveReview,
    Retry,
    AddChapter,
    CopyGame,
    CopyPosition,
];

impl Friends {
    /// `None` for a command that applies as it does in any other game.
    pub(crate) fn allows(&self, command: Command, state: &GameState) -> Option<bool> {
        let Some(Afar { is_live, seat, .. }) = state.afar() else {
            return matches!(command, SendMove | ShareGame | AcceptInvitation | AcceptOffer | DeclineOffer)
                .then_some(false);
        };
        let (live, standing) = (state.live(), self.connection().and_then(Connection::fresh));
        let seated = standing.filter(|standing| standing.seat.is_some());
        let may_offer = seated.is_some_and(|standing| !standing.is_open && standing.offer.is_none());
        let has_moved = seat.is_some_and(|seat| live.last_move_of(seat).is_some());
        Some(match command {
            SendMove => !is_live && has_moved && is_last_word(state, seat),
            ShareGame => is_live || (!has_moved && is_last_word(state, seat)),
            AcceptInvitation => standing.is_some_and(|own| own.is_open && own.seat.is_none()) && live.is_unfinished(),
            AcceptOffer | DeclineOffer => self.friends_offer().is_some(),
            Rematch if !live.is_unfinished() => {
                !is_live
                    || seated.is_some_and(|own| !own.is_open && own.offer.is_none_or(|(side, _)| Some(side) != seat))
            }
            _ if !live.is_unfinished() => return None,
            Resign => seat.is_some() && standing.is_none_or(|standing| !standing.is_open),
            OfferDraw => may_offer,
            TakeBack => may_offer && has_moved,
            _ => return BARRED_UNTIL_THE_END.contains(&command).then_some(false),
        })
    }

    /// Says whether the command has a meaning of its own here.
    pub(crate) fn perform(&mut self, command: Command, games: &mut Games, out: &mut Outbox) -> bool {
        let state = games.current();
        let Some(afar) = state.afar() else { return false };
        let rematch = self.connection().and_then(|connection| connection.standing()?.rematch);
        match (command, state.live().is_unfinished()) {
            (SendMove | ShareGame, _) => self.sheet = Some((state.id, Sheet::Share)),
            (AcceptInvitation, _) => self.sheet = Some((state.id, Sheet::Invitation)),
            (AcceptOffer, _) => self.act(self.friends_offer().map_or(Action::Decline, Action::Agree), out),
            (DeclineOffer, _) => self.act(Action::Decline, out),
            (Resign, true) => out.push(Effect::Show(Dialog::ConfirmResignation)),
            (OfferDraw, true) => self.act(Action::Offer(Offer::Draw), out),
            (TakeBack, true) => self.act(Action::Offer(Offer::TakeBack), out),
            (Rematch, _) => match rematch {
                Some(id) => self.seek(Link::Live { address: afar.address, id }, games, out),
                None if afar.is_live => self.act(Action::Offer(Offer::Rematch), out),
                None => {
                    let seat = afar.seat.unwrap_or_default().opponent();
                    self.start_by_link(state.record().rematch(), seat, afar.address, games, out);
                }
            },
            _ => return false,
        }
        true
    }

    pub(super) fn accept(&mut self, games: &Games, out: &mut Outbox) {
        if self.connection().and_then(Connection::fresh).is_some() {
            self.sheet = None;
            self.act(Action::Accept(format!("{:.100}", games.names()[0])), out);
        }
    }

    /// Out of a server's reach the game is ended here, since that server may be gone for good. It is told when it is back.
    pub(super) fn resign(&mut self, games: &mut Games, out: &mut Outbox) {
        if self.connection().and_then(Connection::fresh).is_some_and(|standing| standing.seat.is_some()) {
            self.act(Action::Resign, out);
        } else if let Some(seat) = games.current().unfinished_afar().and_then(|afar| afar.seat) {
            games.follow(|record| record.end_early(EarlyEnd::Resigned(seat)), out);
        }
    }

    fn friends_offer(&self) -> Option<Offer> {
        let standing = self.connection()?.fresh()?;
        standing.offer.filter(|(side, _)| Some(side.opponent()) == standing.seat).map(|(_, offer)| offer)
    }

    pub(super) fn act(&mut self, action: Action, out: &mut Outbox) {
        if let Some(connection) = self.connection.as_mut().filter(|_| !self.is_arriving) {
            connection.act(action, out);
        }
    }
}

/// Whether it is the friend who must hear next, in a game by link.
fn is_last_word(state: &GameState, seat: Option<Side>) -> bool {
    let live = state.live();
    match live.record().early_end() {
        Some(end) => Some(end) == seat.map(EarlyEnd::Resigned),
        None if live.is_unfinished() => Some(live.position().side()) != seat,
        None => seat.and_then(|seat| live.last_move_of(seat)).is_some_and(|ply| ply + 1 == live.plies()),
    }
}
