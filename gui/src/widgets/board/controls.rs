//! The widgets that stand on the drawing: a button or a field for each hole, and the players' names.

use std::cell::Cell;
use std::rc::Rc;

use gtk::glib::{self, clone};
use gtk::prelude::*;
use gtk::{gdk, pango};
use sower_model::view;
use sower_rules::{Hole, Side};

use super::Board;
use super::outline::Outline;
use crate::widgets::{Events, name, readable, set_class};
use sower_model::Event;
use sower_model::board::geometry::Geometry;
use sower_model::board::piles::holes;
use sower_model::board::scene::Scene;
use sower_model::board::shape::{Point, Shape, point};
use sower_model::tools::editor::{Count, Edit};
use sower_text::Translate;

pub(super) struct Controls {
    /// In sowing order.
    holes: Vec<(Hole, gtk::Widget)>,
    names: [gtk::Label; 2],
    is_editable: bool,
}

impl Controls {
    pub(super) fn new(board: &Board, scene: &Scene, events: &Events) -> Self {
        let control = |hole| match hole {
            _ if scene.is_editable => field(hole, events).upcast(),
            Hole::Pit(..) => watched(button(hole, events).upcast(), hole, board),
            Hole::Store(_) => watched(readable().upcast(), hole, board),
        };
        let holes: Vec<_> = holes(scene.piles.width()).map(|hole| (hole, control(hole))).collect();
        let names = Side::BOTH.map(|_| {
            let label = gtk::Label::builder().css_classes(["player"]).single_line_mode(true);
            label.ellipsize(pango::EllipsizeMode::End).max_width_chars(26).build()
        });
        let controls = Self { holes, names, is_editable: scene.is_editable };
        controls.widgets().for_each(|widget| widget.set_parent(board));
        controls
    }

    fn widgets(&self) -> impl Iterator<Item = &gtk::Widget> {
        self.holes.iter().map(|(_, widget)| widget).chain(self.names.iter().map(Cast::upcast_ref))
    }

    pub(super) fn suit(&self, scene: &Scene) -> bool {
        self.holes.len() == holes(scene.piles.width()).count() && self.is_editable == scene.is_editable
    }

    pub(super) fn hole_of(&self, control: &gtk::Widget) -> Option<Hole> {
        self.holes.iter().find(|(_, widget)| widget == control && !self.is_editable).map(|&(hole, _)| hole)
    }

    pub(super) fn focus_row(&self, side: Side) {
        self.holes[side.index() * self.holes.len() / 2].1.grab_focus();
    }

    /// Focuses the field of the hole nearest to `at`, with its count selected, so that typing replaces it.
    pub(super) fn focus_nearest(&self, geometry: &Geometry, at: Point) {
        let distance = |hole| geometry.hole(hole).distance(at).min((geometry.numeral(hole) - at).length());
        if let Some((_, field)) = self.holes.iter().min_by(|(a, _), (b, _)| distance(*a).total_cmp(&distance(*b))) {
            field.grab_focus();
            field.downcast_ref::<gtk::Entry>().inspect(|field| field.select_region(0, -1));
        }
    }

    pub(super) fn show(&self, scene: &Scene) {
        for (hole, widget) in &self.holes {
            if let Some(field) = widget.downcast_ref::<gtk::Entry>() {
                set_class(field, "crowded", scene.piles.width() > 10);
                let shown = Count::shown(&scene.piles, *hole);
                if Count::read(&field.text()).on_board(*hole) != shown {
                    field.set_text(&shown.text());
                }
                set_class(field, "error", Count::read(&field.text()) != shown);
                name(field, &hole.translated());
            } else {
                name(widget, &view::describe_hole(scene, *hole));
                let is_playable = matches!(*hole, Hole::Pit(side, pit) if scene.choice(side, pit).is_some());
                widget.set_cursor_from_name(is_playable.then_some("pointer"));
            }
        }
        for (side, text) in Side::BOTH.into_iter().zip(scene.names.iter().flatten()) {
            let label = &self.names[side.index()];
            label.set_text(text);
            set_class(label, "to-move", scene.mover == Some(side));
        }
    }

    pub(super) fn allocate(&self, geometry: &Geometry, scene: &Scene) {
        for (hole, widget) in &self.holes {
            let shape = scene.control(geometry, *hole);
            let (least, _) = half_sizes(widget);
            let half = point(shape.half.x.max(least.x), shape.half.y.max(least.y));
            widget.size_allocate(&Shape { half, ..shape }.allocation(), -1);
        }
        for (side, label) in Side::BOTH.into_iter().zip(&self.names) {
            label.set_child_visible(geometry.has_names());
            let (least, natural) = half_sizes(label.upcast_ref());
            let half = point(natural.x.min(geometry.room.x / 2.0).max(least.x), natural.y);
            label.size_allocate(&geometry.name(side, half).allocation(), -1);
        }
    }
}

impl Drop for Controls {
    fn drop(&mut self) {
        // GTK 4.8 would otherwise move the focus later, from a widget that has gone.
        let focused = self.widgets().find(|widget| widget.state_flags().contains(gtk::StateFlags::FOCUS_WITHIN));
        if let Some(root) = focused.and_then(WidgetExt::root) {
            root.set_focus(gtk::Widget::NONE);
        }
        self.widgets().for_each(WidgetExt::unparent);
    }
}

/// Half the least size of a widget, and half its natural size.
fn half_sizes(widget: &gtk::Widget) -> (Point, Point) {
    let half = |size: gtk::Requisition| point(f64::from(size.width()), f64::from(size.height())) * 0.5;
    let (least, natural) = widget.preferred_size();
    (half(least), half(natural))
}

fn button(hole: Hole, events: &Events) -> gtk::Button {
    let button = gtk::Button::builder().focus_on_click(false).build();
    // A long sowing refills its own pit, and may earn a free turn, so a second click could be a legal move.
    let is_second_click = Rc::new(Cell::new(false));
    let presses = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    let (last_press, double_click) = (Cell::new(None), button.settings().gtk_double_click_time() as u32);
    let is_double = Rc::clone(&is_second_click);
    presses.connect_pressed(move |presses, _, _, _| {
        // The events' own times are used, since they hold however late the events are handled.
        let now = presses.current_event_time();
        is_double.set(last_press.replace(Some(now)).is_some_and(|last| now.wrapping_sub(last) <= double_click));
    });
    button.add_controller(presses);
    let events = events.clone();
    button.connect_clicked(move |_| {
        if !is_second_click.take() {
            events.send(Event::Choose(hole));
        }
    });
    button
}

/// Tells the board when the pointer is on `widget`.
fn watched(widget: gtk::Widget, hole: Hole, board: &Board) -> gtk::Widget {
    widget.add_css_class("hole");
    let pointer = gtk::EventControllerMotion::new();
    pointer.connect_enter(clone!(
        #[weak]
        board,
        move |_, _, _| board.attend(|attention| attention.previewed = Some(hole))
    ));
    pointer.connect_leave(clone!(
        #[weak]
        board,
        move |_| board.look_away(hole)
    ));
    widget.add_controller(pointer);
    widget
}

fn field(hole: Hole, events: &Events) -> gtk::Entry {
    let field = gtk::Entry::builder().css_classes(["count"]).input_purpose(gtk::InputPurpose::Digits).text("0");
    let field = field.max_length(3).width_chars(1).xalign(0.5).build();
    let events = events.clone();
    field.connect_changed(move |field| {
        let count = Count::read(&field.text());
        set_class(field, "error", count.on_board(hole) != count);
        events.send(Edit::Count(hole, count));
    });

    // The fields are siblings in sowing order, which is the order that one reads a board in.
    let keys = gtk::EventControllerKey::new();
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    keys.connect_key_pressed(|keys, key, _, modifiers| {
        let Some(field) = keys.widget().filter(|_| !modifiers.contains(gdk::ModifierType::CONTROL_MASK)) else {
            return glib::Propagation::Proceed;
        };
        let (next, direction) = match key {
            gdk::Key::Tab | gdk::Key::space | gdk::Key::comma | gdk::Key::Return | gdk::Key::KP_Enter => {
                (field.next_sibling(), gtk::DirectionType::TabForward)
            }
            gdk::Key::ISO_Left_Tab => (field.prev_sibling(), gtk::DirectionType::TabBackward),
            _ => return glib::Propagation::Proceed,
        };
        if let Some(next) = next.and_downcast::<gtk::Entry>() {
            next.grab_focus();
        } else if let Some(root) = field.root() {
            // The board refuses the focus for a moment, or Tab would go to its nearest field and not leave it.
            field.parent().inspect(|board| board.set_can_focus(false));
            root.child_focus(direction);
            field.parent().inspect(|board| board.set_can_focus(true));
        }
        glib::Propagation::Stop
    });
    field.add_controller(keys);
    field
}
