use sower_rules::{BoardSize, Capture, HouseRules, Leftovers, Rules, Variant};

use super::*;
use crate::game::Deal;
use crate::tools::editor::{Count, Edit, Editor};

fn driver(variant: Variant, house: HouseRules, pits: usize, stones: usize) -> Driver {
    let setup = GameSetup {
        rules: Rules::new(variant, house),
        size: BoardSize::new(pits, stones).unwrap(),
        ..GameSetup::default()
    };
    let mut driver = Driver::new();
    driver.send(Event::Start(setup, Players::default()));
    driver
}

fn pie(pits: usize, stones: usize) -> Driver {
    driver(Variant::Kalah, HouseRules { pie: true, ..HouseRules::default() }, pits, stones)
}

#[test]
fn the_title_names_the_rules_in_force() {
    let house = HouseRules { capture: Capture::None, leftovers: Leftovers::Finisher, ..HouseRules::default() };
    let titles = Variant::ALL.map(|variant| driver(variant, house, 6, 4).send(NewGame).subtitle());
    assert!(
        titles.contains(&"Kalah · 6 pits, 4 stones · no captures, finisher takes leftovers".to_owned()),
        "{titles:?}"
    );
    assert!(titles.contains(&"Avalanche · 6 pits, 4 stones · finisher takes leftovers".to_owned()), "{titles:?}");
    assert!(titles.contains(&"Oware · 6 pits, 4 stones".to_owned()), "{titles:?}");
}

#[test]
fn the_end_says_what_became_of_the_leftovers() {
    for (leftovers, news) in [
        (Leftovers::Owner, "North swept up 3 stones left over. Sower wins, 3 to 1"),
        (Leftovers::Finisher, "South swept up 3 stones left over. You win, 4 to 0"),
        (Leftovers::Nobody, "doesn’t count. You win, 1 to 0"),
    ] {
        let announced =
            driver(Variant::Kalah, HouseRules { leftovers, ..HouseRules::default() }, 1, 2).play(&[1]).announced();
        assert!(announced.contains(news), "{announced}");
    }
}

#[test]
fn the_player_may_swap_once_and_take_it_back() {
    let mut driver = pie(6, 4);
    assert!(!driver.model.allows(PieSwap));
    assert_eq!(driver.send(SwapSides).play(&[3]).status().offers, [PieSwap]);
    assert_eq!(driver.send(PieSwap).fen(), "4-4-4-4-4-4-4-4-0-5-5-5-0-1-S");
    assert!(driver.announced().contains("You swapped") && driver.thought().is_some() && !driver.model.allows(PieSwap));
    assert_eq!(driver.scene().piles.pile(Hole::Store(Side::North)).len(), 1);
    assert_eq!(driver.move_rows()[1].to_string(), "North the swap, stores 0 to 1");
    assert!(driver.send(TakeBack).model.allows(PieSwap));
}

#[test]
fn the_computers_swap_is_announced_and_played() {
    let mut driver = pie(6, 4);
    let (role, ticket) = driver.play(&[3]).thought().unwrap();
    driver.send(Event::Engine(role, EngineNews::Answered(ticket, answer(Move::Swap, Vec::new()))));
    assert_eq!(driver.status().headline, "Sower picks the swap");
    assert!(driver.settle().announced().contains("Sower swapped, so the rows and stores changed owners. Your turn"));
}

#[test]
fn a_swap_is_hinted_valued_reviewed_and_retried() {
    let with_a_swap = |(pits, stones)| {
        let mut driver = pie(pits, stones);
        let start = *driver.send(TwoPlayers).model.position();
        let mut replies = start.children().filter(|(_, next)| !next.is_over());
        Some((driver, replies.find(|(_, next)| solved(next).best == Move::Swap)?.0))
    };
    let (mut driver, first) = [(2, 1), (2, 2), (2, 3), (4, 1)].into_iter().find_map(with_a_swap).unwrap();
    assert!(driver.play(&[first.number()]).send(Hint).let_analyst_finish().announced().contains("Hint: swap."));
    let best = Score::Exact(Margin(minimax(driver.model.position())));
    assert_eq!(driver.send(Analysis).let_analyst_finish().status().swap_value.unwrap().0, best);
    let announced = driver.play_out().send(Review).let_analyst_finish().send(Event::GoTo(1)).announced();
    assert!(announced.contains("and the swap was better."), "{announced}");
    assert!(driver.press(&[Retry, PieSwap]).let_analyst_finish().announced().contains("The swap is best"));
}

#[test]
fn oware_is_told_in_letters_with_its_captures_as_in_its_files() {
    let mut driver = Driver::with_record("[Variant \"Oware Abapa\"]\n[FEN \"3-0-6-2-4-1-5-1-2-7-0-6-6-5-S\"]\n1. E d");
    let shown: Vec<_> = driver.move_rows().iter().map(|row| row.pieces()[0].text.clone()).collect();
    assert!(shown[0] == "E+5" && driver.record().to_string().contains(&shown.join(" ")), "{shown:?}");
    assert!(driver.announced().contains("North sowed pit d"));
    assert!(driver.send(StepBack).play(&[2]).announced().contains("Pit b is empty."));
    assert!(driver.send(Review).announced().contains("North played pit d"));
    assert!(driver.review_rows()[0].to_string().starts_with("Move 1, South pit E"));
}

#[test]
fn a_random_or_a_fair_start_is_dealt_anew_for_each_game() {
    for (deal, subtitle) in [(Deal::Random, "random start"), (Deal::Fair, "fair start")] {
        let mut driver = Driver::new();
        driver.send(Event::Start(GameSetup { deal, ..GameSetup::default() }, Players::default()));
        let starts: std::collections::HashSet<_> = (0..5).map(|_| *driver.send(NewGame).model.position()).collect();
        assert!(
            starts.len() > 2
                && starts.iter().all(|start| start.total_stones() == 48 && start.starting_size().is_none())
        );
        assert_eq!(driver.subtitle(), format!("Kalah · 6 pits, 4 stones · {subtitle}"));
        assert!(!driver.model.allows(BringBack));
    }
}

#[test]
fn a_board_with_no_fair_start_says_so() {
    let (mut driver, rules) = (Driver::new(), sower_rules::Variant::Oware.rules());
    driver.send(Event::Start(GameSetup { deal: Deal::Fair, rules, ..GameSetup::default() }, Players::default()));
    assert!(driver.announced().contains("No fair start is known") && !driver.subtitle().contains("fair"));
}

#[test]
fn a_whole_row_that_is_not_taken_and_each_ending_of_oware_are_explained() {
    let after =
        |fen: &str, pit| Driver::with_record(&format!("[Variant Oware] [FEN \"{fen}\"]")).play(&[pit]).announced();
    let spared = "would take the whole row";
    assert!(after("1-0-2-1-2-0-0-0-S", 3).contains(spared) && !after("1-0-2-1-3-0-0-0-S", 3).contains(spared));
    assert!(after("1-0-1-1-0-2-4-0-S", 3).contains("because South has more than half"));
    assert!(after("0-0-1-0-0-0-3-3-S", 3).contains("because North cannot give South any stones"));
}

#[test]
fn the_editor_changes_an_untouched_board_with_the_game_and_keeps_typed_counts() {
    let mut editor = Editor::of(&Variant::Kalah.rules().start());
    editor.edit(Edit::Rules(Variant::Togyzkumalak.rules()));
    assert_eq!(editor.position(), Ok(Variant::Togyzkumalak.rules().start()));
    editor.edit(Edit::Count(Hole::Store(Side::South), Count::Stones(7)));
    let typed = editor.position();
    editor.edit(Edit::Rules(Variant::Mangala.rules()));
    assert_eq!(editor.position().map(|position| (position.width(), position.store(Side::South))), Ok((6, 7)));
    editor.edit(Edit::Rules(Variant::Togyzkumalak.rules()));
    assert_eq!(editor.position(), typed);
}
