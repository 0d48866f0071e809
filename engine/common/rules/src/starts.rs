//! Starts other than the same count in every pit.

use fastrand::Rng;

use crate::{BoardSize, Position, Rules, Setup, Side};

/// The first line of the list of fair starts. Each line after it has the id of a ruleset, and the counts in the rows of
/// the first player and the second.
pub const FAIR_LIST_HEADER: &str = "Sower fair starts 1";

/// `sower-lab fair-starts` makes this list.
static FAIR_LIST: &str = include_str!("../data/fair-starts.txt");

/// Deals the stones of `size` at random. No pit is empty, and none has over one more than the usual count. If that
/// count is one, only a single deal would fit, so then just the pits by the stores must have a stone.
#[expect(clippy::missing_panics_doc, reason = "any size of board makes a position")]
pub fn random(rules: Rules, size: BoardSize, first: Side, dice: &mut Rng) -> Position {
    let size = rules.variant.board(size);
    let (width, usual) = (size.pits(), size.stones());
    let mut pits: Vec<_> = (1..=2 * width).map(|place| u16::from(usual > 1 || place % width == 0)).collect();
    let mut left = 2 * width * usual - usize::from(pits.iter().sum::<u16>());
    while left > 0 {
        let pit = &mut pits[dice.usize(..2 * width)];
        if usize::from(*pit) <= usual {
            (*pit, left) = (*pit + 1, left - 1);
        }
    }
    let deal = Setup::new(pits.split_at(width).into(), [0; 2], first).and_then(|setup| setup.position(rules));
    deal.expect("a deal has the stones of its board")
}

/// One of [`all_fair`], if there are any.
pub fn fair(rules: Rules, size: BoardSize, first: Side, dice: &mut Rng) -> Option<Position> {
    dice.choice(all_fair(rules, size, first).collect::<Vec<_>>())
}

/// Random deals that are proven draws. There are some for the usual boards of Kalah.
pub fn all_fair(rules: Rules, size: BoardSize, first: Side) -> impl Iterator<Item = Position> {
    let wanted = rules.id(size.pits());
    let read = move |line: &str| {
        let (_, counts) = line.split_once(' ').filter(|(id, _)| *id == wanted)?;
        let pits: Vec<u16> = counts.split(' ').map(str::parse).collect::<Result<_, _>>().ok()?;
        let mut rows: [_; 2] = pits.split_at_checked(size.pits())?.into();
        rows.rotate_left(first.index());
        Setup::new(rows, [0; 2], first).and_then(|setup| setup.position(rules)).ok()
    };
    let has_size = move |start: &Position| usize::from(start.stones_in_play()) == 2 * size.pits() * size.stones();
    FAIR_LIST.strip_prefix(FAIR_LIST_HEADER).unwrap_or_default().lines().filter_map(read).filter(has_size)
}

#[test]
fn a_deal_keeps_the_stones_and_the_limits_of_its_board() {
    let mut dice = Rng::with_seed(1);
    for (pits, stones) in [(1, 1), (6, 1), (6, 4), (16, 30)] {
        let size = BoardSize::new(pits, stones).unwrap();
        let deals: Vec<_> = (0..50).map(|_| random(Rules::default(), size, Side::North, &mut dice)).collect();
        assert_eq!(deals.iter().any(|deal| *deal != deals[0]), pits > 1);
        for deal in deals {
            assert_eq!((usize::from(deal.stones_in_play()), deal.is_over()), (2 * pits * stones, false));
            let allowed = u16::from(stones > 1)..=stones as u16 + 1;
            assert!(Side::BOTH.iter().flat_map(|&side| deal.row(side)).all(|count| allowed.contains(count)));
        }
    }
}
