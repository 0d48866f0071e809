use std::hash::{Hash, Hasher};
use std::iter::repeat_n;

use crate::{
    BoardError, BoardSize, End, EndCause, Hole, IllegalMove, Margin, Move, MoveSet, Outcome, PieStage, Pit, PitSet,
    Rules, Setup, Side, Sowing, SowingRule, Step, capture, end,
};

/// A [`Setup`] under the rules in force. In one whose game has ended, the leftovers are already shared out.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    setup: Setup,
    rules: Rules,
    /// A swept board no longer shows why its game ended, so the cause is kept.
    end_cause: Option<EndCause>,
}

impl Setup {
    /// The position under `rules`, swept if they say that its game is over.
    pub fn position(self, rules: Rules) -> Result<Position, BoardError> {
        self.check(rules).map(|()| Position::new(self, rules))
    }
}

impl Position {
    fn new(setup: Setup, rules: Rules) -> Self {
        let position = Self { setup, rules, end_cause: None };
        let mut position = if rules.pie { position } else { position.without_pie() };
        position.settle(&mut |_| {});
        position
    }

    /// A variant that has a board of its own ignores `size`.
    pub fn start(rules: Rules, size: BoardSize, first: Side) -> Self {
        Self::new(Setup::start(rules.variant.board(size), first), rules)
    }

    #[inline]
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of pits in each row.
    #[inline]
    pub const fn width(&self) -> usize {
        self.setup.rows[0].width as usize
    }

    /// The size of the board, if this is its starting position with either side to move.
    pub fn starting_size(&self) -> Option<BoardSize> {
        let size = BoardSize::new(self.width(), self.row(Side::South)[0].into()).ok()?;
        (*self == Self::start(self.rules, size, self.setup.side)).then_some(size)
    }

    /// The side to move. It means nothing once the game is over.
    #[inline]
    pub const fn side(&self) -> Side {
        self.setup.side
    }

    /// The stones in each of `side`'s pits, in sowing order.
    #[inline]
    pub fn row(&self, side: Side) -> &[u16] {
        &self.setup.rows[side.index()]
    }

    /// A pit that this board lacks holds no stones.
    #[inline]
    pub const fn stones(&self, side: Side, pit: Pit) -> u16 {
        self.setup.rows[side.index()].counts[pit.index()]
    }

    #[inline]
    pub const fn store(&self, side: Side) -> u16 {
        self.setup.stores[side.index()]
    }

    pub const fn stones_in(&self, hole: Hole) -> u16 {
        self.setup.stones_in(hole)
    }

    /// The pit in the opponent's row that is `owner`'s tuzdyk.
    #[inline]
    pub const fn tuzdyk(&self, owner: Side) -> Option<Pit> {
        self.setup.tuzdyks[owner.index()]
    }

    pub fn is_tuzdyk(&self, hole: Hole) -> bool {
        self.setup.is_tuzdyk(hole)
    }

    /// Whether it could come round again. No stone gets past a tuzdyk without one falling in.
    pub fn can_repeat(&self) -> bool {
        self.rules.can_repeat() && self.setup.tuzdyks == [None; 2]
    }

    /// The stones in both rows.
    pub fn stones_in_play(&self) -> u16 {
        self.setup.rows.iter().map(|row| row.counts.iter().sum::<u16>()).sum()
    }

    pub fn total_stones(&self) -> u16 {
        self.stones_in_play() + self.setup.stores[0] + self.setup.stores[1]
    }

    /// `side`'s store less the other's.
    pub fn lead(&self, side: Side) -> Margin {
        Margin(i32::from(self.store(side)) - i32::from(self.store(side.opponent())))
    }

    pub fn legal_moves(&self) -> MoveSet {
        let has_swap = self.setup.pie_stage == PieStage::Choosing;
        if self.is_over() { MoveSet::default() } else { MoveSet { pits: end::playable_pits(self), has_swap } }
    }

    pub const fn pie_stage(&self) -> PieStage {
        self.setup.pie_stage
    }

    /// The same board with no swap to come. For a side that could have swapped, its value is exactly the opposite of
    /// the swap's.
    pub const fn without_pie(&self) -> Self {
        Self { setup: Setup { pie_stage: PieStage::Over, ..self.setup }, ..*self }
    }

    pub const fn is_over(&self) -> bool {
        self.end_cause.is_some()
    }

    pub fn end(&self) -> Option<End> {
        self.end_cause.map(|cause| End { cause, stores: self.setup.stores })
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
        let (side, legal) = (self.setup.side, self.legal_moves());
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
                    next.setup.side = self.setup.side.opponent();
                }
            },
            Move::Swap => next.setup = next.setup.swapped(),
        }
        if self.setup.pie_stage == PieStage::Cutting {
            (next.setup.side, next.setup.pie_stage) = (self.setup.side.opponent(), PieStage::Choosing);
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
        (self.end_cause, self.setup.pie_stage) = (Some(cause), PieStage::Over);
        end::sweep(self, cause, observe);
    }

    /// Sows the mover's `pit`, and gives the hole where the last stone falls.
    fn sow(&mut self, pit: Pit, observe: &mut impl FnMut(Step)) -> Hole {
        let mut landing = self.scatter(self.side(), pit, observe);
        match self.rules.sowing {
            SowingRule::IntoStore
            | SowingRule::PitsOnly
            | SowingRule::LeaveOneIntoStore
            | SowingRule::LeaveOnePitsOnly => {}
            // A relay ends, because each lap leaves a stone in the store.
            SowingRule::Relay => {
                while let Hole::Pit(side, pit) = landing
                    && self.stones(side, pit) > 1
                {
                    landing = self.scatter(side, pit, observe);
                }
            }
        }
        landing
    }

    pub(crate) fn filled_pits(&self, side: Side) -> PitSet {
        Pit::row(self.width()).filter(|&pit| self.stones(side, pit) > 0).collect()
    }

    /// Lifts `side`'s `pit`, drops its stones one by one, and gives the last hole.
    fn scatter(&mut self, side: Side, pit: Pit, observe: &mut impl FnMut(Step)) -> Hole {
        let (stones, mut landing) = (self.take(side, pit), Hole::Pit(side, pit));
        observe(Step::Lift { side, pit, stones });
        let (sowing, carried) = (self.rules.sowing, self.rules.sowing.carried(stones.into()));
        let left_behind = repeat_n(landing, usize::from(stones) - carried);
        for hole in left_behind.chain(sowing.holes(self.width(), self.side(), landing).take(carried)) {
            match hole {
                Hole::Pit(side, pit) => self.setup.rows[side.index()].counts[pit.index()] += 1,
                Hole::Store(side) => self.setup.stores[side.index()] += 1,
            }
            observe(Step::Drop(hole));
            if let Hole::Pit(side, pit) = hole
                && self.is_tuzdyk(hole)
            {
                let by = side.opponent();
                observe(Step::Capture { side, pit, stones: self.bank(side, pit, by), by });
            }
            landing = hole;
        }
        landing
    }

    /// Makes the opponent's `pit` the mover's tuzdyk if it may be, and says whether it did.
    pub(crate) fn claim_tuzdyk(&mut self, pit: Pit) -> bool {
        self.setup.with_tuzdyk(self.side(), pit).map(|claimed| self.setup = claimed).is_ok()
    }

    /// Moves the stones of `side`'s `pit` to the store of `by`, and gives their number.
    pub(crate) fn bank(&mut self, side: Side, pit: Pit, by: Side) -> u16 {
        let stones = self.take(side, pit);
        self.setup.stores[by.index()] += stones;
        stones
    }

    fn take(&mut self, side: Side, pit: Pit) -> u16 {
        std::mem::take(&mut self.setup.rows[side.index()].counts[pit.index()])
    }

    /// A position that ends a game by repetition is the same as the one that it repeats.
    fn identity(&self) -> impl Eq + Hash {
        let Self { setup, rules, end_cause: _ } = self;
        (setup, rules)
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
        Rules::default().start()
    }
}
