//! A centred row of buttons that goes on to a second line when it must, as it does in longer languages.

use gtk::glib;
use gtk::prelude::*;
use gtk::subclass::prelude::*;

const SPACING: i32 = 6;

glib::wrapper! {
    pub(crate) struct Wrap(ObjectSubclass<WrapImp>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[derive(Default)]
pub(crate) struct WrapImp;

#[glib::object_subclass]
impl ObjectSubclass for WrapImp {
    const NAME: &'static str = "SowerWrap";
    type Type = Wrap;
    type ParentType = gtk::Widget;

    fn class_init(class: &mut Self::Class) {
        class.set_accessible_role(gtk::AccessibleRole::Group);
    }
}

impl ObjectImpl for WrapImp {
    fn dispose(&self) {
        while let Some(child) = self.obj().first_child() {
            child.unparent();
        }
    }
}

impl WidgetImpl for WrapImp {
    fn request_mode(&self) -> gtk::SizeRequestMode {
        gtk::SizeRequestMode::HeightForWidth
    }

    fn measure(&self, orientation: gtk::Orientation, for_size: i32) -> (i32, i32, i32, i32) {
        let lines = self.obj().lines(if for_size < 0 { i32::MAX } else { for_size });
        if orientation == gtk::Orientation::Vertical {
            let height = span(lines.iter().map(height));
            return (height, height, -1, -1);
        }
        let widths = || lines.iter().flatten().map(|(_, size)| size.width());
        (widths().max().unwrap_or(0), span(widths()), -1, -1)
    }

    fn size_allocate(&self, width: i32, _height: i32, _baseline: i32) {
        let mut y = 0;
        for mut line in self.obj().lines(width) {
            if self.obj().direction() == gtk::TextDirection::Rtl {
                line.reverse();
            }
            let mut x = (width - span(line.iter().map(|(_, size)| size.width()))) / 2;
            for (child, size) in &line {
                child.size_allocate(&gtk::Allocation::new(x, y, size.width(), height(&line)), -1);
                x += size.width() + SPACING;
            }
            y += height(&line) + SPACING;
        }
    }
}

type WrappedLine = Vec<(gtk::Widget, gtk::Requisition)>;

impl Wrap {
    pub(super) fn new<'a>(buttons: impl IntoIterator<Item = &'a gtk::Button>) -> Self {
        let wrap: Self = glib::Object::new();
        buttons.into_iter().for_each(|button| button.set_parent(&wrap));
        wrap
    }

    fn lines(&self, width: i32) -> Vec<WrappedLine> {
        let mut lines = Vec::<WrappedLine>::new();
        for child in super::children(self).filter(WidgetExt::should_layout) {
            let (_, size) = child.preferred_size();
            let fits =
                |line: &WrappedLine| span(line.iter().map(|(_, size)| size.width()).chain([size.width()])) <= width;
            match lines.last_mut() {
                Some(line) if fits(line) => line.push((child, size)),
                _ => lines.push(vec![(child, size)]),
            }
        }
        lines
    }
}

/// The room for `lengths` in a row, with space between them.
fn span(lengths: impl Iterator<Item = i32>) -> i32 {
    lengths.reduce(|sum, length| sum + SPACING + length).unwrap_or(0)
}

fn height(line: &WrappedLine) -> i32 {
    line.iter().map(|(_, size)| size.height()).max().unwrap_or(0)
}
