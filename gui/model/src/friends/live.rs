//! Makes the board follow what a game's server says.

use sower_record::{Afar, EarlyEnd, Record};
use sower_remote::{Action, Standing};
use sower_rules::Side;
use sower_text::tr;

use super::{Friends, Sheet};
use crate::link::Link;
use crate::outbox::Outbox;
use crate::{Effect, Games};

impl Friends {
    /// `before` is the standing that was heard before the latest.
    pub(super) fn follow_server(&mut self, before: Option<&Standing>, games: &mut Games, out: &mut Outbox) {
        let Some(connection) = &mut self.connection else { return };
        let Some(standing) = connection.standing().cloned() else { return };
        let afar = Afar { id: standing.id, is_live: true, seat: standing.seat, address: connection.address.clone() };
        let is_this_game = |theirs: &Record| {
            let state = games.current();
            self.is_arriving || (state.id, state.record().game().start()) == (afar.id.number(), theirs.game().start())
        };
        let Some(theirs) = standing.record.parse().ok().filter(is_this_game) else {
            connection.end(out);
            return self.give_up(&tr!("It has sent a game that can’t be read."), out);
        };
        if std::mem::take(&mut self.is_arriving) {
            out.forget_words();
            games.begin_afar(theirs.at_its_start(), &afar, out);
            let sheet = if standing.seat.is_some() { Sheet::Share } else { Sheet::Invitation };
            self.sheet = (standing.is_open && theirs.conclusion().is_none()).then_some((afar.id.number(), sheet));
        }
        let state = games.current();
        let has_resigned =
            standing.seat.is_some_and(|seat| state.record().early_end() == Some(EarlyEnd::Resigned(seat)));
        // Once the game is over, the record is the player's to change.
        if state.live().is_unfinished() {
            // A device that has lost its key has no seat, and it is still that player's record.
            let afar = Afar { seat: afar.seat.or(state.seat()), ..afar.clone() };
            games.follow(|record| copy(&theirs, &afar, record), out);
        } else if has_resigned && theirs.conclusion().is_none() {
            self.act(Action::Resign, out);
        }
        self.sheet.take_if(|(_, sheet)| *sheet == Sheet::Invitation && theirs.conclusion().is_some());
        if let Some(before) = before {
            self.follow_change(before, &standing, afar.address, games, out);
        }
    }

    fn follow_change(
        &mut self,
        before: &Standing,
        now: &Standing,
        address: String,
        games: &mut Games,
        out: &mut Outbox,
    ) {
        if before.is_open && !now.is_open {
            self.sheet = None;
            out.push(Effect::FocusBoard);
        }
        let had_offered = before.offer.is_some_and(|(side, _)| Some(side) == now.seat);
        if had_offered && now.offer.is_none() && (&before.record, before.rematch) == (&now.record, now.rematch) {
            out.toast(tr!("Your offer was declined"), false);
        }
        if let Some(id) = now.rematch.filter(|_| now.seat.is_some() && before.rematch.is_none()) {
            self.seek(Link::Live { address, id }, games, out);
        }
    }
}

fn copy(theirs: &Record, afar: &Afar, own: &mut Record) {
    own.follow(theirs);
    own.set_afar(afar);
    for side in Side::BOTH {
        own.set_name(side, theirs.name(side).unwrap_or_default());
    }
}
