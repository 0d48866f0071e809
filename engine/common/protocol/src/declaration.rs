use std::fmt;

use sower_text::OneLine;

use crate::words::{Words, integer};

/// An option as any engine advertises it in the handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: String,
    pub kind: OptionKind,
    pub default: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Check,
    Spin {
        min: Option<i128>,
        max: Option<i128>,
    },
    Combo(Vec<String>),
    Button,
    /// An option of an unknown type is read as text too.
    Text,
}

impl Declaration {
    /// Reads what follows `option`.
    pub(crate) fn parse(mut words: Words) -> Option<Self> {
        const KEYWORDS: [&str; 5] = ["type", "default", "min", "max", "var"];
        words.accept("name");
        let name = Some(words.until(&["type"])).filter(|name| !name.is_empty())?;
        let (mut kind, mut default, mut min, mut max, mut choices) = (String::new(), None, None, None, Vec::new());
        while let Some(keyword) = words.take() {
            let value = words.until(&KEYWORDS);
            match keyword.to_ascii_lowercase().as_str() {
                "type" => kind = value.to_ascii_lowercase(),
                "default" => default = Some(value),
                "min" => min = integer(&value),
                "max" => max = integer(&value),
                _ => choices.push(value),
            }
        }
        let kind = match kind.as_str() {
            "check" => OptionKind::Check,
            "spin" => OptionKind::Spin { min, max },
            "combo" => OptionKind::Combo(choices),
            "button" => OptionKind::Button,
            _ => OptionKind::Text,
        };
        Some(Self { name, kind, default })
    }

    /// Whether `value` is among those that were advertised.
    pub fn allows(&self, value: &str) -> bool {
        match &self.kind {
            OptionKind::Check => ["true", "false"].iter().any(|choice| choice.eq_ignore_ascii_case(value)),
            OptionKind::Spin { min, max } => {
                integer(value).is_some_and(|n| (min.unwrap_or(i128::MIN)..=max.unwrap_or(i128::MAX)).contains(&n))
            }
            OptionKind::Combo(choices) => choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)),
            OptionKind::Button | OptionKind::Text => true,
        }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            OptionKind::Check => "check",
            OptionKind::Spin { .. } => "spin",
            OptionKind::Combo(_) => "combo",
            OptionKind::Button => "button",
            OptionKind::Text => "string",
        };
        write!(f, "option name {} type {kind}", OneLine(&self.name))?;
        if let Some(default) = &self.default {
            write!(f, " default {}", OneLine(default))?;
        }
        match &self.kind {
            OptionKind::Spin { min, max } => {
                min.iter().try_for_each(|min| write!(f, " min {min}"))?;
                max.iter().try_for_each(|max| write!(f, " max {max}"))
            }
            OptionKind::Combo(choices) => choices.iter().try_for_each(|choice| write!(f, " var {}", OneLine(choice))),
            _ => Ok(()),
        }
    }
}
