//! A file that is only ever added to: a line with its format and version, and then one entry a line, each behind its
//! CRC-32. An entry that is cut short or damaged costs only the work of finding it again, and files can be joined.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::answer::crc32;
use crate::Failure;
use crate::commands::common::display_name;

/// No entry is nearly so long. A longer line is read in pieces, which are all damaged.
const MAX_LINE_BYTES: u64 = 4 << 20;

pub(super) struct Format {
    /// What such a file is called.
    pub(super) noun: &'static str,
    /// What comes before the version.
    pub(super) magic: &'static str,
    pub(super) version: u32,
    pub(super) max_mebibytes: u64,
}

pub(super) enum Line<'a> {
    /// An entry that passes its check, and where its line begins.
    Entry(&'a str, u64),
    /// The start of a file, or of one that was joined to it.
    Header,
    Damaged(&'a str),
}

pub(super) struct Journal {
    pub(super) name: String,
    file: File,
    /// What must be written before the next entry: the end of a last line that was cut short, and the version.
    owed: String,
}

impl Journal {
    /// Locks the file, so that no other process can use it meanwhile, and shows `visit` each of its lines.
    pub(super) fn open(
        path: &Path,
        &Format { noun, magic, version, max_mebibytes }: &Format,
        may_create: bool,
        mut visit: impl FnMut(Line),
    ) -> Result<Self, Failure> {
        let name = display_name(path);
        let refuse = |cause: &dyn Display| Failure::from(format!("{name}: {cause}"));
        let file =
            File::options().read(true).append(true).create(may_create).open(path).map_err(|error| refuse(&error))?;
        if !file.metadata()?.is_file() {
            return Err(refuse(&format_args!("a {noun} must be an ordinary file")));
        }
        // On a file system that has no locks, the file is used unlocked.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(refuse(&format_args!("another process is using this {noun}")));
        }
        let is_too_big = file.metadata()?.len() > max_mebibytes << 20;
        let (mut reader, mut start, mut is_whole) = (BufReader::new(&file), 0, true);
        let (mut is_known, mut last_version) = (false, None);
        while let Some(bytes) = read_line(&mut reader).map_err(|error| refuse(&error))? {
            let text = String::from_utf8_lossy(&bytes);
            let line = tidy(&text);
            is_known |= line.starts_with(magic);
            last_version = line.strip_prefix(magic).and_then(|number| number.parse().ok()).or(last_version);
            match checked(line) {
                _ if line.is_empty() => {}
                _ if !is_known => {
                    return Err(refuse(&format_args!("this is not a {noun} of Sower's, and is left as it is")));
                }
                _ if is_too_big => return Err(refuse(&format_args!("a {noun} has at most {max_mebibytes} MiB"))),
                _ if last_version > Some(version) => {
                    return Err(refuse(&format_args!("this release reads {noun}s up to version {version}")));
                }
                Some(entry) => visit(Line::Entry(entry, start)),
                None if line.starts_with(magic) => visit(Line::Header),
                None => visit(Line::Damaged(line)),
            }
            (start, is_whole) = (start + bytes.len() as u64, bytes.ends_with(b"\n"));
        }
        let header = if last_version == Some(version) { String::new() } else { format!("{magic}{version}\n") };
        Ok(Self { name, file, owed: format!("{}{header}", if is_whole { "" } else { "\n" }) })
    }

    /// The entry whose line begins at byte `start`.
    pub(super) fn entry_at(&mut self, start: u64) -> Option<String> {
        self.file.seek(SeekFrom::Start(start)).ok()?;
        let bytes = read_line(&mut BufReader::new(&self.file)).ok()??;
        checked(tidy(&String::from_utf8_lossy(&bytes))).map(str::to_owned)
    }

    pub(super) fn append(&mut self, entry: &str) -> Result<(), Failure> {
        let line = format!("{}{} {entry}\n", self.owed, crc32(entry));
        self.file.write_all(line.as_bytes()).map_err(|error| format!("cannot write {}: {error}", self.name))?;
        self.owed.clear();
        Ok(())
    }

    /// Makes what has been appended survive a loss of power too.
    pub(super) fn sync(&self) -> Result<(), Failure> {
        Ok(self.file.sync_data().map_err(|error| format!("cannot write {}: {error}", self.name))?)
    }
}

fn read_line(reader: &mut impl BufRead) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    Ok((reader.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? > 0).then_some(bytes))
}

/// Each of the files that were joined may have begun with a byte-order mark.
fn tidy(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn checked(line: &str) -> Option<&str> {
    line.split_once(' ').filter(|&(check, entry)| check == crc32(entry)).map(|(_, entry)| entry)
}
