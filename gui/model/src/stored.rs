//! The stored forms of the model's types. These are a promise to users, so the model's own are free to change.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sower_catalogue::{Kept, PHONE_TAG};
use sower_protocol::Level;
use sower_record::{Record, TimeControl};
use sower_rules::{BoardSize, Capture, Ending, HouseRules, Leftovers, Move, Pit, Rules, Side, Variant};
use sower_text::tr;

use crate::Session;
use crate::game::{Deal, GameSetup, GameState, OwnGame, Series, Source, Starter};
use sower_live::{EngineChoice, LiveGame, MAX_THINKING_TIME, Players, Seat, Timing};

/// What a window or the page comes back to.
#[derive(Serialize, Deserialize)]
pub struct StoredSession {
    game: StoredGame,
    previous: Option<StoredGame>,
    /// Each is the id of a game, and a record of the moves that were deleted from it.
    deleted_lines: Vec<(u64, String)>,
}

impl From<&Session> for StoredSession {
    fn from(session: &Session) -> Self {
        let deleted_lines = session.deleted_lines.iter().map(|(id, line)| (*id, line.to_string())).collect();
        Self { game: (&session.current).into(), previous: session.previous.as_ref().map(Into::into), deleted_lines }
    }
}

impl TryFrom<StoredSession> for Session {
    type Error = String;

    fn try_from(StoredSession { game, previous, deleted_lines }: StoredSession) -> Result<Self, String> {
        let line = |(id, text): (u64, String)| text.parse::<Record>().map(|line| (id, Arc::new(line)));
        Ok(Self {
            current: game.try_into()?,
            previous: previous.map(GameState::try_from).transpose()?,
            deleted_lines: deleted_lines
                .into_iter()
                .map(line)
                .collect::<Result<_, _>>()
                .map_err(|cause| cause.to_string())?,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredGame {
    id: u64,
    /// As in a `.kgn` or `.ogn` file.
    record: String,
    /// The pits of the line that the cursor is on, with 0 for a swap, unless that is the game itself.
    line: Option<Vec<usize>>,
    cursor: usize,
    #[serde(default)]
    intent: Intent,
    /// What the side to move has used of its clock, if the clocks have started.
    spent_ms: Option<u64>,
    #[serde(rename = "terms")]
    setup: StoredSetup,
    players: StoredPlayers,
    #[serde(default)]
    own_game: Option<StoredOwnGame>,
    #[serde(default)]
    phone: bool,
    #[serde(default)]
    opened: bool,
    kept: Option<Kept>,
    source: Option<Source>,
    #[serde(default)]
    series: Series,
}

/// How the cursor came to be where it is, which decides what a move there does.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Intent {
    #[default]
    Browsing,
    TakenBack,
    PlayingOn,
}

#[derive(Serialize, Deserialize)]
struct StoredOwnGame {
    terms: StoredSetup,
    two_players: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSetup {
    variant: String,
    capture: String,
    pits: usize,
    stones: usize,
    starter: Starter,
    leftovers: Option<String>,
    ending: Option<String>,
    #[serde(default)]
    pie: bool,
    #[serde(default)]
    deal: Deal,
    /// As in a record.
    time_control: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPlayers {
    south: StoredSeat,
    north: StoredSeat,
    computer_is_south: bool,
    two_players: bool,
    autoplay: bool,
    #[serde(default)]
    names: [String; 2],
}

#[derive(Serialize, Deserialize)]
struct StoredSeat {
    /// `None` for our own.
    engine: Option<String>,
    level: StoredLevel,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredLevel {
    Beginner,
    Iq(u32),
    MaximumMs(u64),
}

impl From<&GameState> for StoredGame {
    fn from(state: &GameState) -> Self {
        let (live, cursor) = (state.live(), state.cursor());
        let pits = Some(cursor.line().moves()).filter(|&pits| pits != live.record().game().moves());
        let looking = if cursor.is_playing_on() { Intent::PlayingOn } else { Intent::Browsing };
        Self {
            id: state.id,
            line: pits.map(|pits| pits.iter().map(|played| played.number()).collect()),
            intent: if live.is_taken_back() { Intent::TakenBack } else { looking },
            spent_ms: if let Timing::Running(spent) = live.timing { Some(spent.as_millis() as u64) } else { None },
            record: live.record().to_string(),
            cursor: cursor.ply(),
            setup: state.setup.into(),
            players: state.players().into(),
            phone: state.is_phone,
            opened: state.is_opened,
            kept: state.kept.clone(),
            source: state.source.clone(),
            series: state.series,
            own_game: state
                .own_game
                .map(|own| StoredOwnGame { terms: own.setup.into(), two_players: own.is_two_player }),
        }
    }
}

impl TryFrom<StoredGame> for GameState {
    type Error = String;

    fn try_from(stored: StoredGame) -> Result<Self, String> {
        let mut live =
            LiveGame::new(stored.record.parse::<Record>().map_err(|cause| cause.to_string())?, stored.players.into());
        if let Some(spent) = stored.spent_ms.filter(|_| live.record().time_control().is_some()) {
            live.timing = Timing::Running(Duration::from_millis(spent));
        }
        let mut state = Self::new(stored.id, live, stored.setup.try_into()?);
        state.is_opened = stored.opened;
        let played = |number| Pit::from_number(number).map_or(Move::Swap, Move::Sow);
        let pits = stored.line.map(|pits| pits.into_iter().map(played).collect::<Vec<_>>());
        if let Some(end) = pits.and_then(|pits| state.record().tree().find(&pits)) {
            state.select(end);
        }
        state.go_to(stored.cursor);
        match stored.intent {
            Intent::Browsing => {}
            Intent::TakenBack => state.take_back_to_cursor(),
            Intent::PlayingOn => state.play_on().map_err(|cause| cause.to_string())?,
        }
        if let Some(own) = stored.own_game {
            state.own_game = Some(OwnGame { setup: own.terms.try_into()?, is_two_player: own.two_players });
        }
        (state.is_phone, state.kept, state.source, state.series) =
            (stored.phone, stored.kept, stored.source, stored.series);
        state.wait_if_only_viewed();
        Ok(state)
    }
}

/// Formats 1 and 2 kept a game's date, its players and whether it was on a phone beside its record. This writes them in.
/// It says whether the game is more than a new one in which nothing has happened.
pub fn complete_record(state: &mut GameState, date: Option<&str>, name_of: impl Fn(&EngineChoice) -> String) -> bool {
    let has_words = state.record().comment(0).is_some() || state.record().tags().any(|(name, _)| name != "TimeControl");
    let is_a_game = state.is_set_up() || state.is_phone || state.record().sowings() > 0 || has_words;
    let players = Side::BOTH.map(|side| (side.to_string(), state.players().signature(side, &name_of)));
    let players =
        players.iter().filter(|_| state.own_game.is_none()).map(|(side, player)| (side.as_str(), player.as_str()));
    let tags: Vec<_> =
        players.chain(date.map(|date| ("Date", date))).chain(state.is_phone.then_some(PHONE_TAG)).collect();
    // It fails only in a record that is as long as one can be, which is then whole without them.
    let _ = state.live_mut().edit(|record| {
        for (name, value) in tags {
            if record.tag(name).is_none() {
                record.set_tag(name, value);
            }
        }
    });
    is_a_game
}

impl From<GameSetup> for StoredSetup {
    fn from(GameSetup { rules, size, starter, deal, time_control }: GameSetup) -> Self {
        let HouseRules { capture, leftovers, ending, pie } = rules.house();
        Self {
            variant: rules.variant.to_string(),
            capture: capture.to_string(),
            pits: size.pits(),
            stones: size.stones(),
            starter,
            leftovers: Some(leftovers.to_string()),
            ending: Some(ending.to_string()),
            pie,
            deal,
            time_control: time_control.map(|control| control.to_string()),
        }
    }
}

impl TryFrom<StoredSetup> for GameSetup {
    type Error = String;

    fn try_from(stored: StoredSetup) -> Result<Self, String> {
        let name = stored.variant;
        let variant = Variant::from_name(&name).ok_or_else(|| tr!("“{name}” is not a variant", name))?;
        let name = stored.capture;
        let capture = Capture::from_name(&name).ok_or_else(|| tr!("“{name}” is not a capture rule", name))?;
        let name = stored.leftovers.unwrap_or_else(|| Leftovers::default().to_string());
        let leftovers = Leftovers::from_name(&name).ok_or_else(|| tr!("“{name}” is not a rule for leftovers", name))?;
        let name = stored.ending.unwrap_or_else(|| Ending::default().to_string());
        let ending = Ending::from_name(&name).ok_or_else(|| tr!("“{name}” is not an ending", name))?;
        let house = HouseRules { capture, leftovers, ending, pie: stored.pie };
        let size = BoardSize::new(stored.pits, stored.stones).map_err(|cause| cause.to_string())?;
        let time_control = stored.time_control.as_deref().and_then(TimeControl::parse);
        Ok(Self { rules: Rules::new(variant, house), size, starter: stored.starter, deal: stored.deal, time_control })
    }
}

impl From<&Players> for StoredPlayers {
    fn from(players: &Players) -> Self {
        let [south, north] = players.seats.clone().map(|Seat { engine, level }| StoredSeat {
            engine: match engine {
                EngineChoice::Own => None,
                EngineChoice::Outside(command) => Some(command),
            },
            level: match level {
                Level::Beginner => StoredLevel::Beginner,
                Level::Iq(iq) => StoredLevel::Iq(iq),
                Level::Maximum(time) => StoredLevel::MaximumMs(time.as_millis() as u64),
            },
        });
        let computer_is_south = players.computer == Side::South;
        let (two_players, autoplay, names) = (players.is_two_player, players.is_autoplay, players.names.clone());
        Self { south, north, computer_is_south, two_players, autoplay, names }
    }
}

impl From<StoredPlayers> for Players {
    fn from(stored: StoredPlayers) -> Self {
        let seats = [stored.south, stored.north].map(|StoredSeat { engine, level }| Seat {
            engine: engine.map_or(EngineChoice::Own, EngineChoice::Outside),
            level: match level {
                StoredLevel::Beginner => Level::Beginner,
                StoredLevel::Iq(iq) => Level::Iq(iq.clamp(1, Level::MAX_IQ)),
                StoredLevel::MaximumMs(time) => Level::Maximum(Duration::from_millis(time).min(MAX_THINKING_TIME)),
            },
        });
        let computer = if stored.computer_is_south { Side::South } else { Side::North };
        Self { seats, computer, is_two_player: stored.two_players, is_autoplay: stored.autoplay, names: stored.names }
    }
}
