//! The board: a drawing, with a real widget over each hole for the pointer, the keyboard and screen readers.

mod canvas;
mod controls;
mod outline;
mod painter;

use std::cell::{Cell, OnceCell, RefCell};
use std::time::Instant;

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;
use sower_model::words::labels;
use sower_rules::Hole;

pub(super) use self::canvas::{draw, report};
use self::controls::Controls;
use self::painter::Painter;
use super::Events;
use sower_model::board::art::marks::Attention;
use sower_model::board::geometry::{Geometry, Wanted};
use sower_model::board::scene::Scene;
use sower_model::board::shape::point;

/// GNOME's 11 points.
const USUAL_TEXT_PIXELS: f64 = 11.0 * 96.0 / 72.0;
/// The most width and height that a board insists on, so that any board fits a phone's screen with the panel open.
const MOST_DEMANDED: [i32; 2] = [320, 200];

glib::wrapper! {
    pub(crate) struct Board(ObjectSubclass<BoardImp>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(Default)]
pub(crate) struct BoardImp {
    scene: RefCell<Scene>,
    /// A picture has neither of these.
    events: OnceCell<Events>,
    controls: RefCell<Option<Controls>>,
    attention: Cell<Attention>,
    animation: RefCell<Option<(Instant, gtk::TickCallbackId)>>,
    painter: RefCell<Painter>,
}

#[glib::object_subclass]
impl ObjectSubclass for BoardImp {
    const NAME: &'static str = "SowerBoard";
    type Type = Board;
    type ParentType = gtk::Widget;

    fn class_init(class: &mut Self::Class) {
        class.set_css_name("board");
        class.set_accessible_role(gtk::AccessibleRole::Group);
    }
}

impl ObjectImpl for BoardImp {
    fn constructed(&self) {
        self.parent_constructed();
        // Sowing is counter-clockwise in every language.
        self.obj().set_direction(gtk::TextDirection::Ltr);
        for property in ["dark", "high-contrast"] {
            let board = self.obj().downgrade();
            adw::StyleManager::default().connect_notify_local(Some(property), move |_, _| {
                board.upgrade().inspect(WidgetExt::queue_draw);
            });
        }
    }

    fn dispose(&self) {
        self.controls.take();
    }
}

impl WidgetImpl for BoardImp {
    fn measure(&self, orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
        // A picture takes whatever room it is given.
        if self.events.get().is_none() {
            return (0, 0, -1, -1);
        }
        let [least, natural] = Geometry::rooms(self.wanted())
            .map(|room| if orientation == gtk::Orientation::Horizontal { room.x } else { room.y }.ceil() as i32);
        let least = least.min(MOST_DEMANDED[usize::from(orientation == gtk::Orientation::Vertical)]);
        (least, natural, -1, -1)
    }

    fn size_allocate(&self, _width: i32, _height: i32, _baseline: i32) {
        if let Some(controls) = &*self.controls.borrow() {
            controls.allocate(&self.geometry(), &self.scene.borrow());
        }
    }

    /// A pit's own `has-focus` stays false under some window managers until the window is clicked.
    fn set_focus_child(&self, child: Option<&gtk::Widget>) {
        self.parent_set_focus_child(child);
        let hole = child.and_then(|child| self.controls.borrow().as_ref()?.hole_of(child));
        self.obj().attend(|attention| {
            if std::mem::replace(&mut attention.focused, hole) != hole && attention.shows_focus {
                attention.previewed = hole;
            }
        });
    }

    fn snapshot(&self, snapshot: &gtk::Snapshot) {
        let elapsed = self.animation.borrow().as_ref().map(|(start, _)| start.elapsed()).unwrap_or_default();
        let (board, scene, attention) = (self.obj(), self.scene.borrow(), self.attention.get());
        let elapsed = elapsed.mul_f64(scene.speed.factor().unwrap_or(1.0));
        self.painter.borrow_mut().paint(board.upcast_ref(), snapshot, &scene, self.geometry(), attention, elapsed);
        self.parent_snapshot(snapshot);
    }
}

impl BoardImp {
    fn wanted(&self) -> Wanted {
        let (scene, font) = (self.scene.borrow(), self.obj().pango_context().font_description());
        let text_pixels = font
            .filter(gtk::pango::FontDescription::is_size_absolute)
            .map(|font| f64::from(font.size()) / f64::from(gtk::pango::SCALE));
        scene.wanted(text_pixels.map_or(1.0, |pixels| pixels / USUAL_TEXT_PIXELS))
    }

    fn geometry(&self) -> Geometry {
        Geometry::fit(self.wanted(), point(f64::from(self.obj().width()), f64::from(self.obj().height())))
    }
}

impl Board {
    pub(crate) fn new(events: &Events) -> Self {
        let board: Self = glib::Object::builder().property("hexpand", true).property("vexpand", true).build();
        board.imp().events.get_or_init(|| events.clone());
        super::name(&board, &labels::board());
        let presses = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
        presses.connect_pressed(|presses, _, x, y| {
            let Some(board) = presses.widget().and_downcast::<Self>() else { return };
            let imp = board.imp();
            board.attend(|attention| attention.shows_focus = false);
            if imp.scene.borrow().is_editable {
                presses.set_state(gtk::EventSequenceState::Claimed);
                imp.controls.borrow().as_ref().inspect(|controls| controls.focus_nearest(&imp.geometry(), point(x, y)));
            }
        });
        board.add_controller(presses);
        board
    }

    /// A board to look at, which `description` stands in for.
    pub(crate) fn picture(scene: &Scene, description: &str) -> Self {
        let board: Self = glib::Object::builder().property("accessible-role", gtk::AccessibleRole::Img).build();
        super::name(&board, description);
        board.show(scene);
        board
    }

    pub(crate) fn show(&self, scene: &Scene) {
        let imp = self.imp();
        if *imp.scene.borrow() == *scene {
            return;
        }
        let old = imp.scene.replace(scene.clone());
        let layout = |scene: &Scene| (scene.piles.width(), scene.orientation, scene.is_simple);
        if layout(&old) != layout(scene) {
            self.queue_resize();
        }
        if old.sowing != scene.sowing {
            self.animate(scene.sowing.is_some());
        }
        if let Some(events) = imp.events.get() {
            let is_rebuilt = imp.controls.borrow().as_ref().is_none_or(|controls| !controls.suit(scene));
            let wants_focus = is_rebuilt && (self.focus_child().is_some() || old.is_editable != scene.is_editable);
            if is_rebuilt {
                drop(imp.controls.take());
                self.attend(|attention| (attention.focused, attention.previewed) = (None, None));
                imp.controls.replace(Some(Controls::new(self, scene, events)));
            }
            imp.controls.borrow().as_ref().inspect(|controls| controls.show(scene));
            // Only now, so that a field has its text to select.
            if wants_focus {
                self.take_focus();
            }
        }
        self.queue_draw();
    }

    /// Shows the focus from now on. GTK's own `focus-visible` comes only as the key is released, and times out.
    pub(crate) fn show_focus(&self) {
        self.attend(|attention| attention.shows_focus = true);
    }

    /// Focuses the mover's first pit, with no preview until the player moves the focus.
    pub(crate) fn take_focus(&self) {
        let imp = self.imp();
        let side = imp.scene.borrow().side_to_focus();
        imp.controls.borrow().as_ref().inspect(|controls| controls.focus_row(side));
        self.attend(|attention| attention.previewed = None);
    }

    /// The frame clock runs only while stones move.
    fn animate(&self, is_moving: bool) {
        let animation = is_moving.then(|| {
            let ticks = self.add_tick_callback(|board, _| {
                board.queue_draw();
                glib::ControlFlow::Continue
            });
            (Instant::now(), ticks)
        });
        if let Some((_, ticks)) = self.imp().animation.replace(animation) {
            ticks.remove();
        }
    }

    fn attend(&self, change: impl FnOnce(&mut Attention)) {
        let mut attention = self.imp().attention.get();
        change(&mut attention);
        self.imp().attention.set(attention);
        self.queue_draw();
    }

    fn look_away(&self, hole: Hole) {
        self.attend(|attention| attention.previewed = attention.previewed.filter(|&previewed| previewed != hole));
    }
}
