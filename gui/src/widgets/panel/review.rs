//! The review: the graph, its progress, its summary, and what each move cost.

use gtk::prelude::*;
use sower_model::view;
use sower_model::view::lists::CostWeight;
use sower_model::words::labels;

use super::graph::Graph;
use crate::widgets::rows::{Item, Rows, row_number};
use crate::widgets::{
    Events, button, column, icon, icon_button, label, line, named, paragraph, row, scrolled, wide, with_class,
};
use sower_model::commands::Command;
use sower_model::view::coaching::SummaryRow;
use sower_model::view::lists::ReviewRow;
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
        let graph = Graph::new(events);
        let progress_text = wide(line("", &["caption", "numeric"]));
        let [stop, resume] = [Command::StopReview, Command::Review].map(|command| with_class(button(command), "flat"));
        resume.set_label(&labels::resume());
        let save = with_class(icon_button(Command::SaveReview, "document-edit-symbolic"), "flat");
        let controls = row(6, &["progress"], &[&progress_text, &stop, &resume, &save]);
        let progress = named(gtk::ProgressBar::builder().css_classes(["osd"]).build(), &labels::review_progress());

        let summary = Rows::new(&labels::summary(), "navigation-sidebar", events);
        let heading = paragraph(&labels::every_move(), &["caption-heading", "dim-label", "inset"]);
        let moves = Rows::new(&labels::cost_of_each_move(), "navigation-sidebar", events);
        let lists = scrolled(&column(0, &[], &[&summary.list, &heading, &moves.list]));

        let steps = super::moves::steps();
        steps.append(&icon_button(Command::PreviousMistake, "go-up-symbolic"));
        steps.append(&icon_button(Command::NextMistake, "go-down-symbolic"));
        let root = column(0, &[], &[&graph.root, &controls, &progress, &lists, &steps]);
        Self { root, progress_text, progress, stop, resume, save, graph, summary, moves }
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
        self.graph.show(view::lists::plot(review, cursor));
        let (summary, rows) = (view::summary_rows(model), view::review_rows(model));
        // A move that the summary names is marked there, so that choosing it doesn't scroll the summary away.
        let in_summary = summary.iter().rposition(|row| row.ply() == Some(cursor));
        let in_list = rows.iter().position(|row| row.reviewed.ply == cursor).filter(|_| in_summary.is_none());
        self.summary.list.set_visible(!summary.is_empty());
        self.summary.show(summary);
        self.summary.set_current(in_summary);
        self.moves.show(rows);
        self.moves.set_current(in_list);
    }
}

impl Item for ReviewRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        let Self { reviewed, names, .. } = *self;
        let played = words::side_and_moves(reviewed.side, &names.short(reviewed.played));
        let played = label(&played, &[]).width_chars(9).xalign(0.0).build();
        let better = reviewed.better.map(|better| labels::was_better(names.short(better))).unwrap_or_default();
        let better = wide(line(&better, &["caption", "dim-label"]));
        let entry = row(6, &["turn"], &[&row_number(Some(reviewed.number)), &played, &better]);
        if reviewed.result_change.is_some() {
            entry.append(&icon("dialog-warning-symbolic", &["error"]).build());
            entry.set_tooltip_text(Some(&labels::this_move_changed_result()));
        }
        let (text, weight) = self.cost();
        let class = match weight {
            CostWeight::Slight => "dim-label",
            CostWeight::Estimated => "estimate",
            CostWeight::Proven => "lost",
            CostWeight::Decisive => "decisive",
        };
        entry.append(&label(&text, &["cost", "numeric", class]).build());
        entry.upcast()
    }

    fn activated(&self) -> Option<Event> {
        Some(Event::GoTo(self.reviewed.ply))
    }
}
