//! The board's colours in each style.

use sower_rules::Variant;

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [f64; 4]);

pub(super) const BLACK: Colour = rgb(0x00_00_00);
pub(super) const WHITE: Colour = rgb(0xff_ff_ff);

pub(super) const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour([red as f64 / 255.0, green as f64 / 255.0, blue as f64 / 255.0, 1.0])
}

impl Colour {
    pub(super) const fn faded(self, alpha: f64) -> Self {
        let [red, green, blue, own] = self.0;
        Self([red, green, blue, own * alpha])
    }

    pub(super) fn mixed(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * share))
    }
}

/// What the system asks of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub is_dark: bool,
    pub is_high_contrast: bool,
}

/// What a game is played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stones {
    #[default]
    Pebbles,
    /// Nickernuts.
    Seeds,
    /// Small, round and all alike. They lie in pairs, so that an odd one stands out.
    Balls,
    /// In the colours of Iznik tiles.
    Glass,
}

/// The ornament between the rows of a wooden board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlay {
    /// The pair of curled horns of Kazakh felt and woodwork.
    Horns,
    /// The eight-pointed star of Turkish woodwork.
    Stars,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// No grain, shading or shadow.
    pub is_flat: bool,
    pub stones: Stones,
    pub inlay: Option<Inlay>,
    pub surface: Colour,
    /// The floor of a flat hole, and the shade in a carved one.
    pub hollow: Colour,
    /// The edges of a flat board.
    pub outline: Colour,
    /// Text and rings on the board.
    pub ink: Colour,
    /// What is about to happen: a preview, or the computer's choice.
    pub attention: Colour,
    /// What the engine advises.
    pub advice: Colour,
    pub key: Colour,
    /// Text beside the board.
    pub key_ink: Colour,
}

/// Text on a badge of the `attention` or `advice` colour.
pub(super) const BADGE_INK: Colour = rgb(0x24_1a_10);

const LIGHT: Palette = Palette {
    is_flat: false,
    stones: Stones::Pebbles,
    inlay: None,
    surface: rgb(0x9c_62_33),
    hollow: rgb(0x2b_12_04),
    outline: BLACK.faded(0.0),
    ink: rgb(0xff_f6_e6),
    attention: rgb(0xff_d7_5e),
    advice: rgb(0x8f_f0_a4),
    key: WHITE,
    key_ink: rgb(0x3d_38_46),
};

const DARK: Palette =
    Palette { surface: rgb(0x6e_44_27), hollow: rgb(0x17_09_02), key: rgb(0x45_45_45), key_ink: WHITE, ..LIGHT };

impl Palette {
    pub fn new(style: Style, is_simple: bool, variant: Variant) -> Self {
        let usual = if style.is_dark { DARK } else { LIGHT };
        let stained = |stain, share| usual.surface.mixed(rgb(stain), share);
        let wooden = match variant {
            Variant::Kalah | Variant::Avalanche => usual,
            Variant::Oware => Self { stones: Stones::Seeds, ..usual },
            Variant::Togyzkumalak => {
                Self { stones: Stones::Balls, inlay: Some(Inlay::Horns), surface: stained(0x78_22_18, 0.5), ..usual }
            }
            Variant::Mangala => {
                Self { stones: Stones::Glass, inlay: Some(Inlay::Stars), surface: stained(0x4e_3c_2c, 0.5), ..usual }
            }
        };
        let flat = |surface, hollow, outline| Self { is_flat: true, surface, hollow, outline, ink: WHITE, ..wooden };
        match (style.is_high_contrast, is_simple) {
            (true, _) => flat(rgb(0x3a_21_0e), BLACK, WHITE),
            (false, true) if style.is_dark => flat(rgb(0x3d_41_4a), rgb(0x1e_20_25), rgb(0x5e_64_70)),
            (false, true) => flat(rgb(0x5b_66_78), rgb(0x36_3e_4b), rgb(0x7c_88_9b)),
            (false, false) => wooden,
        }
    }
}
