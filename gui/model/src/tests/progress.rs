//! Results, what the end of a game suggests, and how moves sound.

use sower_rules::BoardSize;

use super::*;
use crate::board::sounds::Sound;
use crate::preferences::{Feel, Speed};
use crate::progress::{GameResult, Progress, Rung};

impl Driver {
    /// On a small board. The player plays the best moves or the worst, and the computer the other way.
    fn play_small_game(&mut self, plays_well: bool) -> &mut Self {
        let setup = GameSetup { size: BoardSize::new(3, 2).unwrap(), ..GameSetup::default() };
        self.send(Event::Start(setup, self.model.players().clone())).finish_small_game(plays_well)
    }

    fn finish_small_game(&mut self, plays_well: bool) -> &mut Self {
        while !self.model.position().is_over() {
            let lines = solved(self.model.position()).lines;
            let is_best = (self.model.position().side() == Side::South) == plays_well;
            self.play(&[lines[if is_best { 0 } else { lines.len() - 1 }].pv[0].number()]);
        }
        self
    }

    fn endings(&self) -> Vec<GameResult> {
        self.model.progress().games.iter().map(|game| game.ending).collect()
    }

    fn last_track(&self) -> Vec<(Duration, Sound)> {
        let mut tracks =
            self.effects.iter().filter_map(|effect| if let Effect::Sound(track) = effect { Some(track) } else { None });
        tracks.next_back().cloned().unwrap_or_default()
    }

    fn celebrations(&self) -> usize {
        self.effects.iter().filter(|effect| matches!(effect, Effect::Celebrate)).count()
    }
}

#[test]
fn a_win_is_celebrated_and_counted_once_and_suggests_the_next_level() {
    let mut driver = Driver::new();
    let status = driver.play_small_game(true).status();
    assert_eq!(status.advice, "Your first win against IQ 3! Try IQ 4 next.");
    assert_eq!((status.suggested, status.is_won, driver.celebrations()), (Some(Harder), true, 1));
    assert_eq!(driver.last_track(), [(Duration::ZERO, Sound::Win)]);
    assert!(driver.model.progress().beaten["kalah"].contains(&Rung::Iq(3)));

    driver.press(&[StepBack, StepForward]).settle().press(&[GoToStart, GoToEnd]);
    assert_eq!((driver.endings(), driver.celebrations()), (vec![GameResult::Won], 1));
    assert!(
        driver.play_small_game(true).announced().contains(". Try IQ 4 next.") && !driver.announced().contains("first")
    );
}

#[test]
fn two_losses_suggest_an_easier_level_and_taking_back_changes_no_result() {
    let mut driver = Driver::new();
    assert_eq!(driver.play_small_game(false).status().suggested, Some(Rematch));
    assert_eq!(driver.last_track(), [(Duration::ZERO, Sound::End)]);
    assert_eq!(driver.play_small_game(false).status().suggested, Some(Easier));
    assert!(driver.announced().contains("IQ 2 may be more fun"));
    driver.send(GoToStart).finish_small_game(true);
    assert_eq!((driver.endings(), driver.model.progress().beaten.len()), (vec![GameResult::Lost; 2], 0));
}

#[test]
fn only_a_whole_game_against_one_level_counts() {
    let mut driver = Driver::new();
    driver.play(&[1, 1, 2]).send(NextLevel).play_out();
    driver.send(TwoPlayers).play_small_game(true);
    assert_eq!(driver.endings(), []);
    assert_eq!(Driver::against(Some("bot")).play_small_game(true).endings(), []);
}

#[test]
fn a_review_adds_the_accuracy_and_the_costly_mistakes() {
    let mut driver = Driver::new();
    driver.play_small_game(true).send(Review).let_analyst_finish();
    assert_eq!((driver.model.progress().games[0].accuracy, driver.model.progress().mistakes.len()), (Some(100), 0));
    driver.play_small_game(false).send(Review).let_analyst_finish();
    let progress = driver.model.progress();
    assert!(progress.games[1].accuracy.is_some_and(|percent| percent < 60) && !progress.mistakes.is_empty());
    for (position, played, best) in progress.mistakes.iter().map(|mistake| mistake.moves().unwrap()) {
        assert!(value(&position, best) == minimax(&position) && value(&position, best) - value(&position, played) >= 4);
    }
}

#[test]
fn a_stale_copy_of_the_file_loses_no_change() {
    let mut driver = Driver::new();
    driver.send(Learn).play_small_game(true).send(Event::Progress(Box::default(), 1));
    assert_eq!(driver.endings(), [GameResult::Won]);
    assert_eq!(*driver.send(Event::Progress(Box::default(), 2)).model.progress(), Progress::default());
}

#[test]
fn the_preferences_set_the_pace_the_sound_and_maximums_time() {
    let sown = |feel| {
        let mut driver = Driver::new();
        driver.send(Event::Prefer(feel)).send(Event::PitKey(pit(3)));
        let wait = driver
            .effects
            .iter()
            .find_map(|effect| if let Effect::Wait(_, time) = effect { Some(*time) } else { None });
        (wait.map(|time| time.as_millis()), driver.last_track())
    };
    let at = |speed| sown(Feel { speed, ..Feel::default() });
    let heard = |(wait, track): (_, Vec<(Duration, Sound)>)| {
        (wait, track.iter().map(|(time, _)| time.as_millis()).collect::<Vec<_>>())
    };
    assert_eq!(heard(at(Speed::Normal)), (Some(1000), vec![370, 580, 790, 1000, 1080]));
    assert_eq!(heard(at(Speed::Fast)), (Some(500), vec![185, 290, 395, 500, 580]));
    assert_eq!(
        at(Speed::Off),
        (None, vec![(Duration::ZERO, Sound::Stone), (Duration::from_millis(80), Sound::FreeTurn)])
    );
    assert_eq!(sown(Feel { has_sound: false, ..Feel::default() }).1, []);
    assert_eq!(Driver::new().send(Event::PitKey(pit(3))).send(Event::Hurry).last_track(), []);

    let time = |seconds| Event::Prefer(Feel { thinking_time: Duration::from_secs(seconds), ..Feel::default() });
    let mut driver = Driver::new();
    assert_eq!(driver.send(time(7)).press(&[Harder; 7]).level(), Level::Maximum(Duration::from_secs(7)));
    assert_eq!(driver.send(time(9)).level(), Level::Maximum(Duration::from_secs(9)));
}
