//! The words above the board, and the buttons under it.

use gtk::prelude::*;
use sower_model::view::status::OFFERS;

use super::clocks::ClockView;
use super::wrap::Wrap;
use super::{button, centred, clamp, column, line, paragraph, row, set_class, wide, with_class};
use sower_model::commands::Command;
use sower_model::view::clocks::ClockFace;
use sower_model::view::status::Status;

/// In pixels. It keeps the clocks of a wide window in sight.
const WIDEST: i32 = 940;
const MOST_LINES: i32 = 8;

pub(super) struct StatusView {
    pub words: adw::Clamp,
    clocks: [ClockView; 2],
    pub offers: Wrap,
    headline: gtk::Label,
    detail: gtk::Label,
    spinner: gtk::Spinner,
    buttons: [gtk::Button; OFFERS.len()],
}

impl StatusView {
    pub(super) fn new() -> Self {
        let (headline, detail) = (centred(line("", &["headline"])), centred(paragraph("", &["detail"])));
        // The style sheet keeps room for the usual lines. The board gives way only to words that would be cut off.
        detail.set_lines(MOST_LINES);
        detail.set_ellipsize(gtk::pango::EllipsizeMode::End);
        detail.set_justify(gtk::Justification::Center);
        detail.set_yalign(0.0);
        let spinner = gtk::Spinner::new();
        let top = row(8, &[], &[&spinner, &headline]);
        top.set_halign(gtk::Align::Center);
        let (words, clocks) = (wide(column(2, &[], &[&top, &detail])), [ClockView::new(), ClockView::new()]);
        let between_clocks = row(6, &["status"], &[&clocks[0].root, &words, &clocks[1].root]);
        // Each clock is on the side of its player's store, and the board is never mirrored.
        between_clocks.set_direction(gtk::TextDirection::Ltr);
        let words = clamp(WIDEST, &between_clocks);

        let buttons = OFFERS.map(|command| {
            let button = button(command);
            if command == Command::FirstLesson {
                button.set_css_classes(&["flat", "accent"]);
            }
            button
        });
        let offers = with_class(Wrap::new(&buttons), "offers");
        Self { words, clocks, offers, headline, detail, spinner, buttons }
    }

    pub(super) fn show_clocks(&self, faces: Option<&[ClockFace; 2]>) {
        for (index, clock) in self.clocks.iter().enumerate() {
            clock.show(faces.map(|faces| &faces[index]));
        }
    }

    pub(super) fn show(&self, status: &Status) {
        self.headline.set_text(&status.headline);
        set_class(&self.headline, "won", status.is_won);
        self.detail.set_text(format!("{} {}", status.detail, status.advice).trim());

        set_class(&self.detail, "explaining", status.is_explaining);
        // Tab would otherwise stop at the empty strip.
        self.offers.set_can_focus(!status.offers.is_empty());
        self.spinner.set_visible(status.is_busy);
        self.spinner.set_spinning(status.is_busy);
        for (command, button) in OFFERS.iter().zip(&self.buttons) {
            button.set_visible(status.offers.contains(command));
            set_class(button, "suggested-action", status.suggested == Some(*command));
            button.set_label(&status.label(*command));
        }
    }
}
