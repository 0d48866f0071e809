use sower_record::{EarlyEnd, TimeControl};

use super::*;

fn timed(control: &str, level: Level) -> Driver {
    let (mut driver, mut players) = (Driver::new(), Players::default());
    players.set_level(level);
    driver.send(Event::Start(GameSetup { time_control: TimeControl::parse(control), ..GameSetup::default() }, players));
    driver
}

impl Driver {
    /// With no event until the end of it, as when the machine stalls.
    fn wait(&mut self, seconds: f64) -> &mut Self {
        self.now += Duration::from_secs_f64(seconds);
        self.model.set_now(self.now);
        let tick = self.model.stopwatch().running().map(|(_, tick)| Event::Elapsed(tick));
        self.send(tick.unwrap_or(Event::Resized))
    }

    /// South's, then North's.
    fn clocks(&self) -> [String; 2] {
        let [north, south] = self.clock_faces().unwrap().map(|face| face.time);
        [south, north]
    }

    fn ending(&self) -> Option<EarlyEnd> {
        self.model.state().record().early_end()
    }

    fn answer_with_score(&mut self, number: usize, score: Score) -> &mut Self {
        let (role, ticket) = self.thought().unwrap();
        let lines = vec![RankedLine { score, proven: None, depth: Some(3), pv: vec![pit(number).into()] }];
        self.send(Event::Engine(role, EngineNews::Answered(ticket, answer(pit(number).into(), lines)))).settle()
    }
}

#[test]
fn clocks_start_with_the_first_move_gain_their_increment_and_are_recorded() {
    let mut driver = timed("60+2", Level::Iq(3));
    driver.wait(500.0).play(&[3]).wait(7.5).play(&[6]).wait(1.0).play(&[1]).wait(50.0);
    assert_eq!(driver.clocks(), ["0:06.5", "1:01"]);
    assert_eq!(driver.text(), "1. 3 {[%clk 0:01:02]} -6 {[%clk 0:00:56.5]} 1 {[%clk 0:01:01]}");
}

#[test]
fn a_clock_stands_during_an_animation_a_review_and_a_look_back() {
    let mut driver = timed("60+0", Level::Iq(3));
    driver.send(Event::PitKey(pit(3))).wait(100.0).settle().wait(5.0);
    driver.send(StepBack).wait(100.0).send(GoToEnd).send(Review).wait(100.0).send(Escape);
    assert_eq!(driver.clocks(), ["0:55", "1:00"]);
}

#[test]
fn a_take_back_restores_the_clocks() {
    let mut driver = timed("60+0", Level::Iq(3));
    driver.play(&[3]).wait(20.0).play(&[6]).wait(9.0).play(&[1]).wait(5.0).send(TakeBack).play(&[1]);
    assert_eq!(driver.clocks(), ["1:00", "1:00"]);
}

#[test]
fn a_move_that_comes_too_late_loses_on_time() {
    let mut driver = timed("10+5", Level::Iq(3));
    driver.play(&[3]).model.set_now(Duration::from_secs(16));
    assert_eq!((driver.play(&[6]).moves(), driver.ending()), (vec![3], Some(EarlyEnd::OutOfTime(Side::South))));
    assert_eq!((driver.status().headline.as_str(), driver.clocks()[0].as_str()), ("You lost on time", "0:00.0"));
    assert_eq!(driver.send(PlayOn).play(&[6, 1]).ending(), Some(EarlyEnd::OutOfTime(Side::South)));
    assert_eq!(driver.moves(), [3, 6, 1]);
}

#[test]
fn the_engine_is_given_the_clocks_in_place_of_its_time_and_can_lose_by_them() {
    let level = Level::Maximum(Duration::from_secs(600));
    let mut driver = timed("30+1", level);
    driver.play(&[1]);
    let request = format!("{:?}", driver.asked(&OWN).unwrap().1);
    assert!(
        request.contains(
            "movetime: None, clocks: [Clock { time: Some(31s), increment: Some(1s) }, Clock { time: Some(30s)"
        )
    );
    assert_eq!(driver.wait(30.0).status().headline, "Sower lost on time");
    assert!(driver.asked(&OWN).is_none());
}

#[test]
fn resigning_ends_the_game_while_the_computer_thinks_and_can_be_undone() {
    let mut driver = Driver::new();
    assert!(!driver.model.allows(Resign));
    assert_eq!(driver.play(&[1]).send(Resign).record().result(), "0-1");
    assert!(driver.thought().is_none() && driver.announced().contains("You resigned"));
    assert!(driver.send(UndoKeys).thought().is_some() && driver.ending().is_none());
}

#[test]
fn the_computer_takes_a_draw_only_when_it_sees_no_win() {
    for (score, ending) in [
        (Score::Exact(Margin(0)), Some(EarlyEnd::DrawAgreed)),
        (Score::Estimate(-300), Some(EarlyEnd::DrawAgreed)),
        (Score::Estimate(-20), None),
        (Score::Exact(Margin(2)), None),
    ] {
        let mut driver = Driver::new();
        assert_eq!(driver.play(&[1]).answer_with_score(1, score).send(OfferDraw).ending(), ending);
        assert_eq!(driver.announced().contains("Sower declines"), ending.is_none());
    }
}

#[test]
fn between_two_players_a_draw_is_offered_and_then_accepted_or_lapses() {
    let mut driver = Driver::with_record("1");
    assert_eq!(driver.send(OfferDraw).status().offers, [AcceptDraw]);
    assert_eq!(driver.play(&[1]).send(AcceptDraw).ending(), None);
    assert_eq!(driver.press(&[OfferDraw, AcceptDraw]).record().result(), "1/2-1/2");
}
