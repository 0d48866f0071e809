//! The games in SQLite. One thread does all the writing, and commits together whatever has come while it last waited
//! for the disk, so a thousand moves cost little more than one.

use std::error::Error;
use std::num::NonZeroU32;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rusqlite::{Connection, OptionalExtension, params};
use sower_record::GameId;
use sower_remote::Refusal;
use tokio::sync::oneshot;

use crate::table::{Table, Token};

/// "Sowr". It tells our file from any other of SQLite's.
const APPLICATION_ID: i32 = 0x536F_7772;
const VERSION: i32 = 1;
const SCHEMA: &str = "
    CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        changed INTEGER NOT NULL, -- In seconds since 1970
        south BLOB NOT NULL,      -- A hash of each player's secret
        north BLOB,
        step INTEGER NOT NULL,
        offer TEXT NOT NULL,      -- As in a message
        rematch INTEGER,
        record TEXT NOT NULL
    ) STRICT;
    CREATE INDEX games_by_age ON games (changed);";
const BETWEEN_PRUNINGS: Duration = Duration::from_secs(60 * 60);

type Failure = Box<dyn Error>;
pub(crate) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

struct Row {
    id: i64,
    south: [u8; 16],
    north: Option<[u8; 16]>,
    step: u32,
    offer: String,
    rematch: Option<i64>,
    record: String,
}

impl Row {
    fn of(table: &Table) -> Self {
        Self {
            id: table.id.number() as i64,
            south: table.south.0,
            north: table.north.map(|token| token.0),
            step: table.step,
            offer: serde_json::json!(table.offer).to_string(),
            rematch: table.rematch.map(|id| id.number() as i64),
            record: table.game.record.clone(),
        }
    }

    fn table(self) -> Result<Table, Failure> {
        let table =
            Table::new(GameId::new(self.id as u64), self.record.parse()?, Token(self.south), self.north.map(Token));
        let rematch = self.rematch.map(|id| GameId::new(id as u64));
        Ok(Table { step: self.step, offer: serde_json::from_str(&self.offer)?, rematch, ..table })
    }
}

enum Job {
    Read(GameId, Reply<Option<Row>>),
    Write(Box<Write>),
}

struct Write {
    changed: Option<Row>,
    new: Option<Row>,
    reply: Reply<()>,
}

pub(crate) struct Database(Sender<Job>);

impl Database {
    pub(crate) fn open(path: &Path, max_games: u32, keep_days: NonZeroU32) -> Result<Self, Failure> {
        // An absolute path can't be one of the names that mean a database in memory.
        let connection = Connection::open(std::path::absolute(path)?)?;
        connection.busy_timeout(Duration::from_secs(1))?;
        // The lock keeps a second server out, and spares the shared memory that a full disk has no room for.
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL")?;
        let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
        match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
            (APPLICATION_ID, VERSION) => {}
            (APPLICATION_ID, _) => return Err("it is from a later version of Sower".into()),
            (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => connection.execute_batch(&format!(
                "BEGIN; {SCHEMA} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT"
            ))?,
            _ => return Err("it is another program's database".into()),
        }
        connection.execute_batch("PRAGMA journal_mode = WAL")?;
        let games = number("SELECT count(*) FROM games")? as u32;
        let (writer, (jobs, inbox)) =
            (Writer { connection, games, max_games, keep_days, is_failing: false }, mpsc::channel());
        thread::Builder::new().spawn(move || writer.serve(&inbox))?;
        Ok(Self(jobs))
    }

    pub(crate) async fn read(&self, id: GameId) -> Result<Option<Table>, Refusal> {
        let table = self.ask(|reply| Job::Read(id, reply)).await?.map(Row::table).transpose();
        table.map_err(|cause| {
            log::error!("game {id} is damaged: {cause}");
            Refusal::NoSuchGame
        })
    }

    /// When this returns, both tables are on the disk, or else neither counts.
    pub(crate) async fn write(&self, changed: Option<&Table>, new: Option<&Table>) -> Result<(), Refusal> {
        let (changed, new) = (changed.map(Row::of), new.map(Row::of));
        self.ask(|reply| Job::Write(Box::new(Write { changed, new, reply }))).await
    }

    async fn ask<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(job(reply));
        answer.await.unwrap_or(Err(Refusal::Unsaved))
    }
}

struct Writer {
    connection: Connection,
    games: u32,
    max_games: u32,
    keep_days: NonZeroU32,
    /// A disk that is full stays full, so only the first failure in a row is logged.
    is_failing: bool,
}

impl Writer {
    fn serve(mut self, inbox: &Receiver<Job>) {
        let mut next_pruning = Instant::now();
        loop {
            if Instant::now() >= next_pruning {
                self.prune();
                next_pruning = Instant::now() + BETWEEN_PRUNINGS;
            }
            let first = match inbox.recv_timeout(BETWEEN_PRUNINGS) {
                Err(RecvTimeoutError::Disconnected) => return,
                job => job.ok(),
            };
            let (mut writes, mut games) = (Vec::new(), self.games);
            for job in first.into_iter().chain(inbox.try_iter()) {
                match job {
                    Job::Read(id, reply) => drop(reply.send(self.read(id.number() as i64))),
                    Job::Write(write) if write.new.is_some() && games >= self.max_games => {
                        let _ = write.reply.send(Err(Refusal::Full));
                    }
                    // An id is short, so one that is meant to be new could be made to match another game's.
                    Job::Write(write)
                        if write.new.as_ref().is_some_and(|new| self.read(new.id).is_ok_and(|old| old.is_some())) =>
                    {
                        let _ = write.reply.send(Err(Refusal::NotNow));
                    }
                    Job::Write(write) => {
                        games += u32::from(write.new.is_some());
                        writes.push(*write);
                    }
                }
            }
            if !writes.is_empty() {
                let result = self.commit(&writes).inspect(|()| self.games = games);
                let result = self.noted(result);
                for write in writes {
                    let _ = write.reply.send(result);
                }
            }
        }
    }

    fn noted(&mut self, result: rusqlite::Result<()>) -> Result<(), Refusal> {
        match (std::mem::replace(&mut self.is_failing, result.is_err()), &result) {
            (false, Err(cause)) => log::error!("games can't be saved, so every move is refused: {cause}"),
            (true, Ok(())) => log::warn!("games are being saved again"),
            _ => {}
        }
        result.map_err(|_| Refusal::Unsaved)
    }

    fn read(&self, id: i64) -> Result<Option<Row>, Refusal> {
        let query = "SELECT south, north, step, offer, rematch, record FROM games WHERE id = ?";
        let row = |row: &rusqlite::Row| {
            let (south, north, step, offer, rematch, record) = row.try_into()?;
            Ok(Row { id, south, north, step, offer, rematch, record })
        };
        let found = self.connection.prepare_cached(query).and_then(|mut query| query.query_row([id], row).optional());
        found.inspect_err(|cause| log::error!("a game can't be read: {cause}")).map_err(|_| Refusal::Unsaved)
    }

    fn commit(&mut self, writes: &[Write]) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction()?;
        let mut replace = transaction.prepare_cached("REPLACE INTO games VALUES (?, unixepoch(), ?, ?, ?, ?, ?, ?)")?;
        for row in writes.iter().flat_map(|write| write.changed.iter().chain(&write.new)) {
            replace.execute(params![row.id, row.south, row.north, row.step, row.offer, row.rematch, row.record])?;
        }
        drop(replace);
        transaction.commit()
    }

    fn prune(&mut self) {
        let statement = "DELETE FROM games WHERE changed < unixepoch() - ? * 24 * 60 * 60";
        match self.connection.execute(statement, [self.keep_days.get()]) {
            Ok(removed) => self.games = self.games.saturating_sub(removed as u32),
            Err(cause) => log::error!("old games can't be removed: {cause}"),
        }
    }
}
