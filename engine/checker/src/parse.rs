//! Cuts a file into its header and its claims.

use crate::endgame::{MAX_REACH, arrangements};
use crate::game::{MAX_PITS, Pie, Position, Rules};
use crate::{Certificate, Claim, ScriptStep};

/// How every certificate begins.
pub const MAGIC: &[u8] = b"Sower proof 1\n";
/// The table has a byte for each position.
pub const MAX_TABLE_BYTES: u64 = 8_000_000_000;
/// It bounds the depth of the checker's recursion.
const MAX_SCRIPT_BYTES: usize = 2048;
const LEMMA: u8 = b'L';
const THEOREM: u8 = b'T';

impl<'a> Certificate<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, String> {
        let (body, checksum) = file.split_last_chunk().unwrap_or((&[], &[0; 4]));
        let rest = body.strip_prefix(MAGIC).ok_or("it does not begin as a proof of format 1 does")?;
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err("its checksum is wrong: the file is damaged or cut short".into());
        }
        let mut parts = rest.splitn(4, |&byte| byte == b'\n');
        let mut line = || parts.next().and_then(|line| str::from_utf8(line).ok()).ok_or("its header is not whole");
        let (subject, reach) = ([line()?, line()?], line()?);
        let (width, start) = position(subject[1]).ok_or("its position is not a FEN with at most 255 stones in play")?;
        let (rules, pie) = rules(subject[0], width).ok_or("its rules are unknown")?;
        let fits = |&reach: &usize| reach <= MAX_REACH && (arrangements(2 * width, reach) as u64) < MAX_TABLE_BYTES;
        let reach = reach.parse().ok().filter(fits).ok_or("its table must be within 127 stones and 8 GB")?;

        let mut certificate = Self { subject, reach, rules, start: Position { pie, ..start }, claims: Vec::new() };
        let mut rest = parts.next().unwrap_or_default();
        for (kind, least, most) in [(LEMMA, 0, usize::MAX), (THEOREM, 2, 2)] {
            let before = certificate.claims.len();
            while rest.first() == Some(&kind) {
                certificate.claims.push(rest);
                certificate.take_claim(&mut rest).ok_or_else(|| malformed(certificate.claims.len() - 1))?;
            }
            if !(least..=most).contains(&(certificate.claims.len() - before)) {
                return Err("it does not end with two theorems: it may be cut short".into());
            }
        }
        if rest.is_empty() { Ok(certificate) } else { Err("it goes on after its theorems".into()) }
    }

    /// The memory that [`Self::verify`] needs for its table.
    pub fn table_bytes(&self) -> usize {
        arrangements(2 * self.rules.width, self.reach)
    }

    pub fn lemmas(&self) -> usize {
        self.claims.len() - 2
    }

    pub(crate) fn claim(&self, number: usize) -> Result<Claim<'a>, String> {
        self.take_claim(&mut &*self.claims[number]).ok_or_else(|| malformed(number))
    }

    fn take_claim(&self, bytes: &mut &'a [u8]) -> Option<Claim<'a>> {
        let [kind, side @ (0 | 1)] = take(bytes)? else { return None };
        let (bound, mut position) = (i16::from_le_bytes(take(bytes)?).into(), self.start);
        if kind == LEMMA {
            position = Position::default();
            for row in &mut position.rows {
                row[..self.rules.width].copy_from_slice(bytes.split_off(..self.rules.width)?);
            }
        }
        let length = u16::from_le_bytes(take(bytes)?).into();
        let script = bytes.split_off(..length).filter(|_| length <= MAX_SCRIPT_BYTES && position.stones() <= 255)?;
        Some(Claim { position, side: side.into(), bound, script })
    }
}

pub(crate) fn step(script: &mut &[u8]) -> Option<ScriptStep> {
    Some(match take(script)? {
        [b'.'] => ScriptStep::Stop,
        [b'*'] => ScriptStep::All,
        [b'@'] => ScriptStep::Cite(u32::from_le_bytes(take(script)?) as usize),
        [played] => ScriptStep::Play(played.into()),
    })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn malformed(number: usize) -> String {
    format!("claim {number} is malformed or cut short")
}

/// The width, and the position.
fn position(fen: &str) -> Option<(usize, Position)> {
    let (counts, side) = fen.rsplit_once('-')?;
    let counts: Vec<u16> =
        counts.splitn(2 * MAX_PITS + 2, '-').map(|count| count.parse().ok()).collect::<Option<_>>()?;
    let (pits, stores) = counts.split_last_chunk().filter(|(pits, _)| !pits.is_empty() && pits.len() % 2 == 0)?;
    let (width, mover) = (pits.len() / 2, ["S", "N"].iter().position(|&name| name == side)?);
    let mut position = Position { stores: stores.map(i32::from), mover, ..Position::default() };
    for (place, &stones) in pits.iter().enumerate() {
        position.rows[place / width][place % width] = stones.try_into().ok()?;
    }
    (position.stones() <= 255).then_some((width, position))
}

fn rules(line: &str, width: usize) -> Option<(Rules, Pie)> {
    fn choose<T, const N: usize>(word: &str, choices: [(&str, T); N]) -> Option<T> {
        choices.into_iter().find(|(name, _)| *name == word).map(|(_, meaning)| meaning)
    }
    let [variant, capture, leftovers, ending, pie] = line.splitn(5, ' ').collect::<Vec<_>>().try_into().ok()?;
    let is_mangala = variant == "mangala";
    let rules = Rules {
        width,
        relays: choose(variant, [("kalah", false), ("avalanche", true), ("mangala", false)])?,
        leaves_one: is_mangala,
        takes_even_pit: is_mangala,
        takes_facing_stones: choose(
            capture,
            [("standard", true), ("opposite", true), ("empty", true), ("none", false), ("even-or-facing", true)],
        )?,
        takes_last_stone_with_them: capture != "opposite",
        takes_last_stone_alone: capture == "empty",
        leftover: choose(leftovers, [("owner", 1), ("finisher", -1), ("nobody", 0)])?,
        either_row_ends: choose(ending, [("either", true), ("mover", false)])?,
    };
    let pie = choose(pie, [("first", Pie::First), ("swap", Pie::MaySwap), ("none", Pie::Over)])?;
    let is_known = match variant {
        "mangala" => line == "mangala even-or-facing finisher either none" && width == 6,
        "avalanche" => capture == "none",
        _ => capture != "even-or-facing",
    };
    is_known.then_some((rules, pie))
}
