//! Moves the games of an autosave of format 1 or 2 into the library.
//!
//! It may be killed at any point and run again: a game's name follows from what the old file says, writing the same text
//! twice does nothing, and the old file is replaced only at the end.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::Deserialize;
use sower_catalogue::{Change, GameName, Kept, Links, Origin, Relink, Revision, Shelf};
use sower_client::EngineCommand;
use sower_library::Library;
use sower_live::EngineChoice;
use sower_model::Session;
use sower_model::game::{GameState, Source};
use sower_model::stored::{StoredGame, complete_record};
use sower_record::Player;

pub(super) const NEWEST_FORMAT: u32 = 2;

#[derive(Deserialize)]
pub(super) struct OldSession {
    game: OldGame,
    /// The latest is last.
    set_aside: Vec<OldGame>,
}

#[derive(Deserialize)]
struct OldGame {
    #[serde(flatten)]
    game: StoredGame,
    date: Option<String>,
    file: Option<PathBuf>,
    /// In a file of several games, the index and the text that this one has there.
    place: Option<(usize, String)>,
    #[serde(default)]
    unsaved: bool,
}

/// Queues every game that can be read, even if another can't.
pub(super) fn migrate(old: OldSession, library: &mut Library) -> Result<Session, String> {
    let files = sower_library::record_files(&library.shelf(Shelf::Games)).into_iter().flatten();
    let read = |name: GameName| Some((library.read(&name).ok()?.0.latest()?, name));
    let mut known: HashMap<_, _> =
        files.filter_map(|file| read(GameName(file.file_name().into_string().ok()?))).collect();
    let mut games: Vec<_> =
        old.set_aside.into_iter().chain([old.game]).map(|old| keep(old, &mut known, library)).collect();
    let (current, previous) =
        (games.pop().transpose()?.unwrap_or_default(), games.into_iter().collect::<Result<Vec<_>, _>>()?.pop());
    Ok(Session {
        previous: previous.filter(|previous| previous.record() != current.record()),
        current,
        deleted_lines: Vec::new(),
    })
}

/// `known` has the name of each text that the library has, or is about to.
fn keep(old: OldGame, known: &mut HashMap<Revision, GameName>, library: &mut Library) -> Result<GameState, String> {
    let mut state = GameState::try_from(old.game)?;
    if !complete_record(&mut state, old.date.as_deref(), engine_name) {
        return Ok(state);
    }
    let (record, text) = (state.record(), state.record().to_string());
    let own_name = GameName::new(old.date.as_deref(), state.id, record.extension());
    // A game got a new id each time that it was opened, so only its text shows that it is the same.
    let was_opened = old.file.is_some() || state.own_game.is_some();
    let twin = known.get(&Revision::of(&text)).filter(|name| was_opened || name.id() == state.id);
    let mut kept = Kept::new(twin.unwrap_or(&own_name).clone(), None);
    known.insert(Revision::of(&text), kept.name().clone());
    library.queue(Change::Keep(kept.next(text)));

    if let Some(path) = old.file {
        // A file of one game was not stored. It still holds this game's original if it has nothing that this lacks.
        let only = sower_library::open(&path)
            .ok()
            .filter(|file| file.only().is_ok_and(|only| record.tree().includes(only.tree())));
        let original = old.place.map(|(_, text)| text).or_else(|| Some(only?.text_of(0).to_owned()));
        let origin = original.map(|text| Origin { text: Revision::of(&text), twins: 0 });
        if old.unsaved {
            let new = Links { copies: vec![(kept.name().clone(), origin)], removed: Vec::new() };
            library.queue(Change::Relink(Relink { path: path.clone(), gone: Links::default(), new }));
        }
        (state.source, state.is_opened) = (Some(Source { path: Some(path), origin }), true);
    }
    (state.id, state.kept) = (kept.name().id(), Some(kept));
    Ok(state)
}

fn engine_name(engine: &EngineChoice) -> String {
    match engine {
        EngineChoice::Own => Player::SOWER.to_owned(),
        EngineChoice::Outside(line) => {
            EngineCommand::parse(line).map_or_else(|_| line.clone(), |command| command.short_name())
        }
    }
}
