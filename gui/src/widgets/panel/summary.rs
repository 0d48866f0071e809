//! The rows that a review leads with: an accuracy, what went well, and the moments that mattered.

use gtk::prelude::*;

use super::rows::Item;
use crate::widgets::{Events, column, name, paragraph, row};
use sower_model::Event;
use sower_model::view::coaching::SummaryRow;

impl Item for SummaryRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        match self {
            Self::Accuracy { percent, title, total } => {
                let (card, bar) = (column(4, &["accuracy"]), gtk::ProgressBar::new());
                bar.set_fraction(f64::from(*percent) / 100.0);
                name(&bar, title);
                card.append(&paragraph(title, &["title-4", "numeric"]));
                card.append(&bar);
                append_caption(&card, total);
                card.upcast()
            }
            Self::Heading(text) => paragraph(text, &["caption-heading", "dim-label", "summary-heading"]).upcast(),
            Self::Praise { text, .. } => {
                let entry = row(8, &["turn"]);
                let tick = gtk::Image::builder().icon_name("object-select-symbolic").css_classes(["success"]);
                entry.append(&tick.accessible_role(gtk::AccessibleRole::Presentation).build());
                entry.append(&paragraph(text, &["caption"]));
                entry.upcast()
            }
            Self::Moment { title, reason, .. } => {
                let entry = column(1, &["turn"]);
                entry.append(&paragraph(title, &["caption-heading"]));
                append_caption(&entry, reason);
                entry.upcast()
            }
        }
    }

    fn spoken(&self) -> String {
        self.to_string()
    }

    fn activated(&self) -> Option<Event> {
        self.ply().map(Event::GoTo)
    }
}

fn append_caption(parent: &gtk::Box, text: &str) {
    if !text.is_empty() {
        parent.append(&paragraph(text, &["caption"]));
    }
}
