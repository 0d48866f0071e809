//! Where each part of the board lies in the room that it is given.
//!
//! It is laid out with South at the bottom, around its centre, and then turned. The unit of length is the
//! distance between two pits; bands that hold text are measured in the size of the numerals instead.

use sower_rules::{Hole, Pit, Side};

use super::shape::{Point, Shape, point};
use crate::preferences::Orientation;

const PIT_RADIUS: f64 = 0.44;
/// How much longer a pit that is not round may grow to fill the window.
const MOST_STRETCH: f64 = 1.3;
/// The least and the most that the strip between the rows grows by, in numerals: lying, and upright.
const CHANNELS: [[f64; 2]; 2] = [[0.0, 0.7], [0.2, 1.3]];
const RIM: f64 = 0.2;
const STORE_GAP: f64 = 0.1;
/// The room for a name above a board, and beside an upright one, in pixels at the usual text size.
const NAME_BAND: f64 = 34.0;
const NAME_WIDTH: f64 = 170.0;
/// The least unit at which two digits fit under a pit, in pixels.
const LEAST_UNIT: f64 = 17.0;
/// Below this unit, in pixels, the names give up their room if that makes the board larger by [`WORTH_THE_NAMES`].
const CRAMPED_UNIT: f64 = 32.0;
const WORTH_THE_NAMES: f64 = 1.25;
/// A board stands upright by itself, or there gives up its keys, if that makes it this much larger.
const WORTH_A_CHANGE: f64 = 1.12;

/// Half the width and length of a pit, in units. The more pits there are, the longer each is, to hold its stones.
pub fn pit_half(width: usize) -> Point {
    point(PIT_RADIUS, PIT_RADIUS * (1.0 + 0.12 * width.saturating_sub(7) as f64))
}

/// Half the width, and the least half length, of a store.
pub fn store_half(width: usize) -> Point {
    point(0.5 + 0.035 * width.saturating_sub(6) as f64, 2.0 * pit_half(width).y + 0.1)
}

fn length_in_units(width: usize) -> f64 {
    width as f64 + 2.0 * (STORE_GAP + 2.0 * store_half(width).x + RIM)
}

/// Where the players' names stand.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Names {
    Nowhere,
    AboveAndBelow,
    /// By the stores of an upright board, where they take none of its height.
    Beside,
}

/// A board as it is asked for. Where room is short, [`Geometry::fit`] turns it, or leaves out its names or keys.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub width: usize,
    pub orientation: Orientation,
    pub has_names: bool,
    pub has_keys: bool,
    /// The system's text size, where 1 is the usual.
    pub text_scale: f64,
}

#[cfg(test)]
impl Wanted {
    pub fn usual(width: usize, orientation: Orientation) -> Self {
        Self { width, orientation, has_names: true, has_keys: true, text_scale: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub width: usize,
    pub orientation: Orientation,
    pub room: Point,
    pub unit: f64,
    pub has_keys: bool,
    names: Names,
    text_scale: f64,
    stretch: f64,
    /// How much wider than usual the strip between the rows is, in numerals. It gives the labels room.
    channel: f64,
}

impl Geometry {
    /// The largest legible board that fits.
    pub fn fit(wanted: Wanted, room: Point) -> Self {
        let asked = Self::fit_as_turned(wanted, room);
        if wanted.orientation.is_upright() || !wanted.has_names {
            return asked;
        }
        let upright = Self::fit_as_turned(Wanted { orientation: wanted.orientation.turned(), ..wanted }, room);
        if upright.unit > WORTH_A_CHANGE * asked.unit && room.y > room.x { upright } else { asked }
    }

    fn fit_as_turned(wanted: Wanted, room: Point) -> Self {
        let mut plain = Self::plain(wanted, room);
        let keyless = Self { has_keys: false, ..plain };
        if wanted.orientation.is_upright() && keyless.largest().unit > WORTH_A_CHANGE * plain.largest().unit {
            plain = keyless;
        }
        let (bare, named) = (plain.largest(), Self { names: Names::AboveAndBelow, ..plain }.largest());
        let is_cramped = named.unit < CRAMPED_UNIT && bare.unit > WORTH_THE_NAMES * named.unit;
        if !wanted.has_names {
            bare
        } else if wanted.orientation.is_upright() && bare.side_room() >= NAME_WIDTH * wanted.text_scale {
            Self { names: Names::Beside, ..bare }
        } else if is_cramped || named.unit < LEAST_UNIT {
            bare
        } else {
            named
        }
    }

    fn plain(Wanted { width, orientation, has_keys, text_scale, .. }: Wanted, room: Point) -> Self {
        let [channel, _] = CHANNELS[usize::from(orientation.is_upright())];
        Self { width, orientation, room, unit: 1.0, has_keys, names: Names::Nowhere, text_scale, stretch: 1.0, channel }
    }

    /// Grows the unit, then the channel and then the pits, each as far as the room allows.
    fn largest(self) -> Self {
        let room = self.room;
        let largest = |[least, most]: [f64; 2], with: &dyn Fn(f64) -> Self| {
            let (fitting, _) = (0..24).fold((least, most), |(low, high), _| {
                let middle = f64::midpoint(low, high);
                let needed = with(middle).room_needed();
                if needed.x <= room.x && needed.y <= room.y { (middle, high) } else { (low, middle) }
            });
            with(fitting)
        };
        let (is_upright, pit) = (self.orientation.is_upright(), pit_half(self.width));
        let scaled = largest([1.0, room.x.max(room.y).max(1.0)], &|unit| Self { unit, ..self });
        let parted = largest(CHANNELS[usize::from(is_upright)], &|channel| Self { channel, ..scaled });
        let most_stretch = if is_upright || pit.y > pit.x { MOST_STRETCH } else { 1.0 };
        largest([1.0, most_stretch], &|stretch| Self { stretch, ..parted })
    }

    pub fn has_names(&self) -> bool {
        self.names != Names::Nowhere
    }

    /// To the left of the board, and as much to its right.
    fn side_room(&self) -> f64 {
        self.room.x / 2.0 - self.board().half.x
    }

    /// The least room that will do, and the least in which the board is not cramped.
    pub fn rooms(wanted: Wanted) -> [Point; 2] {
        [LEAST_UNIT, CRAMPED_UNIT].map(|unit| Self { unit, ..Self::plain(wanted, Point::default()) }.room_needed())
    }

    fn room_needed(&self) -> Point {
        let names = if self.names == Names::AboveAndBelow { NAME_BAND * self.text_scale } else { 0.0 };
        let half = self.board_half();
        let margin = self.shadow();
        let needed = self.turn_size(point(half.x + margin, half.y + self.key_band().max(margin)));
        (needed + point(0.0, names)) * 2.0
    }

    /// The height of a pit's numeral. It shrinks more slowly than the board does.
    pub fn type_size(&self) -> f64 {
        ((0.235 * self.unit).max(15.0) * self.text_scale).min(0.62 * self.unit)
    }

    /// The height of the text on keys and badges.
    pub fn small_type_size(&self) -> f64 {
        (0.58 * self.type_size()).clamp(12.0 * self.text_scale, 22.0 * self.text_scale).min(0.52 * self.unit)
    }

    /// How far the shadow reaches beyond the board.
    pub fn shadow(&self) -> f64 {
        (0.16 * self.unit).min(36.0)
    }

    fn key_band(&self) -> f64 {
        if self.has_keys { 2.0 * self.small_type_size() + 0.07 * self.unit } else { 0.0 }
    }

    fn numeral_band(&self) -> f64 {
        self.type_size() * if self.orientation.is_upright() { 2.1 } else { 1.75 }
    }

    fn pit_half(&self) -> Point {
        let half = pit_half(self.width) * self.unit;
        point(half.x, half.y * self.stretch)
    }

    /// From the centre line to the middle of a row.
    fn row_offset(&self) -> f64 {
        (0.55 + self.channel) * self.type_size() + self.pit_half().y
    }

    fn board_half(&self) -> Point {
        point(
            length_in_units(self.width) * self.unit / 2.0,
            self.row_offset() + self.pit_half().y + self.numeral_band(),
        )
    }

    /// A direction on the unturned board, as it is seen.
    pub fn turn(&self, along: Point) -> Point {
        match self.orientation {
            Orientation::South => along,
            Orientation::SouthUpright => point(-along.y, along.x),
            Orientation::North => along * -1.0,
            Orientation::NorthUpright => point(along.y, -along.x),
        }
    }

    fn turn_size(&self, size: Point) -> Point {
        if self.orientation.is_upright() { point(size.y, size.x) } else { size }
    }

    /// North's half is South's, turned half round.
    fn place(&self, side: Side, for_south: Point) -> Point {
        self.room * 0.5 + self.turn(for_south * if side == Side::South { 1.0 } else { -1.0 })
    }

    fn pit_x(&self, pit: Pit) -> f64 {
        (pit.index() as f64 - (self.width - 1) as f64 / 2.0) * self.unit
    }

    fn store_x(&self) -> f64 {
        (self.width as f64 / 2.0 + STORE_GAP + store_half(self.width).x) * self.unit
    }

    /// The band beyond a store's far end, which holds its count.
    fn score_band(&self) -> f64 {
        1.45 * self.numeral_band()
    }

    pub fn board(&self) -> Shape {
        Shape { centre: self.room * 0.5, half: self.turn_size(self.board_half()), radius: 0.5 * self.unit }
    }

    /// Half the width and length of a hole, before it is turned.
    pub fn hole_half(&self, hole: Hole) -> Point {
        match hole {
            Hole::Pit(..) => self.pit_half(),
            Hole::Store(_) => point(
                store_half(self.width).x * self.unit,
                self.board_half().y - f64::midpoint(self.score_band(), RIM * self.unit),
            ),
        }
    }

    pub fn hole(&self, hole: Hole) -> Shape {
        let centre = match hole {
            Hole::Pit(side, pit) => self.place(side, point(self.pit_x(pit), self.row_offset())),
            // A store is set toward its owner.
            Hole::Store(side) => self.place(side, point(self.store_x(), (self.score_band() - RIM * self.unit) / 2.0)),
        };
        Shape::capsule(centre, self.turn_size(self.hole_half(hole)))
    }

    pub fn numeral(&self, hole: Hole) -> Point {
        let edge = self.board_half().y;
        match hole {
            Hole::Pit(side, pit) => self.place(side, point(self.pit_x(pit), edge - 0.52 * self.numeral_band())),
            Hole::Store(side) => self.place(side, point(self.store_x(), 0.54 * self.score_band() - edge)),
        }
    }

    /// Beside a pit's numeral or, where that would crowd it, between the rows.
    pub fn letter(&self, side: Side, pit: Pit) -> Point {
        if self.unit < 2.8 * self.type_size() {
            let inward = self.row_offset() - self.pit_half().y - 0.3 * self.type_size();
            // The letters of the two rows must stay apart, even if that puts them on the rims.
            return self.place(side, point(self.pit_x(pit), inward.max(0.55 * self.small_type_size())));
        }
        let before = if self.orientation.is_upright() { point(0.0, -0.36) } else { point(-0.3, 0.0) };
        self.numeral(Hole::Pit(side, pit)) + before * self.unit
    }

    /// Beside the board, in line with the pit.
    pub fn key(&self, side: Side, pit: Pit) -> Point {
        let reach = self.board_half().y + self.key_band() - 0.8 * self.small_type_size();
        self.place(side, point(self.pit_x(pit), reach))
    }

    /// Between a pit and the other row, as far from the stones of both as the channel allows.
    pub fn inner_end(&self, side: Side, pit: Pit) -> Point {
        let reach = if self.orientation.is_upright() { 0.0 } else { 0.55 * self.type_size() };
        self.place(side, point(self.pit_x(pit), reach))
    }

    /// The middle of a label this wide that stands beyond a pit's key, if the board is upright and there is room.
    pub fn beyond_key(&self, side: Side, pit: Pit, width: f64) -> Option<Point> {
        let reach = self.board_half().y + self.key_band() + 6.0 + width / 2.0;
        let fits = self.orientation.is_upright() && reach + width / 2.0 <= self.room.x / 2.0;
        fits.then(|| self.place(side, point(self.pit_x(pit), reach)))
    }

    /// On the rim of a hole, clear of its stones and its count.
    pub fn label(&self, hole: Hole) -> Point {
        match hole {
            Hole::Pit(side, pit) => self.inner_end(side, pit),
            Hole::Store(side) => self.place(side, point(self.store_x(), self.board_half().y - RIM * self.unit)),
        }
    }

    /// On the rim of a pit, clear of its numeral and of whatever stands at its inner end.
    pub fn shoulder(&self, side: Side, pit: Pit) -> Point {
        let half = self.pit_half();
        let slant = half.x * std::f64::consts::FRAC_1_SQRT_2;
        self.place(side, point(self.pit_x(pit) - slant, self.row_offset() + half.y - half.x + slant))
    }

    /// The width and height that a badge on a pit may have, and cover none of the next pit.
    pub fn badge_room(&self) -> Point {
        self.turn_size(point(0.98 * self.unit, 2.0 * self.row_offset()))
    }

    /// Where a name of this size stands: by its store, and clear of the keys.
    pub fn name(&self, side: Side, half: Point) -> Shape {
        let board = self.board();
        if self.names == Names::Beside {
            let half = point(half.x.min(self.side_room() / 2.0 - 6.0), half.y);
            return Shape::capsule(self.place(side, point(self.store_x(), self.board_half().y + 12.0 + half.x)), half);
        }
        let outward = if side == self.orientation.near_side() { 1.0 } else { -1.0 };
        let beyond = half.y + 0.07 * self.unit + 4.0;
        let offset = if self.orientation.is_upright() {
            point(0.0, board.half.y + beyond)
        } else {
            let x = self.store_x().min(board.half.x - half.x);
            let meets_keys = x - half.x < (self.width as f64 / 2.0 - 0.2) * self.unit;
            point(x, board.half.y + if meets_keys { self.key_band() + half.y + 3.0 } else { beyond })
        };
        Shape::capsule(board.centre + offset * outward, half)
    }
}

#[cfg(test)]
mod tests {
    use sower_rules::MAX_PITS;

    use super::*;
    use crate::board::piles::holes;

    fn overlap(a: Shape, b: Shape) -> bool {
        let (apart, reach) = (a.centre - b.centre, a.half + b.half);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    #[test]
    fn holes_lie_apart_on_a_board_that_fits_the_room() {
        let turns = std::iter::successors(Some(Orientation::South), |turn| Some(turn.turned())).take(4);
        for (orientation, width) in turns.flat_map(|turn| (1..=MAX_PITS).map(move |width| (turn, width))) {
            for room in
                [Geometry::rooms(Wanted::usual(width, orientation))[0], point(900.0, 500.0), point(3840.0, 2000.0)]
            {
                let geometry = Geometry::fit(Wanted::usual(width, orientation), room);
                let board = geometry.board();
                let above = if geometry.names == Names::AboveAndBelow { NAME_BAND } else { 0.0 };
                assert!(board.top_left().x >= 0.0 && board.top_left().y >= above, "{geometry:?}");
                let shapes: Vec<_> = holes(width).map(|hole| geometry.hole(hole)).collect();
                for (index, &shape) in shapes.iter().enumerate() {
                    let margins = [shape.top_left() - board.top_left(), board.bottom_right() - shape.bottom_right()];
                    assert!(margins.iter().all(|margin| margin.x > 0.0 && margin.y > 0.0), "{geometry:?}");
                    assert!(!shapes[..index].iter().any(|&other| overlap(shape, other)), "{geometry:?}");
                }
            }
        }
    }

    #[test]
    fn names_give_way_only_where_the_board_would_be_tiny() {
        let fit = |width, room| Geometry::fit(Wanted::usual(width, Orientation::South), room);
        let above_a_panel = fit(6, point(370.0, 190.0));
        assert!(!above_a_panel.has_names() && above_a_panel.unit > CRAMPED_UNIT, "{above_a_panel:?}");
        for (width, room) in [(6, point(370.0, 450.0)), (16, point(620.0, 360.0)), (1, point(970.0, 300.0))] {
            assert!(fit(width, room).has_names(), "{width} pits in {room:?}");
        }
    }

    #[test]
    fn a_board_stands_upright_by_itself_only_to_be_larger_and_round_pits_stay_round() {
        let fit = |width, x, y| Geometry::fit(Wanted::usual(width, Orientation::North), point(x, y));
        for width in [6, 16] {
            assert_eq!(fit(width, 336.0, 470.0).orientation, Orientation::NorthUpright);
            assert_eq!(fit(width, 636.0, 470.0).orientation, Orientation::North);
        }
        let pit = fit(6, 636.0, 470.0).pit_half();
        assert!((pit.x - pit.y).abs() < 0.01, "{pit:?}");
    }

    #[test]
    fn text_on_the_board_follows_the_systems_size() {
        let fit = |text_scale| {
            Geometry::fit(Wanted { text_scale, ..Wanted::usual(6, Orientation::South) }, point(900.0, 700.0))
        };
        assert!(fit(1.5).type_size() > 1.4 * fit(1.0).type_size(), "{:?}", [fit(1.5), fit(1.0)]);
        assert!(fit(1.5).small_type_size() > 1.4 * fit(1.0).small_type_size());
    }

    #[test]
    fn sowing_runs_counter_clockwise_however_the_board_is_turned() {
        for orientation in std::iter::successors(Some(Orientation::South), |turn| Some(turn.turned())).take(4) {
            let geometry = Geometry::fit(Wanted::usual(6, orientation), point(800.0, 800.0));
            let spokes: Vec<_> = holes(6).map(|hole| geometry.hole(hole).centre - geometry.board().centre).collect();
            // The y axis points down, so a counter-clockwise step has a negative cross product.
            assert!(spokes.windows(2).all(|pair| pair[0].x * pair[1].y < pair[0].y * pair[1].x));
        }
    }
}
