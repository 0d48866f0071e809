use std::hash::{Hash, Hasher};

use crate::{
    BoardError, BoardSize, End, EndCause, Hole, IllegalMove, MAX_PITS, MAX_STONES, Margin, Move, MoveSet, Outcome, Pit,
    PitSet, Rules, Side, Sowing, SowingRule, Step, capture, end,
};

/// A board, the side to move and the rules in force. In one whose game has ended, the leftovers are already shared out.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// Zero beyond `width`.
    rows: [[u16; MAX_PITS]; 2],
    stores: [u16; 2],
    width: u8,
    side: Side,
    rules: Rules,
    pie_stage: PieStage,
    /// Kept because a swept board no longer shows it. It takes no part in comparisons.
    end_cause: Option<EndCause>,
}

/// How far the pie rule has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PieStage {
    /// The next sowing is the first, and earns no free turn.
    Cutting,
    /// The side to move may swap.
    Choosing,
    /// The rule is not in force, or has had its effect.
    Over,
}

impl Position {
    pub fn start(rules: Rules, size: BoardSize, first: Side) -> Self {
        let mut row = [0; MAX_PITS];
        row[..size.pits()].fill(size.stones() as u16);
        let pie_stage = if rules.pie { PieStage::Cutting } else { PieStage::Over };
        Self {
            rows: [row; 2],
            stores: [0; 2],
            width: size.pits() as u8,
            side: first,
            rules,
            pie_stage,
            end_cause: None,
        }
    }

    /// `rows` and `stores` are South's, then North's. Each row is in sowing order. The pie rule applies only if the
    /// stores are empty and every pit holds the same count.
    pub fn new(rules: Rules, rows: [&[u16]; 2], stores: [u16; 2], side: Side) -> Result<Self, BoardError> {
        let [south, north] = rows.map(<[u16]>::len);
        if south != north {
            return Err(BoardError::UnevenRows { south, north });
        }
        if !(1..=MAX_PITS).contains(&south) {
            return Err(BoardError::Pits(south));
        }
        let total = rows.into_iter().flatten().chain(&stores).map(|&stones| usize::from(stones)).sum();
        if total > MAX_STONES {
            return Err(BoardError::TooManyStones(total));
        }
        let is_start = stores == [0; 2] && rows.into_iter().flatten().all(|&stones| stones == rows[0][0] && stones > 0);
        let pie_stage = if rules.pie && is_start { PieStage::Cutting } else { PieStage::Over };
        let rows = rows.map(|row| std::array::from_fn(|index| row.get(index).copied().unwrap_or(0)));
        let mut position = Self { rows, stores, width: south as u8, side, rules, pie_stage, end_cause: None };
        position.settle(&mut |_| {});
        Ok(position)
    }

    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The pits in each row.
    #[inline]
    pub const fn width(&self) -> usize {
        self.width as usize
    }

    /// The board that starts like this, if any does, with either side to move.
    pub fn starting_size(&self) -> Option<BoardSize> {
        let size = BoardSize::new(self.width(), self.rows[0][0].into()).ok()?;
        (*self == Self::start(self.rules, size, self.side)).then_some(size)
    }

    /// The side to move. It means nothing once the game is over.
    #[inline]
    pub const fn side(&self) -> Side {
        self.side
    }

    /// The stones in each of `side`'s pits, in sowing order.
    #[inline]
    pub fn row(&self, side: Side) -> &[u16] {
        &self.rows[side.index()][..self.width()]
    }

    /// Zero for a pit that this board lacks.
    #[inline]
    pub const fn stones(&self, side: Side, pit: Pit) -> u16 {
        self.rows[side.index()][pit.index()]
    }

    #[inline]
    pub const fn store(&self, side: Side) -> u16 {
        self.stores[side.index()]
    }

    pub const fn stones_in(&self, hole: Hole) -> u16 {
        match hole {
            Hole::Pit(side, pit) => self.stones(side, pit),
            Hole::Store(side) => self.store(side),
        }
    }

    /// The stones in both rows.
    pub fn stones_in_play(&self) -> u16 {
        self.rows.as_flattened().iter().sum()
    }

    pub fn total_stones(&self) -> u16 {
        self.stones_in_play() + self.stores[0] + self.stores[1]
    }

    /// `side`'s store less the other's.
    pub fn lead(&self, side: Side) -> Margin {
        Margin(i32::from(self.store(side)) - i32::from(self.store(side.opponent())))
    }

    pub fn legal_moves(&self) -> MoveSet {
        let has_swap = self.pie_stage == PieStage::Choosing;
        if self.is_over() { MoveSet::default() } else { MoveSet { pits: end::playable_pits(self), has_swap } }
    }

    pub const fn pie_stage(&self) -> PieStage {
        self.pie_stage
    }

    /// The same board with no swap to come. If the side to move could have swapped, this is worth to it exactly the
    /// opposite of what the swap is.
    pub const fn without_pie(&self) -> Self {
        Self { pie_stage: PieStage::Over, ..*self }
    }

    pub const fn is_over(&self) -> bool {
        self.end_cause.is_some()
    }

    pub fn end(&self) -> Option<End> {
        self.end_cause.map(|cause| End { cause, stores: self.stores })
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::of(Side::South, self.lead(Side::South)))
    }

    /// The position after one move. A repetition can be seen only in a history, so [`crate::Game`] applies that rule.
    pub fn play(&self, played: impl Into<Move>) -> Result<Self, IllegalMove> {
        self.play_observed(played.into(), &mut |_| {})
    }

    /// As [`Position::play`], with every step of the way.
    pub fn sowing(&self, pit: Pit) -> Result<Sowing, IllegalMove> {
        let mut steps = Vec::new();
        let after = self.play_observed(pit.into(), &mut |step| steps.push(step))?;
        Ok(Sowing { pit, before: *self, after, steps })
    }

    /// Each legal move with the position that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (Move, Self)> + use<> {
        let parent = *self;
        self.legal_moves().iter().filter_map(move |played| Some((played, parent.play(played).ok()?)))
    }

    /// Says why a move is illegal, if it is.
    pub fn judge(&self, played: Move) -> Result<(), IllegalMove> {
        let (side, legal) = (self.side, self.legal_moves());
        match (self.end(), played) {
            (Some(end), _) => Err(IllegalMove::GameOver(end)),
            _ if legal.contains(played) => Ok(()),
            (_, Move::Swap) => Err(IllegalMove::NoSwap { legal }),
            (_, Move::Sow(pit)) if pit.index() >= self.width() => Err(IllegalMove::NoSuchPit { pit, legal }),
            (_, Move::Sow(pit)) if self.stones(side, pit) == 0 => Err(IllegalMove::EmptyPit { side, pit, legal }),
            (_, Move::Sow(pit)) => Err(IllegalMove::Starves { side, pit, legal }),
        }
    }

    fn play_observed(&self, played: Move, observe: &mut impl FnMut(Step)) -> Result<Self, IllegalMove> {
        self.judge(played)?;
        let mut next = self.without_pie();
        match played {
            Move::Sow(pit) => match next.sow(pit, observe) {
                Hole::Store(_) => {}
                Hole::Pit(side, landing) => {
                    capture::make(&mut next, side, landing, observe);
                    next.side = self.side.opponent();
                }
            },
            Move::Swap => {
                next.rows.reverse();
                next.stores.reverse();
                next.side = self.side.opponent();
            }
        }
        if self.pie_stage == PieStage::Cutting {
            (next.side, next.pie_stage) = (self.side.opponent(), PieStage::Choosing);
        }
        next.settle(observe);
        Ok(next)
    }

    fn settle(&mut self, observe: &mut impl FnMut(Step)) {
        if let Some(cause) = end::cause(self) {
            self.finish(cause, observe);
        }
    }

    pub(crate) fn finish(&mut self, cause: EndCause, observe: &mut impl FnMut(Step)) {
        (self.end_cause, self.pie_stage) = (Some(cause), PieStage::Over);
        end::sweep(self, cause, observe);
    }

    /// Sows the mover's `pit`, and gives the hole where the last stone falls.
    fn sow(&mut self, pit: Pit, observe: &mut impl FnMut(Step)) -> Hole {
        let mover = self.side;
        let is_others_store = |hole| hole == Hole::Store(mover.opponent());
        match self.rules.sowing {
            SowingRule::IntoStore => self.scatter(mover, pit, is_others_store, observe),
            // A relay ends, because each lap leaves a stone in the store.
            SowingRule::Relay => {
                let mut landing = self.scatter(mover, pit, is_others_store, observe);
                while let Hole::Pit(side, pit) = landing
                    && self.stones(side, pit) > 1
                {
                    landing = self.scatter(side, pit, is_others_store, observe);
                }
                landing
            }
            SowingRule::PitsOnly => {
                let skipped = |hole| matches!(hole, Hole::Store(_)) || hole == Hole::Pit(mover, pit);
                self.scatter(mover, pit, skipped, observe)
            }
        }
    }

    pub(crate) fn filled_pits(&self, side: Side) -> PitSet {
        Pit::row(self.width()).filter(|&pit| self.stones(side, pit) > 0).collect()
    }

    /// Lifts `side`'s `pit`, drops its stones in the holes that are not `skipped`, and gives the last hole.
    fn scatter(
        &mut self,
        side: Side,
        pit: Pit,
        skipped: impl Fn(Hole) -> bool,
        observe: &mut impl FnMut(Step),
    ) -> Hole {
        let mut hand = self.take(side, pit);
        observe(Step::Lift { side, pit, stones: hand });
        let mut hole = Hole::Pit(side, pit);
        while hand > 0 {
            hole = hole.next(self.width());
            if !skipped(hole) {
                hand -= 1;
                match hole {
                    Hole::Pit(side, pit) => self.rows[side.index()][pit.index()] += 1,
                    Hole::Store(side) => self.stores[side.index()] += 1,
                }
                observe(Step::Drop(hole));
            }
        }
        hole
    }

    /// Moves the stones of `side`'s `pit` to the store of `by`, and gives their number.
    pub(crate) fn bank(&mut self, side: Side, pit: Pit, by: Side) -> u16 {
        let stones = self.take(side, pit);
        self.stores[by.index()] += stones;
        stones
    }

    fn take(&mut self, side: Side, pit: Pit) -> u16 {
        std::mem::take(&mut self.rows[side.index()][pit.index()])
    }

    fn identity(&self) -> impl Eq + Hash {
        (&self.rows, self.stores, self.width, self.side, self.rules, self.pie_stage)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start(Rules::default(), BoardSize::default(), Side::South)
    }
}
