//! A short shower of confetti over the board, for a win. It takes no input.

use std::cell::RefCell;
use std::time::Instant;

use gtk::prelude::*;
use gtk::subclass::prelude::*;
use gtk::{gdk, glib, graphene};

const PIECES: usize = 110;
const SECONDS: f32 = 2.4;
/// In heights of the widget a second, each second.
const GRAVITY: f32 = 1.5;
const COLOURS: [gdk::RGBA; 5] = [
    gdk::RGBA::new(0.96, 0.76, 0.07, 1.0),
    gdk::RGBA::new(0.20, 0.82, 0.48, 1.0),
    gdk::RGBA::new(0.38, 0.63, 0.92, 1.0),
    gdk::RGBA::new(0.96, 0.38, 0.32, 1.0),
    gdk::RGBA::new(0.75, 0.38, 0.80, 1.0),
];

glib::wrapper! {
    pub(crate) struct Confetti(ObjectSubclass<ConfettiImp>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(Default)]
pub(crate) struct ConfettiImp {
    thrown: RefCell<Option<Instant>>,
}

#[glib::object_subclass]
impl ObjectSubclass for ConfettiImp {
    const NAME: &'static str = "SowerConfetti";
    type Type = Confetti;
    type ParentType = gtk::Widget;

    fn class_init(class: &mut Self::Class) {
        class.set_accessible_role(gtk::AccessibleRole::Presentation);
    }
}

impl ObjectImpl for ConfettiImp {}

impl WidgetImpl for ConfettiImp {
    /// The same seed in every frame gives each piece its own throw, from one of the two lower corners.
    fn snapshot(&self, snapshot: &gtk::Snapshot) {
        let Some(time) = self.obj().seconds() else { return };
        let (width, height) = (self.obj().width() as f32, self.obj().height() as f32);
        let mut random = fastrand::Rng::with_seed(1);
        for (piece, colour) in (0..PIECES).zip(COLOURS.iter().cycle()) {
            let [across, up, spin, delay] = [(); 4].map(|()| random.f32());
            let flight = (time - 0.3 * delay).max(0.0);
            let x = (0.08 + 0.6 * across) * (1.0 - (-1.6 * flight).exp());
            let y = 1.02 - (1.0 + 0.75 * up) * flight + GRAVITY * flight * flight / 2.0;
            snapshot.save();
            snapshot.translate(&graphene::Point::new(width * if piece % 2 == 0 { x } else { 1.0 - x }, height * y));
            snapshot.rotate(720.0 * (spin - 0.5) * (flight + 1.0));
            let tumble = (9.0 * flight + 6.0 * spin).cos().abs().max(0.2);
            let colour = colour.with_alpha((3.0 * (SECONDS - time)).min(1.0));
            snapshot.append_color(&colour, &graphene::Rect::new(-6.0, -4.0 * tumble, 12.0, 8.0 * tumble));
            snapshot.restore();
        }
    }
}

impl Confetti {
    pub(super) fn new() -> Self {
        glib::Object::builder().property("can-target", false).property("overflow", gtk::Overflow::Hidden).build()
    }

    pub(crate) fn throw(&self) {
        self.imp().thrown.replace(Some(Instant::now()));
        self.add_tick_callback(|confetti, _| {
            confetti.queue_draw();
            confetti.seconds().is_some().into()
        });
    }

    /// Since it was thrown, while it is in the air.
    fn seconds(&self) -> Option<f32> {
        self.imp().thrown.borrow().map(|thrown| thrown.elapsed().as_secs_f32()).filter(|&seconds| seconds < SECONDS)
    }
}
