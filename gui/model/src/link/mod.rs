//! A game as the text after the `#` of a link. The page's saved game of format 1 is the same text.

mod address;
mod fields;
mod friend;

use sower_catalogue::PHONE_TAG;
use sower_live::{Players, TOP_NUMBERED_IQ, USUAL_THINKING_TIME};
use sower_protocol::Level;
use sower_record::{GameId, Player, Record};
use sower_rules::Side;

pub use self::address::{address_of, find, is_local};
use self::fields::Fields;
pub(crate) use self::friend::to_friend;
use crate::game::GameState;
use crate::words::labels;

const GAME_FORMAT: u32 = 1;
const FRIEND_FORMAT: u32 = 2;

#[derive(Debug)]
pub enum Link {
    /// A game to look at, or to play on with the computer.
    Game(Record),
    /// A friend's game by link, tagged as its receiver will keep it.
    Moves(Record),
    Live {
        address: String,
        id: GameId,
    },
}

/// It has the line that is on the board, without its notes. The format comes last, so that a link that was cut short
/// lacks it.
pub fn write(state: &GameState) -> String {
    let game = state.cursor().line();
    let opponent = match state.players().seat(Side::North).level {
        _ if state.is_phone => "phone".to_owned(),
        _ if state.players().is_human(Side::North) => "person".to_owned(),
        Level::Beginner => "beginner".to_owned(),
        Level::Iq(iq) => iq.min(TOP_NUMBERED_IQ).to_string(),
        Level::Maximum(_) => "maximum".to_owned(),
    };
    let plies = if state.live().is_taken_back() { state.cursor().ply() } else { game.moves().len() };
    fields::write(&fields::of_game(&game.up_to(plies), [("opponent", opponent)]), GAME_FORMAT)
}

/// Reads a whole link, or only what follows its `#`. The error is a clause that names the cause.
pub fn read(link: &str) -> Result<Link, String> {
    let (address, text) = link.split_once('#').unwrap_or(("", link));
    let (mut fields, format) = Fields::read(text)?;
    let link = match format {
        GAME_FORMAT => Link::Game(read_game(&mut fields)?),
        FRIEND_FORMAT => friend::read(address_of(address), &mut fields)?,
        _ => return Err(labels::from_later_version()),
    };
    fields.check_all_taken().map(|()| link)
}

fn read_game(fields: &mut Fields) -> Result<Record, String> {
    let opponent = fields.take("opponent", Some(Opponent::Sower(Players::default().level())), Opponent::read)?;
    let mut record = Record::new(fields.take_game()?);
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
            let Ok(Link::Game(record)) = read(&format!("{link}).")) else { panic!("{link}") };
            let state =
                GameState::opened(record, &GameState::default(), &Default::default(), &mut fastrand::Rng::with_seed(1));
            assert_eq!(write(&state), link);
        }
    }
}
