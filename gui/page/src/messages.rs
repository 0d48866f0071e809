//! What passes between the page and its script, as JSON. `gui/web/src/messages.ts` has the same types.

use serde::{Deserialize, Serialize};
use sower_model::board::art::palette::Style;
use sower_model::board::geometry::Geometry;
use sower_model::board::scene::Scene;
use sower_model::board::shape::{Point, point};
use sower_model::progress::Day;
use sower_remote::Secret;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Input {
    Screen(Screen),
    /// The date as a record writes it, and the number of the day.
    Today(String, Day),
    Elapsed(u32),
    /// An engine's number, and the lines that it has printed.
    Lines(u32, Vec<String>),
    EngineEnded(u32),
    /// The page's whole address, with the game after its `#`.
    Link(String),
    /// A Sower server has answered at the page's own address.
    ServerFound,
    /// Each begins with the number of a WebSocket. The secret is this device's key.
    SocketOpened(u32, Secret),
    SocketText(u32, String),
    SocketClosed(u32),
    /// A game that an earlier release saved.
    EarlierGame(String),
    /// A file's name, its text unless that could not be had, and whether it is to be copied into My Games.
    File(String, Option<String>, bool),
    Pasted(Option<String>),
    /// The lines of the puzzles, unless their download has failed.
    Puzzles(Option<String>),
    /// Whether the last transaction was carried out.
    Stored(bool),
    Online,
    NewVersion,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Order {
    /// Send these lines to the engine with this number, which is started if it is new.
    Say(u32, Vec<String>),
    EndEngine(u32),
    /// Send [`Input::Elapsed`] with this number after so many milliseconds.
    Wait(u32, f64),
    /// The names of sounds, each with its time in seconds. They replace whatever is sounding.
    Sound(Vec<(&'static str, f64)>),
    Copy(String),
    /// Offer a link to the device's other programs.
    Share(String),
    /// Send [`Input::ServerFound`] if there is one.
    FindServer(()),
    /// A number for a WebSocket, and its URL. It takes the place of any other.
    OpenSocket(u32, String),
    SendOnSocket(String),
    CloseSocket(()),
    Paste(()),
    /// Whether the file is to be imported.
    ChooseFile(bool),
    /// A file's name, and its text.
    Download(String, String),
    FetchPuzzles(()),
    Transact(()),
    /// Ask the browser never to clear the storage.
    Persist(()),
    /// Focus the first element that this selector finds.
    Focus(&'static str),
    Update(()),
}

/// The board's room, in CSS pixels, and what the system asks of its look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "any of these can come with any other")]
pub(crate) struct Screen {
    pub width: f64,
    pub height: f64,
    pub pixel_ratio: f64,
    pub text_scale: f64,
    pub is_dark: bool,
    pub is_high_contrast: bool,
    pub allows_motion: bool,
    /// The screen is a phone's, where the players' names share one line under the board.
    pub is_small: bool,
    /// The browser can hand a link to other programs.
    pub can_share: bool,
}

impl Screen {
    pub(crate) fn room(&self) -> Point {
        point(self.width.max(1.0), self.height.max(1.0))
    }

    pub(crate) fn style(&self) -> Style {
        Style { is_dark: self.is_dark, is_high_contrast: self.is_high_contrast }
    }

    pub(crate) fn geometry(&self, scene: &Scene) -> Geometry {
        let mut wanted = scene.wanted(self.text_scale);
        // On a phone the two ways are near enough in size that each line of words would turn the board.
        if wanted.has_names && !wanted.orientation.is_upright() && self.height > self.width {
            wanted.orientation = wanted.orientation.turned();
        }
        wanted.has_names &= !self.is_small;
        Geometry::fit(wanted, self.room())
    }
}

/// One entry of the browser's storage. A file that has been moved away leaves one with no text, for other tabs to see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct File {
    pub key: String,
    pub text: Option<String>,
    /// In milliseconds since 1970. Each write has a later time than all before it.
    pub modified: u64,
}
