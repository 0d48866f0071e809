//! How a game with a friend comes onto the board: it is started here, or a link is opened.

use sower_catalogue::Kept;
use sower_record::{Afar, GameId, Record};
use sower_rules::Side;
use sower_text::tr;

use super::by_link::{self, News};
use super::connection::{Connection, Errand};
use super::{Friends, Invitation, Sheet};
use crate::link::{self, Link};
use crate::outbox::{Outbox, SocketOrder};
use crate::store::Request;
use crate::{Effect, Games};

fn id_of(link: &Link) -> Option<GameId> {
    match link {
        Link::Game(_) => None,
        Link::Moves(record) => record.afar_by_tags().map(|afar| afar.id),
        Link::Live { id, .. } => Some(*id),
    }
}

fn refuse_link(cause: &str, out: &mut Outbox) {
    out.refuse(tr!("Cannot Open the Link"), &tr!("{cause}. Nothing has been changed.", cause));
}

impl Friends {
    pub(super) fn start(&mut self, invitation: Invitation, games: &mut Games, out: &mut Outbox) {
        let Invitation { setup, name, is_live, address } = invitation;
        let mut record = setup.record(&mut self.dice);
        record.set_name(Side::South, &name);
        games.set_own_name(&name);
        if is_live {
            let errand = Errand::Create { nonce: self.dice.u32(..), record: record.to_string() };
            self.call(address, errand, out);
        } else {
            record.set_time_control(None);
            self.start_by_link(record, Side::South, address, games, out);
        }
    }

    pub(super) fn start_by_link(
        &mut self,
        record: Record,
        seat: Side,
        address: String,
        games: &mut Games,
        out: &mut Outbox,
    ) {
        let afar = Afar { id: GameId::new(self.dice.u64(..)), is_live: false, seat: Some(seat), address };
        self.sheet = (record.game().start().side() != seat).then_some((afar.id.number(), Sheet::Share));
        games.begin_afar(record, &afar, out);
    }

    pub(super) fn open_link(&mut self, text: &str, games: &mut Games, out: &mut Outbox) {
        match link::read(text) {
            Ok(Link::Game(record)) => games.paste(record, out),
            Ok(link) => self.seek(link, games, out),
            Err(cause) => refuse_link(&cause, out),
        }
    }

    pub(super) fn seek(&mut self, link: Link, games: &mut Games, out: &mut Outbox) {
        let Some(id) = id_of(&link).map(GameId::number) else { return };
        self.sought = Some(link);
        if games.current().id == id {
            self.find(id, None, games, out);
        } else {
            out.store(Request::Find(id));
        }
    }

    /// `found` is what the library has under `id`. The game on the board counts before that.
    pub(crate) fn find(&mut self, id: u64, found: Option<(Kept, Box<Record>)>, games: &mut Games, out: &mut Outbox) {
        let Some(link) = self.sought.take_if(|link| id_of(link).map(GameId::number) == Some(id)) else { return };
        let state = games.current();
        let found = found.filter(|_| state.id != id);
        let known = if state.id == id { Some(state.record()) } else { found.as_ref().map(|(_, record)| &**record) };
        let news = match (&link, known) {
            (Link::Moves(sent), Some(known)) => by_link::judge(known, sent).map(Some),
            (_, Some(known)) if known.afar(id).is_some_and(|afar| afar.is_live) => Ok(None),
            (_, Some(_)) => Err(tr!("it has the name of another of your games")),
            (_, None) => return self.take_new(link, games, out),
        };
        let news = match news {
            Ok(news) => news,
            Err(cause) => return refuse_link(&cause, out),
        };
        match found {
            Some((kept, record)) => games.load(*record, Some(kept), None, out),
            None => games.return_to_play(),
        }
        out.push(Effect::FocusBoard);
        match (news, link) {
            (Some(News::Moves), Link::Moves(sent)) => games.follow(|record| by_link::take_in(record, &sent), out),
            (Some(News::Old), _) => out.toast(tr!("That link has no new move"), false),
            (Some(News::Own), _) => out.toast(tr!("That is your own link. Send it to your friend."), false),
            _ => {}
        }
    }

    fn take_new(&mut self, link: Link, games: &mut Games, out: &mut Outbox) {
        match link {
            Link::Live { address, id } => self.call(address, Errand::Open(id), out),
            Link::Moves(sent) | Link::Game(sent) => {
                let Some(afar @ Afar { seat: Some(seat), .. }) = sent.afar_by_tags() else { return };
                let mut record = sent.at_its_start();
                record.set_name(seat, sent.name(seat).unwrap_or(&games.names()[0]));
                record.set_name(seat.opponent(), sent.name(seat.opponent()).unwrap_or_default());
                games.begin_afar(record, &afar, out);
                games.follow(|record| by_link::take_in(record, &sent), out);
                // Nothing here can tell the player's own link from their friend's.
                if games.current().live().last_move_of(seat).is_some() {
                    out.toast(tr!("This game is new here. If you sent this link yourself, delete the game and open your friend’s."), false);
                }
            }
        }
    }

    /// The board stays as it is until the server has answered.
    fn call(&mut self, address: String, errand: Errand, out: &mut Outbox) {
        out.set_remark(tr!("Connecting…"));
        self.connection = Some(Connection::open(address, errand, self.dice.fork(), out));
        self.is_arriving = true;
    }

    pub(super) fn give_up(&mut self, cause: &str, out: &mut Outbox) {
        if let Some(Connection { address, .. }) = self.connection.take_if(|_| std::mem::take(&mut self.is_arriving)) {
            out.forget_words();
            out.push(Effect::Socket(SocketOrder::Close));
            let silence = tr!("No Sower server answers there.");
            out.refuse(
                tr!("Cannot Reach the Game"),
                &format!("{}\n{address}", if cause.is_empty() { &silence } else { cause }),
            );
        }
    }
}
