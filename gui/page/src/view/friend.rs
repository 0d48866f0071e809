//! The dialogs that share a game with a friend, and accept an invitation.

use std::fmt::Write;

use sower_model::commands::Command;
use sower_model::view::friend::{self, Sheet};
use sower_model::words::labels;
use sower_model::{Event, FriendEvent};

use super::controls::{button, field, labelled};
use super::dialogs::framed;
use super::node::{Node, el, text};
use crate::messages::Order;
use crate::runtime::Runtime;

pub(super) fn name_field(name: &str, typed: impl Fn(&mut Runtime, &str) + 'static) -> Node {
    labelled(labels::your_name(), field("input", name, typed).attr("maxlength", 60).attr("autocomplete", "nickname"))
}

pub(super) fn sheet(runtime: &Runtime) -> Node {
    let Some(Sheet { title, text: words, name, link }) = friend::sheet(&runtime.model) else { return Node::default() };
    let name = name.map(|name| name_field(&name, |runtime, name| runtime.send(FriendEvent::Name(name.to_owned()))));
    let mut body = vec![text("p.lined", words), name.unwrap_or_default()];
    let main = |label| button("button.pill.suggested", label).attr("data-default", "").attr("autofocus", true);
    let buttons = match link {
        None => vec![main(Command::AcceptOffer.label()).sends(FriendEvent::Accept)],
        Some(link) => {
            body.extend([
                el("input").name(labels::link()).attr("readonly", true).attr("value", &*link),
                qr_code(&link),
            ]);
            let shared = link.clone();
            let share =
                button("button.pill", labels::share()).does(move |runtime| runtime.order(Order::Share(shared.clone())));
            let copy = main(labels::copy_link()).does(move |runtime| runtime.order(Order::Copy(link.clone())));
            let copy = copy.sends(FriendEvent::CloseSheet).sends(Event::Notice(labels::link_copied()));
            vec![share.only(runtime.ui.screen.can_share), copy]
        }
    };
    framed(title, body, el("div.toolbar.buttons").with(buttons), |runtime| runtime.send(FriendEvent::CloseSheet))
}

fn qr_code(link: &str) -> Node {
    let Some(rows) = friend::qr_code(link) else { return Node::default() };
    let mut path = String::new();
    for (y, row) in rows.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| row[x]) {
            let _ = write!(path, "M{x} {y}h1v1h-1z");
        }
    }
    let code = el("svg.qr").attr("role", "img").name(labels::qr_code());
    code.attr("viewBox", format!("0 0 {0} {0}", rows.len())).child(el("path").attr("d", path))
}
