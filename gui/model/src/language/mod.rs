//! Chooses the language. The catalogues in `gui/po` are compiled in, so that `cargo install` has them.

mod catalogue;
mod plural;
mod pseudo;

use self::catalogue::PoCatalogue;
use self::pseudo::Pseudo;

/// Each language's code, and its catalogue. The page fetches the one that it needs.
const SHIPPED: &[(&str, &str)] = &[
    ("de", include_str!("../../../po/de.po")),
    ("es", include_str!("../../../po/es.po")),
    ("fr", include_str!("../../../po/fr.po")),
    ("kk", include_str!("../../../po/kk.po")),
    ("pt", include_str!("../../../po/pt.po")),
    ("ru", include_str!("../../../po/ru.po")),
    ("tr", include_str!("../../../po/tr.po")),
];

#[derive(Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Shipped(&'static str),
    Pseudo { is_mirrored: bool },
}

/// The first that Sower has of the user's languages, which are listed as `pt_BR`, `pt`, and so on to `C`.
pub fn choose<'a>(wanted: impl IntoIterator<Item = &'a str>) -> Language {
    let known = |code| match code {
        "en" | "C" => Some(Language::English),
        "qps" => Some(Language::Pseudo { is_mirrored: false }),
        "qpm" => Some(Language::Pseudo { is_mirrored: true }),
        _ => SHIPPED.iter().find(|(shipped, _)| *shipped == code).map(|(_, po)| Language::Shipped(po)),
    };
    wanted.into_iter().find_map(known).unwrap_or(Language::English)
}

/// The translations in the text of a PO file.
pub fn catalogue_of(po: &str) -> Box<dyn sower_text::Catalogue> {
    Box::new(
        PoCatalogue::parse(po)
            .inspect_err(|flaw| log::error!("the translations cannot be read: {flaw}"))
            .unwrap_or_default(),
    )
}

impl Language {
    /// None of the languages that are shipped is written so.
    pub fn is_right_to_left(&self) -> bool {
        *self == Self::Pseudo { is_mirrored: true }
    }

    pub fn catalogue(&self) -> Box<dyn sower_text::Catalogue> {
        match self {
            Self::English => Box::new(PoCatalogue::default()),
            Self::Shipped(po) => catalogue_of(po),
            Self::Pseudo { .. } => Box::new(Pseudo),
        }
    }
}

#[cfg(test)]
mod tests {
    use sower_text::Catalogue;

    use super::*;

    #[test]
    fn the_first_language_that_sower_has_is_chosen() {
        assert_eq!(choose(["ca", "pt_BR", "pt", "C"]), Language::Shipped(include_str!("../../../po/pt.po")));
        assert_eq!(choose(["en_GB", "en", "fr", "C"]), Language::English);
        assert_eq!(choose(["ja", "C"]), Language::English);
    }

    #[test]
    fn every_catalogue_is_shipped_and_has_its_own_plurals() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../po")).unwrap().flatten();
        assert_eq!(files.filter(|file| file.path().extension().is_some_and(|end| end == "po")).count(), SHIPPED.len());
        let none = SHIPPED.iter().map(|(_, po)| {
            PoCatalogue::parse(po).unwrap().find("", "{n} stone", Some(("{n} stones", 0))).unwrap().into_owned()
        });
        assert_eq!(
            none.collect::<Vec<_>>(),
            ["{n} Steine", "{n} piedras", "{n} pierre", "{n} құмалақ", "{n} pedras", "{n} камней", "{n} taş"]
        );
    }
}
