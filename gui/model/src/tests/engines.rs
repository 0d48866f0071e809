use super::*;

fn outside() -> Role {
    Role::Player(EngineChoice::Outside("bot".to_owned()))
}

fn named(name: &str) -> EngineNews {
    EngineNews::Ready(sower_protocol::Identity { name: name.to_owned(), ..Default::default() })
}

impl Sitting {
    fn fail(&mut self) -> &mut Self {
        let (role, ticket) = self.thought().unwrap();
        self.send(Event::Engine(role, EngineNews::Failed(Some(ticket), "It fell over.".to_owned())))
    }
}

#[test]
fn the_same_position_is_never_asked_with_the_same_seed() {
    let mut sitting = Sitting::new();
    let first = sitting.play(&[1]).asked(&OWN).unwrap().1.clone();
    let second = sitting.send(NewGame).play(&[1]).asked(&OWN).unwrap().1;
    assert_eq!(first.game(), second.game());
    assert_ne!(&first, second);
}

#[test]
fn a_long_thought_is_shown_and_can_be_cut_short() {
    let mut sitting = Sitting::new();
    let (_, ticket) = sitting.play(&[1]).thought().unwrap();
    let status = sitting.send(Event::Elapsed(ticket)).model.status();
    assert_eq!((status.headline.as_str(), status.is_busy, status.offers), ("Sower is thinking…", true, vec![MoveNow]));
    assert!(matches!(sitting.send(MoveNow).effects.last(), Some(Effect::MoveNow(OWN))));
}

#[test]
fn our_engine_is_asked_again_without_a_word_until_it_keeps_dying() {
    let mut sitting = Sitting::new();
    sitting.play(&[1]).fail().fail().play(&[1, 3]).fail().fail();
    assert!(sitting.model.fault().is_none());
    assert_eq!(sitting.fail().model.fault(), Some((&OWN, "It fell over.")));
    assert!(sitting.thought().is_none());
    assert_eq!(sitting.send(RestartEngine).play(&[1]).moves(), [1, 1, 3, 1]);
}

#[test]
fn an_outside_engine_gives_its_message_at_once_and_each_way_on_keeps_the_game() {
    for (way_on, next) in [(RestartEngine, Some(outside())), (UseOwnEngine, Some(OWN)), (TwoPlayers, None)] {
        let mut sitting = Sitting::against(Some("bot"));
        assert!(sitting.play(&[1]).fail().said().contains("It fell over."));
        assert!(sitting.send(way_on).model.fault().is_none());
        assert_eq!((sitting.thought().map(|(role, _)| role), sitting.moves()), (next, vec![1]));
    }
}

#[test]
fn an_illegal_move_is_a_fault() {
    let mut sitting = Sitting::new();
    assert!(sitting.play(&[1, 9]).said().contains("illegal move"));
    assert_eq!(sitting.moves(), [1]);
}

#[test]
fn each_side_has_its_own_engine_and_level() {
    let mut players = Players { is_autoplay: true, ..Players::default() };
    players.seats[0].engine = EngineChoice::Outside("bot".to_owned());
    players.seats[1].level = Level::Beginner;
    let mut sitting = Sitting::new();
    sitting.send(Event::AddEngine(" bot ".to_owned())).send(Event::Seat(players));
    assert_eq!(sitting.thought().unwrap().0, outside());
    assert_eq!(sitting.play(&[1]).thought().unwrap().0, OWN);
    assert_eq!(sitting.model.scene().names.unwrap(), ["South · bot, IQ 3", "North · Sower, Beginner"]);
    assert_eq!(sitting.send(Event::RemoveEngine("bot".to_owned())).model.roles(), [OWN]);
}

#[test]
fn a_command_that_cannot_be_split_is_refused() {
    let mut sitting = Sitting::new();
    assert!(sitting.send(Event::AddEngine("python3 'bot".to_owned())).refusal().unwrap().contains("quote"));
    assert!(sitting.model.preferences().engines.is_empty());
}

#[test]
fn engines_of_one_name_are_told_apart() {
    let mut sitting = Sitting::new();
    for line in ["old/bot", "new/bot", "bot"] {
        sitting.send(Event::AddEngine(line.to_owned()));
    }
    let model = &sitting.send(Event::Engine(outside(), named("Sower"))).model;
    let names: Vec<_> = model.engine_choices().iter().map(|engine| model.engine_name(engine)).collect();
    assert_eq!(names, ["Sower", "bot", "bot (2)", "Sower (2)"]);
}

#[test]
fn an_engine_that_cannot_be_told_a_rule_is_named_before_the_game() {
    let mut sitting = Sitting::against(Some("bot"));
    assert!(!sitting.send(Event::Engine(outside(), named("Bot"))).said().contains("cannot be told"));
    let (setup, players) = (crate::model::game::PRESETS[2].setup(), sitting.model.state().players.clone());
    assert!(sitting.send(Event::Start(setup, players)).said().contains("Bot cannot be told “variant avalanche”"));
}
