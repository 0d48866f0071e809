//! South's margin with best play, move by move. The list under it says the same in words.

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::rc::Rc;

use gtk::cairo::{Context, Error, LineJoin};
use gtk::gdk;
use gtk::prelude::*;
use sower_model::words::labels;
use sower_protocol::Score;
use sower_rules::Side;

use crate::widgets::board::report;
use crate::widgets::{Events, label, name};
use sower_model::tools::review::RunningReview;
use sower_model::{Event, words};

const HEIGHT: i32 = 104;
const LOW_HEIGHT: i32 = 56;
const PADDING: f64 = 9.0;
/// The scale never shows less than this, so that one stone doesn't look like a rout.
const LEAST_RANGE: f64 = 4.0;
const LINE: gdk::RGBA = gdk::RGBA::new(0.21, 0.52, 0.89, 1.0);
const TURNING_POINT: gdk::RGBA = gdk::RGBA::new(0.88, 0.11, 0.14, 1.0);

#[derive(Default, PartialEq)]
struct Plot {
    margins: Vec<Option<Score>>,
    /// The positions that a move which changed the result led to.
    turning_points: Vec<usize>,
    cursor: usize,
}

#[derive(Clone)]
pub(in crate::widgets) struct Graph {
    pub root: gtk::Overlay,
    area: gtk::DrawingArea,
    /// What the top and the bottom stand for.
    scale: [gtk::Label; 2],
    plot: Rc<RefCell<Plot>>,
}

impl Graph {
    pub(super) fn new(events: &Events) -> Self {
        let area = gtk::DrawingArea::builder().content_height(HEIGHT).accessible_role(gtk::AccessibleRole::Img).build();
        name(&area, &labels::graph_of_margin());
        let plot = Rc::<RefCell<Plot>>::default();
        let (drawn, clicked, events) = (Rc::clone(&plot), Rc::clone(&plot), events.clone());
        area.set_draw_func(move |area, cr, width, height| {
            report(drawn.borrow().paint(cr, f64::from(width), f64::from(height), area.style_context().color()));
        });
        let clicks = gtk::GestureClick::new();
        clicks.connect_pressed(move |clicks, _, x, _| {
            let Some(area) = clicks.widget() else { return };
            let share = (x - PADDING) / (f64::from(area.width()) - 2.0 * PADDING);
            // The stretch of line that was clicked is the move from its left end.
            events.send(Event::GoTo((share * clicked.borrow().last_ply()) as usize));
        });
        area.add_controller(clicks);

        let root = gtk::Overlay::builder().child(&area).css_classes(["graph", "card"]).build();
        let scale = [gtk::Align::Start, gtk::Align::End].map(|valign| {
            let label = label("", &["caption", "dim-label"]).can_target(false);
            let label = label.halign(gtk::Align::Start).valign(valign).build();
            root.add_overlay(&label);
            label
        });
        Self { root, area, scale, plot }
    }

    pub(in crate::widgets) fn set_low(&self, is_low: bool) {
        self.area.set_content_height(if is_low { LOW_HEIGHT } else { HEIGHT });
    }

    pub(super) fn show(&self, review: &RunningReview, cursor: usize) {
        let reviewed = review.verdicts().iter().map(|verdict| verdict.reviewed);
        let decisive = reviewed.filter(|reviewed| reviewed.result_change.is_some());
        let plot = Plot {
            margins: review.findings().margins(),
            turning_points: decisive.map(|reviewed| reviewed.ply + 1).collect(),
            cursor,
        };
        if *self.plot.borrow() != plot {
            self.scale[0].set_text(&words::side_and_moves(Side::South, &format!("+{}", plot.range())));
            self.scale[1].set_text(&words::side_and_moves(Side::North, &format!("+{}", plot.range())));
            self.plot.replace(plot);
            self.area.queue_draw();
        }
    }
}

impl Plot {
    fn last_ply(&self) -> f64 {
        self.margins.len().saturating_sub(1).max(1) as f64
    }

    fn range(&self) -> f64 {
        self.margins.iter().flatten().map(|margin| margin.stones().abs().ceil()).fold(LEAST_RANGE, f64::max)
    }

    fn paint(&self, cr: &Context, width: f64, height: f64, ink: gdk::RGBA) -> Result<(), Error> {
        let (level, range) = ((height / 2.0).round() - 0.5, self.range());
        let x = |ply: usize| PADDING + (width - 2.0 * PADDING) * ply as f64 / self.last_ply();
        let y = |margin: Score| level - (level - PADDING) * margin.stones() / range;
        let known = |ply: usize| Some((ply, (*self.margins.get(ply)?)?));
        let stretches = || (0..self.margins.len()).filter_map(|ply| Some((known(ply)?, known(ply + 1)?)));

        for ((from, before), (to, after)) in stretches() {
            cr.move_to(x(from), level);
            cr.line_to(x(from), y(before));
            cr.line_to(x(to), y(after));
            cr.line_to(x(to), level);
        }
        cr.set_source_color(&LINE.with_alpha(0.22));
        cr.fill()?;

        cr.set_line_width(1.0);
        cr.move_to(PADDING, level);
        cr.line_to(width - PADDING, level);
        cr.set_source_color(&ink.with_alpha(0.3));
        cr.stroke()?;
        cr.move_to(x(self.cursor).round() + 0.5, 0.0);
        cr.rel_line_to(0.0, height);
        cr.set_source_color(&ink.with_alpha(0.7));
        cr.stroke()?;

        cr.set_line_width(2.0);
        cr.set_line_join(LineJoin::Round);
        cr.set_source_color(&LINE);
        for ((from, before), (to, after)) in stretches() {
            // An estimate is dashed.
            cr.set_dash(if before.is_exact() && after.is_exact() { &[] } else { &[2.0, 2.5] }, 0.0);
            cr.move_to(x(from), y(before));
            cr.line_to(x(to), y(after));
            cr.stroke()?;
        }

        cr.set_source_color(&TURNING_POINT);
        self.turning_points.iter().filter_map(|&ply| known(ply)).try_for_each(|(ply, margin)| {
            cr.arc(x(ply), y(margin), 4.0, 0.0, TAU);
            cr.fill()
        })
    }
}
