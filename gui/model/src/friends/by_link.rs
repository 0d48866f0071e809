//! Judges a friend's link against the game as it is known here.

use sower_record::Record;
use sower_rules::Side;
use sower_text::tr;

pub(super) enum News {
    Moves,
    /// The link has been opened before, or a later one has.
    Old,
    /// The player made this link.
    Own,
}

/// Both records are of a game by link. The error is a clause that says why `sent` can't be a later state of `known`.
pub(super) fn judge(known: &Record, sent: &Record) -> Result<News, String> {
    let keeper = |record: &Record| record.afar_by_tags().filter(|afar| !afar.is_live).and_then(|afar| afar.seat);
    let (own, theirs) = (known.game(), sent.game());
    let Some(side) = keeper(known).filter(|_| own.start() == theirs.start()) else {
        return Err(tr!("it has the name of another of your games"));
    };
    if let Some(ply) = own.moves().iter().zip(theirs.moves()).position(|(own, theirs)| own != theirs) {
        return Err(tr!("it changes move {number}, which has been played", number = ply + 1));
    }
    if keeper(sent) != Some(side) {
        return Ok(News::Own);
    }
    let has_move_of = |record: &Record, side: Side, from: usize| {
        let game = record.game();
        (from..game.moves().len()).any(|ply| game.positions()[ply].side() == side)
    };
    // A friend may resign while the player's answer is on its way.
    let has_resigned = sent.early_end().is_some() && !has_move_of(known, side.opponent(), theirs.moves().len());
    match theirs.moves().len() > own.moves().len() {
        true if known.conclusion().is_some() => Err(tr!("it goes on after the end of the game")),
        true if has_move_of(sent, side, own.moves().len()) => {
            Err(tr!("it has a move of yours that you have not played"))
        }
        false if !has_resigned || known.conclusion().is_some() => Ok(News::Old),
        _ => Ok(News::Moves),
    }
}

/// Adds what [`judge`] has found to be new.
pub(super) fn take_in(record: &mut Record, sent: &Record) {
    let Some((mut afar, theirs)) = record.afar_by_tags().zip(sent.afar_by_tags()) else { return };
    if sent.game().moves().len() > record.game().moves().len() {
        record.follow(sent);
    }
    sent.early_end().inspect(|&end| record.end_early(end));
    let friend = theirs.seat.unwrap_or_default().opponent();
    sent.name(friend).inspect(|name| record.set_name(friend, name));
    // A link that leads to the friend's own page is the one that they can open.
    if !theirs.address.is_empty() {
        afar.address = theirs.address;
        record.set_afar(&afar);
    }
}
