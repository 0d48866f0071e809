use std::fs;
use std::path::Path;

use sower_record::Record;
use sower_rules::{Outcome, Side};

use super::play::{GameEnd, Played};
use crate::Failure;
use crate::commands::common::{display_name, today};

const PREFIX: &str = "game-";

/// Makes the folder if need be. One that has games already is refused, so that none is overwritten.
pub(super) fn prepare(folder: &Path) -> Result<(), Failure> {
    let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    let entries = entries.map_err(|error| format!("cannot keep records in {}: {error}", display_name(folder)))?;
    if entries.flatten().any(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        return Err(format!("{} holds the games of another match; name a new folder", display_name(folder)).into());
    }
    Ok(())
}

pub(super) fn save(folder: &Path, played: &Played) -> Result<(), Failure> {
    let record = record(played);
    let path = folder.join(format!("{PREFIX}{:04}.{}", played.number, record.extension()));
    sower_files::write(&path, record.to_string())
        .map_err(|error| format!("cannot save {}: {error}", display_name(&path)))?;
    Ok(())
}

fn record(played: &Played) -> Record {
    let mut record = Record::new(played.game.clone());
    record.set_tag("Round", &played.number.to_string());
    record.set_tag("Date", &today());
    for side in Side::BOTH {
        record.set_player(side, &played.names[side.index()]);
        record.set_tag(&format!("{side}Time"), &format!("{:.3}", played.usage[side.index()].time.as_secs_f64()));
    }
    if played.opening_sowings > 0 {
        record.set_comment(played.opening_sowings, "end of the opening");
    }
    let termination = match &played.ending {
        GameEnd::PlayedOut(_) => return record,
        GameEnd::PastHalf(side) => format!("{side} has more than half the stones"),
        GameEnd::Forfeit(side, failure) => format!("{side} forfeits: {}", failure.fault.of("it")),
    };
    record.set_tag("Result", if played.outcome() == Outcome::Win(Side::South) { "1-0" } else { "0-1" });
    record.set_tag("Termination", &termination);
    record
}
