//! The two clocks, which stand on either side of the words above the board.

use gtk::prelude::*;
use sower_model::words::labels;

use super::{column, label, name, set_class};
use sower_model::view::clocks::ClockFace;

pub(super) struct ClockView {
    pub root: gtk::Box,
    side: gtk::Label,
    time: gtk::Label,
}

impl ClockView {
    pub(super) fn new() -> Self {
        let side = label("", &["caption"]).max_width_chars(9).ellipsize(gtk::pango::EllipsizeMode::End).build();
        // Wide enough for any time under an hour, so that nothing beside it moves.
        let time = label("", &["time", "numeric"]).width_chars(5).build();
        let root = column(0, &["clock"], &[&side, &time]);
        root.set_valign(gtk::Align::Start);
        Self { root, side, time }
    }

    pub(super) fn show(&self, face: Option<&ClockFace>) {
        self.root.set_visible(face.is_some());
        let Some(face) = face else { return };
        self.side.set_text(&face.owner);
        self.time.set_text(&face.time);
        name(&self.time, &labels::clock_of(&face.owner, &face.time));
        set_class(&self.root, "running", face.is_running);
        set_class(&self.root, "low", face.is_low);
    }
}
