//! A shape of the board, as GTK wants it.

use std::f64::consts::{FRAC_PI_2, PI};

use gtk::{cairo, gdk, graphene, gsk};
use sower_model::board::shape::Shape;

pub(super) trait Outline {
    /// Adds the outline to the current path.
    fn trace(self, cr: &cairo::Context);
    fn bounds(self) -> graphene::Rect;
    /// The bounds on whole pixels, where a drawing is not resampled.
    fn pixels(self) -> graphene::Rect;
    fn rounded(self) -> gsk::RoundedRect;
    fn allocation(self) -> gdk::Rectangle;
}

impl Outline for Shape {
    fn trace(self, cr: &cairo::Context) {
        let (near, far) = (self.grown(-self.radius).top_left(), self.grown(-self.radius).bottom_right());
        cr.new_sub_path();
        cr.arc(far.x, near.y, self.radius, -FRAC_PI_2, 0.0);
        cr.arc(far.x, far.y, self.radius, 0.0, FRAC_PI_2);
        cr.arc(near.x, far.y, self.radius, FRAC_PI_2, PI);
        cr.arc(near.x, near.y, self.radius, PI, PI + FRAC_PI_2);
        cr.close_path();
    }

    fn bounds(self) -> graphene::Rect {
        let corner = self.top_left();
        graphene::Rect::new(corner.x as f32, corner.y as f32, 2.0 * self.half.x as f32, 2.0 * self.half.y as f32)
    }

    fn pixels(self) -> graphene::Rect {
        self.bounds().round_extents()
    }

    fn rounded(self) -> gsk::RoundedRect {
        gsk::RoundedRect::from_rect(self.bounds(), self.radius as f32)
    }

    fn allocation(self) -> gdk::Rectangle {
        let pixels = self.pixels();
        gdk::Rectangle::new(pixels.x() as i32, pixels.y() as i32, pixels.width() as i32, pixels.height() as i32)
    }
}
