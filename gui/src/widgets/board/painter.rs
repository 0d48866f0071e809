//! Turns a scene into render nodes, and keeps those that seldom change.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use gtk::gsk;
use gtk::prelude::*;
use sower_rules::Hole;

use super::canvas::{self, append_mark, draw};
use super::outline::Outline;
use sower_model::board::art::marks::{Attention, marks};
use sower_model::board::art::palette::{Palette, Style};
use sower_model::board::art::{direction, pebble, wood};
use sower_model::board::geometry::Geometry;
use sower_model::board::motion::{self, Airborne, Frame};
use sower_model::board::piles::{Pebble, holes};
use sower_model::board::places::Places;
use sower_model::board::scene::Scene;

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
        let system = adw::StyleManager::default();
        let style = Style { is_dark: system.is_dark(), is_high_contrast: system.is_high_contrast() };
        let palette = Palette::new(style, scene.is_simple, scene.variant);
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
            draw(&cr, &direction::drawing(&geometry, scene.variant, palette.attention));
        }
        if !scene.is_simple {
            for hole in holes(geometry.width) {
                snapshot.append_node(self.pile(&look, hole, frame.resting.pile(hole)));
            }
        }
        let measure = |text: &str, font| f64::from(canvas::layout(widget, text, font).pixel_size().0);
        for mark in marks(scene, &frame.resting, attention, geometry, palette, &measure) {
            append_mark(widget, snapshot, &mark);
        }
        let radius = self.places.radius(&geometry);
        for Airborne { pebble, at, height } in frame.airborne.into_iter().rev() {
            let cr = snapshot.append_cairo(&pebble::bounds(at, radius).pixels());
            draw(&cr, &pebble::drawing(&palette, pebble, at, radius, height));
        }
    }

    fn adopt(&mut self, &look: &Look) {
        let old = self.look.replace(look);
        if old == Some(look) {
            return;
        }
        self.places.prepare(look.geometry.width, look.stones, look.palette.stones);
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
                draw(&cr, &pebble::drawing(&look.palette, pebble, at, radius, 0.0));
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
        let bounds = wood::bounds(&look.geometry).pixels();
        let painted = canvas::texture(&wood::drawing(&look.geometry, &look.palette), &bounds, look.scale);
        let texture = painted.inspect_err(|error| log::warn!("cannot paint the board: {error}")).ok()?;
        latest.truncate(MOST_KEPT - 1);
        latest.insert(0, (look, gsk::TextureNode::new(&texture, &bounds).upcast()));
        Some(latest[0].1.clone())
    })
}
