//! The names and the version of the format, which reading and writing share.

use sower_protocol::Setting;
use sower_rules::{RecordFormat, Side, Variant};

/// What word processors make of a hyphen.
pub(crate) const DASHES: &str = "-‐‑‒–—−";
/// The version that is written. Every earlier one is read too.
pub(crate) const NEWEST: u32 = 2;
/// The tags that follow from the game itself, and so are never stored.
pub(crate) const BOARD_TAGS: [&str; 6] = ["Format", "Variant", "Pits", "Stones", "Capture", "FEN"];
/// From version 2 on, these tags follow from the game too. In version 1 they are tags like any other.
pub(crate) const HOUSE_TAGS: [&str; 3] = ["Leftovers", "Ending", "Pie"];

/// The other names for `South` and for `North`, which `PlayStrategy` and Cute Games use.
pub(crate) const PLAYER_TAGS: [[&str; 2]; 2] = [["P1", "White"], ["P2", "Black"]];
/// The tags that may be typed after the moves, since they are known only then.
pub(crate) const AFTERWORDS: [&str; 3] = ["Result", "Termination", "Annotator"];

/// The side whose player the tag names, if it names one.
pub(crate) fn player_of(name: &str) -> Option<Side> {
    let is_its =
        |side: &Side| name.eq_ignore_ascii_case(&side.to_string()) || find(&PLAYER_TAGS[side.index()], name).is_some();
    Side::BOTH.into_iter().find(is_its)
}

pub(crate) fn is_ogn(variant: Variant) -> bool {
    variant.spec().record_format == RecordFormat::Ogn
}

/// The tag that sets a rule, as in `[Ending "mover"]`.
pub(crate) fn tag_for(rule: Setting) -> String {
    let name = find(&BOARD_TAGS, rule.name()).or(find(&HOUSE_TAGS, rule.name())).unwrap_or(rule.name());
    let value = if let Setting::Variant(variant) = rule { variant.spec().title.to_owned() } else { rule.value() };
    format!("[{name} \"{value}\"]")
}

/// The spelling that `name` has among `tags`.
pub(crate) fn find<'a>(tags: &[&'a str], name: &str) -> Option<&'a str> {
    tags.iter().copied().find(|tag| tag.eq_ignore_ascii_case(name))
}
