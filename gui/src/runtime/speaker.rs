//! Plays sounds through the desktop's own player, so that the game links no audio library and never waits on a device.
//! The sounds of a move are mixed into one track, which keeps them in time with each other.

use std::io::{self, Cursor};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use sower_model::board::sounds::{Sound, Track};

/// PipeWire's, PulseAudio's and ALSA's. Each takes the name of a WAV file.
const PLAYERS: [&str; 3] = ["pw-play", "paplay", "aplay"];
/// As `gui/sounds/make` writes them.
const FORMAT: WavSpec =
    WavSpec { channels: 1, sample_rate: 22_050, bits_per_sample: 16, sample_format: SampleFormat::Int };
const POLL: Duration = Duration::from_millis(20);
/// A player that is still running this long after its track should have ended has hung.
const GRACE: Duration = Duration::from_secs(2);
/// When no player works, none is tried again for this long. Headphones may be plugged in by then.
const RETRY: Duration = Duration::from_secs(60);

/// Plays tracks until the channel closes. Each replaces whatever is sounding, so an empty track is silence.
pub(super) fn serve(tracks: &Receiver<Track>) {
    let (mut players, mut next, mut failed_at) = (PLAYERS, None, None::<Instant>);
    // The player that last played a track to its end.
    let mut proven = None;
    while let Some(first) = next.take().or_else(|| tracks.recv().ok()) {
        let track = tracks.try_iter().last().unwrap_or(first);
        if track.is_empty() || failed_at.is_some_and(|then| then.elapsed() < RETRY) {
            continue;
        }
        let worked = players.iter().enumerate().find_map(|(index, player)| {
            let played = play(player, proven == Some(*player), &track, tracks)
                .inspect_err(|error| log::debug!("no sound from {player}: {error}"));
            Some((index, played.ok()?))
        });
        failed_at = worked.is_none().then(Instant::now);
        proven = worked.as_ref().map(|(index, _)| players[*index]);
        if let Some((index, interruption)) = worked {
            players.rotate_left(index);
            next = interruption;
        }
    }
}

/// Plays `track`, and returns the next if one has come. Only a player that `is_proven` is cut short for it. Any other might
/// have hung, and would pass for working if it were always cut short.
fn play(player: &str, is_proven: bool, track: &Track, tracks: &Receiver<Track>) -> io::Result<Option<Track>> {
    let (file, mixed) = (tempfile::Builder::new().prefix("sower-").suffix(".wav").tempfile()?, mix(track));
    std::fs::write(&file, wav(&mixed).map_err(io::Error::other)?)?;
    let deadline = Instant::now() + Duration::from_secs(mixed.len() as u64) / FORMAT.sample_rate + GRACE;
    let mut child = Command::new(player)
        .arg(file.path())
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut next = None;
    loop {
        let is_closed =
            tracks.recv_timeout(POLL).map(|track| next = Some(track)) == Err(RecvTimeoutError::Disconnected);
        let (status, has_hung) = (child.try_wait()?, Instant::now() > deadline);
        if let Some(status) = status {
            return if status.success() { Ok(next) } else { Err(io::Error::other(status.to_string())) };
        } else if has_hung || is_closed || is_proven && next.is_some() {
            child.kill().and_then(|()| child.wait())?;
            return if has_hung { Err(io::ErrorKind::TimedOut.into()) } else { Ok(next) };
        }
    }
}

fn samples(sound: Sound) -> Vec<i16> {
    let wav: &[u8] = match sound {
        Sound::Stone => include_bytes!("../../sounds/stone.wav"),
        Sound::Capture => include_bytes!("../../sounds/capture.wav"),
        Sound::Tuzdyk => include_bytes!("../../sounds/tuzdyk.wav"),
        Sound::FreeTurn => include_bytes!("../../sounds/free-turn.wav"),
        Sound::End => include_bytes!("../../sounds/end.wav"),
        Sound::Win => include_bytes!("../../sounds/win.wav"),
    };
    WavReader::new(wav).into_iter().flat_map(WavReader::into_samples).flatten().collect()
}

fn mix(track: &Track) -> Vec<i16> {
    let (stone, mut mixed) = (samples(Sound::Stone), Vec::<i16>::new());
    for &(time, sound) in track {
        let own = if sound == Sound::Stone { &stone } else { &samples(sound) };
        let start = (time.as_secs_f64() * f64::from(FORMAT.sample_rate)) as usize;
        mixed.resize(mixed.len().max(start + own.len()), 0);
        mixed[start..].iter_mut().zip(own).for_each(|(sum, &sample)| *sum = sum.saturating_add(sample));
    }
    mixed
}

fn wav(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, FORMAT)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}

#[test]
fn every_sound_is_heard_at_its_time_and_is_quiet() {
    for sound in [Sound::Stone, Sound::Capture, Sound::Tuzdyk, Sound::FreeTurn, Sound::End, Sound::Win] {
        let mixed = mix(&vec![(Duration::from_secs(1), sound)]);
        let (before, after) = mixed.split_at(FORMAT.sample_rate as usize);
        assert!(before.iter().all(|&sample| sample == 0));
        assert!((2000..i16::MAX / 4).contains(&after.iter().map(|sample| sample.abs()).max().unwrap()), "{sound:?}");
    }
}
