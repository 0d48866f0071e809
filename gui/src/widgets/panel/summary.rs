//! The rows that a review leads with: an accuracy, what went well, and the moments that mattered.

use gtk::prelude::*;

use crate::widgets::rows::Item;
use crate::widgets::{Events, column, icon, named, paragraph, row};
use sower_model::Event;
use sower_model::view::coaching::SummaryRow;

impl Item for SummaryRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        match self {
            Self::Accuracy { percent, title, total } => {
                let bar = named(gtk::ProgressBar::builder().fraction(f64::from(*percent) / 100.0).build(), title);
                with_caption(column(4, &["accuracy"], &[&paragraph(title, &["title-4", "numeric"]), &bar]), total)
            }
            Self::Heading(text) => paragraph(text, &["caption-heading", "dim-label", "summary-heading"]).upcast(),
            Self::Praise { text, .. } => {
                let tick =
                    icon("object-select-symbolic", &["success"]).accessible_role(gtk::AccessibleRole::Presentation);
                row(8, &["turn"], &[&tick.build(), &paragraph(text, &["caption"])]).upcast()
            }
            Self::Moment { title, reason, .. } => {
                with_caption(column(1, &["turn"], &[&paragraph(title, &["caption-heading"])]), reason)
            }
        }
    }

    fn activated(&self) -> Option<Event> {
        self.ply().map(Event::GoTo)
    }
}

fn with_caption(column: gtk::Box, text: &str) -> gtk::Widget {
    if !text.is_empty() {
        column.append(&paragraph(text, &["caption"]));
    }
    column.upcast()
}
