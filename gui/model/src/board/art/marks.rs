//! What is written on the board: counts, keys, rings and badges.

use std::cell::RefCell;

use sower_rules::{Hole, Move, Pit, PitSet, Side, Sowing, Step};

use super::drawing::{Drawing, Stroke, outlines};
use super::ornament;
use super::palette::{BADGE_INK, BLACK, Colour, Palette, WHITE};
use crate::board::geometry::Geometry;
use crate::board::label_places::LabelPlaces;
use crate::board::piles::{Piles, holes};
use crate::board::scene::{Chain, MoveValue, Scene};
use crate::board::shape::{Point, Shape, point};
use crate::words::labels;
use crate::{commands, words};

/// In heights of its text.
const BADGE_HEIGHT: f64 = 1.6;

/// The holes that the player is looking at.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Attention {
    pub focused: Option<Hole>,
    /// The keyboard has moved the focus since the last click. Someone who only points needs no ring.
    pub shows_focus: bool,
    /// Whichever the pointer or the focus reached last.
    pub previewed: Option<Hole>,
}

/// All text on the board is bold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    /// In whole pixels.
    pub height: f64,
    pub is_slanted: bool,
    pub underlines_last: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Plate(Shape, Colour),
    /// A line of this width, just inside the shape.
    Border(Shape, Colour, f64),
    Text {
        text: String,
        font: Font,
        centre: Point,
        colour: Colour,
    },
    /// A drawing, and all that it covers.
    Art(Shape, Drawing),
}

/// Gives the width of a text in pixels.
pub type Measure<'a> = &'a dyn Fn(&str, Font) -> f64;

/// The first mark lies lowest. `resting` has the stones that are not in the air.
pub fn marks(
    scene: &Scene,
    resting: &Piles,
    attention: Attention,
    geometry: Geometry,
    palette: Palette,
    measure: Measure,
) -> Vec<Mark> {
    let marks = Marks { measure, geometry, palette, labels: LabelPlaces::default(), made: RefCell::default() };
    marks.paint(scene, resting, attention);
    marks.made.into_inner()
}

struct Marks<'a> {
    measure: Measure<'a>,
    geometry: Geometry,
    palette: Palette,
    labels: LabelPlaces,
    made: RefCell<Vec<Mark>>,
}

fn upright(height: f64) -> Font {
    Font { height: height.round().max(1.0), is_slanted: false, underlines_last: false }
}

#[derive(Clone, Copy)]
struct Badge {
    fill: Colour,
    ink: Colour,
    edge: Colour,
    is_slanted: bool,
}

impl Badge {
    fn solid(fill: Colour) -> Self {
        Self { fill, ink: BADGE_INK, edge: BLACK.faded(0.45), is_slanted: false }
    }

    fn hollow(ink: Colour) -> Self {
        Self { fill: BADGE_INK, ink, edge: ink.faded(0.75), is_slanted: false }
    }

    fn font(self, height: f64) -> Font {
        Font { is_slanted: self.is_slanted, ..upright(height) }
    }
}

impl Marks<'_> {
    fn paint(&self, scene: &Scene, resting: &Piles, attention: Attention) {
        let marked = scene.mover.zip(scene.marked.and_then(Move::pit)).map(|(side, pit)| Hole::Pit(side, pit));
        let preview = match marked.or(attention.previewed) {
            Some(Hole::Pit(side, pit)) => scene.choice(side, pit).or(scene.threat(side, pit)),
            _ => None,
        };
        for hole in holes(self.geometry.width) {
            match hole {
                Hole::Pit(side, _) if resting.is_tuzdyk(hole) => self.tuzdyk(hole, side.opponent(), scene),
                _ if scene.is_editable => {}
                _ => self.count(hole, resting.pile(hole).len(), scene),
            }
        }
        let is_lettered = scene.variant.spec().is_lettered();
        for side in Side::BOTH {
            let has_keys = scene.mover == Some(side) && !scene.choices.is_empty() && self.geometry.has_keys;
            for pit in Pit::row(self.geometry.width) {
                // Letters are commands, so a lettered pit shows its digit too, in its name if it has no other place.
                let has_room = self.geometry.has_keys || scene.names.is_none();
                match commands::pit_key(pit).filter(|_| has_keys) {
                    Some(key) => self.key(key, side, pit, scene.choice(side, pit).is_some()),
                    None if scene.names.is_some() && (has_room || !is_lettered) => self.number(side, pit),
                    None => {}
                }
                if is_lettered && !scene.is_editable {
                    let letter = pit.letter(side);
                    self.engrave(side, pit, &if has_room { letter.to_string() } else { format!("{pit}·{letter}") });
                }
            }
        }
        if let Some(hole) = attention.focused.filter(|_| attention.shows_focus) {
            // White on black shows on any wood, and stands outside every other ring.
            let shape = self.geometry.hole(hole).grown(1.3 * self.stroke());
            self.ring(shape, BLACK.faded(0.8), 1.9);
            self.ring(shape, WHITE, 1.0);
        }
        if let Some(store) = scene.winner.map(Hole::Store) {
            self.ring(self.geometry.hole(store), self.palette.attention, 1.0);
            self.label(store, &labels::winner());
        }
        if let Some(hole) = marked {
            self.ring(self.geometry.hole(hole), self.palette.attention, 1.5);
        }
        if let Some(sowing) = preview {
            self.preview_rings(sowing);
        }
        if let Some(turn) = &scene.best_turn {
            turn.pits()
                .for_each(|pit| self.ring(self.geometry.hole(Hole::Pit(turn.side, pit)), self.palette.advice, 1.2));
        }
        let played = scene.mover.zip(scene.played.and_then(Move::pit));
        let last_turn = scene.last_turn.iter().flat_map(|turn| turn.pits().map(|pit| (turn.side, pit)));
        let sown: Vec<_> = last_turn.chain(played).map(|(side, pit)| Hole::Pit(side, pit)).collect();
        holes(self.geometry.width).filter(|hole| sown.contains(hole)).for_each(|hole| self.dotted_ring(hole));

        // The labels that matter most come first, and so get their own places.
        if let Some(side) = scene.mover {
            scene.values.iter().for_each(|value| self.value(side, value));
        }
        if let Some(chain) = &scene.best_turn {
            self.best_turn_badges(chain, !scene.values.is_empty());
        }
        if let Some((side, pit)) = played {
            self.past_label(side, pit, &labels::played());
        }
        if let Some(chain) = scene.last_turn.as_ref().filter(|chain| chain.moves.len() > 1) {
            self.orders(chain).iter().for_each(|(pit, order)| self.past_label(chain.side, *pit, order));
        }
        if let Some(sowing) = preview {
            let is_threat = scene.mover != Some(sowing.mover());
            self.label(sowing.landing(), &if is_threat { words::threat(sowing) } else { words::preview(sowing) });
        }
    }

    fn label(&self, hole: Hole, text: &str) {
        let badge = Badge::solid(self.palette.attention);
        let at = self.clear_of(hole, text).unwrap_or(self.geometry.label(hole));
        self.badge(text, at, self.geometry.small_type_size(), badge);
    }

    /// A place off an upright board for a label about `hole`, if there is one.
    fn clear_of(&self, hole: Hole, text: &str) -> Option<Point> {
        let Hole::Pit(side, pit) = hole else { return None };
        let height = self.geometry.small_type_size();
        let width = (self.measure)(text, upright(height)) + 0.9 * height;
        self.geometry.beyond_key(side, pit, width)
    }

    fn shoulder(&self, side: Side, pit: Pit, text: &str) -> Point {
        self.clear_of(Hole::Pit(side, pit), text).unwrap_or(self.geometry.shoulder(side, pit))
    }

    fn tuzdyk(&self, hole: Hole, owner: Side, scene: &Scene) {
        let (shape, radius) = (self.geometry.hole(hole), 0.82 * self.geometry.hole_half(hole).x);
        self.add(Mark::Art(shape, ornament::tuzdyk(shape.centre, radius, owner, &self.palette)));
        if !scene.is_simple && !scene.is_editable {
            self.numeral("X", self.geometry.type_size(), self.geometry.numeral(hole), self.palette.attention);
        }
    }

    fn count(&self, hole: Hole, stones: usize, scene: &Scene) {
        let (text, is_simple) = (stones.to_string(), scene.is_simple);
        let ink = self.palette.ink.faded(if stones == 0 && !self.palette.is_flat { 0.72 } else { 1.0 });
        let room = 2.0 * self.geometry.hole_half(hole).x;
        let (at, height) = match hole {
            _ if is_simple => (self.geometry.hole(hole).centre, (0.46 * room).max(self.geometry.type_size())),
            Hole::Pit(..) => (self.geometry.numeral(hole), self.geometry.type_size()),
            Hole::Store(_) => (self.geometry.numeral(hole), 1.55 * self.geometry.type_size()),
        };
        let height = height.min(1.75 * room / text.len() as f64);
        // One more stone would capture an odd pit, so its count stands out, by shape and not by colour alone.
        if scene.variant.rules().capture.takes_even_pit() && matches!(hole, Hole::Pit(..)) && stones % 2 == 1 {
            let half_width = ((self.measure)(&text, upright(height)) / 2.0 + 0.2 * height).max(0.58 * height);
            let plate = Shape { centre: at, half: point(half_width, 0.58 * height), radius: 0.3 * height };
            self.fill(plate, ink);
            return self.numeral(&text, height, at, BADGE_INK);
        }
        if !self.palette.is_flat {
            self.text(
                &text,
                upright(height),
                at + point(0.0, (0.05 * height).max(1.0)),
                self.palette.hollow.faded(0.6),
            );
        }
        self.numeral(&text, height, at, ink);
    }

    /// Text that labels must keep clear of.
    fn numeral(&self, text: &str, height: f64, at: Point, ink: Colour) {
        self.text(text, upright(height), at, ink);
        self.labels.fix(Shape::capsule(at, point((self.measure)(text, upright(height)) / 2.0, 0.42 * height)));
    }

    /// Writes a pit's name on the wood beside it.
    fn engrave(&self, side: Side, pit: Pit, name: &str) {
        let ink = self.palette.attention.mixed(self.palette.ink, 0.35).faded(0.9);
        self.text(name, upright(0.95 * self.geometry.small_type_size()), self.geometry.letter(side, pit), ink);
    }

    /// For a pit with no key to show, since sentences name every pit by its number.
    fn number(&self, side: Side, pit: Pit) {
        if !self.geometry.has_keys {
            return self.engrave(side, pit, &pit.to_string());
        }
        let (at, height) = (self.geometry.key(side, pit), 0.9 * self.geometry.small_type_size());
        self.numeral(
            &pit.to_string(),
            height,
            at,
            self.palette.key_ink.faded(if self.palette.is_flat { 1.0 } else { 0.6 }),
        );
    }

    fn key(&self, key: char, side: Side, pit: Pit, is_playable: bool) {
        let height = self.geometry.small_type_size();
        let at = self.geometry.key(side, pit);
        let cap = Shape {
            centre: point(at.x.round(), at.y.round()),
            half: point(1.0, 1.0) * (0.78 * height).round(),
            radius: 0.36 * height,
        };
        self.labels.fix(cap);
        let ink = self.palette.key_ink.faded(if is_playable { 1.0 } else { 0.35 });
        if is_playable {
            self.fill(cap.lowered(1.5), self.palette.key_ink.faded(0.25));
            self.fill(cap, self.palette.key);
        }
        self.outline(cap, ink.faded(if self.palette.is_flat { 0.7 } else { 0.28 }), 1.0);
        // Sentences call the tenth pit 10, so its key is shown as a menu shows one.
        let font = if key == '0' { Font { underlines_last: true, ..upright(0.9 * height) } } else { upright(height) };
        self.text(&pit.to_string(), font, cap.centre, ink);
    }

    fn preview_rings(&self, sowing: &Sowing) {
        self.ring(self.geometry.hole(Hole::Pit(sowing.mover(), sowing.pit)), self.palette.ink, 1.0);
        self.ring(self.geometry.hole(sowing.landing()), self.palette.attention, 1.0);
        for step in &sowing.steps {
            if let Step::Capture { side, pit, .. } = *step
                && !sowing.before.is_tuzdyk(Hole::Pit(side, pit))
            {
                self.ring(self.geometry.hole(Hole::Pit(side, pit)), self.palette.attention, 1.0);
            }
        }
    }

    fn dotted_ring(&self, hole: Hole) {
        // A flat hole has an outline, which the dots must stand clear of.
        let inset = if self.palette.is_flat { 1.8 * self.stroke() } else { 0.0 };
        let (shape, stroke) = (self.geometry.hole(hole).grown(-inset), self.stroke());
        let (path, colour) = (outlines([shape]), self.palette.ink.faded(0.9));
        self.add(Mark::Art(
            shape.grown(stroke),
            vec![Stroke::Dots { path, colour, width: 0.8 * stroke, spacing: 2.0 * stroke }],
        ));
    }

    fn past_label(&self, side: Side, pit: Pit, text: &str) {
        let height = 0.9 * self.geometry.small_type_size();
        self.badge(text, self.shoulder(side, pit, text), height, Badge::hollow(self.palette.ink));
    }

    fn best_turn_badges(&self, chain: &Chain, has_values: bool) {
        let height = self.geometry.small_type_size();
        let is_alone = chain.moves.len() == 1;
        // A lone move's ring says enough where its value is shown, or where a word would cover stones.
        if is_alone && (has_values || !self.is_roomy()) {
            return;
        }
        for (pit, order) in self.orders(chain) {
            let label = &if is_alone { labels::best() } else { order };
            let at = if has_values {
                self.shoulder(chain.side, pit, label)
            } else {
                self.geometry.inner_end(chain.side, pit)
            };
            self.badge(label, at, height, Badge::solid(self.palette.advice));
        }
    }

    /// A proven value is solid and upright. An estimate is hollow and slanted, and its text says so too.
    fn value(&self, side: Side, value: &MoveValue) {
        let colour = if value.is_best { self.palette.advice } else { self.palette.ink };
        let badge = if value.score.is_proven() {
            Badge::solid(colour)
        } else {
            Badge { is_slanted: true, ..Badge::hollow(colour) }
        };
        let text = if self.is_roomy() { value.score.to_string() } else { format!("{:#}", value.score) };
        let usual = 1.1 * self.geometry.small_type_size();
        let width = (self.measure)(&text, badge.font(usual)) + 0.9 * usual;
        let room = self.geometry.badge_room();
        let height = (usual * ((room.x - 1.0) / width).min(1.0)).min(room.y / BADGE_HEIGHT);
        if let Some(pit) = value.played.pit() {
            self.badge(&text, self.geometry.inner_end(side, pit), height, badge);
        }
    }

    /// Each pit of a turn with its places in the order, such as `1st·3rd` for one that is played twice.
    fn orders(&self, chain: &Chain) -> Vec<(Pit, String)> {
        const MOST_SHOWN: usize = 2;
        // A bare number could be taken for a count, but a narrow pit has room for no more.
        let write = |place: usize| if self.is_roomy() { words::ordinal(place) } else { place.to_string() };
        let order = |pit| {
            let sowings = (1..).zip(&chain.moves).filter(|&(_, &sown)| sown == Move::Sow(pit));
            let places: Vec<_> = sowings.map(|(place, _)| write(place)).collect();
            let more = if places.len() > MOST_SHOWN { "…" } else { "" };
            (pit, places[..places.len().min(MOST_SHOWN)].join("·") + more)
        };
        chain.pits().collect::<PitSet>().iter().map(order).collect()
    }

    fn is_roomy(&self) -> bool {
        self.geometry.unit > 4.5 * self.geometry.small_type_size()
    }

    fn stroke(&self) -> f64 {
        (0.03 * self.geometry.unit).max(2.0)
    }

    fn ring(&self, shape: Shape, colour: Colour, weight: f64) {
        let width = weight * self.stroke();
        self.outline(shape.grown(width / 2.0), colour, width);
    }

    fn badge(&self, text: &str, at: Point, height: f64, badge: Badge) {
        let radius = BADGE_HEIGHT * height / 2.0;
        let half = point(((self.measure)(text, badge.font(height)) / 2.0 + 0.45 * height).max(radius), radius);
        let Some(shape) = self.labels.place(Shape::capsule(at, half), self.geometry.room) else { return };
        self.fill(shape, badge.fill);
        self.outline(shape, badge.edge, 1.0);
        self.text(text, badge.font(height), shape.centre, badge.ink);
    }

    fn fill(&self, shape: Shape, colour: Colour) {
        self.add(Mark::Plate(shape, colour));
    }

    fn outline(&self, shape: Shape, colour: Colour, width: f64) {
        self.add(Mark::Border(shape, colour, width));
    }

    fn text(&self, text: &str, font: Font, centre: Point, colour: Colour) {
        self.add(Mark::Text { text: text.to_owned(), font, centre, colour });
    }

    fn add(&self, mark: Mark) {
        self.made.borrow_mut().push(mark);
    }
}
