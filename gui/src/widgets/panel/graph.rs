//! The graph of a review. The list under it says the same in words.

use std::cell::RefCell;
use std::rc::Rc;

use gtk::prelude::*;
use sower_model::Event;
use sower_model::board::art::graph::Plot;
use sower_model::board::art::palette::Colour;
use sower_model::board::shape::point;
use sower_model::words::labels;

use crate::widgets::board::draw;
use crate::widgets::{Events, label, name};

const HEIGHT: i32 = 104;
const LOW_HEIGHT: i32 = 56;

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
            let ink = area.style_context().color();
            let ink = Colour([ink.red(), ink.green(), ink.blue(), ink.alpha()].map(f64::from));
            draw(cr, &drawn.borrow().drawing(point(width.into(), height.into()), ink));
        });
        let clicks = gtk::GestureClick::new();
        clicks.connect_pressed(move |clicks, _, x, _| {
            let Some(area) = clicks.widget() else { return };
            events.send(Event::GoTo(clicked.borrow().ply_at(x, area.width().into())));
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

    pub(super) fn show(&self, plot: Plot) {
        if *self.plot.borrow() != plot {
            self.scale.iter().zip(plot.scale()).for_each(|(label, text)| label.set_text(&text));
            self.plot.replace(plot);
            self.area.queue_draw();
        }
    }
}
