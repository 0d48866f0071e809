//! A shape of the board, as GTK wants it.

use gtk::{gdk, graphene, gsk};
use sower_model::board::shape::Shape;

pub(super) trait Outline {
    fn bounds(self) -> graphene::Rect;
    /// The bounds on whole pixels, where a drawing is not resampled.
    fn pixels(self) -> graphene::Rect;
    fn rounded(self) -> gsk::RoundedRect;
    fn allocation(self) -> gdk::Rectangle;
}

impl Outline for Shape {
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
