//! The latest games, from left to right: a line for the accuracy, and under it a bar up for a win or down for a loss.

use std::f64::consts::TAU;

use gtk::cairo::{Context, Error, LineJoin};
use gtk::gdk;
use gtk::prelude::*;
use sower_model::Browse;
use sower_model::view::learning::charted_game;
use sower_model::words::labels;

use crate::widgets::board::report;
use crate::widgets::{Events, column, label, named, row};
use sower_model::progress::{GameResult, PlayedGame};

const ACCURACY_HEIGHT: i32 = 84;
const RESULTS_HEIGHT: i32 = 40;
/// A few games don't spread over the whole width.
const LEAST_COLUMNS: usize = 10;
const DOT: f64 = 3.5;
const LINE: gdk::RGBA = gdk::RGBA::new(0.21, 0.52, 0.89, 1.0);
const WON: gdk::RGBA = gdk::RGBA::new(0.18, 0.76, 0.49, 1.0);
const LOST: gdk::RGBA = gdk::RGBA::new(0.93, 0.36, 0.30, 1.0);

/// The context, the games, the width of a game's column, the height, and the colour of text.
type Paint = fn(&Context, &[PlayedGame], f64, f64, gdk::RGBA) -> Result<(), Error>;

pub(super) fn chart(games: Vec<PlayedGame>, events: &Events) -> gtk::Overlay {
    let (chart, scales) = (column(10, &[], &[]), gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal));
    if games.iter().any(|game| game.accuracy.is_some()) {
        let ends = [100, least_accuracy(&games)].map(labels::percent);
        chart.append(&band(games.clone(), ends, ACCURACY_HEIGHT, paint_accuracy, &scales));
    }
    let (gap, links) = (row(0, &[], &[]), links(&games, events));
    scales.add_widget(&gap);
    chart.append(&band(games, [labels::won(), labels::lost()], RESULTS_HEIGHT, paint_results, &scales));
    let chart = gtk::Overlay::builder().child(&chart).build();
    chart.add_overlay(&row(8, &[], &[&gap, &links]));
    chart
}

/// A button over each game's column, which opens the game. The chart is never mirrored.
fn links(games: &[PlayedGame], events: &Events) -> gtk::Box {
    let links = gtk::Box::builder().homogeneous(true).hexpand(true).build();
    links.set_direction(gtk::TextDirection::Ltr);
    for game in games {
        let text = labels::open_charted_game(charted_game(game));
        let link =
            gtk::Button::builder().css_classes(["flat", "charted"]).tooltip_text(&text).action_name("window.close");
        links.append(&events.on_click(named(link.build(), &text), Browse::OpenPlayed(game.id)));
    }
    (games.len()..LEAST_COLUMNS).for_each(|_| links.append(&row(0, &[], &[])));
    links
}

/// `ends` says what the top and the bottom stand for.
fn band(games: Vec<PlayedGame>, ends: [String; 2], height: i32, paint: Paint, scales: &gtk::SizeGroup) -> gtk::Box {
    let scale = column(0, &["caption", "detail", "numeric"], &[]);
    for (text, yalign) in ends.into_iter().zip([0.0, 1.0]) {
        scale.append(&label(&text, &[]).xalign(1.0).yalign(yalign).vexpand(true).build());
    }
    scale.set_vexpand(false);
    scales.add_widget(&scale);
    let area = gtk::DrawingArea::builder().content_height(height).hexpand(true);
    let area = area.accessible_role(gtk::AccessibleRole::Presentation).build();
    area.set_draw_func(move |area, cr, width, height| {
        let column = f64::from(width) / games.len().max(LEAST_COLUMNS) as f64;
        report(paint(cr, &games, column, f64::from(height), area.style_context().color()));
    });
    row(8, &[], &[&scale, &area])
}

/// Where the scale starts: 50%, or lower if a game needs it.
fn least_accuracy(games: &[PlayedGame]) -> u8 {
    games.iter().filter_map(|game| game.accuracy).fold(50, u8::min) / 10 * 10
}

fn rule(cr: &Context, y: f64, ink: gdk::RGBA) -> Result<(), Error> {
    cr.rectangle(0.0, y.floor(), cr.clip_extents()?.2, 1.0);
    cr.set_source_color(&ink.with_alpha(0.18));
    cr.fill()
}

fn paint_accuracy(cr: &Context, games: &[PlayedGame], column: f64, height: f64, ink: gdk::RGBA) -> Result<(), Error> {
    let least = f64::from(least_accuracy(games));
    let y = |percent: f64| 2.0 * DOT + (height - 4.0 * DOT) * (100.0 - percent) / (100.0 - least);
    [100.0, least].into_iter().try_for_each(|percent| rule(cr, y(percent), ink))?;
    let place =
        |(nth, game): (usize, &PlayedGame)| Some(((nth as f64 + 0.5) * column, y(game.accuracy?.min(100).into())));
    let points = || games.iter().enumerate().filter_map(place);
    points().for_each(|(x, y)| cr.line_to(x, y));
    cr.set_source_color(&LINE);
    cr.set_line_join(LineJoin::Round);
    cr.stroke()?;
    points().try_for_each(|(x, y)| {
        cr.arc(x, y, DOT, 0.0, TAU);
        cr.fill()
    })
}

fn paint_results(cr: &Context, games: &[PlayedGame], column: f64, height: f64, ink: gdk::RGBA) -> Result<(), Error> {
    let (middle, width) = (height / 2.0, (0.6 * column).min(14.0));
    rule(cr, middle, ink)?;
    games.iter().enumerate().try_for_each(|(nth, game)| {
        let (top, length, colour) = match game.ending {
            GameResult::Won => (3.0, middle - 3.0, WON),
            GameResult::Drawn => (middle - 2.0, 5.0, ink.with_alpha(0.55)),
            GameResult::Lost => (middle + 1.0, middle - 3.0, LOST),
        };
        cr.rectangle((nth as f64 + 0.5) * column - width / 2.0, top, width, length);
        cr.set_source_color(&colour);
        cr.fill()
    })
}
