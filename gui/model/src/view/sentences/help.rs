//! The text and pictures of the help.

use sower_rules::{Capture, Fen, Game, Move, Rules, Side, Sowing, Variant};
use sower_text::{Translate, tr};

use super::house_rules::{self, HouseRule};
use crate::board::piles::Piles;
use crate::board::scene::Scene;
use crate::words;

const START: &str = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S";

pub struct Section {
    pub title: String,
    pub text: String,
    /// With its caption.
    pub example: Option<(Example, String)>,
}

/// Moves from a position, of which the last is pictured. The rules work the picture out, so it cannot contradict them.
pub struct Example {
    pub rules: Rules,
    pub position: &'static str,
    /// Pits by their numbers, and 0 for the swap.
    pub moves: &'static [usize],
}

impl Example {
    /// The game before the last move, and that move.
    fn game(&self) -> Option<(Game, Move)> {
        let mut game = Game::new(self.position.parse::<Fen>().ok()?.position(self.rules).ok()?);
        for &number in self.moves {
            game.play(Move::from_number(number)?).ok()?;
        }
        let last = game.undo()?;
        Some((game, last))
    }

    fn sowing(&self) -> Option<Sowing> {
        let (game, last) = self.game()?;
        game.sowing(last.pit()?).ok()
    }

    pub fn before_and_after(&self) -> Option<[Scene; 2]> {
        let (mut game, last) = self.game()?;
        let (mover, plies) = (Some(game.position().side()), game.moves().len());
        game.play(last).ok()?;
        let [before, after] = [plies, plies + 1]
            .map(|plies| Scene { variant: self.rules.variant, ..Scene::of(Piles::after(&game, plies)) });
        Some([Scene { mover, marked: Some(last), ..before }, after])
    }

    /// The board before the move, with its preview.
    pub fn scene(&self) -> Option<Scene> {
        let [before, _] = self.before_and_after()?;
        Some(Scene { choices: vec![self.sowing()?], ..before })
    }
}

fn section(title: String, text: String) -> Section {
    Section { title, text, example: None }
}

impl Section {
    fn illustrated(self, rules: Rules, position: &'static str, moves: &'static [usize], caption: String) -> Self {
        Self { example: Some((Example { rules, position, moves }, caption)), ..self }
    }

    /// Illustrates a move that house rules change. Its caption must then be worked out from the rules too.
    fn narrated(self, rules: Rules, position: &'static str, moves: &'static [usize]) -> Self {
        let caption = Example { rules, position, moves }.sowing().and_then(|sowing| {
            let [south, north] = Side::BOTH.map(|side| sowing.after.store(side));
            let story = words::story(Some(&Side::South.translated()), &[sowing])?;
            Some(format!("{story} {}", tr!("The stores then hold {south} and {north}.", south, north)))
        });
        self.illustrated(rules, position, moves, caption.unwrap_or_default())
    }
}

/// How to play by exactly these rules.
pub fn rules(rules: Rules) -> Vec<Section> {
    let mut sections = match rules.variant {
        Variant::Kalah => kalah(rules),
        Variant::Avalanche => avalanche(rules),
        Variant::Oware => oware(rules),
        Variant::Togyzkumalak => togyzkumalak(rules),
        Variant::Mangala => mangala(rules),
    };
    let summary = house_rules::summary(rules);
    if !summary.is_empty() {
        let text = tr!("{rules}. This page follows them.", rules = words::capitalised(&summary));
        sections.insert(0, section(tr!("House rules in force"), text));
    }
    sections.extend(rules.pie.then(|| section(tr!("Swap"), HouseRule::Pie.answer(rules.house()).sentence)));
    sections
}

fn goal(introduction: &str) -> Section {
    let goal = tr!(
        "You own one row of pits, and the long store on your right. Whoever ends with more stones in their store wins."
    );
    section(tr!("Gather the most stones"), format!("{introduction} {goal}"))
}

fn sow() -> Section {
    let text = tr!(
        "Pick one of your pits. Its stones are dropped one by one, counter-clockwise, into the pits that follow and \
         into your own store. Your opponent’s store is skipped."
    );
    section(tr!("Sow"), text)
}

fn free_turn(rules: Rules) -> Section {
    let section = section(tr!("Earn a free turn"), tr!("If the last stone falls in your store, you move again."));
    let caption = tr!("The four stones of pit 3 just reach the store.");
    section.illustrated(Rules { pie: false, ..rules }, START, &[3], caption)
}

fn end(rules: Rules) -> Section {
    let sentences = [HouseRule::Ending, HouseRule::Leftovers].map(|rule| rule.answer(rules.house()).sentence);
    section(tr!("The end"), sentences.join(" ")).narrated(rules, "0-0-0-0-0-1-2-0-3-1-0-2-21-18-S", &[6])
}

fn kalah(rules: Rules) -> Vec<Section> {
    let capture = HouseRule::Capture.answer(rules.house()).sentence;
    let capture = format!("{} {capture}", tr!("The last stone may fall in an empty pit of your own row."));
    vec![
        goal(&tr!("Kalah is the game that most boxes call Mancala.")),
        sow().illustrated(rules, START, &[5], tr!("Pit 5 feeds pit 6, your store and two pits across the board.")),
        free_turn(rules),
        section(tr!("Capture"), capture).narrated(rules, "5-3-1-6-0-2-4-7-2-0-5-3-6-4-S", &[2]),
        end(rules),
    ]
}

fn avalanche(rules: Rules) -> Vec<Section> {
    vec![
        goal(&tr!("Avalanche is Mancala with no captures, in which one move can run round and round the board.")),
        sow(),
        section(
            tr!("Keep going"),
            tr!("If the last stone falls on other stones, in either row, lift them all and sow on from there. This is a \
             relay. Your turn ends when the last stone falls in an empty pit."),
        )
        .illustrated(
            rules,
            "2-5-3-0-4-1-3-0-6-2-4-5-7-6-S",
            &[1],
            tr!("Pit 1 ends on pit 3, whose four stones go on to the store."),
        ),
        free_turn(rules),
        end(rules),
    ]
}

fn oware(rules: Rules) -> Vec<Section> {
    vec![
    section(
        tr!("Harvest more than half"),
        tr!("Oware Abapa is the tournament game of West Africa and the Caribbean. The stores only hold what you capture, \
         and there are no free turns. With the usual 48 stones, 25 win. South’s pits are A to F, and North’s a to f."),
    ),
    section(
        tr!("Sow"),
        tr!("Pick one of your pits and drop its stones one by one, counter-clockwise. Both stores are skipped, and so is \
         the pit that you emptied if you come all the way round."),
    )
    .illustrated(
        rules,
        START,
        &[5],
        tr!("Pit E feeds pit F and three pits across the board."),
    ),
    section(
        tr!("Capture twos and threes"),
        tr!("If the last stone makes 2 or 3 in an opponent’s pit, you capture them. You also take the pit before it if \
         that holds 2 or 3, and so on back along that row. A move that would take the whole row captures nothing."),
    )
    .illustrated(
        rules,
        "3-0-6-2-4-1-5-1-2-7-0-6-6-5-S",
        &[5],
        tr!("Pit E makes a 2 and a 3, and captures both."),
    ),
    section(tr!("Feed your opponent"), tr!("If the other row is empty, you must play a move that gives it stones.")),
    section(
        tr!("The end"),
        tr!("The game ends when a store holds more than half of the stones. It also ends when the player to move has no \
         legal move, or a position comes round a second time; then each player takes their own row."),
    ),
    ]
}

fn togyzkumalak(rules: Rules) -> Vec<Section> {
    vec![
    section(
        tr!("Gather 82 stones"),
        tr!("Togyzkumalak is the national game of Kazakhstan. White moves first, and Black second. Each has nine pits of \
         nine stones, and a store called a kazan, which holds only what is captured. There are no free turns."),
    ),
    section(
        tr!("Sow"),
        tr!("Pick one of your pits. Its first stone falls back into it, and the others go on one by one, \
         counter-clockwise, past both kazans. A single stone just moves to the next pit."),
    )
    .illustrated(
        rules,
        "9-1-2-4-3-12-9-9-2-9-5-0-8-9-3-9-11-9-26-22-S",
        &[4],
        tr!("One of the four stones of pit 4 stays, and three go on."),
    ),
    section(
        tr!("Capture even pits"),
        tr!("If the last stone makes an opponent’s pit even, you capture that pit. So only an odd pit is in danger, and \
         the board shows its count in a box."),
    )
    .illustrated(rules, "9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-9-0-0-S", &[7], tr!("Pit 7 ends in Black’s pit 6, makes it 10, and captures it. A score sheet says 76.")),
    section(
        tr!("Make a tuzdyk"),
        tr!("If the last stone makes exactly 3 in an opponent’s pit, you capture them, and the pit becomes your tuzdyk. \
         From then on, every stone that either side sows into it goes to your kazan. You can have only one. It cannot be \
         pit 9, or have the same number as your opponent’s."),
    )
    .illustrated(
        rules,
        "4-12-2-13-0-5-7-12-3-12-x-1-2-13-6-6-0-4-31-29-N",
        &[7],
        tr!("Black’s pit 7 makes a tuzdyk of White’s pit 3. White already has one, in Black’s pit 2."),
    ),
    section(
        tr!("The end"),
        tr!("A kazan with 82 stones wins at once. The game also ends when the player to move has no stones, which is \
         called atsyrau, and the other player then takes their own row. Nobody has to feed. If a position comes round a \
         second time, Sower ends the game there, and each player takes their own row."),
    ),
    ]
}

fn mangala(rules: Rules) -> Vec<Section> {
    vec![
    section(
        tr!("Gather the most stones"),
        tr!("Mangala is Turkey’s mancala game. You own one row of pits, and the store on your right, which is called your \
         treasury. Whoever ends with more stones in their treasury wins. A match is usually five games."),
    ),
    section(
        tr!("Sow"),
        tr!("Pick one of your pits. Its first stone falls back into it, and the others go on one by one, \
         counter-clockwise, into the pits that follow and your own treasury. A single stone just moves on. If the last \
         stone falls in your treasury, you move again."),
    )
    .illustrated(rules, START, &[4], tr!("One stone of pit 4 stays, and the other three just reach the treasury.")),
    section(tr!("Capture even pits"), tr!("If the last stone makes an opponent’s pit even, you capture that pit. So only an odd pit is in danger, and \
         the board shows its count in a box."))
    .illustrated(rules, "2-5-1-0-5-3-4-5-2-0-6-3-6-6-S", &[5], tr!("Pit 5 makes a 6 across the board, and captures it.")),
    section(
        tr!("Capture the opposite pit"),
        tr!("If the last stone falls in an empty pit of your own row, and the pit opposite has stones, you capture \
         them and that last stone."),
    )
    .illustrated(rules, "5-4-1-6-0-2-4-6-2-0-4-3-6-5-S", &[2], tr!("Pit 2 ends in the empty pit 5, and takes the 6 stones opposite.")),
    section(
        tr!("Run out first"),
        tr!("The game ends as soon as either row is empty, and the player whose row is empty takes all that is left. \
         That holds even if it was the opponent who emptied the row, by a capture."),
    )
    .illustrated(rules, "0-0-0-0-0-1-2-0-3-1-0-2-18-21-S", &[6], tr!("South’s last stone reaches the treasury, and South takes North’s 8 as well.")),
    ]
}

pub fn tips() -> Vec<Section> {
    let rules = Rules::kalah(Capture::Standard);
    vec![
        section(
            tr!("Look for free turns and captures first"),
            tr!("Before anything else in Kalah, count where each of your pits would end. Then do the same for your opponent. \
         Pointing at one of your pits does the counting for you."),
        ),
        section(
            tr!("Mind what you give away"),
            tr!("Each stone that you sow onto the other side changes where that pit ends. One extra stone can spoil a free \
         turn or fill a pit that was ready to capture. It can also hand your opponent one."),
        ),
        section(
            tr!("Build chains"),
            tr!("When several pits would reach your store, play the nearest first, so that it doesn’t disturb the others. \
         Six pits can give as many as 17 free turns in a row."),
        )
        .illustrated(
            rules,
            "6-4-2-3-1-1-4-4-4-4-4-4-3-4-S",
            &[6],
            tr!("This row gives all 17: always play the nearest that fits."),
        ),
        section(
            tr!("Make threats"),
            tr!("An empty pit opposite a full one is a threat. Your opponent has to answer it, and so cannot make the move \
         that they wanted."),
        ),
        section(
            tr!("Count to thirteen"),
            tr!("On six pits, 13 stones go all the way round and end in the pit that they left. It is empty, and you have \
         just dropped a stone opposite, so they always capture."),
        )
        .illustrated(rules, "1-0-13-2-0-3-2-4-1-5-3-2-7-5-S", &[3], tr!("The thirteenth stone comes home and captures.")),
        section(
            tr!("Stall at the end"),
            tr!("Whoever goes out first leaves the other row to its owner. Late in the game, a small move that keeps stones \
         on your side can be worth more than a free turn."),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use sower_rules::{Hole, Pit};

    use super::*;

    fn examples(sections: &[Section]) -> Vec<Sowing> {
        sections
            .iter()
            .filter_map(|section| section.example.as_ref())
            .map(|(example, _)| example.sowing().unwrap())
            .collect()
    }

    #[test]
    fn the_pictures_do_what_their_captions_say() {
        let second = Pit::from_number(2).unwrap();
        let [sow, free, capture, end] = &examples(&rules(Rules::default()))[..] else { panic!("four pictures") };
        assert_eq!(sow.landing(), Hole::Pit(Side::North, second));
        assert!(free.is_free_turn());
        assert_eq!(capture.captured(), 7 + 1);
        assert_eq!(Side::BOTH.map(|side| end.after.store(side)), [22, 26]);

        let [sow, capture] = &examples(&rules(Variant::Oware.rules()))[..] else { panic!("two pictures") };
        assert_eq!(sow.landing(), Hole::Pit(Side::North, Pit::from_number(3).unwrap()));
        assert_eq!(capture.captured(), 2 + 3);

        let [relay, ..] = &examples(&rules(Variant::Avalanche.rules()))[..] else { panic!("no picture") };
        assert_eq!(words::preview(relay), "Free turn after 1 relay");

        let [sow, even, tuzdyk] = &examples(&rules(Variant::Togyzkumalak.rules()))[..] else {
            panic!("three pictures")
        };
        assert_eq!((sow.after.stones(Side::South, sow.pit), sow.landing().translated()), (1, "South pit 7".into()));
        assert_eq!((even.captured(), even.landing().translated()), (10, "North pit 6".into()));
        assert_eq!(tuzdyk.after.setup().tuzdyks.map(|pit| pit.unwrap().number()), [2, 3]);
        assert!([sow, even, tuzdyk].iter().all(|sowing| sowing.before.total_stones() == 162));

        let [free, even, across, end] = &examples(&rules(Variant::Mangala.rules()))[..] else {
            panic!("four pictures")
        };
        assert_eq!((free.is_free_turn(), even.captured(), across.captured()), (true, 6, 6 + 1));
        assert_eq!(Side::BOTH.map(|side| end.after.store(side)), [18 + 1 + 8, 21]);

        let [chain, thirteen] = &examples(&tips())[..] else { panic!("two pictures") };
        let next = |sowing: &Sowing| {
            let position = sowing.after;
            let mut sowings = position.legal_moves().pits.iter().rev().map(|pit| position.sowing(pit).unwrap());
            sowings.find(|sowing| sowing.landing() == Hole::Store(Side::South))
        };
        assert_eq!(std::iter::successors(Some(chain.clone()), next).count(), 17);
        assert_eq!(thirteen.landing(), Hole::Pit(Side::South, thirteen.pit));
        assert!(thirteen.captured() > 0);
    }

    #[test]
    fn every_set_of_rules_has_a_page_of_its_own_and_all_its_pictures() {
        let mut pages = std::collections::HashSet::new();
        for sections in Rules::all().map(rules) {
            assert!(examples(&sections).len() >= 2);
            // Not counting the summary, so that the rules themselves must differ.
            let texts =
                sections.into_iter().filter(|section| !section.title.starts_with("House")).map(|section| section.text);
            assert!(pages.insert(texts.collect::<Vec<_>>()));
        }
    }
}
