//! What sentences call the sides and the holes. That depends on the game and on who plays it, and it would be a burden on
//! every sentence to pass them along. So they are set around the code that words something.

use std::cell::{Cell, RefCell};

use sower_text::{Translate, tr, trc};

use crate::{Hole, Side, Variant};

/// The words of a variant's own players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vocabulary {
    /// South and North, with their stores.
    Usual,
    /// White and Black, with their kazans.
    Kazakh,
    /// South and North, with their treasuries.
    Turkish,
}

thread_local! {
    static NAMES: RefCell<[Option<String>; 2]> = const { RefCell::new([None, None]) };
    static VOCABULARY: Cell<Vocabulary> = const { Cell::new(Vocabulary::Usual) };
}

/// Runs `write`, in whose sentences South and North go by these names if they have any.
pub fn with_names<T>(names: [Option<String>; 2], write: impl FnOnce() -> T) -> T {
    let before = NAMES.replace(names);
    let written = write();
    NAMES.set(before);
    written
}

/// Runs `write`, whose sentences are about a game of `variant`.
pub fn with_words_of<T>(variant: Variant, write: impl FnOnce() -> T) -> T {
    let before = VOCABULARY.replace(variant.spec().vocabulary);
    let written = write();
    VOCABULARY.set(before);
    written
}

impl Translate for Side {
    fn translated(&self) -> String {
        NAMES.with_borrow(|names| names[self.index()].clone()).unwrap_or_else(|| match (self, VOCABULARY.get()) {
            // Translators: South and North name the players, as in bridge, and stand in sentences with no article.
            (Self::South, Vocabulary::Usual | Vocabulary::Turkish) => tr!("South"),
            (Self::North, Vocabulary::Usual | Vocabulary::Turkish) => tr!("North"),
            (Self::South, Vocabulary::Kazakh) => trc!("the first player of Togyzkumalak", "White"),
            (Self::North, Vocabulary::Kazakh) => trc!("the second player of Togyzkumalak", "Black"),
        })
    }
}

impl Translate for Hole {
    fn translated(&self) -> String {
        match (*self, VOCABULARY.get()) {
            (Self::Pit(side, pit), _) => tr!("{side} pit {pit}", side, pit),
            (Self::Store(side), Vocabulary::Usual) => tr!("{side} store", side),
            (Self::Store(side), Vocabulary::Kazakh) => tr!("{side} kazan", side),
            (Self::Store(side), Vocabulary::Turkish) => tr!("{side} treasury", side),
        }
    }
}
