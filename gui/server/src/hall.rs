//! The rooms of the games that are in use. Each is a task of its own, so not even a panic in one harms another.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sower_record::GameId;
use sower_remote::Refusal;
use tokio::sync::{mpsc, oneshot};

use crate::database::Database;
use crate::room::{Call, Room, Visit};
use crate::table::{Table, Token};

pub(crate) struct Hall {
    database: Arc<Database>,
    /// A guest waits for each answer before its next call, so no queue grows beyond the number of guests.
    rooms: Mutex<HashMap<GameId, mpsc::UnboundedSender<Call>>>,
}

impl Hall {
    pub(crate) fn new(database: Database) -> Arc<Self> {
        Arc::new(Self { database: Arc::new(database), rooms: Mutex::default() })
    }

    pub(crate) fn games_in_use(&self) -> usize {
        self.rooms().len()
    }

    /// If there is no such game, `proposal` becomes it.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        id: GameId,
        who: Token,
        proposal: Option<Table>,
    ) -> Result<Visit, Refusal> {
        let (reply, answer) = oneshot::channel();
        {
            let mut rooms = self.rooms();
            let door = rooms.get(&id).filter(|door| !door.is_closed()).cloned().unwrap_or_else(|| {
                let (door, calls) = mpsc::unbounded_channel();
                tokio::spawn(Arc::clone(self).keep_room(id, calls));
                rooms.insert(id, door.clone());
                door
            });
            let _ = door.send(Call::Enter { who, proposal: proposal.map(Box::new), door: door.clone(), reply });
        }
        answer.await.unwrap_or(Err(Refusal::Unsaved))
    }

    async fn keep_room(self: Arc<Self>, id: GameId, mut calls: mpsc::UnboundedReceiver<Call>) {
        let mut room: Option<Room> = None;
        loop {
            match &mut room {
                Some(room) => room.serve_next(&mut calls).await,
                None => room = Box::pin(self.open_room(id, calls.recv().await)).await,
            }
            if room.as_ref().is_none_or(Room::is_idle) {
                // Guests enter under this lock, so none can call a room that has closed.
                let mut rooms = self.rooms();
                if calls.is_empty() {
                    rooms.remove(&id);
                    return;
                }
            }
        }
    }

    async fn open_room(&self, id: GameId, first: Option<Call>) -> Option<Room> {
        let Some(Call::Enter { who, proposal, door, reply }) = first else { return None };
        let table = async {
            if let Some(known) = self.database.read(id).await? {
                return Ok(known);
            }
            let table = *proposal.ok_or(Refusal::NoSuchGame)?;
            self.database.write(None, Some(&table)).await?;
            log::info!("a game has been created");
            Ok(table)
        };
        let mut room = table.await.map(|table| Room::new(table, Arc::clone(&self.database)));
        let _ = reply.send(room.as_mut().map_err(|refusal| *refusal).and_then(|room| room.admit(who, door)));
        room.ok()
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<GameId, mpsc::UnboundedSender<Call>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
