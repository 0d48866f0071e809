//! South's margin with best play, move by move.

use sower_protocol::Score;
use sower_rules::Side;

use super::drawing::{BezPath, Drawing, Stroke, circle, polyline};
use super::palette::{Colour, rgb};
use crate::board::shape::{Point, point};
use crate::words;

const PADDING: f64 = 9.0;
/// The scale never shows less than this, so that one stone doesn't look like a rout.
const LEAST_RANGE: f64 = 4.0;
const LINE: Colour = rgb(0x35_84_e4);
const TURNING_POINT: Colour = rgb(0xe0_1b_24);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plot {
    pub margins: Vec<Option<Score>>,
    /// The positions that a move which changed the result led to.
    pub turning_points: Vec<usize>,
    pub cursor: usize,
}

impl Plot {
    fn last_ply(&self) -> f64 {
        self.margins.len().saturating_sub(1).max(1) as f64
    }

    fn range(&self) -> f64 {
        self.margins.iter().flatten().map(|margin| margin.stones().abs().ceil()).fold(LEAST_RANGE, f64::max)
    }

    /// What the top and the bottom stand for.
    pub fn scale(&self) -> [String; 2] {
        Side::BOTH.map(|side| words::side_and_moves(side, &format!("+{}", self.range())))
    }

    /// A stretch of the line is the move from its left end.
    pub fn ply_at(&self, x: f64, width: f64) -> usize {
        ((x - PADDING) / (width - 2.0 * PADDING) * self.last_ply()) as usize
    }

    /// `ink` is the colour of text.
    pub fn drawing(&self, room: Point, ink: Colour) -> Drawing {
        let (level, range) = ((room.y / 2.0).round() - 0.5, self.range());
        let x = |ply: usize| PADDING + (room.x - 2.0 * PADDING) * ply as f64 / self.last_ply();
        let known = |ply: usize| {
            let margin = (*self.margins.get(ply)?)?;
            Some((point(x(ply), level - (level - PADDING) * margin.stones() / range), margin.is_exact()))
        };
        let stretches = || (0..self.margins.len()).filter_map(|ply| known(ply).zip(known(ply + 1)));
        let under = |((from, _), (to, _)): ((Point, _), (Point, _))| {
            polyline([point(from.x, level), from, to, point(to.x, level)])
        };
        let line = |is_exact: bool| -> BezPath {
            let wanted = stretches().filter(|(from, to)| (from.1 && to.1) == is_exact);
            wanted.flat_map(|(from, to)| polyline([from.0, to.0])).collect()
        };
        let cursor = x(self.cursor).round() + 0.5;
        let mut drawing = vec![
            Stroke::Fill(stretches().flat_map(under).collect(), LINE.faded(0.22).into()),
            Stroke::Line(polyline([point(PADDING, level), point(room.x - PADDING, level)]), ink.faded(0.3).into(), 1.0),
            Stroke::Line(polyline([point(cursor, 0.0), point(cursor, room.y)]), ink.faded(0.7).into(), 1.0),
            Stroke::Line(line(true), LINE.into(), 2.0),
            Stroke::Dots { path: line(false), colour: LINE, width: 2.2, spacing: 4.5 },
        ];
        let turning_points = self.turning_points.iter().filter_map(|&ply| known(ply));
        drawing.extend(turning_points.map(|(at, _)| Stroke::Fill(circle(at, 4.0), TURNING_POINT.into())));
        drawing
    }
}
