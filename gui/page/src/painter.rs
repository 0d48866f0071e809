//! Paints the board in four layers, so that a frame of a sowing repaints only the stones in the air and the hole that
//! has changed.

use sower_model::Ticket;
use sower_model::board::art::drawing::Drawing;
use sower_model::board::art::graph::Plot;
use sower_model::board::art::marks::{Attention, marks};
use sower_model::board::art::palette::{Colour, Palette};
use sower_model::board::art::{direction, pebble, wood};
use sower_model::board::geometry::Geometry;
use sower_model::board::motion::{self, Airborne, Frame};
use sower_model::board::pace;
use sower_model::board::piles::{Piles, holes};
use sower_model::board::places::Places;
use sower_model::board::scene::Scene;
use sower_rules::Hole;
use web_sys::HtmlCanvasElement;
use web_time::Instant;

use crate::canvas::Canvas;
use crate::messages::Screen;

/// How far a hole's stones and their shadows may reach beyond it, in units. It is less than half the way to the next.
const RIM: f64 = 0.045;

#[derive(Debug, PartialEq)]
pub(crate) enum Picture {
    Board(Box<Scene>),
    Graph(Plot),
}

#[derive(Default)]
pub(crate) struct Painter {
    places: Places,
    /// What each layer was last painted for.
    wood: Option<(Geometry, Palette, Screen)>,
    stones: Option<Piles>,
    marks: Option<(Scene, Piles, Attention)>,
    has_stones_in_air: bool,
    sowing: Option<(Ticket, Instant)>,
}

impl Painter {
    /// Says whether stones are still moving.
    pub(crate) fn paint(
        &mut self,
        [under, stones, writing, air]: &[HtmlCanvasElement; 4],
        scene: &Scene,
        attention: Attention,
        screen: &Screen,
    ) -> bool {
        let (geometry, palette) =
            (screen.geometry(scene), Palette::new(screen.style(), scene.is_simple, scene.variant));
        if self.wood.replace((geometry, palette, *screen)) != self.wood {
            Canvas::blank(under, screen).inspect(|canvas| canvas.draw(&wood::drawing(&geometry, &palette)));
            (self.stones, self.marks) = (None, None);
        }
        self.places.prepare(geometry.width, scene.piles.total(), palette.stones);
        let (mut frame, mut is_moving) = (Frame { resting: scene.piles.clone(), airborne: Vec::new() }, false);
        if let Some((ticket, sowing)) = &scene.sowing {
            self.sowing.take_if(|(earlier, _)| earlier != ticket);
            let (_, began) = self.sowing.get_or_insert_with(|| (*ticket, Instant::now()));
            let elapsed = began.elapsed().mul_f64(scene.speed.factor().unwrap_or(1.0));
            frame = motion::frame(&scene.piles, sowing, elapsed, &geometry, &mut self.places);
            is_moving = elapsed < pace::duration(sowing);
        }
        // Pebbles are smaller on a crowded board.
        let old = self
            .stones
            .replace(frame.resting.clone())
            .filter(|_| self.marks.as_ref().is_some_and(|(old, ..)| old.piles.total() == scene.piles.total()));
        if let Some(canvas) = if old.is_some() { Canvas::of(stones) } else { Canvas::blank(stones, screen) } {
            let is_changed = |&hole: &Hole| {
                !scene.is_simple && old.as_ref().is_none_or(|old| old.pile(hole) != frame.resting.pile(hole))
            };
            for hole in holes(geometry.width).filter(is_changed) {
                canvas.replace(
                    geometry.hole(hole).grown(RIM * geometry.unit),
                    &pile(&frame.resting, hole, (geometry, palette), &mut self.places),
                );
            }
        }
        if self.marks.replace((scene.clone(), frame.resting.clone(), attention)) != self.marks
            && let Some(canvas) = Canvas::blank(writing, screen)
        {
            paint_marks(&canvas, scene, &frame.resting, attention, (geometry, palette));
        }
        if (std::mem::replace(&mut self.has_stones_in_air, !frame.airborne.is_empty()) || self.has_stones_in_air)
            && let Some(canvas) = Canvas::blank(air, screen)
        {
            for Airborne { pebble, at, height } in frame.airborne.into_iter().rev() {
                canvas.draw(&pebble::drawing(&palette, pebble, at, self.places.radius(&geometry), height));
            }
        }
        is_moving
    }
}

fn pile(piles: &Piles, hole: Hole, (geometry, palette): (Geometry, Palette), places: &mut Places) -> Drawing {
    let stone = |(nth, &pebble)| {
        pebble::drawing(&palette, pebble, places.at(&geometry, hole, nth), places.radius(&geometry), 0.0)
    };
    piles.pile(hole).iter().enumerate().flat_map(stone).collect()
}

fn paint_marks(
    canvas: &Canvas,
    scene: &Scene,
    resting: &Piles,
    attention: Attention,
    (geometry, palette): (Geometry, Palette),
) {
    if scene.shows_direction {
        canvas.draw(&direction::drawing(&geometry, scene.variant, palette.attention));
    }
    for mark in marks(scene, resting, attention, geometry, palette, &|text, font| canvas.measure(text, font)) {
        canvas.mark(&mark);
    }
}

/// `screen` has the picture's own size.
pub(crate) fn paint_picture(canvas: &HtmlCanvasElement, picture: &Picture, screen: &Screen) {
    let Some(canvas) = Canvas::blank(canvas, screen) else { return };
    match picture {
        Picture::Graph(plot) => {
            let shade = f64::from(u8::from(screen.is_dark));
            canvas.draw(&plot.drawing(screen.room(), Colour([shade, shade, shade, 1.0])));
        }
        Picture::Board(scene) => {
            let (geometry, palette) =
                (screen.geometry(scene), Palette::new(screen.style(), scene.is_simple, scene.variant));
            let mut places = Places::default();
            places.prepare(geometry.width, scene.piles.total(), palette.stones);
            canvas.draw(&wood::drawing(&geometry, &palette));
            for hole in holes(geometry.width).filter(|_| !scene.is_simple) {
                canvas.draw(&pile(&scene.piles, hole, (geometry, palette), &mut places));
            }
            paint_marks(&canvas, scene, &scene.piles, Attention::default(), (geometry, palette));
        }
    }
}
