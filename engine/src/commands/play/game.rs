//! The current game, who plays it, and what each typed command does to it.

use std::fmt::Display;
use std::path::Path;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use sower_coach::explain_hint;
use sower_live::{LiveGame, Players, TOP_NUMBERED_IQ, Timing};
use sower_protocol::{Level, Limits, Notation, Options};
use sower_record::{Effort, Player, Record, Review};
use sower_rules::{BoardSize, Game, Move, Position, Side, Variant};
use sower_text::{Excerpt, OneLine, Translate};

use super::console::{Console, say};
use super::drawing::{self, colour, paint};
use super::my_games::MyGames;
use super::storage::{Homes, SaveWord, Storage};
use super::{input, narration};
use crate::Failure;
use crate::commands::common::{game_name, today};
use crate::commands::computer::{BestPlay, Computer};
use crate::commands::review;

/// The review that follows each game is quick. The command `review` takes its time.
const CLOSING_REVIEW: Effort = Effort::PerPosition(Duration::from_millis(50));
/// While the computer plays itself, the game is kept this often.
const BETWEEN_SAVES: Duration = Duration::from_secs(1);

pub(super) struct TerminalGame {
    console: Console,
    computer: Computer,
    movetime: Duration,
    live: LiveGame,
    homes: Homes,
    /// The game as it was when it was opened or last kept.
    unchanged: LiveGame,
    storage: Storage,
    my_games: MyGames,
    /// The last game that was replaced after moves had been made in it, so that `undo` can bring it back.
    replaced: Option<(LiveGame, Homes)>,
    /// The position as it was last drawn. `None` makes the next prompt draw the board again.
    drawn: Option<Position>,
    is_plain: bool,
    /// The player has been told that leaving would lose changes.
    is_warned: bool,
}

impl TerminalGame {
    pub(super) fn new(options: Options, players: Players, movetime: Duration) -> Result<Self, Failure> {
        let (console, computer) = (Console::open()?, Computer::new(options)?);
        let live = untimed(Record::new(Game::new(options.start())), players);
        let folder = sower_library::usual_folder().ok_or("there is no home folder to keep games in; set HOME")?;
        let (storage, my_games, unchanged) = (Storage::new(folder.clone()), MyGames::new(folder), live.clone());
        let (homes, replaced, drawn, is_plain, is_warned) = Default::default();
        Ok(Self {
            console,
            computer,
            movetime,
            live,
            homes,
            unchanged,
            storage,
            my_games,
            replaced,
            drawn,
            is_plain,
            is_warned,
        })
    }

    /// Writes the game to the library, if it has changed.
    fn keep(&mut self) -> Result<(), Failure> {
        // A take-back changes nothing until the next move, unless it has been saved.
        let is_saved_take_back = || self.record_as_it_stands().is_ok_and(|record| record == *self.unchanged.record());
        if self.live.has_same_record(&self.unchanged) || self.live.is_taken_back() && is_saved_take_back() {
            return self.storage.flush(&mut self.homes);
        }
        self.unchanged = self.live.clone();
        self.storage.keep(&mut self.homes, self.live.record())
    }

    /// Whether the player may leave. If that would lose changes, they are told so once.
    pub(super) fn may_leave(&mut self) -> Result<bool, Failure> {
        self.keep()?;
        if !self.storage.has_unwritten_changes() || std::mem::replace(&mut self.is_warned, true) {
            return Ok(true);
        }
        say("The last changes are not kept. Type 'save FILE' to put them elsewhere, or q again to leave.")
            .map(|()| false)
    }

    pub(super) fn leave(mut self) -> Result<(), Failure> {
        self.keep()?;
        if self.storage.has_unwritten_changes() {
            return Err("the last changes could not be written to your games".into());
        }
        Ok(())
    }

    fn start(&self) -> &Position {
        self.live.record().game().start()
    }

    pub(super) fn variant(&self) -> Variant {
        self.start().rules().variant
    }

    fn is_over(&self) -> bool {
        self.live.check_open().is_err()
    }

    fn awaits_computer(&self) -> bool {
        !self.is_over() && !self.live.is_human(self.live.position().side())
    }

    pub(super) fn greet(&self) -> Result<(), Failure> {
        say(format_args!("{}. Type a pit's number to sow it, or help.", game_name(self.start())))
    }

    /// Lets the computer play if it is to move, shows what has changed, and reads a line.
    pub(super) fn prompt(&mut self) -> Result<Option<String>, Failure> {
        self.keep()?;
        while self.awaits_computer() {
            if let Err(cause) = self.play_computers_turn() {
                // The computer would only fail on the same move again, so people take over both sides.
                self.live.players.set_humans([true; 2]);
                apologise(cause)?;
            }
            self.keep()?;
        }
        self.draw()?;
        let prompt = if self.is_over() {
            "n, undo, save or q> ".to_owned()
        } else {
            format!("{}> ", self.live.position().side().translated())
        };
        self.console.read(&prompt)
    }

    /// Carries out a typed line. If it fails nothing has changed, except that moves before a bad one stay played.
    pub(super) fn obey(&mut self, line: &str) -> Result<(), Failure> {
        if let Some(record) = self.storage.news(&mut self.homes) {
            self.live.set_record(record);
            (self.unchanged, self.drawn) = (self.live.clone(), None);
            return Err("this game has been changed elsewhere, so your line was not carried out".into());
        }
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let step = if word.starts_with(char::is_uppercase) { -1 } else { 1 };
        let side = self.live.position().side();
        match (word.to_lowercase().as_str(), rest) {
            ("", _) => {}
            ("h" | "hint", "") => {
                self.live.check_open()?;
                let BestPlay { score, line, chosen, .. } = self.find_turn(Level::Maximum(self.movetime))?;
                say(narration::of_hint(&chosen, score))?;
                let why = explain_hint(self.live.position(), &line).text(Notation::Numbers);
                if !why.is_empty() {
                    say(why)?;
                }
            }
            ("z" | "undo" | "back", "") => self.undo()?,
            ("redo", "") if !self.live.is_taken_back() => return Err("there is nothing to redo".into()),
            ("redo", "") => {
                self.live.take_back_to(self.live.next_decision(self.live.record().game(), self.live.plies()));
            }
            ("n" | "new", "") => self.new_game(0, 0)?,
            ("y", "") => self.new_game(step, 0)?,
            ("u", "") => self.new_game(0, step)?,
            ("i", "") => self.set_level(Level::Iq(match self.live.players.level() {
                Level::Iq(iq) => {
                    (iq.min(TOP_NUMBERED_IQ) + TOP_NUMBERED_IQ - 1).saturating_add_signed(step as i32) % TOP_NUMBERED_IQ
                        + 1
                }
                _ if step > 0 => 1,
                _ => TOP_NUMBERED_IQ,
            }))?,
            ("beginner", "") => self.set_level(Level::Beginner)?,
            ("maximum", "") | ("iq", "0") => self.set_level(Level::Maximum(self.movetime))?,
            ("iq", iq) => {
                let iq = iq.parse().ok().filter(|iq| (1..=Level::MAX_IQ).contains(iq));
                self.set_level(Level::Iq(iq.ok_or_else(|| format!("iq takes a number from 1 to {}", Level::MAX_IQ))?))?;
            }
            ("g" | "go", "") => {
                self.live.check_open()?;
                self.live.players.set_humans(Side::BOTH.map(|human| human != side));
                say(format_args!("You are now {}.", side.opponent().translated()))?;
            }
            ("a", "") => self.autoplay()?,
            ("t", "") => {
                let players = &mut self.live.players;
                (players.is_two_player, players.computer, self.drawn) = (!players.is_two_player, side.opponent(), None);
                if players.is_two_player {
                    say("Two players.")?;
                } else {
                    say(format_args!("The computer plays {}.", players.computer.translated()))?;
                }
            }
            ("v", "") => (self.is_plain, self.drawn) = (!self.is_plain, None),
            ("s" | "save", name) => self.save(name, SaveWord::Save)?,
            ("save!", name) => self.save(name, SaveWord::Force)?,
            ("add", name) => self.save(name, SaveWord::Add)?,
            ("games", words) => self.my_games.list(words)?,
            ("resume", number) => {
                let (record, homes) = self.storage.resume(&self.my_games.choose(number)?)?;
                self.take_up(record, homes, false)?;
                self.greet()?;
            }
            ("open", file) => {
                self.open(&input::path(file).ok_or("open takes the name of a file")?, false)?;
                self.greet()?;
            }
            ("review", "") => self.review(Effort::Full)?,
            ("rules", "") => say(narration::of_rules(self.start().rules()))?,
            ("?" | "help", _) => say(input::HELP)?,
            _ => self.play_typed(line)?,
        }
        Ok(())
    }

    /// It never writes into a game that was opened, and plays on in a copy of one.
    fn autoplay(&mut self) -> Result<(), Failure> {
        self.live.check_open()?;
        if self.homes.is_opened {
            self.replace(self.record_as_it_stands()?, Homes::default())?;
            say("The computer plays on in a copy, and the game that you opened stays as it was.")?;
        }
        let mut last_save = Instant::now();
        while !self.is_over() && !self.console.interrupt.has_come() {
            self.play_computers_turn()?;
            self.draw()?;
            if last_save.elapsed() > BETWEEN_SAVES {
                last_save = self.keep().map(|()| Instant::now())?;
            }
        }
        Ok(())
    }

    fn play_typed(&mut self, line: &str) -> Result<(), Failure> {
        let moves = input::moves(line, self.variant())
            .ok_or_else(|| format!("{} is no pit's number and no command; try help", Excerpt(line)))?;
        for (index, &written) in moves.iter().enumerate() {
            if index > 0 && (self.is_over() || self.awaits_computer()) {
                return Err(format!("the turn ended before {written}, which was not played").into());
            }
            self.live.check_open()?;
            let (side, played) = (self.live.position().side(), written.judge(self.live.position())?);
            self.play(played, &self.name(side).unwrap_or_else(|| side.translated()))?;
        }
        Ok(())
    }

    fn play_computers_turn(&mut self) -> Result<(), Failure> {
        for played in self.find_turn(self.live.players.level())?.chosen {
            self.play(played, Player::SOWER)?;
        }
        Ok(())
    }

    fn play(&mut self, played: Move, name: &str) -> Result<(), Failure> {
        let (side, description) = (self.live.position().side(), narration::of_move(&self.live.game(), played));
        let unsigned = self.live.clone();
        self.sign();
        self.live.play(played).inspect_err(|_| self.live = unsigned)?;
        say(format_args!("{} {description}.", paint(colour(side), name)))?;
        if self.live.position().is_over() {
            self.keep()?;
            self.draw()?;
            say("")?;
            self.review(CLOSING_REVIEW)?;
        }
        Ok(())
    }

    fn find_turn(&mut self, level: Level) -> Result<BestPlay, Failure> {
        let game = self.live.game().into_owned();
        self.search(&game, level, &Limits { turn: true, ..level.limits() })
    }

    fn search(&mut self, game: &Game, level: Level, limits: &Limits) -> Result<BestPlay, Failure> {
        self.computer.set(level.settings(game.start().rules().variant))?;
        self.computer.search(game, limits, &self.console.interrupt.control())
    }

    fn review(&mut self, effort: Effort) -> Result<(), Failure> {
        let mut review =
            Review::new(self.live.game().into_owned(), effort).numbered_from(self.live.record().first_turn());
        review::carry_out(&mut review, |assignment| {
            let full_strength = Level::Maximum(Duration::ZERO);
            let is_wanted = !self.console.interrupt.has_come();
            is_wanted.then(|| self.search(&assignment.game, full_strength, &assignment.limits)).transpose()
        })?;
        Ok(review::page::write(&mut anstream::stdout(), &self.record_as_it_stands()?, &review, Notation::Numbers)?)
    }

    /// Goes back to the last position in which a person was to move.
    fn undo(&mut self) -> Result<(), Failure> {
        if let Some(plies) = self.live.previous_decision(self.live.record().game(), self.live.plies()) {
            self.live.take_back_to(plies);
            return Ok(());
        }
        let (earlier, homes) = self.replaced.take().ok_or("there is no move to take back")?;
        self.replace(Record::default(), homes)?;
        self.live.restore(earlier);
        self.unchanged = self.live.clone();
        say("The game before this one is back.")
    }

    fn new_game(&mut self, pits: isize, stones: isize) -> Result<(), Failure> {
        let start = self.start();
        if (pits, stones) != (0, 0) && !self.variant().spec().has_size_choice {
            return Err(format!("{} is always played on this board", game_name(start)).into());
        }
        let usual = start.starting_size().unwrap_or(start.rules().variant.spec().size);
        let size =
            BoardSize::new(start.width().saturating_add_signed(pits), usual.stones().saturating_add_signed(stones))?;
        self.replace(Record::new(Game::new(Position::start(start.rules(), size, Side::South))), Homes::default())?;
        say(format_args!("New game: {}.", game_name(self.start())))
    }

    /// With `keeps_seats`, the computer goes on playing even in a game that names two other players.
    pub(super) fn open(&mut self, name: &Path, keeps_seats: bool) -> Result<(), Failure> {
        let (record, homes) = self.storage.open(name)?;
        self.take_up(record, homes, keeps_seats)
    }

    /// A game that Sower played in is taken up on the same side and at the same level.
    fn take_up(&mut self, record: Record, homes: Homes, keeps_seats: bool) -> Result<(), Failure> {
        let players = Players::against_sower(&record, self.movetime);
        self.replace(record, homes)?;
        if let Some(players) = players {
            self.live.players = players;
        } else if !keeps_seats && Side::BOTH.into_iter().all(|side| self.live.record().player(side).is_some()) {
            // Both sides are somebody else's, so the computer must not move for either.
            self.live.players.set_humans([true; 2]);
        }
        Ok(())
    }

    fn replace(&mut self, record: Record, homes: Homes) -> Result<(), Failure> {
        self.keep()?;
        let next = untimed(record, self.live.players.clone());
        let (old, old_homes) = (std::mem::replace(&mut self.live, next), std::mem::replace(&mut self.homes, homes));
        if old.previous_decision(old.record().game(), old.record().game().moves().len()).is_some() {
            self.replaced = Some((old, old_homes));
        }
        (self.unchanged, self.drawn) = (self.live.clone(), None);
        Ok(())
    }

    fn save(&mut self, name: &str, word: SaveWord) -> Result<(), Failure> {
        // Going back through a finished game that was opened is only looking at it.
        let is_looking = self.homes.is_opened && self.live.record().conclusion().is_some();
        let record = if is_looking { self.live.record().clone() } else { self.record_as_it_stands()? };
        if record != *self.unchanged.record() {
            self.storage.keep(&mut self.homes, &record)?;
            self.unchanged.set_record(record.clone());
        }
        self.storage.save(&mut self.homes, &record, input::path(name), word)
    }

    fn set_level(&mut self, level: Level) -> Result<(), Failure> {
        self.live.players.set_level(level);
        say(format_args!("The computer now plays at {level}."))
    }

    /// Names the players as they now are, and dates a game that has no moves yet.
    fn sign(&mut self) {
        self.live.sign(|_| Player::SOWER.to_owned());
        if self.live.record().sowings() == 0 && self.live.record().tag("Date").is_none() {
            let _ = self.live.edit(|record| record.set_tag("Date", &today()));
        }
    }

    /// The game with the moves that have been taken back as a variation.
    fn record_as_it_stands(&self) -> Result<Record, Failure> {
        let mut live = self.live.clone();
        live.confirm_take_back()?;
        Ok(live.record().clone())
    }

    fn name(&self, side: Side) -> Option<String> {
        self.live.record().name(side).map(|name| format!("{:.40}", OneLine(name)))
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let position = *self.live.position();
        let before = self.drawn.replace(position);
        if before == Some(position) {
            return Ok(());
        }
        let players = &self.live.players;
        let recorded = |side| self.live.record().player(side).filter(|&name| name != Player::Human.to_string());
        let names = Side::BOTH.map(|side| match (side.translated(), recorded(side), players.is_human(side)) {
            (seat, Some(name), is_human) if self.is_over() || is_human && self.name(side).is_some() => {
                format!("{seat} ({:.40})", OneLine(name))
            }
            (seat, ..) if players.is_two_player => seat,
            (seat, _, true) => format!("{seat} (you)"),
            (seat, _, false) => format!("{seat} ({})", Player::Engine(Player::SOWER, players.level())),
        });
        let names = names.each_ref().map(String::as_str);
        if self.is_plain {
            say(format_args!("\n{}\n", sower_session::board(&position).join("\n")))?;
        } else {
            say(format_args!("\n{}\n", drawing::board(&position, &before.unwrap_or(position), names)))?;
        }
        match position.end().zip(position.outcome()) {
            Some((end, outcome)) => say(narration::of_end(end, outcome, names)),
            None if self.is_over() => {
                say(format_args!("The record gives the result {}.", OneLine(&self.live.record().result())))
            }
            None if position.legal_moves().contains(Move::Swap) => {
                say("Sow a pit, or type swap to take the other side's stones.")
            }
            None => Ok(()),
        }
    }
}

/// A record may have clocks, but they stand still here.
fn untimed(record: Record, players: Players) -> LiveGame {
    let mut live = LiveGame::new(record, players);
    live.timing = Timing::Off;
    live
}

/// Prints why a command failed. If nobody reads the output, this fails too, and so ends the game.
pub(super) fn apologise(cause: impl Display) -> Result<(), Failure> {
    say(paint(AnsiColor::Red.on_default(), format_args!("Sorry, {cause}.")))
}
