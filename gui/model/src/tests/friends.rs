//! Games with a friend. The library and the server are in the tests' hands.

use sower_catalogue::{Change, OnOthers};
use sower_record::{EarlyEnd, GameId, Record};
use sower_remote::{Action, Notice, Refusal, Secret, Standing};
use sower_rules::BoardSize;

use super::*;
use crate::game::Starter;
use crate::store::{Purpose, Reply, Request as StoreRequest, Target};
use crate::tools::Page;
use crate::{FriendEvent, Invitation, SocketNews, SocketOrder};

const SERVER: &str = "https://example.org/";

impl Driver {
    fn inviting(setup: GameSetup, is_live: bool) -> Self {
        let mut driver = Self::new();
        driver.send(FriendEvent::Start(Invitation { setup, name: "Ada & Ü".into(), is_live, address: SERVER.into() }));
        driver
    }

    fn link(&mut self) -> String {
        self.settle().press(&[SendMove, ShareGame]);
        view::friend::sheet(&self.model).unwrap().link.unwrap()
    }

    /// The library holds whatever has been written to it.
    fn open_link(&mut self, link: &str) -> &mut Self {
        let first = self.effects.len();
        self.send(FriendEvent::Link(link.to_owned()));
        let sought =
            |effect: &Effect| if let Effect::Store(StoreRequest::Find(id)) = effect { Some(*id) } else { None };
        if let Some(id) = self.effects[first..].iter().find_map(sought) {
            let found = self.effects.iter().rev().find_map(|effect| match effect {
                Effect::Store(StoreRequest::Write(Change::Keep(keep))) if keep.kept.name().id() == id => {
                    Some((keep.kept.clone(), Box::new(keep.text.parse().unwrap())))
                }
                _ => None,
            });
            self.send(Event::Store(Reply::Found(id, found)));
        }
        self
    }

    fn sockets(&self) -> Vec<Ticket> {
        let opened = |effect: &Effect| {
            if let Effect::Socket(SocketOrder::Open(ticket, _)) = effect { Some(*ticket) } else { None }
        };
        self.effects.iter().filter_map(opened).collect()
    }

    fn hear(&mut self, news: SocketNews) -> &mut Self {
        self.send(FriendEvent::Socket(*self.sockets().last().unwrap(), news))
    }

    fn tell(&mut self, notice: &Notice) -> &mut Self {
        self.hear(SocketNews::Text(notice.to_string()))
    }

    fn moves_sent(&self) -> Vec<(u32, u8)> {
        let sent = |effect: &Effect| match effect {
            Effect::Socket(SocketOrder::Send(sower_remote::Request::Act { follows, action: Action::Move(pit) })) => {
                Some((*follows, *pit))
            }
            _ => None,
        };
        self.effects.iter().filter_map(sent).collect()
    }

    fn end_last_timer(&mut self) -> &mut Self {
        let timer = |effect: &Effect| if let Effect::Wait(ticket, _) = effect { Some(*ticket) } else { None };
        self.send(Event::Elapsed(self.effects.iter().rev().find_map(timer).unwrap()))
    }
}

fn standing(record: &str, step: u32) -> Standing {
    Standing {
        id: GameId::new(7),
        record: format!("[Variant Kalah] {record}"),
        step,
        seat: Some(Side::South),
        is_open: false,
        present: [true; 2],
        watchers: 0,
        offer: None,
        spent_ms: 0,
        is_clock_running: false,
        rematch: None,
    }
}

fn live() -> Driver {
    let mut driver = Driver::inviting(GameSetup::default(), true);
    driver.hear(SocketNews::Opened(Secret([1; 16]))).tell(&Notice::Game(standing("", 0)));
    driver
}

/// Ada has played 3-6, and Bo has opened her link.
fn by_link() -> (Driver, Driver, String) {
    let (mut ada, mut bo) =
        (Driver::inviting(GameSetup::default(), false), Driver::launch(Launch { seed: 9, ..launch() }));
    let link = ada.play(&[3, 6]).link();
    bo.open_link(&link).settle();
    (ada, bo, link)
}

#[test]
fn every_ruleset_is_played_out_by_link_from_a_random_start() {
    for (seed, rules) in (0..).zip(Rules::all()) {
        let size = BoardSize::new(3, 3).unwrap();
        let setup = GameSetup {
            rules,
            size,
            starter: Starter::CoinToss,
            deal: crate::game::Deal::Random,
            ..GameSetup::default()
        };
        let (mut pair, mut dice) = ([Driver::inviting(setup, false), Driver::new()], fastrand::Rng::with_seed(seed));
        for turn in (0..2).cycle() {
            let mover = &mut pair[turn];
            while mover.ask(Tools::awaits_human) {
                match dice.choice(mover.model.position().legal_moves().iter().collect::<Vec<_>>()).unwrap() {
                    Move::Swap => mover.press(&[PieSwap]),
                    Move::Sow(pit) => mover.play(&[pit.number()]),
                };
            }
            let link = mover.link();
            pair[1 - turn].press(&[NewGame]).open_link(&link).settle();
            assert_eq!(pair[0].record().game(), pair[1].record().game());
            if pair[0].model.position().is_over() {
                break;
            }
        }
        assert_eq!(pair[1].record().name(Side::South), Some("Ada & Ü"));
        assert!(pair.iter().all(|driver| driver.model.allows(Review) && driver.sockets().is_empty()));
    }
}

#[test]
fn a_friends_turn_is_shown_a_sowing_at_a_time_with_the_players_row_near() {
    let (mut ada, mut bo, _) = by_link();
    ada.open_link(&bo.play(&[2, 1]).link());
    assert_eq!((ada.moves(), ada.record().game().moves().len()), (vec![3, 6, 2], 4));
    assert_eq!(ada.settle().moves(), [3, 6, 2, 1]);
    assert_eq!([&ada, &bo].map(|driver| driver.scene().orientation.near_side()), Side::BOTH);
}

#[test]
fn a_link_with_any_character_of_its_game_changed_or_lost_changes_nothing() {
    let (mut ada, mut bo, _) = by_link();
    let (link, before) = (bo.play(&[1]).link(), ada.record());
    for (at, _) in link.char_indices().skip(SERVER.len() + 1) {
        let digit = if link[at..].starts_with('3') { "5" } else { "3" };
        for damaged in [
            link[..at].to_owned(),
            [&link[..at], &link[at + 1..]].concat(),
            [&link[..at], digit, &link[at + 1..]].concat(),
        ] {
            ada.effects.clear();
            assert!(ada.open_link(&damaged).refusal().is_some() && ada.record() == before, "{damaged}");
        }
    }
}

#[test]
fn a_link_is_judged_against_the_game_as_it_is_known() {
    let (mut ada, mut bo, first) = by_link();
    let forged = |text: &str| {
        let (record, afar) =
            (format!("[Variant Kalah] {text}").parse::<Record>().unwrap(), bo.model.state().afar().unwrap());
        crate::link::to_friend(&record, &afar, "")
    };
    for (text, cause) in
        [("3 5 1", "changes move 2"), ("3 6 1 1", "a move of yours"), ("[Stones 5] 3", "another of your games")]
    {
        let mut ada = by_link().0;
        let before = ada.press(&[NewGame]).game();
        assert!(ada.open_link(&forged(text)).refusal().unwrap().contains(cause));
        assert_eq!(ada.game(), before);
    }
    assert!(ada.open_link(&first).toast().unwrap().0.contains("your own link"));
    let reply = bo.play(&[1]).link();
    assert!(bo.open_link(&first).toast().unwrap().0.contains("no new move"));
    assert_eq!(bo.moves(), [3, 6, 1]);

    // Bo resigns while Ada's answer is on its way.
    let answer = ada.open_link(&reply).settle().play(&[1]).link();
    ada.open_link(&bo.send(FriendEvent::Resign).link());
    assert_eq!((ada.record().early_end(), ada.moves().len()), (Some(EarlyEnd::Resigned(Side::North)), 4));
    assert!(bo.open_link(&answer).refusal().unwrap().contains("after the end"));
}

#[test]
fn until_the_end_nothing_gives_help_or_changes_the_moves() {
    let tools = [Page::Review, Page::Explore]
        .map(Event::ShowPage)
        .into_iter()
        .chain([Event::FollowBestLine(1), Event::Seat(Players::default())]);
    let events: Vec<_> = Command::all().map(Event::from).chain(tools).chain([Event::Explore(pit(1).into())]).collect();
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let (mut bo, link) = (Driver::new(), by_link().2);
        let (id, game) = (bo.press(&[Analysis]).open_link(&link).settle().model.state().id, bo.record().game().clone());
        for _ in 0..6 {
            bo.effects.clear();
            bo.send(dice.choice(&events).unwrap().clone());
            if bo.model.state().id == id {
                assert_eq!((bo.record().game(), bo.record().conclusion()), (&game, None));
                assert!(
                    !bo.effects.iter().any(|effect| matches!(effect, Effect::Ask { .. }))
                        && bo.scene().threats.is_empty()
                );
            }
        }
    }
}

#[test]
fn a_copy_of_a_live_game_is_an_ordinary_record_and_contacts_no_server() {
    let copy = Driver::with_record(&live().record().to_string());
    assert!(copy.sockets().is_empty() && copy.model.allows(Hint) && copy.humans() == [true; 2]);
}

#[test]
fn a_live_move_is_shown_only_once_it_is_acknowledged_and_is_sent_until_then() {
    let mut ada = live();
    ada.play(&[3, 6]);
    assert_eq!((ada.moves(), ada.moves_sent(), ada.scene().marked), (vec![], vec![(0, 3)], Some(pit(3).into())));
    ada.tell(&Notice::refused(Refusal::Unsaved)).tell(&Notice::Ping(1));
    assert!(ada.status().advice.contains("can’t save"));
    assert_eq!(ada.end_last_timer().status().headline, "No connection");
    ada.end_last_timer().tell(&Notice::Game(standing("", 0)));
    assert_eq!((ada.sockets().len(), ada.moves_sent()), (2, vec![(0, 3); 3]));
    ada.hear(SocketNews::Closed(String::new())).end_last_timer().tell(&Notice::Game(standing("3", 1))).settle();
    assert_eq!((ada.moves(), ada.moves_sent().len(), ada.status().advice.as_str()), (vec![3], 3, ""));
}

#[test]
fn a_move_that_the_server_no_longer_has_stays_as_a_variation() {
    let mut ada = live();
    ada.tell(&Notice::Game(standing("3 6", 2))).settle().tell(&Notice::Game(standing("3", 3)));
    ada.tell(&Notice::Game(standing("3 1", 4))).settle();
    assert_eq!((ada.moves(), ada.record().sowings()), (vec![3, 1], 3));
}

#[test]
fn only_the_server_ends_a_game_on_time() {
    let mut ada = live();
    ada.press(&[NewGame]);
    let running =
        Standing { id: GameId::new(8), spent_ms: 20_000, is_clock_running: true, ..standing("[TimeControl 60] 1", 1) };
    ada.open_link(&format!("{SERVER}#live=000000000008&format=2")).tell(&Notice::Game(running)).settle();
    for (seconds, shown) in [(10, "0:30"), (100, "0:00.0")] {
        ada.model.set_now(Duration::from_secs(seconds));
        assert_eq!(ada.send(Event::Hurry).clock_faces().unwrap()[0].time, shown);
    }
    assert!(ada.model.state().live().is_unfinished());
}

#[test]
fn a_server_that_does_not_answer_leaves_the_board_alone() {
    let mut ada = Driver::inviting(GameSetup::default(), true);
    assert!(ada.end_last_timer().refusal().unwrap().contains("No Sower server answers"));
    assert!(ada.model.state().is_blank() && ada.sockets().len() == 1);
}

#[test]
fn a_game_can_be_resigned_out_of_its_servers_reach_and_the_server_is_told_when_it_is_back() {
    let is_resignation = |effect: &Effect| {
        matches!(effect, Effect::Socket(SocketOrder::Send(sower_remote::Request::Act { action: Action::Resign, .. })))
    };
    let mut ada = live();
    ada.tell(&Notice::Game(standing("1", 1))).settle().hear(SocketNews::Closed(String::new()));
    assert!(ada.send(FriendEvent::Resign).model.allows(Review) && !ada.effects.iter().any(is_resignation));
    assert!(ada.end_last_timer().tell(&Notice::Game(standing("1", 1))).effects.iter().any(is_resignation));
}

#[test]
fn a_server_that_has_no_such_game_or_sends_another_is_not_tried_again() {
    for notice in
        [Notice::refused(Refusal::NoSuchGame), Notice::Game(standing("9", 1)), Notice::Game(standing("[Pits 3]", 1))]
    {
        let mut ada = live();
        let before = ada.record();
        assert_eq!(ada.tell(&notice).status().headline, "The server no longer has this game");
        assert_eq!((ada.end_last_timer().sockets().len(), ada.record()), (1, before));
    }
}

#[test]
fn saving_gives_the_file_a_copy_and_the_game_goes_on() {
    let (mut ada, mut bo, _) = by_link();
    let target = Target { path: "ours.kgn".into(), purpose: Purpose::SaveGame, on_others: OnOthers::Ask };
    let Some(Effect::Store(StoreRequest::Save(study, target))) = bo.model.update(Event::SaveTo(target)).pop() else {
        panic!()
    };
    assert!(study.chapters()[0].kept().is_none());
    bo.send(Event::Store(Reply::Saved(Box::new(study.moved_to(target.path)))));
    assert!(bo.model.state().source.is_none() && !bo.model.allows(Hint));
    assert_eq!(ada.open_link(&bo.play(&[1]).link()).settle().moves(), [3, 6, 1]);
}

#[test]
fn looking_back_still_says_whose_turn_it_is() {
    let mut ada = live();
    ada.tell(&Notice::Game(standing("[North Bo] 1", 1))).settle().press(&[GoToStart]);
    assert_eq!(ada.status().headline, "Bo’s turn");
    ada.tell(&Notice::Game(standing("[North Bo] 1 1", 2)));
    assert_eq!(
        (ada.status().headline.as_str(), ada.status().suggested, ada.moves()),
        ("Your turn", Some(GoToEnd), vec![])
    );
}

#[test]
fn a_rematch_that_began_in_the_players_absence_is_pointed_out() {
    let ended = standing("[Result 0-1] [Termination \"South resigned\"] 1", 1);
    let (mut ada, link) = (live(), format!("{SERVER}#live=000000000007&format=2"));
    ada.tell(&Notice::Game(ended.clone())).settle().press(&[NewGame]).open_link(&link);
    ada.tell(&Notice::Game(Standing { rematch: Some(GameId::new(8)), ..ended }));
    assert!(ada.announced().contains("A rematch has begun"));
    ada.press(&[Rematch]).send(Event::Store(Reply::Found(8, None)));
    assert_eq!(ada.tell(&Notice::Game(Standing { id: GameId::new(8), ..standing("", 0) })).model.state().id, 8);
}

#[test]
fn a_long_sowing_is_not_animated_on_a_servers_clock() {
    for (clock, is_animated) in [("[TimeControl 60]", false), ("", true)] {
        let record = |moves| format!("[Variant Avalanche] {clock} {moves}");
        let mut ada = Driver::inviting(GameSetup::default(), true);
        ada.tell(&Notice::Game(Standing { record: record(""), ..standing("", 0) }));
        ada.tell(&Notice::Game(Standing { record: record("1"), ..standing("", 1) }));
        assert_eq!((ada.moves(), ada.scene().sowing.is_some()), (vec![1], is_animated));
    }
}
