//! The text and pictures of the help.

use sower_protocol::Fen;
use sower_rules::{Capture, Game, Pit, Rules, Sowing, Variant};

use crate::model::view::piles::Piles;
use crate::model::view::scene::Scene;

pub(crate) struct Section {
    pub title: &'static str,
    pub text: &'static str,
    pub example: Option<Example>,
}

/// A move that is about to be played. The picture is worked out by the rules, so it cannot contradict them.
pub(crate) struct Example {
    rules: Rules,
    position: &'static str,
    pit: usize,
    pub caption: &'static str,
}

impl Example {
    fn sowing(&self) -> Option<Sowing> {
        self.position.parse::<Fen>().ok()?.position(self.rules).sowing(Pit::from_number(self.pit)?).ok()
    }

    pub(crate) fn scene(&self) -> Option<Scene> {
        let sowing = self.sowing()?;
        let piles = Piles::after(&Game::new(sowing.before), 0);
        Some(Scene {
            mover: Some(sowing.mover()),
            marked: Some(sowing.pit.into()),
            choices: vec![sowing],
            ..Scene::of(piles)
        })
    }
}

const fn said(title: &'static str, text: &'static str) -> Section {
    Section { title, text, example: None }
}

impl Section {
    const fn shown(self, rules: Rules, position: &'static str, pit: usize, caption: &'static str) -> Self {
        Self { example: Some(Example { rules, position, pit, caption }), ..self }
    }
}

const CLASSIC: Rules = Rules::kalah(Capture::Standard);

pub(crate) const KALAH: &[Section] = &[
    said(
        "Gather the most stones",
        "Kalah is the game that most boxes call Mancala. You own one row of pits, and the long store on your right. \
         Whoever ends with more stones in their store wins.",
    ),
    said(
        "Sow",
        "Pick one of your pits. Its stones are dropped one by one, counter-clockwise, into the pits that follow and \
         into your own store. Your opponent’s store is skipped.",
    )
    .shown(
        CLASSIC,
        "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
        5,
        "Pit 5 feeds pit 6, your store and two pits across the board.",
    ),
    said("Earn a free turn", "If the last stone falls in your store, you move again.").shown(
        CLASSIC,
        "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
        3,
        "The four stones of pit 3 just reach the store.",
    ),
    said(
        "Capture",
        "If the last stone falls in an empty pit of your own row, and the pit opposite has stones, both pits go to \
         your store. A new game can have either of two other rules: one leaves your stone where it fell, and one takes it even \
         when the pit opposite is empty.",
    )
    .shown(
        CLASSIC,
        "5-3-1-6-0-2-4-7-2-0-5-3-6-4-S",
        2,
        "Pit 2 ends in the empty pit 5, and takes the seven opposite.",
    ),
    said(
        "The end",
        "The game ends as soon as either row is empty. Each player adds what is left in their own row to their store.",
    )
    .shown(
        CLASSIC,
        "0-0-0-0-0-1-2-0-3-1-0-2-21-18-S",
        6,
        "South goes out with 22. North sweeps up 8, and wins with 26.",
    ),
];

pub(crate) const OWARE: &[Section] = &[
    said(
        "Harvest more than half",
        "Oware Abapa is the tournament game of West Africa and the Caribbean. The stores only hold what you capture, \
         and there are no free turns. With the usual 48 stones, 25 win.",
    ),
    said(
        "Sow",
        "Pick one of your pits and drop its stones one by one, counter-clockwise. Both stores are skipped, and so is \
         the pit that you emptied if you come all the way round.",
    )
    .shown(
        Variant::Oware.rules(),
        "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S",
        5,
        "Pit 5 feeds pit 6 and three pits across the board.",
    ),
    said(
        "Capture twos and threes",
        "If the last stone makes 2 or 3 in an opponent’s pit, you capture them. You also take the pit before it if \
         that holds 2 or 3, and so on back along that row. A move that would take the whole row captures nothing.",
    )
    .shown(
        Variant::Oware.rules(),
        "3-0-6-2-4-1-5-1-2-7-0-6-6-5-S",
        5,
        "Pit 5 makes a 2 and a 3, and captures both.",
    ),
    said("Feed your opponent", "If the other row is empty, you must play a move that gives it stones."),
    said(
        "The end",
        "The game ends when a store holds more than half of the stones. It also ends when the player to move has no \
         legal move, or a position comes round a second time; then each player takes their own row.",
    ),
];

pub(crate) const TIPS: &[Section] = &[
    said(
        "Look for free turns and captures first",
        "Before anything else in Kalah, count where each of your pits would end. Then do the same for your opponent. \
         Pointing at one of your pits does the counting for you.",
    ),
    said(
        "Mind what you give away",
        "Each stone that you sow onto the other side changes where that pit ends. One extra stone can spoil a free \
         turn or fill a pit that was ready to capture. It can also hand your opponent one.",
    ),
    said(
        "Build chains",
        "When several pits would reach your store, play the nearest first, so that it doesn’t disturb the others. \
         Six pits can give as many as 17 free turns in a row.",
    )
    .shown(
        CLASSIC,
        "6-4-2-3-1-1-4-4-4-4-4-4-3-4-S",
        6,
        "This row gives all 17: always play the nearest that fits.",
    ),
    said(
        "Make threats",
        "An empty pit opposite a full one is a threat. Your opponent has to answer it, and so cannot make the move \
         that they wanted.",
    ),
    said(
        "Count to thirteen",
        "On six pits, 13 stones go all the way round and end in the pit that they left. It is empty, and you have \
         just dropped a stone opposite, so they always capture.",
    )
    .shown(CLASSIC, "1-0-13-2-0-3-2-4-1-5-3-2-7-5-S", 3, "The thirteenth stone comes home and captures."),
    said(
        "Stall at the end",
        "Whoever goes out first leaves the other row to its owner. Late in the game, a small move that keeps stones \
         on your side can be worth more than a free turn.",
    ),
];

#[cfg(test)]
mod tests {
    use sower_rules::{Hole, Side};

    use super::*;

    fn examples(sections: &[Section]) -> Vec<Sowing> {
        sections
            .iter()
            .filter_map(|section| section.example.as_ref())
            .map(|example| example.sowing().unwrap())
            .collect()
    }

    #[test]
    fn the_pictures_do_what_their_captions_say() {
        let second = Pit::from_number(2).unwrap();
        let [sow, free, capture, end] = &examples(KALAH)[..] else { panic!("four pictures") };
        assert_eq!(sow.landing(), Hole::Pit(Side::North, second));
        assert!(free.is_free_turn());
        assert_eq!(capture.captured(), 7 + 1);
        assert_eq!(Side::BOTH.map(|side| end.after.store(side)), [22, 26]);

        let [sow, capture] = &examples(OWARE)[..] else { panic!("two pictures") };
        assert_eq!(sow.landing(), Hole::Pit(Side::North, Pit::from_number(3).unwrap()));
        assert_eq!(capture.captured(), 2 + 3);

        let [chain, thirteen] = &examples(TIPS)[..] else { panic!("two pictures") };
        let next = |sowing: &Sowing| {
            let position = sowing.after;
            let mut sowings = position.legal_moves().pits.iter().rev().map(|pit| position.sowing(pit).unwrap());
            sowings.find(|sowing| sowing.landing() == Hole::Store(Side::South))
        };
        assert_eq!(std::iter::successors(Some(chain.clone()), next).count(), 17);
        assert_eq!(thirteen.landing(), Hole::Pit(Side::South, thirteen.pit));
        assert!(thirteen.captured() > 0);
    }
}
