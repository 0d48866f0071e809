use super::*;

fn outside() -> Role {
    Role::Player(EngineChoice::Outside("bot".to_owned()))
}

fn named(name: &str) -> EngineNews {
    EngineNews::Ready(sower_protocol::Identity { name: name.to_owned(), ..Default::default() })
}

impl Driver {
    fn fail(&mut self) -> &mut Self {
        let (role, ticket) = self.thought().unwrap();
        self.send(Event::Engine(role, EngineNews::Failed(Some(ticket), "It fell over.".to_owned())))
    }
}

#[test]
fn the_same_position_is_never_asked_with_the_same_seed() {
    let mut driver = Driver::new();
    let first = driver.play(&[1]).asked(&OWN).unwrap().1.clone();
    let second = driver.send(NewGame).play(&[1]).asked(&OWN).unwrap().1;
    assert_eq!(first.game(), second.game());
    assert_ne!(&first, second);
}

#[test]
fn a_long_thought_is_shown_and_can_be_cut_short() {
    let mut driver = Driver::new();
    let (_, ticket) = driver.play(&[1]).thought().unwrap();
    let status = driver.send(Event::Elapsed(ticket)).status();
    assert_eq!((status.headline.as_str(), status.is_busy, status.offers), ("Sower is thinking…", true, vec![MoveNow]));
    assert!(matches!(driver.send(MoveNow).effects.last(), Some(Effect::MoveNow(OWN))));
}

#[test]
fn our_engine_is_asked_again_without_a_word_until_it_keeps_dying() {
    let mut driver = Driver::new();
    driver.play(&[1]).fail().fail().play(&[1, 3]).fail().fail();
    assert!(driver.model.fault().is_none());
    assert_eq!(driver.fail().model.fault(), Some((&OWN, "It fell over.")));
    assert!(driver.thought().is_none());
    assert_eq!(driver.send(RestartEngine).play(&[1]).moves(), [1, 1, 3, 1]);
}

#[test]
fn an_outside_engine_gives_its_message_at_once_and_each_way_on_keeps_the_game() {
    for (way_on, next) in [(RestartEngine, Some(outside())), (UseOwnEngine, Some(OWN)), (TwoPlayers, None)] {
        let mut driver = Driver::against(Some("bot"));
        assert!(driver.play(&[1]).fail().announced().contains("It fell over."));
        assert!(driver.send(way_on).model.fault().is_none());
        assert_eq!((driver.thought().map(|(role, _)| role), driver.moves()), (next, vec![1]));
    }
}

#[test]
fn an_illegal_move_is_a_fault() {
    let mut driver = Driver::new();
    assert!(driver.play(&[1, 9]).announced().contains("illegal move"));
    assert_eq!(driver.moves(), [1]);
}

#[test]
fn each_side_has_its_own_engine_and_level() {
    let mut players = Players { is_autoplay: true, ..Players::default() };
    players.seats[0].engine = EngineChoice::Outside("bot".to_owned());
    players.seats[1].level = Level::Beginner;
    let mut driver = Driver::new();
    driver.send(Event::AddEngine(" bot ".to_owned())).send(Event::Seat(players));
    assert_eq!(driver.thought().unwrap().0, outside());
    assert_eq!(driver.play(&[1]).thought().unwrap().0, OWN);
    assert_eq!(driver.scene().names.unwrap(), ["South · bot, IQ 3", "North · Sower, Beginner"]);
    assert_eq!(driver.send(Event::RemoveEngine("bot".to_owned())).model.roles(), [OWN]);
}

#[test]
fn a_command_that_cannot_be_split_is_refused() {
    let mut driver = Driver::new();
    assert!(driver.send(Event::AddEngine("python3 'bot".to_owned())).refusal().unwrap().contains("quote"));
    assert!(driver.model.engines().added().is_empty());
}

#[test]
fn engines_of_one_name_are_told_apart() {
    let mut driver = Driver::new();
    for line in ["old/bot", "new/bot", "bot"] {
        driver.send(Event::AddEngine(line.to_owned()));
    }
    let model = &driver.send(Event::Engine(outside(), named("Sower"))).model;
    let names: Vec<_> = model.engines().choices().iter().map(|engine| model.engines().name(engine)).collect();
    assert_eq!(names, ["Sower", "bot", "bot (2)", "Sower (2)"]);
}

#[test]
fn an_engine_that_cannot_be_told_a_rule_is_named_before_the_game() {
    let mut driver = Driver::against(Some("bot"));
    assert!(!driver.send(Event::Engine(outside(), named("Bot"))).announced().contains("cannot be told"));
    let (setup, players) = (crate::game::PRESETS[2].setup(), driver.model.players().clone());
    assert!(driver.send(Event::Start(setup, players)).announced().contains("Bot cannot be told “variant avalanche”"));
}
