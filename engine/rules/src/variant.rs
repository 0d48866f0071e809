use std::fmt;

/// The game being played, with all that decides how a move turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Kalah(Capture),
    Oware,
}

impl Rules {
    /// Oware has a capture of its own, and ignores `capture`.
    pub const fn new(variant: Variant, capture: Capture) -> Self {
        match variant {
            Variant::Kalah => Self::Kalah(capture),
            Variant::Oware => Self::Oware,
        }
    }

    pub const fn variant(self) -> Variant {
        match self {
            Self::Kalah(_) => Variant::Kalah,
            Self::Oware => Variant::Oware,
        }
    }

    pub const fn capture(self) -> Option<Capture> {
        match self {
            Self::Kalah(capture) => Some(capture),
            Self::Oware => None,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::Kalah(Capture::default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    #[default]
    Kalah,
    /// Oware Abapa.
    Oware,
}

impl Variant {
    pub const ALL: [Self; 2] = [Self::Kalah, Self::Oware];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Kalah => "kalah",
            Self::Oware => "oware",
        }
    }

    /// Ignores case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What happens in Kalah when the last stone lands in an empty pit of the mover's own row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Capture {
    /// If the opposite pit has stones, they and the landing stone go to the store.
    #[default]
    Standard,
    /// Only the opposite stones go to the store.
    Opposite,
    /// The landing stone goes to the store, with the opposite stones if there are any.
    Empty,
}

impl Capture {
    pub const ALL: [Self; 3] = [Self::Standard, Self::Opposite, Self::Empty];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Opposite => "opposite",
            Self::Empty => "empty",
        }
    }

    /// Ignores case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|capture| capture.name().eq_ignore_ascii_case(name))
    }

    /// Whether the landing stone goes to the store. The opposite stones always do.
    #[inline]
    pub const fn takes_landing_stone(self, opposite_has_stones: bool) -> bool {
        match self {
            Self::Standard => opposite_has_stones,
            Self::Opposite => false,
            Self::Empty => true,
        }
    }
}

impl fmt::Display for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
