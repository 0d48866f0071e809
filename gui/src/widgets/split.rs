//! Puts the side panel beside the game, or under it in a narrow window. It never covers the board.

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

const PANEL_WIDTH: i32 = 340;
/// With less room than this beside the panel, the game is better off above it.
const COMFORTABLE_GAME_WIDTH: i32 = 400;
/// Under the game, the panel has the larger share of the height unless that would cramp the board.
const PANEL_SHARES: [f64; 2] = [0.3, 0.52];

glib::wrapper! {
    pub(crate) struct Split(ObjectSubclass<SplitImp>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(Default)]
pub(crate) struct SplitImp {
    is_kept_beside: std::cell::Cell<bool>,
}

#[glib::object_subclass]
impl ObjectSubclass for SplitImp {
    const NAME: &'static str = "SowerSplit";
    type Type = Split;
    type ParentType = gtk::Widget;
}

impl ObjectImpl for SplitImp {
    fn dispose(&self) {
        while let Some(child) = self.obj().first_child() {
            child.unparent();
        }
    }
}

impl WidgetImpl for SplitImp {
    /// The least size is that of the narrow layout, which can always be fallen back on.
    fn measure(&self, orientation: gtk::Orientation, _for_size: i32) -> (i32, i32, i32, i32) {
        let [game, panel] = self.parts().map(|part| part.map_or(0, |part| least(&part, orientation)));
        let size = if orientation == gtk::Orientation::Horizontal { game.max(panel) } else { game + panel };
        (size, size, -1, -1)
    }

    fn size_allocate(&self, width: i32, height: i32, _baseline: i32) {
        let place = |part: &gtk::Widget, x, y, width, height| {
            part.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
        };
        let (game, panel) = match self.parts() {
            [Some(game), Some(panel)] => (game, panel),
            [Some(game), None] => return place(&game, 0, 0, width, height),
            _ => return,
        };
        let (panel_width, game_width) = if self.is_kept_beside.get() {
            (PANEL_WIDTH.min(width * 2 / 5), 0)
        } else {
            (PANEL_WIDTH, COMFORTABLE_GAME_WIDTH)
        };
        let beside = width - least(&panel, gtk::Orientation::Horizontal).max(panel_width);
        if beside >= least(&game, gtk::Orientation::Horizontal).max(game_width) {
            place(&game, 0, 0, beside, height);
            place(&panel, beside, 0, width - beside, height);
        } else {
            let [smaller, larger] = PANEL_SHARES.map(|share| (f64::from(height) * share) as i32);
            let share = (height - game.measure(gtk::Orientation::Vertical, width).1).clamp(smaller, larger);
            let above = (height - share.max(least(&panel, gtk::Orientation::Vertical)))
                .max(least(&game, gtk::Orientation::Vertical));
            place(&game, 0, 0, width, above);
            place(&panel, 0, above, width, height - above);
        }
    }
}

impl SplitImp {
    fn parts(&self) -> [Option<gtk::Widget>; 2] {
        [self.obj().first_child(), self.obj().last_child()].map(|part| part.filter(WidgetExt::should_layout))
    }
}

fn least(widget: &gtk::Widget, orientation: gtk::Orientation) -> i32 {
    widget.measure(orientation, -1).0
}

impl Split {
    pub(crate) fn new() -> Self {
        glib::Object::builder().property("vexpand", true).build()
    }

    pub(crate) fn set_parts(&self, game: &impl IsA<gtk::Widget>, panel: &impl IsA<gtk::Widget>) {
        game.set_parent(self);
        panel.set_parent(self);
    }

    /// Narrows the panel rather than put it under the game.
    pub(crate) fn keep_beside(&self, is_kept: bool) {
        if self.imp().is_kept_beside.replace(is_kept) != is_kept {
            self.queue_allocate();
        }
    }
}
