//! A game as the text after the `#` of a link. The page's saved game of format 1 is the same text.

use std::collections::BTreeMap;

use sower_catalogue::PHONE_TAG;
use sower_live::{Players, TOP_NUMBERED_IQ, USUAL_THINKING_TIME};
use sower_protocol::Level;
use sower_record::{Player, Record};
use sower_rules::{Capture, Ending, Fen, Game, HouseRules, Leftovers, Move, Pit, Rules, Side, Variant};
use sower_text::{OneLine, tr};

use crate::game::GameState;
use crate::words::labels;

const FORMAT: &str = "1";
const MOST_BYTES: usize = 100_000;

/// It has the line that is on the board, without its notes. The format comes last, so that a link that was cut short
/// lacks it.
pub fn write(state: &GameState) -> String {
    let game = state.cursor().line();
    let unusual = rule_fields(game.start().rules()).into_iter().zip(rule_fields(Rules::default()));
    let opponent = match state.players().seat(Side::North).level {
        _ if state.is_phone => "phone".to_owned(),
        _ if state.players().is_human(Side::North) => "person".to_owned(),
        Level::Beginner => "beginner".to_owned(),
        Level::Iq(iq) => iq.min(TOP_NUMBERED_IQ).to_string(),
        Level::Maximum(_) => "maximum".to_owned(),
    };
    let played = game.moves().iter().take(if state.live().is_taken_back() { state.cursor().ply() } else { usize::MAX });
    let moves = played.map(|played| played.pit().map_or_else(|| "swap".to_owned(), |pit| pit.to_string()));
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(unusual.filter(|(own, usual)| own != usual).map(|(own, _)| own))
        .append_pair("opponent", &opponent)
        .append_pair("start", &Fen::from(game.start()).to_string())
        .append_pair("moves", &moves.collect::<Vec<_>>().join("-"))
        .append_pair("format", FORMAT)
        .finish()
}

fn rule_fields(rules: Rules) -> [(&'static str, String); 5] {
    let HouseRules { capture, leftovers, ending, pie } = rules.house();
    [
        ("variant", rules.variant.to_string()),
        ("capture", capture.to_string()),
        ("leftovers", leftovers.to_string()),
        ("ending", ending.to_string()),
        ("pie", pie.to_string()),
    ]
}

struct Fields(BTreeMap<String, String>);

impl Fields {
    fn take<T>(&mut self, name: &str, usual: Option<T>, read: impl FnOnce(&str) -> Option<T>) -> Result<T, String> {
        match self.0.remove(name) {
            Some(value) => {
                read(&value).ok_or_else(|| tr!("“{name}” can’t be “{value}”", name, value = excerpt(&value)))
            }
            None => usual.ok_or_else(|| tr!("it has no “{name}”, and may have been cut short", name)),
        }
    }
}

fn excerpt(text: &str) -> String {
    format!("{:.40}", OneLine(text))
}

/// The error is a clause that names the cause.
pub fn read(text: &str) -> Result<Record, String> {
    if text.len() > MOST_BYTES {
        return Err(tr!("it is longer than {most} characters", most = MOST_BYTES));
    }
    let mut fields = Fields(BTreeMap::new());
    for (name, value) in form_urlencoded::parse(text.as_bytes()).into_owned() {
        if fields.0.insert(name.clone(), value).is_some() {
            return Err(tr!("it has “{name}” twice", name = excerpt(&name)));
        }
    }
    // A link at the end of a sentence often takes the punctuation with it.
    let format = |text: &str| text.trim_end_matches(['.', ',', ';', ':', '!', '?', ')']).parse::<u32>().ok();
    if fields.take("format", None, format)?.to_string() != FORMAT {
        return Err(labels::from_later_version());
    }
    let (variant, usual) =
        (fields.take("variant", Some(Variant::default()), Variant::from_name)?, HouseRules::default());
    let house = HouseRules {
        capture: fields.take("capture", Some(usual.capture), Capture::from_name)?,
        leftovers: fields.take("leftovers", Some(usual.leftovers), Leftovers::from_name)?,
        ending: fields.take("ending", Some(usual.ending), Ending::from_name)?,
        pie: fields.take("pie", Some(usual.pie), |text| text.parse().ok())?,
    };
    let opponent = fields.take("opponent", Some(Opponent::Sower(Players::default().level())), Opponent::read)?;
    let start = fields.take("start", None, |text| Some(text.parse::<Fen>()))?.map_err(|cause| cause.to_string())?;
    let moves = fields.take("moves", Some(Vec::new()), read_moves)?;
    if let Some(name) = fields.0.keys().next() {
        return Err(tr!("“{name}” is no part of a game", name = excerpt(name)));
    }

    let mut game = Game::new(start.position(Rules::new(variant, house)).map_err(|cause| cause.to_string())?);
    for (index, played) in moves.into_iter().enumerate() {
        game.play(played)
            .map_err(|cause| tr!("move {number}: {cause}", number = index + 1, cause = cause.to_string()))?;
    }
    let mut record = Record::new(game);
    let north = match opponent {
        Opponent::Phone => None,
        Opponent::Person => Some(Player::Human),
        Opponent::Sower(level) => Some(Player::Engine(Player::SOWER, level)),
    };
    if let Some(north) = north {
        record.set_player(Side::South, &Player::Human.to_string());
        record.set_player(Side::North, &north.to_string());
    } else {
        record.set_tag(PHONE_TAG.0, PHONE_TAG.1);
    }
    Ok(record)
}

fn read_moves(text: &str) -> Option<Vec<Move>> {
    let read = |word: &str| {
        if word == "swap" { Some(Move::Swap) } else { Pit::from_number(word.parse().ok()?).map(Move::Sow) }
    };
    text.split_terminator('-').map(read).collect()
}

/// Who plays North.
enum Opponent {
    Sower(Level),
    Person,
    Phone,
}

impl Opponent {
    fn read(text: &str) -> Option<Self> {
        Some(match text {
            "person" => Self::Person,
            "phone" => Self::Phone,
            "beginner" => Self::Sower(Level::Beginner),
            "maximum" => Self::Sower(Level::Maximum(USUAL_THINKING_TIME)),
            iq => Self::Sower(Level::Iq(iq.parse().ok().filter(|iq| (1..=TOP_NUMBERED_IQ).contains(iq))?)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_link_is_written_as_it_was_read() {
        for link in [
            "variant=avalanche&opponent=3&start=4-4-4-4-4-4-4-4-4-4-4-4-0-0-S&moves=3-6&format=1",
            "capture=opposite&pie=true&opponent=person&start=3-3-3-3-0-0-N&moves=1-swap&format=1",
            "variant=oware&opponent=maximum&start=4-4-4-4-4-4-4-4-4-4-4-4-0-0-S&moves=&format=1",
            "opponent=phone&start=1-2-3-4-5-6-N&moves=&format=1",
        ] {
            let record = read(&format!("{link}).")).unwrap();
            let state =
                GameState::opened(record, &GameState::default(), &Default::default(), &mut fastrand::Rng::with_seed(1));
            assert_eq!(write(&state), link);
        }
    }
}
