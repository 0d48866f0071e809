//! Marks the sentences that people read, and fills in their blanks. They are English until a program installs a
//! [`Catalogue`], which only the window does. Nothing that a program reads may be made here.
//!
//! ```
//! use sower_text::{tr, trn};
//!
//! let pit = 3;
//! assert_eq!(tr!("Pit {pit} is empty.", pit), "Pit 3 is empty.");
//! assert_eq!(trn!("{who} takes {n} stone.", "{who} takes {n} stones.", 2, who = "Ada"), "Ada takes 2 stones.");
//! ```

mod quoted;

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::OnceLock;

pub use quoted::{Excerpt, OneLine};

/// A whole sentence or label. Each `{blank}` is given after it, as `blank` or as `blank = value`.
#[macro_export]
macro_rules! tr {
    ($text:literal $($blanks:tt)*) => { $crate::trc!("", $text $($blanks)*) };
}

/// As [`tr!`], after a context that tells a short text from others that are the same in English.
#[macro_export]
macro_rules! trc {
    ($context:literal, $text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks that the blanks and the values match. `concat!` keeps it from taking a local variable.
        let _ = format_args!(concat!($text) $(, $name = "")*);
        $crate::translate($context, $text, None, &[$($crate::blank!($name $(= $value)?)),*])
    }};
}

/// As [`tr!`], in the singular or the plural that suits a count, which fills the blank `{n}`.
#[macro_export]
macro_rules! trn {
    ($one:literal, $many:literal, $count:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = format_args!(concat!($many, "{n}"), n = "" $(, $name = "")*);
        let count = $crate::count($count);
        $crate::translate("", $one, Some(($many, count)), &[("n", count.to_string()) $(, $crate::blank!($name $(= $value)?))*])
    }};
}

/// A [`Phrase`], for a constant or a table.
#[macro_export]
macro_rules! phrase {
    ($text:literal) => {
        $crate::Phrase($text)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! blank {
    ($name:ident) => {
        $crate::blank!($name = $name)
    };
    ($name:ident = $value:expr) => {
        (stringify!($name), $crate::Translate::translated(&$value))
    };
}

/// A text with no blanks, which is translated when it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Phrase(#[doc(hidden)] pub &'static str);

/// What can fill a blank. It is not `Display`, which writes a side or a level as the protocol and records do.
pub trait Translate {
    fn translated(&self) -> String;
}

impl Translate for Phrase {
    fn translated(&self) -> String {
        translate("", self.0, None, &[])
    }
}

impl<T: Translate + ?Sized> Translate for &T {
    fn translated(&self) -> String {
        T::translated(self)
    }
}

/// Lets values of these types fill a blank just as they print.
#[macro_export]
macro_rules! same_in_every_language {
    ($($type:ty),*) => {
        $(impl $crate::Translate for $type {
            fn translated(&self) -> String {
                self.to_string()
            }
        })*
    };
}

same_in_every_language!(str, String, Cow<'_, str>, Excerpt<'_>, char, u8, u16, u32, u64, u128, usize, i16, i32, i64);

/// One language's translations.
pub trait Catalogue: Send + Sync {
    /// `text` is the English, and the singular of a pair. `plural` is the other of the pair, with the count.
    fn find(&self, context: &str, text: &str, plural: Option<(&str, u64)>) -> Option<Cow<'_, str>>;
}

struct Translations {
    catalogue: Box<dyn Catalogue>,
    is_right_to_left: bool,
}

static TRANSLATIONS: OnceLock<Translations> = OnceLock::new();

/// Sets the language for the rest of the process. Only the first call counts.
pub fn install(catalogue: Box<dyn Catalogue>, is_right_to_left: bool) {
    TRANSLATIONS.get_or_init(|| Translations { catalogue, is_right_to_left });
}

thread_local! {
    static IS_ENGLISH: Cell<bool> = const { Cell::new(false) };
}

/// Runs `write` with translation turned off, for a sentence that goes into a record.
pub fn in_english<T>(write: impl FnOnce() -> T) -> T {
    let before = IS_ENGLISH.replace(true);
    let written = write();
    IS_ENGLISH.set(before);
    written
}

fn translations() -> Option<&'static Translations> {
    TRANSLATIONS.get().filter(|_| !IS_ENGLISH.get())
}

/// Keeps `−22` or `1.` in order where text runs from right to left, by Unicode's isolates. Blanks get this anyway.
pub fn isolated(text: impl Into<String>) -> String {
    let text = text.into();
    if translations().is_some_and(|translations| translations.is_right_to_left) {
        format!("\u{2068}{text}\u{2069}")
    } else {
        text
    }
}

/// Writes a number such as `2.5` with the language's decimal mark.
pub fn decimal(number: f64, places: usize) -> String {
    format!("{number:.places$}").replace('.', &trc!("decimal mark", "."))
}

/// Joins the items as in `3, 6 and 1`.
pub fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => trc!("end of a list", "{earlier} and {last}", earlier = commas(earlier), last),
    }
}

/// Joins the items as in `3, 6, 1`.
pub fn commas(items: &[String]) -> String {
    items.join(&trc!("between the items of a list", ", "))
}

#[doc(hidden)]
pub fn count(number: impl TryInto<u64>) -> u64 {
    number.try_into().unwrap_or(0)
}

#[doc(hidden)]
pub fn translate(context: &str, text: &str, plural: Option<(&str, u64)>, blanks: &[(&str, String)]) -> String {
    let english = plural.filter(|&(_, count)| count != 1).map_or(text, |(many, _)| many);
    let translation = translations().and_then(|translations| translations.catalogue.find(context, text, plural));
    fill(translation.as_deref().unwrap_or(english), blanks)
}

/// The blanks are filled in one pass, so that braces in a player's name stay as they are. `{{` and `}}` are braces.
fn fill(mut pattern: &str, blanks: &[(&str, String)]) -> String {
    let mut filled = String::new();
    while let Some(at) = pattern.find(['{', '}']) {
        let (brace, rest) = pattern[at..].split_at(1);
        filled += &pattern[..at];
        let blank = blanks.iter().find_map(|(name, value)| Some((value, rest.strip_prefix(name)?.strip_prefix('}')?)));
        if let ("{", Some((value, after))) = (brace, blank) {
            filled += &isolated(value);
            pattern = after;
        } else {
            filled += brace;
            pattern = rest.strip_prefix(brace).unwrap_or(rest);
        }
    }
    filled + pattern
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_blank() {
        let blanks = [("who", "{n} }}".to_owned()), ("n", "2".to_owned())];
        assert_eq!(fill("{who}: {n} {{n}} {unknown} {", &blanks), "{n} }}: 2 {n} {unknown} {");
    }

    #[test]
    fn english_needs_no_catalogue() {
        assert_eq!([0, 1].map(|count| trn!("{n} stone", "{n} stones", count)), ["0 stones", "1 stone"]);
        assert_eq!(list(&["3", "6", "1"].map(str::to_owned)), "3, 6 and 1");
        assert_eq!(isolated(decimal(2.54, 1)), "2.5");
    }
}
