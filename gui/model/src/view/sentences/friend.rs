//! What is said of a game with a friend: its status, and the dialogs that share it and accept it.

use qrcodegen::{QrCode, QrCodeEcc};
use sower_remote::{Offer, Standing};
use sower_rules::Side;
use sower_text::{tr, trn};

use super::status::{Status, who, whose_turn};
use crate::commands::Command;
use crate::friends::{self, Connection, Stage};
use crate::view::{clocks, named, subtitle};
use crate::{Model, link};

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub title: String,
    pub text: String,
    /// The player's name, if it may be changed here.
    pub name: Option<String>,
    /// An invitation has none, and is there to be accepted.
    pub link: Option<String>,
}

pub fn sheet(model: &Model) -> Option<Sheet> {
    let (kind, state) = (model.friends().sheet()?, model.state());
    let afar = state.afar()?;
    if kind == friends::Sheet::Invitation {
        let clock = state.record().time_control().map(|control| {
            let (time, seconds) = (clocks::written(control.base), control.increment.as_secs());
            tr!("Each clock has {time}, and gains {seconds} s with each sowing.", time, seconds)
        });
        let text = format!("{}\n{}", subtitle(model), clock.unwrap_or_default()).trim().to_owned();
        return Some(Sheet {
            title: named(model, || invitation(model)),
            text,
            name: Some(model.games().names()[0].clone()),
            link: None,
        });
    }
    let link = link::to_friend(state.record(), &afar, &model.preferences().address);
    let is_open = model.friends().connection().and_then(Connection::standing).is_some_and(|standing| standing.is_open);
    let purpose = match afar.is_live {
        true if is_open => tr!("The first to open this link and accept plays you."),
        true => tr!("Anyone who opens this link can watch."),
        false => tr!("Send this link to your friend. It holds the whole game."),
    };
    let reach = match link.starts_with("http") {
        true if link::is_local(&link) => tr!("It works only on this computer."),
        true => String::new(),
        false => tr!("They can paste it into Sower’s window or page."),
    };
    let name = afar.seat.filter(|_| !afar.is_live).map(|side| state.record().name(side).unwrap_or_default().to_owned());
    let command = if model.allows(Command::SendMove) { Command::SendMove } else { Command::ShareGame };
    Some(Sheet { title: command.label(), text: format!("{purpose} {reach}").trim().to_owned(), name, link: Some(link) })
}

/// The rows of a link's QR code with its border, where `true` is dark. A very long link has none.
pub fn qr_code(link: &str) -> Option<Vec<Vec<bool>>> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let span = || -QUIET_ZONE..code.size() + QUIET_ZONE;
    Some(span().map(|y| span().map(|x| code.get_module(x, y)).collect()).collect())
}

fn invitation(model: &Model) -> String {
    let [south, _] = model.state().names();
    south.map_or_else(|| tr!("You are invited to play"), |who| tr!("{who} invites you to play", who))
}

/// Adds to `status` what the friend, the link or the server has to do with it.
pub(super) fn add_friend(model: &Model, status: &mut Status) {
    let Some(afar) = model.state().afar() else { return };
    let is_unfinished = model.state().live().is_unfinished();
    let is_looking_back = !model.state().is_at_end_of_game() && !model.state().is_catching_up();
    if is_unfinished && is_looking_back {
        status.headline = whose_turn(model, model.state().live().position().side());
        status.detail = tr!("The board shows an earlier position.");
        status.suggested = Some(Command::GoToEnd);
    }
    let first = match model.friends().connection() {
        Some(connection) if afar.is_live => match connection.fresh() {
            Some(standing) => add_standing(model, connection, standing, status),
            None if is_unfinished => return add_outage(connection, status),
            None => return,
        },
        _ if afar.is_live || is_looking_back || model.phase().sowing().is_some() => return,
        _ => {
            let Some(send) = [Command::SendMove, Command::ShareGame].into_iter().find(|&send| model.allows(send))
            else {
                return;
            };
            status.advice = if is_unfinished {
                tr!("Send your link, and open the one that comes back.")
            } else {
                tr!("Send your link, so that your friend sees the end.")
            };
            [send].into_iter().chain(is_unfinished.then_some(Command::Paste)).collect()
        }
    };
    status.suggested = first.first().copied().or(status.suggested);
    status.offers.extend(first);
}

fn add_outage(connection: &Connection, status: &mut Status) {
    (status.headline, status.detail) = match connection.stage {
        Stage::Connecting | Stage::Connected => (tr!("Connecting…"), String::new()),
        Stage::Ended => {
            (tr!("The server no longer has this game"), tr!("Resign to end it here, and then you can review it."))
        }
        Stage::Lost if connection.unacknowledged().is_some() => {
            (tr!("No connection"), tr!("Your move will be sent as soon as the server answers."))
        }
        Stage::Lost => (tr!("No connection"), tr!("The game goes on as soon as the server answers.")),
    };
    status.advice = connection.obstacle.map(|obstacle| obstacle.to_string()).unwrap_or_default();
    status.is_busy = connection.stage != Stage::Ended;
}

/// Gives the buttons to offer, of which the first stands out.
fn add_standing(model: &Model, connection: &Connection, standing: &Standing, status: &mut Status) -> Vec<Command> {
    let is_unfinished = model.state().live().is_unfinished();
    if standing.is_open && is_unfinished {
        (status.headline, status.detail) = match standing.seat {
            Some(_) => {
                (tr!("Waiting for your friend"), tr!("The game begins when they accept. You may leave until then."))
            }
            None => (invitation(model), String::new()),
        };
        return vec![if standing.seat.is_some() { Command::ShareGame } else { Command::AcceptInvitation }];
    }
    let name = |side: Side| who(model, side).unwrap_or_default();
    let is_away = |side: &Side| !standing.present[side.index()] && (is_unfinished || standing.offer.is_some());
    let awaited = Some(model.position().side()).filter(|mover| is_away(mover) && model.state().is_at_open_end());
    if let Some(mover) = awaited {
        status.headline = tr!("{who} is away", who = name(mover));
    }
    let away = Side::BOTH.into_iter().filter(|side| is_away(side) && Some(*side) != awaited);
    let away = away.map(|side| tr!("{who} is away.", who = name(side)));
    let offer = standing.offer.map(|(side, offer)| match offer {
        _ if Some(side) == standing.seat => tr!("Your offer is waiting for an answer."),
        Offer::Draw => tr!("{who} offers a draw.", who = name(side)),
        Offer::TakeBack => tr!("{who} asks to take a move back.", who = name(side)),
        Offer::Rematch => tr!("{who} offers a rematch.", who = name(side)),
    });
    let offer = offer.or(standing.rematch.filter(|_| standing.seat.is_some()).map(|_| tr!("A rematch has begun.")));
    let watching = match standing.seat {
        None => Some(tr!("You are watching.")),
        Some(_) => (standing.watchers > 0)
            .then(|| trn!("{n} person is watching.", "{n} people are watching.", standing.watchers)),
    };
    let obstacle = connection.obstacle.map(|obstacle| obstacle.to_string());
    status.advice = obstacle.into_iter().chain(offer).chain(away).chain(watching).collect::<Vec<_>>().join(" ");
    status.is_busy |= connection.obstacle.is_some();
    if !model.allows(Command::AcceptOffer) {
        return standing.rematch.map(|_| Command::Rematch).into_iter().collect();
    }
    status.offers.retain(|&offered| offered != Command::Rematch);
    vec![Command::AcceptOffer, Command::DeclineOffer]
}
