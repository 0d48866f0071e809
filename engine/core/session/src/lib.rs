//! The engine behind the protocol. It reads no input, starts no thread and has no clock: a [`Driver`] supplies them,
//! so the same session serves pipes, a terminal and a Web Worker.

mod go;
mod host_game;
mod perft;
mod query;
mod queue;
mod text;

use std::fmt::Display;
use std::time::Duration;

pub use go::{Decision, nodes_per_second};
use host_game::HostGame;
pub use query::answer;
pub use queue::{BadLine, Posted, Queue, QueuedCommand};
use sower_protocol::{Command, Dialect, OPTIONS, Options, Reply, Setting};
use sower_rules::Game;
use sower_search::{Control, Searcher};
use sower_tablebase::Folder;
pub use text::board;

/// How long `quit` lets the work that was asked for go on.
pub const QUIT_GRACE: Duration = Duration::from_millis(1600);

/// Why a command was refused. It prints for the user to read.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What a session needs from the program that runs it.
pub trait Driver {
    /// Delivers one line of output.
    fn send(&self, line: &dyn Display);

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// A `go` has been accepted, and its search is about to start.
    fn begin_search(&self) {}
}

/// A command that was not carried out.
pub struct RefusedCommand {
    pub cause: Failure,
    is_go: bool,
}

impl RefusedCommand {
    /// Sends the error. A host waits for the `bestmove` of every `go`, so a refused one gets that too.
    pub fn send(&self, driver: &dyn Driver) {
        driver.send(&Reply::Error(self.cause.to_string()));
        if self.is_go {
            driver.send(&Reply::BestMove(None));
        }
    }
}

pub struct Session {
    options: Options,
    host_game: HostGame,
    searcher: Searcher,
    tables: Option<Folder>,
    is_debugging: bool,
}

impl Session {
    /// Endgame tables are kept in the folder `tables`, or else only in memory.
    pub fn new(options: Options, tables: Option<Folder>) -> Result<Self, Failure> {
        let mut searcher = Searcher::new(options.hash)?;
        searcher.set_seed(options.seed);
        searcher.set_table_cache(tables.clone(), options.table_bytes());
        Ok(Self { options, host_game: HostGame::new(&options), searcher, tables, is_debugging: false })
    }

    pub const fn game(&self) -> &Game {
        self.host_game.game()
    }

    pub const fn options(&self) -> &Options {
        &self.options
    }

    /// Carries out a line of the protocol. A `go` gives a decision, which is for [`Session::announce`].
    pub fn obey(
        &mut self,
        queued: QueuedCommand,
        control: &Control,
        driver: &dyn Driver,
    ) -> Result<Option<Decision>, RefusedCommand> {
        match queued.command {
            Ok(command) => {
                let is_go = matches!(command, Command::Go(_));
                self.execute(command, control, driver).map_err(|cause| RefusedCommand { cause, is_go })
            }
            Err(BadLine { cause, is_go, is_position }) => {
                if is_position {
                    self.host_game.refuse_unreadable();
                }
                Err(RefusedCommand { cause, is_go })
            }
        }
    }

    /// As [`Session::obey`], for a caller that has no line to read and no host to answer.
    pub fn execute(
        &mut self,
        command: Command,
        control: &Control,
        driver: &dyn Driver,
    ) -> Result<Option<Decision>, Failure> {
        match command {
            Command::Go(limits) => return self.go(&limits, control, driver).map(Some),
            Command::Perft(depth) => {
                self.perft(depth, control, driver);
                self.host_game.mark_used();
            }
            Command::Hello(dialect) => self.introduce(dialect, driver),
            Command::IsReady => driver.send(&Reply::ReadyOk),
            Command::NewGame => {
                self.host_game = HostGame::new(&self.options);
                self.searcher.forget();
            }
            Command::SetOption(setting) => self.set_option(setting)?,
            Command::Position { fen, moves } => self.host_game.set(fen, moves, &self.options)?,
            Command::Moves(moves) => self.host_game.play(&moves)?,
            Command::Undo => self.host_game.undo()?,
            Command::Query(query) => {
                driver.send(&Reply::Response(query::answer(query, self.game(), self.options.notation)?));
                self.host_game.mark_used();
            }
            Command::Show => {
                for line in board(self.game().position()) {
                    driver.send(&line);
                }
                self.host_game.mark_used();
            }
            Command::Help => text::help(&self.options).for_each(|line| driver.send(&line)),
            Command::Debug(on) => self.is_debugging = on,
            // The queue acts on these.
            Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(None)
    }

    fn introduce(&self, dialect: Dialect, driver: &dyn Driver) {
        driver.send(&Reply::IdName(format!("Sower {}", env!("CARGO_PKG_VERSION"))));
        driver.send(&Reply::IdAuthor(env!("CARGO_PKG_AUTHORS").to_owned()));
        for (spec, current) in OPTIONS.iter().zip(self.options.settings()) {
            driver.send(&Reply::Option(spec.declaration(current)));
        }
        driver.send(&Reply::HelloOk(dialect));
    }

    fn set_option(&mut self, setting: Setting) -> Result<(), Failure> {
        match setting {
            Setting::Hash(mebibytes) if mebibytes != self.options.hash => self.searcher.set_hash(mebibytes)?,
            Setting::Seed(seed) => self.searcher.set_seed(seed),
            _ => {}
        }
        let before = self.options;
        self.options.set(setting);
        if before.tablecache != self.options.tablecache {
            self.searcher.set_table_cache(self.tables.clone(), self.options.table_bytes());
        }
        if before.changes_game(&self.options) {
            self.searcher.forget();
            self.host_game.follow(&before, &self.options)?;
        }
        Ok(())
    }
}
