//! What an engine did wrong, and the ways on. It is not a dialog, so the game and its keys stay in reach.

use gtk::prelude::*;

use super::wrap::Wrap;
use super::{button, column, follow_end, paragraph, scrolled};
use sower_model::commands::Command;
use sower_model::{Model, Role};

const EVIDENCE_HEIGHT: i32 = 66;

pub(super) struct FaultView {
    pub root: gtk::Box,
    summary: gtk::Label,
    evidence: gtk::Label,
    /// It shows the last lines, where a traceback names its cause.
    evidence_pane: gtk::ScrolledWindow,
    own_engine: gtk::Button,
    two_players: gtk::Button,
}

impl FaultView {
    pub(super) fn new() -> Self {
        let (summary, evidence) = (paragraph("", &["heading"]), paragraph("", &["monospace", "caption"]));
        summary.set_lines(6);
        summary.set_ellipsize(gtk::pango::EllipsizeMode::End);
        summary.set_selectable(true);
        evidence.set_selectable(true);
        evidence.set_yalign(0.0);
        let evidence_pane = scrolled(&evidence);
        evidence_pane.set_vexpand(false);
        evidence_pane.set_max_content_height(EVIDENCE_HEIGHT);
        evidence_pane.set_propagate_natural_height(true);
        follow_end(&evidence_pane);

        let [restart, own_engine, two_players] =
            [Command::RestartEngine, Command::UseOwnEngine, Command::TwoPlayers].map(button);
        let ways_on = Wrap::new([&restart, &own_engine, &two_players]);
        let root = column(6, &["fault"], &[&summary, &evidence_pane, &ways_on]);
        Self { root, summary, evidence, evidence_pane, own_engine, two_players }
    }

    pub(super) fn show(&self, model: &Model) {
        self.root.set_visible(model.fault().is_some());
        if let Some((role, message)) = model.fault() {
            let (summary, evidence) = message.split_once('\n').unwrap_or((message, ""));
            // Setting the same text again would drop the reader's selection.
            for (label, text) in [(&self.summary, summary), (&self.evidence, evidence)] {
                if label.text() != text {
                    label.set_text(text);
                }
            }
            self.evidence_pane.set_visible(!evidence.is_empty());
            self.own_engine.set_visible(model.allows(Command::UseOwnEngine));
            self.two_players.set_visible(*role != Role::Analyst && !self.own_engine.get_visible());
        }
    }
}
