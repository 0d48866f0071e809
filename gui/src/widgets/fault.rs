//! What an engine did wrong, and the ways on. It is not a dialog, so the game and its keys stay in reach.

use gtk::prelude::*;

use super::{button, column, paragraph, row, scrolled};
use crate::model::commands::Command;
use crate::model::{Model, Role};

const MOST_HEIGHT: i32 = 130;

pub(super) struct FaultView {
    pub root: gtk::Box,
    message: gtk::Label,
    own_engine: gtk::Button,
    two_players: gtk::Button,
}

impl FaultView {
    pub(super) fn new() -> Self {
        let message = paragraph("", &[]);
        message.set_selectable(true);
        message.set_yalign(0.0);
        let text = scrolled(&message);
        text.set_vexpand(false);
        text.set_min_content_height(MOST_HEIGHT / 2);
        text.set_max_content_height(MOST_HEIGHT);
        text.set_propagate_natural_height(true);

        let [restart, own_engine, two_players] =
            [Command::RestartEngine, Command::UseOwnEngine, Command::TwoPlayers].map(button);
        let ways_on = row(6, &[]);
        for button in [&restart, &own_engine, &two_players] {
            ways_on.append(button);
        }
        let ways_on = scrolled(&ways_on);
        ways_on.set_policy(gtk::PolicyType::Automatic, gtk::PolicyType::Never);
        ways_on.set_vexpand(false);

        let root = column(8, &["fault"]);
        root.append(&text);
        root.append(&ways_on);
        Self { root, message, own_engine, two_players }
    }

    pub(super) fn show(&self, model: &Model) {
        self.root.set_visible(model.fault().is_some());
        if let Some((role, message)) = model.fault() {
            if self.message.text() != message {
                self.message.set_text(message);
            }
            self.own_engine.set_visible(model.allows(Command::UseOwnEngine));
            self.two_players.set_visible(*role != Role::Analyst);
        }
    }
}
