//! Routes each event to the parts, which own all the state.
//!
//! After each event it has every part work out what its engine or its timer should now be doing. So nothing that
//! changes the game has to start or stop a search.

mod commands;
mod event;
mod events;
mod replies;

use std::time::Duration;

use sower_live::{Clocks, EngineChoice, Players};
use sower_rules::with_words_of;
use sower_rules::{Position, Side};

pub use self::event::{EngineNews, Event};
use crate::achievements::Achievements;
use crate::engines::{EngineNamer, Engines};
use crate::friends::Friends;
use crate::game::GameState;
use crate::outbox::Outbox;
use crate::phase::Phase;
use crate::play::Play;
use crate::practice::Practice;
use crate::preferences::{Orientation, Preferences, Speed};
use crate::progress::{Day, Progress};
use crate::stopwatch::Stopwatch;
use crate::tools::Tools;
use crate::tools::demonstration::Demonstration;
use crate::{Effect, Games, MyGames, OpenFile, Role, Session};

/// All that a model starts from.
pub struct Launch {
    pub session: Session,
    /// The names of the player and of their friend.
    pub names: [String; 2],
    /// There was no game to resume.
    pub is_first_start: bool,
    pub preferences: Preferences,
    pub progress: Progress,
    /// The command lines of the engines that the player has added.
    pub engines: Vec<String>,
    /// The command line of an engine to play against for this launch only.
    pub engine: Option<String>,
    pub engine_namer: EngineNamer,
    pub seed: u64,
}

#[derive(Debug)]
pub struct Model {
    games: Games,
    friends: Friends,
    open_file: OpenFile,
    my_games: MyGames,
    play: Play,
    stopwatch: Stopwatch,
    tools: Tools,
    demonstration: Option<Demonstration>,
    engines: Engines,
    achievements: Achievements,
    preferences: Preferences,
    /// Whether the system allows animation.
    allows_motion: bool,
    out: Outbox,
}

impl Model {
    /// Nothing happens until the first event.
    pub fn new(mut launch: Launch) -> Self {
        if let Some(line) = &launch.engine {
            for seat in &mut launch.session.current.players_mut().seats {
                seat.engine = EngineChoice::Outside(line.clone());
            }
        }
        let engines = Engines::new(launch.engines, launch.engine, launch.engine_namer);
        if launch.session.current.is_blank() {
            launch.session.current.sign(|engine| engines.name(engine));
        }
        let (mut dice, mut out) = (fastrand::Rng::with_seed(launch.seed), Outbox::default());
        Self {
            games: Games::new(launch.session, launch.names, dice.fork(), &mut out),
            open_file: OpenFile::default(),
            my_games: MyGames::default(),
            play: Play::new(dice.fork()),
            stopwatch: Stopwatch::default(),
            tools: Tools::default(),
            demonstration: None,
            engines,
            achievements: Achievements::new(launch.progress, launch.is_first_start, dice.u64(..)),
            friends: Friends::new(dice.fork()),
            preferences: launch.preferences,
            allows_motion: false,
            out,
        }
    }

    /// Sets the time of the next event, which may be counted from any fixed moment.
    pub fn set_now(&mut self, now: Duration) {
        self.stopwatch.set_now(now);
    }

    /// `date` is written as in a record, such as `2026.03.14`.
    pub fn set_today(&mut self, date: String, day: Day) {
        self.games.set_today(date);
        self.achievements.set_day(day);
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        with_words_of(self.tools.rules(self.state()).variant, || self.take(event))
    }

    fn take(&mut self, event: Event) -> Vec<Effect> {
        self.stopwatch.charge(&mut self.games, matches!(event, Event::Command(_)), &mut self.out);
        self.follow_changes();
        let before = self.state().clone();
        if !event.is_in_background() && !matches!(event, Event::Hurry) {
            self.out.forget_words();
        }
        self.route(event);
        // A game may come back with an engine that has since been removed, or was named for one launch only.
        let known = self.engines.choices();
        self.games.unseat(|engine| !known.contains(engine));
        self.games.sign(|engine| self.engines.name(engine), &mut self.out);
        self.follow_changes();
        self.catch_up();
        let state = self.games.current();
        if *state != before {
            self.out.push(Effect::Autosave);
            if state.players().seats != before.players().seats && matches!(self.play.phase(), Phase::Thinking { .. }) {
                self.play.interrupt(&mut self.out);
            }
            self.tools.analyst_mut().forget_review_unless_of(state.cursor().line());
        }
        self.update_parts();
        let mut effects = self.out.take_effects();
        effects.retain(|effect| self.preferences.feel.has_sound || !matches!(effect, Effect::Sound(_)));
        effects
    }

    /// Tells the other parts what has happened to the open game.
    fn follow_changes(&mut self) {
        let changes = self.games.take_changes();
        if changes.drops_move {
            self.play.interrupt(&mut self.out);
        }
        self.tools.follow(&changes);
        self.open_file.follow(&changes, &mut self.games, &mut self.out);
    }

    fn update_parts(&mut self) {
        let speed = self.speed();
        let Self { games, friends, open_file, my_games, play, stopwatch, tools, engines, achievements, out, .. } = self;
        let state = games.current();
        achievements.follow_game(games, out);
        if play.phase().sowing().is_none() {
            achievements.announce_end(tools.practice().is_none().then_some(state), speed, out);
        }
        let value = tools.analyst().analysis().and_then(|analysis| Some(analysis.score()?.0));
        if let Some(practice) = tools.practice_mut() {
            practice.update(value, speed, achievements, out);
        }
        play.update(state, tools.is_playing(), engines, out);
        tools.update(state, engines.fault(&Role::Analyst).is_some(), out);
        my_games.explore(tools.is_exploring().then(|| state.position()), open_file.study(), out);
        friends.update(state, out);
        let running = match friends.clocks(state, stopwatch.now()) {
            Some((clocks, side)) => side.map(|side| (side, clocks.left(side))).filter(|(_, left)| !left.is_zero()),
            None => state.running_clock().filter(|_| tools.is_playing() && play.is_choosing(state)),
        };
        stopwatch.update(running, out);
        self.engines.keep_faults_of(&self.roles());
    }

    pub fn games(&self) -> &Games {
        &self.games
    }

    pub fn open_file(&self) -> &OpenFile {
        &self.open_file
    }

    pub fn my_games(&self) -> &MyGames {
        &self.my_games
    }

    /// The open game.
    pub fn state(&self) -> &GameState {
        self.games.current()
    }

    /// The position at the cursor, which is the one on the board unless a tool hides it.
    pub fn position(&self) -> &Position {
        self.state().position()
    }

    pub fn players(&self) -> &Players {
        self.state().players()
    }

    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    pub fn engines(&self) -> &Engines {
        &self.engines
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn progress(&self) -> &Progress {
        self.achievements.progress()
    }

    pub(crate) fn friends(&self) -> &Friends {
        &self.friends
    }

    /// A live game's clocks are its server's, and go on wherever the player is looking.
    pub(crate) fn clocks(&self) -> Option<Clocks> {
        let live = self.friends.clocks(self.state(), self.stopwatch.now());
        live.map(|(clocks, _)| clocks).or_else(|| self.state().clocks())
    }

    /// Against a friend, the player's row takes the place of South's.
    pub(crate) fn orientation(&self) -> Orientation {
        let chosen = self.preferences.orientation;
        let is_north = self.tools.editor().is_none() && self.state().seat() == Some(Side::North);
        if is_north { chosen.turned().turned() } else { chosen }
    }

    pub(crate) fn achievements(&self) -> &Achievements {
        &self.achievements
    }

    pub(crate) fn stopwatch(&self) -> &Stopwatch {
        &self.stopwatch
    }

    pub(crate) fn demonstration(&self) -> Option<&Demonstration> {
        self.demonstration.as_ref()
    }

    pub(crate) fn out(&self) -> &Outbox {
        &self.out
    }

    /// Where the move on the board has got to: a lesson's, or else the game's.
    pub(crate) fn phase(&self) -> &Phase {
        self.tools.practice().map_or(self.play.phase(), Practice::phase)
    }

    /// The processes that should be running.
    pub fn roles(&self) -> Vec<Role> {
        let computers = Side::BOTH.into_iter().filter(|&side| !self.state().live().is_human(side));
        let analyst = self.tools.analyst().is_started().then_some(Role::Analyst);
        let mut roles: Vec<_> = computers.map(|side| Role::of(self.players(), side)).chain(analyst).collect();
        roles.dedup();
        roles
    }

    /// The failure that the player has to deal with, if any.
    pub fn fault(&self) -> Option<(&Role, &str)> {
        self.roles().iter().find_map(|role| self.engines.fault(role))
    }

    /// The speed of animations as a multiple of the usual one, or `None` if nothing is animated.
    fn speed(&self) -> Option<f64> {
        // A phone has already shown the move, and the next must be taken at once.
        let is_still = !self.allows_motion || self.preferences.simple_display || self.tools.is_guiding(self.state());
        self.chosen_speed().factor().filter(|_| !is_still)
    }

    pub(crate) fn chosen_speed(&self) -> Speed {
        let speed = self.preferences.feel.speed;
        if speed != Speed::Off && self.is_on_servers_clock() { Speed::Fast } else { speed }
    }

    /// Such a clock doesn't stand while the stones move.
    fn is_on_servers_clock(&self) -> bool {
        self.friends.connection().is_some() && self.state().record().time_control().is_some()
    }
}
