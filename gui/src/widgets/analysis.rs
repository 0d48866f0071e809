//! The live analysis under the board: a bar, what it means, and the best line.

use gtk::prelude::*;
use sower_model::view;
use sower_model::words::labels;
use sower_rules::Side;
use sower_text::Translate;

use super::move_text::MoveText;
use super::{
    Events, centred, column, icon_button, in_one_colour, label, name, paragraph, row, scrolled, set_class, wide,
    with_class,
};
use sower_model::commands::Command;
use sower_model::view::moves;
use sower_model::words::score::ShownScore;
use sower_model::{Event, Model};

pub(super) struct AnalysisView {
    pub root: adw::Clamp,
    bar: gtk::LevelBar,
    sides: [gtk::Label; 2],
    forecast: gtk::Label,
    best_line: MoveText<usize>,
}

impl AnalysisView {
    pub(super) fn new(events: &Events) -> Self {
        let bar = gtk::LevelBar::builder().hexpand(true).valign(gtk::Align::Center).css_classes(["margin"]).build();
        let (bar, sides) = (in_one_colour(bar), Side::BOTH.map(|_| label("", &["caption"]).build()));
        let forecast = centred(paragraph("", &["heading"]));
        forecast.set_justify(gtk::Justification::Center);
        let best_line = MoveText::new(&["numeric"], events, Event::FollowBestLine);
        best_line.label.set_yalign(0.0);
        // The pane's height is fixed, so that the board doesn't jump as the line grows.
        let pane = wide(with_class(scrolled(&best_line.label), "best-line"));
        pane.set_vexpand(false);
        let add = with_class(icon_button(Command::AddBestLine, "list-add-symbolic"), "flat");
        add.set_valign(gtk::Align::Start);
        let scale = row(8, &[], &[&sides[0], &bar, &sides[1]]);
        let content = column(2, &["analysis"], &[&scale, &forecast, &row(4, &[], &[&pane, &add])]);
        let root = adw::Clamp::builder().maximum_size(720).tightening_threshold(600).child(&content).build();
        Self { root, bar, sides, forecast, best_line }
    }

    pub(super) fn show(&self, model: &Model) {
        let analysis = model.tools().analysis();
        self.root.set_visible(analysis.is_some());
        let Some(analysis) = analysis else { return };
        Side::BOTH.into_iter().zip(&self.sides).for_each(|(side, label)| label.set_text(&side.translated()));
        name(&self.bar, &labels::share_of_advantage(Side::South));
        let position = analysis.game.position();
        let score = analysis.score().map(|score| score.for_south(position.side()));
        // The bar stays where it was until there is something new to show.
        if let Some(score) = score {
            self.bar.set_value(f64::midpoint(1.0, score.share_of(position.total_stones())));
        }
        set_class(&self.bar, "estimate", !score.is_some_and(ShownScore::is_proven));
        self.forecast.set_text(&view::forecast(model).unwrap_or_default());
        self.best_line.show(moves::best_line(analysis));
    }
}
