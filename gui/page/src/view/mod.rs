//! The whole page as a tree of elements, worked out from the model.

mod board;
mod controls;
mod dialogs;
mod frame;
mod friend;
mod learn;
mod my_games;
mod new_game;
mod node;
mod panel;
mod tasks;

use sower_model::board::art::marks::Attention;
use sower_model::view;

pub(crate) use self::board::BOARD;
pub(crate) use self::dialogs::Dialog;
pub(crate) use self::node::Rendering;
use crate::messages::Screen;
use crate::runtime::Runtime;

/// What the page shows that is no part of the model.
#[derive(Default)]
pub(crate) struct Ui {
    pub screen: Screen,
    pub attention: Attention,
    pub dialog: Option<Dialog>,
    /// A heading and a cause, in a dialog over any other.
    pub refusal: Option<(String, String)>,
    /// Its text, and whether it can be undone. It goes away by itself.
    pub notice: Option<(String, bool)>,
    /// It stays until it is dismissed.
    pub warning: String,
    /// It also goes when another link is opened.
    pub link_warning: String,
    /// What the last import did.
    pub imported: String,
    pub has_new_version: bool,
    pub has_server: bool,
    pub puzzles: Download,
    pub celebrations: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Download {
    #[default]
    Awaited,
    Failed,
    Done,
}

pub(crate) fn render(runtime: &Runtime) -> Rendering {
    view::in_its_words(&runtime.model, || {
        let (scene, mut rendering) = (view::scene(&runtime.model), Rendering::default());
        let json = frame::page(runtime, &scene).lower(&mut rendering).to_string();
        Rendering { json, scene, ..rendering }
    })
}
