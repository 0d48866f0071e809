//! A passing message, which the next one replaces in place.
//!
//! `adw::ToastOverlay` is not used: in libadwaita 1.2 it crashes when a toast is dismissed while it slides in, which
//! any quick run of keys would do.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib;
use gtk::prelude::*;
use sower_model::words::labels;

use super::{button, named, paragraph, wide};
use sower_model::commands::Command;

/// Long enough for a parent to reach the Undo.
const UNDO_SECONDS: u32 = 10;
const NOTICE_SECONDS: u32 = 5;
/// A long message stays until it can have been read.
const LETTERS_A_SECOND: usize = 10;
/// In pixels.
const CLEARANCE_OF_BUTTONS: i32 = 44;

#[derive(Clone)]
pub(crate) struct Toast {
    pub(super) root: gtk::Box,
    text: gtk::Label,
    undo: gtk::Button,
    timer: Rc<Cell<Option<glib::SourceId>>>,
}

impl Toast {
    pub(super) fn new() -> Self {
        let root = gtk::Box::builder().css_classes(["toast"]).spacing(4).visible(false);
        let root = root.halign(gtk::Align::Center).valign(gtk::Align::End).build();
        let (text, undo) = (wide(paragraph("", &["heading"])), button(Command::UndoKeys));
        let close = gtk::Button::builder().icon_name("window-close-symbolic").css_classes(["flat", "circular"]);
        let close = named(close.valign(gtk::Align::Center).build(), &labels::dismiss());
        root.append(&text);
        root.append(&undo);
        root.append(&close);
        let toast = Self { root, text, undo, timer: Rc::default() };
        let dismissed = toast.clone();
        close.connect_clicked(move |_| dismissed.dismiss());
        toast
    }

    pub(crate) fn say(&self, text: &str, can_undo: bool) {
        self.text.set_text(text);
        self.undo.set_visible(can_undo);
        self.root.set_visible(true);
        let toast = self.clone();
        let least = if can_undo { UNDO_SECONDS } else { NOTICE_SECONDS };
        let timer =
            glib::timeout_add_seconds_local_once(least.max((text.len() / LETTERS_A_SECOND) as u32), move || {
                toast.timer.take();
                toast.dismiss();
            });
        self.set_timer(Some(timer));
    }

    pub(crate) fn dismiss(&self) {
        self.root.set_visible(false);
        self.set_timer(None);
    }

    /// It lies in the strip under the board, and rises when buttons stand there.
    pub(super) fn make_room(&self, has_buttons: bool) {
        self.root.set_margin_bottom(if has_buttons { CLEARANCE_OF_BUTTONS } else { 0 });
    }

    fn set_timer(&self, timer: Option<glib::SourceId>) {
        if let Some(old) = self.timer.replace(timer) {
            old.remove();
        }
    }
}
