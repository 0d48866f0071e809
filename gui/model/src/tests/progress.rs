//! Results, what the end of a game suggests, and how moves sound.

use sower_rules::BoardSize;

use super::*;
use crate::model::preferences::{Feel, Speed};
use crate::model::progress::{Ending, Progress, Rung};
use crate::model::view::sounds::Sound;

impl Sitting {
    /// On a small board. The player plays the best moves or the worst, and the computer the other way.
    fn play_small_game(&mut self, plays_well: bool) -> &mut Self {
        let setup = GameSetup { size: BoardSize::new(3, 2).unwrap(), ..GameSetup::default() };
        self.send(Event::Start(setup, self.model.state().players.clone())).finish_small_game(plays_well)
    }

    fn finish_small_game(&mut self, plays_well: bool) -> &mut Self {
        while !self.model.position().is_over() {
            let lines = solved(self.model.position()).lines;
            let is_best = (self.model.position().side() == Side::South) == plays_well;
            self.play(&[lines[if is_best { 0 } else { lines.len() - 1 }].pv[0].number()]);
        }
        self
    }

    fn endings(&self) -> Vec<Ending> {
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
    let mut sitting = Sitting::new();
    let status = sitting.play_small_game(true).model.status();
    assert_eq!(status.advice, "Your first win against IQ 3! Try IQ 4 next.");
    assert_eq!((status.suggested, status.is_won, sitting.celebrations()), (Some(Harder), true, 1));
    assert_eq!(sitting.last_track(), [(Duration::ZERO, Sound::Win)]);
    assert!(sitting.model.progress().beaten["kalah"].contains(&Rung::Iq(3)));

    sitting.press(&[StepBack, StepForward]).settle().press(&[GoToStart, GoToEnd]);
    assert_eq!((sitting.endings(), sitting.celebrations()), (vec![Ending::Won], 1));
    assert!(sitting.play_small_game(true).said().contains(". Try IQ 4 next.") && !sitting.said().contains("first"));
}

#[test]
fn two_losses_suggest_an_easier_level_and_taking_back_changes_no_result() {
    let mut sitting = Sitting::new();
    assert_eq!(sitting.play_small_game(false).model.status().suggested, Some(Rematch));
    assert_eq!(sitting.last_track(), [(Duration::ZERO, Sound::End)]);
    assert_eq!(sitting.play_small_game(false).model.status().suggested, Some(Easier));
    assert!(sitting.said().contains("IQ 2 may be more fun"));
    sitting.send(GoToStart).finish_small_game(true);
    assert_eq!((sitting.endings(), sitting.model.progress().beaten.len()), (vec![Ending::Lost; 2], 0));
}

#[test]
fn only_a_whole_game_against_one_level_counts() {
    let mut sitting = Sitting::new();
    sitting.play(&[1, 1, 2]).send(NextLevel).play_out();
    sitting.send(TwoPlayers).play_small_game(true);
    assert_eq!(sitting.endings(), []);
    assert_eq!(Sitting::against(Some("bot")).play_small_game(true).endings(), []);
}

#[test]
fn a_review_adds_the_accuracy_and_the_costly_mistakes() {
    let mut sitting = Sitting::new();
    sitting.play_small_game(true).send(Review).let_analyst_finish();
    assert_eq!((sitting.model.progress().games[0].accuracy, sitting.model.progress().mistakes.len()), (Some(100), 0));
    sitting.play_small_game(false).send(Review).let_analyst_finish();
    let progress = sitting.model.progress();
    assert!(progress.games[1].accuracy.is_some_and(|percent| percent < 60) && !progress.mistakes.is_empty());
    for (position, played, best) in progress.mistakes.iter().map(|mistake| mistake.moves().unwrap()) {
        assert!(value(&position, best) == minimax(&position) && value(&position, best) - value(&position, played) >= 4);
    }
}

#[test]
fn a_stale_copy_of_the_file_loses_no_change() {
    let mut sitting = Sitting::new();
    sitting.send(Learn).play_small_game(true).send(Event::Progress(Box::default(), 1));
    assert_eq!(sitting.endings(), [Ending::Won]);
    assert_eq!(*sitting.send(Event::Progress(Box::default(), 2)).model.progress(), Progress::default());
}

#[test]
fn the_preferences_set_the_pace_the_sound_and_maximums_time() {
    let sown = |feel| {
        let mut sitting = Sitting::new();
        sitting.send(Event::Prefer(feel)).send(Event::PitKey(pit(3)));
        let wait = sitting
            .effects
            .iter()
            .find_map(|effect| if let Effect::Wait(_, time) = effect { Some(*time) } else { None });
        (wait.map(|time| time.as_millis()), sitting.last_track())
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
    assert_eq!(Sitting::new().send(Event::PitKey(pit(3))).send(Event::Hurry).last_track(), []);

    let time = |seconds| Event::Prefer(Feel { thinking_time: Duration::from_secs(seconds), ..Feel::default() });
    let mut sitting = Sitting::new();
    assert_eq!(sitting.send(time(7)).press(&[Harder; 7]).level(), Level::Maximum(Duration::from_secs(7)));
    assert_eq!(sitting.send(time(9)).level(), Level::Maximum(Duration::from_secs(9)));
}
