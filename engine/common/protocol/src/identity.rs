use sower_rules::{Position, Rules};
use sower_text::tr;

use crate::{Declaration, Dialect, Setting};

/// What an engine says of itself in the handshake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// The name is one short line. An engine that gives none is named after its file.
    pub name: String,
    pub dialect: Dialect,
    pub options: Vec<Declaration>,
}

impl Identity {
    /// Ignores the case of `name`.
    pub fn option(&self, name: &str) -> Option<&Declaration> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// Whether it advertises the option, and allows the value.
    pub fn takes(&self, setting: Setting) -> bool {
        self.option(setting.name()).is_some_and(|option| option.allows(&setting.value()))
    }

    /// The settings by which `rules` differ from plain Kalah, and which the engine doesn't take. It may then know no
    /// other game, or may play by the wrong rules.
    pub fn unsupported(&self, rules: Rules) -> Vec<Setting> {
        Setting::of_rules(rules).filter(|&rule| !rule.is_default() && !self.takes(rule)).collect()
    }

    /// A sentence on what the engine could not be told about a game from `start`, since that may explain a fault.
    pub fn missing_options(&self, start: &Position) -> Option<String> {
        let (usual, width, stones) = (Position::default(), start.width(), start.total_stones());
        let misses_size = width != usual.width() && !self.takes(Setting::Pits(width))
            || stones != usual.total_stones() && self.option("stones").is_none();
        let size = misses_size.then(|| tr!("the board's size ({width} pits a row and {stones} stones)", width, stones));
        let rules = self.unsupported(start.rules()).into_iter().map(|rule| format!("{} {}", rule.name(), rule.value()));
        let unsupported = size.into_iter().chain(rules).reduce(|one, other| tr!("{one} or {other}", one, other))?;
        Some(tr!("It advertises no option for {unsupported}, and may not know that game.", unsupported))
    }

    /// Whether it is `sower-engine`, which can be held to the whole protocol.
    pub fn is_sower(&self) -> bool {
        self.name.split(' ').next() == Some("Sower") && self.option("iq").is_some()
    }
}
