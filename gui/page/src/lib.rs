//! The web page's runtime and view. The script in `gui/web` tells a [`Page`] what has happened, carries out its orders,
//! and puts its tree of elements in the document.

mod canvas;
mod engines;
mod files;
mod keys;
mod messages;
mod painter;
mod runtime;
mod store;
mod stored;
mod view;

use sower_model::language;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::painter::Painter;
use crate::runtime::Runtime;
use crate::view::Rendering;

#[wasm_bindgen]
pub struct Page {
    runtime: Runtime,
    rendering: Rendering,
    painter: Painter,
}

#[wasm_bindgen]
impl Page {
    /// `files` are all that the browser has stored, and `po` is the catalogue of the player's language, if any.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &str, po: Option<String>, seed: f64, address: &str) -> Result<Self, JsError> {
        if let Some(po) = po {
            sower_text::install(language::catalogue_of(&po), false);
        }
        let runtime = Runtime::new(serde_json::from_str(files)?, seed as u64, address);
        Ok(Self { runtime, rendering: Rendering::default(), painter: Painter::default() })
    }

    /// Takes a [`messages::Input`].
    pub fn hear(&mut self, input: &str) -> Result<(), JsError> {
        self.runtime.hear(serde_json::from_str(input)?);
        Ok(())
    }

    /// The player has used the control that has this number in the latest [`Self::view`].
    pub fn act(&mut self, handler: usize, value: &str) {
        self.rendering.handlers.get(handler).inspect(|handle| handle(&mut self.runtime, value));
    }

    /// `keys` are written as in `aria-keyshortcuts`. Says whether they mean anything.
    pub fn press(&mut self, keys: &str) -> bool {
        keys::event(keys).map(|event| self.runtime.send(event)).is_some()
    }

    /// Takes the files that other tabs have written, and gives those to write in the same transaction.
    pub fn transact(&mut self, news: &str, now: f64) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.runtime.transact(serde_json::from_str(news)?, now as u64))?)
    }

    /// Each [`messages::Order`] that has not been given yet.
    pub fn orders(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.runtime.take_orders())?)
    }

    pub fn view(&mut self) -> String {
        self.rendering = view::render(&self.runtime);
        std::mem::take(&mut self.rendering.json)
    }

    /// Brings the board's layers up to date, and says whether stones are still moving.
    pub fn paint(&mut self, layers: Vec<HtmlCanvasElement>) -> bool {
        let (scene, ui) = (&self.rendering.scene, &self.runtime.ui);
        layers.try_into().is_ok_and(|layers| self.painter.paint(&layers, scene, ui.attention, &ui.screen))
    }

    /// Paints the picture that has this number in the latest [`Self::view`].
    pub fn paint_picture(&self, canvas: &HtmlCanvasElement, picture: usize, width: f64, height: f64) {
        if let Some(picture) = self.rendering.pictures.get(picture) {
            painter::paint_picture(canvas, picture, &messages::Screen { width, height, ..self.runtime.ui.screen });
        }
    }

    /// Whether leaving now would lose something.
    pub fn has_unwritten_changes(&self) -> bool {
        self.runtime.store.has_unwritten_changes()
    }
}
