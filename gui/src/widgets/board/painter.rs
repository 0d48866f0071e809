//! Turns a scene into render nodes, and keeps those that seldom change.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use gtk::prelude::*;
use gtk::{cairo, gsk};
use sower_rules::Hole;

use super::marks::{Attention, Marks};
use super::outline::Outline;
use super::palette::Palette;
use super::{direction, pebble, wood};
use sower_model::board::geometry::Geometry;
use sower_model::board::label_places::LabelPlaces;
use sower_model::board::motion::{self, Airborne, Frame};
use sower_model::board::piles::{Pebble, holes};
use sower_model::board::places::Places;
use sower_model::board::scene::Scene;
use sower_model::board::shape::{Shape, point};

/// All that decides how the empty board and a given pile look.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    geometry: Geometry,
    palette: Palette,
    scale: i32,
    stones: usize,
}

#[derive(Default)]
pub(super) struct Painter {
    places: Places,
    look: Option<Look>,
    wood: Option<gsk::RenderNode>,
    /// GTK repaints only where a node differs from the last frame's, so a pile at rest costs nothing.
    piles: HashMap<Hole, (Vec<Pebble>, gsk::RenderNode)>,
}

impl Painter {
    /// `elapsed` is how long the scene's sowing has been going on.
    pub(super) fn paint(
        &mut self,
        widget: &gtk::Widget,
        snapshot: &gtk::Snapshot,
        scene: &Scene,
        geometry: Geometry,
        attention: Attention,
        elapsed: Duration,
    ) {
        let palette = Palette::current(scene.is_simple, scene.variant);
        let look = Look { geometry, palette, scale: widget.scale_factor(), stones: scene.piles.total() };
        self.adopt(&look);
        let frame = match &scene.sowing {
            Some((_, sowing)) => motion::frame(&scene.piles, sowing, elapsed, &geometry, &mut self.places),
            None => Frame { resting: scene.piles.clone(), airborne: Vec::new() },
        };

        if let Some(wood) = &self.wood {
            snapshot.append_node(wood);
        }
        if scene.shows_direction {
            let cr = snapshot.append_cairo(&geometry.board().pixels());
            report(direction::paint(&cr, &geometry, scene.variant, palette.attention));
        }
        if !scene.is_simple {
            for hole in holes(geometry.width) {
                snapshot.append_node(self.pile(&look, hole, frame.resting.pile(hole)));
            }
        }
        let marks = Marks { widget, snapshot, geometry, palette, labels: LabelPlaces::default() };
        marks.paint(scene, &frame.resting, attention);
        let radius = self.places.radius(&geometry);
        for Airborne { pebble, at, height } in frame.airborne.into_iter().rev() {
            let bounds = Shape::capsule(at, point(radius, radius) * pebble::REACH).pixels();
            report(pebble::paint(&snapshot.append_cairo(&bounds), &palette, pebble, at, radius, height));
        }
    }

    fn adopt(&mut self, &look: &Look) {
        let old = self.look.replace(look);
        if old == Some(look) {
            return;
        }
        self.places.prepare(look.geometry.width, look.stones);
        self.piles.clear();
        if old.is_none_or(|old| Look { stones: look.stones, ..old } != look) {
            self.wood = shared_wood(&Look { stones: 0, ..look });
        }
    }

    fn pile(&mut self, look: &Look, hole: Hole, pebbles: &[Pebble]) -> &gsk::RenderNode {
        if self.piles.get(&hole).is_none_or(|(painted, _)| painted != pebbles) {
            let radius = self.places.radius(&look.geometry);
            let node = gsk::CairoNode::new(&look.geometry.hole(hole).grown(radius).pixels());
            let cr = node.draw_context();
            for (nth, &pebble) in pebbles.iter().enumerate() {
                let at = self.places.at(&look.geometry, hole, nth);
                report(pebble::paint(&cr, &look.palette, pebble, at, radius, 0.0));
            }
            self.piles.insert(hole, (pebbles.to_vec(), node.upcast()));
        }
        &self.piles[&hole].1
    }
}

/// The small boards of a list are mostly alike, and the grain takes as long to paint on each as on a large board.
fn shared_wood(&look: &Look) -> Option<gsk::RenderNode> {
    const MOST_KEPT: usize = 4;
    thread_local! {
        static LATEST: RefCell<Vec<(Look, gsk::RenderNode)>> = RefCell::default();
    }
    LATEST.with_borrow_mut(|latest| {
        if let Some((_, wood)) = latest.iter().find(|(known, _)| *known == look) {
            return Some(wood.clone());
        }
        let painted = wood::texture(&look.geometry, &look.palette, look.scale);
        let (texture, bounds) = painted.inspect_err(|error| log::warn!("cannot paint the board: {error}")).ok()?;
        latest.truncate(MOST_KEPT - 1);
        latest.insert(0, (look, gsk::TextureNode::new(&texture, &bounds).upcast()));
        Some(latest[0].1.clone())
    })
}

/// Cairo fails only when memory does, and a frame with a part missing is no reason to stop.
pub(in crate::widgets) fn report(painted: Result<(), cairo::Error>) {
    if let Err(error) = painted {
        log::warn!("cannot paint: {error}");
    }
}
