//! A value in stones, written so that an estimate is never taken for a proof.

use std::fmt;

use sower_protocol::Score;
use sower_rules::{Margin, Outcome, Side};
use sower_text::{decimal, isolated, tr};

/// The final margin that best play gives one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShownScore(pub Score);

impl ShownScore {
    pub fn is_proven(self) -> bool {
        self.0.is_exact()
    }

    pub fn stones(self) -> f64 {
        self.0.stones()
    }

    pub fn as_estimate(self) -> Self {
        Self(Score::Estimate(self.0.centistones()))
    }

    /// From -1 to 1, for a bar or a graph. Small margins, which decide most games, get most of the room.
    pub fn share_of(self, total_stones: u16) -> f64 {
        (self.stones() * 3.0 / f64::from(total_stones.max(1))).tanh()
    }

    /// As South sees a value that is `side`'s.
    pub fn for_south(self, side: Side) -> Self {
        if side == Side::South { self } else { Self(-self.0) }
    }

    /// For a screen reader.
    pub fn spoken(self) -> String {
        let value = self.to_string().replace('≈', "");
        if self.is_proven() { tr!("{value} proven", value) } else { tr!("about {value}", value) }
    }

    /// What South's value means for the result.
    pub fn forecast(self) -> String {
        let (by, tenths) =
            (decimal(self.stones().abs(), usize::from(!self.is_proven())), (self.stones() * 10.0).round() as i32);
        match (Outcome::of(Side::South, Margin(tenths)), self.is_proven()) {
            (Outcome::Win(side), true) => tr!("{side} wins by {by} with best play", side, by),
            (Outcome::Draw, true) => tr!("A draw with best play"),
            (Outcome::Win(side), false) => tr!("{side} leads by about {by}", side, by),
            (Outcome::Draw, false) => tr!("About level"),
        }
    }
}

/// The alternate form is in whole stones, for a narrow place.
impl fmt::Display for ShownScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stones = if f.alternate() { self.stones().round() } else { self.stones() };
        let size = stones.abs();
        let sign = match stones {
            _ if size < 0.05 => "",
            ..0.0 => "−",
            _ => "+",
        };
        let decimals = usize::from(!self.is_proven() && !f.alternate() && size < 9.95);
        f.write_str(&isolated([if self.is_proven() { "" } else { "≈" }, sign, &decimal(size, decimals)].concat()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proof_is_written_as_a_bare_number() {
        assert_eq!(ShownScore(Score::Exact(Margin(8))).to_string(), "+8");
        assert_eq!(ShownScore(Score::Exact(Margin(0))).to_string(), "0");
        assert_eq!(ShownScore(Score::Estimate(-200)).to_string(), "≈−2.0");
        assert_eq!(format!("{:#}", ShownScore(Score::Estimate(-40))), "≈0");
        assert_eq!(ShownScore(Score::Estimate(1234)).spoken(), "about +12");
        assert_eq!(ShownScore(Score::Exact(Margin(-2))).forecast(), "North wins by 2 with best play");
        assert_eq!(ShownScore(Score::Estimate(3)).forecast(), "About level");
    }
}
