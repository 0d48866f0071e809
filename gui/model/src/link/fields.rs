//! The named fields of a link, and those that give a game's rules and moves.

use std::collections::BTreeMap;

use sower_catalogue::Revision;
use sower_rules::{Capture, Ending, Fen, Game, HouseRules, Leftovers, Move, Pit, Rules, Variant};
use sower_text::{OneLine, tr};

const MOST_BYTES: usize = 100_000;

pub(super) type Field = (&'static str, String);

/// The rules that are not the usual ones, then `others`, then the start and the moves.
pub(super) fn of_game(game: &Game, others: impl IntoIterator<Item = Field>) -> Vec<Field> {
    let rules = of_rules(game.start().rules()).into_iter().zip(of_rules(Rules::default()));
    let unusual = rules.filter(|(own, usual)| own != usual).map(|(own, _)| own);
    let moves: Vec<_> = game.moves().iter().map(Move::to_string).collect();
    unusual.chain(others).chain([("start", Fen::from(game.start()).to_string()), ("moves", moves.join("-"))]).collect()
}

fn of_rules(rules: Rules) -> [Field; 5] {
    let HouseRules { capture, leftovers, ending, pie } = rules.house();
    [
        ("variant", rules.variant.to_string()),
        ("capture", capture.to_string()),
        ("leftovers", leftovers.to_string()),
        ("ending", ending.to_string()),
        ("pie", pie.to_string()),
    ]
}

/// The format comes last, so that a link that was cut short lacks it.
pub(super) fn write(fields: &[Field], format: u32) -> String {
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(fields)
        .append_pair("format", &format.to_string())
        .finish()
}

/// It depends on neither the order of the fields nor their escapes, which a messenger may change.
pub(super) fn checksum<'a>(fields: impl Iterator<Item = (&'a str, &'a String)>) -> String {
    let sorted: BTreeMap<_, _> = fields.collect();
    let text = form_urlencoded::Serializer::new(String::new()).extend_pairs(sorted).finish();
    format!("{:08x}", Revision::of(&text).0 as u32)
}

/// Each error is a clause that names the cause.
pub(super) struct Fields(BTreeMap<String, String>);

impl Fields {
    /// Gives the format too.
    pub(super) fn read(text: &str) -> Result<(Self, u32), String> {
        if text.len() > MOST_BYTES {
            return Err(tr!("it is longer than {most} characters", most = MOST_BYTES));
        }
        let mut fields = Self(BTreeMap::new());
        for (name, value) in form_urlencoded::parse(text.as_bytes()).into_owned() {
            if fields.0.insert(name.clone(), value).is_some() {
                return Err(tr!("it has “{name}” twice", name = excerpt(&name)));
            }
        }
        fields.0.retain(|name, value| name != "format" || !value.is_empty());
        // A link at the end of a sentence often takes the punctuation with it.
        let format = |text: &str| text.trim_end_matches(|c: char| !c.is_alphanumeric()).parse().ok();
        fields.take("format", None, format).map(|format| (fields, format))
    }

    pub(super) fn take<T>(
        &mut self,
        name: &str,
        usual: Option<T>,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, String> {
        match self.0.remove(name) {
            Some(value) => {
                read(&value).ok_or_else(|| tr!("“{name}” can’t be “{value}”", name, value = excerpt(&value)))
            }
            None => usual.ok_or_else(|| tr!("it has no “{name}”, and may have been cut short", name)),
        }
    }

    /// Call this before any field that the checksum covers is taken.
    pub(super) fn take_checksum(&mut self) -> Result<(), String> {
        let given = self.take("check", None, |text| Some(text.to_owned()))?;
        let is_right = given == checksum(self.0.iter().map(|(name, value)| (name.as_str(), value)));
        if is_right { Ok(()) } else { Err(tr!("some of it has been changed on the way")) }
    }

    pub(super) fn take_game(&mut self) -> Result<Game, String> {
        let (variant, usual) =
            (self.take("variant", Some(Variant::default()), Variant::from_name)?, HouseRules::default());
        let house = HouseRules {
            capture: self.take("capture", Some(usual.capture), Capture::from_name)?,
            leftovers: self.take("leftovers", Some(usual.leftovers), Leftovers::from_name)?,
            ending: self.take("ending", Some(usual.ending), Ending::from_name)?,
            pie: self.take("pie", Some(usual.pie), |text| text.parse().ok())?,
        };
        let start = self.take("start", None, |text| Some(text.parse::<Fen>()))?.map_err(|cause| cause.to_string())?;
        let mut game = Game::new(start.position(Rules::new(variant, house)).map_err(|cause| cause.to_string())?);
        for (index, played) in self.take("moves", Some(Vec::new()), read_moves)?.into_iter().enumerate() {
            game.play(played)
                .map_err(|cause| tr!("move {number}: {cause}", number = index + 1, cause = cause.to_string()))?;
        }
        Ok(game)
    }

    pub(super) fn check_all_taken(&self) -> Result<(), String> {
        self.0.keys().next().map_or(Ok(()), |name| Err(tr!("“{name}” is no part of a game", name = excerpt(name))))
    }
}

fn excerpt(text: &str) -> String {
    format!("{:.40}", OneLine(text))
}

fn read_moves(text: &str) -> Option<Vec<Move>> {
    let read = |word: &str| {
        if word == "swap" { Some(Move::Swap) } else { Pit::from_number(word.parse().ok()?).map(Move::Sow) }
    };
    text.split_terminator('-').map(read).collect()
}
