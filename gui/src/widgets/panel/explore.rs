//! The moves that the player's games went on with from the position on the board.

use gtk::prelude::*;
use sower_catalogue::Tally;
use sower_model::view::library::{self, ExploreRow};
use sower_model::words::labels;
use sower_model::{Event, Model};
use sower_text::isolated;

use super::moves::steps;
use crate::widgets::rows::{Item, Rows};
use crate::widgets::{Events, column, label, line, paragraph, row, scrolled, wide};

/// The widths of the columns for the move, the count of games and the value, in pixels.
const COLUMNS: [i32; 3] = [62, 48, 52];
/// The bar has so many cells. A share is named in its own only if it has at least a fifth of them.
const CELLS: usize = 20;

pub(super) struct ExplorePage {
    pub root: gtk::Box,
    text: gtk::Label,
    rows: Rows<ExploreRow>,
}

impl ExplorePage {
    pub(super) fn new(events: &Events) -> Self {
        let (text, rows) =
            (paragraph("", &["detail", "inset"]), Rows::new(&labels::explore(), "navigation-sidebar", events));
        let heading = |text: String, xalign| label(&text, &["facts"]).xalign(xalign).build();
        let results = line(&labels::won_drawn_lost(), &["facts"]);
        results.set_xalign(0.5);
        let head = columns(
            &heading(String::new(), 0.0),
            &heading(labels::games(), 1.0),
            &results,
            &heading(labels::value(), 1.0),
        );
        head.add_css_class("explore-head");
        Self { root: column(0, &[], &[&scrolled(&column(0, &[], &[&text, &head, &rows.list])), &steps()]), text, rows }
    }

    pub(super) fn show(&self, model: &Model) {
        let (text, rows) = library::explore_rows(model);
        self.text.set_text(&text);
        self.rows.show(rows);
    }
}

fn columns(
    name: &gtk::Label,
    games: &gtk::Label,
    bar: &impl IsA<gtk::Widget>,
    value: &impl IsA<gtk::Widget>,
) -> gtk::Box {
    for (cell, width) in [name.upcast_ref::<gtk::Widget>(), games.upcast_ref(), value.as_ref()].into_iter().zip(COLUMNS)
    {
        cell.set_width_request(width);
    }
    row(8, &["turn"], &[name, games, &wide(bar.as_ref().clone()), value.as_ref()])
}

/// The wins, the draws and the losses, side by side.
fn bar(Tally { wins, draws, losses, .. }: Tally) -> gtk::Grid {
    let bar =
        gtk::Grid::builder().column_homogeneous(true).css_classes(["results"]).overflow(gtk::Overflow::Hidden).build();
    let (all, mut start) = (wins + draws + losses, 0);
    for (count, class) in
        [(wins, "won"), (draws, "drawn"), (losses, "lost")].into_iter().filter(|&(count, _)| count > 0)
    {
        let (cells, percent) = ((CELLS * count).div_ceil(all), (100 * count + all / 2) / all);
        let share = gtk::Overlay::builder().css_classes([class]).height_request(20).build();
        share
            .add_overlay(&label(&labels::percent(percent), &["caption", "numeric"]).visible(5 * cells > CELLS).build());
        bar.attach(&share, start as i32, 0, cells as i32, 1);
        start += cells;
    }
    bar
}

impl Item for ExploreRow {
    fn widget(&self, _: &Events) -> gtk::Widget {
        let games = label(
            &self.tally.games.to_string(),
            &["numeric", if self.tally.games == 0 { "dim-label" } else { "body" }],
        );
        let class = if self.value.is_some_and(|value| !value.is_proven()) { "detail" } else { "heading" };
        let value =
            label(&self.value.map_or_else(|| "…".to_owned(), |value| isolated(value.to_string())), &["numeric", class]);
        columns(
            &label(&self.name, &[]).xalign(0.0).build(),
            &games.xalign(1.0).build(),
            &bar(self.tally),
            &value.xalign(1.0).build(),
        )
        .upcast()
    }

    fn activated(&self) -> Option<Event> {
        Some(Event::Explore(self.played))
    }
}
