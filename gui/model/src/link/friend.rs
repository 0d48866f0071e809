//! The links that go to a friend. None holds a secret.

use sower_record::{Afar, EarlyEnd, Record};
use sower_rules::Side;
use sower_text::tr;

use super::address::OWN_SCHEME;
use super::fields::{self, Fields};
use super::{FRIEND_FORMAT, Link};

fn word(side: Side) -> &'static str {
    ["south", "north"][side.index()]
}

/// `own_address` serves a game that has none.
pub(crate) fn to_friend(record: &Record, afar: &Afar, own_address: &str) -> String {
    let fields = if afar.is_live {
        vec![("live", afar.id.to_string())]
    } else {
        let sender = afar.seat.unwrap_or_default();
        let names = Side::BOTH.into_iter().filter_map(|side| Some((word(side), record.name(side)?.to_owned())));
        let resigned = (record.early_end() == Some(EarlyEnd::Resigned(sender))).then(|| ("resigned", true.to_string()));
        let others = [("game", afar.id.to_string()), ("from", word(sender).to_owned())];
        let mut fields = fields::of_game(record.game(), others.into_iter().chain(names).chain(resigned));
        fields.push(("check", fields::checksum(fields.iter().map(|(name, value)| (*name, value)))));
        fields
    };
    let address = [&afar.address, own_address].into_iter().find(|address| !address.is_empty());
    format!("{}#{}", address.unwrap_or(OWN_SCHEME), fields::write(&fields, FRIEND_FORMAT))
}

pub(super) fn read(address: Option<String>, fields: &mut Fields) -> Result<Link, String> {
    if let Some(id) = fields.take("live", Some(None), |text| text.parse().ok().map(Some))? {
        return Ok(Link::Live { address: address.ok_or_else(|| tr!("it names no server"))?, id });
    }
    fields.take_checksum()?;
    let id = fields.take("game", None, |text| text.parse().ok())?;
    let sender = fields.take("from", None, |text| Side::BOTH.into_iter().find(|&side| word(side) == text))?;
    let mut record = Record::new(fields.take_game()?);
    for side in Side::BOTH {
        record.set_name(side, &fields.take(word(side), Some(String::new()), |name| Some(name.to_owned()))?);
    }
    if fields.take("resigned", Some(false), |text| text.parse().ok())? {
        record.end_early(EarlyEnd::Resigned(sender));
    }
    record.set_afar(&Afar { id, is_live: false, seat: Some(sender.opponent()), address: address.unwrap_or_default() });
    record.check_limits().map_err(|limit| limit.to_string())?;
    Ok(Link::Moves(record))
}
