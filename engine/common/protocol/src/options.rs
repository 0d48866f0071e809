use sower_rules::{BoardError, BoardSize, Fen, Game, HouseRules, Position, Rules, Side, Variant};

use crate::{MoveListError, Notation, OPTIONS, Setting, WrittenMove, play_all};

/// A value for every option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub size: BoardSize,
    pub iq: u32,
    pub house: HouseRules,
    pub variant: Variant,
    pub notation: Notation,
    pub multipv: usize,
    pub seed: u64,
    pub randomness: u8,
    pub threads: usize,
    /// In MiB.
    pub hash: usize,
    /// In MB.
    pub tablecache: usize,
    pub ownbook: bool,
}

/// Why a position and its moves make no game under the rules in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Moves(#[from] MoveListError),
}

impl Options {
    /// A board size beyond the limits, which no parser gives, changes nothing.
    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Pits(pits) => self.size = BoardSize::new(pits, self.size.stones()).unwrap_or(self.size),
            Setting::Stones(stones) => self.size = BoardSize::new(self.size.pits(), stones).unwrap_or(self.size),
            Setting::Iq(iq) => self.iq = iq,
            Setting::Capture(capture) => self.house.capture = capture,
            Setting::Variant(variant) => self.variant = variant,
            Setting::Notation(notation) => self.notation = notation,
            Setting::MultiPv(count) => self.multipv = count,
            Setting::Seed(seed) => self.seed = seed,
            Setting::Randomness(percent) => self.randomness = percent,
            Setting::Threads(count) => self.threads = count,
            Setting::Hash(mib) => self.hash = mib,
            Setting::TableCache(megabytes) => self.tablecache = megabytes,
            Setting::OwnBook(on) => self.ownbook = on,
            Setting::Leftovers(leftovers) => self.house.leftovers = leftovers,
            Setting::Ending(ending) => self.house.ending = ending,
            Setting::Pie(on) => self.house.pie = on,
        }
    }

    /// The value of each option, in the order of [`OPTIONS`].
    pub fn settings(&self) -> [Setting; OPTIONS.len()] {
        [
            Setting::Pits(self.size.pits()),
            Setting::Stones(self.size.stones()),
            Setting::Iq(self.iq),
            Setting::Capture(self.house.capture),
            Setting::Variant(self.variant),
            Setting::Notation(self.notation),
            Setting::MultiPv(self.multipv),
            Setting::Seed(self.seed),
            Setting::Randomness(self.randomness),
            Setting::Threads(self.threads),
            Setting::Hash(self.hash),
            Setting::TableCache(self.tablecache),
            Setting::Leftovers(self.house.leftovers),
            Setting::Ending(self.house.ending),
            Setting::Pie(self.house.pie),
            Setting::OwnBook(self.ownbook),
        ]
    }

    pub const fn table_bytes(&self) -> u64 {
        self.tablecache as u64 * 1_000_000
    }

    pub const fn rules(&self) -> Rules {
        Rules::new(self.variant, self.house)
    }

    pub fn with_rules(self, rules: Rules) -> Self {
        Self { variant: rules.variant, house: rules.house(), ..self }
    }

    /// The position that `startpos` and `newgame` set up.
    pub fn start(&self) -> Position {
        Position::start(self.rules(), self.size, Side::South)
    }

    /// The game that a `position` command sets up.
    pub fn game(&self, fen: Option<&Fen>, moves: &[WrittenMove]) -> Result<Game, GameError> {
        let mut game = Game::new(fen.map_or_else(|| Ok(self.start()), |fen| fen.position(self.rules()))?);
        play_all(&mut game, moves)?;
        Ok(game)
    }

    /// Whether going from these options to `other` changes the board or the rules.
    pub fn changes_game(&self, other: &Self) -> bool {
        (self.size, self.variant, self.house) != (other.size, other.variant, other.house)
    }
}

impl Default for Options {
    fn default() -> Self {
        let mut options = Self {
            size: BoardSize::default(),
            iq: 0,
            house: HouseRules::default(),
            variant: Variant::default(),
            notation: Notation::default(),
            multipv: 0,
            seed: 0,
            randomness: 0,
            threads: 0,
            hash: 0,
            tablecache: 0,
            ownbook: false,
        };
        // The values above are only placeholders. The defaults are in the table.
        for spec in OPTIONS {
            options.set(spec.default);
        }
        options
    }
}
