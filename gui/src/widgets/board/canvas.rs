//! Puts the model's drawings and marks on the screen.

use gtk::cairo::{Context, Error, FillRule, Format, Gradient, ImageSurface, LineCap, LineJoin};
use gtk::prelude::*;
use gtk::{cairo, gdk, glib, graphene, pango};
use sower_model::board::art::drawing::{BezPath, Brush, PathEl, Stops, Stroke};
use sower_model::board::art::marks::{Font, Mark};
use sower_model::board::art::palette::Colour;
use sower_model::board::shape::point;

use super::outline::Outline;

/// Cairo fails only when memory does, and a frame with a part missing is no reason to stop.
pub(in crate::widgets) fn report(painted: Result<(), Error>) {
    if let Err(error) = painted {
        log::warn!("cannot paint: {error}");
    }
}

pub(in crate::widgets) fn draw(cr: &Context, drawing: &[Stroke]) {
    cr.set_fill_rule(FillRule::EvenOdd);
    cr.set_line_cap(LineCap::Round);
    cr.set_line_join(LineJoin::Round);
    report(drawing.iter().try_for_each(|stroke| draw_stroke(cr, stroke)));
}

fn draw_stroke(cr: &Context, stroke: &Stroke) -> Result<(), Error> {
    let line = |path, brush: &Brush, width, dashes: &[f64]| {
        trace(cr, path);
        cr.set_line_width(width);
        cr.set_dash(dashes, 0.0);
        select(cr, brush).and_then(|()| cr.stroke())
    };
    match stroke {
        Stroke::Fill(path, brush) => {
            trace(cr, path);
            select(cr, brush).and_then(|()| cr.fill())
        }
        Stroke::Line(path, brush, width) => line(path, brush, *width, &[]),
        Stroke::Dots { path, colour, width, spacing } => line(path, &Brush::Solid(*colour), *width, &[0.0, *spacing]),
        Stroke::Within(path, drawing) => {
            cr.save()?;
            trace(cr, path);
            cr.clip();
            draw(cr, drawing);
            cr.restore()
        }
    }
}

fn trace(cr: &Context, path: &BezPath) {
    for element in path {
        match element {
            PathEl::MoveTo(to) => cr.move_to(to.x, to.y),
            PathEl::LineTo(to) => cr.line_to(to.x, to.y),
            PathEl::CurveTo(one, two, to) => cr.curve_to(one.x, one.y, two.x, two.y, to.x, to.y),
            PathEl::QuadTo(..) => log::error!("a drawing has a quadratic curve, which Cairo lacks"),
            PathEl::ClosePath => cr.close_path(),
        }
    }
}

fn select(cr: &Context, brush: &Brush) -> Result<(), Error> {
    let select_gradient = |gradient: &Gradient, stops: &Stops| {
        for &(offset, Colour([red, green, blue, alpha])) in stops {
            gradient.add_color_stop_rgba(offset, red, green, blue, alpha);
        }
        cr.set_source(gradient)
    };
    match *brush {
        Brush::Solid(Colour([red, green, blue, alpha])) => {
            cr.set_source_rgba(red, green, blue, alpha);
            Ok(())
        }
        Brush::Fall { top, bottom, ref stops } => {
            select_gradient(&cairo::LinearGradient::new(0.0, top, 0.0, bottom), stops)
        }
        Brush::Glow { centre, reach, ref stops } => {
            select_gradient(&cairo::RadialGradient::new(centre.x, centre.y, 0.0, centre.x, centre.y, reach), stops)
        }
    }
}

/// What `drawing` has within `bounds`, at the screen's own resolution.
pub(super) fn texture(
    drawing: &[Stroke],
    bounds: &graphene::Rect,
    scale: i32,
) -> Result<gdk::MemoryTexture, Box<dyn std::error::Error>> {
    let (width, height) = (bounds.width() as i32 * scale, bounds.height() as i32 * scale);
    let mut surface = ImageSurface::create(Format::ARgb32, width, height)?;
    {
        let cr = Context::new(&surface)?;
        cr.scale(f64::from(scale), f64::from(scale));
        cr.translate(-f64::from(bounds.x()), -f64::from(bounds.y()));
        draw(&cr, drawing);
    }
    let stride = surface.stride() as usize;
    let pixels = glib::Bytes::from(&*surface.data()?);
    let format = if cfg!(target_endian = "little") {
        gdk::MemoryFormat::B8g8r8a8Premultiplied
    } else {
        gdk::MemoryFormat::A8r8g8b8Premultiplied
    };
    Ok(gdk::MemoryTexture::new(width, height, format, &pixels, stride))
}

pub(super) fn layout(widget: &gtk::Widget, text: &str, font: Font) -> pango::Layout {
    let layout = widget.create_pango_layout(Some(text));
    let mut description = layout.context().font_description().unwrap_or_default();
    description.set_absolute_size(font.height * f64::from(pango::SCALE));
    description.set_weight(pango::Weight::Bold);
    description.set_style(if font.is_slanted { pango::Style::Italic } else { pango::Style::Normal });
    layout.set_font_description(Some(&description));
    if let Some((last, _)) = text.char_indices().next_back().filter(|_| font.underlines_last) {
        let (attributes, mut underline) =
            (pango::AttrList::new(), pango::AttrInt::new_underline(pango::Underline::Single));
        underline.set_start_index(last as u32);
        attributes.insert(underline);
        layout.set_attributes(Some(&attributes));
    }
    layout
}

/// Each mark is a node of its own, so that GTK repaints only those that change.
pub(super) fn append_mark(widget: &gtk::Widget, snapshot: &gtk::Snapshot, mark: &Mark) {
    let rgba = |Colour(channels): Colour| {
        let [red, green, blue, alpha] = channels.map(|channel| channel as f32);
        gdk::RGBA::new(red, green, blue, alpha)
    };
    match *mark {
        Mark::Plate(shape, colour) => {
            snapshot.push_rounded_clip(&shape.rounded());
            snapshot.append_color(&rgba(colour), &shape.bounds());
            snapshot.pop();
        }
        Mark::Border(shape, colour, width) => {
            snapshot.append_border(&shape.rounded(), &[width as f32; 4], &[rgba(colour); 4]);
        }
        Mark::Text { ref text, font, centre, colour } => {
            let layout = layout(widget, text, font);
            let (width, height) = layout.pixel_size();
            let corner = centre - point(f64::from(width), f64::from(height)) * 0.5;
            snapshot.save();
            snapshot.translate(&graphene::Point::new(corner.x.round() as f32, corner.y.round() as f32));
            snapshot.append_layout(&layout, &rgba(colour));
            snapshot.restore();
        }
        Mark::Art(bounds, ref drawing) => draw(&snapshot.append_cairo(&bounds.pixels()), drawing),
    }
}
