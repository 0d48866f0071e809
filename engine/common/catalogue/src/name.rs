//! The names of files.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sower_rules::{Rules, Variant};
use xxhash_rust::xxh3::xxh3_64;

const ID_DIGITS: usize = 12;
/// Every id is below this.
pub const ID_LIMIT: u64 = 1 << (4 * ID_DIGITS);

/// The name of a game's file in the library, such as `2027-01-02-00c0ffee1234.kgn`: a day, and the game's id. Any other
/// name will do for a file that the player puts there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameName(pub String);

impl GameName {
    /// `date` is written as in a record.
    pub fn new(date: Option<&str>, id: u64, extension: &str) -> Self {
        let day: String =
            date.unwrap_or_default().chars().filter(|&c| c.is_ascii_digit() || c == '.').take(10).collect();
        let day = if day.starts_with(char::is_numeric) { day.replace('.', "-") } else { "undated".to_owned() };
        Self(format!("{day}-{id:0ID_DIGITS$x}.{extension}"))
    }

    /// All the versions of a game have the same id.
    pub fn id(&self) -> u64 {
        let stem = self.parts().0;
        let digits = stem.rsplit('-').next().filter(|digits| digits.len() == ID_DIGITS);
        digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(xxh3_64(stem.as_bytes()) % ID_LIMIT)
    }

    /// This name, and then without end the names for other versions of the game: `….v2.kgn`, `….v3.kgn`.
    pub fn versions(&self) -> impl Iterator<Item = Self> {
        let (stem, extension) = self.parts();
        std::iter::once(self.clone()).chain((2..u32::MAX).map(move |nth| Self(format!("{stem}.v{nth}.{extension}"))))
    }

    /// The name without its version and its extension, and the extension.
    fn parts(&self) -> (&str, &str) {
        let (stem, extension) = self.0.rsplit_once('.').unwrap_or((&self.0, ""));
        let first = stem.rsplit_once(".v").filter(|(_, nth)| nth.parse::<u32>().is_ok());
        (first.map_or(stem, |(first, _)| first), extension)
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The variant of a game in this file that has no `Variant` tag: the first whose records have the file's extension.
pub fn variant_of_file(path: &Path) -> Option<Variant> {
    let extension = path.extension()?;
    Variant::ALL.into_iter().find(|variant| extension.eq_ignore_ascii_case(variant.spec().record_format.extension()))
}

pub fn rules_of_file(path: &Path) -> Rules {
    variant_of_file(path).unwrap_or_default().rules()
}
