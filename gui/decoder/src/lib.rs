//! The tables of the old encodings are a quarter of the page's size, so it fetches them only for a file that needs them.

use sower_record::TextReader;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, JsError> {
    Ok(std::io::read_to_string(TextReader::new(bytes)?)?)
}
