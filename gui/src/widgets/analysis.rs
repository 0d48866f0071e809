//! The live analysis under the board: a bar, what it means, and the best line.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;

use super::move_text::MoveText;
use super::{Events, column, icon_button, name, paragraph, row, scrolled, set_class};
use sower_model::commands::Command;
use sower_model::view::moves;
use sower_model::words::score::ShownScore;
use sower_model::{Event, Model};

pub(super) struct AnalysisView {
    pub root: adw::Clamp,
    bar: gtk::LevelBar,
    forecast: gtk::Label,
    best_line: MoveText<usize>,
}

impl AnalysisView {
    pub(super) fn new(events: &Events) -> Self {
        let bar = gtk::LevelBar::builder().hexpand(true).valign(gtk::Align::Center).css_classes(["margin"]).build();
        for offset in [gtk::LEVEL_BAR_OFFSET_LOW, gtk::LEVEL_BAR_OFFSET_HIGH, gtk::LEVEL_BAR_OFFSET_FULL] {
            bar.remove_offset_value(Some(offset));
        }
        name(&bar, &labels::souths_share_of_advantage());
        let scale = row(8, &[]);
        scale.append(&gtk::Label::builder().label(labels::south()).css_classes(["caption"]).build());
        scale.append(&bar);
        scale.append(&gtk::Label::builder().label(labels::north()).css_classes(["caption"]).build());
        let (forecast, events) = (paragraph("", &["heading"]), events.clone());
        forecast.set_justify(gtk::Justification::Center);
        forecast.set_xalign(0.5);
        let best_line = MoveText::new(&["numeric"], move |count| events.send(Event::FollowBestLine(count)));
        best_line.label.set_yalign(0.0);
        // Its height is fixed, so that the board doesn't jump as the line grows.
        let lines = scrolled(&best_line.label);
        lines.add_css_class("best-line");
        lines.set_vexpand(false);
        lines.set_hexpand(true);
        let add = icon_button(Command::AddBestLine, "list-add-symbolic");
        add.add_css_class("flat");
        add.set_valign(gtk::Align::Start);
        let line_and_button = row(4, &[]);
        line_and_button.append(&lines);
        line_and_button.append(&add);
        let content = column(2, &["analysis"]);
        content.append(&scale);
        content.append(&forecast);
        content.append(&line_and_button);
        let root = adw::Clamp::builder().maximum_size(720).tightening_threshold(600).child(&content).build();
        Self { root, bar, forecast, best_line }
    }

    pub(super) fn show(&self, model: &Model) {
        let analysis = model.tools().analysis();
        self.root.set_visible(analysis.is_some());
        let Some(analysis) = analysis else { return };
        let position = analysis.game.position();
        let score = analysis.score().map(|score| score.for_south(position.side()));
        // The bar stays where it was until there is something new to show.
        if let Some(score) = score {
            self.bar.set_value(f64::midpoint(1.0, score.share_of(position.total_stones())));
        }
        set_class(&self.bar, "estimate", !score.is_some_and(ShownScore::is_proven));
        self.forecast.set_text(&view::forecast(analysis));
        self.best_line.show(moves::best_line(analysis));
    }
}
