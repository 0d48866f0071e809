//! Puts the model's drawings and marks on a canvas.

use sower_model::board::art::drawing::{BezPath, Brush, PathEl, Stroke, outlines};
use sower_model::board::art::marks::{Font, Mark};
use sower_model::board::art::palette::Colour;
use sower_model::board::shape::Shape;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, CanvasWindingRule, HtmlCanvasElement};

use crate::messages::Screen;

/// A canvas refuses only what is not a number, and a frame with a part missing is no reason to stop.
pub(crate) struct Canvas(CanvasRenderingContext2d);

fn css(Colour([red, green, blue, alpha]): Colour) -> String {
    format!("#{:08x}", u32::from_be_bytes([red, green, blue, alpha].map(|channel| (255.0 * channel).round() as u8)))
}

impl Canvas {
    /// As it was last left.
    pub(crate) fn of(canvas: &HtmlCanvasElement) -> Option<Self> {
        Some(Self(canvas.get_context("2d").ok()??.unchecked_into()))
    }

    /// Clears it, and gives it the screen's size and resolution.
    pub(crate) fn blank(canvas: &HtmlCanvasElement, screen: &Screen) -> Option<Self> {
        let [width, height] = [screen.width, screen.height].map(|length| (length * screen.pixel_ratio).round() as u32);
        if (canvas.width(), canvas.height()) != (width, height) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        let Self(context) = Self::of(canvas)?;
        context.set_transform(screen.pixel_ratio, 0.0, 0.0, screen.pixel_ratio, 0.0, 0.0).ok()?;
        context.clear_rect(0.0, 0.0, screen.width + 1.0, screen.height + 1.0);
        context.set_line_cap("round");
        context.set_line_join("round");
        context.set_text_align("center");
        Some(Self(context))
    }

    /// Puts `drawing` in place of all that is within the bounds of `shape`.
    pub(crate) fn replace(&self, shape: Shape, drawing: &[Stroke]) {
        let [left, top, width, height] =
            [shape.top_left().x, shape.top_left().y, 2.0 * shape.half.x, 2.0 * shape.half.y].map(f64::round);
        self.0.clear_rect(left, top, width, height);
        self.0.save();
        self.0.begin_path();
        self.0.rect(left, top, width, height);
        self.0.clip();
        self.draw(drawing);
        self.0.restore();
    }

    pub(crate) fn draw(&self, drawing: &[Stroke]) {
        for stroke in drawing {
            match stroke {
                Stroke::Fill(path, brush) => {
                    self.trace(path);
                    self.select(brush, false);
                    self.0.fill_with_canvas_winding_rule(CanvasWindingRule::Evenodd);
                }
                Stroke::Line(path, brush, width) => self.line(path, brush, *width),
                Stroke::Dots { path, colour, width, spacing } => {
                    self.0.save();
                    drop(self.0.set_line_dash(&web_sys::js_sys::Array::of2(&JsValue::from(0.01), &(*spacing).into())));
                    self.line(path, &Brush::Solid(*colour), *width);
                    self.0.restore();
                }
                Stroke::Within(path, drawing) => {
                    self.0.save();
                    self.trace(path);
                    self.0.clip();
                    self.draw(drawing);
                    self.0.restore();
                }
            }
        }
    }

    pub(crate) fn mark(&self, mark: &Mark) {
        match *mark {
            Mark::Plate(shape, colour) => self.draw(&[Stroke::Fill(outlines([shape]), colour.into())]),
            Mark::Border(shape, colour, width) => {
                self.line(&outlines([shape.grown(-width / 2.0)]), &colour.into(), width);
            }
            Mark::Art(_, ref drawing) => self.draw(drawing),
            Mark::Text { ref text, font, centre, colour } => {
                self.choose(font);
                self.select(&colour.into(), false);
                // A digit is about this much of its font's height.
                let baseline = centre.y + 0.35 * font.height;
                drop(self.0.fill_text(text, centre.x, baseline));
                if font.underlines_last {
                    self.0.fill_rect(centre.x, baseline + 1.0, self.measure(text, font) / 2.0, 1.0);
                }
            }
        }
    }

    pub(crate) fn measure(&self, text: &str, font: Font) -> f64 {
        self.choose(font);
        self.0.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }

    fn choose(&self, font: Font) {
        let slant = if font.is_slanted { "italic" } else { "" };
        self.0.set_font(&format!("{slant} bold {}px Cantarell, system-ui, sans-serif", font.height as u32));
    }

    fn line(&self, path: &BezPath, brush: &Brush, width: f64) {
        self.trace(path);
        self.select(brush, true);
        self.0.set_line_width(width);
        self.0.stroke();
    }

    fn trace(&self, path: &BezPath) {
        self.0.begin_path();
        for element in path {
            match element {
                PathEl::MoveTo(to) => self.0.move_to(to.x, to.y),
                PathEl::LineTo(to) => self.0.line_to(to.x, to.y),
                PathEl::QuadTo(by, to) => self.0.quadratic_curve_to(by.x, by.y, to.x, to.y),
                PathEl::CurveTo(one, two, to) => self.0.bezier_curve_to(one.x, one.y, two.x, two.y, to.x, to.y),
                PathEl::ClosePath => self.0.close_path(),
            }
        }
    }

    fn select(&self, brush: &Brush, is_for_line: bool) {
        let (gradient, stops) = match brush {
            Brush::Solid(colour) if is_for_line => return self.0.set_stroke_style_str(&css(*colour)),
            Brush::Solid(colour) => return self.0.set_fill_style_str(&css(*colour)),
            Brush::Fall { top, bottom, stops } => (Ok(self.0.create_linear_gradient(0.0, *top, 0.0, *bottom)), stops),
            Brush::Glow { centre, reach, stops } => {
                (self.0.create_radial_gradient(centre.x, centre.y, 0.0, centre.x, centre.y, *reach), stops)
            }
        };
        let Ok(gradient) = gradient else { return };
        for &(offset, colour) in stops {
            drop(gradient.add_color_stop(offset as f32, &css(colour)));
        }
        if is_for_line {
            self.0.set_stroke_style_canvas_gradient(&gradient);
        } else {
            self.0.set_fill_style_canvas_gradient(&gradient);
        }
    }
}
