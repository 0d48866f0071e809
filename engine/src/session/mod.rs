//! The protocol session. One thread reads and parses; this one carries out the commands, in order.

mod go;
mod inbox;
mod output;
mod perft;
mod reader;
mod terminal;
mod text;

use std::sync::Arc;
use std::thread;

pub(crate) use go::nodes_per_second;
use inbox::{Inbox, Job, Task};
use output::send;
use sower_protocol::{Command, Dialect, Fen, OPTIONS, Options, Query, Reply, Setting, play_all};
use sower_rules::{Game, Outcome, Side};
use sower_search::Searcher;
use sower_solver::Folder;
use terminal::Terminal;

use crate::Failure;

/// Serves standard input until it ends. With `strict`, the first bad command is the failure.
pub(crate) fn run(options: Options, strict: bool) -> Result<(), Failure> {
    let mut session = Session::new(options)?;
    let inbox = Arc::clone(&session.inbox);
    thread::Builder::new().spawn(move || reader::read_commands(&inbox))?;
    session.terminal.greet();
    loop {
        session.terminal.show_if_changed(session.game.position());
        let Some(Job { line, task }) = session.inbox.take() else { return Ok(()) };
        match session.carry_out(task) {
            Ok(()) => {}
            Err(cause) if strict => return Err(format!("line {line}: {cause}").into()),
            Err(cause) => send(Reply::Error(cause.to_string())),
        }
    }
}

struct Session {
    options: Options,
    game: Game,
    searcher: Searcher,
    is_debugging: bool,
    inbox: Arc<Inbox>,
    terminal: Terminal,
}

impl Session {
    fn new(options: Options) -> Result<Self, Failure> {
        let mut searcher = Searcher::new(options.hash)?;
        searcher.set_seed(options.seed);
        searcher.set_table_cache(Folder::usual(), options.table_bytes());
        let game = Game::new(options.start());
        Ok(Self { options, game, searcher, is_debugging: false, inbox: Arc::default(), terminal: Terminal::detect() })
    }

    /// A task that fails has changed nothing.
    fn carry_out(&mut self, task: Task) -> Result<(), Failure> {
        match task {
            Task::Quick(command) => self.obey(command),
            Task::Go(limits, control) => self.go(&limits, &control),
            Task::Perft(depth, control) => {
                self.perft(depth, &control);
                Ok(())
            }
            Task::Refuse(cause) => Err(cause),
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Failure> {
        match command {
            Command::Hello(dialect) => self.introduce(dialect),
            Command::IsReady => send(Reply::ReadyOk),
            Command::NewGame => self.new_game(),
            Command::SetOption(setting) => self.set_option(setting)?,
            Command::Position { fen, moves } => self.game = self.options.game(fen.as_ref(), &moves)?,
            Command::Moves(moves) => play_all(&mut self.game, &moves)?,
            Command::Undo => drop(self.game.undo().ok_or("there is no move to take back")?),
            Command::Query(query) => send(Reply::Response(self.answer(query))),
            Command::Show => text::board(self.game.position()).iter().for_each(send),
            Command::Help => text::help(&self.options).for_each(send),
            Command::Debug(on) => self.is_debugging = on,
            // The reader acts on these, or makes them tasks of another kind.
            Command::Go(_) | Command::Perft(_) | Command::Stop | Command::PonderHit | Command::Quit => {}
        }
        Ok(())
    }

    fn introduce(&self, dialect: Dialect) {
        send(Reply::IdName(format!("Sower {}", env!("CARGO_PKG_VERSION"))));
        send(Reply::IdAuthor(env!("CARGO_PKG_AUTHORS").to_owned()));
        for (spec, current) in OPTIONS.iter().zip(self.options.settings()) {
            send(Reply::Option(spec.declaration(current)));
        }
        send(Reply::HelloOk(dialect));
    }

    fn new_game(&mut self) {
        self.game = Game::new(self.options.start());
        self.searcher.forget();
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
            self.searcher.set_table_cache(Folder::usual(), self.options.table_bytes());
        }
        if before.changes_game(&self.options) {
            self.new_game();
        }
        Ok(())
    }

    fn answer(&self, query: Query) -> String {
        let position = self.game.position();
        match query {
            Query::Position => Fen::from(position).to_string(),
            Query::Moves if position.is_over() => "none".to_owned(),
            Query::Moves => {
                let written = |pit| self.options.notation.write(position, pit).to_string();
                position.legal_moves().iter().map(written).collect::<Vec<_>>().join(" ")
            }
            Query::P1Turn => (position.side() == Side::South).to_string(),
            Query::GameOver => position.is_over().to_string(),
            Query::Result => match position.outcome() {
                Some(Outcome::Win(Side::South)) => "p1win",
                Some(Outcome::Win(Side::North)) => "p2win",
                Some(Outcome::Draw) => "draw",
                None => "none",
            }
            .to_owned(),
        }
    }
}
