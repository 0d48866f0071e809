use crate::{
    BoardError, BoardSize, Hole, IllegalMove, MAX_PITS, MAX_STONES, Margin, Outcome, Pit, PitSet, Rules, Side, Sowing,
    Step, kalah, oware,
};

/// A board, the side to move and the rules in force. One whose game has ended is always already swept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Zero beyond `width`.
    rows: [[u16; MAX_PITS]; 2],
    stores: [u16; 2],
    width: u8,
    side: Side,
    rules: Rules,
}

impl Position {
    pub fn start(rules: Rules, size: BoardSize, first: Side) -> Self {
        let mut row = [0; MAX_PITS];
        row[..size.pits()].fill(size.stones() as u16);
        Self { rows: [row; 2], stores: [0; 2], width: size.pits() as u8, side: first, rules }
    }

    /// `rows` and `stores` are South's, then North's. Each row is in sowing order.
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
        let rows = rows.map(|row| std::array::from_fn(|index| row.get(index).copied().unwrap_or(0)));
        let mut position = Self { rows, stores, width: south as u8, side, rules };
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

    pub fn legal_moves(&self) -> PitSet {
        match self.rules {
            Rules::Kalah(_) => kalah::legal_moves(self),
            Rules::Oware => oware::legal_moves(self),
        }
    }

    pub fn is_over(&self) -> bool {
        self.legal_moves().is_empty()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::of(Side::South, self.lead(Side::South)))
    }

    /// The position after one sowing. Oware's repetition rule needs a history, so [`crate::Game`] applies it.
    pub fn play(&self, pit: Pit) -> Result<Self, IllegalMove> {
        self.play_observed(pit, &mut |_| {})
    }

    /// As [`Position::play`], with every step of the way.
    pub fn sowing(&self, pit: Pit) -> Result<Sowing, IllegalMove> {
        let mut steps = Vec::new();
        let after = self.play_observed(pit, &mut |step| steps.push(step))?;
        Ok(Sowing { pit, before: *self, after, steps })
    }

    /// Each legal move with the position that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (Pit, Self)> + use<> {
        let parent = *self;
        self.legal_moves().iter().filter_map(move |pit| Some((pit, parent.play(pit).ok()?)))
    }

    fn play_observed(&self, pit: Pit, observe: &mut impl FnMut(Step)) -> Result<Self, IllegalMove> {
        self.judge(pit)?;
        let mut next = *self;
        next.side = match self.rules {
            Rules::Kalah(capture) => kalah::sow(&mut next, pit, capture, observe),
            Rules::Oware => oware::sow(&mut next, pit, observe),
        };
        next.settle(observe);
        Ok(next)
    }

    fn judge(&self, pit: Pit) -> Result<(), IllegalMove> {
        let (side, legal) = (self.side, self.legal_moves());
        if legal.contains(pit) {
            Ok(())
        } else if legal.is_empty() {
            Err(IllegalMove::GameOver)
        } else if pit.index() >= self.width() {
            Err(IllegalMove::NoSuchPit { pit, legal })
        } else if self.stones(side, pit) == 0 {
            Err(IllegalMove::EmptyPit { side, pit, legal })
        } else {
            Err(IllegalMove::Starves { side, pit, legal })
        }
    }

    fn settle(&mut self, observe: &mut impl FnMut(Step)) {
        let must_sweep = match self.rules {
            Rules::Kalah(_) => kalah::must_sweep(self),
            Rules::Oware => oware::must_sweep(self),
        };
        if must_sweep {
            self.sweep(observe);
        }
    }

    pub(crate) fn filled_pits(&self, side: Side) -> PitSet {
        Pit::row(self.width()).filter(|&pit| self.stones(side, pit) > 0).collect()
    }

    /// Lifts the mover's `pit`, drops its stones in the holes that are not `skipped`, and gives the last hole.
    pub(crate) fn scatter(&mut self, pit: Pit, skipped: impl Fn(Hole) -> bool, observe: &mut impl FnMut(Step)) -> Hole {
        let side = self.side;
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

    /// Moves the stones of `side`'s `pit` to the mover's store.
    pub(crate) fn capture(&mut self, side: Side, pit: Pit, observe: &mut impl FnMut(Step)) {
        let stones = self.take(side, pit);
        self.stores[self.side.index()] += stones;
        observe(Step::Capture { side, pit, stones, by: self.side });
    }

    /// Each side takes its own row.
    pub(crate) fn sweep(&mut self, observe: &mut impl FnMut(Step)) {
        for side in Side::BOTH {
            for pit in self.filled_pits(side).iter() {
                let stones = self.take(side, pit);
                self.stores[side.index()] += stones;
                observe(Step::Sweep { side, pit, stones });
            }
        }
    }

    fn take(&mut self, side: Side, pit: Pit) -> u16 {
        std::mem::take(&mut self.rows[side.index()][pit.index()])
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::start(Rules::default(), BoardSize::default(), Side::South)
    }
}
