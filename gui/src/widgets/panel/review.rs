//! The review: the graph, its progress, its summary, and what each move cost.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_record::Cost;
use sower_text::{decimal, isolated};

use super::graph::Graph;
use super::rows::{Item, Rows};
use crate::widgets::{Events, button, column, icon_button, line, name, paragraph, row, scrolled};
use sower_model::commands::Command;
use sower_model::view::coaching::SummaryRow;
use sower_model::view::lists::{Emphasis, ReviewRow};
use sower_model::{Event, Model, words};

pub(super) struct ReviewPage {
    pub root: gtk::Box,
    progress_text: gtk::Label,
    progress: gtk::ProgressBar,
    stop: gtk::Button,
    resume: gtk::Button,
    save: gtk::Button,
    pub graph: Graph,
    summary: Rows<SummaryRow>,
    moves: Rows<ReviewRow>,
}

impl ReviewPage {
    pub(super) fn new(events: &Events) -> Self {
        let page = Self {
            root: column(0, &[]),
            progress_text: line("", &["caption", "numeric"]),
            progress: gtk::ProgressBar::builder().css_classes(["osd"]).build(),
            stop: button(Command::StopReview),
            resume: button(Command::Review),
            save: icon_button(Command::SaveReview, "document-edit-symbolic"),
            graph: Graph::new(events),
            summary: Rows::new(&labels::summary(), "navigation-sidebar", events),
            moves: Rows::new(&labels::cost_of_each_move(), "navigation-sidebar", events),
        };
        name(&page.progress, &labels::review_progress());
        page.resume.set_label(&labels::resume());
        page.progress_text.set_hexpand(true);
        page.progress_text.set_xalign(0.0);
        let progress = row(6, &["progress"]);
        progress.append(&page.progress_text);
        for button in [&page.stop, &page.resume, &page.save] {
            button.add_css_class("flat");
            progress.append(button);
        }
        let steps = super::moves::steps();
        steps.append(&icon_button(Command::PreviousMistake, "go-up-symbolic"));
        steps.append(&icon_button(Command::NextMistake, "go-down-symbolic"));

        let lists = column(0, &[]);
        lists.append(&page.summary.list);
        lists.append(&paragraph(&labels::every_move(), &["caption-heading", "dim-label", "inset"]));
        lists.append(&page.moves.list);
        page.root.append(&page.graph.root);
        page.root.append(&progress);
        page.root.append(&page.progress);
        page.root.append(&scrolled(&lists));
        page.root.append(&steps);
        page
    }

    pub(super) fn show(&self, model: &Model) {
        let Some(review) = model.tools().open_review() else { return };
        let cursor = model.state().cursor().ply();
        self.progress_text.set_text(&view::review_progress(review));
        self.progress.set_fraction(review.findings().progress().fraction);
        self.progress.set_opacity(f64::from(u8::from(review.is_running())));
        self.stop.set_visible(review.is_running());
        self.save.set_visible(model.allows(Command::SaveReview));
        self.resume.set_visible(review.is_stopped());
        let has_moves = !review.game().moves().is_empty();
        self.graph.root.set_visible(has_moves);
        self.graph.show(review, cursor);
        let (summary, rows) = (view::summary_rows(model), view::review_rows(model));
        // A move that the summary names is marked there, so that choosing it doesn't scroll the summary away.
        let in_summary = summary.iter().rposition(|row| row.ply() == Some(cursor));
        let in_list = rows.iter().position(|row| row.0.ply == cursor).filter(|_| in_summary.is_none());
        self.summary.list.set_visible(!summary.is_empty());
        self.summary.show(summary);
        self.summary.set_current(in_summary);
        self.moves.show(rows);
        self.moves.set_current(in_list);
    }
}

impl Item for ReviewRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        let Self(reviewed, names, emphasis) = *self;
        let entry = row(6, &["turn"]);
        let number = gtk::Label::builder().label(isolated(format!("{}.", reviewed.number))).width_chars(3).xalign(1.0);
        entry.append(&number.css_classes(["dim-label", "numeric"]).build());
        entry.append(
            &gtk::Label::builder()
                .label(words::side_and_moves(reviewed.side, &names.short(reviewed.played)))
                .width_chars(9)
                .xalign(0.0)
                .build(),
        );
        let better = line(
            &reviewed.better.map(|better| labels::was_better(names.short(better))).unwrap_or_default(),
            &["caption", "dim-label"],
        );
        better.set_hexpand(true);
        better.set_xalign(0.0);
        entry.append(&better);
        if reviewed.result_change.is_some() {
            entry.append(&gtk::Image::builder().icon_name("dialog-warning-symbolic").css_classes(["error"]).build());
            entry.set_tooltip_text(Some(&labels::this_move_changed_result()));
        }
        let (text, class) = match reviewed.cost {
            None => ("…".to_owned(), "dim-label"),
            Some(Cost::Proven(0)) => ("0".to_owned(), "dim-label"),
            Some(Cost::Proven(stones)) => {
                (format!("−{stones}"), if reviewed.result_change.is_some() { "decisive" } else { "lost" })
            }
            Some(Cost::Estimated(0)) => ("≈0".to_owned(), "dim-label"),
            Some(cost) => (format!("≈−{}", decimal(cost.stones(), 1)), "estimate"),
        };
        let class = if emphasis == Emphasis::Quiet { "dim-label" } else { class };
        entry.append(&gtk::Label::builder().label(isolated(text)).css_classes(["cost", "numeric", class]).build());
        entry.upcast()
    }

    fn spoken(&self) -> String {
        self.to_string()
    }

    fn activated(&self) -> Option<Event> {
        Some(Event::GoTo(self.0.ply))
    }
}
