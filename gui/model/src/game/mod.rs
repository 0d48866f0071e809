//! A game with all that goes with it: what an undo restores, the autosave keeps, and a new game sets aside.

pub(crate) mod clocks;
pub(crate) mod games;
pub(crate) mod history;
pub(crate) mod players;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use sower_record::{Origin, Player, Record, TimeControl};
use sower_rules::{BoardSize, Capture, Game, Position, Rules, Side, Variant, starts};
use sower_text::{Phrase, Translate, phrase, tr, trc};

use crate::model::game::history::History;
use crate::model::game::players::{Players, USUAL_THINKING_TIME};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Starter {
    #[default]
    South,
    North,
    CoinToss,
}

impl Starter {
    pub(crate) const ALL: [Self; 3] = [Self::South, Self::North, Self::CoinToss];

    pub(crate) fn label(self) -> String {
        match self {
            Self::South => Side::South.translated(),
            Self::North => Side::North.translated(),
            Self::CoinToss => tr!("Coin toss"),
        }
    }
}

/// How the stones lie at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deal {
    #[default]
    Usual,
    Random,
    /// At random, from the deals that are proven draws.
    Fair,
}

impl Deal {
    pub(crate) const ALL: [Self; 3] = [Self::Usual, Self::Random, Self::Fair];

    pub(crate) fn label(self) -> String {
        match self {
            Self::Usual => trc!("a start", "Usual"),
            Self::Random => trc!("a start", "Random"),
            Self::Fair => trc!("a start", "Fair"),
        }
    }
}

/// How a new game begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameSetup {
    pub rules: Rules,
    pub size: BoardSize,
    pub starter: Starter,
    pub deal: Deal,
    pub time_control: Option<TimeControl>,
}

impl GameSetup {
    /// Whether a fair start is wanted, and none is known for this board. The game then has the usual one.
    pub(crate) fn lacks_fair_start(self) -> bool {
        self.deal == Deal::Fair && starts::all_fair(self.rules, self.size, Side::South).next().is_none()
    }
}

/// A game as people know it.
pub(crate) struct Preset {
    pub name: Phrase,
    pub who_plays_it: Phrase,
    rules: Rules,
    stones: usize,
    starter: Starter,
}

pub(crate) const PRESETS: [Preset; 4] = [
    Preset {
        name: phrase!("Mancala (Kalah)"),
        who_plays_it: phrase!("As in most boxed sets, in Owarix, and in GamePigeon’s Capture mode"),
        rules: Variant::Kalah.rules(),
        stones: 4,
        starter: Starter::South,
    },
    Preset {
        name: phrase!("Three stones"),
        who_plays_it: phrase!("A shorter game, as Mankala plays it"),
        rules: Rules::kalah(Capture::Opposite),
        stones: 3,
        starter: Starter::CoinToss,
    },
    Preset {
        name: phrase!("Avalanche"),
        who_plays_it: phrase!("Sow on from the last pit, as many families do, and GamePigeon’s Avalanche mode"),
        rules: Variant::Avalanche.rules(),
        stones: 4,
        starter: Starter::South,
    },
    Preset {
        name: phrase!("Oware"),
        who_plays_it: phrase!("Abapa, the tournament game of West Africa and the Caribbean, as Aualé plays it"),
        rules: Variant::Oware.rules(),
        stones: 4,
        starter: Starter::South,
    },
];

impl Preset {
    pub(crate) fn setup(&self) -> GameSetup {
        let size = BoardSize::new(6, self.stones).unwrap_or_default();
        GameSetup { rules: self.rules, size, starter: self.starter, ..GameSetup::default() }
    }

    /// Which of [`PRESETS`] is `setup`, or else the first of the same variant.
    pub(crate) fn nearest(setup: GameSetup) -> usize {
        let same =
            PRESETS.iter().position(|preset| (preset.rules, preset.stones) == (setup.rules, setup.size.stones()));
        same.or_else(|| PRESETS.iter().position(|preset| preset.rules.variant == setup.rules.variant)).unwrap_or(0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameState {
    /// It stays the same however the game is changed.
    pub id: u64,
    pub history: History,
    pub setup: GameSetup,
    pub players: Players,
    /// For a position or a record that was only opened, what the player had been playing.
    pub own_game: Option<OwnGame>,
    /// It follows a game on a phone, in which the player is South.
    pub is_phone: bool,
    /// The file that it was opened from, or last saved to.
    pub document: Option<Document>,
    /// The day of its first move in the window, as in `2026.03.14`.
    pub date: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Document {
    pub path: PathBuf,
    /// The game's place, if the file has several.
    pub origin: Option<Origin>,
    pub has_changes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OwnGame {
    pub setup: GameSetup,
    pub is_two_player: bool,
}

impl GameState {
    pub(crate) fn fresh(setup: GameSetup, players: Players, random: &mut fastrand::Rng) -> Self {
        let first = match setup.starter {
            Starter::South => Side::South,
            Starter::North => Side::North,
            Starter::CoinToss => Side::BOTH[usize::from(random.bool())],
        };
        let (rules, size) = (setup.rules, setup.size);
        let dealt = match setup.deal {
            Deal::Usual => None,
            Deal::Random => Some(starts::random(rules, size, first, random)),
            Deal::Fair => starts::fair(rules, size, first, random),
        };
        let mut record = Record::new(Game::new(dealt.unwrap_or_else(|| Position::start(rules, size, first))));
        record.set_time_control(setup.time_control);
        Self { id: random.u32(..).into(), history: History::new(record), setup, players, ..Self::default() }
    }

    /// A game against our computer is taken up again. In any other record, nobody moves unasked.
    pub(crate) fn opened(mut record: Record, previous: &Self, random: &mut fastrand::Rng) -> Self {
        let (own_setup, mut players) = previous.next_game();
        let mut own_game = Some(OwnGame { setup: own_setup, is_two_player: players.is_two_player });
        players.set_humans([true; 2]);
        for side in Side::BOTH {
            let player = |side| record.player(side).map(|name| Player::parse(name, USUAL_THINKING_TIME));
            if let (Some(Player::Engine(Player::SOWER, level)), Some(Player::Human)) =
                (player(side), player(side.opponent()))
            {
                players = Players { computer: side, ..Players::default() };
                players.set_level(level);
                own_game = None;
                record.set_player(side, "");
                record.set_player(side.opponent(), "");
            }
        }
        let start = record.game().start();
        let size = BoardSize::new(start.width(), usize::from(start.total_stones()) / (2 * start.width()));
        let size = size.or(BoardSize::new(start.width(), previous.setup.size.stones())).unwrap_or_default();
        let setup = GameSetup {
            rules: start.rules(),
            size,
            deal: Deal::Usual,
            time_control: record.time_control(),
            ..previous.setup
        };
        Self { id: random.u32(..).into(), history: History::new(record), setup, players, own_game, ..Self::default() }
    }

    /// Whether `side` is the one person at the board.
    pub(crate) fn is_you(&self, side: Side) -> bool {
        if self.is_phone { side == Side::South } else { self.players.is_one_player() && self.players.is_human(side) }
    }

    /// Its record has changed `today`.
    pub(crate) fn note_change(&mut self, today: Option<&str>) {
        self.document.iter_mut().for_each(|document| document.has_changes = true);
        if self.date.is_none() && self.own_game.is_none() {
            self.date = today.map(str::to_owned);
        }
    }

    /// What New Game starts: the player's own game, and not the like of one that they only looked at.
    pub(crate) fn next_game(&self) -> (GameSetup, Players) {
        let Some(own) = self.own_game else { return (self.setup, self.players.clone()) };
        (own.setup, Players { is_two_player: self.players.is_two_player && own.is_two_player, ..self.players.clone() })
    }

    /// Whether the game began from a position of its own, and not as N would begin it.
    pub(crate) fn is_set_up(&self) -> bool {
        let start = self.history.game().start();
        self.setup.deal == Deal::Usual && *start != Position::start(self.setup.rules, self.setup.size, start.side())
    }

    pub(crate) fn is_worth_keeping(&self) -> bool {
        let record = self.history.record();
        let has_words = record.comment(0).is_some() || record.tags().any(|(name, _)| name != "TimeControl");
        self.is_set_up() || record.sowings() > 0 || has_words
    }

    /// Whether `other` is the same game, with nothing in it that this lacks.
    pub(crate) fn includes(&self, other: &Self) -> bool {
        self.id == other.id && self.history.record().tree().includes(other.history.record().tree())
    }
}
