//! Random keys, clicks, timers and late or wrong engine replies, in any order.

use proptest::prelude::*;
use sower_record::{Mark, NodeId, Record, TimeControl};
use sower_rules::{BoardSize, Game, MAX_PITS, arbitrary};

use super::*;
use crate::Annotation;
use crate::board::piles::holes;
use crate::game::{Deal, Starter};
use crate::tools::Page;
use crate::tools::editor::Edit;

const EVENTS: usize = 400;

struct Monkey {
    driver: Driver,
    random: fastrand::Rng,
}

impl Monkey {
    fn any<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn pit(&mut self) -> Pit {
        let most = if self.random.u8(..10) == 0 { MAX_PITS } else { self.driver.model.position().width() };
        pit(self.random.usize(1..=most))
    }

    fn hole(&mut self) -> Hole {
        self.any(&holes(self.driver.scene().piles.width()).collect::<Vec<_>>())
    }

    fn node(&mut self) -> NodeId {
        self.any(&self.driver.model.state().record().tree().subtree(NodeId::ROOT).collect::<Vec<_>>())
    }

    fn rules(&mut self) -> Rules {
        self.any(&Rules::all().collect::<Vec<_>>())
    }

    fn players(&mut self) -> Players {
        let mut players = Players::default();
        players.set_humans([self.random.bool(), self.random.bool()]);
        players.seats[self.random.usize(..2)].engine = self.any(&self.driver.model.engines().choices());
        players
    }

    /// A timer or a reply for one of the latest effects, which may well be stale.
    fn echo(&mut self) -> Option<Event> {
        let awaited = |effect: &&Effect| matches!(effect, Effect::Wait(..) | Effect::Ask { .. });
        let lateness = self.any(&[0, 0, 0, 1, 1, 2, 5]);
        let (role, ticket, request) = match self.driver.effects.iter().rev().filter(awaited).nth(lateness)?.clone() {
            Effect::Ask { role, ticket, request, .. } => (role, ticket, request),
            Effect::Wait(ticket, _) => return Some(Event::Elapsed(ticket)),
            _ => return None,
        };
        let best = self.any(&request.game().position().legal_moves().iter().collect::<Vec<_>>());
        let stones = self.random.i32(-9..9);
        let score = self.any(&[Score::Exact(Margin(stones)), Score::Estimate(70 * stones)]);
        let lines = vec![RankedLine { score, proven: None, depth: Some(1), pv: vec![best] }];
        let report = match self.random.u8(..20) {
            0 => EngineNews::Failed(Some(ticket), "failed".to_owned()),
            1 => EngineNews::Failed(None, "failed".to_owned()),
            2 => EngineNews::Answered(ticket, answer(self.pit().into(), Vec::new())),
            3 | 4 => EngineNews::Progress(ticket, lines),
            _ => EngineNews::Answered(ticket, answer(best, lines)),
        };
        Some(Event::Engine(role, report))
    }

    fn event(&mut self) -> Event {
        match self.random.u8(..100) {
            0..40 => self.echo().unwrap_or(Event::Hurry),
            40..58 => Event::PitKey(self.pit()),
            58..64 => Event::Choose(self.hole()),
            64..85 => self.any(&Command::all().collect::<Vec<_>>()).into(),
            85 | 86 => Event::Select(self.node()),
            87 => Annotation::Comment(self.node(), self.any(&["", "so", "(1. 2)"]).to_owned()).into(),
            88 => Event::FollowBestLine(self.random.usize(..4)),
            89 => Annotation::Mark(self.any(&[None, Some(Mark::Good)])).into(),
            90 => Event::FollowGuide(self.random.usize(..3)),
            91 => Event::GoTo(self.random.usize(..12)),
            92 => Event::Explore(self.pit().into()),
            93 => Event::Seat(self.players()),
            94 => {
                let size = BoardSize::new(self.random.usize(1..5), self.random.usize(1..4)).unwrap();
                let (deal, time_control) = (self.any(&Deal::ALL), TimeControl::parse(self.any(&["-", "2+1"])));
                let setup = GameSetup { rules: self.rules(), size, starter: Starter::CoinToss, deal, time_control };
                Event::Start(setup, self.players())
            }
            95 => Event::ShowPage(self.any(&[Page::Moves, Page::Review, Page::Explore, Page::Engines])),
            96 => Event::Motion(self.random.bool()),
            97 => self.any(&[Event::AddEngine("bot".to_owned()), Event::RemoveEngine("bot".to_owned())]),
            _ => {
                let count =
                    Edit::Count(self.hole(), crate::tools::editor::Count::read(self.any(&["?", "0", "3", "999", "x"])));
                let others = [
                    Edit::Width(self.random.usize(..20)),
                    Edit::Rules(self.rules()),
                    Edit::Clear,
                    Edit::CopyRow,
                    Edit::Usual,
                ];
                self.any(&[&[count][..], &others].concat()).into()
            }
        }
    }
}

/// Something always can happen next: a person may act, or a timer or an engine has been set going.
fn assert_not_stuck(driver: &Driver) {
    let model = &driver.model;
    match model.phase() {
        Phase::Thinking { ticket, role, .. } => {
            let (asked, request) = driver.asked(role).expect("an open request");
            assert_eq!((asked, request.game()), (*ticket, &model.state().cursor().game()));
            assert!(model.roles().contains(role));
        }
        Phase::Marking { ticket, .. } | Phase::Sowing { ticket, .. } | Phase::Resting { ticket } => {
            assert!(driver.effects.iter().rev().any(|effect| matches!(effect, Effect::Wait(set, _) if set == ticket)));
        }
        Phase::Idle => {
            let has_tool = model.tools().editor().is_some() || model.tools().open_review().is_some();
            let has_way_on =
                view::status(model).offers.iter().any(|offer| matches!(offer, PlayOn | Rematch | LeaveVariation));
            assert!(model.tools().awaits_human(model.state()) || has_tool || model.fault().is_some() || has_way_on);
        }
    }
}

fn assert_legal_and_showable(model: &Model) {
    let game = model.state().cursor().line();
    let mut replay = Game::new(*game.start());
    game.moves().iter().for_each(|&pit| replay.play(pit).unwrap());
    assert_eq!(&replay, game);
    let state = model.state();
    assert_eq!(state.record().tree().find(state.cursor().game().moves()), Some(state.cursor().node()));
    if model.tools().editor().is_none() {
        assert_eq!(view::scene(model).piles.total(), usize::from(game.start().total_stones()));
    }
    assert!(!view::announcement(model, &view::status(model)).is_empty());
    assert!(
        view::move_rows(model).len() <= model.state().record().sowings()
            && view::review_rows(model).len() <= game.moves().len()
    );
    assert!(
        !model.tools().is_guiding(model.state())
            || view::guide_rows(model).iter().filter(|row| row.to_go == 1).count() <= 1
    );
}

proptest! {
    #![proptest_config(arbitrary::seeded(48))]

    #[test]
    fn the_game_stays_legal_and_is_never_stuck(seed: u64) {
        let mut monkey = Monkey { driver: Driver::new(), random: fastrand::Rng::with_seed(seed) };
        let mut now = Duration::ZERO;
        for _ in 0..EVENTS {
            let (event, before) = (monkey.event(), monkey.driver.model.state().clone());
            let is_from_engine = matches!(event, Event::Engine(..));
            if !is_from_engine {
                now += Duration::from_millis(monkey.random.u64(..200));
                monkey.driver.model.set_now(now);
            }
            monkey.driver.send(event);
            // An answer is only marked at first, so no report changes the game by itself.
            prop_assert!(!is_from_engine || monkey.driver.model.state() == &before);
            assert_legal_and_showable(&monkey.driver.model);
            assert_not_stuck(&monkey.driver);
        }
        let record = monkey.driver.model.state().record();
        prop_assert_eq!(&record.to_string().parse::<Record>()?, record);
    }
}
